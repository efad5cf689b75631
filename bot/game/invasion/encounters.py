"""Tuned groups of aliens: asking for one, spawning or saving it, and keeping its odds true."""

from collections.abc import Iterable
from itertools import zip_longest
from zlib import crc32

import msgspec
from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.dice import odds
from bot.game.fight import fights, initiative
from bot.game.fight.initiative import Entrance
from bot.game.sheets import aliens, roster
from bot.game.stored import PastInvasions
from bot.game.visit import Visit
from bot.odds.encounters import Brief
from bot.odds.queries import Scenario
from bot.rules import limits
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant, Tuning
from bot.rules.invasion.groups import Squad, of_species
from bot.rules.invasion.invasion import Danger
from bot.rules.invasion.rolling import roll_species
from bot.rules.names import clean_name, find, quoted, similar, unquoted
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.sheet import Alien, Character, Sheet

# All of an alien's sheet that decides how it fights.
_FIGURES = ("stats", "skills", "hp", "max_hp", "attacks", "hide", "gear", "conditions", "immune")


def _figures(alien: Sheet | None) -> dict[str, object]:
    return {name: getattr(alien, name, None) for name in _FIGURES}


def _strength(aliens: Iterable[Sheet | None]) -> int:
    """Return a checksum of the aliens' fighting figures, to tell if they have been edited."""
    return crc32(msgspec.json.encode(list(map(_figures, aliens)), order="sorted"))


def tuning_of(brief: Brief, squads: list[Squad]) -> Tuning:
    """Return what a fight keeps of how its group was tuned."""
    return Tuning(
        danger=brief.danger,
        alien=brief.alien,
        party=tuple(each.id for each in brief.party),
        strength=_strength(squad.alien for squad in squads for _ in range(squad.count)),
        count=brief.count,
        boss=brief.boss,
    )


def line_up(fight: Fight) -> list[Sheet]:
    """Return the sheets on the party's side."""
    ours = (each for each in fight.combatants.values() if each.side == "party")
    return list(filter(None, map(fight.sheet, ours)))


async def ready_for_trials(visit: Visit, sheets: list[Sheet]) -> list[Sheet]:
    """Return those who are standing, with their timed conditions set to the rounds left."""
    ready = []
    for sheet in sheets:
        held = await fights.conditions_on(visit, sheet)
        unstarted = tuple(replace(each, ends_at=0, harms_at=0) for each in held)
        ready.append(replace(sheet, conditions=unstarted))
    return [each for each in ready if each.standing]


def _group(fight: Fight) -> list[Combatant]:
    return [each for each in fight.combatants.values() if each.side == "aliens"]


async def work_before_beginning(visit: Visit) -> Brief | Scenario | None:
    """Return what must be worked out before this channel's fight begins.

    That is a brief if its group was tuned to others than have joined, and a scenario to forecast
    if the group has been edited. It is None if the odds that were given still hold.
    """
    fight = await initiative.fight_to_begin(visit)
    tuning, group = fight.tuning, _group(fight)
    party = await ready_for_trials(visit, line_up(fight)) if tuning else []
    if not (tuning and any(isinstance(each, Character) for each in party)):
        return None
    edited = _strength(map(fight.sheet, group)) != tuning.strength
    if edited or any(each.conditions for each in group) or len(party) > limits.PARTY:
        return odds.scenario_of(fight) if may_see_odds(visit, fight) else None
    if {each.id for each in party} == set(tuning.party):
        return None
    return Brief(party, visit.rules, tuning.danger, tuning.alien, tuning.count, tuning.boss)


def may_see_odds(visit: Visit, fight: Fight) -> bool:
    """Whether to tell the user a fight's odds unasked. In the bot's evenings, nobody is told."""
    return not fight.by_bot and all(roster.may_see(visit, each) for each in fight.sheets.values())


async def regroup(visit: Visit, squads: list[Squad]) -> None:
    """Make the fight's aliens into these squads. Those that stay keep their names and counts."""
    fight = await initiative.fight_to_begin(visit)
    group = _group(fight)
    kinds = [group[:1], group[1:]] if fight.tuning and fight.tuning.boss else [group]
    for places, squad in zip_longest(kinds, squads):
        count = squad.count if squad else 0
        for place in places[count:]:
            if spawn := fight.withdraw(place):
                visit.records.delete(spawn)
        for sheet in map(fight.sheet, places[:count]):
            assert isinstance(sheet, Alien)
            fight.put(replace(sheet, **_figures(squad.alien)))
        if count > len(places):
            initiative.bring_in(
                visit, fight, squad.alien, count - len(places), owner=group[0].owner
            )
    await fights.save(visit, fight)


