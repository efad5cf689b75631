"""One interaction's view of a game's records. Writes are staged until the runner commits."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, cast

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from bot.rules.data import Record
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.store.cache import Held
from bot.store.database import Database
from bot.store.rows import Address, Listing, Row

_PAGE = 25  # records, so that other servers' reads get their turn
_REMEMBERED = 2**20  # bytes of one commit's records to cache: a whole fight, but not an import
_LISTED = "IN (SELECT value FROM json_each(?{}))"
_AT = f"game = ?1 AND kind {_LISTED.format(2)} AND key {_LISTED.format(3)}"
# A deletion's stamp comes first, so that a record which has since been made again overrides it.
# A damaged body is quoted, so that it can't damage the journal entry that it is copied into.
_READ = f"""
    SELECT kind, key, stamp, '', '', '', x'' FROM deletions WHERE {_AT} UNION ALL
    SELECT kind, key, stamp, folded, name, owner,
        CAST(iif(json_valid(body), body, json_quote(body)) AS BLOB) FROM records WHERE {_AT}"""


class Storable(Protocol):
    kind: ClassVar[str]

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def owner(self) -> str: ...


R = TypeVar("R", bound=Storable)
Kinds = Sequence[type[R]]


def among(classes: Iterable[type[Storable]]) -> str:
    """Return the SQL condition that a record is of one of these classes."""
    return "kind IN ({})".format(", ".join(f"'{cls.kind}'" for cls in classes))


def keeper(classes: Iterable[type[Storable]], game: int, homes: Mapping[str, int]) -> int:
    """Return the game that keeps these kinds of record, or `game` itself if they differ."""
    keepers = {homes.get(cls.kind, game) for cls in classes}
    return keepers.pop() if len(keepers) == 1 else game


class Damaged(Refusal):
    """Raised for a record that is asked for in particular. Lists just leave it out."""

    def __init__(self, row: Row) -> None:
        super().__init__(f"{row.name} is damaged.")
        self.row = row


class Write(NamedTuple):
    """A change to one record. A row with no body stands for a record that doesn't exist."""

    before: Row
    after: Row
    undoable: bool
    users: set[str]  # whose data the two hold


def growth(writes: Iterable[Write]) -> int:
    """Return how many bytes the writes add to a game's records."""
    return sum([len(write.after.body) - len(write.before.body) for write in writes])


def _row(record: Storable, stamp: int) -> Row:
    body = Raw(msgspec.json.encode(record))
    return Row(record.kind, record.id, stamp, fold(record.name), record.name, record.owner, body)


