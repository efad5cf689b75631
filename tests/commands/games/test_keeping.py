"""Forgetting, retention, backup and splitting, with one game in play and one with no channel."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.game.host import Host
from bot.game.journal import privacy
from bot.game.stored import WORK_ANYWHERE
from bot.game.visit import Caller
from bot.rules.sheets.sheet import Character
from bot.store import files, retention, shards
from bot.store.database import open_database
from tests.commands.game import PAPER
from tests.support import Scripted

TABLES = ("games", "records", "journal", "players", "deletions")


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return {t: sorted(map(repr, connection.execute(f"SELECT * FROM {t}"))) for t in TABLES}


@pytest.fixture
async def rival(game):
    """Player 1 has a character in all three games, and started and runs the lost one."""
    await game.one.make("Sarge")
    await game.env.advance_time(1)  # so that each id would have a shard of its own
    rival, lost = await game.guest_game(), game.thread(game.one)
    await game.env.advance_time(1)
    await lost.must("game start", name="Lost")
    await lost.must("game gm", user=game.two.actor)
    await lost.must("char create", name="Ghost", stats=PAPER)
    await game.two.at(lost.channel).must("char create", name="Prof", stats=PAPER)
    await lost.must("init start", names="everyone")
    visitor = game.one.at(rival.channel)
    await visitor.must("char create", name="Scout", stats=PAPER)
    await visitor.must("macro save", name="boom", dice="1d6")
    await rival.must("gm hp", target="Scout", change="-1")
    game.env.backend.delete_channel(lost.channel.id)
    await game.env.settle()
    assert not (await game.games())["Lost"]["places"]
    return rival


async def test_privacy_covers_every_game(game, rival):
    visitor = game.one.at(rival.channel)
    shown = await visitor("privacy show")
    assert "3 characters, 0 aliens, 1 macro" in shown and "on 1 server" in shown
    items = json.loads(await (await visitor("privacy export")).file())
    found = {(each.get("game"), each["character"]["name"]) for each in items if "character" in each}
    assert found == {(None, "Sarge"), ("Lost", "Ghost"), ("Rivals", "Scout")}
    assert [each["game"] for each in items if "gm" in each] == ["Lost"]
    assert sum("macro" in each for each in items) == 1

    assert (await visitor.tap(await visitor("privacy forget"), "Erase it all")).title == "Erased"
    left = str(rows_of(game.database.path))
    assert not [x for x in (str(game.one.id), "Sarge", "Ghost", "Scout", "boom") if x in left]
    await rival.must("gear define", name="Anvil")
    assert b"Prof" in await (await game.two("game end", game="Lost")).file()


async def test_forgetting_reaches_an_offer_a_makers_mark_and_a_game_just_ended(game, keeper):
    await game.one.at(keeper.channel).make("Sarge")
    offer = await keeper.must("game start", name="Den", gm=game.two.actor)
    await game.gm.at(keeper.channel).tap(offer, "Copy in")
    rival = await game.guest_game()
    await game.one.at(rival.channel).must("char create", name="Scout", stats=PAPER)
    await rival.tap(await rival("game end"), "End the game")
    for user, names in ((game.one, ["Sarge", "Scout"]), (game.gm, []), (game.two, [])):
        await user.tap(await user("privacy forget"), "Erase it all")
        left = str(rows_of(game.database.path))
        assert not [x for x in (str(user.id), *names) if x in left]


async def test_games_last_as_long_as_their_server_and_go_with_it(game, rival):
    async def sweep(present, days):
        for day in days:
            await retention.sweep(game.database, present, day * retention.DAY, WORK_ANYWHERE)

    before = rows_of(game.database.path)["records"]
    await sweep([game.guild.id], range(370))
    await sweep([], range(370, 400))
    assert rows_of(game.database.path)["records"] == before
    await sweep([], [400])
    assert not any(rows_of(game.database.path).values())


async def test_play_in_any_game_keeps_a_server_with_only_the_commands(game, rival):
    await game.database.write("UPDATE games SET absent_for = 999 WHERE home IS NULL")
    await rival.must("roll", dice="8")
    assert await game.database.read("SELECT max(absent_for) FROM games") == [(0,)]


async def characters_in(path, game, channel):
    async with open_database(path) as database:
        caller = Caller(1, game.guild.id, str(channel.id), "1", "", 0)
        visit = await Host(database, Scripted()).visit(caller)
        return await visit.directory.names([Character])


async def test_a_backup_has_every_game_and_can_be_forgotten_from(game, rival, tmp_path):
    copy = tmp_path / "copy.db"
    files.back_up(game.database.path, copy)
    assert rows_of(copy) == rows_of(game.database.path)
    assert await characters_in(copy, game, rival.channel) == ["Scout"]
    assert (await privacy.forget_in_file(copy, str(game.one.id))).records["character"] == 3
    assert str(game.one.id) not in str(rows_of(copy))


async def test_games_go_to_their_servers_shard(game, rival, tmp_path):
    copy, ours, rest = (tmp_path / f"{name}.db" for name in ("copy", "ours", "rest"))
    files.back_up(game.database.path, copy)
    keys = [game.guild.id, *(each["key"] for each in (await game.games()).values())]
    # A count by which each game's own key would send it somewhere else.
    count = next(n for n in range(2, 99) if len({(key >> 22) % n for key in keys}) == 3)
    shard = (game.guild.id >> 22) % count
    assert shards.split([copy], ours, count, [shard]) == 1
    assert shards.split([copy], rest, count, [n for n in range(count) if n != shard]) == 0
    assert rows_of(ours) == rows_of(copy)
    assert not any(rows_of(rest).values())
    assert await characters_in(ours, game, rival.channel) == ["Scout"]
    async with open_database(ours) as database:
        await shards.check_shards(database, count, [shard])
        with pytest.raises(files.Unusable, match=r"holds 1 server"):
            await shards.check_shards(database, count, [(shard + 1) % count])


async def test_the_channel_option_names_no_kind_that_discord_may_refuse(game):
    command = game.env.bot.tree.get_command("game").get_command("channel")
    option = command.to_dict(game.env.bot.tree)["options"][0]
    assert (option["type"], option.get("channel_types", [])) == (7, [])
