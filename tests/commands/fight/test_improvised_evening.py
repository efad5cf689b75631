"""An evening in which nothing goes by the book. Each thing takes one person, and little effort."""

from contextlib import contextmanager

HIT, MISS = [9] * 3, [2] * 12


@contextmanager
def easily(game, user):
    """One command, or at most three taps, and all by this user."""
    start = len(game.screens)
    yield
    steps = game.screens[start:]
    typed = [seen for _, seen in steps if seen.typed]
    assert {who for who, _ in steps} == {user.id}
    assert len(steps) == 1 if typed else len(steps) <= 3
    assert not any(seen.refused for _, seen in steps), steps


async def up(game, name):
    """Everyone else waits, so that the story can go in its own order."""
    names = ", ".join(each["name"] for each in await game.combatants() if each["name"] != name)
    await game.gm.must("init set", name=name, at=1)
    return await game.gm.must("init set", name=names, at=4)


def pool(game, faces, size):
    game.dice.script(pool=(faces + MISS)[:size])


async def checks(game):
    gm, sarge, prof = game.gm, game.one, game.two
    with easily(game, gm):
        card = await gm("check", skill="awareness")
    assert sorted(card.pings) == [sarge.id, prof.id]
    for user, faces in ((sarge, MISS), (prof, HIT)):
        pool(game, faces, 7)
        with easily(game, user):
            card = await user.tap(card, "Roll")
    assert card.title == "Check: awareness · 1 of 2 succeed"
    assert card.text.index("✅ Prof · 3 successes") < card.text.index("❌ Sarge · Failure")

    pool(game, [9, 9], 8)  # a Grey has INT 8
    with easily(game, gm):
        card = await gm("check", skill="stealth", who="Sarge", against="Grey awareness")
    pool(game, [9, 9], 5)
    assert "1 of 1 win" in await sarge.tap(card, "Roll")

    before = await game.records()
    game.dice.script(pool=[1] * 14)
    with easily(game, gm):
        card = await gm("check", skill="occult", secret=True)
    assert card.private
    assert card.text.count("Botch") == 2
    assert await game.records() == before
    assert "occult" not in await sarge("log")


async def test_the_evening(game):
    gm, sarge, prof = game.gm, game.one, game.two
    await sarge.make("Sarge", "rifle, 2 rifle ammo")
    await prof.make("Prof", "rifle", skills="Medical 2")
    await checks(game)

    stats = "STR 5 REF 5 BLD 5 INT 5 WIL 5 APP 5"
    boss = {"hp": 200, "skills": "Shooting 1", "attack": "Mind ray 0 ranged mind-controlled"}
    with easily(game, gm):
        await gm("alien create", name="Boss", stats=stats, powers="regenerating", **boss)
    for name in ("Boss", "Grey", "Police officer", "Civilian"):
        with easily(game, gm):
            lobby = await gm("alien spawn", name=name, count=1)
    assert "Out of it: Civilian 1 (neutral)" in lobby
    assert "Police officer 1 · ally" in lobby
    await gm.must("gm set", target="Grey 1", max_hp=100, hp=100)
    for user in (sarge, prof):
        await user.tap(lobby, "Join")
    await gm.must("init set", name="Sarge", at=1)
    await gm.tap(lobby, "Begin")

    tracker = await up(game, "Sarge")
    with easily(game, sarge):
        await sarge.tap(await sarge.tap(tracker, "Other…"), "Take cover")
    await up(game, "Grey 1")
    game.dice.script(pool=[7] * 7)
    shot = await gm("attack", target="Sarge", attacker="Grey 1", weapon="Ray gun")
    assert shot.title == "Grey 1 misses Sarge"
    assert "7 dice at 6 → 7 dice at 8 · target in cover: 2 harder" in shot

    tracker = await up(game, "Sarge")
    pool(game, [9], 6)
    game.dice.script(damage=[5, 5, 5])
    with easily(game, sarge):
        panel = await sarge.pick(await sarge.tap(tracker, "Attack"), "Called", "Aim for the head")
        shot = await sarge.tap(panel, "Grey 1")
    assert shot.title == "Sarge hits Grey 1 for 40"  # (15 + 5) × 2
    with easily(game, sarge):
        fixed = await sarge("fix", target="Boss 1")
    assert fixed.title == "Sarge hits Boss 1 for 40"
    assert (await game.sheet("Grey 1"))["hp"] == 100

    hurt = (await game.sheet("Boss 1"))["hp"]
    game.dice.script(harm=[7])
    everyone = "Sarge, Prof, Grey 1, Police officer 1, Boss 1"
    assert "Boss 1 regenerates: (7)" in await gm("init set", name=everyone, at=6)  # a round on
    assert (await game.sheet("Boss 1"))["hp"] == hurt + 7

    await up(game, "Boss 1")
    await gm.must("init set", name="Prof", at=2)
    pool(game, HIT, 6)
    game.dice.script(save=[2] * 4, initiative=[9])
    zapped = await gm("attack", target="Prof", attacker="Boss 1")
    assert "Mind-controlled for 2 rounds" in zapped
    assert zapped.pings == [prof.id]
    pool(game, [9], 5)
    game.dice.script(location=[8], damage=[2, 2, 2], initiative=[10])
    with easily(game, prof):
        turned = await prof.tap(zapped, "Go on")
    assert turned.title in ("Prof hits Police officer 1 for 1", "Prof hits Sarge for 11")
    with easily(game, gm):
        await gm("condition remove", target="Prof", name="mind control")

    await gm.must("gm status", target="Sarge", status="down")
    tracker = await up(game, "Prof")
    pool(game, HIT, 9)
    with easily(game, prof):
        patients = await prof.tap(await prof.tap(tracker, "Other…"), "First aid")
        aided = await prof.tap(patients, "Sarge")
    assert aided.title == "Prof patches up Sarge for 3 HP"

    tracker = await up(game, "Sarge")
    with easily(game, sarge):
        takers = await sarge.pick(await sarge.tap(tracker, "Other…"), "Hand over", "Rifle ammo")
        assert (await sarge.tap(takers, "Prof")).title == "Sarge hands Prof Rifle ammo"

    tracker = await up(game, "Police officer 1")
    with easily(game, gm):
        shot = await gm.tap(tracker, "Run allies")
    assert "Grey 1" in shot.title or "Boss 1" in shot.title

    await gm.must("gm status", target="Boss 1", status="dead")
    await up(game, "Grey 1")
    with easily(game, gm):
        won = await gm("act", what="surrender")
    assert (won.title, "The aliens are beaten!" in won) == ("Grey 1 surrenders", True)
    assert won.buttons == ["End fight"]  # so the officer has nobody to turn on

    summary = await prof.tap(won, "End fight")
    assert "1 of 2 aliens slain" in summary
    with easily(game, gm):
        panel = await gm.pick(await gm.tap(summary, "Loot"), "Who", "Prof")
        await gm.pick(panel, "Prof takes", "Mind ray")
    assert "Mind ray · " in await prof("sheet")
    assert "Ray gun" not in panel.everything  # a living Grey's own attack
    with easily(game, gm):
        await gm.tap(summary, "XP for 1 spared")
    assert (await game.sheet("Prof"))["xp_tenths"] == 3  # 24 stat and 10 skill points, halved
    assert "paid already" in await gm.stale(summary, "XP for 1 spared")
