"""Cards for export and import."""

import re

from bot.cards.card import Button, Card, File, Press, Reply, Row, private
from bot.cards.gear import item_name
from bot.cards.sheet import stats_table
from bot.cards.text import Line, bold, counted, dotted, listed
from bot.game.transfer.format import Campaign
from bot.game.transfer.importing import Imported
from bot.rules.experience import pending, xp_text
from bot.rules.sheet import Character


class SettleImport(Press, frozen=True):
    key: str
    token: int
    agreed: bool


def files(title: str, stem: str, contents: list[bytes], note: str) -> Reply:
    """A message for each file, because Discord limits the size of a whole request too."""
    stem = re.sub(r"[^a-z0-9]+", "-", stem.lower()).strip("-") or "sheet"
    reply = None
    for number, data in reversed(list(enumerate(contents, 1))):
        several = len(contents) > 1
        file = File(f"{stem}-{number}.json" if several else f"{stem}.json", data)
        part = f", part {number} of {len(contents)}" if several else ""
        reply = Reply([Card(title + part, [], [note], file=file)], private=True, then=reply)
    assert reply
    return reply


def _contents(file: Campaign) -> str:
    counts = {
        "character": len(file.characters),
        "alien": len(file.aliens) + len(file.exp_aliens),
        "kind of gear": len(file.gear),
        "macro": len(file.macros),
    }
    parts = [
        counted(n, what, what.replace("kind", "kinds") if " " in what else "")
        for what, n in counts.items()
        if n
    ]
    return listed(parts + (["the settings"] if file.settings else []), 5) or "nothing"


def _claims(sheet: Character) -> list[Line]:
    """All that a GM is being asked to take on trust."""
    xp = f"{xp_text(sheet.xp_tenths)} XP + {xp_text(pending(sheet))} pending"
    skills = ", ".join(f"{skill} {level}" for skill, level in sheet.skills.items())
    gear = [
        item_name(item)
        + (f" ({item.weapon.damage})" if item.weapon else "")
        + (f" (AV {item.av})" if item.armor else "")
        for item in sheet.gear
    ]
    return [
        stats_table(sheet.stats),
        dotted(f"{sheet.hp:,}/{sheet.max_hp:,} HP", xp, counted(sheet.skill_points, "skill point")),
        [bold("🎒 Gear")],
        ", ".join(gear) or "None",
        [bold("🎓 Skills")],
        skills or "None",
    ]


def imported(result: Imported, *, gm: bool) -> Reply:
    file, held = result.file, result.held
    single = (
        file.characters[0]
        if len(file.roster) == len(file.characters) == 1 and not file.settings
        else None
    )
    what = single.name if single else _contents(file)
    part = f"Part {file.part}. Import them in order." if file.part else ""
    left_out = (
        "Its fights belong to another server, so they are left out."
        if file.fights and not result.same_server
        else ""
    )
    notes: list[Line] = [note for note in (part, left_out) if note]
    replaced = listed(list(dict.fromkeys(result.replaced)), 8)
    if held is None:
        lines: list[Line] = [f"It replaced {replaced}."] if replaced else []
        return private(
            Card(f"Imported {what}", lines, [*notes, "A GM can take it back with /undo."], "good")
        )

    yes, no = (SettleImport(held.id, held.token, agreed) for agreed in (True, False))
    buttons = [Button("Approve", yes, "yes"), Button("Refuse", no, "danger")]
    if gm:
        buttons = [Button("Replace", yes, "danger"), Button("Cancel", no)]
    lines = [f"It would replace {replaced}."] if replaced else []
    lines += _claims(single) if single else []
    if gm:
        return private(Card(f"Import {what}?", lines, notes, rows=[Row(buttons)]))
    if result.bare:
        title, note = f"{what} is in, without XP or gear", "A GM can approve the rest."
    else:
        title, note = f"{what} is waiting to be imported", "Nothing changes until a GM approves."
    return Reply([Card(title, lines, [note], rows=[Row(buttons)])])


def import_cancelled() -> Card:
    return Card("That import is turned down", ["Nothing more was changed."])
