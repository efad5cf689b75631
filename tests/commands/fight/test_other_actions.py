"""/act, first aid, handing over, sides and loot."""


async def test_a_turn_shows_at_most_five_buttons_and_a_plain_name_just_one(game):
    await game.duel("smg, smg ammo, extinguisher")
    await game.gm.must("condition add", target="Sarge", name="on fire")
    game.dice.script(initiative=[1], pool=[2] * 6)
    tracker = await game.one("attack", target="Grey 1")
    assert tracker.buttons[-5:] == ["Repeat", "Attack", "Put out Sarge", "Other…", "Pass"]
    assert "Reload" in (await game.one.tap(tracker, "Other…")).buttons
    gm, _, _ = game.elsewhere()
    assert (await gm("init start", names="Ann")).buttons == ["Pass"]


async def test_anything_can_be_done_with_a_roll_and_dumb_luck(game):
    await game.duel()
    game.dice.script(pool=[1, 2, 2, 2, 2, 9, 9, 2, 2, 2], initiative=[8])
    done = await game.one("act", what="kicks the **table**", roll="athletics", target="Grey 1")
    assert "Sarge: kicks the **table**\nTarget: Grey 1\nREF 5 + Athletics 0" in done
    assert ("Botch" in done, "Prof is up" in done) == (True, True)
    lucky = await game.one.tap(done, "Dumb Luck")
    assert ("2 successes" in lucky, "new count 8" in lucky) == (True, True)
    assert "botches" not in await game.sheet("Sarge")
    form = await game.two.tap(await game.two.tap(lucky, "Other…"), "Something else")
    assert (await game.two.fill(form, "hides", "")).title == "Prof: hides"


async def test_words_that_have_rules_get_them_or_a_question(game):
    await game.duel()
    asked = await game.one("act", what="take cover behind the bins")
    assert (await game.one.tap(asked, "Take cover")).title == "Sarge is in cover"
    await game.gm.must("undo")
    asked = await game.one("act", what="Dodge the question")
    assert (await game.one.tap(asked, "Just my words")).title == "Sarge: Dodge the question"


async def test_first_aid_is_one_try_between_rests_in_a_fight_or_out(game):
    await game.one.make("Sarge")
    await game.two.make("Prof")
    assert "isn't hurt" in await game.two.refusal("act", what="first aid", target="Sarge")
    await game.gm.must("gm hp", target="everyone", change="-100")
    await game.gm.must("gm hp", target="Prof", change="10")
    assert "can't" in await game.one.refusal("act", what="first aid", target="Sarge")
    game.dice.script(pool=[2] * 7 + [9, 9] + [2] * 5)
    failed = await game.two("act", what="first aid", target="Sarge")
    assert (await game.two.tap(failed, "Dumb Luck")).title == "Prof patches up Sarge for 2 HP"
    assert "already" in await game.two.refusal("act", what="first aid", target="Sarge")
    await game.gm.must("gm rest", days=1)
    await game.two.must("act", what="first aid", target="Sarge")


async def test_handing_over_keeps_wear_and_rounds_and_minds_the_load(game):
    await game.one.make("Sarge", "2 pistols, kevlar vest, anvil (50 kg)")
    await game.two.make("Prof", "barrel (20 kg)")
    await game.gm.must("gm set", target="Sarge", item="pistol", loaded=4)
    await game.gm.must("gm set", target="Sarge", item="kevlar vest", av=7)
    await game.one.must("gear hand", item="pistol", to="Prof")
    await game.one.must("gear hand", item="kevlar vest", to="Prof")
    assert "4/15" in await game.one("sheet")
    _, pistol, vest = (await game.sheet("Prof"))["gear"]
    assert ("fired" in pistol, vest["wear"], "worn" in vest) == (False, 3, False)
    assert "can carry 60" in await game.one.refusal("gear hand", item="anvil", to="Prof")
    assert "only 1" in await game.one.refusal("gear hand", item="pistol", to="Prof", count=2)


async def test_in_a_fight_handing_over_takes_the_turn(game):
    await game.duel()
    await game.gm.must("gear give", item="club", character="Prof")
    assert "isn't Prof's turn" in await game.two.refusal("gear hand", item="club", to="Sarge")
    _, _, far = game.elsewhere()
    assert "are in a fight in" in await far.refusal("gear hand", item="club", to="Sarge")
    game.dice.script(initiative=[9])
    assert "Prof is up" in await game.one("gear hand", item="smg ammo", to="Prof")


