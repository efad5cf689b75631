"""A control acts only on the state that it was drawn for, and is never refused wrongly."""

import json

import pytest

from bot.cards.card import Press
from bot.chat import controls
from bot.playground.simulator import buttons_of, components
from tests.support import FIXTURES

HIT = [9, 2, 2, 2, 2, 2]


async def kill_the_alien(game):
    await game.duel(hp=1)
    game.dice.script(pool=HIT)
    return await game.one("attack", target="Grey 1")


async def test_end_fight_is_refused_once_the_kill_is_undone(game):
    won = await kill_the_alien(game)
    await game.gm.must("undo")
    await game.gm.stale(won, "End fight")
    game.dice.script(pool=HIT)
    await game.one("attack", target="Grey 1")
    await game.gm.stale(won, "End fight")


async def test_end_fight_is_refused_after_reinforcements_or_a_revival(game):
    won = await kill_the_alien(game)
    await game.gm.must("alien spawn", name="Blob", count=1)
    await game.gm.stale(won, "End fight")
    await game.gm.must("undo")
    await game.gm.must("gm hp", target="Grey 1", change="1")
    await game.gm.stale(won, "End fight")
    await game.gm.must("undo")
    assert "is over" in await game.gm.tap(won, "End fight")


async def test_a_panel_never_shoots_whoever_took_its_targets_number(game):
    await game.one.make("Sarge", "smg")
    await game.two.make("Prof")
    game.dice.script(initiative=[1, 9, 9])
    await game.gm.must("init start", names="Sarge")
    panel = await game.one.tap(await game.gm("alien spawn", name="Blob", count=1), "Attack")
    await game.gm.must("undo")
    await game.two.must("init join")
    assert "undone" in await game.one.stale(panel, "Blob 1")


async def test_a_button_on_an_undone_card_stays_dead_when_its_turn_comes_round(game):
    await game.duel()
    game.dice.script(initiative=[1, 1], pool=[2] * 12)
    undone = await game.one("attack", target="Grey 1")
    await game.gm.must("undo")
    fresh = await game.one("attack", target="Grey 1")
    await game.one.stale(undone, "Reload")
    assert "reloads" in await game.one.tap(fresh, "Reload")


async def test_the_card_before_an_undone_action_works_again(game):
    tracker = await game.duel()
    await game.one.tap(tracker, "Pass")
    await game.gm.must("undo")
    assert "Sarge passes" in await game.one.tap(tracker, "Pass")


async def test_a_summarys_controls_are_for_the_time_before_the_next_fight(game):
    await game.duel()
    summary = await game.gm("init end")
    form = await game.gm.tap(summary, "Wrap up the session")
    await game.gm.must("undo")
    for _ in range(2):
        assert (await game.gm.pick(summary, "rest", "3 days")).refused
        await game.gm.stale(summary, "Wrap up the session")
        summary = await game.gm("init end")
        await game.gm.must("init start", names="Sarge, Prof")
    assert (await game.gm.fill(form, "5")).refused


async def test_an_imported_fight_is_new_to_the_controls_of_the_one_it_replaces(game):
    tracker = await game.duel()
    file = ("c.json", await (await game.gm("campaign export")).file())
    await game.gm.tap(await game.gm("campaign import", file=file), "Replace")
    await game.one.stale(tracker, "Pass")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_approving_two_imports_of_one_character_pays_once(game, order):
    await game.one.make("Sarge")
    await game.gm.must("gm set", target="Sarge", xp=7, skill_points=3)
    file = ("s.json", (await (await game.one("char export")).file()).replace(b"Sarge", b"Twin"))
    cards = [await game.two("char import", file=file) for _ in order]
    for at in order:
        await game.gm.tap(cards[at], "Approve")
    twin = await game.sheet("Twin")
    assert (twin["xp_tenths"], twin["skill_points"]) == (70, 3)


async def test_reveal_posts_once(game):
    secret = await game.one("roll", dice="8", secret=True)
    assert not (await game.one.tap(secret, "Reveal")).private
    assert "revealed already" in await game.one.stale(secret, "Reveal")


