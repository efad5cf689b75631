"""A clock that keeps simcord's up with real time, since simcord's moves only when told to."""

import time

from simcord import Env

HOUR = 3600


class Clock:
    def __init__(self, env: Env) -> None:
        self._env = env
        self._ahead = env.now().timestamp() - time.time()

    def now(self) -> float:
        # simcord's may have been moved on by something else, and can't go back.
        self._ahead = max(self._ahead, self._env.now().timestamp() - time.time())
        return time.time() + self._ahead

    def skip(self, seconds: float) -> None:
        self._ahead += seconds

    async def catch_up(self) -> None:
        """Advance simcord's clock to this one's time."""
        behind = self.now() - self._env.now().timestamp()
        # By the hour, since the bot's timers all fire on the way and each call has a time limit.
        while behind > 0:
            await self._env.advance_time(min(behind, HOUR))
            behind -= HOUR
