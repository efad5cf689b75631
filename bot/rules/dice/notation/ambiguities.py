"""Notation that really has two meanings, in one table. Each meaning becomes a button."""

import re
from typing import Literal, NamedTuple

from bot.rules.dice.notation.reading import Written
from bot.rules.dice.notation.scanner import LETTER, Extent, Scanner
from bot.rules.dice.notation.stops import stop
from bot.rules.dice.notation.terms import throws_in
from bot.rules.refusal import Question


class Ambiguity(NamedTuple):
    """A pattern with two meanings, and the question to ask about it.

    The texts are filled in from the pattern's groups, and from n's `above` and `below`.
    """

    on: Literal["pools", "dice", "any"]
    pattern: str  # it must start in the sum, and an `n` must be a face of any die with `sides`
    question: str
    readings: dict[str, str]  # each button's label, and what it puts in place of the pattern


_N = r"(?P<n>[0-9]{1,7})(?![0-9]| *d *[0-9%])"
_LEVEL = r"(?P<n>10|[2-9])(?![0-9]| *d *[0-9%])"
_DIE = r"d(?P<sides>[0-9]{1,7})"
_INCLUDES = "In Roll20, that comparison includes the {n}. Which faces count?"
_OR_MORE = {"{n} or more": "{before}>={n}", "{above} or more": "{before}>={above}"}

AMBIGUITIES = {
    "8/7": Ambiguity(
        "pools",
        rf"(?<![)/ ]) */ *{_LEVEL}(?![^(]*\))",
        "Is {n} the difficulty, or does it divide the pool?",
        {"Difficulty {n}": " @{n}", "Divide by {n}": "÷{n}"},
    ),
    "8x3": Ambiguity(
        "pools",
        rf"^(?P<first>[0-9]{{1,7}})(?P<gap> *)x(?P=gap){_N}",
        "Which is the number of rolls, and which the pool?",
        {
            "{n} rolls of {first} dice": "{n}x {first}",
            "{first} rolls of {n} dice": "{first}x {n}",
        },
    ),
    "1d20 - str": Ambiguity(
        "any",
        rf" - (?={LETTER}{{2}})",
        "Is that a minus, or a dash before a comment?",
        {"A comment": " # ", "Take it away": " − "},
    ),
    "ref-shooting": Ambiguity(
        "pools",
        rf"(?<=\b(?:str|ref|bld|int|wil|app))-(?={LETTER}{{3}})",
        "Does that hyphen add, or take away?",
        {"Add": "+", "Take away": "−"},
    ),
    "shooting > 6": Ambiguity("pools", rf"^(?P<before>[^>]*)> *{_LEVEL}", _INCLUDES, _OR_MORE),
    "8d10>6": Ambiguity("dice", rf"(?P<before>d10) *> *{_LEVEL}", _INCLUDES, _OR_MORE),
    "8d10<3": Ambiguity(
        "dice",
        rf"(?:(?<=d10)|(?<=[0-9]f)) *< *{_LEVEL}",
        _INCLUDES,
        {"{n} or less": "<={n}", "{below} or less": "<={below}"},
    ),
    "5d6!>4": Ambiguity(
        "dice",
        rf"!(?P<faces>(?:[<>]=?|=) *{_N})",
        "Some tools explode the faces {faces}, and others count them. Which is it?",
        {"Explode {faces}": "e{faces}", "Count {faces}": "!t{faces}"},
    ),
    "5d10x10": Ambiguity(
        "dice",
        rf"{_DIE}x(?P=sides)\b",
        "What does “x{sides}” do here?",
        {"Multiply by {sides}": "d{sides}*{sides}", "Explode on {sides}": "d{sides}!"},
    ),
    "1d20+5 x2": Ambiguity(
        "dice",
        r"^(?![0-9]*d[0-9]+x)(?P<sum>[-−+*0-9 dkhl!]*[0-9!])(?: *x *| ×)(?P<n>20|1[0-9]|[2-9])\b",
        "What does “x{n}” do here?",
        {"Multiply by {n}": "({sum})*{n}", "Roll it {n} times": "{sum}, x{n}"},
    ),
    "8d6 vs 5": Ambiguity(
        "dice",
        rf"^(?P<dice>(?!1d)[0-9]+(?!d10\b){_DIE}) +(?:vs\.?|against) *{_N}",
        "Must each die reach {n}, or the total?",
        {"Count those dice": "{dice}t{n}", "A total of {n} or more": "{dice}, total ≥{n}"},
    ),
    "5+1d20>=15": Ambiguity(
        "dice",
        rf"^(?P<sum>[^<>≥≤t(]+[-−+] *[0-9]*{_DIE}) *(?P<faces>[<>]=? *{_N})",
        "Is {faces} for the total, or for each of the last dice?",
        {"The total": "{sum}, total {faces}", "Count those dice": "{sum}t{faces}"},
    ),
    "9 d8": Ambiguity(
        "dice",
        r"^(?![1-4] d[23468])(?P<count>[0-9]{1,4}) +-?d *(?P<n>[2-9])\b",
        "Is {n} the difficulty, or the sides of the dice?",
        {"Difficulty {n}": "{count} @{n}", "{count}d{n}": "{count}d{n}"},
    ),
    "d20+5 d6": Ambiguity(
        "dice",
        r"^(?P<sum>[0-9]*d[0-9][^(]*[-−+] *(?P<count>[0-9]{1,4})) +(?P<die>d[0-9]{1,7})",
        "Is {count} a bonus before another roll, or a number of dice?",
        {"Two rolls": "{sum}; {die}", "{count}{die}": "{sum}{die}"},
    ),
    "1d20+5/1d8": Ambiguity(
        "dice",
        r"(?P<bonus>[-−+] *[0-9]+) */ *(?=[0-9]*d[0-9](?![^(]*\)))",
        "Does the / part two rolls, or divide by the dice?",
        {"Two rolls": "{bonus}; ", "Divide": "{bonus}÷"},
    ),
    "+d20": Ambiguity(
        "dice",
        r"^\+d20\b",
        "Is that + a sign, or advantage?",
        {"Advantage": "2d20kh1", "Just 1d20": "1d20"},
    ),
    "-d20": Ambiguity(
        "dice",
        r"^-d20\b",
        "Is that - a sign, or disadvantage?",
        {"Disadvantage": "2d20kl1", "Minus 1d20": "−1d20"},
    ),
    "d66": Ambiguity(
        "dice",
        r"^d66\b",
        "Is that two d6s for tens and units, or one die with 66 sides?",
        {"Tens and units": "(1d6*10+1d6)", "66 sides": "1d66"},
    ),
}
# Every pattern needs one of these, and most rolls have none.
_WORTH_A_LOOK = re.compile(r"[-x/<>= ]|\+d20|d66")
_LABEL = re.compile(rf'\[ *"?{LETTER}[^\]]*\]')


