"""Conditions from attacks and by hand, and alien powers."""

import pytest

from bot.rules.fight.conditions import CONDITIONS, ConditionRule
from bot.rules.sheets.gear import Weapon

HIT = [9] + [2] * 5


async def zap(game, attack, target="Prof", **faces):
    await game.gm.must("alien edit", name="Grey 1", attack=attack)
    await game.gm.must("init set", name="Grey 1", at=1)
    game.dice.script(pool=HIT[: 5 if "ranged" in attack else 6], **faces)
    return await game.gm("attack", target=target, attacker="Grey 1", weapon=attack.split()[0])


async def wait(game, ticks):
    return await game.gm.must("init set", name="Grey 1, Prof, Sarge", at=ticks + 1)


async def test_a_new_preset_is_one_row_and_no_code(game, monkeypatch):
    monkeypatch.setitem(CONDITIONS, "sleep", ConditionRule("asleep", rounds=(2, 1), helpless=True))
    await game.duel()
    await game.give_attack("Grey 1", Weapon("Lullaby", "1d1", "melee", effect="sleep"))
    await game.gm.must("init set", name="Grey 1", at=1)
    game.dice.script(pool=HIT, initiative=[10, 3])
    sung = await game.gm("attack", target="Prof", attacker="Grey 1", weapon="Lullaby")
    assert "Out of it: Prof (asleep)" in sung
    await game.gm.must("init set", name="Grey 1", at=50)
    assert "Tick 13 · Prof is up" in await game.gm("init set", name="Sarge", at=50)


@pytest.mark.parametrize(
    ("word", "save", "dice", "lasts"),
    [
        ("blinded", "REF at 8", 5, "Blinded for 2 rounds"),
        ("shrunk", "BLD at 8", 4, "Shrunk for 6 rounds"),
        ("poisoned", "BLD at 6", 4, "Poisoned for 3 rounds"),
        ("held", "REF at 6", 5, "→ held"),
        ("mind-controlled", "WIL at 8", 4, "Mind-controlled for 2 rounds"),
    ],
)
async def test_each_preset_has_its_save_and_dumb_luck_covers_it(game, word, save, dice, lasts):
    await game.duel()
    rounds = [6] * (word == "shrunk")
    zapped = await zap(game, f"Ray 0 ranged {word}", save=[2] * dice, rounds=rounds)
    assert (zapped.title, save in zapped, lasts in zapped) == ("Grey 1 hits Prof", True, True)
    assert f"Prof · 100/100 ({word})" in zapped
    assert word.capitalize() in await game.one("sheet", name="Prof")
    game.dice.script(save=[9] * dice)
    assert f"({word})" not in await game.two.tap(zapped, f"Luck: {word} save")


async def test_poison_goes_past_armor_for_three_rounds(game):
    await game.duel()
    await game.gm.must("gear give", item="body armor", character="Prof")
    await zap(game, "Sting 0 poisoned", save=[2] * 4, harm=[3, 4, 5])
    later = await wait(game, 49)
    assert later.text.count("Prof takes poison") == 3
    assert ("Prof · 88/100" in later, "Prof is no longer poisoned" in later) == (True, True)


async def test_the_held_can_only_struggle_and_a_friend_can_help(game):
    await game.duel()
    tracker = await game.gm("condition add", target="Sarge", name="held")
    assert tracker.buttons == ["Break free", "Pass"]
    assert "only try to break free" in await game.one.refusal("attack", target="Grey 1")
    assert "only try to break free" in await game.one.refusal("act", what="flee")
    assert "Only a GM" in await game.one.refusal("init set", name="Sarge", side="neutral")
    game.dice.script(pool=[7] * 6 + [8] + [2] * 5, initiative=[9])
    tracker = await game.one.tap(tracker, "Break free")
    assert "STR at 8" in tracker
    freed = await game.two.tap(tracker, "Free Sarge")
    assert (freed.title, "(held)" in freed) == ("Prof frees Sarge", False)


