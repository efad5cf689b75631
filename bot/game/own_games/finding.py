"""Which game an interaction is for."""

from bot.game.stored import Game, Gm
from bot.game.visit import Caller, Visit
from bot.rules.fight.state import Countdown
from bot.rules.names import fold, unknown
from bot.rules.refusal import Refusal
from bot.store.directory import games_holding

ENDED = "That game has ended."


async def game_of(visit: Visit, caller: Caller) -> Game | None:
    """Return the caller's game, or None for the server's own, which `visit` must still be in."""
    games = visit.games
    if caller.game:
        if (game := games.under(caller.game)) or caller.game == caller.server:
            return game
        raise Refusal(ENDED)
    if game := games.at(caller.channel):
        return game
    game = games.at(caller.parent, caller.category)
    if game is None and caller.category is None and games.has_categories:
        raise Refusal(
            "The bot can't see this thread's category just now, so it can't tell which game this "
            "is. Try again in a moment."
        )
    # A fight can't be hidden by a game that starts around its archived thread, or by a move of
    # its channel into a game's category. It is played to its end in the server's own game.
    if game and await _has_fight(visit) and not await _has_fight(await visit.beside(game)):
        game = None
    visit.besides.clear()
    return game


async def _has_fight(visit: Visit) -> bool:
    return bool(await visit.records.get(Countdown, visit.caller.channel))


async def run_by_user(visit: Visit) -> list[Game]:
    games = sorted(visit.games.games, key=lambda game: fold(game.name))
    if visit.server_gm or not games:
        return games
    keys = await games_holding(visit.database, visit.caller.server, Gm, visit.user)
    return [game for game in games if game.key in keys or (visit.gm and game == visit.game)]


def label(game: Game) -> str:
    """Return the game's name with its number.

    Names needn't differ, since a refusal would give away another group's.
    """
    return f"{game.name} ({game.number})"


async def to_run(visit: Visit, name: str | None, to: str) -> Game:
    """Return a game that the user runs: this channel's, or the one named.

    A named game may have lost its channels. `to` completes "Only a GM can".
    """
    if name is None:
        if visit.game is None:
            raise Refusal(
                "This channel is in the server's own game. /game start makes it a game of its "
                "own, and /game show lists those that you run."
            )
        visit.need_gm(to)
        return visit.game
    games = await run_by_user(visit)
    found = [game for game in games if fold(label(game)) == fold(name)]
    found = found or [game for game in games if fold(game.name) == fold(name)]
    if found[1:]:
        raise Refusal("You run several games of that name. Pick one from the list.")
    if not found:
        raise unknown(
            "game of yours", name, [game.name for game in games], "/game show lists them."
        )
    return found[0]
