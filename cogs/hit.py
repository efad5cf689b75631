"""/hit: a hit by itself, with no attack roll or turn."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Reply
from bot.cards.dice.rolls import secretly
from bot.cards.fight.hits import hit_card
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, suggesting
from bot.game import suggest
from bot.game.fight import hits
from bot.game.journal.replay import HitIntent
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.sheets.gear import Location


class HitCog(commands.Cog):
    @anywhere
    @command()
    @app_commands.describe(
        weapon="Normally your active character's fists",
        damage="Dice in place of a weapon's, such as 3d10+5, or the total of real dice",
        successes="Each one past the first adds 1",
        location="Choose it instead of rolling",
        armor="The AV where it lands",
        target="Sheets of yours or names with HP, with commas; each has its own armor and dice",
        secret="Show it only to you, until you press Reveal",
    )
    @app_commands.autocomplete(
        weapon=suggesting(suggest.weapons), target=suggesting(suggest.hittable, lists=True)
    )
    async def hit(
        self,
        visit: Visit,
        weapon: str | None = None,
        damage: str | None = None,
        successes: Range[int, 1, limits.DICE] = 1,
        location: Location | None = None,
        armor: Range[int, 0, limits.AV] | None = None,
        target: str | None = None,
        secret: bool = False,
    ) -> Reply:
        """Roll where a hit lands and how much it hurts."""
        chosen, shots = await hits.choose_weapon(visit, weapon, damage)
        intent = HitIntent(chosen, successes, location, armor, secret, shots)
        result = await hits.hit(visit, intent, target)
        return secretly(hit_card(result), visit.caller.event, result.done, secret=secret)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(HitCog())
