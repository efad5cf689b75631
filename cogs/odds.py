"""/odds: the exact chances of a roll or an attack."""

import asyncio

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Reply
from bot.cards.dice.odds import odds_card
from bot.cards.dice.rolls import suggest_dice
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, suggesting
from bot.chat.outcomes import Later
from bot.game import suggest
from bot.game.dice import odds
from bot.game.dice.odds import Shot
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.rules.sheets.gear import Location


class OddsCog(commands.Cog):
    @anywhere
    @command()
    @app_commands.describe(
        dice="Anything that /roll takes",
        difficulty="What a die must reach to succeed; normally 6",
        weapon="Makes it an attack; a name, or damage dice",
        armor="The AV on every location",
        target="A sheet to attack, with its own armor and HP",
        burst="Fire a burst",
        location="A called shot",
        character="Whose sheet to use; normally your active character",
    )
    @app_commands.autocomplete(
        dice=suggesting(suggest_dice, given="character"),
        weapon=suggesting(suggest.weapons),
        target=suggesting(suggest.targets),
        character=suggesting(suggest.targets),
    )
    async def odds(
        self,
        visit: Visit,
        dice: str,
        difficulty: Range[int, EASIEST, HARDEST] | None = None,
        weapon: str | None = None,
        armor: Range[int, 0, limits.AV] | None = None,
        target: str | None = None,
        burst: bool = False,
        location: Location | None = None,
        character: str | None = None,
    ) -> Later:
        """Work out the exact chances of a roll or an attack."""
        shot = Shot(weapon=weapon, armor=armor, target=target, burst=burst, location=location)
        query = await odds.query(visit, dice, difficulty, character, shot)

        def work() -> Reply:
            # Imported on first use: numpy adds a third to the memory of a bot that never needs it.
            from bot.odds.exact import work_out

            return Reply([odds_card(query, work_out(query))], private=query.secret)

        return Later(lambda: asyncio.to_thread(work), "chart")


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(OddsCog())
