"""The ways to say no, and to ask."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Refusal(Exception):
    """A request that can't be met. The message names the cause and, if there is one, the fix."""


class Reading(Struct, frozen=True):
    """One thing that typed text may have meant."""

    label: str  # for its button
    text: str  # all of the text, rewritten so that it can only mean this
    options: dict[str, str | int | bool] = {}  # any other options to set, such as secret


class Question(Refusal):
    """A refusal of text with several likely readings. Each one's button reruns the command."""

    def __init__(self, message: str, typed: str, readings: Sequence[Reading]) -> None:
        """Keep the readings, and the text exactly as `typed`, which a reading's text replaces."""
        super().__init__(message, typed, readings)
        self.message, self.typed, self.readings = message, typed, readings

    def __str__(self) -> str:
        return self.message


class Stop(Question):
    """A question about words that may change a roll. The last reading takes them as a comment."""


class Rewrite(Struct, frozen=True, array_like=True):
    """A macro's text as it was saved, and as plain notation."""

    name: str
    text: str
    plain: str


class OlderMacros(Stop):
    """A stop at macros with unmarked words, which an older release may have read as notation."""

    def __init__(self, typed: str, rewrites: tuple[Rewrite, ...]) -> None:
        lines = [
            f"Your macro {each.name} was saved as: {each.text}\nIt now reads as: {each.plain}"
            for each in rewrites
        ]
        lines.append("If that is right, confirm it once in /roll. If not, use /macro save again.")
        super().__init__("\n".join(lines), typed, [Reading("It's a comment", typed)])
        self.rewrites = rewrites


class Elsewhere(Refusal):
    """A refusal whose way forward is in another channel, which the message leads up to."""

    def __init__(self, message: str, channel: str) -> None:
        super().__init__(message)
        self.channel = channel


def agreed(option: str, given: T | None, in_text: T | None) -> T | None:
    """Return a value given in its own option or in another's text. Refuse if the two differ."""
    if given is not None and in_text is not None and given != in_text:
        raise Refusal(f"The text says one thing and the {option} option another. Give just one.")
    return in_text if given is None else given
