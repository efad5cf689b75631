from bot.cards import help as cards
from bot.cards.card import Reply, in_place, private, public
from bot.cards.rulebook.topics import rule_card, topic_named, topics_for
from bot.chat.handlers import Cog, anywhere, command
from bot.chat.options import option
from bot.game.context import Context


async def _topics(ctx: Context, typed: str) -> list[str]:
    return topics_for(typed)


class Rules(Cog):
    @anywhere
    @command(topic=option("Such as armor, healing or Dumb Luck", _topics))
    async def rules(self, ctx: Context, topic: str) -> Reply:
        """Look up a rule."""
        return public(rule_card(topic_named(topic), ctx.rules))

    @anywhere
    @command()
    async def help_(self, ctx: Context) -> Reply:
        """Get to your first fight in five steps."""
        return private(cards.help_card())

    async def notation(self, ctx: Context, press: cards.Notation) -> Reply:
        return in_place(cards.notation_card())

    async def pick_rule(self, ctx: Context, press: cards.PickRule) -> Reply:
        card = rule_card(topic_named(press.values[0]), ctx.rules)
        card.rows.append(cards.rules_menu())
        return in_place(card)
