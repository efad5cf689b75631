"""Gear, as people list it."""

import pytest

from bot.cards.sheets.gear import item_line
from bot.rules.reading.ammo import treat_as
from bot.rules.reading.gear import read_gear, read_list
from bot.rules.reading.gear_names import Catalogue
from bot.rules.reading.held import held_item
from bot.rules.refusal import Refusal
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.gear import Item, Weapon, is_oddment
from bot.rules.sheets.inventory import receive
from tests.rules.reading.answering import after, answers, readings
from tests.support import character, item

SARGE = character(gear="smg, 2 pistols, rifle ammo, grenade, stun grenade, kevlar vest")


def gear(text):
    return [(item.name, item.count, item.kg) for item in read_gear(text, BOOK_GEAR)]


def counts(text, held=()):
    return [(each.name, each.count) for each in read_gear(text, BOOK_GEAR, held)]


def left(text):
    return [(each.name, each.count, each.av + each.loaded) for each in read_gear(text, BOOK_GEAR)]


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("1) knife 2) club", [("Knife", 1, 0.5), ("Club", 1, 1)]),
        ("🔪 knife 🔦 torch\n☐ rope", [("Knife", 1, 0.5), ("torch", 1, 0), ("rope", 1, 0)]),
        ("just a knife, no helmet, total 5kg", [("Knife", 1, 0.5)]),
        ("mg, ammo belt x2", [("MG", 1, 6), ("MG ammo", 2, 2)]),
        ("ammo for the smg, 2", [("SMG ammo", 2, 0.5)]),
        ("bag weighing about 4 kilos, map (half a kilo)", [("bag", 1, 4), ("map", 1, 0.5)]),
        ("4 flares @ .25kg", [("flares", 4, 0.25)]),
        ("flamer + spare tank", [("Flamer", 1, 4), ("Flamer ammo", 1, 2)]),
        ("jerry can (20L, 17 kg)", [("jerry can (20L)", 1, 17)]),
        ("pistol with two speedloaders", [("Pistol", 1, 1.5), ("Pistol ammo", 2, 0.5)]),
        ("SMG (3d10, 30 rds, 3kg)", [("SMG", 1, 3)]),
        ("20 kg anvil", [("anvil", 1, 20)]),
        ("SMG 3W10, Säge 2W10+1W6 melee", [("SMG", 1, 3), ("Säge", 1, 0)]),
        ("pistol، knife، ٢ حبل", [("Pistol", 1, 1.5), ("Knife", 1, 0.5), ("حبل", 2, 0)]),
        ("pistol 12、3 grenades", [("Pistol", 1, 1.5), ("Grenade (HE)", 3, 0.5)]),
        ("Seil, 1,5 l Wasser", [("Seil", 1, 0), ("1,5 l Wasser", 1, 0)]),
        ("Rucksack (1,5 kg), 0,5 l Bier", [("Rucksack", 1, 1.5), ("0,5 l Bier", 1, 0)]),
        ("верёвка 2,5 кг", [("верёвка 2,5 кг", 1, 0)]),
        ("anvil, 20 kg", [("anvil", 1, 20)]),
        ("2 books (500 g each)", [("books", 2, 0.5)]),
        ("50 ft rope, 1,000 dollars", [("50 ft rope", 1, 0), ("dollars", 1000, 0)]),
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


def test_ammo_after_two_guns_is_asked_about():
    offers = readings(gear, "pistol, rifle, 30 rounds")[:2]
    assert [gear(text)[2][:2] for text in offers] == [("Pistol ammo", 2), ("Rifle ammo", 1)]


@pytest.mark.parametrize(
    "typed", ["ak47,3 grenades", "m16,2 mags", "rope x2,3 flares", "pistol 12,3 flares"]
)
def test_a_comma_between_two_counts_is_refused(typed):
    with pytest.raises(Refusal, match="space after the comma"):
        gear(typed)


@pytest.mark.parametrize(
    ("typed", "renamed"),
    [
        ("ロープと knife", {"ロープと knife": "Knife"}),
        ("rope, 2x магазина к rifle", {"2x магазина к rifle": "Rifle"}),
        ("pistol (und Seil)", {"pistol (und Seil)": "Pistol"}),
        ("2 knives, pistol (12), flak jacket (AV 8), 2 stun grenades, smg with 2 mags", {}),
        ("frying pan as club, chainsaw 4d10 melee, old rope", {}),
    ],
)
def test_an_entry_that_loses_words_is_reported(typed, renamed):
    assert read_list(typed, BOOK_GEAR).renamed == renamed


