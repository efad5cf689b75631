"""What holds for any text, tried on seeded heaps of the pieces that people type."""

import time
from contextlib import suppress
from random import Random

import pytest

from bot.cards.sheets.gear import wish_lines
from bot.cards.text import plain
from bot.rules.reading.attacks import read_attacks
from bot.rules.reading.gear import read_gear
from bot.rules.reading.held import held_item, held_weapon
from bot.rules.reading.scores import read_scores, read_skills
from bot.rules.reading.sheet_fields import Fields, read_fields
from bot.rules.reading.sheets import sort_paste
from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.skills import skill_named
from tests.support import character

HELD = character(gear="flak jacket, smg, 2 smg ammo, grenade, stun grenade")
ODD = [*"\"“'()[],;:.-+*/#@!?=<>&|·×²٣İßſ🎲\n\t", "\u200b", "9" * 12, "0", "1", "2", "7", "15"]
SCORES = (
    "STR 7|REF|8 BLD|DEX 5|HP 90|hp|max|Shooting|Shoot 3|Guns|Melee (sword) 2|French 1|Language:"
    "|lvl|and|at|three|1.|**|7 8 5 4 4 3|(+2)|Law 2|,|\n"
).split("|")
GEAR = (
    "pistol|smg|rifle|grenade|grenades|AK-47|mace|kevlar vest|anvil|dollars|ammo|mags|30 rounds"
    "|spare|with|and|as|as club|a pair of|x2|20 kg|50 ft|3d10|2d10|melee|ranged|stun|burst 3"
    "|AV 8|for|each|(2)|(12)|6/8|(1 stun, 2 HE)|Ammo:|Spare mags:|empty|box of|2|30|,|,"
).split("|")
SHEETS = [*SCORES, *GEAR[:12], "Skills:", "Name:", "Gear:", "Stats:", "Notes:", "Doc", "\n", "\n"]
MOST_PIECES = 6


def paste(text):
    return read_fields(sort_paste(text, BOOK_GEAR)[0], BOOK_GEAR)


READERS = {
    "stats": (lambda text: read_scores(text, (2, 10)).hp(), SCORES),
    "skills": (read_skills, SCORES),
    "skill": (skill_named, SCORES),
    "gear": (lambda text: read_gear(text, BOOK_GEAR), GEAR),
    "attacks": (read_attacks, GEAR),
    "item": (lambda text: held_item("item", text, HELD.gear), GEAR),
    "weapon": (lambda text: held_weapon("weapon", text, HELD.weapons), GEAR),
    "stats field": (lambda text: read_fields(Fields(stats=text), BOOK_GEAR), SCORES),
    "skills field": (lambda text: read_fields(Fields(skills=text), BOOK_GEAR), SCORES),
    "gear field": (lambda text: read_fields(Fields(gear=text), BOOK_GEAR), GEAR),
}


def texts(pieces, count, most=MOST_PIECES, seed=1):
    random = Random(seed)
    for _ in range(count):
        chosen = (
            random.choice(pieces if random.random() < 0.85 else ODD)
            for _ in range(random.randint(1, most))
        )
        yield "".join(random.choice(["", " ", " ", " ", " "]) + piece for piece in chosen)


def settle(reader, text, asked=()):
    """Press every button, and those that it leads to: of a long row, only the first and last."""
    assert text not in asked and len(asked) <= MOST_PIECES + 2, asked
    try:
        reader(text)
    except Question as raised:
        question = raised
    except Refusal:
        return
    else:
        return
    assert question.typed == text
    first, *others = question.readings
    for each in [first, *(others[-1:] if asked else others)]:
        assert 0 < len(each.label) <= 80, text
        settle(reader, each.text, (*asked, text))


@pytest.mark.parametrize("name", READERS)
def test_any_text_is_read_or_refused_or_asked_about_and_the_questions_end(name):
    reader, pieces = READERS[name]
    for text in ["", " ", *ODD, *texts(pieces, 500)]:
        settle(reader, text)


def test_the_gear_on_a_card_typed_back_in_is_the_same_gear():
    items = []
    for text in texts(GEAR, 1_500):
        with suppress(Refusal):
            items += read_gear(text, BOOK_GEAR)
    assert all(
        any(map(kind, items))
        for kind in (lambda i: i.fired, lambda i: i.wear, lambda i: i.counts_as)
    )
    for item in dict.fromkeys(items):
        # A name that is itself notation is meant as typed only in quotes.
        (line,) = map(plain, wish_lines([item], BOOK_GEAR))
        is_stock = any(item.name in (each.name, f"{each.name} ammo") for each in BOOK_GEAR)
        if '"' not in item.name:
            typed = line if is_stock else line.replace(item.name, f'"{item.name}"', 1)
            assert read_gear(typed, BOOK_GEAR) == [item], typed


def test_a_paste_is_never_refused_and_its_edit_form_reads_as_the_same_sheet():
    sheets = []
    for text in texts(SHEETS, 600, most=15):
        with suppress(Question):
            sheets.append(paste(text))
    assert any(each.stats and each.skills and each.items for each in sheets)
    for sheet in sheets:
        again = read_fields(sheet.fields(), BOOK_GEAR)
        again.problems = sheet.problems
        assert again == sheet


@pytest.mark.parametrize("name", [*READERS, "paste"])
def test_the_longest_text_is_read_or_refused_quickly(name):
    reader, pieces = READERS.get(name, (paste, SHEETS))
    heaps = [(piece + gap) * 4000 for piece in [*pieces[::4], *ODD[::3]] for gap in ("", " ", ", ")]
    for text in [*heaps, *texts(pieces, 10, most=1000)]:
        for length in (290, 4000):
            start = time.process_time()
            with suppress(Refusal):
                reader(text[:length])
            assert time.process_time() - start < 0.5, text[:40]
