"""Standing orders, nudges, and playing for someone who is away."""

import json
import re
from random import Random

import pytest

from tests.bench import post
from tests.commands.fight.test_whole_fights import PARTY, Recorder, muster

HOUR = 3_600
MISSES = [2] * 300


def without_orders(records):
    """Giving orders also settles the weapon, a little before the first attack would."""
    ignored = ("orders", "reinforcements", "aim")
    return {
        key: {f: v for f, v in body.items() if f not in ignored} for key, body in records.items()
    }


@pytest.mark.parametrize("seed", range(8))
async def test_a_fight_by_orders_ends_as_the_same_choices_by_hand_would(game, seed):
    random = game.dice.random = Random(seed)
    await game.gm.must("alien create", name="Ogre", attack="Thump 3d10", hp=400, skills="Melee 3")
    kits = dict(random.sample(list(PARTY.items()), 2))
    await muster(game, kits, {"name": "Ogre", "count": 2}, {"name": "Scorcher"})
    # One attack each, with nothing left to choose after it.
    for each in await game.combatants():
        foe = "Ogre 1" if each["name"] in kits else random.choice(list(kits))
        await game.gm.must("init set", name=each["name"], at=1)
        game.dice.script(pool=MISSES)
        await game.gm.must("attack", attacker=each["name"], target=foe)
        game.dice.queues.clear()
    start, recorder = await game.records(), Recorder(game.dice)

    played, runs = await game.gm("init auto", name="everyone", until="the end"), 1
    while "Go on" in played.buttons:
        played, runs = await game.gm.tap(played, "Go on"), runs + 1
    by_orders, faces = await game.records(), recorder.take()
    actions = sum(each["actions"] for each in await game.combatants())
    tracker = await game.gm.must("undo", steps=runs)
    assert await game.records() == start

    game.dice.script(**faces)
    game.dice.random = None
    while sum(each["actions"] for each in await game.combatants()) < actions:
        tracker = await tap_for_the_first(game, tracker)
    assert actions > 20
    assert without_orders(await game.records()) == without_orders(by_orders)


async def tap_for_the_first(game, tracker):
    """Those who are due together act in the order in which they joined."""
    first, *_ = await game.gm.offers("attack", "attacker")
    if first in PARTY:
        row = tracker.buttons[: tracker.buttons.index("Other…")]
        return await game.gm.tap(tracker, "Repeat" if "Repeat" in row[-3:] else "Reload")
    fighters = {each["number"]: each for each in await game.combatants()}
    (alien,) = [each for each in fighters.values() if each["name"] == first]
    standing = [
        e["name"]
        for e in fighters.values()
        if e["name"] in PARTY and (await game.sheet(e["name"]))["hp"]
    ]
    target = fighters[alien["aim"][1][0]]["name"]
    return await game.gm.must(
        "attack", attacker=first, target=target if target in standing else standing[0]
    )


async def test_orders_start_now_and_the_bot_plays_on_in_one_message(game):
    await game.duel(hp=900)
    game.dice.script(initiative=[1, 1, 9], pool=[2] * 18)
    played = await game.one("init auto")
    assert played.title == "The bot fights on for Sarge, until badly hurt"
    assert ("Sarge · hits 0 of 3" in played, len(played.requests)) == (True, 1)
    assert (played.pings, "Dumb Luck" in played.buttons) == ([game.two.id], False)
    assert "Only a GM" in await game.one.refusal("undo")
    await game.gm.must("undo")
    assert not any("orders" in each or "aim" in each for each in await game.combatants())


async def test_dumb_luck_stays_open_and_what_followed_keeps_its_dice(game):
    await game.duel(hp=900)
    await game.two.must("init auto")
    game.dice.script(pool=[2] * 6 + [9] + [2] * 4, initiative=[9, 9], location=[8], damage=[7])
    first = await game.one("attack", target="Grey 1")
    assert "Prof hits Grey 1 for 7" in first
    game.dice.script(pool=[9] + [2] * 5, location=[8], damage=[1, 1, 1])
    second = await game.one.tap(first, "Dumb Luck")
    assert ("Sarge hits Grey 1 for 3" in second, "Prof hits Grey 1 for 7" in second) == (True, True)
    assert (await game.sheet("Grey 1"))["hp"] == 890


