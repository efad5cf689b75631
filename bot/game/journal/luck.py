"""Dumb Luck: a redo of a player's latest roll, in which one step's dice are rolled afresh."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight.turns import Played
from bot.game.journal.recorded_dice import Cast
from bot.game.journal.redo import Changed, Replayed, casts_of, redo
from bot.game.journal.replay import Done, Replay, replay_of
from bot.game.stored import LuckClock
from bot.game.visit import Visit
from bot.rules.dice.pool import Pool, read_pool
from bot.rules.fight.attacks import Attacked
from bot.rules.fight.damage import Injury
from bot.rules.refusal import Refusal
from bot.store.journal import Logged

Reroll = Literal["pool", "damage", "save"]


class RerolledSave(Struct, frozen=True):
    """Both rolls of a save. The card for a long run of actions would show neither."""

    first: Pool
    second: Injury


class Lucky(Struct, frozen=True):
    first: Logged
    second: Replayed
    returns_at: int
    done: Done
    save: RerolledSave | None = None


class Waiting(Struct, frozen=True):
    returns_at: int


async def returns_at(visit: Visit, user: str) -> int | None:
    """Return the time at which a user's Dumb Luck comes back, or None if it is ready."""
    clock = await visit.records.get(LuckClock, user)
    returns = clock.used_at + visit.rules.luck_minutes * 60 if clock else 0
    return returns if returns > visit.caller.now else None


async def on_offer(visit: Visit, replay: Replay | None) -> list[str]:
    """Return the labels of this interaction's dice that someone could reroll now."""
    labels: list[str] = []
    for user, offered in replay.offers.items() if replay else ():
        labels += offered if offered and not await returns_at(visit, user) else []
    return labels


async def use(visit: Visit, event: int | None, part: str | None) -> Lucky | Waiting:
    """Spend the user's Dumb Luck on their latest roll, or return when it comes back.

    `event` is the roll that a button was under. `part` is a label, or how one starts.
    """
    entry = await latest_roll(visit)
    if event is not None and (entry is None or entry.id != event):
        raise Refusal("Dumb Luck is for your own latest roll, and that isn't it.")
    if returns := await returns_at(visit, visit.user):
        return Waiting(returns)
    if entry is None:
        raise Refusal("Your Dumb Luck is ready, but you have no roll of your own to use it on.")
    await _check_open(visit, entry)
    first = replay_of(entry)
    label = _choose(first.offers.get(visit.user, []), part)
    spent = replace(first, spent=[visit.user, *first.spent])
    try:
        second, done = await redo(visit, entry, _kept(casts_of(entry), first.spare, label), spent)
    except Changed:
        raise Refusal(
            "Too late: what that roll used or did has been changed since. You keep your Dumb Luck."
        ) from None
    if label != "pool":
        visit.dice.log.pools.clear()
    visit.records.put(LuckClock(id=visit.user, owner=visit.user, used_at=visit.caller.now))
    save = _rerolled_save(casts_of(entry), label, second) if isinstance(second, Played) else None
    return Lucky(entry, second, visit.caller.now + visit.rules.luck_minutes * 60, done, save)


def _rerolled_save(used: list[Cast], label: str, second: Played) -> RerolledSave | None:
    """Return both rolls of the save that has this label, or None if the label is another step's."""
    attacks = (each for each in second.events if isinstance(each, Attacked))
    by_turn = {a.turn: i for a in attacks for i in a.injuries if i.save_label == label}
    for cast in reversed(used):
        if cast.step == label and (injury := by_turn.get(cast.turn)) and injury.save:
            return RerolledSave(read_pool(list(cast.faces), injury.save.difficulty), injury)
    return None


async def latest_roll(visit: Visit) -> Logged | None:
    """Return the user's latest roll. When a reroll is undone, the one before it stands again."""
    entry = await visit.journal.last_roll(visit.user)
    while entry and entry.fate == "undone" and (replaced := replay_of(entry).replaces):
        entry = await visit.journal.entry(replaced[0])
    return entry


def _choose(offered: list[str], part: str | None) -> str:
    """Return the offered label that `part` is or starts, or with no `part`, the first."""
    if not offered:
        raise Refusal(
            "Your latest roll stands. Dumb Luck rerolls one roll, once: "
            "not a second roll, not several at a time, and not one that has won a challenge."
        )
    for label in offered:
        if label == part or label.split()[0] == (part or label.split()[0]):
            return label
    raise Refusal(f"Your latest roll has no {part} of yours to reroll.")


async def _check_open(visit: Visit, entry: Logged) -> None:
    """Refuse a roll that was in another channel, was undone, or has an action after it."""
    if entry.channel != visit.caller.channel:
        raise Refusal("Your latest roll was in another channel. Use Dumb Luck there.")
    if entry.fate:
        raise Refusal("Your latest roll was undone, so there is nothing to reroll.")
    if await visit.journal.action_after(entry):
        raise Refusal("Too late: the next action has been taken. You still have your Dumb Luck.")


def _kept(used: list[Cast], spare: list[Cast], label: str) -> list[Cast]:
    """Return the dice that stay when the step `label` is rerolled.

    The player's own action comes first. Any that the bot played after it keep their dice.
    """
    casts, own = used + spare, used[0].turn if used else ""
    if label == "pool":
        # All that follows from the pool goes with it. The new initiative die stays.
        return [c for c in casts if c.turn != own or c.step.startswith(("initiative", "harm"))]
    if label == "damage":
        return [cast for cast in casts if (cast.step, cast.turn) != (label, own)]
    last_save = [cast.why for cast in used if cast.step == label][-1]
    return [cast for cast in casts if cast.why != last_save]
