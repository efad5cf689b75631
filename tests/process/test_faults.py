"""After each fault, all that was acknowledged is there, and nothing is half applied."""

import asyncio
import json
import os
import resource
import signal
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from tests.commands.game import PAPER
from tests.process.loopback import finished
from tests.process.running import bodies, query, run, running
from tests.support import STATS

KILLS = int(os.environ.get("KILLS", "3"))
ROLL = ("roll", {"dice": "8"})
AWARD = ("gm xp", {"amount": 0.1, "target": "A, B"})


async def make_pairs(discord):
    for name in "AB":
        made = (
            discord.slash("char create", {"name": name, "stats": PAPER}, server=s)
            for s in discord.servers
        )
        await asyncio.gather(*made)


async def keep_busy(discord):
    async def user(server, command):
        with suppress(ConnectionError):
            for _ in range(5_000):
                await discord.slash(*command, server=server)

    await asyncio.gather(*(user(s, command) for s in discord.servers for command in (ROLL, AWARD)))


def check(discord, path, *, exactly=False):
    """Each award gives two sheets a tenth and makes one entry, so the three must agree."""
    answered = [a for a in discord.answers.values() if a.responses]
    acknowledged = {int(a.payload["id"]) for a in answered if not a.private}
    declined = {int(a.payload["id"]) for a in answered if a.private}
    logged = {event for (event,) in query(path, "SELECT id FROM journal")}
    assert acknowledged <= logged
    assert not declined & logged
    assert not exactly or acknowledged == logged
    awards = dict(
        query(path, "SELECT game, sum(instr(text, 'XP awarded') > 0) FROM journal GROUP BY game")
    )
    sheets = bodies(path, "character")
    assert len(sheets) == 2 * len(discord.servers)
    assert all(sheet.get("xp_tenths", 0) == awards[server] for server, sheet in sheets)
    return len(acknowledged)


