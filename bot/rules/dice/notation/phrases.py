"""The words that change a roll: one table of phrases, and what each of them does."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.dice.notation.modifiers import read_modifiers, spelt
from bot.rules.dice.notation.reading import Written
from bot.rules.dice.notation.scanner import LETTER, Scanner
from bot.rules.dice.notation.terms import (
    Arithmetic,
    Brackets,
    Target,
    Throw,
    spell,
    throws_in,
    with_throw,
)
from bot.rules.dice.pool import EASIEST, HARDEST, RANGES
from bot.rules.numbers import NUMBER_WORD, SCALE, number_in
from bot.rules.refusal import Refusal

DIFFICULTY = r"(?:diff?(?:iculty|\.)?|dc|tn)"
_SMALL_COUNT = 3


class Position(Enum):
    """Where a phrase counts. Anywhere else its words are a comment, as in "8 knock twice"."""

    ANYWHERE = auto()
    FIRST = auto()  # with no word of a comment straight before it
    ALONE = auto()  # with none on either side
    AT_AN_END = auto()  # with none on one side


class Phrase(NamedTuple):
    # Changes the roll. Says False if the words mean nothing on such a roll, and raises a
    # Refusal if they ask for what can't be done.
    apply: Callable[[Written, re.Match[str]], bool]
    position: Position
    pattern: re.Pattern[str]


# Difficulties and targets.


def _set_level(written: Written, level: int | Target) -> bool:
    """Set the roll's difficulty or target, and refuse a second that differs."""
    given = written.target or written.difficulty
    if given not in (None, level):
        raise Refusal("That gives two difficulties. Give just one.")
    if isinstance(level, Target):
        written.target = level
    else:
        written.difficulty = level
    return True


def _difficulty(written: Written, found: re.Match[str]) -> bool:
    return _set_level(written, number_in(found["n"]))


def _bare_difficulty(written: Written, found: re.Match[str]) -> bool:
    """Take a bare number as the difficulty: the 7 of "8 7", but not the 20 of "8 20 feet down"."""
    given = written.target or written.difficulty is not None
    if given or written.has_words or not written.may_be_pool:
        return False
    # A full stop may make an ordinal, so it doesn't set the number apart as a comma does.
    if word_follows(found.string, found.end() + found.string.startswith(".", found.end())):
        number = number_in(found["n"])
        if not EASIEST <= number <= HARDEST:
            return False
        # "at 5 metres" and "3 round burst" are as likely as a difficulty before a comment.
        if found[0][-1].isdigit() and (number <= _SMALL_COUNT or found[0][0].isalpha()):
            written.doubtful_level = found.span()
    return _difficulty(written, found)


def _against(written: Written, found: re.Match[str]) -> bool:
    """Set the difficulty of a pool, or the target of a sum."""
    number, throws = number_in(found["n"]), throws_in(written.term)
    # Several d10s against a face are meant as a pool, even if they turn out not to be one.
    pool = written.may_be_pool or all(throw.sides == 10 and throw.count > 1 for throw in throws)
    if not throws or (pool and number <= HARDEST):
        return _set_level(written, number)
    return _set_level(written, Target("≥", number))


def _compare(written: Written, found: re.Match[str]) -> bool:
    said = found["compare"].replace(" ", "")
    compare = _COMPARISONS.get(said, said)
    number = number_in(found["n"]) * (-1 if found.groupdict().get("sign") else 1)
    on_faces = written.may_be_pool and number <= HARDEST and not found[0].startswith("total")
    if throws_in(written.term) and not on_faces:
        return _set_level(written, Target(compare, number))
    if compare in "≥>":
        return _set_level(written, number + (compare == ">"))
    raise Refusal("A pool's dice succeed at or over a difficulty, as in 8 7.")


def _compare_in_words(written: Written, found: re.Match[str]) -> bool:
    return bool(throws_in(written.term)) and _compare(written, found)


def _at_range(written: Written, found: re.Match[str]) -> bool:
    named = (level for name, level in RANGES.items() if name[:4] in found[0])
    return written.may_be_pool and _set_level(written, next(named))


