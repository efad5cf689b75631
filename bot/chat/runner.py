"""The one way in: every command, button, menu and form is run here."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord

from bot.cards import trouble
from bot.cards.card import Form, Reply
from bot.cards.fight.entrances import in_another_fight
from bot.chat import channels, render
from bot.chat.controls import Ids
from bot.chat.courier import Courier, Post, pack
from bot.chat.finish import all_words, finish
from bot.chat.outcomes import Handler, Later
from bot.chat.slow_work import HEAVY, RESTARTING, SlowWork
from bot.game.fight.fights import InAnotherFight
from bot.game.host import Host
from bot.game.journal.entries import Told, to_commit
from bot.game.journal.replay import NOTHING_MORE
from bot.game.visit import Caller, Visit
from bot.rules.refusal import Elsewhere, Refusal
from bot.store.database import AlreadySaved, NotSaved
from bot.store.records import Damaged
from bot.store.rows import Commit

log = logging.getLogger(__name__)

T = TypeVar("T")

_REMEMBERED = 4_096
_TO_FINISH, _TO_STOP = 2.5, 4  # seconds, once told to stop


def caller_of(interaction: discord.Interaction[Any]) -> Caller:
    """Return who is calling, from where, and with what permissions.

    It relies on the interaction, since in a user install the bot knows nothing else of the server.
    """
    user = interaction.user
    # Without the owners' list, nothing says that it isn't the server's own install.
    user_install = interaction._integration_owners and not interaction.is_guild_integration()
    server = None if user_install else interaction.guild_id
    permissions, channel = interaction.permissions, interaction.channel
    category = channels.category_of(interaction.guild, channel)
    manager = permissions.manage_guild or permissions.administrator
    runs_channel = channels.runs(channel, permissions, user.id)
    return Caller(
        event=interaction.id,
        server=server or -user.id,
        channel=str(interaction.channel_id),
        user=str(user.id),
        user_name=user.display_name,
        now=int(discord.utils.utcnow().timestamp()),
        manager=manager,
        # Member.roles leaves out any that aren't cached, as they aren't just after connecting.
        roles=tuple(map(str, user._roles)) if isinstance(user, discord.Member) else (),
        member=interaction.client.get_guild(server or 0) is not None,
        file_limit=interaction.filesize_limit,
        parent=channels.parent_of(channel),
        arrived=time.monotonic(),
        in_dm=interaction.context.dm_channel,
        category=category,
        runs_channel=runs_channel,
        runs_category=runs_channel and not manager and channels.runs_category(user, category),
    )


class _Paused(NamedTuple):
    """A handler's slow work, which is still to be done, and whom it is for."""

    later: Later
    caller: Caller  # pinned to the game that it began in, as the channel may change games meanwhile


