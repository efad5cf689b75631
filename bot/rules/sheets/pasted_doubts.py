"""Asking about a line of a pasted sheet that has no place, but looks like skills or gear."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.known_words import OTHER_SKILLS
from bot.rules.names import split_list
from bot.rules.refusal import Question, Reading
from bot.rules.sheets.pasted_headings import LABEL
from bot.rules.sheets.pasted_lines import names_gear
from bot.rules.sheets.pasted_parts import Part
from bot.rules.sheets.skill_words import BOOKKEEPING, FIELDS
from bot.rules.sheets.skills import SKILL_WORDS, skill_key
from bot.rules.words import SMALL_WORDS, is_plain

_LONGEST_ITEM = 3  # words
_LEVEL = re.compile(r"\b\d\b")
_SCORES = re.compile(r"(?:[^\W\d][^\d,;:]{1,25}[ :]\d(?:[,;] |$))+")
_LONE_SCORE = re.compile(r"[^\d,;]+\d+")
_WISH = re.compile(r"(?i).*\b(?:like|want|need|have|has|carry|carries|wear|wears) (?=an? |\d)")


def check_is_a_note(text: str, part: Part, gear: list[Part]) -> None:
    """`gear` is the parts that are gear, beside which any short line may be more of it."""
    said = text[part.start : part.end]
    if part.heading or part.in_notes or text[part.start - 1 : part.start] not in ("", "\n"):
        return
    label = LABEL.match(said)
    rest = said[label.end() :].strip() if label else said
    wish = _WISH.match(rest)
    things = rest[wish.end() :] if wish else rest
    beside = any(part.start - 1 == each.end or part.end + 1 == each.start for each in gear)
    short = said == rest and said.islower() and is_plain(said.split(), _LONGEST_ITEM, SMALL_WORDS)
    scores = _SCORES.fullmatch(rest) and BOOKKEEPING.isdisjoint(rest.lower().split())
    if scores or _has_skill_and_level(rest):
        reading = Reading("Skills", f"Skills: {rest}")
    elif any(map(names_gear, split_list(things.replace(" and ", ", ")))) or (
        beside and short and said[-1] != "."
    ):
        reading = Reading("Gear", f"Gear: {things}")
    else:
        return
    cause = f"Is “{said[:60]}” {reading.label.lower()} for the sheet, or only a note?"
    readings = [reading, Reading("A note", f"Notes: {said}")]
    # "Kills 3" is more often a note, and so is whatever has a label of its own.
    likely = not label and (reading.label == "Gear" or _has_skill_and_level(rest))
    raise Question(cause, said, readings if likely else readings[::-1])


@contextmanager
def or_a_note(said: str, part: Part) -> Iterator[None]:
    """With no heading on its line, a lone score such as "Kills 4" may be no skill at all."""
    try:
        yield
    except Question as asked:
        if part.heading or not _LONE_SCORE.fullmatch(said):
            raise
        readings = [*asked.readings, Reading("A note", f"Notes: {said}")]
        raise Question(asked.message, said, readings, asked.about, asked.guess) from None


def _has_skill_and_level(line: str) -> bool:
    words = re.findall(r"[\w-]+", line)
    return bool(_LEVEL.search(line)) and any(
        skill_key(word) in SKILL_WORDS or word.lower() in OTHER_SKILLS or word.lower() in FIELDS
        for word in words
    )
