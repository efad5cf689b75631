"""Whatever happens to a reply, the user learns whether their command was applied."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.commands.game import PAPER
from tests.process.loopback import finished, text_in
from tests.process.running import bodies, running

AWARD = ("gm xp", {"amount": 1})
HURT = ("gm hp", {"target": "Grey 1", "change": "-1"})  # in private, and then the tracker
MAY_POST = {"extra": {"app_permissions": str(1 << 11)}}


@pytest.fixture
async def bot(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await discord.slash("char create", {"name": "Sarge", "stats": PAPER, "hp": 100})
        yield bot


def awards(folder):
    return (
        sum(sheet.get("xp_tenths", 0) for _, sheet in bodies(folder / "game.db", "character")) / 10
    )


async def start_a_fight(discord):
    await discord.slash("init start", {"names": "Sarge"})
    await discord.slash("alien spawn", {"name": "Grey", "count": 1})


async def test_a_slow_answer_is_still_an_answer(discord, bot):
    await start_a_fight(discord)
    discord.faults = [1.5] * 5
    award = await discord.slash(*AWARD, **MAY_POST)
    hurt = await discord.slash(*HURT, **MAY_POST)
    export = await discord.slash("campaign export", **MAY_POST)
    await bot.until(lambda: hurt.follow_ups and not discord.faults)
    await asyncio.sleep(2)
    assert ("XP awarded" in award.text, award.responses, award.follow_ups) == (True, 1, [])
    assert [text_in(each)[:8] for each in hurt.follow_ups] == ["### Tick"]
    assert (len(export.files), export.follow_ups) == (1, [])
    assert (discord.posted, "failed" in bot.output) == ([], False)


async def test_a_dropped_reply_arrives_once(discord, bot, tmp_path):
    cases = [["drop"], ["arrive and drop"], [502], [429]]
    for faults in cases:
        discord.faults = list(faults)
        answer = await discord.slash(*AWARD, **MAY_POST)
        await discord.slash("help")
        assert ("XP awarded" in answer.text, answer.responses, answer.follow_ups) == (True, 1, [])
        assert answer.first < 3, "past Discord's deadline"
    discord.faults = ["drop"]
    assert len((await discord.slash("odds", {"dice": "8"})).files[0]) > 1_000
    assert (discord.posted, "failed" in bot.output) == ([], False)

    discord.faults = ["drop", "drop"]
    assert "applied, so don't do it again" in (await discord.slash(*AWARD)).text
    assert awards(tmp_path) == len(cases) + 1


async def test_a_follow_up_that_may_have_arrived_is_not_posted_again(discord, bot):
    await start_a_fight(discord)
    discord.faults = [None, "arrive and drop"]
    answer = await discord.slash(*HURT)
    await bot.until(lambda: len(answer.follow_ups) == 2)
    tracker, notice = map(text_in, answer.follow_ups)
    assert (tracker[:8], "may not have arrived" in notice) == ("### Tick", True)


async def test_a_rejected_reply_gets_one_plain_notice(discord, bot, tmp_path):
    discord.faults = [400]
    answer = await discord.slash(*AWARD)
    assert (answer.private, "That was applied" in answer.text, awards(tmp_path)) == (True, True, 1)
    for command in ("sheet", "char edit"):
        discord.faults = [400]
        assert "Nothing was changed" in (await discord.slash(command)).text
    # After a deferral, the notice takes the place of "thinking".
    discord.faults = [None, 400]
    assert "Nothing was changed" in (await discord.slash("campaign export")).text

    await start_a_fight(discord)
    discord.faults = [400]
    assert "/init show" in (await discord.slash("init next")).text
    discord.faults = [None, 400]
    answer = await discord.slash(*HURT)
    await bot.until(lambda: answer.follow_ups)
    assert "/init show" in text_in(answer.follow_ups[0])


async def test_an_expired_interaction_gets_a_notice_in_the_channel_where_that_is_allowed(
    discord, bot
):
    thread = {"id": "6", "type": 11, "name": "t", "parent_id": "5", "owner_id": "1"}
    thread |= {"message_count": 0, "member_count": 0}
    thread["thread_metadata"] = {
        "archived": False,
        "auto_archive_duration": 60,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    }
    send, send_in_threads = 1 << 11, 1 << 38
    cases = [({}, send, 1), ({}, 0, 0), ({"channel": thread}, send, 0)]
    cases += [({"channel": thread}, send_in_threads, 1)]
    secret = discord.command("roll", {"dice": "777d1", "secret": True})
    for where, permissions, notices in cases:
        discord.posted, discord.faults = [], [404, 404]
        await discord.interact(2, secret, extra=where | {"app_permissions": str(permissions)})
        await bot.until(lambda: not discord.faults)
        await asyncio.sleep(0.3)
        said = [text_in(each) for each in discord.posted]
        assert [each.startswith("<@1> That was applied") for each in said] == [True] * notices
        assert not any("777" in each for each in said)


async def test_a_slow_button_is_deferred_as_an_update(discord, bot):
    plan = await discord.slash("alien invasion")
    scene = await discord.choose(plan, "Or skip to…", "Fight the")
    assert (scene.kinds, scene.private, scene.text[:9]) == ([6], False, "### Scene")


async def test_commands_behind_another_programs_lock_all_wait_together(discord, tmp_path):
    async with running(discord, tmp_path):
        await discord.slash("char create", {"name": "Sarge", "stats": PAPER})
        with closing(sqlite3.connect(tmp_path / "game.db")) as connection:
            connection.execute("BEGIN IMMEDIATE")
            sent = [await discord.interact(2, discord.command(*AWARD)) for _ in range(8)]
            answers = await asyncio.gather(*map(finished, sent))
        assert all("Nothing was saved" in answer.text for answer in answers)
        # In turn, the eighth would take 40 s.
        assert max(answer.last for answer in answers) < 15
        assert "1 XP" in (await discord.slash(*AWARD)).text
