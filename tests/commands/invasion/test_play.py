"""/play: who may start it, what the bot does in a GM's place, and what it never gives away."""

import json
import re
from itertools import product

import pytest

from bot.playground.simulator import buttons_of
from tests.commands.invasion.evening import DAY, Table, leaks, play_at_random, play_sensibly

pytestmark = pytest.mark.usefixtures("quick_workers")


async def evening_of(game):
    return next(body for (kind, _), body in (await game.records()).items() if kind == "evening")


@pytest.fixture
async def table(game):
    """The server's GM has opened it, and both players have joined with no characters."""
    table = Table(game, [game.gm], seed=1)
    await table.open()
    table.players = [game.one, game.two]
    await table.join(game.one, game.two)
    return table


async def skip_to(game, title):
    return await game.gm.pick(await game.gm("alien invasion"), "skip to", title)


async def begun(game, title="Fight the boss"):
    return await game.one.tap(await skip_to(game, title), "Begin")


async def aliens(game):
    return [each["name"] for each in await game.combatants() if each["side"] == "aliens"]


async def win(game):
    over = await game.gm("gm hp", target=", ".join(await aliens(game)), change="-99999")
    return await game.one.tap(over, "End fight")


async def test_four_people_in_a_thread_play_to_their_xp_with_a_restart_in_the_middle(game):
    table = Table(game, players := await game.friends_in_a_thread(4), seed=2)
    await table.open()
    await table.join(*players)
    while not table.ending:
        await table.sensibly()
        if table.taps == 12:
            await game.restart()
    game.key = (await game.games())["Alien Attack!!!"]["key"]
    assert table.taps > 12 and not await leaks(table)
    assert [(await game.sheet(user.actor.name))["xp_tenths"] >= 10 for user in players] == [
        True
    ] * 4
    assert sum(seen.typed for _, seen in game.screens) == 1


async def test_one_person_plays_in_a_dm_and_is_its_gm(game):
    alone = game.in_dm(game.one)
    table = await play_sensibly(game, [alone], seed=3)
    assert "Sidekick" in table.text and "Spend my XP" in table.card.buttons
    for command in ("sheet", "recap", "log", "undo", "campaign export", "alien encounter"):
        await alone.must(command)
    file = await (await alone("campaign export")).file()
    assert not await game.records()
    await game.gm.must("campaign import", file=("c.json", file))
    assert (await game.sheet("Player 1"))["gear"]


@pytest.mark.parametrize("seed", [1, 2])
async def test_people_who_tap_at_random_reach_an_ending(game, seed):
    assert (await play_at_random(game, await game.friends_in_a_thread(3), seed)).ending


async def test_a_plain_member_cannot_start_one_in_somebody_elses_game(game):
    assert "make a thread" in await game.one.refusal("play")
    guest = await game.guest_game()
    assert "Only this game's GM" in await game.one.at(guest.channel).refusal("play")
    await guest.must("play")


async def test_the_buttons_that_start_one_are_no_way_round_that(game):
    (founder,) = await game.friends_in_a_thread(1)
    offer = await founder("play")
    other = game.one.at(founder.channel)
    assert (await other.use_copy(buttons_of(offer.message)[0][1])).refused
    ending = (await play_sensibly(game, [founder], seed=4)).card
    assert "Only this game's GM" in await other.stale(ending, "Play again")
    assert "Aliens are landing" in await founder.tap(ending, "Play again")


async def test_someone_with_no_room_for_another_game_moves_one_here(game):
    lounge = game.one.at(game.guild.create_text_channel("lounge"))
    threads = [game.thread(lounge) for _ in range(11)]
    await game.env.settle()
    for number, there in enumerate(threads[:10]):
        await there.must("game start", name=f"Game {number}")
    await threads[3].must("char create", name="Vet", stats="STR 6 REF 5 BLD 4 INT 7 WIL 4 APP 3")
    lobby = await threads[10].pick(await threads[10]("play"), "Which game", "Game 3")
    assert "Vet joins" in await threads[10].tap(lobby, "Join")


async def test_join_gives_a_character_and_a_kit_once_an_evening(game, table):
    assert len((await game.sheet("Player 1"))["gear"]) == 4
    await game.one.must("gear hand", item="pistol", to="Player 2")
    await game.one.tap(await game.one("char delete", name="Player 1"), "Delete")
    assert "one new character an evening" in await game.one.stale(table.lobby, "Join")
    await game.one.make("Second")
    await game.one.tap(table.lobby, "Join")
    assert "gear" not in await game.sheet("Second")


