"""Chances over whole numbers, and arithmetic on them within a budget of work."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.refusal import Refusal

Vector = NDArray[np.float64]

# Exploding dice have no highest total. Chances below this are dropped from the tails.
NEGLIGIBLE = 1e-18
MOST_OUTCOMES = 200_000
_DIRECT = 250_000  # multiplications, past which a Fourier transform is faster
_BUDGET = 4_000_000  # in array elements: about a tenth of a second
_CALL = 200  # what any one numpy call costs, in the same units


class Distribution(NamedTuple):
    """The chance of each whole number from `low` upwards."""

    low: int
    chances: Vector

    @property
    def values(self) -> NDArray[np.int64]:
        return np.arange(self.low, self.low + len(self.chances))

    def at_least(self, value: int) -> float:
        return float(self.chances[max(0, value - self.low) :].sum())

    def scaled(self, weight: float) -> "Distribution":
        return Distribution(self.low, self.chances * weight)


def certain(value: int) -> Distribution:
    return Distribution(value, np.ones(1))


def too_costly(why: str) -> Refusal:
    return Refusal(f"That is too costly to work out exactly: {why}. Try fewer or smaller dice.")


class Workings:
    """Arithmetic on distributions, which refuses once its budget of work is spent."""

    def __init__(self) -> None:
        self._left = _BUDGET

    def spend(self, elements: int, calls: int = 1) -> None:
        """Charge array elements and numpy calls to the budget, and refuse if it runs out."""
        self._left -= elements + calls * _CALL
        if self._left < 0:
            raise too_costly("it takes too many steps")

    def allow(self, outcomes: int) -> None:
        """Charge for a distribution with this many outcomes, or refuse if they are too many."""
        if outcomes > MOST_OUTCOMES:
            raise too_costly(f"it has more than {MOST_OUTCOMES:,} possible totals")
        self.spend(outcomes)

    def add(self, left: Distribution, right: Distribution) -> Distribution:
        """Return the distribution of the sum of two independent totals."""
        a, b = left.chances, right.chances
        size = len(a) + len(b) - 1
        self.allow(size)
        if len(a) * len(b) <= _DIRECT:
            chances = np.convolve(a, b)
        else:
            padded = 1 << size.bit_length()
            self.spend(2 * padded)
            spectrum = np.fft.rfft(a, padded) * np.fft.rfft(b, padded)
            chances = np.maximum(np.fft.irfft(spectrum, padded)[:size], 0)
        return Distribution(left.low + right.low, chances.astype(np.float64, copy=False))

    def repeat(self, one: Distribution, times: int) -> Distribution:
        """Return the distribution of the sum of `times` copies of `one`, found by doubling."""
        self.allow((len(one.chances) - 1) * times)
        total = one
        for bit in f"{times:b}"[1:]:
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, one)
        return trim(total)

    def mix(self, parts: Iterable[Distribution]) -> Distribution:
        """Merge alternatives, each already scaled by its chance, into one distribution."""
        parts = list(parts)
        low = min(part.low for part in parts)
        size = max(part.low + len(part.chances) for part in parts) - low
        self.allow(size)
        self.spend(0, len(parts))
        chances = np.zeros(size)
        for part in parts:
            chances[part.low - low : part.low - low + len(part.chances)] += part.chances
        return Distribution(low, chances)

    def gather(self, values: NDArray[np.int64], chances: Vector) -> Distribution:
        """Build a distribution from outcomes that may repeat, in any order."""
        low = int(values.min())
        self.allow(int(values.max()) - low + 1)
        return Distribution(low, np.bincount(values - low, chances).astype(np.float64))


def trim(spread: Distribution) -> Distribution:
    """Drop negligible chances from both tails."""
    kept = np.flatnonzero(spread.chances > NEGLIGIBLE)
    if not len(kept):
        return Distribution(spread.low, spread.chances[:1])
    return Distribution(spread.low + int(kept[0]), spread.chances[kept[0] : kept[-1] + 1])
