"""Rolling an invasion from its tables."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict, replace

from bot.rules.campaign.challenge import Approach, Approaches
from bot.rules.data import Name
from bot.rules.dice.source import Dice, choose, die
from bot.rules.invasion.invasion import (
    Cost,
    Gadget,
    Headcount,
    Invasion,
    Outline,
    Power,
    Prize,
    Prose,
    Scene,
    Species,
    SpeciesAttack,
    Villains,
    Ways,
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
    parley: str
    approaches: Approaches
    talked: str
    won: str
    lost: str


class Site(TableRow, frozen=True):
    name: Name
    people: Name
    between: tuple[Headcount, Headcount]
    skill: Name
    check: str
    found: str
    skirmish: str
    lair: str


class Trouble(TableRow, frozen=True):
    """A challenge, before the species and the people are filled in."""

    title: Name
    text: str
    approaches: Approaches
    won: str
    lost: str
    prize: Prize
    cost: Cost
    gadget: Gadget | None = None


_HERE = "bot.rules.invasion"
SPECIES = read_table(_HERE, "species", SpeciesTable)
MOTIVES = read_table(_HERE, "motives", dict[str, list[Motive]])["motives"]
WEAKNESSES = read_table(_HERE, "weaknesses", dict[str, list[Weakness]])["weaknesses"]
PLACES = read_table(_HERE, "places", dict[str, list[Site]])["places"]
TROUBLES = read_table(_HERE, "challenges", dict[str, list[Trouble]])["challenges"]

# The scenes between the opening and the boss. C is a challenge, S the skirmish, and a pair a fork.
PLOTS = ("CC S", "CS", "S CC", "C CS", "CS C", "C CS C", "C S CC", "CC C S", "S CC C")
# Besides the place's own skill, the opening can be tried in two of these ways.
_WAYS_IN = (
    Approach("Stealth", "Eavesdrop on the aliens"),
    Approach("Awareness", "Look for clues"),
    Approach("Athletics", "Do the legwork"),
    Approach("Diplomacy", "Ask the witnesses"),
    Approach("Fast-talk", "Ask an alien, casually"),
)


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


def roll_invasion(
    dice: Dice, earlier: Sequence[Outline], sequel_to: Villains | None = None
) -> Invasion:
    """Roll an invasion that shares no motive, weakness or place with the last few of `earlier`.

    `earlier` is oldest first. A sequel keeps its species, boss and motive.
    """
    recent = earlier[-REMEMBERED:]
    used = {words for each in recent for words in (each.motive, each.weakness, each.place)}
    species = sequel_to.species if sequel_to else roll_species(dice, recent)
    same = [each for each in MOTIVES if sequel_to and each.why == sequel_to.motive]
    motive = choose(dice, same or [each for each in MOTIVES if each.why not in used])
    weakness = choose(dice, [each for each in WEAKNESSES if each.what not in used])
    place = choose(dice, [each for each in PLACES if each.name not in used])
    at_stake, boss = _headcount(dice, place), sequel_to.boss if sequel_to else motive.boss

    def told(*pieces: str) -> str:
        crowd, text = f"{at_stake:,} {place.people}", " ".join(filter(None, pieces))
        return text.format(species=species.name, people=crowd, folk=place.people, boss=boss)

    opening = Scene(
        kind="challenge",
        title=place.name,
        text=told("They are back." if sequel_to else "", place.check),
        approaches=_ways_in(dice, place),
        won=told(place.found),
        lost="You learn nothing, except that they have a weakness and you don't know it.",
        prize="weakness",
    )
    skirmish = Scene(
        kind="skirmish", title=f"Fight the {species.name}", text=told(place.skirmish, motive.cry)
    )
    parley = Scene(
        kind="parley",
        title="Talk the boss round",
        text=told(motive.parley),
        approaches=motive.approaches,
    )
    fight = Scene(kind="boss", title="Fight the boss", text=told(place.lair, motive.speech))
    return Invasion(
        species=species,
        motive=motive.why,
        weakness=weakness,
        place=place.name,
        people=place.people,
        at_stake=at_stake,
        boss=boss,
        plot=((opening,), *_middle(dice, skirmish, told), (fight, parley)),
        endings={"won": told(motive.won), "talked": told(motive.talked), "lost": told(motive.lost)},
    )


def _ways_in(dice: Dice, place: Site) -> Approaches:
    """Return the opening's approaches: the place's own skill, and two others."""
    others = [each for each in _WAYS_IN if each.skill != place.skill]
    at = die(dice, len(others)) - 1
    return Approach(place.skill, "Follow the lead"), others[at], others[at - 2]


def _middle(dice: Dice, skirmish: Scene, told: Callable[[str], str]) -> list[Ways]:
    """Roll the scenes between the opening and the boss. No two challenges have the same prize."""
    prizes: set[Prize] = set()

    def challenge() -> Scene:
        row = choose(dice, [each for each in TROUBLES if each.prize not in prizes])
        prizes.add(row.prize)
        worded = replace(row, text=told(row.text), won=told(row.won), lost=told(row.lost))
        return Scene(kind="challenge", **asdict(worded))

    steps = choose(dice, PLOTS).split()
    return [tuple(skirmish if kind == "S" else challenge() for kind in step) for step in steps]


def _headcount(dice: Dice, place: Site) -> int:
    """Roll the number of people at a place, rounded to two figures as a newsreader would."""
    low, high = place.between
    count = low - 1 + die(dice, high - low + 1)
    return round(count, 2 - len(str(count)))