async def test_sigkill_at_random_moments_under_load(discord, tmp_path):
    random, acknowledged = Random(1), 0
    for kill in range(KILLS):
        # A fresh file now and then, before the log's limit drops what is being checked.
        folder = tmp_path / str(kill // 10)
        fresh = not folder.exists()
        folder.mkdir(exist_ok=True)
        async with running(discord, folder):
            if fresh:
                discord.answers.clear()
                await make_pairs(discord)
            await discord.slash(*ROLL)
            load = asyncio.create_task(keep_busy(discord))
            await asyncio.sleep(random.uniform(0.05, 0.4))
        load.cancel()
        acknowledged = check(discord, folder / "game.db")
    assert acknowledged > 2 * len(discord.servers) + 1


async def test_sigterm_finishes_what_is_under_way_and_exits_cleanly(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await make_pairs(discord)
        export = await discord.interact(2, discord.command("campaign export", {}))
        await bot.until(lambda: export.responses)
        load = asyncio.create_task(keep_busy(discord))
        await asyncio.sleep(0.05)
        bot.process.send_signal(signal.SIGTERM)
        assert await bot.exit_code() == 0
        load.cancel()
    assert len(export.files) == 1
    assert not (tmp_path / "game.db-wal").exists()
    check(discord, tmp_path / "game.db", exactly=True)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_is_reported_and_the_bot_recovers_by_itself(discord, tmp_path):
    async def everywhere():
        commands = [discord.slash(*c, server=s) for s in discord.servers for c in (ROLL, AWARD)]
        return {"Nothing was saved" in answer.text for answer in await asyncio.gather(*commands)}

    async with running(discord, tmp_path) as bot:
        await make_pairs(discord)
        room = (tmp_path / "game.db-wal").stat().st_size + 150_000
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        filling = await everywhere() | await everywhere() | await everywhere()
        assert (filling, await everywhere()) == ({False, True}, {True})
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert await everywhere() == {False}
    check(discord, tmp_path / "game.db", exactly=True)


async def test_a_commit_that_fails_in_a_shared_batch_fails_alone(discord, tmp_path):
    async with running(discord, tmp_path):
        await make_pairs(discord)
        with closing(sqlite3.connect(tmp_path / "game.db")) as connection:
            connection.execute(
                "CREATE TRIGGER fault AFTER INSERT ON journal"
                f" WHEN NEW.game = {discord.servers[4]} BEGIN SELECT raise(ABORT, 'fault'); END"
            )
        answers = await asyncio.gather(*(discord.slash(*AWARD, server=s) for s in discord.servers))
        assert [at for at, answer in enumerate(answers) if "Nothing was saved" in answer.text] == [
            4
        ]
    check(discord, tmp_path / "game.db", exactly=True)


async def test_a_stalled_commit_is_deferred_and_then_public_with_its_ping(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await discord.slash("help")
        with closing(sqlite3.connect(tmp_path / "game.db")) as connection:
            connection.execute("BEGIN IMMEDIATE")
            answer = await discord.interact(2, discord.command("init start", {"names": "A"}))
            await bot.until(lambda: answer.responses)
            assert not answer.done.done()
        await bot.until(lambda: answer.follow_ups)
    (tracker,) = answer.follow_ups
    assert (tracker["flags"] & 64, tracker["allowed_mentions"]["users"]) == (0, [1])


async def test_trouble_at_discords_end(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await make_pairs(discord)
        discord.faults = [429, 502]
        awarded = await discord.slash(*AWARD)
        assert (discord.faults, "XP awarded" in awarded.text) == ([], True)

        await discord.sockets[0].close(code=4000)
        await bot.until(discord.resumed.is_set)
        await discord.dispatch("INTERACTION_CREATE", awarded.payload)

        discord.faults = [404, 404]  # what an expired interaction token gets
        await discord.interact(2, discord.command("roll", {"dice": "777d1"}))
        await bot.until(lambda: "failed" in bot.output and not discord.faults)
        log = await discord.slash("log")
        assert "777 · user1" in log.text
        assert (awarded.responses, len(discord.identified)) == (1, 1)

    async with running(discord, tmp_path):
        await discord.dispatch("INTERACTION_CREATE", awarded.payload)
        await finished(await discord.interact(2, discord.command(*AWARD)))
        assert awarded.responses == 1
    assert check(discord, tmp_path / "game.db")
    assert (
        max(sheet.get("xp_tenths", 0) for _, sheet in bodies(tmp_path / "game.db", "character"))
        == 2
    )


async def test_a_token_that_is_reset_in_mid_game_stops_the_bot_with_advice(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await make_pairs(discord)
        await discord.sockets[0].close(code=4004)
        assert await bot.exit_code() == 2
        assert "Reset Token" in bot.output
    check(discord, tmp_path / "game.db", exactly=True)


@pytest.mark.parametrize(("token", "cause"), [("", "no DISCORD_TOKEN"), ("wrong", "rejected")])
async def test_a_missing_or_rejected_token_says_how_to_get_one(discord, tmp_path, token, cause):
    code, output = await run(discord, tmp_path, DISCORD_TOKEN=token)
    assert (code, cause in output, "Reset Token" in output, "Traceback" in output) == (
        2,
        True,
        True,
        False,
    )


async def test_a_second_process_or_a_bad_file_is_refused(discord, tmp_path):
    path = tmp_path / "game.db"
    async with running(discord, tmp_path):
        await make_pairs(discord)
        code, output = await run(discord, tmp_path)
        assert (code, "Another process" in output) == (2, True)
        await discord.slash(*AWARD)
    check(discord, path, exactly=True)

    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    for cause, data in [
        ("newer version", path.read_bytes()),
        ("damaged", path.read_bytes()[:9000]),
    ]:
        path.write_bytes(data)
        code, output = await run(discord, tmp_path)
        assert (code, cause in output, path.read_bytes() == data) == (2, True, True)


async def test_a_kill_during_the_largest_import_leaves_all_of_it_or_none(discord, tmp_path):
    """The kills come at even steps through the writing of its commit."""
    sheet = {"stats": dict.fromkeys(STATS, 5), "hp": 9, "max_hp": 9, "notes": "👽" * 980}
    aliens = [sheet | {"id": "1", "name": f"A{n}", "owner": str(n // 100)} for n in range(2_000)]
    file = {"format": "alien-attack", "version": 3, "aliens": aliens}
    data = json.dumps(file, ensure_ascii=False).encode()
    assert 7.5 < len(data) / 2**20 < 8
    counts = []
    for step in range(KILLS):
        (folder := tmp_path / str(step)).mkdir()
        log, written = folder / "game.db-wal", 2**20 * (0.1 + 7 * step / KILLS)
        async with running(discord, folder) as bot:
            await discord.interact(2, discord.command("campaign import", {"file": data}))
            await bot.until(lambda log=log, written=written: log.stat().st_size > written)
        counts.append(len(bodies(folder / "game.db", "alien")))
        assert len(query(folder / "game.db", "SELECT 1 FROM journal")) == bool(counts[-1])
    print(f"Sheets after each kill: {counts}")
    assert set(counts) <= {0, 2_000}
