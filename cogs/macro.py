"""/macro: a player's saved rolls."""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Card, Reply, in_place, private, public
from bot.cards.dice import macros as cards
from bot.cards.dice.rolls import suggest_dice
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, control, suggesting
from bot.game import suggest
from bot.game.dice import macros
from bot.game.stored import Macro, SharedMacro
from bot.game.visit import Visit


async def _page(visit: Visit, page: int) -> Card:
    own = await visit.records.every(Macro, visit.user)
    return cards.listing([*own, *await visit.records.every(SharedMacro)], page)


@anywhere
class MacroCog(commands.GroupCog, group_name="macro", group_description="Your own saved rolls"):
    @command()
    @app_commands.describe(
        name="What you will type to roll it",
        dice="Anything that /roll takes",
        shared="GM: let everyone in this game roll it",
    )
    @app_commands.autocomplete(dice=suggesting(suggest_dice))
    async def save(self, visit: Visit, name: str, dice: str, shared: bool = False) -> Reply:
        """Save a roll, to use by name in /roll."""
        if shared:
            return public(cards.shared(*await macros.share(visit, name, dice)))
        return private(cards.saved(await macros.save(visit, name, dice)))

    @command(name="list")
    async def list_(self, visit: Visit) -> Reply:
        """Show your macros, and this game's shared ones."""
        return private(await _page(visit, 0))

    @command()
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=suggesting(suggest.macros))
    async def delete(self, visit: Visit, name: str) -> Reply:
        """Delete one of your macros. A GM can delete a shared one."""
        if shared := await macros.unshare(visit, name):
            return public(cards.deleted(shared))
        return private(cards.ask_to_delete(await macros.named(visit, name)))

    @control(cards.MacroPage)
    async def turn_page(self, visit: Visit, press: cards.MacroPage) -> Reply:
        return in_place(await _page(visit, press.page))

    @control(cards.ReplaceMacro)
    async def replace(self, visit: Visit, press: cards.ReplaceMacro) -> Reply:
        return in_place(cards.saved(await macros.confirm_replace(visit, press.mark)))

    @control(cards.DeleteMacro)
    async def really_delete(self, visit: Visit, press: cards.DeleteMacro) -> Reply:
        return in_place(cards.deleted(await macros.confirm_delete(visit, press.mark)))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(MacroCog())
