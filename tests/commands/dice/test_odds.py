import re
from io import BytesIO

from PIL import Image


async def test_a_pool_with_its_chart_and_alt_text(game):
    seen = await game.one("odds", dice="10", difficulty=8)
    assert seen.title == "78.78% to succeed"
    assert "Failure 11.99% · botch 9.23%" in seen
    assert Image.open(BytesIO(await seen.file())).size == (660, 330)
    assert '"description": "Bar chart of net successes' in seen.everything


async def test_a_sum(game):
    seen = await game.one("odds", dice="2d6")
    assert seen.title == "7.00 on average"
    assert "Standard deviation 2.42 · 9 times in 10 from 3 to 11" in seen


async def test_an_attack_on_armor_or_a_target(game):
    # One die hits half the time, and a d4 then beats AV 2 half the time.
    seen = await game.one("odds", dice="1", weapon="1d4", armor=2)
    assert (seen.title, "25.00% to get through" in seen) == ("50.00% to hit", True)
    await game.two.make("Prof", hp=4)
    # A 4 anywhere, or a 2 or 3 on the head: (1/4 + 1/10 × 1/2) × 1/2.
    assert "15.00% to drop Prof" in await game.one("odds", dice="1", weapon="1d4", target="Prof")


async def test_odd_questions_are_answered_or_refused(game):
    for dice in ("1d1", "1000", "1000 2", "1 10", "d6-100", "3d10", "1000d100"):
        await game.one.must("odds", dice=dice)
    assert "0.00% to get through" in await game.one("odds", dice="1", weapon="1d4", armor=50)
    assert "too costly" in await game.one.refusal("odds", dice="1000d1000000")
    assert "divide by zero" in await game.one.refusal("odds", dice="6/(1d2-1)")
    assert "with a pool" in await game.one.refusal("odds", dice="2d6", weapon="smg")


async def test_a_forecast_is_private_changes_nothing_and_is_for_those_who_may_know(game):
    await game.duel(hp=5)
    before = await game.dump()
    seen = await game.gm("init forecast")
    assert (seen.title, seen.private) == ("The party wins 100% ± 1", True)
    assert "Sarge 0% ± 1" in seen
    assert "300 fights" in seen
    assert await game.dump() == before
    assert "how strong" in await game.one.refusal("init forecast")


async def test_stats_say_in_plain_words_whether_the_dice_are_unusual(game):
    assert "no d10s" in await game.one.refusal("stats")
    game.dice.script(*range(1, 11))
    await game.one("roll", dice="10")
    assert "Too early to tell" in await game.one("stats")
    game.dice.script(*list(range(1, 11)) * 9)
    await game.one("roll", dice="90")
    game.dice.script(*[1] * 100)
    await game.one("roll", dice="100", secret=True)
    fair = await game.two("stats", player=game.one.actor)
    assert fair.title == "Nothing unusual · Player 1"
    assert "100 d10s averaging 5.50" in fair
    assert "2 pools · 0 botches\nMost successes: 36 from 90 dice at 6" in fair
    game.dice.script(*[1] * 100)
    await game.one("roll", dice="100")
    assert "Very unusual" in await game.one("stats")


async def test_with_bare_dice_the_skill_says_whether_it_is_ranged(game):
    await game.duel()
    await game.gm.must("condition add", target="Prof", name="cover")

    async def hits(skill, weapon):
        odds = await game.one("odds", dice=skill, weapon=weapon, target="Prof")
        return re.search(r"[\d.]+%", odds.title)[0], "target in cover" in odds

    assert await hits("shooting", "3d10") == await hits("shooting", "shotgun")
    assert ((await hits("shooting", "3d10"))[1], (await hits("melee", "3d10"))[1]) == (True, False)
