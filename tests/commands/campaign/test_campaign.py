"""Between fights: gear, healing, XP and settings."""

import pytest

from bot.cards.rulebook.topics import TOPICS

LIST = "smg, 2 spare smg ammo, flak jacket, rubber chicken"


async def test_a_campaign_of_four_characters(game):
    gm, party = (
        game.gm,
        {"Ace": game.one, "Bo": game.two, "Cy": game.member("3"), "Di": game.member("4")},
    )
    for name, user in party.items():
        game.dice.script(6, 5, 2, 4, 3, 7, *[10] * 6, 1, 2)  # BLD 2 × WIL 3 dice, INT 4 / 2 dice
        draft = await user.tap(await user("char create", name=name), "Keep these, roll HP")
        await user.tap(await user.pick(draft, "action", "Shooting"), "Done")
        await gm.tap(await user("gear request", items=LIST), "Approve all")
        assert "60/60 HP" in (sheet := await user("sheet"))
        assert "Load 4 of 60 kg" in sheet

    game.dice.script(8, 9, 9, 9)  # 27 + 5 on a flak jacket
    await gm("hit", weapon="Rifle", target="Ace")
    await gm("gm hp", target="Bo", change="-51")
    await gm("gm hp", target="Cy", change="-99")
    await gm("gm status", target="Di", status="dead")
    game.dice.script(1, 2, 3, 4, 5, 6)
    await game.one("roll", dice="shooting-2")

    game.dice.script(5, 2, 2, 1, 1)
    await gm("gm rest", days=1, care="hospital")
    game.dice.script(9, 3, 4, 10, 10)
    rested = await gm("gm rest", days=1, care="hospital")
    assert "Ace 53 → 60/60" in rested
    assert "Bo 13 → 20/60\n1 day, intensive care: 3 4" in rested
    assert "Cy 2 → 22/60" in rested
    assert rested.text.count("Di") == rested.text.count("Left out, as dead: Di") == 1

    proposal = await gm("gm wrap-up", saved=350)
    assert "Ace: 5.5 XP = 1 for survival + 0.5 for botches + 4 for people saved" in proposal
    assert "Left out, as dead: Di" in proposal
    assert "xp_tenths" not in await game.sheet("Ace")
    await gm.tap(proposal, "Confirm")

    game.dice.script(8)
    await party["Ace"].must("char advance", stat="STR")
    await party["Bo"].must("char advance", skill="Shooting", hp=True)
    await party["Cy"].must("char advance", skill="Medical", levels=2)
    ace, bo, cy = [await game.sheet(name) for name in ("Ace", "Bo", "Cy")]
    assert (ace["xp_tenths"], ace["stats"]["STR"], ace["max_hp"], ace["gear"][2]["wear"]) == (
        5,
        7,
        60,
        1,
    )
    assert (bo.get("xp_tenths"), bo["skills"], bo["hp"], bo["max_hp"]) == (
        None,
        {"Shooting": 4},
        28,
        68,
    )
    assert (cy["xp_tenths"], cy["skills"]["Medical"], "botches" in ace) == (10, 2, False)


async def test_fifty_awards_of_a_tenth_buy_a_stat_point(game):
    await game.one.make("Sarge")
    for _ in range(49):
        await game.gm.must("gm xp", amount=0.1)
    assert "has 4.9" in await game.one.refusal("char advance", stat="BLD")
    await game.gm.must("gm xp", amount=0.1, target="Sarge", reason="a good pun")
    assert "BLD 4 → 5" in await game.one("char advance", stat="BLD")


async def test_a_gm_trims_a_wrap_up_and_it_pays_once(game):
    await game.one.make("Sarge")
    await game.two.make("Prof")
    game.dice.script(1, 2, 2)
    await game.one("roll", dice="app")
    replaced = await game.gm("gm wrap-up")
    proposal = await game.gm.pick(await game.gm("gm wrap-up"), "Who", "Sarge")
    await game.gm.tap(await game.gm.pick(proposal, "What", "Survival"), "Confirm")
    assert (await game.gm.tap(replaced, "Confirm")).refused
    sarge, prof = await game.sheet("Sarge"), await game.sheet("Prof")
    assert (sarge["xp_tenths"], sarge.get("botches"), prof.get("xp_tenths")) == (10, 1, None)


