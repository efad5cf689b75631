"""What may follow dice: rerolls, explosions, floors and ceilings, keeps, counts and sorting."""

import re
from typing import Any

from msgspec.structs import replace

from bot.rules.dice.notation.scanner import LETTER, Scanner
from bot.rules.dice.notation.terms import Throw

# Each spelling, and the field of a Throw that it sets. A comparison alone counts successes.
_FIELDS = {
    **dict.fromkeys(("rr", "ro", "ir", "r"), "reroll"),
    **dict.fromkeys(("!", "!!", "e", "ie"), "explode"),
    **dict.fromkeys(("min", "mi"), "least"),
    **dict.fromkeys(("max", "ma"), "most"),
    **dict.fromkeys(("k", "kh", "kl", "d", "dl", "dh", "pl", "ph"), "keep"),
    **dict.fromkeys(("t", "cs", ""), "success"),
    "f": "failure",
    "s": "sort",
}
# What a number means with no comparison, in the bot that the spelling comes from.
_USUAL = {"rr": "=", "ro": "=", "r": "<=", "ir": "<=", "f": "<="}

_COMPARE = r"(?:>\ *=|<\ *=|[<>=≥≤])"
MODIFIER = re.compile(
    rf"""(?P<gap>\ *)(?:
        (?P<word>rr|ro|ir|ie|[kpd][hl]|[rektfd]|m(?:in?|ax?)(?=[0-9])|(?:cs)?(?={_COMPARE}))
            \ *(?P<compare>{_COMPARE})?\ *(?P<number>[0-9]+)
        | (?P<bare>(?:ie|e|[kpd][hl])(?!['-]?{LETTER}) | !!?)
        | (?<!\ )'?(?P<sort>s)(?!(?![kdp][hl0-9])\w)
    )""",
    re.VERBOSE,
)
_WORDS_FOLLOW = re.compile(r" *[^ 0-9+\-−*×/÷;#()@]")


def read_modifiers(scanner: Scanner, throw: Throw) -> Throw:
    """Return the throw with the modifiers that come next in the text."""
    given: dict[str, Any] = {}
    start = scanner.at
    while (found := scanner.sees(MODIFIER)) and _is_modifier(found, throw):
        word = found["word"] or found["bare"] or found["sort"] or ""
        field = _FIELDS[word]
        if field in given or getattr(throw, field):
            kind = {"least": "min", "most": "max"}.get(field, field)
            raise scanner.refuse(f"These dice already have one {kind} rule")
        if throw.fate and field not in ("keep", "sort"):
            raise scanner.refuse("Fate dice can be kept or dropped, and take no other modifier")
        scanner.at = found.end()
        given |= _fields(scanner, found, word, throw)
    if not given:
        return throw
    throw = replace(throw, **given)
    if throw.success and "!!" in scanner.text[start : scanner.at]:
        raise scanner.refuse("Each face of an exploded die is counted, so write ! for !!", start)
    if fault := _fault_in(throw):
        raise scanner.refuse(fault, start)
    return spelt(throw)


def _is_modifier(found: re.Match[str], throw: Throw) -> bool:
    """Whether text that is spelt like a modifier is one, on these dice."""
    if found["bare"] and found["gap"]:
        # Set apart and before words, ! starts a comment, and e is the Italian for "and".
        text, end = found.string, found.end()
        words = _WORDS_FOLLOW.match(text, end) and not MODIFIER.match(text, end)
        return not (words or text.startswith("=", end))
    if found["word"] == "":
        # In 2d6>=8 no face is an 8, so the number is a target for the total.
        number, compare = int(found["number"]), found["compare"].replace(" ", "")
        on_the_die = 1 <= number <= throw.sides and _faces_that(compare, number, throw.sides)
        return bool(on_the_die) and not throw.fate
    if found["word"] == "d" and found["gap"]:
        # "4d6 d1" drops a die, but "d20 d4" has no four to drop.
        return int(found["number"]) < throw.count
    return True