async def test_a_name_and_a_concept_can_be_given_first(game, table):
    dot = game.member("Dot")
    joined = await dot.fill(await dot.tap(table.lobby, "Join with a name…"), "Mrs B", "dinner lady")
    assert "Mrs B joins\ndinner lady" in joined and "Frying pan" in joined


async def test_only_those_who_joined_move_it_on_and_never_past_a_scene(game, table):
    onlooker = game.member("Onlooker")
    assert "Tap Join first" in await onlooker.stale(table.card, "Begin")
    await game.one.tap(table.card, "Begin")
    assert "played or passed" in await game.two.stale(table.card, "Begin")
    assert "To roll" in await onlooker.must("play")


async def test_aliens_act_by_themselves_and_are_nobodys(game, table):
    tracker = await begun(game)
    assert "Run aliens" not in tracker.buttons and "party wins" not in tracker
    boss, *_ = await aliens(game)
    for command, options in (("sheet", {"name": boss}), ("hit", {"damage": "99", "target": boss})):
        assert await game.one.refusal(command, **options)
    assert "HP" in await game.gm.must("sheet", name=boss)


async def test_only_a_gm_makes_an_attack_easier(game, table):
    await begun(game)
    await game.gm.must("gm hp", target="everyone", change="999")
    await game.gm.must("init set", name="Player 1", at=1)
    boss, *_ = await aliens(game)
    for option in ({"harder": -1}, {"bonus": 1}):
        assert "Only a GM" in await game.one.refusal("attack", target=boss, **option)
    await game.gm.must("attack", target=boss, attacker="Player 1", bonus=1)


async def test_a_latecomer_to_a_fight_brings_one_minion(game, table):
    await begun(game)
    before, late = len(await aliens(game)), game.member("Late")
    assert "follows them in" in await late.tap(table.lobby, "Join")
    await game.gm.must("init remove", name="Late")
    await late.must("init join")
    assert len(await aliens(game)) == before + 1


