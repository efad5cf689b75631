"""/rules: looking up a rule."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Reply, public
from bot.cards.rulebook.topics import rule_card, topic_named, topics_for
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, suggesting
from bot.game.visit import Visit


async def _topics(visit: Visit, typed: str) -> list[str]:
    return topics_for(typed)


class RulesCog(commands.Cog):
    @anywhere
    @command()
    @app_commands.describe(topic="Such as armor, healing or Dumb Luck")
    @app_commands.autocomplete(topic=suggesting(_topics))
    async def rules(self, visit: Visit, topic: str) -> Reply:
        """Look up a rule."""
        return public(rule_card(topic_named(topic), visit.rules))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(RulesCog())
