"""/char paste: the preview, its Edit form, and the character that it makes."""

import re

import pytest

from tests.commands.game import PAPER

NOTES = """**Ripley** - warrant officer
STR 6 | REF 8 | BLD 5 | INT 7 | WIL 9 | APP 4
HP 80/110
Skills:
- Guns 4
- Pilot (3)
- Cats 1
Gear:
- pistol (2) w/ 2 clips
- 20 kg anvil
Notes: Afraid of eggs."""


async def paste(user, text):
    return await user.fill(await user("char paste"), text)


def boxes(form):
    rows = form.result.modal["components"]
    return {row["label"]: row["component"].get("value", "") for row in rows}


async def test_a_pasted_sheet_is_shown_as_it_was_read_and_then_made(game):
    asked = await paste(game.one, NOTES)
    preview = await game.one.tap(await game.one.tap(asked, "Shooting"), "2 loaded")
    assert (preview.private, await game.records()) == (True, {})
    for text in ("80/110 HP", "Shooting 4, Pilot 3, Cats (new) 1", "Pistol ammo ×2", "of eggs"):
        assert text in preview
    made = await game.one.tap(preview, "Create")
    await game.one.stale(preview, "Create")
    await game.gm.tap(made, "Approve all")
    sheet = await game.sheet("Ripley")
    assert (sheet["hp"], sheet["max_hp"], sheet["concept"]) == (80, 110, "warrant officer")
    assert [item["name"] for item in sheet["gear"]] == ["Pistol", "Pistol ammo", "anvil"]


async def test_edit_opens_five_fields_as_they_were_read(game):
    text = "Hicks, marine\n6 5 4 7 4 3\nShooting 4 (+1 from XP), melee 2\ngrenades: 0, knife\nShy"
    preview = await paste(game.one, text)
    assert (preview.text.count("⚠️"), preview.buttons) == (3, ["Create", "Edit", "Cancel"])
    form = await game.one.tap(preview, "Edit")
    assert boxes(form) == {
        "Name": "Hicks",
        "Stats": "STR 6, REF 5, BLD 4, INT 7, WIL 4, APP 3",
        "Skills": "Melee 2",
        "Gear": "knife",
        "Notes": "Concept: marine\nShy\nShooting 4 (+1 from XP)\ngrenades: 0",
    }
    asked = await game.one.fill(
        form, "Dwayne", f"{PAPER} HP 90", "Guns 5", "", "Concept: grunt\nShy"
    )
    preview = await game.one.tap(asked, "Shooting")
    assert "⚠️" not in preview
    await game.one.tap(preview, "Create")
    sheet = await game.sheet("Dwayne")
    assert (sheet["hp"], sheet["skills"], sheet["concept"], sheet["notes"]) == (
        90,
        {"Shooting": 5},
        "grunt",
        "Shy",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name: Hicks\nSTR 6 REF 8", "Missing BLD"),
        (f"Ripley\n{PAPER}", "taken"),
        (PAPER, "no name"),
    ],
)
async def test_a_sheet_with_a_fault_comes_back_to_be_edited(game, text, cause):
    await game.one.make("Ripley")
    preview = await paste(game.one, text)
    assert (cause in preview, preview.buttons) == (True, ["Edit", "Cancel"])
    edited = await game.one.fill(await game.one.tap(preview, "Edit"), "Hicks", PAPER, "", "", "")
    assert (edited.message.id, edited.buttons[0]) == (preview.message.id, "Create")


async def test_the_advice_on_xp_and_points_gives_them_to_that_character_alone(game):
    await game.two.make("Doc")
    text = f"Name: Smith, Jr\n{PAPER}\nSkills: Law 1, 2 points left over\nXP: 3.5"
    preview = await paste(game.one, text)
    await game.one.tap(preview, "Create")
    doc = await game.sheet("Doc")
    for command, target, option, amount in re.findall(
        r"/(gm \w+) target:(.+) (\w+):(.+)", preview.text
    ):
        number = float(amount) if "." in amount else int(amount)
        await game.gm.must(command, target=target, **{option: number})
    sheet = await game.sheet("Smith, Jr")
    assert (sheet["xp_tenths"], sheet["skill_points"], await game.sheet("Doc")) == (35, 2, doc)


@pytest.mark.parametrize("copied", ["text", "markdown"])
async def test_the_bots_own_sheet_reads_as_the_same_character(game, copied):
    gear = (
        "AK-47 as rifle (12) with 7 mags, 2 pistols, 3 stun grenades, laser 3d10 ranged burst 3, "
        "flak jacket (AV 8), kevlar vest, kevlar vest (AV 2), pot as steel helmet, 2 smg mags, "
        "extinguisher, 1,200 dollars, rope"
    )
    await game.one.make("Sarge", gear, concept="ex-marine", skills='Shooting 4, "Knitting" 2')
    await game.gm.must("gm set", target="Sarge", hp=77)
    await game.one.must("char edit", notes="Hates greys.\nSTR is not all.")
    shown = getattr(await game.one("sheet"), copied)
    preview = await paste(game.two, shown.replace("Sarge", "Twin"))
    assert "⚠️" not in preview
    await game.gm.tap(await game.two.tap(preview, "Create"), "Approve all")
    sarge, twin = await game.sheet("Sarge"), await game.sheet("Twin")
    for field in ("concept", "stats", "hp", "max_hp", "skills", "notes"):
        assert twin[field] == sarge[field]
    assert sorted(map(repr, twin["gear"])) == sorted(map(repr, sarge["gear"]))


@pytest.mark.parametrize("filler", ["a\n", "Skills: x, ", "*_ ", "Gear: 0 knives\n"])
async def test_the_longest_paste_has_a_preview_and_an_edit_form(game, filler):
    preview = await paste(game.one, f"Doc\n{PAPER}\n{filler * 2000}"[:4000])
    assert len(boxes(await game.one.tap(preview, "Edit"))) == 5
