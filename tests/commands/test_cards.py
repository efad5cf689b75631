"""A card reports what happened, and nothing is lost on the way."""

import re
from functools import partial

import pytest

HIT = [9, 2, 2, 2, 2, 2]


async def gear_of(game, name):
    return {item["name"]: item.get("count", 1) for item in (await game.sheet(name))["gear"]}


async def test_a_change_of_hp_is_worded_from_its_result(game):
    await game.one.make("Sarge")
    hp = partial(game.gm, "gm hp", target="Sarge")
    titles = [(await hp(change=str(change))).title for change in (50, -8, 50, -500)]
    assert titles == [
        "Sarge is already at full HP",
        "Sarge loses 8 HP",
        "Sarge gains 8 HP",
        "Sarge loses 100 HP",
    ]
    assert (await game.gm("gm status", target="Sarge", status="awake")).title == "Sarge is down"
    await game.gm.must("gm status", target="Sarge", status="dead")
    assert "is dead" in await game.gm.refusal("gm hp", target="Sarge", change="18")
    assert "is dead" in await game.gm.refusal("gm set", target="Sarge", hp=18)


async def test_intensive_care_ends_however_the_patient_is_healed(game):
    await game.one.make("Sarge")
    await game.gm.must("gm set", target="Sarge", hp=5)
    game.dice.script(1, 1, 4)
    assert "in intensive care" in await game.gm("gm rest", days=1, care="hospital")
    assert "intensive" not in await game.gm("gm hp", target="Sarge", change="99")
    await game.gm.must("gm set", target="Sarge", hp=12)
    assert "1 day, hospital: 4" in await game.gm("gm rest", days=1, care="hospital")


async def test_approving_an_import_adds_to_what_is_held(game):
    await game.one.make("Sarge", "4 grenades, kevlar vest")
    file = ("s.json", await (await game.one("char export")).file())
    asked = await game.two("char import", file=file, name="Twin")
    await game.gm.must("gear give", item="grenade, kevlar vest", character="Twin")
    await game.gm.tap(asked, "Approve")
    assert await gear_of(game, "Twin") == {
        "Grenade (HE)": 5,
        "Kevlar Vest": 1,
        "Kevlar Vest (2)": 1,
    }


async def test_a_namesake_with_other_figures_never_changes_what_is_held(game):
    await game.gm.must("gear define", name="Laser", damage="2d10", ammo=5)
    await game.one.make("Sarge", "rope (2 kg), laser")
    asked = await game.one("gear request", items="rope (10 kg)")
    assert "Load would be 12 of" in asked
    assert "Load 12 of" in await game.gm.tap(asked, "Approve all")
    await game.gm.must("gear define", name="Laser", damage="9d10", ammo=5)
    await game.gm.must("gear give", item="laser, laser ammo", character="Sarge")
    sheet = await game.one("sheet")
    assert "Laser · 2d10 · 5/5 + 1 mag" in sheet
    assert "Laser (2) · 9d10 · 5/5 + 1 mag" in sheet


async def test_two_vests_are_one_worn_and_one_spare(game):
    await game.one.make("Sarge")
    given = await game.gm("gear give", item="2 kevlar vests", character="Sarge")
    assert given.title == "Sarge gets Kevlar Vest and Kevlar Vest (2)"
    assert [item.get("worn") for item in (await game.sheet("Sarge"))["gear"]] == [True, None]
    again = await game.gm("gear give", item="kevlar vest", character="Sarge")
    assert "carrying Kevlar Vest (3) as a spare" in again


@pytest.mark.parametrize(("discard", "left"), [(False, 1), (True, None)])
async def test_unticked_botches_stay_pending_unless_they_are_discarded(game, discard, left):
    await game.one.make("Sarge")
    game.dice.script(1, 2, 2)
    await game.one("roll", dice="app")
    proposal = await game.gm.pick(await game.gm("gm wrap-up"), "What", "Survival")
    if discard:
        proposal = await game.gm.tap(proposal, "Discard the botches")
    paid = await game.gm.tap(proposal, "Confirm")
    assert f"The botches {'are discarded' if discard else 'stay pending'}" in paid
    assert (await game.sheet("Sarge")).get("botches") == left


async def test_the_dead_are_named_and_not_paid(game):
    await game.one.make("Sarge")
    await game.two.make("Prof")
    proposal = await game.gm("gm wrap-up", saved=100)
    await game.gm.must("gm status", target="Prof", status="dead")
    await game.gm.tap(proposal, "Confirm")
    assert "Left out, as dead: Prof" in await game.gm("gm xp", amount=1)
    assert "xp_tenths" not in await game.sheet("Prof")


