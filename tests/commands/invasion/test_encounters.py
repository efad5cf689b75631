import re

from bot.rules.dice.mishaps import MISHAPS
from tests.commands.game import PAPER


async def test_an_encounter_is_private_until_it_is_spawned_and_can_be_saved(game):
    assert "no characters" in await game.gm.refusal("alien encounter")
    await game.one.make("Sarge", "smg")
    await game.two.make("Prof")
    before = await game.records()
    card = await game.gm("alien encounter", name="Grey", count=3)
    assert (card.private, await game.records()) == (True, before)
    assert 78 <= int(re.fullmatch(r"Fair: the party wins (\d+)%", card.title)[1]) <= 96
    hp = int(re.search(r"3 × Grey · (\d+) HP", card.text)[1])
    await game.restart()
    spawned = await game.gm.tap(card, "Spawn")
    assert (spawned.title, spawned.private) == ("Grey 1, 2 and 3 join the fight", False)
    assert (await game.sheet("Grey 3"))["hp"] == hp
    assert "in the fight already" in await game.gm.stale(card, "Spawn")
    assert (await game.gm.tap(card, "Save")).title == "Grey (fair)"
    assert "saved already" in await game.gm.stale(card, "Save")
    assert "3 × Grey" in await game.gm.tap(card, "Another")


async def test_it_counts_allies_and_wounds_and_says_when_it_cannot_fit(game):
    await game.one.make("Sarge")
    await game.two.make("Prof")
    await game.gm.must("gm hp", target="Prof", change="-100")
    await game.gm.must("alien spawn", name="Soldier", count=1)
    assert "against Sarge and Soldier 1," in await game.gm("alien encounter", name="Wibbler")
    assert "somebody else's allies" in await game.one.refusal("alien encounter")
    await game.gm.must("init end")
    await game.gm.must("gm hp", target="Sarge", change="-99")
    card = await game.gm("alien encounter", danger="easy")
    assert card.title.startswith("Not quite easy: the party wins")
    assert "Only a GM" in await game.one.refusal("alien encounter", name="Grey")


async def test_every_species_has_one_portrait_and_people_have_none(game):
    made = await game.gm("alien create", name="Zog", stats=PAPER)
    spawned = await game.gm("alien spawn", name="Zog", count=2)
    pictures = [
        await seen.file() for seen in (made, spawned, await game.gm("alien show", name="Zog 2"))
    ]
    assert len(set(pictures)) == 1
    assert pictures[0].startswith(b"\x89PNG")
    assert await (await game.gm("alien spawn", name="Grey", count=1)).file() != pictures[0]
    assert not (await game.gm("alien spawn", name="Agent", count=1)).message.attachments


async def test_a_botch_offers_a_mishap_that_suits_the_skill(game):
    await game.duel()
    for attempt, skill in (
        (lambda: game.one("roll", dice="drive+1"), "Drive"),
        (lambda: game.one("roll", dice="6", secret=True), "general"),
        (lambda: game.one("attack", target="Grey 1"), "Shooting"),
    ):
        game.dice.script(pool=[1] + [2] * 5)
        botch = await attempt()
        first, second = [await game.one.tap(botch, "What went wrong?") for _ in range(2)]
        assert (first.text, first.private) == (second.text, botch.private)
        assert first.text.removeprefix("💥 ") in MISHAPS[skill]
    game.dice.script(pool=[2] * 6)
    assert "What went wrong?" not in (await game.one("roll", dice="6")).buttons


async def test_a_near_miss_of_a_species_is_asked_about(game):
    await game.one.make("Sarge")
    asked = await game.gm("alien encounter", name="Brutes")
    assert "Pincers" in await game.gm.tap(asked, "Brute")
