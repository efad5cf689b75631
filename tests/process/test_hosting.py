import asyncio
import sqlite3
from contextlib import closing

from tests.commands.game import PAPER
from tests.process.loopback import finished, user_payload
from tests.process.running import bodies, query, run, running
from tests.process.test_faults import AWARD, keep_busy, make_pairs
from tests.support import load


async def test_a_backup_taken_under_load_restores(discord, tmp_path):
    restored = tmp_path / "restored"
    restored.mkdir()
    async with running(discord, tmp_path):
        await make_pairs(discord)
        await discord.slash(*AWARD)
        load = asyncio.create_task(keep_busy(discord))
        assert (await run(discord, tmp_path, "backup", restored / "game.db"))[0] == 0
        load.cancel()
    server = discord.servers[0]
    sql = f"SELECT count(*) FROM journal WHERE game = {server} AND instr(text, 'XP awarded')"
    ((awards,),) = query(restored / "game.db", sql)
    async with running(discord, restored):
        for name in "AB":
            assert f"-# {awards / 10:g} XP" in (
                await discord.slash("sheet", {"name": name})
            ).text.replace("\\", "")
    assert awards >= 1


async def test_splitting_over_shards_and_joining_again(discord, tmp_path):
    whole, even, odd, joined = (
        tmp_path / f"{name}.db" for name in ("game", "even", "odd", "joined")
    )
    async with running(discord, tmp_path):
        await make_pairs(discord)
    code, output = await run(discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="1")
    assert (code, "4 server(s) of other shards" in output) == (2, True)

    for shard, path in enumerate((even, odd)):
        split = ("split", "--shard-count", 2, "--shard-ids", shard, "--to", path, whole)
        assert await run(discord, tmp_path, *split) == (0, f"Copied 4 server(s) to {path}.\n")
    async with (
        running(discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="0", DATABASE_PATH=str(even)),
        running(discord, tmp_path, SHARD_COUNT="2", SHARD_IDS="1", DATABASE_PATH=str(odd)),
    ):
        visiting = {"extra": {"authorizing_integration_owners": {"1": "1"}}}
        for server in discord.servers:
            assert "XP awarded" in (await discord.slash(*AWARD, server=server)).text
            await discord.slash("roll", {"dice": "8"}, server=server, **visiting)
        assert "covers only the one" in (await discord.slash("privacy show")).text

    join = ("split", "--shard-count", 1, "--shard-ids", 0, "--to", joined, even, odd)
    assert (await run(discord, tmp_path, *join, whole))[0] == 2
    assert (await run(discord, tmp_path, *join))[0] == 0
    assert [sheet["xp_tenths"] for _, sheet in bodies(joined, "character")] == [1] * 16
    assert query(joined, "SELECT count(*), sum(game < 0) FROM journal") == [(32, 8)]

    assert (await run(discord, tmp_path, "forget", 1, joined))[0] == 0
    assert query(joined, "SELECT count(*) FROM records UNION SELECT count(*) FROM journal") == [
        (0,)
    ]


async def test_a_removal_starts_the_clock_and_an_outage_does_not(discord, tmp_path):
    kicked, out, away = discord.servers[:3]

    def removed():
        return {
            s for (s,) in query(tmp_path / "game.db", "SELECT game FROM games WHERE removed_at")
        }

    async with running(discord, tmp_path):
        await make_pairs(discord)
    discord.servers.remove(away)
    async with running(discord, tmp_path) as bot:
        await discord.dispatch("GUILD_DELETE", {"id": str(out), "unavailable": True})
        await bot.until(lambda: removed() == {away})
        await discord.dispatch("GUILD_DELETE", {"id": str(kicked)})
        await bot.until(lambda: removed() == {away, kicked})
        await discord.dispatch("GUILD_CREATE", {"id": str(away), "name": "Earth"})
        await bot.until(lambda: removed() == {kicked})
    assert len(bodies(tmp_path / "game.db", "character")) == 16


async def test_a_server_with_the_commands_but_not_the_bot_keeps_its_game_and_its_gms(
    discord, tmp_path
):
    there, path = {"server": 99 << 22}, tmp_path / "game.db"
    role = {"id": "7", "name": "Referee", "colors": {}}
    referee = {"user": user_payload(2), "roles": ["7"], "joined_at": None, "flags": 0}
    async with running(discord, tmp_path):
        await discord.slash("help")
        command = discord.command("settings", {"gm_role": "7"}) | {
            "resolved": {"roles": {"7": role}}
        }
        await finished(await discord.interact(2, command, **there))
        answer = await discord.slash(
            "gear define", {"name": "Anvil"}, extra={"member": referee}, **there
        )
        assert "in the catalogue" in answer.text
        await discord.slash("roll", {"dice": "8"})
    gone = discord.servers.pop(0)
    async with running(discord, tmp_path) as bot:
        await bot.until(lambda: query(path, "SELECT 1 FROM games WHERE removed_at"))
    assert query(path, "SELECT game FROM games WHERE removed_at") == [(gone,)]


