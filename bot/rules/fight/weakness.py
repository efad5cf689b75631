"""Turning a boss's weakness against it. All of this is a ruling."""

from msgspec.structs import replace

from bot.rules.campaign.healing import with_hp
from bot.rules.data import Data
from bot.rules.dice.pool import STANDARD_DIFFICULTY, Pool
from bot.rules.dice.source import Dice
from bot.rules.fight import afflicting
from bot.rules.fight.acted import Acted, attempt, sheet_of
from bot.rules.fight.conditions import Condition, ConditionRule, Harm, can_take
from bot.rules.fight.fight import Fight
from bot.rules.fight.modifiers import Plan
from bot.rules.fight.state import Combatant
from bot.rules.invasion.invasion import Weakness, WeaknessEffect
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Alien, Sheet
from bot.rules.sheets.skills import usual_stat

WEAKNESS_EFFECTS: dict[WeaknessEffect, ConditionRule] = {
    "hide": ConditionRule("without its hide"),
    "dazed": ConditionRule("dazed", dice=-2, harder=2),
    "exposed": ConditionRule("exposed", defence=-3),
    "melting": ConditionRule("melting", harm=Harm("melts", damage="2d10")),
}


class Exploited(Acted, frozen=True):
    name: str
    boss: Sheet  # afterwards
    weakness: Weakness
    plan: Plan
    pool: Pool


class Exploit(Data, frozen=True, array_like=True, tag="exploit"):
    """It works once. The shock takes half of the boss's full HP, so it is worth an action."""

    boss: int

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Exploited:
        sheet, target = sheet_of(fight, combatant), fight.combatants.get(self.boss)
        weakness = target.weakness if target and fight.can_be_hurt(target) else None
        if not (target and weakness):
            raise Refusal("That has been done already, or the boss is past caring.")
        skill, stat = weakness.skill, usual_stat(weakness.skill)
        plan, pool = attempt(dice, fight, combatant, stat, STANDARD_DIFFICULTY, skill)
        if pool.succeeded:
            _weaken(fight, target, weakness, sheet.id)
        return Exploited(sheet.name, sheet_of(fight, target), weakness, plan, pool)


def _weaken(fight: Fight, target: Combatant, weakness: Weakness, by: str) -> None:
    boss, rule = sheet_of(fight, target), WEAKNESS_EFFECTS[weakness.effect]
    if weakness.effect == "hide" and isinstance(boss, Alien):
        boss = replace(boss, hide=0)
    fight.harm(with_hp(boss, boss.hp + boss.max_hp // -2), by)
    fight.update(target.number, weakness=None)
    if fight.can_be_hurt(target) and can_take(fight.conditions(target), rule.name):
        afflicting.give(fight, target.number, Condition(rule, by=by))
