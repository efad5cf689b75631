"""Heavy work, in a process of its own: in a thread it would take the GIL from every command."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


async def in_worker(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The process lasts only as long as the job, so an idle bot pays nothing for it."""
    return await asyncio.to_thread(_run, partial(job, *args, **kwargs))


def _run(job: Callable[[], T]) -> T:
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, initializer=_defer_to_the_bot) as pool:
        return pool.submit(job).result()


def _defer_to_the_bot() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    # Told to stop, the bot finishes what is under way, and that includes this job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
