"""Whole sheets, as people paste them."""

import pytest

from bot.rules.reading.scores import read_scores, read_skills, read_stats
from bot.rules.reading.sheet_fields import Fields, read_fields
from bot.rules.reading.sheets import sort_paste
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.sheet import HUMAN_STATS
from tests.rules.reading.answering import after, question

STATS = {"STR": 7, "REF": 8, "BLD": 5, "INT": 4, "WIL": 4, "APP": 3}


def read_sheet(text):
    fields, warnings = sort_paste(text, BOOK_GEAR)
    sheet = read_fields(fields, BOOK_GEAR)
    sheet.problems[:0] = warnings
    return sheet


def gear_of(sheet):
    return [(each.name, each.count) for each in sheet.items]


def pasted(rest):
    return read_sheet(f"Doc\n7 8 5 4 4 3\n{rest}")


@pytest.mark.parametrize(
    "typed",
    [
        "**Sarge** - ex-marine\nSTR 7 REF 8 BLD 5\nINT 4 WIL 4 APP 3\nHP: 110\n\nSkills:\n"
        "- Shooting 4\n- Knitting 1\n\nGear\n* smg, rope\n\nAge: 34\nHates greys.",
        "Name: Sarge. Concept: ex-marine. Stats: 7-8-5-4-4-3, HP 110. Skills: Shooting 4, "
        "Knitting 1. Gear: smg, rope\nAge: 34\nNotes: Hates greys.",
        "Name: Sarge\nJob: ex-marine\nSTR 7   Shooting ... 4\nREF 8   Skills: Knitting 1\n"
        "BLD 5\nINT 4\n"
        "WIL 4\nAPP 3\nHit points: 110\ngear: [smg, rope]\nAge: 34\nHates greys.",
        "# Sarge (ex-marine)\n| STR | REF | BLD | INT | WIL | APP |\n|-|-|-|-|-|-|\n"
        "| 7 | 8 | 5 | 4 | 4 | 3 |\n110 HP\nShooting 4, Knitting 1\nsmg, rope\nAge: 34\n"
        "Hates greys.",
    ],
)
def test_a_whole_sheet(typed):
    sheet = read_sheet(typed)
    assert (sheet.name, sheet.concept, sheet.stats) == ("Sarge", "ex-marine", STATS)
    assert (sheet.hp, sheet.skills) == ((110, 110), {"Shooting": 4, "Knitting": 1})
    assert (sheet.gear, sheet.notes) == ("smg, rope", "Age: 34\nHates greys.")
    assert sheet.complete
    (warning,) = sheet.problems
    assert warning.startswith("Only a note: “Age: 34”")


def test_a_heading_outranks_the_first_line():
    sheet = read_sheet("My new guy\nName: Doc")
    assert (sheet.name, sheet.notes) == ("Doc", "My new guy")


def test_a_tables_heading_is_no_name():
    assert read_sheet("| Stat | Score |\n|---|---|\n| STR | 5 |").name == ""


def test_hp_with_a_current_value():
    assert read_sheet("Doc\nHP 250 (currently 212)").hp == (212, 250)


def test_a_heading_word_inside_a_note_is_left_alone():
    assert read_sheet("Doc\nNotes: my gear is cursed").notes == "my gear is cursed"


@pytest.mark.parametrize("line", ["Sanity 60", "good at stealth"])
def test_a_leftover_line_that_may_matter_is_flagged(line):
    (problem,) = read_sheet(f"Doc\n7 8 5 4 4 3\n{line}").problems
    assert line in problem


@pytest.mark.parametrize("line", ["*** Duke ***", "Name: _____Duke_____"])
def test_a_name_loses_its_ornaments(line):
    assert read_sheet(line).name == "Duke"


