from discord.app_commands import Range

from bot.cards.card import Reply, in_place, private, public
from bot.cards.fight import conditions as cards
from bot.chat.handlers import Group, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.fight import conditions
from bot.game.sheets import own_conditions
from bot.game.sheets.own_conditions import Figures
from bot.rules import limits
from bot.rules.fight.conditions import Rounds

_EFFECTS = {
    "dice": "More dice on their rolls, or with a minus fewer",
    "harder": "Added to the difficulty of their rolls, or with a minus taken off",
    "defence": "Added to the difficulty of attacks on them, or with a minus taken off",
    "hp": "Each round, such as -1d10 to hurt or +5 to heal",
    "helpless": "They take no turns",
}


class ConditionCommands(
    Group,
    group_name="condition",
    group_description="Cover, poison, powers and the like",
):
    @command(
        target=option("Who, with commas", suggest.anyone_here, lists=True),
        name=option("Such as cover or blinded, or a label of your own", suggest.effects),
        rounds="How long it lasts; 0 is until it is removed",
        **_EFFECTS,
    )
    async def add(
        self, ctx: Context, target: str, name: str, effects: Figures, rounds: Rounds | None = None
    ) -> Reply:
        """GM: give someone a preset condition, or any label with any effects."""
        return cards.added(await conditions.add(ctx, target, name, rounds, effects))

    @command(
        target=option("Who, with commas", suggest.anyone_here, lists=True),
        name=option("Which one", suggest.held_conditions, given="target"),
    )
    async def remove(self, ctx: Context, target: str, name: str) -> Reply:
        """GM: end a condition."""
        return cards.removed(await conditions.remove(ctx, target, name))

    @command(
        name=option("Such as Slimed", suggest.own_conditions),
        rounds="How long it lasts; from an attack, normally until the fight ends",
        **_EFFECTS,
        save="What a victim rolls to avoid it, such as BLD at 8",
        delete="Take it off the list instead",
    )
    async def define(
        self,
        ctx: Context,
        name: str,
        effects: Figures,
        rounds: Range[int, 1, limits.ROUNDS] | None = None,
        save: str | None = None,
        delete: bool = False,
    ) -> Reply:
        """GM: save a condition of your own, which attacks and gear can then give."""
        if delete:
            return public(cards.undefined(await own_conditions.undefine(ctx, name)))
        return public(cards.defined(await own_conditions.define(ctx, name, rounds, effects, save)))

    @command()
    async def list_(self, ctx: Context) -> Reply:
        """Privately see the preset conditions, and your own."""
        return private(cards.listing(await own_conditions.every(ctx), 0))

    async def turn_page(self, ctx: Context, press: cards.ConditionList) -> Reply:
        return in_place(cards.listing(await own_conditions.every(ctx), press.page))