async def test_a_gm_approves_part_of_a_request(game):
    await game.one.make("Sarge")
    first = await game.one("gear request", items=LIST)
    asked = await game.one("gear request", items="11 mg")
    assert "too much" in asked
    assert (await game.gm.tap(first, "Approve all")).refused
    assert "can carry 60 kg" in await game.gm.tap(asked, "Approve all")
    assert "gear" not in await game.sheet("Sarge")
    assert "Refused: SMG ammo ×2" in await game.gm.pick(asked, "only", "SMG", "rubber")
    assert [item["name"] for item in (await game.sheet("Sarge"))["gear"]] == [
        "SMG",
        "rubber chicken",
    ]


async def test_without_approval_gear_comes_at_once(game):
    await game.one.make("Sarge")
    await game.gm.must("settings", gear_approval=False)
    assert (await game.one("gear request", items="sword")).title == "Sarge gets Sword"


async def test_wearing_dropping_and_reloading(game):
    await game.one.make("Sarge", LIST)
    assert "No REF penalty" in await game.one("gear remove", item="flak jacket")
    assert "+1 difficulty" in await game.one("gear wear", item="flak jacket")
    assert "isn't armor" in await game.one.refusal("gear wear", item="rubber chicken")
    assert "already full" in await game.one.refusal("gear reload", item="smg")
    await game.gm.must("gm set", target="Sarge", item="smg", loaded=4)
    assert "1 spare · 4 rounds thrown out" in await game.one("gear reload")
    assert "Load 3 of 60" in await game.one("gear drop", item="smg ammo")
    assert await game.one.offers("gear drop", "item", "chick") == ["rubber chicken"]
    assert await game.one.offers("gear request", "items", "smg, 2 pistol a") == [
        "smg, 2 Pistol ammo"
    ]


async def test_a_servers_own_armor_and_items(game):
    await game.gm.must("gear define", name="Tin Trousers", av=7, covers="legs and left arm", kg=3)
    await game.gm.must("gear define", name="Anvil", kg=20)
    await game.one.make("Sarge", "tin trousers, 2 anvils")
    await game.gm.must("gear define", name="Anvil", delete=True)
    sheet = await game.one("sheet")
    assert "Left arm, legs: Tin Trousers 7" in sheet
    assert "Load 43 of 60" in sheet
    assert "not a location" in await game.gm.refusal("gear define", name="Hat", av=1, covers="hair")
    assert "can carry 40" in await game.gm.refusal("gm set", target="Sarge", stats="STR 4")


async def test_a_gm_overrides_anything(game):
    await game.one.make("Sarge", "kevlar vest")
    options = {"stats": "REF 12", "skills": "Shooting 0, Law 2", "max_hp": 50, "hp": 7, "xp": 1.5}
    await game.gm.must(
        "gm set", target="Sarge", owner=game.two.actor, item="Kevlar Vest", av=3, **options
    )
    sheet = await game.sheet("Sarge")
    assert (sheet["stats"]["REF"], sheet["skills"], sheet["hp"], sheet["max_hp"]) == (
        12,
        {"Law": 2},
        7,
        50,
    )
    assert (sheet["xp_tenths"], sheet["gear"][0]["wear"], sheet["owner"]) == (
        15,
        7,
        str(game.two.id),
    )
    assert "new score" in await game.gm.refusal("gm set", target="Sarge", stats="REF +1")
    assert "no active character" in await game.one.refusal("roll", dice="ref")


async def test_settings_apply_from_now_on_and_never_reroll_a_sheet(game):
    await game.one.make("Sarge", skills="Shooting 9")
    before = await game.sheet("Sarge")
    await game.gm.must("settings", hit_points="sum", skill_cap=5, luck_minutes=45)
    assert await game.sheet("Sarge") == before
    game.dice.script(6, 5, 4, 7, 4, 3)
    assert "HP 8d10" in await game.two("char create", name="Prof")
    assert "45 minutes" in await game.one("rules", topic="luck")


