"""The odds that a GM is given are for the people who are there."""

import asyncio
import re

import pytest

pytestmark = pytest.mark.usefixtures("quick_workers")

NAMES = ("Ann", "Bob", "Cy", "Di")


@pytest.fixture
async def players(game):
    users = [game.one, game.two, game.member("Player 3"), game.member("Player 4")]
    for user, name in zip(users, NAMES, strict=True):
        await user.make(name, "smg, 3 smg ammo", skills="Shooting 3")
    return users


async def boss_scene(game, joining):
    lobby = (
        await game.gm.pick(await game.gm("alien invasion"), "skip to", "Fight the boss")
    ).public
    for user in joining:
        await user.tap(lobby, "Join")
    return lobby


async def aliens(game):
    return [each["name"] for each in await game.combatants() if each["side"] == "aliens"]


async def chance(game):
    return int(re.match(r"The party wins (\d+)%", (await game.gm("init forecast")).title)[1])


async def test_begin_tunes_again_for_those_who_joined(game, players):
    lobby = await boss_scene(game, players[:2])
    assert (len(await aliens(game)), await chance(game) < 20) == (4, True)
    begun = await game.gm.tap(lobby, "Begin")
    assert "They now suit Ann and Bob." in begun.public.everything
    assert "fights against Ann and Bob" in begun
    assert "HP" not in begun.public.everything
    assert len(await aliens(game)) == 2
    assert 70 <= await chance(game) <= 99
    assert "0 of 2 aliens slain" in await game.gm("init end")


async def test_begin_does_no_work_when_the_whole_party_joined(game, players):
    lobby = await boss_scene(game, players)
    before = [await game.sheet(name) for name in await aliens(game)]
    begun = await game.gm.tap(lobby, "Begin")
    assert begun.title.startswith("Tick")
    assert [await game.sheet(name) for name in await aliens(game)] == before


async def test_a_group_is_tuned_to_those_who_have_joined_and_grows_for_latecomers(game, players):
    await game.one.must("init start")
    await game.one.must("init join")
    scene = await game.gm.pick(await game.gm("alien invasion"), "skip to", "Fight the boss")
    assert ("fights against Ann," in scene, len(await aliens(game))) == (True, 1)
    for user in players[1:]:
        await user.must("init join")
    begun = await game.one.must("init next")
    assert len(await aliens(game)) == 4
    # A player began it, and learns nothing of the aliens, nor comes to own any.
    assert not any(
        each.ephemeral and "party wins" in str(each.components) for each in begun.messages
    )
    assert {(await game.sheet(name))["owner"] for name in await aliens(game)} == {str(game.gm.id)}


async def test_an_edited_group_stays_as_it_is_and_its_gm_is_told_the_real_odds(game, players):
    lobby = await boss_scene(game, players[:2])
    boss, *_ = names = await aliens(game)
    await game.gm.must("alien edit", name=boss, hp=5_000)
    begun = await game.gm.tap(lobby, "Begin")
    assert (await aliens(game), (await game.sheet(boss))["hp"]) == (names, 5_000)
    assert "The party wins 0%" in begun and "party wins" not in begun.public.everything


async def test_an_encounter_is_tuned_again_too_and_undo_puts_it_back(game, players):
    lobby = await game.gm.tap(await game.gm("alien encounter", count=2), "Spawn")
    await game.one.tap(lobby, "Join")
    before = await game.records()
    await game.gm.tap(lobby, "Begin")
    assert (len(await aliens(game)), await chance(game) >= 70) == (2, True)
    await game.gm.must("undo")
    assert await game.records() == before


async def test_spawning_into_a_fight_with_another_line_up_says_so(game, players):
    group = await game.gm("alien encounter")
    await game.gm.must("init start", names="Ann")
    assert "Those odds no longer hold" in await game.gm.tap(group, "Spawn")


async def test_begin_waits_for_the_tuner(game, players):
    lobby = await boss_scene(game, players[:1])
    slow, release = game.env.bot.runner._slow, asyncio.Event()
    other_work = asyncio.create_task(slow.do(game.guild.id, "forecast", release.wait, None))
    await asyncio.sleep(0)
    assert "one at a time" in await game.gm.refusal("init forecast")
    asyncio.get_running_loop().call_later(0.2, release.set)
    assert "The aliens regroup" in await game.gm.tap(lobby, "Begin")
    await other_work


async def test_a_scene_pings_those_who_have_yet_to_join(game, players):
    await game.one.must("init start")
    await game.one.must("init join")
    scene = await game.gm.pick(await game.gm("alien invasion"), "skip to", "Fight the")
    assert sorted(scene.pings) == sorted(each.id for each in players[1:])


async def test_a_scene_that_nobody_joined_is_called_off(game, players):
    await game.gm.tap(await boss_scene(game, []), "Begin")
    await game.gm.must("init next")
    assert "saved" not in await game.gm.must("init end")
    assert "Fight the boss" in (await game.gm("alien invasion")).everything


@pytest.mark.parametrize(("answer", "share"), [("They were saved", 1), ("They were lost", 0)])
async def test_with_no_winner_the_gm_says_whether_the_people_were_saved(
    game, players, answer, share
):
    await game.gm.tap(await boss_scene(game, players), "Begin")
    await game.gm.must("init next")
    before = await game.records()
    asked = await game.gm("init end")
    assert (asked.title, await game.records()) == ("Were the people saved?", before)
    everyone = before["evening", str(game.channel.id)]["invasion"]["at_stake"]
    assert f"{share * everyone} of {everyone} " in await game.gm.tap(asked, answer)


async def weakness_is_offered(game):
    evening = (await game.records())["evening", str(game.channel.id)]
    await game.gm.must("init set", name="Ann", at=1)
    return evening["invasion"]["weakness"]["action"] in (await game.gm("init show")).buttons


async def test_a_renamed_boss_keeps_its_weakness_and_its_name(game, players):
    await game.gm.tap(await game.gm("alien invasion"), "Scene 1")
    lobby = await boss_scene(game, players[:2])
    await game.gm.must("alien edit", name=(await aliens(game))[0], rename="Kevin")
    assert "regroup" in await game.gm.tap(lobby, "Begin")
    await game.gm.tap(await game.gm("alien invasion"), "Reveal the weakness")
    assert (await aliens(game))[0] == "Kevin"
    assert await weakness_is_offered(game)


async def test_a_saved_group_spawns_as_it_was_edited(game, players):
    group = await game.gm("alien encounter", name='"Wibbler"', count=3)
    saved = await game.gm.tap(group, "Save")
    assert "saved already, as Wibbler" in await game.gm.stale(group, "Save")
    await game.gm.must("alien edit", name="Wibbler", hp=777)
    for card, label in ((group, "Spawn"), (saved, "Spawn 3")):
        await game.gm.tap(card, label)
        assert [(await game.sheet(name))["hp"] for name in await aliens(game)] == [777] * 3
        await game.gm.must("init end")


async def test_a_second_save_under_one_name_asks_for_another(game, players):
    first = await game.gm.tap(await game.gm("alien encounter", name="Grey"), "Save")
    assert first.title.startswith("Grey (fair)")
    kept = await game.sheet("Grey (fair)")
    form = await game.gm.tap(await game.gm("alien encounter", name="Grey"), "Save")
    assert (await game.gm.fill(form, "Greyer")).title.startswith("Greyer")
    assert await game.sheet("Grey (fair)") == kept
