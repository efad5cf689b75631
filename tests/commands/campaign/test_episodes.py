"""What a wrap-up remembers, and villains who come back."""

import json

import pytest

pytestmark = pytest.mark.usefixtures("quick_workers")


async def wrap_up(game, **options):
    return await game.gm.tap(await game.gm("gm wrap-up", **options), "Confirm")


@pytest.fixture
async def session(game):
    """Sarge hits for 40, Prof botches by 2 and dies, and the Grey is killed."""
    await game.duel(hp=40)
    game.dice.script(pool=[1, 1, 2, 2, 2] + [9] + [2] * 5, initiative=[9, 9])
    game.dice.script(location=[1], damage=[7, 7, 6])
    await game.gm.must("init set", name="Prof", at=1)
    await game.two.must("attack", target="Grey 1")
    await game.one.must("attack", target="Grey 1", burst=False)
    await game.gm.must("gm status", target="Prof", status="dead")
    await game.gm.must("init end")
    await wrap_up(game, line="Prof had it **coming**.")


@pytest.fixture
async def invasion(game):
    """One that has been won and wrapped up."""
    await game.one.make("Sarge", "smg")
    await game.gm.pick(await game.gm("alien invasion"), "skip to", "Fight the boss")
    await game.one.must("init join")
    await game.gm.must("init next")
    told = (await game.records())["evening", str(game.channel.id)]["invasion"]
    await game.gm.must("gm status", target=told["boss"], status="dead")
    assert told["endings"]["won"] in await game.gm.must("init end")
    await wrap_up(game)
    return told


async def test_there_is_nothing_at_first(game):
    assert "Nothing has happened yet" in await game.one("recap")


async def test_it_has_who_played_the_best_hit_the_worst_botch_and_the_dead(game, session):
    assert (await game.one("recap")).text.splitlines()[:8] == [
        "Episode 1",
        "With Sarge and Prof",
        "Against Grey",
        "The party won.",
        "Best hit Sarge's SMG on Grey 1, for 40",
        "Worst botch Prof's Fists, at −2",
        "In memory of Prof",
        "“Prof had it **coming**.”",
    ]


async def test_it_is_undone_with_its_wrap_up(game, session):
    await game.gm.must("undo")
    assert "Nothing has happened yet" in await game.one("recap")
    await wrap_up(game)
    assert "for 40" in await game.one("recap")


async def test_forgetting_a_user_takes_them_out_of_it(game, session):
    assert b"Fists" in await (await game.two("privacy export")).file()
    await game.two.tap(await game.two("privacy forget"), "Erase it all")
    recap = await game.one("recap")
    assert "for 40" in recap and "Prof" not in recap
    assert str(game.two.id) not in json.dumps(list((await game.records()).values()))


async def test_it_is_exported_and_a_second_import_adds_no_copy(game, session):
    file, stranger = await (await game.gm("campaign export")).file(), await game.stranger()
    await stranger.must("campaign import", file=("c.json", file))
    await stranger.tap(await stranger("campaign import", file=("c.json", file)), "Replace")
    recap = await stranger("recap")
    assert (recap.title, "for 40" in recap, recap.buttons) == ("Episode 1", True, [])


async def test_what_is_noted_before_a_wrap_up_is_exported_too(game, session):
    await game.gm.must("undo")
    await game.gm.must("gm set", target="Sarge", name="Major")
    file = await (await game.gm("campaign export")).file()
    await wrap_up(game)
    await game.one.tap(await game.one("char delete", name="Major"), "Delete")
    await game.gm.tap(await game.gm("campaign import", file=("c.json", file)), "Replace")
    await wrap_up(game)
    recap = await game.one("recap")
    assert recap.text.splitlines()[:2] == ["Episode 2", "With Major and Prof"]
    assert "Best hit Major's SMG on Grey 1, for 40" in recap


async def test_an_invasion_that_is_yet_to_be_wrapped_up_can_be_in_another_game(game, invasion):
    await game.gm.must("undo")
    file, stranger = await (await game.gm("campaign export")).file(), await game.stranger()
    await stranger.must("campaign import", file=("c.json", file))
    paid = await stranger.tap(await stranger("gm wrap-up", target="Sarge"), "Confirm")
    assert f"{-(-invasion['at_stake'] // 100)} for people saved" in paid
    assert invasion["endings"]["won"] in await stranger("recap")


async def test_an_import_counts_only_the_invasion_that_comes_along(game, invasion):
    for name in ("second", "third"):
        await game.elsewhere(name)[0].must("alien invasion")
    file, stranger = await (await game.gm("campaign export")).file(), await game.stranger()
    imported = await stranger.must("campaign import", file=("c.json", file))
    assert ", 1 invasion and" in imported.title and "Only the first comes along" in imported


