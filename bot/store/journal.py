"""Reading the journal: who did what, with which dice, and what it changed."""

from collections.abc import AsyncIterator, Collection

import msgspec
from msgspec import Struct

from bot.store.database import Database
from bot.store.rows import Address, Row


class Logged(Struct, frozen=True):
    """A journal entry as it is read back, without its changes."""

    id: int
    seq: int
    stamp: int
    channel: str
    user: str
    at: int
    secret: bool
    undo_by: str
    fate: str  # "undone", "replaced", or nothing while it stands
    involved: str  # this and the rest are JSON
    text: str | None  # None keeps it out of the log
    dice: str | None
    replay: str | None
    controls: str | None


_PAGE = 100
_SELECT = f"SELECT {', '.join(Logged.__struct_fields__)} FROM journal"


class Journal:
    def __init__(self, database: Database, game: int) -> None:
        self._database = database
        self._game = game

    async def _select(self, where: str, *parameters: object) -> list[Logged]:
        sql = f"{_SELECT} WHERE game = ? AND {where}"
        return [Logged(*row) for row in await self._database.read(sql, self._game, *parameters)]

    async def _first(self, where: str, *parameters: object) -> Logged | None:
        return next(iter(await self._select(f"{where} LIMIT 1", *parameters)), None)

    async def entry(self, event: int) -> Logged | None:
        return await self._first("id = ?", event)

    async def is_elsewhere(self, event: int) -> bool:
        """Whether any game's journal has an entry for this interaction."""
        return bool(await self._database.read("SELECT 1 FROM journal WHERE id = ?", event))

    async def channel_of(self, stamp: int) -> str | None:
        """Return the channel of the change with this stamp, unless its entry is gone or erased."""
        sql = "SELECT channel FROM journal WHERE game = ? AND stamp = ? AND user <> ''"
        rows = await self._database.read(f"{sql} ORDER BY seq DESC LIMIT 1", self._game, stamp)
        return str(rows[0][0]) if rows else None

    async def last_roll(self, user: str) -> Logged | None:
        latest = "SELECT last_roll FROM players WHERE user = ? AND game = ?"
        return await self._first(f"id = ({latest})", user, self._game)

    async def last_change(self, channel: str, before: int = 1 << 62) -> Logged | None:
        """Return the channel's newest change that still stands, with a seq below `before`."""
        where = "channel = ? AND seq < ? AND changes NOT NULL AND fate = '' ORDER BY seq DESC"
        return await self._first(where, channel, before)

    async def last_action(self, channel: str) -> Logged | None:
        """Return the newest entry that spent a turn, even if a redo has since replaced it."""
        where = "channel = ? AND changes NOT NULL AND action AND fate <> 'undone'"
        return await self._first(f"{where} ORDER BY seq DESC", channel)

    async def standing_since(self, entry: Logged, path: str, value: object = None) -> list[Logged]:
        """Return the channel's standing entries, from `entry` on, whose replay has `path`.

        That is a JSON path. With a `value`, the replay must hold that value there.
        """
        found = "json_extract(replay, ?)"
        where = f"channel = ? AND seq >= ? AND fate = '' AND {found} = coalesce(?, {found})"
        parameters = entry.channel, entry.seq, path, value, path, _PAGE
        return await self._select(f"{where} ORDER BY seq LIMIT ?", *parameters)

    async def quiet_since(self, channel: str, stamp: int) -> int | None:
        """Return the time at which the channel's fight last moved, if the log has it.

        That is when a turn was last taken or taken back, or the change with this stamp made.
        """
        here = "FROM journal WHERE game = ?1 AND channel = ?2"
        rows = await self._database.read(
            f"SELECT coalesce((SELECT at {here} AND seq > moved.seq AND stamp = moved.voided_at"
            f" AND moved.voided_at NOT NULL), at) FROM (SELECT seq, at, voided_at {here}"
            " AND (action OR stamp = ?3) ORDER BY seq DESC LIMIT 1) AS moved",
            self._game,
            channel,
            stamp,
        )
        return int(rows[0][0]) if rows else None

    async def active_since(self, channel: str, time: int) -> set[str]:
        """Return the users who made one of the channel's latest entries after this time."""
        latest = "SELECT user, at FROM journal WHERE game = ? AND channel = ? ORDER BY seq DESC"
        sql = f"SELECT DISTINCT user FROM ({latest} LIMIT {_PAGE}) WHERE at > ?"
        return {user for (user,) in await self._database.read(sql, self._game, channel, time)}

    async def change_at(self, channel: str, stamp: int) -> Logged | None:
        """Return the channel's change with this stamp, if it still stands."""
        where = "channel = ? AND stamp = ? AND changes NOT NULL AND fate = '' ORDER BY seq DESC"
        return await self._first(where, channel, stamp)

    async def action_after(self, entry: Logged) -> Logged | None:
        """Return a later entry in the same channel that spent a turn and isn't undone."""
        where = "channel = ? AND seq > ? AND action AND fate <> 'undone'"
        return await self._first(where, entry.channel, entry.seq)

    async def page(self, channel: str, reader: str | None, size: int, skip: int) -> list[Logged]:
        """Return a page of the channel's log, newest first. A reader of None sees all secrets."""
        where = "channel = ? AND text NOT NULL AND (NOT secret OR user = coalesce(?, user))"
        return await self._select(
            f"{where} ORDER BY seq DESC LIMIT ? OFFSET ?", channel, reader, size, skip
        )

    async def changes(self, entry: Logged) -> list[Row]:
        """Return each record that the entry wrote, as it was before."""
        sql = "SELECT CAST(changes AS BLOB) FROM journal WHERE id = ?"
        rows = await self._database.read(sql, entry.id)
        return msgspec.json.decode((rows and rows[0][0]) or "[]", type=list[Row])

    async def rewound(self, addresses: Collection[Address], since: int) -> bool:
        """Whether the change stamped `since` has been undone or replaced.

        It is also true if that has since happened to an earlier change to any of these records.
        """
        rows = await self._database.read(
            "SELECT stamp, json_extract(value, '$.kind'), json_extract(value, '$.key')"
            " FROM journal INDEXED BY journal_voided LEFT JOIN json_each(changes)"
            " WHERE game = ?1 AND voided_at > ?2 AND stamp <= ?2 AND changes NOT NULL",
            self._game,
            since,
        )
        # An erased entry no longer says which records it changed, so it could be any.
        return any(at == since or not kind or (kind, key) in addresses for at, kind, key in rows)

    async def public_dice(self, user: str, most: int, most_bytes: int) -> list[str]:
        """Return the dice logs of a user's public rolls, newest first.

        They are read a page at a time, so that others' reads get their turn.
        """
        found: list[str] = []
        seq, size = 1 << 62, 0
        while seq and len(found) < most and size < most_bytes:
            ((seq, page),) = await self._database.read(
                "SELECT min(seq), group_concat(dice, char(10)) FROM (SELECT seq, dice FROM journal"
                " WHERE game = ? AND user = ? AND seq < ? AND dice NOT NULL AND NOT secret"
                " ORDER BY seq DESC LIMIT ?)",
                self._game,
                user,
                seq,
                min(_PAGE, most - len(found)),
            )
            found += page.split("\n") if page else []
            size += len(page or "")
        return found

    async def by(self, user: str) -> AsyncIterator[Logged]:
        """Yield the user's entries in the log, oldest first."""
        where, seq = "user = ? AND seq > ? AND text NOT NULL ORDER BY seq LIMIT 20", 0
        while page := await self._select(where, user, seq):
            for entry in page:
                yield entry
            seq = page[-1].seq

    async def involving(self, user: str) -> list[tuple[int, int]]:
        """Return the seq of each entry that involves the user, and the log's bytes up to it."""
        sql = "SELECT seq, bytes_so_far FROM journal WHERE game = ? AND instr(involved, ?)"
        return list(await self._database.read(sql, self._game, f'"{user}"'))
