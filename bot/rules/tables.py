"""Tables of words and pictures, which are TOML files beside the code that uses them."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


class TableRow(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Part of a table. It is never stored, so its fields can change freely."""


def read_table(package: str, name: str, shape: type[T]) -> T:
    """Read a package's TOML table as `shape`. A faulty one raises, so a test reads each."""
    return msgspec.toml.decode((files(package) / f"{name}.toml").read_bytes(), type=shape)
