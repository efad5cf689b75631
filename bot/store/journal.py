"""Reading the journal: who did what, with which dice, and what it changed."""

import msgspec
from msgspec import Struct

from bot.store.database import Database
from bot.store.rows import Change, Row


class Logged(Struct, frozen=True):
    id: int
    seq: int
    channel: str
    user: str
    at: int
    secret: bool
    undo_by: str
    undone: bool
    involved: str  # this and the rest are JSON
    text: str
    dice: str | None
    memo: str | None


_SELECT = f"SELECT {', '.join(Logged.__struct_fields__)} FROM journal"


class Journal:
    def __init__(self, database: Database, server: int) -> None:
        self._database = database
        self._server = server

    async def _select(self, where: str, *parameters: object) -> list[Logged]:
        sql = f"{_SELECT} WHERE server = ? AND {where}"
        return [Logged(*row) for row in await self._database.read(sql, self._server, *parameters)]

    async def _first(self, where: str, *parameters: object) -> Logged | None:
        return next(iter(await self._select(f"{where} LIMIT 1", *parameters)), None)

    async def entry(self, event: int) -> Logged | None:
        return await self._first("id = ?", event)

    async def last_roll(self, user: str) -> Logged | None:
        latest = "SELECT last_roll FROM players WHERE user = ? AND server = ?"
        return await self._first(f"id = ({latest})", user, self._server)

    async def last_change(self, channel: str) -> Logged | None:
        where = "channel = ? AND changes NOT NULL AND NOT undone ORDER BY seq DESC"
        return await self._first(where, channel)

    async def action_after(self, entry: Logged) -> Logged | None:
        where = "channel = ? AND seq > ? AND action AND NOT undone"
        return await self._first(where, entry.channel, entry.seq)

    async def page(self, channel: str, reader: str | None, size: int, skip: int) -> list[Logged]:
        """Newest first. A reader of None sees everyone's secrets."""
        where = "channel = ? AND (NOT secret OR user = coalesce(?, user)) ORDER BY seq DESC"
        return await self._select(f"{where} LIMIT ? OFFSET ?", channel, reader, size, skip)

    async def changes(self, entry: Logged) -> list[Change]:
        rows = await self._database.read("SELECT changes FROM journal WHERE id = ?", entry.id)
        return msgspec.json.decode(rows[0][0] or "[]", type=list[Change])

    async def as_left_by(self, entry: Logged) -> dict[tuple[str, str], Row]:
        """Records as an entry left them, from the copies that later entries made."""
        sql = "SELECT changes FROM journal WHERE server = ? AND seq > ? AND instr(changes, ?)"
        rows = await self._database.read(sql, self._server, entry.seq, f'"stamp":{entry.id}')
        later = (c for (text,) in rows for c in msgspec.json.decode(text, type=list[Change]))
        return {c.address: c.before for c in later if c.before and c.before.stamp == entry.id}

    async def replacement(self, entry: Logged) -> Logged | None:
        """The reroll that took its place."""
        where = "user = ? AND seq > ? AND NOT undone AND json_extract(memo, '$.replaces[0]') = ?"
        return await self._first(where, entry.user, entry.seq, entry.id)

    async def public_dice(self, user: str, limit: int) -> list[str]:
        """One JSON value a line, so that the lot arrives as a single row."""
        rows = await self._database.read(
            "SELECT group_concat(dice, char(10)) FROM (SELECT dice FROM journal WHERE server = ?"
            " AND user = ? AND dice NOT NULL AND NOT secret ORDER BY seq DESC LIMIT ?)",
            self._server,
            user,
            limit,
        )
        return str(rows[0][0]).split("\n") if rows[0][0] else []

    async def by(self, user: str) -> list[tuple[str, int, str, str | None]]:
        """The channel, time, text and dice of all that a user did."""
        sql = (
            "SELECT channel, at, text, dice FROM journal WHERE server = ? AND user = ? ORDER BY seq"
        )
        return list(await self._database.read(sql, self._server, user))

    async def count_by(self, user: str) -> int:
        sql = "SELECT count(*) FROM journal WHERE server = ? AND user = ?"
        return int((await self._database.read(sql, self._server, user))[0][0])
