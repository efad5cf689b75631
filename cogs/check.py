"""/check: one roll for each of the party, or a challenge."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Reply, private
from bot.cards.dice import challenges as challenge_cards
from bot.cards.dice import checks as cards
from bot.cards.invasion.scenes import tried_cards
from bot.cards.journal.luck import lucky
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.dice import challenges, checks
from bot.game.invasion import scenes
from bot.game.journal import luck
from bot.game.journal.replay import RollIntent, TryIntent, replay_of
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.rules.refusal import Refusal
from bot.rules.sheets.skills import BOOK_SKILLS, STATS

_SKILLS = suggest.fixed(["Awareness", *STATS, *sorted(BOOK_SKILLS)])


async def _attempt(visit: Visit, intent: TryIntent) -> Reply:
    tried = await scenes.attempt(visit, intent, visit.user)
    return Reply(tried_cards(tried, visit.caller.event), done=tried.done)


class CheckCog(commands.Cog):
    @command()
    @app_commands.describe(
        skill="A skill, a stat, or both, such as awareness or int+stealth",
        difficulty="What a die must reach to succeed; normally 6",
        who="Names with commas; normally those who play in this channel",
        against="Oppose it with a number of dice, or a sheet of yours, such as Grey awareness",
        secret="GM: roll for them all now, and show only you",
        goal="GM: make it a challenge, for this many successes in all, with up to three skills",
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
        goal: Range[int, 1, limits.DICE] | None = None,
    ) -> Reply:
        """Have everyone roll the same thing, on one card."""
        if goal and (against or secret):
            raise Refusal("A challenge is neither opposed nor secret. Give a higher goal instead.")
        if goal:
            return challenge_cards.opened(
                await challenges.call(visit, skill, goal, difficulty, who)
            )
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

    @control(challenge_cards.TakeApproach)
    async def approach(self, visit: Visit, press: challenge_cards.TakeApproach) -> Reply:
        return await _attempt(visit, await challenges.own_try(visit, press.token, press.skill))

    @control(challenge_cards.OtherSkill)
    async def other_skill(self, visit: Visit, press: challenge_cards.OtherSkill) -> Reply:
        now = await challenges.still_open(visit, press.token)
        character = challenges.own_character(visit, now)
        choices = await challenges.choices(visit, now, character)
        return private(challenge_cards.skills_panel(now, character, choices))

    @control(challenge_cards.RollTheRest)
    async def roll_the_rest(self, visit: Visit, press: challenge_cards.RollTheRest) -> Reply:
        return await _attempt(visit, await challenges.the_rest(visit, press.token))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(CheckCog())
