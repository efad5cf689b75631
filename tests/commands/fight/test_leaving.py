"""Leaving a fight by every route, and coming back to it."""

import pytest


async def place_of(game, name):
    return next(each for each in await game.combatants() if each["name"] == name)


async def duel_in_a_thread(game):
    await game.one.make("Sarge", "smg, smg ammo")
    gm = game.thread(game.gm)
    await game.env.settle()
    await gm.must("alien spawn", name="Grey", count=1)
    await gm.must("init add", name="Sarge")
    await gm.must("init next")
    await gm.must("gm set", target="Sarge", item="smg", loaded=1)
    await gm.must("condition add", target="Sarge", name="held")
    return gm


@pytest.mark.parametrize("own_game", [False, True])
async def test_deleting_a_thread_ends_its_fight(game, own_game):
    if own_game:
        await game.gm.must("game start", name="Roswell")
        game.key = (await game.games())["Roswell"]["key"]
    gm = await duel_in_a_thread(game)
    game.env.backend.delete_channel(gm.channel.id)
    await game.env.settle()
    assert not {kind for kind, _ in await game.records()} & {"countdown", "combatant", "spawn"}
    assert "conditions" not in await game.sheet("Sarge")
    await game.one.must("gear reload")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gear reload", {}),
        ("gear hand", {"item": "smg", "to": "Prof"}),
        ("act", {"what": "first aid", "target": "Prof"}),
        ("init start", {"names": "Sarge"}),
    ],
)
async def test_a_refusal_names_the_other_fight_and_offers_to_leave_it(game, command, options):
    there = (await duel_in_a_thread(game)).channel
    await game.two.make("Prof")
    await game.gm.must("gm hp", target="Prof", change="-5")
    refused = await game.one(command, **options)
    assert refused.refused and f"Sarge is in a fight in <#{there.id}>" in refused
    await game.one.tap(refused, "Leave that fight")
    await game.one.must(command, **options)


@pytest.mark.parametrize(
    ("command", "options"),
    [("alien encounter", {}), ("check", {"skill": "str"}), ("gm rest", {"days": 1})],
)
@pytest.mark.usefixtures("quick_workers")
async def test_so_does_one_for_the_whole_party(game, command, options):
    there = (await duel_in_a_thread(game)).channel
    refused = await game.gm(command, **options)
    assert not refused.done and f"<#{there.id}>" in refused
    await game.gm.tap(refused, "Leave that fight")
    await game.gm.must(command, **options)


async def test_join_asks_to_leave_the_other_fight_so_that_rolls_agree(game):
    await game.duel()
    await game.gm.must("condition add", target="Sarge", name="blinded")
    gm, sarge, _ = game.elsewhere()
    lobby = await gm("alien spawn", name="Brute", count=1)
    joined = await sarge.tap(await sarge.tap(lobby, "Join"), "Leave that fight")
    assert joined.title == "Sarge joins the fight"
    assert [c["channel"] for c in await game.combatants() if c["name"] == "Sarge"] == [
        str(gm.channel.id)
    ]
    await gm.must("init set", name="Sarge", at=1)
    await gm.tap(lobby, "Begin")
    for seen in (await sarge("roll", dice="shooting"), await sarge("attack", target="Brute 1")):
        assert "difficulty 6" in seen


@pytest.mark.parametrize("route", ["neutral", "remove", "another fight"])
async def test_coming_back_gives_no_earlier_turn_and_ends_no_condition(game, route):
    await game.duel()
    for name in ("poisoned", "cover"):
        await game.gm.must("condition add", target="Prof", name=name)
    before = await place_of(game, "Prof")
    for _ in range(3):
        if route == "neutral":
            await game.two.must("init set", name="Prof", side="neutral")
        elif route == "remove":
            await game.gm.must("init remove", name="Prof")
        else:
            far = game.elsewhere()[2]
            await far.tap(await far("init start", names="Prof"), "Leave that fight")
            await far.must("init start", names="Prof")
            await far.must("init end")
        back = await game.two.must("init join")
        assert "Still at 5" in back and "(in cover) (poisoned)" in back
    now = await place_of(game, "Prof")
    assert (now["due_at"], now["conditions"]) == (before["due_at"], before["conditions"])


async def test_a_conditions_clock_stands_still_while_they_are_away(game):
    await game.duel()
    await game.gm.must("condition add", target="Prof", name="poisoned")  # ticks 1 to 16
    await game.gm.must("init remove", name="Prof")
    await game.gm.must("init set", name="Sarge, Grey 1", at=31)
    game.dice.script(initiative=[4])
    assert "Rolled 4" in await game.two.must("init join")
    assert (await place_of(game, "Prof"))["conditions"][0]["ends_at"] == 46


async def test_a_character_who_is_imported_again_is_found_and_offered_their_place(game):
    await game.duel()
    file = await (await game.two("char export")).file()
    await game.two.tap(await game.two("char delete", name="Prof"), "Delete")
    imported = await game.two("char import", file=("p.json", file))
    assert "100/100" in await game.gm.must("sheet", name="Prof")
    assert (await game.gm("gm hp", target="Prof", change="-5")).title == "Prof loses 5 HP"
    back = await game.two.tap(imported, "Prof: rejoin the fight")
    assert "5 Prof · 95/100" in back


@pytest.mark.usefixtures("quick_workers")
async def test_someone_who_has_left_keeps_their_turn_through_a_deletion_and_an_import(game):
    await game.duel()
    await game.gm.must("init remove", name="Prof")
    file = await (await game.gm("campaign export")).file()
    await game.two.tap(await game.two("char delete", name="Prof"), "Delete")
    await game.gm.tap(await game.gm("campaign import", file=("c.json", file)), "Replace")
    assert "Still at 5" in await game.two.must("init join")
