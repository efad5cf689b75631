import pytest
from msgspec.structs import replace

from bot.rules.fight.damage import injure, land, read_damage, roll_damage, roll_location
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import fists
from tests.support import BOOK, Scripted, alien, character, item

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


@pytest.mark.parametrize(
    "text", ["8", "2d6; 1d4", "3d10 fire", "101d10", "1d10rr<10", "1d6/(1d2-1)"]
)
def test_damage_that_could_fail_in_mid_fight_is_refused_beforehand(text):
    with pytest.raises(Refusal, match=r"[Dd]amage"):
        read_damage(text)
