"""Cards for /game."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.card import Button, Card, Controls, Press, Reply, confirmation, paged
from bot.cards.text import Line, Piece, Span, bold, channel, listed, small, user
from bot.game.own_games.bringing import Brought
from bot.game.own_games.managing import Started
from bot.game.stored import Game, Place

_PAGE = 8
_WITH = {"thread": "", "channel": " and its threads", "category": " and all its channels"}
_SERVERS_GMS = "The server's GMs are GMs here too."


class BringSheets(Press, frozen=True, tag="bring-sheets"):
    keys: list[str]
    move: bool


class GamePage(Press, frozen=True, tag="game-page"):
    page: int


class EndGame(Press, frozen=True, tag="end-game"):
    key: int
    exported: int  # the game's fingerprint when it was exported


def _place(place: Place) -> list[Piece]:
    return [channel(place.id), _WITH[place.kind]]


def _commas(pieces: Sequence[Piece]) -> list[Piece]:
    return [each for piece in pieces for each in (", ", piece)][1:]


def started(result: Started) -> Reply:
    game = result.game
    lines: list[Line] = [
        [bold("GM"), " ", user(result.gm)],
        [bold("In"), " ", *_place(game.places[0])],
    ]
    if result.fights:
        lines.append("Your fight came along, with copies of its characters.")
    if result.invasion:
        lines.append("The invasion came along, with copies of its characters.")
    notes: list[Line] = [f"It has its own sheets, gear, settings and log. {_SERVERS_GMS}"]
    if result.fights or result.invasion:
        notes.append("For new buttons, use /init show, or /play if the bot is the GM.")
    card = Card(f"{game.name} is a game of its own", lines, notes, "good")
    return Reply([card, *offer_to_bring(result)])


def offer_to_bring(result: Started) -> list[Card]:
    """Return the card that offers a new game the characters who played there, or no cards."""
    if not result.offered:
        return []
    keys = [each.id for each in result.offered]
    buttons = [
        Button("Copy in", BringSheets(keys, move=False), "main"),
        Button("Move in", BringSheets(keys, move=True)),
    ]
    notes: list[Line] = [
        "Each player can copy in their own. One of the server's GMs can copy them all, or "
        "move them out of the server's game for good. Nothing goes back, except by import."
    ]
    names = listed([each.name for each in result.offered], 8)
    return [Card("Bring your characters?", [names], notes, rows=[Controls(buttons)])]


def brought(result: Brought, *, move: bool) -> Card:
    names = listed([each.name for each in result.characters])
    lines: list[Line] = [
        f"Left out, being {why}: {listed([each.name for each in sheets])}"
        for why, sheets in result.left_out.items()
    ]
    note = "The server's own game " + ("no longer has them." if move else "keeps the originals.")
    return Card(f"{'Moved' if move else 'Copied'} in {names}", lines, [note], "good")


def shown(game: Game | None, gms: list[str], role: str) -> Card:
    """Return the card of a game's GMs and channels. A game of None is the server's own."""
    if game is None:
        note = "/game start makes a channel, a thread or a category a game of its own."
        return Card("This is the server's own game", ["The server's GMs run it."], [note])
    who = [*map(user, gms), *([Span("role", role)] if role else [])]
    lines: list[Line] = [[bold("GMs" if who[1:] else "GM"), " ", *_commas(who or ["none"])]]
    lines += [[bold("In"), " ", *_place(place)] for place in game.places]
    return Card(game.name, lines, [_SERVERS_GMS])


def listing(games: list[Game], page: int) -> Card:
    some, rows = paged(games, _PAGE, page, GamePage)
    lines: list[Line] = []
    for game in some:
        places: list[Piece] = [channel(place.id) for place in game.places[:3]]
        places += [f"{len(game.places) - 3} more"] if game.places[3:] else []
        lines += [[bold(game.name)], small(_commas(places or ["Its channels have been deleted"]))]
    note = "To reach one from here, give its name to /game channel or /game end."
    return Card("Games that you run", lines or ["None."], [note], rows=rows)


def gm_changed(game: Game, key: str, *, remove: bool) -> Card:
    """Return the card that says that the user with id `key` is now, or no longer, a GM."""
    line: Line = [user(key), f" is {'no longer' if remove else 'now'} a GM of {game.name}."]
    return Card("Removed a GM" if remove else "Added a GM", [line])


def place_changed(game: Game, place: Place, *, remove: bool) -> Card:
    title = f"{game.name} no longer plays in" if remove else f"{game.name} now also plays in"
    return Card(title, [_place(place)], ["The sheets stay in the games that they were in."])


def ask_to_end(export: Reply, game: Game, fingerprint: int) -> Reply:
    """Turn a game's export into the question of whether to end the game.

    The file comes with the question, so that it is in hand before anything is deleted.
    """
    (card,) = export.cards
    lines: list[Line] = [
        "Its sheets, fights, settings and log are deleted, and its channels go back to the "
        "server's own game. This can't be undone.",
        f"First save {'all the files' if card.title != game.name else 'this file'}.",
        *card.lines,
    ]
    rows = confirmation("End the game", EndGame(game.key, fingerprint))
    asking = replace(card, title=f"End {game.name}?", lines=lines, tone="dire", rows=rows)
    return replace(export, cards=[asking])


def ended(game: Game) -> Card:
    lines: list[Line] = ["Its channels are back in the server's own game."] if game.places else []
    return Card(f"{game.name} has ended", lines, ["/campaign import takes its export."])
