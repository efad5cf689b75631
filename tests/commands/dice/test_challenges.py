"""/check goal: a challenge of the GM's own."""

import pytest

from tests.commands.invasion.evening import DAY

TWO_OF_FIVE, NONE_OF_SEVEN = [9, 9, 2, 2, 2], [2] * 7


@pytest.fixture
async def card(game):
    await game.one.make("Sarge", skills="Singing 4")
    await game.two.make("Prof")
    return await game.gm.must("check", skill="athletics, physics", goal=4)


async def test_successes_add_up_to_the_goal_and_nobody_uses_a_skill_twice(game, card):
    assert "0 of 4 successes\nTo roll: Prof ×2 and Sarge ×2" in card
    assert sorted(card.pings) == sorted([game.one.id, game.two.id])
    game.dice.script(pool=TWO_OF_FIVE * 2)
    assert "2 of 4 successes\nTo roll: Prof ×2 and Sarge" in await game.one.tap(card, "Athletics")
    assert "used Athletics already" in await game.one.stale(card, "Athletics")
    assert "Challenge: success!" in await game.two.tap(card, "Athletics")
    assert "is over" in await game.one.stale(card, "Physics")


async def test_any_other_skill_is_two_harder(game, card):
    panel = await game.one.tap(card, "Another skill…")
    assert panel.private and panel.buttons[0].startswith("Physics · 7 dice")
    game.dice.script(pool=[8, 7, 7, 7, 2, 2, 2])
    assert "APP + Singing at 8" in (seen := await game.one.tap(panel, "Singing · 7 dice at 8"))
    assert "1 of 4" in seen


async def test_it_is_lost_when_the_rolls_run_out_and_dumb_luck_can_save_it(game, card):
    game.dice.script(pool=([2] * 5 + NONE_OF_SEVEN) * 2 + [9] * 7)
    for user in (game.one, game.two):
        await user.tap(card, "Athletics")
        last = await user.tap(card, "Physics")
    assert "Challenge: not enough" in last
    assert "Challenge: success!" in await game.two.tap(last, "Dumb Luck")
    await game.gm.must("undo", steps=2)
    assert not (await game.two.tap(card, "Physics")).refused


async def test_a_botch_counts_for_nothing_and_earns_its_xp(game, card):
    game.dice.script(pool=[1, 1, 2, 2, 2])
    assert "0 of 4" in await game.one.tap(card, "Athletics")
    assert (await game.sheet("Sarge"))["botches"] == 1


async def test_the_silent_are_rolled_for_by_a_gm_or_after_a_day(game, card):
    assert "for a day" in await game.one.stale(card, "Roll for everyone left")
    game.env.bot._sweep.cancel()
    await game.env.advance_time(DAY)
    game.dice.script(pool=NONE_OF_SEVEN + [2] * 5)
    rolled = await game.one.tap(card, "Roll for everyone left")
    assert "Prof, INT + Physics" in rolled and "To roll: Sarge ×2" in rolled
    assert "only rolls that are left are yours" in await game.one.stale(
        card, "Roll for everyone left"
    )


@pytest.mark.parametrize(
    "options",
    [{"skill": "str"}, {"skill": "law, drive, swim, pilot"}, {"against": "6"}, {"secret": True}],
)
async def test_what_a_challenge_cannot_be(game, card, options):
    assert "challenge" in await game.gm.refusal("check", **{"skill": "law", "goal": 3} | options)
    assert "Only a GM" in await game.one.refusal("check", skill="law", goal=3)


async def test_an_open_challenge_can_be_shown_again_and_says_when_it_replaces_another(game):
    await game.one.make("Sarge")
    await game.gm.must("check", skill="drive", goal=9)
    second = await game.gm.must("check", skill="law", goal=500)
    assert "takes the place" in second and "under 1%" in second
    assert "Law" in (await game.one.must("init show")).buttons


async def test_any_scripts_commas_divide_the_skills(game):
    await game.one.make("Sarge")
    card = await game.gm.must("check", skill="Стрельба、料理، رماية", goal=4)
    assert card.buttons[:3] == ["Стрельба", "料理", "رماية"]
