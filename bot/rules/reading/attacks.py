"""An alien's own attacks, and new weapons, as a GM types them.

attacks = attack {("," | "and") attack}
attack  = name damage {trait} | damage name
damage  = a sum of dice | "0"
trait   = "melee" | "ranged" | "thrown" | "spray" | "charge" | "burst" number | condition
"""

import re
from collections.abc import Sequence
from itertools import product
from typing import get_args

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.notation.scanner import CASELESS, OTHER_D
from bot.rules.dice.notation.terms import (
    Arithmetic,
    Brackets,
    Negative,
    Score,
    Term,
    Throw,
    calculate,
    spell,
)
from bot.rules.dice.notation.vocabulary import NeedsWords
from bot.rules.fight.conditions import ConditionRule, Effect, word_for
from bot.rules.fight.damage import read_damage, read_sum
from bot.rules.names import clean_name, find, split_list, unquoted
from bot.rules.numbers import LIST_COMMA, plain_numbers
from bot.rules.reading.gear_names import usual_kind
from bot.rules.reading.words import plain_text
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import EFFECTS, NO_DAMAGE, Weapon, WeaponKind

_LONGEST = 3 * limits.NAME  # characters in one attack
_KINDS: dict[str, WeaponKind] = {kind: kind for kind in get_args(WeaponKind)}
_TRAITS = "|".join(map(re.escape, [*_KINDS, *EFFECTS]))
# Among names, only a d makes dice with no count before it, since a W123 is a car.
THROW = rf"(?:\d*d\d+|\d+{OTHER_D}(?:[468]|1[02]|20|100)(?!\d))"  # but not the oil 10W40
# An attack that only gives a condition has a 0 in place of its dice.
DICE_IN_TEXT = re.compile(
    rf"(?:(?<![^\s:(\[,=-])|(?<={CASELESS}))(?:\(?{THROW}|0(?=[ ,]+(?:{_TRAITS})\b))", re.IGNORECASE
)
_NUMBERS = re.compile(r"-?\d{1,9}(?: *[-+] *\d{1,9})*")
_ZERO = re.compile(r"(?<!\S)0(?![^\s,])")
OwnConditions = Sequence[ConditionRule]  # a table's, which can stand where a preset's word does
_FILLER = re.compile(r"\b(?:damage|dmg|attack|and|with)\b|[·,:\[\]]|\.$", re.IGNORECASE)
_BRACKETED = re.compile(r"\(([^()]*)\)")
_AND = re.compile(r" (?:and|&|or|/|\+) (?=[^\W\d])(?!d\d)|\. ", re.IGNORECASE)


def _trait(own: OwnConditions) -> re.Pattern[str]:
    names = sorted((re.escape(rule.name.lower()) for rule in own), key=len, reverse=True)
    words, burst = "|".join([*names, _TRAITS]), r"(?:burst(?: of)?|rof)[ :]*(?:1/)?(\d{1,3})"
    return re.compile(rf"(?<!\w)(?:({words})|{burst})(?!\w)", re.IGNORECASE)


def read_attacks(
    text: str, own: OwnConditions = (), held: Sequence[Weapon] = ()
) -> tuple[Weapon, ...]:
    """Read a list of attacks. One that is already `held` keeps the traits that aren't given."""
    entries: list[str] = []
    text = re.sub(r"(?i)^attacks?:", "", plain_text(text))
    for part in split_list(_BRACKETED.sub(lambda aside: re.sub(LIST_COMMA, " ", aside[0]), text)):
        if entries and only_traits(part, own):
            entries[-1] += f" {part}"
        else:
            entries += _split_at_and(re.sub("(?i)^and ", "", part))
        limits.at_most(len(entries), limits.ATTACKS, "attacks on an alien")
    attacks: list[Weapon] = []
    for entry in entries:
        attack, said = read_attack(entry, own, held)
        if attack.kind not in ("melee", "ranged"):
            if said:
                raise Refusal(f"“{entry}”: an alien's own attack is melee or ranged.")
            attack = replace(attack, kind="ranged")
        if find(attack.name, attacks):
            raise Refusal(f"Two attacks are called {attack.name}. Give each its own name.")
        attacks.append(attack)
    return tuple(attacks)


def only_traits(text: str, own: OwnConditions = ()) -> bool:
    """Whether a text holds an attack's traits and nothing else."""
    rest, found = _trait(own).subn("", text)
    return bool(found) and not _FILLER.sub("", rest).strip("() ")


def _split_at_and(text: str) -> list[str]:
    """Split attacks at an "and" with dice on both sides, so "Tooth and Claw 2d10" stays whole."""
    limits.at_most(len(text), 3 * _LONGEST, "characters between commas")
    entries, start = [], 0
    for joint in _AND.finditer(text):
        if DICE_IN_TEXT.search(text, start, joint.start()) and DICE_IN_TEXT.search(
            text, joint.end()
        ):
            entries.append(text[start : joint.start()])
            start = joint.end()
    return [*entries, text[start:]]