async def test_erasing_during_a_backup_holds_nobody_up(discord, tmp_path):
    async with running(discord, tmp_path):
        await discord.slash("roll", {"dice": "8"}, user=2)
        asked = await discord.slash("privacy forget", user=2)
        with closing(sqlite3.connect(tmp_path / "game.db")) as backup:
            backup.executescript("BEGIN; SELECT * FROM journal;")
            erased = await discord.press(asked, "Erase it all", user=2)
        # A second response would mean that the first was a deferral.
        assert ("Erased" in erased.text, erased.responses) == (True, 1)


async def test_another_applications_token_is_refused_until_it_adopts_the_file(discord, tmp_path):
    async with running(discord, tmp_path):
        await make_pairs(discord)
    discord.application, discord.servers = "11", []
    code, output = await run(discord, tmp_path)
    assert (code, "alien-attack adopt 11" in output, "Traceback" in output) == (2, True, False)
    assert query(tmp_path / "game.db", "SELECT count(removed_at) FROM games") == [(0,)]
    assert (await run(discord, tmp_path, "adopt", 11))[0] == 0
    async with running(discord, tmp_path) as bot:
        await bot.until(lambda: query(tmp_path / "game.db", "SELECT 1 FROM games WHERE removed_at"))
    assert len(bodies(tmp_path / "game.db", "character")) == 16


async def test_an_upgraded_file_does_not_take_an_application_that_is_a_stranger(discord, tmp_path):
    load(tmp_path / "game.db", "database-v1.sql")
    async with running(discord, tmp_path) as bot:
        await bot.until(lambda: "no game will expire" in bot.output)
    sql = "SELECT application, removed_at FROM file, games"
    assert query(tmp_path / "game.db", sql) == [(None, None)]


async def test_a_forecast_holds_up_neither_exports_nor_a_shutdown(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        forecasts = []
        for server in discord.servers[:2]:
            for command, options in [
                ("char create", {"name": "Sarge", "stats": PAPER, "hp": 1_000_000}),
                ("alien create", {"name": "Zog", "hp": 1_000_000, "attack": "A 100d60rr<60/5999"}),
                ("alien spawn", {"name": "Zog", "count": 5}),
                ("init join", {}),
            ]:
                await discord.slash(command, options, server=server)
            command = discord.command("init forecast", {})
            forecasts.append(await discord.interact(2, command, server=server))
        assert (await discord.slash("campaign export", server=discord.servers[2])).files
        bot.process.terminate()
        assert await bot.exit_code() == 0
    assert ["restarting" in each.text for each in forecasts] == [True, True]


async def test_restore_keeps_the_old_file_and_never_mixes_the_two(discord, tmp_path):
    backup = tmp_path / "monday.db"

    def names(path):
        return sorted(sheet["name"] for _, sheet in bodies(path, "character"))

    async with running(discord, tmp_path):
        await discord.slash("char create", {"name": "Sarge", "stats": PAPER})
        assert (await run(discord, tmp_path, "backup", backup))[0] == 0
        await discord.slash("char create", {"name": "Prof", "stats": PAPER})
        code, said = await run(discord, tmp_path, "restore", backup)
        assert (code, "Another process" in said) == (2, True)
    assert (tmp_path / "game.db-wal").stat().st_size, "the kill left changes in the -wal file"
    (tmp_path / "junk.db").write_text("Not a database at all. " * 10)
    assert (await run(discord, tmp_path, "restore", tmp_path / "junk.db"))[0] == 2

    code, said = await run(discord, tmp_path, "restore", backup)
    assert (code, "game.db.replaced-1" in said) == (0, True)
    assert names(tmp_path / "game.db") == names(backup) == ["Sarge"]
    assert names(tmp_path / "game.db.replaced-1") == ["Prof", "Sarge"]

    (tmp_path / "game.db").write_text("Damaged beyond reading. " * 10)
    assert "game.db.replaced-2" in (await run(discord, tmp_path, "restore", backup))[1]
    async with running(discord, tmp_path):
        assert "Sarge" in (await discord.slash("sheet")).text


async def test_an_interrupted_backup_does_not_report_success(tmp_path):
    ctrl_c = (
        "import bot.store.files as f; f.back_up = lambda *_: signal.raise_signal(signal.SIGINT)"
    )
    assert (await run(None, tmp_path, "backup", "copy.db", PRETEND=ctrl_c))[0] == 130
