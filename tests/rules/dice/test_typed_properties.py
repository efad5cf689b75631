"""What holds for any roll, tried on seeded heaps of the pieces that people type."""

import time
from contextlib import suppress
from functools import partial
from random import Random
from timeit import timeit

import pytest
from msgspec.structs import replace

from bot.cards.dice.rolls import reading
from bot.rules import limits
from bot.rules.dice.notation.parser import as_plain_notation, parse
from bot.rules.dice.notation.roller import Roller
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.refusal import OlderMacros, Question, Refusal
from tests.support import Scripted, character

SHEET = character(gear="flak jacket", skills={"Shooting": 3, "Fast-talk": 4, "Ancient Greek": 1})
MENTION = "<@123456789012345678>"
ODD = [*"\"“'`()[],;:.-−+*/#@!?=<>&|·×²٣İß🎲、\n\t", "\u200b", "9" * 12, "0", "1", "2", "7", "15"]
STARTS = (
    "8|8 7|5+3|1d20|2d6|4d6|8d10|4dF|d100|ref|shooting|fast talk|ancient greek|snipe|(2d6+3)|3w6"
    "|pick: a, b|Attack: 1d20|I duck [[1d20]]|[2d6]|d66|3x 8"
).split("|")
PIECES = STARTS + (
    "+1|-2|+ 1d4|*2|/2|x3|x|!|!!|kh1|dl1|rr1|ro<3|e5|min2|max3|>=5|<=11|=3|>6|t7|f1|s|[fire]|fire"
    "|the door|Grey|прыжок|跳ぶ|vs|vs 7|at|at 5|diff|+1 diff|long range|adv|twice|secret|and|with"
    "|plus|take highest|reroll 1s once|exploding|sorted|half|round up|dice|total|int|awareness"
    f'|sneak|will|/r|roll|3 times|2 extra dice|d7|k6|; 8|# note|"as typed"|- str|{MENTION}'
).split("|")
MOST_PIECES = 5


def words(**macros):
    return Vocabulary(SHEET, {"snipe": "shooting 8 # from the roof", **macros})


def texts(count):
    random = Random(1)
    for _ in range(count):
        text = random.choice(STARTS if random.random() < 0.8 else PIECES + ODD)
        for _ in range(random.randrange(MOST_PIECES)):
            piece = random.choice(PIECES if random.random() < 0.8 else ODD)
            text += random.choice(["", " ", " ", " "]) + piece
        yield text


def readable(count):
    """The texts that go straight through, each with its rolls."""
    found = {}
    for text in texts(count):
        with suppress(Refusal):
            found[text] = parse(text, None, words())
    return found


def without_comments(rolls):
    return [replace(each, comment="") for each in rolls]


def settle(text, asked=()):
    """Press every button, and those that it leads to. Returns how many there were."""
    assert text not in asked and len(asked) <= MOST_PIECES + 2, asked
    try:
        for each in parse(text, None, words()):
            Roller(Scripted(seed=1)).roll(each)
    except Question as question:
        readings = question.readings
        typed = question.typed
    except Refusal:
        return 0
    else:
        return 0
    assert typed == text
    assert 1 <= len(readings) <= 5 and all(0 < len(each.label) <= 80 for each in readings), text
    return sum(1 + settle(each.text, (*asked, text)) for each in readings)


def test_any_text_is_read_or_refused_and_answering_its_questions_comes_to_an_end():
    assert sum(map(settle, ["", " ", *ODD, *texts(3_000)])) > 500


@pytest.mark.parametrize("start", ["", "8 ", "shooting ", "1d20 a ", "pick: ", "a [[", "8 #"])
def test_the_longest_text_is_read_or_refused_quickly(start):
    vocabulary = words()

    def read(text):
        with suppress(Refusal):
            parse(text, None, vocabulary)

    for piece in [*PIECES, *ODD, " ", "a", "a:", "a;", "[[", "[d6]", '"a" ']:
        for filler in piece, f"{piece} ":
            text = (start + filler * limits.ROLL_LENGTH)[: limits.ROLL_LENGTH]
            # timeit stops the garbage collector, whose pauses depend on the tests that ran before.
            assert timeit(partial(read, text), timer=time.thread_time, number=1) < 0.1, text


def test_the_reading_on_a_card_typed_back_in_is_the_same_roll():
    rolls = [rolls[0] for rolls in readable(4_000).values()]
    kinds = {"sum", "against", "count", "pool", "pool or sum", "pick"}
    assert {each.kind for each in rolls} == kinds and any(each.penalty for each in rolls)
    for each in rolls:
        assert parse(reading(each), None, words()) == without_comments([each]), reading(each)


def test_a_macro_rolls_what_was_typed_and_is_never_asked_about():
    for text, rolls in readable(3_000).items():
        if "snipe" not in text:
            plain = as_plain_notation(text, words())
            saved = parse("saved", None, words(saved=plain))
            assert list(map(numbers, saved)) == list(map(numbers, rolls)), (text, plain)


def test_one_tap_settles_any_older_macro():
    rewrites = []
    for text in texts(3_000):
        try:
            parse("older", None, words(older=text))
        except OlderMacros as asked:
            rewrites += asked.rewrites
        except Refusal:
            pass
    assert len(rewrites) > 500
    for each in rewrites:
        assert parse("older", None, words(older=each.plain)), each


def numbers(roll):
    """Its reading, less the quotes that a macro may put around a label."""
    return reading(roll).replace('"', "")
