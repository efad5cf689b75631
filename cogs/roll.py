"""/roll, and the buttons under a roll."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Reply, public
from bot.cards.dice.mishaps import Mishap, mishap_reply
from bot.cards.dice.rolls import Again, Reveal, roll_reply, suggest_dice
from bot.cards.fight.hits import hit_card
from bot.cards.journal import log
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, control, suggesting
from bot.game import suggest
from bot.game.dice import rolls
from bot.game.journal import revealing
from bot.game.visit import Visit
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.store.journal import Logged


class RollCog(commands.Cog):
    @anywhere
    @command()
    @app_commands.describe(
        dice="8, 8 7, ref+shooting, 3d10+5, 4d6kh3, or one of your macros",
        difficulty="What a die must reach to succeed; normally 6",
        character="Whose sheet to use; normally your active character",
        secret="Show it only to you, until you press Reveal",
    )
    @app_commands.autocomplete(
        dice=suggesting(suggest_dice, given="character"), character=suggesting(suggest.rollers)
    )
    async def roll(
        self,
        visit: Visit,
        dice: str,
        difficulty: Range[int, EASIEST, HARDEST] | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> Reply:
        """Roll a pool or a sum."""
        result = await rolls.roll(visit, dice, difficulty, character, secret=secret)
        return roll_reply(result, visit.caller.event)

    @control(Again)
    async def again(self, visit: Visit, press: Again) -> Reply:
        return roll_reply(await rolls.again(visit, press.event), visit.caller.event)

    @control(Mishap)
    async def mishap(self, visit: Visit, press: Mishap) -> Reply:
        return mishap_reply(press)

    @control(Reveal)
    async def reveal(self, visit: Visit, press: Reveal) -> Reply:
        result = await revealing.reveal(visit, press.event)
        if isinstance(result, Logged):
            return log.revealed(result)
        return public(hit_card(result), result.done)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(RollCog())
