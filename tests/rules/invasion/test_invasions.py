import re
from collections import Counter
from itertools import combinations

import msgspec
import pytest
from msgspec.structs import replace

from bot.rules.invasion import rolling
from bot.rules.invasion.invasion import Invasion, Species, outline
from bot.rules.invasion.rolling import (
    MOTIVES,
    PLACES,
    SPECIES,
    WEAKNESSES,
    roll_invasion,
    roll_species,
)
from bot.rules.sheets.skills import BOOK_SKILLS
from tests.support import Scripted


def stored(value, shape):
    """Decoding checks the bounds, as an import does."""
    return msgspec.json.decode(msgspec.json.encode(value), type=shape)


def run_of(count, seed):
    dice, rolled = Scripted(seed=seed), []
    for _ in range(count):
        rolled.append(roll_invasion(dice, list(map(outline, rolled))))
    return rolled


def test_an_invasion_repeats_nothing_from_the_twenty_before_it():
    rolled = run_of(200, seed=1)
    for (at, old), (later, new) in combinations(enumerate(rolled), 2):
        if later - at <= 20:
            assert old.motive != new.motive and old.place != new.place
            assert old.weakness != new.weakness
            assert old.species.name != new.species.name
            assert old.species.attacks != new.species.attacks
    for part in ("motive", "weakness", "place"):
        assert len({getattr(each, part) for each in rolled}) >= 30


def test_the_dice_alone_decide():
    assert run_of(3, seed=1) == run_of(3, seed=1) != run_of(3, seed=2)


def test_earlier_invasions_may_come_from_other_tables():
    old = run_of(1, seed=1)[0]
    everything = replace(old.species, name="X", look="Y")
    old = replace(old, species=everything, motive="Gone", place="Atlantis")
    assert roll_invasion(Scripted(seed=1), [outline(old)] * 30).weakness != old.weakness


@pytest.mark.parametrize("place", PLACES, ids=lambda place: place.name)
def test_a_place_makes_whole_scenes_with_every_motive_and_weakness(place, monkeypatch):
    monkeypatch.setattr(rolling, "PLACES", [place])
    dice = Scripted(seed=1)
    for at in range(max(len(MOTIVES), len(WEAKNESSES))):
        monkeypatch.setattr(rolling, "MOTIVES", [MOTIVES[at % len(MOTIVES)]])
        monkeypatch.setattr(rolling, "WEAKNESSES", [WEAKNESSES[at % len(WEAKNESSES)]])
        rolled = roll_invasion(dice, [])
        assert stored(rolled, Invasion) == rolled
        check, name = rolled.check, rolled.species.name
        assert place.between[0] <= rolled.at_stake <= place.between[1] and rolled.at_stake >= 10
        assert f"{rolled.at_stake:,} {rolled.people}" in check.text
        assert name in check.text and name in rolled.skirmish.text
        assert f"the {rolled.boss.title}" in rolled.boss.text
        assert check.reveal.endswith(rolled.weakness.clue)
        assert {check.skill, rolled.weakness.skill} <= set(BOOK_SKILLS)
        for text in (check.text, check.reveal, rolled.skirmish.text, rolled.boss.text):
            assert re.fullmatch(r"[A-Z“][^{}\n\"]+[.!?]”?", text) and "  " not in text
            assert text.count("“") == text.count("”")


def test_each_effect_has_several_weaknesses():
    effects = Counter(each.effect for each in WEAKNESSES)
    assert all(effects[effect] >= 5 for effect in ("hide", "dazed", "exposed", "melting"))


def test_a_name_or_look_rules_out_only_its_own_parts():
    """Otherwise twenty species could rule out a whole table."""
    for pieces, holds in (
        (SPECIES.starts, str.startswith),
        (SPECIES.endings, str.endswith),
        (SPECIES.habits + [body.look for body in SPECIES.bodies], str.__contains__),
    ):
        assert not [(a, b) for a, b in combinations(pieces, 2) if holds(a, b) or holds(b, a)]
    names = [start + ending for start in SPECIES.starts for ending in SPECIES.endings]
    assert all(sum(map(name.endswith, SPECIES.endings)) == 1 for name in names)
    assert all(sum(map(name.startswith, SPECIES.starts)) == 1 for name in names)


def test_species_have_plain_names_and_a_theme():
    dice = Scripted(seed=1)
    rolled = [roll_species(dice) for _ in range(500)]
    for species in rolled:
        assert stored(species, Species) == species
        assert re.fullmatch("[A-Z][a-z]{3,29}", species.name)
        conditions = [attack.condition for attack in species.attacks]
        assert conditions[0] is None and sum(map(bool, conditions)) <= 1
    assert len({species.attacks for species in rolled}) == len(SPECIES.bodies)
    assert {species.power for species in rolled} == {None, "regenerating"}
    assert {attack.condition for species in rolled for attack in species.attacks} == {
        None,
        *"stun flame blinded shrunk poisoned held mind-controlled".split(),
    }