async def defenders(visit: Visit) -> list[Sheet]:
    """Return those who have joined the party's side, with the whole party if no character has."""
    visit.need_game()
    fight = await fights.load(visit)
    sheets = line_up(fight) if fight else []
    if not (fight and (fight.tick or any(isinstance(each, Character) for each in sheets))):
        sheets[:0] = [c for c in await party.here(visit) if not (fight and fight.holder(c))]
    if not all(roster.may_see(visit, each) for each in sheets):
        raise Refusal("That would give away how strong somebody else's allies are. Ask a GM.")
    limits.at_most(len(sheets), limits.PARTY, "on the party's side of a tuned encounter")
    if not (standing := await ready_for_trials(visit, sheets)):
        raise Refusal(
            "Nobody in the party is standing. /gm rest heals them, and /init join adds one."
        )
    return standing


async def past_invasions(visit: Visit) -> PastInvasions:
    return await visit.records.get(PastInvasions, PastInvasions().id) or PastInvasions()


async def brief(visit: Visit, danger: Danger, name: str | None, count: int | None) -> Brief:
    """Return what to tune an encounter to.

    A name that isn't a known alien's names a new species.
    """
    party_side, dice = await defenders(visit), visit.dice.source
    if known := await aliens.to_spawn(visit, name) if name else None:
        aliens.check_may_read(visit, known)
        alien = replace(aliens.of_this_game(known), side="aliens", notes="")
    else:
        alien = of_species(dice, roll_species(dice, (await past_invasions(visit)).outlines))
        alien = replace(alien, name=await _new_name(visit, name)) if name else alien
    # Save keeps the group under this id, which is how Spawn finds it after an edit.
    alien = replace(alien, id=visit.new_id(), owner="")
    return Brief(party_side, visit.rules, danger, alien, count)


async def _new_name(visit: Visit, typed: str) -> str:
    """Return a new species' name, asking first if it is unquoted and like a known alien's."""
    name = clean_name(unquoted(typed) or typed)
    known = await visit.directory.names([Alien], visit.own_only) + [
        each.name for each in READY_MADE
    ]
    if not unquoted(typed) and (like := similar(name, known, cutoff=85)):
        readings = [*(Reading(each, each) for each in like), Reading("A new species", quoted(name))]
        raise Question(f"Is “{name}” {' or '.join(like)}, or a new species?", typed, readings)
    return name


def _alike(one: Alien, other: Alien) -> bool:
    return (one.attacks, one.stats, one.max_hp) == (other.attacks, other.stats, other.max_hp)


async def spawn(visit: Visit, squad: Squad, tuning: Tuning) -> tuple[list[Entrance], bool]:
    """Bring in the group, as it has been edited if it was saved. A second tap brings no more.

    Also returns whether its odds are out of date, with no Begin to come that would mend them.
    """
    fight = await initiative.fight_to_spawn_into(visit)
    saved = await visit.records.get(Alien, squad.alien.id)
    alien = saved if saved and visit.controls(saved) else squad.alien
    others = [each for each in fight.sheets.values() if isinstance(each, Alien) and each.hp]
    if any(_alike(each, alien) for each in others):
        raise Refusal("That group is in the fight already. Tap Another for reinforcements.")
    entrances = initiative.bring_in(visit, fight, alien, squad.count)
    if not fight.tick:
        fight.tuning = tuning
    await fights.save(visit, fight)
    standing = {each.id for each in line_up(fight) if each.standing}
    changed = standing != set(tuning.party) or not _alike(alien, squad.alien)
    return entrances, bool(fight.tick and changed)


async def free_name(visit: Visit, alien: Alien, danger: Danger) -> str | None:
    """Return the species' name or else one like "Grey (fair)", or None if both are taken."""
    await _need_unsaved(visit, alien)
    for name in (alien.name, f"{alien.name[: limits.NAME - 9]} ({danger})"):
        if not (find(name, READY_MADE) or await roster.is_taken(visit, name)):
            return name
    return None


async def save(visit: Visit, alien: Alien, name: str) -> Alien:
    await _need_unsaved(visit, alien)
    name = await roster.free_name(visit, name)
    saved = replace(alien, name=name, owner=visit.user, by_gm=visit.gm, secret=True)
    visit.records.put(saved)
    return saved


async def _need_unsaved(visit: Visit, alien: Alien) -> None:
    if saved := await visit.records.get(Alien, alien.id):
        raise Refusal(f"That is saved already, as {saved.name}.")
