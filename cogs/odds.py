import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Reply, public
from bot.cards.odds import odds_card, stats_card
from bot.chat.handlers import anywhere, completes, played
from bot.chat.runner import Later
from bot.game import chances, history, suggestions
from bot.game.table import Table
from bot.odds.questions import answer
from bot.rules import limits
from bot.rules.sheet import Alien
from cogs.roll import Difficulty, suggest_dice


class Odds(commands.Cog):
    @app_commands.command()
    @anywhere
    @app_commands.autocomplete(
        dice=completes(suggest_dice),
        weapon=completes(suggestions.weapons),
        target=completes(suggestions.targets),
    )
    @played
    async def odds(
        self,
        table: Table,
        dice: str,
        difficulty: Difficulty | None = None,
        weapon: str | None = None,
        armor: Range[int, 0, limits.AV] | None = None,
        target: str | None = None,
        burst: bool = False,
    ) -> Later:
        """Work out the exact chances of a roll or an attack.

        Args:
            dice: Anything that /roll takes
            difficulty: What a die must reach to succeed; normally 6
            weapon: Makes it an attack; a name, or damage dice
            armor: The AV on every location
            target: A sheet to attack, with its own armor and HP
            burst: Fire a burst
        """
        question = await chances.question(
            table, dice, difficulty, weapon, armor, target, burst=burst
        )
        secret = question.attack is not None and isinstance(question.attack.target, Alien)

        def work() -> Reply:
            return Reply([odds_card(question, answer(question))], private=secret)

        return Later(lambda: asyncio.to_thread(work))

    @app_commands.command()
    @played
    async def stats(
        self,
        table: Table,
        player: discord.User | None = None,
        die: Literal[4, 6, 8, 10, 12, 20] = 10,
    ) -> Later:
        """See how someone's dice have fallen, against a fair die.

        Args:
            player: Normally you
            die: How many sides; normally 10
        """
        who = player.display_name if player else table.seat.user_name
        logs = await history.dice_of(table, str(player.id) if player else table.user)

        def work() -> Reply:
            return public(stats_card(history.tally(logs, die, who), who))

        return Later(lambda: asyncio.to_thread(work))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Odds())