@pytest.mark.parametrize(
    "typed",
    [
        "Max HP: 120\nCurrent HP: 80",
        "Current HP: 80\nMax HP: 120",
        "HP (max): 120  HP (current): 80",
        "HP: 80 (max 120)",
        "Hit Points: 120\n80 HP left",
    ],
)
def test_current_and_maximum_hp_given_apart(typed):
    sheet = read_sheet(f"Doc\n7 8 5 4 4 3\n{typed}")
    assert (sheet.hp, sheet.notes, sheet.problems) == ((80, 120), "", [])
    stats = f"7 8 5 4 4 3, {typed}"
    assert (read_stats(stats, HUMAN_STATS), read_scores(stats, HUMAN_STATS).hp()) == (
        STATS,
        (80, 120),
    )


def test_current_hp_is_not_taken_for_the_maximum():
    sheet = read_sheet("Doc\n7 8 5 4 4 3\nCurrent HP: 80")
    assert sheet.hp is None
    assert "maximum" in sheet.problems[0]


@pytest.mark.parametrize(
    "line", ["Hates spiders", "Lost her pistol in Reno.", "Kills 13", "Pistol was her father's"]
)
@pytest.mark.parametrize("listed", ["Gear: pistol, knife", "Skills: Shooting 3, Melee 2"])
def test_a_list_on_its_headings_line_ends_there(listed, line):
    alone, sheet = read_sheet(f"Doc\n{listed}"), read_sheet(f"Doc\n{listed}\n{line}")
    assert (sheet.gear, sheet.skills, sheet.notes) == (alone.gear, alone.skills, line)


@pytest.mark.parametrize(
    "line",
    [
        "Shooting 4, Knitting 2, pistol, rope",
        "pistol, rope; Shooting 4, Knitting 2",
        "Skills: Shooting 4, Knitting 2 | pistol, rope",
    ],
)
def test_skills_and_gear_may_share_a_line(line):
    sheet = pasted(line)
    assert (sheet.skills, sheet.gear) == ({"Shooting": 4, "Knitting": 2}, "pistol, rope")
    assert (sheet.notes, sheet.problems) == ("", [])


def test_scores_beside_the_name_are_no_concept():
    sheet = read_sheet("Doc (HP 80/110, XP 1.5)\n7 8 5 4 4 3")
    assert (sheet.name, sheet.concept, sheet.hp) == ("Doc", "", (80, 110))


def test_any_heading_in_brackets_ends_a_list():
    sheet = pasted("[Abilities]\nMelee 6\n[Gear]\nknife\n[Friends]\nMabel")
    assert (sheet.skills, sheet.gear, sheet.notes) == ({"Melee": 6}, "knife", "[Friends]\nMabel")


@pytest.mark.parametrize(
    "typed",
    [
        "__**Doc**__\nSTR 7/10 REF 8/10 BLD 5/10 INT 4/10 WIL 4/10 APP 3/10\n2 Fast talk",
        "Name\tDoc\n💪 STR 7\nReflexes.......8\nBLD 5 INT 4 WIL 4 APP 3\nFast-talk 2pts",
        "Name: Doc   Rank: O-2\nSTR [7] REF [8] BLD [5]\nINT ~~6~~ 4 WIL 4 APP 3\nFast-talk [2]",
        '{"name": "Doc",\n"stats": [7, 8, 5, 4, 4, 3],\n"skills": {"Fast-talk": 2}}',
        "Doc\nSTR\n7\nREF\n8\nBLD\n5\nINT\n4\nWIL\n4\nAPP\n3\nFast-talk ●●○ 2\nGear: TBD",
        "Name: Doc    Player: Jen\nStrength (STR): 7\nREF 8 BLD 5 INT 4 WIL 4 APP 3\nFast-talk 2",
    ],
)
def test_other_layouts(typed):
    sheet = read_sheet(typed)
    assert (sheet.name, sheet.stats, sheet.gear) == ("Doc", STATS, "")
    assert sheet.skills == {"Fast-talk": 2}


@pytest.mark.parametrize(
    "line",
    "HP: 35d10 = 188|HP (BLD x WIL)d10 = 188|HP: 7x5=35d10=188|HP 35d10 -> 188|HP: 35d10 (188)"
    "|Skills: Melee 2, HP is 188|[HP 188]|188 hp. athletics 6, melee 2".split("|"),
)
def test_hp_is_read(line):
    assert pasted(line).hp == (188, 188)