class Runner:
    """The path of every interaction: run its handler, save the changes and send the reply."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._seen: dict[int, None] = {}
        self._under_way: set[asyncio.Task[Any] | None] = set()
        self._slow = SlowWork()
        self._stopping = self._stopped = False

    async def run(self, interaction: discord.Interaction[Any], handler: Handler) -> None:
        """Answer an interaction with the handler's outcome, unless it has been seen before."""
        # Once stopped, the connection for replies may close at any moment.
        if self._stopped or self._seen_before(interaction.id):
            return
        task = asyncio.current_task()
        self._under_way.add(task)
        try:
            async with AsyncExitStack() as held:
                courier = Courier(interaction)
                await courier.deliver(await self._answer(interaction, handler, courier, held))
        finally:
            self._under_way.discard(task)

    async def suggest(
        self, interaction: discord.Interaction[Any], suggest: Callable[[Visit], Awaitable[T]]
    ) -> T:
        """Return the result of an autocomplete function, saving nothing."""

        async def turn(visit: Visit) -> tuple[T, None]:
            return await suggest(visit), None

        return await self._host.play(caller_of(interaction), turn)

    async def stop(self) -> None:
        """Turn new work away, and finish what is under way."""
        self._stopping = True
        self._slow.stop_within(_TO_FINISH)
        deadline = time.monotonic() + _TO_STOP
        # The second wait is for those who were turned away during the first.
        for _ in range(2):
            if tasks := [task for task in self._under_way if task]:
                await asyncio.wait(tasks, timeout=deadline - time.monotonic())
        self._stopped = True
        for task in filter(None, self._under_way):
            task.cancel()

    def _seen_before(self, event: int) -> bool:
        """Whether the interaction has come before, remembering it if not.

        The gateway can deliver an interaction again when it resumes.
        """
        if event in self._seen:
            return True
        self._seen[event] = None
        if len(self._seen) > 2 * _REMEMBERED:
            self._seen = dict.fromkeys(list(self._seen)[_REMEMBERED:])
        return False

    async def _answer(
        self,
        interaction: discord.Interaction[Any],
        handler: Handler,
        courier: Courier,
        held: AsyncExitStack,
    ) -> Post:
        """Run the handler and any slow work, and return what to post, even after an error."""
        caller = caller_of(interaction)
        try:
            if self._stopping:
                raise Refusal(RESTARTING)
            post = await self._host.play(caller, partial(_turn, interaction, handler))
            while isinstance(post, _Paused):
                later, caller = post
                if later.lane in HEAVY:
                    courier.defer()
                step = await self._slow.do(
                    caller.server, later.lane, later.work, held, queues=later.queues
                )
                post = await self._host.play(caller, partial(_turn, interaction, step))
        except Refusal as refusal:
            return pack(trouble.refusal(refusal), commands=interaction.client.command_ids)
        except AlreadySaved:
            return Post([])
        except NotSaved as error:
            log.error("Reference %x was not saved: %s", interaction.id, error)
            return pack(trouble.not_saved(f"{interaction.id:x}"))
        except Exception:
            log.exception("Reference %x failed", interaction.id)
            return pack(trouble.bug(f"{interaction.id:x}"))
        return post


async def _turn(
    interaction: discord.Interaction[Any], step: Handler | Reply, visit: Visit
) -> tuple[Post | _Paused, Commit | None]:
    """Run one step of a handler, and return its post or slow work, and what to commit."""
    try:
        outcome = step if isinstance(step, Reply) else await step(visit)
    except Damaged as damage:
        visit.start_over()
        outcome = trouble.damaged(damage.row)
    except InAnotherFight as refusal:
        visit.start_over()
        outcome = in_another_fight(refusal)
    except Elsewhere as refusal:
        raise _within_reach(visit, interaction.guild, refusal) from None
    if isinstance(outcome, Later):
        return _Paused(outcome, visit.caller), None
    ids = Ids(visit)
    if isinstance(outcome, Form):
        modal, title = render.Modal(outcome, ids.of_form(outcome)), outcome.title
        told = Told(words=lambda: title, controls=ids.kept)
        return Post([], form=modal), await to_commit(visit, NOTHING_MORE, told)
    if outcome.edit and interaction.message:
        outcome.private = interaction.message.flags.ephemeral
    texts, secret = await finish(visit, outcome)
    # Rendering comes before the commit, so that a fault in it leaves nothing written.
    post = pack(outcome, ids, interaction.client.command_ids)
    told = Told(texts, partial(all_words, texts), secret, ids.kept)
    commit = await to_commit(visit, outcome.done, told)
    post.applied = outcome.applied or bool(
        commit and (commit.rows or (commit.entry and commit.entry.text))
    )
    return post, commit


def _within_reach(visit: Visit, guild: discord.Guild | None, refusal: Elsewhere) -> Refusal:
    """Return the refusal, reworded if the channel that it points to is gone or in another game."""
    there = guild.get_channel_or_thread(int(refusal.channel)) if guild else None
    around = channels.parent_of(there), channels.category_of(guild, there)
    game = visit.games.at(refusal.channel, *around)
    if there is None and game in (None, visit.game):  # it is archived, or else deleted
        way_on = "If the other channel has been deleted, /gm set edits a sheet directly."
        return Elsewhere(f"{way_on}\n{refusal}", refusal.channel)
    if game == visit.game:
        return refusal
    return Refusal(
        "That can't be undone, because a later change was made in a channel that has since left "
        "this game. /gm set edits a sheet directly."
    )
