import pytest

from bot.rules.names import quoted
from tests.commands.game import PAPER


async def test_guided_creation_survives_a_restart_without_new_dice(game):
    game.dice.script(1, 9, 3, 2, 5, 8, 4)
    draft = await game.one("char create", name="Sarge")
    assert (draft.title, draft.private) == ("Sarge rolls 9 8 5 4 3 2", False)
    assert "HP 16d10 · skill points 3d10\nMax load 90 kg · throws 12 m" in draft
    assert (await game.two.tap(draft, "Surprise me")).refused
    draft = await game.one.pick(draft, "WIL", "WIL 3")
    assert "HP 6d10 · skill points 3d10\nMax load 90 kg · throws 17 m" in draft

    await game.restart()
    draft = await game.one("char create", name="Major")
    assert "Major rolls 9 8 5 4 3 2\nHP 6d10" in draft
    game.dice.script(*[5] * 6, 2, 2, 3)
    draft = await game.one.tap(draft, "Keep these, roll HP")
    assert draft.title == "Major has 7 skill points to spend"
    draft = await game.one.pick(draft, "action", "Shooting")
    draft = await game.one.fill(await game.one.tap(draft, "Another skill"), "french")
    draft = await game.one.pick(await game.one.tap(draft, "−1"), "brains", "French")
    await game.one.tap(draft, "Done")
    sheet = await game.sheet("Major")
    assert sheet["stats"] == {"STR": 9, "REF": 8, "BLD": 2, "INT": 5, "WIL": 3, "APP": 4}
    assert (sheet["hp"], sheet["skills"], sheet["skill_points"]) == (
        30,
        {"Shooting": 3, "French": 2},
        2,
    )


async def test_surprise_me_makes_a_playable_character_in_one_tap(game):
    game.dice.script(9, 3, 2, 5, 8, 4)
    made = await game.one.tap(await game.one("char create", name="Sarge"), "Surprise me")
    sheet = await game.sheet("Sarge")
    assert sorted(sheet["stats"].values()) == [2, 3, 4, 5, 8, 9]
    assert f"= {sum(sheet['skills'].values())}\n" in made
    assert (sheet["concept"] in made, "skill_points" in sheet) == (True, False)
    await game.gm.tap(await game.one.tap(made, "Ask for a starter kit"), "Approve all")
    assert "Pistol · 2d10 · 15/15 + 2 mags" in await game.one("sheet")


@pytest.mark.parametrize(
    ("concept", "best", "skill", "kit"),
    [
        ("rocket scientist", "INT", "Physics", "Slide rule"),
        ("Gung-ho marine", "REF", "Shooting", "Rifle · 3d10+5"),
        ("retired sumo wrestler", "STR", "Melee", "Sword · 4d10"),
    ],
)
async def test_surprise_me_and_the_starter_kit_fit_the_concept(game, concept, best, skill, kit):
    game.dice.script(2, 3, 9, 5, 8, 4)
    draft = await game.one("char create", name="Sam", concept=concept)
    made = await game.one.tap(draft, "Surprise me")
    sheet = await game.sheet("Sam")
    assert (sheet["concept"], sheet["stats"][best]) == (concept, 9)
    assert sheet["skills"][skill] == max(sheet["skills"].values())
    await game.gm.tap(await game.one.tap(made, "Ask for a starter kit"), "Approve all")
    assert kit in await game.one("sheet")


async def test_a_concept_gives_way_to_what_the_player_picked(game):
    game.dice.script(2, 3, 9, 5, 8, 4)
    draft = await game.one("char create", name="Sam", concept="rocket scientist")
    await game.one.tap(await game.one.pick(draft, "APP", "APP 9"), "Surprise me")
    stats = (await game.sheet("Sam"))["stats"]
    assert (stats["APP"], stats["INT"]) == (9, 8)


async def test_an_unknown_concept_is_kept_and_gets_the_usual_kit(game):
    draft = await game.one("char create", name="Sam", concept="three raccoons")
    made = await game.one.tap(draft, "Surprise me")
    await game.gm.tap(await game.one.tap(made, "Ask for a starter kit"), "Approve all")
    sheet = await game.sheet("Sam")
    assert sheet["concept"] == "three raccoons" and sheet["skills"]
    assert [item["name"] for item in sheet["gear"]] == [
        "Pistol",
        "Pistol ammo",
        "Knife",
        "Kevlar Vest",
    ]


async def test_a_paper_character_is_taken_as_typed_and_says_so(game):
    await game.one.make(
        "Sarge", "rifle, body armor, rubber chicken", skills="shooting 4, archaeology 2", hp=77
    )
    sheet = await game.two("sheet", name="SARGE")
    for expected in (
        "77/77 HP",
        "Shooting 4 + REF = 9 dice",
        "Archeology 2 + INT = 9 dice",
        "Rifle · 3d10+5, burst 3 · 30/30",
        "Head, arms, torso: Body Armor 15",
        "rubber chicken",
        "Load 4 of 60 kg · throws 11 m",
        "from paper",
    ):
        assert expected in sheet
    assert (await game.two("sheet", player=game.one.actor)).text == sheet.text
    assert (await game.two.right_click(game.one)).text == sheet.text
    assert (await game.two("sheet", name="Sarge", secret=True)).private


async def test_what_paper_leaves_out_is_rolled(game):
    game.dice.script(*[2] * 16, 1, 2, 3, 4)
    made = await game.one("char create", name="Sarge", stats=PAPER)
    assert "32/32 HP" in made
    assert "10 skill points" in made


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": " zoe\u0308  o'neil"}, "is taken"),
        ({"name": "x" * 61}, "60 characters"),
        ({"name": "\u200b"}, "visible"),
        ({"name": "A", "hp": 5}, "needs its stats"),
        ({"name": "A", "stats": PAPER, "skills": "Shooting"}, "like this"),
    ],
)
async def test_bad_characters(game, options, cause):
    await game.one.make("Zoë O’Neil")
    assert cause in await game.two.refusal("char create", **options)


