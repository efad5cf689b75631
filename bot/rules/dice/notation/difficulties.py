"""What the phrases about difficulties and targets do. Each says whether it changed the roll."""

import re
from collections.abc import Callable

from bot.rules.dice.notation.modifiers import check_strict
from bot.rules.dice.notation.remarks import Remarks
from bot.rules.dice.notation.terms import Target, Throw, throws_in
from bot.rules.dice.pool import EASIEST, HARDEST, RANGES
from bot.rules.words import number_in

_RANGES: dict[str, int] = {str(name): difficulty for name, difficulty in RANGES.items()}
Meaning = Callable[[Remarks, re.Match[str]], bool]

_RANGE_WORDS = {"pointblank": "point blank", "pb": "point blank", "med": "medium", "mid": "medium"}
_COMPARE_WORDS = {
    **dict.fromkeys((">=", "at least"), "≥"),
    **dict.fromkeys(("<=", "at most"), "≤"),
    **dict.fromkeys(("over", "above", "more than"), ">"),
    **dict.fromkeys(("under", "below", "less than"), "<"),
    "==": "=",
}


def set_level(remarks: Remarks, level: int | Target, start: int, end: int) -> bool:
    """Give the roll its difficulty or its target. It has room for one."""
    written = remarks.written
    if remarks.level_at and level not in (written.difficulty, written.target):
        first, second = remarks.quote(*remarks.level_at), remarks.quote(start, end)
        remarks.sums.doubt(
            f"That gives two difficulties, {first} and {second}. Which is it?",
            remarks.sums.reading(first, start, end, ""),
            remarks.sums.reading(second, *remarks.level_at, ""),
        )
        return False
    if isinstance(level, Target):
        written.target = level
    else:
        written.difficulty = level
    remarks.level_at = start, end
    return True


def _difficulty(remarks: Remarks, found: re.Match[str]) -> bool:
    return set_level(remarks, number_in(found["n"]), *found.span())


def _against(remarks: Remarks, found: re.Match[str]) -> bool:
    """The difficulty of a pool, or the target of a sum."""
    sums, number, term = remarks.sums, number_in(found["n"]), remarks.written.term
    throws = throws_in(term)
    # Several d10s against a face are meant as a pool, even if they turn out not to be one.
    pool = remarks.d10s or all(throw.sides == 10 and throw.count > 1 for throw in throws)
    if not throws or (pool and number <= HARDEST):
        return _difficulty(remarks, found)
    at_least = sums.reading(f"A total of {number} or more", *found.span(), f", total ≥{number}")
    if isinstance(term, Throw) and not (term.success or term.fate) and 1 <= number <= term.sides:
        if (term.keep or term.count) > 1:
            count = remarks.in_the_sum("Count those dice", *found.span(), f"t{number}")
            sums.doubt(f"Must each die reach {number}, or the total?", count, at_least)
        elif term.sides == 100:
            under = sums.reading(f"{number} or less", *found.span(), f", total ≤{number}")
            sums.doubt(f"Must the d100 be under {number}, or over?", under, at_least)
    if "beat" in found[0]:
        over = sums.reading(f"More than {number}", *found.span(), f", total >{number}")
        sums.doubt(f"Does a total of just {number} beat it?", at_least, over)
    return set_level(remarks, Target("≥", number), *found.span())


def _compare(remarks: Remarks, found: re.Match[str]) -> bool:
    said = found["compare"]
    compare = _COMPARE_WORDS.get(said) or _COMPARE_WORDS.get(said.replace(" ", ""), said)
    compare = "≤" if " or " in found[0] else compare
    number = number_in(found["n"]) * (-1 if found.groupdict().get("sign") else 1)
    on_d10s = remarks.d10s and number <= HARDEST and not found[0].startswith("total")
    if remarks.sums.has_dice and not on_d10s:
        return set_level(remarks, Target(compare, number), *found.span())
    if said == ">" and EASIEST <= number <= HARDEST:
        check_strict(remarks.sums, said, number, *found.span())
    if compare in "≥>":
        return set_level(remarks, number + (compare == ">"), *found.span())
    remarks.cannot("A pool's dice succeed at or over a difficulty, as in 8 7.", *found.span())
    return False


def _range_level(found: re.Match[str]) -> int | None:
    said = found["range"].replace("-", " ")
    return _RANGES.get(_RANGE_WORDS.get(said, said))


def repeats_the_level(remarks: Remarks, found: re.Match[str]) -> bool:
    """The range of "shooting 8 long range" only says why."""
    given = remarks.written.difficulty
    return given is not None and " " in found[0] and _range_level(found) in (given, None)


def _at_range(remarks: Remarks, found: re.Match[str]) -> bool:
    said = found["range"].replace("-", " ")
    if repeats_the_level(remarks, found):
        return True
    if difficulty := _range_level(found):
        return set_level(remarks, difficulty, *found.span())
    remarks.sums.doubt(
        f"The book has no {said} range. Which is it?",
        *(remarks.sums.reading(at.capitalize(), *found.span(), f"at {at} range") for at in RANGES),
        remarks.as_comment(*found.span()),
    )
    return False


def _shift(remarks: Remarks, found: re.Match[str]) -> bool:
    easier = found["sign"] in "- minus down easier lower less reduce decrease".split()
    remarks.written.shift += number_in(found["n"]) * (-1 if easier else 1)
    return True


def _penalty(remarks: Remarks, found: re.Match[str]) -> bool:
    number = number_in(found["n"])
    remarks.sums.doubt(
        "Does that penalty raise the difficulty, or take dice away?",
        remarks.sums.reading(f"Difficulty +{number}", *found.span(), f", difficulty +{number},"),
        remarks.in_the_sum(f"Dice −{number}", *found.span(), f"-{number},"),
    )
    return False


def _with_armor(remarks: Remarks, found: re.Match[str]) -> bool:
    remarks.written.armor_counted = True
    return _difficulty(remarks, found)


def _size(remarks: Remarks, found: re.Match[str]) -> bool:
    if remarks.sums.has_dice:
        return set_level(remarks, Target("=", number_in(found["n"])), *found.span())
    remarks.written.size = number_in(found["n"])
    return True


def _unnamed(remarks: Remarks, found: re.Match[str]) -> bool:
    if not remarks.has_level:
        remarks.cannot("Difficulties here have numbers, not names, as in 8 7.", *found.span())
    return False


LEVELS: dict[str, Meaning] = {
    "against": _against,
    "at_range": _at_range,
    "compare": _compare,
    "difficulty": _difficulty,
    "penalty": _penalty,
    "shift": _shift,
    "size": _size,
    "unnamed": _unnamed,
    "with_armor": _with_armor,
}
