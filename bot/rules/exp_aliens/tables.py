"""The random tables. Each maps the highest face of a row to its result."""

from typing import TypeVar

from bot.rules.dice.source import Dice, die
from bot.rules.exp_aliens.alien import AttackType, Size, Society, Tools, Vocation

T = TypeVar("T")

SIZES: dict[int, Size] = {5: "Tiny", 25: "Small", 75: "Medium", 96: "Large", 100: "Gigantic"}
ATTACK_TYPES: dict[int, AttackType] = {75: "Strike", 97: "Fling", 99: "Shoot"}
ATTACKS_A_TURN = {10: 0, 80: 1, 90: 2, 96: 3, 99: 4}
LEVELS = {9: 1, 29: 2, 49: 3, 64: 4, 74: 5, 82: 6, 88: 7, 92: 8, 97: 9, 99: 10}
VOCATIONS: dict[int, Vocation] = {
    15: "Biologist",
    17: "Knite",
    32: "Mechanic",
    47: "Mercenary",
    62: "Nomad",
    78: "Nothing",
    83: "Spie",
    98: "Veterinarian",
}
SOCIETIES: dict[int, Society] = {
    30: "No language",
    70: "Language",
    85: "Culture",
    95: "Education",
    100: "Vocation",
}
TOOLS: dict[Society, dict[int, Tools]] = {
    "No language": {80: "None", 99: "Simple", 100: "Tech"},
    "Language": {30: "None", 85: "Simple", 99: "Tech", 100: "Computer"},
    "Culture": {15: "None", 60: "Simple", 85: "Tech", 95: "Computer", 100: "Creator"},
    "Education": {10: "Simple", 75: "Tech", 90: "Computer", 100: "Creator"},
    "Vocation": {10: "Tech", 50: "Computer", 100: "Creator"},
}
HP_DIE: dict[Size, int] = {"Tiny": 4, "Small": 6, "Medium": 8, "Large": 12, "Gigantic": 20}

# For STR 0–5, 6–10, 11–15, 16–20, 21–25, and 26 or more.
DAMAGE: dict[Size, tuple[str, ...]] = {
    "Tiny": ("1d4", "1d6", "1d8", "1d10", "1d12", "1d20"),
    "Small": ("1d6", "1d8", "1d10", "1d12", "1d20", "3d10"),
    "Medium": ("1d10", "1d12", "1d20", "3d10", "3d12", "4d10"),
    "Large": ("1d12", "1d20", "3d10", "3d12", "4d10", "4d12"),
    "Gigantic": ("1d20", "3d10", "3d12", "4d10", "4d12", "5d10"),
}


def roll_on(dice: Dice, table: dict[int, T], bonus: int = 0) -> T:
    """Roll d100 on a table.

    Ruling: a result past the table's end, or left to the referee, is rolled again.
    """
    while True:
        face = die(dice, 100) + bonus
        for highest, result in table.items():
            if face <= highest:
                return result


def natural_damage(size: Size, strength: int) -> str:
    return DAMAGE[size][min(max(strength - 1, 0) // 5, 5)]
