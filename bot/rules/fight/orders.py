"""Standing orders: a combatant who has them acts as soon as they are due. All rulings."""

from msgspec import Struct

from bot.rules.fight import tactics
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant


class Lapsed(Struct, frozen=True):
    name: str
    why: str


def why_lapse(fight: Fight, combatant: Combatant) -> str:
    """Nothing, while they hold."""
    sheet = fight.sheet(combatant)
    if not fight.has_foes(combatant):
        return "there is nobody to fight"
    if combatant.orders == "they return":
        return ""  # there is nobody to decide
    if sheet is None:
        return "there is no sheet"
    if combatant.orders == "badly hurt" and sheet.health == "badly hurt":
        return "badly hurt"
    if combatant.aim is None or combatant.automatic:
        return ""  # an alien or an ally takes up its next best weapon
    weapon = tactics.last_weapon(sheet, combatant)
    if weapon is None or tactics.is_spent(sheet, weapon):
        return f"the {combatant.aim.weapon} is spent"
    return ""


def lapse(fight: Fight, combatant: Combatant) -> Lapsed | None:
    """Orders wait while their holder is fighting for the other side."""
    why = why_lapse(fight, combatant) if combatant.orders and not fight.is_turned(combatant) else ""
    if not why:
        return None
    fight.update(combatant.number, orders=None)
    return Lapsed(combatant.name, why)
