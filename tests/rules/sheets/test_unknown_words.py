"""What isn't known to be harmless is asked about, and a whole list costs one question."""

import pytest

from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.everyday import is_everyday
from bot.rules.sheets.gear_words import Catalogue
from bot.rules.sheets.paper import read_skills, read_stats
from bot.rules.sheets.pasted import read_sheet
from bot.rules.sheets.sheet import HUMAN_STATS
from bot.rules.sheets.shopping import read_wishes
from bot.rules.sheets.skill_words import SKILL_BY_WORD
from bot.rules.sheets.skills import SKILL_WORDS, skill_key
from bot.rules.tables import read_table


def gear(text):
    return [(item.name, item.count) for item in read_wishes(text, BOOK_GEAR)]


def pasted(rest):
    return read_sheet(rest if rest.startswith("Doc") else f"Doc\n7 8 5 4 4 3\n{rest}")


def question(reader, text):
    with pytest.raises(Question) as asked:
        reader(text)
    return asked.value


def after(reader, text, *labels):
    for label in labels:
        text = next(each.text for each in question(reader, text).readings if each.label == label)
    return reader(text)


def listed(table):
    return " ".join(read_table("bot.rules.sheets", table, dict[str, str]).values()).split()


@pytest.mark.parametrize(
    "typed",
    "halberd|Ares Predator|cuchillo|old Betsy|pineapple|throwing stars|chain mail|dragon skin"
    "|lined coat|motorcycle jacket|football pads|hollow points|broken bottle|acid vial|piece"
    "|sock full of coins|box of buck|sharpened screwdriver".split("|"),
)
def test_an_unknown_thing_is_never_silently_an_oddment(typed):
    assert after(gear, f"knife, 2x {typed}", "Just as typed") == [("Knife", 1), (typed, 2)]


def test_an_unknown_thing_can_be_made_any_gear_and_keeps_its_count():
    assert after(gear, "2 halberds", "Hand weapon", "Sword") == [("Sword", 2)]
    assert after(gear, "gambeson", "Armor", "Flak Jacket") == [("Flak Jacket", 1)]
    assert after(gear, "3 pineapples", "Explosive", "Grenade (HE)") == [("Grenade (HE)", 3)]
    assert after(gear, "smg, 2 sticks", "Ammo") == [("SMG", 1), ("SMG ammo", 2)]


@pytest.mark.parametrize(
    "typed",
    "rubber chicken|bug spray|gas mask|dad's old watch|bottle of bourbon|map of Nevada|lab coat"
    "|first aid kit|rifle scope|batteries|night vision goggles|water pistol".split("|"),
)
def test_an_everyday_thing_needs_no_question(typed):
    assert gear(typed) == [(typed, 1)]


def test_a_kind_of_book_gear_needs_no_question():
    assert gear("combat knife, pump-action shotgun, 2 frag grenades, pistol, 16 shells") == [
        *(("Knife", 1), ("Shotgun", 1), ("Grenade (HE)", 2), ("Pistol", 1), ("Shotgun ammo", 2))
    ]


@pytest.mark.parametrize("typed", ["spare box", "extra bottle", "2 tanks"])
def test_a_container_after_a_gun_may_be_ammo(typed):
    assert after(gear, f"flamer, {typed}", "Flamer ammo")[1][0] == "Flamer ammo"


def test_an_everyday_thing_that_is_called_armor_is_asked_about():
    assert "trench coat" in str(question(gear, "Armor: trench coat"))
    assert "bottle" in str(question(gear, pasted("## Weapons\n* knife\n* bottle").gear))


def test_one_tap_settles_a_whole_gear_list():
    typed = "glock, theremin, 3 M67s, rope, orrery"
    assert str(question(gear, typed)).splitlines()[:3] == [
        "“glock” → Pistol",
        "“theremin”, “orrery” → no use in a fight",
        "“3 M67s” → Grenade (HE) ×3",
    ]
    assert after(gear, typed, "Yes to all") == [
        *(("Pistol", 1), ("theremin", 1), ("Grenade (HE)", 3), ("rope", 1), ("orrery", 1))
    ]
    assert after(gear, typed, "Just as typed", "Yes to all")[0] == ("glock", 1)


def test_one_tap_settles_all_skills_or_stats():
    skills = after(read_skills, "guns 3, Gossip 1, brawl 2", "Yes to all")
    assert skills == {"Shooting": 3, "Gossip": 1, "Melee": 2}
    typed = "STR 5, Dex 8, Con 6, Int 7, Wis 4, Cha 9"
    stats = after(lambda text: read_stats(text, HUMAN_STATS), typed, "Yes to all")
    assert stats == {"STR": 5, "REF": 8, "BLD": 6, "INT": 7, "WIL": 4, "APP": 9}


def test_guesses_that_clash_are_not_offered_together():
    asked = question(read_skills, "pistols 3, rifles 2")
    assert [each.label for each in asked.readings] == ["Shooting", "New skill: Pistols"]


@pytest.mark.parametrize("name", ["Gunplay", "Plinking", "Tiro", "Schießen", "Speak in lead"])
def test_an_unknown_skill_is_never_silently_new(name):
    taps = ["Shooting"] if name == "Gunplay" else ["One of the book's", "Shooting"]
    assert after(read_skills, f"{name} 4", *taps) == {"Shooting": 4}


def test_a_speciality_may_be_another_skill():
    assert after(read_skills, "Pilot: Groundcraft 3", "Drive") == {"Drive": 3}


def test_a_pool_is_no_level():
    with pytest.raises(Refusal, match="level alone"):
        read_skills("Shooting 8 (with REF)")


def test_a_die_is_no_level():
    with pytest.raises(Refusal, match="can't read “d8”"):
        read_skills("Shooting d8")


def test_no_harmless_word_is_also_the_books():
    book = Catalogue(BOOK_GEAR)
    assert [word for word in listed("everyday_things") if book.get(word)] == []
    assert [kind for kind in listed("everyday_kinds") if not is_everyday(f"{kind} rope")] == []
    keys = {skill_key(word) for word in listed("other_skills")}
    assert keys.isdisjoint(SKILL_WORDS | SKILL_BY_WORD)


def test_an_answer_keeps_a_pasted_skill_among_the_skills():
    sheet = after(pasted, "Doc\nShooting 4\nTailing 2\nLaw 1", "New skill: Tailing")
    assert sheet.skills == {"Shooting": 4, "Tailing": 2, "Law": 1}


@pytest.mark.parametrize(
    "lines", ["Wishlist: rifle", "Left at home:\nrifle", "I would like a rifle"]
)
def test_gear_with_no_place_on_a_sheet_is_asked_about(lines):
    typed = f"Gear:\nknife\n{lines}" if ":" in lines else f"Gear: knife\n\n{lines}"
    assert [name for name, _ in gear(after(pasted, typed, "Gear").gear)] == ["Knife", "Rifle"]
    assert after(pasted, typed, "A note").gear == "knife"


@pytest.mark.parametrize("lines", ["Goals:\nMedical 2", "Next level: Medical 2"])
def test_skills_with_no_place_on_a_sheet_are_asked_about(lines):
    typed = f"Skills: Law 1\n{lines}"
    assert after(pasted, typed, "Skills").skills == {"Law": 1, "Medical": 2}
    assert after(pasted, typed, "A note").skills == {"Law": 1}


def test_a_pets_hp_is_not_the_sheets():
    likeliest = question(pasted, "Pet: Rex the dog, HP 30").readings[0]
    assert (likeliest.label, pasted(likeliest.text).hp) == ("A note", None)
    assert pasted("HP: 60 of 110").hp == (60, 110)
