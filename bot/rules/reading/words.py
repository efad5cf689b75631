"""What the readers share: plain text, and questions about a part of a text."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bot.rules.names import PLAIN_PUNCTUATION, printable
from bot.rules.refusal import Question

HIDDEN = "\0"  # plain text never holds this
_QUOTES = r'(?<!\w)"[^"\n]{1,99}"'
_BRACKETS = r"\((?:[^()\n]|\([^()\n]{0,40}\)){0,99}\)|\[[^\[\]\n]{0,99}\]"

_BLANK_LINES = re.compile(r"\n\s*\n")
_BULLET = re.compile(r"(?m)^[ \t]*(?:(?:[-+*>#]+[ \t]|[-*](?=[^\W\d])|[•◦▪▸►‣·]|\[[ x]?\])[ \t]*)+")
_BULLETS_IN_A_ROW = re.compile(r"([-*]) (?=.* \1 [^\W\d])(?!.* \1 \d+(?:$| \1 )).*")
# One mark, or one inside another, as in __**Name**__.
_EMPHASIS = re.compile(
    r"(?<![\w*~)])(\*{1,3}|_{1,2})(\*{1,3}|_{1,2}|)([^\s*_~][^*_~\n]{0,200})\2\1"
)
_STRUCK_OUT = re.compile(r"~~[^~\n]{1,200}~~ ?")
_FIRST_NUMBERED = re.compile(r"(?m)(?:^|: ?)1[.)] ?[^\W\d]|^1[.)] ")
_NUMBERED = re.compile(
    r"(?:^|(?<=[\n,;:])|(?<=[\n,;:\d] )|(?P<mid_line> )(?<=[^\W\d] )(?=\d+(?:\)|\. \w)))"
    r"(?P<number>\d{1,2})[.)](?: +|(?=[^\W\d]))"
)


def caseless(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def plain_text(text: str) -> str:
    """Return the text without bullets, numbering, bold, crossings-out and typographic forms."""
    text = _BLANK_LINES.sub("\n\n", printable(text)).replace("`", "").translate(PLAIN_PUNCTUATION)
    lines = unicodedata.normalize("NFKC", text).splitlines()
    text = _EMPHASIS.sub(r"\3", "\n".join(" ".join(line.split()) for line in lines))
    if _BULLETS_IN_A_ROW.fullmatch(text):  # a list that was pasted into an option
        text = text.replace(f" {text[0]} ", ", ")
    return _without_numbering(_BULLET.sub("", _STRUCK_OUT.sub("", text))).strip()


def _without_numbering(text: str) -> str:
    """Remove numbering that counts up from 1. Any other run may be "STR 6. REF 5."."""
    if not _FIRST_NUMBERED.search(text):
        return text
    seen = 0

    def unnumbered(found: re.Match[str]) -> str:
        nonlocal seen
        if int(found["number"]) not in (1, seen + 1):
            return found[0]
        seen = int(found["number"])
        return ", " if found["mid_line"] else ""

    return _NUMBERED.sub(unnumbered, text)


def masked(text: str, *, brackets: bool = False) -> str:
    """Return the text at the same length, with whatever is in quotes, or `brackets`, hidden."""
    shielded = f"{_QUOTES}|{_BRACKETS}" if brackets else _QUOTES
    return re.sub(shielded, lambda found: HIDDEN * len(found[0]), text)


def divided(text: str, divider: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Yield (divider before, part) for each part of the text. Quotes and brackets stay whole."""
    start, before = 0, ""
    for cut in divider.finditer(masked(text, brackets=True)):
        yield before, text[start : cut.start()].strip()
        start, before = cut.end(), cut[0]
    yield before, text[start:].strip()


@contextmanager
def part_of(typed: str, before: str, after: str) -> Iterator[None]:
    """Turn a question about a part of `typed` into one about all of it, so that the rest stands."""
    try:
        yield
    except Question as asked:
        readings = [replace(each, text=f"{before}{each.text}{after}") for each in asked.readings]
        raise Question(asked.message, typed, readings) from None
