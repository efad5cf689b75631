"""/fix keeps the dice, and changes what they were rolled for."""

import re
from random import Random

import pytest

from tests.commands.fight.test_whole_fights import Recorder, muster

KITS = {"Sarge": "smg, 9 smg mags, flamer, 9 stun grenades, mace", "Prof": "rifle, flak jacket"}
ALIENS = ["Scorcher 1", "Scorcher 2", "Brute 1"]


def correction(random, weapon):
    targets = random.sample(ALIENS, random.randint(1, 1 + ("Grenade" in weapon)))
    parts = {
        "target": ", ".join(targets),
        "range": random.choice(["point blank", "short", "medium", "long"]),
        "harder": random.randint(-3, 3),
        "bonus": random.randint(-7, 5),
    }
    return dict(random.sample(list(parts.items()), random.randint(1, 3)))


def but_for_range(records):
    """A corrected range is for that one attack, where a typed one is kept for the next."""
    return {at: body | {"aim": body.get("aim", [])[:2]} for at, body in records.items()}


@pytest.mark.parametrize("seed", range(8))
async def test_it_leaves_what_the_corrected_attack_would_have_with_those_dice(game, seed):
    random = game.dice.random = Random(seed)
    await game.gm.must("settings", round_ticks=1)
    await muster(game, KITS, {"name": "Scorcher", "count": 2}, {"name": "Brute"})
    for name in (*ALIENS, *KITS):
        await game.gm.must("gm set", target=name, max_hp=2_000, hp=2_000)
    await game.gm.must("condition add", target="Brute 1", name="cover")
    if seed % 2:  # so that the bot plays on in the same message
        await game.gm.must("init auto", name="Prof", until="the end")
    recorder, compared = Recorder(game.dice), 0
    for _ in range(8):
        await game.gm.must("gm status", target="Sarge", status="awake")
        await game.gm.must("init set", name="Sarge", at=1)
        weapon = random.choice(["SMG", "SMG burst", "Flamer", "Grenade (Stun)", "Fists"])
        first = {"weapon": weapon, "target": "Scorcher 1", "range": "medium", "attacker": "Sarge"}
        recorder.take()
        await game.gm.must("attack", **first)
        rolled, change = recorder.take(), correction(random, weapon)
        if (refusal := await game.gm("fix", **change)).refused:
            assert re.search("how it was already|no difference|changes nothing", refusal.text)
            continue
        added, fixed = recorder.take(), await game.records()

        await game.gm.must("undo", steps=2)
        game.dice.script(**{w: rolled.get(w, []) + added.get(w, []) for w in rolled | added})
        random, game.dice.random = game.dice.random, None  # any other die would be an error
        await game.gm.must("attack", **first | change)
        game.dice.queues.clear()
        game.dice.random = random
        assert but_for_range(await game.records()) == but_for_range(fixed)
        compared += 1
    assert compared > 2


async def test_dice_are_added_and_taken_off_at_the_end(game):
    await game.duel()
    game.dice.script(pool=[2, 3, 4, 5, 5, 9], location=[8], damage=[3, 3, 3], initiative=[7])
    assert (await game.one("attack", target="Grey 1")).title == "Sarge hits Grey 1 for 9"
    fewer = await game.gm("fix", bonus=-1)
    assert "Failure: 5 5 4 3 2" in fewer
    assert "1 die fewer\nNow: Sarge misses Grey 1\nBefore: ~~Sarge hits Grey 1 for 9~~" in fewer
    assert ("new count 7" in fewer, fewer.private) == (True, False)
    assert (await game.sheet("Grey 1"))["hp"] == 100
    await game.gm.must("undo")
    game.dice.script(pool=[8])
    assert (await game.gm("fix", bonus=1)).title == "Sarge hits Grey 1 for 10"


async def test_its_player_may_change_only_the_target_and_only_once(game):
    await game.duel()
    await game.one("attack", target="Grey 1")
    assert "Only a GM or" in await game.two.refusal("fix", target="Prof")
    assert "only the target" in await game.one.refusal("fix", range="short")
    assert "attacker" in await game.one.refusal("fix", target="Sarge")
    fixed = await game.one.must("fix", target="Prof")
    await game.one.tap(fixed, "Dumb Luck")
    assert "only once" in await game.one.refusal("fix", target="Grey 1")
    again = await game.gm.must("fix", target="Grey 1")
    assert "Dumb Luck" not in again.buttons
    assert "spent" in await game.one("luck")


async def test_it_closes_when_dumb_luck_would(game):
    await game.duel()
    assert "for an attack" in await game.gm.refusal("fix", harder=1)
    await game.one("attack", target="Grey 1")
    await game.gm.must("gm set", target="Grey 1", stats="STR 9")
    assert "Too late" in await game.gm.refusal("fix", harder=1)
    await game.gm.must("init next")
    assert "for an attack" in await game.gm.refusal("fix", harder=1)


