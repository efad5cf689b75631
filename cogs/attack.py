"""/attack, and the buttons of a turn."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Reply, in_place, private
from bot.cards.fight import panels
from bot.cards.fight import turn_controls as controls
from bot.cards.fight.actions import played_reply
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.fight import turns
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.dice.pool import Range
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
        visit: Visit,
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
        up = await turns.typed(visit, attacker)
        return played_reply(await turns.act(visit, up, Attack(turns.typed_aim(up, aim))))

    @control(controls.Act)
    async def act(self, visit: Visit, press: controls.Act) -> Reply:
        up = await turns.for_action(visit, press.turn, press.action)
        return played_reply(await turns.act(visit, up, press.action))

    @control(panels.PickTargets)
    async def pick_targets(self, visit: Visit, press: panels.PickTargets) -> Reply:
        aim = replace(press.aim, targets=tuple(map(int, press.values)))
        return await self.act(visit, controls.Act(press.turn, Attack(aim)))

    @control(controls.Choose)
    async def choose(self, visit: Visit, press: controls.Choose) -> Reply:
        return private(panels.opening(await turns.pressed(visit, press.turn)))

    @control(panels.Panel)
    async def adjust(self, visit: Visit, press: panels.Panel) -> Reply:
        return in_place(panels.panel(await turns.pressed(visit, press.turn), press.aim, press.page))

    @control(controls.RunAliens)
    async def run_aliens(self, visit: Visit, press: controls.RunAliens) -> Reply:
        return played_reply(await turns.run_aliens(visit, press.turn))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(AttackCog())