def _fields(scanner: Scanner, found: re.Match[str], word: str, throw: Throw) -> dict[str, Any]:
    """Return the fields of a Throw that one modifier sets."""
    field = _FIELDS[word]
    if field == "sort":
        return {field: True}
    number = scanner.number(found["number"]) if found["number"] else None
    if field in ("least", "most"):
        return {field: number}
    if field == "keep":
        if found["compare"]:
            raise scanner.refuse("Keep and drop take a number of dice, as in kh3", found.start())
        number = 1 if number is None else number
        if word[0] == "k":
            return {"keep": number, "keep_lowest": word == "kl"}
        return {"keep": throw.count - number, "keep_lowest": word[-1] == "h"}
    compare = (found["compare"] or _USUAL.get(word, ">=")).replace(" ", "")
    faces = _faces_that(compare, throw.sides if number is None else number, throw.sides)
    return {field: faces, "reroll_once": True} if word in ("ro", "r") else {field: faces}


def _faces_that(compare: str, number: int, sides: int) -> range:
    low = {">=": number, "≥": number, ">": number + 1, "=": number}.get(compare, 1)
    high = {"<=": number, "≤": number, "<": number - 1, "=": number}.get(compare, sides)
    return range(max(low, 1), min(high, sides) + 1)


def _fault_in(throw: Throw) -> str:
    """Return why these dice can't be rolled, or "" if they can."""
    sides = throw.sides
    rules = {
        "reroll": throw.reroll,
        "explode": throw.explode,
        "success": throw.success,
        "failure": throw.failure,
    }
    for rule, faces in rules.items():
        if faces is not None and not faces:
            return f"No face of a d{sides} meets that {rule} rule"
    if throw.keep is not None and not 1 <= throw.keep <= throw.count:
        return f"That must keep from 1 to {throw.count} of the dice"
    if throw.failure and not throw.success:
        return "Failures need a success number beside them, as in 8d10 t7 f1"
    if throw.least is not None or throw.most is not None:
        least = 1 if throw.least is None else throw.least
        most = sides if throw.most is None else throw.most
        if not 1 <= least <= most <= sides:
            return f"A min and a max must be faces of the d{sides}, the min no higher than the max"
    return _endless(throw)


def _endless(throw: Throw) -> str:
    """Return why these dice would reroll or explode for ever, or "" if they wouldn't."""
    rerolled = range(0) if throw.reroll_once else throw.reroll or range(0)
    if len(rerolled) == throw.sides:
        return "Every face would be rerolled, so the roll would never end"
    if explode := throw.explode:
        both = range(max(explode.start, rerolled.start), min(explode.stop, rerolled.stop))
        if len(explode) + len(rerolled) - len(both) == throw.sides:
            return "Every face would explode, so the roll would never end"
    return ""


def spelt(throw: Throw) -> Throw:
    """Return the throw with its text in the one spelling that reads back with no question."""
    text = f"{throw.count}d{'F' if throw.fate else throw.sides}"
    if throw.reroll:
        text += ("ro" if throw.reroll_once else "rr") + _which(throw.reroll, "")
    if throw.explode:
        text += "!" if throw.explode.start == throw.sides else f"e{_which(throw.explode, '=')}"
    if throw.least:
        text += f"min{throw.least}"
    if throw.most:
        text += f"max{throw.most}"
    if throw.keep:
        text += f"{'kl' if throw.keep_lowest else 'kh'}{throw.keep}"
    if throw.success:
        top = throw.success.start == throw.sides
        text += f"≥{throw.sides}" if top else _which(throw.success, "t=")
    if throw.failure:
        text += f"f{_which(throw.failure, '' if throw.failure.start == 1 else '=')}"
    return replace(throw, text=f"{text}s" if throw.sort else text)


def _which(faces: range, equals: str) -> str:
    """Spell a range of faces as a comparison, or a single face after `equals`."""
    if len(faces) == 1:
        return f"{equals}{faces.start}"
    return f"≤{faces[-1]}" if faces.start == 1 else f"≥{faces.start}"
