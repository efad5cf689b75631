import pytest

from bot.rules.campaign import experience, healing
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.names import fold
from bot.rules.reading.scores import read_skills, read_stats, read_tenths
from bot.rules.refusal import Refusal
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import HUMAN_STATS, max_load, throw_range
from bot.rules.sheets.skills import BOOK_SKILLS, skill_named
from tests.support import BOOK, STATS, Highest, Scripted, character


def test_ones_are_rerolled_until_none_is_left():
    assert sorted(creation.roll_scores(Scripted(1, 5, 1, 10, 2, 3, 1, 7, 4))) == [2, 3, 4, 5, 7, 10]


def test_what_follows_from_the_stats():
    assert creation.hp_dice(STATS, BOOK) == 16
    assert creation.hp_dice(STATS, HouseRules(hit_points="sum")) == 8
    assert (max_load(STATS), throw_range(STATS), creation.skill_dice(STATS)) == (60, 11, 4)


def test_the_book_has_these_skills():
    assert set(BOOK_SKILLS) == set(
        "Shooting Diplomacy Computers Awareness Melee Pilot Archeology Communications Demolitions "
        "Swim Gambling Leadership Drive Ski-ing History Streetwise Medical Occult Navigation "
        "Fast-talk Stealth Mechanic Electronics Gardening Biology Physics Chemistry Singing Law "
        "Posing Athletics".split()
    )


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        ("Archaeology", "Archeology"),
        ("skiing", "Ski-ing"),
        ("fast talk", "Fast-talk"),
        ("SHOOTNIG", "Shooting"),
        ("mechanics", "Mechanic"),
        ("Mêlée", "Melee"),
        ("Stelth", "Stealth"),
        ("Geology", "Geology"),
        ("french", "French"),
    ],
)
def test_a_near_miss_is_the_book_skill_and_anything_else_is_invented(typed, skill):
    assert skill_named(typed) == skill


@pytest.mark.parametrize(
    "typed",
    [
        "STR 6 REF 5 BLD 4 INT 7 WIL 4 APP 3",
        "6, 5, 4 7 4 3",
        "app3 wil4 int7 bld4 ref5 str6",
        "STR: 6, REF: 5, BLD: 4, INT: 7, WIL: 4, APP: 3.",
        "Strength=6; Reflexes=5; Build=4 / Intelligence 7 | Willpower\u00a04\nAPP ３",
    ],
)
def test_stats_as_people_type_them(typed):
    assert read_stats(typed, HUMAN_STATS) == STATS


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("STR 6", "Missing REF"),
        ("6 5 4 7 4", "like this"),
        ("STR 11", "from 2 to 10"),
        ("STR 6 STR 7", "twice"),
        ("DEX 6", "not a stat"),
        ("STR 6.5", "can't read"),
        ("STR -6", "negative"),
    ],
)
def test_bad_stats(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_stats(typed, HUMAN_STATS)


def test_skills_as_people_type_them():
    assert read_skills("shooting 4 fast talk: 2, and Old Norse 1") == {
        "Shooting": 4,
        "Fast-talk": 2,
        "Old Norse": 1,
    }


def test_names_match_whatever_their_case_spacing_form_or_punctuation():
    assert fold("Zoe\u0308  O’Neil–Ray") == fold("zoë o'neil-ray") != fold("Zoe O'Neil-Ray")


@pytest.mark.parametrize(
    ("hp", "care", "faces", "healed"),
    [
        (50, "active", [], 53),
        (50, "inactive", [5, 1, 3], 59),
        (11, "hospital", [1, 1, 1], 14),
        (10, "hospital", [1, 1, 1, 2, 9], 24),
        (0, "hospital", [10, 5, 2, 2], 19),
        (98, "hospital", [9], 100),
    ],
)
def test_three_days_of_healing(hp, care, faces, healed):
    dice = Scripted(*faces)
    assert (healing.rest(dice, character(hp=hp), 3, care).after.hp, dice.left) == (healed, [])


def test_a_stay_in_intensive_care_carries_on_until_it_is_broken():
    patient = healing.rest(Scripted(2, 2), character(hp=9), 1, "hospital").after
    assert healing.rest(Scripted(3, 4), patient, 1, "hospital").after.hp == 20
    discharged = healing.rest(Scripted(), patient, 1, "active").after
    assert healing.rest(Scripted(3), discharged, 1, "hospital").after.hp == 17


@pytest.mark.parametrize(("people", "tenths"), [(0, 0), (1, 10), (100, 10), (101, 20)])
def test_xp_for_saving_the_public(people, tenths):
    assert experience.for_saving(people) == tenths


def test_xp_is_in_whole_tenths():
    assert [read_tenths(amount) for amount in (0.1, 0.7, 2.3, -1)] == [1, 7, 23, -10]
    with pytest.raises(Refusal, match="tenths"):
        read_tenths(0.25)


def test_points_are_spent_before_xp_and_the_cap_holds():
    sheet = character(skill_points=1, xp_tenths=45)
    after = experience.raise_skill(sheet, "Law", 3, BOOK)
    assert (after.skills, after.skill_points, after.xp_tenths) == ({"Law": 3}, 0, 5)
    with pytest.raises(Refusal, match="stop at 2"):
        experience.raise_skill(sheet, "Law", 3, HouseRules(skill_cap=2))
    with pytest.raises(Refusal, match="takes 6 XP"):
        experience.raise_skill(sheet, "Law", 4, BOOK)


def test_a_stat_stops_at_ten():
    with pytest.raises(Refusal, match="as high"):
        experience.raise_stat(character(stats={"STR": 10}, xp_tenths=50), "STR")


@pytest.mark.parametrize(("intelligence", "dice"), [(2, 1), (3, 2), (4, 2), (10, 5)])
def test_skill_dice_are_half_of_int_rounded_up(intelligence, dice):
    assert creation.skill_dice(STATS | {"INT": intelligence}) == dice


@pytest.mark.parametrize("build", [0, 1])
def test_there_is_always_one_hp_die(build):
    assert creation.hp_dice(STATS | {"BLD": build, "WIL": 1}, BOOK) == 1


def test_the_best_score_goes_to_the_favoured_stat():
    assert creation.assign(STATS, ("APP",))["APP"] == max(STATS.values())


@pytest.mark.parametrize(
    ("points", "cap", "levels"),
    [(7, 0, [4, 3]), (9, 0, [5, 4]), (11, 0, [5, 5, 1]), (16, 0, [8, 8]), (5, 2, [2, 2, 1])],
)
def test_points_go_round_the_favoured_skills_and_then_to_a_hobby(points, cap, levels):
    rules = HouseRules(skill_cap=cap)
    spent = creation.spread(Highest(), points, ["Shooting", "Melee"], rules, {})
    assert list(spent.values()) == levels


def test_scores_are_d10s():
    assert creation.roll_scores(Highest()) == [10] * 6
