import pytest

HIT = [9, 2, 2, 2, 2, 2]
MISS = [2] * 6


async def test_one_attack_does_all_the_bookkeeping_in_one_request(game):
    await game.duel("rifle")
    await game.gm.must("alien edit", name="Grey 1", gear="steel helmet")
    game.dice.script(
        pool=[9, 8, 7, 2, 2, 2], location=[1], damage=[10, 4, 2, 10, 3], initiative=[7]
    )
    seen = await game.one("attack", target="grey 1", range="short")
    assert seen.title == "Sarge hits Grey 1 for 52"
    assert "Rifle, short range · difficulty 4" in seen
    assert "Grey 1 is badly hurt\nSarge: 29/30 loaded · new count 7" in seen
    assert "Tick 5 · Prof is up" in seen
    assert (seen.pings, len(seen.requests)) == ([game.two.id], 1)
    grey = await game.sheet("Grey 1")
    assert (grey["hp"], grey["gear"][0]["wear"]) == (48, 1)


async def test_a_new_target_is_two_taps_a_new_range_or_weapon_three_and_repeat_one(game):
    tracker = await game.duel("smg, knife")
    for change, expected in [
        (None, "SMG, medium"),
        ("Long", "SMG, long"),
        ("SMG burst", "SMG burst, long"),
        ("Knife", "Knife ·"),
    ]:
        panel = await game.one.tap(tracker, "Attack")
        assert panel.private
        panel = await game.one.tap(panel, change) if change else panel
        game.dice.script(pool=[2] * (5 if change == "Knife" else 6), initiative=[1])
        tracker = await game.one.tap(panel, "Grey 1")
        assert not tracker.private
        assert expected in tracker
    game.dice.script(pool=[2] * 5)
    assert "Knife ·" in await game.one.tap(tracker, "Repeat")
    assert (await game.sheet("Sarge"))["gear"][0]["fired"] == 7


async def test_a_five_round_burst(game):
    await game.duel()
    game.dice.script(pool=[9] * 6, location=[8, 1, 2, 4, 6], damage=[1, 2, 3] * 5)
    seen = await game.one("attack", target="Grey 1", burst=True)
    assert seen.title == "Sarge hits Grey 1 for 37"
    assert "5 of 5 land" in seen
    assert "Torso (8): (1, 2, 3) + 1 extra = 7\nHead (1): (1, 2, 3) = 6, ×2 = 12" in seen


async def test_a_grenade_from_the_menu_catches_friends_too(game):
    panel = await game.one.tap(await game.duel("grenade"), "Attack")
    panel = await game.one.tap(panel, "Grenade (HE)")
    game.dice.script(pool=HIT[:5], location=[8, 8], damage=[2] * 10)
    seen = await game.one.pick(panel, "blast", "Grey 1", "Prof")
    assert "Prof takes 10 · now 90/100" in seen
    assert "Grenade (HE) used up" in seen


async def test_reloading_is_one_tap_and_an_action(game):
    await game.duel()
    await game.gm.must("gm set", target="Sarge", item="SMG", loaded=1)
    game.dice.script(pool=MISS, initiative=[1, 9])
    tracker = await game.one("attack", target="Grey 1")
    assert "Repeat" not in tracker.buttons
    assert "empty" in await game.one.refusal("attack", target="Grey 1")
    assert "Prof is up" in await game.one.tap(tracker, "Reload")
    assert "SMG · 3d10, burst 5 · 30/30\n" in await game.one("sheet")


async def test_gear_reload_cannot_dodge_the_turn_order(game):
    await game.duel()
    game.dice.script(pool=MISS, initiative=[9])
    await game.one("attack", target="Grey 1")
    assert "isn't Sarge's turn" in await game.one.refusal("gear reload")


async def test_a_kill_ends_in_a_summary_with_pending_xp(game):
    await game.duel(hp=3)
    game.dice.script(pool=HIT)
    won = await game.one("attack", target="Grey 1")
    assert "The aliens are down!" in won
    assert not won.pings
    summary = await game.gm.tap(won, "End fight")
    assert "Sarge · 100/100 · 1 kill · 0.3 XP pending" in summary
    assert {kind for kind, _ in await game.records()} == {
        "spoils",
        "session",
        "character",
        "active",
        "alien",
    }
    assert (await game.gm.pick(summary, "rest", "7 days in hospital")).title == "7 days in hospital"
    form = await game.gm.tap(summary, "Wrap up the session")
    paid = await game.gm.tap(await game.gm.fill(form, "1,000"), "Confirm")
    assert "11.3 XP" in await game.one.tap(paid, "Spend my XP")


async def test_the_knocked_out_lose_their_turns_until_the_fight_ends(game):
    await game.duel("mace")
    game.dice.script(pool=HIT, save=[7, 7, 7, 7], initiative=[10])
    seen = await game.one("attack", target="Prof", weapon="mace")
    assert "knocked out" in seen
    assert "Tick 9 · Grey 1 is up" in seen
    assert "Coming round: Prof" in await game.gm("init end")
    assert "status" not in await game.sheet("Prof")


async def test_fire_burns_on_its_tick_and_goes_out_with_a_tap(game):
    await game.duel("flamer")
    await game.gm.must("gear give", item="extinguisher", character="Prof")
    await game.gm.must("settings", round_ticks=1)
    game.dice.script(
        pool=HIT, location=[8], damage=[1, 1, 1], rounds=[9], initiative=[10], harm=[2, 3, 4]
    )
    seen = await game.one("attack", target="Prof")
    assert "🔥 Prof burns: (2, 3, 4) = 9 · Prof is at 88/100" in seen
    game.dice.script(pool=[6, 2, 2, 2, 2], initiative=[10])
    out = await game.two.tap(seen, "Put out Prof")
    assert out.title == "Prof puts out the fire"
    assert "🔥" not in out


