"""Conditions in a fight: giving them, ticking them as the countdown runs, and ending them."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.campaign.healing import with_hp
from bot.rules.dice.notation.terms import Term
from bot.rules.dice.source import Dice
from bot.rules.fight.conditions import Condition, ConditionRule, EndsWith, without
from bot.rules.fight.damage import (
    Damage,
    Injury,
    afflicted,
    read_amount,
    read_damage,
    roll_damage,
    without_bonus,
)
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant
from bot.rules.names import find
from bot.rules.sheets.sheet import Sheet


def suffer(fight: Fight, number: int, injury: Injury, by: str | None) -> None:
    """Bring an injury into the fight, with any condition that it starts."""
    if injury.after:
        fight.harm(injury.after, by)
    if injury.condition:
        give(fight, number, replace(injury.condition, by=by) if injury.rounds else injury.condition)


def give(fight: Fight, number: int, condition: Condition) -> None:
    """Put a condition on a combatant, in place of any namesake, and start its clock if timed."""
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
    """Return the condition with its rounds turned into ticks, or the `running` one lengthened."""
    now, ticks, harm = max(fight.tick, 1), fight.rules.round_ticks, new.rule.harm
    ends_at = now + new.rounds * ticks
    if running and running.ends_at:
        # Ruling: a new hit can lengthen a condition, but doesn't stack or restart its clock.
        return replace(running, ends_at=max(running.ends_at, ends_at))
    return replace(new, rounds=0, ends_at=ends_at, harms_at=now + harm.every * ticks if harm else 0)


def cure(fight: Fight, number: int, name: str) -> None:
    _remove(fight, number, lambda each: not without((each,), name))


def spend(fight: Fight, number: int, *endings: EndsWith) -> None:
    """End a combatant's conditions that last only until one of these `endings`."""
    if number in fight.afflicted:
        _remove(fight, number, lambda each: each.rule.ends in endings and not each.lasting)


def _remove(fight: Fight, number: int, goes: Callable[[Condition], bool]) -> None:
    combatant = fight.combatants[number]
    if (sheet := fight.sheet(combatant)) and any(map(goes, sheet.conditions)):
        fight.put(replace(sheet, conditions=tuple(c for c in sheet.conditions if not goes(c))))
    if any(map(goes, combatant.conditions)):
        fight.update(number, conditions=tuple(c for c in combatant.conditions if not goes(c)))


_FIRE_BY_HAND = "1d10"  # Ruling: the damage of a fire that no weapon started


class Harmed(Struct, frozen=True):
    """One tick of a condition's damage or healing."""

    name: str
    rule: ConditionRule
    tick: int
    damage: Damage
    change: int  # in HP
    after: Sheet | None


class WoreOff(Struct, frozen=True):
    name: str
    rule: ConditionRule


Ticked = Harmed | WoreOff


def start_clocks(fight: Fight) -> None:
    """Start the clocks of timed conditions that sheets got outside the fight."""
    for number in sorted(fight.unstarted):
        for condition in fight.conditions(fight.combatants[number]):
            if condition.rounds:
                give(fight, number, condition)


def _next_harm(fight: Fight, combatant: Combatant, condition: Condition, after: int) -> int:
    """Return the next tick on which a condition changes HP, or 0 if as things are it won't."""
    harm, sheet = condition.rule.harm, fight.sheet(combatant)
    if harm is None or not fight.can_be_hurt(combatant):
        return 0
    if harm.heals and sheet and sheet.hp == sheet.max_hp:
        return 0
    # One with no clock of its own goes by the fight's rounds, which start at tick 1.
    period = harm.every * fight.rules.round_ticks
    return after + period - (after - (condition.harms_at or 1)) % period


def eventful_ticks(fight: Fight) -> list[int]:
    """Return the coming ticks on which a condition next does damage or ends."""
    ticks: list[int] = []
    for combatant in map(fight.combatants.__getitem__, fight.afflicted):
        for condition in fight.conditions(combatant):
            ticks.append(condition.ends_at)
            if condition.rule.harm:
                ticks.append(_next_harm(fight, combatant, condition, fight.tick))
    return [tick for tick in ticks if tick > fight.tick]


def start_tick(dice: Dice, fight: Fight) -> list[Ticked]:
    """Apply the harm that conditions do on this tick, and end those that have run out."""
    events: list[Ticked] = []
    for number in sorted(fight.afflicted):
        combatant, tick = fight.combatants[number], fight.tick
        # One at a time, since each may drop them, or heal them fully.
        events += (
            _harm(dice, fight, combatant, each)
            for each in fight.conditions(combatant)
            if each.rule.harm and _next_harm(fight, combatant, each, tick - 1) == tick
        )
        held = fight.combatants[number].conditions
        if over := [each for each in held if 0 < each.ends_at <= tick]:
            events += [WoreOff(combatant.name, each.rule) for each in over]
            fight.update(number, conditions=tuple(each for each in held if each not in over))
    return events


def condition_dice(condition: Condition) -> Term:
    """Return the dice of a condition's harm. Ruling: a weapon's have no location or bonus."""
    harm = condition.rule.harm
    if harm and harm.damage:
        return read_amount(harm.damage, healing=harm.heals)
    return without_bonus(read_damage(condition.damage or _FIRE_BY_HAND))


def _harm(dice: Dice, fight: Fight, combatant: Combatant, condition: Condition) -> Harmed:
    sheet, harm = fight.sheet(combatant), condition.rule.harm
    assert harm
    damage = roll_damage(dice, condition_dice(condition), f"harm {combatant.number}")
    change = max(0, damage.total) * (1 if harm.heals else -1)
    if sheet:
        before, sheet = sheet.hp, with_hp(sheet, sheet.hp + change)
        change = sheet.hp - before if harm.heals else change
        fight.harm(sheet, condition.by)
    return Harmed(combatant.name, condition.rule, fight.tick, damage, change, sheet)
