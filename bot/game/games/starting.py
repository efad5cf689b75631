"""Starting a game."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.context import Context
from bot.game.fight import fights
from bot.game.games import areas, bringing
from bot.game.games.areas import Area
from bot.game.games.stored import Founder, Game, Gm
from bot.rules import limits
from bot.rules.fight.fight import Fight
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character
from bot.store.directory import games_holding


class Started(Struct, frozen=True):
    game: Game
    gm: str
    fights: int  # the starter's own, which came along
    offered: list[Character]


async def start(ctx: Context, name: str, gm: str | None, area: Area) -> Started:
    """From here on, `ctx` is in the new game."""
    ctx.need_server()
    areas.need_right(ctx, area, "start a game there")
    areas.need_free(ctx, area)
    number, guest = ctx.games.started + 1, not ctx.server_gm
    game = Game(ctx.caller.event, number, clean_name(name), (area.place,), guest)
    await _check_room(ctx, game)
    server = await ctx.beside(None)
    own = await _own_fights(server, area)

    await ctx.enter(game)
    gm = gm or ctx.user
    games = replace(ctx.games, games=(*ctx.games.games, game), started=number)
    for record in (games, Gm(gm, gm), Founder(ctx.user, ctx.user)):
        ctx.records.put(record, undoable=False)
    for fight in own:
        await bringing.carry(ctx, server, fight)
    await bringing.carry_invasions(ctx, server, area)
    came = {key for fight in own for key in fight.sheets}
    offered = [each for each in await bringing.playing_in(server, area) if each.id not in came]
    return Started(game, gm, len(own), offered)


async def _check_room(ctx: Context, game: Game) -> None:
    limits.at_most(len(ctx.games.games) + 1, limits.GAMES_PER_SERVER, "games on a server")
    if game.guest:
        guests = {each.key for each in ctx.games.games if each.guest}
        what = "games that none of this server's GMs started"
        limits.at_most(len(guests) + 1, limits.GUEST_GAMES_PER_SERVER, what)
        own = guests & await games_holding(ctx.database, ctx.caller.server, Founder, ctx.user)
        limits.at_most(len(own) + 1, limits.GUEST_GAMES_PER_PLAYER, "games started by one player")


async def _own_fights(server: Context, area: Area) -> list[Fight]:
    """One is someone else's too if it has a fighter whom the user doesn't control."""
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
