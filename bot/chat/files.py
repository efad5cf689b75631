"""Taking a file from Discord to import, and sending an export back."""

from collections.abc import Awaitable, Callable

import discord
import msgspec

from bot.cards.campaign import transfer as cards
from bot.cards.card import Reply
from bot.chat.outcomes import Handler, Later
from bot.game.campaign.transfer import exporting, importing
from bot.game.campaign.transfer.checking import check_file
from bot.game.campaign.transfer.format import Campaign
from bot.game.context import Context
from bot.game.worker import from_worker, in_worker
from bot.rules.refusal import Refusal


async def imported_reply(ctx: Context, result: importing.Imported) -> Reply:
    reply = cards.imported(result, gm=ctx.gm)
    return cards.offer_to_rejoin(reply, await importing.left_in_the_fight(ctx))


def import_file(
    file: discord.Attachment,
    take: Callable[[Context, Campaign], Awaitable[importing.Imported]],
) -> Later:
    importing.check_size(file.size)

    async def work() -> Handler:
        try:
            data = await file.read()
        except discord.HTTPException:
            raise Refusal("Discord wouldn't hand over that file. Send it again.") from None
        campaign = msgspec.json.decode(await in_worker(check_file, data), type=Campaign)

        async def write(ctx: Context) -> Reply:
            return await imported_reply(ctx, await take(ctx, campaign))

        return write

    return Later(work, "campaign")


def export_file(ctx: Context, title: str, stem: str, note: str) -> Awaitable[Reply]:
    limit = exporting.file_limit(ctx)
    parts = from_worker(exporting.campaign_files, ctx.database.path, ctx.caller, limit)
    return cards.files(title, stem, parts, f"It holds the aliens' secrets. {note}")
