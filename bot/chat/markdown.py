"""Lines into Discord's markdown. This is the only place where text is escaped or shortened."""

import re

from bot.cards.card import Card
from bot.cards.text import Line, Piece, Span, counted

# Beyond what escape_markdown covers: mentions, timestamps, links, :emoji: and list markers.
_SPECIAL = re.compile(r"[\\*_~`|\[\]<>#@]|:(?=\S)|&(?=\w+;)|(?<=\w)\.(?=[^\W\d]{2})")
# A far quicker search, which most text fails.
_MAYBE_SPECIAL = re.compile(r"[\\*_~`|\[\]<>#@&.\n:](?<!:(?= ))")
_LIST_MARKER = re.compile(r" *(?:[-+]|\d+[.)])(?= |$)")
_FORMS = {
    "bold": "**{}**",
    "struck": "~~{}~~",
    "underlined": "__{}__",
    "user": "<@{}>",
    "role": "<@&{}>",
    "channel": "<#{}>",
    "command": "</{}>",
    "emoji": "<{}>",
    "link": "<{}>",
    "time": "<t:{}:R>",
    "small": "-#{}",
    "code": "`{}`",
    "grid": "```\n{}\n```",
}
_MERGED = ("bold", "struck", "underlined")
# Clients stop rendering at about 200 spans, so each takes this much of a message's 4,000.
_ROOM_FOR_A_SPAN = 22
_SPAN = re.compile(r"(\*\*|~~|__|`).+?\1|<[@#ta:/]|^-?#", re.MULTILINE)
_SHORTENED = "-# Shortened to fit."


def escape(text: str) -> str:
    if _MAYBE_SPECIAL.search(text):
        text = _SPECIAL.sub(r"\\\g<0>", text.replace("\n", " "))
    marker = _LIST_MARKER.match(text)
    return f"{text[: marker.end() - 1]}\\{text[marker.end() - 1 :]}" if marker else text


def _span(span: Span) -> str:
    if span.style in ("command", "emoji", "link"):  # none can hold a bracket
        return _FORMS[span.style].format(span.text)
    # Nothing can be escaped inside code, so that is kept for our own words.
    text = span.text.replace("`", "'") if span.style in ("code", "grid") else escape(span.text)
    return _FORMS[span.style].format(text) if text else ""


def line_text(line: Line) -> str:
    if isinstance(line, str):
        return escape(line)
    text = plain = style = ""
    for piece in line:
        if isinstance(piece, str):
            plain += piece
        elif piece.text:
            if piece.style == style and plain == ", " and style in _MERGED:
                # Neighbours share one span, since a client renders only so many.
                text = f"{text[:-2]}, {_span(piece)[2:]}"
            else:
                text += escape(plain) + _span(piece)
            plain, style = "", piece.style
    return text + escape(plain)


def length(text: str) -> int:
    """Return the text's length in UTF-16 units, which is the most that Discord could count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _room_for(text: str) -> int:
    """Return the room that the text takes in a message: its length, or more for many spans."""
    return max(length(text), _ROOM_FOR_A_SPAN * len(_SPAN.findall(text)))


def _heading(line: Line) -> str:
    text = line_text(line)
    # Discord drops a heading's last #, even an escaped one.
    return f"### {text}\u200b" if text.endswith("#") else f"### {text}"


def clip(text: str, limit: int) -> str:
    """Shorten text to the limit, with an ellipsis. It is for labels, which are not markdown."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def card_text(card: Card) -> str:
    lines = [_heading(card.title)] if card.title else []
    lines += map(line_text, card.lines[: card.most_lines])
    if card.most_lines is not None and (hidden := len(card.lines[card.most_lines :])):
        lines.append(f"-# Shortened: {counted(hidden, 'more line')} in /log")
    for note in card.notes:
        if note:
            lines.append(f"-# {line_text(note)}")
    return "\n".join(lines)


def fitted(cards: list[Card], room: int) -> list[str]:
    """Return each card's markdown, shortened so that together they fit in `room`.

    The shortest cards keep all of their text, and the rest share what is left.
    """
    texts = [card_text(card) for card in cards]
    # Most messages would fit even if every character were a span, and needn't be searched.
    if _ROOM_FOR_A_SPAN * sum(map(len, texts)) > room and sum(map(_room_for, texts)) > room:
        order = sorted(range(len(cards)), key=lambda at: _room_for(texts[at]))
        for done, at in enumerate(order):
            share = room // (len(cards) - done)
            if _room_for(texts[at]) > share:
                texts[at] = _shortened(cards[at], share)
            room -= _room_for(texts[at])
    return texts


def _shortened(card: Card, room: int) -> str:
    """Return a card's markdown cut to fit in `room`.

    The verdict gets its room first, then the small print, and the detail takes what is left.
    """
    room -= len(_SHORTENED) + 1
    head, room = _as_many_as_fit("### ", [card.title] if card.title else [], room - 1)
    head = [f"{text}\u200b" if text.endswith("#") else text for text in head]
    notes, spare = _as_many_as_fit("-# ", card.notes, room // 3)
    body, _ = _as_many_as_fit("", card.lines[: card.most_lines], room - room // 3 + spare)
    return "\n".join([*head, *body, _SHORTENED, *notes])


def _as_many_as_fit(prefix: str, lines: list[Line], room: int) -> tuple[list[str], int]:
    """Return the markdown of the lines that fit, the last perhaps cut, and the room left."""
    texts = []
    for line in filter(None, lines):
        text = prefix + line_text(line)
        if _room_for(text) >= room:
            if room > 20:
                texts.append(prefix + _start_of(line, room - len(prefix) - 2) + "…")
            return texts, 0
        texts.append(text)
        room -= _room_for(text) + 1
    return texts, room


def _start_of(line: Line, room: int) -> str:
    """Return the markdown of as much of the line as fits.

    It is cut before escaping, so that no markup is ever left open.
    """
    kept: list[Piece] = []
    for piece in [line] if isinstance(line, str) else line:
        room -= _room_for(line_text([piece])) + 1
        if room < 0:
            if isinstance(piece, str):
                kept.append(piece[: max(0, len(piece) + room)])
            break
        kept.append(piece)
    return line_text(kept)
