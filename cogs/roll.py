from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards import journal
from bot.cards.card import Reply
from bot.cards.rolls import Again, Reveal, dice_suggestions, roll_reply
from bot.chat.handlers import Suggestions, anywhere, completes, played, pressed
from bot.game import history, rolls, suggestions
from bot.game.table import Table
from bot.rules.pool import EASIEST, HARDEST

Difficulty = Range[int, EASIEST, HARDEST]


async def suggest_dice(table: Table, typed: str, character: str | None = None) -> Suggestions:
    sheet = await suggestions.sheet_for(table, character) if character else None
    return dice_suggestions(typed, *await suggestions.dice(table, typed, sheet))


class Roll(commands.Cog):
    @app_commands.command()
    @anywhere
    @app_commands.autocomplete(
        dice=completes(suggest_dice, given="character"),
        character=completes(suggestions.controlled_sheets),
    )
    @played
    async def roll(
        self,
        table: Table,
        dice: str,
        difficulty: Difficulty | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> Reply:
        """Roll a pool or a sum.

        Args:
            dice: 8, 8 7, ref+shooting, 3d10+5, 4d6kh3, or one of your macros
            difficulty: What a die must reach to succeed; normally 6
            character: Whose sheet to use; normally your active character
            secret: Show it only to you, until you press Reveal
        """
        result = await rolls.roll(table, dice, difficulty, character, secret=secret)
        return roll_reply(result, table.seat.event)

    @pressed
    async def again(self, table: Table, press: Again) -> Reply:
        return roll_reply(await rolls.again(table, press.event), table.seat.event)

    @pressed
    async def reveal(self, table: Table, press: Reveal) -> Reply:
        return journal.revealed(await history.to_reveal(table, press.event))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Roll())