def test_a_defined_name_may_be_nothing_but_a_figure():
    weight = Item("20 kg", 20)
    assert read_list("20 kg", [weight]) == ([weight], [], {})


def test_an_answer_about_a_count_keeps_the_lost_words():
    two = readings(gear, "Seil und pistols")[1]
    assert (counts(two), read_list(two, BOOK_GEAR).renamed) == ([("Pistol", 2)], {two: "Pistol"})
    assert "Seil und" in two


def test_dice_make_a_weapon():
    saw, laser = read_gear("chainsaw 4d10 melee, laser 3d10 + 5, ranged, burst 3, 2 kg", BOOK_GEAR)
    assert saw == Item("chainsaw", weapon=Weapon("chainsaw", "4d10", "melee"))
    assert laser == Item("laser", 2, weapon=Weapon("laser", "3d10+5", "ranged", burst=3))


def test_only_oddments_do_nothing():
    items = read_gear("smg, smg ammo, kevlar vest, extinguisher, rope", BOOK_GEAR)
    assert [item.name for item in items if is_oddment(item, BOOK_GEAR)] == ["rope"]


@pytest.mark.parametrize("item", [*BOOK_GEAR, Item("anvil", 20, 2)], ids=lambda item: item.name)
def test_what_a_card_prints_is_that_item(item):
    name, figures = item_line(item)
    assert read_gear(name.text + figures, BOOK_GEAR) == [item]
    assert held_item("item", name.text + figures, [*BOOK_GEAR, item])[0] == item


def test_an_endless_list_is_refused_by_its_limit():
    with pytest.raises(Refusal, match="200 commas"):
        gear("," * 4000)


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("a brace of pistols+knife", [("Pistol", 2, 1.5), ("Knife", 1, 0.5)]),
        ("rope, 50 ft, knife", [("rope, 50 ft", 1, 0), ("Knife", 1, 0.5)]),
        ("$200, 10' ladder", [("$200", 1, 0), ("10' ladder", 1, 0)]),
    ],
)
def test_plain_oddments(typed, items):
    assert gear(typed) == items


def test_a_weight_after_several_may_be_for_each_or_for_all():
    each, together = readings(gear, "2 medkits (3 kg)")
    assert gear(each) + gear(together) == [("medkits", 2, 3), ("medkits", 2, 1.5)]


def test_figures_and_headings_are_not_lost():
    assert gear("4 sandbags, 15 kg apiece, stove 1/2 kg") == [
        ("sandbags", 4, 15),
        ("stove", 1, 0.5),
    ]
    assert gear("In pack: 2 MG ammo") == [("MG ammo", 2, 2)]
    assert gear("kevlar vests x4 for the team") == [("Kevlar Vest", 4, 0)]


def test_a_books_weapon_of_another_kind_is_asked_about():
    offers = readings(gear, "knife 2d10 thrown")
    assert [read_gear(text, BOOK_GEAR)[0].weapon.kind for text in offers] == ["melee", "thrown"]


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
    ("typed", "rest"),
    [("flak jacket (AV 25)", 20), ("shotgun (4/6)", 4)],
)
def test_a_question_keeps_what_is_left(typed, rest):
    (item,) = read_gear(readings(gear, typed)[0], BOOK_GEAR)
    assert item.av + item.loaded == rest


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
    ],
)
def test_counts_of_ammo(typed, items):
    assert [each[:2] for each in gear(typed)] == items


def test_slashes_divide_a_list():
    assert [each[0] for each in gear("rifle/knife/kevlar vest")] == [
        "Rifle",
        "Knife",
        "Kevlar Vest",
    ]


def test_a_part_loaded_gun_is_kept_apart_from_a_namesake():
    sheet = receive(SARGE, read_gear("pistol (7/15), smg", BOOK_GEAR))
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


def test_a_doubled_space_makes_no_table():
    assert gear("50  ft rope") == [("50 ft rope", 1, 0)]


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("rifle with 3 mags, pistol with 2", ("Pistol ammo", 2)),
        ("rifle with 60 rounds, pistol with 45", ("Pistol ammo", 3)),
        ("smg with 2 spares", ("SMG ammo", 2)),
        ("rifle, if that's ok", ("Rifle", 1)),
        ("Grenade 2", ("Grenade (HE)", 2)),
        ("3 clips for the smg and 2 for the pistol", ("Pistol ammo", 2)),
        ("3 more grenades", ("Grenade (HE)", 3)),
        ("2 gas cans (5 kg each)", ("gas cans", 2)),
        ("12 gauge shotgun", ("Shotgun", 1)),
        ("grandpa's old hunting rifle", ("Rifle", 1)),
        ("handgun", ("Pistol", 1)),
        ("2 flashbangs", ("Grenade (Stun)", 2)),
        ("granades x3", ("Grenade (HE)", 3)),
        ("toy ray gun", ("toy ray gun", 1)),
    ],
)
def test_the_last_entry(typed, last):
    assert counts(typed)[-1] == last


