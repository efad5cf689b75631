"""Dumb Luck: put back all that a roll changed, and do it again with some of the dice kept."""

from typing import Literal

import msgspec
from msgspec import Struct

from bot.game import fights, hits, rolls, roster, turns
from bot.game.deeds import ExpDeed, HitDeed, Memo, RollDeed
from bot.game.rewind import Tangled, rewind
from bot.game.stored import LuckClock
from bot.game.table import Table, memo_of
from bot.game.tape import Cast, DiceLog
from bot.rules.refusal import Refusal
from bot.store.journal import Logged
from bot.store.records import kind_of

Part = Literal["pool", "damage", "save"]
Outcome = rolls.Rolls | hits.Struck | hits.Located | turns.Events


_CHANGED = "Too late: what that roll used or did has been changed since. You keep your Dumb Luck."


class Lucky(Struct, frozen=True):
    first: Logged
    second: Outcome
    returns_at: int


class Waiting(Struct, frozen=True):
    returns_at: int


async def returns_at(table: Table, user: str) -> int | None:
    """None when it is ready."""
    clock = await table.records.get(LuckClock, user)
    returns = clock.used_at + table.rules.luck_minutes * 60 if clock else 0
    return returns if returns > table.seat.now else None


async def on_offer(table: Table) -> list[str]:
    """The labels that someone could reroll now, of what this interaction rolled."""
    labels: list[str] = []
    for user, offered in table.memo.offers.items() if table.memo else ():
        labels += offered if offered and not await returns_at(table, user) else []
    return labels


async def use(table: Table, event: int | None, part: str | None) -> Lucky | Waiting:
    """`event` is the roll that a button was under. `part` is a label, or how one starts."""
    entry = await _latest_roll(table)
    if event is not None and (entry is None or entry.id != event):
        raise Refusal("Dumb Luck is for your own latest roll, and that isn't it.")
    if returns := await returns_at(table, table.user):
        return Waiting(returns)
    if entry is None:
        raise Refusal("Your Dumb Luck is ready, but you have no roll of your own to use it on.")
    memo = memo_of(entry)
    await _check_open(table, entry)
    label = _choose(memo.offers.get(table.user, []), part)

    first = msgspec.json.decode(entry.dice or "{}", type=DiceLog).casts
    await _check_unchanged(table.rehearsal(), entry, memo, first)
    second = await _redo(table, entry, memo, _kept(first, label))
    if label != "pool":
        table.dice.log.pools.clear()

    assert table.memo
    table.memo.replaces = [entry.id, *memo.replaces]
    table.memo.spent = [table.user, *memo.spent]
    table.memo.offers |= {user: [] for user in table.memo.spent}
    table.ended_turn = False
    table.records.put(LuckClock(id=table.user, owner=table.user, used_at=table.seat.now))
    return Lucky(entry, second, table.seat.now + table.rules.luck_minutes * 60)


async def _latest_roll(table: Table) -> Logged | None:
    """When a reroll is undone, the roll before it stands again."""
    entry = await table.journal.last_roll(table.user)
    while entry and entry.undone and (replaced := memo_of(entry).replaces):
        entry = await table.journal.entry(replaced[0])
    return entry


def _choose(offered: list[str], part: str | None) -> str:
    if not offered:
        raise Refusal(
            "Your latest roll stands. Dumb Luck rerolls one roll, once: "
            "not a second roll, and not several at a time."
        )
    for label in offered:
        if label == part or label.split()[0] == (part or label.split()[0]):
            return label
    raise Refusal(f"Your latest roll has no {part} of yours to reroll.")


async def _check_open(table: Table, entry: Logged) -> None:
    if entry.channel != table.seat.channel:
        raise Refusal("Your latest roll was in another channel. Use Dumb Luck there.")
    if entry.undone:
        raise Refusal("Your latest roll was undone, so there is nothing to reroll.")
    if await table.journal.action_after(entry):
        raise Refusal("Too late: the next action has been taken. You still have your Dumb Luck.")


async def _check_unchanged(table: Table, entry: Logged, memo: Memo, casts: list[Cast]) -> None:
    """The first dice must still come to the same, or a flak jacket could go on after the hit."""
    try:
        await _redo(table, entry, memo, casts)
    except (Tangled, Refusal):
        raise Refusal(_CHANGED) from None
    if table.memo is None or table.memo.outcome != memo.outcome:
        raise Refusal(_CHANGED)


async def _take_back(table: Table, entry: Logged, memo: Memo) -> None:
    for each in [entry, *[await table.journal.entry(event) for event in memo.replaces]]:
        if each is None:
            raise Tangled
        changes = await table.journal.changes(each)
        # Somebody else's Dumb Luck on the same action stays spent.
        await rewind(table, each, [c for c in changes if c.kind != kind_of(LuckClock)])
    # HP that comes back must fit what the sheet has become.
    for sheet in await table.records.each(roster.SHEETS, table.records.staged_keys(*roster.SHEETS)):
        if sheet.hp > (0 if sheet.status == "dead" else sheet.max_hp):
            raise Tangled


def _kept(casts: list[Cast], label: str) -> list[Cast]:
    if label == "pool":
        # All that follows from the pool goes with it. The new initiative die stays.
        return [cast for cast in casts if cast.why.startswith(("initiative", "burn"))]
    if label == "damage":
        return [cast for cast in casts if cast.why != label]
    save = max(at for at, cast in enumerate(casts) if cast.why == label)
    return casts[:save] + casts[save + 1 :]


async def _redo(table: Table, entry: Logged, memo: Memo, kept: list[Cast]) -> Outcome:
    await _take_back(table, entry, memo)
    table.dice.keep(kept)
    deed = memo.deed
    assert not isinstance(deed, ExpDeed)
    if isinstance(deed, RollDeed):
        return await rolls.perform(table, deed)
    if isinstance(deed, HitDeed):
        return await hits.perform(table, deed, memo.by)
    return await turns.perform(table, await fights.current(table), deed, memo.by)
