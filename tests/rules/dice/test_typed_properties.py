"""What holds for any text, tried on seeded heaps of the pieces that people type."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from bot.cards.dice.rolls import reading
from bot.cards.rulebook.topics import topic_named
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Roller
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.name_lists import read_names
from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.held import held_item, held_weapon
from bot.rules.sheets.natural_attacks import read_attacks
from bot.rules.sheets.paper import read_skills, read_some_stats
from bot.rules.sheets.pasted import read_sheet
from bot.rules.sheets.shopping import read_wishes
from bot.rules.sheets.skills import skill_named
from tests.support import Scripted, character

SHEET = character(
    gear="flak jacket, smg, 2 smg ammo, grenade, stun grenade",
    skills={"Shooting": 3, "Fast-talk": 4, "Ancient Greek": 1},
)
ODD = [*"\"“'()[],;:.-+*/#@!?=<>&|·×²٣İß🎲\n\t", "\u200b", "9" * 12, "0", "1", "2", "7", "15"]
STARTS = "8|8 7|5+3|1d20|2d6|4d6|8d10|4dF|d100|ref|shooting|fast talk|ancient greek|snipe|(2d6+3)"
ROLLS = (
    f"{STARTS}|+1|-2|+ 1d4|*2|/2|x3|x|!|!!|kh1|dl1|rr1|ro<3|e5|min2|max3|>=5|<=11|=3|t7|f1|[fire]"
    "|fire|the door|grey|vs|vs 7|at|diff|+1 diff|long range|close range|adv|twice|secret|and|with"
    "|plus|take highest|reroll ones|exploding|half|penalty|dice|total|int|awareness|sneak|will|c"
    "|/r|roll|character:Bo|guards|hard|3 times|d7"
).split("|")
SHEETS = (
    "STR 7|REF|8 BLD|DEX 5|HP 90|hp|Shooting|Shoot 3|Guns|Melee (sword) 2|French|Language:|lvl|and"
    "|Skills:|Name:|Gear:|Stats:|Notes:|three|1.|**|7 8 5 4 4 3|pistol|\n|\n"
).split("|")
GEAR = (
    "pistol|smg|rifle|grenade|AK-47|rocket|mace|helmet|anvil|rope|ammo|mags|30 rounds|spare|with"
    "|and|a pair of|x2|20 kg|50 ft|3d10|2d10|melee|ranged|stun|burst 3|burst|AV 10|for|,|,|Grey"
).split("|")


def roll(text):
    return parse(text, None, Vocabulary(SHEET, {"snipe": "shooting 8 # from the roof"}))


def rolled(text):
    return [Roller(Scripted(seed=1)).roll(each) for each in roll(text)]


READERS = {
    "rolls": (rolled, ROLLS, STARTS.split("|")),
    "stats": (lambda text: read_some_stats(text, (2, 10)), SHEETS, SHEETS),
    "skills": (read_skills, SHEETS, SHEETS),
    "skill": (skill_named, SHEETS, SHEETS),
    "sheet": (read_sheet, SHEETS, SHEETS),
    "gear": (lambda text: read_wishes(text, BOOK_GEAR), GEAR, GEAR),
    "attacks": (read_attacks, GEAR, GEAR),
    "item": (lambda text: held_item("item", text, SHEET.gear), GEAR, GEAR),
    "weapon": (lambda text: held_weapon("weapon", text, SHEET.weapons), GEAR, GEAR),
    "names": (lambda text: read_names(text, ["Grey 1", "Grey 2", "a, b"]), GEAR, GEAR),
    "rules": (topic_named, GEAR, GEAR),
}
MOST_PIECES = 5


def texts(pieces, starts, count, seed=1):
    random = Random(seed)
    for _ in range(count):
        text = random.choice(starts if random.random() < 0.8 else pieces + ODD)
        for _ in range(random.randrange(MOST_PIECES)):
            piece = random.choice(pieces if random.random() < 0.8 else ODD)
            text += random.choice(["", " ", " ", " "]) + piece
        yield text


def settle(reader, text, asked=()):
    """Press every button, and those that it leads to: of a long row, only the first and last."""
    assert text not in asked, asked
    assert len(asked) <= MOST_PIECES + 2, asked
    try:
        reader(text)
    except Question as question:
        questions = [question]
    except Refusal:
        return
    else:
        return
    for question in questions:
        assert question.typed == text
        assert 1 <= len(question.readings) <= (5 if reader is READERS["rolls"][0] else 16), text
        first, *others = question.readings
        for each in [first, *(others[-1:] if asked and others[4:] else others)]:
            assert 0 < len(each.label) <= 80, text
            settle(reader, each.text, (*asked, text))


@pytest.mark.parametrize("name", READERS)
def test_any_text_is_read_or_refused_or_asked_about_and_the_questions_end(name):
    reader, pieces, starts = READERS[name]
    for text in ["", " ", *ODD, *texts(pieces, starts, 2_000 if name == "rolls" else 400)]:
        settle(reader, text)


def test_the_reading_on_a_card_typed_back_in_is_the_same_roll():
    rolls = []
    for text in texts(ROLLS, STARTS.split("|"), 6_000):
        with suppress(Refusal):
            rolls += roll(text)[:1]
    assert {each.kind for each in rolls} == {"sum", "against", "count", "pool", "pool or sum"}
    assert any(each.penalty for each in rolls)
    for each in rolls:
        assert roll(reading(each)) == [replace(each, comment="")], reading(each)
