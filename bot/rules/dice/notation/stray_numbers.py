"""Numbers, dice and notation among the words of a comment, which may have been meant to count."""

import re

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.rules import limits
from bot.rules.dice.notation.difficulties import set_level
from bot.rules.dice.notation.lexicon import (
    CHECKS,
    CORRECTIONS,
    DETERMINERS,
    JOINING,
    NUMBERED,
    OPPOSING,
    REASONS,
    SHORTHAND,
    SUMS,
    TIME,
)
from bot.rules.dice.notation.openings import POOL_AND_LEVEL
from bot.rules.dice.notation.phrases import THINGS
from bot.rules.dice.notation.remarks import Remarks
from bot.rules.dice.notation.sayings import sayings
from bot.rules.dice.notation.story import story_and_unknown
from bot.rules.dice.pool import EASIEST, HARDEST, RANGES
from bot.rules.refusal import Reading

_DICE = re.compile(r"(?<![a-z0-9])[0-9]*d(?:[0-9]+|%|f\b)")
# All that a story is written with. Anything else may be notation.
_STORY_WORD = re.compile(
    r"""[*_~'"@&/-]* (?: [^\W\d_]+ (?:[-'./&*_]+[^\W\d_]+)*    # a word
    | [0-9]+(?:st|nd|rd|th|(?::[0-9]{2})?[ap]m) | \$[0-9,.]+k?  # an ordinal, a time, a price
    )? [*_~'".-]* [^\x00-\x7f\w×≥≤]*
    """,
    re.VERBOSE,
)
_SWITCH = re.compile(r"--?[a-z]{1,2}|[b-df-hj-np-tv-xz]{1,4}|u[lo]|i[er]|ro|sa|wod|fitd|[eu*/@]")
_SWITCH_AND_VALUE = re.compile(r"--?(?P<name>[a-z]+) +(?P<value>[-+]?d?[0-9]\w*)")
_MODEL = re.compile(r"(?![DEFKRTX]\d)[A-Z][A-Za-z]*-?[0-9]+\w*")  # M16, AK-47
# One slip in these would make an instruction pass for a comment.
_TERMS = ("advantage", "disadvantage", "difficulty", "reroll", "secretly")
_SMALLEST_TARGET = 10
_THINGS = re.compile(THINGS)
_NO_NUMBER = re.compile(r"[^0-9;#]*(?:$|[;#])")
_OF_THEM = re.compile(r" of (?:them|us|em|you)\b")
_REPEAT = re.compile(r"x[0-9]+")
_SIGNED = re.compile(r" *(?:\([^();#]*\)|[\w%]+)?")


def word(remarks: Remarks, found: re.Match[str]) -> None:
    """Keep a word as part of the comment, unless it looks like part of the roll."""
    sums, (start, end) = remarks.sums, found.span()
    if found[0].isascii() and found[0].isdigit():
        if _number(remarks, found):
            sums.at = end
            return
    elif _DICE.match(found[0]):
        _dice(remarks, found)
    elif meant := _misspelt(found[0], remarks.next_word(end)):
        cause = f"By {remarks.quote(start, end)}, did you mean {meant}?"
        sums.doubt(cause, sums.reading(meant, start, end, meant), remarks.as_comment(start, end))
    elif not _is_story(remarks, found):
        _notation(remarks, start, end)
    remarks.keep(start, end)


def _notation(remarks: Remarks, start: int, end: int) -> None:
    """Another bot's switch goes with its value, which would otherwise become the difficulty."""
    sums, readings = remarks.sums, []
    if switch := _SWITCH_AND_VALUE.match(sums.text, start):
        end = switch.end()
        if switch["name"] == "b":
            readings.append(remarks.in_the_sum("Add it", start, end, f"+{switch['value']},"))
    sums.doubt(
        f"{remarks.quote(start, end)} looks like notation, but I can't read it there.",
        *readings,
        sums.reading("Leave it out", start, end, ""),
        remarks.as_comment(start, end),
    )


def _is_story(remarks: Remarks, found: re.Match[str]) -> bool:
    said, typed = found[0], remarks.sums.typed[found.start() : found.end()]
    if _DICE.search(said):
        return False
    if remarks.previous in DETERMINERS or remarks.previous in NUMBERED or _MODEL.fullmatch(typed):
        return True
    if said in ("w/", "%", "$") or (said.startswith("shh") and "Stealth" in remarks.scores):
        return True
    if said in ("i", "vs"):
        return bool(remarks.words or remarks.next_word(found.end()))
    if _SWITCH.fullmatch(said):
        return said in SHORTHAND or bool(remarks.previous and typed.isupper())  # "plan B"
    return bool(_STORY_WORD.fullmatch(said))


def _misspelt(typed: str, after: str) -> str | None:
    terms = RANGES if after == "range" else _TERMS
    near = process.extractOne(
        typed, list(terms), scorer=DamerauLevenshtein.distance, score_cutoff=1
    )
    return near[0] if near and near[1] and typed[:-1] not in _TERMS else None


