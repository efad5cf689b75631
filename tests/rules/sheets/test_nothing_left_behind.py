"""No figure on a sheet or in a gear list is lost, and no button gives something else."""

from itertools import permutations

import pytest

from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.paper import read_skills, read_stats
from bot.rules.sheets.pasted import read_sheet
from bot.rules.sheets.sheet import HUMAN_STATS
from tests.rules.sheets.test_unknown_words import after, gear, pasted, question

STATS = {"STR": 8, "REF": 6, "BLD": 7, "INT": 4, "WIL": 5, "APP": 3}


def labels(reader, text):
    return [each.label for each in question(reader, text).readings]


@pytest.mark.parametrize(
    "typed",
    [
        "[STR 8] [REF 6] [BLD 7] [INT 4] [WIL 5] [APP 3]",
        "[STR] 8 [REF] 6 [BLD] 7 [INT] 4 [WIL] 5 [APP] 3",
        "(STR 8) (REF 6) (BLD 7)\n(INT 4) (WIL 5) (APP 3)",
        "STR 8 (+2) REF 6 (+1) BLD 7 (+1) INT 4 (-1) WIL 5 (0) APP 3 (-1)",
        "STR 6+2 = 8, REF is 6, BLD 7, INT 4, WIL 5, APP 3",
    ],
)
def test_stats(typed):
    assert read_stats(typed, HUMAN_STATS) == read_sheet(f"Doc\n{typed}").stats == STATS


@pytest.mark.parametrize(
    "first", ["STR 6+2", "STR 6 (+2)", "STR 6 (-1)", "STR 6 -> 8", "STR 6 (8)"]
)
def test_a_second_figure_is_refused_and_moves_no_other(first):
    typed = f"{first} REF 6 BLD 7 INT 4 WIL 5 APP 3"
    with pytest.raises(Refusal, match="second number"):
        read_stats(typed, HUMAN_STATS)
    assert read_sheet(f"Doc\n{typed}").stats == {}


@pytest.mark.parametrize(
    "line",
    "HP: 35d10 = 188|HP (BLD x WIL)d10 = 188|HP: 7x5=35d10=188|HP 35d10 -> 188|HP: 35d10 (188)"
    "|Skills: Melee 2, HP is 188|[HP 188]|188 hp. athletics 6, melee 2".split("|"),
)
def test_hp_is_read(line):
    assert pasted(line).hp == (188, 188)


def test_a_stray_number_moves_no_stat():
    assert read_sheet("Doc\nSTR 6 2 REF 7 BLD 4 INT 3").stats == {}


def test_hp_keeps_all_of_its_figures():
    assert pasted("HP: 1,200").hp == (1200, 1200)
    assert pasted("HP 85 out of 120").hp == (85, 120)
    assert read_stats("STR 8 REF 6 BLD 7 INT 4 WIL 5 APP 3 - 110 HP", HUMAN_STATS) == STATS


@pytest.mark.parametrize(
    "line", ["HP about 188", "rolled 188 for HP", "Age: 27, HP 188", "Notes:\nlikes dogs\nHP 188"]
)
def test_hp_among_other_words_is_asked_about(line):
    assert after(pasted, line, "HP 188").hp == (188, 188)
    assert "188" in after(pasted, line, "A note").notes


@pytest.mark.parametrize("line", ["HP: 35d10", "HP 20+100", "HP: 120 -> 85"])
def test_hp_that_is_not_one_number_is_refused(line):
    sheet = pasted(line)
    assert sheet.hp is None
    assert "Give just" in sheet.problems[0]


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("shooting and melee at 3, medical at 1", {"Shooting": 3, "Melee": 3, "Medical": 1}),
        ("stealth & awareness 2 each", {"Stealth": 2, "Awareness": 2}),
        ("I put 5 in shooting, 3 into law and 2 on melee", {"Shooting": 5, "Law": 3, "Melee": 2}),
        ("Shooting three and Melee two", {"Shooting": 3, "Melee": 2}),
        ("Shooting ••• Melee ••", {"Shooting": 3, "Melee": 2}),
        ("Janitor 4", {"Janitor": 4}),
    ],
)
def test_skills(typed, skills):
    assert read_skills(typed) == skills


def test_a_name_with_and_may_be_two_skills_or_one():
    assert after(read_skills, "guns and knives 3", "Yes to all") == {"Shooting": 3, "Melee": 3}
    assert labels(read_skills, "Law and order 2")[0] == "New skill: Law and order"


def test_a_name_with_no_level_loses_no_other():
    typed = "Languages: English, German 2"
    assert after(pasted, typed, "Leave it out").skills == {"German": 2}
    assert after(pasted, typed, "English 2").skills == {"English": 2, "German": 2}


def test_only_related_skills_are_offered():
    assert labels(read_skills, "Science 3")[:-1] == ["Biology", "Chemistry", "Physics"]
    assert labels(read_skills, "Gossip 3") == ["New skill: Gossip", "One of the book's"]


def test_a_score_after_the_skills_may_be_a_note():
    assert pasted("Melee - 2\nMoney - 40").notes == "Money - 40"
    typed = "Melee - 2\nKills - 4"
    assert after(pasted, typed, "New skill: Kills").skills == {"Melee": 2, "Kills": 4}
    assert after(pasted, typed, "A note").notes == "Kills - 4"


