"""Getting a reply to Discord, or failing that, word of whether the command was applied."""

import asyncio
import gc
import logging
import time
from collections.abc import Awaitable
from contextlib import aclosing
from functools import partial
from typing import Any

import discord
from msgspec import Struct

from bot.cards import trouble
from bot.cards.card import Reply
from bot.chat import render
from bot.chat.controls import Ids
from bot.chat.retrying import cause_of, is_rejection, try_to

log = logging.getLogger(__name__)

# Discord allows 3 seconds. Deferring costs a request and fixes who sees the reply, so it is
# kept for work that is known to be slow, and for a stalled disk.
PATIENCE = 2.0
_DEADLINE = 3.0
# discord.py waits 1 s after a 5xx and 3 s after a second, so a try is cut short before that.
_ONE_TRY, _ONE_UPLOAD = 1.3, 60
_NOBODY = discord.AllowedMentions.none()

Parcel = tuple[Reply, dict[str, Any]]


class Post(Struct):
    parcels: list[Parcel]
    form: render.Modal | None = None
    applied: bool = False


def pack(reply: Reply | None, ids: Ids | None = None) -> Post:
    """`ids` is needed if there are controls."""
    parcels = []
    while reply:
        parcels.append((reply, render.message(reply, ids)))
        reply = reply.then
    return Post(parcels)


class Courier:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._deadline = time.monotonic() + _DEADLINE
        self._deferral: asyncio.Task[Exception | None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE, self.defer)
        self._applied = False

    def defer(self) -> None:
        if self._deferral is None:
            defer = partial(self._interaction.response.defer, ephemeral=True, thinking=True)
            self._deferral = asyncio.create_task(try_to(defer, _ONE_TRY, self._deadline))

    async def deliver(self, post: Post) -> None:
        self._watchdog.cancel()
        self._applied, parcels = post.applied, post.parcels
        if self._deferral and (error := await self._deferral):
            await self._post_in_channel(parcels, error)
            return
        if self._deferral and post.form:
            parcels = pack(trouble.refusal("That took too long to open. Try it again.")).parcels
        elif self._deferral and not (parcels and parcels[0][0].private):
            # The deferral was private. Anything public follows it, which also lets it ping.
            own = [parcel for parcel in parcels if parcel[0].private][:1]
            rest = [parcel for parcel in parcels if not any(parcel is each for each in own)]
            parcels = (own or pack(trouble.late()).parcels) + rest
        elif form := post.form:
            send = partial(self._interaction.response.send_modal, form)
            if (error := await try_to(send, _ONE_TRY, self._deadline)) and is_rejection(error):
                await self._answer(self._notice(error))
        if parcels:
            await self._send_all(parcels)
        for _, message in parcels:
            render.take_apart(message)

    async def _send_all(self, parcels: list[Parcel]) -> None:
        first = parcels[0]
        if error := await self._answer(first):
            if not is_rejection(error) or await self._answer(self._notice(error)):
                await self._post_in_channel(parcels, error)
                return
            await self._send_tracker_alone(first)
        for parcel in parcels[1:]:
            await self._follow_up(parcel)
        if more := first[0].more:
            async with aclosing(more):
                async for reply in more:
                    await self._follow_up(pack(reply).parcels[0])
                    gc.collect()  # a sent file is left in a reference cycle, and they add up

    async def _answer(self, parcel: Parcel) -> Exception | None:
        """The first response, or what takes the place of the deferral."""
        (reply, message), interaction = parcel, self._interaction

        def send() -> Awaitable[object]:
            files = render.files(reply)
            if self._deferral:
                return interaction.edit_original_response(**message, attachments=files)
            if reply.edit:
                return interaction.response.edit_message(**message, attachments=files)
            return interaction.response.send_message(
                **message, files=files, ephemeral=reply.private
            )

        if self._deferral:
            return await try_to(send, _ONE_UPLOAD)
        uploads = any(c.picture or c.file or isinstance(c.portrait, bytes) for c in reply.cards)
        return await try_to(send, _ONE_UPLOAD if uploads else _ONE_TRY, self._deadline)

    async def _follow_up(self, parcel: Parcel, *, explain: bool = True) -> None:
        reply, message = parcel
        send = partial(self._interaction.followup.send, **message, ephemeral=reply.private)
        error = await try_to(lambda: send(files=render.files(reply)), _ONE_UPLOAD)
        if error and explain:
            await self._follow_up(self._notice(error), explain=False)
            await self._send_tracker_alone(parcel)

    async def _send_tracker_alone(self, failed: Parcel) -> None:
        """It comes last in its message, and the fight can't go on without its buttons."""
        reply, message = failed
        if reply.has_tracker and len(reply.cards) > 1:
            await self._follow_up((Reply([]), render.last_card_of(message)), explain=False)

    def _notice(self, error: Exception) -> Parcel:
        log.warning("The reply to %s was rejected: %s", self._interaction.id, cause_of(error))
        code = (
            f" (error {error.code or error.status})"
            if isinstance(error, discord.HTTPException)
            else ""
        )
        text = trouble.undelivered(f"Discord wouldn't show the reply{code}", applied=self._applied)
        return Reply([], private=True), {"content": text, "allowed_mentions": _NOBODY}

    async def _post_in_channel(self, parcels: list[Parcel], error: Exception) -> None:
        """The interaction has expired. Discord has told the user that it failed, which is wrong."""
        interaction = self._interaction
        log.warning("The reply to %s was lost: %s", interaction.id, cause_of(error))
        if not (self._applied and interaction.app_permissions.send_messages):
            return
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        text = trouble.undelivered("the reply didn't reach Discord in time", applied=True)
        only_them = discord.AllowedMentions(everyone=False, roles=False, users=[interaction.user])
        notice = {"content": f"{interaction.user.mention} {text}", "allowed_mentions": only_them}
        for message in [notice, *(message for reply, message in parcels if not reply.private)]:
            await try_to(partial(channel.send, **message), _ONE_UPLOAD)
