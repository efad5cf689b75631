"""A modifier gives the same figures wherever the roll is made, or asked about."""

import re

import pytest

from bot.game.dice.odds import scenario
from bot.game.visit import Caller
from bot.odds import forecast
from tests.odds.oracle import net, single_shot

# Sarge has 6 dice for Shooting, at 6. The figures are worked by hand from the rules.
OWN = [
    ([{"name": "blinded"}], "pistol", 6, 8),
    ([{"name": "shrunk"}], "pistol", 3, 6),
    ([{"name": "blinded"}, {"name": "shrunk"}], "pistol, flak jacket", 3, 9),
    ([{"name": "Caffeinated", "dice": 2, "harder": -1}], "pistol, flak jacket", 8, 6),
    ([{"name": "Cursed", "dice": -50, "harder": 8}], "pistol", 1, 10),
    ([{"name": "Blessed", "harder": -8}], "pistol", 6, 2),
]


def chance(size, difficulty):
    return float(net(size, difficulty).probability(">=", 1))


@pytest.mark.parametrize(("conditions", "gear", "size", "difficulty"), OWN)
async def test_a_condition_counts_alike_everywhere(game, conditions, gear, size, difficulty):
    await game.duel(gear)
    for condition in conditions:
        await game.gm.must("condition add", target="Sarge", **condition)
    figures = f"→ {size} {'die' if size == 1 else 'dice'} at {difficulty} ·"
    _, far, _ = game.elsewhere()
    odds = await game.one("odds", dice="shooting", weapon="pistol", target="Grey 1")
    assert odds.title == f"{chance(size, difficulty):.2%} to hit"
    cards = [odds, await game.one("odds", dice="shooting")]
    for attempt in (
        lambda: game.one("roll", dice="shooting"),
        lambda: far("roll", dice="shooting"),
        lambda: game.gm("check", skill="shooting", who="Sarge", secret=True),
        lambda: game.one("attack", target="Grey 1"),
    ):
        game.dice.script(pool=[difficulty] * size)
        cards.append(await attempt())
        assert f"{size} success" in cards[-1]
    assert all(figures in card for card in cards), cards
    assert all(each["name"] in card for each in conditions for card in cards)


@pytest.mark.parametrize(
    ("own", "theirs", "weapon", "location", "difficulty"),
    [
        ("", "cover", "Pistol", None, 8),
        ("", "cover", "Knife", None, 6),
        ("", "dodging", "Knife", None, 8),
        ("aiming", "shrunk", "Pistol", None, 5),
        ("", "", "Pistol", "torso", 8),
        ("", "", "Pistol", "head", 9),
        ("aiming", "", "Pistol", "head", 9),
        ("aiming", "cover", "Pistol", "left leg", 8),
        ("", "dodging", "Pistol", "head", 10),
    ],
)
async def test_an_attack_and_its_odds_agree(game, own, theirs, weapon, location, difficulty):
    await game.duel("pistol, knife")
    await game.gm.must("gm set", target="Sarge", skills="Melee 1")
    for target, name in (("Sarge", own), ("Grey 1", theirs)):
        if name:
            await game.gm.must("condition add", target=target, name=name)
    shot = {"target": "Grey 1", "weapon": weapon} | ({"location": location} if location else {})
    odds = await game.one("odds", dice="shooting", **shot)
    assert odds.title == f"{chance(6, difficulty):.2%} to hit"
    anywhere = float(single_shot(6, difficulty, 2, 0, 0).mean())  # a tenth of that is doubled
    mean = anywhere / 1.1 * {None: 1.1, "head": 2}.get(location, 1)
    assert f"Mean damage {mean:.2f}," in odds
    assert f"difficulty {difficulty}" in await game.one("attack", **shot)


