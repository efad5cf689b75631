"""Stats and skills, as people copy them."""

import pytest

from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.reading.scores import read_scores, read_skills, read_stats
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import HUMAN_STATS
from bot.rules.sheets.skills import exact_skill, skill_named
from tests.rules.reading.answering import after, answers
from tests.support import character

STATS = {"STR": 7, "REF": 8, "BLD": 5, "INT": 4, "WIL": 4, "APP": 3}


@pytest.mark.parametrize(
    "typed",
    [
        "Shooting (REF) 4, Melee (sword) 2",
        "Skills: Shooting 4, Melee 2",
        "Shooting lvl 4, Melee at 2",
        "Shooting (4) Melee (2)",
        "4 Shooting, 2 Melee",
        "4 in shooting and 2 in melee",
        "- Shooting 4\n• Melee - 2",
        "1. Shooting 4\n2. Melee 2",
        "1) Shooting 4 2) Melee 2",
        "**Shooting** 4, __Melee__: 2",
        "Shooting four, REF + Melee 2",
        "Shooting 4 + REF = 12 dice\nMelee 2 + REF = 10 dice",
    ],
)
def test_book_skills(typed):
    assert read_skills(typed) == {"Shooting": 4, "Melee": 2}


@pytest.mark.parametrize(
    ("typed", "book"),
    [
        ("Shoot", "Shooting"),
        ("Guns", "Shooting"),
        ("First Aid", "Medical"),
        ("Shouting", "Shooting"),
        ("Diving", "Drive"),
        ("Signing", "Singing"),
        ("Plot", "Pilot"),
        ("Mele", "Melee"),
    ],
)
def test_a_likeness_is_the_books_skill_or_a_new_one(typed, book):
    assert answers(skill_named, typed) == [book, typed]
    assert answers(read_skills, f"Law 1, {typed} 2") == [{"Law": 1, book: 2}, {"Law": 1, typed: 2}]
    assert skill_named(typed.lower(), [typed]) == exact_skill(typed) == typed


@pytest.mark.parametrize("typed", ["Language: French 2", "Language (French) 2", "French 2"])
def test_a_language_can_be_rolled_by_its_name(typed):
    (roll,) = parse("french", None, Vocabulary(character(skills=read_skills(typed)), {}))
    assert roll.reading == "INT 7 + French 2 = 9 dice"


def test_a_skill_with_no_level_is_refused():
    with pytest.raises(Refusal, match="“Shooting” needs one number"):
        read_skills("Shooting, Melee 3")


@pytest.mark.parametrize(
    "typed",
    [
        "7 STR, 8 REF, 5 BLD, 4 INT, 4 WIL, 3 APP",
        "STR (7) REF (8) BLD (5) INT (4) WIL (4) APP (3)",
        "Str. 7 Reflex 8 Bld. 5 Int. 4 Wil. 4 App. 3",
        "7-8-5-4-4-3",
        "REF STR BLD INT WIL APP\n8 7 5 4 4 3",
        "Stats: 7 8 5 4 4 3",
    ],
)
def test_stats_with_and_without_hp(typed):
    assert (read_stats(typed, HUMAN_STATS), read_scores(typed, HUMAN_STATS).hp()) == (STATS, None)
    for hp, means in {"HP 110": (110, 110), "80/110 hp": (80, 110)}.items():
        text = f"{typed} {hp}"
        assert (read_stats(text, HUMAN_STATS), read_scores(text, HUMAN_STATS).hp()) == (
            STATS,
            means,
        )


def test_another_games_stat_is_offered_and_the_hp_stands():
    def read(text):
        return read_stats(text, HUMAN_STATS), read_scores(text, HUMAN_STATS).hp()

    assert answers(read, "STR 7 DEX 8 BLD 5 INT 4 WIL 4 APP 3 HP 9") == [(STATS, (9, 9))]


def test_a_second_number_is_not_passed_over():
    with pytest.raises(Refusal, match="second number"):
        read_skills("Shooting 4 (now 5)")


def test_six_numbers_may_end_with_an_and():
    assert read_stats("7, 8, 5, 4, 4 and 3", HUMAN_STATS) == STATS


@pytest.mark.parametrize("level", ["60%", "2d10"])
def test_dice_or_a_percentage_is_no_level(level):
    with pytest.raises(Refusal, match=f"can't read “{level}”"):
        read_skills(f"Drive {level}")


