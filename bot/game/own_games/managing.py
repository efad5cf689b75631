"""Starting a game, changing who runs it and where, and ending it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights
from bot.game.own_games import areas, bringing, finding
from bot.game.own_games.areas import Area
from bot.game.stored import Founder, Game, Gm
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight.fight import Fight
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character
from bot.store.directory import Directory, games_holding


class Started(Struct, frozen=True):
    game: Game
    gm: str
    fights: int  # the starter's own, which came along
    invasion: bool  # whether an invasion came along with copies of its characters
    offered: list[Character]


async def start(visit: Visit, name: str, gm: str | None, area: Area) -> Started:
    """Start a game in the area. From here on, `visit` is in the new game."""
    areas.need_right(visit, area, "start a game there")
    areas.need_free(visit, area)
    number, guest = visit.games.started + 1, not visit.server_gm
    game = Game(visit.caller.event, number, clean_name(name), (area.place,), guest)
    await _check_room(visit, guest=guest)
    server = await visit.beside(None)
    own = await _own_fights(server, area)

    await visit.enter(game)
    gm = gm or visit.user
    games = replace(visit.games, games=(*visit.games.games, game), started=number)
    for record in (games, Gm(gm, gm), Founder(visit.user, visit.user)):
        visit.records.put(record, undoable=False)
    visit.gm = visit.gm or gm == visit.user
    for fight in own:
        await bringing.carry(visit, server, fight)
    in_play = await bringing.carry_invasions(visit, server, area)
    came = in_play.union(*(fight.sheets for fight in own))
    offered = [each for each in await bringing.playing_in(server, area) if each.id not in came]
    return Started(game, gm, len(own), bool(in_play), offered)


async def _check_room(visit: Visit, *, guest: bool) -> None:
    limits.at_most(len(visit.games.games) + 1, limits.GAMES_PER_SERVER, "games on a server")
    if guest:
        guests = {each.key for each in visit.games.games if each.guest}
        what = "games that none of this server's GMs started"
        limits.at_most(len(guests) + 1, limits.GUEST_GAMES_PER_SERVER, what)
        own = guests & await games_holding(visit.database, visit.caller.server, Founder, visit.user)
        limits.at_most(len(own) + 1, limits.GUEST_GAMES_PER_PLAYER, "games started by one player")


async def own_games_if_no_room(visit: Visit) -> list[Game]:
    """Return the games that the user runs if they can start no more, and otherwise none."""
    try:
        await _check_room(visit, guest=not visit.server_gm)
    except Refusal:
        if own := await finding.run_by_user(visit):
            return own
        raise
    return []


async def move_here(visit: Visit, key: int, area: Area) -> None:
    """Add the area to one of the user's games. From here on, `visit` is in that game."""
    game = visit.games.under(key)
    if game is None or game not in await finding.run_by_user(visit):
        raise Refusal("That game has ended, or is no longer yours to run.")
    await visit.enter(game)
    await add_place(visit, game, area)


async def _own_fights(server: Visit, area: Area) -> list[Fight]:
    """Return the area's fights, refusing if any is someone else's.

    A fight is someone else's too if it has a fighter whom the user doesn't control.
    """
    own = []
    for countdown in await areas.fights_in(server, area):
        fight = await fights.load(server, countdown.id)
        assert fight
        fighters = all(map(server.controls, fight.combatants.values()))
        sheets = all(map(server.controls, fight.sheets.values()))
        if not (countdown.owner == server.user and fighters and sheets):
            raise Refusal(
                f"Someone else has a fight going on in that {area.place.kind}. "
                "Start the game when it has ended."
            )
        own.append(fight)
    return own


async def gms(visit: Visit) -> list[str]:
    return sorted(await visit.records.ordered([Gm]))


async def change_gm(visit: Visit, user: str, *, remove: bool) -> Game:
    game = await finding.to_run(visit, None, "change who runs this game")
    now = await gms(visit)
    if (user in now) != remove:
        raise Refusal(f"They are {'not' if remove else 'already'} one of this game's own GMs.")
    if not remove:
        limits.at_most(len(now) + 1, limits.GMS_PER_GAME, "GMs in a game")
        visit.records.put(Gm(user, user))
    elif now == [user] and not visit.server_gm:
        raise Refusal("That is this game's only GM. Add another first, or use /game end.")
    else:
        visit.records.delete(Gm(user, user))
    return game


async def add_place(visit: Visit, game: Game, area: Area) -> Game:
    areas.need_right(visit, area, "add it to a game")
    areas.need_free(visit, area, game)
    if visit.games.at(area.place.id, area.place.parent, area.category):
        raise Refusal(f"That {area.place.kind} is in {game.name} already.")
    await _need_no_fight(await visit.beside(None), area)
    limits.at_most(len(game.places) + 1, limits.PLACES_PER_GAME, "channels in a game")
    return _save(visit, replace(game, places=(*game.places, area.place)))


async def remove_place(visit: Visit, game: Game, area: Area) -> Game:
    areas.need_right(visit, area, "take it out of a game")
    kept = tuple(place for place in game.places if place.id != area.place.id)
    if kept == game.places:
        raise Refusal(f"That isn't one of the places that /game show lists for {game.name}.")
    if not kept:
        raise Refusal(f"That is all that {game.name} has. Add another first, or use /game end.")
    await _need_no_fight(await visit.beside(game), area)
    return _save(visit, replace(game, places=kept))


async def _need_no_fight(there: Visit, area: Area) -> None:
    if await areas.fights_in(there, area):
        raise Refusal(f"A fight is going on in that {area.place.kind}. End it first.")


def _save(visit: Visit, *changed: Game) -> Game:
    """Stage the server's list with these games changed, and return the first of them."""
    new = {game.key: game for game in changed}
    games = tuple(new.get(game.key, game) for game in visit.games.games)
    visit.records.put(replace(visit.games, games=games), undoable=False)
    return changed[0]


def lose_place(visit: Visit, deleted: str) -> None:
    """Take a deleted channel, thread or category out of its game.

    The game stays, even with nowhere to play, until it is given a channel or is ended.
    """
    changed = []
    for game in visit.games.games:
        kept = tuple(place for place in game.places if deleted not in (place.id, place.parent))
        changed += [replace(game, places=kept)] if kept != game.places else []
    if changed:
        _save(visit, *changed)


async def fingerprint(visit: Visit, game: Game) -> int:
    return await Directory(visit.database, game.key).fingerprint()


async def end(visit: Visit, key: int, exported: int) -> Game:
    """End the game with this key, unless it has changed since it was exported.

    `exported` is its fingerprint from just before the export, so that nothing is lost.
    """
    game = visit.games.under(key)
    if game is None:
        raise Refusal(finding.ENDED)
    if game not in await finding.run_by_user(visit):
        raise Refusal("Only one of that game's GMs can end it.")
    if await fingerprint(visit, game) != exported:
        raise Refusal("The game has changed since that export. Use /game end again for a new one.")
    if game == visit.game:
        await visit.enter(None)
    others = tuple(each for each in visit.games.games if each != game)
    visit.records.put(replace(visit.games, games=others), undoable=False)
    return game
