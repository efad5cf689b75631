"""What is stored about a server's games."""

from functools import cached_property
from typing import Literal

from bot.rules.data import Data, DiscordId, Name, Record


class Place(Data, frozen=True):
    """A thread, or a channel or a category with all that is in it."""

    id: DiscordId
    kind: Literal["thread", "channel", "category"]
    parent: DiscordId = ""  # a thread's channel


class Game(Data, frozen=True):
    key: int  # the interaction that started it, under which all of its records are stored
    number: int  # short enough for a control's id, and never used twice on a server
    name: Name
    places: tuple[Place, ...]
    guest: bool = False  # none of the server's GMs started it


class Games(Record, frozen=True, dict=True):
    """A server's list of them. It names nobody, so forgetting can leave it alone."""

    kind = "games"

    id: str = "server"
    name: str = ""
    owner: str = ""
    games: tuple[Game, ...] = ()
    started: int = 0

    def at(self, *places: str | None) -> Game | None:
        """The game of the first of these that has one."""
        return next(filter(None, map(self._by_place.get, filter(None, places))), None)

    @cached_property
    def _by_place(self) -> dict[str, Game]:
        return {place.id: game for game in self.games for place in game.places}

    def under(self, key: int) -> Game | None:
        return next((game for game in self.games if game.key == key), None)

    @property
    def has_categories(self) -> bool:
        return any(place.kind == "category" for game in self.games for place in game.places)


class Gm(Record, frozen=True):
    """One of a game's own GMs, under the user's id."""

    kind = "gm"

    id: str
    owner: DiscordId
    name: str = ""


class Founder(Record, frozen=True):
    """Who started the game, under their id."""

    kind = "founder"

    id: str
    owner: DiscordId
    name: str = ""