def _shift(written: Written, found: re.Match[str]) -> bool:
    written.shift += number_in(found["n"]) * (1 if found["sign"] in ("+", "plus", "harder") else -1)
    return True


# How many dice, and how they fall.


def _bonus(written: Written, found: re.Match[str]) -> bool:
    number = 1 if found["n"] in ("a", "an") else number_in(found["n"])
    less = found["sign"] in ("-", "−", "fewer", "less")
    written.term = Arithmetic(written.term, "−" if less else "+", number)
    return True


def _more_dice(written: Written, found: re.Match[str]) -> bool:
    if throws_in(written.term):
        raise Refusal("For more or fewer dice, change the number before the d.")
    return _bonus(written, found)


def _modify(written: Written, modifier: str) -> bool:
    """Do what `modifier` would have done straight after the dice."""
    throws = throws_in(written.term)
    if not throws:
        raise Refusal(f"For that, write the pool as dice, like this: 8d10{modifier} @6")
    if len(throws) > 1:
        raise Refusal(f"Put {modifier} straight after the dice that it is for.")
    throw = throws[0]
    alone = read_modifiers(Scanner(modifier), Throw(throw.count, throw.sides, "", fate=throw.fate))
    if alone.keep == throw.count:
        raise Refusal(f"That keeps all of {throw.text}. For the better of two rolls, write adv.")
    # Saying the same thing twice, as in "4d6kh3 drop lowest", is no fault.
    if any(new[0] and new != old for new, old in zip(_rules(alone), _rules(throw), strict=True)):
        written.term = with_throw(written.term, throw, read_modifiers(Scanner(modifier), throw))
    return True


def _rules(throw: Throw) -> list[tuple[object, ...]]:
    """Return the rules that a phrase can give dice. One that they lack starts with None."""
    reroll, keep = (throw.reroll, throw.reroll_once), (throw.keep, throw.keep_lowest)
    return [reroll, keep, (throw.explode,), (throw.success,)]


def _advantage(written: Written, found: re.Match[str]) -> bool:
    throws = throws_in(written.term)
    dice = [throw for throw in throws if throw.sides == 20] or throws
    if len(dice) == 1 and (dice[0].count == 1 or (dice[0].count, dice[0].sides) == (2, 20)):
        new = spelt(replace(dice[0], count=2, keep=1, keep_lowest="dis" in found[0]))
        if dice[0].keep is None or dice[0] == new:
            written.term = with_throw(written.term, dice[0], new)
            return True
    fix = "Write out what to keep, as in 3d6kh2" if throws else "Change a pool's dice or difficulty"
    raise Refusal(f"Advantage rolls a single die twice, as in 1d20 adv. {fix}.")


def _keep(written: Written, found: re.Match[str]) -> bool:
    said = found.groupdict("")
    drop = found[0].startswith("drop")
    low = said["end"] in ("lowest", "worst") if "end" in said else drop
    number = number_in(said["n"] or said.get("m") or "1")
    modifier = f"{'d' if drop else 'k'}{'l' if low else 'h'}{number}"
    return bool(throws_in(written.term)) and _modify(written, modifier)


def _modifier(written: Written, found: re.Match[str]) -> bool:
    """Apply a modifier that is apart from its dice, as in "4d6+1 kh3"."""
    return bool(throws_in(written.term)) and _modify(written, found[0])


def _reroll(written: Written, found: re.Match[str]) -> bool:
    return _modify(written, f"{'ro' if found['how'] == 'once' else 'rr'}{number_in(found['n'])}")


def _explode(written: Written, found: re.Match[str]) -> bool:
    return _modify(written, "!")


def _count_faces(written: Written, found: re.Match[str]) -> bool:
    """Count one face, or the top two."""
    faces = sorted(number_in(face) for face in found.group("n", "m") if face)
    if len(faces) == 1:
        return _modify(written, f"t={faces[0]}")
    if all(faces == [each.sides - 1, each.sides] for each in throws_in(written.term)):
        return _modify(written, f"t{faces[0]}")
    raise Refusal("Give those faces as a comparison, as in 8d6>=5.")


