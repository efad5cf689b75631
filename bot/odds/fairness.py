"""Whether a count of faces is unusual for a fair die."""

from math import erfc, exp, gamma, sqrt

from msgspec import Struct

# The usual rule of thumb for a chi-squared test.
ENOUGH_PER_FACE = 5


class Fairness(Struct, frozen=True):
    counts: list[int]  # of each face, from 1
    mean: float
    as_uneven: float | None  # how often a fair die does at least this badly; None if too few


def judge(counts: list[int]) -> Fairness:
    """Test the count of each face against a fair die, by chi-squared."""
    rolled = sum(counts)
    expected = rolled / len(counts)
    mean = sum(face * count for face, count in enumerate(counts, 1)) / rolled
    if expected < ENOUGH_PER_FACE:
        return Fairness(counts, mean, None)
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    return Fairness(counts, mean, chi_squared_tail(statistic, len(counts) - 1))


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """Return the chance of a statistic at least this large. The closed form avoids SciPy."""
    half, odd = statistic / 2, freedom % 2
    terms = (half ** (n + odd / 2) / gamma(n + odd / 2 + 1) for n in range(freedom // 2))
    return min(1.0, odd * erfc(sqrt(half)) + exp(-half) * float(sum(terms)))
