"""/sheet, its menus, and Character sheet on a member's own menu."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Reply, in_place, private
from bot.cards.dice.rolls import roll_reply
from bot.cards.sheets.sheet import (
    ANOTHER,
    RollFromSheet,
    SheetPage,
    other_skills,
    sheet_card,
    sheet_reply,
)
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import Interaction, command, control, suggesting
from bot.game import suggest
from bot.game.dice import rolls
from bot.game.fight import fights
from bot.game.sheets import characters, roster
from bot.game.visit import Visit
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Sheet


class SheetCog(commands.Cog):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot

    @command()
    @app_commands.describe(
        name="Normally your active character",
        player="Show their active character",
        secret="Show it only to you",
    )
    @app_commands.autocomplete(name=suggesting(suggest.characters))
    async def sheet(
        self,
        visit: Visit,
        name: str | None = None,
        player: discord.User | None = None,
        secret: bool = False,
    ) -> Reply:
        """Show a character sheet."""
        if name and player:
            raise Refusal("Give a name or a player, but not both.")
        if player:
            sheet: Sheet = await characters.of_player(visit, str(player.id), player.display_name)
        else:
            sheet = await roster.readable_sheet(visit, name)
        return sheet_reply(await fights.to_show(visit, sheet), secret=secret)

    @control(RollFromSheet)
    async def roll(self, visit: Visit, press: RollFromSheet) -> Reply:
        if press.values[0] == ANOTHER:
            return private(
                other_skills(await roster.by_id(visit, Character, press.sheet, "roll for"))
            )
        return roll_reply(
            await rolls.from_sheet(visit, press.sheet, press.values[0]), visit.caller.event
        )

    @control(SheetPage)
    async def turn_page(self, visit: Visit, press: SheetPage) -> Reply:
        sheet = await roster.sheet_by_id(visit, press.sheet)
        roster.need_sight(visit, sheet)
        return in_place(sheet_card(await fights.to_show(visit, sheet), press.page))

    async def cog_load(self) -> None:
        self.bot.tree.add_command(right_click)


@app_commands.context_menu(name="Character sheet")
async def right_click(interaction: Interaction, member: discord.User) -> None:
    async def show(visit: Visit) -> Reply:
        character = await characters.of_player(visit, str(member.id), member.display_name)
        return sheet_reply(await fights.to_show(visit, character), secret=True)

    await interaction.client.runner.run(interaction, show)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(SheetCog(bot))