@pytest.mark.parametrize(
    "typed",
    [
        "1. pistol 2. knife 3. 2 ropes",
        "- pistol - knife - 2 ropes",
    ],
)
def test_a_list_that_lost_its_line_breaks(typed):
    assert counts(typed) == [("Pistol", 1), ("Knife", 1), ("ropes", 2)]


def test_a_kind_of_book_gear_needs_no_question():
    assert counts("combat knife, pump-action shotgun, 2 frag grenades, pistol, 16 shells") == [
        *(("Knife", 1), ("Shotgun", 1), ("Grenade (HE)", 2), ("Pistol", 1), ("Shotgun ammo", 2))
    ]


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("Pistol (15), Kevlar vest (10)", [("Pistol", 1, 15), ("Kevlar Vest", 1, 10)]),
        ("Kevlar vest: 7, Shotgun - 6", [("Kevlar Vest", 1, 7), ("Shotgun", 1, 6)]),
        ("flak jacket 8; shotgun 2", [("Flak Jacket", 1, 8), ("Shotgun", 1, 2)]),
        ("Pistol [12], SMG=9, Rifle, 20", [("Pistol", 1, 12), ("SMG", 1, 9), ("Rifle", 1, 20)]),
        ("Pistol\t12", [("Pistol", 1, 12)]),
        ("Pistol\t2", [("Pistol", 2, 15)]),
        ("2 pistols (7)", [("Pistol", 2, 7)]),
        ("pistol (empty), pistol, 12 rounds", [("Pistol", 1, 0), ("Pistol", 1, 12)]),
        ("pistol, 12 spare rounds", [("Pistol", 1, 15), ("Pistol ammo", 1, 0)]),
        ("Pistol (Glock 17), shotgun 12 gauge", [("Pistol", 1, 15), ("Shotgun", 1, 8)]),
        ("Knife (3), PX: 4", [("Knife", 3, 0), ("PX", 4, 0)]),
        ("leather jacket as kevlar vest (AV 4)", [("leather jacket", 1, 4)]),
    ],
)
def test_a_number_after_a_gun_or_armor_is_its_rounds_or_av(typed, items):
    assert left(typed) == items


@pytest.mark.parametrize(
    ("typed", "loaded", "count"),
    [
        ("Pistol (2)", 2, 2),
        ("Pistol (3)", 3, 3),
        ("Pistol (1)", 1, 1),
        ("pistols: 4", 4, 4),
        ("Pistol 16", 15, 16),
    ],
)
def test_a_number_that_may_be_a_count_is_asked_about(typed, loaded, count):
    assert answers(left, typed)[:2] == [[("Pistol", 1, loaded)], [("Pistol", count, 15)]]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("laser rifle", "Rifle"),
        ("golf club", "Club"),
        ("9mm pistol", "Pistol"),
        ("1911 pistol", "Pistol"),
        ("dad's hunting rifle", "Rifle"),
        ("light machine gun", "MG"),
        ("shotgn", "Shotgun"),
        ("can of mace", "Mace"),
        ("knife in my boot", "Knife"),
        ("helmet (steel)", "Steel Helmet"),
        ("Sidearm: pistol", "Pistol"),
    ],
)
def test_a_name_that_ends_in_an_item_is_that_item(typed, name):
    assert read_gear(typed, BOOK_GEAR) == [item(name)]


