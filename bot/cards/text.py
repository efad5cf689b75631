"""Lines of text, and the few styles that they can have."""

from collections.abc import Iterable, Sequence
from typing import Literal
from urllib.parse import quote

from msgspec import Struct

from bot.rules.dice.notation.scanner import MENTION

Style = Literal[
    "bold",
    "struck",
    "underlined",
    "code",
    "grid",
    "user",
    "role",
    "channel",
    "command",
    "emoji",
    "link",
    "time",
    "small",
]
Tone = Literal["plain", "good", "bad", "dire", "fight", "alien"]


class Span(Struct, frozen=True, array_like=True):
    """A piece of text with a style. For a mention or a time, the text is its id or timestamp."""

    style: Style
    text: str


Piece = str | Span
Line = str | list[Piece]


_SMALL = Span("small", " ")
_WORDLESS = ("user", "role", "channel", "emoji", "time", "small")
_MENTIONED: dict[str, Style] = {"@": "user", "@!": "user", "@&": "role", "#": "channel"}


class CardText(Struct, omit_defaults=True):
    """The words of a card, which is what the log keeps. The title is the verdict."""

    title: Line
    lines: list[Line] = []
    notes: list[Line] = []  # small print
    tone: Tone = "plain"


def bold(text: object) -> Span:
    return Span("bold", str(text))


def code(text: object) -> Span:
    return Span("code", str(text))


def user(key: str) -> Piece:
    """Return a mention of the user with this id, or "nobody" if the id is empty."""
    return Span("user", key) if key else "nobody"


def channel(key: str) -> Span:
    """Return a link to the channel with this id."""
    return Span("channel", key)


def as_in_chat(text: str) -> Line:
    """Return a user's text as a line, with its mentions, channel links and emoji shown as such."""
    line: list[Piece] = []
    at = 0
    for found in MENTION.finditer(text):
        sign, key, emoji = found.groups()
        line += text[at : found.start()], Span(_MENTIONED.get(sign, "emoji"), key or emoji)
        at = found.end()
    return [*line, text[at:]] if line else text


def link(url: str) -> Span:
    return Span("link", quote(url, safe="%/:?#&=+@~"))


def when(timestamp: int) -> Span:
    """Return a time that Discord shows relative to now."""
    return Span("time", str(timestamp))


def grid(rows: Iterable[Sequence[object]]) -> Line:
    """Lay out rows as a monospaced table.

    It is only for our own words and numbers. A phone shows 25 characters across.
    """
    cells = [[str(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = (" ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in cells)
    return [Span("grid", "\n".join(lines))]


def pieces(line: Line) -> list[Piece]:
    return [line] if isinstance(line, str) else line


def small(line: Line) -> Line:
    """Return the line as small print, to go among a card's other lines."""
    return [_SMALL, *(piece for piece in pieces(line) if piece != _SMALL)]


def counted(number: int, one: str, many: str = "") -> str:
    """Return a number with its noun, as in "1 die" or "3 dice"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(names: Sequence[str], most: int = 4) -> str:
    """Join names as "A, B and C". Past `most` names, the list ends as in "and 2 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def numbered(names: Sequence[str]) -> str:
    """Join names, shortening copies of one alien, as in "Grey 5, 7 and 10"."""
    stem = names[0].rpartition(" ")[0]
    numbers = [name.removeprefix(f"{stem} ") for name in names]
    return (
        f"{stem} {listed(numbers)}" if stem and all(map(str.isdigit, numbers)) else listed(names, 3)
    )


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def dotted(*parts: str) -> str:
    """Join the parts that aren't empty with " · "."""
    return " · ".join(filter(None, parts))


def plain(line: Line) -> str:
    """Return a line's words alone, without styles, mentions or times."""
    kept = (p for p in pieces(line) if isinstance(p, str) or p.style not in _WORDLESS)
    return "".join(piece if isinstance(piece, str) else piece.text for piece in kept)