async def test_the_forecast_counts_them_too(game, monkeypatch):
    """Sarge gets one shot, which drops the alien if it hits. The alien can hardly miss."""
    await game.duel("pistol", hp=1, attack="Claws 99d10", skills="Melee 90")
    await game.gm.must("init remove", name="Prof")
    await game.gm.must("condition add", target="Sarge", name="shrunk")
    await game.gm.must("init remove", name="Grey 1")
    game.dice.script(initiative=[1])
    await game.gm.must("alien spawn", name="Grey", count=1)
    await game.gm.must("condition add", target="Grey 1", name="cover")
    caller = Caller(1, game.guild.id, str(game.channel.id), "1", "", 0, manager=True)
    monkeypatch.setattr(forecast, "FIGHTS", 3_000)
    result = forecast.forecast(await scenario(await game.simulation.host.visit(caller)), 1)
    assert result.won / 3_000 == pytest.approx(chance(3, 8), abs=0.03)


async def test_an_attacks_own_modifiers_are_for_that_attack_only(game):
    await game.duel(hp=900)
    game.dice.script(initiative=[1], pool=[2] * 9)
    first = await game.one("attack", target="Grey 1", harder=-2, bonus=3, location="torso")
    assert "6 dice at 6 → 9 dice at 6 · this attack: 3 dice more and 2 easier" in first
    assert "called shot to the torso: 2 harder" in first
    assert "→" not in re.sub(r"\d→\d", "", (await game.one.tap(first, "Repeat")).text)


async def test_a_called_shot_is_one_shot_and_never_past_10(game):
    await game.duel("smg, grenade")
    shot = {"target": "Grey 1", "location": "head"}
    assert "single shot" in await game.one.refusal("attack", burst=True, **shot)
    assert "single shot" in await game.one.refusal("attack", weapon="grenade", **shot)
    assert "difficulty 11" in await game.one.refusal("attack", range="long", harder=1, **shot)


async def test_a_blast_is_as_hard_as_its_easiest_target(game):
    await game.duel("2 grenades")
    await game.gm.must("condition add", target="Grey 1", name="cover")
    game.dice.script(initiative=[1], pool=[2] * 10)
    assert "difficulty 6" in await game.one("attack", weapon="grenade", target="Grey 1, Prof")
    assert "difficulty 8" in await game.one("attack", weapon="grenade", target="Grey 1")


async def test_a_gm_rolls_for_ready_made_aliens_and_a_player_does_not(game):
    assert "7 dice" in await game.gm("roll", dice="shooting", character="Grey")
    assert "Death ray 5d10" in await game.gm("hit", weapon="death ray")
    odds = await game.gm("odds", dice="melee", character="Brute", weapon="Pincers", target="Grey")
    assert (odds.private, odds.title) == (True, f"{chance(9, 6):.2%} to hit")
    assert "has the average, 50" in odds  # 9d10
    await game.one.refusal("roll", dice="shooting", character="Grey")
    await game.one.refusal("hit", weapon="death ray")
    await game.one.refusal("odds", dice="8", weapon="pistol", target="Grey")


@pytest.mark.parametrize("gun", ["SMG", "Exceedingly long-winded experimental disintegrator"])
async def test_the_panels_modifiers_add_up_until_they_are_cleared(game, gun):
    """With the long name, the menu's options don't fit their ids, and the journal keeps them."""
    await game.gm.must("gear define", name=gun, damage="3d10", ammo=30)
    panel = await game.one.tap(await game.duel(f'"{gun}"', hp=900), "Attack")
    for label in ("1 harder", "1 die more", "Aim for the torso"):
        panel = await game.one.pick(panel, "Called shot", label)
        (menu,) = [each for each in panel.menus if "Called shot" in each["placeholder"]]
        assert len({each["value"] for each in menu["options"]}) == len(menu["options"])
    assert panel.title == f"Sarge: {gun}, medium range" and "7 dice, difficulty 9" in panel
    assert "6 dice, difficulty 6" in await game.one.pick(panel, "Called shot", "None of these")


async def test_a_blinded_armored_roll_gives_the_difficulty_that_was_rolled(game):
    await game.one.make("Sarge", "flak jacket")
    await game.gm.must("condition add", target="Sarge", name="blinded")
    rolled = await game.one("roll", dice="shooting")
    assert "difficulty 6 → 9\n6 dice at 6 → 6 dice at 9 · armor: 1 harder · blinded" in rolled
