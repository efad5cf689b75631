"""/log: a channel's rolls and changes."""

from discord.ext import commands

from bot.cards.card import Reply, in_place, private
from bot.cards.journal import log as cards
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control
from bot.game.journal import history, undo
from bot.game.visit import Visit


class LogCog(commands.Cog):
    @command()
    async def log(self, visit: Visit) -> Reply:
        """Privately see this channel's recent rolls and changes."""
        return private(cards.log_card(await history.log_page(visit, 0)))

    @control(cards.LogPageTurn)
    async def turn_page(self, visit: Visit, press: cards.LogPageTurn) -> Reply:
        return in_place(cards.log_card(await history.log_page(visit, press.page)))

    @control(cards.EntryPage)
    async def turn_entry(self, visit: Visit, press: cards.EntryPage) -> Reply:
        entry = await history.entry(visit, press.event)
        return in_place(cards.entry_card(entry, press.page, await undo.steps_back_to(visit, entry)))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(LogCog())
