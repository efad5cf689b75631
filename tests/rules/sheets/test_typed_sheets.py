"""Stats, skills and whole sheets, as people copy them."""

import pytest

from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.paper import read_skills, read_stats, split_hp
from bot.rules.sheets.pasted import read_sheet
from bot.rules.sheets.sheet import HUMAN_STATS
from bot.rules.sheets.skills import exact_skill, skill_named
from tests.support import character

STATS = {"STR": 7, "REF": 8, "BLD": 5, "INT": 4, "WIL": 4, "APP": 3}


def answers(reader, text):
    with pytest.raises(Question) as asked:
        reader(text)
    return [reader(each.text) for each in asked.value.readings]


@pytest.mark.parametrize(
    "typed",
    [
        "Shooting (REF) 4, Melee (sword) 2",
        "Skills: Shooting 4, Melee 2",
        "Shooting lvl 4, Melee at 2",
        "Shooting (4) Melee (2)",
        "4 Shooting, 2 Melee",
        "4 in shooting and 2 in melee",
        "- Shooting 4\n• Melee - 2",
        "1. Shooting 4\n2. Melee 2",
        "1) Shooting 4 2) Melee 2",
        "**Shooting** 4, __Melee__: 2",
        "Shooting four, REF + Melee 2",
        "Shooting 4 + REF = 12 dice\nMelee 2 + REF = 10 dice",
    ],
)
def test_book_skills(typed):
    assert read_skills(typed) == {"Shooting": 4, "Melee": 2}


@pytest.mark.parametrize(
    ("typed", "book"),
    [
        ("Shoot", "Shooting"),
        ("Guns", "Shooting"),
        ("First Aid", "Medical"),
        ("Shouting", "Shooting"),
    ],
)
def test_a_likeness_is_the_books_skill_or_a_new_one(typed, book):
    assert answers(skill_named, typed) == [book, typed]
    assert answers(read_skills, f"Law 1, {typed} 2") == [{"Law": 1, book: 2}, {"Law": 1, typed: 2}]
    assert skill_named(typed.lower(), [typed]) == exact_skill(typed) == typed


@pytest.mark.parametrize("typed", ["Language: French 2", "Language (French) 2", "French 2"])
def test_a_language_can_be_rolled_by_its_name(typed):
    (roll,) = parse("french", None, Vocabulary(character(skills=read_skills(typed)), {}))
    assert roll.reading == "INT 7 + French 2 = 9 dice"


def test_a_skill_with_no_level_is_refused():
    with pytest.raises(Refusal, match="“Shooting” needs one number"):
        read_skills("Shooting, Melee 3")


@pytest.mark.parametrize(
    "typed",
    [
        "7 STR, 8 REF, 5 BLD, 4 INT, 4 WIL, 3 APP",
        "STR (7) REF (8) BLD (5) INT (4) WIL (4) APP (3)",
        "Str. 7 Reflex 8 Bld. 5 Int. 4 Wil. 4 App. 3",
        "7-8-5-4-4-3",
        "REF STR BLD INT WIL APP\n8 7 5 4 4 3",
        "Stats: 7 8 5 4 4 3",
    ],
)
def test_stats_with_and_without_hp(typed):
    assert (read_stats(typed, HUMAN_STATS), split_hp(typed)[0]) == (STATS, None)
    for hp, means in {"HP 110": (110, 110), "80/110 hp": (80, 110)}.items():
        text = f"{typed} {hp}"
        assert (read_stats(text, HUMAN_STATS), split_hp(text)[0]) == (STATS, means)


def test_another_games_stat_is_offered_and_the_hp_stands():
    def read(text):
        return read_stats(text, HUMAN_STATS), split_hp(text)[0]

    assert answers(read, "STR 7 DEX 8 BLD 5 INT 4 WIL 4 APP 3 HP 9") == [(STATS, (9, 9))]