async def test_the_bot_pays_by_the_book_for_its_own_scenes_and_to_those_who_acted(game, table):
    await skip_to(game, "Fight the boss")
    await game.gm.must("init remove", name="Player 2")
    await game.gm.must("init set", name="Player 1", at=1)
    await game.gm.must("gm set", target="Player 1", skills="Shooting 0", stats="REF 2")
    await game.one.must("init next")
    await game.gm.must("init set", name=", ".join(await aliens(game)), at=50)
    game.dice.script(pool=[1, 1, 1, 1])
    await game.one.must("roll", dice="ref")
    await game.one.must("attack", target=(await aliens(game))[0])
    everyone = (await evening_of(game))["invasion"]["at_stake"]
    assert "The Earth is saved!" in await win(game)
    paid = await game.sheet("Player 1")
    assert (paid["xp_tenths"], paid["botches"]) == (10 + 5 + 10 * -(-everyone // 100), 1)
    assert "xp_tenths" not in await game.sheet("Player 2")
    assert "people saved" not in (await game.gm("gm wrap-up")).text.lower()


async def test_after_a_fight_the_party_is_rested_and_takes_better_weapons(game, table):
    await begun(game, "Fight the")
    await game.gm.must("gear drop", item="pistol", character="Player 1")
    await game.gm.must("alien edit", name=(await aliens(game))[0], attack="Zap 9d10 ranged")
    await game.gm.must("gm set", target="Player 2", hp=1)
    assert "salvages a weapon: Zap" in await win(game)
    await skip_to(game, "Fight the boss")
    rested = await game.sheet("Player 2")
    assert rested["hp"] == rested["max_hp"]


async def test_talking_wins_the_evening_and_failing_brings_another_alien(game, table):
    parley = await skip_to(game, "Talk the boss round")
    game.dice.script(pool=[9] * 99)
    for user, way in product((game.one, game.two), parley.buttons[:2]):
        if not table.ending:
            await table.tap(user, way, parley)
    game.dice.queues.clear()
    assert table.ending == "talked" and "for kills" in table.card
    while "Scene" not in (await game.gm.must("undo")).title:
        pass
    game.dice.script(pool=[2] * 99)
    failed = await game.gm.tap(await skip_to(game, "Talk the boss round"), "Roll for everyone left")
    game.dice.queues.clear()
    await table.join(game.one, game.two)
    lobby = await game.one.tap(failed, "Fight the boss")
    before = len(await aliens(game))
    assert "Their reinforcements" in await game.one.tap(lobby, "Begin")
    assert len(await aliens(game)) == before + 1


async def test_someone_who_was_stood_in_for_sits_out_until_they_join_again(game, table):
    scene = await game.one.tap(table.card, "Begin")
    game.dice.script(pool=[2] * 99)
    for label in scene.buttons[:2]:
        await game.one.tap(scene, label)
    game.env.bot._sweep.cancel()
    await game.env.advance_time(DAY)
    stood_in = await game.one.tap(scene, "Roll for everyone left")
    assert "Sitting out until they tap Join: Player 2" in stood_in
    game.dice.queues.clear()
    await skip_to(game, "Fight the boss")
    assert "Player 2" not in [each["name"] for each in await game.combatants()]


async def test_an_evening_travels_in_an_export_and_forgets_a_player(game, table):
    await game.one.tap(table.card, "Begin")
    file = await (await game.gm("campaign export")).file()
    await game.gm.tap(await game.gm("campaign import", file=("c.json", file)), "Replace")
    assert "To roll: Player 1 ×2 and Player 2 ×2" in await game.two("play")
    await game.two.tap(await game.two("privacy forget"), "Erase it all")
    assert [each["name"] for each in (await evening_of(game))["members"]] == ["Player 1"]


@pytest.fixture
async def half_rolled(game, table):
    """Player 1 has made one roll in the first scene, and got one success."""
    card = await game.one.tap(table.card, "Begin")
    game.dice.script(pool=[9] + [2] * 99)
    rolled = await game.one.tap(card, card.buttons[0])
    game.dice.queues.clear()
    assert "To roll: Player 1 and Player 2 ×2" in rolled
    return card


async def check_that_it_plays_on(game, gm, one):
    card = await gm.must("init show")
    assert re.search(r"\b1 of \d+ successes\nTo roll: Player 1 and Player 2 ×2", card.text)
    assert "already" in await one.stale(card, card.buttons[0])
    game.dice.script(pool=[9] * 99)
    won = await gm.tap(card, "Roll for everyone left")
    game.dice.queues.clear()
    assert "success!" in won and "Sit out" in won.buttons


@pytest.mark.parametrize("moved", [False, True])
async def test_a_half_rolled_challenge_travels_in_an_export(game, half_rolled, moved):
    file = await (await game.gm("campaign export")).file()
    gm = await game.guest_game() if moved else game.gm
    if moved:
        await gm.must("campaign import", file=("c.json", file))
    else:
        await game.two.tap(half_rolled, half_rolled.buttons[0])
        await game.one.tap(await game.one("char delete", name="Player 1"), "Delete")
        await gm.tap(await gm("campaign import", file=("c.json", file)), "Replace")
        assert "is over" in await game.two.stale(half_rolled, half_rolled.buttons[0])
    await check_that_it_plays_on(game, gm, game.one.at(gm.channel))


async def test_a_half_rolled_challenge_goes_with_its_channel_into_a_new_game(game, half_rolled):
    assert "The invasion came along" in await game.gm.must("game start", name="Den")
    assert not {kind for kind, _ in await game.records()} & {"challenge", "evening"}
    await check_that_it_plays_on(game, game.gm, game.one)


async def test_an_evenings_characters_go_with_it_into_a_new_game(game, table):
    await game.gm.must("game start", name="Den")
    assert "the Earth has Player 1 and Player 2" in await game.one.must("play")


async def exported(game):
    return json.loads(await (await game.gm("campaign export")).file())


def as_file(campaign):
    return "c.json", json.dumps(campaign).encode()


async def test_a_character_who_is_renamed_in_the_file_keeps_their_rolls(game, half_rolled):
    campaign, gm = await exported(game), await game.guest_game()
    campaign["characters"][0]["name"] = "Major"
    await gm.must("campaign import", file=as_file(campaign))
    assert "To roll: Major and Player 2 ×2" in await gm.must("play")


@pytest.mark.parametrize(("part", "cause"), [("who", "twice"), ("tries", "The limit is 4 rolls")])
async def test_a_challenge_with_repeated_entries_is_refused(game, half_rolled, part, cause):
    campaign = await exported(game)
    campaign["challenges"][0]["challenge"][part] *= 5
    assert cause in await game.gm.refusal("campaign import", file=as_file(campaign))


async def test_going_back_to_a_challenge_ends_a_later_scenes_fight(game, half_rolled):
    campaign = await exported(game)
    await skip_to(game, "Fight the boss")
    asked = await game.gm("campaign import", file=as_file(campaign))
    assert "a fight in progress" in asked
    await game.gm.tap(asked, "Replace")
    assert not {kind for kind, _ in await game.records()} & {"countdown", "combatant", "spawn"}
    await check_that_it_plays_on(game, game.gm, game.one)


async def test_a_newcomer_can_end_a_fight_that_its_players_have_left(game, table):
    await begun(game)
    over = await game.gm("gm hp", target=", ".join(await aliens(game)), change="-99999")
    late = game.member("Late")
    assert "from the next scene" in await late.tap(table.lobby, "Join")
    assert "The Earth is saved!" in await late.tap(over, "End fight")
    assert "xp_tenths" not in await game.sheet("Late")


async def test_deleting_a_character_does_not_turn_a_win_into_a_loss(game, table):
    await begun(game)
    await game.gm.must("gm hp", target=", ".join(await aliens(game)), change="-99999")
    await game.two.tap(await game.two("char delete", name="Player 2"), "Delete")
    assert "The Earth is saved!" in await game.one.must("init end")


async def test_a_player_can_neither_hold_it_up_with_a_fight_nor_join_the_aliens(game, table):
    assert "/play is under way" in await game.one.refusal("init start")
    assert "/play is under way" in await game.one.refusal("alien spawn", name="Grey")
    await begun(game)
    assert "Only a GM" in await game.one.refusal("init set", name="Player 1", side="aliens")


async def test_what_was_played_before_is_kept_as_an_episode_of_its_own(game):
    await game.duel()
    await game.gm.must("init end")
    await game.gm.must("play")
    assert "With Sarge and Prof\nAgainst Grey" in await game.one("recap")


async def test_someone_who_is_renamed_is_one_person_in_the_episode(game, table):
    await begun(game, "Fight the")
    await win(game)
    await game.gm.must("gm set", target="Player 1", name="Ripley")
    await begun(game)
    await win(game)
    assert "With Ripley and Player 2\n" in await game.one("recap")


async def test_the_last_evenings_buttons_do_nothing_in_its_sequel(game, table):
    plan = await game.gm("alien invasion")
    await begun(game)
    ending = await win(game)
    await game.gm.tap(ending, "They'll be back")
    await game.gm.tap(ending, "Play again")
    assert "replaced" in await game.gm.stale(plan, "Scene 1")
    assert "That evening is over" in await game.one.stale(table.lobby, "Join")


async def test_a_gm_stops_an_evening_and_what_was_played_is_paid_for(game, table):
    scene = await game.one.tap(table.card, "Begin")
    game.dice.script(pool=[9] * 99)
    for user, way in product((game.one, game.two), scene.buttons[:2]):
        await user.tap(scene, way)
    game.dice.queues.clear()
    shown = await game.gm("play", danger="deadly")
    assert "The boss fight is deadly" in shown
    assert "Only a GM" in await game.one.refusal("play", danger="easy")
    assert "Only a GM" in await game.one.stale(shown, "GM: stop the evening")
    assert "Another" not in (await game.gm("alien invasion")).buttons
    await begun(game)
    await game.gm.tap(await game.gm.tap(await game.gm("play"), "GM: stop the evening"), "Stop it")
    assert [(await game.sheet(f"Player {n}"))["xp_tenths"] for n in (1, 2)] == [10, 10]
    assert "With Player 1 and Player 2" in await game.one("recap")
    await game.one.must("init start")


async def test_it_asks_before_it_replaces_a_gms_invasion(game):
    plan = await game.gm("alien invasion")
    asked = await game.gm("play")
    assert asked.private and (await game.gm("alien invasion")).title == plan.title
    assert "Aliens are landing" in await game.gm.tap(asked, "Replace it")


async def test_a_character_can_be_swapped_until_it_begins_and_not_afterwards(game, table):
    await game.one.make("Second")
    assert "Second and Player 2" in await game.one.tap(table.lobby, "Join")
    await skip_to(game, "Fight the boss")
    await game.gm.must("init remove", name="Second")
    assert "playing Second" in await game.one.refusal("init join", character="Player 1")


async def test_someone_whose_own_character_dies_is_given_one(game, table):
    dot = game.member("Dot")
    await dot.make("Sarge", "pistol")
    await dot.tap(table.lobby, "Join")
    await game.gm.must("gm status", target="Sarge", status="dead")
    assert "Sarge" not in await dot("play")
    assert "Dot joins" in await dot.tap(table.lobby, "Join")


async def test_join_finishes_a_half_made_character_under_its_own_name(game, table):
    dot = game.member("Dot")
    await dot.must("char create", name="Captain Zed", concept="pilot")
    assert "Captain Zed joins\npilot" in await dot.tap(table.lobby, "Join")


async def test_everyone_is_healed_at_the_end_but_the_dead_salvage_nothing(game, table):
    await begun(game)
    await game.gm.must("alien edit", name=(await aliens(game))[0], attack="Zap 20d10 ranged")
    await game.gm.must("gm status", target="Player 1", status="dead")
    await game.gm.must("gm set", target="Player 2", hp=1)
    ending = await win(game)
    assert "Player 2 salvages" in ending and "Player 1 salvages" not in ending
    rested = await game.sheet("Player 2")
    assert rested["hp"] == rested["max_hp"]


async def test_starting_a_game_to_play_in_offers_to_copy_characters_in(game):
    (ann,) = await game.friends_in_a_thread(1)
    await ann.make("Vet")
    lobby = await ann.tap(await ann("play"), "Start a game and play")
    await ann.tap(lobby, "Copy in")
    assert "Vet joins" in await ann.tap(lobby, "Join")


async def test_a_player_gets_their_part_in_it_from_privacy_export(game, table):
    items = json.loads(await (await game.one("privacy export")).file())
    (evening,) = [each["evening"] for each in items if "evening" in each]
    assert evening["member"]["name"] == "Player 1" and "Player 2" not in str(evening)


async def test_a_join_after_being_rolled_for_counts_even_while_that_scene_goes_on(game, table):
    await table.join(game.gm)
    scene = await game.one.tap(table.card, "Begin")
    game.dice.script(pool=[2] * 199)
    assert "until they tap Join" in await game.gm.tap(scene, "Roll for everyone left")
    await game.one.tap(table.lobby, "Join")
    assert "is in already" in await game.one.stale(table.lobby, "Join")
    for way in scene.buttons[:2]:
        await game.gm.tap(scene, way)
    game.dice.queues.clear()
    assert "Playing: Player 1 and GM" in await game.one("play")


async def test_sitting_out_holds_up_neither_a_challenge_nor_a_fight(game, table):
    scene = await game.one.tap(table.card, "Begin")
    await game.two.tap(await game.two("play"), "Sit out")
    assert "Player 2" in await game.one.tap(scene, "Roll for everyone left")
    await table.join(game.two)
    await skip_to(game, "Fight the boss")
    await game.two.tap(await game.two("play"), "Sit out")
    orders = {each["name"]: each.get("orders") for each in await game.combatants()}
    assert (orders["Player 1"], orders["Player 2"]) == (None, "they join")
    assert "Player 2 joins" in await game.two.tap(table.lobby, "Join")
    assert not any("orders" in each for each in await game.combatants())


async def test_a_fight_that_the_bot_plays_for_someone_earns_them_nothing(game, table):
    await skip_to(game, "Fight the boss")
    await game.two.tap(await game.two("play"), "Sit out")
    await game.gm.must("init set", name="Player 2", at=1)
    await game.gm.must("init next")
    await win(game)
    assert "xp_tenths" not in await game.sheet("Player 2")


async def test_a_fight_pays_whoever_fought_and_not_whoever_is_seated_at_its_end(game, table):
    await skip_to(game, "Fight the boss")
    await game.two.tap(await game.two("play"), "Sit out")
    await game.gm.must("init set", name=", ".join(await aliens(game)), at=50)
    await game.gm.must("init set", name="Player 1, Player 2", at=1)
    await game.gm.must("init next")
    await game.one.must("init next")
    over = await game.gm("gm hp", target=", ".join(await aliens(game)), change="-99999")
    await game.one.tap(await game.one("play"), "Sit out")
    await table.join(game.two)
    await game.two.tap(over, "End fight")
    assert (await game.sheet("Player 1"))["xp_tenths"] >= 20  # survival, and people saved
    assert "xp_tenths" not in await game.sheet("Player 2")


@pytest.mark.parametrize("down", [False, True])
async def test_nobody_waits_for_someone_who_is_sitting_out(game, table, down):
    """Ordinary orders would lapse when the gun is empty."""
    await skip_to(game, "Fight the boss")
    await game.gm.must("gear give", item="flamer", character="Player 2")
    if down:
        await game.gm.must("gm hp", target="Player 2", change="-9999")
    else:
        await game.two.must("init auto", weapon="flamer")
    await game.two.tap(await game.two("play"), "Sit out")
    await game.gm.must("gm set", target="Player 2", hp=20)
    await game.gm.must("gm set", target="Player 2", item="flamer", loaded=0)
    await game.gm.must("init set", name=", ".join(await aliens(game)), at=50)
    await game.gm.must("init set", name="Player 1", at=2)
    await game.gm.must("init set", name="Player 2", at=1)
    assert (await game.gm.must("init next")).pings == [game.one.id]


@pytest.mark.parametrize("fell_first", [False, True])
async def test_falling_before_a_turn_pays_only_a_player_who_was_there(game, table, fell_first):
    await skip_to(game, "Fight the boss")
    if fell_first:
        await game.gm.must("gm hp", target="Player 2", change="-9999")
    await game.two.tap(await game.two("play"), "Sit out")
    await game.gm("gm hp", target="Player 2", change="-9999")
    await game.gm.must("init set", name="Player 1", at=1)
    await game.gm.must("init next")
    await win(game)
    assert ("xp_tenths" in await game.sheet("Player 2")) == fell_first


async def test_orders_for_everyone_leave_out_whoever_is_sitting_out(game, table):
    await skip_to(game, "Fight the boss")
    await game.two.tap(await game.two("play"), "Sit out")
    assert "Player 2" not in (await game.gm.must("init auto", name="party")).title
    orders = {each["name"]: each.get("orders") for each in await game.combatants()}
    assert (orders["Player 1"], orders["Player 2"]) == ("badly hurt", "they join")


async def test_the_turn_with_which_a_silent_player_comes_back_is_their_own(game, table):
    await skip_to(game, "Fight the boss")
    await game.gm.must("init set", name=", ".join(await aliens(game)), at=50)
    await game.gm.must("init set", name="Player 1", at=2)
    await game.gm.must("init set", name="Player 2", at=1)
    await game.gm.must("init next")
    stand_in = "json_set(body, '$.orders', 'they return')"
    await game.database.write(
        f"UPDATE records SET body = {stand_in} WHERE kind = 'combatant' AND name = 'Player 2'"
    )
    assert "their player is back" in await game.two.must("init next")
    await win(game)
    assert "xp_tenths" in await game.sheet("Player 2")


async def test_the_silent_earn_nothing_in_a_challenge_whichever_the_bot_reaches_first(game, table):
    third = game.member("Third")
    await table.join(third)
    parley = await skip_to(game, "Talk the boss round")
    game.dice.script(pool=[2] * 99)
    await game.one.tap(parley, parley.buttons[0])
    game.dice.queues.clear()
    await game.database.write(
        "UPDATE records SET body = json_set(body, '$.goal', 1) WHERE kind = 'challenge'"
    )
    game.dice.script(pool=[10] * 99)
    game.env.bot._sweep.cancel()
    await game.env.advance_time(DAY)
    ending = await game.one.tap(parley, "Roll for everyone left")
    game.dice.queues.clear()
    assert "Peace in our time!" in ending
    paid = ["xp_tenths" in await game.sheet(name) for name in ("Player 1", "Player 2", "Third")]
    assert paid == [True, False, False]
    undone = await game.gm.must("undo")
    assert "any XP for its ending is taken back" in undone
    assert "/play shows where the evening" in undone


async def test_stopping_keeps_the_xp_that_an_earlier_invasion_is_owed(game, table):
    owed = "UPDATE records SET body = json_set(body, '$.owed', 370) WHERE kind = 'evening'"
    await game.database.write(owed)
    await game.gm.tap(await game.gm.tap(await game.gm("play"), "GM: stop the evening"), "Stop it")
    assert "4 for people saved" in await game.gm("gm wrap-up")
