"""What the bot says when it can't do what was asked. It is always private."""

from bot.cards.card import Card, Reply, private
from bot.rules.names import printable


def refusal(message: str) -> Reply:
    return private(Card("", list(printable(message).splitlines()), tone="bad"))


def not_saved(reference: str) -> Reply:
    lines = ["The bot couldn't write to its disk, so that didn't happen. Try again in a moment."]
    return private(Card("Nothing was saved", [*lines], [f"Reference {reference}"], "dire"))


def bug(reference: str) -> Reply:
    lines = ["That is the bot's fault, not yours, and nothing was changed."]
    note = f"Give its host this reference: {reference}"
    return private(Card("Something went wrong", [*lines], [note], "dire"))


def late() -> Reply:
    return private(Card("Done", ["The answer is in the channel."]))
