"""Seats interactions at their servers' tables, one at a time for each server."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.game.stored import Settings
from bot.game.table import Seat, Table
from bot.rules.dice import Dice
from bot.store import retention
from bot.store.database import Database
from bot.store.records import Records
from bot.store.rows import Commit

T = TypeVar("T")

_DEFAULTS = Settings()
_SETTINGS_CACHED = 10_000


class Host:
    def __init__(self, database: Database, dice: Dice) -> None:
        self.database = database
        self._dice = dice
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Every interaction needs the settings, and with them cached a plain roll reads nothing.
        self._settings: dict[int, Settings] = {}

    async def play(
        self, seat: Seat, turn: Callable[[Table], Awaitable[tuple[T, Commit | None]]]
    ) -> T:
        """Run `turn` with the server to itself, and return once what it wrote is on disk."""
        async with self._locks.setdefault(seat.server, asyncio.Lock()):
            settings = self._settings.get(seat.server) or await self._load_settings(seat)
            table = Table(seat, settings, self.database, self._dice)
            result, commit = await turn(table)
            if commit is None:
                return result
            saved = self.database.commit(commit)
            if table.records.touches(Settings):
                self._settings.pop(seat.server, None)
            if commit.put or commit.gone or commit.forget:
                # The next command must read these writes.
                await saved
                return result
        # A plain roll only adds to the log, so the server's next command needn't wait for it.
        await saved
        return result

    async def _load_settings(self, seat: Seat) -> Settings:
        stored = await Records(self.database, seat.server, 0).get(Settings, _DEFAULTS.id)
        if len(self._settings) >= _SETTINGS_CACHED:
            self._settings.clear()
        settings = self._settings[seat.server] = stored or _DEFAULTS
        return settings

    async def sweep(self, present: list[int], now: int) -> None:
        await retention.call_roll(self.database, present, now)
        for server in await retention.sweep(self.database, now):
            self._settings.pop(server, None)
