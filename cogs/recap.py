"""/recap: this game's episodes."""

from discord.ext import commands

from bot.cards.campaign import episodes as cards
from bot.cards.card import Reply, in_place, public
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control
from bot.game.campaign import episodes
from bot.game.visit import Visit


class RecapCog(commands.Cog):
    @command()
    async def recap(self, visit: Visit) -> Reply:
        """See what happened last time, and in earlier episodes."""
        return public(cards.recap(await episodes.newest_first(visit), 0))

    @control(cards.RecapPage)
    async def turn_page(self, visit: Visit, press: cards.RecapPage) -> Reply:
        return in_place(cards.recap(await episodes.newest_first(visit), press.page))

    @control(cards.Sequel)
    async def sequel(self, visit: Visit, press: cards.Sequel) -> Reply:
        return public(cards.promised(await episodes.promise_a_sequel(visit, press.episode)))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(RecapCog())
