"""/condition: adding, removing and defining conditions."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Reply, in_place, private, public
from bot.cards.fight import conditions as cards
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.fight import conditions
from bot.game.sheets import own_conditions
from bot.game.sheets.own_conditions import Figures
from bot.game.visit import Visit
from bot.rules import limits

_EFFECT_OPTIONS = {
    "dice": "More dice on their rolls, or with a minus fewer",
    "harder": "Added to the difficulty of their rolls, or with a minus taken off",
    "defence": "Added to the difficulty of attacks on them, or with a minus taken off",
    "hp": "Each round, such as -1d10 to hurt or +5 to heal",
    "helpless": "They take no turns",
}


class ConditionCog(
    commands.GroupCog,
    group_name="condition",
    group_description="Cover, poison, powers and the like",
):
    @command()
    @app_commands.describe(
        target="Who, with commas",
        name="Such as cover or blinded, or a label of your own",
        rounds="How long it lasts; 0 is until it is removed",
        **_EFFECT_OPTIONS,
    )
    @app_commands.autocomplete(
        target=suggesting(suggest.anyone_here, lists=True), name=suggesting(suggest.effects)
    )
    async def add(
        self,
        visit: Visit,
        target: str,
        name: str,
        rounds: Range[int, 0, limits.ROUNDS] | None = None,
        dice: Range[int, -limits.BONUS, limits.BONUS] | None = None,
        harder: Range[int, -limits.HARDER, limits.HARDER] | None = None,
        defence: Range[int, -limits.HARDER, limits.HARDER] | None = None,
        hp: str | None = None,
        helpless: bool | None = None,
    ) -> Reply:
        """GM: give someone a preset condition, or any label with any effects."""
        effects = Figures(dice=dice, harder=harder, defence=defence, hp=hp, helpless=helpless)
        return cards.added(await conditions.add(visit, target, name, rounds, effects))

    @command()
    @app_commands.describe(target="Who, with commas", name="Which one")
    @app_commands.autocomplete(
        target=suggesting(suggest.anyone_here, lists=True),
        name=suggesting(suggest.held_conditions, given="target"),
    )
    async def remove(self, visit: Visit, target: str, name: str) -> Reply:
        """GM: end a condition."""
        return cards.removed(await conditions.remove(visit, target, name))

    @command()
    @app_commands.describe(
        name="Such as Slimed",
        rounds="How long it lasts; from an attack, normally until the fight ends",
        save="What a victim rolls to avoid it, such as BLD at 8",
        delete="Take it off the list instead",
        **_EFFECT_OPTIONS,
    )
    @app_commands.autocomplete(name=suggesting(suggest.own_conditions))
    async def define(
        self,
        visit: Visit,
        name: str,
        rounds: Range[int, 1, limits.ROUNDS] | None = None,
        dice: Range[int, -limits.BONUS, limits.BONUS] | None = None,
        harder: Range[int, -limits.HARDER, limits.HARDER] | None = None,
        defence: Range[int, -limits.HARDER, limits.HARDER] | None = None,
        hp: str | None = None,
        helpless: bool | None = None,
        save: str | None = None,
        delete: bool = False,
    ) -> Reply:
        """GM: save a condition of your own, which attacks and gear can then give."""
        effects = Figures(dice=dice, harder=harder, defence=defence, hp=hp, helpless=helpless)
        if delete:
            return public(cards.undefined(await own_conditions.undefine(visit, name)))
        return public(
            cards.defined(await own_conditions.define(visit, name, rounds, effects, save))
        )

    @command(name="list")
    async def list_(self, visit: Visit) -> Reply:
        """Privately see the preset conditions, and your own."""
        return private(cards.listing(await own_conditions.every(visit), 0))

    @control(cards.ConditionList)
    async def turn_page(self, visit: Visit, press: cards.ConditionList) -> Reply:
        return in_place(cards.listing(await own_conditions.every(visit), press.page))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(ConditionCog())
