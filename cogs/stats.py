"""/stats: a player's dice against fair ones."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Reply, public
from bot.cards.dice.stats import stats_card
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command
from bot.chat.outcomes import Later
from bot.game.journal import history
from bot.game.visit import Visit


class StatsCog(commands.Cog):
    @command()
    @app_commands.describe(player="Normally you", die="How many sides; normally 10")
    async def stats(
        self,
        visit: Visit,
        player: discord.User | None = None,
        die: Literal[4, 6, 8, 10, 12, 20] = 10,
    ) -> Later:
        """See how someone's dice have fallen, against a fair die."""
        who = player.display_name if player else visit.caller.user_name
        logs = await history.dice_of(visit, str(player.id) if player else visit.user)

        def work() -> Reply:
            return public(stats_card(history.tally(logs, die, who), who))

        return Later(lambda: asyncio.to_thread(work), "chart")


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(StatsCog())
