"""The rules for aliens from EXP, which is a different game."""

from collections.abc import Mapping

from bot.cards.rulebook.rule import Rule
from bot.cards.sheets.exp_aliens import attack_table
from bot.cards.text import Line, bold, dotted, small
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.exp_aliens import tables
from bot.rules.exp_aliens.attack_table import NATURAL_MAX, VOCATIONS, natural_table
from bot.rules.exp_aliens.tables import DAMAGE, HP_DIE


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
    sizes = [small(f"{size}, d{HP_DIE[size]}: {', '.join(dice)}") for size, dice in DAMAGE.items()]
    vocations = [
        small(f"{name}: {rate} a level; Raw {'/'.join(map(str, raw))}%")
        for name, (rate, raw) in VOCATIONS.items()
    ]
    return Rule(
        [
            "AWE and CHA are 3d6; CON, DEX, INT and MND 5d6−4; STR 6d6−5; DEF 500 + 3d100. HP "
            "is CON of its size's die, and damage takes a step for each 5 STR:",
            *sizes,
            "Flora and fauna use no weapons. An educated alien uses its vocation's table:",
            small("Strike: 1.5 AWE + 2 DEX + 1.5 INT + 5 STR; Max +625; Force STR/2"),
            small("Fling: AWE + 4 DEX + INT + 2 STR; Max +650; Force STR/4"),
            small("Shoot: AWE + 9 DEX + INT + STR; Max +675; no Force"),
            *vocations,
        ],
        [
            "Other tool users have no bonus, and the Max and Force of the Nothing vocation.",
            "Figures are rounded up.",
        ],
    )


def _d100(name: str, rows: Mapping[int, object]) -> Line:
    """Return a d100 table as one line. Each key of `rows` is the highest roll for its result."""
    lows = [1, *(highest + 1 for highest in rows)]
    spans = (f"{low}–{high}" if low < high else high for low, high in zip(lows, rows, strict=False))
    results = (f"{span}: {result}" for span, result in zip(spans, rows.values(), strict=True))
    return [bold(name), f" {dotted(*results)}"]


def random_tables(rules: HouseRules) -> Rule:
    rates = {face: attacks or "every other turn" for face, attacks in tables.ATTACKS_A_TURN.items()}
    return Rule(
        [
            "Each is a d100.",
            _d100("Size", tables.SIZES),
            _d100("Level", tables.LEVELS),
            _d100("Attack", tables.ATTACK_TYPES),
            _d100("Attacks a turn, + DEX/3", rates),
            _d100("Society", tables.SOCIETIES),
            *(
                _d100(f"Tools, with {society.lower()}", row)
                for society, row in tables.TOOLS.items()
            ),
            _d100("Vocation", tables.VOCATIONS),
        ],
        ["DEX/3 is rounded down. A result past the end, or left to the referee, is rolled again."],
    )
