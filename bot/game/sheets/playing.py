"""In a channel you are the character that you last made, chose or played there.

Anywhere else, you are your latest.
"""

from collections.abc import Iterable

from bot.game.context import Context
from bot.game.stored import Active
from bot.rules.sheets.sheet import Character

_REMEMBERED = 200

Choice = tuple[str, str]


async def choices_of(ctx: Context, user: str) -> tuple[Choice, ...]:
    found = await ctx.records.get(Active, user)
    return found.choices if found else ()


async def _first_owned(ctx: Context, user: str, keys: Iterable[str]) -> str | None:
    for key in dict.fromkeys(keys):
        (row,) = await ctx.records.rows((Character.kind, key))
        if row.owner == user:
            return key
    return None


async def _chosen_in(ctx: Context, user: str, place: str) -> str | None:
    choices = await choices_of(ctx, user)
    return await _first_owned(ctx, user, (key for where, key in choices if where == place))


def here_first(ctx: Context, choices: Iterable[Choice]) -> list[Choice]:
    """In the order in which they count: those made in this place, and then the newest."""
    return sorted(choices, key=lambda each: each[0] != ctx.caller.place)


async def active_key(ctx: Context, user: str) -> str | None:
    choices = here_first(ctx, await choices_of(ctx, user))
    return await _first_owned(ctx, user, (key for _, key in choices))


async def active(ctx: Context, user: str | None = None) -> Character | None:
    key = await active_key(ctx, user or ctx.user)
    return await ctx.records.one([Character], [key]) if key else None


def remember(user: str, choices: Iterable[Choice]) -> Active:
    return Active(id=user, owner=user, choices=tuple(dict.fromkeys(choices))[:_REMEMBERED])


async def choose(ctx: Context, character: Character, places: Iterable[str] = ()) -> None:
    """Here, and in any other places given."""
    new = [(place, character.id) for place in (ctx.caller.place, *places)]
    choices = [*new, *await choices_of(ctx, character.owner)]
    ctx.records.put(remember(character.owner, choices), undoable=False)


async def settle_here(ctx: Context, character: Character) -> None:
    """Its player is this character here, unless they are somebody here already."""
    if character.owner and not await _chosen_in(ctx, character.owner, ctx.caller.place):
        await choose(ctx, character)


async def keep_in_reserve(ctx: Context, character: Character) -> None:
    """Its player is this character only if they have no other."""
    choices = [*await choices_of(ctx, character.owner), ("", character.id)]
    ctx.records.put(remember(character.owner, choices), undoable=False)


async def others_elsewhere(ctx: Context, character: Character) -> dict[str, Character]:
    """The places where its player is still someone else, and who."""
    places = {place for place, _ in await choices_of(ctx, ctx.user)} - {"", ctx.caller.place}
    keys = {place: await _chosen_in(ctx, ctx.user, place) for place in sorted(places)}
    found = {place: await ctx.records.get(Character, key) for place, key in keys.items() if key}
    return {place: each for place, each in found.items() if each and each.id != character.id}


async def is_the_gm(ctx: Context) -> bool:
    """For Dumb Luck, which the book never gives the GM. One who has a character is a player too."""
    return ctx.gm and not await active_key(ctx, ctx.user)
