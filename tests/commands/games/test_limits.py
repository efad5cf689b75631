"""Limits go by server, and guests share half of each."""

import json

import pytest

from bot.rules import limits
from tests.commands.game import PAPER

STATS = dict.fromkeys(["STR", "REF", "BLD", "INT", "WIL", "APP"], 5)
GUESTS = "the games that none of this server's GMs started"


def campaign(**sections):
    file = {"format": "alien-attack", "version": 2} | sections
    return "file.json", json.dumps(file).encode()


def sheets(owners, **more):
    sheet = {"stats": STATS, "hp": 9, "max_hp": 9} | more
    return [sheet | {"id": str(n), "name": f"N{n}", "owner": str(o)} for n, o in enumerate(owners)]


def gear(number):
    return campaign(gear=[{"name": f"Thing {n}", "kg": 1} for n in range(number)])


async def test_a_guest_games_sheets_count_against_whoever_made_them(game):
    rival, other = await game.guest_game(), await game.guest_game("Others")
    spread = campaign(characters=sheets(range(1, 52)))
    assert "50 characters for one player" in await rival.refusal("campaign import", file=spread)
    await rival.must("campaign import", file=campaign(characters=sheets([game.one.id] * 50)))
    await game.one.make("Sarge")
    for where in (game.channel, other.channel):
        refusal = await rival.at(where).refusal("char create", name="More", stats=PAPER)
        assert "50 characters for one player, in all of a server's games" in refusal

    await rival.tap(await rival("char delete", name="N0"), "Delete")
    await rival.at(game.channel).make("More")
    assert "50 characters" in await rival.refusal("undo")
    await game.gm.must("undo")
    await rival.must("undo")
    await rival.must("undo")
    await rival.at(game.channel).make("More")


async def test_a_players_limit_covers_the_games_that_the_servers_gms_started(game):
    await game.gm.must("campaign import", file=campaign(characters=sheets([game.one.id] * 50)))
    gm, one, two = game.elsewhere()
    await gm.must("game start", name="Other")
    await one.refusal("char create", name="More", stats=PAPER)
    await two.make("Prof")
    assert "50 characters" in await gm.refusal("gm set", target="Prof", owner=one.actor)


async def test_guests_share_half_of_the_gear_and_leave_the_rest(game):
    rival, other = await game.guest_game(), await game.guest_game("Others")
    await rival.must("campaign import", file=gear(99))
    await other.must("gear define", name="Anvil")
    assert f"100 kinds of home-made gear for {GUESTS}" in await other.refusal(
        "gear define", name="Ax"
    )
    await game.gm.must("campaign import", file=gear(100))
    assert "200 kinds" in await game.gm.refusal("gear define", name="Anvil")
    await other.tap(await other("game end"), "End the game")
    await game.gm.must("gear define", name="Anvil")


async def test_guests_share_half_of_the_sheets_and_fights(game):
    rival = await game.guest_game()
    for number in range(5):
        gm = game.member(f"GM {number}").at(rival.channel)
        await rival.must("game gm", user=gm.actor)
        aliens = [each | {"name": f"A{number} {each['id']}"} for each in sheets([gm.id] * 200)]
        await gm.must("campaign import", file=campaign(aliens=aliens))
    refusal = await rival.refusal("alien create", name="Zog")
    assert f"1,000 characters and aliens for {GUESTS}" in refusal
    fights = [{"countdown": {"id": str(n), "owner": "1"}} for n in range(1, 51)]
    key = str((await game.games())["Rivals"]["key"])
    await rival.must("campaign import", file=campaign(server=key, fights=fights))
    assert f"50 fights at once for {GUESTS}" in await rival.refusal("init start")
    await game.one.must("alien create", name="Zog")
    await game.one.must("init start")


async def test_guests_can_never_take_more_than_half_of_the_bytes(game):
    rival, large = await game.guest_game(), campaign(aliens=sheets([1, 2], notes="x" * 999))
    await game.database.write("UPDATE servers SET bytes = ? WHERE guest", 16 * limits.MIB)
    assert f"16 MiB of sheets and other records for {GUESTS}" in await rival.refusal(
        "campaign import", file=large
    )
    # Small changes are always allowed, and could add up to this.
    await game.database.write("UPDATE servers SET bytes = ? WHERE guest", 40 * limits.MIB)
    await game.gm.must("campaign import", file=large)
    await game.database.write("UPDATE servers SET bytes = ? WHERE NOT guest", 16 * limits.MIB)
    assert "32 MiB" in await game.gm.refusal("campaign import", file=gear(99))


async def test_games_themselves_are_limited(game, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_PER_SERVER", 24)

    async def start(user):
        there = game.thread(user)
        await game.env.settle()
        return await there("game start", name="Game", gm=game.gm.actor)

    started = [await start(game.one) for _ in range(11)]
    assert [each.refused for each in started] == [False] * 10 + [True]
    assert "10 games started by one player" in started[-1]
    started = [await start(game.two) for _ in range(3)]
    assert [each.refused for each in started] == [False, False, True]
    assert f"12 games for {GUESTS}" in started[-1]
    assert not (await start(game.gm)).refused
    assert "several games of that name" in await game.gm.refusal("game end", game="Game")
    assert "Back" in (await game.gm.tap(await game.gm("game show"), "More ▶")).buttons[0]


async def test_the_longest_log_gives_way_and_guests_have_half(game, monkeypatch):
    monkeypatch.setattr(limits, "LOG_ENTRIES", 20)
    quiet, loud = await game.guest_game("Quiet"), await game.guest_game("Loud")

    async def lengths_after(user, rolls):
        for _ in range(rolls):
            await user.must("roll", dice="2d6")
        rows = await game.database.read("SELECT count(*) FROM journal GROUP BY server")
        return [length for (length,) in rows]

    assert await lengths_after(quiet, 2) == [3, 1]
    assert await lengths_after(game.one, 20) == [16, 3, 1]
    assert await lengths_after(loud, 30) == [10, 3, 7]

    monkeypatch.setattr(limits, "LOG_ENTRIES", 10_000)
    guests = "SELECT sum(length(text)) FROM journal JOIN servers USING (server) WHERE guest"
    monkeypatch.setattr(limits, "LOG_BYTES", 20_000)
    own, least, most = await lengths_after(loud, 150)
    assert (own, least) == (10, 3) and 7 < most < 150
    assert (await game.database.read(guests))[0][0] < 10_000


async def test_conditions_are_a_games_own_and_guests_share_half(game):
    rival = await game.guest_game()
    for number in range(50):
        await rival.must("condition define", name=f"Itch {'x' * number}", harder=1)
    refusal = await rival.refusal("condition define", name="Sneeze", harder=1)
    assert f"50 home-made conditions for {GUESTS}" in refusal
    assert "Itch" not in await game.gm("condition list")
    await game.gm.must("condition define", name="Sneeze", harder=1)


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


async def test_in_a_guest_game_nobody_is_handed_more_than_a_players_limit(game):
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
