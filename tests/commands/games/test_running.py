"""A game's GMs and channels, what crosses into it, and its end."""

import json

import discord
import pytest

from tests.commands.game import PAPER
from tests.support import FIXTURES


async def test_gms_are_added_removed_and_undone(game):
    rival = await game.guest_game()
    one = game.one.at(rival.channel)
    await one.refusal("game gm", user=one.actor)
    assert "only GM" in await rival.refusal("game gm", user=rival.actor, remove=True)
    await rival.must("game gm", user=one.actor)
    assert "already" in await rival.refusal("game gm", user=one.actor)
    await one.must("game gm", user=rival.actor, remove=True)
    await rival.refusal("undo")
    shown = await rival("game show")
    assert f"GM <@{one.id}>\nIn <#{one.channel.id}>" in shown and shown.private
    await one.must("undo")
    await rival.must("gear define", name="Anvil")


async def test_a_channel_takes_the_same_right_there(game, keeper):
    await keeper.must("game start", name="Den")
    mine, theirs = game.thread(keeper.at(game.channel)), game.thread(game.one)
    await game.env.settle()
    for channel in (game.channel, theirs.channel, game.guild.create_category("Wing")):
        assert "Manage Channels" in await keeper.refusal("game channel", channel=channel)
    await game.one.at(mine.channel).must("init start")
    assert "A fight is going on" in await keeper.refusal("game channel", channel=mine.channel)
    await game.one.at(mine.channel).must("init end")
    assert "all that Den has" in await keeper.refusal(
        "game channel", channel=keeper.channel, remove=True
    )
    await keeper.must("game channel", channel=mine.channel)
    assert "in Den already" in await keeper.refusal("game channel", channel=mine.channel)
    await mine.must("init start")
    assert "A fight is going on" in await keeper.refusal(
        "game channel", channel=mine.channel, remove=True
    )
    await mine.must("init end")
    await keeper.must("game channel", channel=mine.channel, remove=True)
    await mine.refusal("gear define", name="Anvil")
    await theirs.must("game start", name="Theirs")
    gm = game.gm.at(keeper.channel)
    assert "another game" in await gm.refusal("game channel", channel=theirs.channel)


async def test_a_control_works_only_in_the_game_that_drew_it(game):
    """The copy has the same id in both games, so only the control itself can tell them apart."""
    await game.one.make("Sarge")
    before = await game.one("char delete", name="Sarge")
    form = await game.one("char edit")
    await game.one.tap(await game.gm("game start", name="First"), "Copy in")
    assert "from another game" in await game.one.stale(before, "Delete")
    assert "from another game" in await game.one.fill(form, "Renamed", "", "", "")
    await game.one.fill(await game.one("char edit"), "Sarge", "A copy", "", "")
    during = await game.one("char delete", name="Sarge")
    await game.restart()
    assert "A copy" in await game.one("sheet")
    await game.gm.tap(await game.gm("game end"), "End the game")
    assert "from another game" in await game.one.stale(during, "Delete")
    await game.one.tap(await game.gm("game start", name="Second"), "Copy in")
    assert "from another game" in await game.one.stale(during, "Delete")


async def test_macros_follow_their_owner_and_no_gm_reaches_them(game):
    rival = await game.guest_game()
    visitor = game.one.at(rival.channel)
    await game.one.must("macro save", name="boom", dice="1d1+6")
    await visitor.must("macro save", name="zap", dice="1d1+8")
    assert "7" in (await visitor.must("roll", dice="boom")).title
    assert "9" in (await game.one.must("roll", dice="zap")).title
    await visitor.tap(await visitor("macro save", name="boom", dice="1d1+2"), "Replace")
    assert "3" in (await game.one.must("roll", dice="boom")).title
    await visitor.tap(await visitor("macro delete", name="boom"), "Delete")
    assert await game.one.offers("macro delete", "name") == ["zap"]

    file = json.loads((FIXTURES / "export-v1.json").read_bytes())
    file["macros"] = [{"owner": str(game.one.id), "name": "zap", "text": "1d1"}]
    await rival.must("campaign import", file=("old.json", json.dumps(file).encode()))
    await rival.tap(await rival("game end"), "End the game")
    assert "9" in (await game.one.must("roll", dice="zap")).title