async def test_an_ally_never_turns_on_the_party_or_a_neutral(game):
    await game.duel()
    await game.gm.must("alien spawn", name="Civilian", count=1)
    await game.gm.must("init add", name="Dog", at=50)
    await game.gm.must("init set", name="Dog", side="party")
    game.dice.script(initiative=[1])
    await game.gm.must("alien spawn", name="Police officer", count=1)
    tracker = await game.gm("gm status", target="Grey 1", status="dead")
    assert (await game.gm.tap(tracker, "Run allies")).title == "Police officer 1 passes"


async def test_a_side_is_for_a_gm_or_the_owner_and_the_fled_can_return(game):
    await game.duel()
    assert "Only its owner" in await game.one.refusal("init set", name="Grey 1", side="party")
    await game.one.must("act", what="run away")
    assert "The party is beaten!" in await game.two("init set", name="Prof", side="neutral")
    back = await game.one("init join")
    assert ("Sarge joins the fight" in back, "beaten" in back) == (True, False)
    assert "with the aliens" in await game.two("init set", name="Prof", side="aliens")


async def test_someone_who_has_fled_cannot_be_attacked(game):
    await game.duel()
    await game.one.must("act", what="run away")
    await game.gm.must("init set", name="Grey 1", at=1)
    assert "have left the fight" in await game.gm.refusal(
        "attack", attacker="Grey 1", target="Sarge"
    )


async def test_people_stay_out_of_rests_and_xp(game):
    await game.duel()
    await game.gm.must("alien spawn", name="Soldier", count=1)
    await game.gm.must("gm set", target="Soldier 1", max_hp=1, hp=1)
    game.dice.script(pool=[9] * 6, damage=[9] * 3, location=[1])
    assert "Soldier 1 (dead)" in await game.one("attack", target="Soldier 1")
    assert "kills" not in await game.sheet("Sarge")
    assert "Soldier" not in await game.gm("gm rest", days=1)


async def test_an_alien_with_a_weapon_grows_no_natural_one(game):
    await game.gm.must("alien create", name="Deputy", gear="pistol")
    assert "attacks" not in await game.sheet("Deputy")


async def test_loot_runs_out_and_undo_puts_it_back(game):
    await game.duel(gear="club", attack="Zapper 3d10+1 ranged stun")
    given = await game.gm("gear give", item="zapper, death ray", character="Prof")
    assert ("3d10+1, ranged, stun" in given, "5d10, ranged" in given) == (True, True)
    assert "3d10" not in await game.one("gear request", items='"Zapper"')
    await game.gm.must("gm status", target="Grey 1", status="dead")
    summary = await game.gm("init end")
    assert "Only a GM" in await game.one.stale(summary, "Loot")
    panel = await game.gm.tap(summary, "Loot")
    await game.gm.pick(panel, "takes…", "Zapper")
    assert "has taken that" in await game.gm.pick(panel, "takes…", "Zapper")
    await game.gm.must("undo")
    assert not (await game.gm.pick(panel, "takes…", "Zapper")).refused


async def test_a_hit_and_a_change_of_hp_take_several_targets(game):
    await game.duel()
    game.dice.script(location=[8, 1], damage=[2, 3, 4, 5, 4, 6, 1])
    hit = await game.gm("hit", damage="2d10", target="Sarge and Prof")
    assert "Sarge takes 5 · now 95/100\nProf takes 18 · now 82/100" in hit
    changed = await game.gm("gm hp", target="Sarge, Prof, Grey 1", change="-1d6")
    assert "Sarge loses 4 HP · now 91/100" in changed
    assert ("Grey 1 is hurt" in changed, "99" in changed) == (True, False)
    assert "Only its owner" in await game.one.refusal("hit", damage="1d4", target="Sarge, Prof")
    asked = await game.gm("gm hp", target="Sarge", change="2d4")
    assert asked.buttons[:2] == ["It hurts", "It heals"]


async def test_a_players_own_alien_cannot_arm_or_heal_a_character(game):
    await game.one.make("Sarge")
    await game.gm.must("gm hp", target="Sarge", change="-50")
    await game.one.must("alien create", name="Mule", gear="knife")
    game.dice.script(initiative=[1, 9])
    await game.one.must("init start", names="Mule, Sarge")
    assert "Only a GM" in await game.one.refusal(
        "gear hand", item="knife", to="Sarge", character="Mule"
    )
    assert "Only a GM" in await game.one.refusal("act", what="first aid", target="Sarge")