async def test_xp_that_arrives_meanwhile_does_not_close_the_advance_card(game):
    await game.one.make("Sarge")
    await game.gm.must("gm xp", amount=6)
    card = await game.one("char advance")
    await game.gm.must("gm xp", amount=1)
    key = dict(buttons_of(card.message))["+1d10 HP"]
    assert "rolled" in await game.one.tap(card, "+1d10 HP")
    assert (await game.one.use_copy(key)).refused
    assert (await game.sheet("Sarge"))["xp_tenths"] == 40


async def test_spend_my_xp_opens_the_character_that_was_paid(game):
    await game.one.make("Spare")
    await game.one.make("Sarge")
    award = await game.gm("gm xp", amount=3, target="Spare")
    assert (await game.one.tap(award, "Spend my XP")).title == "Spare advances"
    await game.two.stale(award, "Spend my XP")
    both = await game.one.tap(
        await game.gm("gm xp", amount=1, target="Spare, Sarge"), "Spend my XP"
    )
    assert (await game.one.tap(both, "Sarge")).title == "Sarge advances"


async def test_someone_elses_roll_outside_a_server_is_not_said_to_be_gone(game):
    rolled = await game.in_dm(game.one)("roll", dice="8")
    key = dict(buttons_of(rolled.message))["Again"]
    assert "for whoever rolled" in await game.two.use_copy(key)


async def test_an_undo_of_something_else_closes_nothing(game):
    await game.duel()
    await game.gm.must("alien create", name="Zog")
    tracker, rolled = await game.gm("init show"), await game.two("roll", dice="1d6")
    await game.gm.must("undo")
    assert not (await game.two.tap(rolled, "Again")).refused
    assert "passes" in await game.one.tap(tracker, "Pass")


async def test_a_control_whose_fields_have_changed_is_refused(game):
    class Before(Press, frozen=True, tag="choose"):
        number: int
        actions: int

    await game.duel()
    text, stamp, _ = dict(buttons_of((await game.gm("init show")).message))["Attack"].rsplit(" ", 2)
    shape = controls.control_id(Before(1, 1), 0).split()[-1]
    assert "no longer applies" in await game.one.use_copy(f"{text} {stamp} {shape}")


async def test_names_too_long_for_an_id_or_a_menu_still_work(game):
    name, gun = "👽" * 60, "𠀀" * 55
    await game.gm.must("alien create", name=name)
    await game.gm.must("gear define", name=gun, damage="1d10", ammo=5)
    await game.one.make("Sarge", f"{gun}, mg, smg, rifle, knife", skills=f'"{gun}" 1')
    await game.gm.must("gm xp", amount=2)
    advance = await game.one("char advance")
    assert "1 → 2" in await game.one.pick(advance, "brains", "𠀀")
    game.dice.script(initiative=[1, 9])
    await game.gm.must("init start", names="Sarge")
    tracker = await game.gm.pick(await game.gm("alien list"), "Spawn", "👽")
    panel = await game.one.pick(await game.one.tap(tracker, "Attack"), "Weapon", "𠀀")
    attacked = await game.one.tap(panel, next(b for b in panel.buttons if "👽" in b))
    assert "4/5 loaded" in attacked
    for _, seen in game.screens:
        for part in (p for m in seen.messages for p in components(m.components)):
            texts = [part.get("custom_id", ""), *(o["value"] for o in part.get("options", []))]
            assert max(len(text.encode("utf-16-le")) // 2 for text in texts) <= 100


@pytest.mark.parametrize("key", json.loads((FIXTURES / "buttons-v1.json").read_bytes()).values())
async def test_a_button_of_the_first_release_is_refused_with_the_way_forward(game, key):
    await game.duel()
    before = await game.dump()
    assert "/init show finds a fight" in await game.gm.use_copy(key)
    assert await game.dump() == before


async def test_an_undone_award_leaves_the_trackers_buttons_working(game):
    await game.duel()
    await game.gm.must("gm xp", amount=1)
    tracker = await game.gm("init show")
    await game.gm.must("undo")
    assert "passes" in await game.one.tap(tracker, "Pass")
