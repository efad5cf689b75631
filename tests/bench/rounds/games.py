"""Starting, running and ending a game."""

from types import SimpleNamespace

import msgspec

from bot.cards.games import EndGame, GamePage
from bot.game.stored import Games
from bot.rules import limits
from bot.store.directory import Directory


async def fill(table):
    """All but one of the games that a server may have, each with all of its channels."""
    for number in range(limits.GAMES_PER_SERVER - 1):
        first = 1_000 + number * limits.PLACES_PER_GAME
        await table.at(first).slash("game start", name=f"Game {number}")
        for channel in range(first + 1, first + limits.PLACES_PER_GAME):
            await table.at(first).pick("game channel", channel=str(channel))


async def games(table):
    await table.case("the server's").slash("game show")
    gm = table.at(7)
    await gm.slash("char use", name="Extra 2")
    await gm.use(await gm.slash("game start", name="Side game"), "BringSheets")
    await gm.pick("game gm", user="2")
    await gm.pick("game channel", channel="10")
    await gm.case("in a game").slash("roll", dice="ref+shooting")
    await gm.case("in a game").slash("alien create", name="Zog")
    shown = await gm.slash("game show")
    await gm.use(shown, GamePage(0), game=_newest(table))
    await end_the_newest(gm, shown)


def _newest(table):
    ((body,),) = table.read("SELECT body FROM records WHERE game = ?1 AND kind = 'games'")
    return msgspec.json.decode(body, type=Games).games[-1]


async def end_the_newest(table, shown):
    """Ending a game takes its export, which is slow work, so here the button is made up."""
    game = _newest(table)
    await table.use(shown, EndGame(game.key, await _fingerprint(table, game)), game=game)


async def _fingerprint(table, game):
    async def read(sql, *parameters):
        return table.database.execute(sql, parameters).fetchall()

    return await Directory(SimpleNamespace(read=read), game.key).fingerprint()
