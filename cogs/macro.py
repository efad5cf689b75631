from bot.cards.card import Card, Reply, in_place, private
from bot.cards.dice import macros as cards
from bot.chat.handlers import Group, anywhere, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.dice import macros
from bot.game.stored import Macro
from cogs.roll import suggest_dice


async def _page(ctx: Context, page: int) -> Card:
    return cards.listing(await ctx.records.every(Macro, ctx.user), page)


@anywhere
class Macros(Group, group_name="macro", group_description="Your own saved rolls"):
    @command(
        name="What you will type to roll it", dice=option("Anything that /roll takes", suggest_dice)
    )
    async def save(self, ctx: Context, name: str, dice: str) -> Reply:
        """Save a roll, to use by name in /roll."""
        return private(cards.saved(await macros.save(ctx, name, dice)))

    @command()
    async def list_(self, ctx: Context) -> Reply:
        """Show your macros."""
        return private(await _page(ctx, 0))

    @command(name=option("Which one", suggest.macros))
    async def delete(self, ctx: Context, name: str) -> Reply:
        """Delete one of your macros."""
        return private(cards.ask_to_delete(await macros.named(ctx, name)))

    async def turn_page(self, ctx: Context, press: cards.MacroPage) -> Reply:
        return in_place(await _page(ctx, press.page))

    async def replace(self, ctx: Context, press: cards.ReplaceMacro) -> Reply:
        return in_place(cards.saved(await macros.confirm_replace(ctx, press.mark)))

    async def really_delete(self, ctx: Context, press: cards.DeleteMacro) -> Reply:
        return in_place(cards.deleted(await macros.confirm_delete(ctx, press.mark)))
