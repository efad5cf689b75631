"""EXP, which is a different game."""

from bot.cards.exp import attack_table
from bot.cards.rulebook.rule import Rule
from bot.cards.text import small, table
from bot.rules.exp.attack_table import NATURAL_MAX, VOCATIONS, natural_table
from bot.rules.exp.tables import DAMAGE, HP_DIE
from bot.rules.house_rules import HouseRules


def attacks(rules: HouseRules) -> Rule:
    maxes = ", ".join(f"{base} for {kind}" for kind, base in NATURAL_MAX.items())
    return Rule(
        [
            "EXP is a different game. Strike goes by STR, Fling by DEX and Shoot by INT.",
            f"Raw is the attribute + level, and Skilled is ten times that. Max is Skilled "
            f"+ {maxes}. Force is the level. At level 2 with STR 22, DEX 15 and INT 3:",
            *attack_table(natural_table(2, 22, 15, 3)),
            "Roll d1000 + Skilled, held to Max, against DEF. A natural 1000 hits for ×4, and "
            "990–999 for ×1d4, though not against players.",
        ],
        [
            "Where EXP's prose and tables disagree, the tables win.",
            "A tie hits, and a natural 42 misses. Force is added once, after multiplying.",
        ],
    )


def aliens(rules: HouseRules) -> Rule:
    sizes = [(size, f"d{HP_DIE[size]}", dice[0], dice[-1]) for size, dice in DAMAGE.items()]
    vocations = [
        small(f"{name}: {rate} a level; Raw {'/'.join(map(str, raw))}%")
        for name, (rate, raw) in VOCATIONS.items()
    ]
    return Rule(
        [
            "AWE and CHA are 3d6; CON, DEX, INT and MND 5d6−4; STR 6d6−5; DEF 500 + 3d100. HP "
            "is CON dice, and damage rises with STR:",
            table([("Size", "HP", "Least", "Most"), *sizes]),
            "Flora and fauna use no weapons. An educated alien uses its vocation's table:",
            *vocations,
        ],
        [
            "Other tool users have no bonus, and the Max and Force of the Nothing vocation.",
            "Figures are rounded up. A result that is left to the referee is rolled again.",
        ],
    )
