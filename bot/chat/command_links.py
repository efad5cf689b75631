"""Making the commands that a card names tappable."""

import re
from collections.abc import Iterable, Mapping

from discord import app_commands
from msgspec.structs import replace

from bot.cards.card import Card
from bot.cards.text import Line, Piece, Span, pieces

# A command's one or two words. What follows it, or a quotation mark, can rule it out.
_NAMED = re.compile(r"“[^”]*”|(?<![^ (])/(?P<top>[a-z]+)(?P<below> [a-z-]+)?")
_OPTIONS = re.compile(r"\w|[-/]| (?:\d|\w+:\S)")


def ids_of(commands: Iterable[app_commands.AppCommand]) -> dict[str, int]:
    """Return Discord's id for each command, under its full name."""
    ids: dict[str, int] = {}
    for command in commands:
        below = [each for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
        ids |= dict.fromkeys([each.qualified_name for each in below] or [command.name], command.id)
    return ids


def with_links(card: Card, ids: Mapping[str, int]) -> Card:
    """Return the card with each command that it names with no options made a link.

    Users' text must stay text, so this keeps to the small print, and to the bot's own words.
    """
    if not (card.notes or card.own_words):
        return card
    lines = [_linked(line, ids) for line in card.lines] if card.own_words else card.lines
    return replace(card, lines=lines, notes=[_linked(note, ids) for note in card.notes])


def _linked(line: Line, ids: Mapping[str, int]) -> Line:
    if isinstance(line, str) and "/" not in line:
        return line
    return [
        part
        for piece in pieces(line)
        for part in (_split(piece, ids) if isinstance(piece, str) else [piece])
    ]


def _split(text: str, ids: Mapping[str, int]) -> list[Piece]:
    parts: list[Piece] = []
    at = 0
    for found in _NAMED.finditer(text):
        name = found["top"] if found["top"] in ids else found[0][1:]
        end = found.start() + 1 + len(name)
        if name in ids and not _OPTIONS.match(text, end):
            parts += text[at : found.start()], Span("command", f"{name}:{ids[name]}")
            at = end
    return [*parts, text[at:]]
