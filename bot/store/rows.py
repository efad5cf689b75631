"""The shapes that go into the database."""

from msgspec import Raw, Struct

NULL = Raw(b"null")


class Row(Struct, frozen=True):
    kind: str
    key: str
    folded: str
    name: str
    owner: str
    stamp: int
    body: Raw


class Change(Struct, frozen=True):
    """Enough to put one record back, and to tell whether it has been touched since."""

    kind: str
    key: str
    before: Row | None
    after: int | None  # the stamp that the change left; None if it deleted the record

    @property
    def address(self) -> tuple[str, str]:
        return self.kind, self.key


class Entry(Struct, frozen=True):
    channel: str
    user: str
    at: int
    secret: bool
    action: bool
    undo_by: str
    text: Raw
    dice: Raw
    memo: Raw


class Commit(Struct, frozen=True):
    """All that one interaction writes. commit.sql applies it."""

    server: int
    member: bool  # the bot is in the server
    event: int
    put: list[Row]
    gone: list[tuple[str, str]]
    entry: Entry | None
    changes: list[Change] | None
    involved: list[str]
    rollers: list[str]  # those whose latest roll this is
    undo: int | None = None
    forget: str | None = None
