"""What an attack does to one victim: where each hit lands, what armor stops, and any condition."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.campaign.experience import note_botch
from bot.rules.campaign.healing import with_hp
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Roller, Thrown
from bot.rules.dice.notation.scanner import OTHER_D
from bot.rules.dice.notation.terms import Arithmetic, Brackets, Negative, Term, Throw, leaves
from bot.rules.dice.pool import Pool
from bot.rules.dice.source import Dice, die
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
from bot.rules.fight.modifiers import Plan, plan_for
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import NO_DAMAGE, Item, Location, Weapon
from bot.rules.sheets.inventory import swap
from bot.rules.sheets.sheet import Alien, S, Sheet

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
    return bool(re.match(rf"\W*(?:\d*\s*d\s*|\d+{OTHER_D})\d", text, re.IGNORECASE))


def read_sum(text: str) -> Term:
    """Read damage dice just as written, with no explosions added. Refuse all but one sum."""
    limits.at_most(len(text), limits.NAME, "characters in damage dice")
    if text.isascii() and text.isdigit():
        return limits.within("Damage", int(text), 0, limits.HP)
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
    """Read damage dice, making every 10 on a d10 roll again and add, without end."""
    return _exploding(read_sum(text))


@lru_cache(maxsize=256)
def read_amount(text: str, *, healing: bool) -> Term:
    """Read an amount of HP, as a number or as dice. Only damage explodes."""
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
    """Return the AV on a location, and the pieces that wear if damage exceeds it.

    A `given` AV takes the place of the sheet's.
    """
    if weapon.gives and weapon.gives.ignores_armor:
        return 0, []
    if given is not None or sheet is None:
        return given or 0, []
    hide = sheet.hide if isinstance(sheet, Alien) else 0
    pieces = [i for i in sheet.gear if i.worn and i.armor and location in i.armor.covers and i.av]
    if not pieces:
        return hide, []
    if rules.stack_armor:
        return hide + sum(piece.av for piece in pieces), pieces
    # Ruling: only the best piece counts and wears. Hide covers everything and doesn't wear.
    best = max(pieces, key=lambda piece: piece.av)
    return (best.av, [best]) if best.av > hide else (hide, [])


def wounds(weapon: Weapon, rules: HouseRules) -> bool:
    """Whether a weapon takes HP under these rules."""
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
    """Roll one hit, with `extra` damage, and return it and the target after it.

    `location` and `armor` override the roll and the sheet.
    """
    location, face = (location, None) if location else roll_location(dice)
    damage = roll_damage(dice, read_damage(weapon.damage))
    av, pieces = protection(target, location, rules, weapon, armor)
    through = max(0, damage.total + extra - av) if wounds(weapon, rules) else 0
    wound = 2 * through if location == "head" else through
    worn_down = []
    if target and through:
        for piece in pieces:
            worn_down.append(replace(piece, wear=piece.wear + 1))
            target = swap(target, piece, worn_down[-1])
        target = with_hp(target, target.hp - wound)
    return Hit(location, face, damage, extra, av, worn_down, through, wound), target


class Injury(Struct, frozen=True):
    """All that one attack did to one victim."""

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
    def save_label(self) -> str:
        """The label of the save's dice, or "" if there can be no save."""
        return save_label(self.effect, self.after.id) if self.effect and self.after else ""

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
    """Roll the hits and any condition of an attack with `net` successes on one victim.

    Ruling: one shot lands per net success, and spare successes add to the first.
    """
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
    """Whether the weapon's condition can take hold on a victim with the conditions `held`."""
    rule = weapon.gives
    if rule is None or not can_take(held, rule.name):
        return False
    if isinstance(victim, Alien) and weapon.effect in victim.immune:
        return False
    if victim is None or (victim.only_hp and rule.save):
        return rule.save is None  # with no sheet, the table rolls the save
    return victim.standing if rule.helpless else victim.hp > 0


def _afflict(dice: Dice, injury: Injury, weapon: Weapon, held: Conditions) -> Injury:
    """Roll the victim's save, and add the weapon's condition to the injury unless it succeeds.

    Ruling: any hit calls for the save, even one that armor stops.
    """
    effect, victim = weapon.effect, injury.after
    assert effect
    rule = rule_of(effect)
    if rule.save and victim:
        plan = plan_for(victim, held, rule.save.stat, rule.save.difficulty)
        save = plan.roll(dice, injury.save_label)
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
