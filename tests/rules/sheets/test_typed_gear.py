"""Gear, attacks, names and rules, as people ask for them."""

import pytest

from bot.cards.rulebook.topics import TOPICS, topic_named
from bot.cards.sheets.gear import item_line
from bot.game.sheets.catalogue import Specification, _weapon
from bot.rules.name_lists import Listed, read_names
from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.gear import EFFECTS, Item, Weapon
from bot.rules.sheets.held import held_item, held_weapon
from bot.rules.sheets.inventory import receive
from bot.rules.sheets.natural_attacks import read_attacks, usual_damage
from bot.rules.sheets.shopping import does_nothing, read_wishes
from tests.support import character

SARGE = character(gear="smg, 2 pistols, rifle ammo, grenade, stun grenade, kevlar vest")


def gear(text):
    return [(item.name, item.count, item.kg) for item in read_wishes(text, BOOK_GEAR)]


def readings(reader, text):
    with pytest.raises(Question) as asked:
        reader(text)
    return [each.text for each in asked.value.readings]


def answer(text, label):
    with pytest.raises(Question) as asked:
        gear(text)
    return next(each.text for each in asked.value.readings if each.label == label)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("AK-47", "Rifle"),
        ("revolver", "Pistol"),
        ("C4", "PX"),
        ("bear spray", "Mace"),
        ("stun gun", "Mace"),
        ("9 iron", "Club"),
        ("M1 helmet", "Kevlar Helmet"),
        ("baseball bat", "Club"),
        ("bulletproof vest", "Kevlar Vest"),
        ("incendiary grenade", "Grenade (Flame)"),
        ("9mm pistol", "Pistol"),
        ("12 gauge", "Shotgun"),
    ],
)
def test_a_likeness_is_offered_and_the_rest_of_the_list_stands(typed, offered):
    first, *_, last = readings(gear, f"knife, 2 x {typed} and rope")
    assert [each[:2] for each in gear(first)] == [("Knife", 1), (offered, 2), ("rope", 1)]
    assert gear(last)[1] == (typed, 2, 0)
    assert gear(readings(gear, typed)[0])[0][:2] == (offered, 1)


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("1) knife 2) club", [("Knife", 1, 0.5), ("Club", 1, 1)]),
        ("🔪 knife 🔦 torch\n☐ rope", [("Knife", 1, 0.5), ("torch", 1, 0), ("rope", 1, 0)]),
        ("just a knife, no helmet, total 5kg", [("Knife", 1, 0.5)]),
        ("smg w 2 mags n a knife", [("SMG", 1, 3), ("SMG ammo", 2, 0.5), ("Knife", 1, 0.5)]),
        ("mg, ammo belt x2", [("MG", 1, 6), ("MG ammo", 2, 2)]),
        ("ammo for the smg, 2", [("SMG ammo", 2, 0.5)]),
        ("SMG\t3d10\t30\t3", [("SMG", 1, 3)]),
        ("bag containing: matches", [("bag", 1, 0), ("matches", 1, 0)]),
        ("bag weighing about 4 kilos, map (half a kilo)", [("bag", 1, 4), ("map", 1, 0.5)]),
        ("4 flares @ .25kg", [("flares", 4, 0.25)]),
        ("flamer + spare tank", [("Flamer", 1, 4), ("Flamer ammo", 1, 2)]),
        ("six pack of beer. That's it", [("six pack of beer", 1, 0)]),
        ("jerry can (20L, 17 kg)", [("jerry can (20L)", 1, 17)]),
        ("~~pistol~~ knife... oh and rope", [("Knife", 1, 0.5), ("rope", 1, 0)]),
        ("pistol with two speedloaders", [("Pistol", 1, 1.5), ("Pistol ammo", 2, 0.5)]),
        ("px 3 blocks, akimbo pistols", [("PX", 3, 1), ("Pistol", 2, 1.5)]),
        ("SMG (3d10, 30 rds, 3kg)", [("SMG", 1, 3)]),
        ("20 kg anvil", [("anvil", 1, 20)]),
        ("anvil, 20 kg", [("anvil", 1, 20)]),
        ("2 books (500 g each)", [("books", 2, 0.5)]),
        ("50 ft rope, 1,000 dollars", [("50 ft rope", 1, 0), ("1,000 dollars", 1, 0)]),
        ("pistol, 30 rounds", [("Pistol", 1, 1.5), ("Pistol ammo", 2, 0.5)]),
        ("31 rounds of smg ammo", [("SMG ammo", 2, 0.5)]),
        ("grenades (x2)", [("Grenade (HE)", 2, 0.5)]),
        ("a pair of pistols, a pair of boots", [("Pistol", 2, 1.5), ("pair of boots", 1, 0)]),
        ("SMG w/ 2 clips", [("SMG", 1, 3), ("SMG ammo", 2, 0.5)]),
        ("Gear:\n- knife\n* 2 clubs\n• rope", [("Knife", 1, 0.5), ("Club", 2, 1), ("rope", 1, 0)]),
        ("shotgun (no spare ammo)", [("Shotgun", 1, 3)]),
        ("1. knife\n2. club", [("Knife", 1, 0.5), ("Club", 1, 1)]),
        ("denim jacket, rifle scope", [("denim jacket", 1, 0), ("rifle scope", 1, 0)]),
        ('"salt, pepper and 2 kg"', [("salt, pepper and 2 kg", 1, 0)]),
    ],
)
def test_lists(typed, items):
    assert gear(typed) == items


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("rifle knife kevlar vest", [("Rifle", 1), ("Knife", 1), ("Kevlar Vest", 1)]),
        ("rifle, 2 hollow point mags", [("Rifle", 1), ("Rifle ammo", 2)]),
        ("2 kg of PX", [("PX", 2)]),
        ("no frills rifle", [("Rifle", 1)]),
        ("40 rounds buckshot", [("Shotgun ammo", 5)]),
        ("SPAS-12", [("Shotgun", 1)]),
        ("2-3 grenades", [("Grenade (HE)", 2)]),
        ("shotgun, extra shells x2", [("Shotgun", 1), ("Shotgun ammo", 2)]),
        ("1x Rifle 1x Knife 3x Rifle ammo", [("Rifle", 1), ("Knife", 1), ("Rifle ammo", 3)]),
        ("he 3", [("Grenade (HE)", 3)]),
        ("Throwables: 2 M67s", [("Grenade (HE)", 2)]),
        ("pistol knife rope", [("Pistol", 1), ("Knife", 1), ("rope", 1)]),
        ("one of each grenade", [(f"Grenade ({kind})", 1) for kind in ("HE", "Stun", "Flame")]),
        ("1 MG 2 MG ammo 1 body armour", [("MG", 1), ("MG ammo", 2), ("Body Armor", 1)]),
        ("chainsaw 6kg", [("Sword", 1)]),
        ("helmit", [("Kevlar Helmet", 1)]),
        ("a few grenades", [("Grenade (HE)", 2)]),
        ("grenades: 3 stun", [("Grenade (Stun)", 3)]),
        ("2x4 with nails in it", [("Club", 1)]),
    ],
)
def test_the_likeliest_reading_comes_first(typed, first):
    assert [each[:2] for each in gear(readings(gear, typed)[0])] == first


