"""Asking for gear, and getting it."""

import json

from bot.playground.simulator import components


async def held(game, name="Sarge"):
    gear = (await game.sheet(name))["gear"]
    return [(item["name"], item.get("count", 1)) for item in gear]


def options(seen):
    (menu,) = (each for each in seen.menus if each["placeholder"] == "Treat as…")
    return [each["label"] for each in menu["options"]]


async def test_an_oddment_on_a_request_can_be_treated_as_gear_until_it_is_approved(game):
    await game.one.make("Sarge")
    asked = await game.one.must("gear request", items="frying pan, AK-47 with 2 mags, yo-yo")
    assert (asked.private, asked.text.count("does nothing")) == (False, 4)
    assert options(asked) == [
        *("frying pan as Club", "AK-47 as Rifle", "frying pan as…", "AK-47 as…", "yo-yo as…")
    ]
    assert (await game.two.pick(asked, "Treat as", "AK-47 as Rifle")).refused
    treated = await game.one.pick(asked, "Treat as", "AK-47 as Rifle")
    assert treated.message.id == asked.message.id
    assert "AK-47 as Rifle · 3d10+5, burst 3 · 30 ammo · 4 kg\nRifle ammo ×2" in treated

    form = await game.one.pick(treated, "Treat as", "yo-yo as…")
    assert "Did you mean Sword" in await game.one.fill(form, "swrod")
    treated = await game.one.fill(await game.one.pick(treated, "Treat as", "yo-yo as…"), "sword")
    late = await game.one.pick(treated, "Treat as", "frying pan as…")
    given = await game.gm.tap(treated, "Approve all")
    assert ("frying pan · does nothing" in given, given.menus) == (True, [])
    assert (await game.one.fill(late, "rocket launcher")).refused
    sheet = await game.one("sheet")
    assert "AK-47 as Rifle · 3d10+5, burst 3 · 30/30 + 2 mags\nyo-yo as Sword · 4d10" in sheet


async def test_a_gm_approves_only_what_was_on_the_card(game):
    await game.one.make("Sarge")
    asked = await game.one("gear request", items="bazooka-shaped bat")
    approve = next(
        part["custom_id"]
        for part in components(asked.message.components)
        if part.get("label") == "Approve all"
    )
    await game.one.pick(asked, "Treat as", "bazooka-shaped bat as Club")
    assert (await game.gm.use_copy(approve)).refused


async def test_only_a_gm_treats_what_was_given_and_the_gun_reloads(game):
    await game.one.make("Sarge")
    given = await game.gm.must("gear give", item="Glock (3/15), 2 mags", character="Sarge")
    assert (await game.one.pick(given, "Treat as", "Glock (3/15) as Pistol")).refused
    treated = await game.gm.pick(given, "Treat as", "Glock (3/15) as Pistol")
    assert treated.title == "Sarge's Glock counts as Pistol"
    assert (await game.gm.pick(given, "Treat as", "Glock (3/15) as Pistol")).refused
    await game.one.must("gear reload")
    assert "Glock as Pistol · 2d10 · 15/15 + 1 mag" in await game.one("sheet")


async def test_with_no_approval_a_player_treats_their_own(game):
    await game.gm.must("settings", gear_approval=False)
    await game.one.make("Sarge")
    await game.one.pick(await game.one("gear request", items="katana"), "Treat as", "katana as S")
    assert "katana as Sword · 4d10" in await game.one("sheet")


async def test_a_second_request_adds_to_the_first(game):
    await game.one.make("Sarge")
    await game.one("gear request", items="2 grenades, smg")
    asked = await game.one("gear request", items="one more grenade, 2 mags")
    await game.gm.tap(asked, "Approve all")
    assert await held(game) == [("Grenade (HE)", 3), ("SMG", 1), ("SMG ammo", 2)]