async def test_ending_a_fight_puts_fires_out_and_says_so(game):
    await game.duel("flamer")
    game.dice.script(pool=HIT, rounds=[9])
    await game.one("attack", target="Prof")
    assert "Fires put out: Prof" in await game.gm("init end")


async def test_the_gm_can_direct_an_alien_or_act_for_an_absent_player(game):
    tracker = await game.duel()
    assert "give their name too" in await game.gm.refusal("attack", target="Grey 1")
    game.dice.script(pool=MISS, initiative=[10, 10])
    acted = await game.gm.tap(await game.gm.tap(tracker, "Attack"), "Grey 1")
    assert "Dumb Luck" not in acted.buttons
    tracker = await game.gm.tap(acted, "Pass")
    assert (await game.one.tap(tracker, "Run aliens")).refused
    assert (await game.one.pick(tracker, "direct", "Grey 1")).refused
    panel = await game.gm.pick(tracker, "direct", "Grey 1")
    game.dice.script(pool=MISS)
    assert (await game.gm.tap(panel, "Prof")).title == "Grey 1 misses Prof"
    assert (await game.gm.tap(tracker, "Run aliens")).refused


async def test_a_servers_own_weapon_works_like_the_books(game):
    await game.gm.must("gear define", name="Zapper", damage="1D10 + 7", ammo=4, burst=2, kg=1)
    await game.duel("zapper, zapper ammo")
    game.dice.script(pool=[9, 9, 2, 2, 2, 2], location=[8, 8], damage=[1, 2])
    seen = await game.one("attack", target="Grey 1", burst=True)
    assert (seen.title, "2/4 loaded" in seen) == ("Sarge hits Grey 1 for 17", True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "Gray 1"}, "Did you mean Grey 1"),
        ({"target": "Sarge"}, "is the attacker"),
        ({"target": "Grey 1, Prof"}, "one target"),
        ({"target": "Grey 1", "weapon": "sword"}, "no weapon on Sarge"),
        ({"target": "Grey 1", "weapon": "fists", "burst": True}, "can't fire a burst"),
        ({"target": "Grey 1", "attacker": "Prof"}, "isn't Prof's turn"),
    ],
)
async def test_bad_attacks(game, options, cause):
    await game.duel()
    assert cause in await game.one.refusal("attack", **options)


async def test_a_horde_of_a_hundred_acts_in_one_readable_message(game):
    await game.one.make("Sarge", hp=100_000)
    game.dice.script(initiative=[1, 10, 10])
    lobby = await game.gm("alien spawn", name="Ankle-biter", count=99, shared_die=True)
    await game.one.tap(lobby, "Join")
    seen = await game.gm.tap(await game.gm.tap(lobby, "Begin"), "Run aliens")
    assert "of 99 hit" in seen.title
    assert f"Sarge takes {100_000 - (await game.sheet('Sarge'))['hp']}" in seen
    assert (len(seen.requests), seen.pings) == (1, [game.one.id])
    assert len(seen.text.splitlines()) < 40
    entry = await game.one.pick(await game.one("log"), "in full", "The aliens attack")
    assert "Ankle-biter" in await game.one.tap(entry, "More ▶")


async def test_the_fullest_panel_and_tracker_fit(game):
    kit = "pistol, shotgun, flamer, 2 pistol ammo, shotgun ammo, flamer ammo, knife, club, sword, "
    await game.one.make("Sarge", kit + "mace, extinguisher", hp=9999)
    await game.gm("alien spawn", name="Grey", count=90)
    for name in "ABC":
        await game.two.make(name, "pistol, pistol ammo, extinguisher", hp=9999)
    for name in ("Sarge", *"ABC"):
        await game.gm.must("init add", name=name, at=1)
        await game.gm.must("gm set", target=name, item="pistol", loaded=3, xp=9)
        await game.gm.must("hit", weapon="flamer", target=name)
    await game.gm.must("gm set", target="Sarge", item="shotgun", loaded=3)
    await game.gm.must("init set", name="Grey 1", at=1)
    tracker = await game.gm("init next")
    panel = await game.one.tap(await game.one.tap(tracker, "Attack"), "More ▶")
    assert {"◀ Back", "Reload Pistol", "Put out Sarge", "Fists", "Grey 6"} <= set(panel.buttons)
    assert "Put out A" in (await game.one.tap(panel, "Other…")).buttons
    assert "Run aliens" in (await game.one("char advance", hp=True)).buttons


async def test_the_summarys_controls_cover_a_fighter_who_is_not_the_active_character(game):
    await game.duel(hp=3)
    await game.one.make("Rookie")
    await game.gm.must("gm hp", target="Sarge", change="-1")
    game.dice.script(pool=HIT)
    summary = await game.gm.tap(await game.one("attack", target="Grey 1"), "End fight")
    await game.gm.pick(summary, "rest", "1 day on the go")
    form = await game.gm.tap(summary, "Wrap up the session")
    await game.gm.tap(await game.gm.fill(form, "0"), "Confirm")
    sarge = await game.sheet("Sarge")
    assert (sarge["hp"], sarge["xp_tenths"]) == (100, 13)


async def test_a_dead_alien_can_be_woken_with_one_hp(game):
    await game.duel()
    for status in ("dead", "awake"):
        await game.gm.must("gm status", target="Grey 1", status=status)
    assert (await game.sheet("Grey 1"))["hp"] == 1
