"""Everyday play and stunts, by tapping, at phone width."""

from tests.browser.phone import needs_chromium, phone

pytestmark = needs_chromium


async def test_three_people_with_no_sheets_fight_a_named_monster(game):
    game.dice.script(initiative=[1, 2, 3, 9, 9, 9, 9], location=[8, 8, 8])
    async with game.simulation.page() as address, phone(address) as screen:
        await screen.send("/init start names:Ann, Bob, Cy")
        assert "Thing joins the fight" in await screen.send("/init add name:Thing hp:40")
        for user, damage, state in (("Player 1", 15, "hurt"), ("Player 2", 15, "badly hurt")):
            await screen.view_as(user)
            assert f"Thing is {state}" in await screen.send(f"/hit damage:{damage} target:Thing")
            await screen.tap("Pass", screen.page)
        await screen.view_as("GM")
        assert "Out of it: Thing (down)" in await screen.send("/hit damage:23 target:Thing")
        game.dice.queues.clear()
        assert "The fight is over" in await screen.tap("End fight")


async def test_a_dinner_lady_delays_a_boss_is_knocked_down_and_heckles(game):
    await game.one.make("Dot", skills='"Cooking" 3, Singing 2', hp=10)
    await game.two.make("Sarge", "rifle")
    game.dice.script(initiative=[1, 10, 2, 10])
    await game.gm.must("init start", names="Dot, Sarge")
    await game.gm.must("alien spawn", name="Supreme Overbrain", count=1)
    async with game.simulation.page() as address, phone(address) as screen:
        await screen.tap("Other…")
        await screen.pick("Stunt: delay a foe with a skill…", "Cooking · 10 dice")
        game.dice.script(pool=[9, 9] + [2] * 8)
        told = await screen.tap("Supreme Overbrain 1 · count 2")
        assert "Dot delays Supreme Overbrain 1 by 6 ticks" in told

        await screen.view_as("GM")
        game.dice.script(target=[1], pool=[9] * 12, location=[8], damage=[9] * 5, initiative=[5])
        assert "Dot is at 0/10, down" in await screen.tap("Run aliens")

        await screen.view_as("Player 1")
        await screen.tap("Dot: heckle", screen.page)
        await screen.tap("Singing · 3 dice")
        game.dice.script(pool=[9, 2, 2])
        told = await screen.tap("Supreme Overbrain 1 · count 4")
        assert "Dot heckles Supreme Overbrain 1, who loses 3 ticks" in told


async def test_a_command_on_a_card_goes_into_the_box_when_tapped(game):
    async with game.simulation.page() as address, phone(address) as screen:
        await screen.send("/help")
        await screen.newest.get_by_text("/char create").click()
        assert await screen.box.input_value() == "/char create "


async def test_the_welcome_leads_to_an_ending_and_xp_with_taps_alone(url, game):
    await game.one.tap(await game.one("char delete", name="Sarge"), "Delete")
    wanted = ["Begin with a sidekick", "Start a game and play", "End fight", "Go on", "Next scene"]
    wanted += ["Fight the boss", "Begin", "Break free", "Repeat", "Attack"]
    async with phone(url) as screen:
        await screen.tap("/play", screen.page)
        await screen.newest.get_by_text("Play here?").wait_for()
        taps, told = [], await screen.settled()
        while "Play again" not in (buttons := await screen.buttons()):
            coloured = await screen.newest.locator(".row :is(.style-4, .style-1)").all_inner_texts()
            if "Tap a target" in told:
                coloured = await screen.newest.locator(".row .style-4").all_inner_texts()
            coloured = [
                each for each in coloured if each != "Copy in"
            ]  # which is for Prof's player
            fresh = [each for each in coloured if each not in taps[-2:] or " · " not in each]
            taps.append(next((each for each in wanted if each in buttons), None) or fresh[0])
            told = await screen.tap(taps[-1])
            assert len(taps) < 200, told
        assert " · " in taps[3], "the first roll"
        assert "for survival" in told and "Spend my XP" in buttons
