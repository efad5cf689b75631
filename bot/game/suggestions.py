"""What autocomplete offers. It never names an alien that the user may not know of."""

import re

from bot.game import catalogue, fights, rolls, roster
from bot.game.stored import Definition, Macro
from bot.game.table import Table
from bot.rules.bestiary import READY_MADE
from bot.rules.equipment import BOOK_GEAR
from bot.rules.exp.alien import ExpAlien
from bot.rules.gear import spare_for
from bot.rules.names import fold, matching
from bot.rules.notation.terms import Roll
from bot.rules.refusal import Refusal
from bot.rules.sheet import Alien, Character, Sheet
from bot.rules.skills import BOOK_SKILLS

MOST = 25


async def characters(table: Table, typed: str) -> list[str]:
    """The user's own come first."""
    own = await table.directory.names([Character], table.user, typed, MOST)
    return own + await table.directory.names([Character], None, typed, MOST)


async def own_characters(table: Table, typed: str) -> list[str]:
    return await table.directory.names([Character], table.user, typed, MOST)


async def controlled_characters(table: Table, typed: str) -> list[str]:
    return await (characters if table.gm else own_characters)(table, typed)


async def combatants(table: Table, typed: str) -> list[str]:
    return matching(typed, [each.name for each in await roster.combatants(table)])


async def due(table: Table, typed: str) -> list[str]:
    battle = await fights.load(table)
    return matching(typed, [each.name for each in battle.due()]) if battle else []


async def foes(table: Table, typed: str) -> list[str]:
    """Enemies first, then anyone who is still standing."""
    battle = await fights.load(table)
    if battle is None:
        return []
    own = [each for each in battle.due() if each.owner == table.user]
    enemies = battle.foes(own[0]) if own else []
    return matching(typed, [each.name for each in enemies + battle.standing()])


async def _fighters(table: Table, typed: str, owner: str | None) -> list[str]:
    found = await roster.combatants(table)
    return matching(typed, [c.name for c in found if c.sheet and owner in (None, c.owner)])


async def controlled_sheets(table: Table, typed: str) -> list[str]:
    return [
        *await _fighters(table, typed, table.own_only),
        *await controlled_characters(table, typed),
        *await table.directory.names([Alien], table.own_only, typed, MOST),
    ]


async def targets(table: Table, typed: str) -> list[str]:
    return [
        *await _fighters(table, typed, None),
        *await characters(table, typed),
        *await table.directory.names([Alien], table.own_only, typed, MOST),
    ]


async def saved_aliens(table: Table, typed: str) -> list[str]:
    return await table.directory.names(roster.ALIENS, table.own_only, typed, MOST)


async def exp_aliens(table: Table, typed: str) -> list[str]:
    return await table.directory.names([ExpAlien], table.own_only, typed, MOST)


async def spawnable(table: Table, typed: str) -> list[str]:
    own = await table.directory.names([Alien], table.own_only, typed, MOST)
    return own + matching(typed, [each.name for each in READY_MADE])


async def readable_aliens(table: Table, typed: str) -> list[str]:
    battle = await fights.load(table)
    sheets = battle.sheets.values() if battle else ()
    spawns = [each.name for each in sheets if isinstance(each, Alien) and table.controls(each)]
    ready = [each.name for each in READY_MADE] if table.gm else []
    return await saved_aliens(table, typed) + matching(typed, ready + spawns)


async def entrants(table: Table, typed: str) -> list[str]:
    own = await table.directory.names([Alien], table.own_only, typed, MOST)
    return await controlled_characters(table, typed) + own


async def macros(table: Table, typed: str) -> list[str]:
    return await table.directory.names([Macro], table.user, typed, MOST)


async def definitions(table: Table, typed: str) -> list[str]:
    return await table.directory.names([Definition], None, typed, MOST)


async def weapons(table: Table, typed: str) -> list[str]:
    return matching(typed, await catalogue.weapon_names(table))


async def gear(table: Table, typed: str) -> list[str]:
    """Keeps a number that comes before the name."""
    number = re.match(r"\d+ ", typed)
    before = number[0] if number else ""
    stem = re.sub(r"(?i)\s+a(m(mo?)?)?$", "", typed[len(before) :])
    own = await table.directory.names([Definition], None, stem, MOST)
    items = [*BOOK_GEAR, *(d.item for d in await table.records.each([Definition], map(fold, own)))]
    items += [spare for item in items if item.weapon and (spare := spare_for(item.weapon))]
    return [before + name for name in matching(typed[len(before) :], [i.name for i in items])]


async def sheet_for(table: Table, name: str | None) -> Sheet | None:
    """The sheet that another option names, if the user may use it."""
    try:
        return await roster.own_sheet(table, name or None, "use")
    except Refusal:
        return None


async def held(table: Table, typed: str, who: str | None) -> list[str]:
    sheet = await sheet_for(table, who)
    return matching(typed, [item.name for item in sheet.gear]) if sheet else []


async def party(table: Table, typed: str) -> list[str]:
    return matching(typed, [roster.EVERYONE]) + await characters(table, typed)


async def attacker_for(table: Table, name: str | None) -> Sheet | None:
    battle = None if name else await fights.load(table)
    own = [each for each in battle.due() if each.owner == table.user] if battle else []
    return battle.sheet(own[0]) if battle and own else await sheet_for(table, name)


def skills(sheet: Sheet | None, typed: str) -> list[str]:
    return matching(typed, [*(sheet.skills if sheet else ()), *sorted(BOOK_SKILLS)])


async def dice(
    table: Table, typed: str, sheet: Sheet | None
) -> tuple[list[Roll] | Refusal, list[str]]:
    """How the text reads so far, and ways to finish its last word."""
    reading: list[Roll] | Refusal
    try:
        reading = (await rolls.read(table, typed, None, sheet))[0]
    except Refusal as refusal:
        reading = refusal
    word = re.search(r"(?:^|(?<=[+*/(;])|(?<=\dx ))\s*([^\W\d_][^+*/(;#]*)?$", typed)
    if word is None or "#" in typed:
        return reading, []
    words = await rolls.vocabulary(table, sheet)
    names = words.names if words.sheet else list(words.macros)
    start = typed[: word.start(1)] if word[1] else typed
    whole = fold(word[1] or "")
    return reading, [start + name for name in matching(whole, names) if fold(name) != whole]