async def test_a_failed_save_stops_the_run_even_after_a_spawn(game):
    await game.duel(attack="Probe 1d1 stun")
    await game.gm.must("init auto", name="aliens", until="the end")
    game.dice.script(initiative=[1, 1, 9], pool=[9] + [2] * 5, save=[2] * 4)
    stopped = await game.gm("alien spawn", name="Grey", count=2)
    assert ("Sarge (knocked out)" in stopped, stopped.pings) == (True, [game.one.id])
    assert stopped.buttons == ["Luck: stun save", "Go on"]
    game.dice.script(initiative=[9], pool=[2] * 6, save=[9] * 4)
    lucky = await game.one.tap(stopped, "Luck: stun save")
    assert ("(knocked out)" in lucky, "Grey 3 misses Prof" in lucky) == (False, True)
    assert "First roll: ~~Stun save, BLD at 8: 2 2 2 2 → knocked out~~" in lucky
    assert "Second roll: Stun save, BLD at 8: 9 9 9 9 →" in lucky
    assert len(await game.combatants()) == 5


async def test_dumb_luck_shows_both_saves_when_the_run_is_too_long_to_show(game):
    await game.duel("mg, 9 mg mags", hp=90_000, attack="Zap 0 ranged stun")
    await game.gm.must("init set", name="Grey 1", at=40)
    game.dice.script(pool=[9] * 999, save=[3, 2, 2, 2, 9, 8, 2, 2])
    stopped = await game.gm("init auto", name="everyone", until="the end")
    assert "Shortened" in stopped and "Luck: stun save" in stopped.buttons
    victim = game.one if "Sarge (knocked out)" in stopped else game.two
    lucky = await victim.must("luck")
    game.dice.queues.clear()
    assert "First roll: ~~Stun save, BLD at 8: 3 2 2 2 → knocked out~~" in lucky
    assert "Second roll: Stun save, BLD at 8: 9 8 2 2 →" in lucky


async def test_a_long_run_is_summed_up_for_each_fighter_and_offers_to_go_on(game):
    await game.duel("mg, 9 mg mags", hp=90_000)
    for name in ("Sarge", "Prof"):
        await game.gm.must("gm set", target=name, max_hp=9_000)
    played = await game.gm("init auto", name="everyone", until="the end")
    assert "The fight goes on for 100 actions" in played
    assert re.search(r"Sarge takes \d+ · now [\d,]+/9,000 · hits \d+ of \d+, for \d+", played.text)
    assert (len(played.text.splitlines()) < 16, len(played.requests), played.pings) == (True, 1, [])
    assert "Only someone in this fight" in await game.member("Bystander").stale(played, "Go on")
    await game.two.tap(played, "Go on")
    assert sum(each["actions"] for each in await game.combatants()) == 200
    assert "turn is over" in await game.two.stale(played, "Go on")


async def test_orders_lapse_and_say_why(game):
    await game.duel("shotgun, rocket launcher, 2 grenades", hp=900)
    for weapon in ("rocket launcher", "grenade"):
        assert "never spend" in await game.one.refusal("init auto", weapon=weapon)
    await game.gm.must("gm set", target="Sarge", item="shotgun", loaded=1)
    game.dice.script(initiative=[1])
    played = await game.one("init auto")
    assert ("Orders end for Sarge: the Shotgun is spent" in played, played.pings) == (
        True,
        [game.one.id],
    )
    await game.two.must("init auto")
    await game.gm.must("gm hp", target="Prof", change="-50")
    assert "Orders end for Prof: badly hurt" in await game.gm("init set", name="Prof", at=1)
    assert "badly hurt already" in await game.two.refusal("init auto")
    assert len((await game.sheet("Sarge"))["gear"]) == 3


async def test_orders_are_for_ones_own_and_can_be_cancelled(game):
    await game.duel()
    assert "Only its owner" in await game.one.refusal("init auto", name="Prof")
    assert "no aliens" in await game.one.refusal("init auto", name="aliens")
    assert "other side" in await game.two.refusal("init auto", target="Sarge")
    await game.gm.must("init auto", name="aliens")
    game.dice.script(initiative=[9, 9])
    assert "Grey 1 and 2 · auto" in await game.gm("alien spawn", name="Grey", count=1)
    await game.gm.must("init auto", name="aliens", until="off")
    assert "auto" not in await game.gm("alien spawn", name="Grey", count=1)


async def test_a_live_table_finishes_a_decided_fight_in_one_tap(game):
    assert "GM: play it out" not in (await game.duel()).buttons
    tracker = await game.gm("gm hp", target="Grey 1", change="-60")
    assert "Only" in await game.one.stale(tracker, "GM: play it out")
    won = await game.gm.tap(tracker, "GM: play it out")
    assert "The aliens are down!" in won
    assert not (await game.two.tap(won, "End fight")).refused


async def test_after_ten_quiet_minutes_the_ping_is_plain_text(game):
    tracker = await game.duel()
    assert "Nudge" not in tracker.buttons
    await game.env.advance_time(601)
    game.dice.script(initiative=[9])
    passed = await game.one.tap(tracker, "Pass")
    cards, ping = passed.messages
    assert (ping.content, ping.components) == (f"<@{game.two.id}> Prof is up.", [])
    assert (passed.pings, "Nudge" in passed.buttons, cards.content) == ([game.two.id], True, "")


