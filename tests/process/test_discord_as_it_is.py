"""Hidden channels and user installs, which simcord doesn't have."""

import json
import re

from tests.process.loopback import text_in, user_payload
from tests.process.running import query, running

VIEW, MANAGE_CHANNELS = 1 << 10, 1 << 4


async def test_hidden_channels_stop_nothing_and_a_hidden_category_says_what_works(
    discord, tmp_path
):
    server = str(discord.servers[0])
    false_entry = {"id": server, "type": 0, "allow": "0", "deny": str(VIEW)}
    hidden = {"position": 0, "permission_overwrites": [false_entry], "guild_id": server}
    table = {"id": "5", "type": 0, "name": "table", "position": 0, "parent_id": "7"}
    everyone = {"id": server, "name": "@everyone", "permissions": str(VIEW | MANAGE_CHANNELS)}
    channels = [table, hidden | {"id": "7", "type": 4}, hidden | {"id": "8", "type": 2}]
    discord.guild = {"channels": channels, "roles": [everyone | {"colors": {}}]}
    member = {"user": user_payload(2), "roles": [], "joined_at": None, "flags": 0}
    extra = {"channel": table, "member": member | {"permissions": str(MANAGE_CHANNELS)}}
    async with running(discord, tmp_path):
        await discord.dispatch("CHANNEL_CREATE", hidden | {"id": "9", "type": 13})
        await discord.dispatch("CHANNEL_UPDATE", hidden | {"id": "8", "type": 2})
        asked = await discord.slash("game start", {"name": "Ours", "category": True}, extra=extra)
        assert "pick the category in /game channel" in asked.text

        await discord.slash("game start", {"name": "Ours"}, extra=extra)
        data = discord.command("game channel", {"channel": "7"})
        category = {"id": "7", "type": 4, "name": "Games", "permissions": str(MANAGE_CHANNELS)}
        data["resolved"] = {"channels": {"7": category}}
        added = await (await discord.interact(2, data, extra=extra)).done
        assert "now also plays in" in added.text


INSTALLED_BY_1 = {"extra": {"authorizing_integration_owners": {"1": "1"}}}


async def test_another_persons_tap_in_a_user_install_is_in_their_own_game(discord, tmp_path):
    async with running(discord, tmp_path):
        rolled = await discord.slash("roll", {"dice": "8"}, **INSTALLED_BY_1)
        assert not rolled.private
        await discord.slash("macro save", {"name": "boom", "dice": "2d6"}, user=2, **INSTALLED_BY_1)
    assert query(tmp_path / "game.db", "SELECT game FROM games ORDER BY 1") == [(-2,), (-1,)]


async def test_a_long_export_in_a_user_install_says_how_to_get_the_rest(discord, tmp_path):
    where = {"extra": INSTALLED_BY_1["extra"] | {"attachment_size_limit": 1_000}}
    async with running(discord, tmp_path) as bot:
        for number in range(16):
            await discord.slash("roll", {"dice": f"1d6 # {number} {'x' * 200}"}, **where)
        files, part = [], 1
        while part:
            answer = await discord.slash("privacy export", {"part": part}, **where)

            def last(answer=answer):
                return text_in([answer.data, *answer.follow_ups][-1])

            await bot.until(lambda last=last: "More is left" in last() or " of " in last())
            part = (
                int(re.search(r"export part\\?:(\d+)", last())[1]) if "More is" in last() else None
            )
            files += answer.files
        assert "failed" not in bot.output
    assert len(files) > 6
    assert len([item for file in files for item in json.loads(file) if "log" in item]) == 16


async def test_privacy_names_the_owner_and_links_the_policy(discord, tmp_path):
    discord.portal = {"owner": user_payload(7), "privacy_policy_url": "https://example.org/a_b"}
    async with running(discord, tmp_path):
        shown = (await discord.slash("privacy show")).text
    assert ("user7, who runs this bot" in shown, "<https://example.org/a_b>" in shown) == (1, 1)
