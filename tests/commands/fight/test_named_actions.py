"""In /act, a word that names an action does it or is refused. Any other words are story."""

import pytest


@pytest.fixture
async def tracker(game):
    tracker = await game.duel(gear="smg, smg ammo, knife, extinguisher")
    await game.gm.must("gm set", target="Sarge", item="smg", loaded=1)
    return tracker


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"what": "reload"}, "Sarge reloads the SMG"),
        ({"what": "I reload smg"}, "Sarge reloads the SMG"),
        ({"what": "hand over knife", "target": "Prof"}, "Sarge hands Prof Knife"),
        ({"what": "Pass."}, "Sarge passes"),
        ({"what": '"reload"'}, "Sarge: reload"),
    ],
)
async def test_a_name_does_its_action(game, tracker, options, title):
    game.dice.script(initiative=[9])
    assert (await game.one("act", **options)).title == title
    assert "isn't your turn" in await game.one.refusal("act", what="dodge")


async def test_put_out_tries_the_remedy(game, tracker):
    await game.gm.must("condition add", target="Prof", name="flame")
    game.dice.script(pool=[9] * 5)
    assert (await game.one("act", what="put out", target="Prof")).title == "Sarge puts out Prof"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"what": "first aid", "roll": "medical", "target": "Prof"}, "leave out the roll"),
        ({"what": "take cover", "roll": "athletics"}, "leave out the roll"),
        ({"what": "hand over knife"}, "name who gets it"),
        ({"what": "reload knife"}, "Knife"),
        ({"what": "break free"}, "already over"),
        ({"what": "attack"}, "use /attack"),
        ({"what": "keep going"}, "use /init auto"),
    ],
)
async def test_or_is_refused_and_the_turn_is_kept(game, tracker, options, cause):
    assert cause in await game.one.refusal("act", **options)


async def test_no_button_under_other_is_mere_story_when_it_is_typed(game, tracker):
    for label in set((await game.one.tap(tracker, "Other…")).buttons) - {"Something else"}:
        seen = await game.one("act", what=label)
        assert seen.title != f"Sarge: {label}"
        if seen.done:
            await game.gm.must("undo")


async def test_outside_a_fight_it_just_rolls(game):
    await game.one.make("Sarge", skills="Drive 2")
    game.dice.script(pool=[9, 9, 2, 2, 2, 2, 2])
    rolled = await game.one("act", what="drive through the wall", roll="drive")
    assert rolled.title.startswith("2 successes") and "drive through the wall" in rolled


async def test_a_refused_form_opens_again_as_it_was_typed(game, tracker):
    typed = ["Swing from the chandelier, " * 7, "2d0"]
    form = await game.one.tap(await game.one.tap(tracker, "Other…"), "Something else")
    refused = await game.one.fill(form, *typed)
    await game.restart()
    again = await game.one.tap(refused, "Edit what I typed")
    assert [box["component"]["value"] for box in again.result.modal["components"]] == typed
    assert (await game.one.fill(again, "Swing", "2d6")).title == "Sarge: Swing"


async def test_so_does_any_other_form(game):
    await game.one.make("Sarge")
    await game.two.make("Prof")
    typed = ["Prof", "A concept", "", "Notes that took an hour"]
    refused = await game.one.fill(await game.one("char edit"), *typed)
    again = await game.one.tap(refused, "Edit what I typed")
    assert [box["component"].get("value", "") for box in again.result.modal["components"]] == typed
