"""/attack, and the buttons of a turn."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Reply, in_place, private
from bot.cards.fight import aiming
from bot.cards.fight import turn_controls as controls
from bot.cards.fight.runs import played_reply
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.context import Context
from bot.game.fight import turns
from bot.rules import limits
from bot.rules.dice.pool import Range
from bot.rules.fight.actions import Pass
from bot.rules.fight.attacks import Attack
from bot.rules.sheets.gear import Location


class AttackCog(commands.Cog):
    @command()
    @app_commands.rename(range_="range")
    @app_commands.describe(
        target="Who; for a blast, everyone in it, separated by commas",
        weapon="Normally the one you used last, or your best",
        range_="Normally the same as last time, or medium",
        burst="Fire a burst",
        attacker="Who attacks, if not you",
        harder="This time only: add to the difficulty, or with a minus take from it",
        bonus="This time only: more dice, or with a minus fewer",
        location="A called shot, which is 2 harder; the head is at least 9",
    )
    @app_commands.autocomplete(
        target=suggesting(suggest.foes, lists=True),
        weapon=suggesting(suggest.weapons_of, given="attacker"),
        attacker=suggesting(suggest.due),
    )
    async def attack(
        self,
        ctx: Context,
        target: str,
        weapon: str | None = None,
        range_: Range | None = None,
        burst: bool | None = None,
        attacker: str | None = None,
        harder: app_commands.Range[int, -limits.HARDER, limits.HARDER] = 0,
        bonus: app_commands.Range[int, -limits.BONUS, limits.BONUS] = 0,
        location: Location | None = None,
    ) -> Reply:
        """Take your turn in the fight: the roll, the damage and the next ping."""
        aim = turns.TypedAim(
            target=target,
            weapon=weapon,
            range=range_,
            burst=burst,
            harder=harder,
            bonus=bonus,
            location=location,
        )
        up = await turns.typed(ctx, attacker)
        return played_reply(await turns.act(ctx, up, Attack(turns.typed_aim(up, aim))))

    @control(controls.Act)
    async def act(self, ctx: Context, press: controls.Act) -> Reply:
        up = await turns.pressed(ctx, press.turn, skipping=isinstance(press.action, Pass))
        return played_reply(await turns.act(ctx, up, press.action))

    @control(aiming.PickTargets)
    async def pick_targets(self, ctx: Context, press: aiming.PickTargets) -> Reply:
        aim = replace(press.aim, targets=tuple(map(int, press.values)))
        return await self.act(ctx, controls.Act(press.turn, Attack(aim)))

    @control(controls.Choose)
    async def choose(self, ctx: Context, press: controls.Choose) -> Reply:
        return private(aiming.opening(await turns.pressed(ctx, press.turn)))

    @control(aiming.Panel)
    async def adjust(self, ctx: Context, press: aiming.Panel) -> Reply:
        return in_place(aiming.panel(await turns.pressed(ctx, press.turn), press.aim, press.page))

    @control(controls.RunAliens)
    async def run_aliens(self, ctx: Context, press: controls.RunAliens) -> Reply:
        return played_reply(await turns.run_aliens(ctx, press.turn))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(AttackCog())