def _number(remarks: Remarks, found: re.Match[str]) -> bool:
    """True if the number is the difficulty, as in "8 7"."""
    sums, (start, end) = remarks.sums, found.span()
    sums.at = end
    number, after = sums.number(found[0]), remarks.next_word(end)
    before = remarks.words[-1] if remarks.words else ""
    counts_things = _THINGS.match(sums.text, end + 1)
    open_pool = remarks.may_be_pool and not remarks.level_at
    beside_sum = not sums.text[remarks.sum_end : start].strip(" ,")
    cue = sums.text.rfind(before, 0, start) if before in SUMS | {"and"} else start
    arithmetic = before in SUMS or after in SUMS or (remarks.words == ["and"] and not after)
    unknown = _may_count(remarks, after, end)
    named = bool(remarks.scores and not after and CHECKS.issuperset(remarks.words))  # "bld save 8"
    if (
        open_pool
        and (beside_sum or (named and not remarks.kept))
        and not (counts_things or arithmetic or unknown)
    ):
        return set_level(remarks, number, start, end)
    if remarks.may_be_pool and remarks.level_at and before in CORRECTIONS and not after:
        level = sums.reading(f"Difficulty {number}", remarks.level_at[0], end, f"@{number}")
        sums.doubt(f"Is the difficulty {number} instead?", level, remarks.as_comment(start, end))
        return False
    readings: list[Reading] = []
    if remarks.scores and open_pool and POOL_AND_LEVEL.match(sums.text, start):
        words = sums.typed[sums.start : start].replace('"', "").strip()
        pool = sums.reading(f"Roll {number} dice", sums.start, end, f'{number} "{words}"')
        sums.doubt(f"Is {number} the number of dice?", pool, remarks.as_comment(start, end))
        return False
    if open_pool and EASIEST <= number <= HARDEST:
        readings.append(sums.reading(f"Difficulty {number}", start, end, f" @{number} "))
    if arithmetic or (sums.has_dice and not before):
        readings.append(remarks.in_the_sum(f"Add {number}", cue, end, f"+{number},"))
        readings.append(remarks.in_the_sum(f"Take {number} away", cue, end, f"-{number},"))
    elif not beside_sum and _in_story(remarks, number, start, after):
        return False
    elif before and sums.has_dice and not after:
        readings.append(remarks.in_the_sum(f"Add {number}", start, end, f"+{number},"))
        if "-" in sums.text[remarks.sum_end : start]:  # "3d10 - armor 10"
            readings.append(remarks.in_the_sum(f"Take {number} away", start, end, f"-{number},"))
    if not (remarks.may_be_pool or before or remarks.level_at):
        readings.append(sums.reading(f"Against {number}", start, end, f", total ≥{number},"))
    if counts_things and 1 < number <= limits.REPEATS and before == "for":
        readings.append(sums.reading(f"Roll {number} times", start, end, f", {number} times,"))
    if not readings and 0 < number <= limits.REPEATS:
        readings.append(remarks.in_the_sum(f"Add {number}", start, end, f"+{number},"))
        readings.append(remarks.in_the_sum(f"Take {number} away", start, end, f"-{number},"))
    sums.doubt(f"What is the {number} for?", *readings, remarks.as_comment(start, end))
    return False


def _may_count(remarks: Remarks, after: str, end: int) -> bool:
    """An unknown word after a number may be what it counts, as in "6 dice 3 sux needed"."""
    sums = remarks.sums
    if after in ("", "does") or _REPEAT.fullmatch(after) or sayings().match(sums.text, end + 1):
        return False
    if after in OPPOSING and _NO_NUMBER.match(sums.text, end):  # "wil 7 against hypnosis"
        return False
    return bool(story_and_unknown([after], sums.typed[end:])[1])


def _in_story(remarks: Remarks, number: int, start: int, after: str) -> bool:
    """Whether a number names something, counts things, or is too big to be about the roll."""
    before = remarks.previous
    if before in REASONS and number == remarks.written.difficulty:
        return True  # "long range so 8"
    if (before in DETERMINERS and after.endswith("ed")) or (number == 1 and before and after):
        return True  # "the 3 eyed thing", "it has 1 arm left"
    if _THINGS.match(after) or remarks.sums.sees(_OF_THEM):
        # "for 3 guards" may be a roll for each.
        return before != "for" or after in TIME or number > limits.REPEATS
    named = remarks.sums.typed[:start].rstrip()[-len(before) :].istitle() and len(remarks.words) > 1
    named &= number < _SMALLEST_TARGET or not remarks.sums.has_dice  # "d100 Spot Hidden 70"
    return before in NUMBERED or named or (not remarks.sums.has_dice and number > limits.REPEATS)


def _dice(remarks: Remarks, found: re.Match[str]) -> None:
    sums, (start, end) = remarks.sums, found.span()
    dice = sums.typed[start:end]
    joined = remarks.words and (JOINING | OPPOSING).issuperset(remarks.words)
    lead = remarks.stretch[0] if joined else start
    readings = [
        remarks.in_the_sum("Add them", lead, end, f"+{dice}"),
        sums.reading("Roll them apart", lead, start, "; "),
        remarks.as_comment(start, end),
    ]
    if not sums.has_dice and re.fullmatch("d(?:[2-9]|10)", found[0]):
        readings.insert(0, sums.reading(f"Difficulty {dice[1:]}", start, start + 1, "@"))
    fix = "Put + before dice to add them, or ; to roll them apart."
    sums.doubt(f"What is {remarks.quote(start, end)} for? {fix}", *readings)


def signed(remarks: Remarks, sign: re.Match[str]) -> None:
    """A bonus after words, as in "1d20+7 my +1 sword", may already be in the sum."""
    sums, amount = remarks.sums, _SIGNED.match(remarks.sums.text, sign.end())
    assert amount
    start, end = sign.start(1), amount.end()
    said = ("-" if sign[1] in ("-", "minus") else "+") + sums.typed[sign.end() : end].strip()
    readings = [remarks.in_the_sum(f"{said[:20]} to the roll", start, end, f"{said},")]
    if remarks.may_be_pool and said[1:].isdigit():
        readings.append(sums.reading(f"{said[:20]} difficulty", start, end, f", diff {said},"))
    cause = f"What is {remarks.quote(start, end)} for?"
    sums.doubt(cause, *readings, remarks.as_comment(start, end))
    remarks.keep(start, end)
