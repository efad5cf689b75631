"""The shapes that go into the database."""

from typing import NamedTuple

from msgspec import Raw, Struct

Address = tuple[str, str]  # kind and key


class Row(Struct, frozen=True, omit_defaults=True):
    """A record as it is stored. With no body, it stands for a record that isn't there."""

    kind: str
    key: str
    stamp: int = 0  # of the change that last wrote it, or deleted it
    folded: str = ""
    name: str = ""
    owner: str = ""
    body: Raw = Raw()

    @property
    def address(self) -> Address:
        return self.kind, self.key


class Entry(Struct, frozen=True):
    """A journal entry as it is written."""

    id: int  # the interaction
    stamp: int
    channel: str
    user: str
    at: int
    secret: bool
    action: bool
    undo_by: str
    involved: bytes  # this and the rest are JSON
    text: bytes | None
    dice: bytes | None
    replay: bytes | None
    controls: bytes | None
    changes: bytes | None


class Commit(Struct, frozen=True):
    """All that one interaction writes."""

    game: int
    server: int  # the server that the game is on
    member: bool  # the bot is in the server
    stamp: int
    log_bytes: int  # the most that the game's log may hold
    rows: list[Row] = []
    growth: int = 0  # in bytes of records
    entry: Entry | None = None
    users: list[str] = []  # those who now have a trace in this game
    rollers: list[str] = []  # those whose latest roll this is
    fates: list[tuple[int, str]] = []  # earlier entries that are undone, replaced or stand again
    reveals: int | None = None
    answers: int | None = None
    deadline: float = 0  # on the monotonic clock, for waiting on another program's lock
    ends: list[int] = []  # the keys of the games that it ends
    also: "list[Commit]" = []  # for the server's other games, in the same transaction

    @property
    def only_logs(self) -> bool:
        return not (self.rows or self.fates or self.reveals or self.answers or self.also)


class Listing(NamedTuple):
    """A record's address, name and owner, without its body."""

    kind: str
    id: str
    folded: str
    name: str
    owner: str


# Sets each game's size afresh, where its records have been changed other than by a commit.
RECOUNT_BYTES = """UPDATE games SET bytes = (
    SELECT coalesce(sum(length(CAST(body AS BLOB))), 0) FROM records WHERE game = games.game
)"""