@pytest.mark.parametrize(
    "typed",
    "smoke grenade|grenade (smoke)|halberd|XM-25|AK-47|piston|rifle scope|holster for pistol"
    "|flares 4|paper clips|1967 Mustang|50 ft rope|Glock (17)|Medkit: 2 uses|backpack (rope, knife)"
    "|I Ching coins|i phone charger|Mercedes W123|motor oil 10W40"
    "|нож|00 buckshot|20 dollar bill|leather belt|aspirin 500 mg|dad's old watch".split("|"),
)
def test_any_other_name_is_one_oddment(typed):
    assert read_gear(f"mg, {typed}", BOOK_GEAR) == [item("MG"), Item(typed)]


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("flares x3", ("flares", 3)),
        ("flare (3)", ("flare", 3)),
        ("200 dollars", ("dollars", 200)),
        ("1,000,000,000 dollars", ("dollars", 10**9)),
        ("I carry rope", ("rope", 1)),
        ("two hundred dollars", ("dollars", 200)),
        ("two hundred and fifty dollars", ("dollars", 250)),
        ("a thousand and one marbles", ("marbles", 1001)),
        ("two million three hundred thousand dollars", ("dollars", 2_300_000)),
        ("2 million dollars", ("dollars", 2_000_000)),
        ("two dozen eggs", ("eggs", 24)),
        ("one hundred twenty rifle rounds", ("Rifle ammo", 4)),
        ("rifle with a hundred and twenty rounds", ("Rifle ammo", 4)),
        ("2 rope", ("rope", 2)),
        ("3 medkit (1 kg each)", ("medkit", 3)),
        ("2 grenade", ("Grenade (HE)", 2)),
        ("2 kevlar vest (AV 4)", ("Kevlar Vest", 2)),
        ("2 chainsaw 4d10 melee", ("chainsaw", 2)),
        ('2 "first aid kit"', ("first aid kit", 2)),
        ("2 first aid kits", ("first aid kits", 2)),
        ("2 way radio x3", ("2 way radio", 3)),
        ("I'd like 2 grenades, please", ("Grenade (HE)", 2)),
        ("can I get 2 grenades?", ("Grenade (HE)", 2)),
        ("I take 2 grenades", ("Grenade (HE)", 2)),
        ("I need rope", ("rope", 1)),
        ("2 spare rifle 30-round mags", ("Rifle ammo", 2)),
        ("30 hollow point pistol rounds", ("Pistol ammo", 2)),
        ("16 shotgun 12 gauge shells", ("Shotgun ammo", 2)),
        ("pistol, without ammo", ("Pistol", 1)),
        ("dollars x2,100", ("dollars", 2100)),
        ("2 x 12 gauge", ("12 gauge", 2)),
        ("a box of 6 grenades", ("Grenade (HE)", 6)),
        ("smg, 5 ammo", ("SMG ammo", 5)),
        ("rifle, 3 x 30 round mags", ("Rifle ammo", 3)),
        ("shotgun, 2 boxes of 20 shells", ("Shotgun ammo", 5)),
        ("pistol, rifle with a scope and 3 mags", ("Rifle ammo", 3)),
        ("pistol, AK-47, 3 AK mags", ("AK-47 ammo", 3)),
        ("pistol, XM-25 with 3 mags", ("XM-25 ammo", 3)),
        ("2 mags for the rifle", ("Rifle ammo", 2)),
        ("flamer, 2 fuel canisters", ("Flamer ammo", 2)),
        ("Rifle ammo: 60 rounds", ("Rifle ammo", 2)),
    ],
)
def test_counts(typed, last):
    assert counts(typed)[-1] == last


@pytest.mark.parametrize(
    ("typed", "several", "one"),
    [
        ("two handed sword", ("Sword", 2), "Sword"),
        ("6 shot pistol", ("Pistol", 6), "Pistol"),
        ("9 iron", ("iron", 9), "9 iron"),
        ("9 iron as club", ("iron", 9), "9 iron"),
        ("2 way radio", ("way radio", 2), "2 way radio"),
        ("20 sided die", ("sided die", 20), "20 sided die"),
        ("2 handed axe 3d10 melee", ("handed axe", 2), "2 handed axe"),
    ],
)
def test_a_number_that_may_be_part_of_a_name_is_asked_about(typed, several, one):
    assert answers(counts, typed) == [[several], [(one, 1)]]


@pytest.mark.parametrize("typed", ["pistol, 30 ammo", "pistol, Ammo: 30", "pistol ammo x30"])
def test_more_than_five_ammo_may_be_rounds_or_magazines(typed):
    assert [each[-1] for each in answers(counts, typed)] == [
        ("Pistol ammo", 2),
        ("Pistol ammo", 30),
    ]


def test_ammo_may_be_for_a_gun_that_is_held():
    held = character(gear="AK-47 as rifle").gear
    assert counts("2 mags", held) == counts("2 AK-47 mags", held) == [("Rifle ammo", 2)]


@pytest.mark.parametrize(
    "typed",
    [
        "grenades",
        "a few grenades",
        "2-3 grenades",
        "2 crates of grenades",
        "smg, spare mags",
        "smg, lots of ammo",
    ],
)
def test_a_plural_with_no_count_is_asked_about(typed):
    assert after(counts, typed, "3")[-1][1] == 3