@pytest.mark.parametrize(
    "typed",
    [
        "**Sarge** - ex-marine\nSTR 7 REF 8 BLD 5\nINT 4 WIL 4 APP 3\nHP: 110\n\nSkills:\n"
        "- Shooting 4\n- Knitting 1\n\nGear\n* smg, rope\n\nAge: 34\nHates greys.",
        "Name: Sarge. Concept: ex-marine. Stats: 7-8-5-4-4-3, HP 110. Skills: Shooting 4, "
        "Knitting 1. Gear: smg, rope\nAge: 34\nNotes: Hates greys.",
        "Name: Sarge\nJob: ex-marine\nSTR 7   Shooting ... 4\nREF 8   Knitting 1\nBLD 5\nINT 4\n"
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
    assert all("“Hates greys.”" in problem for problem in sheet.problems)


def test_a_heading_outranks_the_first_line():
    sheet = read_sheet("My new guy\nName: Doc")
    assert (sheet.name, sheet.notes) == ("Doc", "My new guy")


def test_what_cannot_be_read_is_kept_as_a_note_with_the_cause():
    sheet = read_sheet("Doc\nSTR 17\nSkills: lots")
    assert (sheet.complete, sheet.notes) == (False, "STR 17\nSkills: lots")
    assert "from 2 to 10" in sheet.problems[0]
    assert "Missing STR" in sheet.problems[-1]


def test_a_question_about_one_line_leaves_the_others_standing():
    book, new = answers(read_sheet, "Doc\n7 8 5 4 4 3\nSkills: First Aid 3\nGear: knife")
    assert (book.skills, new.skills) == ({"Medical": 3}, {"First Aid": 3})
    assert (book.name, book.stats, book.gear) == ("Doc", STATS, "knife")


@pytest.mark.parametrize(
    "typed",
    [
        "__**Doc**__\nSTR 7/10 REF 8/10 BLD 5/10 INT 4/10 WIL 4/10 APP 3/10\n2 Fast talk",
        "Name\tDoc\n💪 STR 7\nReflexes.......8\nBLD 5 INT 4 WIL 4 APP 3\nFast-talk 2pts",
        "Her name is Doc and she's 74.\n7 8 5 4 4 3\nSkills: Fast-talk 2, total 2",
        "here's mine\nname is Doc\nstats 7 8 5 4 4 3\nskills fast-talk 2",
        "Name: Doc   Rank: O-2\nSTR [7] REF [8] BLD [5]\nINT ~~6~~ 4 WIL 4 APP 3\nFast-talk [2]",
        '{"name": "Doc",\n"stats": [7, 8, 5, 4, 4, 3],\n"skills": {"Fast-talk": 2}}',
        "Name,Doc\nSTR,7\nREF,8\nBLD,5\nINT,4\nWIL,4\nAPP,3\nFast-talk,2",
        "Doc\nSTR\n7\nREF\n8\nBLD\n5\nINT\n4\nWIL\n4\nAPP\n3\nFast-talk ●●○ 2\nGear: TBD",
        "Name: Doc    Player: Jen\nStrength (STR): 7\nREF 8 BLD 5 INT 4 WIL 4 APP 3\nFast-talk 2",
        "My guy is called Doc\nSTR 7, REF 8, BLD 5, INT 4, WIL 4 and APP 3.\n"
        "His skills are fast-talk 2.",
    ],
)
def test_other_layouts(typed):
    sheet = read_sheet(typed)
    assert (sheet.name, sheet.stats, sheet.gear) == ("Doc", STATS, "")
    assert sheet.skills == {"Fast-talk": 2}


@pytest.mark.parametrize(
    ("lines", "gear", "notes"),
    [
        ("- pistol\nAfraid of eggs.", "pistol", "Afraid of eggs."),
        ("- pistol\nHates guns", "pistol", "Hates guns"),
        ("pistol\nAfraid of eggs.", "pistol", "Afraid of eggs."),
        ("- rope\n- My old revolver.", "rope\nMy old revolver", ""),
    ],
)
def test_prose_after_a_gear_list_is_a_note(lines, gear, notes):
    sheet = read_sheet(f"Doc\nGear:\n{lines}")
    assert (sheet.gear, sheet.notes) == (gear, notes)


def test_an_aside_on_a_skill_is_kept_in_the_notes():
    sheet = read_sheet(
        "Doc\nSkills: Melee (sword) 2, Law 3 (disbarred), Drive (REF) 1\nSwim (2), "
        "Language (Urdu) 1"
    )
    assert sheet.skills == {"Melee": 2, "Law": 3, "Drive": 1, "Swim": 2, "Urdu": 1}
    assert sheet.notes == "Melee: sword\nLaw: disbarred"


def test_too_many_lines_are_not_read():
    assert read_sheet("a\n" * 2000).problems == ["The limit is 150 lines, and this has 2,000."]


def test_a_tables_heading_is_no_name():
    assert read_sheet("| Stat | Score |\n|---|---|\n| STR | 5 |").name == ""


def test_gear_in_a_sentence():
    assert read_sheet("Doc\nhas a knife and a bike lock").gear == "has a knife and a bike lock"


def test_hp_with_a_current_value():
    assert read_sheet("Doc\nHP 250 (currently 212)").hp == (212, 250)


def test_a_heading_word_inside_a_note_is_left_alone():
    assert read_sheet("Doc\nNotes: my gear is cursed").notes == "my gear is cursed"


@pytest.mark.parametrize("name", ["Everything else", "XP", "The rest goes in knitting"])
def test_a_new_skill_that_is_not_a_few_plain_words_is_asked_about(name):
    with pytest.raises(Question) as asked:
        read_skills(f"{name} 2")
    assert read_skills(asked.value.readings[0].text) == {name: 2}


def test_a_second_number_is_not_passed_over():
    with pytest.raises(Refusal, match="second number"):
        read_skills("Shooting 4 (now 5)")


@pytest.mark.parametrize(
    "line", ["here is my guy", "Character sheet", "Alien Attack!!!", "March 14"]
)
def test_a_first_line_that_is_no_name_is_a_note(line):
    sheet = read_sheet(f"{line}\n7 8 5 4 4 3")
    assert (sheet.name, sheet.notes) == ("", line)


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
        "HP 120 max, 80 current",
        "Hit Points: 120\n80 HP left",
    ],
)
def test_current_and_maximum_hp_given_apart(typed):
    sheet = read_sheet(f"Doc\n7 8 5 4 4 3\n{typed}")
    assert (sheet.hp, sheet.notes, sheet.problems) == ((80, 120), "", [])
    stats = f"7 8 5 4 4 3, {typed}"
    assert (read_stats(stats, HUMAN_STATS), split_hp(stats)[0]) == (STATS, (80, 120))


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


