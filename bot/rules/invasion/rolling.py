"""Rolling an invasion from its tables."""

from collections.abc import Sequence

from bot.rules.data import Name
from bot.rules.dice.source import Dice, choose, die
from bot.rules.invasion.invasion import (
    BossScene,
    CheckScene,
    Headcount,
    Invasion,
    Outline,
    Power,
    Prose,
    SkirmishScene,
    Species,
    SpeciesAttack,
    Weakness,
)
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


# Nothing is repeated from this many invasions back, so every table must be longer.
REMEMBERED = 20


def roll_species(dice: Dice, unlike: Sequence[Outline] = ()) -> Species:
    """Roll a species whose name and look share no part with the last few of `unlike`.

    `unlike` is oldest first.
    """
    names = [each.species for each in unlike[-REMEMBERED:]]
    looks = " ".join(each.look for each in unlike[-REMEMBERED:])
    start = choose(dice, [s for s in SPECIES.starts if not any(n.startswith(s) for n in names)])
    ending = choose(dice, [e for e in SPECIES.endings if not any(n.endswith(e) for n in names)])
    body = choose(dice, [each for each in SPECIES.bodies if each.look not in looks])
    habit = choose(dice, [each for each in SPECIES.habits if each not in looks])
    return Species(start + ending, f"{body.look}, {habit}", body.attacks, body.power)


def roll_invasion(dice: Dice, earlier: Sequence[Outline]) -> Invasion:
    """Roll an invasion that shares no motive, weakness or place with the last few of `earlier`.

    `earlier` is oldest first.
    """
    recent = earlier[-REMEMBERED:]
    used = {words for each in recent for words in (each.motive, each.weakness, each.place)}
    species = roll_species(dice, recent)
    motive = choose(dice, [each for each in MOTIVES if each.why not in used])
    weakness = choose(dice, [each for each in WEAKNESSES if each.what not in used])
    place = choose(dice, [each for each in PLACES if each.name not in used])
    at_stake = _headcount(dice, place)

    def told(*pieces: str) -> str:
        crowd = f"{at_stake:,} {place.people}"
        return " ".join(pieces).format(species=species.name, people=crowd, boss=motive.boss)

    reveal = told(place.found, "Now you know their weakness.", weakness.clue)
    return Invasion(
        species=species,
        motive=motive.why,
        weakness=weakness,
        place=place.name,
        people=place.people,
        at_stake=at_stake,
        check=CheckScene(told(place.check), place.skill, reveal),
        skirmish=SkirmishScene(told(place.skirmish, motive.cry)),
        boss=BossScene(motive.boss, told(place.lair, motive.speech)),
    )


def _headcount(dice: Dice, place: Site) -> int:
    """Roll the number of people at a place, rounded to two figures as a newsreader would."""
    low, high = place.between
    count = low - 1 + die(dice, high - low + 1)
    return round(count, 2 - len(str(count)))
