"""Making an alien: rolled like a character, then changed at will."""

import re
from collections.abc import Sequence
from typing import TypeVar

from bot.rules import creation, limits
from bot.rules.damage import read_damage
from bot.rules.dice import Dice, die
from bot.rules.gear import Effect, Weapon, WeaponKind
from bot.rules.house_rules import HouseRules
from bot.rules.names import clean_name, find, split_list
from bot.rules.notation.terms import spell
from bot.rules.refusal import Refusal
from bot.rules.sheet import Stats

T = TypeVar("T")

# These tables are our own: the book leaves aliens to the GM.
NATURAL_ATTACKS = (
    Weapon("Claws", "2d10", "melee"),
    Weapon("Far too many teeth", "3d10", "melee"),
    Weapon("Tentacle slap", "2d10+2", "melee"),
    Weapon("Barbed tail", "2d10+5", "melee"),
    Weapon("Numbing tongue", "1d10", "melee", effect="stun"),
    Weapon("Acid spit", "2d10", "ranged"),
    Weapon("Quill volley", "1d10+3", "ranged", burst=3),
    Weapon("Eye beams", "3d10", "ranged"),
    Weapon("Dreadful poetry", "1d10", "ranged", effect="stun"),
    Weapon("Fiery belch", "2d10", "ranged", effect="flame"),
)
LOOKS = (
    "A damp, apologetic",
    "A faintly glowing",
    "An overdressed",
    "A many-elbowed",
    "A suspiciously cheerful",
    "A lightly furred",
    "An upside-down",
    "A loudly humming",
)
SHAPES = (
    "squid",
    "heap of eyes",
    "lobster",
    "cactus",
    "jelly",
    "moth",
    "lizard in a raincoat",
    "cloud of teeth",
)
MOTIVES = (
    "that has come for our cattle",
    "that learnt English from shopping channels",
    "that believes cars rule the Earth",
    "with a permit to demolish the Moon",
    "that took a wrong turn at Neptune",
    "that only wants to speak to the manager",
    "on a school trip",
    "that collects left shoes",
)
KNACKS = ("Stealth", "Pilot", "Biology", "Electronics", "Posing", "Singing")

_ATTACK = re.compile(r"(?P<name>.*?)[\s:]*(?P<damage>(?<![^\s:])\(?\d*d\d.*)", re.IGNORECASE)
_TRAIT = re.compile(r"[\s(]+(melee|ranged|stun|flame|burst\s*\d{1,3})\b\)?", re.IGNORECASE)
_BRACKETED = re.compile(r"\((?:melee|ranged|stun|flame|burst)[^()]*\)", re.IGNORECASE)


def choose(dice: Dice, table: Sequence[T]) -> T:
    return table[die(dice, len(table)) - 1]


def roll_description(dice: Dice) -> str:
    return " ".join(choose(dice, table) for table in (LOOKS, SHAPES, MOTIVES))


def roll_skills(
    dice: Dice, stats: Stats, attacks: Sequence[Weapon], rules: HouseRules
) -> dict[str, int]:
    """Its skill points go first to whatever it attacks with."""
    fighting = ["Melee" if attack.kind == "melee" else "Shooting" for attack in attacks]
    favoured = list(dict.fromkeys([*fighting, "Awareness", choose(dice, KNACKS)]))
    points = sum(dice.roll(creation.skill_dice(stats), 10))
    return creation.spread(dice, points, favoured, rules, {})


def read_attacks(text: str) -> tuple[Weapon, ...]:
    """Such as "Claws 3d10, Spit 2d10 ranged flame". An attack is melee unless it says."""
    entries = split_list(re.sub(r"(?i),\s*(?=(?:melee|ranged|stun|flame)\s*(?:[,)]|$))", " ", text))
    limits.at_most(len(entries), limits.ATTACKS, "attacks on an alien")
    attacks: list[Weapon] = []
    for entry in entries:
        attack = _read_attack(entry)
        if find(attack.name, attacks):
            raise Refusal(f"Two attacks are called {attack.name}. Give each its own name.")
        attacks.append(attack)
    return tuple(attacks)


def _read_attack(entry: str) -> Weapon:
    limits.at_most(len(entry), 3 * limits.NAME, "characters in an attack")
    found = _ATTACK.fullmatch(entry)
    if found is None:
        raise Refusal(f"“{entry}” has no damage dice. Write it like this: Spit 2d10 ranged flame")
    # Before the dice, stun or flame may be part of the name, unless it is in brackets.
    name = _BRACKETED.sub("", found["name"])
    said = [
        found["damage"],
        *_BRACKETED.findall(found["name"]),
        *re.findall(r"(?i)\branged\b", name),
    ]
    traits = [trait.lower() for trait in _TRAIT.findall(" ".join(said))]
    if {"stun", "flame"} <= set(traits) or {"melee", "ranged"} <= set(traits):
        raise Refusal(f"“{entry}”: an attack is melee or ranged, and may be stun or flame.")
    burst = next((int(trait[5:]) for trait in traits if trait.startswith("burst")), 1)
    kind: WeaponKind = "ranged" if "ranged" in traits else "melee"
    effect: Effect | None = "stun" if "stun" in traits else "flame" if "flame" in traits else None
    return Weapon(
        clean_name(name or "Attack"),
        usual_damage(_TRAIT.sub("", found["damage"])),
        kind,
        burst=limits.within("A burst", burst, 1, 10),
        effect=effect,
    )


def usual_damage(text: str) -> str:
    """Check damage dice, and spell them as the weapon table does."""
    spelt = spell(read_damage(text.strip())).replace(" ", "")
    limits.at_most(len(spelt), limits.NAME, "characters in damage dice")
    return spelt
