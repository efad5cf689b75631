"""What a combatant does when nobody says: for Repeat, Run aliens, standing orders and forecasts."""

from collections import Counter

from msgspec import Struct

from bot.rules.dice.notation.terms import Arithmetic, Brackets, Negative, Term, Throw, calculate
from bot.rules.fight.actions import Action, Pass, Reload, Treat
from bot.rules.fight.attacks import Attack
from bot.rules.fight.damage import read_damage
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Aim, Combatant
from bot.rules.names import find
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.sheet import Alien, Sheet

_FOR_A_CHANGE = 4  # one action in this many, an alien uses one of its other attacks


def _punch(term: Term) -> int:
    """Return roughly what damage dice come to, with each die at its average: enough to rank by."""
    match term:
        case Throw():
            return (term.keep or term.count) * (term.sides + 1) // 2
        case Arithmetic():
            return calculate(_punch(term.left), term.sign, _punch(term.right))
        case Brackets():
            return _punch(term.inner)
        case Negative():
            return -_punch(term.inner)
    return term if isinstance(term, int) else 0


def best_weapon(sheet: Sheet) -> Weapon:
    """Return the hardest-hitting weapon that isn't empty, or else fists.

    A one-use weapon is never chosen: that is for a person to decide.
    """
    *armed, fists = sheet.weapons
    ready = [w for w in armed if not (w.one_use or inventory.is_empty(sheet, w))]
    return max(ready, key=lambda weapon: _punch(read_damage(weapon.damage)), default=fists)


def is_spent(sheet: Sheet, weapon: Weapon) -> bool:
    """Whether a weapon is empty and has no spare ammo."""
    return inventory.is_empty(sheet, weapon) and not inventory.spares(sheet, weapon)


def last_weapon(sheet: Sheet, combatant: Combatant) -> Weapon | None:
    return sheet.weapon_called(combatant.aim.weapon) if combatant.aim else None


def _last_targets(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Return the targets of the combatant's last attack who are still standing."""
    numbers = combatant.aim.targets if combatant.aim else ()
    return [fight.combatants[number] for number in numbers if fight.is_standing(number)]


def next_aim(fight: Fight, combatant: Combatant, *, duel: bool = False) -> Aim | None:
    """Return the last aim, mended where its weapon is spent or its target is no longer a foe.

    With `duel`, someone who has no foes at all may go on attacking a friend.
    """
    sheet, last = fight.sheet(combatant), combatant.aim
    if sheet is None:
        return None
    weapon = last_weapon(sheet, combatant)
    saved = weapon and weapon.one_use and fight.acts_alone(combatant)
    if last and weapon and not saved and not inventory.is_empty(sheet, weapon):
        burst = last.burst and weapon.burst > 1
    else:
        weapon = best_weapon(sheet)
        burst = weapon.burst > 1
    standing = _last_targets(fight, combatant)
    targets = tuple(each.number for each in standing if fight.opposes(combatant, each))
    targets = targets or _least_engaged(fight, combatant)
    if duel and not targets:
        targets = tuple(each.number for each in standing if each.number != combatant.number)
    targets = targets if weapon.blast else targets[:1]
    return Aim(weapon.name, targets, last.range if last else "medium", burst) if targets else None


def _least_engaged(fight: Fight, combatant: Combatant) -> tuple[int, ...]:
    """Return the number of the foe with the fewest attackers, in a tuple that may be empty.

    Spreading out needs no knowledge of anyone's HP, so it gives none away.
    """
    engaged = Counter(n for each in fight.standing() if each.aim for n in each.aim.targets)
    foes = [foe.number for foe in fight.foes(combatant)]
    return (min(foes, key=engaged.__getitem__),) if foes else ()


def choose_action(fight: Fight, combatant: Combatant) -> Action:
    sheet = fight.sheet(combatant)
    if sheet is None:
        return Pass()
    if binding := fight.binding(combatant):
        return Treat(combatant.number, binding.name)
    weapon = last_weapon(sheet, combatant)
    if weapon and inventory.is_empty(sheet, weapon) and inventory.spares(sheet, weapon):
        return Reload(weapon.name)
    aim = next_aim(fight, combatant)
    if aim is None:
        return Pass()
    if other := _for_a_change(fight, combatant, sheet, aim):
        return Attack(Aim(other.name, aim.targets[:1], aim.range, other.burst > 1), aside=True)
    return Attack(aim, aside=fight.is_turned(combatant))


def _for_a_change(fight: Fight, combatant: Combatant, sheet: Sheet, aim: Aim) -> Weapon | None:
    """Return another of an alien's attacks, on the actions when it is due to vary them.

    The timing goes by its number too, so that a horde doesn't all change at once.
    """
    changes, due = divmod(combatant.actions + combatant.number, _FOR_A_CHANGE)
    if due or not (combatant.actions and isinstance(sheet, Alien)):
        return None
    held = fight.conditions(fight.combatants[aim.targets[0]])
    others = [
        each
        for each in sheet.attacks
        if each.name != aim.weapon and not (each.gives and find(each.gives.name, held))
    ]
    return others[changes % len(others)] if others else None


class Lapsed(Struct, frozen=True):
    """The end of a combatant's standing orders, and the reason."""

    name: str
    why: str


def why_lapse(fight: Fight, combatant: Combatant) -> str:
    """Return why the combatant's standing orders should end, or "" while they hold."""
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
    weapon = last_weapon(sheet, combatant)
    if weapon is None or is_spent(sheet, weapon):
        return f"the {combatant.aim.weapon} is spent"
    return ""


def lapse(fight: Fight, combatant: Combatant) -> Lapsed | None:
    """End the combatant's standing orders if they no longer hold.

    Orders wait while their holder is fighting for the other side.
    """
    why = why_lapse(fight, combatant) if combatant.orders and not fight.is_turned(combatant) else ""
    if not why:
        return None
    fight.update(combatant.number, orders=None)
    return Lapsed(combatant.name, why)
