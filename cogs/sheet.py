import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Reply, in_place
from bot.cards.sheet import SheetPage, sheet_card, sheet_reply
from bot.chat.handlers import Interaction, completes, played, pressed
from bot.game import characters, roster, suggestions
from bot.game.table import Table
from bot.rules.refusal import Refusal


class Sheets(commands.Cog):
    @app_commands.command()
    @app_commands.autocomplete(name=completes(suggestions.characters))
    @played
    async def sheet(
        self,
        table: Table,
        name: str | None = None,
        player: discord.User | None = None,
        secret: bool = False,
    ) -> Reply:
        """Show a character sheet.

        Args:
            name: Normally your active character
            player: Show their active character
            secret: Show it only to you
        """
        if name and player:
            raise Refusal("Give a name or a player, but not both.")
        if player:
            return sheet_reply(
                await characters.of_player(table, str(player.id), player.display_name),
                secret=secret,
            )
        return sheet_reply(await roster.readable_sheet(table, name), secret=secret)

    @pressed
    async def turn_page(self, table: Table, press: SheetPage) -> Reply:
        sheet = await roster.sheet_by_id(table, press.sheet)
        roster.need_sight(table, sheet)
        return in_place(sheet_card(sheet, press.page))


@app_commands.context_menu(name="Character sheet")
async def right_click(interaction: Interaction, member: discord.User) -> None:
    async def show(table: Table) -> Reply:
        character = await characters.of_player(table, str(member.id), member.display_name)
        return sheet_reply(character, secret=True)

    await interaction.client.runner.run(interaction, show)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Sheets())
    bot.tree.add_command(right_click)
