"""The host, which gives each interaction its channel's game, one at a time for each server."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.game.own_games import finding
from bot.game.stored import KINDS, Games, Settings
from bot.game.visit import Caller, Visit
from bot.rules.dice.source import Dice, FairDice
from bot.store.database import Database
from bot.store.records import Records
from bot.store.rows import Commit

T = TypeVar("T")

_DEFAULTS, _NO_GAMES = Settings(), Games()
_READ_FIRST: tuple[type[Settings | Games], ...] = (Settings, Games)


class Host:
    def __init__(self, database: Database, dice: Dice | None = None) -> None:
        self.database = database
        self._dice = dice or FairDice(os.urandom)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def visit(self, caller: Caller) -> Visit:
        """Return a visit to the caller's game, without taking the server's lock."""
        records = Records(self.database, caller.server, KINDS)
        settings, games = _DEFAULTS, _NO_GAMES
        # Both have the same key, so that one read, or none, finds them.
        for found in await records.each(_READ_FIRST, [settings.id]):
            if isinstance(found, Games):
                games = found
            else:
                settings = found
        visit = Visit(caller, settings, games, self.database, self._dice)
        if (games.games or caller.game) and (game := await finding.game_of(visit, caller)):
            await visit.enter(game)
        return visit

    async def play(
        self, caller: Caller, turn: Callable[[Visit], Awaitable[tuple[T, Commit | None]]]
    ) -> T:
        """Run `turn` with the server to itself, and return once what it wrote is on disk."""
        async with self._locks.setdefault(caller.server, asyncio.Lock()):
            visit = await self.visit(caller)
            result, commit = await turn(visit)
            if commit is None:
                return result
            saved = self.database.commit(commit)
            if not commit.only_logs:
                # The next command must read these writes.
                await saved
                for each in (visit, *visit.besides):
                    each.records.saved()
                return result
        # A plain roll only adds to the log, so the server's next command needn't wait for it.
        await saved
        return result
