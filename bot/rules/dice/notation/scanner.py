"""A place in the typed text, and the refusals and readings that point at it."""

import re
import unicodedata

from bot.rules import limits
from bot.rules.names import PLAIN_PUNCTUATION, printable
from bot.rules.numbers import plain_numbers
from bot.rules.refusal import Reading, Refusal

Extent = tuple[int, int]

# A user, a role, a channel or a server's emoji, as chat sends it.
MENTION = re.compile(r"<(?:(@[!&]?|#)([0-9]{15,20})|(a?:[A-Za-z0-9_]{2,32}:[0-9]{15,20}))>")
OTHER_D = "[wкд]"  # German writes W for the d of dice, and Russian к or д
# Dice wherever they stand.
DICE = rf"[0-9]*(?:d(?:[0-9]|%|f\b)|{OTHER_D}[0-9])"
QUOTED = r'"[^"]*"|"[^";#]*'
LETTER = r"[^\W\d_]"
# A letter of a script with no capitals. Some, such as Japanese, put no space before a number.
CASELESS = r"[^\W\d\0-\u058f\u1e00-\u1fff]"

# A true minus stays, because unlike a hyphen it is never a dash.
_SYMBOLS = PLAIN_PUNCTUATION | str.maketrans("−∙·⋅✕✖➕➖。", "−***××+−.")
_CONTEXT = 20  # characters on each side of a pointer


class Scanner:
    """A position in a roll's text. `typed` is for showing, and `text` is it in plain lower case."""

    def __init__(self, given: str) -> None:
        limits.at_most(len(given), limits.ROLL_LENGTH, "characters in a roll")
        self.given = given
        self.at = 0
        if given.isascii() and given.isprintable():
            self.typed, self.text = given, given.lower()
        else:
            # One character for one, so that a place in either is the same place in the other.
            self.typed = printable(given)
            self.text = "".join(map(_plain, plain_numbers(self.typed).translate(_SYMBOLS)))
        if "<" in given:
            # A mention is blacked out, so that its #, colons and digits aren't read.
            self.text = MENTION.sub(lambda found: "█" * len(found[0]), self.text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern at the current position, and move past it."""
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern at the current position, without moving."""
        return pattern.match(self.text, self.at)

    def number(self, digits: str) -> int:
        number = int(digits)
        if number > limits.NUMBER:
            raise self.refuse(f"Numbers stop at {limits.NUMBER:,}", self.at - len(digits))
        return number

    def as_typed(self, start: int, end: int) -> str:
        return " ".join(self.typed[start:end].split())

    def without_quotes(self, start: int, end: int) -> str:
        """Return a span as it was typed, less the double quotes that mark a comment."""
        pairs = zip(self.typed[start:end], self.text[start:end], strict=True)
        return " ".join("".join(typed for typed, plain in pairs if plain != '"').split())

    def pointer(self, at: int) -> str:
        """Return an excerpt of the text, with a finger pointing to `at`."""
        before = MENTION.sub("…", self.typed[:at]).strip()
        after = MENTION.sub("…", self.typed[at:]).strip()
        before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
        after = f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after
        return " ".join(f"{before} 👉{after}".split())

    def refuse(self, cause: str, at: int | None = None) -> Refusal:
        """Return a refusal that points to `at` or the current position."""
        return Refusal(f"{cause}.\n{self.pointer(self.at if at is None else at)}")

    def reading(self, label: str, start: int, end: int, text: str) -> Reading:
        """Return a reading of all that was typed, with `text` in place of `start` to `end`."""
        return Reading(label, f"{self.typed[:start]}{text}{self.typed[end:]}".strip())


def _plain(character: str) -> str:
    # Not superscripts and fractions: 2d6² must not become 2d62.
    if unicodedata.category(character) == "No":
        return character
    plain = unicodedata.normalize("NFKC", character).lower()
    return " " if character.isspace() else plain if len(plain) == 1 else character
