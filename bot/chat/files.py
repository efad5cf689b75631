"""Taking a file from Discord to import, and sending an export back."""

from collections.abc import Awaitable, Callable

import discord
import msgspec

from bot.cards.campaign import transfer as cards
from bot.cards.card import Reply
from bot.chat.courier import FAILURES
from bot.chat.outcomes import Handler, Later
from bot.game.campaign.transfer import exporting, importing
from bot.game.campaign.transfer.checking import check_file
from bot.game.campaign.transfer.format import Campaign
from bot.game.visit import Visit
from bot.game.worker import from_worker, in_worker
from bot.rules.refusal import Refusal


async def imported_reply(visit: Visit, result: importing.Imported) -> Reply:
    reply = cards.imported(result, gm=visit.gm)
    return cards.offer_to_rejoin(reply, await importing.left_in_the_fight(visit))


def import_file(
    file: discord.Attachment,
    take: Callable[[Visit, Campaign], Awaitable[importing.Imported]],
) -> Later:
    """Return slow work that downloads and checks the file, and then imports it with `take`."""
    importing.check_size(file.size)

    async def work() -> Handler:
        try:
            data = await file.read()
        except FAILURES:
            raise Refusal("Discord wouldn't hand over that file. Send it again.") from None
        campaign = msgspec.json.decode(await in_worker(check_file, data), type=Campaign)

        async def write(visit: Visit) -> Reply:
            return await imported_reply(visit, await take(visit, campaign))

        return write

    return Later(work, "campaign")


def export_file(visit: Visit, title: str, stem: str, note: str) -> Awaitable[Reply]:
    """Export the visit's game in a worker, as a reply with files named after `stem`."""
    limit = exporting.file_limit(visit)
    parts = from_worker(exporting.campaign_files, visit.database.path, visit.caller, limit)
    return cards.files(title, stem, parts, f"It holds the aliens' secrets. {note}")
