from discord.app_commands import Range

from bot.cards.card import Reply
from bot.cards.dice.roll_controls import secretly
from bot.cards.fight.hits import hit_card
from bot.chat.handlers import Cog, anywhere, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.fight import hits
from bot.game.journal.replay import HitIntent
from bot.rules import limits
from bot.rules.sheets.gear import Av, Location


class HitCommands(Cog):
    @anywhere
    @command(
        weapon=option("Normally your active character's fists", suggest.weapons),
        damage="Dice in place of a weapon's, such as 3d10+5",
        successes="Each one past the first adds 1",
        location="Choose it instead of rolling",
        armor="The AV where it lands",
        target=option(
            "Sheets of yours to take the hit, with commas; each has its own armor and dice",
            suggest.controlled_sheets,
            lists=True,
        ),
        secret="Show it only to you, until you press Reveal",
    )
    async def hit(
        self,
        ctx: Context,
        weapon: str | None = None,
        damage: str | None = None,
        successes: Range[int, 1, limits.DICE] = 1,
        location: Location | None = None,
        armor: Av | None = None,
        target: str | None = None,
        secret: bool = False,
    ) -> Reply:
        """Roll where a hit lands and how much it hurts."""
        chosen, shots = await hits.choose_weapon(ctx, weapon, damage)
        intent = HitIntent(chosen, successes, location, armor, secret, shots)
        result = await hits.hit(ctx, intent, target)
        return secretly(hit_card(result), ctx.caller.event, result.done, secret=secret)
