"""Attacks and new weapons, as a GM types them."""

import pytest

from bot.cards.sheets.gear import item_line
from bot.game.sheets.catalogue import Specification, _weapon
from bot.rules.reading.attacks import read_attacks, usual_damage
from bot.rules.reading.gear import read_gear
from bot.rules.refusal import Refusal
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.gear import EFFECTS, Weapon


def test_natural_attacks():
    assert read_attacks("Tooth and Claw 3d10 and Bite (2d10), Laser 3d10+5 ranged, burst 3") == (
        Weapon("Tooth and Claw", "3d10", "melee"),
        Weapon("Bite", "2d10", "melee"),
        Weapon("Laser", "3d10+5", "ranged", burst=3),
    )
    assert [read_attacks(f"Zap 1d10, {each}")[0].effect for each in EFFECTS] == list(EFFECTS)
    with pytest.raises(Refusal, match="can't read “tickles”"):
        read_attacks("Sting 2d10 tickles")


@pytest.mark.parametrize(
    ("typed", "spelt"), [("3d10x2", "3d10×2"), ("3d10x10", "3d10×10"), ("-d6+9", "−1d6+9")]
)
def test_damage_is_never_asked_about(typed, spelt):
    assert usual_damage(typed) == usual_damage(spelt) == spelt


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("laser rifle 4d10", "ranged"),
        ("laser pistol 2d10", "ranged"),
        ("ray gun 3d10", "ranged"),
        ("Ray of Knives 3d10", "ranged"),
        ("ranged claw 3d10", "ranged"),
        ("quills 1d10 burst 3", "ranged"),
        ("laser sword 4d10", "melee"),
        ("rifle butt 1d10", "melee"),
        ("stun touch 1d10", "melee"),
        ("laser rifle 4d10 melee", "melee"),
        ("ranged claw 3d10 melee", "melee"),
    ],
)
def test_a_weapons_kind_is_the_same_wherever_it_is_typed(typed, kind):
    (attack,), (item,) = read_attacks(typed), read_gear(typed, BOOK_GEAR)
    assert (attack.kind, item.weapon) == (kind, attack)
    name, figures = item_line(item)
    assert read_attacks(name.text + figures) == (attack,)
    assert read_gear(name.text + figures, BOOK_GEAR) == [item]


@pytest.mark.parametrize(
    ("typed", "name"), [("Klauen 3W10", "Klauen"), ("Когти 3к10", "Когти"), ("爪3d10", "爪")]
)
def test_an_attack_takes_the_dice_that_a_roll_does(typed, name):
    (attack,), (item,) = read_attacks(typed), read_gear(f"{typed} melee", BOOK_GEAR)
    assert attack == item.weapon == Weapon(name, "3d10", "melee")


@pytest.mark.parametrize("typed", ["23", "10+10+3", "10 + 15 - 2", "٢٣"])
def test_real_dice_are_added_up(typed):
    assert usual_damage(typed, rolled=True) == "23"


@pytest.mark.parametrize(("typed", "cause"), [("-5", "^Damage .* -5"), ("dmg", "use a macro")])
def test_a_refusal_of_damage_is_about_what_was_typed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        usual_damage(typed, rolled=True)


def test_an_aliens_attack_is_melee_or_ranged():
    attacks = read_attacks("Acid grenade 2d10, Stinger 2d10, Engulf 2d10")
    assert [each.kind for each in attacks] == ["ranged", "melee", "melee"]
    with pytest.raises(Refusal, match="melee or ranged"):
        read_attacks("Rock 2d10 thrown")


@pytest.mark.parametrize(
    ("name", "given", "kind"),
    [
        ("Laser Rifle", {}, "ranged"),
        ("Laser Rifle", {"kind": "melee"}, "melee"),
        ("Acid Grenade", {}, "thrown"),
        ("Glue Bomb", {"ammo": 3}, "ranged"),
        ("Zapper", {"burst": 3}, "ranged"),
        ("Zapper", {}, "melee"),
    ],
)
def test_a_defined_weapons_kind(name, given, kind):
    assert _weapon(name, Specification(damage="4d10", **given)).kind == kind


@pytest.mark.parametrize("dice", ["-2d10", "1d4-4", "2d10*0", "1d6/7", "0-1d10", "4d6kh1-6"])
def test_damage_that_can_do_no_harm_is_refused(dice):
    with pytest.raises(Refusal, match="never do any harm"):
        usual_damage(dice)


@pytest.mark.parametrize("dice", ["0", "1d4-3", "1d10-20", "2-1d10", "1d6/6"])
def test_damage_that_can_do_harm_or_only_gives_a_condition_is_not(dice):
    assert usual_damage(dice).replace("−", "-").replace("÷", "/") == dice


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("spit 4d10", ("4d10", "ranged", 3, "flame")),
        ("Spit 0", ("0", "ranged", 3, "flame")),
        ("Spit 2d10 stun", ("2d10", "ranged", 3, "stun")),
        ("Spit 2d10 melee burst 1", ("2d10", "melee", 1, "flame")),
    ],
)
def test_an_attack_that_is_held_keeps_what_is_not_given(typed, figures):
    (spit,) = read_attacks(typed, held=read_attacks("Spit 2d10 ranged flame burst 3"))
    assert (spit.name, spit.damage, spit.kind, spit.burst, spit.effect) == ("Spit", *figures)
