"""Dumb Luck rerolls the roll that was made, whatever has been done to the sheets since."""

import pytest

from tests.commands.game import PAPER

HIT = [9, 2, 2, 2, 2]  # for a pool of 5


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gear wear", {"item": "flak jacket", "character": "Sarge"}),
        ("gm set", {"target": "Sarge", "stats": "BLD 5"}),
        ("gm set", {"target": "Grey 1", "stats": "REF 4"}),
        ("init remove", {"name": "Grey 1"}),
    ],
)
async def test_a_save_cannot_be_rerolled_on_other_terms(game, command, options):
    await game.duel(gear="flak jacket", attack="Probe 2d10 stun")
    await game.one.must("gear remove", item="flak jacket")
    await game.gm.must("init set", name="Grey 1", at=1)
    game.dice.script(pool=[*HIT, 2], location=[8], damage=[9, 9], save=[2] * 4)
    assert "knocked out" in await game.gm("attack", target="Sarge")
    await game.gm.must(command, **options)
    assert "changed since" in await game.one.refusal("luck")
    await game.gm.must("undo")
    game.dice.script(save=[9] * 4)
    assert "stays up" in await game.one("luck")
    assert (await game.sheet("Sarge"))["hp"] == 82


async def test_a_rerolled_save_never_moves_the_attack_to_a_latecomer(game):
    await game.one.make("Sarge")
    await game.two.make("Prof")
    game.dice.script(initiative=[1, 2, 9])
    for name, attack in (("Grey", "Claws 1d10"), ("Prober", "Probe 1d10 stun")):
        await game.gm.must("alien create", name=name, stats=PAPER, skills="Law 1", attack=attack)
        lobby = await game.gm("alien spawn", name=name, count=1)
    await game.one.tap(lobby, "Join")
    begun = await game.gm.tap(lobby, "Begin")
    game.dice.script(pool=HIT * 2, damage=[3, 3], save=[2] * 4, initiative=[9, 9, 5])
    assert "knocked out" in await game.gm.tap(begun, "Run aliens")
    await game.two.must("init join")
    assert "changed since" in await game.one.refusal("luck")


async def test_luck_never_leaves_hp_over_the_maximum(game):
    await game.duel()
    game.dice.script(pool=[*HIT, 2], location=[8], damage=[5, 5, 5])
    await game.one("attack", target="Grey 1")
    await game.gm.must("alien edit", name="Grey 1", hp=90)
    assert "changed since" in await game.one.refusal("luck")


async def test_each_victim_keeps_their_own_fire_when_damage_is_rerolled(game):
    await game.duel(gear="flame grenade", hp=20)
    await game.gm.must("settings", round_ticks=10)
    game.dice.script(pool=HIT, location=[8, 8], damage=[9, 9, 9] + [1] * 9, rounds=[9, 1])
    assert "Grey 1" in await game.one("attack", target="Grey 1, Prof", weapon="Grenade (Flame)")
    await game.one.must("luck", reroll="damage")
    burning = [each for each in await game.combatants() if "conditions" in each]
    ends = {each["name"]: each["conditions"][0]["ends_at"] for each in burning}
    assert ends == {"Prof": 91, "Grey 1": 11}
