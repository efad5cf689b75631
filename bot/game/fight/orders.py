"""Playing by post: standing orders, nudging, and standing in for someone who is away.

There is no timer. Time is only looked at when somebody taps or types.
"""

import re
from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from bot.game.fight import fights, initiative, turns
from bot.game.sheets import playing
from bot.game.stored import Nudged
from bot.game.visit import Visit
from bot.rules.fight import tactics
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Aim, Combatant, Countdown, Reinforcements, Until
from bot.rules.fight.tactics import Lapsed
from bot.rules.names import find, fold
from bot.rules.reading.held import held_weapon
from bot.rules.reading.name_lists import read_names
from bot.rules.refusal import Refusal

UntilOrOff = Literal["badly hurt", "the end", "off"]
ALIENS = "aliens"


class Ordered(Struct, frozen=True):
    names: list[str]
    until: Until | None
    weapon: str = ""
    target: str = ""
    reinforcements: bool = False
    too_hurt: list[str] = []  # for these orders, and so left out
    to_the_end: list[str] = []  # aliens and allies, among characters who stop when badly hurt


class BadlyHurt(Struct, frozen=True):
    """Someone who would have to fight to the death, and so must be asked first."""

    name: str


async def give(
    visit: Visit, name: str | None, until: UntilOrOff | None, target: str | None, weapon: str | None
) -> Ordered:
    """Give or cancel orders. With no `until`, each fighter gets its usual one."""
    fight = await fights.current(visit)
    whom, all_aliens = await _whom(visit, fight, name)
    only_aliens = all(each.automatic for each in whom)
    orders = None if until == "off" else until or ("the end" if only_aliens else "badly hurt")
    if orders is None and (target or weapon):
        raise Refusal("With until:off there is no target or weapon to give.")
    runs_it = all_aliens and (visit.gm or visit.user == fight.starter)
    if runs_it:
        fight.reinforcements = Reinforcements(orders, visit.gm) if orders else None
    elif orders is None and not any(each.orders for each in whom):
        raise Refusal("There are no orders to cancel.")
    fearless = [each for each in whom if each.automatic and not (until or only_aliens)]
    careful = [each for each in whom if orders == "badly hurt" and each not in fearless]
    hurt = [each for each in careful if _badly_hurt(fight, each)]
    if hurt and hurt == whom:
        raise Refusal(f"{hurt[0].name} is badly hurt already. To fight on, give until:the end.")
    whom = [each for each in whom if each not in hurt]
    targets = turns.targets_named(fight, target) if target else ()
    aims = [_aim(fight, each, targets, weapon) if orders else each.aim for each in whom]
    for each, aim in zip(whom, aims, strict=True):
        fight.update(each.number, orders="the end" if each in fearless else orders, aim=aim)
    await fights.save(visit, fight)
    weapons = {aim.weapon + " bursts" * aim.burst for aim in aims if aim and orders}
    if any(sheet.secret for sheet in filter(None, map(fight.sheet, whom))):
        weapons.clear()  # the table learns of an alien's weapon only when it is used
    return Ordered(
        names=[each.name for each in whom],
        until=orders,
        weapon=weapons.pop() if len(weapons) == 1 else "",
        target=fight.combatants[targets[0]].name if targets else "",
        reinforcements=runs_it,
        too_hurt=[each.name for each in hurt],
        to_the_end=[each.name for each in fearless],
    )


async def keep_going(visit: Visit, turn: turns.Turn, *, everyone: bool) -> Ordered | BadlyHurt:
    """Give orders to whoever is up, to all the aliens if that is one of them, or to `everyone`."""
    up = await turns.pressed(visit, turn, skipping=everyone)
    fight = up.fight
    if everyone:
        visit.need_gm("play the fight out for everyone")
        return await order(
            visit, fight, list(filter(fight.full_sheet, fight.still_in())), "the end"
        )
    if up.combatant.automatic:
        return await order(visit, fight, _aliens(visit, fight), "the end")
    if _badly_hurt(fight, up.combatant):
        return BadlyHurt(up.combatant.name)
    return await order(visit, fight, [up.combatant], "badly hurt")