async def test_a_nudge_is_once_in_12_hours_and_after_a_day_the_bot_can_stand_in(game):
    await game.duel(hp=900)
    await game.env.advance_time(HOUR)
    tracker = await game.two("init show")
    assert "nobody else" in await game.one.stale(tracker, "Nudge")
    assert (await game.two.tap(tracker, "Nudge")).pings == [game.one.id]
    await game.env.advance_time(11 * HOUR)
    again = await game.two.tap(tracker, "Nudge")
    assert (again.pings, again.private, again.buttons) == ([], True, [])
    await game.env.advance_time(13 * HOUR)
    offer = await game.two.tap(tracker, "Nudge")
    game.dice.script(initiative=[9])
    played = await game.two.tap(offer, "Play Sarge")
    assert played.title == "The bot fights on for Sarge, until their player is back"
    assert "Prof is up" in played
    assert "isn't standing in" in await game.two.stale(played, "I'm back")
    assert "their player is back" in await game.one.tap(played, "I'm back")
    assert not any("orders" in each for each in await game.combatants())


async def test_an_undo_is_not_a_days_silence(game):
    tracker = await game.duel()
    await game.one.tap(tracker, "Pass")
    await game.env.advance_time(25 * HOUR)
    tracker = await game.gm("undo")
    assert (await game.two.tap(tracker, "Nudge")).buttons == []


@pytest.mark.parametrize(("absent", "days"), [((), 3), ((0, 1), 10)])
async def test_a_fight_by_post_ends_even_with_the_gm_and_a_player_gone(game, absent, days):
    assert await post.days_taken(game, 1, post.by_orders, absent=absent) <= days


async def test_an_import_puts_a_paused_fight_back_as_it_was(game):
    await game.duel("knife", hp=90_000, attack="Tickle 1d1")
    for name in ("Sarge", "Prof"):
        await game.gm.must("gm set", target=name, max_hp=9_000)
    await game.gm.must("init auto", name="everyone", until="the end")
    paused, file = await game.combatants(), await (await game.gm("campaign export")).file()
    await game.gm.must("init end")
    imported = await game.gm.tap(await game.gm("campaign import", file=("c.json", file)), "Replace")
    assert "Go on" in imported.buttons
    assert [each["actions"] for each in await game.combatants()] == [c["actions"] for c in paused]

    far = json.loads(file)
    far["fights"][0]["combatants"][0]["due_at"] = 10**7
    refused = await game.gm("campaign import", file=("c.json", json.dumps(far).encode()))
    assert "combatants › Grey 1 › due_at" in refused


async def test_what_the_bot_plays_after_a_private_change_is_in_everyones_log(game):
    await game.duel()
    await game.gm.must("alien spawn", name="Grey", count=1)
    await game.two.must("init auto")
    for name, at in (("Grey 1", 1), ("Prof", 2), ("Sarge, Grey 2", 3)):
        await game.gm.must("init set", name=name, at=at)
    await game.gm.must("gm set", target="Grey 1", hp=0)
    entry = await game.two.pick(await game.two("log"), "in full", "After a private change")
    assert ("Prof" in entry, "HP" in entry) == (True, False)


async def test_a_fight_that_waits_for_go_on_pings_somebody(game):
    await game.duel()
    await game.two.must("init auto")
    dropped = await game.gm("hit", damage="90d10", target="Sarge")
    assert ("Go on" in dropped.buttons, dropped.pings) == (True, [game.two.id])


async def test_orders_for_the_party_leave_out_the_aliens(game):
    await game.duel(hp=900)
    assert "for Sarge and Prof," in await game.gm("init auto", name="party")


async def test_nudge_stays_on_the_tracker_of_a_fight_that_outlasts_an_evening(game):
    await game.duel()
    await game.env.advance_time(7 * HOUR)
    game.dice.script(initiative=[1, 1], pool=[2] * 12)
    tracker = await game.one.tap(await game.one("attack", target="Grey 1"), "Repeat")
    assert tracker.buttons[-5:] == ["Repeat", "Attack", "Other…", "Pass", "Nudge"]


async def test_aliens_fight_to_the_end_unless_told_otherwise(game):
    await game.duel(attack="none")
    await game.gm.must("gear give", item="pistol, club", character="Grey 1")
    await game.gm.must("gm set", target="Grey 1", hp=10, item="pistol", loaded=1)
    assert "to the end" in (await game.gm("init auto", name="aliens")).title
    await game.gm.must("init set", name="Sarge, Prof", at=30)
    assert (await game.combatants())[0]["aim"][0] == "Club"
    assert (await game.combatants())[0]["orders"] == "the end"
    assert "badly hurt already" in await game.gm.refusal(
        "init auto", name="aliens", until="badly hurt"
    )


