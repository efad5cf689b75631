from functools import reduce
from operator import add

import icepool
import pytest

from bot.rules.campaign import challenge as rules
from bot.rules.campaign.challenge import Approach, Challenge, Try
from tests.support import character

WAYS = tuple(map(Approach, ("Athletics", "Physics", "Posing")))  # REF, INT and APP


def challenge(party, **fields):
    who = tuple(each.id for each in party)
    return Challenge(id="1", token=1, title="It", approaches=WAYS, who=who, **fields)


def test_another_skill_is_two_harder():
    dot = character(skills={"Singing": 4})
    plans = [rules.plan(challenge([dot]), dot, (), skill) for skill in ("Posing", "Singing")]
    assert [(each.size, each.difficulty) for each in plans] == [(3, 6), (7, 8)]


def test_a_skill_that_has_been_used_is_not_offered_again():
    dot = character()
    assert rules.best_skills(challenge([dot]), dot, ())[0] == "Physics"
    used = challenge([dot], tries=(Try(dot.id, "Physics", 1),))
    assert "Physics" not in rules.best_skills(used, dot, ())


@pytest.mark.parametrize(
    ("size", "pools"), [(1, [7, 5, 3]), (2, [7, 5] * 2), (4, [7] * 4), (8, [7] * 8)]
)
def test_the_goal_is_reached_about_two_times_in_three(size, pools):
    party = [character(f"P{number}") for number in range(size)]
    goal = rules.goal_for(rules.outlook(challenge(party), [(each, ()) for each in party]), 2 / 3)
    die = icepool.d10.map(lambda face: (face >= 6) - (face == 1))
    total = reduce(add, ((dice @ die).map(lambda net: max(0, net)) for dice in pools))
    assert 0.58 <= total.probability(">=", goal) <= 0.76


@pytest.mark.parametrize(("difficulty", "goal"), [(10, 1), (9, 3), (6, 8), (2, 28), (6, 500)])
def test_the_chance_is_exact_and_a_botch_costs_the_party_nothing(difficulty, goal):
    party = [character(f"P{number}") for number in range(4)]
    outlook = rules.outlook(challenge(party, difficulty=difficulty), [(each, ()) for each in party])
    die = icepool.d10.map(lambda face: (face >= difficulty) - (face == 1))
    total = 4 @ (7 @ die).map(lambda net: max(0, net))
    expected = float(total.probability(">=", goal))
    assert rules.chance_of(outlook, goal) == pytest.approx(expected, abs=1e-5)
