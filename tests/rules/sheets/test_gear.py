import pytest

from bot.rules.fight.actions import hand_over
from bot.rules.reading.gear import read_gear
from bot.rules.refusal import Refusal
from bot.rules.sheets.book_gear import ARMOR, BOOK_GEAR, WEAPONS
from bot.rules.sheets.inventory import receive, stow
from tests.support import character


def test_the_weapon_table():
    rows = {
        i.name: (w.damage, w.ammo, i.kg, w.spare_kg, w.burst, w.effect)
        for i in WEAPONS
        for w in [i.weapon]
    }
    assert rows == {
        "MG": ("4d10", 100, 6, 2, 5, None),
        "SMG": ("3d10", 30, 3, 0.5, 5, None),
        "Pistol": ("2d10", 15, 1.5, 0.5, 1, None),
        "Rifle": ("3d10+5", 30, 4, 0.5, 3, None),
        "Shotgun": ("3d10", 8, 3, 0.5, 1, None),
        "Rocket Launcher": ("8d10", 1, 4, None, 1, None),
        "Mace": ("1d10", 10, 0.5, None, 1, "stun"),
        "Flamer": ("3d10", 10, 4, 2, 1, "flame"),
        "Grenade (HE)": ("5d10", 0, 0.5, None, 1, None),
        "Grenade (Stun)": ("5d10", 0, 0.5, None, 1, "stun"),
        "Grenade (Flame)": ("3d10", 0, 0.5, None, 1, "flame"),
        "PX": ("8d10", 0, 1, None, 1, None),
        "Knife": ("2d10", 0, 0.5, None, 1, None),
        "Sword": ("4d10", 0, 1.5, None, 1, None),
        "Club": ("1d10", 0, 1, None, 1, None),
    }


def test_the_armor_table():
    arms = {"left arm", "right arm"}
    assert {i.name: (i.av, set(i.armor.covers), i.armor.clumsy) for i in ARMOR} == {
        "Kevlar Vest": (10, {"torso"}, False),
        "Flak Jacket": (20, {"torso", *arms}, True),
        "Steel Helmet": (10, {"head"}, False),
        "Kevlar Helmet": (15, {"head"}, False),
        "Body Armor": (15, {"torso", "head", *arms}, True),
    }


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        (
            "smg, 2 spare smg ammo, flak jacket, rubber chicken",
            [("SMG", 1, 3), ("SMG ammo", 2, 0.5), ("Flak Jacket", 1, 0), ("rubber chicken", 1, 0)],
        ),
        ("A Pistol and two knives.", [("Pistol", 1, 1.5), ("Knife", 2, 0.5)]),
        (
            "3x stun grenades; grenade(HE) ×2",
            [("Grenade (Stun)", 3, 0.5), ("Grenade (HE)", 2, 0.5)],
        ),
        (
            "4 magazines for the rifle, and body armour",
            [("Rifle ammo", 4, 0.5), ("Body Armor", 1, 0)],
        ),
        ("anvil (12,5 kg),2 mg clips", [("anvil", 1, 12.5), ("MG ammo", 2, 2)]),
        ("“helmet”, 2 xylophones", [("helmet", 1, 0), ("xylophones", 2, 0)]),
        ("the smg with 2 mags", [("SMG", 1, 3), ("SMG ammo", 2, 0.5)]),
        (
            "pistol (3 clips), And knife (2)",
            [("Pistol", 1, 1.5), ("Pistol ammo", 3, 0.5), ("Knife", 2, 0.5)],
        ),
        ("paper clips", [("paper clips", 1, 0)]),
    ],
)
def test_lists_in_ordinary_words(typed, items):
    assert [(i.name, i.count, i.kg) for i in read_gear(typed, BOOK_GEAR)] == items


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("spare ammo", "which gun"),
        ("0 knives", "from 1 to"),
        (",", "List the gear"),
    ],
)
def test_doubtful_wishes_are_offered_back(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_gear(typed, BOOK_GEAR)


def test_max_load_is_never_exceeded():
    assert character(gear="10 mg").load == 60
    with pytest.raises(Refusal, match=r"60\.5 kg"):
        character(gear="10 mg, knife")


def armor_of(sheet):
    return [(each.name, each.av, each.worn) for each in sheet.gear]


@pytest.mark.parametrize(("held", "new"), [(10, 2), (2, 10), (10, 10)])
def test_armor_never_destroys_its_namesake_and_the_best_is_worn(held, new):
    sarge, doc = (
        character(name, f"kevlar vest {av}/10") for name, av in [("Sarge", held), ("Doc", new)]
    )
    expected = [("Kevlar Vest", held, held >= new), ("Kevlar Vest (2)", new, new > held)]
    assert armor_of(receive(sarge, doc.gear)) == expected
    assert armor_of(hand_over(doc, sarge, "Kevlar Vest", 1).taker) == expected
    assert armor_of(stow(sarge, doc.gear, new=False)[0]) == expected


def test_of_several_pieces_at_once_only_the_best_arrives_worn():
    _, arrived = stow(
        character(), read_gear("flak jacket 4, flak jacket, flak jacket 9", BOOK_GEAR)
    )
    assert [(each.av, each.worn) for each in arrived] == [(4, False), (20, True), (9, False)]
