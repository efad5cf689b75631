"""Getting a reply to Discord, or failing that, word of whether the command was applied.

A request that is under way is never cancelled, since Discord may have taken it already.
discord.py retries rate limits and server errors by itself.
"""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, aclosing, suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from msgspec import Struct

from bot.cards import trouble
from bot.cards.card import Ping, Reply, plain_ping
from bot.chat import render
from bot.chat.controls import Ids

log = logging.getLogger(__name__)

# Discord allows 3 seconds. Deferring costs a request and fixes who sees the reply, so it is
# kept for work that is known to be slow, and for a stalled disk.
PATIENCE = 2.0
_ALREADY_ANSWERED = 40060
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

Parcel = tuple[Reply, dict[str, Any]]  # a message, and the arguments for sending it
Request = Callable[[], Awaitable[object]]


class Post(Struct):
    """All that one interaction sends: messages, or else a form."""

    parcels: list[Parcel]
    form: render.Modal | None = None
    applied: bool = False  # the command changed something, or rolled


def pack(reply: Reply, ids: Ids | None = None, commands: Mapping[str, int] | None = None) -> Post:
    """Render each of the reply's messages. `ids` is needed if there are controls."""
    return Post([(each, render.message(each, ids, commands)) for each in reply.messages])


async def _send(request: Request, *, repeatable: bool) -> None:
    """Make the request, and once more after a connection error if that can't post it twice."""
    try:
        try:
            await request()
        except (aiohttp.ClientError, OSError) as error:
            if not (repeatable or isinstance(error, aiohttp.ClientConnectorError)):
                raise
            await request()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:  # which means that an earlier try arrived
            raise


class Courier:
    """Sends one interaction's reply, and defers it if that isn't ready in time."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE, self.defer)
        self._answered = False  # all further messages are follow-ups

    def defer(self) -> None:
        """Ask for more time: silently for a control, and with a private "thinking" otherwise."""
        if self._deferral is None:
            thinking = self._interaction.message is None
            defer = partial(self._interaction.response.defer, ephemeral=True, thinking=thinking)
            self._deferral = asyncio.create_task(_send(defer, repeatable=True))

    async def deliver(self, post: Post) -> None:
        self._watchdog.cancel()
        async with AsyncExitStack() as closing:
            more = post.parcels[0][0].more if post.parcels else None
            if more:
                await closing.enter_async_context(aclosing(more))
            try:
                await self._send_all(post)
                while more and (reply := await anext(more, None)):
                    await self._send_message(*pack(reply).parcels[0])
                    # An upload stays in a reference cycle, so an export's parts would pile up.
                    gc.collect()
            except FAILURES as error:
                await self._give_notice(post, error)

    async def _send_all(self, post: Post) -> None:
        parcels = post.parcels
        if self._deferral:
            with suppress(*FAILURES):  # if it never arrived, the reply fails in its turn
                await self._deferral
            parcels = self._after_deferring(post)
        elif post.form:
            await _send(partial(self._interaction.response.send_modal, post.form), repeatable=True)
        for reply, message in parcels:
            await self._send_message(reply, message)

    def _after_deferring(self, post: Post) -> list[Parcel]:
        """Return the messages to send, in the order that the deferral allows."""
        parcels = post.parcels
        if post.form:
            parcels = pack(trouble.refusal("That took too long to open. Try it again.")).parcels
        if self._interaction.message:
            # The first response would now edit the control's own message.
            self._answered = not (parcels and parcels[0][0].edit)
            return parcels
        # "Thinking" was private, so a private message must take its place.
        first = next((each for each in parcels if each[0].private), pack(trouble.late()).parcels[0])
        return [first, *(each for each in parcels if each is not first)]

    async def _send_message(self, reply: Reply, message: dict[str, Any]) -> None:
        interaction, answered = self._interaction, self._answered

        def request() -> Awaitable[object]:
            files = render.files(reply)
            if answered:
                return interaction.followup.send(**message, files=files, ephemeral=reply.private)
            if self._deferral:
                return interaction.edit_original_response(**message, attachments=files)
            if reply.edit:
                return interaction.response.edit_message(**message, attachments=files)
            return interaction.response.send_message(
                **message, files=files, ephemeral=reply.private
            )

        await _send(request, repeatable=not answered)
        self._answered = True

    async def _give_notice(self, post: Post, error: Exception) -> None:
        """Say in plain text whether the command was applied: in private, or else in the channel."""
        interaction = self._interaction
        refused = isinstance(error, discord.HTTPException) and error.status < 500
        # A connection error can hold the request's URL, and that holds the interaction's token.
        cause = str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
        log.warning("The reply to %s failed: %s", interaction.id, cause)
        text = trouble.undelivered(
            refused=refused,
            applied=post.applied,
            in_a_fight=any(reply.has_tracker for reply, _ in post.parcels),
        )
        self._answered |= bool(self._deferral and interaction.message)
        notice = Reply([], private=True, plain=text)
        try:
            await self._send_message(notice, render.message(notice, None))
        except FAILURES:
            if post.applied:
                await self._post_in_channel(text)

    async def _post_in_channel(self, text: str) -> None:
        """Post the notice in the channel, since Discord has wrongly told the user of a failure."""
        interaction, may = self._interaction, self._interaction.app_permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        if may.send_messages_in_threads if in_thread else may.send_messages:
            channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
            notice = plain_ping(Ping([str(interaction.user.id)], text))
            with suppress(*FAILURES):
                await _send(partial(channel.send, **render.message(notice, None)), repeatable=False)