async def test_the_newest_fifty_are_kept_and_paged_through(game):
    await game.one.make("Sarge")
    for number in range(52):
        await wrap_up(game, line=f"Night {number}")
    kept = [body["line"] for (kind, _), body in (await game.records()).items() if kind == "episode"]
    assert sorted(kept) == sorted(f"Night {number}" for number in range(2, 52))
    newest = await game.one("recap")
    assert "Night 51" in newest and "Night 50" in await game.two.tap(newest, "More ▶")


async def test_an_unfinished_invasion_gives_nothing_away(game):
    await game.one.make("Sarge")
    scene = await game.gm.tap(await game.gm("alien invasion"), "Scene 1")
    await game.gm.tap(scene, "Roll for everyone left")
    await wrap_up(game)
    told = (await game.records())["evening", str(game.channel.id)]["invasion"]
    recap = await game.one("recap")
    assert told["place"] in recap and "To be continued" in recap
    assert told["boss"] not in recap and await game.one.refusal("alien spawn", name=told["boss"])


async def test_the_villains_names_work_afterwards(game, invasion):
    species = invasion["species"]
    await game.gm.tap(await game.gm("alien invasion"), "Another")
    assert species["look"] in await game.gm.must("alien encounter", name=species["name"])
    await game.gm.must("alien spawn", name=invasion["boss"])
    attacks = {each["name"] for each in (await game.sheet(invasion["boss"]))["attacks"]}
    assert attacks == {each["name"] for each in species["attacks"]}


async def test_they_will_be_back_once(game, invasion):
    recap = await game.one("recap")
    assert "Only a GM" in await game.two.stale(recap, "They'll be back")
    await game.one.tap(recap, "They'll be back")
    sequel = await game.gm("alien invasion")
    assert invasion["species"]["name"] in sequel.title and invasion["boss"] in sequel
    assert invasion["place"] not in sequel
    assert invasion["boss"] not in await game.gm.tap(sequel, "Another")


async def test_one_saved_alien_spawns_under_its_own_name(game):
    await game.gm.must("alien create", name="Zorg")
    for _ in range(2):
        await game.gm.must("alien spawn", name="Zorg")
    await game.gm.must("alien spawn", name="Grey")
    assert [each["name"] for each in await game.combatants()] == ["Zorg", "Zorg 1", "Grey 1"]


async def test_those_who_were_tidied_off_the_tracker_are_remembered(game):
    await game.duel()
    await game.gm.must("init add", name="HAL 9000", hp=5)
    for name in ("Prof", "Grey 1"):
        await game.gm.must("gm status", target=name, status="dead")
        await game.gm.must("init remove", name=name)
    await game.gm.must("init end")
    await wrap_up(game)
    recap = await game.one("recap")
    assert "Against Grey and HAL 9000" in recap and "In memory of Prof" in recap


async def test_leaving_and_rejoining_a_fight_keeps_ones_best_hit(game):
    await game.duel()
    game.dice.script(pool=[9] + [2] * 5, location=[8], damage=[7, 7, 6])
    await game.one.must("attack", target="Grey 1", burst=False)
    await game.gm.must("init remove", name="Sarge")
    await game.one.must("init join")
    (sarge,) = [each for each in await game.combatants() if each["name"] == "Sarge"]
    assert sarge["deeds"]["best_hit"]["size"] == 20


async def test_forgetting_takes_a_users_name_out_of_the_foes_and_leaves_others_lines(game):
    await game.duel()
    al = game.member("Al")
    await al.tap(await al("init join"), "Join as a name")
    await game.gm.must("init set", name="Al", side="aliens")
    await game.gm.must("init add", name="Al", hp=30)
    await game.gm.must("init end")
    await al.make("Al")
    await wrap_up(game, line="They took the mall.")
    assert "Against Grey and Al" in await game.one("recap")
    await al.tap(await al("privacy forget"), "Erase it all")
    assert "With Sarge and Prof\nAgainst Grey\n“They took the mall.”" in await game.one("recap")


async def test_an_ending_is_kept_when_another_invasion_starts_before_the_wrap_up(game, invasion):
    await game.gm.must("undo")
    await game.gm.tap(await game.gm("alien invasion"), "Scene 1")
    assert invasion["endings"]["won"] in await game.one("recap")


async def test_a_wrap_up_from_before_people_were_saved_is_refused(game):
    await game.one.make("Sarge", "smg")
    await game.gm.pick(await game.gm("alien invasion"), "skip to", "Fight the boss")
    await game.one.must("init join")
    await game.gm.must("init next")
    early = await game.gm("gm wrap-up")
    boss = (await game.records())["evening", str(game.channel.id)]["invasion"]["boss"]
    await game.gm.must("gm status", target=boss, status="dead")
    await game.gm.must("init end")
    await game.gm.stale(early, "Confirm")


@pytest.mark.parametrize(("name", "line"), [("太郎", "太郎が勝った"), ("Anna", "Annas Plan")])
async def test_forgetting_erases_a_line_that_joins_other_words_to_the_name(game, name, line):
    await game.one.make(name)
    await wrap_up(game, line=line)
    await game.one.tap(await game.one("privacy forget"), "Erase it all")
    assert name not in await game.two("recap")
