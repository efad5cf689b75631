import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.game.journal import privacy
from bot.game.stored import WORK_ANYWHERE
from bot.game.visit import Caller
from bot.store import retention

DAY = 24 * 3600


def on_disk(path):
    return Path(path).read_bytes() + Path(f"{path}-wal").read_bytes()


async def everything(game):
    tables = ("records", "journal", "players", "games")
    return repr([await game.database.read(f"SELECT * FROM {table}") for table in tables])


async def test_show_and_export_cover_every_server_and_dms(game):
    await game.one.make("Sarge")
    await game.in_dm(game.one).must("macro save", name="boom", dice="2d6")
    await game.one("roll", dice="8")
    await game.two.make("Prof")
    shown = await game.one("privacy show")
    assert "1 character, 0 aliens, 1 macro" in shown
    assert "2 log entries by you or about you, on 1 server" in shown
    exported = json.loads(await (await game.one("privacy export")).file())
    assert sorted(set(item) - {"server"} for item in exported if "log" in item) == [{"log"}] * 2
    assert {"Sarge", "boom"} == {
        body.get("name") for i in exported for body in i.values() if "name" in body
    }


async def test_forgetting_reaches_journal_copies_and_leaves_the_fight_working(game):
    await game.duel()
    await game.one.must("attack", target="Grey 1")
    await game.gm.must("gm hp", target="Sarge", change="-1")
    await game.gm.must("undo")
    for name, count in (("Sarge", 1), ("Prof", 2), ("Grey 1", 9)):
        await game.gm.must("init set", name=name, at=count)
    await game.in_dm(game.one).must("roll", dice="8")
    await game.two.must("roll", dice="8 # mine")
    await game.gm(
        "campaign import", file=("c.json", await (await game.gm("campaign export")).file())
    )
    asked = await game.one("privacy forget")
    assert "Sarge" in await everything(game)
    assert "Erased" in await game.one.tap(asked, "Erase it all")

    left = await everything(game)
    for trace in (str(game.one.id), "Sarge", "Player 1"):
        assert trace not in left
    ((_, _, path),) = await game.database.read("PRAGMA database_list")
    assert b"Sarge" not in await asyncio.to_thread(on_disk, path)
    assert "mine" in left
    assert "Prof is up" in await game.two("init next")
    await game.two.must("attack", target="Grey 1")
    await game.gm.must("undo")


async def test_a_fight_outlives_its_forgotten_starter(game):
    await game.one("init start")
    await game.two("init join")
    await game.one.tap(await game.one("privacy forget"), "Erase it all")
    assert "Player 2 is up" in await game.gm("init next")


async def test_rolls_outside_a_server_go_after_thirty_days(game):
    dm = game.in_dm(game.one)
    await dm.must("roll", dice="8 # in a DM")
    await dm.must("macro save", name="boom", dice="2d6")
    await game.one.must("roll", dice="8 # at the table")
    now, present = int(game.env.now().timestamp()), [game.guild.id]
    await retention.sweep(game.database, present, now + 30 * DAY - 1, WORK_ANYWHERE)
    assert "in a DM" in await everything(game)
    await retention.sweep(game.database, present, now + 30 * DAY, WORK_ANYWHERE)
    left = await everything(game)
    assert ("in a DM" in left, "boom" in left, "at the table" in left) == (False, True, True)


async def sweep_daily(game, present, days):
    for day in days:
        await retention.sweep(game.database, present, day * DAY, WORK_ANYWHERE)


async def test_a_servers_data_goes_thirty_days_after_removal_unless_it_invites_the_bot_back(game):
    await game.one.make("Sarge")
    await sweep_daily(game, [], range(30))
    await sweep_daily(game, [game.guild.id], [30])
    await sweep_daily(game, [], range(40, 70))
    assert "Sarge" in await everything(game)
    await sweep_daily(game, [], [70])
    assert await everything(game) == "[[], [], [], []]"


@pytest.mark.parametrize("days", [[-60, 0, 0, 0], [0, 31, 31], [0, 9_000, 1, 9_000]])
async def test_no_single_start_or_jump_of_the_clock_deletes_a_game(game, days):
    await game.one.make("Sarge")
    await sweep_daily(game, [], days)
    assert "Sarge" in await everything(game)


async def test_a_server_with_only_the_commands_expires_after_a_year_unused(game):
    await game.one.make("Sarge")
    await game.database.write("UPDATE games SET member = 0")
    await sweep_daily(game, [], range(365))
    assert "Sarge" in await everything(game)
    await sweep_daily(game, [], [365])
    assert await everything(game) == "[[], [], [], []]"
    assert "after a year unused" in await game.one("privacy show")


async def test_a_game_in_a_dm_expires_after_a_year_unused_and_its_macros_stay(game):
    alone = game.in_dm(game.one)
    await alone.make("Sarge")
    await alone.must("macro save", name="boom", dice="2d6")
    await sweep_daily(game, [], range(365))
    assert "Sarge" in await everything(game)
    await sweep_daily(game, [], [365])
    assert await game.database.read("SELECT kind FROM records") == [("macro",)]


