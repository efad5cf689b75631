"""Spreading seeded trials, which count rather than time, over every core."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context


def _run(trial, *arguments):
    result = trial(*arguments)
    return asyncio.run(result) if asyncio.iscoroutine(result) else result


async def for_each_seed(seeds, trial, *arguments):
    """Return `trial(seed, *arguments)` for each seed. The trial may be a coroutine function."""
    loop = asyncio.get_running_loop()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [loop.run_in_executor(pool, _run, trial, seed, *arguments) for seed in seeds]
        return await asyncio.gather(*jobs)
