"""What a turn can be spent on. Ruling: each of these is one action."""

from bot.rules.data import Data, Name
from bot.rules.dice.pool import Pool
from bot.rules.dice.source import Dice
from bot.rules.fight import afflicting
from bot.rules.fight.acted import Acted, attempt, sheet_of
from bot.rules.fight.attacks import Attack, weapon_of
from bot.rules.fight.conditions import Conditions, Remedy
from bot.rules.fight.fight import Fight
from bot.rules.fight.modifiers import Plan
from bot.rules.fight.other_actions import (
    FirstAid,
    Hand,
    Improvise,
    Leave,
    Stance,
)
from bot.rules.fight.state import Combatant
from bot.rules.fight.weakness import Exploit
from bot.rules.names import find
from bot.rules.refusal import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Sheet


class Reloaded(Acted, frozen=True):
    sheet: Sheet
    gun: Item  # as it was


class Reload(Data, frozen=True, array_like=True, tag="reload"):
    weapon: Name

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Reloaded:
        sheet = sheet_of(fight, combatant)
        gun = inventory.carried(sheet, weapon_of(sheet, self.weapon))
        if gun is None:
            raise Refusal(f"{self.weapon} can't be reloaded.")
        sheet = inventory.reload(sheet, gun)
        fight.put(sheet)
        return Reloaded(sheet, gun)


class Treated(Acted, frozen=True):
    name: str
    target: str
    remedy: Remedy
    plan: Plan
    pool: Pool


class Treat(Data, frozen=True, array_like=True, tag="treat"):
    """Trying a condition's remedy, as with an extinguisher on a fire."""

    target: int
    condition: str

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Treated:
        sheet, target = sheet_of(fight, combatant), fight.combatants.get(self.target)
        remedy = remedies(sheet, fight.conditions(target)).get(self.condition) if target else None
        if target is None or remedy is None:
            raise Refusal(f"That is already over, or {sheet.name} has nothing to end it with.")
        plan, pool = attempt(dice, fight, combatant, remedy.stat, remedy.difficulty)
        if pool.succeeded:
            afflicting.cure(fight, self.target, self.condition)
        return Treated(sheet.name, target.name, remedy, plan, pool)


def remedies(helper: Sheet, conditions: Conditions) -> dict[str, Remedy]:
    """Those that the helper is equipped for, by the name of the condition."""
    known = {each.name: each.rule.remedy for each in conditions}
    return {n: r for n, r in known.items() if r and (not r.item or find(r.item, helper.gear))}


class Passed(Acted, frozen=True):
    name: str


class Pass(Data, frozen=True, array_like=True, tag="pass"):
    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Passed:
        return Passed(combatant.name)


Action = Attack | Reload | Treat | Pass | Stance | FirstAid | Hand | Leave | Improvise | Exploit
