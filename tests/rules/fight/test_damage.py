import pytest
from msgspec.structs import replace

from bot.rules.fight.conditions import Condition
from bot.rules.fight.damage import (
    can_afflict,
    injure,
    land,
    protection,
    read_amount,
    read_damage,
    roll_damage,
    roll_location,
    without_bonus,
)
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.sheet import fists
from tests.support import BOOK, Highest, Scripted, alien, character, item

HEAD, LEFT_ARM, LEFT_LEG, TORSO = 1, 2, 4, 8


def hit(weapon, target, location, *damage, extra=0, rules=BOOK):
    dice = Scripted(location, *damage)
    result = land(dice, item(weapon).weapon, extra, target, rules)
    assert not dice.left
    return result


def test_locations():
    expected = ["head", "left arm", "right arm", *["left leg"] * 2, *["right leg"] * 2]
    assert [roll_location(Scripted(face))[0] for face in range(1, 11)] == expected + ["torso"] * 3


def test_a_rifle_on_a_steel_helmet():
    result, after = hit("Rifle", character(gear="steel helmet"), HEAD, 10, 4, 2, 10, 3, extra=2)
    assert (result.wound, after.hp, after.gear[0].av) == (52, 48, 9)


def test_a_pistol_on_a_kevlar_vest():
    result, after = hit("Pistol", character(gear="kevlar vest"), TORSO, 6, 4)
    assert (result.wound, after.hp, after.gear[0].av) == (0, 100, 10)


def test_tens_explode_without_end():
    assert roll_damage(Scripted(10, 10, 3), read_damage("1d10")).total == 23


def test_only_d10s_explode():
    assert roll_damage(Scripted(6, 20), read_damage("1d6+1d20")).total == 26


@pytest.mark.parametrize(("strength", "dice"), [(2, 1), (3, 1), (7, 1), (8, 2), (10, 2), (100, 25)])
def test_fists(strength, dice):
    assert fists(strength).damage == f"{dice}d10"


def test_armor_protects_only_what_it_covers_and_only_when_worn():
    vested = character(gear="kevlar vest")
    assert hit("Pistol", vested, LEFT_ARM, 6, 4)[0].wound == 10
    carried = replace(vested, gear=(replace(vested.gear[0], worn=False),))
    assert hit("Pistol", carried, TORSO, 6, 4)[0].wound == 10


@pytest.mark.parametrize(("stack", "wound", "avs"), [(False, 12, [10, 19]), (True, 2, [9, 19])])
def test_layers(stack, wound, avs):
    target, rules = character(gear="kevlar vest, flak jacket"), replace(BOOK, stack_armor=stack)
    result, after = hit("Rifle", target, TORSO, 9, 9, 9, rules=rules)
    assert (result.wound, [piece.av for piece in after.gear]) == (wound, avs)


def test_hide_covers_everything_and_never_wears():
    result, after = hit("Pistol", alien(hide=5), LEFT_LEG, 6, 4)
    assert (result.wound, after.hide) == (5, 5)


def test_flame_ignores_armor():
    result, after = hit("Flamer", character(gear="flak jacket"), TORSO, 2, 3, 4)
    assert (result.wound, after.gear[0].av) == (9, 20)


def test_at_no_hp_an_alien_dies_and_a_character_is_down():
    afters = [hit("Pistol", sheet, TORSO, 9, 9)[1] for sheet in (alien(hp=5), character(hp=5))]
    assert [(each.hp, each.status) for each in afters] == [(0, "dead"), (0, "awake")]


@pytest.mark.parametrize(("net", "wounds"), [(2, [11, 11]), (3, [11] * 3), (5, [13, 11, 11])])
def test_a_burst_lands_a_bullet_per_success_and_spares_add_to_the_first(net, wounds):
    dice = Scripted(*[TORSO, 1, 2, 3] * len(wounds))
    injury = injure(dice, item("Rifle").weapon, net, "", character(), BOOK, shots=3)
    assert [each.wound for each in injury.hits] == wounds


@pytest.mark.parametrize(
    ("save", "status"), [([8, 2, 2, 2], "awake"), ([9, 7, 7, 1], "knocked out")]
)
def test_stun_calls_for_a_save_even_when_armor_stops_it(save, status):
    dice = Scripted(TORSO, 3, *save)
    after = injure(dice, item("Mace").weapon, 1, "", character(gear="kevlar vest"), BOOK).after
    assert (after.hp, after.status, dice.left) == (100, status, [])


def test_stun_wounds_can_be_turned_off():
    rules = replace(BOOK, stun_wounds=False)
    assert [hit("Mace", character(), TORSO, 7, rules=r)[0].wound for r in (BOOK, rules)] == [7, 0]


def test_an_immune_alien_rolls_no_save():
    injury = injure(Scripted(TORSO, 3), item("Mace").weapon, 1, "", alien(immune=("stun",)), BOOK)
    assert (injury.save, injury.after.status) == (None, "awake")


@pytest.mark.parametrize("text", ["2d6; 1d4", "3d10 fire", "101d10", "1d10rr<10", "1d6/(1d2-1)"])
def test_damage_that_could_fail_in_mid_fight_is_refused_beforehand(text):
    with pytest.raises(Refusal, match=r"[Dd]amage"):
        read_damage(text)


