"""Signs that aren't always arithmetic: the x of "8 x3", the / of "8/7", the - of "8 - climb"."""

import re
from typing import TYPE_CHECKING

from bot.rules import limits
from bot.rules.dice.notation.terms import Arithmetic, Score, Term, Throw, leaves
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.rules.refusal import Question, Reading
from bot.rules.sheets.skills import STATS, usual_stat

if TYPE_CHECKING:
    from bot.rules.dice.notation.sums import Sums

_WORD = re.compile(r" *(?!d *[0-9%]|df\b)(?=[^\W\d_])")
_NUMBER = re.compile(r" *([0-9]{1,7})(?![0-9]| *d *[0-9%])")
_DICE_APART = re.compile(r" *([0-9]{1,7})( +)(?:(?P<die>d[0-9]{1,7})|dice\b)")
_DICE = re.compile(r" *[0-9]*d[0-9%]")
_END_DIE = re.compile(r"([lh])\b")
_ONE_DIE = re.compile(r" *(d[0-9]{1,7})")
_PENALTY = re.compile(r" *[0-9]+ *penalty")
_DIFFICULTY_FLAG = re.compile(r"d +([2-9]|10)\b")
_ADVANTAGE = re.compile(r" *([-+])d([0-9]+|%)")
_LONE_D = re.compile(r" *(?P<count>[0-9]{1,4}) +d(?P<gap> *)(?P<number>[2-9])\b")
_SMALL_POOL = 5
_UNUSUAL_DIVISORS = range(11, 100)
_BARE_BONUS = re.compile(r" *\+ *([0-9]{1,2})(?= *(?:$|[;#,])| +(?!d[0-9%if]|die|d )[a-z])")
_ONE_TO = re.compile(r" *1-([2-9]|[1-9][0-9]{1,5})(?= *$| [a-z]{2})")
_D66 = re.compile(r" *d66\b")
_LAST_COUNT = re.compile(r"(?<=[0-9%]) *((?:[<>]=?|=) *[0-9]+)$")


def adds(sums: "Sums", sign: re.Match[str]) -> bool:
    """Whether this plus or minus carries the sum on. If not, the words after the sum start here."""
    if not sums.has_dice and _PENALTY.match(sums.text, sign.end()):
        return sums.stored
    second_dash = sums.text.startswith("--", sign.start(1))  # as in --secret
    word = _WORD.match(sums.text, sign.end() + second_dash)
    dash = sign[0].endswith(" -") and sums.typed[sign.end() - 1] != "−"
    if dash and not sums.has_dice and (flag := _DIFFICULTY_FLAG.match(sums.text, sign.end())):
        sums.doubt(
            f"Is {flag[1]} the difficulty, or the sides of a die to take away?",
            sums.reading(f"Difficulty {flag[1]}", sign.start(), flag.end(), f" @{flag[1]}"),
            sums.reading(f"Take 1d{flag[1]} away", *flag.span(), f"1d{flag[1]}"),
        )
    if sums.has_dice and sign[0] == "-" and (end := _END_DIE.match(sums.text, sign.end())):
        which = "lowest" if end[1] == "l" else "highest"
        dropped = sums.reading(f"Drop the {which}", sign.start(), end.end(), f" drop {which}")
        sums.doubt(f"Does -{end[1].upper()} drop the {which} die?", dropped)
    apart = _DICE_APART.match(sums.text, sign.end()) if sums.has_dice else None
    if apart and apart["die"] and not _DICE_APART.match(sums.text, sums.start):
        sums.doubt(
            f"Is {apart[1]} a bonus before another roll, or a number of dice?",
            sums.reading("Two rolls", *apart.span(2), "; "),
            sums.reading(f"{apart[1]}{apart['die']}", *apart.span(2), ""),
        )
    hyphen = sign[0] == sums.typed[sign.end() - 1] == "-" and sums.text[sign.start() - 1].isalpha()
    if hyphen and word and not sums.has_dice and (name := sums.name_at(word.end())):
        sums.doubt(
            f"Is {name[0]} added, or taken away?",
            sums.reading(f"Add {name[0]}", *sign.span(), "+"),
            sums.reading(f"Take {name[0]} away", *sign.span(), "−"),
        )
    may_be_english = dash or sign[1].isalpha() or sums.text.startswith("-based", sign.start())
    if not word or sums.depth or not may_be_english:
        return True
    name = sums.name_at(word.end())
    if name and dash and word[0]:
        sums.doubt(
            f"Is {name[0]} taken away, or is it a comment?",
            sums.reading("A comment", sign.start(), sign.end(), " #"),
            sums.reading(f"Take {name[0]} away", sign.start(), word.end(), "−"),
        )
    return name is not None