async def test_orders_for_everyone_give_each_its_usual_ones(game):
    await game.duel(hp=100_000)
    await game.gm.must("init add", name="Bystander", at=1)
    await game.gm.must("init set", name="Sarge", at=2)
    assert "To the end: Grey 1" in await game.gm("init auto", name="everyone")
    orders = [each.get("orders") for each in await game.combatants()]
    assert orders == ["the end", "badly hurt", "badly hurt", None]


async def test_keep_going_asks_first_when_badly_hurt(game):
    tracker = await game.duel()
    await game.gm.must("gm set", target="Sarge", hp=50)
    before = await game.records()
    asked = await game.one.tap(await game.one.tap(tracker, "Other…"), "Keep going")
    assert (asked.title, await game.records()) == ("Fight to the end?", before)
    assert "to the end" in (await game.one.tap(asked, "Fight to the end")).title


async def test_a_shortened_run_tells_poison_healing_and_what_wore_off(game):
    await game.duel(attack="Claws 1d1")
    for name in ("poisoned", "blinded"):
        await game.gm.must("condition add", target="Sarge", name=name)
    await game.gm.must("gm set", target="Prof", hp=95)
    await game.gm.must("condition add", target="Prof", name="regenerating")
    await game.gm.must("init set", name="Grey 1", at=2)
    await game.gm.must("init set", name="Prof", at=21)
    tracker = await game.gm("init set", name="Sarge", at=21)
    game.dice.script(initiative=[5] * 4, location=[8] * 4, pool=[9, 2, 2, 2, 2, 2] * 4)
    game.dice.script(**{"harm 2": [5, 5, 5], "harm 3": [9]}, target=[1] * 4)
    run = await game.gm.tap(tracker, "Run aliens")
    assert "Sarge takes 19 (15 from being poisoned) · now 81/100 · no longer blinded" in run
    assert "Prof · heals 5 · now 100/100" in run


async def test_allies_are_not_called_aliens(game):
    await game.gm.must("alien spawn", name="Grey", count=2)
    await game.gm.must("init set", name="Grey 1", side="party")
    await game.gm.must("gm set", target="Grey 2", max_hp=5_000, hp=5_000)
    await game.gm.must("init add", name="Bystander", at=30)
    await game.gm.must("init set", name="Grey 2", at=40)
    await game.gm.must("init set", name="Grey 1", at=1)
    run = await game.gm.tap(await game.gm("init next"), "Run allies")
    assert run.title.startswith("The fight goes on")
    await game.gm.must("init remove", name="Bystander")
    assert "nobody to fight" not in await game.gm("gm status", target="Grey 2", status="dead")


@pytest.mark.parametrize("call", [("check", {"skill": "str"}), ("init next", {"name": "Sarge"})])
async def test_every_ping_is_plain_for_someone_who_is_not_watching(game, call):
    await game.duel()
    game.dice.script(initiative=[9, 9] * (call[0] == "init next"))
    live = await game.gm(call[0], **call[1])
    assert game.two.id in live.pings and not live.messages[-1].content
    await game.gm.must("undo")
    await game.env.advance_time(600)
    late = await game.gm(call[0], **call[1])
    assert late.pings.count(game.two.id) == 1
    assert re.search(rf"<@{game.two.id}>.* (Roll str|Prof is up)", late.messages[-1].content)


async def test_orders_reload_a_gun_that_was_emptied_before_the_fight(game):
    await game.duel(hp=900)
    await game.gm.must("gm set", target="Sarge", item="smg", loaded=0)
    ordered = await game.one.must("init auto")
    assert "Sarge reloads" in ordered and "Fists" not in ordered


async def test_the_bot_does_not_wait_for_the_dumb_luck_of_someone_it_stands_in_for(game):
    await game.duel(hp=900, attack="Ray 0 ranged blinded")
    await game.gm.must("init set", name="Prof", at=10)
    await game.gm.must("init auto", name="aliens", target="Sarge")
    await game.env.advance_time(25 * HOUR)
    offer = await game.two.tap(await game.two("init show"), "Nudge")
    game.dice.script(initiative=[8, 10, 10], pool=[2] * 6 + [9] * 5 + [2] * 6, save=[2] * 5)
    played = await game.two.tap(offer, "Play Sarge")
    assert "blinded" in played and "Prof is up" in played


async def test_by_post_the_others_are_told_when_the_fight_is_won(game):
    await game.duel(hp=1)
    await game.env.advance_time(HOUR)
    game.dice.script(pool=[9] * 6)
    won = await game.one.must("attack", target="Grey 1")
    assert sorted(won.pings) == sorted([game.gm.id, game.two.id])
