"""Playing an entry again: put its records back, and play its intent with some of its dice kept."""

import msgspec
from msgspec.structs import replace

from bot.game.dice import rolls
from bot.game.fight import fights, hits, improvising, turns
from bot.game.invasion import scenes
from bot.game.journal.recorded_dice import Cast, DiceLog
from bot.game.journal.replay import AidIntent, Done, HitIntent, Replay, RollIntent, TryIntent
from bot.game.stored import LuckClock, Settings
from bot.game.visit import Visit
from bot.rules.dice.pool import Pool, read_pool
from bot.rules.fight.engine import Move, Run
from bot.rules.refusal import Refusal
from bot.store.journal import Logged

Replayed = rolls.Rolls | hits.Struck | hits.Located | turns.Played | scenes.Tried


class Changed(Refusal):
    """A refusal because what an entry used or did is no longer as it left it."""


def casts_of(entry: Logged) -> list[Cast]:
    return msgspec.json.decode(entry.dice, type=DiceLog).casts if entry.dice else []


def pool_of(entry: Logged) -> Pool:
    """Return the pool of an entry that rolled just one."""
    log = msgspec.json.decode(entry.dice or "", type=DiceLog)
    faces = [face for cast in log.casts for face in cast.faces]
    return read_pool(faces, log.pools[0].difficulty)


async def redo(
    visit: Visit, entry: Logged, kept: list[Cast], replay: Replay
) -> tuple[Replayed, Done]:
    """Play `replay` in the entry's place, with the `kept` dice.

    Raises `Changed` if any record that this reads or writes has changed since.
    """
    visit.records.read.clear()
    await visit.records.get(Settings, visit.settings.id)
    for each in [entry, *[await visit.journal.entry(event) for event in replay.replaces]]:
        if each is None or not each.user:
            raise Changed
        # Dumb Luck that was used on the same action stays spent.
        visit.records.restore(
            r for r in await visit.journal.changes(each) if r.kind != LuckClock.kind
        )
    visit.records.restore(replay.start)
    visit.dice.keep(kept)
    try:
        result = await _play(visit, replay, secret=bool(entry.secret))
    except Refusal:
        await _check_unchanged(visit, entry)
        raise
    await _check_unchanged(visit, entry)
    again = result.done.replay
    assert again
    again = replace(
        again,
        offers=again.offers | {user: list[str]() for user in replay.spent},
        replaces=[entry.id, *replay.replaces],
        spent=replay.spent,
        start=replay.start,
        spare=visit.dice.unused(),
    )
    if again.fixable and replay.fixable:
        again = replace(again, fixable=replace(again.fixable, retargeted=replay.fixable.retargeted))
    return result, replace(result.done, replay=again, action=False, replaces=entry)


async def _check_unchanged(visit: Visit, entry: Logged) -> None:
    used = await visit.records.used()
    edited = any(row.stamp > entry.stamp for row in used.values())
    if edited or await visit.journal.rewound(used, entry.stamp):
        raise Changed


async def _play(visit: Visit, replay: Replay, *, secret: bool) -> Replayed:
    """Play the replay's intent. `secret` overrides its own, so a revealed roll stays public."""
    match replay.intent:
        case RollIntent() as roll:
            return await rolls.perform(visit, replace(roll, secret=secret))
        case HitIntent() as hit:
            return await hits.perform(visit, replace(hit, secret=secret), replay.by)
        case Move() | Run() as intent:
            return await turns.perform(visit, await fights.current(visit), intent, replay.by)
        case TryIntent() as attempt:
            return await scenes.attempt(visit, attempt, replay.by)
        case AidIntent() as aid:
            return await improvising.aid(visit, aid, replay.by)
    raise Changed
