"""Buttons that any command may come to: a reading of its text, Cancel, and a damaged sheet."""

import discord
from discord.app_commands import Command
from discord.ext import commands

from bot.cards import trouble
from bot.cards.card import Cancel, Reply, in_place
from bot.cards.sheets.characters import deleted
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import control, run_command
from bot.chat.outcomes import Outcome
from bot.chat.questions import Retype
from bot.game.dice import macros
from bot.game.sheets import roster
from bot.game.visit import Visit
from bot.rules.refusal import Refusal


class QuestionsCog(commands.Cog):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot

    @control(Retype)
    async def retype(self, visit: Visit, press: Retype) -> Outcome:
        known = {each.qualified_name: each for each in self.bot.tree.walk_commands()}
        used = known.get(press.command)
        if not (isinstance(used, Command) and all(map(used.get_parameter, press.options))):
            raise Refusal("That command has changed since you were asked. Run it again.")
        options = {
            name: discord.Object(value["id"]) if isinstance(value, dict) else value
            for name, value in press.options.items()
        }
        for rewrite in press.confirms:
            await macros.confirm_older(visit, rewrite)
        return await run_command(visit, used, options)

    @control(Cancel)
    async def cancel(self, visit: Visit, press: Cancel) -> Reply:
        return trouble.cancelled()

    @control(trouble.DeleteDamaged)
    async def delete_damaged(self, visit: Visit, press: trouble.DeleteDamaged) -> Reply:
        name = await roster.delete_damaged(visit, press.kind, press.key)
        return in_place(deleted(name, undoable=visit.has_game))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(QuestionsCog(bot))
