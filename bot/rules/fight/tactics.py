"""What a combatant does when nobody says: for Repeat, Run aliens, standing orders and forecasts."""

from bisect import bisect
from functools import lru_cache

from msgspec import Struct

from bot.rules.dice.notation.terms import (
    evaluate,
)
from bot.rules.dice.pool import Range
from bot.rules.dice.source import Dice, die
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
_NEARNESS: dict[Range, int] = {"point blank": 4, "short": 3, "medium": 2, "long": 1}
_LOTS = 1_000  # the sides of the die that draws a target


@lru_cache(maxsize=256)
def punch(weapon: Weapon) -> int:
    """Return roughly how hard one hit of a weapon is, with each die at its average."""
    damage = read_damage(weapon.damage)
    return evaluate(damage, lambda dice: (dice.keep or dice.count) * (dice.sides + 1) // 2)


def best_weapon(sheet: Sheet, *, loaded: bool = False) -> Weapon:
    """Return the hardest-hitting weapon that isn't spent, or else fists.

    Unless it must be `loaded`, it may need a reload first. A one-use weapon is never chosen: that
    is for a person to decide.
    """
    *armed, fists = sheet.weapons
    useless = inventory.is_empty if loaded else is_spent
    return max([w for w in armed if not (w.one_use or useless(sheet, w))], key=punch, default=fists)


def is_spent(sheet: Sheet, weapon: Weapon) -> bool:
    """Whether a weapon is empty and has no spare ammo."""
    return inventory.is_empty(sheet, weapon) and not inventory.spares(sheet, weapon)


def last_weapon(sheet: Sheet, combatant: Combatant) -> Weapon | None:
    return sheet.weapon_called(combatant.aim.weapon) if combatant.aim else None


def _last_targets(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Return the targets of the combatant's last attack who are still standing."""
    numbers = combatant.aim.targets if combatant.aim else ()
    return [fight.combatants[number] for number in numbers if fight.is_standing(number)]


def _chosen_foes(fight: Fight, combatant: Combatant) -> tuple[int, ...]:
    """Return the numbers of the last targets who are still standing, and still foes."""
    standing = _last_targets(fight, combatant)
    return tuple([each.number for each in standing if fight.opposes(combatant, each)])


def _next_weapon(fight: Fight, combatant: Combatant, sheet: Sheet) -> tuple[Weapon, bool]:
    """Return the last weapon if it can be used again, or else the best, and whether it bursts."""
    weapon, last = last_weapon(sheet, combatant), combatant.aim
    saved = weapon and weapon.one_use and fight.acts_alone(combatant)
    if last and weapon and not saved and not is_spent(sheet, weapon):
        return weapon, last.burst and weapon.burst > 1
    weapon = best_weapon(sheet)
    return weapon, weapon.burst > 1


def next_aim(fight: Fight, combatant: Combatant, *, duel: bool = False) -> Aim | None:
    """Return the last aim, mended where its weapon is spent or its target is no longer a foe.

    With `duel`, someone who has no foes at all may go on attacking a friend.
    """
    sheet = fight.full_sheet(combatant)
    if sheet is None:
        return None
    return _aim(fight, combatant, *_next_weapon(fight, combatant, sheet), duel=duel)


def _aim(
    fight: Fight, combatant: Combatant, weapon: Weapon, burst: bool, *, duel: bool = False
) -> Aim | None:
    last = combatant.aim
    targets = _chosen_foes(fight, combatant) or _least_engaged(fight, combatant)
    if duel and not targets:
        standing = _last_targets(fight, combatant)
        targets = tuple(each.number for each in standing if each.number != combatant.number)
    targets = targets if weapon.blast else targets[:1]
    return Aim(weapon.name, targets, last.range if last else "medium", burst) if targets else None


def _least_engaged(fight: Fight, combatant: Combatant) -> tuple[int, ...]:
    """Return the number of the foe with the fewest attackers, in a tuple that may be empty.

    Spreading out needs no knowledge of anyone's HP, so it gives none away.
    """
    engaged = [n for each in fight.standing() if each.aim for n in each.aim.targets]
    foes = [foe.number for foe in fight.foes(combatant)]
    return (min(foes, key=engaged.count),) if foes else ()


def _draw_prey(dice: Dice, fight: Fight, foes: list[Combatant]) -> int:
    """Draw an alien's target by lot, and return their number.

    Ruling: aliens go for the near and the sturdy. Each foe's chance goes by (HP × nearness)².
    Anyone whose HP is secret counts as having the others' average.
    """
    if len(foes) == 1:
        return foes[0].number
    known = [sheet.hp if sheet and not sheet.secret else 0 for sheet in map(fight.sheet, foes)]
    usual = sum(known) / (len(known) - known.count(0) or 1) or 1
    shares, total = [], 0.0
    for hp, foe in zip(known, foes, strict=True):
        total += ((hp or usual) * _NEARNESS[foe.stands_at]) ** 2
        shares.append(total)
    lot = (die(dice, _LOTS, "target") - 0.5) / _LOTS * total
    return foes[bisect(shares, lot)].number


def _hunt(
    dice: Dice, fight: Fight, combatant: Combatant, weapon: Weapon, burst: bool
) -> Attack | None:
    """Return an alien's attack on the party, at the range where its target stands."""
    if chosen := _chosen_foes(fight, combatant):
        targets = chosen if weapon.blast else chosen[:1]
    elif foes := fight.foes(combatant):
        targets = (_draw_prey(dice, fight, foes),)
    else:
        return None
    at = fight.combatants[targets[0]].stands_at
    return Attack(Aim(weapon.name, targets, at, burst), drawn=not chosen)


def choose_action(dice: Dice, fight: Fight, combatant: Combatant) -> Action:
    """Return what the bot does for a combatant: break free, reload, attack, or else pass."""
    sheet = fight.full_sheet(combatant)
    if sheet is None:
        return Pass()
    if binding := fight.binding(combatant):
        return Treat(combatant.number, binding.name)
    weapon, burst = _next_weapon(fight, combatant, sheet)
    if inventory.is_empty(sheet, weapon):
        return Reload(weapon.name)
    if fight.hunts(combatant):
        attack = _hunt(dice, fight, combatant, weapon, burst)
    else:
        aim = _aim(fight, combatant, weapon, burst)
        attack = Attack(aim, aside=fight.is_turned(combatant)) if aim else None
    if attack is None:
        return Pass()
    aim = attack.aim
    if other := _for_a_change(fight, combatant, sheet, aim):
        return Attack(Aim(other.name, aim.targets[:1], aim.range, other.burst > 1), aside=True)
    return attack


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
    sheet = fight.full_sheet(combatant)
    if not fight.has_foes(combatant):
        return "there is nobody to fight"
    if combatant.stood_in:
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
