"""Heavy work, in a process of its own: in a thread it would take the GIL from every command."""

import asyncio
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, ParamSpec, TypeVar

from bot.rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_SPAWN = multiprocessing.get_context("spawn")


async def in_worker(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run the job in a new process, and return its result."""
    async with aclosing(from_worker(_once, partial(job, *args, **kwargs))) as results:
        return await anext(results)


async def _once(job: Callable[[], T]) -> AsyncIterator[T]:
    yield job()


async def from_worker(
    job: Callable[P, AsyncIterator[T]], *args: P.args, **kwargs: P.kwargs
) -> AsyncGenerator[T, None]:
    """Run the job in a new process, and yield what it yields.

    The process is killed when the caller stops asking.
    """
    ours, theirs = _SPAWN.Pipe()
    process = _SPAWN.Process(target=_work, args=(theirs,), daemon=True)
    await asyncio.to_thread(process.start)
    theirs.close()
    try:
        await asyncio.to_thread(ours.send, partial(job, *args, **kwargs))
        while (result := await asyncio.to_thread(ours.recv)) is not None:
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        process.kill()
        await asyncio.to_thread(process.join)


def _work(bot: "Connection[Any, Any]") -> None:
    """Run the job that the bot sends, and send back each result, then None or the error."""
    if hasattr(os, "nice"):
        os.nice(10)
    # Told to stop, the bot gives this job a moment to finish, and then kills it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()

    async def send_results() -> None:
        async for result in bot.recv()():
            bot.send(result)

    try:
        asyncio.run(send_results())
        bot.send(None)
    except Refusal as refusal:
        bot.send(refusal)
    except Exception:
        bot.send(RuntimeError(traceback.format_exc()))


def _exit_with_the_bot() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