def test_ammo_after_two_guns_is_asked_about():
    offers = readings(gear, "pistol, rifle, 30 rounds")[:2]
    assert [gear(text)[2][:2] for text in offers] == [("Pistol ammo", 2), ("Rifle ammo", 1)]


def test_dice_make_a_weapon():
    saw, laser = read_wishes(
        "chainsaw 4d10 melee, laser 3d10 + 5, ranged, burst 3, 2 kg", BOOK_GEAR
    )
    assert saw == Item("chainsaw", weapon=Weapon("chainsaw", "4d10", "melee"))
    assert laser == Item("laser", 2, weapon=Weapon("laser", "3d10+5", "ranged", burst=3))


def test_only_oddments_do_nothing():
    items = read_wishes("smg, smg ammo, kevlar vest, extinguisher, rope", BOOK_GEAR)
    assert [item.name for item in items if does_nothing(item, BOOK_GEAR)] == ["rope"]


@pytest.mark.parametrize("item", [*BOOK_GEAR, Item("anvil", 20, 2)], ids=lambda item: item.name)
def test_what_a_card_prints_is_that_item(item):
    name, figures = item_line(item)
    assert read_wishes(name.text + figures, BOOK_GEAR) == [item]
    assert held_item("item", name.text + figures, [*BOOK_GEAR, item])[0] == item


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("Pistol ×2", "Pistol", 2),
        ("vest", "Kevlar Vest", None),
        ("stun grenade", "Grenade (Stun)", None),
    ],
)
def test_held_items(typed, name, count):
    item, how_many = held_item("item", typed, SARGE.gear)
    assert (item.name, how_many) == (name, count)