@pytest.mark.parametrize("gap", ["\t", " | "])
def test_a_row_of_a_spreadsheet(gap):
    sheet = read_sheet("Name STR REF BLD INT WIL APP HP\nJuno 7 8 5 4 4 3 112".replace(" ", gap))
    assert (sheet.name, sheet.stats, sheet.hp, sheet.notes) == ("Juno", STATS, (112, 112), "")


def test_a_line_that_ends_in_notes_is_no_heading():
    assert read_sheet("session 2 notes\nstr 7 ref 8 bld 5 int 4 wil 4 app 3").stats == STATS


def test_a_question_about_one_field_leaves_the_others_standing():
    fields, _ = sort_paste("Doc\n7 8 5 4 4 3\nSkills: Law 1, First Aid 3\nGear: knife", BOOK_GEAR)
    asked = question(lambda each: read_fields(each, BOOK_GEAR), fields)
    assert asked.typed == fields.skills
    assert [read_skills(each.text) for each in asked.readings] == [
        {"Law": 1, "Medical": 3},
        {"Law": 1, "First Aid": 3},
    ]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Skills: Shooting 4 (+1 from XP), Melee 2\nGear: knife", "second number"),
        ("Skills: Melee 2\nGear: grenades: 0, knife", "from 1 to"),
        ("Skills: English, Melee 2\nGear: knife", "one number"),
        ("HP: 35d10\nSkills: Melee 2\nGear: knife", "Give just"),
        ("HP 20+100\nSkills: Melee 2\nGear: knife", "Give just"),
        ("STR 9\nSkills: Melee 2\nGear: knife", "twice"),
    ],
)
def test_an_entry_that_cannot_be_read_is_a_note_and_costs_nothing_else(bad, cause):
    sheet = pasted(bad)
    assert (sheet.stats, sheet.skills, gear_of(sheet)) == (STATS, {"Melee": 2}, [("Knife", 1)])
    (problem,) = sheet.problems
    assert sheet.complete and cause in problem and f"“{sheet.notes}”" in problem


@pytest.mark.parametrize(
    ("typed", "listed", "notes"),
    [
        ("Notes:\nPlayed by the rules until 1999.", "", "Played by the rules until 1999."),
        ("Gear: rope, No. 2 pencil, etc", "rope", "No. 2 pencil"),
        ("Gear: Total Recall DVD", "", "Total Recall DVD"),
        ("Gear: no helmet, 0 knives, rope", "rope", "0 knives\nno helmet"),
        ("Gear: none", "", ""),
    ],
)
def test_nothing_in_a_paste_is_lost(typed, listed, notes):
    sheet = pasted(typed)
    assert (sheet.gear, sheet.notes) == (listed, notes)


def test_an_answer_keeps_an_entry_that_was_set_aside():
    def read(gear):
        return read_fields(Fields(gear=gear), BOOK_GEAR)

    sheet = after(read, "0 knives, grenades", "2")
    assert (gear_of(sheet), sheet.notes) == ([("Grenade (HE)", 2)], "0 knives")


def test_a_stats_value_is_the_number_beside_its_name():
    sheet = read_sheet("Name:Ann Level:1 HP:90/90 STR:7 REF:8\nBLD 5 +0\nINT 4 WIL 4 APP 3")
    assert (sheet.name, sheet.stats, sheet.hp, sheet.notes) == ("Ann", STATS, (90, 90), "Level:1")


@pytest.mark.parametrize(
    "table",
    [
        "| Shooting | REF | 3 |\n| Law | INT | 1 |",
        "| Skill | Stat | Level | Pool |\n|-|-|-|-|\n"
        "| Shooting | REF | 3 | 11 |\n| Law | INT | 1 | 5 |",
        "Skills\nShooting\t3\nLaw\t1",
    ],
)
def test_a_table_of_skills(table):
    sheet = pasted(table)
    assert (sheet.stats, sheet.skills, sheet.problems) == (STATS, {"Shooting": 3, "Law": 1}, [])


