"""Turning what an interaction did into one commit, with its journal entry."""

import re
from collections.abc import Callable

import msgspec
from msgspec import Struct

from bot.game import server_limits
from bot.game.context import Context
from bot.game.games import writing
from bot.game.games.stored import Games
from bot.game.games.writing import Batch
from bot.game.journal.replay import NOTHING_MORE, Done, replay_of
from bot.rules import limits
from bot.rules.fight.state import Countdown
from bot.store.records import Write
from bot.store.rows import Commit, Entry

LOCK_WAIT = 5  # seconds, for another program's lock
# Every server shares the one writer, so a huge import is saved a part at a time.
_PART_BYTES, _BYTES_A_ROW = limits.MIB, 1_000
_MENTION = re.compile(rb'\["user","(\d+)"\]')  # as a card's text is stored


class Told(Struct, frozen=True):
    """What the reply says, as far as the journal keeps it."""

    cards: object = None
    words: Callable[[], str] = str  # all of its text, to tell whom it names
    secret: bool = True
    controls: object = None


async def to_commit(ctx: Context, done: Done, told: Told) -> Commit | None:
    """None if there is nothing to keep."""
    own, *others = await writing.batches(ctx, None if done.undoes else ctx.stamp)
    if own.writes or others:
        await server_limits.check(ctx, [own, *others], undoing=bool(done.undoes))
    first, *rest = _in_parts(own.writes)
    undo_by = await _starter(ctx) if done.arranged else ""
    commit = _commit(ctx, ctx.caller.event, first, done, told, undo_by)
    commit.also.extend(_unjournaled(ctx, batch) for batch in others)
    if _changes_games(ctx) and (now := await ctx.records.get(Games, ctx.games.id)):
        commit.ends.extend(game.key for game in ctx.games.games if not now.under(game.key))
    logged = 1 + sum(any(write.undoable for write in part) for part in rest)
    for number, part in enumerate(rest, 2):
        # Each is an entry of its own, and is undone by itself. No interaction's id is negative.
        title = f"Part {number} of {logged} of a large import"
        key, heading = -ctx.database.next_stamp(0), Told([{"title": title}], secret=False)
        commit.later_parts.append(_commit(ctx, key, part, NOTHING_MORE, heading, ""))
    return commit if commit.entry or not commit.only_logs else None


def _in_parts(writes: list[Write]) -> list[list[Write]]:
    parts: list[list[Write]] = [[]]
    size = 0
    for write in writes:
        if size > _PART_BYTES and parts[-1][-1].may_end_part:
            parts.append([])
            size = 0
        parts[-1].append(write)
        size += len(write.before.body) + len(write.after.body) + _BYTES_A_ROW
    return parts


def _changes_games(ctx: Context) -> bool:
    return bool(ctx.records.staged_keys(Games))


def _unjournaled(ctx: Context, batch: Batch) -> Commit:
    """Just the records, and where they go."""
    caller, (game, writes) = ctx.caller, batch
    return Commit(
        *(game.key if game else caller.server, caller.member, ctx.stamp),
        rows=[write.after for write in writes],
        growth=writing.growth(writes),
        users=list(set().union(*(write.users for write in writes)) - {""}),
        home=caller.server if game else None,
        guest=batch.guest,
    )


def _commit(
    ctx: Context, key: int, writes: list[Write], done: Done, told: Told, undo_by: str
) -> Commit:
    caller, replay, dice = ctx.caller, done.replay, ctx.dice.log if ctx.dice.log.casts else None
    journaled = [write for write in writes if write.undoable]
    # What /game does in public is in the log too, though it can't be undone.
    announced = not told.secret and bool(ctx.besides or _changes_games(ctx))
    logged = bool(journaled or dice or replay or done.undoes or announced)
    about = _involved(ctx, done, writes if announced else journaled, told.words)
    text = _json(logged and told.cards)
    mentioned = {key.decode() for key in _MENTION.findall(text or b"")}
    involved = ({caller.user, undo_by} | about | mentioned) - {""}
    entry = Entry(
        *(key, ctx.stamp, caller.channel, caller.user, caller.now),
        secret=told.secret,
        action=done.action,
        undo_by=undo_by,
        involved=msgspec.json.encode(involved),
        text=text,
        dice=_json(dice),
        replay=_json(replay),
        controls=_json(told.controls),
        changes=_json(not done.undoes and [write.before for write in journaled]),
    )
    return Commit(
        *(caller.game, caller.member, ctx.stamp),
        rows=[write.after for write in writes],
        growth=writing.growth(writes),
        entry=entry if logged or told.controls else None,
        users=list(involved.union(*(write.users for write in writes)) - {""}),
        rollers=list(replay.offers) if replay else [],
        fates=_fates(done),
        reveals=done.reveals,
        answers=done.answers,
        deadline=caller.arrived + LOCK_WAIT,
        home=caller.server if ctx.game else None,
        guest=bool(ctx.game and ctx.game.guest),
        among_games=bool(ctx.game or ctx.games.games),
    )


def _json(value: object) -> bytes | None:
    return msgspec.json.encode(value) if value else None


async def _starter(ctx: Context) -> str:
    for records in (ctx.records, ctx.records.as_committed()):
        if countdown := await records.get(Countdown, ctx.caller.channel):
            return countdown.owner
    return ""


def _involved(ctx: Context, done: Done, writes: list[Write], words: Callable[[], str]) -> set[str]:
    """Those whose records it holds, and those whom it names. Forgetting any of them erases it."""
    users = set().union(*(write.users for write in writes))
    if done.replay:
        users |= {done.replay.by, *done.replay.offers}
    for earlier in filter(None, [*done.undoes, done.replaces]):
        users.update(msgspec.json.decode(earlier.involved))
    rows = [held.row for each in (ctx, *ctx.besides) for held in each.records.read.values()]
    others = [row for row in rows if row.name and row.owner and row.owner not in users]
    text = words() if others else ""
    return users | {row.owner for row in others if _names(text, row.name)}


def _names(words: str, name: str) -> bool:
    return bool(name in words and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words))


def _fates(done: Done) -> list[tuple[int, str]]:
    fates = [(done.replaces.id, "replaced")] if done.replaces else []
    for entry in done.undoes:
        # When a redo is undone, the result before it stands again.
        fates += (entry.id, "undone"), *((event, "") for event in replay_of(entry).replaces[:1])
    return fates
