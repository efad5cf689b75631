"""/privacy: seeing, copying and erasing a user's data.

These commands visit the user's servers in turn, so they run Later, once this server's lock is free.
"""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.campaign.transfer import files
from bot.cards.card import Reply, in_place, private
from bot.cards.journal import privacy as cards
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, control
from bot.chat.outcomes import Later
from bot.game.campaign.transfer.exporting import file_limit
from bot.game.journal import privacy
from bot.game.visit import Visit
from bot.game.worker import from_worker

_PART_BYTES = 4 * 2**20  # sending a file takes several times its size in memory

_FOLLOW_UPS = 5  # all that Discord allows where only a user has installed the bot


@anywhere
class PrivacyCog(
    commands.GroupCog, group_name="privacy", group_description="What is stored about you"
):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot

    @command()
    async def show(self, visit: Visit) -> Later:
        """See what the bot stores about you, and its privacy policy."""

        async def work() -> Reply:
            held = await privacy.holdings(self.bot.host, visit.user)
            application = self.bot.application
            assert application
            owner = (application.team and application.team.owner) or application.owner
            card = cards.privacy_card(
                held,
                whole=self.bot.has_every_shard,
                owner=f"@{owner.name}",
                policy=application.privacy_policy_url,
            )
            return private(card)

        return Later(work, "erasure")

    @command()
    @app_commands.describe(part="The part to start from, if you were told that more are left")
    async def export(self, visit: Visit, part: Range[int, 1, 10_000] = 1) -> Later:
        """Get a copy of your sheets, macros and own log entries."""

        async def work() -> Reply:
            limit = min(file_limit(visit), _PART_BYTES)
            parts = from_worker(
                privacy.export_files, visit.database.path, visit.caller, limit, part
            )
            note = cards.coverage(whole=self.bot.has_every_shard)
            last = None if visit.in_server else part + _FOLLOW_UPS
            return await files("Your data", "my-data", parts, note, last=last)

        return Later(work, "privacy")

    @command()
    async def forget(self, visit: Visit) -> Later:
        """Erase all that the bot stores about you, after asking."""

        async def work() -> Reply:
            return private(cards.ask_to_forget(await privacy.holdings(self.bot.host, visit.user)))

        return Later(work, "erasure")

    @control(cards.Forget)
    async def really_forget(self, visit: Visit, press: cards.Forget) -> Later:
        async def work() -> Reply:
            held = await privacy.holdings(self.bot.host, visit.user)
            if held.records.total() > press.records:
                return in_place(cards.ask_to_forget(held, again=True))
            card = cards.forgotten(
                await privacy.forget(self.bot.host, visit.caller), whole=self.bot.has_every_shard
            )
            return Reply([card], edit=True, applied=True)

        return Later(work, "erasure")


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(PrivacyCog(bot))
