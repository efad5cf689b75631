"""The text of a rule: what the book says, and our rulings."""

from msgspec import Struct

from bot.cards.text import Line


class Rule(Struct, frozen=True):
    book: list[Line]
    rulings: list[Line]