async def test_assigned_stats_stay_assigned(game):
    game.dice.script(9, 2, 7, 2, 5, 8)
    draft = await game.one("char create", name="Sarge")
    for stat in ("APP", "STR"):
        draft = await game.one.pick(draft, stat, f"{stat} 2")
    await game.one.tap(await game.one.pick(draft, "REF", "REF 5"), "Surprise me")
    stats = (await game.sheet("Sarge"))["stats"]
    assert (stats["APP"], stats["STR"], stats["REF"]) == (2, 2, 5)
    assert sorted(stats.values()) == [2, 2, 5, 7, 8, 9]


async def test_editing_an_aliens_attacks_or_gear_keeps_the_rest(game):
    edit = partial(game.gm.must, "alien edit", name="Zog")
    await game.gm.must("alien create", name="Zog", attack="Claws 1d10, Bite 2d10", gear="club")
    await edit(attack="Claws 5d10, Spit 1d10 ranged", gear="knife")
    await edit(attack="no Spit")
    zog = await game.sheet("Zog")
    assert {each["name"]: each["damage"] for each in zog["attacks"]} == {
        "Bite": "2d10",
        "Claws": "5d10",
    }
    assert await gear_of(game, "Zog") == {"Club": 1, "Knife": 1}


async def test_a_ready_made_aliens_hp_is_rolled_from_its_edited_stats(game):
    game.dice.script(*[1] * 120)  # BLD 30 × WIL 4
    assert "120/120" in await game.gm("alien edit", name="Brute", stats="BLD 30")


async def test_each_line_of_the_log_says_what_happened(game):
    await game.duel()
    game.dice.script(pool=HIT + [2] * 6)
    await game.one("attack", target="Grey 1")
    await game.one.must("luck")
    await game.gm.must("gear give", item="sword", character="Prof")
    await game.gm.must("undo")
    log = await game.gm("log")
    assert re.search(r"~~Sarge hits Grey 1 for \d+~~ \(replaced\)", log.text)
    assert "Undone: Prof gets Sword" in log
    assert "Tick 1 · Sarge is up" in log


async def test_a_summary_counts_those_who_were_removed(game):
    await game.duel(hp=1)
    game.dice.script(pool=HIT)
    await game.one("attack", target="Grey 1")
    for name in ("Sarge", "Grey 1"):
        await game.gm.must("init remove", name=name)
    assert "1 action · 1 of 1 alien slain" in await game.gm("init end")


async def test_running_the_aliens_tells_of_armor_wear(game):
    await game.duel("kevlar vest")
    for name, count in (("Grey 1", 1), ("Sarge", 9)):
        tracker = await game.gm("init set", name=name, at=count)
    game.dice.script(
        pool=HIT * 2, location=[8, 8], damage=[9] * 4, initiative=[1, 9], target=[1, 1]
    )
    ran = await game.gm.tap(tracker, "Run aliens")
    assert "Sarge takes 17 · now 83/100 · Kevlar Vest is now AV 8" in ran


async def test_the_tracker_tells_the_dead_from_the_knocked_out(game):
    await game.duel()
    await game.gm.must("gm status", target="Prof", status="knocked out")
    tracker = await game.gm("gm status", target="Grey 1", status="dead")
    assert "Out of it: Grey 1 (dead) · Prof (knocked out)" in tracker


async def test_beginning_with_no_players_warns_and_offers_join(game):
    await game.one.make("Sarge")
    begun = await game.gm.tap(await game.gm("alien spawn", name="Grey", count=1), "Begin")
    assert "No player has joined" in begun
    assert "No player" not in await game.one.tap(begun, "Join")


async def test_every_question_before_a_deletion_can_be_cancelled(game):
    await game.one.make("Ripley")
    await game.one.must("alien create", name="Zog")
    await game.one.must("macro save", name="boom", dice="1d6")
    before = await game.records()
    for command, options in [
        ("char delete", {"name": "Ripley"}),
        ("alien delete", {"name": "Zog"}),
        ("macro delete", {"name": "boom"}),
        ("privacy forget", {}),
    ]:
        cancelled = await game.one.tap(await game.one(command, **options), "Cancel")
        assert (cancelled.title, cancelled.buttons) == ("Cancelled", [])
    assert await game.records() == before


@pytest.mark.parametrize("dice", ["20x 20d10>=6", "20x 50d2>=2f1", "5x 200d6kh100"])
async def test_a_message_has_fewer_spans_than_a_client_renders(game, dice):
    markdown = (await game.one.must("roll", dice=dice)).markdown
    assert sum(map(markdown.count, ("**", "~~", "__"))) // 2 + markdown.count("-# ") < 200


async def test_neighbouring_spans_are_merged(game):
    game.dice.script(6, 5, 2, 6)
    assert "(**6, 5**, 2, **6**)" in (await game.one("roll", dice="4d6>=5")).markdown


async def test_a_title_keeps_its_last_hash(game):
    await game.one.make("C#")
    assert (await game.one("sheet")).markdown.startswith("### C\\#\u200b\n")
