"""The part of /init that is for playing by post. `Init` inherits these."""

from bot.cards.card import Reply
from bot.cards.fight import orders as cards
from bot.cards.fight.runs import played_reply
from bot.cards.fight.tracker import ImBack, NudgePress
from bot.cards.fight.turn_controls import GoOn, KeepGoing
from bot.chat.handlers import Group, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.fight import absence, orders, turns
from bot.game.journal.replay import Done


class OrderCommands(Group):
    @command(
        name=option(
            "Normally your character; aliens means all that you run, and their reinforcements",
            suggest.commanded,
            lists=True,
        ),
        until="When the orders lapse; normally when badly hurt, but aliens fight to the end",
        target=option("Whom to attack first", suggest.foes),
        weapon=option(
            "Normally the one you used last, or your best", suggest.weapons_of, given="name"
        ),
    )
    async def auto(
        self,
        ctx: Context,
        name: str | None = None,
        until: orders.UntilOrOff | None = None,
        target: str | None = None,
        weapon: str | None = None,
    ) -> Reply:
        """Give standing orders: the bot attacks, retargets and reloads for you when you are up."""
        return cards.ordered(await orders.give(ctx, name, until, target, weapon))

    async def keep_going(self, ctx: Context, press: KeepGoing) -> Reply:
        result = await orders.keep_going(ctx, press.turn, everyone=press.everyone)
        if isinstance(result, orders.BadlyHurt):
            return cards.ask_to_fight_on(result, press.turn)
        return cards.ordered(result)

    async def fight_to_the_end(self, ctx: Context, press: cards.FightToTheEnd) -> Reply:
        return cards.ordered(await orders.fight_to_the_end(ctx, press.turn))

    async def go_on(self, ctx: Context, press: GoOn) -> Reply:
        return played_reply(await turns.go_on(ctx, press.turn))

    async def nudge(self, ctx: Context, press: NudgePress) -> Reply:
        return cards.nudged(await absence.nudge(ctx))

    async def play_for(self, ctx: Context, press: cards.PlayFor) -> Reply:
        return cards.ordered(await absence.play_for(ctx, press.turn))

    async def im_back(self, ctx: Context, press: ImBack) -> Reply:
        await absence.need_absent(ctx)
        return Reply([], done=Done(tracker=True))
