"""Whatever makes a pool larger, smaller, harder or easier. Every roll from a sheet comes here."""

from msgspec import Struct

from bot.rules import limits
from bot.rules.dice.pool import EASIEST, HARDEST, Pool, roll_pool
from bot.rules.dice.source import Dice
from bot.rules.fight.conditions import Conditions
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import Stat


class Modifier(Struct, frozen=True):
    source: str
    dice: int = 0
    harder: int = 0


ARMOR = Modifier("armor", harder=1)


class Plan(Struct, frozen=True):
    """A pool that is about to be rolled, and how it came to be that."""

    size: int
    difficulty: int
    usual: tuple[int, int]  # the size and difficulty before the modifiers
    modifiers: list[Modifier]

    def roll(self, dice: Dice, why: str = "pool") -> Pool:
        return roll_pool(dice, self.size, self.difficulty, why)


def modified(size: int, difficulty: int, modifiers: list[Modifier]) -> Plan:
    """Return the plan for a pool with these modifiers.

    Ruling: modifiers add up. Then difficulty stays within 2–10, and the last die is kept.
    """
    usual = size, difficulty
    if modifiers:
        more = sum([each.dice for each in modifiers])
        size = min(max(size + more, min(size, 1)), limits.DICE)
        difficulty += sum([each.harder for each in modifiers])
        difficulty = min(max(difficulty, EASIEST), HARDEST)
    return Plan(size, difficulty, usual, modifiers)


def of_roller(conditions: Conditions, *, attacking: bool = False) -> list[Modifier]:
    """Return the modifiers that conditions put on their holder's own roll."""
    rules = [each.rule for each in conditions]
    return [
        Modifier(rule.name, rule.dice, rule.harder)
        for rule in rules
        if (rule.dice or rule.harder) and (attacking or not rule.attacks_only)
    ]


def of_target(conditions: Conditions, weapon: Weapon) -> list[Modifier]:
    """Return the modifiers that a target's conditions put on an attack with this weapon."""
    from_afar = weapon.kind not in ("melee", "charge")
    rules = [each.rule for each in conditions]
    return [
        Modifier(f"target {rule.name}", harder=rule.defence)
        for rule in rules
        if rule.defence and (from_afar or not rule.ranged_only)
    ]


def of_armor(sheet: Sheet, stat: Stat) -> list[Modifier]:
    return [ARMOR] if sheet.penalty(stat) else []


def plan_for(
    sheet: Sheet, conditions: Conditions, stat: Stat, difficulty: int, skill: str = ""
) -> Plan:
    """Return the plan for any roll but an attack, with armor and conditions counted."""
    modifiers = of_armor(sheet, stat) + of_roller(conditions)
    return modified(sheet.pool(stat, skill), difficulty, modifiers)