async def fight_to_the_end(visit: Visit, turn: turns.Turn) -> Ordered:
    """Order whoever is up to fight on to the end, however badly hurt."""
    up = await turns.pressed(visit, turn)
    return await order(visit, up.fight, [up.combatant], "the end")


async def order(visit: Visit, fight: Fight, whom: list[Combatant], until: Until) -> Ordered:
    """Give these combatants orders, with the weapons and targets that they would use anyway."""
    for each in whom:
        fight.update(each.number, orders=until, aim=_aim(fight, each, (), None))
    await fights.save(visit, fight)
    return Ordered([each.name for each in whom], until)


def _badly_hurt(fight: Fight, combatant: Combatant) -> bool:
    sheet = fight.sheet(combatant)
    return bool(sheet and sheet.health == "badly hurt")


def _aliens(visit: Visit, fight: Fight) -> list[Combatant]:
    """Return the user's automatic combatants who have sheets and are still in the fight."""
    return [
        c for c in fight.still_in() if c.automatic and visit.controls(c) and fight.full_sheet(c)
    ]


async def _whom(visit: Visit, fight: Fight, name: str | None) -> tuple[list[Combatant], bool]:
    """Return the combatants to give orders to, and whether that is all the user's aliens."""
    everyone = list(fight.combatants.values())
    if name is None:
        own = [each for each in everyone if each.owner == visit.user and not each.automatic]
        active = await playing.active_key(visit, visit.user)
        if own := sorted(filter(fight.full_sheet, own), key=lambda each: each.sheet != active):
            return own[:1], False
        if not _aliens(visit, fight):
            raise Refusal("You have no sheet in this fight. /init join brings yours in.")
    if name is None or (
        fold(name) in (ALIENS, "thealiens", "allaliens") and not find(name, everyone)
    ):
        if not (_aliens(visit, fight) or visit.gm or visit.user == fight.starter):
            raise Refusal("You run no aliens in this fight.")
        return _aliens(visit, fight), True
    whom: list[Combatant] = []
    for listed in read_names(name, (each.name for each in everyone)):
        if listed.everyone:
            all_sides = not re.search("party|players", listed.name.lower())
            able = [c for c in fight.still_in() if fight.full_sheet(c) and c.orders != "they join"]
            whom += [each for each in able if all_sides or each.side == "party"]
        else:
            whom.append(initiative.combatant_named(fight, listed.name))
    for each in whom:
        visit.need_control(each, "give orders for")
    if not whom:
        raise Refusal("Nobody in this fight has a sheet to fight with.")
    return list(dict.fromkeys(whom)), False


def _aim(fight: Fight, combatant: Combatant, targets: tuple[int, ...], typed: str | None) -> Aim:
    """Return the weapon and target for a combatant's orders.

    What isn't given is as last time, or else the best weapon and whoever is least engaged.
    """
    sheet, last = fight.full_sheet(combatant), combatant.aim
    if sheet is None:
        raise Refusal(f"{combatant.name} has no sheet, so the bot has nothing to fight with.")
    weapon, burst = tactics.last_weapon(sheet, combatant), bool(last and last.burst)
    if typed:
        chosen, said = held_weapon(f"weapon on {sheet.name}", typed, sheet.weapons)
        if chosen.one_use:
            raise Refusal(f"Orders never spend a {chosen.name}. Use that by hand.")
        if tactics.is_spent(sheet, chosen):
            raise Refusal(f"{sheet.name}'s {chosen.name} is empty, with no spare ammo.")
        weapon, burst = chosen, burst and chosen == weapon if said is None else said
    elif weapon is None or weapon.one_use or tactics.is_spent(sheet, weapon):
        weapon, burst = tactics.best_weapon(sheet), True
    for target in map(fight.combatants.__getitem__, targets):
        if len(targets) > 1 or not (
            fight.opposes(combatant, target) and fight.is_standing(target.number)
        ):
            raise Refusal("Orders take one target, who is standing and on the other side.")
    targets = targets or (last.targets if last else ())
    return Aim(weapon.name, targets, last.range if last else "medium", burst and weapon.burst > 1)


