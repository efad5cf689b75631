"""Where faces come from."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol, TypeVar

T = TypeVar("T")

_BATCH = 2048


class Dice(Protocol):
    def roll(self, count: int, sides: int, why: str = "") -> list[int]:
        """Return `count` faces of a die with this many sides.

        `why` labels the roll, so that Dumb Luck can throw some dice again and keep the rest.
        """


def die(dice: Dice, sides: int, why: str = "") -> int:
    return dice.roll(1, sides, why)[0]


def choose(dice: Dice, table: Sequence[T]) -> T:
    """Roll on a table whose rows are equally likely."""
    return table[die(dice, len(table)) - 1]


class FairDice:
    """Faces cut from a source of random bytes, in batches and without modulo bias."""

    def __init__(self, random_bytes: Callable[[int], bytes]) -> None:
        self._random_bytes = random_bytes
        self._spare: dict[int, bytearray] = {}

    def roll(self, count: int, sides: int, why: str = "") -> list[int]:
        if sides > 255:
            return self._roll_large(count, sides)
        spare = self._spare.get(sides)
        if spare is None:
            spare = self._spare[sides] = bytearray()
        while len(spare) < count:
            spare += self._random_bytes(_BATCH).translate(*_byte_faces(sides))
        faces = list(spare[:count])
        del spare[:count]
        return faces

    def _roll_large(self, count: int, sides: int) -> list[int]:
        fair = 2**32 - 2**32 % sides
        faces: list[int] = []
        while len(faces) < count:
            words = memoryview(self._random_bytes(4 * (count - len(faces)))).cast("I")
            faces += [word % sides + 1 for word in words if word < fair]
        return faces


@cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    """Return the face for each byte, and the top bytes to discard, which would favour low faces."""
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))
