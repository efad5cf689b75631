"""Measures the bot beside its peers, and prints one table: python -m tests.bench [PART ...]"""

import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import (
    dice,
    encounters,
    evenings,
    latency,
    load,
    overload,
    post,
    release,
    tactics,
    taps,
)

PARTS = {
    "taps": taps.taps,
    "notation": dice.notation,
    "odds": dice.odds,
    "throughput": load.throughput,
    "latency": latency.latency,
    "sheets": latency.sheets,
    "burst": load.burst,
    "memory": load.memory,
    "overload": overload.overload,
    "post": post.post,
    "tactics": tactics.tactics,
    "encounters": encounters.encounters,
    "release": release.release,
    "invasions": encounters.invasions,
    "evenings": evenings.evenings,
}


async def main(names):
    rows = []
    for name in names or PARTS:
        start = time.monotonic()
        with TemporaryDirectory() as folder:
            rows += [row async for row in PARTS[name](Path(folder))]
        print(f"Measured {name} in {time.monotonic() - start:.0f} s", file=sys.stderr)
    print("| Measure | This bot | Beside it | Result | Target | Met |\n|---|---|---|---|---|---|")
    for *cells, met in rows:
        print(f"| {' | '.join(cells)} | {'' if met is None else 'yes' if met else 'NO'} |")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
