"""A fixture for tests that start many workers."""

import multiprocessing

import pytest

from bot.game import worker

_PRELOADED = ["pytest", "cogs.alien", "cogs.campaign", "cogs.init", "cogs.privacy"]


@pytest.fixture
def quick_workers(monkeypatch):
    """Still a process for each job, but one that needn't import the bot all over again."""
    if "forkserver" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        monkeypatch.setattr(worker, "_SPAWN", context)
