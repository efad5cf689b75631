"""Who may start a game where, and what comes into it."""

import discord

from tests.commands.game import PAPER


async def game_at(user):
    return (await user("game show")).title


OWN = "This is the server's own game"


async def test_a_channel_and_its_threads_become_a_game_with_a_gm_of_its_own(game, keeper):
    await game.one.make("Sarge")
    started = await keeper.must("game start", name="Den")
    assert not started.private and f"GM <@{keeper.id}>" in started
    player = game.thread(game.one.at(keeper.channel))
    await game.env.settle()
    assert [await game_at(each) for each in (keeper, player, game.one)] == ["Den", "Den", OWN]
    await player.must("char create", name="Sarge", stats=PAPER, hp=30)
    await keeper.must("gm hp", target="Sarge", change="-5")
    await game.gm.at(keeper.channel).must("gm hp", target="Sarge", change="-1")
    assert "24/30" in await player("sheet")
    assert (await game.sheet("Sarge"))["hp"] == 100
    assert "/game show says" in await player.refusal("gm hp", target="Sarge", change="1")
    assert "Only a GM" in await keeper.at(game.channel).refusal("gm hp", target="Sarge", change="1")
    assert "Den is a game of its own" in await keeper("log")


async def test_it_takes_a_right_in_that_very_place(game, keeper):
    assert "Manage Channels" in await game.one.refusal("game start", name="Mine")
    assert "Manage Channels" in await keeper.at(game.channel).refusal("game start", name="Mine")
    creator = game.thread(game.one)
    await game.env.settle()
    assert "made this thread" in await game.two.at(creator.channel).refusal("game start", name="X")
    await creator.must("game start", name="Mine", gm=game.two.actor)
    assert [await game_at(each) for each in (creator, game.one)] == ["Mine", OWN]
    await game.two.at(creator.channel).must("gear define", name="Anvil")
    await creator.refusal("gear define", name="Axe")


async def test_the_servers_gm_role_runs_every_game_and_a_games_role_only_that_one(game):
    wide, narrow = (game.guild.create_role(name) for name in ("Wide", "Narrow"))
    deputy, local = game.member("Deputy", roles=[wide]), game.member("Local", roles=[narrow])
    await game.gm.must("settings", gm_role=wide, skill_cap=5)
    rival = await game.guest_game()
    assert "skill_cap none" in await rival("settings")
    assert "Manage Server" in await rival.refusal("settings", gm_role=narrow)
    await game.gm.at(rival.channel).must("settings", gm_role=narrow)
    for user in (deputy, local):
        await user.at(rival.channel).must("gear define", name=user.actor.name)
    await local.refusal("gear define", name="Anvil")
    await deputy.must("game start", name="Theirs")
    assert {name: "guest" in each for name, each in (await game.games()).items()} == {
        "Rivals": True,
        "Theirs": False,
    }


async def test_a_category_takes_the_right_to_all_of_it(game):
    category, keeper = game.guild.create_category("Wing"), game.member("Keeper")
    rights = {keeper.actor: discord.PermissionOverwrite(manage_channels=True)}
    keeper = keeper.at(game.guild.create_text_channel("a", category=category, overwrites=rights))
    creator = game.thread(game.one.at(game.guild.create_text_channel("b", category=category)))
    role = game.guild.create_role("Builder", permissions=discord.Permissions(manage_channels=True))
    builder = game.member("Builder", roles=[role])
    await game.env.settle()
    for user in (keeper, creator):
        assert "for that category" in await user.refusal("game start", name="X", category=True)
    assert "isn't in a category" in await builder.refusal("game start", name="X", category=True)
    await builder.at(creator.channel).must("game start", name="Wing", category=True)
    later = game.two.at(game.guild.create_text_channel("c", category=category))
    await game.env.settle()
    found = [await game_at(each) for each in (keeper, creator, later, game.two)]
    assert found == ["Wing", "Wing", "Wing", OWN]
    # As just after connecting: it must not be taken for the server's own game.
    guild = game.env.bot.get_guild(game.guild.id)
    guild._remove_channel(guild.get_thread(creator.channel.id).parent)
    assert "can't tell which game" in await creator.refusal("roll", dice="8")


async def test_games_never_overlap(game):
    category = game.guild.create_category("Wing")
    gm = game.gm.at(game.guild.create_text_channel("a", category=category))
    creator = game.thread(game.one.at(gm.channel))
    await game.env.settle()
    await creator.must("game start", name="Hidden")
    for user, options in ((creator, {}), (gm, {}), (gm, {"category": True})):
        refusal = await user.refusal("game start", name="X", **options)
        assert "another game" in refusal and "Hidden" not in refusal
    await game.gm.must("game start", name="Table")
    inner = game.thread(game.two)
    await game.env.settle()
    assert "another game" in await inner.refusal("game start", name="X")


