from discord import app_commands
from discord.ext import commands

from bot.cards import macros as cards
from bot.cards.card import Card, Reply, in_place, private
from bot.chat.handlers import anywhere, completes, played, pressed
from bot.game import macros, suggestions
from bot.game.stored import Macro
from bot.game.table import Table
from cogs.roll import suggest_dice


async def _page(table: Table, page: int) -> Card:
    found = await table.records.every(Macro, cards.PAGE + 1, page * cards.PAGE, table.user)
    return cards.listing(found, page)


@anywhere
class Macros(commands.GroupCog, group_name="macro", group_description="Your own saved rolls"):
    @app_commands.command()
    @app_commands.autocomplete(dice=completes(suggest_dice))
    @played
    async def save(self, table: Table, name: str, dice: str) -> Reply:
        """Save a roll, to use by name in /roll.

        Args:
            name: What you will type to roll it
            dice: Anything that /roll takes
        """
        return private(cards.saved(await macros.save(table, name, dice)))

    @app_commands.command(name="list")
    @played
    async def list_(self, table: Table) -> Reply:
        """Show your macros."""
        return private(await _page(table, 0))

    @app_commands.command()
    @app_commands.autocomplete(name=completes(suggestions.macros))
    @played
    async def delete(self, table: Table, name: str) -> Reply:
        """Delete one of your macros.

        Args:
            name: Which one
        """
        return private(cards.ask_to_delete(await macros.named(table, name)))

    @pressed
    async def turn_page(self, table: Table, press: cards.MacroPage) -> Reply:
        return in_place(await _page(table, press.page))

    @pressed
    async def replace(self, table: Table, press: cards.ReplaceMacro) -> Reply:
        return in_place(cards.saved(await macros.confirm_replace(table, press.mark)))

    @pressed
    async def really_delete(self, table: Table, press: cards.DeleteMacro) -> Reply:
        return in_place(cards.deleted(await macros.confirm_delete(table, press.mark)))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Macros())
