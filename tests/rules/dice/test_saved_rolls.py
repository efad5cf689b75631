"""Macros and damage never change their meaning unannounced."""

import pytest

from bot.cards.dice.rolls import reading
from bot.rules.dice.notation.parser import as_plain_notation, parse
from bot.rules.dice.notation.terms import spell
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.fight.damage import read_sum
from bot.rules.refusal import OlderMacros, Refusal
from tests.support import character

SHEET = character(skills={"Shooting": 3})  # STR 6, REF 5


def use(text):
    return parse("saved", None, Vocabulary(SHEET, {"saved": text}))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("8", "8"),
        ("8 x3 climbing", "3x 8 # climbing"),
        ("shooting long range", "Shooting @8"),
        ("ref 5 + shooting 3 +1 diff", "REF+Shooting, difficulty +1"),
        ("5+3 +1 diff", "5+3, difficulty +1"),
        ("Attack: 1d20+5 adv vs 15", "2d20kh1+5, total ≥ 15 # Attack"),
        ("2d6 fire + 1d4 cold", "2d6[fire]+1d4[cold]"),
        ("8 [long]", '8["long"]'),
        ("1d20 to hit; 2W6/2 # half; or not", "1d20 # to hit; 2d6÷2 # half, or not"),
        ("pick: a map, 1d6 coins", 'pick: a map, "1d6 coins"'),
    ],
)
def test_plain_notation_keeps_names_and_marks_comments_and_adds_no_difficulty(typed, plain):
    assert as_plain_notation(typed, Vocabulary(SHEET, {})) == plain


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("5d6!>4", "5d6!≥5, counting successes"),
        ("5d10x10", "5d10 × 10"),
        ("8d10>6", "8d10≥7, counting successes"),
        ("6 harder by 1", "6 dice, difficulty 7"),
        ("8/2", "8 ÷ 2 = 4 dice, difficulty 6"),
        ("str x2", "STR 6 × 2 = 12 dice, difficulty 6"),
        ("1d20 - str", "1d20 − STR 6"),
        ("ref 9 + shooting 1", "REF 5 + Shooting 3 = 8 dice, difficulty 6"),
        ("shooting long range", "REF 5 + Shooting 3 = 8 dice, difficulty 8"),
        ('8 "two harder" # secret', "8 dice, difficulty 6"),
        ("2d6[fire] + 1d4[cold]", "2d6[fire] + 1d4[cold]"),
    ],
)
def test_an_older_macro_with_no_words_left_over_keeps_its_meaning_unasked(text, means):
    assert [reading(roll) for roll in use(text)] == [means]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("2d6 fire damage", "2d6 # fire damage"),
        ("6 lose a die", "6 # lose a die"),
        ("Advantage: 1d20", "1d20 # Advantage"),
        ("2d20 highest + 1d4", '2d20["highest"]+1d4'),
        ("8[long]", '8["long"]'),
        ("pick: 1d6, piercing", 'pick: "1d6", piercing'),
    ],
)
def test_an_older_macro_with_words_left_over_is_shown_with_its_new_reading(text, plain):
    with pytest.raises(OlderMacros) as asked:
        use(text)
    assert [(each.text, each.plain) for each in asked.value.rewrites] == [(text, plain)]
    assert use(plain)


def test_a_roll_after_a_comment_is_still_a_roll_once_it_is_saved():
    plain = as_plain_notation("8 climb; 8 +1 diff; (5+3); -1d6", Vocabulary(SHEET, {}))
    assert [(roll.dice, roll.difficulty) for roll in use(plain)] == [(8, 6), (8, 7), (8, 6), (1, 0)]


def test_an_older_macro_that_can_no_longer_be_read_is_shown():
    with pytest.raises(Refusal, match="Your macro saved is “just shooting”"):
        use("just shooting")


@pytest.mark.parametrize(
    ("text", "means"),
    [("5d10x10", "5d10 × 10"), ("3d10+5 x2", "3d10 + 5 × 2"), ("2×3d6e≥5−1", "2 × 3d6e≥5 − 1")],
)
def test_damage_is_never_asked_about(text, means):
    assert spell(read_sum(text)) == means
