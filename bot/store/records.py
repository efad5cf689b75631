"""One interaction's view of a server's records. Writes are staged until the runner commits."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

import msgspec

from bot.rules.names import fold
from bot.store.cache import Address, Held
from bot.store.database import Database
from bot.store.rows import Change, Row

_COLUMNS = "kind, key, folded, name, owner, stamp, CAST(body AS BLOB)"
_PAGE = 100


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
        self._staged: dict[Address, Held | None] = {}
        self._unjournaled: set[Address] = set()
        self.involved: set[str] = set()  # everyone whose data this interaction has handled

    def earlier(self) -> "Records":
        """The same records without the staged writes."""
        return Records(self._database, self._server, self._stamp)

    async def get(self, cls: type[R], key: str) -> R | None:
        found = await self.each((cls,), (key,))
        return found[0] if found else None

    async def each(self, classes: Sequence[type[R]], keys: Iterable[str]) -> list[R]:
        """Those of these keys that exist, in the order given."""
        kinds = [kind_of(cls) for cls in classes]
        addresses = [(kind, key) for key in keys for kind in kinds]
        found = map(self._staged.get, addresses, await self._committed(addresses, classes))
        records: list[R] = [held.record or decode(held.row, classes) for held in found if held]
        self.involved.update([record.owner for record in records])
        return records

    async def named(self, classes: Sequence[type[R]], name: str) -> R | None:
        rows = await self.select(f"{among(classes)} AND folded = ?", fold(name))
        self.involved.update(row.owner for row in rows)
        return decode(rows[0], classes) if rows else None

    async def every(
        self, cls: type[R], limit: int = -1, offset: int = 0, owner: str | None = None
    ) -> list[R]:
        """In order of name. None is any owner."""
        whose, owners = ("", ()) if owner is None else ("AND owner = ?", (owner,))
        # The page is found in the index, so that the rows before it are never read.
        ((keys,),) = await self._database.read(
            "SELECT json_group_array(key) FROM (SELECT key FROM records WHERE server = ? AND"
            f" {among([cls])} {whose} ORDER BY folded LIMIT ? OFFSET ?)",
            *(self._server, *owners, limit, offset),
        )
        return await self.each([cls], msgspec.json.decode(keys))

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
        return [
            Row(kind, key, folded, name, owner, stamp, msgspec.Raw(body))
            for kind, key, folded, name, owner, stamp, body in found
        ]

    async def _committed(
        self, addresses: list[Address], classes: Sequence[type[Record]] = ()
    ) -> list[Held | None]:
        """Those that are read with their classes are decoded, and kept for next time."""
        cache = self._database.cache
        known = cache.of(self._server)
        if unread := [address for address in addresses if address not in known]:
            kinds, keys = (msgspec.json.encode(set(p)).decode() for p in zip(*unread, strict=True))
            listed = "IN (SELECT value FROM json_each(?))"
            rows = await self.select(f"kind {listed} AND key {listed}", kinds, keys)
            read: dict[Address, Held | None] = dict.fromkeys(unread)
            for row in rows:
                read[row.kind, row.key] = Held(row, decode(row, classes) if classes else None)
            known = known | read
            for address, held in read.items() if classes else ():
                cache.add(self._server, address, held)
        return [known[address] for address in addresses]

    def put(self, record: Record, *, undoable: bool = True) -> None:
        kind, body = kind_of(type(record)), msgspec.Raw(msgspec.json.encode(record))
        row = Row(kind, record.id, fold(record.name), record.name, record.owner, self._stamp, body)
        self.involved.add(record.owner)
        # Decoding checks every bound, so nothing is stored that couldn't be read back.
        self._stage((kind, record.id), Held(row, decode(row, [type(record)])), undoable=undoable)

    def delete(self, record: Record | Row, *, undoable: bool = True) -> None:
        address = (
            (record.kind, record.key)
            if isinstance(record, Row)
            else (kind_of(type(record)), record.id)
        )
        self._stage(address, None, undoable=undoable)

    def _stage(self, address: Address, held: Held | None, *, undoable: bool = True) -> None:
        self._staged[address] = held
        if not undoable:
            self._unjournaled.add(address)

    def staged_keys(self, *classes: type[Record]) -> set[str]:
        return {key for kind, key in self._staged if kind in map(kind_of, classes)}

    def writes(self) -> tuple[list[Row], list[Address]]:
        """The rows to put, and the records to delete."""
        staged = self._staged
        return [held.row for held in staged.values() if held], [a for a in staged if not staged[a]]

    def saved(self) -> None:
        """The staged writes are on disk, so the next tap needn't read and decode them again."""
        for address, held in self._staged.items():
            if held and held.record:
                self._database.cache.add(self._server, address, held)

    async def changes(self) -> list[Change]:
        """What is needed to undo the staged writes."""
        addresses = [address for address in self._staged if address not in self._unjournaled]
        changes = []
        for address, before in zip(addresses, await self._committed(addresses), strict=True):
            after = self._staged[address]
            self.involved.add(before.row.owner if before else "")
            changes.append(
                Change(*address, before.row if before else None, after.row.stamp if after else None)
            )
        return changes

    async def touched_since(self, changes: list[Change]) -> dict[Address, Row | None]:
        """The records that are no longer as these changes left them, as they are now."""
        addresses = [change.address for change in changes]
        current = map(self._staged.get, addresses, await self._committed(addresses))
        return {
            change.address: held.row if held else None
            for change, held in zip(changes, current, strict=True)
            if (held.row.stamp if held else None) != change.after
        }

    def restore(self, changes: list[Change]) -> None:
        for change in changes:
            self._stage(change.address, Held(change.before, None) if change.before else None)
            self.involved.add(change.before.owner if change.before else "")