QUIET = 10 * 60  # seconds, after which someone is no longer taken to be watching the channel
NUDGE_EVERY, ABSENT_AFTER = 12 * 3600, 24 * 3600


class Nudge(Struct, frozen=True):
    waiting: list[Combatant]
    pinged: bool
    absent: bool  # for so long that the bot may play them
    next_at: int


async def silence(visit: Visit) -> int:
    """Return the seconds since this channel's fight last moved."""
    (countdown,) = await visit.records.rows((Countdown.kind, visit.caller.channel))
    return await seconds_since(visit, countdown.stamp)


async def seconds_since(visit: Visit, stamp: int) -> int:
    """Return the seconds since the change with this stamp, or since any later action here."""
    since = await visit.journal.quiet_since(visit.caller.channel, stamp)
    # If the log has lost that, it was long ago.
    return ABSENT_AFTER if since is None else visit.caller.now - since


async def all_watching(visit: Visit, users: Collection[str]) -> bool:
    """Whether each of these users has done something in this channel in the last few minutes."""
    others, since = set(users) - {visit.user, ""}, visit.caller.now - QUIET
    return not others or others <= await visit.journal.active_since(visit.caller.channel, since)


async def nudge(visit: Visit) -> Nudge:
    """Return whom the fight is waiting for, and store the time if they may be pinged again."""
    fight = await fights.current(visit)
    initiative.need_part(visit, fight, "nudge")
    due = [] if fight.winner() else fight.due()
    waiting = [each for each in due if each.owner != visit.user and not fight.acts_alone(each)]
    if not waiting:
        raise Refusal(f"There is nobody else to wait for. {turns.who_is_up(fight)}")
    last, now = await visit.records.get(Nudged, fight.channel), visit.caller.now
    if pinged := not last or now >= last.at + NUDGE_EVERY:
        visit.records.put(last := Nudged(id=fight.channel, at=now), undoable=False)
    assert last
    return Nudge(waiting, pinged, await silence(visit) >= ABSENT_AFTER, last.at + NUDGE_EVERY)


async def play_for(visit: Visit, turn: turns.Turn) -> Ordered:
    """Have the bot play an absent player's combatants until they return.

    It takes all of them, or each of a horde would cost another day.
    """
    fight = await fights.current(visit)
    initiative.need_part(visit, fight, "have the bot play for someone")
    absent = turns.still_due(fight, turn)
    if await silence(visit) < ABSENT_AFTER or absent.owner == visit.user:
        raise Refusal("That is for someone else, once the fight has stood still for a day.")
    theirs = [each for each in fight.still_in() if each.owner == absent.owner and not each.orders]
    for each in theirs:
        fight.update(each.number, orders="they return")
    await fights.save(visit, fight)
    return Ordered([each.name for each in theirs or [absent]], "they return")


def _played_for(visit: Visit, fight: Fight) -> list[Combatant]:
    everyone = fight.combatants.values()
    return [each for each in everyone if each.orders == "they return" and each.owner == visit.user]


async def need_absent(visit: Visit) -> None:
    """Refuse unless the bot is standing in for the user."""
    if not _played_for(visit, await fights.current(visit)):
        raise Refusal("The bot isn't standing in for you. That button is for whoever was away.")


def welcome_back(visit: Visit, fight: Fight) -> list[Lapsed]:
    """Stop standing in for the user, since anything they do in the fight shows they are back."""
    back = _played_for(visit, fight)
    for each in back:
        fight.update(each.number, orders=None)
    return [Lapsed(each.name, "their player is back") for each in back]
