"""Typed rolls, with the words that a player may use in them."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights
from bot.game.journal.replay import NOTHING_MORE, Done, Replay, RollIntent, replay_of
from bot.game.sheets import playing, roster
from bot.game.stored import Macro, SharedMacro
from bot.game.visit import Visit
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Rolled
from bot.rules.dice.notation.terms import Roll
from bot.rules.dice.notation.vocabulary import NeedsWords, Vocabulary
from bot.rules.dice.sheet_rolls import roll_all, shows_a_score
from bot.rules.fight.modifiers import Modifier, Plan, of_roller
from bot.rules.sheets.sheet import Character, Sheet
from bot.rules.sheets.skills import skill_key

# Autocomplete writes this between the text and its reading, and some clients send back the lot.
READS_AS = " ⇒ "


class Rolls(Struct, frozen=True):
    who: str
    rolled: list[Rolled]
    secret: bool
    earns_xp: bool = False
    plans: dict[int, Plan] = {}
    done: Done = NOTHING_MORE


def as_typed(text: str) -> str:
    """Return a roll without the reading that autocomplete may have put after it."""
    return text.partition(READS_AS)[0]


async def words_for(visit: Visit, sheet: Sheet | None) -> Vocabulary:
    """Return the words for a roll: the sheet's, the user's macros, and the game's shared ones.

    A shared macro gives way to a macro or a skill of the user's that has the same name.
    """
    own = {each.name: each.text for each in await visit.records.every(Macro, owner=visit.user)}
    if visit.has_game and (shared := await visit.records.every(SharedMacro)):
        taken = set(map(skill_key, [*own, *(sheet.skills if sheet else ())]))
        own |= {each.name: each.text for each in shared if each.id not in taken}
    return Vocabulary(sheet, own)


async def vocabulary(visit: Visit, sheet: Sheet | None) -> Vocabulary:
    """Return the words for a roll with this sheet, or else with the user's active one."""
    return await words_for(visit, sheet or await playing.active(visit))


async def read(
    visit: Visit, text: str, difficulty: int | None, sheet: Sheet | None = None
) -> tuple[list[Roll], Vocabulary | None]:
    """Parse typed rolls. Also returns the vocabulary, if the text needed one."""
    text = as_typed(text)
    try:
        return parse(text, difficulty), None
    except NeedsWords:
        words = await vocabulary(visit, sheet)
    return parse(text, difficulty, words), words


async def roll(
    visit: Visit, text: str, difficulty: int | None, character: str | None, *, secret: bool
) -> Rolls:
    """Roll typed text, for the named sheet or else the user's active character."""
    if sheet := await roster.or_ready_made(visit, character) if character else None:
        visit.need_control(sheet, "roll for")
    rolls, words = await read(visit, text, difficulty, sheet)
    if words and any(roll.from_sheet or shows_a_score(roll) for roll in rolls):
        sheet = words.sheet
    macros = words.macros_used if words else {}
    text = as_typed(text)
    intent = RollIntent(
        text, difficulty, sheet=sheet.id if sheet else None, macros=macros, secret=secret
    )
    if isinstance(sheet, Character) and sheet.owner == visit.user:
        await playing.settle_here(visit, sheet)
    return await _roll(visit, intent, rolls, sheet)


async def from_sheet(visit: Visit, key: str, name: str) -> Rolls:
    """Roll a stat or a skill that was picked from a menu, for the sheet whose id is `key`."""
    return await perform(visit, RollIntent(name, sheet=key, untrained=(name,)))


async def again(visit: Visit, event: int) -> Rolls:
    """Repeat the user's own roll from interaction `event`, outside any check."""
    intent = replay_of(await visit.own_entry(event)).intent
    assert isinstance(intent, RollIntent)
    return await perform(visit, replace(intent, check=None))


async def perform(visit: Visit, intent: RollIntent) -> Rolls:
    """Parse and roll an intent, if the user controls its sheet."""
    sheet = await roster.sheet_by_id(visit, intent.sheet) if intent.sheet else None
    if sheet:
        visit.need_control(sheet, "roll for")
    words = Vocabulary(sheet, intent.macros, intent.untrained) if sheet or intent.macros else None
    return await _roll(visit, intent, parse(intent.text, intent.difficulty, words), sheet)


async def modifiers_for(visit: Visit, rolls: list[Roll], sheet: Sheet | None) -> list[Modifier]:
    """Return the modifiers from the sheet's conditions, if any of the rolls uses the sheet."""
    if sheet and any(roll.from_sheet for roll in rolls):
        return of_roller(await fights.conditions_on(visit, sheet))
    return []


async def _roll(visit: Visit, intent: RollIntent, rolls: list[Roll], sheet: Sheet | None) -> Rolls:
    """Roll the dice, stage any botch's XP, and note what Dumb Luck may reroll."""
    secret = intent.secret or bool(sheet and sheet.secret and any(map(shows_a_score, rolls)))
    result = roll_all(visit.dice, rolls, sheet, await modifiers_for(visit, rolls, sheet))
    for rolled in result.rolled:
        if rolled.pool and rolled.roll.kind == "pool":
            visit.dice.note(rolled.pool)
    earns_xp = result.sheet is not sheet
    # Anyone can see a sheet's pending XP, which would give a secret botch away.
    if result.sheet and earns_xp and not secret:
        visit.records.put(result.sheet)

    offers = {}
    own = isinstance(sheet, Character) and sheet.owner == visit.user
    if own or (sheet is None and not await playing.is_the_gm(visit)):
        offers[visit.user] = ["pool"] if len(rolls) == 1 else []
    who = sheet.name if sheet else visit.caller.user_name
    done = Done(Replay(visit.user, intent, offers))
    return Rolls(who, result.rolled, secret, earns_xp, result.plans, done)
