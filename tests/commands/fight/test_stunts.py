"""Stunts, heckles, quick actions and range, by tap and by command."""

import pytest

TWO = [9, 9, 2, 2, 2, 2, 2, 2, 2]  # successes, from INT 7 + Cooking 2


@pytest.fixture
async def tracker(game):
    await game.duel()
    await game.gm.must("gm set", target="Sarge", skills='"Cooking" 2, Singing 1')
    return await game.one("init show")


async def due_at(game, name):
    return next(each["due_at"] for each in await game.combatants() if each["name"] == name)


async def test_a_stunt_is_a_skill_and_then_a_foe_and_can_be_undone(game, tracker):
    before = await game.records()
    foes = await game.one.pick(await game.one.tap(tracker, "Other…"), "Stunt", "Cooking · 9 dice")
    foes = await game.one.fill(await game.one.tap(foes, "Say how…"), "**Gravy!**")
    game.dice.script(pool=TWO)
    done = await game.one.tap(foes, "Grey 1 · count 9")
    assert "Sarge delays Grey 1 by 6 ticks\n**Gravy!**\nINT + Cooking at 6" in done
    assert ("Grey 1 · delayed" in done, await due_at(game, "Grey 1")) == (True, 15)
    await game.gm.must("undo")
    assert await game.records() == before


async def test_dumb_luck_rerolls_a_stunt(game, tracker):
    game.dice.script(pool=[2] * 9 + TWO)
    failed = await game.one.must("act", what="gravy", roll="cooking", target="Grey 1")
    assert "fails to delay Grey 1" in failed
    assert "by 6 ticks" in await game.one.tap(failed, "Dumb Luck")
    assert await due_at(game, "Grey 1") == 15


@pytest.mark.parametrize(
    "options",
    [
        {"roll": "cooking"},
        {"roll": "cooking+5", "target": "Grey 1"},
        {"roll": "law", "target": "Grey 1"},
        {"roll": "cooking", "target": "Prof"},
        {"target": "Grey 1"},
    ],
)
async def test_anything_but_a_skill_on_a_foe_is_story(game, tracker, options):
    assert "Sarge: gravy" in await game.one.must("act", what="gravy", **options)
    assert await due_at(game, "Grey 1") == 9


async def test_the_downed_get_a_button_to_heckle_once(game, tracker):
    assert "Sarge: heckle" not in tracker.buttons
    down = await game.gm("gm status", target="Sarge", status="down")
    await game.two.stale(down, "Sarge: heckle")
    foes = await game.one.tap(await game.one.tap(down, "Sarge: heckle"), "Cooking · 5 dice")
    game.dice.script(pool=[9, 2, 2, 2, 2])
    done = await game.one.tap(foes, "Grey 1 · count 5")
    assert "Sarge heckles Grey 1, who loses 3 ticks" in done
    assert ("Prof is up" in done, "Sarge: heckle" in done.buttons) == (True, False)
    await game.one.stale(down, "Sarge: heckle")


async def test_a_heckle_can_be_typed_and_rerolled(game, tracker):
    await game.gm.must("gm status", target="Sarge", status="down")
    game.dice.script(pool=[2] * 5 + [9] * 5)
    ignored = await game.one.must("act", what="Boo!", roll="cooking", target="Grey 1")
    assert "who takes no notice" in ignored
    assert "who loses 10 ticks" in await game.one.tap(ignored, "Dumb Luck")


async def test_a_stunts_panel_is_no_heckle_once_its_owner_is_down(game, tracker):
    foes = await game.one.pick(await game.one.tap(tracker, "Other…"), "Stunt", "Cooking")
    await game.gm.must("gm status", target="Sarge", status="down")
    assert "turn is over" in await game.one.stale(foes, "Grey 1 · count 9")


async def test_aiming_is_quick(game, tracker):
    aimed = await game.one.must("act", what="aim")
    assert "Quick: up again on the next tick\nTick 2 · Sarge is up" in aimed


async def test_the_panel_the_tracker_and_the_odds_know_where_someone_stands(game, tracker):
    panel = await game.one.tap(await game.one.tap(tracker, "Attack"), "Long")
    assert "Aliens attack you at difficulty 8" in panel
    assert "Sarge · 100/100 · far" in await game.one.tap(panel, "Grey 1")
    odds = await game.gm("odds", dice="melee", character="Grey 1", weapon="Claws", target="Sarge")
    assert "target far off" in odds
    assert "Sarge · 100/100 · close" in await game.gm.must("fix", range="point blank")


async def test_a_dose_by_hand_lengthens_a_condition_and_never_restarts_it(game, tracker):
    async def poison():
        (sarge,) = (each for each in await game.combatants() if each["name"] == "Sarge")
        return sarge["conditions"][0]["harms_at"], sarge["conditions"][0]["ends_at"]

    await game.gm.must("condition add", target="Sarge", name="poisoned")
    game.dice.script(initiative=[2])
    await game.one.must("init next")
    await game.gm.must("condition add", target="Sarge", name="poisoned")
    assert await poison() == (6, 18)
