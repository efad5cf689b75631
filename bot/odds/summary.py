"""A distribution in the few figures that a card shows."""

import numpy as np

from bot.odds.distribution import Distribution
from bot.odds.queries import SumOdds

_BARS = 40


UNSEEN = 0.0005  # the share of each tail that a chart leaves out


def summarise(total: Distribution) -> SumOdds:
    # Measured from the lowest total, so that a huge constant costs no precision.
    places, chances = np.arange(len(total.chances)), total.chances
    mean = float((places * chances).sum())
    variance = float(((places - mean) ** 2 * chances).sum())
    shares = (UNSEEN, 0.05 + 1e-12, 0.95 - 1e-12, 1 - UNSEEN)
    first, low, high, last = np.searchsorted(np.cumsum(chances), shares).tolist()
    step = (last - first) // _BARS + 1
    bars = {
        total.low + at: float(chances[at : at + step].sum()) for at in range(first, last + 1, step)
    }
    return SumOdds(
        mean=total.low + mean,
        deviation=variance**0.5,
        usual=(total.low + low, total.low + high),
        bars=bars,
        step=step,
    )
