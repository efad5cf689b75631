"""Taking back a channel's last changes. It is the same for every kind of record."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from msgspec import Struct

from bot.game.invasion import hosting
from bot.game.journal.replay import Done, replay_of
from bot.game.sheets import roster
from bot.game.stored import LuckClock, Settings
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.challenge import Challenge
from bot.rules.invasion.invasion import Evening
from bot.rules.refusal import Elsewhere, Refusal
from bot.store.journal import Logged
from bot.store.rows import Address, Row

_ROSTER = {cls.kind for cls in roster.ROSTER}


# For several steps at once, since every server shares the one writer.
_MOST_BYTES, _BYTES_A_ROW = 2 * limits.MIB, 500


class Undone(Struct, frozen=True):
    entries: list[Logged]  # newest first
    luck_returned: list[str]  # to these users
    readable: list[Logged]  # the secret ones that whoever undid them may read
    done: Done
    rewinds_play: bool  # an evening of /play has gone back, and no tracker shows where to
    reopens_play: bool  # that evening had ended


async def _standing(visit: Visit) -> AsyncGenerator[Logged, None]:
    """Yield this channel's changes, in the order in which they would be undone."""
    waiting = await visit.journal.last_change(visit.caller.channel)
    revived: list[Logged] = []
    while waiting or revived:
        entry = max(filter(None, [waiting, *revived]), key=lambda each: each.seq)
        yield entry
        if entry is waiting:
            waiting = await visit.journal.last_change(entry.channel, entry.seq)
        else:
            revived.remove(entry)
        # When a redo is undone, the result before it stands again.
        for event in replay_of(entry).replaces[:1]:
            earlier = await visit.journal.entry(event)
            revived += [earlier] if earlier and await visit.journal.changes(earlier) else []


async def steps_back_to(visit: Visit, entry: Logged) -> tuple[int, int] | None:
    """Return how many steps would undo the entry, and the id of the newest of them.

    It is None if the user can't undo that far.
    """
    steps: list[Logged] = []
    async with aclosing(_standing(visit)) as changes:
        async for each in changes:
            steps.append(each)
            if each.seq <= entry.seq or len(steps) == limits.UNDO_STEPS:
                break
    mine = all(visit.gm or each.undo_by == visit.user for each in steps)
    return (len(steps), steps[0].id) if steps and mine and steps[-1].id == entry.id else None


async def undo(visit: Visit, steps: int = 1, newest: int | None = None) -> Undone:
    """Undo all of the steps, or none. A button gives the `newest` change that it knew of."""
    entries: list[Logged] = []
    lucky: list[str] = []
    back: dict[Address, Row] = {}
    size = 0
    async with aclosing(_standing(visit)) as standing:
        while len(entries) < steps and (entry := await anext(standing, None)):
            changes = await _take_back(visit, entry, back, last=not entries)
            entries.append(entry)
            lucky += [row.key for row in changes if row.kind == LuckClock.kind]
            size += sum(len(row.body) + _BYTES_A_ROW for row in changes)
            if size > _MOST_BYTES and entries[1:]:
                raise Refusal(f"That is too much to undo at once. Try {len(entries) - 1} steps.")
    if newest and not (entries and entries[0].id == newest):
        raise Refusal("More has happened since then, so nothing changed. Open /log again.")
    if not entries:
        raise Refusal("There is nothing to undo in this channel. Plain rolls always stand.")
    if len(entries) < steps:
        raise Refusal(f"Nothing changed: the most steps that can be undone here is {len(entries)}.")
    of_a_scene = any(kind in (Evening.kind, Challenge.kind) for kind, _ in back)
    was_running = of_a_scene and await hosting.running(visit)
    now = await visit.records.rows(*back)
    visit.records.restore(back.values())
    await _check_names(visit, list(back.values()), now)
    settings = await visit.records.get(Settings, visit.settings.id) or Settings()
    if settings.gm_role != visit.settings.gm_role:
        visit.need_manager()
    readable = [each for each in entries if each.secret and (visit.gm or each.user == visit.user)]
    evening = await hosting.running(visit) if of_a_scene else None
    return Undone(
        entries=entries,
        luck_returned=lucky,
        readable=readable,
        done=Done(undoes=tuple(entries)),
        rewinds_play=bool(evening and not evening.fighting),
        reopens_play=bool(evening and not was_running),
    )


async def _take_back(
    visit: Visit, entry: Logged, back: dict[Address, Row], *, last: bool
) -> list[Row]:
    """Add to `back` the rows that undo the entry, and return all that the entry changed.

    `back` already has the rows of the steps before this one.
    """
    if not (visit.gm or entry.undo_by == visit.user):
        which = "the last change" if last else "one of those changes"
        raise Refusal(f"Only a GM can undo {which} here. {visit.who_is_a_gm}")
    changes = await visit.journal.changes(entry)
    if not changes:
        raise Refusal(
            "Undo stops here: /privacy forget erased the change before this point. "
            "/gm set puts a sheet right directly."
        )
    stored = await visit.records.rows(*(row.address for row in changes))
    for before, now in zip(changes, stored, strict=True):
        row = back.get(now.address, now)
        if row.stamp == entry.stamp:
            back[row.address] = before
        elif not visit.records.is_personal(row):
            raise await _blocked(visit, row, row.name or before.name)
    return changes


async def _blocked(visit: Visit, row: Row, name: str) -> Refusal:
    """Return the refusal for a record that has changed since, saying where if that is known.

    A record's later changes are undone first, so the newest change is never in the way.
    """
    what = name if name and visit.gm else "something that it touched"
    cause = f"That can't be undone, because {what} has been changed since"
    if channel := await visit.journal.channel_of(row.stamp):
        return Elsewhere(f"{cause}. First use /undo in", channel)
    return Refusal(
        f"{cause}, and /privacy forget erased that change, or its channel is deleted or in "
        "another game. /gm set edits a sheet directly."
    )


async def _check_names(visit: Visit, back: list[Row], now: list[Row]) -> None:
    """Refuse to bring back a deleted or renamed sheet under a name that is now taken."""
    names = {row.folded for row in now if row.kind in _ROSTER}
    returning = [row for row in back if row.kind in _ROSTER and row.body]
    returning = [row for row in returning if row.folded not in names]
    listings = await visit.directory.listings(roster.ROSTER) if returning else []
    taken = {each.folded for each in listings}
    for row in returning:
        if row.folded in taken:
            raise Refusal(
                f"Another sheet is now called {row.name}. Rename it, in another channel, and "
                "then undo."
            )
