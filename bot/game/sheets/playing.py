"""Which character each player is playing, and where.

In a channel you are the character that you last made, chose or played there. Anywhere else, you are
your latest.
"""

from collections.abc import Iterable

from bot.game.stored import Active
from bot.game.visit import Visit
from bot.rules.sheets.sheet import Character

_REMEMBERED = 200

Choice = tuple[str, str]


async def choices_of(visit: Visit, user: str) -> tuple[Choice, ...]:
    found = await visit.records.get(Active, user) if visit.has_game else None
    return found.choices if found else ()


async def _first_owned(visit: Visit, user: str, keys: Iterable[str]) -> str | None:
    for key in dict.fromkeys(keys):
        (row,) = await visit.records.rows((Character.kind, key))
        if row.owner == user:
            return key
    return None


async def _chosen_in(visit: Visit, user: str, place: str) -> str | None:
    choices = await choices_of(visit, user)
    return await _first_owned(visit, user, (key for where, key in choices if where == place))


def here_first(visit: Visit, choices: Iterable[Choice]) -> list[Choice]:
    """Return the choices in the order in which they count: this place's, and then the newest."""
    return sorted(choices, key=lambda each: each[0] != visit.caller.place)


async def active_key(visit: Visit, user: str) -> str | None:
    """Return the id of the character that a user plays here, if any."""
    choices = here_first(visit, await choices_of(visit, user))
    return await _first_owned(visit, user, (key for _, key in choices))


async def active(visit: Visit, user: str | None = None) -> Character | None:
    key = await active_key(visit, user or visit.user)
    return await visit.records.one([Character], [key]) if key else None


def remember(user: str, choices: Iterable[Choice]) -> Active:
    """Return a user's record of these choices, without repeats. It isn't staged."""
    return Active(id=user, owner=user, choices=tuple(dict.fromkeys(choices))[:_REMEMBERED])


async def choose(visit: Visit, character: Character, places: Iterable[str] = ()) -> None:
    """Make this the character that its player plays here, and in any other places given."""
    new = [(place, character.id) for place in (visit.caller.place, *places)]
    choices = [*new, *await choices_of(visit, character.owner)]
    visit.records.put(remember(character.owner, choices), undoable=False)


async def settle_here(visit: Visit, character: Character) -> None:
    """Make this its player's character here, unless they have chosen one here already."""
    if character.owner and not await _chosen_in(visit, character.owner, visit.caller.place):
        await choose(visit, character)


async def keep_in_reserve(visit: Visit, character: Character) -> None:
    """Put the character last among its player's choices, to be played if they have no other."""
    choices = [*await choices_of(visit, character.owner), ("", character.id)]
    visit.records.put(remember(character.owner, choices), undoable=False)


async def others_elsewhere(visit: Visit, character: Character) -> dict[str, Character]:
    """Return the user's other characters, by the other channels in which they are played."""
    places = {place for place, _ in await choices_of(visit, visit.user)} - {"", visit.caller.place}
    keys = {place: await _chosen_in(visit, visit.user, place) for place in sorted(places)}
    found = {place: await visit.records.get(Character, key) for place, key in keys.items() if key}
    return {place: each for place, each in found.items() if each and each.id != character.id}


async def is_the_gm(visit: Visit) -> bool:
    """Whether the user is a GM with no character, and so gets no Dumb Luck.

    The book never gives it to the GM, but one who has a character is a player too.
    """
    return visit.gm and visit.in_server and not await active_key(visit, visit.user)
