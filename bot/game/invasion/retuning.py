"""Keeping a tuned group's odds true for those who have joined by the time the fight begins."""

from collections.abc import Iterable
from itertools import zip_longest
from zlib import crc32

import msgspec
from msgspec.structs import replace

from bot.game.campaign.party import PARTY_SIZE
from bot.game.context import Context
from bot.game.dice import odds
from bot.game.fight import fights, initiative, spawning
from bot.game.sheets import roster
from bot.odds.encounters import Brief
from bot.odds.queries import Scenario
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant, Tuning
from bot.rules.invasion.groups import Squad
from bot.rules.sheets.sheet import Alien, Character, Sheet

# All of an alien's sheet that decides how it fights.
_FIGURES = ("stats", "skills", "hp", "max_hp", "attacks", "hide", "gear", "conditions", "immune")


def _figures(alien: Sheet | None) -> dict[str, object]:
    return {name: getattr(alien, name, None) for name in _FIGURES}


def _strength(aliens: Iterable[Sheet | None]) -> int:
    return crc32(msgspec.json.encode(list(map(_figures, aliens)), order="sorted"))


def tuning_of(brief: Brief, squads: list[Squad]) -> Tuning:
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


async def ready_for_trials(ctx: Context, sheets: list[Sheet]) -> list[Sheet]:
    """Return those who are standing, with their timed conditions set to the rounds left."""
    ready = []
    for sheet in sheets:
        held = await fights.conditions_on(ctx, sheet)
        unstarted = tuple(replace(each, ends_at=0, harms_at=0) for each in held)
        ready.append(replace(sheet, conditions=unstarted))
    return [each for each in ready if each.standing]


def _group(fight: Fight) -> list[Combatant]:
    return [each for each in fight.combatants.values() if each.side == "aliens"]


async def work_before_beginning(ctx: Context) -> Brief | Scenario | None:
    """Return what must be worked out before this channel's fight begins.

    That is a brief if its group was tuned to others than have joined, and a scenario to forecast
    if the group has been edited. It is None if the odds that were given still hold.
    """
    fight = await initiative.fight_to_begin(ctx)
    tuning, group = fight.tuning, _group(fight)
    party = await ready_for_trials(ctx, line_up(fight)) if tuning else []
    if not (tuning and any(isinstance(each, Character) for each in party)):
        return None
    edited = _strength(map(fight.sheet, group)) != tuning.strength
    if edited or any(each.conditions for each in group) or len(party) > PARTY_SIZE:
        return odds.scenario_of(fight) if may_see_odds(ctx, fight) else None
    if {each.id for each in party} == set(tuning.party):
        return None
    return Brief(party, ctx.rules, tuning.danger, tuning.alien, tuning.count, tuning.boss)


def may_see_odds(ctx: Context, fight: Fight) -> bool:
    return all(roster.may_see(ctx, each) for each in fight.sheets.values())


async def regroup(ctx: Context, squads: list[Squad]) -> None:
    """Make the fight's aliens into these squads. Those that stay keep their names and counts."""
    fight = await initiative.fight_to_begin(ctx)
    group = _group(fight)
    kinds = [group[:1], group[1:]] if fight.tuning and fight.tuning.boss else [group]
    for places, squad in zip_longest(kinds, squads):
        count = squad.count if squad else 0
        for place in places[count:]:
            if spawn := fight.withdraw(place):
                ctx.records.delete(spawn)
        for sheet in map(fight.sheet, places[:count]):
            assert isinstance(sheet, Alien)
            fight.put(replace(sheet, **_figures(squad.alien)))
        if count > len(places):
            spawning.bring_in(ctx, fight, squad.alien, count - len(places), owner=group[0].owner)
    await fights.save(ctx, fight)
