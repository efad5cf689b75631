"""The four rules by which an unmarked comment stops a roll, and the stop at an unknown name.

No word is known to be harmless. Whatever these rules don't catch is a comment, in any language.
"""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.notation.scanner import CASELESS, DICE, LETTER, QUOTED, Extent, Scanner
from bot.rules.names import similar
from bot.rules.numbers import NUMBER_WORD
from bot.rules.refusal import Question, Reading, Refusal, Stop
from bot.rules.sheets.skills import STATS, skills_like, stats_like

# The notation's own words, under how to write what each is for. The manual prints them.
_WORDS_BY_HINT = {
    "Give a difficulty like this: 8 diff 7, or 8 +1 diff.": (
        "dc dif diff difficulty easier harder tn"
    ),
    "Give a range like this: shooting at long range.": "range",
    "Give a target like this: 1d20+5 vs 15.": "total vs",
    "Put a bonus straight after the dice, as in 8+2 or 1d20-1.": (
        "bonus dice extra minus penalty plus"
    ),
    "Write advantage like this: 1d20+5 adv.": "adv advantage dis disadv disadvantage",
    "Keep or drop dice like this: 4d6kh3, or 4d6 drop lowest.": (
        "dh dl drop highest keep kh kl lowest"
    ),
    "Write 4d6ro1 to reroll 1s once, or 4d6rr1 to reroll them until gone.": "reroll ro rr",
    "Make dice explode like this: 3d10!": "explode exploding",
    "Count successes like this: 8d6>=5.": "successes",
    "Multiply or divide like this: (1d8+3)*2, or 8d6/2.": "crit double half",
    "Repeat a roll like this: 3x 2d6.": "times twice x",
}
NOTATION_WORDS = {word: hint for hint, words in _WORDS_BY_HINT.items() for word in words.split()}
_SECRET_AT_AN_END = ("secret", "secretly", "private", "privately", "gm")
_SECRET_ALONE = ("hidden", "blind", "whisper")

_STARTS_WORD = r"(?<![a-zа-я0-9])(?<![a-zа-я0-9]-)"
_NOTATION = {
    re.compile(_STARTS_WORD + DICE): "Put + before dice to add them, or ; to roll them apart.",
    re.compile(r"[+−] *[0-9]|(?<!\w)-[0-9]| - [0-9]+$| [*×/÷] *[0-9]"): (
        "Put arithmetic straight after the dice, as in 8+2, or write 8 +1 diff."
    ),
    re.compile(
        r"[<>=≥≤]=? *[0-9]"
    ): "Put a comparison straight after the dice, as in 1d20+5 >= 15.",
}
_QUOTED = re.compile(QUOTED)
# Less the punctuation at its ends, so AK-47 and 7:30 are one word each.
_WORD = re.compile(r"█+|[^\W_](?:(?:[^\s,:█]|[,:](?<=[0-9].)(?=[0-9]))*[^\W_])?")
_NUMBER = re.compile(rf"(?:[0-9][0-9.,]*|{NUMBER_WORD})(?:'?s|es)?")
_WITH_ITS_NUMBER = re.compile(r"([a-z]+)[0-9]+")  # as in kh3
_LIKELY_DIFFICULTY = re.compile(rf"(?:^|(?<={CASELESS}))(?:[4-9]|10)$")

_NAME = re.compile(rf"({LETTER}+)(?: +{LETTER}+)?")
_SIGN_BEFORE = re.compile(r"(?<=\S) *[-−+*×/÷] *$")
_POLISH_DICE = re.compile(r"([0-9]*)k([0-9]{1,7})(?![0-9])")
HOW_TO_PICK = "Put commas between two or more things to pick from, as in pick: left, right"
# What people try to roll, which another command does.
_ELSEWHERE = {
    "initiative": "Initiative is rolled by /init start and /init join",
    "damage": "/hit rolls location and damage",
    "attack": "In a fight, /attack rolls it all. Otherwise roll shooting or melee",
}


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def check_comment(scanner: Scanner, spans: list[Extent], *, open_pool: bool = False) -> None:
    """Stop at words that may be meant to change the roll. An `open_pool` has no difficulty yet."""
    # What is in quotes still counts as a word, but as none in particular.
    text = _QUOTED.sub(lambda found: "█" * len(found[0]), scanner.text)
    words = [
        _Word(found[0], *found.span()) for span in spans for found in _WORD.finditer(text, *span)
    ]
    _check_for_notation(scanner, spans, text)
    if words:
        if open_pool:
            _check_last_number(scanner, spans, words)
        _check_notation_words(scanner, spans, words)
        _check_secrecy(scanner, spans, words)


def _check_for_notation(scanner: Scanner, spans: list[Extent], text: str) -> None:
    """Stop at dice, a signed number or a comparison (rule 1)."""
    for start, end in spans:
        # Cut out, so that a look-behind can't see the 7 before the -1 of "diff 7-1".
        comment = text[start:end]
        places = [
            (start + found.start(), hint)
            for pattern, hint in _NOTATION.items()
            if (found := pattern.search(comment))
        ]
        if places:
            at, hint = min(places)
            raise stop(scanner, spans, at, hint)