@pytest.mark.parametrize(
    ("typed", "last"),
    [
        ("rifle with 3 mags, pistol with 2", ("Pistol ammo", 2)),
        ("rifle with 60 rounds, pistol with 45", ("Pistol ammo", 3)),
        ("smg with 2 spares", ("SMG ammo", 2)),
        ("hey gm could i have a flame thrower? :)", ("Flamer", 1)),
        ("rifle, if that's ok", ("Rifle", 1)),
        ("Grenade 2", ("Grenade (HE)", 2)),
        ("flares 4", ("flares", 4)),
        ("rope 1", ("rope", 1)),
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
def test_gear(typed, last):
    assert gear(typed)[-1] == last


@pytest.mark.parametrize(
    ("typed", "label", "items"),
    [
        ("shotgun or rifle, whichever you allow", "Shotgun", [("Shotgun", 1)]),
        ("pistol, it was my mother's", "Leave it out", [("Pistol", 1)]),
        ("pistol with 2", "2 mags", [("Pistol", 1), ("Pistol ammo", 2)]),
        ("flamer, 2 gas cans", "Flamer ammo", [("Flamer", 1), ("Flamer ammo", 2)]),
        ("some grenades (2 is fine)", "Grenade (HE) ×2", [("Grenade (HE)", 2)]),
        ("leather jacket 4", "Just as typed", [("leather jacket 4", 1)]),
        ("shotgun instead of the rifle", "Shotgun", [("Shotgun", 1)]),
        ("knife rope mop", "3 items", [("Knife", 1), ("rope", 1), ("mop", 1)]),
        ("duct tape 2", "2 of them", [("duct tape", 2)]),
        ("pistol, 15 rounds", "Already in it", [("Pistol", 1)]),
        ("flak jacket 8", "Flak Jacket (AV 8)", [("Flak Jacket", 1)]),
        ("shotgun 6", "Shotgun (6 rounds left)", [("Shotgun", 1)]),
    ],
)
def test_the_first_button(typed, label, items):
    assert labels(gear, typed)[0] == label
    assert after(gear, typed, label) == items


# The first three are asked about, and the first button gives the item.
THINGS = {"uzi": "SMG", "katana": "Sword", "revolver": "Pistol", "rifle": "Rifle", "rope": "rope"}


@pytest.mark.parametrize(
    "gap",
    [",", ", ", "; ", "\n", "/", " / ", "+", " + ", ". ", " and ", " & ", " w/ ", " | ", " 🔫 "],
)
def test_an_answer_about_one_entry_loses_no_other(gap):
    for names in permutations(THINGS, 3):
        text = gap.join(names)
        while True:
            try:
                assert gear(text) == [(THINGS[name], 1) for name in names], gap.join(names)
                break
            except Question as asked:  # one at a time, not Yes to all
                text = next(each.text for each in asked.readings if each.label != "Yes to all")


@pytest.mark.parametrize(
    "typed",
    [
        "1. pistol 2. knife 3. 2 ropes",
        "Weapons: pistol, knife other: 2 ropes",
        "- pistol - knife - 2 ropes",
    ],
)
def test_a_list_that_lost_its_line_breaks(typed):
    assert gear(typed) == [("Pistol", 1), ("Knife", 1), ("ropes", 2)]


def test_a_sheet_in_sentences():
    sheet = read_sheet(
        "My character is Walt, a mailman. Str 8, ref 6, bld 7, int 4, wil 5, app 3. He has 250 hp. "
        "Skills are shooting 3 and driving 5. He carries a shotgun."
    )
    assert (sheet.name, sheet.stats, sheet.hp) == ("Walt", STATS, (250, 250))
    assert (sheet.skills, gear(sheet.gear)) == ({"Shooting": 3, "Drive": 5}, [("Shotgun", 1)])


def test_unspent_points_are_not_dropped_in_silence():
    typed = "Shooting 4, 3 points left over"
    assert "/gm set skill_points:3" in str(question(read_skills, typed))
    assert after(read_skills, typed, "Go on without them") == {"Shooting": 4}


@pytest.mark.parametrize("gap", ["\t", " | "])
def test_a_row_of_a_spreadsheet(gap):
    sheet = read_sheet("Name STR REF BLD INT WIL APP HP\nJuno 8 6 7 4 5 3 112".replace(" ", gap))
    assert (sheet.name, sheet.stats, sheet.hp, sheet.notes) == ("Juno", STATS, (112, 112), "")


@pytest.mark.parametrize("line", ["shooting 4, carries a shotgun", "inv: shotgun"])
def test_gear_is_found(line):
    assert gear(pasted(line).gear) == [("Shotgun", 1)]


def test_a_leftover_line_that_starts_with_gear_is_asked_about():
    assert after(pasted, "a revolver and cards", "Gear").gear == "a revolver and cards"


def test_a_line_that_ends_in_notes_is_no_heading():
    assert read_sheet("session 2 notes\nstr 8 ref 6 bld 7 int 4 wil 5 app 3").stats == STATS


def test_unspent_points_in_a_paste_are_no_skill():
    sheet = pasted("Medical 5\nUnspent skill points: 2")
    assert sheet.skills == {"Medical": 5}
    assert "/gm set skill_points:2" in sheet.problems[0]


@pytest.mark.parametrize(
    "typed",
    ["S8 R6 B7 I4 W5 A3", "I rolled 8 6 7 4 5 3", "str 8 ref 6 bld 7 int 4 app 3, the rest 5"],
)
def test_stats_in_short(typed):
    assert read_stats(typed, HUMAN_STATS) == STATS


def test_a_weapon_with_its_dice_is_gear_and_pronouns_are_no_concept():
    sheet = read_sheet("Wren (she/her)\n8 6 7 4 5 3\nShotgun 4d10")
    assert (sheet.concept, sheet.notes, sheet.gear) == ("", "she/her", "Shotgun 4d10")