class Records:
    """Reads a game's records, and holds changes to them until they are committed."""

    def __init__(
        self,
        database: Database,
        game: int,
        classes: Mapping[str, type[Record]],
        homes: Mapping[str, int] | None = None,
    ) -> None:
        self._database, self._game, self._classes = database, game, classes
        self._homes = homes or {}  # for each kind that another game keeps, that game's key
        self.read: dict[Address, Held] = {}  # all that has been asked for, as it was committed
        self._found: dict[object, list[str]] = {}
        self._staged: dict[Address, Storable | Row] = {}
        self._unjournaled: set[Address] = set()
        self._written: list[Held] = []

    def as_committed(self) -> "Records":
        """Return a view of the same records without the staged writes."""
        committed = Records(self._database, self._game, self._classes, self._homes)
        committed.read, committed._found = self.read, self._found
        return committed

    async def get(self, cls: type[R], key: str) -> R | None:
        address = cls.kind, key
        if not self._homes and address not in self._staged:
            # Most look-ups are of one record that is already in memory.
            held = self.read.get(address) or self._database.cache.of(self._game).get(address)
            if held and held.decoded:
                self.read[address] = held
                return cast("R | None", held.record)
        found = await self.each((cls,), (key,))
        return found[0] if found else None

    async def each(self, classes: Kinds[R], keys: Iterable[str]) -> list[R]:
        """Return the records that have these keys, in the order given, skipping missing ones."""
        addresses = [(cls.kind, key) for key in keys for cls in classes]
        found: list[Any] = []
        for held in await self._held(addresses):
            if not held.decoded:
                held.decoded, held.record = True, self._decode(held.row)
            found.append(held.record)
        if self._staged:
            staged = map(self._staged.get, addresses, found)
            found = [self._decode(each) if isinstance(each, Row) else each for each in staged]
        return [record for record in found if record]

    async def keys(self, classes: Kinds[R], where: str, *parameters: object) -> list[str]:
        """Return the keys of the committed records that meet an SQL condition.

        Only look-ups by key see staged writes.
        """
        sql = f"SELECT key FROM records WHERE game = ? AND {among(classes)} AND {where}"
        if (sql, parameters) not in self._found:
            game = keeper(classes, self._game, self._homes)
            ((keys,),) = await self._database.read(
                f"SELECT json_group_array(key) FROM ({sql})", game, *parameters
            )
            self._found[sql, parameters] = msgspec.json.decode(keys)
        return self._found[sql, parameters]

    async def named(self, classes: Kinds[R], name: str) -> R | None:
        return await self.one(classes, await self.keys(classes, "folded = ?", fold(name)))

    async def one(self, classes: Kinds[R], keys: list[str]) -> R | None:
        """Return the first record that has one of these keys. Raise Damaged if it can't be read."""
        if found := await self.each(classes, keys):
            return found[0]
        for row in self.damaged():
            if row.key in keys and row.address not in self._staged:
                raise Damaged(row)
        return None

    def damaged(self) -> list[Row]:
        """Return the rows that have been asked for and couldn't be decoded."""
        return [h.row for h in self.read.values() if h.decoded and h.row.body and not h.record]

    async def ordered(self, classes: Kinds[R], owner: str | None = None) -> list[str]:
        """Return the keys of one owner's records, or of anyone's, by kind and then by name."""
        whose, owners = ("true", ()) if owner is None else ("owner = ?", (owner,))
        return await self.keys(classes, f"{whose} ORDER BY kind, folded", *owners)

    async def every(self, cls: type[R], owner: str | None = None) -> list[R]:
        return await self.each([cls], await self.ordered([cls], owner))

    async def rows(self, *addresses: Address) -> list[Row]:
        """Return the committed rows at these addresses, without decoding them."""
        return [held.row for held in await self._held(addresses)]

    async def _held(self, addresses: Sequence[Address]) -> list[Held]:
        for kind, home in self._homes.items():
            await self._read_from(home, [address for address in addresses if address[0] == kind])
        await self._read_from(self._game, addresses)
        return [self.read[address] for address in addresses]

    async def _read_from(self, game: int, addresses: Sequence[Address]) -> None:
        """Add these addresses to `read`, from the cache or else from the database."""
        read, cache = self.read, self._database.cache
        cached = cache.of(game)
        unread = [address for address in addresses if address not in read]
        read |= {address: cached[address] for address in unread if address in cached}
        unread = [address for address in unread if address not in read]
        for start in range(0, len(unread), _PAGE):
            rows = {address: Row(*address) for address in unread[start : start + _PAGE]}
            kinds, keys = (msgspec.json.encode(set(p)).decode() for p in zip(*rows, strict=True))
            found = await self._database.read(_READ, game, kinds, keys)
            for kind, key, stamp, folded, name, owner, body in found:
                if (kind, key) in rows:
                    row = Row(kind, key, stamp, folded, name, owner)
                    rows[kind, key] = replace(row, body=Raw(body)) if body else row
            for address, row in rows.items():
                read[address] = Held(row)
                cache.add(game, address, read[address])

    async def used(self) -> dict[Address, Row]:
        """Return the committed row of each shared record that has been read or staged."""
        await self.rows(*self._staged)
        return {a: held.row for a, held in self.read.items() if not self.is_personal(held.row)}

    def is_personal(self, row: Row) -> bool:
        return self._classes[row.kind].personal

    def _decode(self, row: Row) -> Record | None:
        try:
            return msgspec.json.decode(row.body, type=self._classes[row.kind]) if row.body else None
        except (msgspec.DecodeError, UnicodeError):
            return None

    def discard(self) -> None:
        self._staged.clear()
        self._unjournaled.clear()
        self._written.clear()

    def put(self, record: Storable, *, undoable: bool = True) -> None:
        self._stage((record.kind, record.id), record, undoable=undoable)

    def delete(self, record: Storable | Listing, *, undoable: bool = True) -> None:
        self._stage((record.kind, record.id), Row(record.kind, record.id), undoable=undoable)

    def restore(self, rows: Iterable[Row]) -> None:
        """Stage rows just as they once were, for an undo."""
        self._staged |= {row.address: row for row in rows}

    def _stage(self, address: Address, new: Storable | Row, *, undoable: bool) -> None:
        self._staged[address] = new
        if not undoable:
            self._unjournaled.add(address)

    def keep_out_of_the_journal(self) -> None:
        """Make all that has been staged so far impossible to undo."""
        self._unjournaled.update(self._staged)

    def staged_keys(self, *classes: type[Storable]) -> set[str]:
        kinds = [cls.kind for cls in classes]
        return {key for kind, key in self._staged if kind in kinds}

    def staged_rows(self) -> list[Row]:
        """Return the undoable writes so far, in the form that `restore` takes."""
        staged = [new for at, new in self._staged.items() if at not in self._unjournaled]
        return [new if isinstance(new, Row) else _row(new, 0) for new in staged]

    async def writes(self, stamp: int | None) -> list[Write]:
        """Return the staged writes, marked with this stamp. With none, rows keep their own."""
        writes: list[Write] = []
        olds, size = await self.rows(*self._staged), 0
        for (address, new), old in zip(self._staged.items(), olds, strict=True):
            undoable = address not in self._unjournaled
            if isinstance(new, Row):
                # Only undo asks when a record was deleted.
                row = replace(new, stamp=stamp) if stamp and undoable else new
                users = {row.owner}
            else:
                row = _row(new, stamp or 0)
                # Decoding checks every bound, so nothing is stored that couldn't be read back.
                record = msgspec.json.decode(row.body, type=self._classes[new.kind])
                users = record.users
                if (size := size + len(row.body)) <= _REMEMBERED:
                    self._written.append(Held(row, decoded=True, record=record))
            writes.append(Write(old, row, undoable, users | self._users_of(address)))
        return writes

    def _users_of(self, address: Address) -> set[str]:
        """Return the users whose data a committed record holds. One with no owner lists them."""
        held = self.read[address]
        record = None if held.row.owner else held.record or self._decode(held.row)
        return record.users if record else {held.row.owner}

    def saved(self) -> None:
        """Cache what has just been committed, so that the next tap needn't read it again."""
        for held in self._written:
            game = self._homes.get(held.row.kind, self._game)
            self._database.cache.add(game, held.row.address, held)
