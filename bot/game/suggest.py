"""What autocomplete offers.

It never names an alien that the user may not know of. Each source takes the visit and the text so
far. Most are put together from simpler ones.
"""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Literal

from bot.game.campaign import episodes
from bot.game.dice import rolls
from bot.game.fight import conditions, fights, spoils
from bot.game.fight.orders import ALIENS
from bot.game.sheets import catalogue, roster
from bot.game.sheets.targets import all_named
from bot.game.stored import ConditionDefinition, Definition, Macro, SharedMacro
from bot.game.visit import Visit
from bot.rules.dice.notation.terms import Roll
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.conditions import CONDITIONS
from bot.rules.names import fold, matching
from bot.rules.refusal import Refusal
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.gear import spare_for
from bot.rules.sheets.sheet import Alien, Character, Sheet
from bot.rules.sheets.skills import BOOK_SKILLS
from bot.store.records import Storable

# A name, or a label and the value that it stands for.
Suggestions = Sequence[str | tuple[str, str]]
Source = Callable[..., Awaitable[Suggestions]]
Whose = Literal["own", "controlled", "anyone's"]  # a GM controls everyone's

MOST = 25


def _owner(visit: Visit, whose: Whose) -> str | None:
    return {"own": visit.user, "controlled": visit.own_only, "anyone's": None}[whose]


def fixed(words: Iterable[str], *, gm_only: bool = False) -> Source:
    """Return a source that offers these words."""
    known = list(words)

    async def source(visit: Visit, typed: str) -> Suggestions:
        return matching(typed, known) if visit.gm or not gm_only else []

    return source


def _saved(whose: Whose, *classes: type[Storable]) -> Source:
    """Return a source of the names of stored records of these classes."""

    async def source(visit: Visit, typed: str) -> Suggestions:
        kinds = [each for each in classes if visit.has_game or each in (Macro, ExpAlien)]
        return (
            await visit.directory.names(kinds, _owner(visit, whose), typed, MOST) if kinds else []
        )

    return source


def _fighters(whose: Whose) -> Source:
    """Return a source of those in this channel's fight who have sheets."""

    async def source(visit: Visit, typed: str) -> Suggestions:
        found, owner = await roster.combatants(visit), _owner(visit, whose)
        return matching(typed, [c.name for c in found if c.sheet and owner in (None, c.owner)])

    return source


def _combined(*sources: Source) -> Source:
    async def source(visit: Visit, typed: str) -> Suggestions:
        return [found for each in sources for found in await each(visit, typed)]

    return source


async def combatants(visit: Visit, typed: str) -> list[str]:
    return matching(typed, [each.name for each in await roster.combatants(visit)])


async def _unsaved_aliens(visit: Visit, typed: str) -> list[str]:
    """Suggest the ready-made aliens to a GM, and the copies in this fight that the user runs."""
    fight = await fights.load(visit)
    sheets = fight.sheets.values() if fight else ()
    spawns = [each.name for each in sheets if each.secret and visit.controls(each)]
    ready = [each.name for each in READY_MADE] if visit.gm else []
    return matching(typed, ready + spawns)


async def _names_with_hp(visit: Visit, typed: str) -> list[str]:
    fight = await fights.load(visit)
    return matching(typed, [s.name for s in fight.sheets.values() if s.only_hp]) if fight else []


async def _villains(visit: Visit, typed: str) -> list[str]:
    past = filter(None, (each.villains for each in await episodes.newest_first(visit)))
    return matching(typed, [name for each in past for name in episodes.names_of(each)])


async def controlled_characters(visit: Visit, typed: str) -> Suggestions:
    return await (characters if visit.gm else own_characters)(visit, typed)


_aliens = _saved("controlled", Alien)
_ready_made = fixed((each.name for each in READY_MADE), gm_only=True)

own_characters = _saved("own", Character)
characters = _combined(own_characters, _saved("anyone's", Character))
party = _combined(fixed([roster.EVERYONE]), characters)
anyone_here = _combined(combatants, characters)
entrants = _combined(controlled_characters, _aliens)
controlled_sheets = _combined(_fighters("controlled"), entrants)
hittable = _combined(_names_with_hp, controlled_sheets)
rollers = _combined(controlled_sheets, _ready_made)
targets = _combined(_fighters("anyone's"), characters, _aliens, _ready_made)
saved_aliens = _saved("controlled", *roster.ALIENS)
exp_aliens = _saved("controlled", ExpAlien)
spawnable = _combined(_aliens, fixed(each.name for each in READY_MADE), _villains)
readable_aliens = _combined(saved_aliens, _unsaved_aliens)
macros = _combined(_saved("own", Macro), _saved("anyone's", SharedMacro))
definitions = _saved("anyone's", Definition)
own_conditions = _saved("anyone's", ConditionDefinition)
effects = _combined(fixed(CONDITIONS), own_conditions)


