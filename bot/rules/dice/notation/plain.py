"""Rolls written back as plain notation, which is how a macro is saved.

Plain notation has no unmarked words, so no later change to the phrases can alter what it means.
"""

import re

from bot.rules.dice.notation.reading import Written
from bot.rules.dice.notation.stops import has_notation
from bot.rules.dice.notation.terms import (
    Arithmetic,
    Brackets,
    Negative,
    Score,
    Term,
    spell,
    spell_pick,
)

_UNQUOTED_LABEL = re.compile(r'(?<=\[)[^"\]]+(?=\])')


def plain_notation(rolls: list[Written]) -> str:
    """Spell the rolls with names unresolved, no default difficulty, and comments after a #."""
    return "; ".join(map(_roll, rolls))


def has_doubtful_label(written: Written) -> bool:
    """Whether a label could pass for an instruction, as in 8[long] or 2d20[highest]."""
    return _sum(written) != _term(written.term)


def _roll(written: Written) -> str:
    text = f"{written.repeats}x " if written.repeats != 1 else ""
    text += spell_pick(written.choices, quote_numbers=True) if written.choices else _sum(written)
    if written.armor_counted:
        text += f", difficulty {written.difficulty} with armor"
    elif written.difficulty is not None:
        text += f" @{written.difficulty}"
    if written.shift:
        text += f", difficulty {written.shift:+}"
    if written.target:
        text += f", total {written.target.compare} {written.target.number}"
    # After a ; the rest of a comment could be taken for another roll.
    return f"{text} # {written.comment.replace(';', ',')}" if written.comment else text


def _sum(written: Written) -> str:
    def quoted_if_doubtful(label: re.Match[str]) -> str:
        doubtful = written.may_be_pool or has_notation(label[0].lower())
        return f'"{label[0]}"' if doubtful else label[0]

    return _UNQUOTED_LABEL.sub(quoted_if_doubtful, _term(written.term))


def _term(term: Term) -> str:
    match term:
        case Arithmetic():
            return f"{_term(term.left)}{term.sign}{_term(term.right)}"
        case Brackets():
            return f"{_term(term.inner)}[{term.label}]" if term.label else f"({_term(term.inner)})"
        case Negative():
            return f"−{_term(term.inner)}"
        case Score():
            return term.name
    return spell(term)