def test_one_fit_is_taken_and_several_or_a_loose_one_are_asked_about():
    def name(typed, held=SARGE.gear):
        return held_item("item", typed, held)[0].name

    assert name("grenade", character(gear="stun grenade").gear) == "Grenade (Stun)"
    assert list(map(name, readings(name, "grenade"))) == ["Grenade (HE)", "Grenade (Stun)"]
    assert list(map(name, readings(name, "rifle"))) == ["Rifle ammo"]


@pytest.mark.parametrize(
    ("typed", "burst"), [("SMG burst", True), ("smg (single)", False), ("submachine gun", None)]
)
def test_held_weapons(typed, burst):
    weapon, bursts = held_weapon("weapon", typed, SARGE.weapons)
    assert (weapon.name, bursts) == ("SMG", burst)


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
    ("typed", "names"),
    [
        ("Ann, Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Dee, Eve", ["Dee", "Eve"]),
        ("Grey 1 and 2", ["Grey 1", "Grey 2"]),
        ("grey 1 2", ["Grey 1", "Grey 2"]),
        ("Greys 1-3, and grey12", ["Grey 1", "Grey 2", "Grey 3", "Grey 12"]),
        ("salt and pepper & Smith, Jr", ["Salt and Pepper", "Smith, Jr"]),
    ],
)
def test_lists_of_names(typed, names):
    known = ["Grey 1", "Grey 2", "Grey 3", "Grey 12", "Smith, Jr", "Salt and Pepper"]
    assert read_names(typed, known) == [Listed(name) for name in names]


def test_everyone_is_the_party_unless_it_is_in_quotes():
    assert read_names('everyone, “everyone”, "Tom and Jerry"') == [
        Listed("everyone", everyone=True),
        Listed("everyone", quoted=True),
        Listed("Tom and Jerry", quoted=True),
    ]


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("reload", "Attacks, range and bursts"),
        ("xp", "Experience (XP)"),
        ("head", "Damage and hit location"),
        ("ammo", "Weapons"),
        ("intensive care", "Healing"),
        ("latecomers", "Initiative"),
        *((topic, topic) for topic in TOPICS),
    ],
)
def test_a_rule_by_any_word_in_it(typed, topic):
    assert topic_named(typed) == topic


def test_a_word_in_several_rules_is_asked_about():
    assert {"Weapons", "Attacks, range and bursts"} <= set(readings(topic_named, "point blank"))


def test_grenades_are_in_two_rules():
    assert readings(topic_named, "grenade") == ["Attacks, range and bursts", "Weapons"]


def test_an_endless_list_is_refused_by_its_limit():
    with pytest.raises(Refusal, match="200 commas"):
        gear("," * 4000)


def test_things_with_nothing_between_them_are_offered_apart():
    assert readings(gear, "uzi uzi knife")[1] == "uzi, uzi, knife"
    assert "smg, 2 mags" in readings(gear, "smg 2 mags")


def test_another_players_list_is_not_an_oddment():
    with pytest.raises(Refusal, match="can't copy"):
        gear("same as Dave but with a sword")


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("mac n cheese", [("mac n cheese", 1, 0)]),
        ("smg with a spare drum", [("SMG", 1, 3), ("SMG ammo", 1, 0.5)]),
        ("a brace of pistols+knife", [("Pistol", 2, 1.5), ("Knife", 1, 0.5)]),
        ("1 MG belt", [("MG ammo", 1, 2)]),
        ("rope, 50 ft, knife", [("rope, 50 ft", 1, 0), ("Knife", 1, 0.5)]),
        ("$200, 10' ladder", [("$200", 1, 0), ("10' ladder", 1, 0)]),
    ],
)
def test_plain_oddments(typed, items):
    assert gear(typed) == items


@pytest.mark.parametrize(
    "typed", ["XM-25", "anvil 3 stone", "flare 4", "a box of hollow bullets too", "whatever fits"]
)
def test_an_oddment_that_is_not_plain_words_is_asked_about(typed):
    assert gear(answer(typed, "Just as typed")) == [(typed.removeprefix("a "), 1, 0)]


@pytest.mark.parametrize("typed", ["grenades", "some stun grenades", "smg, spare mags"])
def test_a_plural_with_no_count_is_asked_about(typed):
    assert gear(readings(gear, typed)[0])[-1][1] == 2