def test_armor_that_stops_a_hit_is_not_worn():
    struck, after = hit("Pistol", character(gear="flak jacket"), TORSO, 1, 1)
    assert (struck.through, struck.wound, struck.worn_down) == (0, 0, [])
    assert after == character(gear="flak jacket")


@pytest.mark.parametrize(("above_the_vest", "worn"), [(-1, 1), (0, 0), (1, 0)])
def test_hide_that_is_as_good_as_armor_spares_it(above_the_vest, worn):
    vest = item("Kevlar Vest").av
    target = alien(gear="kevlar vest", hide=vest + above_the_vest)
    av, pieces = protection(target, "torso", BOOK, item("Pistol").weapon, None)
    assert (av, len(pieces)) == (max(vest, target.hide), worn)


@pytest.mark.parametrize(("sheet", "given", "av"), [(None, None, 0), (None, 7, 7), ("vest", 3, 3)])
def test_armor_that_is_given_takes_the_sheets_place(sheet, given, av):
    target = sheet and character(gear="kevlar vest")
    assert protection(target, "torso", BOOK, item("Pistol").weapon, given) == (av, [])


def test_armor_that_is_given_wears_in_a_burst():
    dice = Scripted(location=[TORSO] * 3, damage=[9] * 3)
    injury = injure(dice, Weapon("Gun", "1d10", "ranged"), 3, "It", None, BOOK, shots=3, armor=5)
    assert [each.av for each in injury.hits] == [5, 4, 3]


def test_one_shot_lands_once_however_many_successes():
    dice = Scripted(location=[TORSO], damage=[4])
    injury = injure(dice, Weapon("Gun", "1d10", "ranged"), 3, "Sarge", character(), BOOK)
    assert ([each.wound for each in injury.hits], injury.dropped, injury.rounds) == ([6], False, 0)


@pytest.mark.parametrize(("hp", "dropped"), [(4, True), (5, False), (0, False)])
def test_a_victim_is_dropped_only_by_the_hit_that_takes_their_last_hp(hp, dropped):
    dice, gun = Scripted(location=[TORSO], damage=[4]), Weapon("Gun", "1d10", "ranged")
    assert injure(dice, gun, 1, "Sarge", character(hp=hp), BOOK).dropped == dropped
    assert not injure(Scripted(seed=1), gun, 1, "It", None, BOOK).dropped


@pytest.mark.parametrize(("hp", "rounds"), [(5, 6), (4, 0)])
def test_fire_lasts_its_die_and_burns_with_the_weapons_dice_but_not_at_no_hp(hp, rounds):
    dice = Scripted(location=[TORSO], damage=[4], rounds=[6])
    torch = Weapon("Torch", "1d10", "melee", effect="flame")
    injury = injure(dice, torch, 1, "Sarge", character(hp=hp), BOOK)
    assert (injury.rounds, injury.condition and injury.condition.damage) == (
        rounds,
        "1d10" if rounds else None,
    )


def test_an_attack_with_no_damage_lands_no_hit():
    ray = Weapon("Ray", "0", "ranged", effect="poisoned")
    injury = injure(Scripted(seed=1, save=[2] * 4), ray, 2, "Sarge", character(), BOOK)
    assert (injury.hits, injury.after.hp, read_damage("0")) == ([], 100, 0)


def test_poison_does_its_own_damage_and_not_the_weapons():
    fang = Weapon("Fang", "2d10", "melee", effect="poisoned")
    injury = injure(Scripted(seed=1, save=[2] * 4), fang, 1, "Sarge", character(), BOOK)
    assert (injury.rounds, injury.condition.damage) == (3, "")


@pytest.mark.parametrize(("healing", "total"), [(True, 10), (False, 13)])
def test_tens_explode_in_damage_but_not_in_healing(healing, total):
    assert roll_damage(Scripted(10, 3), read_amount("1d10", healing=healing)).total == total


@pytest.mark.parametrize(
    ("most", "too_many"), [("1d2!", "1d3e>1"), ("1d10r<=5", "1d10r<=6"), ("1d10r1", "1d10r<=9")]
)
def test_damage_dice_explode_or_reroll_on_half_their_faces_at_most(most, too_many):
    assert read_damage(most)
    with pytest.raises(Refusal, match="at most half"):
        read_damage(too_many)


@pytest.mark.parametrize(
    ("damage", "total"), [("2d6+3", 12), ("3+2d6", 12), ("2d6-1d4+3", 8), ("20-2d6", 8)]
)
def test_a_bonus_can_be_left_out_of_damage(damage, total):
    assert roll_damage(Highest(), without_bonus(read_damage(damage))).total == total


def test_someone_who_is_knocked_out_can_catch_fire_but_rolls_no_second_save():
    out = character(conditions=(Condition("stun"),))
    assert can_afflict(item("Flamer").weapon, out, out.conditions)
    assert not can_afflict(item("Mace").weapon, out, out.conditions)


def test_a_timed_condition_is_left_to_the_fight_and_an_untimed_one_goes_on_the_sheet():
    dice = Scripted(seed=1, save=[2] * 4)
    burnt = injure(dice, item("Flamer").weapon, 1, "Sarge", character(hp=999), BOOK)
    stunned = injure(dice, item("Mace").weapon, 1, "Sarge", character(), BOOK)
    assert (burnt.after.conditions, stunned.after.conditions) == ((), (Condition("stun"),))
