import pytest

from bot.rules.campaign.healing import killed, rest, with_hp
from bot.rules.refusal import Refusal
from tests.support import Highest, Scripted, alien, character


@pytest.mark.parametrize(
    ("hp", "care", "day"),
    [
        (50, "active", ("active", [1])),
        (50, "inactive", ("inactive", [5])),
        (5, "inactive", ("inactive", [5])),
        (11, "hospital", ("hospital", [10])),
        (10, "hospital", ("intensive care", [10, 10])),
    ],
)
def test_the_dice_of_a_days_rest(hp, care, day):
    assert rest(Highest(), character(hp=hp), 1, care).days == [day]


def test_each_day_has_its_own_dice():
    recovery = rest(Scripted(1, 2, 3, 4), character(hp=50), 4, "hospital")
    assert [faces for _, faces in recovery.days] == [[1], [2], [3], [4]]
    recovery = rest(Scripted(1, 2, 3, 4, 2, 3), character(hp=0), 3, "hospital")
    assert [faces for _, faces in recovery.days] == [[1, 2], [3, 4], [2, 3]]


@pytest.mark.parametrize(
    ("hp", "rate"), [(14, "intensive care"), (15, "hospital"), (16, "hospital")]
)
def test_intensive_care_ends_at_fifteen(hp, rate):
    patient = character(hp=hp, intensive_care=True)
    assert rest(Highest(), patient, 1, "hospital").days[0][0] == rate
    assert rest(Highest(), character(hp=5), 2, "hospital").days[1][0] == "hospital"
    assert with_hp(character(hp=5, intensive_care=True), hp).intensive_care == (hp < 15)


def test_the_dead_leave_intensive_care():
    assert not killed(character(hp=5, intensive_care=True)).intensive_care


def test_hp_brings_an_alien_back_but_not_a_character():
    assert not with_hp(killed(alien()), 5).dead
    with pytest.raises(Refusal, match="is dead"):
        with_hp(killed(character()), 5)


def test_someone_frail_leaves_intensive_care_at_full_hp():
    assert not rest(Highest(), character(hp=2, max_hp=12), 1, "hospital").after.intensive_care


def test_a_rest_allows_first_aid_again():
    assert not rest(Highest(), character(had_first_aid=True), 1, "active").after.had_first_aid