async def test_someone_who_only_joined_erases_only_what_is_about_them(game):
    await game.one.make("Sarge")
    game.dice.script(initiative=[1])
    lobby = await game.gm("init start", names="Sarge")
    await game.two.tap(await game.two("init join"), "Join as a name")
    await game.gm.must("init set", name="Player 2", at=100)
    for _ in range(5):
        await game.one.must("init next")
    asked = await game.two("privacy forget")
    assert "2 log entries by you or about you" in asked
    count = "SELECT count(text) FROM journal"
    ((before,),) = await game.database.read(count)
    await game.two.tap(asked, "Erase it all")
    assert await game.database.read(count) == [(before - 2,)]
    assert "Player 2" not in await everything(game)
    for _ in range(5):
        assert "Sarge passes" in await game.gm.must("undo")
    assert "Undo stops here" in await game.gm.refusal("undo")
    await game.one.tap(lobby, "Pass")
    await game.gm.must("undo")


async def test_undo_never_skips_an_erased_change(game):
    await game.one.make("Sarge")
    await game.gm.must("gm xp", amount=3)
    await game.two.make("Prof")
    await game.two.tap(await game.two("privacy forget"), "Erase it all")
    assert "Undo stops here" in await game.gm.refusal("undo")
    assert (await game.sheet("Sarge"))["xp_tenths"] == 30


async def test_a_miss_that_names_a_character_goes_with_their_player(game):
    await game.duel()
    await game.gm.must("init set", name="Grey 1", at=1)
    game.dice.script(pool=[2] * 6)
    assert "misses Prof" in await game.gm("attack", target="Prof", attacker="Grey 1")
    await game.two.tap(await game.two("privacy forget"), "Erase it all")
    assert "Prof" not in await everything(game)


async def test_a_sheet_that_was_handed_on_stays_in_its_fight(game):
    await game.duel()
    elsewhere = game.gm.at(game.guild.create_text_channel("other"))
    await elsewhere.must("gm set", target="Sarge", owner=game.two.actor)
    await game.one.tap(await game.one("privacy forget"), "Erase it all")
    assert str(game.one.id) not in await everything(game)
    assert "Sarge" in await game.two.must("attack", target="Grey 1")


async def test_an_old_question_erases_nothing_that_it_did_not_count(game):
    asked = await game.one("privacy forget")
    await game.one.make("Sarge")
    again = await game.one.tap(asked, "Erase it all")
    assert ("nothing is erased yet" in again, "1 character" in again) == (True, True)
    assert "Erased" in await game.one.tap(again, "Erase it all")


async def test_forget_says_so_while_a_reader_keeps_a_copy(game):
    await game.one.make("Sarge")
    with closing(sqlite3.connect(game.database.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM records;")
        erased = await game.one.tap(await game.one("privacy forget"), "Erase it all")
        assert erased.title == "Erased, but not yet from the disk"
    await game.env.advance_time(61)
    assert b"Sarge" not in await asyncio.to_thread(on_disk, game.database.path)


async def test_a_large_export_comes_in_files_within_the_limit(game):
    for number in range(30):
        await game.one.must("roll", dice=f"{400 if number == 9 else 20}d6 # roll {number}.")
    caller = Caller(0, 0, "", str(game.one.id), "", 0)
    parts = [part async for part in privacy.export_files(game.database.path, caller, 1_500)]
    assert len(parts) > 5
    assert max(len(part.data) for part in parts) <= 1_500
    items = [item for part in parts for item in json.loads(part.data)]
    whole = json.loads("".join(item.get("piece", "") for item in items))
    assert "roll 9." in json.dumps(whole)
    assert sum("log" in item for item in items) == 29


async def test_forgetting_reaches_a_sheet_that_an_import_replaced(game):
    await game.one.make("Sarge")
    await game.one("char edit", notes="My secret")
    file = await (await game.gm("campaign export")).file()
    file = file.replace(b"%d" % game.one.id, b"%d" % game.two.id).replace(b"My secret", b"")
    await game.gm.tap(await game.gm("campaign import", file=("c.json", file)), "Replace")
    await game.one.tap(await game.one("privacy forget"), "Erase it all")
    left = await everything(game)
    assert (str(game.one.id) in left, "My secret" in left, "Sarge" in left) == (False, False, True)


async def test_an_erasure_that_fails_part_way_says_so(game):
    await game.in_dm(game.one).must("macro save", name="boom", dice="2d6")
    await game.one.make("Sarge")
    await game.database.write(
        "CREATE TEMP TRIGGER fault BEFORE DELETE ON records WHEN OLD.game > 0"
        " BEGIN SELECT raise(ABORT, 'fault'); END"
    )
    game.errors_expected = 1
    assert "part way" in await game.one.tap(await game.one("privacy forget"), "Erase it all")
    assert "boom" not in await everything(game)


async def test_a_gm_who_was_removed_leaves_no_trace(game):
    rival, gone = await game.guest_game(), game.member("Gone")
    await rival.must("game gm", user=gone.actor)
    await rival.must("game gm", user=gone.actor, remove=True)
    await gone.tap(await gone("privacy forget"), "Erase it all")
    for table in ("deletions", "records", "journal", "players"):
        assert str(gone.id) not in repr(await game.database.read(f"SELECT * FROM {table}"))


async def test_forgetting_erases_all_of_the_game_in_a_dm(game):
    alone = game.in_dm(game.one)
    await alone.must("condition define", name="Slimed", dice=-2)
    await alone.tap(await alone.must("play"), "Join")
    await alone.tap(await alone("privacy forget"), "Erase it all")
    assert await everything(game) == "[[], [], [], []]"


async def test_all_of_the_game_in_a_dm_is_counted_and_exported(game):
    alone = game.in_dm(game.one)
    await alone.must("condition define", name="Slimed", dice=-2)
    assert "1 other record" in await alone("privacy show")
    items = json.loads(await (await alone("privacy export")).file())
    assert [each["condition"]["name"] for each in items if "condition" in each] == ["Slimed"]
