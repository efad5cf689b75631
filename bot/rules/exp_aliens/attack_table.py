"""Attack tables: one for natural attacks, and one for artifact weapons."""

from math import ceil

from msgspec import Struct

from bot.rules.exp_aliens.alien import AttackType, ExpAlien, Vocation


class AttackFigures(Struct, frozen=True):
    skilled: int
    raw: int
    max: int
    force: int


AttackTable = dict[AttackType, AttackFigures]

# The gain per level, then Raw as a percentage of Skilled for Strike, Fling and Shoot.
VOCATIONS: dict[Vocation, tuple[int, tuple[int, int, int]]] = {
    "Biologist": (20, (10, 10, 25)),
    "Knite": (30, (25, 20, 30)),
    "Mechanic": (20, (10, 10, 25)),
    "Mercenary": (50, (100, 100, 100)),
    "Nomad": (30, (25, 25, 25)),
    "Nothing": (20, (0, 0, 0)),
    "Spie": (30, (25, 25, 25)),
    "Veterinarian": (20, (10, 10, 25)),
}
NATURAL_MAX: dict[AttackType, int] = {"Strike": 700, "Fling": 750, "Shoot": 800}


def natural_table(level: int, strength: int, dexterity: int, intelligence: int) -> AttackTable:
    """Return the figures for natural attacks.

    Ruling: where the source's prose and its tables disagree, the tables win.
    """
    adjusted = (strength + level, dexterity + level, intelligence + level)
    return {
        kind: AttackFigures(10 * score, score, base + 10 * score, level)
        for (kind, base), score in zip(NATURAL_MAX.items(), adjusted, strict=True)
    }


def own_table(alien: ExpAlien) -> AttackTable:
    return natural_table(alien.level, alien.strength, alien.dexterity, alien.intelligence)


def vocation_table(alien: ExpAlien, vocation: Vocation) -> AttackTable:
    """Return the figures for weapons in a vocation. Ruling: each is rounded up."""
    awe, dex, wit, strength = alien.awareness, alien.dexterity, alien.intelligence, alien.strength
    rate, raw_percent = VOCATIONS[vocation]
    bases: dict[AttackType, tuple[float, int, float]] = {
        "Strike": (1.5 * awe + 2 * dex + 1.5 * wit + 5 * strength, 625, strength / 2),
        "Fling": (awe + 4 * dex + wit + 2 * strength, 650, strength / 4),
        "Shoot": (awe + 9 * dex + wit + strength, 675, 0),
    }
    table = {}
    for (kind, (bonus, base, force)), percent in zip(bases.items(), raw_percent, strict=True):
        skilled = ceil(bonus) + alien.level * rate
        table[kind] = AttackFigures(
            skilled, -(-skilled * percent // 100), base + skilled, ceil(force)
        )
    return table


def weapon_table(alien: ExpAlien) -> AttackTable | None:
    """Return the alien's figures for weapons, or None for flora and fauna, which can't use one."""
    if alien.vocation:
        return vocation_table(alien, alien.vocation)
    if alien.tools == "None":
        return None
    # Ruling: a tool user has no bonus, and the Max and Force of the Nothing vocation.
    untrained = vocation_table(alien, "Nothing")
    return {kind: AttackFigures(0, 0, row.max, row.force) for kind, row in untrained.items()}
