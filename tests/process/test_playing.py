import asyncio
import re

from tests.commands.game import PAPER
from tests.process.loopback import finished, message_payload, user_payload
from tests.process.running import bodies, query, run, running

SARGE = {"name": "Sarge", "stats": PAPER, "hp": 100, "skills": "Shooting 2"}


async def test_a_game_survives_sigkill_in_mid_fight(discord, tmp_path):
    async with running(discord, tmp_path, LOG_LEVEL="DEBUG") as bot:
        assert discord.identified[0]["intents"] == 1
        assert "permissions=0" in bot.output
        for command, options, expected in [
            ("roll", {"dice": "7d1/2"}, "### 3 "),
            ("hit", {"damage": "3d1", "location": "head"}, "Head, 6 damage"),
            ("odds", {"dice": "2"}, "65.00% to succeed"),
            ("alien table", {"level": 2, "strength": 22}, " 240 / 24 / 940 / 2"),
            ("char create", SARGE | {"name": "Spare"}, "reports for duty"),
            ("char create", SARGE, "reports for duty"),
            ("char use", {"name": "Sarge"}, "playing Sarge"),
            ("char delete", {"name": "Spare"}, "Delete Spare?"),
            ("char list", {}, "2 characters"),
            ("init start", {}, "brewing"),
            ("init join", {}, "Sarge joins"),
            ("init add", {"name": "Thug", "at": 50}, "Thug joins"),
            ("init add", {"name": "Extra"}, "Extra joins"),
            ("init remove", {"name": "Extra"}, "Extra leaves"),
            ("init set", {"name": "Sarge", "at": 1}, "set at 1"),
            ("init next", {}, "Sarge is up"),
            ("attack", {"target": "Thug"}, "Sarge is up"),
        ]:
            assert expected in (await discord.slash(command, options, user=2)).text
        sheet, tracker = await discord.slash("sheet", user=2), await discord.slash("init show")

    async with running(discord, tmp_path):
        assert (await discord.slash("sheet", user=2)).shown == sheet.shown
        assert (await discord.slash("init show")).shown == tracker.shown
        assert "Sarge passes" in (await discord.press(tracker, "Pass", user=2)).text
        assert "is over" in (await discord.slash("init end", user=2)).text


async def test_presses_and_hits_that_arrive_at_once(discord, tmp_path):
    async with running(discord, tmp_path):
        await discord.slash("char create", SARGE, user=2)
        await discord.slash("init start", {"names": "Sarge, Thug"})
        await discord.slash("init set", {"name": "Thug", "at": 90})
        await discord.slash("init set", {"name": "Sarge", "at": 1})
        tracker = await discord.slash("attack", {"target": "Thug"}, user=2)

        presses = [(label, user) for user in (3, 2, 1, 2) for label in ("Repeat", "Pass")] * 3
        answers = await asyncio.gather(
            *(discord.press(tracker, label, user=user) for label, user in presses)
        )
        assert [user for (_, user), a in zip(presses, answers, strict=True) if not a.private] == [2]
        combatants = {c["name"]: c for _, c in bodies(tmp_path / "game.db", "combatant")}
        assert [combatants[name].get("actions", 0) for name in ("Sarge", "Thug")] == [2, 0]

        hit = {"damage": "2d1", "location": "torso", "target": "Sarge"}
        await asyncio.gather(*(discord.slash("hit", hit) for _ in range(20)))
        assert "60/100" in (await discord.slash("sheet", user=2)).text


async def test_a_user_install_plays_in_its_own_space_with_no_gm_powers(discord, tmp_path):
    visiting = {"extra": {"authorizing_integration_owners": {"1": "1"}}, "server": 99 << 22}
    async with running(discord, tmp_path):
        await discord.slash("macro save", {"name": "boom", "dice": "4d1"}, **visiting)
        assert "### 4 " in (await discord.slash("roll", {"dice": "boom"}, **visiting)).text
        assert "needs a server" in (await discord.slash("alien list", **visiting)).text
        assert "from 2 to 10" in (await discord.slash("roll", {"dice": "8", "difficulty": 11})).text
    assert query(tmp_path / "game.db", "SELECT game FROM games") == [(-1,)]


IN_A_DM = {
    "guild_id": None,
    "member": None,
    "user": user_payload(1),
    "channel": {"id": "77", "type": 1},
    "context": 1,
    "authorizing_integration_owners": {"0": "0"},
}


async def in_a_dm(discord, kind, data, **extra):
    return await finished(await discord.interact(kind, data, extra=IN_A_DM | extra))


async def test_one_person_taps_through_an_evening_in_a_dm_with_a_restart(discord, tmp_path):
    wanted = ("Begin with a sidekick", "End fight", "Go on", "Next scene", "Fight the boss")
    wanted += ("Begin", "Break free", "Repeat", "Attack")
    taps, used = [], set()

    def meaning(button):
        return button["custom_id"].rsplit(" ", 2)[0]

    async def play_on(card, until):
        while not until(card):
            buttons = [each for each in card.parts if each["type"] == 2]
            best = [b for label in wanted for b in buttons if b["label"] == label]
            # Failing those: a target, or else Join, an approach or a way at a fork.
            best += [b for style in (4, 1) for b in buttons if b["style"] == style]
            button = next(b for b in best if meaning(b) not in used)
            used.update([meaning(button)] if "approach" in meaning(button) else [])
            taps.append(button["label"])
            data = {"custom_id": button["custom_id"], "component_type": 2}
            card = await in_a_dm(discord, 3, data, message=message_payload("77"))
            assert len(taps) < 300, card.text
        return card

    async with running(discord, tmp_path):
        lobby = await in_a_dm(discord, 2, discord.command("play", {}))
        card = await play_on(lobby, lambda card: " → " in card.text)
        assert len(taps) <= 5
    async with running(discord, tmp_path):
        card = await play_on(card, lambda card: "Play again" in card.shown)
        visiting = {"extra": {"authorizing_integration_owners": {"1": "1"}}, "server": 99 << 22}
        for command, options in (("roll", {"dice": "ref"}), ("play", {})):
            assert (await discord.slash(command, options, **visiting)).private
        offered = await discord.slash("roll", {"character": ""}, "character", **visiting)
        assert offered.data["choices"] == []
    ((game, sheet),) = bodies(tmp_path / "game.db", "character")
    assert (game, sheet["xp_tenths"] >= 10) == (-1, True)


async def test_heavy_work_is_one_at_a_time_for_a_server(discord, tmp_path):
    async with running(discord, tmp_path):
        await discord.slash("char create", SARGE)
        await discord.slash("alien spawn", {"name": "Grey", "count": 1})
        await discord.slash("init join")
        forecast, export = await asyncio.gather(
            discord.slash("init forecast"), discord.slash("campaign export")
        )
        assert re.match(r"### The party wins \d+%", forecast.text)
        assert "one at a time" in export.text
        (file,) = (await discord.slash("campaign export")).files
        moved = await discord.slash("campaign import", {"file": file}, server=discord.servers[1])
        assert "Imported 1 character" in moved.text


async def test_the_demo_plays_the_same_game_for_a_seed(tmp_path):
    first, second = await asyncio.gather(*(run(None, tmp_path, "demo", "--seed", 3) for _ in "12"))
    assert first == second
    assert first[0] == 0, first[1]
    assert all(
        text in first[1] for text in ("Strike", "taps Repeat", "The fight is over", "a wrap")
    )