def _check_last_number(scanner: Scanner, spans: list[Extent], words: list[_Word]) -> None:
    """Stop at a last number that may be the difficulty, unless in a name like Grey 5 (rule 2)."""
    last = words[-1]
    named = len(words) > 1 and scanner.typed[words[-2].start].isupper()
    if (found := _LIKELY_DIFFICULTY.search(last.text)) and (found.start() or not named):
        number, start = found[0], last.start + found.start()
        level = scanner.reading(f"Difficulty {number}", start, last.end, f" @{number}")
        hint = f"A difficulty goes straight after the pool, or after an @, as in 8 @{number}."
        raise stop(scanner, spans, start, hint, level)


def _check_notation_words(scanner: Scanner, spans: list[Extent], words: list[_Word]) -> None:
    """Stop at one of the notation's words, beside a number or as the whole comment (rule 3)."""
    for place, word in enumerate(words):
        joined = _WITH_ITS_NUMBER.fullmatch(word.text)
        if hint := NOTATION_WORDS.get(joined[1] if joined else word.text):
            neighbours = words[max(0, place - 1) : place + 2]
            if joined or len(words) == 1 or any(_NUMBER.fullmatch(n.text) for n in neighbours):
                raise stop(scanner, spans, word.start, hint)


def _check_secrecy(scanner: Scanner, spans: list[Extent], words: list[_Word]) -> None:
    """Stop at a word that asks for secrecy, since a public roll can't be taken back (rule 4)."""
    for word in words[0], words[-1]:
        if word.text in _SECRET_AT_AN_END or (len(words) == 1 and word.text in _SECRET_ALONE):
            comment = _as_comment(scanner, spans)
            secret = replace(comment, label="Roll in secret", options={"secret": True})
            hint = "For a secret roll, set the option secret to True."
            raise stop(scanner, spans, word.start, hint, secret)


def stop(scanner: Scanner, spans: list[Extent], at: int, hint: str, *offers: Reading) -> Stop:
    """Return a stop that points `at` a place, and offers the words in `spans` as a comment."""
    message = f"{hint}\n{scanner.pointer(at)}"
    return Stop(message, scanner.given, [*offers, _as_comment(scanner, spans)])


def _as_comment(scanner: Scanner, spans: list[Extent]) -> Reading:
    """Return the reading that puts the words in `spans` in quotes, as a comment.

    Quotes mark just these words, where a # would also swallow a difficulty after them.
    """
    text = scanner.typed
    for start, end in reversed(spans):
        gap = " " if text[:start][-1:].strip() else ""
        text = f'{text[:start]}{gap}"{scanner.without_quotes(start, end)}"{text[end:]}'
    return Reading("It's a comment", text)


def has_notation(text: str) -> bool:
    """Whether there is a number in the text, or one of the notation's words."""
    return any(word in NOTATION_WORDS or _NUMBER.match(word) for word in _WORD.findall(text))


def check_polish_dice(scanner: Scanner, at: int) -> None:
    """Ask whether 3k6 means 3d6. Polish writes k for the d, but here k keeps dice."""
    if found := _POLISH_DICE.match(scanner.text, at):
        dice = f"{found[1][:7]}d{found[2]}"
        message = f"Here k keeps dice, as in 4d6k3. Did you mean {dice}?\n{scanner.pointer(at)}"
        raise Question(message, scanner.given, [scanner.reading(dice, *found.span(), dice)])


def unknown_name(scanner: Scanner, names: list[str], *, in_brackets: bool) -> Refusal:
    """Return the refusal for an unknown word that is next, with near `names` as buttons."""
    check_polish_dice(scanner, scanner.at)
    found = scanner.sees(_NAME)
    assert found
    word, (start, end) = found[1], found.span(1)
    if scanner.text.startswith("(", end):
        return scanner.refuse(f"Functions such as {word[:20]}() aren't supported")
    if word == "pick":
        return scanner.refuse(HOW_TO_PICK)
    if scanner.text.strip() in _ELSEWHERE:
        return Refusal(f"{_ELSEWHERE[word]}.")
    own = [name for name in names if name not in STATS]  # STR is in too many words
    nearest = stats_like(word) or skills_like(word)
    if not nearest and (nearest := skills_like(found[0])):  # two words, as in "first aid"
        end = found.end()
    if not nearest and len(word) > 2:
        nearest = similar(word, own, cutoff=80)
    nearest = nearest[:4]
    readings = [scanner.reading(name, start, end, name) for name in nearest]
    said = scanner.typed[start:end]
    if not in_brackets and (sign := _SIGN_BEFORE.search(scanner.text, 0, start)):
        readings.append(scanner.reading("It's a comment", sign.start(), end, f' "{said}"'))
    cause = f"“{said[: limits.NAME]}” is not dice, a stat, a skill or one of your macros"
    cause += f". The nearest: {' or '.join(nearest)}" if nearest else ""
    refusal = scanner.refuse(cause)
    return Question(str(refusal), scanner.given, readings) if readings else refusal
