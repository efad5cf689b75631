"""Names with numbers, as on a paper sheet: "STR 7, REF 8", "3 Shooting", "STR REF / 7 8"."""

import re
from itertools import groupby
from typing import NamedTuple

from bot.rules import limits
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.skill_words import LANGUAGE
from bot.rules.sheets.skills import SKILL_WORDS, skill_key
from bot.rules.words import ANY_NUMBER_WORD, NUMBER_WORDS, number_in, plain_text

_CHOSE = r"(?:put(?:ting)?|spen[dt]|took|take|have|has|got|want|chose|picked)"
_HEADING = re.compile(
    r"(?im)^(?:my )?(?:stat|skill|attribute|characteristic)s\b(?: are)?[ :=-]*"
    rf"|^(?:i|s?he)(?:'ll|'d|'ve|'m| will)? {_CHOSE} (?=\w)|^{_CHOSE} (?=\d)"
)
_DOTS = re.compile(
    r"(?m)(?P<filled>[●★]++|•{2,}+|•(?! [A-Za-z]))[○◦☆]*(?: (?P<number>\d+)$|(?=[ ,;]|$))"
)
# What follows a level and changes nothing: "4 (REF)", "4/10", "4 pts", "4 + REF = 12 dice".
_ASIDE = re.compile(
    r"(?i)(?<=\d)(?: ?\+ ?[a-z]{3} = \d+ (?:dice|die)| ?\((?!\d+\)|[-+]\d*+[^)])[^()\n]{0,40}\)"
    r"|(?<!/\d)(?<!/10)/10\b(?!/)| ?(?:pts?|points?|ranks?|levels?|dots?|each)\b)"
)
# A number in brackets may be the score that counts, unless it is only the player's working.
_WORKING = re.compile(
    r"(?i)\b(?:pool|dice|was|from|pts?|points?|xp|total|costs?|years?)\b|kg\b|\dd\d"
)
_NOT_A_LEVEL = re.compile(r"(?i) ?\((?:\D*\b(?:pool|dice|total|incl\w*)|with [a-z]{3})\b\D*\)")
_WORD_NUMBER = rf"(?:{ANY_NUMBER_WORD})"
_TOKEN = re.compile(
    rf"""(?P<gap>[,;|·•\n])
    | (?P<unreadable>\d+(?:[.d]\d+|\ ?%)|\bd\d+)
    | (?P<negative>(?<![\w)-])-\d+)
    | [(\[]?(?P<number>\d+|\b{_WORD_NUMBER}(?=[,;\n]|$|\ and\ ))[)\]]?
    | (?:and\ |&\ )?(?P<name>"[^"\n]+"
        | [^\W\d_](?:(?![(\[]\d|\bd\d|\ -\d|\ "|\ {_WORD_NUMBER}(?:[,;\n]|$|\ and\ ))
            [^\d,;|·•\n])*)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Not the small words of a sentence, nor the second name in "Strength (STR)".
_ONE_WORD = re.compile(
    r"(?i)(?<![a-z] \()(?!(?:and|is|of|in|into|on|to|at|i put|put|the|my)\b)\b[^\W\d_]+"
)


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text.isdecimal() or self.text.lower() in NUMBER_WORDS


class Scored(NamedTuple):
    name: str
    number: int
    before: str  # the text on each side of the name, for a question to put another between
    after: str


def read_scores(typed: str, example: str, *, one_word_names: bool = False) -> list[Scored]:
    text = _HEADING.sub("", plain_text(typed))
    text = dots_as_numbers(text)
    # Asides are blanked and not cut, so that an answer to a question still has them.
    entries = _entries(_ASIDE.sub(_passed_over, text), example, one_word_names=one_word_names)
    tokens = [token for entry in entries for token in entry]
    names = [token for token in tokens if not token.is_number]
    numbers = [token for token in tokens if token.is_number]
    # Either way round, the nth name goes with the nth number. What needs checking is that none
    # is missing: in "Shooting, Melee 3 4" there is no telling.
    in_turn = all(map(_paired, entries)) or _paired(tokens)
    if not (in_turn or (len(names) == len(numbers) and tokens == names + numbers)):
        odd = next(entry for entry in entries if not _paired(entry))
        said = text[odd[0].start : odd[-1].end][:40]
        cause = f"“{said}” needs one number for each name. Write it like this: {example}"
        lone = all(_paired(entry) or not (entry[1:] or entry[0].is_number) for entry in entries)
        labelled = ":" in said and not LANGUAGE.fullmatch(said)  # as in "Sidekick: Pip"
        if lone and numbers and not (one_word_names or labelled):
            raise Question(cause, typed, _levels_for(odd[0], text, numbers), said)
        raise Refusal(cause)
    return [
        Scored(name.text, number_in(number.text), text[: name.start], text[name.end :])
        for name, number in zip(names, numbers, strict=True)
    ]


def _levels_for(name: Token, text: str, numbers: list[Token]) -> list[Reading]:
    """In "English, German 2" the first may have no level, or share the next, or lack its own."""
    before, after = text[: name.start], text[name.end :]
    shared = [number_in(number.text) for number in numbers if number.start > name.start][:1]
    levels = [
        Reading(f"{name.text[:30]} {level}", f"{before}{name.text} {level}{after}")
        for level in list(dict.fromkeys([*shared, 1, 2, 3, 4]))[:4]
    ]
    without = Reading("Leave it out", before + after.lstrip(" ,;"))
    return [*levels, without] if skill_key(name.text) in SKILL_WORDS else [without, *levels]


def _passed_over(aside: re.Match[str]) -> str:
    if _NOT_A_LEVEL.fullmatch(aside[0]):
        raise Refusal(f"“{aside[0].strip()}” makes that more than a level. Give the level alone.")
    if "(" in aside[0] and re.search(r"\d", aside[0]) and not _WORKING.search(aside[0]):
        raise Refusal(f"“{aside[0].strip()}” gives a second number. Give just the one that counts.")
    return " " * len(aside[0])


def dots_as_numbers(text: str) -> str:
    """Read ●●●○○ as 3. A number after the dots only repeats them."""
    return _DOTS.sub(lambda dots: dots["number"] or str(len(dots["filled"])), text)


def _entries(text: str, example: str, *, one_word_names: bool) -> list[list[Token]]:
    tokens: list[Token | None] = []
    for found in _TOKEN.finditer(text):
        if found["unreadable"] or len(found["number"] or "") > 9:
            raise Refusal(f"I can't read “{found[0][:30]}”. Write it like this: {example}")
        if found["negative"]:
            raise Refusal(f"{found[0][:30]}: a score can't be negative.")
        if found["gap"]:
            tokens.append(None)
        elif found["number"]:
            tokens.append(Token(found["number"], *found.span()))
        else:
            tokens += _names(found, one_word_names=one_word_names)
        limits.at_most(len(tokens) // 5, limits.SKILLS, "scores in one list")
    return [list(filter(None, entry)) for real, entry in groupby(tokens, bool) if real]


def _names(found: re.Match[str], *, one_word_names: bool) -> list[Token]:
    name, start = found["name"].rstrip(" :=-+/.>&").removesuffix(" and"), found.start("name")
    if not one_word_names:
        return [Token(name, start, start + len(name))]
    words = _ONE_WORD.finditer(name)
    return [Token(word[0], start + word.start(), start + word.end()) for word in words]


def _paired(tokens: list[Token]) -> bool:
    """Names and numbers take turns, and none is left over."""
    kinds = [token.is_number for token in tokens]
    return kinds == [kinds[0], not kinds[0]] * (len(kinds) // 2) if kinds else True
