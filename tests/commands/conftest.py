import asyncio
import logging

import pytest

from tests.commands.game import simulated_game
from tests.support import Scripted
from tests.workers import quick_workers

__all__ = ["quick_workers"]


@pytest.fixture
async def game(caplog):
    dice, started, done = Scripted(seed=1), asyncio.Future(), asyncio.Event()

    # simcord must be left from the task that entered it, and pytest tears down in another.
    async def hold():
        async with simulated_game(dice) as game:
            started.set_result(game)
            await done.wait()

    holding = asyncio.create_task(hold())
    await asyncio.wait([started, holding], return_when=asyncio.FIRST_COMPLETED)
    game = started.result() if started.done() else holding.result()
    yield game
    done.set()
    await holding
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
    assert len(errors) == game.errors_expected, [r.getMessage() for r in errors]
    assert not dice.left, "some scripted faces were never rolled"