def check_ambiguities(scanner: Scanner, written: Written, its_sum: Extent, end: int) -> None:
    """Ask about what has two meanings in a roll's sum, or in the phrases from there to `end`."""
    start, sum_end = its_sum
    if _WORTH_A_LOOK.search(scanner.text, start, end):
        text = _LABEL.sub(lambda label: "█" * len(label[0]), scanner.text[start:end])
        kind = "dice" if throws_in(written.term) else "pools"
        for row in AMBIGUITIES.values():
            found = re.search(row.pattern, text) if row.on in (kind, "any") else None
            if found and start + found.start() < sum_end:
                _ask(scanner, row, found, start)
    if where := written.doubtful_level:
        level = written.difficulty
        offer = scanner.reading(f"Difficulty {level}", *where, f"@{level}")
        hint = f"If {level} is the difficulty, put a comma or a # after it."
        raise stop(scanner, [where], where[0], hint, offer)


def _ask(scanner: Scanner, row: Ambiguity, found: re.Match[str], offset: int) -> None:
    """Raise the row's question, unless the number that matched is too high for the die."""
    typed = scanner.typed[offset:]
    parts = {name: typed[slice(*found.span(name))] for name in found.groupdict()}
    if "n" in parts:
        number = int(found["n"])
        if "sides" in parts and number > int(found["sides"]):
            return
        parts |= {"above": str(number + 1), "below": str(number - 1)}
    start, end = offset + found.start(), offset + found.end()
    readings = [
        scanner.reading(label.format_map(parts), start, end, text.format_map(parts))
        for label, text in row.readings.items()
    ]
    message = f"{row.question.format_map(parts)}\n{scanner.pointer(start)}"
    raise Question(message, scanner.given, readings)
