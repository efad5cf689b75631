"""A secret stays secret, and what is public stays true."""

import discord
import pytest


async def test_a_secret_hit_takes_effect_on_reveal(game):
    await game.duel()
    before = await game.records()
    game.dice.script(location=[8], damage=[4, 5, 6], rounds=[7])
    secret = await game.gm("hit", weapon="flamer", target="Sarge", secret=True)
    assert [message.ephemeral for message in secret.messages] == [True]
    assert await game.records() == before
    assert "15 damage" not in await game.two("log")

    await game.gm.must("gm hp", target="Sarge", change="-10")
    revealed = await game.gm.tap(secret, "Reveal")
    assert not revealed.private
    assert all(text in revealed for text in ("(4, 5, 6)", "7 rounds", "Sarge · 75/100 🔥"))
    await game.gm.stale(secret, "Reveal")
    await game.gm.must("undo")
    assert (await game.sheet("Sarge"))["hp"] == 90


async def test_luck_on_a_secret_hit_lands_only_the_second_roll(game):
    await game.one.make("Sarge")
    game.dice.script(location=[8], damage=[9, 2])
    first = await game.one("hit", weapon="club", target="Sarge", secret=True)
    second = await game.one.tap(first, "Dumb Luck")
    assert (second.private, (await game.sheet("Sarge"))["hp"]) == (True, 100)
    await game.one.stale(first, "Reveal")
    assert "Dumb Luck" not in (await game.one.tap(second, "Reveal")).buttons
    assert (await game.sheet("Sarge"))["hp"] == 98


@pytest.mark.parametrize(
    ("command", "options"),
    [("roll", {"dice": "8"}), ("hit", {"weapon": "club"}), ("hit", {"target": "Sarge"})],
)
async def test_once_revealed_a_roll_is_in_everyones_log_and_is_rerolled_in_public(
    game, command, options
):
    await game.one.make("Sarge")
    secret = await game.one(command, secret=True, **options)
    assert secret.title not in await game.two("log")
    await game.one.tap(secret, "Reveal")
    assert secret.title in await game.two("log")
    assert not (await game.one.must("luck")).private


async def test_only_the_spawners_own_alien_or_a_gms_replaces_a_ready_made_one(game):
    await game.one.must("alien create", name="Brute", attack="Feather 1d2")
    await game.one.tap(await game.one("alien table", name="Blob"), "Save")
    deputy = game.member(
        "Deputy",
        roles=[
            game.guild.create_role("Deputy", permissions=discord.Permissions(manage_guild=True))
        ],
    )
    await deputy.must("alien create", name="Grey", attack="Clipboard 1d4")
    for name, attack in [("Brute", "Pincers"), ("Blob", "Engulf"), ("Grey", "Clipboard")]:
        await game.gm.must("alien spawn", name=name, count=1)
        assert attack in await game.gm("alien show", name=f"{name} 1")
    listing = await game.gm("alien list")
    assert f"HP · EXP · <@{game.one.id}>" in listing
    await game.gm.pick(listing, "Spawn", "Brute")
    assert "Feather" in await game.gm("alien show", name="Brute")

    _, one, _ = game.elsewhere()
    for name, attack in [("Brute", "Feather"), ("Grey", "Ray gun")]:
        await one.must("alien spawn", name=name, count=1)
        assert attack in await one("alien show", name=f"{name} 1")


async def test_a_gms_export_leaves_out_macros_and_the_players_own_has_them(game):
    await game.one.must("macro save", name="plot", dice="1d6 # betray the GM")
    assert b"betray" not in await (await game.gm("campaign export")).file()
    assert b"betray" in await (await game.one("privacy export")).file()