def test_a_weapon_among_the_skills_is_asked_about():
    assert answers(read_skills, "Grenades 3") == [{"Athletics": 3}, {"Grenades": 3}]


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        ("Sharpshooter", "Shooting"),
        ("Swordsmanship", "Melee"),
        ("Hacker", "Computers"),
        ("Negotiator", "Diplomacy"),
        ("Streetfighter", "Melee"),
        ("Biologist", "Biology"),
    ],
)
def test_another_form_of_a_known_word_is_asked_about(typed, skill):
    assert answers(read_skills, f"{typed} 3") == [{skill: 3}, {typed: 3}]


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("shooting and melee at 3, medical at 1", {"Shooting": 3, "Melee": 3, "Medical": 1}),
        ("stealth & awareness 2 each", {"Stealth": 2, "Awareness": 2}),
        ("Shooting three and Melee two", {"Shooting": 3, "Melee": 2}),
        ("Shooting ••• Melee ••", {"Shooting": 3, "Melee": 2}),
        ("French and German 2", {"French": 2, "German": 2}),
        ('"Search and Rescue" 2', {"Search and Rescue": 2}),
        ("Janitor 4", {"Janitor": 4}),
        ("射撃４、料理３", {"射撃": 4, "料理": 3}),
        ("رماية ٤، طبخ ٣", {"رماية": 4, "طبخ": 3}),
    ],
)
def test_skills(typed, skills):
    assert read_skills(typed) == skills


def test_a_speciality_may_be_another_skill():
    assert after(read_skills, "Pilot: Groundcraft 3", "Drive") == {"Drive": 3}


def test_a_pool_is_no_level():
    with pytest.raises(Refusal, match="level alone"):
        read_skills("Shooting 8 (with REF)")


@pytest.mark.parametrize("level", ["d8", "2.5", "2,5"])
def test_a_die_or_a_fraction_is_no_level(level):
    with pytest.raises(Refusal, match=f"can't read “{level}”"):
        read_skills(f"Shooting {level}")


@pytest.mark.parametrize(
    "typed",
    [
        "[STR 7] [REF 8] [BLD 5] [INT 4] [WIL 4] [APP 3]",
        "[STR] 7 [REF] 8 [BLD] 5 [INT] 4 [WIL] 4 [APP] 3",
        "(STR 7) (REF 8) (BLD 5)\n(INT 4) (WIL 4) (APP 3)",
        "STR 7 (+2) REF 8 (+1) BLD 5 (+1) INT 4 (-1) WIL 4 (0) APP 3 (-1)",
        "STR 7 +1 REF 8 +2 BLD 5 +0 INT 4 -1 WIL 4 -1 APP 3 -1",
        "STR 7 REF 8 BLD 5 INT 4 WIL 4 APP 3 - 110 HP",
        "S7 R8 B5 I4 W4 A3",
        "7/8/5/4/4/3",
        "HP 90, 7 8 5 4 4 3",
        "90 HP, 7 8 5 4 4 3",
        "str 7 ref 8 bld 5 app 3, everything else 4",
    ],
)
def test_stats(typed):
    assert read_stats(typed, HUMAN_STATS) == STATS


@pytest.mark.parametrize("first", ["STR 5+2", "STR 6 -> 8", "STR 6 (8)", "STR 6/8"])
def test_a_second_figure_is_refused(first):
    with pytest.raises(Refusal, match="second number"):
        read_stats(f"{first} REF 6 BLD 7 INT 4 WIL 5 APP 3", HUMAN_STATS)


@pytest.mark.parametrize("name", ["Gossip", "Cooking", "Schießen", "Old Norse"])
def test_an_unknown_skill_is_new(name):
    assert read_skills(f"{name} 2 (WIL), Law 1") == {name: 2, "Law": 1}


def test_only_related_skills_are_offered():
    assert answers(skill_named, "Science") == ["Biology", "Chemistry", "Physics", "Science"]


def test_an_answer_about_one_skill_leaves_the_others():
    skills = after(read_skills, "guns 3 Gossip 1, 2 brawl", "Shooting", "Melee")
    assert skills == {"Shooting": 3, "Gossip": 1, "Melee": 2}


@pytest.mark.parametrize("typed", ["3 points left over", "XP 2", "2 left"])
def test_bookkeeping_is_no_skill(typed):
    with pytest.raises(Refusal, match="Only a GM"):
        read_skills(f"Shooting 4, {typed}")
