"""What the bot says when it can't do what was asked. It is always private."""

from bot.cards.card import Button, Card, Controls, Press, Reply, confirmation, in_place, private
from bot.cards.text import Line, channel, pieces
from bot.rules.names import printable
from bot.rules.refusal import Elsewhere, Question, Refusal, Stop
from bot.store.rows import Row


def refusal(refused: Refusal | str) -> Reply:
    lines: list[Line] = list(printable(str(refused)).splitlines())
    if isinstance(refused, Elsewhere):
        lines[-1] = [*pieces(lines[-1]), " ", channel(refused.channel)]
    return private(Card("", lines, tone="bad", own_words=True))


def not_saved(reference: str) -> Reply:
    lines = ["The bot couldn't write to its disk, so that didn't happen. Try again in a moment."]
    return private(Card("Nothing was saved", [*lines], [f"Reference {reference}"], "dire"))


def bug(reference: str) -> Reply:
    lines = ["That is the bot's fault, not yours, and nothing was changed."]
    note = f"Give its host this reference: {reference}"
    return private(Card("Something went wrong", [*lines], [note], "dire"))


def late() -> Reply:
    """Return a private notice to replace "Thinking" when the real answer is public."""
    return private(Card("Done", ["The answer is in the channel."]))


def question(asked: Question, buttons: list[Button]) -> Reply:
    lines = printable(str(asked)).splitlines()
    title = "Is that a comment?" if isinstance(asked, Stop) else "Which did you mean?"
    return private(Card(title, [*lines], rows=[Controls(buttons)]))


def cancelled() -> Reply:
    return in_place(Card("Cancelled", ["Nothing was changed."]))


class DeleteDamaged(Press, frozen=True, tag="delete-damaged"):
    kind: str
    key: str


def damaged(row: Row) -> Reply:
    lines = [
        "The bot can't read that sheet. Its owner or a GM can delete it, and then import it "
        "again from an export. The bot's host may have a backup."
    ]
    rows = confirmation("Delete", DeleteDamaged(*row.address))
    return private(Card(f"{row.name} is damaged", [*lines], tone="dire", rows=rows))


def undelivered(*, refused: bool, applied: bool, in_a_fight: bool) -> str:
    """Return the notice for a reply that Discord refused, or that may not have reached it."""
    cause = "Discord wouldn't show the reply" if refused else "the reply may not have arrived"
    if not applied:
        return f"Nothing was changed, and {cause}."
    way_on = ", and /init show posts the tracker" if in_a_fight else ""
    return f"That was applied, so don't do it again, but {cause}. /log has what happened{way_on}."
