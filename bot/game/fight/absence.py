"""What the others can do about someone who doesn't answer. There is no timer."""

from collections.abc import Collection

from msgspec import Struct

from bot.game.context import Context
from bot.game.fight import fights, initiative, turns
from bot.game.fight.orders import Ordered
from bot.game.stored import Nudged
from bot.rules.fight.fight import Fight
from bot.rules.fight.orders import Lapsed
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.refusal import Refusal

QUIET = 10 * 60  # seconds, after which someone is no longer taken to be watching the channel
NUDGE_EVERY, ABSENT_AFTER = 12 * 3600, 24 * 3600


class Nudge(Struct, frozen=True):
    waiting: list[Combatant]
    pinged: bool
    absent: bool  # for so long that the bot may play them
    next_at: int


async def silence(ctx: Context) -> int:
    """Seconds since this channel's fight last moved."""
    (countdown,) = await ctx.records.rows((Countdown.kind, ctx.caller.channel))
    since = await ctx.journal.quiet_since(ctx.caller.channel, countdown.stamp)
    # If the log has lost that, it was long ago.
    return ABSENT_AFTER if since is None else ctx.caller.now - since


async def all_watching(ctx: Context, users: Collection[str]) -> bool:
    """Whether each of these users has done something in this channel in the last few minutes."""
    others, since = set(users) - {ctx.user, ""}, ctx.caller.now - QUIET
    return not others or others <= await ctx.journal.active_since(ctx.caller.channel, since)


async def nudge(ctx: Context) -> Nudge:
    fight = await fights.current(ctx)
    initiative.need_part(ctx, fight, "nudge")
    due = [] if fight.winner() else fight.due()
    waiting = [each for each in due if each.owner != ctx.user and not fight.acts_alone(each)]
    if not waiting:
        raise Refusal(f"There is nobody else to wait for. {turns.who_is_up(fight)}")
    last, now = await ctx.records.get(Nudged, fight.channel), ctx.caller.now
    if pinged := not last or now >= last.at + NUDGE_EVERY:
        ctx.records.put(last := Nudged(id=fight.channel, at=now), undoable=False)
    assert last
    return Nudge(waiting, pinged, await silence(ctx) >= ABSENT_AFTER, last.at + NUDGE_EVERY)


async def play_for(ctx: Context, turn: turns.Turn) -> Ordered:
    """All that the absent player has in the fight, or each of a horde would cost another day."""
    fight = await fights.current(ctx)
    initiative.need_part(ctx, fight, "have the bot play for someone")
    absent = turns.still_due(fight, turn)
    if await silence(ctx) < ABSENT_AFTER or absent.owner == ctx.user:
        raise Refusal("That is for someone else, once the fight has stood still for a day.")
    theirs = [each for each in fight.still_in() if each.owner == absent.owner and not each.orders]
    for each in theirs:
        fight.update(each.number, orders="they return")
    await fights.save(ctx, fight)
    return Ordered([each.name for each in theirs or [absent]], "they return")


def _played_for(ctx: Context, fight: Fight) -> list[Combatant]:
    everyone = fight.combatants.values()
    return [each for each in everyone if each.orders == "they return" and each.owner == ctx.user]


async def need_absent(ctx: Context) -> None:
    if not _played_for(ctx, await fights.current(ctx)):
        raise Refusal("The bot isn't standing in for you. That button is for whoever was away.")


def welcome_back(ctx: Context, fight: Fight) -> list[Lapsed]:
    """Anything that they do in the fight shows that they have returned."""
    back = _played_for(ctx, fight)
    for each in back:
        fight.update(each.number, orders=None)
    return [Lapsed(each.name, "their player is back") for each in back]
