"""The EXP half of /alien. Both games share one command, so `AlienCommands` inherits these."""

from bot.cards.card import Form, Reply, in_place, private, public
from bot.cards.dice.roll_controls import secretly
from bot.cards.sheets import exp_aliens as exp_cards
from bot.chat.handlers import Group, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.sheets import exp_aliens, roster
from bot.rules.exp_aliens.attack import Circumstances
from bot.rules.exp_aliens.generation import Given


class ExpCommands(Group):
    @command(
        name=option("A saved alien to look up, or a name for a new one", suggest.saved_aliens),
        level="Its EXP level",
        strength="For Strike attacks",
        dexterity="For Fling attacks",
        intelligence="For Shoot attacks",
        awareness="For weapon tables",
        size="For HP and damage",
        vocation="Makes it educated",
        tools="None makes it flora or fauna",
        secret="Normally only you see it; a saved alien is always private",
    )
    async def table(
        self, ctx: Context, given: Given, name: str | None = None, secret: bool = True
    ) -> Reply:
        """Roll an EXP alien and its attack table, or look up a saved one."""
        result = await exp_aliens.attack_table(ctx, name, given)
        if isinstance(result, exp_aliens.Borrowed):
            return private(exp_cards.borrowed_card(result))
        card = exp_cards.alien_card(result, ctx.caller.event)
        if result.saved:
            return private(card)
        return secretly(card, ctx.caller.event, result.done, secret=secret)

    @command(
        name=option("Which alien", suggest.exp_aliens),
        kind=option("Normally its own kind of attack", called="type"),
        defence="The target's DEF",
        weapon="An artifact weapon's damage dice, such as 2d8",
        modifier="A situational bonus, or a negative penalty",
        unfamiliar="Use Raw, for a weapon that it isn't skilled with",
    )
    async def attack(self, ctx: Context, name: str, given: Circumstances) -> Reply:
        """Roll a d1000 attack for a saved EXP alien."""
        return public(exp_cards.attack_card(await exp_aliens.attack(ctx, name, given)))

    async def save(self, ctx: Context, press: exp_cards.SaveAlien) -> Reply | Form:
        alien = await exp_aliens.unsaved(ctx, press.event)
        if await ctx.records.named(roster.ROSTER, alien.name):
            return exp_cards.name_form(press.event)
        return in_place(
            exp_cards.alien_card(await exp_aliens.save(ctx, alien, alien.name), press.event)
        )

    async def save_as(self, ctx: Context, press: exp_cards.NameAlien) -> Reply:
        saved = await exp_aliens.save(
            ctx, await exp_aliens.unsaved(ctx, press.event), press.values[0]
        )
        return in_place(exp_cards.alien_card(saved, press.event))