def _sort(written: Written, found: re.Match[str]) -> bool:
    for throw in throws_in(written.term):
        written.term = with_throw(written.term, throw, spelt(replace(throw, sort=True)))
    return True


def _round_up(written: Written, found: re.Match[str]) -> bool:
    """Make a final division round up, by first adding one less than the divisor."""
    match written.term:
        case Arithmetic(left, "÷", int(by)) if by:
            written.term = Arithmetic(Brackets(Arithmetic(left, "+", by - 1)), "÷", by)
            return True
    if "÷" in spell(written.term):
        raise Refusal("Division rounds down. For a half rounded up, write (3d6+1)/2.")
    return False


def _repeat(written: Written, found: re.Match[str]) -> bool:
    written.repeats *= 2 if found[0] == "twice" else number_in(found["n"])
    return True


# What a card prints, so that a reading can be typed back in.


def _size(written: Written, found: re.Match[str]) -> bool:
    """Take "= 8" as the size that a pool must come to, or as the exact target of a sum."""
    if throws_in(written.term):
        return _set_level(written, Target("=", number_in(found["n"])))
    written.size = number_in(found["n"])
    return True


def _with_armor(written: Written, found: re.Match[str]) -> bool:
    written.armor_counted = _difficulty(written, found)
    return True


def _counting(written: Written, found: re.Match[str]) -> bool:
    """Accept "count successes" if the roll already counts them, and otherwise refuse."""
    if written.may_be_pool or all(throw.success for throw in throws_in(written.term)):
        return True
    raise Refusal("Say which faces succeed, as in 8d6>=5.")


def _no_change(written: Written, found: re.Match[str]) -> bool:
    return True


_COMPARISONS = {">=": "≥", "<=": "≤", "==": "=", "over": ">", "under": "<"}
_NUMBER = rf"(?:[0-9]{{1,3}},[0-9]{{3}}|[0-9]{{1,7}}|{NUMBER_WORD})"
_N = rf"(?P<n>{_NUMBER})"
_PLURAL = r"(?:'?s|es)"
_OR_MORE = r"(?:\+(?! *[0-9]))?"
_LEVEL = rf"[ :=]*{_N}{_PLURAL}?{_OR_MORE}"
_WITH = r"(?:(?:at|with|on|vs\.?|against) +(?:an? )?)?"
_SIGN = r"(?P<sign>[-−+]|plus|minus)"
_RANGE = r"(?:short|medium|long)[ -]range"
_POINT_BLANK = r"point[ -]?blank(?: range)?"
_END = r"(?P<end>highest|lowest)"
# A phrase ends where a word or number does: "at 7" is not in "at 7:30", nor "vs 1" in "vs 1d6".
_WHOLE = rf"""(?![\w%°'"]|[.,:/][0-9]|-[a-z]|(?<=[0-9]) +d[0-9]|(?<=[a-z]){SCALE})"""