def test_a_comma_in_brackets_divides_nothing():
    assert counts("3 grenades (1 stun, 2 HE)") == [("Grenade (Stun)", 1), ("Grenade (HE)", 2)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("knife (AV 3)", "Only armor"),
        ("rifle knife kevlar vest", "several things"),
        ("2 ropes 3 knives", "several things"),
        ("smg - 5 mags - knife", "several things"),
        ("pistol without ammo", "the Pistol or its ammo"),
        ("pistol w/o ammo", "the Pistol or its ammo"),
        ("2 SMGs out of ammo", "the SMG or its ammo"),
        ("machine gun no ammo", "the MG or its ammo"),
        ("2 grenades (3)", "two counts"),
        ("grenade x2,100 dollars", "space after the comma"),
        ("4 grenades (1 stun, 2 HE)", "come to 3"),
        ("bucket as extinguisher", "only as a weapon"),
        ("1,001 knives", "from 1 to 1,000"),
        ("1,000,000,001 dollars", "from 1 to 1,000,000,000"),
    ],
)
def test_what_would_be_wrong_is_refused_with_its_entry(typed, cause):
    with pytest.raises(Refusal, match=f"^“.+”: .*{cause}"):
        gear(f"rope, {typed}")


@pytest.mark.parametrize(
    "table",
    [
        "pistol\t2\t1.5\nrope\t1\t3 kg",
        "2\tpistol\nrope\t3 kg",
        "Item\tkg\tQty\npistol\t\t2\nrope\t3\t1",
        "| Item | Qty | Weight |\n|---|---|---|\n| pistol | 2 | - |\n| rope | 1 | 3 |",
    ],
)
def test_a_table_keeps_its_quantities(table):
    assert gear(table) == [("Pistol", 2, 1.5), ("rope", 1, 3)]


@pytest.mark.parametrize(
    "gap", [",", "; ", "\n", "/", " / ", "+", " + ", ". ", " and ", " & ", " w/ ", " | ", " 🔫 "]
)
def test_an_answer_about_one_entry_loses_no_other(gap):
    typed = gap.join(["rope", "grenades", "rifle", "knives", "katana"])
    expected = [("rope", 1), ("Grenade (HE)", 2), ("Rifle", 1), ("Knife", 3), ("katana", 1)]
    assert after(counts, typed, "2", "3") == expected


def test_as_keeps_the_name_and_takes_the_figures():
    pan, gun, mags = read_gear("frying pan as club, AK-47 as rifle with 2 mags", BOOK_GEAR)
    assert (pan.name, pan.kg, pan.weapon.damage, pan.weapon.kind) == (
        "frying pan",
        1,
        "1d10",
        "melee",
    )
    assert (gun.weapon.name, gun.weapon.damage, gun.weapon.burst, gun.loaded) == (
        "AK-47",
        "3d10+5",
        3,
        30,
    )
    assert (mags.name, mags.count) == ("Rifle ammo", 2)


def test_treating_an_oddment_takes_its_rounds_and_its_ammo_along():
    items = read_gear("Glock (12) with 2 mags and 20 rounds, rope", BOOK_GEAR)
    gun, mags, rounds = treat_as(items[0], item("Pistol"), items).values()
    assert (gun.name, gun.loaded, mags.name, mags.count, rounds.count) == (
        "Glock",
        12,
        "Pistol ammo",
        2,
        2,
    )


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("AK-47", "Rifle"),
        ("revolver", "Pistol"),
        ("piston", "Pistol"),
        ("C4", "PX"),
        ("bear spray", "Mace"),
        ("stun gun", "Mace"),
        ("M1 helmet", "Steel Helmet"),
        ("helmit", "Steel Helmet"),
        ("baseball bat", "Club"),
        ("pipe wrench", "Club"),
        ("scalpel", "Knife"),
        ("bulletproof vest", "Kevlar Vest"),
        ("riot shield", "Body Armor"),
        ("incendiary grenade", "Grenade (Flame)"),
        ("12 gauge", "Shotgun"),
        ("PX charge", "PX"),
        ("SPAS-12", "Shotgun"),
    ],
)
def test_a_synonym_or_a_near_spelling_is_likeliest(typed, offered):
    assert Catalogue(BOOK_GEAR).offers(typed)[0].name == offered


def test_a_games_own_names_are_read_whole():
    own = [Item("Salt and Pepper", 1), Item("Rope (50 ft)", 2), Item("Mk 2", 3), Item("Flares", 4)]
    typed = "2 Salt and Pepper, Rope (50 ft), mk 2, flares"
    assert read_gear(typed, [*BOOK_GEAR, *own]) == [own[0].times(2), *own[1:]]


def test_two_counts_of_a_known_thing_are_refused():
    with pytest.raises(Refusal, match="two counts"):
        gear("2 grenade x3")
