"""Cards for export and import."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing

from msgspec.structs import replace

from bot.cards.card import Button, Card, Controls, File, Press, Reply, private
from bot.cards.fight.tracker import Rejoin
from bot.cards.sheets.gear import item_line
from bot.cards.sheets.sheet import stats_grid
from bot.cards.text import Line, bold, counted, dotted, listed, user
from bot.game.campaign.transfer.exporting import FilePart
from bot.game.campaign.transfer.format import Campaign
from bot.game.campaign.transfer.importing import Imported
from bot.rules.campaign.experience import pending, xp_text
from bot.rules.sheets.sheet import Character


class SettleImport(Press, frozen=True, tag="settle-import"):
    outlasts_undo = True

    key: str
    token: int
    agreed: bool


def file_reply(title: str, stem: str, part: FilePart, note: str) -> Reply:
    """Return a private reply with one part of an export attached, in a file named after `stem`."""
    stem = re.sub(r"[^a-z0-9]+", "-", stem.lower()).strip("-") or "sheet"
    if part.of != 1:
        stem += f"-{part.number}"
        title += f", part {part.number}" + (f" of {part.of}" if part.of else "")
    lines: list[Line] = (
        [f"Damaged, and so left out: {listed(part.damaged, 8)}"] if part.damaged else []
    )
    return private(Card(title, lines, [note], file=File(f"{stem}.json", part.data)))


async def files(
    title: str,
    stem: str,
    parts: AsyncGenerator[FilePart, None],
    note: str,
    *,
    last: int | None = None,
) -> Reply:
    """Return a message for each part of an export, made only when the one before has been sent.

    If Discord allows no message after part number `last`, that part says how to get the rest.
    """

    async def replies() -> AsyncGenerator[Reply, None]:
        async with aclosing(parts):
            async for part in parts:
                reply = file_reply(title, stem, part, note)
                if cut_short := part.number == last != part.of:
                    rest = f"More is left. To get it: /privacy export part:{part.number + 1}"
                    reply.cards[0].lines.append(rest)
                yield reply
                if cut_short:
                    return

    more = replies()
    return replace(await anext(more), more=more)


def _contents(result: Imported) -> str:
    file, first_playing = result.file, result.file.still_playing[:1]
    invasions = [each for each in file.invasions if result.same_game or each.id in first_playing]
    aliens = len(file.aliens) + len(file.exp_aliens)
    parts = [
        counted(len(file.characters), "character") if file.characters else "",
        counted(aliens, "alien") if aliens else "",
        counted(len(file.gear), "kind of gear", "kinds of gear") if file.gear else "",
        counted(len(file.conditions), "condition") if file.conditions else "",
        counted(len(invasions), "invasion") if invasions else "",
        counted(len(file.macros), "macro") if file.macros else "",
        "the settings" if file.settings else "",
    ]
    return listed([part for part in parts if part], len(parts)) or "nothing"


def _claims(sheet: Character) -> list[Line]:
    """Return lines for all that a GM is asked to take on trust: stats, HP, XP, gear and skills."""
    xp = f"{xp_text(sheet.xp_tenths)} XP + {xp_text(pending(sheet))} pending"
    skills = ", ".join(f"{skill} {level}" for skill, level in sheet.skills.items())
    return [
        stats_grid(sheet.stats),
        dotted(f"{sheet.hp:,}/{sheet.max_hp:,} HP", xp, counted(sheet.skill_points, "skill point")),
        [bold("🎒 Gear")],
        *([item_line(item) for item in sheet.gear] or ["None"]),
        [bold("🎓 Skills")],
        skills or "None",
    ]


def _lone_character(file: Campaign) -> Character | None:
    """Return the file's character, if it has no other sheet and no settings."""
    alone = len(file.roster) == len(file.characters) == 1 and not file.settings
    return file.characters[0] if alone else None


def _notes(result: Imported) -> list[Line]:
    notes: list[Line] = []
    if result.file.part:
        notes.append(f"Part {result.file.part}. Import them in order.")
    if result.file.fights and not result.same_game:
        notes.append("Its fights belong to another server or game, so they are left out.")
    if result.file.still_playing[1:] and not result.same_game:
        notes.append("Play is under way in several of its channels. Only the first comes along.")
    return notes


def imported(result: Imported, *, gm: bool) -> Reply:
    """Return the reply that reports an import, or asks a GM to confirm one that is held."""
    single, held = _lone_character(result.file), result.held
    what = single.name if single else _contents(result)
    replaced = listed(list(dict.fromkeys(result.replaced)), 8)
    lines: list[Line] = []
    if replaced:
        lines.append(f"It {'would replace' if held else 'replaced'} {replaced}.")
    if single:
        lines.append(["Played by ", user(single.owner)])
    if held is None:
        notes = [*_notes(result), "A GM can take it back with /undo."]
        return private(Card(f"Imported {what}", lines, notes, "good"))

    lines += _claims(single) if single else []
    yes, no = (SettleImport(held.id, held.token, agreed) for agreed in (True, False))
    if gm:
        row = Controls([Button("Replace", yes, "danger"), Button("Cancel", no)])
        return private(Card(f"Import {what}?", lines, _notes(result), rows=[row]))
    if result.bare:
        title, note = f"{what} is in, without XP or gear", "A GM can approve the rest."
    else:
        title, note = f"{what} is waiting to be imported", "Nothing changes until a GM approves."
    row = Controls([Button("Approve", yes, "yes"), Button("Refuse", no, "danger")])
    return Reply([Card(title, lines, [note], rows=[row])])


def offer_to_rejoin(reply: Reply, characters: list[Character]) -> Reply:
    """Add a button for each character to rejoin the fight, and return the reply."""
    buttons = [Button(f"{each.name}: rejoin the fight", Rejoin(each.id)) for each in characters]
    if buttons:
        reply.cards[0].rows.append(Controls(buttons[:10]))
    return reply


def import_cancelled() -> Card:
    return Card("That import is turned down", ["Nothing more was changed."])
