"""The one renderer: cards into Components V2, within Discord's limits."""

import re
from collections.abc import Mapping
from io import BytesIO
from itertools import count
from typing import Any

import discord
from discord import ui

from bot.cards.card import MOST_OPTIONS, Card, Controls, File, Form, Menu, Reply
from bot.chat.command_links import with_links
from bot.chat.controls import Ids
from bot.chat.markdown import clip, fitted, length, line_text

Component = ui.Item[Any]

MESSAGE_LENGTH = 4_000
MOST_COMPONENTS = 40
_CHART, _PORTRAIT = "chart.png", "portrait.png"
_STYLES = {
    "main": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "yes": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}
_COLOURS = {
    "plain": 0x80848E,
    "good": 0x3BA55D,
    "bad": 0xE8A33D,
    "dire": 0xED4245,
    "fight": 0x5865F2,
    "alien": 0xA0E426,
}
# A client may keep showing the last pick in an edited menu, unless its numeric id changes.
_MENU_IDS = (100 + number % 1_000_000 for number in count())
_NOBODY = discord.AllowedMentions.none()


class Modal(ui.Modal):
    def __init__(self, form: Form, key: str) -> None:
        super().__init__(title=form.title, custom_id=key)
        for number, field in enumerate(form.fields):
            box: ui.TextInput[Modal] = ui.TextInput(
                custom_id=str(number),
                style=discord.TextStyle.long if field.long else discord.TextStyle.short,
                default=field.value or None,
                required=field.required,
                max_length=field.limit,
            )
            self.add_item(ui.Label(text=field.label, component=box))
        self.stop()


def message(
    reply: Reply, ids: Ids | None, commands: Mapping[str, int] | None = None
) -> dict[str, Any]:
    """Return the arguments that discord.py needs to send a reply.

    `commands` has Discord's id for each command, with which its name can be tapped.
    """
    if reply.plain:
        return {"content": line_text(reply.plain), "allowed_mentions": _mentions(reply)}
    captions = [line_text(row.caption) for card in reply.cards for row in card.rows if row.caption]
    linked = [with_links(card, commands) for card in reply.cards] if commands else reply.cards
    texts = fitted(linked, MESSAGE_LENGTH - sum(length(text) + 3 for text in captions))
    contents = [
        _body(card, text) + [item for row in card.rows if ids for item in _row(row, ids)]
        for card, text in zip(reply.cards, texts, strict=True)
    ]
    # Over Discord's 40 components, the earlier cards lose their last rows. The last keeps its own.
    for items in contents[:-1]:
        while items[1:] and sum(1 + _count(each) for each in contents) > MOST_COMPONENTS:
            items.pop()
    view = ui.LayoutView(timeout=None)
    for card, items in zip(reply.cards, contents, strict=True):
        view.add_item(ui.Container(*items, accent_colour=_COLOURS[card.tone]))
    view.stop()  # the ids say what each control means, so discord.py needn't keep the view
    return {"view": view, "allowed_mentions": _mentions(reply)}


def _mentions(reply: Reply) -> discord.AllowedMentions:
    if not reply.ping:
        return _NOBODY
    users = [discord.Object(int(user)) for user in dict.fromkeys(reply.ping.users) if user]
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


def files(reply: Reply) -> list[discord.File]:
    """Return a reply's attachments. Each try needs new ones, since sending uses them up."""
    contents = [File(_CHART, card.picture.png) for card in reply.cards if card.picture]
    contents += [File(_PORTRAIT, c.portrait) for c in reply.cards if isinstance(c.portrait, bytes)]
    contents += [card.file for card in reply.cards if card.file]
    return [discord.File(BytesIO(each.data), each.name) for each in contents]


def _count(items: list[Component]) -> int:
    """Count components as Discord does, with those inside others."""
    nested = [item for item in items if isinstance(item, ui.ActionRow | ui.Section)]
    return len(items) + sum(len(list(item.walk_children())) for item in nested)


def _body(card: Card, text: str) -> list[Component]:
    items: list[Component] = [ui.TextDisplay(text)]
    if card.portrait:
        # Only the title and a short line sit beside the portrait. The rest needs a phone's width.
        beside = re.match(r".*(?:\n(?!```).{0,130}$)?", text, re.MULTILINE)
        assert beside
        head, rest = beside[0], text[beside.end() + 1 :]
        link = card.portrait if isinstance(card.portrait, str) else f"attachment://{_PORTRAIT}"
        items = [ui.Section(head, accessory=ui.Thumbnail(link, description="Portrait"))]
        items += [ui.TextDisplay(rest)] if rest.strip() else []
    if card.picture:
        alt = clip(card.picture.alt, 1024)
        items.append(
            ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{_CHART}", description=alt))
        )
    if card.file:
        items.append(ui.File(f"attachment://{card.file.name}"))
    return items


def _row(row: Controls, ids: Ids) -> list[Component]:
    items: list[Component] = [ui.TextDisplay(f"-# {line_text(row.caption)}")] if row.caption else []
    if isinstance(row.controls, Menu):
        return [*items, ui.ActionRow(_menu(row.controls, ids))]
    buttons: list[Component] = [
        ui.Button(style=_STYLES[b.style], label=clip(b.label, 80), custom_id=ids.of(b.press)[0])
        for b in row.controls
    ]
    return items + [ui.ActionRow(*buttons[at : at + 5]) for at in range(0, len(buttons), 5)]


def _menu(menu: Menu, ids: Ids) -> Component:
    shown = menu.options[:MOST_OPTIONS]
    key, values = ids.of(menu.press, [option.value for option in shown])
    options = [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=value,
            description=clip(option.detail, 100) or None,
            default=option.chosen,
        )
        for option, value in zip(shown, values, strict=True)
    ]
    most = len(options) if menu.several else 1
    return ui.Select(
        custom_id=key, placeholder=menu.prompt, options=options, max_values=most, id=next(_MENU_IDS)
    )
