"""Naming the field of a file that is at fault, as in $.characters[2].hp."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.rules import limits
from bot.rules.names import fold, printable
from bot.rules.refusal import Refusal

T = TypeVar("T")
U = TypeVar("U")


class Fault(Refusal):
    """Gathers the path to a field on its way out."""


@contextmanager
def at(step: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Fault(step + fault.args[0], fault.args[1]) from None
    except Refusal as refusal:
        raise Fault(step, str(refusal)) from None


def unique(what: str, names: Iterable[str], key: Callable[[str], str] = fold) -> None:
    seen = set()
    for name in names:
        if key(name) in seen:
            raise Refusal(f"The {what} “{printable(name)[: limits.NAME]}” is in the file twice.")
        seen.add(key(name))


def each_of(name: str, items: Iterable[T], check: Callable[[T], T]) -> tuple[T, ...]:
    checked = []
    for place, item in enumerate(items):
        with at(f".{name}[{place}]"):
            checked.append(check(item))
    return tuple(checked)


def field(name: str, value: T, check: Callable[[T], U]) -> U:
    with at(f".{name}"):
        return check(value)


def bounded(name: str, what: str, value: int, low: int, high: int) -> None:
    with at(f".{name}"):
        limits.within(what, value, low, high)