def read_attack(
    entry: str, own: OwnConditions = (), held: Sequence[Weapon] = ()
) -> tuple[Weapon, bool]:
    """Read one attack, and say whether its kind was given.

    Traits come after the dice, or in brackets before them. A new attack with no kind goes by its
    name, and failing that is melee.
    """
    limits.at_most(len(entry), _LONGEST, "characters in an attack")
    start, trait = entry.rfind('"') + 1, _trait(own)
    dice = DICE_IN_TEXT.search(entry, start) or _ZERO.search(entry, start)
    if dice is None:
        raise Refusal(f"“{entry}” has no damage dice. Write it like this: Spit 2d10 ranged flame")
    name, rest = entry[: dice.start()].rstrip(" :=·,-[("), entry[dice.start() :]
    # Before the dice, a bare effect may be part of the name, as in Flame Breath.
    asides = [found[0] for found in _BRACKETED.finditer(name) if only_traits(found[0], own)]
    if unquoted(name) is None:
        for aside in asides:
            name = name.replace(aside, "")
        rest = " ".join([rest, *asides])
    traits = trait.findall(rest.lower())
    kinds = [kind for kind in _KINDS.values() if (kind, "") in traits]
    known: list[Effect] = [*EFFECTS, *own]
    effects = [effect for effect in known if (word_for(effect).lower(), "") in traits]
    if len(kinds) > 1 or len(effects) > 1:
        both = " and ".join(kinds if len(kinds) > 1 else map(word_for, effects))
        raise Refusal(f"“{entry}”: an attack can't be {both} at once.")
    burst = next((int(number) for _, number in traits if number), None)
    damage, named_after = _damage_and_name(_FILLER.sub(" ", trait.sub("", rest)), name)
    name = clean_name(unquoted(named_after) or named_after or "Attack")
    old = find(name, held) or Weapon(name, "", usual_kind(name, burst=burst or 1) or "melee")
    weapon = replace(
        old,
        damage=usual_damage(damage),
        kind=kinds[0] if kinds else old.kind,
        burst=old.burst if burst is None else limits.within("A burst", burst, 1, 10),
        effect=effects[0] if effects else old.effect,
    )
    return useful(weapon), bool(kinds)


def useful(weapon: Weapon) -> Weapon:
    """Return the weapon, or refuse one that neither does damage nor gives a condition."""
    if weapon.damage == NO_DAMAGE and not weapon.effect:
        raise Refusal("An attack that does 0 damage needs a condition to give, such as shrunk.")
    return weapon


def _damage_and_name(text: str, name: str) -> tuple[str, str]:
    """Return the dice and the name.

    With no `name`, it is the words after the dice: "3d10 claws".
    """
    text = re.sub(r"\( *\)", "", text).strip(" -")
    if text.startswith("(") and text.endswith(")") and text.count("(") == 1:
        text = text[1:-1].strip()
    words = re.search(r" \(?([^\W\d]{3}\D*?)\)?$", text)
    if words and name:
        traits = "melee, ranged, burst 3, stun, flame, or a word from /condition list"
        raise Refusal(
            f"I can't read “{words[1].strip()}” in {name}. After its dice, use: {traits}."
        )
    return (text[: words.start()], words[1]) if words else (text, name)


def usual_healing(text: str) -> str:
    """Check the dice or the number that something heals, and spell them in the usual way."""
    term = read_sum(text.strip())
    spelt = spell(term).replace(" ", "")
    if _extremes(term)[1] < 1 or "[" in spelt or len(spelt) > limits.NAME:
        raise Refusal("Give what it heals as plain dice or a number, such as 3d10.")
    read_damage(spelt)  # for its refusal of dice that could fail in mid-fight
    return spelt


def usual_damage(text: str, *, rolled: bool = False) -> str:
    """Check damage dice, and spell them as the weapon table does.

    Plain numbers are refused, unless they are damage that has been `rolled` already: 10+10+3.
    """
    if rolled and _NUMBERS.fullmatch(plain := plain_numbers(text).strip()):
        total = sum(map(int, re.findall(r"-?\d+", plain.replace(" ", ""))))
        return str(limits.within("Damage", total, 0, limits.HP))
    try:
        term = read_damage(text.strip())
    except NeedsWords:
        cause = "Damage is dice, such as 3d10+5. It can't use a macro, a stat or a skill."
        raise Refusal(f"I can't read “{text.strip()}”. {cause}") from None
    if isinstance(term, int) and term:
        raise Refusal(f"Damage is one sum of dice, such as 3d10+5, and “{text.strip()}” isn't.")
    spelt = spell(term).replace(" ", "")
    if spelt != NO_DAMAGE and _extremes(term)[1] < 1:
        raise Refusal(f"{spelt} can never do any harm. Give dice such as 2d10.")
    if "[" in spelt:
        raise Refusal("Damage takes no labels. Give just its dice, such as 3d10+5.")
    limits.at_most(len(spelt), limits.NAME, "characters in damage dice")
    return spelt


def _extremes(term: Term) -> tuple[int, int]:
    """Return the least and the most that a sum can come to.

    A die that explodes has no real most.
    """
    match term:
        case Throw():
            kept = term.keep or term.count
            most = limits.TOTAL if term.explode else kept * term.worth(term.sides)
            return kept * term.worth(1), most
        case Arithmetic():
            pairs = product(_extremes(term.left), _extremes(term.right))
            totals = [calculate(left, term.sign, right) for left, right in pairs]
            return min(totals), max(totals)
        case Negative():
            least, most = _extremes(term.inner)
            return -most, -least
        case Brackets():
            return _extremes(term.inner)
        case Score():
            return term.value, term.value
    return term, term
