"""/campaign: exporting and importing a whole game."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.campaign import transfer as cards
from bot.cards.card import Reply, in_place
from bot.chat.client import AlienAttackBot
from bot.chat.files import export_file, import_file, imported_reply
from bot.chat.handlers import command, control
from bot.chat.outcomes import Later
from bot.game.campaign.transfer import importing
from bot.game.visit import Visit


class CampaignCog(
    commands.GroupCog, group_name="campaign", group_description="The whole server's game"
):
    @command()
    async def export(self, visit: Visit) -> Later:
        """GM: get every sheet, fight and setting as JSON."""
        visit.need_gm("export the campaign")
        title = f"This {'server' if visit.in_server and not visit.game else 'game'}'s campaign"
        note = "/campaign import takes it back."
        return Later(lambda: export_file(visit, title, "campaign", note), "campaign")

    @command(name="import")
    @app_commands.describe(file="One made by /campaign export")
    async def import_(self, visit: Visit, file: discord.Attachment) -> Later:
        """GM: add a campaign from a JSON file. It asks before replacing anything."""
        visit.need_gm("import a campaign")
        return import_file(file, importing.campaign)

    @control(cards.SettleImport)
    async def settle(self, visit: Visit, press: cards.SettleImport) -> Reply:
        if not press.agreed:
            await importing.cancel(visit, press.key, press.token)
            return in_place(cards.import_cancelled())
        reply = await imported_reply(visit, await importing.approve(visit, press.key, press.token))
        return in_place(reply.cards[0])


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(CampaignCog())
