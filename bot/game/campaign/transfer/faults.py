"""Finding the field of a file that is at fault, and naming it as its owner would."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from bot.rules import limits
from bot.rules.names import fold, printable
from bot.rules.refusal import Refusal

T = TypeVar("T")
U = TypeVar("U")


class Fault(Refusal):
    """A refusal whose args are a field's path and the cause. Each `at` adds to the path."""


@contextmanager
def at(step: str) -> Iterator[None]:
    """Turn a refusal inside the block into a `Fault`, with `step` put in front of its path."""
    try:
        yield
    except Fault as fault:
        raise Fault(step + fault.args[0], fault.args[1]) from None
    except Refusal as refusal:
        raise Fault(step, str(refusal)) from None


def unique(what: str, names: Iterable[str], key: Callable[[str], str] = fold) -> None:
    """Refuse a name that comes twice. `what` is the noun for it in the refusal."""
    seen = set()
    for name in names:
        if key(name) in seen:
            raise Refusal(f"The {what} “{printable(name)[: limits.NAME]}” is in the file twice.")
        seen.add(key(name))


def each_of(name: str, items: Iterable[T], check: Callable[[T], T]) -> tuple[T, ...]:
    """Return each item of the list `name` as `check` cleans it, adding its index to any fault."""
    checked = []
    for place, item in enumerate(items):
        with at(f".{name}[{place}]"):
            checked.append(check(item))
    return tuple(checked)


def field(name: str, value: T, check: Callable[[T], U]) -> U:
    """Return the value as `check` cleans it, adding the field's name to any fault."""
    with at(f".{name}"):
        return check(value)


def bounded(name: str, what: str, value: int, low: int, high: int) -> None:
    """Refuse a value outside the range, as a fault in field `name` that calls it `what`."""
    with at(f".{name}"):
        limits.within(what, value, low, high)


def _steps(path: str) -> list[str | int]:
    """Divide a path such as .characters[2].hp. A dictionary's value is a step of "..."."""
    found = re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path)
    return [name or (int(at) if at.isdigit() else at) for name, at in found]


def place_in_words(path: str, document: object) -> str:
    """Return a path as in "characters › Sarge › hp", with names from the file where it has them."""
    words = []
    for step in _steps(path):
        try:
            document = operator.getitem(cast("Any", document), step)
        except (LookupError, TypeError):
            document = None
        name = document.get("name") if isinstance(document, dict) else None
        if isinstance(step, int):
            shown = printable(name)[: limits.NAME].strip() if isinstance(name, str) else ""
            words.append(shown or f"number {step + 1}")
        elif step != "...":
            words.append(step)
    return " › ".join(words) or "the file"


def mistake_in_words(error: msgspec.ValidationError, document: object, shape: type) -> str:
    """Return the place of a value that doesn't fit the format, and what is allowed there."""
    cause, _, where = printable(str(error)).partition(" - at ")
    path, in_a_key = where.rpartition("$")[2].rstrip("`"), where.startswith("`key`")
    place = place_in_words(path, document)
    if named := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", cause):
        fault = "is missing" if named[1].startswith("missing") else "is not a field of this format"
        return f"In {place}, “{named[2][: limits.NAME]}” {fault}."
    if not re.match("Expected|Invalid enum|Number out of range|Integer value", cause):
        return f"In {place}: {cause[:500]}."  # our own words, from a check of the whole value
    kinds = [inspect.type_info(shape)]
    for step in _steps(path):
        kinds = [inner for kind in _alternatives(kinds) for inner in _inside(kind, step)]
    if in_a_key:
        keys = [
            kind.key_type for kind in _alternatives(kinds) if isinstance(kind, inspect.DictType)
        ]
        return f"In {place}, each name must be {_allowed(keys)}."
    return f"{'Each of ' if path.endswith('[...]') else ''}{place} must be {_allowed(kinds)}."


def _alternatives(kinds: Iterable[inspect.Type]) -> list[inspect.Type]:
    """Return the types, with each union replaced by its members."""
    return [one for k in kinds for one in (k.types if isinstance(k, inspect.UnionType) else [k])]


def _inside(kind: inspect.Type, step: str | int) -> list[inspect.Type]:
    """Return the types that one step of a path leads to from this type."""
    match kind:
        case inspect.StructType():
            return [each.type for at, each in enumerate(kind.fields) if step in (each.name, at)]
        case inspect.VarTupleType() | inspect.ListType():
            return [kind.item_type]
        case inspect.TupleType() if isinstance(step, int):
            return list(kind.item_types[step : step + 1])
        case inspect.DictType():
            return [kind.value_type]
    return []


def _allowed(kinds: Iterable[inspect.Type]) -> str:
    return ", or ".join(filter(None, map(_describe, _alternatives(kinds)))) or "something else"


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType():
            return f"one of {', '.join(map(str, kind.values))}"
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return number if kind.le is None else f"{number} from {kind.ge:,} to {kind.le:,}"
        case inspect.StrType(pattern=str()):
            return "an id, in quotes, just as it was exported"
        case inspect.StrType(max_length=int(most)):
            return f"text of {kind.min_length or 0} to {most:,} characters"
        case inspect.StrType():
            return "text"
        case inspect.BoolType():
            return "true or false"
        case inspect.VarTupleType(max_length=int(most)) | inspect.DictType(max_length=int(most)):
            return f"a list of at most {most:,}"
        case inspect.DictType(key_type=inspect.LiteralType() as names):
            return f"a number for each of {', '.join(map(str, names.values))}"
        case inspect.NoneType():
            return ""
    return "a list, laid out as in an export"