def test_such_a_list_goes_on_after_a_comma_or_with_more_of_its_kind():
    more = "rope\n2 revolvers\nflak jacket (AV 8)\nSpare mags: pistol 2, rifle 4"
    sheet = read_sheet(f"Doc\nSkills: Law 3,\nKnitting 2\nStealth 1\nGear: pistol,\n{more}\nShy")
    assert sheet.skills == {"Law": 3, "Knitting": 2, "Stealth": 1}
    assert (sheet.gear, sheet.notes) == (f"pistol\n{more}", "Shy")


def test_xp_is_pointed_out_since_a_paste_does_not_set_it():
    for line, command in [("XP: 2.5", "xp amount:2.5"), ("Skill points 3", "set skill_points:3")]:
        sheet = read_sheet(f"Doc\n7 8 5 4 4 3\nAge: 34\n{line}")
        assert [problem.partition("/gm ")[2] for problem in sheet.problems] == [command]
        assert sheet.notes.endswith(line)
    assert read_sheet("Doc\n7 8 5 4 4 3\nXP: 0").problems == []


def test_a_gear_heading_needs_no_colon():
    assert read_sheet("Doc\ngear sword, rope").gear == "sword, rope"


def pasted(rest):
    return read_sheet(f"Doc\n7 8 5 4 4 3\n{rest}")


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


def test_a_line_that_names_a_kind_of_gear_is_gear():
    sheet = pasted("baseball bat\nHates guns\nArmy sniper\nGood with a knife")
    assert (sheet.gear, len(sheet.notes.splitlines())) == ("baseball bat", 3)


def test_a_line_after_gear_is_gear_or_is_pointed_out():
    sheet = pasted("Gear: pistol\nrope\nduct tape\n\nzweihander\n\nNotes:\nShy")
    assert sheet.gear == "pistol\nrope\nduct tape"
    (problem,) = sheet.problems
    assert problem.startswith("Only a note, with no effect on the sheet: “zweihander”.")


