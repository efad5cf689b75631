"""Dumb Luck: a redo of a player's latest roll, in which one step's dice are rolled afresh."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.context import Context
from bot.game.journal.recorded_dice import Cast
from bot.game.journal.redo import Changed, Replayed, casts_of, redo
from bot.game.journal.replay import Done, Replay, replay_of
from bot.game.stored import LuckClock
from bot.rules.refusal import Refusal
from bot.store.journal import Logged

Reroll = Literal["pool", "damage", "save"]


class Lucky(Struct, frozen=True):
    first: Logged
    second: Replayed
    returns_at: int
    done: Done


class Waiting(Struct, frozen=True):
    returns_at: int


async def returns_at(ctx: Context, user: str) -> int | None:
    """None when it is ready."""
    clock = await ctx.records.get(LuckClock, user)
    returns = clock.used_at + ctx.rules.luck_minutes * 60 if clock else 0
    return returns if returns > ctx.caller.now else None


async def on_offer(ctx: Context, replay: Replay | None) -> list[str]:
    """The labels that someone could reroll now, of what this interaction rolled."""
    labels: list[str] = []
    for user, offered in replay.offers.items() if replay else ():
        labels += offered if offered and not await returns_at(ctx, user) else []
    return labels


async def use(ctx: Context, event: int | None, part: str | None) -> Lucky | Waiting:
    """`event` is the roll that a button was under. `part` is a label, or how one starts."""
    entry = await latest_roll(ctx)
    if event is not None and (entry is None or entry.id != event):
        raise Refusal("Dumb Luck is for your own latest roll, and that isn't it.")
    if returns := await returns_at(ctx, ctx.user):
        return Waiting(returns)
    if entry is None:
        raise Refusal("Your Dumb Luck is ready, but you have no roll of your own to use it on.")
    await _check_open(ctx, entry)
    first = replay_of(entry)
    label = _choose(first.offers.get(ctx.user, []), part)
    spent = replace(first, spent=[ctx.user, *first.spent])
    try:
        second, done = await redo(ctx, entry, _kept(casts_of(entry), first.spare, label), spent)
    except Changed:
        raise Refusal(
            "Too late: what that roll used or did has been changed since. You keep your Dumb Luck."
        ) from None
    if label != "pool":
        ctx.dice.log.pools.clear()
    ctx.records.put(LuckClock(id=ctx.user, owner=ctx.user, used_at=ctx.caller.now))
    return Lucky(entry, second, ctx.caller.now + ctx.rules.luck_minutes * 60, done)


async def latest_roll(ctx: Context) -> Logged | None:
    """When a reroll is undone, the roll before it stands again."""
    entry = await ctx.journal.last_roll(ctx.user)
    while entry and entry.fate == "undone" and (replaced := replay_of(entry).replaces):
        entry = await ctx.journal.entry(replaced[0])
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


async def _check_open(ctx: Context, entry: Logged) -> None:
    if entry.channel != ctx.caller.channel:
        raise Refusal("Your latest roll was in another channel. Use Dumb Luck there.")
    if entry.fate:
        raise Refusal("Your latest roll was undone, so there is nothing to reroll.")
    if await ctx.journal.action_after(entry):
        raise Refusal("Too late: the next action has been taken. You still have your Dumb Luck.")


def _kept(used: list[Cast], spare: list[Cast], label: str) -> list[Cast]:
    """The player's own action comes first. Any that the bot played after it keep their dice."""
    casts, own = used + spare, used[0].turn if used else ""
    if label == "pool":
        # All that follows from the pool goes with it. The new initiative die stays.
        return [c for c in casts if c.turn != own or c.step.startswith(("initiative", "harm"))]
    if label == "damage":
        return [cast for cast in casts if (cast.step, cast.turn) != (label, own)]
    last_save = [cast.why for cast in used if cast.step == label][-1]
    return [cast for cast in casts if cast.why != last_save]