ANYWHERE, FIRST, ALONE, AT_AN_END = Position
# The first row that fits is taken.
_ROWS = [
    (_size, FIRST, rf"= *{_N}(?: *(?:dice|die))?"),
    (_with_armor, FIRST, rf"(?<=, )difficulty {_N} with armor"),
    (_counting, ALONE, r"count(?:ing)? successes"),
    (_no_change, FIRST, r"as a pool at difficulty 6 and as a sum|secret: *false"),
    # "+1 diff" shifts the difficulty, but "+1 diff 7" adds a die and then gives it.
    (_shift, ANYWHERE, rf"{_WITH}{_SIGN} *{_N} *(?:to )?{DIFFICULTY}(?!(?: of| is)?[ :=.]*[0-9])"),
    (_shift, ANYWHERE, rf"{_WITH}{DIFFICULTY}[ :]*{_SIGN} *{_N}"),
    (_shift, AT_AN_END, rf"(?P<sign>harder|easier) by {_N}"),
    (_against, ANYWHERE, rf"(?:--?|{_WITH})(?:{DIFFICULTY}|ac)(?: of| is)?{_LEVEL}"),
    (_difficulty, ANYWHERE, rf"{_WITH}(?:@|wod){_LEVEL}"),
    (_against, AT_AN_END, rf"(?:vs?\.?|versus|against)(?: an?(?= ))?{_LEVEL}"),
    (_against, FIRST, rf"(?:target|t){_LEVEL}"),
    (_compare, FIRST, rf"(?:total *)?(?P<compare>[<>=] *=|[<>=≥≤]) *(?P<sign>[-−])?{_N}"),
    (_compare_in_words, FIRST, rf"(?P<compare>under) {_N}"),
    (_compare_in_words, ALONE, rf"(?P<compare>over) {_N}"),
    (_at_range, ANYWHERE, rf"at (?:{_RANGE}|{_POINT_BLANK})"),
    (_at_range, FIRST, _POINT_BLANK),
    (_at_range, ALONE, _RANGE),
    (
        _more_dice,
        ANYWHERE,
        rf"(?:with )?(?P<n>{_NUMBER}|an?) (?P<sign>extra|bonus|more|fewer|less) (?:dice|die)",
    ),
    (_advantage, ANYWHERE, r"with (?:dis)?adv(?:antage)?|(?:dis)?adv"),
    (_advantage, FIRST, r"(?:dis)?advantage"),
    (_advantage, ALONE, r"dis"),
    (_keep, AT_AN_END, rf"(?:keep|take|drop) (?:the )?(?:(?P<m>{_NUMBER}) )?{_END}(?: {_N})?"),
    (_keep, FIRST, rf"(?P<end>best|worst|highest|lowest) {_N}"),
    (_keep, ALONE, rf"(?:keep|drop) {_N}"),
    (_modifier, FIRST, r"(?:[kdp][hl]|k|rr|ro|i?[re])[<>=]*[0-9]+"),
    (_reroll, ANYWHERE, rf"re-?roll {_N}{_PLURAL}? (?P<how>once|until gone)"),
    (_explode, ALONE, r"explod(?:e|ing)"),
    (_count_faces, FIRST, rf"count {_N}{_PLURAL}(?: and (?P<m>{_NUMBER}){_PLURAL})?"),
    (_sort, ALONE, r"sort(?:ed)?"),
    (_round_up, ANYWHERE, r"round(?:ed|ing)? up"),
    (_repeat, FIRST, r"[x×] *(?P<n>[0-9]{1,7})"),
    (_repeat, ALONE, rf"twice|{_N}(?:x| times)"),
    # Avrae's switches.
    (_bonus, ANYWHERE, rf"-b ?(?P<sign>[-−+]?){_N}"),
    (_repeat, ANYWHERE, rf"-rr {_N}"),
    (_bare_difficulty, FIRST, rf"(?:at|on) (?P<n>[0-9]{{1,7}}){_PLURAL}?{_OR_MORE}"),
    (_bare_difficulty, FIRST, rf"(?<![(\[])(?P<n>[0-9]{{1,7}}){_PLURAL}?{_OR_MORE}"),
]
_PHRASES = [
    Phrase(apply, position, re.compile(f"(?:{source}){_WHOLE}"))
    for apply, position, source in _ROWS
]
_WORD_AHEAD = re.compile(rf" *(?={LETTER})")


def starts_phrase(text: str, at: int, position: Position | None = None) -> bool:
    """Whether a phrase is spelt here: any, or only one that counts in this `position`."""
    return any(
        each.pattern.match(text, at) for each in _PHRASES if position in (None, each.position)
    )


def word_follows(text: str, at: int) -> bool:
    """Whether the next thing is a word of a comment, and not a phrase, a number or a sign."""
    word = _WORD_AHEAD.match(text, at)
    return word is not None and not starts_phrase(text, word.end())


def phrases_at(text: str, at: int, *, after_word: bool) -> Iterator[tuple[Phrase, re.Match[str]]]:
    """Yield the phrases that are spelt at `at` and that count in such a position."""
    for phrase in _PHRASES:
        if found := phrase.pattern.match(text, at):
            first, last = not after_word, not word_follows(text, found.end())
            counts = {ANYWHERE: True, FIRST: first, ALONE: first and last, AT_AN_END: first or last}
            if counts[phrase.position]:
                yield phrase, found
