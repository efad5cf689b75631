"""Loading and saving a channel's fight."""

import json
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.healing import with_hp
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.fight.conditions import Condition, Conditions, lasting
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, S, Sheet, Spawn
from bot.store.records import Records

END_IT_FIRST = "End the fight here first, with its button or /init end."
FIGHTERS: tuple[type[Sheet], ...] = (Character, Spawn)


async def stored_combatants(records: Records, channel: str) -> list[Combatant]:
    """Return a channel's combatants in order of joining, with any staged changes."""
    keys = await records.keys([Combatant], "key > ? AND key < ?", f"{channel}.", f"{channel}/")
    staged = [key for key in records.staged_keys(Combatant) if key.startswith(f"{channel}.")]
    return sorted(await records.each([Combatant], {*keys, *staged}), key=lambda each: each.number)


async def load(visit: Visit, channel: str = "", records: Records | None = None) -> Fight | None:
    """Return the fight in a channel, by default this one, with any staged changes."""
    records = records or visit.records
    countdown = await records.get(Countdown, channel or visit.caller.channel)
    if countdown is None:
        return None
    stored = await stored_combatants(records, countdown.id)
    # Any with a later number are left over from a fight whose countdown was damaged.
    combatants = [each for each in stored if each.number <= countdown.joined]
    sheets = await records.each(FIGHTERS, [each.sheet for each in combatants if each.sheet])
    return Fight(countdown, combatants, sheets, visit.rules)


async def need_none(visit: Visit) -> None:
    """Refuse if this channel has a fight."""
    if await visit.records.get(Countdown, visit.caller.channel):
        raise Refusal(END_IT_FIRST)


async def current(visit: Visit) -> Fight:
    """Return this channel's fight, or refuse. A control gets only the fight it was drawn in."""
    visit.need_game()
    fight = await load(visit)
    if visit.drawn_at and (fight is None or fight.countdown.started > visit.drawn_at):
        raise Refusal("That fight is over. Nothing changed.")
    if fight is None:
        raise Refusal("There is no fight in this channel. Start one with /init start.")
    return fight


async def places_of(visit: Visit, sheets: Iterable[str]) -> list[Combatant]:
    """Return the combatants that hold these sheets, in any channel."""
    sheet = "iif(json_valid(body), json_extract(body, '$.sheet'), NULL)"
    # SQLite uses the index only if the kind and the sheet are spelt just as they are there.
    where = f"kind = 'combatant' AND {sheet} IN (SELECT value FROM json_each(?))"
    listed = json.dumps(list(sheets))
    return await visit.records.each(
        [Combatant], await visit.records.keys([Combatant], where, listed)
    )


async def conditions_on(visit: Visit, sheet: Sheet) -> Conditions:
    """Return the sheet's own conditions, and its timed ones in any fight with their rounds left."""
    timed = []
    for place in await places_of(visit, [sheet.id]):
        if place.conditions and (countdown := await visit.records.get(Countdown, place.channel)):
            timed += [rounds_left(each, countdown.tick, visit.rules) for each in place.conditions]
    return tuple({each.name: each for each in (*sheet.conditions, *timed)}.values())


def rounds_left(condition: Condition, tick: int, rules: HouseRules) -> Condition:
    """Return the condition with `rounds` set to those that are left at this tick."""
    ticks = max(0, condition.ends_at - max(tick, 1))
    return replace(condition, rounds=-(-ticks // rules.round_ticks))


async def to_show(visit: Visit, sheet: S) -> S:
    """Return the sheet with all of its conditions. This is for a card, and must not be saved."""
    return replace(sheet, conditions=await conditions_on(visit, sheet))


class InAnotherFight(Refusal):
    """A refusal because sheets are in another channel's fight. Its card offers to take them out."""

    def __init__(self, advice: str, places: list[Combatant], *, joining: bool = False) -> None:
        super().__init__(advice)
        self.places, self.joining = places, joining


async def places_elsewhere(visit: Visit, sheets: Iterable[str]) -> list[Combatant]:
    """Return the combatants that hold these sheets in other channels."""
    return [each for each in await places_of(visit, sheets) if each.channel != visit.caller.channel]


async def fighting_elsewhere(visit: Visit, sheets: Iterable[str]) -> list[Combatant]:
    """Return the combatants that hold these sheets in other channels' fights that have begun."""
    places = await places_elsewhere(visit, sheets)
    countdowns = await visit.records.each([Countdown], {each.channel for each in places})
    begun = {each.id for each in countdowns if each.tick}
    return [each for each in places if each.channel in begun]


async def need_no_fight_elsewhere(visit: Visit, *sheets: Sheet) -> None:
    """Refuse what would take a turn, if any of these is in a fight in another channel."""
    if places := await fighting_elsewhere(visit, [each.id for each in sheets]):
        raise InAnotherFight("Do it there, as an action.", places)


async def end_conditions_of_the_fallen(visit: Visit) -> None:
    """End the timed conditions of each sheet that has been put at 0 HP, in whatever fight it is."""
    changed = await visit.records.each(FIGHTERS, visit.records.staged_keys(*FIGHTERS))
    fallen = [each for each in changed if not each.hp]
    for sheet in fallen:
        visit.records.put(with_hp(sheet, 0))
    for place in await places_of(visit, [each.id for each in fallen]) if fallen else ():
        if place.conditions != lasting(place.conditions):
            visit.records.put(replace(place, conditions=lasting(place.conditions)))


def check_conditions(fight: Fight) -> None:
    """Refuse a fight that holds more conditions than the limit."""
    held = sum(len(fight.conditions(fight.combatants[number])) for number in fight.afflicted)
    limits.at_most(held, limits.CONDITIONS_IN_A_FIGHT, "conditions in a fight")


async def save(visit: Visit, fight: Fight) -> None:
    """Stage only the fight's changed records, which keeps the journal small and undo precise."""
    records = visit.records
    combatants = {each.number: each for each in await stored_combatants(records, fight.channel)}
    sheets = {each.id: each for each in await records.each(FIGHTERS, fight.sheets)}
    left = [each for number, each in combatants.items() if number not in fight.combatants]
    if fight.combatants.keys() - combatants.keys():
        size = len(msgspec.json.encode(list(fight.sheets.values())))
        limits.within_size(size, limits.FIGHT_BYTES, "a fight")
        check_conditions(fight)
    for each in left:
        records.delete(each)
    # A departure is stamped on the countdown, since the others' records don't show it.
    if left or fight.countdown != await records.get(Countdown, fight.channel):
        records.put(fight.countdown)
    for number, combatant in fight.combatants.items():
        if combatant != combatants.get(number):
            records.put(combatant)
    for key, sheet in fight.sheets.items():
        if sheet != sheets.get(key):
            records.put(sheet)
