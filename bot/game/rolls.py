"""Typed rolls, with the words that a player may use in them."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game import roster
from bot.game.deeds import Memo, RollDeed
from bot.game.stored import Macro
from bot.game.table import Table, memo_of
from bot.rules.experience import note_botch
from bot.rules.notation.parser import parse
from bot.rules.notation.roller import Rolled, Roller
from bot.rules.notation.terms import Roll, Score, leaves
from bot.rules.notation.vocabulary import NeedsWords, Vocabulary
from bot.rules.sheet import Alien, Character, Sheet

# Autocomplete writes this between the text and its reading, and some clients send back the lot.
READS_AS = " ⇒ "


class Rolls(Struct, frozen=True):
    who: str
    rolled: list[Rolled]
    secret: bool
    earns_xp: bool = False


async def vocabulary(table: Table, sheet: Sheet | None) -> Vocabulary:
    macros = await table.records.every(Macro, owner=table.user)
    sheet = sheet or await roster.active(table)
    return Vocabulary(sheet, {macro.name: macro.text for macro in macros})


async def read(
    table: Table, text: str, difficulty: int | None, sheet: Sheet | None = None
) -> tuple[list[Roll], Vocabulary | None]:
    text = text.partition(READS_AS)[0]
    try:
        return parse(text, difficulty), None
    except NeedsWords:
        words = await vocabulary(table, sheet)
    return parse(text, difficulty, words), words


async def roll(
    table: Table, text: str, difficulty: int | None, character: str | None, *, secret: bool
) -> Rolls:
    sheet = await roster.own_sheet(table, character, "roll for") if character else None
    rolls, words = await read(table, text, difficulty, sheet)
    if words and any(roll.from_sheet or _has_score(roll) for roll in rolls):
        sheet = words.sheet
    macros = words.macros_used if words else {}
    text = text.partition(READS_AS)[0]
    deed = RollDeed(text, difficulty, sheet.id if sheet else None, macros, secret)
    return _roll(table, deed, rolls, sheet)


async def again(table: Table, event: int) -> Rolls:
    deed = memo_of(await table.own_entry(event)).deed
    assert isinstance(deed, RollDeed)
    return await perform(table, deed)


async def perform(table: Table, deed: RollDeed) -> Rolls:
    sheet = await roster.sheet_by_id(table, deed.sheet) if deed.sheet else None
    if sheet:
        table.need_control(sheet, "roll for")
    words = Vocabulary(sheet, deed.macros) if sheet or deed.macros else None
    return _roll(table, deed, parse(deed.text, deed.difficulty, words), sheet)


def _roll(table: Table, deed: RollDeed, rolls: list[Roll], sheet: Sheet | None) -> Rolls:
    secret = deed.secret
    if isinstance(sheet, Alien):
        # The dice are public, but the scores behind them are not.
        secret = secret or any(map(_has_score, rolls))
        rolls = [replace(r, reading=f"{r.dice} dice") if r.from_sheet else r for r in rolls]
    roller = Roller(table.dice)
    results = [roller.roll(roll) for roll in rolls]

    after = sheet
    for result in results:
        if result.pool and result.roll.kind == "pool":
            table.dice.note(result.pool)
            if after and result.roll.from_sheet:
                after = note_botch(after, result.pool)
    # Anyone can see a sheet's pending XP, which would give a secret botch away.
    if after and after is not sheet and not secret:
        table.records.put(after)

    table.memo = Memo(deed, table.user)
    table.memo.came_to([(result.total, result.pool) for result in results])
    if sheet is None or (isinstance(sheet, Character) and sheet.owner == table.user):
        table.memo.offers[table.user] = ["pool"] if len(rolls) == 1 else []
    return Rolls(sheet.name if sheet else table.seat.user_name, results, secret, after is not sheet)


def _has_score(roll: Roll) -> bool:
    return any(isinstance(leaf, Score) for leaf in leaves(roll.term))
