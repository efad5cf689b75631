"""The real process under load."""

import asyncio
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice
from statistics import harmonic_mean, median

import psutil

from tests.bench import campaigns
from tests.commands.game import PAPER
from tests.process.loopback import Loopback, finished
from tests.process.running import running

ROLL = ("roll", {"dice": "8d10"})
MIX = [
    ROLL,
    ("roll", {"dice": "ref+shooting"}),
    ("sheet", {}),
    ("hit", {"weapon": "rifle"}),
    ("gm xp", {"amount": 0.1}),
]
MIB = 2**20


async def drive(discord, commands, total):
    """Four users on each server, who each wait for one answer before asking again."""

    async def user(server):
        for command in islice(cycle(commands), total // 4 // len(discord.servers)):
            assert not (await discord.slash(*command, server=server)).private

    start = time.perf_counter()
    await asyncio.gather(*(user(server) for server in discord.servers * 4))
    discord.answers.clear()
    return total / (time.perf_counter() - start)


async def make_characters(discord):
    sheet = {"name": "Sarge", "stats": PAPER}
    await asyncio.gather(*(discord.slash("char create", sheet, server=s) for s in discord.servers))


async def one_run(folder, bots):
    """The bots take turns at 2,000 rolls, so that a busy spell on the host slows them alike."""
    async with AsyncExitStack() as stack:
        discords = {name: await stack.enter_async_context(Loopback(50)) for name in bots}
        for name, discord in discords.items():
            (folder / name).mkdir(parents=True)
            await stack.enter_async_context(running(discord, folder / name, **bots[name]))
            await drive(discord, [ROLL], 1_000)
        turns = [
            {name: await drive(discord, [ROLL], 2_000) for name, discord in discords.items()}
            for _ in range(5)
        ]
    return {name: harmonic_mean(turn[name] for turn in turns) for name in bots}


async def throughput(folder):
    bots = {name: {"module": "tests.bench.peer", "PEER": name} for name in ("d20", "constant")}
    runs = [await one_run(folder / str(run), {"ours": {}} | bots) for run in range(3)]
    for name, label, target in (
        ("d20", "d20 and a commit each", 2),
        ("constant", "a constant reply", None),
    ):
        ours, theirs = (median(run[bot] for run in runs) for bot in ("ours", name))
        ratios = sorted(run["ours"] / run[name] for run in runs)
        cells = f"{ours:,.0f}/s", f"{label}, {theirs:,.0f}/s"
        result = f"{median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        measure = "`/roll` over 50 servers, median of three runs"
        yield (
            measure,
            *cells,
            result,
            f"{target}×" if target else "",
            target and median(ratios) >= target,
        )


async def one_burst(discord, servers):
    jobs = zip(range(1_000), cycle(servers), (c for c in cycle(MIX) for _ in servers))
    sent = [
        await discord.interact(2, discord.command(*command), server=server)
        for _, server, command in jobs
    ]
    return max(answer.first for answer in await asyncio.gather(*map(finished, sent)))


async def burst(folder):
    async with Loopback(52) as discord, running(discord, folder):
        *servers, fighting, importing = discord.servers
        await discord.slash(
            "campaign import", {"file": campaigns.four_against_ten(fighting)}, server=fighting
        )
        await make_characters(discord)
        slowest = {
            "over 50 servers": await one_burst(discord, servers),
            "on one server": await one_burst(discord, servers[:1]),
        }
        file = campaigns.eight_mebibytes(importing)
        heavy = asyncio.gather(
            discord.slash("init forecast", server=fighting),
            discord.slash("campaign import", {"file": file}, server=importing),
        )
        during = []
        while not heavy.done():
            during.append(await one_burst(discord, servers))
        assert "Imported" in heavy.result()[1].text, heavy.result()[1].text
        slowest[f"during a forecast and an import of {len(file) / MIB:.1f} MiB"] = max(during)
        for label, seconds in slowest.items():
            yield (
                f"Slowest of 1,000 at once, {label}",
                f"{seconds:.2f} s",
                "",
                "",
                "3 s",
                seconds < 3,
            )


async def memory(folder):
    async with Loopback(50) as discord, running(discord, folder) as bot:
        await bot.until(lambda: "Ready" in bot.output)
        process = psutil.Process(bot.pid)
        idle = process.memory_info().rss / MIB
        yield "Memory, idle", f"{idle:.1f} MiB", "", "", "62 MiB", idle < 62
        await make_characters(discord)
        sizes = []
        for _ in range(2):
            await drive(discord, MIX, 20_000)
            sizes.append(process.memory_info().rss / MIB)
        cells = (
            f"{sizes[-1]:.0f} MiB",
            f"{sizes[0]:.0f} MiB after 20,000",
            f"{sizes[-1] - sizes[0]:+.1f} MiB",
        )
        yield "Memory after 40,000 interactions", *cells, "flat", sizes[-1] < 1.05 * sizes[0]
        await discord.slash("odds", {"dice": "8"})
        yield (
            "Memory once `/odds` has loaded numpy",
            f"{process.memory_info().rss / MIB:.0f} MiB",
            "",
            "",
            "",
            None,
        )
