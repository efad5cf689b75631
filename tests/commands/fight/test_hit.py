import re

from bot.rules.sheets.book_gear import WEAPONS


async def test_the_worked_example_shows_every_step(game):
    game.dice.script(1, 10, 4, 2, 10, 3)
    seen = await game.one("hit", weapon="rifle", successes=3, armor=10)
    assert seen.title == "Head, 52 damage · Player 1"
    assert "Head (1): (10→10→3, 4, 2) + 5 + 2 extra − 10 armor = 26, ×2 = 52" in seen
    assert "now AV 9" in seen


async def test_every_weapon_in_the_table(game):
    for weapon in WEAPONS:
        dice = int(weapon.weapon.damage[0])
        game.dice.script(damage=[2] * dice)
        seen = await game.one("hit", weapon=weapon.name, location="torso")
        assert seen.title.startswith(f"Torso, {2 * dice + 5 * (weapon.name == 'Rifle')} damage")


async def test_with_no_weapon_it_is_fists_or_else_a_location(game):
    game.dice.script(6)
    assert (await game.one("hit")).title == "Right leg · Player 1"
    await game.one.make("Sarge", stats="STR 8 REF 5 BLD 4 INT 7 WIL 4 APP 3")
    assert "Fists 2d10" in await game.one("hit")


async def test_a_target_takes_the_hit_on_its_own_armor(game):
    await game.one.make("Sarge", "kevlar vest")
    game.dice.script(9, 9, 9, 1)
    seen = await game.gm("hit", damage="3D10+5", target="sarge")
    assert "Sarge is at 86/100 · Kevlar Vest is now AV 9" in seen
    assert "Dumb Luck" not in seen.buttons
    assert "owner or a GM" in await game.two.refusal("hit", damage="1d10", target="Sarge")


async def test_bad_hits(game):
    assert "Did you mean Rifle" in await game.one.refusal("hit", weapon="rifel")
    assert "sum of dice" in await game.one.refusal("hit", damage="8 7")
    assert "Give a weapon" in await game.one.refusal("hit", armor=5)


async def test_undo_takes_back_a_hit_that_armor_stopped_and_not_the_change_before(game):
    await game.one.make("Sarge", "kevlar vest")
    await game.gm("hit", damage="1d4", location="torso", target="Sarge")
    assert "0 damage" in await game.gm("undo")


async def test_armor_that_is_given_wears_from_shot_to_shot(game):
    game.dice.script(damage=[5] * 9)
    hit = await game.one("hit", weapon="Rifle burst", successes=3, armor=10, location="torso")
    assert re.findall(r"− (\d+) armor", hit.text) == ["10", "9", "8"]
    assert "now AV 7" in hit


async def test_dice_will_do_for_a_weapon(game):
    game.dice.script(damage=[2, 3, 4])
    assert "9 damage" in (await game.one("hit", weapon="3d10", location="torso")).title