def multiplies(sums: "Sums", left: Term, sign: re.Match[str]) -> bool:
    """Whether this sign multiplies or divides. If not, the words after the sum start here."""
    if sign[1] == "/" and isinstance(left, Score) and _WORD.match(sums.text, sign.end()):
        return sums.depth > 0 or sums.typed[sign.end() - 1] == "÷"  # ref/shooting names a pair
    if sign[0].endswith(("//", " *")) and (word := _WORD.match(sums.text, sign.end())):
        may_be_comment = sign[1] == "//" or not word[0]  # "// last try", "*gulp*"
        return not may_be_comment or sums.name_at(word.end()) is not None
    if sign[1] != "x" and (apart := _DICE_APART.match(sums.text, sign.end())):
        _check_dice_apart(sums, left, sign, apart)
    slash = sign[1] == "/" and sums.typed[sign.end() - 1] != "÷"
    # 1d20/1d4 is arithmetic, but nobody divides the 5 of 1d20+5/1d8.
    parting = " /" in sums.typed[max(0, sign.start() - 1) : sign.end()] or isinstance(left, int)
    before_dice = sums.has_dice and not sums.depth and _DICE.match(sums.text, sign.end())
    if slash and parting and before_dice:
        sums.doubt(
            "Does the / part two rolls, or divide by the dice?",
            sums.reading("Two rolls", *sign.span(), "; "),
            sums.reading("Divide", *sign.span(), "÷"),
        )
    if isinstance(left, int) and sign[1] in "*×" and (die := _ONE_DIE.match(sums.text, sign.end())):
        sums.doubt(
            f"Is that {left} dice, or one die multiplied by {left}?",
            sums.reading(f"{left}{die[1]}", sign.start(), die.start(1), ""),
            sums.reading(f"{left} × 1{die[1]}", *die.span(1), f"1{die[1]}"),
        )
    number = _NUMBER.match(sums.text, sign.end())
    if not number or sums.stored or sums.depth or sums.text[sign.start() - 1] == ")":
        return True
    if sign[1] == "x" or (sign[0].endswith(" ×") and number[0] == number[1]):
        if sums.has_dice:
            _check_times(sums, left, sign, number)
        elif isinstance(left, Score) and left.name in STATS:
            sums.doubt(
                f"Is that {number[1]} rolls, or {left.name} multiplied?",
                sums.reading(
                    f"{number[1]} rolls", sign.start(), number.end(), f", {number[1]} times,"
                ),
                sums.reading("Multiply", *sign.span(), "*"),
            )
        return sums.has_dice
    if slash and not sums.has_dice and EASIEST <= int(number[1]) <= HARDEST:
        sums.doubt(
            f"Is {number[1]} the difficulty, or does it divide the pool?",
            sums.reading(f"Difficulty {number[1]}", sign.start(), sign.end(), " @"),
            sums.reading(f"Divide by {number[1]}", sign.start(), sign.end(), "÷"),
        )
    elif slash and sums.has_dice and int(number[1]) in _UNUSUAL_DIVISORS:
        sums.doubt(
            f"Is {number[1]} a target, or does it divide the roll?",
            sums.reading(f"Against {number[1]}", sign.start(), sign.end(), " vs "),
            sums.reading(f"Divide by {number[1]}", sign.start(), sign.end(), "÷"),
        )
    return True


def _check_dice_apart(sums: "Sums", left: Term, sign: re.Match[str], apart: re.Match[str]) -> None:
    """In "int/2 d10" and "4 × 5 dice", all that stands before the dice may say how many."""
    if apart["die"] and "/" in sign[1]:
        sums.doubt(
            "A number of dice can't be worked out here. Give the number, as in 4d10.",
            sums.reading(f"Divide by {apart[1]}{apart['die']}", *apart.span(2), ""),
        )
    elif not apart["die"] and isinstance(left, int) and "/" not in sign[1]:
        sums.doubt(
            "Is that several rolls, or one pool?",
            sums.reading(f"{left} rolls", *sign.span(), "x "),
            sums.reading("One pool", apart.end(1), apart.end(), ""),
        )


