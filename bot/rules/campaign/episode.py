"""What a game remembers of a session. None of it was secret."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.data import Data, DiscordId, Id, Name, Record
from bot.rules.fight.state import Feat
from bot.rules.invasion.invasion import Outline, Villains
from bot.rules.names import holds_name

MOST_FOES = 10


class Part(Data, frozen=True):
    """One character's part in a session."""

    sheet: Id
    name: Name
    owner: DiscordId
    best_hit: Feat = Feat()
    worst_botch: Feat = Feat()
    died: bool = False


class Foe(Data, frozen=True):
    name: Name
    owner: DiscordId = ""  # whose name or alien it is


def _is_in(line: str, name: str) -> bool:
    """Whether a line may name someone.

    Many languages join other words on to a name, so only a very short one must stand alone.
    """
    return holds_name(line, name) if name.isascii() and len(name) <= 3 else name in line


class Episode(Record, frozen=True, kw_only=True):
    kind = "episode"

    id: Annotated[str, Meta(pattern=r"\A[0-9.]{1,45}\Z")]  # sorts by age
    at: Annotated[int, Meta(ge=0, le=10**11)] = 0
    channel: DiscordId = ""
    place: Annotated[str, Meta(max_length=limits.NAME)] = ""  # an invasion's
    cast: Annotated[tuple[Part, ...], Meta(max_length=limits.PARTY)] = ()
    foes: Annotated[tuple[Foe, ...], Meta(max_length=MOST_FOES)] = ()
    outcome: Annotated[str, Meta(max_length=limits.NOTES)] = ""
    line: Annotated[str, Meta(max_length=limits.CONCEPT)] = ""  # from the GM
    line_by: DiscordId = ""
    # These three are for an invasion that reached its ending.
    villains: Villains | None = None
    outline: Outline | None = None
    returning: bool = False  # the next invasion is their sequel

    @property
    def name(self) -> str:
        return self.id

    @property
    def owner(self) -> str:
        return ""

    @property
    def users(self) -> set[str]:
        return {self.line_by, *(p.owner for p in self.cast), *(f.owner for f in self.foes)}

    def without(self, user: str) -> Self:
        """Return the episode without a user's characters and aliens, or a line by or about them."""
        theirs = [each.name.casefold() for each in self.cast if each.owner == user]
        after = replace(
            self,
            cast=tuple(each for each in self.cast if each.owner != user),
            foes=tuple(each for each in self.foes if each.owner != user),
        )
        if self.line_by == user or any(_is_in(self.line.casefold(), name) for name in theirs):
            return replace(after, line="", line_by="")
        return after

    def part_of(self, user: str) -> dict[str, object]:
        """Return what the episode holds about a user, for their own export."""
        return {
            "at": self.at,
            "cast": [each for each in self.cast if each.owner == user],
            "foes": [each.name for each in self.foes if each.owner == user],
            "line": self.line if self.line_by == user else "",
        }

    def with_part(self, new: Part) -> Self:
        """Return the episode with a character in it, keeping their greater hit and botch."""
        cast = {each.sheet: each for each in self.cast}
        old = cast.get(new.sheet, new)
        cast[new.sheet] = replace(
            new,
            best_hit=max(old.best_hit, new.best_hit, key=lambda feat: feat.size),
            worst_botch=max(old.worst_botch, new.worst_botch, key=lambda feat: feat.size),
        )
        return replace(self, cast=tuple(cast.values())[: limits.PARTY])

    def with_foe(self, new: Foe) -> Self:
        foes = {each.name: each for each in (*self.foes, new)}
        return replace(self, foes=tuple(foes.values())[-MOST_FOES:])


class Session(Episode, frozen=True, kw_only=True):
    """The episode that a channel is in the middle of, under the channel's id."""

    kind = "session"