async def test_use_list_and_delete(game):
    await game.one.make("Sarge")
    await game.one.make("Prof")
    assert (await game.one("sheet")).title == "Prof"
    await game.one.must("char use", name="sarge")
    assert "Sarge ★" in await game.one("char list")
    assert "Did you mean Sarge" in await game.one.refusal("sheet", name="Sarg")
    assert await game.two.offers("sheet", "name", "r") == ["Prof", "Sarge"]
    asked = await game.one("char delete", name="Sarge")
    assert await game.sheet("Sarge")
    await game.one.tap(asked, "Delete")
    assert (await game.one.tap(asked, "Delete")).refused
    assert (await game.one("sheet")).title == "Prof"


async def test_fifty_characters_have_pages_and_are_the_limit(game):
    for number in range(50):
        await game.one.make(f"Clone {number:02}")
    assert "limit is 50" in await game.one.refusal("char create", name="More")
    assert "Clone 12" in await game.two.tap(await game.two("char list"), "More ▶")


async def test_editing_by_option_or_form(game):
    await game.one.make("Sarge")
    link = "https://example.com/sarge.png"
    seen = await game.one.fill(
        await game.one("char edit"), "Major", "Promoted", link, "Line 1\nLine 2"
    )
    assert "Notes\nLine 1\nLine 2" in seen
    assert link in seen.everything
    assert "Promoted" not in await game.one("char edit", concept="-")
    attachment = "https://cdn.discordapp.com/attachments/1/2/a.png"
    seen = await game.one.must("char edit", portrait=f"{attachment}?ex=1&is=2&hm=3&")
    assert f'"{attachment}"' in seen.everything
    for bad in ("my face", "https://-.com/%zz|{}^", "https://a.com/%zz", "https://a.com/a|b"):
        assert "https://" in await game.one.refusal("char edit", portrait=bad)


async def test_the_largest_sheet_has_pages_that_hold_all_of_it(game):
    names = [f"{a}{b}{'*' * 40}" for a in "abcdefghij" for b in "abcdefghij"]
    await game.one.make("Sarge", skills=", ".join(f'"{name}" 1' for name in names))
    for start in range(0, 100, 25):
        await game.gm.must(
            "gear give", item=", ".join(map(quoted, names[start : start + 25])), character="Sarge"
        )
    assert "100 kinds" in await game.gm.refusal("gear give", item="sword", character="Sarge")
    seen = await game.one("char edit", notes="_" * 1000)
    text = seen.text
    while "More ▶" in seen.buttons:
        seen = await game.one.tap(seen, "More ▶")
        text += seen.text
    assert all(text.lower().count(name) == 2 for name in names)
    assert "Shortened" not in text


async def test_advancing_from_menus_spends_once_for_a_double_tap(game):
    await game.one.make("Sarge")
    await game.gm("gm xp", amount=12)
    stale = await game.one("char advance")
    panel = await game.one.tap(await game.one("sheet"), "Advance")
    game.dice.script(7)
    panel = await game.one.tap(panel, "+1d10 HP")
    assert "spent already" in await game.one.tap(stale, "+1d10 HP")
    panel = await game.one.pick(panel, "stat", "STR")
    panel = await game.one.pick(panel, "brains", "Law")
    await game.one.fill(await game.one.tap(panel, "Another skill"), "Juggling")
    sheet = await game.sheet("Sarge")
    assert (sheet["max_hp"], sheet["stats"]["STR"], "xp_tenths" in sheet) == (107, 7, False)
    assert sheet["skills"] == {"Shooting": 1, "Law": 1, "Juggling": 1}


async def test_a_question_about_a_skill_stays_on_the_public_card(game):
    draft = await game.one.tap(await game.one("char create", name="Sarge"), "Keep these, roll HP")
    asked = await game.one.fill(await game.one.tap(draft, "Another skill"), "Guns")
    assert (asked.private, asked.message.id) == (False, draft.message.id)
    assert "Is “Guns” the book's Shooting" in asked
    assert (await game.two.pick(asked, "Which", "Shooting")).refused
    answered = await game.one.pick(asked, "Which", "New skill")
    assert (answered.private, answered.message.id) == (False, draft.message.id)
    assert ("Guns (new)" in answered, "Is “Guns”" in answered) == (True, False)
    await game.one.tap(answered, "Done")
    assert list((await game.sheet("Sarge"))["skills"]) == ["Guns"]


@pytest.mark.parametrize("change", ["-٥", "ー５"])
async def test_hp_changes_by_the_digits_of_any_script(game, change):
    await game.one.make("Sarge", hp=100)
    assert "95/100" in await game.gm.must("gm hp", target="Sarge", change=change)


async def test_a_sheet_with_a_new_skill_says_that_attacks_do_not_use_it(game):
    await game.one.make("Пётр", skills="Стрельба 4")
    await game.two.make("Prof", skills="Shooting 4")
    assert "Attacks use the book's English skills" in await game.one.must("sheet")
    assert "Attacks use" not in await game.two.must("sheet")


async def test_autocomplete_ignores_accents_in_what_is_stored_and_what_is_typed(game):
    for name in ("Jürgen", "Jury", "Пётр Ёлкин"):
        await game.one.make(name)
    for typed in ("jur", "jür"):
        assert sorted(await game.gm.offers("gm hp", "target", typed)) == ["Jury", "Jürgen"]
    assert await game.gm.offers("gm hp", "target", "елк") == ["Пётр Ёлкин"]
