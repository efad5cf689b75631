from discord import app_commands
from discord.ext import commands

from bot.cards import journal as cards
from bot.cards.card import Reply, in_place, private, public
from bot.chat.handlers import played, pressed
from bot.game import history, luck, undo
from bot.game.table import Table


class Journal(commands.Cog):
    @app_commands.command()
    @played
    async def luck(self, table: Table, reroll: luck.Part | None = None) -> Reply:
        """Use Dumb Luck on your latest roll, or see when it returns.

        Args:
            reroll: Which part of an attack; normally its pool
        """
        result = await luck.use(table, None, reroll)
        return cards.lucky(result, table.seat.event, table.seat.user_name)

    @pressed
    async def press_luck(self, table: Table, press: cards.Luck) -> Reply:
        result = await luck.use(table, press.event, press.label)
        return cards.lucky(result, table.seat.event, table.seat.user_name)

    @app_commands.command()
    @played
    async def undo(self, table: Table) -> Reply:
        """Take back this channel's last change. Use it again to go further back."""
        return public(cards.undone(await undo.undo(table)))

    @app_commands.command()
    @played
    async def log(self, table: Table) -> Reply:
        """Privately see this channel's recent rolls and changes."""
        return private(cards.log_card(await history.log_page(table, 0)))

    @pressed
    async def turn_page(self, table: Table, press: cards.LogPageTurn) -> Reply:
        return in_place(cards.log_card(await history.log_page(table, press.page)))

    @pressed
    async def pick_entry(self, table: Table, press: cards.PickEntry) -> Reply:
        return in_place(cards.entry_card(await history.entry(table, int(press.values[0])), 0))

    @pressed
    async def turn_entry(self, table: Table, press: cards.EntryPage) -> Reply:
        return in_place(cards.entry_card(await history.entry(table, press.event), press.page))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Journal())