async def due(visit: Visit, typed: str) -> list[str]:
    """Suggest the combatants whose turn it is."""
    fight = await fights.load(visit)
    return matching(typed, [each.name for each in fight.due()]) if fight else []


async def foes(visit: Visit, typed: str) -> list[str]:
    """Suggest targets: enemies first, then anyone who is still standing, and last the neutrals."""
    fight = await fights.load(visit)
    if fight is None:
        return []
    own = [each for each in fight.due() if each.owner == visit.user]
    enemies = fight.foes(own[0]) if own else []
    neutrals = [
        c for c in fight.combatants.values() if c.side == "neutral" and fight.can_be_hurt(c)
    ]
    return matching(typed, [each.name for each in enemies + fight.standing() + neutrals])


async def commanded(visit: Visit, typed: str) -> list[str]:
    """Suggest the combatants and groups that the user may give orders to."""
    own = [each for each in await roster.combatants(visit) if each.sheet and visit.controls(each)]
    groups = [ALIENS] * any(each.automatic for each in own) + [roster.EVERYONE] * visit.gm
    return matching(typed, groups + [each.name for each in own])


async def held_conditions(visit: Visit, typed: str, who: str | None) -> Suggestions:
    if not who:
        return await effects(visit, typed)
    whom, fight = (await all_named(visit, who))[:MOST], await fights.load(visit)
    held = [each.name for target in whom for each in await conditions.held_by(visit, fight, target)]
    return matching(typed, held)


async def weapons(visit: Visit, typed: str) -> list[str]:
    return matching(typed, await catalogue.weapon_names(visit))


async def gear(visit: Visit, typed: str) -> list[str]:
    """Suggest gear and spare ammo, keeping any number that is typed before the name."""
    number = re.match(r"\d+ ", typed)
    before = number[0] if number else ""
    stem = re.sub(r"(?i)\s+a(m(mo?)?)?$", "", typed[len(before) :])
    own = await visit.directory.names([Definition], None, stem, MOST)
    items = [*BOOK_GEAR, *(d.item for d in await visit.records.each([Definition], map(fold, own)))]
    items += await spoils.alien_gear(visit) if visit.gm else []
    items += [spare for item in items if item.weapon and (spare := spare_for(item.weapon))]
    return [before + name for name in matching(typed[len(before) :], [i.name for i in items])]


async def sheet_for(visit: Visit, name: str | None) -> Sheet | None:
    """Return the sheet that another option names, or the active one, if the user controls it."""
    try:
        sheet = await (roster.or_ready_made(visit, name) if name else roster.character(visit, None))
        return sheet if visit.controls(sheet) else None
    except Refusal:
        return None


async def held(visit: Visit, typed: str, who: str | None) -> list[str]:
    """Suggest the gear on the sheet that `who` names."""
    sheet = await sheet_for(visit, who)
    return matching(typed, [item.name for item in sheet.gear]) if sheet else []


async def skills(visit: Visit, typed: str, who: str | None) -> list[str]:
    sheet = await sheet_for(visit, who)
    return matching(typed, [*(sheet.skills if sheet else ()), *sorted(BOOK_SKILLS)])


async def weapons_of(visit: Visit, typed: str, attacker: str | None) -> list[str]:
    fight = None if attacker else await fights.load(visit)
    own = [each for each in fight.due() if each.owner == visit.user] if fight else []
    sheet = fight.sheet(own[0]) if fight and own else await sheet_for(visit, attacker)
    return matching(typed, [weapon.name for weapon in sheet.weapons]) if sheet else []


async def dice(
    visit: Visit, typed: str, sheet: Sheet | None
) -> tuple[list[Roll] | Refusal, list[str]]:
    """Return how the text reads so far, and ways to finish its last word."""
    reading: list[Roll] | Refusal
    try:
        reading = (await rolls.read(visit, typed, None, sheet))[0]
    except Refusal as refusal:
        reading = refusal
    word = re.search(r"(?:^|(?<=[+*/(;])|(?<=\dx ))\s*([^\W\d_][^+*/(;#]*)?$", typed)
    if word is None or "#" in typed:
        return reading, []
    words = await rolls.vocabulary(visit, sheet)
    names = words.names if words.sheet else list(words.macros)
    start = typed[: word.start(1)] if word[1] else typed
    whole = fold(word[1] or "")
    return reading, [start + name for name in matching(whole, names) if fold(name) != whole]
