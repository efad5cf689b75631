"""Taking turns at slow work, so that no server or kind of job keeps the others waiting."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal

T = TypeVar("T")

Lane = Literal["chart", "forecast", "campaign", "privacy", "erasure"]

RESTARTING = "The bot is restarting, so nothing changed. Try again in a moment."
_AT_ONCE: dict[Lane, int] = {"chart": 1, "forecast": 1, "campaign": 2, "privacy": 1, "erasure": 8}
# These take long enough to be deferred at once, and a server may have only one under way.
HEAVY: set[Lane] = {"forecast", "campaign", "privacy"}
_FILES: set[Lane] = {"campaign", "privacy"}


class SlowWork:
    """The queues for slow work, with a lane for each kind of job."""

    def __init__(self) -> None:
        self._lanes = {lane: asyncio.Semaphore(width) for lane, width in _AT_ONCE.items()}
        self._servers: WeakValueDictionary[tuple[int, bool], asyncio.Lock] = WeakValueDictionary()
        self._timeouts: set[asyncio.Timeout] = set()

    async def do(
        self,
        server: int,
        lane: Lane,
        work: Callable[[], Awaitable[T]],
        held: AsyncExitStack,
        *,
        queues: bool = False,
    ) -> T:
        """Wait for a place in the lane, and then do the work.

        Work on files keeps its place until `held` closes, since its reply may be large.
        """
        heavy = lane in HEAVY
        # A server queues behind itself first, so it holds at most one place in the lane.
        lock = self._servers.setdefault((server, heavy), asyncio.Lock())
        if heavy and lock.locked() and not queues:
            raise Refusal(
                "A forecast, encounter, import or export is under way here. "
                "The limit is one at a time."
            )
        async with self._stoppable() if heavy else nullcontext(), lock, AsyncExitStack() as place:
            await (held if lane in _FILES else place).enter_async_context(self._lanes[lane])
            return await work()

    @asynccontextmanager
    async def _stoppable(self) -> AsyncIterator[None]:
        """Let `stop_within` cut the enclosed work short, with a refusal."""
        timeout = asyncio.timeout(None)
        try:
            async with timeout:
                self._timeouts.add(timeout)
                yield
        except TimeoutError:
            if not timeout.expired():
                raise  # it is the work's own
            raise Refusal(RESTARTING) from None
        finally:
            self._timeouts.discard(timeout)

    def stop_within(self, seconds: float) -> None:
        """Give the heavy work that is under way or waiting this long to finish."""
        for timeout in self._timeouts:
            timeout.reschedule(asyncio.get_running_loop().time() + seconds)