def _check_times(sums: "Sums", left: Term, sign: re.Match[str], number: re.Match[str]) -> None:
    """3d10x2 multiplies. But 5d10x10 explodes in other tools, and 1d20+5 x2 may be two rolls."""
    times, start, end = int(number[1]), sign.start(), number.end()
    others: list[Reading] = []
    plain = isinstance(left, Throw) and sums.text[sums.start : start].strip("0123456789 ") == "d"
    if isinstance(left, Throw) and left.sides / 2 < times <= left.sides and not left.explode:
        others.append(sums.reading(f"Explode on {times}", start, end, f"e{times}"))
    usual = plain and sign[0] == "x" and isinstance(left, Throw) and left.sides != 20
    if 1 < times <= limits.REPEATS and not usual:
        others.append(sums.reading(f"Roll it {times} times", start, end, f", {times} times,"))
    if others:
        whole = f"({sums.typed[sums.start : start].strip()})*{times}"
        multiply = sums.reading(f"Multiply by {times}", sums.start, end, whole)
        sums.doubt(f"What does “x{times}” do here?", multiply, *others)


def check_opening(sums: "Sums") -> None:
    """Other games' dice: +d20 and -d20 for advantage and disadvantage, and d66 for tables."""
    if found := sums.sees(_D66):
        sums.doubt(
            "Is that two d6s for tens and units, or one die with 66 sides?",
            sums.reading("Tens and units", *found.span(), "(1d6*10+1d6)"),
            sums.reading("66 sides", *found.span(), "1d66"),
        )
    if (found := sums.sees(_ONE_TO)) and not sums.stored:
        raise as_one_die(sums, found)
    if found := sums.sees(_BARE_BONUS):
        sums.doubt(
            f"Is {found[1]} a pool, or a bonus on a d20?",
            sums.reading(f"{found[1]} dice", *found.span(), found[1]),
            sums.reading(f"1d20+{found[1]}", *found.span(), f"1d20+{found[1]}"),
        )
    if (found := sums.sees(_LONE_D)) and _may_be_difficulty(found):
        count, number = found.group("count", "number")
        sums.doubt(
            f"Is {number} the difficulty, or the sides of the dice?",
            sums.reading(f"Difficulty {number}", *found.span(), f"{count} @{number}"),
            sums.reading(f"{count}d{number}", *found.span(), f"{count}d{number}"),
        )
    if found := sums.sees(_ADVANTAGE):
        sign, die = found[1], f"d{found[2]}"
        label, keep = ("Advantage", "kh1") if sign == "+" else ("Disadvantage", "kl1")
        sums.doubt(
            f"Is the {sign} before {die} a sign, or {label.lower()}?",
            sums.reading(label, *found.span(), f"2{die}{keep}"),
            sums.reading(f"Just {sign}1{die}", *found.span(), f"{sign}1{die}"),
        )


def as_one_die(sums: "Sums", span: re.Match[str]) -> Question:
    """For a number from 1 up to the match's first group."""
    die = f"1d{span[1]}"
    return Question(f"Did you mean {die}?", sums.given, [sums.reading(die, *span.span(), die)])


def _may_be_difficulty(lone_d: re.Match[str]) -> bool:
    """A d apart from its count may be short for difficulty, unless it is a few real dice: 3 d6."""
    return bool(lone_d["gap"]) or lone_d["number"] in "579" or int(lone_d["count"]) >= _SMALL_POOL


def check_stat(sums: "Sums", term: Term) -> None:
    """A skill brings its usual stat, but in "6 + stealth" the 6 may be the stat."""
    match term:
        case Arithmetic(int(number), "+", Score(name, level)) if name not in STATS and number > 1:
            span, stat = (sums.start, sums.at), usual_stat(name)
            sums.doubt(
                f"Is {number} the stat, or a bonus on top of {stat}?",
                sums.reading("The stat", *span, f"{number}+{level}"),
                sums.reading("A bonus", *span, f"{stat}+{name}+{number}"),
            )


def check_ending(sums: "Sums", term: Term) -> None:
    """In 5+1d20>=15 the comparison stands straight after dice, but may be meant for the total."""
    if not (isinstance(term, Arithmetic) and isinstance(term.right, Throw) and term.right.success):
        return
    found = _LAST_COUNT.search(sums.text, sums.start, sums.at)
    if found and not any(isinstance(leaf, Throw) and leaf.success for leaf in leaves(term.left)):
        sums.doubt(
            f"Is {found[1]} for the total, or for each of the last dice?",
            sums.reading("The total", *found.span(), f", total {found[1]}"),
            sums.reading("Count those dice", *found.span(), f"t{found[1]}"),
        )
