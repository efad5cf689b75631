"""What stored values have in common. Their bounds are what an import is checked against."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from bot.rules import limits

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Id = Annotated[str, Meta(pattern=r"\A[0-9a-z.]{1,24}\Z")]
# Discord's ids are text here because JSON editors round numbers that long. Empty is nobody.
DiscordId = Annotated[str, Meta(pattern=r"\A[0-9]{0,20}\Z")]
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of stored values. Defaults are not stored, so changing one needs a migration."""


class Record(Data, frozen=True):
    """A value that is stored under a key of its own. Each has an id, a name and an owner."""

    kind: ClassVar[str]  # stored with it, and so part of the format
    # Its owner changes it outside the journal, so a change to it never stands in undo's way.
    personal: ClassVar[bool] = False

    @property
    def users(self) -> set[str]:
        """The ids of the users whose data the record holds, so that forgetting a user finds it."""
        return {getattr(self, "owner", "")}