def test_a_weight_after_several_may_be_for_each_or_for_all():
    each, together = readings(gear, "2 medkits (3 kg)")
    assert gear(each) + gear(together) == [("medkits", 2, 3), ("medkits", 2, 1.5)]


def test_figures_and_headings_are_not_lost():
    assert gear("4 sandbags, 15 kg apiece, stove 1/2 kg") == [
        ("sandbags", 4, 15),
        ("stove", 1, 0.5),
    ]
    assert gear("In pack: 2 MG ammo") == [("MG ammo", 2, 2)]
    assert [each[1] for each in gear("smg - 5 mags - knife")] == [1, 5, 1]
    assert gear(readings(gear, "kevlar vests x4 for the team")[0]) == [("Kevlar Vest", 4, 0)]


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
    (attack,), (item,) = read_attacks(typed), read_wishes(typed, BOOK_GEAR)
    assert (attack.kind, item.weapon) == (kind, attack)
    name, figures = item_line(item)
    assert read_attacks(name.text + figures) == (attack,)
    assert read_wishes(name.text + figures, BOOK_GEAR) == [item]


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


def test_a_books_weapon_of_another_kind_is_asked_about():
    offers = readings(gear, "knife 2d10 thrown")
    assert [read_wishes(text, BOOK_GEAR)[0].weapon.kind for text in offers] == ["melee", "thrown"]


@pytest.mark.parametrize(
    "typed",
    [
        "flak jacket (AV 8)",
        "flak jacket, AV 8",
        "flak jacket 8/20",
        "AV 8 flak jacket",
        "flak jacket AV 20 (now 8)",
        "flak jacket (AV 8, was 20)",
        "flak jacket worn down to AV 8",
        "Flak Jacket · AV 8 on torso, arms · REF +1 difficulty",
    ],
)
def test_armor_keeps_its_wear(typed):
    (jacket,) = character(gear=typed).gear
    assert (jacket.name, jacket.av) == ("Flak Jacket", 8)


@pytest.mark.parametrize(
    "typed",
    [
        "shotgun (6/8 shells), 2 mags",
        "shotgun (6/8 shells, 2 spare mags)",
        "shotgun (6/8) 2 mags",
        "shotgun with 6 shells left and 2 mags",
        "Shotgun · 3d10 · 6/8 + 2 mags",
    ],
)
def test_a_gun_keeps_its_rounds(typed):
    gun, spares = character(gear=typed).gear
    assert (gun.name, gun.loaded, spares.name, spares.count) == ("Shotgun", 6, "Shotgun ammo", 2)


@pytest.mark.parametrize(
    ("typed", "left"),
    [("bulletproof vest (AV 4)", 4), ("flak jacket (AV 25)", 20), ("shotgun (4/6)", 4)],
)
def test_a_question_keeps_what_is_left(typed, left):
    (item,) = read_wishes(readings(gear, typed)[0], BOOK_GEAR)
    assert item.av + item.loaded == left


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("pistol x2 + 3 clips each", [("Pistol", 2), ("Pistol ammo", 6)]),
        ("2 SMGs with 2 spare clips each", [("SMG", 2), ("SMG ammo", 4)]),
        ("2 pistols (20 rounds apiece)", [("Pistol", 2), ("Pistol ammo", 4)]),
        ("2 pistols, each with 3 mags", [("Pistol", 2), ("Pistol ammo", 6)]),
        ("2 pistols, 3 mags per pistol", [("Pistol", 2), ("Pistol ammo", 6)]),
        ("Spare mags: pistol 2, rifle 4", [("Pistol ammo", 2), ("Rifle ammo", 4)]),
        ("Ammo:\n2 pistol\nrifle 90 rounds", [("Pistol ammo", 2), ("Rifle ammo", 3)]),
        ("Mags: smg x2, knife", [("SMG ammo", 2), ("Knife", 1)]),
        ("pistol mags 2", [("Pistol ammo", 2)]),
        ("2 loaded pistols", [("Pistol", 2)]),
        ("canteen, empty, empty can", [("canteen (empty)", 1), ("empty can", 1)]),
    ],
)
def test_counts_of_ammo(typed, items):
    assert [each[:2] for each in gear(typed)] == items


