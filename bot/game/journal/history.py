"""The log of a channel, and a player's dice against fair ones."""

from collections import Counter

import msgspec
from msgspec import Struct

from bot.game.journal.recorded_dice import DiceLog, PoolNote
from bot.game.visit import Visit
from bot.odds.fairness import Fairness, judge
from bot.rules.refusal import Refusal
from bot.store.journal import Logged

LOG_PAGE = 8
ROLLS_IN_STATS = 1_000
_BYTES_IN_STATS = 2**20


class LogPage(Struct, frozen=True):
    entries: list[Logged]
    number: int
    more: bool


class TrackRecord(Struct, frozen=True):
    rolls: int
    fairness: Fairness
    pools: int
    botches: int
    best: list[PoolNote]


async def log_page(visit: Visit, number: int) -> LogPage:
    entries = await visit.journal.page(
        visit.caller.channel, visit.own_only, LOG_PAGE + 1, number * LOG_PAGE
    )
    return LogPage(entries[:LOG_PAGE], number, len(entries) > LOG_PAGE)


async def entry(visit: Visit, event: int) -> Logged:
    """Return the log's entry for interaction `event`, if the user may read it."""
    found = await visit.journal.entry(event)
    if not (found and found.text) or (found.secret and visit.own_only not in (None, found.user)):
        raise Refusal("That is no longer in the log.")
    return found


async def dice_of(visit: Visit, user: str) -> list[str]:
    """Return the dice logs of a user's latest public rolls, as JSON.

    Secret rolls are left out, or the counts would give them away.
    """
    return await visit.journal.public_dice(user, ROLLS_IN_STATS, _BYTES_IN_STATS)


def tally(logs: list[str], sides: int, who: str) -> TrackRecord:
    """Sum up dice logs: how fair the dice with this many sides were, and how the pools went."""
    faces: Counter[int] = Counter()
    pools: list[PoolNote] = []
    decoder = msgspec.json.Decoder(DiceLog)
    for log in map(decoder.decode, logs):
        pools += log.pools
        for cast in log.casts:
            if cast.fresh and cast.sides == sides:
                faces.update(cast.faces)
    if not faces:
        raise Refusal(f"{who} has rolled no d{sides}s in public here yet. Try /roll.")
    return TrackRecord(
        rolls=len(logs),
        fairness=judge([faces[face] for face in range(1, sides + 1)]),
        pools=len(pools),
        botches=sum(pool.net < 0 for pool in pools),
        best=sorted((pool for pool in pools if pool.net > 0), key=lambda p: (-p.net, p.size))[:3],
    )
