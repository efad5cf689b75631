"""The tables that invasions are rolled on. Each file says how its pieces must be worded."""

from bot.rules.data import Name
from bot.rules.invasion.invasion import Headcount, Power, Prose, SpeciesAttack, Weakness
from bot.rules.tables import TableRow, read_table


class Body(TableRow, frozen=True):
    look: str
    attacks: tuple[SpeciesAttack, ...]
    power: Power | None = None


class SpeciesTable(TableRow, frozen=True):
    starts: list[str]
    endings: list[str]
    habits: list[str]
    bodies: list[Body]


class Motive(TableRow, frozen=True):
    why: Prose
    cry: str
    boss: Name
    speech: str


class Site(TableRow, frozen=True):
    name: Name
    people: Name
    between: tuple[Headcount, Headcount]
    skill: Name
    check: str
    found: str
    skirmish: str
    lair: str


_HERE = "bot.rules.invasion"
SPECIES = read_table(_HERE, "species", SpeciesTable)
MOTIVES = read_table(_HERE, "motives", dict[str, list[Motive]])["motives"]
WEAKNESSES = read_table(_HERE, "weaknesses", dict[str, list[Weakness]])["weaknesses"]
PLACES = read_table(_HERE, "places", dict[str, list[Site]])["places"]
