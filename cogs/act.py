"""/act, and the panel behind Other…"""

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Form, Reply, private
from bot.cards.dice.roll_controls import roll_reply
from bot.cards.dice.rolls import suggest_dice
from bot.cards.fight import other_panel as cards
from bot.cards.fight.runs import played_reply
from bot.cards.fight.turn_controls import Other
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.context import Context
from bot.game.fight import acting, turns
from bot.rules.names import matching


async def _stock_actions(ctx: Context, typed: str) -> list[str]:
    return [typed.strip(), *matching(typed, [each.names[0] for each in acting.STOCK])]


async def _act(ctx: Context, given: acting.TypedAct) -> Reply:
    result = await acting.act(ctx, given)
    if isinstance(result, turns.Played):
        return played_reply(result)
    reply = roll_reply(result, ctx.caller.event)
    reply.cards[0].lines.insert(0, acting.story_of(given))
    return reply


class ActCog(commands.Cog):
    @command()
    @app_commands.describe(
        what="In your own words; or take cover, aim, dodge, first aid, flee or surrender",
        roll="Anything that /roll takes, such as athletics",
        target="Whom it is done to",
        actor="Who does it, if not you",
    )
    @app_commands.autocomplete(
        what=suggesting(_stock_actions),
        roll=suggesting(suggest_dice, given="actor"),
        target=suggesting(suggest.anyone_here, lists=True),
        actor=suggesting(suggest.due),
    )
    async def act(
        self,
        ctx: Context,
        what: str,
        roll: str | None = None,
        target: str | None = None,
        actor: str | None = None,
    ) -> Reply:
        """Spend your turn on anything at all."""
        return await _act(ctx, acting.TypedAct(what, roll, target, actor))

    @control(Other)
    async def other(self, ctx: Context, press: Other) -> Reply:
        return private(cards.other_panel(await turns.pressed(ctx, press.turn)))

    @control(cards.WhoNeedsAid)
    async def who_needs_aid(self, ctx: Context, press: cards.WhoNeedsAid) -> Reply:
        return private(cards.patients(await turns.pressed(ctx, press.turn)))

    @control(cards.PickGift)
    async def pick_gift(self, ctx: Context, press: cards.PickGift) -> Reply:
        return private(cards.takers(await turns.pressed(ctx, press.turn), press.values[0]))

    @control(cards.SomethingElse)
    async def something_else(self, ctx: Context, press: cards.SomethingElse) -> Form:
        await turns.pressed(ctx, press.turn)
        return cards.something_else(press.turn)

    @control(cards.DoIt)
    async def do_it(self, ctx: Context, press: cards.DoIt) -> Reply:
        up, (what, roll) = await turns.pressed(ctx, press.turn), press.values
        return await _act(ctx, acting.TypedAct(what, roll.strip(), actor=up.combatant.name))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(ActCog())
