"""Turning what an interaction did into one commit, with its journal entry."""

import re
from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.game import room
from bot.game.journal.replay import Done, replay_of
from bot.game.stored import Games
from bot.game.visit import Visit
from bot.rules.fight.state import Countdown
from bot.rules.names import holds_name
from bot.store.records import Write, growth
from bot.store.rows import Commit, Entry

LOCK_WAIT = 5  # seconds, for another program's lock
_MENTION = re.compile(rb'\["user","(\d+)"\]')  # as a card's text is stored


class Told(Struct, frozen=True):
    """What the reply says, as far as the journal keeps it."""

    cards: object = None
    words: Callable[[], str] = str  # all of its text, to tell whom it names
    secret: bool = True
    controls: object = None


async def to_commit(visit: Visit, done: Done, told: Told) -> Commit | None:
    """Return one commit of all that the interaction staged, or None if there is nothing to keep."""
    by_game = await room.writes_by_game(visit, None if done.undoes else visit.stamp)
    if not done.undoes:  # an undo may pass a limit
        await room.check(visit, by_game)
    writes = by_game.pop(visit.caller.game)
    entry, involved = await _entry(visit, writes, done, told)
    if not (entry or writes or by_game or done.reveals or done.answers):
        return None
    return replace(
        _records_only(visit, visit.caller.game, writes, involved),
        entry=entry,
        rollers=list(done.replay.offers) if done.replay else [],
        fates=_fates(done),
        reveals=done.reveals,
        answers=done.answers,
        ends=await _ended_games(visit),
        also=[_records_only(visit, game, its, set()) for game, its in by_game.items()],
    )


def _records_only(visit: Visit, game: int, writes: list[Write], involved: set[str]) -> Commit:
    """Return a commit of one game's writes, with no journal entry."""
    caller = visit.caller
    return Commit(
        game=game,
        server=caller.server,
        member=caller.member,
        stamp=visit.stamp,
        log_bytes=room.log_bytes(visit, game),
        rows=[write.after for write in writes],
        growth=growth(writes),
        users=list(involved.union(*(write.users for write in writes)) - {""}),
        deadline=caller.arrived + LOCK_WAIT,
    )


async def _ended_games(visit: Visit) -> list[int]:
    """Return the keys of the games that this interaction ends."""
    now = (
        await visit.records.get(Games, visit.games.id) if visit.records.staged_keys(Games) else None
    )
    return [game.key for game in visit.games.games if not now.under(game.key)] if now else []


async def _entry(
    visit: Visit, writes: list[Write], done: Done, told: Told
) -> tuple[Entry | None, set[str]]:
    """Return the journal's entry, if there is anything to log, and the users whom it involves."""
    caller, dice = visit.caller, visit.dice.log if visit.dice.log.casts else None
    journaled = [write for write in writes if write.undoable]
    # What /game does in public is in the log too, though it can't be undone.
    announced = not told.secret and bool(visit.besides or visit.records.staged_keys(Games))
    logged = bool(journaled or dice or done.replay or done.undoes or announced)
    undo_by = await _starter(visit) if done.arranged else ""
    text = _json(logged and told.cards)
    involved = _involved(visit, done, writes if announced else journaled, told.words)
    involved |= {caller.user, undo_by, *(key.decode() for key in _MENTION.findall(text or b""))}
    involved.discard("")
    entry = Entry(
        id=caller.event,
        stamp=visit.stamp,
        channel=caller.channel,
        user=caller.user,
        at=caller.now,
        secret=told.secret,
        action=done.action,
        undo_by=undo_by,
        involved=msgspec.json.encode(involved),
        text=text,
        dice=_json(dice),
        replay=_json(done.replay),
        controls=_json(told.controls),
        changes=_json(not done.undoes and [write.before for write in journaled]),
    )
    return entry if logged or told.controls else None, involved


def _json(value: object) -> bytes | None:
    return msgspec.json.encode(value) if value else None


async def _starter(visit: Visit) -> str:
    """Return who started this channel's fight, even if this interaction has ended it."""
    for records in (visit.records, visit.records.as_committed()):
        if countdown := await records.get(Countdown, visit.caller.channel):
            return countdown.owner
    return ""


def _involved(visit: Visit, done: Done, writes: list[Write], words: Callable[[], str]) -> set[str]:
    """Return the users whose records an entry holds or names. Forgetting any of them erases it."""
    users = set().union(*(write.users for write in writes))
    if done.replay:
        users |= {done.replay.by, *done.replay.offers}
    for earlier in filter(None, [*done.undoes, done.replaces]):
        users.update(msgspec.json.decode(earlier.involved))
    rows = [held.row for each in (visit, *visit.besides) for held in each.records.read.values()]
    others = [row for row in rows if row.name and row.owner and row.owner not in users]
    text = words() if others else ""
    return users | {row.owner for row in others if holds_name(text, row.name)}


def _fates(done: Done) -> list[tuple[int, str]]:
    """Return the id and new fate of each entry that is replaced, undone or stands again."""
    fates = [(done.replaces.id, "replaced")] if done.replaces else []
    for entry in done.undoes:
        # When a redo is undone, the result before it stands again.
        fates += (entry.id, "undone"), *((event, "") for event in replay_of(entry).replaces[:1])
    return fates
