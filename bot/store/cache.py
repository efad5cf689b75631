"""Records that were read or saved lately, so that a tap in a fight of 100 reads nothing."""

from typing import Any

from msgspec import Struct

from bot.store.rows import Address, Row

# In bytes of JSON, which is about a tenth of the memory that they take.
_BUDGET = 2 * 2**20
_OVERHEAD = 50


class Held(Struct):
    row: Row
    decoded: bool = False  # only when its record is first needed
    record: Any = None  # frozen; None if it isn't there, or is damaged


class Cache:
    """Rows by game and address.

    It can be trusted because one process owns the file, and each commit drops what it writes.
    """

    def __init__(self) -> None:
        self._games: dict[int, dict[Address, Held]] = {}
        self._size = 0

    def of(self, game: int) -> dict[Address, Held]:
        return self._games.get(game, {})

    def add(self, game: int, address: Address, held: Held) -> None:
        size = _OVERHEAD + len(held.row.body)
        if self._size + size > _BUDGET:
            self.clear()
        if size <= _BUDGET:
            self._games.setdefault(game, {})[address] = held
            self._size += size

    def drop(self, game: int, address: Address) -> None:
        if held := self.of(game).pop(address, None):
            self._size -= _OVERHEAD + len(held.row.body)

    def clear(self) -> None:
        self._games, self._size = {}, 0
