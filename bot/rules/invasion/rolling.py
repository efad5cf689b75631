"""Rolling a species, and a whole invasion."""

from collections.abc import Sequence

from bot.rules.dice.source import Dice, die
from bot.rules.invasion.invasion import (
    BossScene,
    CheckScene,
    Invasion,
    Outline,
    SkirmishScene,
    Species,
)
from bot.rules.invasion.tables import MOTIVES, PLACES, SPECIES, WEAKNESSES, Site
from bot.rules.sheets.aliens import choose

# Nothing is repeated from this many invasions back, so every table must be longer.
REMEMBERED = 20


def roll_species(dice: Dice, unlike: Sequence[Outline] = ()) -> Species:
    """Its name and look share no part with the last few of `unlike`, which is oldest first."""
    names = [each.species for each in unlike[-REMEMBERED:]]
    looks = " ".join(each.look for each in unlike[-REMEMBERED:])
    start = choose(dice, [s for s in SPECIES.starts if not any(n.startswith(s) for n in names)])
    ending = choose(dice, [e for e in SPECIES.endings if not any(n.endswith(e) for n in names)])
    body = choose(dice, [each for each in SPECIES.bodies if each.look not in looks])
    habit = choose(dice, [each for each in SPECIES.habits if each not in looks])
    return Species(start + ending, f"{body.look}, {habit}", body.attacks, body.power)


def roll_invasion(dice: Dice, earlier: Sequence[Outline]) -> Invasion:
    """It shares no motive, weakness or place with the last of `earlier`, which is oldest first."""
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
    """Rounded to two figures, as a newsreader would."""
    low, high = place.between
    count = low - 1 + die(dice, high - low + 1)
    return round(count, 2 - len(str(count)))
