from msgspec.structs import replace

from bot.cards.card import Reply, in_place, private
from bot.cards.fight import aiming
from bot.cards.fight import turn_controls as controls
from bot.cards.fight.runs import played_reply
from bot.cards.journal.luck import fixed
from bot.chat.handlers import Cog, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.fight import turns
from bot.game.journal import fixing
from bot.rules.fight.actions import Pass
from bot.rules.fight.attacks import Attack


class Turns(Cog):
    @command(
        target=option(
            "Who; for a blast, everyone in it, separated by commas", suggest.foes, lists=True
        ),
        weapon=option(
            "Normally the one you used last, or your best", suggest.weapons_of, given="attacker"
        ),
        range="Normally the same as last time, or medium",
        burst="Fire a burst",
        attacker=option("Who attacks, if not you", suggest.due),
        harder="This time only: add to the difficulty, or with a minus take from it",
        bonus="This time only: more dice, or with a minus fewer",
        location="A called shot, which is 2 harder; the head is at least 9",
    )
    async def attack(self, ctx: Context, aim: turns.TypedAim, attacker: str | None = None) -> Reply:
        """Take your turn in the fight: the roll, the damage and the next ping."""
        up = await turns.typed(ctx, attacker)
        return played_reply(await turns.act(ctx, up, Attack(turns.typed_aim(up, aim))))

    @command(
        target=option(
            "Who it was really at; its player may change this once", suggest.combatants, lists=True
        ),
        range="GM: the real range",
        harder="GM: how much harder it should have been, or with a minus easier",
        bonus="GM: how many more dice it should have had, or with a minus fewer",
    )
    async def fix(self, ctx: Context, correction: fixing.Correction) -> Reply:
        """Correct the latest attack, and keep its dice."""
        return fixed(await fixing.fix(ctx, correction), ctx.caller.user_name)

    async def act(self, ctx: Context, press: controls.Act) -> Reply:
        up = await turns.pressed(ctx, press.turn, skipping=isinstance(press.action, Pass))
        return played_reply(await turns.act(ctx, up, press.action))

    async def pick_targets(self, ctx: Context, press: aiming.PickTargets) -> Reply:
        aim = replace(press.aim, targets=tuple(map(int, press.values)))
        return await self.act(ctx, controls.Act(press.turn, Attack(aim)))

    async def choose(self, ctx: Context, press: controls.Choose) -> Reply:
        return private(aiming.opening(await turns.pressed(ctx, press.turn)))

    async def adjust(self, ctx: Context, press: aiming.Panel) -> Reply:
        return in_place(aiming.panel(await turns.pressed(ctx, press.turn), press.aim, press.page))

    async def run_aliens(self, ctx: Context, press: controls.RunAliens) -> Reply:
        return played_reply(await turns.run_aliens(ctx, press.turn))
