import re

from bot.playground.simulator import text_of
from bot.rules.sheets.bestiary import READY_MADE

PUBLISHED = {"level": 2, "strength": 22, "dexterity": 15, "intelligence": 3}


def rows(seen):
    return re.findall(r"(?m)^(Strike|Fling|Shoot) (\d+) / (\d+) / (\d+) / (\d+)", seen.text)


async def test_a_name_alone_gives_an_alien_that_is_ready_to_fight(game):
    seen = await game.gm("alien create", name="Zog")
    zog = await game.sheet("Zog")
    dice = zog["stats"]["BLD"] * zog["stats"]["WIL"]
    assert dice <= zog["hp"] <= 10 * dice
    assert zog["skills"]["Melee" if zog["attacks"][0]["kind"] == "melee" else "Shooting"]
    tenths = -(-sum(zog["stats"].values()) // 10) + sum(zog["skills"].values()) // 5
    assert f"Worth {tenths / 10:g} XP" in seen
    assert (seen.private, zog["concept"] in seen, "Alien Attack!!!" in seen) == (True, True, True)


async def test_anything_can_be_given_or_changed(game):
    attack = "Claws 3D10 + 2, Spit: 2d10 (ranged, flame); Glare (ranged, stun) 1d10"
    await game.gm.must(
        "alien create",
        name="Zog",
        stats="STR 40",
        skills='"Mind control" 9',
        attack=attack,
        armor=6,
    )
    seen = await game.gm(
        "alien edit",
        name="zog",
        hp=500,
        gear="rifle",
        stun_immune=True,
        notes="Hates jazz",
        rename="Zag",
    )
    for expected in (
        "500/500 HP",
        "Mind control (new) 9",
        "Claws · 3d10+2, melee",
        "Spit · 2d10, ranged, flame",
        "Glare · 1d10, ranged, stun",
        "Rifle",
        "hide 6",
        "immune to stun",
        "Hates jazz",
        "of 400 kg",
    ):
        assert expected in seen
    assert "no damage dice" in await game.gm.refusal("alien edit", name="Zag", attack="Claws")
    assert "from 0 to 100" in await game.gm.refusal("alien edit", name="Zag", stats="STR 101")


async def test_the_largest_alien_and_the_largest_spawn_are_one_short_reply_each(game):
    made = await game.gm("alien create", name="Z" * 60, stats="BLD 100 WIL 100")
    assert 50_000 < (await game.sheet("Z" * 60))["hp"] < 60_000
    spawned = await game.gm("alien spawn", name="Z" * 60, count=100)
    assert [len(seen.requests) for seen in (made, spawned)] == [1, 1]
    assert all(len(seen.text.splitlines()) < 24 for seen in (made, spawned))
    assert sum(kind == "spawn" for kind, _ in await game.records()) == 100


async def test_copies_are_numbered_and_outlive_their_type(game):
    await game.gm("alien create", name="Zog", hp=30)
    game.dice.script(initiative=[4, 2, 7])
    await game.gm("alien spawn", name="Zog", count=2, shared_die=True)
    assert " 2 Zog 3\n 4 Zog 1 and 2\n 7 Zog 4" in await game.gm("alien spawn", name="Zog", count=2)
    await game.gm("gm hp", target="Zog 2", change="-5")
    await game.gm("alien edit", name="Zog", hp=99)
    await game.gm.tap(await game.gm("alien delete", name="Zog"), "Delete")
    assert [(await game.sheet(f"Zog {n}"))["hp"] for n in (1, 2)] == [30, 25]


async def test_ready_made_aliens_need_no_preparation(game):
    for alien in READY_MADE:
        assert "rolled for each copy" in await game.gm("alien show", name=alien.name)
        await game.gm.must("alien spawn", name=alien.name)
    game.dice.script(*[1] * 9, 5, *[10] * 9, 5)
    await game.gm("alien spawn", name="Grey", count=2)
    assert [(await game.sheet(f"Grey {n}"))["hp"] for n in (2, 3)] == [9, 90]
    await game.gm.must("alien edit", name="Grey", hp=7)
    assert "Grey · 7 HP" in await game.gm("alien list")


async def test_the_published_attack_table(game):
    seen = await game.one("alien table", **PUBLISHED, tools="None")
    assert "Skilled / Raw / Max / Force" in seen
    assert [" ".join(row) for row in rows(seen)] == [
        "Strike 240 24 940 2",
        "Fling 170 17 920 2",
        "Shoot 50 5 850 2",
    ]
    assert ("Flora or fauna" in seen, "EXP alien" in seen, seen.private) == (True, True, True)
    assert not (await game.one("alien table", secret=False)).private


async def test_an_exp_alien_is_saved_looked_up_and_attacks(game):
    made = await game.gm(
        "alien table", name="Spitter", size="Gigantic", vocation="Spie", **PUBLISHED
    )
    table = rows(made)
    assert len(table) == 6
    await game.gm.tap(made, "Save")
    assert rows(await game.gm("alien table", name="spitter")) == table
    assert "is saved" in await game.gm.refusal("alien table", name="Spitter", strength=3)
    game.dice.script(1000, 1, 2, 3, 4)
    attack = await game.gm("alien attack", name="Spitter", type="Fling", defence=950)
    assert attack.title == "Critical hit for 42 · Spitter"
    assert "1000 + 170, held to Max 920 = 920 against DEF 950" in attack
    assert "as against a player, it misses" in attack
    assert "different game" in await game.gm.refusal("alien spawn", name="Spitter", count=1)


async def test_saving_under_a_taken_name_asks_for_another(game):
    await game.one.make("Sarge")
    form = await game.gm.tap(await game.gm("alien table", name="Sarge"), "Save")
    assert "Saved" in await game.gm.fill(form, "Not Sarge")
    assert await game.gm.offers("alien attack", "name") == ["Not Sarge"]


async def test_an_alien_attack_alien_gets_a_table_with_ref_as_dex(game):
    await game.gm("alien create", name="Zog", stats="STR 22 REF 15 INT 3")
    seen = await game.gm("alien table", name="Zog", level=2)
    assert rows(seen)[1] == ("Fling", "170", "17", "920", "2")
    assert "REF is read as DEX" in seen


async def test_a_telltale_hp_is_in_nothing_that_another_player_can_see(game):
    gm, spy = game.gm, game.one
    await game.duel(hp=777_777, notes="Telltale notes")
    await gm("alien create", name="Hidden Horror", hp=777_777)
    await gm("gm hp", target="Grey 1", change="-1")
    await gm("gm set", target="Grey 1", hp=777_700)
    await gm("gm status", target="Grey 1", status="awake")
    await gm("gear give", item="sword", character="Grey 1")
    await gm("sheet", name="Grey 1")
    await gm("odds", dice="8", weapon="smg", target="Grey 1")
    await gm("roll", dice="ref+melee", character="Grey 1")
    await gm("hit", damage="1d4", target="Hidden Horror", secret=True)
    await gm("alien edit", name="Hidden Horror", armor=1)
    await gm("undo")
    await spy("attack", target="Grey 1")

    offered = []
    for name in ("Grey 1", "Grey", "Hidden Horor", "Hidden"):
        for command, options in [
            ("sheet", {"name": name}),
            ("alien show", {"name": name}),
            ("alien table", {"name": name}),
            ("alien attack", {"name": name}),
            ("alien edit", {"name": name, "armor": 1}),
            ("alien delete", {"name": name}),
            ("char export", {"name": name}),
            ("roll", {"dice": "bld", "character": name}),
            ("hit", {"damage": "1d4", "target": name}),
            ("odds", {"dice": "8", "weapon": "smg", "target": name}),
            ("gm set", {"target": name, "hp": 1_000_000}),
        ]:
            await spy(command, **options)
    for command in ("alien list", "init forecast", "init show", "log", "campaign export", "stats"):
        await spy(command)
    for command in game.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            if option.autocomplete:
                offered += await spy.offers(command.qualified_name, option.display_name)
    exported = await (await spy("privacy export")).file()
    await gm("init end")

    shown = [(user, message) for user, seen in game.screens for message in seen.messages]
    visible = [text_of(each) for user, each in shown if user == spy.id or not each.ephemeral]
    everything = "\n".join([*visible, *offered, exported.decode()])
    assert "Grey 1" in everything
    for secret in ("777,7", "7777", "Telltale", "Hidden Horror", "Melee 1"):
        assert secret not in everything
    assert "777,777" in await gm("alien show", name="Hidden Horror")


async def test_a_name_in_the_fight_means_the_fighter_in_every_command(game):
    await game.gm("alien create", name="Boss", hp=100)
    await game.gm("init start", names="Boss, Bob")
    assert "This copy is in a fight" in await game.gm.must("alien edit", name="Boss", hp=500)
    for command in ("sheet", "alien show"):
        assert "500/500" in await game.gm(command, name="Boss")
    await game.one.at(game.guild.create_text_channel("other")).make("Bob")
    for command, options in [
        ("sheet", {"name": "Bob"}),
        ("gm hp", {"target": "Bob", "change": "-1"}),
    ]:
        assert "just a name" in await game.gm.refusal(command, **options)
    await game.gm("init end")
    assert (await game.sheet("Boss"))["hp"] == 100


async def test_a_copy_that_starts_with_the_text_is_offered_before_names_that_only_hold_it(game):
    await game.gm.must("alien spawn", name="Blob", count=1)
    offered = await game.gm.offers("alien show", "name", "b")
    assert offered == ["Blob", "Brute", "Blob 1", "Ankle-biter", "Supreme Overbrain"]
