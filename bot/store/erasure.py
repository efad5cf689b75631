"""Taking one user out of a game's journal."""

from collections.abc import Iterable

import msgspec

from bot.store.database import Database
from bot.store.records import Storable, among


async def games_of(database: Database, user: str) -> list[tuple[int, int]]:
    """Return the server and the key of each game in which the user has left a trace."""
    sql = (
        "SELECT coalesce(home, game), game FROM players JOIN games USING (game)"
        " WHERE user = ? AND NOT ended ORDER BY 1, 2"
    )
    return list(await database.read(sql, user))


async def held_in(
    database: Database, games: list[int], user: str, classes: Iterable[type[Storable]]
) -> tuple[dict[str, int], int]:
    """Return how many records of each kind are the user's, and how many entries involve them.

    All the records of the game in their DMs are theirs.
    """
    these, listed = (
        "game IN (SELECT value FROM json_each(?))",
        msgspec.json.encode(games).decode(),
    )
    whose = "TRUE" if games == [-int(user)] else f"owner = '{int(user)}' AND {among(classes)}"
    owned = f"SELECT kind, count(*) FROM records WHERE {these} AND {whose}"
    shown = "instr(involved, ?) AND typeof(text) = 'text'"
    logged = f"SELECT count(*) FROM journal WHERE {these} AND {shown}"
    kinds = await database.read(f"{owned} GROUP BY kind", listed)
    ((entries,),) = await database.read(logged, listed, f'"{user}"')
    return dict(kinds), entries


async def erase_entries(database: Database, game: int, seqs: list[int]) -> None:
    """Erase these journal entries. A change leaves an empty gap, so that /undo stops there."""
    these = "game = ?1 AND seq IN (SELECT value FROM json_each(?2))"
    listed = msgspec.json.encode(seqs).decode()
    await database.write(f"DELETE FROM journal WHERE {these} AND changes IS NULL", game, listed)
    await database.write(
        "UPDATE journal SET user = '', undo_by = '', involved = '[]', changes = '[]',"
        f" text = NULL, dice = NULL, replay = NULL, controls = NULL WHERE {these}",
        game,
        listed,
    )


async def erase_player(database: Database, game: int, user: str) -> None:
    """Erase the last traces of a user whose records and entries have gone."""
    # Gaps that have nothing before them go too, since /undo would stop there anyway.
    first = "SELECT seq FROM journal WHERE game = ?1 AND user <> '' ORDER BY seq LIMIT 1"
    sql = f"DELETE FROM journal WHERE game = ?1 AND seq < coalesce(({first}), 1 << 62)"
    await database.write(sql, game)
    # Some records are kept under their user's id, which would outlive them here.
    theirs = "key = ?2 OR key GLOB ?2 || '[:+]*'"
    await database.write(f"DELETE FROM deletions WHERE game = ?1 AND ({theirs})", game, user)
    await database.write("DELETE FROM players WHERE user = ? AND game = ?", user, game)