async def test_ending_asks_with_an_export_that_brings_it_back(game):
    rival = await game.guest_game()
    player = game.one.at(rival.channel)
    await player.must("char create", name="Sarge", stats=PAPER, hp=30)
    await rival.must("alien create", name="Zog")
    stale = await rival("game end")
    await rival.must("gm hp", target="Sarge", change="-1")
    assert "changed since that export" in await rival.stale(stale, "End the game")
    await rival.tap(stale, "Cancel")
    asked = await rival("game end")
    assert asked.private and asked.title == "End Rivals?"
    file = ("rivals.json", await asked.file())
    ended = await rival.tap(asked, "End the game")
    assert ended.title == "Rivals has ended" and not ended.private
    await rival.stale(asked, "End the game")
    await rival.refusal("gear define", name="Anvil")
    await player.refusal("sheet", name="Sarge")
    await game.env.advance_time(61)
    assert not await game.database.read("SELECT 1 FROM records WHERE name IN ('Sarge', 'Zog')")
    assert await game.database.read("SELECT game FROM games") == [(game.guild.id,)]

    await rival.must("game start", name="Again")
    await rival.must("campaign import", file=file)
    assert "29/30" in await player("sheet")


@pytest.mark.parametrize("command", ["campaign export", "campaign import"])
async def test_slow_work_stays_with_its_game(game, monkeypatch, command):
    """Or for a game that ended just then, it would go on in the server's own."""
    file = {"file": ("c.json", (FIXTURES / "export-v2.json").read_bytes())}
    await game.gm.must("alien create", name="Zog")
    rival = await game.guest_game()
    slow = game.env.bot.runner._slow
    do = slow.do

    async def end_first(*work, **options):
        await game.database.write("DELETE FROM records WHERE kind = 'games'")
        return await do(*work, **options)

    monkeypatch.setattr(slow, "do", end_first)
    seen = await game.gm.at(rival.channel)(command, **file if "import" in command else {})
    assert "That game has ended" in seen and not seen.message.attachments


async def test_a_game_whose_channel_is_deleted_can_move_or_end(game, keeper):
    await keeper.must("game start", name="Den")
    await keeper.must("char create", name="Sarge", stats=PAPER)
    rival = await game.guest_game()
    for user in (keeper, rival):
        game.env.backend.delete_channel(user.channel.id)
    await game.env.settle()
    keeper, rival = keeper.at(game.channel), rival.at(game.channel)
    assert "Den\nIts channels have been deleted" in await keeper("game show")
    assert "Rivals" not in await keeper("game show")
    assert await game.gm.offers("game end", "game") == ["Den (1)", "Rivals (2)"]
    assert "no game of yours" in await rival.refusal("game end", game="Den (1)")

    rights = {keeper.actor: discord.PermissionOverwrite(manage_channels=True)}
    new = game.guild.create_text_channel("new", overwrites=rights)
    assert (await keeper.must("game channel", channel=new, game="den")).private
    await keeper.at(new).must("sheet", name="Sarge")
    assert (await game.gm.tap(await game.gm("game end", game="Rivals"), "End the game")).private
    assert list(await game.games()) == ["Den"]
    assert "Den" not in await game.gm("log")


async def test_a_roll_reads_no_more_than_before(game):
    """With nothing cached, one read for the settings and one for the active character."""
    rival, reads = await game.guest_game(), []
    stranger = await game.stranger()
    await game.database._reader.set_trace_callback(reads.append)
    await stranger.must("roll", dice="2d6")
    assert len(reads) == 2
    for user in (game.one, rival):
        await user.must("roll", dice="2d6")
    reads.clear()
    for user in (stranger, game.one, rival):
        await user.must("roll", dice="2d6")
    assert reads == []
