"""/game, and what happens when a channel is deleted."""

import time

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards import games as cards
from bot.cards.card import Reply, public
from bot.chat import channels
from bot.chat.client import AlienAttackBot
from bot.chat.files import export_file
from bot.chat.handlers import command, control, suggesting
from bot.chat.outcomes import Later
from bot.game.fight import ending
from bot.game.journal.entries import Told, to_commit
from bot.game.journal.replay import NOTHING_MORE
from bot.game.own_games import bringing, finding, managing
from bot.game.suggest import Suggestions
from bot.game.visit import Caller, Visit
from bot.rules.fight.state import Countdown
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.store.directory import games_holding
from bot.store.rows import Commit


async def _suggest_games(visit: Visit, typed: str) -> Suggestions:
    """Suggest the games that the user runs."""
    labels = map(finding.label, await finding.run_by_user(visit))
    return [label for label in labels if fold(typed) in fold(label)]


async def _overview(visit: Visit, page: int) -> Reply:
    """Return this channel's game, and a page of the other games that the user runs."""
    shown = [cards.shown(visit.game, await managing.gms(visit), visit.settings.gm_role)]
    others = [game for game in await finding.run_by_user(visit) if game != visit.game]
    shown += [cards.listing(others, page)] if others else []
    return Reply(shown, private=True, edit=bool(visit.drawn_at))


def _person(user: discord.User) -> str:
    """Return the id of a would-be GM, refusing a bot."""
    if user.bot:
        raise Refusal("A bot can't be a GM.")
    return str(user.id)


@app_commands.allowed_contexts(guilds=True, dms=False)
class GameCog(commands.GroupCog, group_name="game", group_description="A game of your own"):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot

    @command()
    @app_commands.describe(
        name="What to call it",
        gm="Who runs it; normally you",
        category="Take in this channel's whole category",
    )
    async def start(
        self, visit: Visit, name: str, gm: discord.User | None = None, category: bool = False
    ) -> Reply:
        """Make this channel or thread a game with its own GMs, sheets and secrets."""
        guild = self.bot.get_guild(visit.caller.server)
        area = channels.here(guild, visit.caller, whole_category=category, gm=visit.server_gm)
        return cards.started(await managing.start(visit, name, _person(gm) if gm else None, area))

    @command()
    async def show(self, visit: Visit) -> Reply:
        """See who runs this channel's game and where, and any others that you run."""
        return await _overview(visit, 0)

    @command()
    @app_commands.describe(user="Who", remove="Make them a player again")
    async def gm(self, visit: Visit, user: discord.User, remove: bool = False) -> Reply:
        """GM: add a GM to this game, or remove one."""
        game = await managing.change_gm(visit, _person(user), remove=remove)
        return public(cards.gm_changed(game, str(user.id), remove=remove))

    @command()
    @app_commands.describe(
        channel="One in which you could start a game",
        remove="Give it back to the server's own game",
        game="Normally this channel's",
    )
    @app_commands.autocomplete(game=suggesting(_suggest_games))
    async def channel(
        self,
        visit: Visit,
        channel: app_commands.Transform[channels.Picked, channels.AnyChannel],
        remove: bool = False,
        game: str | None = None,
    ) -> Reply:
        """GM: add a channel, thread or category to this game, or remove one."""
        found = await finding.to_run(visit, game, "change where this game is played")
        area = channels.chosen(self.bot.get_guild(visit.caller.server), visit.caller, channel)
        changed = await (managing.remove_place if remove else managing.add_place)(
            visit, found, area
        )
        card = cards.place_changed(changed, area.place, remove=remove)
        return Reply([card], private=found != visit.game)

    @command()
    @app_commands.describe(game="Normally this channel's")
    @app_commands.autocomplete(game=suggesting(_suggest_games))
    async def end(self, visit: Visit, game: str | None = None) -> Later:
        """GM: get this game's export, and then end it, after asking."""
        found = await finding.to_run(visit, game, "end this game")
        there, fingerprint = await visit.beside(found), await managing.fingerprint(visit, found)

        async def work() -> Reply:
            note = "/campaign import takes it, in any game."
            export = await export_file(there, found.name, found.name, note)
            return cards.ask_to_end(export, found, fingerprint)

        return Later(work, "campaign")

    @control(cards.EndGame)
    async def really_end(self, visit: Visit, press: cards.EndGame) -> Reply:
        """End the game, and say so in a new message, so that the export's file stays."""
        here = visit.game
        game = await managing.end(visit, press.key, press.exported)
        return Reply([cards.ended(game)], private=game != here)

    @control(cards.BringSheets)
    async def bring(self, visit: Visit, press: cards.BringSheets) -> Reply:
        brought = await bringing.bring(visit, press.keys, move=press.move)
        return public(cards.brought(brought, move=press.move))

    @control(cards.GamePage)
    async def turn_page(self, visit: Visit, press: cards.GamePage) -> Reply:
        return await _overview(visit, press.page)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget_channel(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deletion: discord.RawThreadDeleteEvent) -> None:
        await self._forget_channel(deletion.guild_id, deletion.thread_id)

    async def _forget_channel(self, server: int, channel: int) -> None:
        """End any fight in a deleted channel or thread, and take it out of its game."""

        async def end_fight(visit: Visit) -> tuple[None, Commit | None]:
            await ending.abandon(visit)
            return None, await to_commit(visit, NOTHING_MORE, Told())

        async def lose_place(visit: Visit) -> tuple[None, Commit | None]:
            managing.lose_place(visit, str(channel))
            return None, await to_commit(visit, NOTHING_MORE, Told())

        host = self.bot.host
        nobody = Caller(
            event=0,
            server=server,
            channel=str(channel),
            user="",
            user_name="",
            now=0,
            member=True,
            arrived=time.monotonic(),
        )
        for game in await games_holding(host.database, server, Countdown, str(channel)):
            await host.play(replace(nobody, game=game), end_fight)
        await host.play(replace(nobody, game=server), lose_place)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(GameCog(bot))