async def test_nobody_hides_someone_elses_fight(game, keeper):
    player = game.thread(game.one.at(keeper.channel))
    await game.env.settle()
    await player.must("init start")
    for user in (keeper, game.gm.at(keeper.channel)):
        assert "Someone else has a fight" in await user.refusal("game start", name="X")
    await player.must("init end")
    await game.one.make("Sarge")
    await keeper.must("init start")
    await game.one.at(keeper.channel).must("init join")
    assert "Someone else has a fight" in await keeper.refusal("game start", name="X")


async def test_a_fight_that_the_bot_could_not_see_is_played_to_its_end(game, keeper):
    await game.one.make("Sarge")
    player = game.thread(game.one.at(keeper.channel))
    await game.env.settle()
    tracker = await player.must("init start", names="Sarge")
    guild = game.env.bot.get_guild(game.guild.id)
    thread = guild.get_thread(player.channel.id)
    guild._remove_thread(thread)  # as when it is archived
    await keeper.must("game start", name="Den")
    guild._add_thread(thread)
    assert "Sarge passes" in await player.tap(tracker, "Pass")
    await keeper.at(player.channel).refusal("gm hp", target="Sarge", change="-1")
    await player.must("init end")
    assert await game_at(player) == "Den"


async def test_the_starters_own_fight_comes_along(game):
    tracker = await game.duel()
    started = await game.gm.must("game start", name="Table")
    assert "Your fight came along" in started
    assert not await game.combatants()
    assert "from another game" in await game.one.stale(tracker, "Pass")
    assert "Sarge passes" in await game.one.tap(started, "Pass")
    assert (await game.sheet("Sarge"))["hp"] == 100
    game.key = (await game.games())["Table"]["key"]
    assert [each["name"] for each in await game.combatants()] == ["Grey 1", "Sarge", "Prof"]


async def test_nobody_gains_a_sheet(game, keeper):
    one, two, gm = (each.at(keeper.channel) for each in (game.one, game.two, game.gm))
    await one.make("Sarge", "smg")
    await two.make("Prof")
    await game.gm.make("Absent")
    await one.must("alien create", name="Zog")
    originals = [await game.sheet(name) for name in ("Sarge", "Prof")]
    offer = await keeper.must("game start", name="Den")
    assert "Prof and Sarge" in offer and "Absent" not in offer
    assert "None of those is yours" in await keeper.stale(offer, "Copy in")
    for user in (keeper, one):
        assert "server's GMs can move" in await user.stale(offer, "Move in")
    await keeper.refusal("char export", name="Sarge")

    assert (await one.tap(offer, "Copy in")).title == "Copied in Sarge"
    assert "Sarge is here already" in await one.stale(offer, "Copy in")
    assert "SMG" in await one("sheet")
    assert (await keeper("char delete", name="Sarge")).title == "Delete Sarge?"
    await keeper.must("gm set", target="Sarge", owner=keeper.actor)
    await keeper.refusal("alien show", name="Zog")
    assert [await game.sheet(name) for name in ("Sarge", "Prof")] == originals
    await keeper.must("undo")
    await keeper.must("undo")
    assert (await gm.tap(offer, "Copy in")).title == "Copied in Prof and Sarge"


async def test_their_present_gm_moves_them_and_nothing_returns(game, keeper):
    await game.one.at(keeper.channel).make("Sarge")
    await game.two.at(keeper.channel).make("Prof")
    await game.two.must("init start", names="Prof")
    await game.gm.must("gm hp", target="Sarge", change="-1")
    offer = await keeper.must("game start", name="Den")
    moved = await game.gm.at(keeper.channel).tap(offer, "Move in")
    assert moved.title == "Moved in Sarge" and "in a fight: Prof" in moved
    assert "nothing to undo" in await keeper.refusal("undo")
    await game.gm.refusal("undo")
    await game.one.refusal("sheet", name="Sarge")
    assert "99/100" in await game.one.at(keeper.channel)("sheet")
    await keeper.tap(await keeper("game end"), "End the game")
    await game.one.at(keeper.channel).refusal("sheet", name="Sarge")


async def test_undo_sends_nobody_to_a_channel_that_has_left(game, keeper):
    await game.one.make("Sarge")
    await game.gm.at(keeper.channel).must("gm hp", target="Sarge", change="-1")
    assert "First use /undo in" in await game.gm.refusal("undo")
    await keeper.must("game start", name="Den")
    assert "has since left this game" in await game.gm.refusal("undo")


async def test_an_invasion_goes_with_its_channel_only_for_a_gm_of_the_server(game, keeper):
    await game.one.make("Sarge")
    plan = await game.gm("alien invasion")
    scene = await game.gm.tap(plan, "Scene 1")
    game.dice.script(pool=[9] * 99)
    await game.gm.tap(scene, "Roll for everyone left")
    game.dice.queues.clear()
    before = (await game.gm("alien invasion")).text
    await game.gm.must("game start", name="Den")
    assert (await game.gm("alien invasion")).text == before

    secret = (await game.gm.at(keeper.channel)("alien invasion")).text
    await keeper.must("game start", name="Rivals")
    assert (await keeper("alien invasion")).text.splitlines()[0] != secret.splitlines()[0]
