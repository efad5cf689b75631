"""/help, and its pages."""

from discord.ext import commands

from bot.cards import help as cards
from bot.cards.card import Reply, in_place, private
from bot.cards.rulebook.topics import rule_card, topic_named
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, control
from bot.game.visit import Visit


class HelpCog(commands.Cog):
    @anywhere
    @command(name="help")
    async def help_(self, visit: Visit) -> Reply:
        """See how to start, with a GM or without."""
        return private(cards.help_card())

    @control(cards.Notation)
    async def notation(self, visit: Visit, press: cards.Notation) -> Reply:
        return in_place(cards.notation_card())

    @control(cards.PickRule)
    async def pick_rule(self, visit: Visit, press: cards.PickRule) -> Reply:
        card = rule_card(topic_named(press.values[0]), visit.rules)
        card.rows.append(cards.rules_menu())
        return in_place(card)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(HelpCog())
