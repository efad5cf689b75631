"""The last guard: unmarked words are a comment only if they read as part of the story."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.rules.dice.notation import lexicon
from bot.rules.dice.notation.offers import offers, other_stat
from bot.rules.dice.notation.story import story_and_unknown, words_of
from bot.rules.dice.notation.terms import Arithmetic, throws_in
from bot.rules.dice.pool import CALLED_SHOT, EASIEST_HEAD_SHOT, RANGES
from bot.rules.words import NUMBER_WORDS

if TYPE_CHECKING:
    from bot.rules.dice.notation.remarks import Remarks

_CLAUSE = re.compile(r"\w(?:[^,:()\[\].!?…|\"]|(?<=\d)[,.:](?=\d)|(?<=\b\w)\.(?=\w\b))*(?<! )")
_FOR_SEVERAL = re.compile(r"\bfor [A-Z]\w+(?:, [A-Z]\w+)*,? (?:and|&) [A-Z]\w+")
_SHORTHAND = 2  # letters; an unknown word of this length may be a switch


def check(remarks: "Remarks") -> None:
    """Ask about the first clause of the stretch that may have been meant to change the roll."""
    sums = remarks.sums
    if several := _FOR_SEVERAL.search(sums.typed, *remarks.stretch):
        said, times = several[0], several[0].count(", ") - several[0].count(", and") + 2
        sums.doubt(
            "Is that a roll for each of them?",
            sums.reading(f"Roll {times} times", *several.span(), f', {times} times, "{said}"'),
            remarks.as_comment(*several.span()),
        )
    for clause in _CLAUSE.finditer(sums.text, *remarks.stretch):
        words = words_of(clause[0], _harmless(remarks))
        if _unexplained(remarks, words, clause):
            start, end = clause.span()
            readings = [remarks.as_comment(start, end)]
            if lexicon.SECRECY.intersection(words):
                hidden = replace(readings[0], label="Roll in secret", options={"secret": True})
                readings.insert(0, hidden)
            elif _calls_a_shot(remarks, clause[0]):
                head = not remarks.level_at and "head" in clause[0]
                level = f"difficulty {EASIEST_HEAD_SHOT if head else f'+{CALLED_SHOT}'}"
                called = f'"{sums.typed[start:end]}", {level},'
                readings.insert(0, sums.reading(f"A called shot: {level}", start, end, called))
            elif remarks.may_be_pool and (lexicon.DISTANCE | lexicon.POSITION).intersection(words):
                said = f'"{sums.typed[start:end]}"'
                readings[:0] = [
                    sums.reading(at.capitalize(), start, end, f"{said} at {at} range")
                    for at in (() if remarks.level_at else RANGES)
                ]
            if len(readings) == 1:
                readings[:0] = offers(remarks, start, end)
            sums.doubt(
                f"I can't tell whether {remarks.quote(start, end)} changes the roll, or is just a "
                "comment. If no button fits, write that part in notation.",
                *readings,
            )


def _harmless(remarks: "Remarks") -> frozenset[str]:
    """The cues that this roll already explains."""
    harmless = lexicon.HARDNESS if remarks.has_level else frozenset()
    return harmless | lexicon.STEALTHY if "Stealth" in remarks.scores else harmless


def _unexplained(remarks: "Remarks", words: list[str], clause: re.Match[str]) -> bool:
    """Whether the clause may be an instruction, and is not plainly story."""
    if words == ["bonus"] and isinstance(remarks.written.term, Arithmetic):
        return False
    text = remarks.sums.text
    beside = text[: clause.start()].rstrip()[-1:] + text[clause.end() :].lstrip()[:1]
    if '"' in beside and len(words) <= 2:  # what is left of a clause that was already asked about
        return False
    story, unknown = story_and_unknown(words, remarks.sums.typed[slice(*clause.span())])
    return (
        _weight(remarks, words, story) > sum(word not in lexicon.FILLERS for word in story)
        or bool(unknown and not story)
        or _has_loose_number(words, story)
        or bool(other_stat(remarks, words))
        or _gives_an_order(remarks, words, unknown)
        or _calls_a_shot(remarks, clause[0])
    )


def _calls_a_shot(remarks: "Remarks", clause: str) -> bool:
    """A punch in the face is story, but a head shot is harder, unless its difficulty is given."""
    words = clause.split()
    aimed = "Shooting" in remarks.scores or "headshot" in words or lexicon.AIMING & {*words}
    called = bool(aimed and lexicon.BODY & {*words}) or ("called", "shot") in pairwise(words)
    by_range = remarks.level_at and not remarks.sums.text[remarks.level_at[1] - 1].isdigit()
    return called and remarks.may_be_pool and bool(by_range or not remarks.has_level)


def _with_neighbours(words: list[str]) -> Iterator[tuple[str, str, str]]:
    return zip(["", *words], words, [*words[1:], ""], strict=False)


def _weight(remarks: "Remarks", words: list[str], story: list[str]) -> int:
    """Of the cues. Distance matters only to a shot, and "the eyes" and "two guards" are things."""
    shot = "Shooting" in remarks.scores or (remarks.may_be_pool and not remarks.scores)
    weights = [
        2 if word in lexicon.STRONG_CUES else before != "the" or word in lexicon.OUT_OF_STORY
        for before, word, after in _with_neighbours(words)
        if word in lexicon.CUES and not (word in NUMBER_WORDS and before and after in story)
        if shot or word not in lexicon.DISTANCE
        if word not in lexicon.ONLOOKERS or before in lexicon.BEFORE_ONLOOKERS
    ]
    return sum(weights)


def _has_loose_number(words: list[str], story: list[str]) -> bool:
    """In a story, a number counts something, as in "two flights", or names it: "the big one"."""
    for before, word, after in _with_neighbours(words):
        if word in NUMBER_WORDS and after not in story and before not in lexicon.NUMBERED:
            named = before in story or before in lexicon.DETERMINERS or before in ("no", "which")
            if word != "one" or not named or after in lexicon.SUMS | {"off", "for"}:
                return True
    return False


def _gives_an_order(remarks: "Remarks", words: list[str], unknown: list[str]) -> bool:
    """Whether these hold something that no amount of story explains."""
    weighty = _weighty_words(remarks)
    for before, word in pairwise(["", *(word for word in words if word != "the")]):
        if (
            word in weighty
            or (word in unknown and (before in lexicon.WITH or len(word) == _SHORTHAND))
            or any(before in firsts and word in seconds for firsts, seconds in lexicon.PAIRS)
        ):
            return True
    together = (
        one.intersection(words) and other.intersection(words) for one, other in lexicon.TOGETHER
    )
    halved = remarks.sums.has_dice and ("in", "half") in pairwise(words)
    return any(together) or halved or words == ["a"] or (words == ["again"] and not remarks.scores)


def _weighty_words(remarks: "Remarks") -> frozenset[str]:
    """Those that could change this kind of roll, wherever they stand."""
    weighty, throws = lexicon.RULE_WORDS, throws_in(remarks.written.term)
    if "Shooting" in remarks.scores and not remarks.level_at:
        weighty |= lexicon.DISTANCE | lexicon.POSITION | lexicon.HINDRANCES
    if any(throw.count > 1 and not throw.keep for throw in throws):
        weighty |= lexicon.CHOICE
    if len(throws) == 1 and throws[0].text.replace("d", "").isdigit():
        weighty |= lexicon.FEATURES | (lexicon.D20_FEATURES if throws[0].sides == 20 else set())
    return weighty
