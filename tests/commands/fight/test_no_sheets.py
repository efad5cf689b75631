"""A table that wants only a turn order, and HP for its monster."""

import pytest


@pytest.fixture
async def tracker(game):
    """Player 1, who is no GM, starts it. Ann is up, and then Thing."""
    game.dice.script(initiative=[1, 5])
    await game.one.must("init start", names="Ann, Bob")
    return await game.one.must("init add", name="Thing", hp=40, at=3)


async def test_anyone_can_hit_a_name_with_hp_until_it_is_down_and_skipped(game, tracker):
    hit = await game.two.must("hit", damage="23", location="torso", armor=3, target="Thing")
    assert "Torso: 23 − 3 armor = 20\n" in hit and "Thing is badly hurt" in hit
    assert "40" not in hit.text.replace(str(game.one.id), "") and "Dumb Luck" not in hit.buttons
    down = await game.two.must("hit", damage="10", location="head", target="Thing")
    assert "Out of it: Thing (down)" in down and "End fight" in down.buttons
    game.dice.script(initiative=[10])
    assert "Bob is up" in await game.two.tap(down, "Pass")
    assert "1 of 1 alien slain" in await game.one.must("init end")


async def test_whoever_added_it_can_change_its_hp_and_undo_a_hit(game, tracker):
    assert "Only a GM" in await game.two.refusal("gm hp", target="Thing", change="-5")
    assert "35/40" in await game.one.must("gm hp", target="Thing", change="-5")
    await game.two.must("hit", damage="9", target="Thing")
    await game.one.must("undo")
    assert (await game.sheet("Thing"))["hp"] == 35
    await game.two.make("Prof")
    assert "Only a GM" in await game.one.refusal("gm hp", target="Thing, Prof", change="5")


async def test_anyone_passes_for_a_players_name_but_not_for_the_monster(game, tracker):
    game.dice.script(initiative=[10])
    passed = await game.two.must("init next")
    assert "Ann passes" in passed and "Turn ended by Player 2" in passed
    assert passed.buttons == ["Pass"] and "Thing is up" in passed
    await game.two.stale(passed, "Pass")
    assert "Turn ended by" not in await game.one.tap(passed, "Pass")


async def test_nobody_else_passes_for_someone_who_joined_by_themselves(game, tracker):
    await game.two.tap(await game.two("init join"), "Join as a name")
    await game.one.must("init set", name="Ann", at=9)
    due = await game.one.must("init set", name="Player 2", at=1)
    await game.member("Onlooker").stale(due, "Pass")


async def test_it_is_worth_no_xp_and_leaves_no_loot(game, tracker):
    await game.two.make("Prof", "sword")
    await game.two.must("init join")
    await game.one.must("init set", name="Prof", at=1)
    game.dice.script(pool=[9] * 5, damage=[9] * 4, location=[1])
    assert "Thing is down" in await game.two.must("attack", target="Thing")
    assert "kills" not in await game.sheet("Prof")
    assert "Loot" not in (await game.one.must("init end")).buttons


async def test_a_name_that_is_in_already_can_be_given_hp_but_a_character_cannot(game, tracker):
    assert "Still at 5" in await game.one.must("init add", name="Bob", hp=7)
    assert (await game.sheet("Bob"))["max_hp"] == 7
    await game.one.make("Sarge")
    assert "has HP already" in await game.one.refusal("init add", name="Sarge", hp=7)


async def test_the_table_rolls_its_saves(game, tracker):
    sprayed = await game.two.must("hit", weapon="mace", target="Thing")
    assert "roll BLD at difficulty 8" in sprayed and "status" not in await game.sheet("Thing")


async def test_it_is_exported_with_its_fight(game, tracker):
    file = await (await game.gm("campaign export")).file()
    await game.gm.must("init end")
    await game.gm.must("campaign import", file=("game.json", file))
    assert "Thing is hurt" in await game.two.must("hit", damage="1", target="Thing")


@pytest.mark.parametrize("typed", ["3x Grey", "Grey x3", "3 × Grey", "Grey X 3"])
async def test_several_at_once(game, typed):
    await game.one.must("init start", names=f"Ann, {typed}")
    assert [each["name"] for each in await game.combatants()][1:] == ["Grey 1", "Grey 2", "Grey 3"]


async def test_several_of_a_saved_alien_have_its_sheet(game):
    await game.gm.must("alien create", name="Zog", hp=12)
    await game.gm.must("init start", names="2x Zog")
    assert (await game.sheet("Zog 2"))["hp"] == 12


async def test_a_player_who_is_given_hp_can_be_on_the_partys_side_and_pass(game, tracker):
    assert "On the aliens' side" in await game.one.must("init add", name="Ann", hp=80)
    await game.one.must("init set", name="Ann, Bob", side="party")
    assert "On the party's side" in await game.one.must("init add", name="Bob", hp=80)
    shown = await game.two.must("init show")
    assert "Ann · 80/80" in shown and "Bob · 80/80" in shown
    assert "80/80" in await game.two.must("sheet", name="Bob")
    assert "Ann passes" in await game.two.must("init next")
    assert "Bob · 80" not in await game.one.must("init set", name="Bob", side="aliens")
    assert "secret" in await game.two.refusal("sheet", name="Bob")
    assert "0 of 2 aliens slain" in await game.one.must("init end")


async def test_anyone_can_reveal_their_secret_hit_on_it(game, tracker):
    hidden = await game.two.must("hit", damage="12", location="torso", target="Thing", secret=True)
    await game.two.tap(hidden, "Reveal")
    assert (await game.sheet("Thing"))["hp"] == 28


async def test_it_takes_no_edit_that_only_a_sheet_could_use(game, tracker):
    assert "only a name" in await game.gm.refusal("alien edit", name="Thing", armor=50)


async def test_german_dice_and_an_arabic_comma_work_in_a_hit(game, tracker):
    assert await game.two.offers("hit", "target", "Ann، th") == ["Ann, Thing"]
    game.dice.script(damage=[2, 3, 4])
    await game.two.must("hit", weapon="3W10", location="torso", target="Thing")
    assert (await game.sheet("Thing"))["hp"] == 31
