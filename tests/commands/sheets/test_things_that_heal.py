import pytest

ONE = [9] + [2] * 6  # success, from INT 7


@pytest.fixture
async def tracker(game):
    assert "heals 3d10" in await game.gm.must("gear define", name="Medkit", heals="3D10")
    await game.duel(gear="2 medkits")
    return await game.gm("gm hp", target="Prof", change="-60")


async def test_a_kit_heals_its_dice_is_used_up_and_leaves_the_patients_try(game, tracker):
    patients = await game.one.tap(await game.one.tap(tracker, "Other…"), "Use Medkit")
    game.dice.script(pool=ONE, healing=[10, 5, 4])
    aided = await game.one.tap(patients, "Prof")
    assert "patches up Prof for 19 HP" in aided and "Medkit: (10, 5, 4) = 19" in aided
    assert "had_first_aid" not in await game.sheet("Prof")
    assert (await game.sheet("Sarge"))["gear"] == [{"name": "Medkit", "heals": "3d10"}]


async def test_outside_a_fight_after_the_one_try_and_wasted_on_a_failure(game, tracker):
    await game.gm.must("init end")
    game.dice.script(pool=ONE + [2] * 7 + ONE, healing=[1, 1, 1])
    await game.one.must("act", what="first aid", target="Prof")
    failed = await game.one.must("act", what="use medkit", target="Prof")
    assert "fails to patch up Prof" in failed and "Medkit used up" in failed
    assert "Prof is at 44/100" in await game.one.tap(failed, "Dumb Luck")
    assert "count" not in (await game.sheet("Sarge"))["gear"][0]


@pytest.mark.parametrize("heals", ["lots", "0", "-2d10", "1d6/(1d2-1)"])
async def test_what_it_heals_must_be_dice(game, heals):
    assert await game.gm.refusal("gear define", name="Medkit", heals=heals)


async def test_a_long_rest_says_how_long_it_took(game, tracker):
    summary = await game.gm.must("init end")
    game.dice.script(*[10] * 6)
    rested = await game.gm.pick(summary, "rest", "Until everyone is well")
    assert rested.title == "6 days in hospital" and "40 → 100/100" in rested


async def test_the_cooks_frying_pan_is_a_club(game):
    sheet = await game.one.make("Dot", concept="dinner lady")
    assert "Frying pan as Club" in await game.one.tap(sheet, "Ask for a starter kit")
