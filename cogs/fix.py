"""/fix: correcting the latest attack."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Reply
from bot.cards.journal.luck import fixed
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, suggesting
from bot.game import suggest
from bot.game.journal import fixing
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.dice.pool import Range


class FixCog(commands.Cog):
    @command()
    @app_commands.rename(range_="range")
    @app_commands.describe(
        target="Who it was really at; its player may change this once",
        range_="GM: the real range",
        harder="GM: how much harder it should have been, or with a minus easier",
        bonus="GM: how many more dice it should have had, or with a minus fewer",
    )
    @app_commands.autocomplete(target=suggesting(suggest.combatants, lists=True))
    async def fix(
        self,
        visit: Visit,
        target: str | None = None,
        range_: Range | None = None,
        harder: app_commands.Range[int, -limits.HARDER, limits.HARDER] | None = None,
        bonus: app_commands.Range[int, -limits.BONUS, limits.BONUS] | None = None,
    ) -> Reply:
        """Correct the latest attack, and keep its dice."""
        correction = fixing.Correction(target=target, range=range_, harder=harder, bonus=bonus)
        return fixed(await fixing.fix(visit, correction), visit.caller.user_name)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(FixCog())
