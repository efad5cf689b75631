"""Giving someone in a fight a condition, and taking it away."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.rules.fight.conditions import Condition, EndsWith, without
from bot.rules.fight.fight import Fight
from bot.rules.fight.injury import Injury, afflicted
from bot.rules.names import find


def suffer(fight: Fight, number: int, injury: Injury, by: str | None) -> None:
    """Bring an injury into the fight, with any condition that it starts."""
    if injury.after:
        fight.harm(injury.after, by)
    if injury.condition:
        give(fight, number, replace(injury.condition, by=by) if injury.rounds else injury.condition)


def give(fight: Fight, number: int, condition: Condition) -> None:
    combatant = fight.combatants[number]
    running = find(condition.name, combatant.conditions)
    cure(fight, number, condition.name)
    if condition.rounds:
        condition = _timed(fight, condition, running)
    elif not condition.timed and (sheet := fight.sheet(combatant)):
        fight.put(afflicted(sheet, condition))
        return
    fight.update(number, conditions=(*without(combatant.conditions, condition.name), condition))


def resume(fight: Fight, number: int, condition: Condition, missed: int) -> None:
    """Give back a condition whose clock stood still for `missed` ticks."""
    ends_at, harms_at = (tick and tick + missed for tick in (condition.ends_at, condition.harms_at))
    give(fight, number, replace(condition, ends_at=ends_at, harms_at=harms_at))


def _timed(fight: Fight, new: Condition, running: Condition | None) -> Condition:
    now, ticks, harm = max(fight.tick, 1), fight.rules.round_ticks, new.rule.harm
    ends_at = now + new.rounds * ticks
    if running and running.ends_at:
        # Ruling: a new hit can lengthen a condition, but doesn't stack or restart its clock.
        return replace(running, ends_at=max(running.ends_at, ends_at))
    return replace(new, rounds=0, ends_at=ends_at, harms_at=now + harm.every * ticks if harm else 0)


def cure(fight: Fight, number: int, name: str) -> None:
    _remove(fight, number, lambda each: not without((each,), name))


def spend(fight: Fight, number: int, *endings: EndsWith) -> None:
    """End those that last until their holder does this."""
    if number in fight.afflicted:
        _remove(fight, number, lambda each: each.rule.ends in endings and not each.lasting)


def _remove(fight: Fight, number: int, goes: Callable[[Condition], bool]) -> None:
    combatant = fight.combatants[number]
    if (sheet := fight.sheet(combatant)) and any(map(goes, sheet.conditions)):
        fight.put(replace(sheet, conditions=tuple(c for c in sheet.conditions if not goes(c))))
    if any(map(goes, combatant.conditions)):
        fight.update(number, conditions=tuple(c for c in combatant.conditions if not goes(c)))