@pytest.mark.parametrize(
    ("typed", "counts"),
    [
        ("2 pistols and a rifle with 2 mags each", [2, 1, 4, 2]),
        ("pistol 3 clips", [1, 3]),
        ("2x stun grenade 3x HE grenade", [2, 3]),
        ("molotovs 3", [3]),
    ],
)
def test_the_first_answer_keeps_every_count(typed, counts):
    assert [each[1] for each in gear(readings(gear, typed)[0])] == counts


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("knife (AV 3)", "Only armor"),
        ("Ammo: pistol 30", "mags or rounds"),
        ("Mags: pistol 2, rifle", "how many"),
    ],
)
def test_figures_that_do_not_fit_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        gear(typed)


def test_no_answer_drops_one_of_two_counts():
    assert readings(gear, "3 frags 2 flashbangs")[:-1] == ["3 frags, 2 flashbangs"]


def test_slashes_divide_a_list():
    assert [each[0] for each in gear("rifle/knife/kevlar vest")] == [
        "Rifle",
        "Knife",
        "Kevlar Vest",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "revolver\t2\t1.5\nrope\t1\t3 kg",
        "2\trevolver\nrope\t3 kg",
        "Item\tkg\tQty\nrevolver\t\t2\nrope\t3\t1",
        "| Item | Qty | Weight |\n|---|---|---|\n| revolver | 2 | - |\n| rope | 1 | 3 |",
    ],
)
def test_the_buttons_for_a_table_keep_its_quantities(table):
    assert gear(readings(gear, table)[0]) == [("Pistol", 2, 1.5), ("rope", 1, 3)]


@pytest.mark.parametrize("row", ["AK-47 2", "Rifle 2 4.0"])
def test_a_row_that_has_lost_its_tabs_keeps_its_quantity(row):
    assert gear(readings(gear, row)[0]) == [("Rifle", 2, 4)]


def test_a_part_loaded_gun_is_kept_apart_from_a_namesake():
    sheet = receive(SARGE, read_wishes("pistol (7/15), smg", BOOK_GEAR))
    guns = [(item.name, item.count, item.loaded) for item in sheet.gear if item.loaded]
    assert guns == [("SMG", 2, 30), ("Pistol", 2, 15), ("Pistol (2)", 1, 7)]


@pytest.mark.parametrize("word", ["nothing", "None yet", "n/a"])
def test_a_word_for_nothing_is_no_item(word):
    assert gear(f"knife, Armor: {word}") == [("Knife", 1, 0.5)]
    with pytest.raises(Refusal, match="List the gear"):
        gear(word)


@pytest.mark.parametrize("typed", ["Pistol (2d10, 15 rounds)", "Pistol: 2d10 - 15 rds"])
def test_a_guns_own_figures_ask_for_no_spare_ammo(typed):
    assert gear(typed) == [("Pistol", 1, 1.5)]


def test_a_new_weapons_shots_are_not_offered_to_another_gun():
    assert gear(readings(gear, "laser 3d10 ranged, 20 shots")[0]) == [("laser", 1, 0)]


def test_a_bag_and_what_it_holds_may_be_separate():
    apart = readings(gear, "backpack (rope, knife)")[-2]
    assert [each[0] for each in gear(apart)] == ["backpack", "rope", "Knife"]


def test_a_year_is_no_count():
    assert gear(readings(gear, "1967 Chevy")[0]) == [("1967 Chevy", 1, 0)]


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("flamer, 2 fuel canisters", ("Flamer ammo", 2, 2)),
        ("cattle prod", ("Club", 1, 1)),
        ("phaser", ("Pistol", 1, 1.5)),
        ("plasma rifle: 6d10+2, ammo 10, 5 kg", ("plasma rifle", 1, 5)),
    ],
)
def test_weapons_and_ammo_in_other_words_are_offered(typed, last):
    assert gear(readings(gear, typed)[0])[-1] == last


def test_a_doubled_space_makes_no_table():
    assert gear("50  ft rope") == [("50 ft rope", 1, 0)]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("golf club", "Club"),
        ("pipe wrench", "Club"),
        ("bike chain", "Club"),
        ("scalpel", "Knife"),
        ("riot shield", "Body Armor"),
    ],
)
def test_a_makeshift_weapon_or_armor_is_offered(typed, offered):
    assert gear(readings(gear, typed)[0])[0][0] == offered


def test_an_answer_keeps_a_count_in_brackets():
    assert gear(readings(gear, "dynamite (4 sticks)")[0]) == [("PX", 4, 1)]


def test_arrows_are_rounds_and_not_magazines():
    assert gear(readings(gear, "rifle, 40 arrows")[0])[1] == ("Rifle ammo", 2, 0.5)
