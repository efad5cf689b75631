"""All that an attack does to one victim: its hits, then any condition."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.campaign.experience import note_botch
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.pool import Pool
from bot.rules.dice.source import Dice
from bot.rules.fight.conditions import (
    Condition,
    ConditionRule,
    Conditions,
    Effect,
    can_take,
    rule_of,
    save_label,
    without,
)
from bot.rules.fight.damage import Hit, land
from bot.rules.fight.modifiers import Plan, plan_for
from bot.rules.sheets.gear import NO_DAMAGE, Location, Weapon
from bot.rules.sheets.sheet import Alien, S, Sheet


class Injury(Struct, frozen=True):
    name: str
    before: Sheet | None  # None for a target with no sheet
    after: Sheet | None
    hits: list[Hit]
    effect: Effect | None
    save: Pool | None = None
    save_plan: Plan | None = None
    condition: Condition | None = None  # if it took hold

    @property
    def rounds(self) -> int:
        return self.condition.rounds if self.condition else 0

    @property
    def wound(self) -> int:
        return sum(hit.wound for hit in self.hits)

    @property
    def dropped(self) -> bool:
        return bool(self.before and self.after and self.before.hp and not self.after.hp)

    @property
    def failed_save(self) -> bool:
        return self.save is not None and not self.save.succeeded


def injure(
    dice: Dice,
    weapon: Weapon,
    net: int,
    name: str,
    target: Sheet | None,
    rules: HouseRules,
    *,
    shots: int = 1,
    location: Location | None = None,
    armor: int | None = None,
    held: Conditions = (),
) -> Injury:
    """Ruling: one shot lands per net success, and spare successes add to the first."""
    landed = 0 if weapon.damage == NO_DAMAGE else min(net, shots)
    hits, after = [], target
    for shot in range(landed):
        extra = net - landed if shot == 0 else 0
        hit, after = land(dice, weapon, extra, after, rules, location=location, armor=armor)
        hits.append(hit)
        if armor and hit.av and hit.through:
            armor -= 1  # it wears as a sheet's would

    injury = Injury(name, target, after, hits, weapon.effect)
    return _afflict(dice, injury, weapon, held) if can_afflict(weapon, after, held) else injury


def can_afflict(weapon: Weapon, victim: Sheet | None, held: Conditions) -> bool:
    """`held` is all the conditions that the victim has."""
    rule = weapon.gives
    if rule is None or not can_take(held, rule.name):
        return False
    if isinstance(victim, Alien) and weapon.effect in victim.immune:
        return False
    if victim is None:
        return rule.save is None  # with no sheet, the table rolls the save
    return victim.standing if rule.helpless else victim.hp > 0


def _afflict(dice: Dice, injury: Injury, weapon: Weapon, held: Conditions) -> Injury:
    """Ruling: any hit calls for the save, even one that armor stops."""
    effect, victim = weapon.effect, injury.after
    assert effect
    rule = rule_of(effect)
    if rule.save and victim:
        plan = plan_for(victim, held, rule.save.stat, rule.save.difficulty)
        save = plan.roll(dice, save_label(effect, victim.id))
        victim = note_botch(victim, save)
        injury = replace(injury, after=victim, save=save, save_plan=plan)
        if save.succeeded:
            return injury
    rounds = roll_rounds(dice, rule, f"rounds {victim.id if victim else injury.name}")
    burns = rule.harm and not rule.harm.damage and weapon.damage != NO_DAMAGE
    condition = Condition(effect, rounds=rounds, damage=weapon.damage if burns else "")
    after = afflicted(victim, condition) if victim and not rounds else victim
    return replace(injury, after=after, condition=condition)


def roll_rounds(dice: Dice, rule: ConditionRule, why: str = "rounds") -> int:
    count, sides = rule.rounds or (0, 1)
    return min(sum(dice.roll(count, sides, why)) if sides > 1 else count, limits.ROUNDS)


def afflicted(sheet: S, condition: Condition) -> S:
    return replace(sheet, conditions=(*without(sheet.conditions, condition.name), condition))
