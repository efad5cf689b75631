"""What a rule says."""

from msgspec import Struct

from bot.cards.text import Line


class Rule(Struct, frozen=True):
    book: list[Line]
    rulings: list[Line]
