"""The form and buttons of /char paste."""

import asyncio

from bot.cards.card import Form, Reply, private, public
from bot.cards.sheets import pasting as cards
from bot.cards.sheets.drafts import created
from bot.cards.sheets.gear import request_reply
from bot.chat.handlers import Cog
from bot.chat.outcomes import Outcome
from bot.chat.questions import or_ask
from bot.game.context import Context
from bot.game.sheets import characters, gear, pasting
from bot.rules.sheets.pasted import PastedSheet, read_sheet


async def _read(text: str) -> PastedSheet:
    """A long sheet of unknown words takes tens of milliseconds."""
    return await asyncio.to_thread(read_sheet, text)


async def _show(ctx: Context, text: str, wishes: str | None) -> Outcome:
    sheet = await _read(text)
    sheet.gear = sheet.gear if wishes is None else wishes

    async def preview() -> Reply:
        return private(cards.preview_card(await pasting.preview(ctx, sheet), text))

    return await or_ask(ctx, preview(), lambda _, reading: cards.PreviewPaste(text, reading.text))


class Pasting(Cog):
    async def paste(self, ctx: Context, press: cards.Paste) -> Outcome:
        return await _show(ctx, press.values[0], None)

    async def preview(self, ctx: Context, press: cards.PreviewPaste) -> Outcome:
        return await _show(ctx, press.text, press.gear)

    async def edit(self, ctx: Context, press: cards.EditPaste) -> Form:
        return cards.paste_form(press.text)

    async def confirm(self, ctx: Context, press: cards.ConfirmPaste) -> Reply:
        made = await characters.copy(ctx, await _read(press.text))
        reply = public(created(made, next_step=not press.gear.strip()))
        if press.gear.strip():
            reply.then = request_reply(await gear.request(ctx, made.character, press.gear))
        return reply
