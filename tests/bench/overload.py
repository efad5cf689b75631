"""One user does their worst within the limits, while someone on another server keeps rolling."""

import asyncio
import gc
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.bench.hogs.dice import DiceHog
from tests.bench.hogs.storage import MIB, StorageHog, fill_the_log, make_files
from tests.bench.hogs.table import TableHog
from tests.bench.titles import is_late
from tests.process.loopback import Loopback
from tests.process.running import running

HOGS = DiceHog, StorageHog, TableHog
# The longest wait in seconds, and the peak in MiB. An import is one transaction, and gets more.
USUAL, IMPORTS = (0.25, 200), (1, 250)


async def watch(discord, bot, job):
    """The longest that a roll on the last server waited, and the peak memory of each process."""
    process, waits, workers = psutil.Process(bot.pid), [], [0]
    job = asyncio.create_task(job)
    while not job.done():
        roll = await discord.slash("roll", {"dice": "8"}, server=discord.servers[-1], user=2)
        assert not roll.private or is_late(roll), roll.text
        waits.append(roll.last)
        with suppress(psutil.NoSuchProcess):
            workers += (
                [child.memory_info().rss for child in process.children()]
                if len(waits) % 10 == 0
                else []
            )
        await asyncio.sleep(0.005)
    await job
    peak = re.search(
        r"VmHWM:\s*(\d+)", await asyncio.to_thread(Path(f"/proc/{bot.pid}/status").read_text)
    )
    return max(waits), int(peak[1]) / 1024, max(workers) / MIB


async def measure(hog, name, home):
    longest, most = IMPORTS if name.endswith("imports") else USUAL
    target = f"{longest * 1e3:,.0f} ms, {most} MiB"
    async with Loopback(4) as discord, running(discord, home) as bot:
        await discord.slash("roll", {"dice": "8"})
        if name == "privacy_export":
            fill_the_log(home / "game.db", discord.servers[0])
        await bot.until(lambda: "Ready" in bot.output)
        gc.freeze()  # or this process's own pauses would be timed
        try:
            wait, peak, worker = await watch(discord, bot, getattr(hog(discord, bot, home), name)())
        except TimeoutError:
            return "no answer in 60 s", "", "", target, False
        if os.environ.get("DETAIL"):
            theirs = (
                a for a in discord.answers.values() if a.payload["data"].get("name") != "roll"
            )
            for answer in sorted(theirs, key=lambda answer: -answer.last)[:3]:
                print(f"{name}: {answer.last:.2f} s for {answer.text[:150]!r}")
        start = time.perf_counter()
        bot.process.terminate()
        assert await bot.exit_code() == 0
        assert time.perf_counter() - start < 5
    cells = f"a roll waits {wait * 1e3:.0f} ms", f"{peak:.0f} MiB"
    return *cells, f"worker {worker:.0f} MiB" * bool(worker), target, wait < longest and peak < most


async def overload(folder):
    """ONLY is a pattern for the names of those to run, such as TableHog or conditions."""
    make_files()
    for hog in HOGS:
        for name, method in vars(hog).items():
            wanted = re.search(os.environ.get("ONLY", ""), f"{hog.__name__}.{name}")
            if wanted and not name.startswith("_") and method.__doc__:
                (home := folder / name).mkdir()
                yield method.__doc__, *await measure(hog, name, home)
