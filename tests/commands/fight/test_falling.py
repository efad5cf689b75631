"""0 HP, death and the end of a fight, by every route."""

import pytest

ROUTES = [
    ("gm hp", {"target": "Prof", "change": "-200"}),
    ("gm set", {"target": "Prof", "hp": 0}),
    ("gm status", {"target": "Prof", "status": "down"}),
    ("hit", {"target": "Prof", "damage": "1d1+200"}),
]


@pytest.mark.parametrize(("command", "options"), ROUTES, ids=[name for name, _ in ROUTES])
@pytest.mark.parametrize("where", ["in the fight", "from another channel", "with no fight"])
async def test_0_hp_ends_timed_conditions(game, command, options, where):
    await game.duel()
    if where == "with no fight":
        await game.gm.must("init end")
    for name in ("poisoned", "flame"):
        await game.gm.must("condition add", target="Prof", name=name)
    await game.gm.must("condition add", target="Prof", name='"Cursed"')
    gm = game.elsewhere()[0] if where == "from another channel" else game.gm
    await gm.must(command, **options)
    await gm.must("gm hp", target="Prof", change="50")
    sheet = await game.two("sheet")
    assert [word in sheet.text.lower() for word in ("poison", "fire", "cursed")] == [0, 0, 1]
    await gm.must("undo", steps=2)
    assert "poisoned" in (await game.two("sheet")).text.lower()


async def test_the_dead_take_no_conditions_and_the_down_no_timed_ones(game):
    await game.duel()
    await game.gm.must("gm status", target="Prof", status="down")
    assert "at 0 HP" in await game.gm.refusal("condition add", target="Prof", name="poisoned")
    await game.gm.must("condition add", target="Prof", name="held")
    await game.gm.must("gm status", target="Prof", status="dead")
    assert "conditions" not in await game.sheet("Prof")
    assert "is dead" in await game.gm.refusal("condition add", target="Prof", name="cover")


async def test_the_dead_are_not_in_intensive_care(game):
    await game.one.make("Sarge")
    await game.gm.must("gm hp", target="Sarge", change="-99")
    game.dice.script(1, 1)
    assert "in intensive care" in await game.gm("gm rest", days=1, care="hospital")
    await game.gm.must("gm status", target="Sarge", status="dead")
    assert "intensive" not in await game.one("sheet")


async def test_the_countdown_stops_when_a_side_has_won(game):
    await game.duel(hp=1)
    await game.gm.must("gm status", target="Prof", status="down")
    await game.gm.must("gm set", target="Sarge", hp=1)
    await game.gm.must("condition add", target="Sarge", name="poisoned")
    game.dice.script(pool=[9] * 6, initiative=[10])
    won = await game.one("attack", target="Grey 1")
    assert "The aliens are down!" in won and (await game.sheet("Sarge"))["hp"] == 1
    # One word for it, on every card.
    assert "Grey 1 is dead" in won and "Grey 1 (dead)" in won


async def test_only_an_alien_is_slain_or_spared(game):
    await game.duel()
    await game.member("Player 3").make("Doc")
    await game.gm.must("init add", name="Doc", at=9)
    await game.gm.must("init set", name="Prof, Doc", side="aliens")
    await game.gm.must("init set", name="Doc", side="neutral")
    await game.gm.must("gm set", target="Prof", hp=1)
    game.dice.script(pool=[9] * 6)
    assert "Prof is at 0/100, down" in await game.one("attack", target="Prof")
    assert "kills" not in await game.sheet("Sarge")
    await game.gm.must("init remove", name="Prof")
    summary = await game.gm("init end")
    assert "0 of 1 alien slain" in summary and "spared" not in summary.everything


@pytest.mark.parametrize(
    ("fate", "loot"),
    [
        (("gm status", {"target": "Grey 1", "status": "dead"}), ["Knife", "Claws"]),
        (("act", {"what": "surrender", "actor": "Grey 1"}), ["Knife"]),
        (("init set", {"name": "Grey 1", "side": "neutral"}), ["Knife"]),
        (("act", {"what": "flee", "actor": "Grey 1"}), []),
        (("gm hp", {"target": "Sarge, Prof", "change": "-100"}), []),
    ],
)
async def test_the_dead_give_anything_and_those_who_surrendered_their_gear(game, fate, loot):
    await game.duel()
    await game.gm.must("gear give", item="knife", character="Grey 1")
    await game.gm.must("init set", name="Grey 1", at=1)
    await game.gm.must(fate[0], **fate[1])
    summary = await game.gm("init end")
    panel = await game.gm.tap(summary, "Loot") if "Loot" in summary.buttons else None
    assert [each["label"] for each in panel.menus[1]["options"]] == loot if panel else not loot


async def test_someone_at_0_hp_cannot_roll_a_check(game):
    await game.one.make("Sarge")
    await game.two.make("Prof")
    early = await game.gm("check", skill="str")
    await game.gm.must("gm status", target="Sarge", status="down")
    assert "in no state to roll" in await game.one.stale(early, "Roll")
    check = await game.gm("check", skill="str")
    assert ("In no state to roll: Sarge" in check, check.pings) == (True, [game.two.id])
    assert "of 1 succeed" in (await game.gm("check", skill="str", secret=True)).title
    assert "is standing" in await game.gm.refusal("check", skill="str", who="Sarge")
