"""A part of a server that a game is to take or give up, and what may stand in the way."""

from msgspec import Struct

from bot.game.stored import Game, Place
from bot.game.visit import Visit
from bot.rules.fight.state import Countdown
from bot.rules.refusal import Refusal


class Area(Struct, frozen=True):
    place: Place
    category: str | None  # the category that the place is in
    inside: frozenset[str]  # itself, and its channels and threads as far as the bot can see them
    runs: bool  # the user has Manage Channels there, or made the thread


def need_right(visit: Visit, area: Area, to: str) -> None:
    """Refuse all but the server's GMs and whoever runs the area. `to` completes "Only … can"."""
    if not (visit.server_gm or area.runs):
        kind = area.place.kind
        who = "whoever made this thread, or " if kind == "thread" else ""
        raise Refusal(
            f"Only one of the server's GMs, or {who}someone with Manage Channels for that {kind}, "
            f"can {to}."
        )
    if area.place.kind == "category" and not visit.caller.member:
        raise Refusal("A whole category needs the bot itself in the server, not just its commands.")


def need_free(visit: Visit, area: Area, game: Game | None = None) -> None:
    """Refuse an area that overlaps any game but `game`, without saying whose that is."""
    for other in visit.games.games:
        for place in other.places if other != game else ():
            if place.id in (area.place.id, area.place.parent, area.category):
                raise Refusal(f"That {area.place.kind} is in another game already.")
            if {place.id, place.parent} & area.inside:
                raise Refusal(f"Part of that {area.place.kind} is in another game already.")


async def fights_in(visit: Visit, area: Area) -> list[Countdown]:
    keys = [key for key in await visit.records.ordered([Countdown]) if key in area.inside]
    return await visit.records.each([Countdown], keys)
