"""The button under a botch, and the line that it gives."""

from zlib import crc32

from bot.cards.card import Button, Card, Press, Reply, add_buttons
from bot.rules.dice.mishaps import mishap
from bot.rules.dice.pool import Pool


class Mishap(Press, frozen=True, tag="mishap"):
    outlasts_undo = True

    skill: str
    number: int  # from the dice, so that one botch always has the same line
    secret: bool = False


def with_mishap(card: Card, skill: str, pool: Pool, *, secret: bool = False) -> Card:
    """Add the "What went wrong?" button if the pool botched, and return the card."""
    if pool.botched:
        number = crc32(repr(pool.faces).encode()) % 1_000
        add_buttons(card, [Button("What went wrong?", Mishap(skill, number, secret))])
    return card


def mishap_reply(press: Mishap) -> Reply:
    return Reply([Card("", [f"💥 {mishap(press.skill, press.number)}"], tone="dire")], press.secret)
