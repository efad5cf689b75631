"""Typed text is understood, or asked about with a button for each reading, or refused."""

from tests.commands.game import PAPER

HIT = [9, 2, 2, 2, 2, 2]


async def test_a_question_is_private_changes_nothing_and_is_answered_once(game):
    asked = await game.one("roll", dice="8/7 # climbing", secret=True)
    assert (asked.private, asked.title) == (True, "Which did you mean?")
    assert "Nothing yet" in await game.one("log")
    label = next(label for label in asked.buttons if "ifficulty 7" in label)
    await game.restart()
    rolled = await game.one.tap(asked, label)
    assert (rolled.private, "climbing\n8 dice, difficulty 7" in rolled) == (True, True)
    for label in asked.buttons:
        await game.one.stale(asked, label)


async def test_a_reading_can_set_another_option(game):
    asked = await game.one("roll", dice="8 secret")
    rolled = await game.one.tap(asked, asked.buttons[0])
    assert (rolled.private, "Reveal" in rolled.buttons) == (True, True)


async def test_a_reading_is_offered_only_where_its_option_exists(game):
    asked = await game.one("odds", dice="8 secret")
    assert "to succeed" in await game.one.tap(asked, *asked.buttons)


async def test_a_macro_is_saved_as_it_was_meant(game):
    asked = await game.one("macro save", name="climb", dice="8/7")
    await game.one.tap(asked, next(label for label in asked.buttons if "ifficulty 7" in label))
    assert "8 dice, difficulty 7" in await game.one("roll", dice="climb")


async def test_a_skill_is_asked_about_when_it_is_made_bought_or_set(game):
    asked = await game.one("char create", name="Sarge", stats=f"{PAPER} HP 110", skills="Guns 3")
    assert "110/110" in await game.one.tap(asked, "Shooting")
    asked = await game.gm(
        "gm set", target="Sarge", skills="First Aid 2", xp=9, owner=game.two.actor
    )
    await game.gm.tap(asked, "Medical")
    form = await game.two.tap(await game.two("char advance"), "Another skill")
    asked = await game.two.fill(form, "Shouting")
    await game.two.pick(asked, "Which", "New skill")
    assert (await game.sheet("Sarge"))["skills"] == {"Shooting": 3, "Medical": 2, "Shouting": 1}
    file = ("s.json", await (await game.two("char export")).file())
    await game.gm.must("char import", file=file, name="Twin")
    assert (await game.sheet("Twin"))["skills"] == (await game.sheet("Sarge"))["skills"]


async def test_lists_of_names(game):
    await game.one.make("Sarge", "2 grenades")
    await game.two.make("Smith, Jr")
    await game.gm.must("init start", names="Ann, Bob and Cy")
    await game.gm.must("init add", name="Dee, Eve")
    await game.gm.must("init add", name="everyone")
    await game.gm.must("alien spawn", name="Grey", count=2)
    names = [each["name"] for each in await game.combatants()]
    assert names == ["Ann", "Bob", "Cy", "Dee", "Eve", "Sarge", "Smith, Jr", "Grey 1", "Grey 2"]
    await game.gm.must("init set", name="Sarge", at=1)
    game.dice.script(pool=HIT[:5])
    assert "catches Grey 1 and 2" in await game.one(
        "attack", target="Grey 1 and 2", weapon="grenade"
    )
    assert (await game.gm("gm xp", amount=1, target="Smith, Jr and Sarge")).text.count("has 1") == 2


async def test_whatever_a_card_prints_a_command_accepts(game):
    await game.duel("smg, 3 grenades")
    assert "SMG burst" in await game.one.must("attack", target="Grey 1", weapon="SMG burst")
    assert "drops Grenade (HE) ×2" in await game.one("gear drop", item="Grenade (HE) ×2")
    assert "just one" in await game.one.refusal("gear drop", item="1 grenade", count=2)
    assert "drops Grenade (HE)" in await game.one("gear drop", item="grenade")
    assert (await game.one("hit", weapon="SMG burst", successes=3)).title.startswith("3 hits")
    assert "burst of 5" in await game.one("odds", dice="8", weapon="SMG burst")
    assert "Attacks, range and bursts" in await game.one.offers("rules", "topic", "grenade")


async def test_an_answer_that_leads_to_slow_work_is_used_once(game):
    await game.one.make("Sarge", skills="Shooting 4")
    asked = await game.one("odds", dice="shoting")
    assert "to succeed" in await game.one.tap(asked, "Shooting")
    await game.one.stale(asked, "Shooting")


async def test_an_approval_card_shows_the_rounds_that_are_left(game):
    await game.one.make("Sarge", "shotgun")
    asked = await game.one("gear request", items="shotgun (6/8), pistol")
    assert "Shotgun (2) · 3d10 · 6/8 ammo" in asked
    assert "Pistol · 2d10 · 15 ammo" in asked
    assert "Shotgun (2) · 3d10 · 6/8 ammo" in await game.gm.tap(asked, "Approve all")


async def test_a_question_from_before_its_command_changed_is_refused(game):
    asked = await game.one("roll", dice="8/7")
    await game.database.write(
        "UPDATE journal SET controls = replace(controls, 'difficulty\\\":', 'target\\\":')"
    )
    refused = await game.one.tap(asked, next(iter(asked.buttons)))
    assert refused.private and "That command has changed since you were asked" in refused


async def test_an_answer_leaves_the_users_own_words_alone(game):
    await game.one.make("Sarge")
    asked = await game.one("macro save", name="perception", dice="perception")
    assert "Saved perception" in await game.one.tap(asked, "Awareness")
