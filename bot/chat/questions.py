"""Asking what typed text meant. Each reading's button repeats the request, rewritten."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.cards import trouble
from bot.cards.card import Button, Press
from bot.chat.outcomes import Outcome
from bot.game.visit import Visit
from bot.rules.refusal import OlderMacros, Question, Reading, Rewrite

K = TypeVar("K")


class Retype(Press, frozen=True, tag="retype"):
    """A press that runs a command again, with these options."""

    once = True

    command: str
    options: dict[str, Any]
    confirms: tuple[Rewrite, ...] = ()  # older macros, to be saved as plain notation first


class Resubmit(Press, frozen=True, tag="resubmit"):
    """A press that submits a form again, with these values."""

    once = True

    form: str  # the form's id
    typed: list[str]


def retyped(given: Mapping[K, Any], question: Question, reading: Reading) -> dict[K, Any] | None:
    """Return the values with the reading in place of the questioned text, or None without it."""
    holders = [name for name, v in given.items() if isinstance(v, str) and question.typed in v]
    if not holders:
        return None
    # In a tie, as in "what:sneak roll:sneak", retype the last: the first is the user's own words.
    name = min(reversed(holders), key=lambda name: len(given[name]))
    return {**given, name: given[name].replace(question.typed, reading.text, 1)}


async def or_ask(
    visit: Visit, attempt: Awaitable[Outcome], again: Callable[[Question, Reading], Press | None]
) -> Outcome:
    """Await the attempt, and turn any Question that it raises into a card of buttons.

    `again` gives the press for each reading. If no reading has one, the Question is raised again.
    """
    try:
        return await attempt
    except Question as question:
        presses = {reading.label: again(question, reading) for reading in question.readings}
        if isinstance(question, OlderMacros):
            # Only a command's button can save them. A form's would be asked again for ever.
            presses = {
                label: replace(press, confirms=question.rewrites)
                for label, press in presses.items()
                if isinstance(press, Retype)
            }
        buttons = [Button(label, press) for label, press in presses.items() if press]
        if not buttons:
            raise
        visit.start_over()
        return trouble.question(question, buttons)