@pytest.mark.parametrize("head", ["Item\tQty", "Gear"])
@pytest.mark.parametrize("skills", ["Skills\nMelee\t4", "Melee\t4"])
def test_a_table_of_gear(head, skills):
    sheet = pasted(f"{head}\nKnife\t2\nrope\t3\n{skills}")
    assert (gear_of(sheet), sheet.skills) == ([("Knife", 2), ("rope", 3)], {"Melee": 4})


def test_with_no_heading_a_line_goes_by_how_it_starts():
    notes = "Hates guns\nGood with a knife\nPet: Rex, HP 30\nWishlist: rifle\nKills - 4"
    sheet = pasted(f"Stelth 2, Knitting 1\ncombat knife, rope\n{notes}")
    assert (sheet.skills, gear_of(sheet)) == (
        {"Stealth": 2, "Knitting": 1},
        [("Knife", 1), ("rope", 1)],
    )
    assert (sheet.hp, sheet.notes) == (None, notes)


def test_a_list_goes_on_after_a_comma_and_ends_with_its_bullets():
    sheet = pasted("Skills: Law 3,\nKnitting 2\nGear:\n- rope\nAfraid of eggs.")
    assert (sheet.skills, sheet.gear, sheet.notes) == (
        {"Law": 3, "Knitting": 2},
        "rope",
        "Afraid of eggs.",
    )


def test_an_aside_on_a_skill_is_kept_in_the_notes():
    sheet = pasted("Skills: Melee (sword) 2, Drive (REF) 1\nSwim (2), Language (Urdu) 1")
    assert sheet.skills == {"Melee": 2, "Drive": 1, "Swim": 2, "Urdu": 1}
    assert sheet.notes == "Melee (sword) 2"


def test_another_games_stat_is_asked_about_only_if_ours_is_missing():
    assert question(read_sheet, "Doc\nSTR 7\nDEX 8").readings[0].label == "It's REF"
    assert pasted("Speed 30").notes == "Speed 30"


def test_a_second_character_adds_nothing_to_the_first():
    sheet = pasted("Melee 6\n\nMabel\n3 7 4 9 6 8\nLaw 4\nGear: pistol")
    assert (sheet.stats, sheet.skills, sheet.gear) == (STATS, {"Melee": 6}, "")
    assert sheet.notes == "Mabel\n3 7 4 9 6 8\nLaw 4\nGear: pistol"


def test_too_many_lines_are_not_read():
    sheet = read_sheet("a\n" * 2000)
    assert (sheet.name, sheet.problems[0]) == ("", "The limit is 150 lines, and this has 2,000.")


def test_emoji_may_have_been_copied_by_name():
    bar = ":green_square:" * 8
    sheet = read_sheet(f"Doc\nmedic\n{bar} 9/9 HP\n:school_satchel: Carrying\nrope")
    assert (sheet.concept, sheet.hp, sheet.gear, sheet.notes) == ("medic", (9, 9), "rope", "")


def test_any_scripts_commas_divide_a_list_and_stay_as_typed_in_notes():
    sheet = pasted("Skills: 射撃４、料理３\nGear: pistol، knife،\nحبل\nNotes: 雨、風")
    assert (sheet.skills, sheet.notes) == ({"射撃": 4, "料理": 3}, "雨、風")
    assert gear_of(sheet) == [("Pistol", 1), ("Knife", 1), ("حبل", 1)]


def test_gear_that_loses_words_is_reported():
    assert pasted("Gear: Seil und Pistol").renamed == {"Seil und Pistol": "Pistol"}


@pytest.mark.parametrize(("line", "name"), [("Имя: Маша", "Имя"), ("名前：花子", "名前:花子")])
def test_a_name_that_may_be_a_label_is_flagged(line, name):
    (problem,) = read_sheet(f"{line}\n7 8 5 4 4 3").problems
    assert f"Took “{name}” as the name" in problem
