"""What a typed roll is made of, once read."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.numbers import COMMAS
from bot.rules.refusal import Refusal

_COMPARISONS = {
    "≥": operator.ge,
    ">": operator.gt,
    "≤": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


class Throw(Struct, frozen=True):
    """Some dice, with modifiers that apply in this order however they were typed."""

    count: int
    sides: int
    text: str
    reroll: range | None = None
    reroll_once: bool = False
    explode: range | None = None  # the new face is added to the die that exploded
    keep: int | None = None
    keep_lowest: bool = False
    success: range | None = None  # when set, faces are counted and not added up
    failure: range | None = None
    least: int | None = None  # a lower face is worth this much
    most: int | None = None
    fate: bool = False  # three sides, worth −1, 0 and +1
    sort: bool = False  # shown from lowest to highest

    def worth(self, face: int) -> int:
        """Return what a face adds or is counted as.

        Rerolls and explosions go by the face itself.
        """
        if self.fate:
            return face - 2
        return min(max(face, self.least or 1), self.most or self.sides)


class Score(Struct, frozen=True):
    """A stat or a skill, with its value on the sheet."""

    name: str
    value: int


class Brackets(Struct, frozen=True):
    """Round brackets about a term, or with a label, square ones after it: 2d6[fire]."""

    inner: "Term"
    label: str = ""


class Negative(Struct, frozen=True):
    inner: "Term"


class Arithmetic(Struct, frozen=True):
    left: "Term"
    sign: str  # + − × or ÷
    right: "Term"


Term = int | Throw | Score | Brackets | Negative | Arithmetic


class Target(Struct, frozen=True):
    """What a total is held against."""

    compare: str  # ≥ > ≤ < or =
    number: int

    def met_by(self, total: int) -> bool:
        return bool(_COMPARISONS[self.compare](total, self.number))


class Roll(Struct, frozen=True):
    """One roll. A pool's term is a single throw of d10s."""

    term: Term
    reading: str  # how the text was understood
    kind: Literal["sum", "against", "count", "pool", "pool or sum", "pick"]
    dice: int
    difficulty: int = 0
    penalty: int = 0  # for armor; already in the difficulty
    from_sheet: bool = False
    comment: str = ""
    target: Target | None = None  # for the kind "against"
    before_armor: int = 0  # the difficulty, if there is a penalty
    choices: tuple[str, ...] = ()  # for the kind "pick": one for each side of its die


def spell(term: Term) -> str:
    """Return the term in the notation's usual spelling."""
    if isinstance(term, Throw):
        return term.text
    if isinstance(term, int):
        return str(term)
    if isinstance(term, Arithmetic):
        return f"{spell(term.left)} {term.sign} {spell(term.right)}"
    if isinstance(term, Score):
        return f"{term.name} {term.value}"
    if isinstance(term, Negative):
        return f"−{spell(term.inner)}"
    return f"{spell(term.inner)}[{term.label}]" if term.label else f"({spell(term.inner)})"


def spell_pick(choices: tuple[str, ...], *, quote_numbers: bool = False) -> str:
    """Spell a list to pick from, with quotes around any choice that would be cut in two."""
    needs_quotes = rf"[{COMMAS};#；＃\d]" if quote_numbers else f"[{COMMAS};#；＃]"
    quoted = (f'"{each}"' if re.search(needs_quotes, each) else each for each in choices)
    return f"pick: {', '.join(quoted)}"


def leaves(term: Term) -> Iterator[int | Throw | Score]:
    """Yield a term's numbers, dice and scores, from left to right."""
    waiting = [term]
    while waiting:
        term = waiting.pop()
        if isinstance(term, Arithmetic):
            waiting += (term.right, term.left)
        elif isinstance(term, Brackets | Negative):
            waiting.append(term.inner)
        else:
            yield term


def throws_in(term: Term) -> list[Throw]:
    return [leaf for leaf in leaves(term) if isinstance(leaf, Throw)]


def with_throw(term: Term, old: Throw, new: Throw) -> Term:
    """Return the term with one of its throws exchanged."""
    if isinstance(term, Arithmetic):
        left, right = with_throw(term.left, old, new), with_throw(term.right, old, new)
        return Arithmetic(left, term.sign, right)
    if isinstance(term, Brackets | Negative):
        return replace(term, inner=with_throw(term.inner, old, new))
    return new if term is old else term


def evaluate(term: Term, of_throw: Callable[[Throw], int]) -> int:
    """Work out a term from left to right. `of_throw` says what each set of dice comes to."""
    if isinstance(term, Throw):
        return of_throw(term)
    if isinstance(term, int):
        return term
    if isinstance(term, Arithmetic):
        return calculate(evaluate(term.left, of_throw), term.sign, evaluate(term.right, of_throw))
    if isinstance(term, Score):
        return term.value
    inner = evaluate(term.inner, of_throw)
    return inner if isinstance(term, Brackets) else -inner


def calculate(left: int, sign: str, right: int) -> int:
    if sign == "+":
        return left + right
    if sign == "−":
        return left - right
    if sign == "×":
        return left * right
    if right == 0:
        raise Refusal("That divides by zero.")
    return left // right