async def test_the_mind_controlled_count_for_their_own_side(game):
    await game.duel()
    await game.gm.must("gm status", target="Sarge", status="down")
    await game.gm.must("init set", name="Grey 1", at=30)
    tracker = await game.gm("condition add", target="Prof", name="mind-controlled")
    assert "Prof passes" in tracker or "The fight goes on" in tracker
    assert "The party is down" not in tracker


async def test_what_ends_with_a_fight_or_a_rest_and_what_stays(game):
    await game.duel()
    await game.gm.must("condition add", target="Sarge, Prof", name="Green", dice=-1)
    await game.gm.must("condition add", target="Sarge", name="cover")
    await game.gm.must("condition add", target="Sarge", name="blinded", rounds=0)
    await game.gm.must("condition add", target="Prof", name="blinded")
    await game.gm.must("init end")
    await game.gm.must("condition add", target="Prof", name="shrunk", rounds=2)
    assert "3 dice fewer" in await game.two("roll", dice="int")
    assert "no longer shrunk" in await game.gm("gm rest", days=1)
    sarge, prof = [(await game.sheet(name))["conditions"] for name in ("Sarge", "Prof")]
    assert [each["effect"] for each in sarge] == [{"name": "Green", "dice": -1}, "blinded"]
    assert prof == sarge[:1]
    await game.gm.must("condition remove", target="Sarge, Prof", name="green")
    assert "Now: blinded" in await game.gm.refusal("condition remove", target="Sarge", name="x")


async def test_rounds_given_outside_a_fight_start_in_one(game):
    await game.one.make("Sarge")
    assert "only in a fight" in await game.gm("condition add", target="Sarge", name="blinded")
    game.dice.script(initiative=[1])
    await game.gm.must("init start", names="Sarge")
    assert "(blinded)" in await game.gm("init set", name="Sarge", at=10)
    assert "no longer blinded" in await game.gm("init set", name="Sarge", at=2)


async def test_a_plain_name_can_have_one(game):
    game.dice.script(initiative=[1, 2])
    await game.one.must("init start", names="Thug, Goon")
    await game.one.must("condition add", target="Thug", name="Bleeding", hp="-3", rounds=1)
    assert "Thug suffers (Bleeding): 3" in await game.one("init set", name="Thug, Goon", at=9)
    assert "Out of it: Goon (Tied up)" in await game.gm(
        "condition add", target="Goon", name="Tied up", helpless=True
    )
    assert "Only a GM" in await game.two.refusal("condition remove", target="Goon", name="Tied up")


async def test_a_defined_condition_stands_where_stun_does_and_is_exported(game):
    await game.duel()
    slimed = {"rounds": 2, "dice": -2, "hp": "-1d4", "save": "ref at 7"}
    await game.gm.must("condition define", name="Slimed", **slimed)
    await game.gm.must("gear define", name="Goo gun", damage="0", ammo=3, effect="slimed")
    zapped = await zap(game, "Sneeze 0 ranged, slimed", save=[6] * 5)
    assert "Slimed save, REF at 7: 6 6 6 6 6 → Slimed\nSlimed for 2 rounds" in zapped
    assert "2 dice fewer · 1d4 damage a round · 2 rounds" in await game.one("condition list")
    file = await (await game.gm("campaign export")).file()
    stranger = await game.stranger()
    await stranger.must("campaign import", file=("c.json", file))
    assert "save: REF at 7" in await stranger("condition list")
    await game.gm.must("condition define", name="slimed", delete=True)
    assert "Slimed" in await game.gm.must("hit", weapon="goo gun")


async def test_doubtful_conditions_are_asked_about(game):
    await game.duel()
    asked = await game.gm("condition add", target="Sarge", name="blindd")
    assert "Sarge: blinded" in await game.gm.tap(asked, "Blinded")
    asked = await game.gm("condition add", target="Sarge", name="Ooze", hp="1d6")
    assert "Heals 1d6 a round" in await game.gm.tap(asked, "It heals")
    for name in ("stun", "ranged", "2d10", "hot, cold"):
        await game.gm.refusal("condition define", name=name)
    assert "needs a condition" in await game.gm.refusal("alien edit", name="Grey", attack="Boo 0")


