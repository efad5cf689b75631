"""/undo, and Undo to here."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Reply
from bot.cards.journal import log as cards
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control
from bot.game.journal import undo
from bot.game.visit import Visit
from bot.rules import limits


class UndoCog(commands.Cog):
    @command()
    @app_commands.describe(steps="How many changes; normally 1")
    async def undo(
        self, visit: Visit, steps: app_commands.Range[int, 1, limits.UNDO_STEPS] = 1
    ) -> Reply:
        """Take back this channel's last change. Use it again to go further back."""
        return cards.undone(await undo.undo(visit, steps))

    @control(cards.UndoToHere)
    async def undo_to_here(self, visit: Visit, press: cards.UndoToHere) -> Reply:
        return cards.undone(await undo.undo(visit, press.steps, press.newest))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(UndoCog())
