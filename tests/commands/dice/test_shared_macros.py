import json

import pytest


@pytest.fixture(autouse=True)
async def shared(game):
    seen = await game.gm.must("macro save", name="Fall", dice="2d1", shared=True)
    assert not seen.private


async def test_everyone_in_the_game_can_roll_it_and_nobody_else(game):
    assert (await game.one.must("roll", dice="fall+1")).title.startswith("3")
    assert "Fall (shared): 2d1" in await game.one("macro list")
    assert await (await game.guest_game()).refusal("roll", dice="fall")


async def test_a_players_own_macro_or_skill_wins(game):
    await game.one.must("macro save", name="fall", dice="5d1")
    assert (await game.one.must("roll", dice="Fall")).title.startswith("5")
    await game.two.make("Prof", skills='"Fall" 2')
    assert "INT 7 + Fall 2" in await game.two.must("roll", dice="fall")


async def test_only_a_gm_changes_it_and_that_can_be_undone(game):
    assert "Only a GM" in await game.one.refusal("macro save", name="X", dice="1d6", shared=True)
    assert "Only a GM" in await game.one.refusal("macro delete", name="fall")
    assert "It was: 2d1" in await game.gm("macro save", name="fall", dice="9d1", shared=True)
    await game.gm.must("macro delete", name="fall")
    await game.gm.must("undo", steps=2)
    assert (await game.one.must("roll", dice="fall")).title.startswith("2")


async def test_it_travels_in_the_campaigns_export(game):
    await game.gm.must("macro save", name="Mine", dice="1d6")
    file = await (await game.gm("campaign export")).file()
    assert json.loads(file)["shared_macros"] == [{"name": "Fall", "text": "2d1"}]
    stranger = await game.stranger()
    await stranger.must("campaign import", file=("game.json", file))
    assert (await stranger.must("roll", dice="fall")).title.startswith("2")
