"""/check: one roll for each of the party."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Reply
from bot.cards.dice import checks as cards
from bot.cards.journal.luck import lucky
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.dice import checks
from bot.game.journal import luck
from bot.game.journal.replay import RollIntent, replay_of
from bot.game.visit import Visit
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.rules.refusal import Refusal
from bot.rules.sheets.skills import BOOK_SKILLS, STATS

_SKILLS = suggest.fixed(["Awareness", *STATS, *sorted(BOOK_SKILLS)])


class CheckCog(commands.Cog):
    @command()
    @app_commands.describe(
        skill="A skill, a stat, or both, such as awareness or int+stealth",
        difficulty="What a die must reach to succeed; normally 6",
        who="Names with commas; normally those who play in this channel",
        against="Oppose it with a number of dice, or a sheet of yours, such as Grey awareness",
        secret="GM: roll for them all now, and show only you",
    )
    @app_commands.autocomplete(
        skill=suggesting(_SKILLS),
        who=suggesting(suggest.party, lists=True),
        against=suggesting(suggest.rollers),
    )
    async def check(
        self,
        visit: Visit,
        skill: str,
        difficulty: Range[int, EASIEST, HARDEST] | None = None,
        who: str | None = None,
        against: str | None = None,
        secret: bool = False,
    ) -> Reply:
        """Have everyone roll the same thing, on one card."""
        called = checks.Called(
            skill=skill, difficulty=difficulty, who=who, against=against, secret=secret
        )
        return cards.called(await checks.call(visit, called), visit.user)

    @control(cards.RollCheck)
    async def roll(self, visit: Visit, press: cards.RollCheck) -> Reply:
        return cards.rolled(await checks.roll(visit, press.event, press.sheet))

    @control(cards.CheckLuck)
    async def reroll(self, visit: Visit, press: cards.CheckLuck) -> Reply:
        entry = await luck.latest_roll(visit)
        intent = replay_of(entry).intent if entry else None
        if not (isinstance(intent, RollIntent) and intent.check == press.event):
            raise Refusal("Dumb Luck is for your own latest roll, and that isn't on this card.")
        result = await luck.use(visit, None, None)
        reply = lucky(result, visit.caller.event, visit.caller.user_name)
        check = await checks.with_reroll(visit, result)
        if check is None:
            return reply
        return Reply(
            [cards.open_check(check)], edit=True, then=reply, done=reply.done, logged=reply.cards
        )


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(CheckCog())
