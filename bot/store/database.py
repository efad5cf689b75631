"""The connections to the database, and the commits that many commands share."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store.cache import Cache
from bot.store.commits import Statement, statements
from bot.store.files import claim, read_only
from bot.store.rows import Commit

T = TypeVar("T")


_SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; -- or macOS leaves a commit in the disk's own cache
    PRAGMA busy_timeout = 20; -- ms; each commit has a deadline of its own
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 16777216;
"""


class Writer:
    """The one connection that writes, on a thread of its own."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._thread = ThreadPoolExecutor(1, "writer")

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run a job on the writer's thread. Jobs run whole, in the order that they were given."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, job, self._connection)

    async def execute(self, sql: str, parameters: Sequence[object]) -> list[Any]:
        return await self.run(lambda connection: connection.execute(sql, parameters).fetchall())

    async def transact(self, statements: Sequence[Statement]) -> None:
        def job(connection: sqlite3.Connection) -> None:
            connection.execute("BEGIN IMMEDIATE")
            with connection:  # commits, or rolls back
                for sql, rows in statements:
                    connection.executemany(sql, rows)

        await self.run(job)

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


@asynccontextmanager
async def open_writer(path: Path) -> AsyncIterator[Writer]:
    writer = Writer(path)
    try:
        await writer.run(lambda connection: connection.executescript(_SETTINGS))
        yield writer
    finally:
        await writer.close()


log = logging.getLogger(__name__)


_HOUSEKEEPING_WAIT = 30  # seconds, for another program's lock

_Waiting = tuple[Commit, asyncio.Future[None]]


def _is_locked(error: Exception) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith("SQLITE_BUSY")


class NotSaved(Exception):
    """The commit failed, and none of it was written."""


class AlreadySaved(Exception):
    """This interaction has been applied before."""


class Database:
    """An open database file, with its cache and its queue of commits.

    Reads have their own connection: they see only what is committed, and wait for no sync.
    """

    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: Writer | None) -> None:
        self.path = path
        self._reader = reader
        self._writer = writer
        self.cache = Cache()
        self.wal_holds_deletions = False
        self.holds_ended_games = True  # a stop may have left some undeleted
        self._stamp = 0
        self._waiting: list[_Waiting] = []
        self._committer: asyncio.Task[None] | None = None

    @property
    def writer(self) -> Writer:
        assert self._writer, "it was opened to read"
        return self._writer

    async def read(self, sql: str, *parameters: object) -> Sequence[Any]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, sql: str, *parameters: object) -> Sequence[Any]:
        """Run one housekeeping statement as its own transaction, and clear the cache."""
        deadline = time.monotonic() + _HOUSEKEEPING_WAIT
        while True:
            try:
                rows = await self.writer.execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if not _is_locked(error) or time.monotonic() > deadline:
                    raise
            else:
                self.cache.clear()
                return rows

    async def truncate_wal(self) -> bool:
        """Drop the write-ahead log's copies of deleted pages. False if a reader holds them."""
        # On the writer: a checkpoint from another connection can lose data in SQLite before 3.51.3.
        for _ in range(10):
            ((busy, _, _),) = await self.write("PRAGMA wal_checkpoint(TRUNCATE)")
            if not busy:
                break
            await asyncio.sleep(0.025)
        self.wal_holds_deletions = bool(busy)
        return not busy

    def next_stamp(self, event: int) -> int:
        """Return a stamp above all earlier ones: the interaction's id, if that is high enough.

        Discord's ids go up with time, but interactions don't always arrive in that order.
        """
        self._stamp = max(self._stamp + 1, event)
        return self._stamp

    def commit(self, commit: Commit) -> asyncio.Future[None]:
        """Queue the writes. The future is done when they are on disk."""
        for each in (commit, *commit.also):
            for row in each.rows:
                self.cache.drop(each.game, row.address)
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((commit, saved))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_all())
        return saved

    async def _commit_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit_batch(batch)

    async def _commit_batch(self, batch: list[_Waiting]) -> None:
        try:
            await self._transact([commit for commit, _ in batch])
        except Exception as error:
            if _is_locked(error):
                self._wait_for_lock(batch, error)
            elif len(batch) > 1:
                # One command's fault must not cost the others theirs.
                for waiting in batch:
                    await self._commit_batch([waiting])
            elif not batch[0][1].done():
                twice = isinstance(error, sqlite3.IntegrityError) and "journal.id" in str(error)
                batch[0][1].set_exception(AlreadySaved() if twice else NotSaved(error))
        else:
            for _, saved in batch:
                if not saved.done():
                    saved.set_result(None)

    def _wait_for_lock(self, batch: list[_Waiting], error: Exception) -> None:
        """Queue the batch again while another program writes, failing commits past their deadline.

        Each command's wait is counted from when it arrived.
        """
        now = time.monotonic()
        self._waiting[:0] = [(commit, saved) for commit, saved in batch if now < commit.deadline]
        for commit, saved in batch:
            if now >= commit.deadline and not saved.done():
                saved.set_exception(NotSaved(error))

    async def _transact(self, batch: list[Commit]) -> None:
        await self.writer.transact([(sql, rows) for sql, rows in statements(batch) if rows])
        self.holds_ended_games |= any(commit.ends for commit in batch)

    async def finish(self) -> None:
        """Wait until every queued commit is written or has failed."""
        if self._committer:
            await self._committer


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Claim the file, bring it up to date, and open it to read and write."""
    lock = await asyncio.to_thread(claim, path)
    try:
        # The writer closes last, so that it can fold the write-ahead log into the file.
        async with (
            open_writer(path) as writer,
            aiosqlite.connect(read_only(path), uri=True) as reader,
        ):
            database = Database(path, reader, writer)
            try:
                yield database
            finally:
                await database.finish()
    finally:
        lock.release()


@asynccontextmanager
async def open_to_read(path: Path) -> AsyncIterator[Database]:
    """Open the file read-only, for a worker process, while the bot goes on writing."""
    async with aiosqlite.connect(read_only(path), uri=True) as reader:
        yield Database(path, reader, None)
