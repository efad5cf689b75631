"""Whose games a file holds. To any other application, all of its servers would look removed."""

import logging
from collections.abc import Collection

from bot.store.database import Database
from bot.store.files import Unusable

log = logging.getLogger(__name__)


async def check(database: Database, application: int) -> None:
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
    await database.write("UPDATE file SET application = ?", application)


async def recognise(database: Database, application: int, present: Collection[int]) -> bool:
    """A file that doesn't know its application takes one that is in at least half its servers."""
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
