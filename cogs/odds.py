import asyncio
from typing import Literal

import discord

from bot.cards.card import Reply, public
from bot.cards.dice.odds import odds_card
from bot.cards.dice.stats import stats_card
from bot.chat.handlers import Cog, anywhere, command
from bot.chat.options import option
from bot.chat.outcomes import Later
from bot.game import suggest
from bot.game.context import Context
from bot.game.dice import odds
from bot.game.dice.odds import Shot
from bot.game.journal import history
from bot.rules.dice.pool import Difficulty
from cogs.roll import suggest_dice


class OddsCommands(Cog):
    @anywhere
    @command(
        dice=option("Anything that /roll takes", suggest_dice, given="character"),
        difficulty="What a die must reach to succeed; normally 6",
        weapon=option("Makes it an attack; a name, or damage dice", suggest.weapons),
        armor="The AV on every location",
        target=option("A sheet to attack, with its own armor and HP", suggest.targets),
        burst="Fire a burst",
        location="A called shot",
        character=option("Whose sheet to use; normally your active character", suggest.targets),
    )
    async def odds(
        self,
        ctx: Context,
        dice: str,
        shot: Shot,
        difficulty: Difficulty | None = None,
        character: str | None = None,
    ) -> Later:
        """Work out the exact chances of a roll or an attack."""
        query = await odds.query(ctx, dice, difficulty, character, shot)

        def work() -> Reply:
            # Imported on first use: numpy adds a third to the memory of a bot that never needs it.
            from bot.odds.exact import work_out

            return Reply([odds_card(query, work_out(query))], private=query.secret)

        return Later(lambda: asyncio.to_thread(work), "chart")

    @command(player="Normally you", die="How many sides; normally 10")
    async def stats(
        self,
        ctx: Context,
        player: discord.User | None = None,
        die: Literal[4, 6, 8, 10, 12, 20] = 10,
    ) -> Later:
        """See how someone's dice have fallen, against a fair die."""
        who = player.display_name if player else ctx.caller.user_name
        logs = await history.dice_of(ctx, str(player.id) if player else ctx.user)

        def work() -> Reply:
            return public(stats_card(history.tally(logs, die, who), who))

        return Later(lambda: asyncio.to_thread(work), "chart")
