"""Making an alien: rolled like a character, then changed at will."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.source import Dice, choose, die
from bot.rules.fight.conditions import Condition
from bot.rules.sheets import creation
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.sheet import Alien, Stats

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
# One rolled alien in three has one of these too.
TRICKS = (
    Weapon("Ink cloud", "0", "ranged", effect="blinded"),
    Weapon("Shrinking glare", "0", "ranged", effect="shrunk"),
    Weapon("Venomous kiss", "1d10", "melee", effect="poisoned"),
    Weapon("Long, long arms", "1d10", "melee", effect="held"),
    Weapon("Hypnotic wobble", "0", "ranged", effect="mind-controlled"),
)
_REGROWS_AT = 9  # BLD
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


def with_talents(dice: Dice, alien: Alien) -> Alien:
    """Give an alien a trick one time in three, and regeneration if it is sturdy enough."""
    tricks = (choose(dice, TRICKS),) if die(dice, 3) == 1 else ()
    powers = (Condition("regenerating", lasting=True),) if alien.stats["BLD"] >= _REGROWS_AT else ()
    return replace(alien, attacks=alien.attacks + tricks, conditions=powers)


def roll_description(dice: Dice) -> str:
    return " ".join(choose(dice, table) for table in (LOOKS, SHAPES, MOTIVES))


def roll_skills(
    dice: Dice, stats: Stats, attacks: Sequence[Weapon], rules: HouseRules
) -> dict[str, int]:
    """Roll an alien's skill points and spend them, first on whatever it attacks with."""
    fighting = ["Melee" if attack.kind == "melee" else "Shooting" for attack in attacks]
    favoured = list(dict.fromkeys([*fighting, "Awareness", choose(dice, KNACKS)]))
    points = sum(dice.roll(creation.skill_dice(stats), 10))
    return creation.spread(dice, points, favoured, rules, {})
