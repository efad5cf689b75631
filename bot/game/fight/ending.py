"""Taking someone out of a fight, and ending it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import episodes
from bot.game.fight import fights, spoils
from bot.game.fight.initiative import combatant_named, need_part, need_starter
from bot.game.invasion import evenings, scenes
from bot.game.stored import Nudged, Spoils
from bot.game.visit import Visit
from bot.rules.fight.conditions import ConditionRule, Conditions, lasting
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant
from bot.rules.invasion.invasion import Evening
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Sheet, Spawn


class EndedFight(Struct, frozen=True):
    fight: Fight
    ended: dict[ConditionRule, list[str]]  # for each condition, those who are rid of it
    spoils: Spoils | None
    evening: Evening | None  # afterwards, if the fight was one of its scenes
    aftermath: scenes.Aftermath | None = None  # unless that scene was called off


class UnclearRescue(Struct, frozen=True):
    """A scene whose fight is to end with no winner, so a GM must say what became of the people."""

    evening: Evening


async def remove(visit: Visit, name: str) -> Combatant:
    fight = await fights.current(visit)
    combatant = combatant_named(fight, name)
    need_starter(visit, fight, "remove someone")
    await _take_out(visit, fight, combatant)
    return combatant


async def leave_other_fights(visit: Visit, sheets: Iterable[str]) -> list[Combatant]:
    """Take those of the sheets that the user controls out of other channels' fights."""
    held = await visit.records.each([Character], sheets)
    if not (own := [each.id for each in held if visit.controls(each)]):
        raise Refusal("Only a character's player or a GM can take them out of a fight.")
    if not (places := await fights.places_elsewhere(visit, own)):
        raise Refusal("They are no longer in that fight. Run your command again.")
    for place in places:
        if fight := await fights.load(visit, place.channel):
            await _take_out(visit, fight, fight.combatants[place.number])
    return places


async def _take_out(visit: Visit, fight: Fight, combatant: Combatant) -> None:
    if combatant.actions or not fight.can_be_hurt(combatant):
        await episodes.note_fight(visit, fight, [combatant])
    sheet = fight.remove(combatant)
    await fights.save(visit, fight)
    if sheet:
        await _release(visit, sheet)


async def end(
    visit: Visit, joined: int | None = None, *, saved: bool | None = None
) -> EndedFight | UnclearRescue:
    """End this channel's fight.

    A button gives how many had `joined`, and is only for a fight that is still decided.
    `saved` is a GM's answer for a scene that no side has won.
    """
    fight = await fights.current(visit)
    if joined is not None and (joined != fight.joined or not fight.decided()):
        raise Refusal("The fight has gone on since then. /init end ends it regardless.")
    evening, winner = await evenings.being_fought(visit), fight.winner()
    by_the_players = fight.by_bot and fight.decided()
    if not (by_the_players and evening and evening.member(visit.user)):
        (need_part if winner or by_the_players else need_starter)(visit, fight, "end it")
    fought = _was_fought(fight)
    if evening and fought and not (winner or by_the_players):
        visit.need_gm("end a scene that no side has won")
        if saved is None:
            return UnclearRescue(evening)
    rid, left = await _dissolve(visit, fight), await spoils.gather(visit, fight)
    await episodes.note_fight(visit, fight, fight.combatants.values())
    if evening is None:
        return EndedFight(fight, rid, left, None)
    if not fought:
        visit.records.put(evening := evening.called_off())
        return EndedFight(fight, rid, left, evening)
    # A plain name that is still standing leaves a fight with no winner, even if a side is beaten.
    won = fight.beaten() == ["aliens"] if winner or saved is None else saved
    aftermath = await scenes.after_fight(visit, evening, fight, left, won=won)
    return EndedFight(fight, rid, left, aftermath.after, aftermath)


def _was_fought(fight: Fight) -> bool:
    """Whether the party turned up, and then somebody acted or a side was beaten."""
    everyone = fight.combatants.values()
    turned_up = "party" in (*fight.countdown.sides, *(each.side for each in everyone))
    acted = fight.departed.actions or any(each.actions for each in everyone)
    return turned_up and bool(acted or fight.beaten())


async def abandon(visit: Visit) -> None:
    """End the fight of a channel that has been deleted. Nobody is there to undo that."""
    if fight := await fights.load(visit):
        await _dissolve(visit, fight)
        if evening := await evenings.being_fought(visit):
            visit.records.put(evening.called_off())
        visit.records.keep_out_of_the_journal()


async def break_off(visit: Visit) -> None:
    """End this channel's fight with no result, as when its evening is stopped."""
    fight = await fights.current(visit)
    await _dissolve(visit, fight)
    await episodes.note_fight(visit, fight, fight.combatants.values())


async def _dissolve(visit: Visit, fight: Fight) -> dict[ConditionRule, list[str]]:
    """Delete the fight's records. Returns each condition that ends, with those who had it."""
    ended: dict[ConditionRule, list[str]] = {}
    for each in fight.combatants.values():
        visit.records.delete(each)
        sheet = fight.sheet(each)
        for condition in (*(await _release(visit, sheet) if sheet else ()), *each.conditions):
            ended.setdefault(condition.rule, []).append(each.name)
    visit.records.delete(fight.countdown)
    if nudged := await visit.records.get(Nudged, fight.channel):
        visit.records.delete(nudged, undoable=False)
    return ended


async def _release(visit: Visit, sheet: Sheet) -> Conditions:
    """Delete a spawn, or end a character's conditions that aren't lasting, and return those."""
    over = tuple(each for each in sheet.conditions if not each.lasting)
    if isinstance(sheet, Spawn):
        visit.records.delete(sheet)
    elif over and not await fights.places_of(visit, [sheet.id]):
        visit.records.put(replace(sheet, conditions=lasting(sheet.conditions)))
        return over
    return ()
