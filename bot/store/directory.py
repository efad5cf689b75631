"""Questions about a game's records that its indexes answer without reading any of them."""

import json
from collections.abc import Iterable, Mapping, Sequence

from bot.rules.names import fold, matching, unaccented
from bot.store.database import Database
from bot.store.records import Kinds, Storable, among, keeper
from bot.store.rows import Listing


class Directory:
    def __init__(
        self, database: Database, game: int, homes: Mapping[str, int] | None = None
    ) -> None:
        self._database = database
        self._game = game
        self._homes = homes or {}

    async def names(
        self, classes: Kinds[Storable], owner: str | None = None, holding: str = "", limit: int = -1
    ) -> list[str]:
        """Return the names that hold the text, accents aside, those that start with it first.

        An owner of None is any owner.
        """
        key = unaccented(fold(holding))
        found: list[str] = []
        # Two queries, because each can stop at the limit, where one sorted query reads every name.
        for match, parameters in (
            ("folded >= ? AND folded < ?", (key, f"{key}\U0010ffff")),
            ("instr(folded, ?) > 1", (key,)),
        ):
            rows = await self._select(
                "name", classes, owner, f"AND {match} LIMIT ?", *parameters, limit
            )
            found += [name for (name,) in rows]
            if not key or 0 <= limit <= len(found):
                break
        else:
            # The stored form keeps its accents, so names that aren't ASCII are compared here.
            not_ascii = "AND length(folded) < length(CAST(folded AS BLOB))"
            rows = await self._select("name", classes, owner, not_ascii)
            found = matching(holding, [*found, *(name for (name,) in rows)])
        return found if limit < 0 else found[:limit]

    async def names_within(
        self, classes: Kinds[Storable], owner: str | None, text: str
    ) -> list[str]:
        """Return the names that the text holds, ignoring any number at a name's end."""
        held = "AND instr(?, rtrim(folded, '0123456789'))"
        return [name for (name,) in await self._select("name", classes, owner, held, fold(text))]

    async def count(self, classes: Kinds[Storable], owner: str | None = None) -> int:
        return int((await self._select("count(*)", classes, owner, ""))[0][0])

    async def size(self) -> int:
        """Return the bytes that the game's records take."""
        rows = await self._database.read("SELECT bytes FROM games WHERE game = ?", self._game)
        return int(rows[0][0]) if rows else 0

    async def fingerprint(self) -> int:
        """Return a number that changes as soon as any of the game's records does."""
        sql = "SELECT count(*) + coalesce(sum(stamp % 1000000007), 0) FROM records WHERE game = ?"
        return int((await self._database.read(sql, self._game))[0][0])

    async def listings(self, classes: Kinds[Storable], owner: str | None = None) -> list[Listing]:
        rows = await self._select("kind, key, folded, name, owner", classes, owner, "")
        return [Listing._make(row) for row in rows]

    async def listings_of(self, cls: type[Storable], keys: Iterable[str]) -> list[Listing]:
        """Return the listings of those of these keys that exist."""
        rows = await self._database.read(
            "SELECT kind, records.key, folded, name, owner FROM json_each(?) CROSS JOIN records"
            " ON game = ? AND kind = ? AND records.key = value",
            json.dumps(list(keys)),
            self._homes.get(cls.kind, self._game),
            cls.kind,
        )
        return [Listing._make(row) for row in rows]

    async def _select(
        self,
        columns: str,
        classes: Kinds[Storable],
        owner: str | None,
        rest: str,
        *parameters: object,
    ) -> Sequence[Sequence[str]]:
        whose, owners = ("", ()) if owner is None else ("AND owner = ?", (owner,))
        sql = f"SELECT {columns} FROM records WHERE game = ? AND {among(classes)} {whose} {rest}"
        game = keeper(classes, self._game, self._homes)
        return await self._database.read(sql, game, *owners, *parameters)


async def games_holding(database: Database, server: int, cls: type[Storable], key: str) -> set[int]:
    """Return the keys of those of a server's games that have this record."""
    record = "SELECT 1 FROM records WHERE game = games.game AND kind = ?2 AND key = ?3"
    on_it = "(game = ?1 OR home = ?1) AND NOT ended"
    sql = f"SELECT game FROM games WHERE {on_it} AND EXISTS ({record})"
    return {found for (found,) in await database.read(sql, server, cls.kind, key)}
