"""Each game has its limits to itself."""

import json

import pytest

from bot.rules import limits
from tests.commands.game import PAPER

STATS = dict.fromkeys(["STR", "REF", "BLD", "INT", "WIL", "APP"], 5)


def campaign(**sections):
    file = {"format": "alien-attack", "version": 2} | sections
    return "file.json", json.dumps(file).encode()


def sheets(owners, **more):
    sheet = {"stats": STATS, "hp": 9, "max_hp": 9} | more
    return [sheet | {"id": str(n), "name": f"N{n}", "owner": str(o)} for n, o in enumerate(owners)]


def gear(number):
    return campaign(gear=[{"name": f"Thing {n}", "kg": 1} for n in range(number)])


async def test_a_full_game_takes_nothing_from_another(game):
    rival = await game.guest_game()
    await rival.must("campaign import", file=campaign(characters=sheets([game.one.id] * 50)))
    await rival.must("campaign import", file=gear(200))
    there = game.one.at(rival.channel)
    assert "50 characters for one" in await there.refusal("char create", name="More", stats=PAPER)
    assert "200 kinds" in await rival.refusal("gear define", name="Anvil")
    await game.one.make("Sarge")
    await game.gm.must("campaign import", file=gear(200))


async def test_a_game_has_100_fights(game):
    fights = [{"countdown": {"id": str(n), "owner": "1"}} for n in range(1, 101)]
    await game.gm.must("campaign import", file=campaign(server=str(game.key), fights=fights))
    assert "100 fights at once" in await game.gm.refusal("init start")
    await (await game.guest_game()).must("init start")


async def test_a_game_of_its_own_has_4_mib_and_plays_on_when_it_is_past_that(game):
    rival, large = await game.guest_game(), campaign(aliens=sheets([1, 2], notes="x" * 999))
    await rival.make("Sarge")
    await game.database.write("UPDATE games SET bytes = ?", 16 * limits.MIB)
    assert "4 MiB of sheets" in await rival.refusal("campaign import", file=large)
    await rival.must("alien spawn", name="Grey", count=10)
    await rival.must("init join")
    await rival.must("gear give", item="pistol")
    await game.gm.must("campaign import", file=large)
    await game.database.write("UPDATE games SET bytes = ?", 32 * limits.MIB)
    assert "32 MiB" in await game.gm.refusal("campaign import", file=gear(99))


async def test_games_themselves_are_limited(game, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_PER_SERVER", 13)
    monkeypatch.setattr(limits, "GUEST_GAMES_PER_SERVER", 12)

    async def start(user):
        there = game.thread(user)
        await game.env.settle()
        return await there("game start", name="Game", gm=game.gm.actor)

    started = [await start(game.one) for _ in range(11)]
    assert [each.refused for each in started] == [False] * 10 + [True]
    assert "10 games started by one player" in started[-1]
    started = [await start(game.two) for _ in range(3)]
    assert [each.refused for each in started] == [False, False, True]
    assert "12 games that none of this server's GMs started" in started[-1]
    assert not (await start(game.gm)).refused
    assert "13 games on a server" in await start(game.gm)
    assert "several games of that name" in await game.gm.refusal("game end", game="Game")
    assert "Back" in (await game.gm.tap(await game.gm("game show"), "More ▶")).buttons[0]


async def test_each_log_is_trimmed_by_itself(game, monkeypatch):
    quiet, loud = await game.guest_game("Quiet"), await game.guest_game("Loud")

    async def lengths_after(user, rolls):
        for _ in range(rolls):
            await user.must("roll", dice="2d6")
        rows = await game.database.read("SELECT count(*) FROM journal GROUP BY game")
        return [length for (length,) in rows]

    monkeypatch.setattr(limits, "GAME_LOG_BYTES", 2_000)
    assert await lengths_after(quiet, 2) == [3, 1]
    assert await lengths_after(game.one, 30) == [30, 3, 1]
    own, least, most = await lengths_after(loud, 30)
    assert (own, least) == (30, 3) and 3 < most < 15


def macros(owners):
    return [{"owner": str(o), "name": f"m{n}", "text": "8"} for n, o in enumerate(owners)]


def others(number, each):
    return [1 + n // each for n in range(number)]


# The figures are those of the manual's table of limits.
FULL = {
    "2,000 characters and aliens": lambda gm: {"aliens": sheets(others(2_000, 200))},
    "200 aliens for one player": lambda gm: {"aliens": sheets([gm] * 200)},
    "200 kinds of home-made gear": lambda gm: {"gear": [{"name": f"G{n}"} for n in range(200)]},
    "100 home-made conditions": lambda gm: {
        "conditions": [{"name": f"Ick{a}{b}"} for a in "abcdefghij" for b in "abcdefghij"]
    },
    "5,000 macros on a server": lambda gm: {"macros": macros(others(5_000, 100))},
    "100 macros for one player": lambda gm: {"macros": macros([gm] * 100)},
}
ONE_MORE = {
    "aliens": ("alien create", {}),
    "gear": ("gear define", {}),
    "conditions": ("condition define", {}),
    "macros": ("macro save", {"dice": "8"}),
}


@pytest.mark.parametrize("limit", FULL)
async def test_a_full_server_takes_no_more_by_command_or_by_import(game, limit):
    ((section, full),) = FULL[limit](game.gm.id).items()
    await game.gm.must("campaign import", file=campaign(**{section: full}))
    before, (command, options) = await game.records(), ONE_MORE[section]
    assert f"The limit is {limit}" in await game.gm.refusal(command, name="Extra", **options)
    file = campaign(**{section: [full[0] | {"name": "Extra"}]})
    assert "The limit is" in await game.gm.refusal("campaign import", file=file)
    assert await game.records() == before


async def test_nobody_is_handed_more_than_a_players_limit(game):
    rival = await game.guest_game()
    await rival.must("campaign import", file=campaign(characters=sheets([game.one.id] * 50)))
    await game.two.at(rival.channel).make("Prof")
    assert "50 characters" in await rival.refusal("gm set", target="Prof", owner=game.one.actor)


async def test_nobody_is_asked_about_an_import_that_would_not_fit(game):
    await game.gm.must("campaign import", file=gear(200))
    before, one_more = await game.dump(), campaign(gear=[{"name": "Thing 0"}, {"name": "New"}])
    assert "200 kinds" in await game.gm.refusal("campaign import", file=one_more)
    assert await game.dump() == before


async def test_an_import_that_has_only_been_asked_about_changes_no_sheet(game):
    await game.gm.must("campaign import", file=campaign(characters=sheets([game.one.id])))
    stronger = campaign(characters=sheets([game.one.id], hp=77, max_hp=77))
    assert "It would replace N0" in await game.gm("campaign import", file=stronger)
    assert "9/9 HP" in await game.one("sheet", name="N0")


@pytest.mark.parametrize("guest", [False, True])
async def test_an_undo_may_take_a_player_past_their_limit_and_then_blocks_nothing(game, guest):
    gm = await game.guest_game() if guest else game.gm
    other = game.thread(gm.at(game.guild.create_text_channel("annex")))
    await game.env.settle()
    if guest:
        await gm.must("game channel", channel=other.channel)
    await gm.must("campaign import", file=campaign(characters=sheets([game.one.id] * 50)))
    await gm.must("gm set", target="N0", owner=game.two.actor)
    await game.one.at(other.channel).must("char create", name="More", stats=PAPER)
    await gm.must("undo")
    assert "51 characters" in await gm("char list", player=game.one.actor)
    await gm.must("campaign import", file=gear(1))
