import re
from itertools import combinations

import pytest


async def invasion_of(game):
    return (await game.records())["evening", str(game.channel.id)]["invasion"]


@pytest.fixture
async def plan(game):
    await game.one.make("Sarge", "smg")
    await game.two.make("Prof")
    return await game.gm("alien invasion")


async def fight(game, opened, *, won):
    opened = opened.public
    await game.one.tap(opened, "Join")
    await game.two.tap(opened, "Join")
    await game.gm.tap(opened, "Begin")
    losers = [c["name"] for c in await game.combatants() if (c["side"] == "aliens") == won]
    over = await game.gm("gm hp", target=", ".join(losers), change="-99999")
    return await game.gm.tap(over, "End fight")


async def test_a_gm_and_three_players_get_to_the_first_fight_with_one_command_each(game):
    players = [game.one, game.two, game.member("Player 3")]
    for user, name in zip(players, ("Ann", "Bob", "Cy"), strict=True):
        sheet = await user.tap(await user("char create", name=name), "Surprise me")
        await game.gm.tap(await user.tap(sheet, "Ask for a starter kit"), "Approve all")
    scene = await game.gm.tap(await game.gm("alien invasion"), "Scene 1")
    while "Begin" not in scene.buttons:
        if "Roll for everyone left" in scene.buttons:
            scene = await game.gm.tap(scene, "Roll for everyone left")
        else:  # the last way at a fork is any fight
            scene = (await game.gm.tap(scene, scene.buttons[-1])).public
    lobby = scene
    for user in players:
        await user.tap(lobby, "Join")
    assert " up" in (await game.gm.tap(lobby, "Begin")).title
    typed = [who for who, seen in game.screens if seen.typed]
    assert sorted(typed) == sorted(each.id for each in (game.gm, *players))


async def test_it_is_secret_until_its_scenes_start(game, plan):
    invasion = await invasion_of(game)
    secrets = [invasion["motive"], invasion["weakness"]["clue"], invasion["boss"]]
    assert plan.private
    assert all(each in plan for each in secrets)
    assert "Only a GM" in await game.one.refusal("alien invasion")
    scene = await game.gm.tap(plan, "Scene 1")
    assert invasion["plot"][0][0]["text"] in scene
    game.dice.script(pool=[2] * 30)
    seen = [scene, await game.one.tap(scene, scene.buttons[0]), await game.one("log")]
    game.dice.queues.clear()
    export = (await (await game.one("privacy export")).file()).decode()
    assert not any(s in each or s in export for s in secrets for each in seen)


@pytest.mark.parametrize("found_out", [True, False])
async def test_the_first_scene_can_reveal_a_weakness_that_works_on_the_boss(game, plan, found_out):
    invasion = await invasion_of(game)
    weakness, boss = invasion["weakness"], invasion["boss"]
    scene = await game.gm.tap(plan, "Scene 1")
    game.dice.script(pool=[9 if found_out else 2] * 99)
    assert (weakness["clue"] in await game.gm.tap(scene, "Roll for everyone left")) == found_out
    game.dice.queues.clear()
    lobby = (await game.gm.pick(plan, "skip to", "Fight the boss")).public
    await game.gm.must("init add", name="Sarge", at=1)
    tracker = (await game.gm.tap(lobby, "Begin")).public
    assert (weakness["action"] in tracker.buttons) == found_out
    if not found_out:
        tracker = await game.gm.tap(await game.gm("alien invasion"), "Reveal the weakness")
    full = (await game.sheet(boss))["hp"]
    game.dice.script(pool=[9] * 30, initiative=[1])
    done = await game.one.tap(tracker, weakness["action"])
    game.dice.queues.clear()
    assert weakness["works"] in done
    assert (await game.sheet(boss))["hp"] <= full / 2
    assert weakness["action"] not in (await game.gm("init set", name="Sarge", at=1)).buttons


@pytest.mark.parametrize("skirmish_won", [True, False])
async def test_the_wrap_up_knows_how_many_were_saved_and_pays_once(game, plan, skirmish_won):
    everyone = (await invasion_of(game))["at_stake"]
    summary = await fight(game, await game.gm.pick(plan, "skip to", "Fight the"), won=skirmish_won)
    assert "has been played" in await game.gm.stale(plan, "Scene 1")
    await game.gm.must("gm hp", target="everyone", change="100")
    summary = await fight(game, await game.gm.pick(plan, "skip to", "Fight the boss"), won=True)
    saved = everyone if skirmish_won else everyone - everyone // 3
    assert f"{saved} of {everyone} " in summary
    form = await game.gm.tap(summary, "Wrap up the session")
    assert form.result.modal["components"][0]["component"]["value"] == str(saved)
    await game.gm.tap(await game.gm("gm wrap-up"), "Confirm")
    assert (await game.sheet("Sarge"))["xp_tenths"] == 10 + 10 * -(-saved // 100)
    assert "people saved" not in (await game.gm("gm wrap-up")).text.lower()


async def test_a_scene_waits_for_the_fight_before_and_can_be_undone_or_called_off(game, plan):
    before = await game.records()
    await game.gm.pick(plan, "skip to", "Fight the")
    assert "End the fight here first" in await game.gm.pick(plan, "skip to", "Fight the boss")
    await game.gm.must("undo")
    assert await game.records() == before
    await game.gm.pick(plan, "skip to", "Fight the")
    await game.gm.must("init end")
    assert "join the fight" in await game.gm.pick(plan, "skip to", "Fight the")


async def test_it_survives_a_restart_and_an_export(game, plan):
    scene = await game.gm.tap(plan, "Scene 1")
    game.dice.script(pool=[9] * 99)
    await game.gm.tap(scene, "Roll for everyone left")
    game.dice.queues.clear()
    await game.restart()
    again = await game.gm("alien invasion")
    assert (again.title, "(the party knows)" in again) == (plan.title, True)
    stranger = await game.stranger()
    await stranger.must(
        "campaign import", file=("c.json", await (await game.gm("campaign export")).file())
    )
    assert (await stranger("alien invasion")).text == again.text


async def test_twenty_in_a_row_have_nothing_in_common(game, plan):
    cards = [plan]
    while len(cards) < 20:
        cards.append(await game.gm.tap(cards[-1], "Another"))
    parts = [
        set(re.findall(r"(?m)^(?:Motive|Weakness|Place) (.{20})", each.text)) for each in cards
    ]
    assert {len(each) for each in parts} == {3}
    assert not any(one & other for one, other in combinations(parts, 2))
    assert "has been replaced" in await game.gm.stale(plan, "Scene 1")


async def test_another_asks_before_replacing_one_that_is_under_way(game, plan):
    await game.gm.tap(plan, "Scene 1")
    before = await invasion_of(game)
    asked = await game.gm.tap(plan, "Another")
    assert await invasion_of(game) == before
    await game.gm.tap(asked, "Replace it")
    assert await invasion_of(game) != before


async def test_a_game_that_starts_in_mid_scene_takes_the_invasion_along(game, plan):
    await game.gm.pick(plan, "skip to", "Fight the")
    await game.gm.must("game start", name="Roswell")
    assert (await game.gm("alien invasion")).title == plan.title
