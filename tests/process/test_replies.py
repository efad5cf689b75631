"""Whatever happens to a reply, the user learns whether their command was applied."""

import asyncio
import sqlite3
from contextlib import closing

from tests.commands.game import PAPER
from tests.process.loopback import finished, text_in
from tests.process.running import bodies, running

AWARD = ("gm xp", {"amount": 1})
MAY_POST = {"extra": {"app_permissions": str(1 << 11)}}


async def test_replies_that_are_rejected_dropped_or_late(discord, tmp_path):
    """One process plays all the cases, and the XP at the end shows that each was applied once."""
    async with running(discord, tmp_path) as bot:
        await discord.slash("char create", {"name": "Sarge", "stats": PAPER, "hp": 100})
        awards = await rejected(discord, bot) + await dropped(discord) + await late(discord, bot)
    assert [sheet["xp_tenths"] for _, sheet in bodies(tmp_path / "game.db", "character")] == [
        10 * awards
    ]


async def rejected(discord, bot):
    discord.faults = [400]
    answer = await discord.slash(*AWARD)
    assert (answer.private, "That was applied" in answer.text) == (True, True)

    for command in ("sheet", "char edit"):
        discord.faults = [400]
        assert "Nothing was changed" in (await discord.slash(command)).text

    # After a deferral, the notice takes the place of "thinking".
    discord.faults = [None, 400]
    assert "Nothing was changed" in (await discord.slash("campaign export")).text

    # The tracker is sent although the card before it isn't, in one message or in two.
    await discord.slash("init start", {"names": "Sarge"})
    await discord.slash("alien spawn", {"name": "Grey"})
    for command, options in [("init next", {}), ("gm hp", {"target": "Grey 1", "change": "-1"})]:
        discord.faults = [400]
        answer = await discord.slash(command, options)
        await bot.until(lambda answer=answer: answer.follow_ups)
        assert "That was applied" in answer.text
        assert text_in(answer.follow_ups[0]).startswith("### Tick")

    discord.faults = [None, 400]
    answer = await discord.slash("gm hp", {"target": "Grey 1", "change": "-1"})
    await bot.until(lambda: answer.follow_ups)
    assert "That was applied" in text_in(answer.follow_ups[0])
    return 1


async def dropped(discord):
    cases = [["drop"], ["drop", "drop", "drop"], ["arrive and drop"], ["hang"], [502, 502]]
    for faults in cases:
        discord.faults = list(faults)
        answer = await discord.slash(*AWARD)
        await discord.slash("help")
        assert ("XP awarded" in answer.text, answer.responses, answer.follow_ups) == (True, 1, [])
        assert answer.first < 3, "past Discord's deadline"
    discord.faults = ["drop"]
    assert len((await discord.slash("odds", {"dice": "8"})).files[0]) > 1_000
    assert discord.posted == []
    return len(cases)


async def late(discord, bot):
    discord.faults = [404]
    await discord.interact(2, discord.command(*AWARD), **MAY_POST)
    await bot.until(lambda: len(discord.posted) == 2)
    notice, card = map(text_in, discord.posted)
    assert (notice.startswith("<@1> That was applied"), "XP awarded" in card) == (True, True)

    # A secret stays secret, and where the bot may not post, it doesn't try.
    for where, posted in ((MAY_POST, 3), ({}, 3)):
        lost, discord.faults = bot.output.count("was lost"), [404]
        await discord.interact(
            2, discord.command("roll", {"dice": "777d1", "secret": True}), **where
        )
        await bot.until(lambda lost=lost: bot.output.count("was lost") > lost)
        await discord.slash("help")
        await bot.until(lambda posted=posted: len(discord.posted) == posted)
    # A message's random nonce may hold those digits.
    assert "777" not in str([message | {"nonce": ""} for message in discord.posted])
    return 1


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
