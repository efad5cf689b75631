"""What is held, who is meant and which rule, as people name them."""

import unicodedata

import pytest

from bot.cards.rulebook.topics import TOPICS, topic_named
from bot.rules.names import find, matching, similar
from bot.rules.numbers import COMMAS
from bot.rules.reading.held import held_item, held_weapon
from bot.rules.reading.name_lists import Listed, read_names
from tests.rules.reading.answering import readings
from tests.support import character

SARGE = character(gear="smg, 2 pistols, rifle ammo, grenade, stun grenade, kevlar vest")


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


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann, Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Dee, Eve", ["Dee", "Eve"]),
        ("علي، سارة، عمر", ["علي", "سارة", "عمر"]),
        ("Grey 1,2", ["Grey 1", "Grey 2"]),
        ("Ford 4×4", ["Ford 4×4"]),
        ("Grey 1 and 2", ["Grey 1", "Grey 2"]),
        ("grey 1 2", ["Grey 1", "Grey 2"]),
        ("Greys 1-3, and grey12", ["Grey 1", "Grey 2", "Grey 3", "Grey 12"]),
        ("salt and pepper & Smith, Jr", ["Salt and Pepper", "Smith, Jr"]),
    ],
)
def test_lists_of_names(typed, names):
    known = ["Grey 1", "Grey 2", "Grey 3", "Grey 12", "Smith, Jr", "Salt and Pepper"]
    assert read_names(typed, known) == [Listed(name) for name in names]


@pytest.mark.parametrize(
    ("typed", "stem"), [("ゾンビ×３", "ゾンビ"), ("3х Зомби", "Зомби"), ("٣× غول", "غول")]
)
def test_several_copies(typed, stem):
    assert [each.name for each in read_names(typed)] == [f"{stem} {n}" for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("елк", "Пётр Ёлкин"),
        ("jur", "Jürgen Weiß"),
        ("احمد", "أَحْمَد"),
        ("ג'", "ג׳ורג׳"),
        ("غول ١", "غول 1"),
    ],
)
def test_suggestions_ignore_accents_and_vowel_marks(typed, name):
    assert matching(typed, ["Ann", name]) == similar(typed, ["Ann", name]) == [name]
    assert find(typed, [Listed(name)]) is None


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


def test_the_commas_are_those_that_unicode_calls_so():
    marks = [each for each in map(chr, range(0x10000)) if unicodedata.category(each) == "Po"]
    assert [each for each in marks if unicodedata.name(each).endswith("COMMA")] == list(COMMAS)
