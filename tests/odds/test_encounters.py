"""A few of the benchmark's parties. A fresh forecast must bear out each encounter."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.odds import encounters
from bot.odds.encounters import build, line_up
from bot.odds.forecast import play_out
from bot.rules.dice.source import FairDice
from bot.rules.fight.actions import Exploit
from bot.rules.fight.countdown import settle
from bot.rules.fight.engine import act
from bot.rules.invasion.rolling import WEAKNESSES
from bot.rules.refusal import Refusal
from bot.rules.sheets.bestiary import ALIENS
from tests.odds.parties import brief, holds
from tests.support import character


@pytest.mark.parametrize(
    ("seed", "danger"), [(8, "easy"), (1, "fair"), (2, "deadly"), (11, "fair")]
)
def test_an_encounter_is_in_its_band_and_its_length(seed, danger):
    wanted = brief(seed, danger)
    encounter = build(wanted, seed)
    assert encounter.fits
    assert holds(wanted, encounter.squads, seed)


@pytest.mark.parametrize("alien", ALIENS, ids=lambda each: each.name)
def test_a_named_species_keeps_its_attacks_and_the_count_that_was_asked_for(alien):
    wanted = replace(brief(1, "fair"), alien=alien, count=3)
    (squad,) = build(wanted, 1).squads
    assert (squad.count, squad.alien.attacks[0].name) == (3, alien.attacks[0].name)
    assert holds(wanted, [squad], 1)


def test_where_no_group_can_fit_it_says_so():
    """With 1 HP, any loss at all is a lost fight."""
    assert not build(replace(brief(0, "easy"), party=[character(hp=1)]), 1).fits


@pytest.mark.parametrize("effect", ["hide", "dazed", "exposed", "melting"])
def test_using_the_weakness_is_worth_its_action(effect):
    weakness = next(each for each in WEAKNESSES if each.effect == effect)
    wanted = brief(2, "deadly")
    squads = build(replace(wanted, boss=wanted.alien), 1).squads

    def wins(known):
        dice, won = FairDice(Random(1).randbytes), 0
        for _ in range(300):
            fight = line_up(dice, wanted.party, squads, wanted.rules)
            fight.update(1, weakness=known)
            settle(dice, fight)
            while not fight.winner():
                up = fight.due()[0]
                uses = up.side == "party" and fight.combatants[1].weakness and fight.is_standing(1)
                act(dice, fight, up, Exploit(1) if uses and not fight.binding(up) else None)
            won += fight.winner() == "party"
        return won

    assert wins(weakness) > wins(None) + 20


def test_when_time_runs_out_it_gives_the_last_group_that_it_tried(monkeypatch):
    def stop_after(fights):
        left = iter(range(fights))
        monkeypatch.setattr(
            encounters,
            "play_out",
            lambda *given: None if next(left, None) is None else play_out(*given),
        )

    stop_after(60)
    assert 20 <= build(brief(1, "fair"), 1).trial.fights < 60
    stop_after(30)
    with pytest.raises(Refusal, match="too large a fight"):
        build(brief(1, "fair"), 1)
