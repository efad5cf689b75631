"""Ready-made aliens of our own, from minion to boss, and people. Each copy rolls its own HP."""

import re

from msgspec.structs import replace

from bot.rules.fight.conditions import Condition
from bot.rules.reading.gear import read_gear
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.inventory import receive
from bot.rules.sheets.sheet import Alien, Side
from bot.rules.sheets.skills import STATS


def _alien(
    name: str,
    concept: str,
    scores: tuple[int, ...],
    skills: dict[str, int],
    *attacks: Weapon,
    hide: int = 0,
    immune: tuple[str, ...] = (),
    powers: tuple[str, ...] = (),
) -> Alien:
    return Alien(
        id=f"ready.{re.sub('[^a-z]', '', name.lower())}",
        name=name,
        owner="",
        concept=concept,
        stats=dict(zip(STATS, scores, strict=True)),
        hp=1,
        max_hp=1,
        skills=skills,
        attacks=attacks,
        hide=hide,
        immune=immune,
        conditions=tuple(Condition(power, lasting=True) for power in powers),
    )


def _person(
    name: str, concept: str, scores: tuple[int, ...], skills: dict[str, int], gear: str, side: Side
) -> Alien:
    person = replace(_alien(name, concept, scores, skills), side=side)
    return receive(person, read_gear(gear, BOOK_GEAR)) if gear else person


# The scores are STR, REF, BLD, INT, WIL and APP.
ALIENS = (
    _alien(
        "Ankle-biter",
        "Minion. A mouth with legs, never seen alone",
        (2, 5, 2, 1, 2, 2),
        {"Melee": 2, "Stealth": 3},
        Weapon("Nip", "1d10", "melee"),
    ),
    _alien(
        "Grey",
        "Foot soldier. Big head, small talk, clipboard",
        (3, 5, 3, 8, 3, 2),
        {"Shooting": 2, "Pilot": 4, "Biology": 4},
        Weapon("Ray gun", "2d10", "ranged"),
        Weapon("Probe", "1d10", "melee", effect="stun"),
        Weapon("Shrink ray", "0", "ranged", effect="shrunk"),
    ),
    _alien(
        "Blob",
        "Nuisance. Slow, warm and impossible to embarrass",
        (8, 2, 9, 1, 3, 1),
        {"Melee": 4},
        Weapon("Engulf", "3d10", "melee"),
        Weapon("Sticky hug", "1d10", "melee", effect="held"),
        immune=("stun",),
        powers=("regenerating",),
    ),
    _alien(
        "Scorcher",
        "Specialist. A salamander with opinions about your curtains",
        (5, 6, 4, 4, 4, 3),
        {"Shooting": 3, "Melee": 2},
        Weapon("Hot breath", "2d10", "ranged", effect="flame"),
        hide=3,
    ),
    _alien(
        "Brute",
        "Heavy. Was told there would be a buffet",
        (14, 5, 8, 2, 4, 1),
        {"Melee": 4, "Athletics": 2},
        Weapon("Pincers", "4d10", "melee"),
        Weapon("Bear hug", "2d10", "melee", effect="held"),
        hide=5,
    ),
    _alien(
        "Supreme Overbrain",
        "Boss. A brain in a tank, and the tank has tracks",
        (12, 7, 10, 20, 12, 1),
        {"Shooting": 5, "Melee": 3, "Leadership": 8, "Posing": 6},
        Weapon("Death ray", "5d10", "ranged"),
        Weapon("Monologue", "1d10", "ranged", effect="stun"),
        Weapon("Run over", "4d10", "melee"),
        Weapon("Mind ray", "0", "ranged", effect="mind-controlled"),
        hide=10,
        immune=("stun", "mind-controlled"),
        powers=("regenerating",),
    ),
)
PEOPLE = (
    _person(
        "Civilian",
        "Neutral. Only came out for milk",
        (4, 4, 3, 5, 3, 5),
        {"Drive": 2},
        "",
        "neutral",
    ),
    _person(
        "Police officer",
        "Ally. Two days from retirement",
        (5, 5, 4, 4, 3, 4),
        {"Shooting": 2, "Melee": 2, "Law": 3, "Drive": 2},
        "pistol, 2 pistol ammo, club, kevlar vest",
        "party",
    ),
    _person(
        "Soldier",
        "Ally. Has not been told anything either",
        (6, 6, 5, 4, 4, 4),
        {"Shooting": 3, "Melee": 2, "Athletics": 2, "Medical": 1},
        "rifle, 2 rifle ammo, knife, kevlar vest, steel helmet",
        "party",
    ),
    _person(
        "Agent",
        "Ally. Was never here, and neither were you",
        (5, 7, 4, 7, 5, 6),
        {"Shooting": 4, "Awareness": 4, "Stealth": 3, "Fast-talk": 3},
        "smg, 2 smg ammo, mace, kevlar vest",
        "party",
    ),
)
READY_MADE = (*ALIENS, *PEOPLE)
