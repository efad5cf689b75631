"""The book's figures for earning and spending XP, which are held in tenths."""

import pytest

from bot.rules.campaign import experience
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.pool import read_pool
from bot.rules.refusal import Refusal
from tests.support import BOOK, STATS, alien, character


def test_surviving_is_worth_one():
    assert experience.xp_text(experience.SURVIVAL) == "1"


def test_tenths_are_shown_as_a_decimal():
    assert experience.xp_text(25) == "2.5"


@pytest.mark.parametrize(
    ("stat_points", "skill_points", "tenths"),
    [(30, 0, 3), (31, 0, 4), (30, 4, 3), (30, 5, 4), (100, 25, 15)],
)
def test_a_kill_is_a_tenth_for_ten_stat_points_or_part_and_for_five_skill_points(
    stat_points, skill_points, tenths
):
    stats = dict.fromkeys(STATS, 0) | {"STR": stat_points}
    assert experience.kill_value(alien(stats=stats, skills={"Melee": skill_points})) == tenths


def test_botches_kills_and_rescues_add_up():
    assert experience.pending(character(botches=3, kill_tenths=7, rescue_tenths=20)) == 42


@pytest.mark.parametrize(("faces", "botches"), [([1, 1, 8], 3), ([1, 8], 2), ([8], 2)])
def test_only_a_botch_is_noted(faces, botches):
    assert experience.note_botch(character(botches=2), read_pool(faces, 6)).botches == botches


def test_all_xp_can_be_spent_and_no_more():
    assert experience.award(character(xp_tenths=30), -30).xp_tenths == 0
    with pytest.raises(Refusal, match=r"takes 3\.1 XP"):
        experience.award(character(xp_tenths=30), -31)


def test_a_sheet_holds_a_million_xp():
    full = experience.award(character(), 10_000_000)
    with pytest.raises(Refusal, match=r"limit is 1,000,000 XP on a sheet.* 1,000,001"):
        experience.award(full, 1)


def test_a_skill_can_reach_the_cap():
    capped = HouseRules(skill_cap=3)
    assert experience.raise_skill(character(skill_points=3), "Law", 3, capped).skills == {"Law": 3}


def test_a_skill_level_costs_two():
    assert experience.raise_skill(character(xp_tenths=100), "Law", 2, BOOK).xp_tenths == 60


@pytest.mark.parametrize(("start", "levels", "left"), [(9, (), 150), (4, (3,), 50)])
def test_a_stat_point_costs_five_up_to_ten(start, levels, left):
    raised = experience.raise_stat(character(stats={"STR": start}, xp_tenths=200), "STR", *levels)
    assert (raised.stats["STR"], raised.xp_tenths) == (start + sum(levels or (1,)), left)


@pytest.mark.parametrize(("hp", "after"), [(40, 47), (0, 0)])
def test_an_hp_die_costs_three_and_gets_nobody_up(hp, after):
    raised = experience.raise_hp(character(hp=hp, xp_tenths=100), 7)
    assert (raised.hp, raised.max_hp, raised.xp_tenths) == (after, 107, 70)


def test_hp_can_be_bought_up_to_a_million():
    nearly = character(hp=999_993, xp_tenths=100)
    assert experience.raise_hp(nearly, 7).max_hp == 1_000_000
    with pytest.raises(Refusal, match="limit"):
        experience.raise_hp(nearly, 8)
