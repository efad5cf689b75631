"""A hit: where it lands, how hard, and what armor makes of it."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.campaign.healing import with_hp
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Roller, Thrown
from bot.rules.dice.notation.terms import Arithmetic, Brackets, Negative, Term, Throw, leaves
from bot.rules.dice.source import Dice, die
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import NO_DAMAGE, Item, Location, Weapon
from bot.rules.sheets.inventory import swap
from bot.rules.sheets.sheet import Alien, Sheet

LOCATION_BY_FACE: dict[int, Location] = {
    1: "head",
    2: "left arm",
    3: "right arm",
    **dict.fromkeys((4, 5), "left leg"),
    **dict.fromkeys((6, 7), "right leg"),
    **dict.fromkeys((8, 9, 10), "torso"),
}
# A blast rolls these dice for each of up to 100 targets.
DAMAGE_DICE = 100


class Damage(Struct, frozen=True):
    term: Term
    throws: list[Thrown]
    total: int


class Hit(Struct, frozen=True):
    location: Location
    location_face: int | None  # None when the location was chosen
    damage: Damage
    extra: int  # for successes past the first
    av: int
    worn_down: list[Item]  # as they are afterwards
    through: int  # after armor
    wound: int  # after doubling


def is_dice(text: str) -> bool:
    """Whether text that could be a weapon's name starts with dice instead."""
    return bool(re.match(r"\W*\d*\s*d\s*\d", text, re.IGNORECASE))


def read_sum(text: str) -> Term:
    """Damage dice just as written."""
    limits.at_most(len(text), limits.NAME, "characters in damage dice")
    if text == NO_DAMAGE:
        return 0
    roll, *others = parse(text, stored=True)
    if others or roll.comment or roll.kind not in ("sum", "pool or sum"):
        raise Refusal(f"Damage is one sum of dice, such as 3d10+5, and “{text}” isn't.")
    limits.at_most(roll.dice, DAMAGE_DICE, "dice of damage")
    for leaf in leaves(roll.term):
        if isinstance(leaf, Throw) and 2 * len(leaf.explode or ()) > leaf.sides:
            raise Refusal("Damage dice may explode on at most half of their faces.")
    return roll.term


@lru_cache(maxsize=256)
def read_damage(text: str) -> Term:
    """Damage dice in which every 10 on a d10 is rolled again and added, without end."""
    return _exploding(read_sum(text))


@lru_cache(maxsize=256)
def read_amount(text: str, *, healing: bool) -> Term:
    """HP as a number or as dice. Only damage explodes."""
    if text.isascii() and text.isdigit():
        return limits.within("HP", int(text[:20]), 1, limits.HP)
    return read_sum(text) if healing else read_damage(text)


def _exploding(term: Term) -> Term:
    match term:
        case Throw(sides=10, explode=None):
            if term.reroll and len(term.reroll) > 5:
                raise Refusal("Damage dice may reroll at most half of their faces.")
            return replace(term, explode=range(10, 11))
        case Arithmetic(sign="÷", right=divisor) if not (isinstance(divisor, int) and divisor):
            raise Refusal("Damage can only be divided by a plain number, and not by zero.")
        case Arithmetic():
            return Arithmetic(_exploding(term.left), term.sign, _exploding(term.right))
        case Brackets() | Negative():
            return replace(term, inner=_exploding(term.inner))
    return term


def without_bonus(term: Term) -> Term:
    if isinstance(term, Arithmetic) and term.sign in "+−":
        if isinstance(term.right, int):
            return without_bonus(term.left)
        if isinstance(term.left, int) and term.sign == "+":
            return term.right
        return Arithmetic(without_bonus(term.left), term.sign, term.right)
    return term


def roll_damage(dice: Dice, term: Term, why: str = "damage") -> Damage:
    roller = Roller(dice, why)
    return Damage(term, roller.throws, roller.total(term))


def roll_location(dice: Dice) -> tuple[Location, int]:
    face = die(dice, 10, "location")
    return LOCATION_BY_FACE[face], face


def protection(
    sheet: Sheet | None, location: Location, rules: HouseRules, weapon: Weapon, given: int | None
) -> tuple[int, list[Item]]:
    """The AV on a location, and the pieces that wear if damage exceeds it."""
    if weapon.gives and weapon.gives.ignores_armor:
        return 0, []
    if given is not None or sheet is None:
        return given or 0, []
    hide = sheet.hide if isinstance(sheet, Alien) else 0
    pieces = [i for i in sheet.gear if i.worn and i.armor and location in i.armor.covers and i.av]
    if rules.stack_armor:
        return hide + sum(piece.av for piece in pieces), pieces
    # Ruling: only the best piece counts and wears. Hide covers everything and doesn't wear.
    best = max(pieces, key=lambda piece: piece.av, default=None)
    return (best.av, [best]) if best and best.av > hide else (hide, [])


def wounds(weapon: Weapon, rules: HouseRules) -> bool:
    return weapon.damage != NO_DAMAGE and (weapon.effect != "stun" or rules.stun_wounds)


def land(
    dice: Dice,
    weapon: Weapon,
    extra: int,
    target: Sheet | None,
    rules: HouseRules,
    *,
    location: Location | None = None,
    armor: int | None = None,
) -> tuple[Hit, Sheet | None]:
    """One hit, and the target after it. `location` and `armor` override the roll and the sheet."""
    location, face = (location, None) if location else roll_location(dice)
    damage = roll_damage(dice, read_damage(weapon.damage))
    av, pieces = protection(target, location, rules, weapon, armor)
    through = max(0, damage.total + extra - av) if wounds(weapon, rules) else 0
    wound = 2 * through if location == "head" else through
    worn_down = [replace(piece, wear=piece.wear + 1) for piece in pieces] if through else []
    if target and through:
        for old, new in zip(pieces, worn_down, strict=True):
            target = swap(target, old, new)
        target = with_hp(target, target.hp - wound)
    return Hit(location, face, damage, extra, av, worn_down, through, wound), target
