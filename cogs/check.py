from bot.cards.card import Reply
from bot.cards.dice import checks as cards
from bot.cards.journal.luck import lucky
from bot.chat.handlers import Cog, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.context import Context
from bot.game.dice import checks
from bot.game.journal import luck
from bot.game.journal.replay import RollIntent, replay_of
from bot.rules.refusal import Refusal
from bot.rules.sheets.skills import BOOK_SKILLS, STATS

_SKILLS = suggest.fixed(["Awareness", *STATS, *sorted(BOOK_SKILLS)])


class Checks(Cog):
    @command(
        skill=option("A skill, a stat, or both, such as awareness or int+stealth", _SKILLS),
        difficulty="What a die must reach to succeed; normally 6",
        who=option(
            "Names with commas; normally those who play in this channel", suggest.party, lists=True
        ),
        against=option(
            "Oppose it with a number of dice, or a sheet of yours, such as Grey awareness",
            suggest.rollers,
        ),
        secret="GM: roll for them all now, and show only you",
    )
    async def check(self, ctx: Context, called: checks.Called) -> Reply:
        """Have everyone roll the same thing, on one card."""
        return cards.called(await checks.call(ctx, called), ctx.user)

    async def roll(self, ctx: Context, press: cards.RollCheck) -> Reply:
        return cards.rolled(await checks.roll(ctx, press.event, press.sheet))

    async def reroll(self, ctx: Context, press: cards.CheckLuck) -> Reply:
        entry = await luck.latest_roll(ctx)
        intent = replay_of(entry).intent if entry else None
        if not (isinstance(intent, RollIntent) and intent.check == press.event):
            raise Refusal("Dumb Luck is for your own latest roll, and that isn't on this card.")
        result = await luck.use(ctx, None, None)
        reply = lucky(result, ctx.caller.event, ctx.caller.user_name)
        check = await checks.with_reroll(ctx, result)
        if check is None:
            return reply
        return Reply(
            [cards.open_check(check)], edit=True, then=reply, done=reply.done, logged=reply.cards
        )
