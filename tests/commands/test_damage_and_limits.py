"""One bad record breaks nothing else, and nobody can fill the disk or hog the dice."""

import json

import pytest

from bot.rules import limits


@pytest.mark.parametrize("body", ["{", '{"id": 5}', "[]"])
async def test_a_damaged_sheet_breaks_nothing_else_and_can_be_deleted(game, body):
    await game.duel()
    await game.spoil("Prof", body)
    assert "Sarge is up" in await game.gm("init show")
    await game.one.must("attack", target="Grey 1")
    assert "Prof · damaged" in await game.gm("char list")
    assert "Left out, as damaged: Prof" in await game.gm("gm xp", amount=1)
    exported = await game.gm("campaign export")
    assert "Damaged, and so left out: Prof" in exported
    assert [each["name"] for each in json.loads(await exported.file())["characters"]] == ["Sarge"]

    assert (await game.two("roll", dice="ref")).title == "Prof is damaged"
    await game.one.stale(await game.one("sheet", name="Prof"), "Delete")
    await game.two.tap(await game.two("char delete", name="Prof"), "Delete")
    assert "Prof" not in await game.gm("char list")
    await game.gm.must("undo")
    assert "Prof · damaged" in await game.gm("char list")


async def test_damaged_settings_are_the_defaults_until_they_are_set_again(game):
    await game.gm.must("settings", skill_cap=5)
    await game.database.write("UPDATE records SET body = '{\"rules\": 7}' WHERE kind = 'settings'")
    assert "Player 1" in await game.one("roll", dice="8")
    assert "Erased" in await game.one.tap(await game.one("privacy forget"), "Erase it all")
    await game.gm.must("settings", skill_cap=6)
    assert "skill_cap 6" in await game.one("settings")


async def test_a_damaged_countdown_gives_way_to_a_new_fight(game):
    await game.duel()
    await game.database.write("UPDATE records SET body = '[]' WHERE kind = 'countdown'")
    await game.gm.must("init start", names="Ann")
    assert [each["name"] for each in await game.combatants()] == ["Ann"]


async def test_every_face_counts_towards_the_limit_of_one_tap(game):
    await game.duel(attack="Hose 5d500rr<500/999 ranged burst 10")
    tracker = await game.gm("init set", name="Grey 1", at=1)
    game.dice.script(pool=[9] * 5)
    assert "2,000 throws" in await game.gm.stale(tracker, "Run aliens")


async def test_a_year_of_rest_for_the_largest_party_is_within_it(game):
    for number in range(25):
        await game.gm.make(f"Giant {number}", hp=1_000_000)
        await game.gm.must("gm set", target=f"Giant {number}", hp=1)
    assert "365 days" in await game.gm.must("gm rest", days=365, care="hospital", target="everyone")


async def test_a_file_of_too_many_macros_is_refused_at_once(game):
    macros = [{"owner": str(n // 100 + 1), "name": f"m{n}", "text": "8"} for n in range(5_001)]
    file = json.dumps({"format": "alien-attack", "version": 1, "macros": macros}).encode()
    assert "5,000 macros" in await game.gm.refusal("campaign import", file=("c.json", file))


async def test_a_server_has_a_limit_of_fights(game):
    for number in range(100):
        gm, _, _ = game.elsewhere(f"fight-{number}")
        await gm.must("init start")
    gm, _, _ = game.elsewhere()
    assert "fights at once" in await gm.refusal("alien spawn", name="Grey", count=1)


async def test_a_fight_has_a_limit_of_bytes(game, monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_BYTES", 5_000)
    await game.gm.must("alien spawn", name="Grey", count=5)
    assert "for a fight" in await game.gm.refusal("alien spawn", name="Grey", count=20)


async def test_one_commands_targets_have_a_limit_of_bytes(game, monkeypatch):
    await game.gm.must("alien spawn", name="Grey", count=20)
    monkeypatch.setattr(limits, "TARGETS_BYTES", 5_000)
    await game.gm.must("gm hp", target="Grey 1-5", change="-1")
    assert "Name fewer" in await game.gm.refusal("gm hp", target="Grey 1-20", change="-1")


async def test_a_full_server_refuses_more_but_plays_on(game, monkeypatch):
    await game.duel()
    await game.gm.must("init remove", name="Prof")
    stored = "SELECT sum(length(CAST(body AS BLOB))) FROM records"
    assert await game.database.read("SELECT bytes FROM games") == await game.database.read(stored)
    monkeypatch.setattr(limits, "SERVER_BYTES", 1_000)
    assert "for this game" in await game.gm.refusal("alien create", name="Zog", notes="x" * 999)
    await game.gm.must("alien spawn", name="Grey", count=9)
    await game.one.must("attack", target="Grey 1")
    await game.gm.must("init end")
    await game.gm.must("undo")
