"""One interaction's view of a server's records. Writes are staged until the runner commits."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

import msgspec

from bot.rules.names import fold
from bot.store.database import Database
from bot.store.rows import Change, Row

_COLUMNS = "kind, key, folded, name, owner, stamp, CAST(body AS BLOB)"

_PAGE = 100

Address = tuple[str, str]  # kind and key


class Record(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def owner(self) -> str: ...


R = TypeVar("R", bound=Record)


def kind_of(cls: type[Record]) -> str:
    """The class's name is stored, so renaming one needs a migration."""
    return cls.__name__.lower()


def among(classes: Iterable[type[Record]]) -> str:
    return "kind IN ({})".format(", ".join(f"'{kind_of(cls)}'" for cls in classes))


def decode(row: Row, classes: Iterable[type[R]]) -> R:
    cls = next(cls for cls in classes if kind_of(cls) == row.kind)
    return msgspec.json.decode(row.body, type=cls)


class Records:
    def __init__(self, database: Database, server: int, stamp: int) -> None:
        self._database = database
        self._server = server
        self._stamp = stamp
        self._read: dict[Address, Row | None] = {}
        self._unjournaled: set[Address] = set()
        self.staged: dict[Address, Row | None] = {}
        self.involved: set[str] = set()  # everyone whose data this interaction has handled

    def earlier(self) -> "Records":
        """The same records without the staged writes."""
        view = Records(self._database, self._server, self._stamp)
        view._read, view.involved = self._read, self.involved
        return view

    async def get(self, cls: type[R], key: str) -> R | None:
        return next(iter(await self.each((cls,), [key])), None)

    async def each(self, classes: Sequence[type[R]], keys: Iterable[str]) -> list[R]:
        """Those of these keys that exist, in the order given."""
        kinds = [kind_of(cls) for cls in classes]
        rows = await self._current([(kind, key) for key in keys for kind in kinds])
        return [decode(row, classes) for row in rows if row]

    async def named(self, classes: Sequence[type[R]], name: str) -> R | None:
        rows = await self.select(f"{among(classes)} AND folded = ?", fold(name))
        return decode(rows[0], classes) if rows else None

    async def every(
        self, cls: type[R], limit: int = -1, offset: int = 0, owner: str | None = None
    ) -> list[R]:
        """In order of name. None is any owner."""
        whose, owners = ("", ()) if owner is None else ("AND owner = ?", (owner,))
        where = f"{among([cls])} {whose} ORDER BY folded LIMIT ? OFFSET ?"
        return [decode(row, [cls]) for row in await self.select(where, *owners, limit, offset)]

    async def in_pages(self, cls: type[R]) -> list[R]:
        """All of them, a page at a time, so that decoding never holds up the event loop."""
        found: list[R] = []
        while page := await self.every(cls, _PAGE, len(found)):
            found += page
        return found

    async def select(self, where: str, *parameters: object) -> list[Row]:
        """Rows as they were committed. Only look-ups by key see staged writes."""
        sql = f"SELECT {_COLUMNS} FROM records WHERE server = ? AND {where}"
        found = await self._database.read(sql, self._server, *parameters)
        rows = [
            Row(kind, key, folded, name, owner, stamp, msgspec.Raw(body))
            for kind, key, folded, name, owner, stamp, body in found
        ]
        self._read.update({(row.kind, row.key): row for row in rows})
        self.involved.update(row.owner for row in rows)
        return rows

    async def _committed(self, addresses: list[Address]) -> list[Row | None]:
        if unread := [address for address in addresses if address not in self._read]:
            self._read.update(dict.fromkeys(unread))
            kinds, keys = (
                msgspec.json.encode(set(part)).decode() for part in zip(*unread, strict=True)
            )
            listed = "IN (SELECT value FROM json_each(?))"
            await self.select(f"kind {listed} AND key {listed}", kinds, keys)
        return [self._read[address] for address in addresses]

    async def _current(self, addresses: list[Address]) -> list[Row | None]:
        rows = await self._committed(addresses)
        return [self.staged.get(at, row) for at, row in zip(addresses, rows, strict=True)]

    def put(self, record: Record, *, undoable: bool = True) -> None:
        kind, body = kind_of(type(record)), msgspec.Raw(msgspec.json.encode(record))
        row = Row(kind, record.id, fold(record.name), record.name, record.owner, self._stamp, body)
        self.involved.add(record.owner)
        self.stage((kind, record.id), row, undoable=undoable)

    def delete(self, record: Record, *, undoable: bool = True) -> None:
        self.stage((kind_of(type(record)), record.id), None, undoable=undoable)

    def stage(self, address: Address, row: Row | None, *, undoable: bool = True) -> None:
        self.staged[address] = row
        if not undoable:
            self._unjournaled.add(address)

    def touches(self, *classes: type[Record]) -> bool:
        return any(kind in map(kind_of, classes) for kind, _ in self.staged)

    async def changes(self) -> list[Change]:
        """What is needed to undo the staged writes."""
        addresses = [address for address in self.staged if address not in self._unjournaled]
        return [
            Change(*address, before, after.stamp if (after := self.staged[address]) else None)
            for address, before in zip(addresses, await self._committed(addresses), strict=True)
        ]

    async def revert(self, changes: list[Change]) -> Row | Change | None:
        """Stage the records as they were, or return the first that has been touched since."""
        rows = await self._current([(change.kind, change.key) for change in changes])
        for change, row in zip(changes, rows, strict=True):
            if (row.stamp if row else None) != change.after:
                return row or change
        for change in changes:
            self.stage((change.kind, change.key), change.before)
            self.involved.add(change.before.owner if change.before else "")
        return None
