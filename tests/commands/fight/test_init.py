from bot.playground.simulator import components


async def test_the_worked_example_with_plain_names(game):
    game.dice.script(1, 3, 3)
    seen = await game.one("init start", names="A, B, C")
    assert "Tick 1 · A is up" in seen
    assert " 1 ▸ A\n 3 B\n 3 C" in seen
    for face, expected in [
        (2, "3 · A, B and C are"),
        (1, "3 · B and C are"),
        (4, "3 · C is"),
        (10, "4 · A is"),
        (5, "7 · B is"),
    ]:
        game.dice.script(face)
        seen = await game.one("init next")
        assert f"Tick {expected} up" in seen
    assert " 1 ▸ B\n 3 A\n 7 C" in seen


async def test_join_begin_and_pass_ping_whoever_is_newly_up_once(game):
    await game.one.make("Sarge")
    lobby = await game.gm("init start")
    game.dice.script(2, 2)
    await game.one.tap(lobby, "Join")
    assert "Player 2 joins" in await game.two.tap(
        await game.two.tap(lobby, "Join"), "Join as a name"
    )
    assert "already in" in await game.one.tap(lobby, "Join")
    assert (await game.one.tap(lobby, "Begin")).refused
    begun = await game.gm.tap(lobby, "Begin")
    assert begun.pings == [game.one.id, game.two.id]
    assert (await game.gm("init show")).pings == []

    # Both act from the same message, in either order.
    game.dice.script(9, 3)
    assert (await game.two.tap(begun, "Pass", 1)).pings == []
    assert (await game.one.tap(begun, "Pass", 0)).pings == [game.one.id]


async def test_late_double_and_other_peoples_presses_change_nothing(game):
    tracker = await game.duel()
    before = await game.dump()
    assert "Only Sarge's player" in await game.two.tap(tracker, "Pass")
    assert "isn't your turn. Sarge is up" in await game.two.refusal("init next")
    assert await game.dump() == before
    game.dice.script(10)
    await game.one.tap(tracker, "Pass")
    before = await game.dump()
    for user in (game.one, game.gm):
        late = await user.tap(tracker, "Pass")
        assert late.refused
        assert "Prof is up" in late
    assert await game.dump() == before


async def test_an_old_fights_buttons_do_not_reach_a_new_one(game):
    old = await game.one("init start", names="A")
    await game.one("init end")
    await game.one("init start", names="A")
    assert "fight is over" in await game.one.tap(old, "Pass")


async def test_add_set_and_remove_never_skip_anyone(game):
    game.dice.script(1, 1, 6)
    await game.one("init start", names="A, B, C")
    assert "Tick 1 · A, B and D are up" in await game.one("init add", name="D", at=1)
    assert "Tick 1 · B and D are up" in await game.one("init remove", name="a")
    assert "Tick 1 · D is up" in await game.one("init set", name="B", at=4)
    assert "Tick 4 · B is up" in await game.one("init remove", name="D")
    assert "already in" in await game.one.refusal("init add", name=" b ")
    assert "already a fight" in await game.one.refusal("init start")


async def test_a_thread_has_its_own_fight(game):
    created = game.env.backend.create_thread(game.channel.id, "side", game.one.id)
    await game.env.settle()
    thread = next(each for each in game.channel.threads if each.id == created.id)
    await game.one("init start", names="Upstairs")
    await game.one.at(thread).must("init start", names="Downstairs")
    await game.one.at(thread).must("init end")
    assert "Upstairs is up" in await game.one("init show")


async def test_a_character_enters_only_by_its_owners_hand(game):
    await game.one.make("Sarge")
    assert "Only Sarge's player" in await game.two.refusal("init start", names="sarge, Thug")
    assert "Sarge · 100/100" in await game.gm("init start", names="sarge, Thug")


async def test_the_fight_goes_on_when_a_character_is_renamed_imported_over_or_deleted(game):
    await game.duel()
    file = await (await game.two("char export")).file()
    assert "Major is up" in await game.one("char edit", name="Major")
    await game.gm("gm hp", target="Prof", change="-30")
    asked = await game.gm("char import", file=("prof.json", file))
    assert "Prof · 100/100" in await game.gm.tap(asked, "Replace")
    tracker = await game.one.tap(await game.one("char delete", name="Major"), "Delete")
    assert tracker.buttons == ["Pass"]
    game.dice.script(10)
    assert "Prof is up" in await game.one.tap(tracker, "Pass")


async def test_a_hundred_combatants_fit_and_whoever_is_up_is_shown(game):
    names = [f"{'_' * 55}{number}" for number in range(99)]
    game.dice.script(initiative=[5] * 99 + [1])
    seen = await game.one("init start", names=", ".join([*names, "Last"]))
    assert "Last is up" in seen
    assert "90 more to come" in seen
    assert "limit is 100" in await game.one.refusal("init add", name="More")
    listing = await game.two.tap(seen, "Full order")
    assert listing.private
    assert names[19] in await game.two.tap(listing, "More ▶")
    game.dice.script(10)
    crowd = await game.one("init next")
    assert "and 97 more are up" in crowd
    assert len(list(components(crowd.message.components))) <= 40


async def test_another_channel_is_no_way_round_the_fight(game):
    await game.duel()
    other = game.guild.create_text_channel("other")
    gm, player = game.gm.at(other), game.one.at(other)
    await gm.must("gm set", target="Sarge", item="smg", loaded=1)
    assert f"a fight in <#{game.channel.id}>" in await player.refusal("gear reload")
    assert "already in Sarge's fight" in await player.refusal("char edit", name="Grey 1")
    await gm.must("gm status", target="Sarge", status="knocked out")
    assert "one fight at a time" in await player.refusal("init start", names="Sarge")
    assert (await game.sheet("Sarge"))["status"] == "knocked out"
    assert (await game.two("init next")).pings == [game.two.id]


async def test_deleting_a_downed_character_does_not_stand_them_up(game):
    await game.duel()
    assert "taken in this channel's fight" in await game.two.refusal("char create", name="grey 1")
    await game.gm("gm status", target="Sarge", status="down")
    await game.one.tap(await game.one("char delete", name="Sarge"), "Delete")
    assert "Sarge" not in await game.gm("init show")


async def test_a_character_who_is_deleted_and_imported_again_takes_their_place_back(game):
    await game.duel()
    file = await (await game.two("char export")).file()
    await game.two.tap(await game.two("char delete", name="Prof"), "Delete")
    await game.two.must("char import", file=("prof.json", file))
    assert " 5 Prof · 100/100" in await game.two("init join")
    assert "already in this fight" in await game.two.refusal("init join")
    await game.gm.must("undo")
    assert " 3 Prof · 100/100" in await game.gm("init add", name="Prof", at=3)
