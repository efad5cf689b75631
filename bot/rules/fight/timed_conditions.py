"""Conditions as the ticks go by: doing their damage or healing, and ending."""

from msgspec import Struct

from bot.rules.campaign.healing import with_hp
from bot.rules.dice.notation.terms import Term
from bot.rules.dice.source import Dice
from bot.rules.fight import afflicting
from bot.rules.fight.conditions import Condition, ConditionRule
from bot.rules.fight.damage import Damage, read_amount, read_damage, roll_damage, without_bonus
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant
from bot.rules.sheets.sheet import Sheet

_FIRE_BY_HAND = "1d10"  # Ruling: the damage of a fire that no weapon started


class Harmed(Struct, frozen=True):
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
    """For conditions that a sheet got outside the fight."""
    for number in sorted(fight.unstarted):
        for condition in fight.conditions(fight.combatants[number]):
            if condition.rounds:
                afflicting.give(fight, number, condition)


def _next_harm(fight: Fight, combatant: Combatant, condition: Condition, after: int) -> int:
    """The next tick on which it changes their HP, or 0 if it wouldn't as they are now."""
    harm, sheet = condition.rule.harm, fight.sheet(combatant)
    if harm is None or not fight.can_be_hurt(combatant):
        return 0
    if harm.heals and sheet and sheet.hp == sheet.max_hp:
        return 0
    # One with no clock of its own goes by the fight's rounds, which start at tick 1.
    period = harm.every * fight.rules.round_ticks
    return after + period - (after - (condition.harms_at or 1)) % period


def eventful_ticks(fight: Fight) -> list[int]:
    """Those to come on which a condition does damage or ends."""
    ticks: list[int] = []
    for combatant in map(fight.combatants.__getitem__, fight.afflicted):
        for condition in fight.conditions(combatant):
            ticks.append(condition.ends_at)
            if condition.rule.harm:
                ticks.append(_next_harm(fight, combatant, condition, fight.tick))
    return [tick for tick in ticks if tick > fight.tick]


def start_tick(dice: Dice, fight: Fight) -> list[Ticked]:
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
    """Return what it does each time. Ruling: a weapon's dice have no location or bonus."""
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