async def test_the_gm_role_makes_gms_but_cannot_change_itself(game):
    role = game.guild.create_role("Referee")
    referee = game.member("Referee", roles=[role])
    await game.env.settle()
    assert "Only a GM" in await referee.refusal("settings", skill_cap=5)
    await game.gm.must("settings", gm_role=role)
    assert "Manage Server" in await referee.refusal("undo")
    await referee.must("settings", skill_cap=5)
    assert "Manage Server" in await referee.refusal("settings", gm_role=role)
    await game.gm.must("settings", gm_role=game.guild.default_role)
    assert "Only a GM" in await referee.refusal("settings", skill_cap=6)


async def test_every_rule_tells_book_from_ruling_and_fits(game):
    for topic in TOPICS:
        seen = await game.one.must("rules", topic=topic)
        assert seen.text.index("The book") < seen.text.index("Our rulings")
        assert "Shortened" not in seen
    assert "Rifle 3d10+5, burst 3 · 30 ammo · 4 kg" in await game.one("rules", topic="weapons")
    assert "Attack 1–75: Strike · 76–97: Fling" in await game.one("rules", topic="random")
    assert (await game.one("rules", topic="armour")).title == "Armor"


async def test_help_offers_play_then_five_steps_and_its_examples_roll(game):
    await game.one.make("Sarge")
    seen = await game.one("help")
    _, first, _, *steps = seen.text.splitlines()
    assert first.startswith("/play") and [line[0] for line in steps[:5]] == list("12345")
    notation = await game.one.tap(seen, "How to write a roll")
    examples = notation.markdown.split("`")[1::2]
    assert len(examples) > 8
    for example in examples:
        await game.one.must("roll", dice=example)
    assert "Hospital" in await game.one.pick(notation, "rule", "Healing")


async def test_people_saved_stay_pending_until_paid_or_discarded(game):
    await game.one.make("Sarge")
    unticked = await game.gm.pick(await game.gm("gm wrap-up", saved=250), "What", "Survival")
    assert "The people saved stay pending" in await game.gm.tap(unticked, "Confirm")
    assert "1 XP · 3 pending" in await game.one("sheet")

    unticked = await game.gm.pick(await game.gm("gm wrap-up"), "What", "Survival")
    await game.gm.tap(await game.gm.tap(unticked, "Discard the people saved"), "Confirm")
    assert "pending" not in await game.one("sheet")
    await game.gm.must("undo")

    paid = await game.gm.tap(await game.gm("gm wrap-up", saved=1), "Confirm")
    assert "5 XP = 1 for survival + 4 for people saved" in paid
    assert "pending" not in await game.one("sheet")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm xp", {"amount": 1}),
        ("gm rest", {"days": 1}),
        ("gm wrap-up", {}),
        ("gm hp", {"change": "-1"}),
    ],
)
async def test_everyone_is_the_party(game, command, options):
    await game.one.make("Spare")
    await game.one.make("Sarge")
    await game.elsewhere()[2].make("Far")
    seen = await game.gm.must(command, target="everyone", **options)
    affected = seen.text.partition("Left out")[0]
    assert [name in affected for name in ("Sarge", "Spare", "Far")] == [True, False, False]
    both = await game.gm.must(command, target="everyone, Far", **options)
    assert [name in both for name in ("Sarge", "Spare", "Far")] == [True, False, True]


async def test_levels_buys_that_many_stat_points_or_hp_dice(game):
    await game.one.make("Sarge")
    await game.gm.must("gm xp", amount=16)
    assert "STR 6 → 8" in await game.one("char advance", stat="STR", levels=2)
    assert "STR would be 11" in await game.one.refusal("char advance", stat="STR", levels=3)
    game.dice.script(4, 7)
    assert "HP 100 + 4 + 7 rolled = 111" in await game.one("char advance", hp=True, levels=2)
    assert "xp_tenths" not in await game.sheet("Sarge")
