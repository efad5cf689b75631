"""Changing who runs a game and where, and ending it."""

from msgspec.structs import replace

from bot.game.context import Context
from bot.game.games import areas, finding
from bot.game.games.areas import Area
from bot.game.games.stored import Game, Gm
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.store.directory import Directory


async def gms(ctx: Context) -> list[str]:
    return sorted(await ctx.records.ordered([Gm]))


async def change_gm(ctx: Context, user: str, *, remove: bool) -> Game:
    game = await finding.to_run(ctx, None, "change who runs this game")
    now = await gms(ctx)
    if (user in now) != remove:
        raise Refusal(f"They are {'not' if remove else 'already'} one of this game's own GMs.")
    if not remove:
        limits.at_most(len(now) + 1, limits.GMS_PER_GAME, "GMs in a game")
        ctx.records.put(Gm(user, user))
    elif now == [user] and not ctx.server_gm:
        raise Refusal("That is this game's only GM. Add another first, or use /game end.")
    else:
        ctx.records.delete(Gm(user, user))
    return game


async def add_place(ctx: Context, game: Game, area: Area) -> Game:
    areas.need_right(ctx, area, "add it to a game")
    areas.need_free(ctx, area, game)
    if ctx.games.at(area.place.id, area.place.parent, area.category):
        raise Refusal(f"That {area.place.kind} is in {game.name} already.")
    await _need_no_fight(await ctx.beside(None), area)
    limits.at_most(len(game.places) + 1, limits.PLACES_PER_GAME, "channels in a game")
    return _save(ctx, replace(game, places=(*game.places, area.place)))


async def remove_place(ctx: Context, game: Game, area: Area) -> Game:
    areas.need_right(ctx, area, "take it out of a game")
    kept = tuple(place for place in game.places if place.id != area.place.id)
    if kept == game.places:
        raise Refusal(f"That isn't one of the places that /game show lists for {game.name}.")
    if not kept:
        raise Refusal(f"That is all that {game.name} has. Add another first, or use /game end.")
    await _need_no_fight(await ctx.beside(game), area)
    return _save(ctx, replace(game, places=kept))


async def _need_no_fight(there: Context, area: Area) -> None:
    if await areas.fights_in(there, area):
        raise Refusal(f"A fight is going on in that {area.place.kind}. End it first.")


def _save(ctx: Context, *changed: Game) -> Game:
    new = {game.key: game for game in changed}
    games = tuple(new.get(game.key, game) for game in ctx.games.games)
    ctx.records.put(replace(ctx.games, games=games), undoable=False)
    return changed[0]


def lose_place(ctx: Context, deleted: str) -> None:
    """The game stays, even with nowhere to play, until it is given a channel or is ended."""
    changed = []
    for game in ctx.games.games:
        kept = tuple(place for place in game.places if deleted not in (place.id, place.parent))
        changed += [replace(game, places=kept)] if kept != game.places else []
    if changed:
        _save(ctx, *changed)


async def fingerprint(ctx: Context, game: Game) -> int:
    return await Directory(ctx.database, game.key).fingerprint()


async def end(ctx: Context, key: int, exported: int) -> Game:
    """`exported` is its fingerprint from just before the export, so that nothing is lost."""
    game = ctx.games.under(key)
    if game is None:
        raise Refusal(finding.ENDED)
    if game not in await finding.run_by_user(ctx):
        raise Refusal("Only one of that game's GMs can end it.")
    if await fingerprint(ctx, game) != exported:
        raise Refusal("The game has changed since that export. Use /game end again for a new one.")
    if game == ctx.game:
        await ctx.enter(None)
    others = tuple(each for each in ctx.games.games if each != game)
    ctx.records.put(replace(ctx.games, games=others), undoable=False)
    return game
