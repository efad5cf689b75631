import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from bot.chat.slow_work import SlowWork
from bot.game.sheets import characters
from tests.commands.game import PAPER


async def test_a_bug_is_logged_under_a_reference_and_writes_nothing(game, monkeypatch, caplog):
    def enrol_and_fail(table, character):
        table.records.put(character)
        raise ZeroDivisionError

    monkeypatch.setattr(characters, "enrol", enrol_and_fail)
    game.errors_expected = 1
    seen = await game.one("char create", name="Sarge", stats=PAPER)
    assert (seen.title, seen.private) == ("Something went wrong", True)
    assert seen.text.split()[-1] in caplog.text
    assert await game.dump() == ({}, [])


async def test_no_view_is_kept_in_memory(game):
    await game.duel()
    await game.one("char edit")
    await game.one("help")
    assert not [task for task in asyncio.all_tasks() if "view" in task.get_name()]
    store = game.env.bot._connection._view_store
    assert (store._views, store._modals, store._synced_message_views) == ({}, {}, {})


async def test_the_command_tree_is_within_discords_limits(game):
    def texts(node):
        options = node.get("options", [])
        assert len(options) <= 25
        assert len(node.get("choices", [])) <= 25
        assert 1 <= len(node["name"]) <= 32
        assert 1 < len(node["description"]) <= 100, node["name"]
        assert not node["description"].endswith("…"), node["name"]
        yield node["name"] + node["description"] + json.dumps(node.get("choices", ""))
        for option in options:
            yield from texts(option)

    tree = game.env.bot.tree
    commands = [each.to_dict(tree) for each in tree.get_commands()]
    assert all(len("".join(texts(each))) <= 8000 for each in commands if each["type"] == 1)
    anywhere = {each["name"] for each in commands if each["integration_types"] == [0, 1]}
    assert anywhere == {"roll", "hit", "odds", "alien", "macro", "rules", "help", "privacy", "play"}
    contexts = dict.fromkeys(anywhere, (0, 1, 2)) | {"game": (0,)}
    for each in commands:
        assert tuple(each["contexts"]) == contexts.get(each["name"], (0, 1)), each["name"]


async def test_nothing_is_answered_or_saved_once_the_bot_has_stopped(game):
    await game.env.bot.runner.stop()
    result = await game.one.actor.slash(game.channel, "char create", name="Sarge", stats=PAPER)
    assert not result.acknowledged and not await game.records()


async def test_a_time_out_in_slow_work_is_not_taken_for_a_restart():
    async def download():
        raise TimeoutError

    async with AsyncExitStack() as held:
        with pytest.raises(TimeoutError):
            await SlowWork().do(1, "campaign", download, held)
