"""/luck, and the Dumb Luck buttons."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Reply, public
from bot.cards.dice.checks import open_check
from bot.cards.journal.luck import Luck, lucky
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control
from bot.game.dice import checks
from bot.game.journal import luck
from bot.game.visit import Visit


class LuckCog(commands.Cog):
    @command()
    @app_commands.describe(reroll="Which part of an attack; normally its pool")
    async def luck(self, visit: Visit, reroll: luck.Reroll | None = None) -> Reply:
        """Use Dumb Luck on your latest roll, or see when it returns."""
        return await _use(visit, None, reroll)

    @control(Luck)
    async def press_luck(self, visit: Visit, press: Luck) -> Reply:
        return await _use(visit, press.event, press.label)


async def _use(visit: Visit, event: int | None, label: str | None) -> Reply:
    """Reroll, and post the check again if the roll was for one."""
    result = await luck.use(visit, event, label)
    reply = lucky(result, visit.caller.event, visit.caller.user_name)
    if check := await checks.with_reroll(visit, result):
        reply.then = public(open_check(check))
    return reply


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(LuckCog())
