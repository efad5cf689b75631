"""Whose games a file holds, and deleting those that are no longer needed."""

import logging
from collections.abc import Collection, Iterable

import msgspec

from bot.store.database import Database
from bot.store.files import Unusable
from bot.store.records import Storable, among
from bot.store.rows import RECOUNT_BYTES

log = logging.getLogger(__name__)


async def check_application(database: Database, application: int) -> None:
    """Refuse a file of another Discord application. A file with no games adopts this one."""
    ((owner,),) = await database.read("SELECT application FROM file")
    if owner not in (None, application):
        raise Unusable(
            f"{database.path} holds the games of Discord application {owner}, but DISCORD_TOKEN is "
            f"for {application}. Check the token, and DATABASE_PATH. To hand the games over on "
            f"purpose, run: alien-attack adopt {application}"
        )
    if not await database.read("SELECT 1 FROM games LIMIT 1"):
        await adopt(database, application)


async def adopt(database: Database, application: int) -> None:
    """Record that the file belongs to this Discord application."""
    await database.write("UPDATE file SET application = ?", application)


async def change_application(database: Database, application: int) -> None:
    """Give the file to another application, and its servers the full time to invite that one."""
    await adopt(database, application)
    await database.write("UPDATE games SET absent_for = 0 WHERE member")


async def recognise(database: Database, application: int, present: Collection[int]) -> bool:
    """Return whether the file knows its application, adopting this one if it fits.

    It fits if at least half of the file's servers are `present`, which are those that the bot is
    in.
    """
    if await database.read("SELECT 1 FROM file WHERE application NOT NULL"):
        return True
    rows = await database.read("SELECT game FROM games WHERE member AND removed_at IS NULL")
    if 2 * sum(server in present for (server,) in rows) < len(rows):
        log.warning(
            "This application isn't in most of the database's servers, so no game will expire. "
            "If the token is the right one, stop the bot and run: alien-attack adopt %d",
            application,
        )
        return False
    await adopt(database, application)
    return True


DAY = 24 * 60 * 60
KEPT_FOR = 30 * DAY
# A server with only the commands gives no sign when it removes them.
KEPT_UNUSED_FOR = 365 * DAY

_EXPIRED = (
    f"iif(member, absent_for >= {KEPT_FOR} AND removed_at <= ?1, absent_for >= {KEPT_UNUSED_FOR})"
)


async def mark_removed(database: Database, server: int, now: int) -> None:
    sql = "UPDATE games SET removed_at = ? WHERE game = ? AND removed_at IS NULL"
    await database.write(sql, now, server)


async def mark_back(database: Database, server: int) -> None:
    sql = "UPDATE games SET removed_at = NULL, absent_for = 0 WHERE game = ?"
    await database.write(sql, server)


async def _call_roll(database: Database, present: Iterable[int], now: int) -> None:
    """Catch up with removals and invitations that came while the bot was offline."""
    listed = msgspec.json.encode(list(present)).decode()
    here = "game IN (SELECT value FROM json_each(?))"
    back = f"{here} AND (removed_at NOT NULL OR NOT member)"
    await database.write(
        f"UPDATE games SET member = 1, removed_at = NULL, absent_for = 0 WHERE {back}", listed
    )
    gone = f"member AND removed_at IS NULL AND NOT {here}"
    await database.write(f"UPDATE games SET removed_at = ? WHERE {gone}", now, listed)


async def _count_absence(database: Database, now: int) -> None:
    """Add the time since the last sweep to the absence of each game that gives no sign of life.

    Those are removed servers, servers with only the commands, and DMs.
    One sweep counts for a day at most, so no one start or clock jump deletes a game.
    """
    ((swept_at,),) = await database.read("SELECT swept_at FROM file")
    await database.write("UPDATE file SET swept_at = ?", now)
    passed = 0 if swept_at is None else max(0, min(now - swept_at, DAY))
    away = "home IS NULL AND (removed_at NOT NULL OR NOT member)"
    await database.write(f"UPDATE games SET absent_for = absent_for + ? WHERE {away}", passed)


async def _delete(database: Database, table: str, where: str, *parameters: object) -> None:
    """Delete the matching rows a few at a time, so that commands' commits get their turn."""
    some = f"SELECT rowid FROM {table} WHERE {where} LIMIT 20"
    sql = f"DELETE FROM {table} WHERE rowid IN ({some}) RETURNING 1"
    while await database.write(sql, *parameters):
        pass


async def _delete_games(database: Database, games: str, *parameters: object) -> None:
    """Delete all of the games whose keys the SQL in `games` gives."""
    for table in ("journal", "records", "games"):
        await _delete(database, table, f"game IN ({games})", *parameters)


async def delete_ended(database: Database) -> None:
    """Delete the games that are marked as ended.

    Ending a game only marks it, because its log may be too large for one commit.
    """
    database.holds_ended_games = False
    for (game,) in await database.read("SELECT game FROM games WHERE ended"):
        await _delete_games(database, "?", game)
        database.wal_holds_deletions = True


async def sweep(
    database: Database, present: Iterable[int], now: int, kept: Iterable[type[Storable]]
) -> None:
    """Delete long-removed servers, long-unused servers and DMs, and old rolls outside servers.

    Of an unused DM, the kinds of record in `kept` stay until their owner erases them.
    """
    await delete_ended(database)
    await _count_absence(database, now)
    await _call_roll(database, present, now)
    cutoff = now - KEPT_FOR
    for (server,) in await database.read(
        f"SELECT game FROM games WHERE game > 0 AND {_EXPIRED}", cutoff
    ):
        expired = f"(SELECT game FROM games WHERE game = ?2 AND {_EXPIRED})"
        games = f"SELECT game FROM games WHERE game = {expired} OR home = {expired}"
        await _delete_games(database, games, cutoff, server)
    unused = f"game IN (SELECT game FROM games WHERE game < 0 AND absent_for >= {KEPT_UNUSED_FOR})"
    await _delete(database, "records", f"{unused} AND NOT {among(kept)}")
    await database.write(f"{RECOUNT_BYTES} WHERE {unused}")
    for (game,) in await database.read("SELECT game FROM games WHERE game < 0"):
        oldest = "SELECT at FROM journal WHERE game = ?1 ORDER BY seq LIMIT 1"
        if await database.read(f"SELECT 1 WHERE ({oldest}) <= ?2", game, cutoff):
            await _delete(database, "journal", "game = ? AND at <= ?", game, cutoff)
    oldest = "SELECT stamp FROM journal WHERE game = deletions.game ORDER BY seq LIMIT 1"
    await database.write(f"DELETE FROM deletions WHERE stamp < coalesce(({oldest}), stamp + 1)")
    await scrub(database)


async def scrub(database: Database) -> bool:
    """Drop emptied personal spaces, and the write-ahead log's copies of deleted pages.

    Returns False if another program's read keeps those copies.
    """
    await database.write(
        "DELETE FROM games WHERE game < 0"
        " AND NOT EXISTS (SELECT 1 FROM journal WHERE journal.game = games.game)"
        " AND NOT EXISTS (SELECT 1 FROM records WHERE records.game = games.game)"
    )
    return await database.truncate_wal()