async def test_money_adds_up_and_can_be_spent_handed_over_and_imported(game):
    await game.one.make("Sarge", "200 dollars")
    await game.two.make("Doc")
    await game.gm.must("gear give", item="50 Dollars", character="Sarge")
    assert await held(game) == [("dollars", 250)]
    await game.gm.must("gear give", item="1,000,000 dollars", character="Sarge")
    await game.one.must("gear drop", item="5000 dollars")
    await game.one.must("gear hand", item="dollars", to="Doc", count=2000)
    file = await (await game.one("char export")).file()
    await game.gm.must("char import", file=("s.json", file), name="Twin")
    assert (await held(game, "Twin"), await held(game, "Doc")) == (
        [("dollars", 993_250)],
        [("dollars", 2000)],
    )
    too_much = await game.gm.refusal("gear give", item="1,000,000,000 dollars", character="Doc")
    assert "limit is 1,000,000,000" in too_much

    forged = json.loads(file)
    forged["characters"][0]["gear"][0]["armor"] = {"av": 1, "covers": ["head"]}
    refused = await game.gm("char import", file=("s.json", json.dumps(forged).encode()), name="X")
    assert "from 1 to 1,000," in refused


async def test_a_spare_piece_of_armor_leaves_the_worn_one(game):
    await game.one.make("Sarge", "flak jacket (AV 12)")
    given = await game.gm.tap(
        await game.one("gear request", items="a spare flak jacket"), "Approve all"
    )
    assert "now wearing Flak Jacket (2) · carrying Flak Jacket as a spare" in given
    sheet = await game.one("sheet")
    assert "Flak Jacket (2) 20" in sheet and "Carrying\nFlak Jacket · AV 12" in sheet


async def test_looting_worse_armor_leaves_the_worn_one(game):
    await game.duel("kevlar vest")
    await game.gm.must("gear give", item="kevlar vest (AV 2)", character="Grey 1")
    await game.gm.must("gm status", target="Grey 1", status="dead")
    panel = await game.gm.tap(await game.gm("init end"), "Loot")
    taken = await game.gm.pick(await game.gm.pick(panel, "Who", "Sarge"), "takes…", "Kevlar Vest")
    assert "carrying Kevlar Vest (2) as a spare" in taken
    sheet = await game.one("sheet", name="Sarge")
    assert "Torso: Kevlar Vest 10\n" in sheet and "Kevlar Vest (2) · AV 2" in sheet


async def test_editing_an_attacks_dice_changes_only_the_dice(game):
    await game.gm.must("alien create", name="Zog", attack="Spit 2d10 ranged flame, Claws 3d10")
    await game.gm.must("alien edit", name="Zog", attack="Spit 4d10")
    assert (await game.sheet("Zog"))["attacks"] == [
        {"name": "Spit", "damage": "4d10", "kind": "ranged", "effect": "flame"},
        {"name": "Claws", "damage": "3d10", "kind": "melee"},
    ]


async def test_a_weapon_must_be_able_to_do_something(game):
    assert "never do any harm" in await game.gm.refusal("gear define", name="Dud", damage="-2d10")
    assert "never do any harm" in await game.gm.refusal(
        "alien create", name="Zog", attack="Pat 1d4-9"
    )
    await game.gm.must("gear define", name="Shrinker", damage="0", effect="shrunk")


async def test_asking_twice_for_a_starter_kit_asks_for_one(game):
    sheet = await game.one.tap(await game.one("char create", name="Rook"), "Surprise me")
    await game.one.tap(sheet, "Ask for a starter kit")
    assert "asked for gear already" in await game.one.stale(sheet, "Ask for a starter kit")


async def test_the_card_names_what_was_taken_as_a_remark_even_after_a_question(game):
    await game.one.make("Sarge")
    asked = await game.one("gear request", items="No. 2 pencil, grenades")
    assert "Taken as a remark: “No. 2 pencil”" in await game.one.tap(asked, "2")
    given = await game.gm.must("gear give", item='no helmet, "No. 2 pencil"', character="Sarge")
    assert "Taken as a remark: “no helmet”" in given
    assert await held(game) == [("No. 2 pencil", 1)]


async def test_the_card_shows_the_words_that_an_items_name_leaves_out(game):
    await game.one.make("Sarge")
    await game.gm.must("gear define", name="Обрез", damage="3d10", ammo=2)
    assert "Read “нож и обрез” as Обрез" in await game.one.must("gear request", items="нож и обрез")
    given = await game.gm.must("gear give", item="патроны на обрез", character="Sarge")
    assert "Read “патроны на обрез” as Обрез" in given