async def test_powers_go_with_every_copy_and_outlast_death(game):
    await game.duel(powers="regenerating and cover")
    await game.gm.must("gm status", target="Grey 1", status="dead")
    assert "(regenerating) (in cover)" in await game.gm("gm hp", target="Grey 1", change="5")
    await game.gm.must("init set", name="Grey 1", at=1)
    assert "(in cover)" in await game.gm("attack", target="Prof", attacker="Grey 1")
    assert "In cover" not in await game.gm("alien edit", name="Grey", powers="no in cover")
    assert "rounds:0" in await game.gm.refusal("condition add", target="Grey", name="blinded")


async def test_a_players_import_brings_no_powers_without_a_gm(game):
    await game.one.make("Sarge")
    await game.gm.must("condition add", target="Sarge", name="Mighty", dice=50)
    file = ("s.json", await (await game.one("char export")).file())
    waiting = await game.one("char import", file=file, name="Copy")
    assert "conditions" not in await game.sheet("Copy")
    await game.gm.tap(waiting, "Approve")
    assert "conditions" in await game.sheet("Copy")


async def test_an_alien_uses_all_its_attacks_now_and_then(game):
    await game.one.make("Sarge", hp=9_999, stats="STR 5 REF 5 BLD 10 INT 5 WIL 5 APP 5")
    await game.gm.must("alien spawn", name="Grey", count=1)
    await game.gm.must("init add", name="Sarge", at=100)
    game.dice.script(pool=[2] * 200, initiative=[1] * 12 + [10] * 9)
    await game.gm.tap(await game.gm("init next"), "Run aliens")
    ((log,),) = await game.database.read("SELECT text FROM journal ORDER BY seq DESC LIMIT 1")
    game.dice.queues.clear()
    used = [log.count(f'"{name} at') for name in ("Ray gun", "Probe", "Shrink ray")]
    assert min(used) >= 2
    assert used[0] > 2 * sum(used[1:])


async def test_being_helpless_for_a_while_does_not_lose_the_fight(game):
    await game.duel()
    frozen = await game.gm("condition add", target="Grey 1", name="Frozen", rounds=1, helpless=True)
    assert ("Sarge is up" in frozen, "End fight" in frozen.buttons) == (True, False)
    assert "Grey 1" in (await game.one.tap(frozen, "Attack")).buttons
    thawed = await game.gm(
        "condition add", target="everyone", name="Frozen", rounds=3, helpless=True
    )
    assert "Tick 9 · Grey 1 is up" in thawed


async def test_a_player_cannot_steer_their_mind_controlled_character(game):
    await game.duel()
    game.dice.script(initiative=[9])
    assert "Prof" in await game.gm("condition add", target="Sarge", name="mind-controlled")
    assert "Only a GM" in await game.one.refusal("fix", target="Grey 1")
    assert "isn't taking orders" in await game.one.refusal("init set", name="Sarge", side="aliens")


async def test_conditions_cannot_keep_the_countdown_busy(game):
    await game.gm.must("settings", round_ticks=1)
    await game.gm.must("alien create", name="Zog", hp=999_999, attack="Nip 1d4")
    await game.gm.must("alien spawn", name="Zog", count=100)
    for name in "AB":
        await game.gm.must("condition add", target="Zog 1-100", name=f"Rash {name}", hp="-1")
    await game.gm.must("condition add", target="Zog 1-100", name="regenerating")
    assert "300 conditions" in await game.gm.refusal("condition add", target="Zog 1", name="cover")
    await game.gm.must("init next")
    assert "1,000 ticks" in await game.gm.refusal("init set", name="Zog 1-100", at=100)


async def test_a_fire_that_is_added_by_hand_says_its_dice(game):
    await game.duel()
    assert "1d10 damage every 3 rounds" in await game.gm(
        "condition add", target="Prof", name="flame"
    )
