"""What stored values have in common. Their bounds are what an import is checked against."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.rules import limits

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Id = Annotated[str, Meta(pattern=r"\A[0-9a-z.]{1,24}\Z")]
# Discord's ids are text here because JSON editors round numbers that long. Empty is nobody.
DiscordId = Annotated[str, Meta(pattern=r"\A[0-9]{0,20}\Z")]
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are not stored, so changing one needs a migration."""
