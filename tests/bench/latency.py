"""Every interaction on a small server and on one at the limits, among 10,000 servers."""

import asyncio
import gc
import os
import sqlite3
from contextlib import closing, contextmanager
from functools import partial
from itertools import product

from tests.bench import campaigns, evening, report
from tests.bench.report import ms, p99
from tests.bench.rounds import games
from tests.bench.rounds.others import others
from tests.bench.table import KINDS, Table
from tests.process.loopback import Loopback
from tests.process.running import running

ROUNDS = int(os.environ.get("ROUNDS", "25"))


async def prepare(discord, folder):
    small, large = discord.servers
    async with running(discord, folder):
        for server, size in ((small, campaigns.SMALL), (large, campaigns.LARGE)):
            file = campaigns.server(server, size)
            answer = await discord.slash("campaign import", {"file": file}, server=server)
            assert "Imported" in answer.text, answer.text
        await games.fill(Table(discord, large, None, *campaigns.LARGE))
        for _ in range(100):
            await asyncio.gather(
                *(discord.slash("roll", {"dice": "8"}, server=large) for _ in range(100))
            )
    with closing(sqlite3.connect(folder / "game.db")) as connection:
        connection.executescript(f"""
            WITH RECURSIVE n(n) AS (SELECT 3 UNION SELECT n + 1 FROM n LIMIT 9998)
                INSERT INTO games (game) SELECT n << 22 FROM n;
            INSERT INTO records SELECT games.game, kind, key, folded, name, owner, stamp, body
                FROM games, records
                WHERE records.game = {small} AND games.game > {large} AND home IS NULL;
        """)


async def sheets(folder):
    """Each name is new, so that no sheet is cached, and each search is for the middle of a name."""
    async with Loopback(2) as discord:
        await prepare(discord, folder)
        gc.freeze()
        async with running(discord, folder) as bot:
            await bot.until(lambda: "Ready" in bot.output)
            for label, typed, focused in (
                ("look-up", "Extra {}", None),
                ("search", "a {}", "name"),
            ):
                times = []
                for number in range(1_000):
                    options = {"name": typed.format(number)}
                    answer = await discord.slash(
                        "sheet", options, focused, server=discord.servers[1]
                    )
                    assert f"Extra {number}" in str(answer.data)
                    assert answer.data.get("choices") or answer.text.startswith("###")
                    times.append(answer.last)
                    discord.answers.clear()
                slow = p99(times)
                yield f"`/sheet` {label} among 2,000, p99", ms(slow), "", "", "5 ms", slow < 0.005


def tables(discord, database):
    sizes = zip(discord.servers, (campaigns.SMALL, campaigns.LARGE), strict=True)
    return [Table(discord, server, database, *size) for server, size in sizes]


@contextmanager
def no_pauses():
    """This process's own collections take up to 100 ms, which would be timed as the bot's."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def repeat(round_, tables):
    for _ in range(ROUNDS):
        with no_pauses():
            for table in tables:
                await round_(table)
        tables[0].discord.answers.clear()


def covered(*tables):
    """The commands and kinds of control that these tables have timed."""
    names = [name for table in tables for name in table.times]
    return {name.partition(" (")[0] for name in names if not name.endswith("(a question)")}


async def latency(folder):
    async with Loopback(2) as discord:
        await prepare(discord, folder)
        discord.answers.clear()
        with closing(sqlite3.connect(folder / "game.db")) as database:
            timed, slow = tables(discord, database), tables(discord, database)
            async with running(discord, folder) as bot:
                await bot.until(lambda: "Ready" in bot.output)
                await repeat(evening.play, timed)
                for table, part in product(slow, evening.APART):
                    try:
                        await part(table)
                    except AssertionError as refusal:  # on a busy host, for the time limit
                        yield f"Stopped in {part.__name__}", f"{refusal!s:.200}", "", "", "", False
                await repeat(partial(others, timed=covered(*timed, *slow)), timed)

    missed = sorted({*KINDS.values()} - {"Kept", "OpenForm"} - covered(*timed, *slow))
    yield "Controls left untimed", ", ".join(missed) or "none", "", "", "", None
    if os.environ.get("DETAIL"):
        report.detail(*timed)
    for row in (*report.against_target(*timed), *report.by_size(*timed), *report.apart(*slow)):
        yield row
