"""A channel's invasion: rolling it, who may run it, and what the party knows and is owed."""

from msgspec.structs import replace

from bot.game.campaign import episodes
from bot.game.fight import fights
from bot.game.invasion import encounters
from bot.game.stored import PastInvasions
from bot.game.visit import Visit
from bot.rules.campaign.challenge import Challenge
from bot.rules.fight.fight import Fight
from bot.rules.invasion.invasion import Danger, Evening, outline
from bot.rules.invasion.rolling import REMEMBERED, roll_invasion
from bot.rules.refusal import Refusal

_EPISODES_SKIPPED = 10  # whose places and motives a new invasion doesn't repeat


async def here(visit: Visit) -> Evening | None:
    return await visit.records.get(Evening, visit.caller.channel)


async def on_button(visit: Visit, token: int) -> Evening:
    """Return this channel's invasion, refusing if the token is another's."""
    evening = await here(visit)
    if evening is None or evening.token != token:
        raise Refusal("That invasion has been replaced, so nothing changed.")
    return evening


async def for_a_gm(visit: Visit, token: int) -> Evening:
    visit.need_gm("run an invasion")
    return await on_button(visit, token)


async def roll_or_resume(visit: Visit, danger: Danger | None) -> tuple[Evening, bool]:
    """Return this channel's unfinished invasion or else roll one, and whether it is new."""
    visit.need_game()
    visit.need_gm("run an invasion")
    evening = await here(visit)
    if evening is None or evening.over:
        return await roll(visit, danger or "fair"), True
    return with_danger(visit, evening, danger), False


def with_danger(visit: Visit, evening: Evening, danger: Danger | None) -> Evening:
    """Set the danger of the fights that are still to come, if one is given."""
    if danger and danger != evening.danger:
        visit.need_gm("change the danger")
        visit.records.put(evening := replace(evening, danger=danger))
    return evening


async def roll(visit: Visit, danger: Danger, *, by_bot: bool = False) -> Evening:
    """Roll and store a new invasion, carrying over the people that the last is owed XP for."""
    last, rolled = await here(visit), (await encounters.past_invasions(visit)).outlines
    recent = (await episodes.newest_first(visit))[:_EPISODES_SKIPPED]
    played = [each.outline for each in reversed(recent) if each.outline]
    earlier = [*(each for each in rolled if each not in played), *played]
    invasion = roll_invasion(visit.dice.source, earlier, await episodes.take_the_sequel(visit))
    outlines = (*rolled, outline(invasion))[-REMEMBERED:]
    visit.records.put(PastInvasions(outlines=outlines), undoable=False)
    owed = last.owed if last else 0
    token = visit.caller.event % 10**9  # short enough for a button, and for JSON editors
    evening = Evening(visit.caller.channel, invasion, danger, token, owed=owed, by_bot=by_bot)
    visit.records.put(evening)
    await drop_its_challenge(visit)
    return evening


async def drop_its_challenge(visit: Visit) -> None:
    """Delete any challenge here that is a scene, because the invasion has moved on without it."""
    challenge = await visit.records.get(Challenge, visit.caller.channel)
    if challenge and challenge.is_scene:
        visit.records.delete(challenge)


async def being_fought(visit: Visit) -> Evening | None:
    """Return the invasion, if this channel's fight is one of its scenes."""
    evening = await here(visit)
    return evening if evening and evening.fighting else None


async def people_owed_for(visit: Visit) -> int:
    """Return how many people have been saved here and not yet paid for in XP."""
    evening = await here(visit)
    return evening.owed if evening else 0


async def mark_paid(visit: Visit, people: int) -> None:
    """Clear the people that the invasion is owed XP for, if a wrap-up has paid for any."""
    if (evening := await here(visit)) and evening.owed and people:
        visit.records.put(replace(evening, owed=0))


def arm(fight: Fight, evening: Evening) -> None:
    """Give the boss its weakness, if the party knows it and the boss is in this fight."""
    if evening.revealed and evening.fighting and evening.boss in fight.combatants:
        fight.update(evening.boss, weakness=evening.invasion.weakness)


async def reveal(visit: Visit, token: int) -> Evening:
    """Tell the party the weakness, when they have found it out some other way."""
    evening = await for_a_gm(visit, token)
    if evening.revealed:
        raise Refusal("The party knows the weakness already.")
    visit.records.put(known := replace(evening, revealed=True))
    if fight := await fights.load(visit):
        arm(fight, known)
        await fights.save(visit, fight)
    return known
