"""Pools: STAT + SKILL d10 against a difficulty."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules.dice.source import Dice

STANDARD_DIFFICULTY = 6
EASIEST, HARDEST = 2, 10
Difficulty = Annotated[int, Meta(ge=EASIEST, le=HARDEST)]

Range = Literal["point blank", "short", "medium", "long"]
RANGES: dict[Range, int] = {"point blank": 3, "short": 4, "medium": 6, "long": 8}
# Rulings. A head shot does double damage, so it would otherwise always be the best choice.
CALLED_SHOT, EASIEST_HEAD_SHOT = 2, 9


class Pool(Struct, frozen=True):
    faces: list[int]  # highest first
    difficulty: int
    successes: int
    ones: int

    @property
    def net(self) -> int:
        return self.successes - self.ones

    @property
    def cancelled(self) -> int:
        """The number of successes that 1s cancel: one each, highest die first."""
        return min(self.ones, self.successes)

    @property
    def succeeded(self) -> bool:
        return self.successes > self.ones

    @property
    def botched(self) -> bool:
        """Whether 1s outnumber successes. Unlike in World of Darkness, some dice may succeed."""
        return self.ones > self.successes


def read_pool(faces: list[int], difficulty: int) -> Pool:
    successes = len([face for face in faces if face >= difficulty])
    return Pool(sorted(faces, reverse=True), difficulty, successes, faces.count(1))


def roll_pool(dice: Dice, size: int, difficulty: int, why: str = "pool") -> Pool:
    return read_pool(dice.roll(size, 10, why), difficulty)


def harder(difficulty: int, penalty: int) -> int:
    """Add a penalty to a difficulty. Ruling: penalties stop at 10."""
    return min(difficulty + penalty, HARDEST)
