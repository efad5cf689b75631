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
        name, scenes = rolled.species.name, [each for ways in rolled.plot for each in ways]
        opening, *_, boss, _ = scenes
        (skirmish,) = (each for each in scenes if each.kind == "skirmish")
        assert place.between[0] <= rolled.at_stake <= place.between[1] and rolled.at_stake >= 10
        assert f"{rolled.at_stake:,} {rolled.people}" in opening.text
        assert name in opening.text and name in skirmish.text
        assert f"the {rolled.boss}" in boss.text
        assert rolled.weakness.skill in BOOK_SKILLS
        for each in scenes:
            skills = {approach.skill for approach in each.approaches}
            assert skills <= set(BOOK_SKILLS) and len(skills) == (0 if each.is_fight else 3)
        texts = [text for each in scenes for text in (each.text, each.won, each.lost) if text]
        for text in (*texts, *rolled.endings.values()):
            assert re.fullmatch(r"[A-Z“][^{}\n\"]+[.!?]”?\.?", text) and "  " not in text
            assert text.count("“") == text.count("”")


def test_a_plot_has_three_to_five_scenes_and_a_fork_before_the_boss():
    rolled = run_of(200, seed=2)
    assert {len(each.plot) for each in rolled} == {3, 4, 5}
    assert all(any(len(ways) == 2 for ways in each.plot[:-1]) for each in rolled)
    titles = {scene.title for each in rolled for ways in each.plot for scene in ways}
    assert {each.title for each in rolling.TROUBLES} <= titles


def test_a_challenge_has_a_gadget_if_that_is_its_prize():
    assert all((each.prize == "gadget") == bool(each.gadget) for each in rolling.TROUBLES)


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