async def test_after_a_run_it_corrects_the_last_attack(game):
    await game.duel()
    await game.gm.must("init set", name="Grey 1", at=1)
    tracker = await game.gm("init set", name="Sarge, Prof", at=5)
    game.dice.script(pool=[7] + [2] * 5 + [7] + [2] * 5, initiative=[1, 9], location=[8, 8])
    game.dice.script(damage=[2, 2, 3, 3], target=[1, 1])
    assert "Sarge takes 10" in await game.gm.tap(tracker, "Run aliens")
    assert "1 of 2 hit\nSarge takes 4" in await game.gm("fix", harder=2)


async def test_several_steps_are_undone_in_one_card_or_not_at_all(game):
    await game.duel()
    before = await game.records()
    attacked = await game.one("attack", target="Grey 1")
    await game.one.tap(attacked, "Dumb Luck")
    await game.gm.must("gm hp", target="Prof", change="-5")
    await game.gm.must("init next")
    assert "most steps" in await game.gm.refusal("undo", steps=25)
    undone = await game.gm("undo", steps=4)
    assert (undone.title, len(undone.messages)) == ("Undone: 4 changes", 1)
    assert ("has their Dumb Luck back" in undone, undone.pings) == (True, [game.one.id])
    assert await game.records() == before


async def test_each_step_must_be_the_users_to_undo(game):
    await game.one.must("init start", names="Ann, Bob")
    await game.gm.must("settings", skill_cap=9)
    await game.one.must("init add", name="Cy")
    assert "one of those changes" in await game.one.refusal("undo", steps=2)
    await game.one.must("undo")


async def test_undo_to_here(game):
    await game.duel()
    before = await game.records()
    for change in ("-1", "-2", "-3"):
        await game.gm.must("gm hp", target="Prof", change=change)

    async def entry(user):
        return await user.pick(await user("log"), "in full", "Prof loses 1")

    assert "Undo to here" not in (await entry(game.one)).buttons
    old = await entry(game.gm)
    await game.gm.must("gm hp", target="Prof", change="-4")
    assert "More has happened" in await game.gm.stale(old, "Undo to here")
    assert "the 3 changes after it" in (new := await entry(game.gm))
    assert not (await game.gm.tap(new, "Undo to here")).private
    assert await game.records() == before


async def test_fixing_it_back_brings_back_the_same_dice(game):
    await game.duel()
    game.dice.script(pool=[6, 2, 2, 2, 2, 2])
    first = await game.one("attack", target="Grey 1")
    assert "misses" in (await game.gm("fix", harder=2, bonus=-3)).title
    again = await game.gm("fix", harder=0, bonus=0)
    assert again.text.splitlines()[:4] == first.text.splitlines()[:4]


async def test_a_corrected_range_is_for_that_one_attack(game):
    await game.duel(attack="Spit 1d4 ranged")
    await game.one.must("attack", target="Grey 1", range="short")
    fixed = await game.gm.must("fix", range="long")
    assert "SMG, long range" in fixed
    assert "Repeat: SMG, short range" in await game.gm("init set", name="Sarge", at=1)

    await game.gm.must("init set", name="Sarge, Prof", at=50)
    tracker = await game.gm("init set", name="Grey 1", at=1)
    game.dice.script(target=[1_000])
    await game.gm.tap(tracker, "Run aliens")
    assert "short range" in await game.gm.must("fix", range="short")
    await game.gm.must("init set", name="Grey 1", at=1)
    assert "Spit, medium range" in await game.gm("attack", attacker="Grey 1", target="Prof")


async def test_a_correction_that_changes_nothing_is_refused(game):
    await game.duel(gear="knife")
    await game.one.must("attack", target="Grey 1", harder=5)
    assert "Knife, to which range makes no difference" in await game.gm.refusal("fix", range="long")
    assert "would roll the same dice at 10" in await game.gm.refusal("fix", harder=6)


async def test_the_card_names_the_attack_that_changed_with_its_old_dice(game):
    await game.duel()
    await game.gm.must("gear give", item="shotgun", character="Prof")
    await game.gm.must("gm hp", target="Sarge", change="-5")
    await game.two.must("init auto")
    game.dice.script(pool=[9] * 7 + [7, 7, 2, 2, 2, 2], initiative=[9, 9], location=[8])
    game.dice.script(damage=[1, 2, 3])
    aid = await game.one.must("act", what="first aid", target="Sarge")
    assert aid.title == "Sarge patches up themselves for 5 HP"
    fixed = await game.gm.must("fix", range="long")
    assert "Now: Prof misses Grey 1\nBefore: ~~Prof hits Grey 1 for 7~~" in fixed
    assert "Shotgun, medium range · difficulty 6\n2 successes: 7 7 2 2 2 2" in fixed
    assert "~~Sarge patches" not in fixed