@pytest.mark.parametrize("head", ["Item\tQty", "Gear"])
def test_a_table_of_gear_in_a_sheet(head):
    sheet = pasted(f"{head}\nKnife\t2\nrope\t3\nSkills\nMelee\t4")
    assert (sheet.gear, sheet.skills) == ("2x Knife\n3x rope", {"Melee": 4})


def test_a_labelled_line_after_gear_is_gear_or_is_pointed_out():
    sheet = pasted("Weapons: pistol\nOther: rope, lighter\nHeirloom: zweihander")
    assert sheet.gear == "pistol\nOther: rope, lighter"
    assert [problem.count("“Heirloom: zweihander”") for problem in sheet.problems] == [1]


def test_six_numbers_may_end_with_an_and():
    assert read_stats("7, 8, 5, 4, 4 and 3", HUMAN_STATS) == STATS


@pytest.mark.parametrize("level", ["60%", "2d10"])
def test_dice_or_a_percentage_is_no_level(level):
    with pytest.raises(Refusal, match=f"can't read “{level}”"):
        read_skills(f"Drive {level}")


def test_a_weapon_among_the_skills_is_asked_about():
    assert answers(read_skills, "Grenades 3") == [{"Athletics": 3}, {"Grenades": 3}]


def test_scores_beside_the_name_are_no_concept():
    sheet = read_sheet("Doc (HP 80/110, XP 1.5)\n7 8 5 4 4 3")
    assert (sheet.name, sheet.concept, sheet.hp) == ("Doc", "", (80, 110))


def test_any_heading_in_brackets_ends_a_list():
    sheet = pasted("[Abilities]\nMelee 6\n[Gear]\nknife\n[Friends]\nMabel")
    assert (sheet.skills, sheet.gear, sheet.notes) == ({"Melee": 6}, "knife", "[Friends]\nMabel")


def test_a_second_character_adds_nothing_to_the_first():
    sheet = pasted("Melee 6\n\nMabel\n3 7 4 9 6 8\nLaw 4\nGear: pistol")
    assert (sheet.stats, sheet.skills, sheet.gear) == (STATS, {"Melee": 6}, "")
    assert "“Law 4”, “pistol”" in sheet.problems[0]


def test_a_book_skill_after_a_table_of_gear_is_still_a_skill():
    sheet = pasted("Item\tQty\nKnife\t2\nShooting\t4")
    assert (sheet.gear, sheet.skills) == ("2x Knife", {"Shooting": 4})


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        ("Sharpshooter", "Shooting"),
        ("Swordsmanship", "Melee"),
        ("Hacker", "Computers"),
        ("Negotiator", "Diplomacy"),
        ("Streetfighter", "Melee"),
        ("Biologist", "Biology"),
    ],
)
def test_another_form_of_a_known_word_is_asked_about(typed, skill):
    assert answers(read_skills, f"{typed} 3") == [{skill: 3}, {typed: 3}]


@pytest.mark.parametrize("typed", ["Cooking 2 (WIL)", "Cooking (WIL) 2", "WIL + Cooking 2"])
def test_a_new_skill_does_not_lose_its_stat_unsaid(typed):
    with pytest.raises(Question, match="rolled with INT"):
        read_skills(typed)
    assert answers(read_skills, typed) == [{"Cooking": 2}]


def test_a_stat_beside_a_skill_outlasts_an_earlier_question():
    with pytest.raises(Question) as asked:
        read_skills("Guns 3, Cooking 2 (WIL)")
    assert answers(read_skills, asked.value.readings[1].text) == [{"Shooting": 3, "Cooking": 2}]


def test_plainly_new_skills_need_no_question():
    assert read_skills("Cooking 2 (INT), Old Norse 1") == {"Cooking": 2, "Old Norse": 1}


def test_a_heading_may_say_which_skills_or_gear():
    sheet = pasted(
        "Combat skills: Melee 4\nTrained in: Law 1\nPrimary weapon: rifle\nBackpack: rope"
    )
    assert (sheet.skills, sheet.gear) == ({"Melee": 4, "Law": 1}, "rifle\nrope")


@pytest.mark.parametrize("line", ["Guns: 4", "Ranged weapons: 4"])
def test_a_level_makes_a_skill_of_what_could_be_a_heading(line):
    assert answers(read_sheet, f"Doc\nSkills:\n{line}")[0].skills == {"Shooting": 4}
