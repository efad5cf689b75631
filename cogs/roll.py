from bot.cards.card import Reply, public
from bot.cards.dice.mishaps import Mishap, mishap_reply
from bot.cards.dice.roll_controls import Again, Reveal, roll_reply
from bot.cards.dice.rolls import dice_suggestions
from bot.cards.fight.hits import hit_card
from bot.cards.journal import log
from bot.chat.handlers import Cog, anywhere, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.dice import rolls
from bot.game.journal import revealing
from bot.game.suggest import Suggestions
from bot.rules.dice.pool import Difficulty
from bot.store.journal import Logged


async def suggest_dice(ctx: Context, typed: str, character: str | None = None) -> Suggestions:
    sheet = await suggest.sheet_for(ctx, character) if character else None
    return dice_suggestions(typed, *await suggest.dice(ctx, typed, sheet))


class RollCommands(Cog):
    @anywhere
    @command(
        dice=option(
            "8, 8 7, ref+shooting, 3d10+5, 4d6kh3, or one of your macros",
            suggest_dice,
            given="character",
        ),
        difficulty="What a die must reach to succeed; normally 6",
        character=option("Whose sheet to use; normally your active character", suggest.rollers),
        secret="Show it only to you, until you press Reveal",
    )
    async def roll(
        self,
        ctx: Context,
        dice: str,
        difficulty: Difficulty | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> Reply:
        """Roll a pool or a sum."""
        result = await rolls.roll(ctx, dice, difficulty, character, secret=secret)
        return roll_reply(result, ctx.caller.event)

    async def again(self, ctx: Context, press: Again) -> Reply:
        return roll_reply(await rolls.again(ctx, press.event), ctx.caller.event)

    async def mishap(self, ctx: Context, press: Mishap) -> Reply:
        return mishap_reply(press)

    async def reveal(self, ctx: Context, press: Reveal) -> Reply:
        result = await revealing.reveal(ctx, press.event)
        if isinstance(result, Logged):
            return log.revealed(result)
        return public(hit_card(result), result.done)
