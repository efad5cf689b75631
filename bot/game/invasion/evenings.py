"""A channel's invasion: rolling it, starting its scenes, and counting who has been saved."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.campaign.party import Party
from bot.game.dice import checks
from bot.game.fight import fights, initiative
from bot.game.fight.initiative import Entrance
from bot.game.invasion import encounters
from bot.game.journal.replay import Done, RollIntent
from bot.game.stored import PastInvasions
from bot.game.visit import Visit
from bot.odds.encounters import Brief, Encounter
from bot.rules.fight.fight import Fight
from bot.rules.invasion.groups import of_species
from bot.rules.invasion.invasion import BOSS, CHECK, SKIRMISH, Danger, Evening, outline
from bot.rules.invasion.rolling import REMEMBERED, roll_invasion
from bot.rules.refusal import Refusal


async def here(visit: Visit) -> Evening | None:
    return await visit.records.get(Evening, visit.caller.channel)


async def named_on_button(visit: Visit, species: str) -> Evening:
    """Return this channel's invasion for a GM, refusing if it is no longer of that species."""
    visit.need_gm("run an invasion")
    evening = await here(visit)
    if evening is None or evening.invasion.species.name != species:
        raise Refusal("That invasion has been replaced. /alien invasion shows this channel's.")
    return evening


async def roll_or_resume(visit: Visit, danger: Danger | None) -> tuple[Evening, bool]:
    """Return this channel's unfinished invasion or else roll one, and whether it is new."""
    visit.need_server()
    visit.need_gm("run an invasion")
    evening = await here(visit)
    if evening is None or evening.over:
        return await roll(visit, danger or "fair", evening), True
    if danger and danger != evening.danger:
        visit.records.put(evening := replace(evening, danger=danger))
    return evening, False


async def roll(visit: Visit, danger: Danger, last: Evening | None) -> Evening:
    """Roll and store a new invasion, carrying over the people that `last` is owed XP for."""
    earlier = (await encounters.past_invasions(visit)).outlines
    invasion = roll_invasion(visit.dice.source, earlier)
    outlines = (*earlier, outline(invasion))[-REMEMBERED:]
    visit.records.put(PastInvasions(outlines=outlines), undoable=False)
    evening = Evening(visit.caller.channel, invasion, danger, owed=last.owed if last else 0)
    visit.records.put(evening)
    return evening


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


# Rulings. One of several players will nearly always make a check at 6.
_CHECK_DIFFICULTY = 8
_WARM_UP: dict[Danger, Danger] = {"easy": "easy", "fair": "easy", "deadly": "fair"}


class OpenedScene(Struct, frozen=True):
    evening: Evening
    encounter: Encounter
    entrances: list[Entrance]
    to_join: list[str]  # the players who are still to join it


async def _ready_for(visit: Visit, species: str, scene: int) -> Evening:
    """Return the invasion if this scene may start. Scenes may be skipped, but not repeated."""
    evening = await named_on_button(visit, species)
    if scene <= evening.scene:
        raise Refusal("That scene has been played or passed. /alien invasion shows what is left.")
    fight = await fights.load(visit)
    if fight and (evening.fighting or (fight.tick and scene != CHECK)):
        raise Refusal("End the fight here first, with its button or /init end.")
    return evening


async def start_check(visit: Visit, species: str) -> tuple[Evening, checks.Check]:
    evening = await _ready_for(visit, species, CHECK)
    scene = evening.invasion.check
    check = await checks.call(visit, checks.Called(scene.skill, _CHECK_DIFFICULTY))
    visit.records.put(evening := replace(evening, scene=CHECK, check=check.event))
    return evening, replace(check, intent=replace(check.intent, prize=scene.reveal))


async def brief(visit: Visit, species: str, scene: int) -> Brief:
    """Return what to tune a scene's fight to."""
    evening = await _ready_for(visit, species, scene)
    defenders, invasion = await encounters.defenders(visit), evening.invasion
    alien = of_species(visit.dice.source, invasion.species)
    if scene != BOSS:
        return Brief(
            defenders, visit.rules, _WARM_UP[evening.danger], replace(alien, conditions=())
        )
    grand = {stat: 2 * score if stat != "REF" else score for stat, score in alien.stats.items()}
    boss = replace(alien, name=invasion.boss.title, stats=grand)
    return Brief(defenders, visit.rules, evening.danger, replace(alien, conditions=()), boss=boss)


async def start_fight(
    visit: Visit, species: str, brief: Brief, encounter: Encounter
) -> OpenedScene:
    """Open a scene's fight, if the game hasn't moved on during the tuning."""
    scene = BOSS if brief.boss else SKIRMISH
    evening = replace(await _ready_for(visit, species, scene), scene=scene, fighting=True)
    fight, entrances = await initiative.fight_to_spawn_into(visit), []
    if scene == BOSS:
        evening = replace(evening, boss=fight.joined + 1)
    for place, squad in enumerate(encounter.squads):
        is_boss = scene == BOSS and place == 0
        entrances += initiative.bring_in(visit, fight, squad.alien, squad.count, unique=is_boss)
    fight.tuning = encounters.tuning_of(brief, encounter.squads)
    _arm(fight, evening)
    await fights.save(visit, fight)
    visit.records.put(evening)
    whom = await party.usual(visit)
    outside = [c for c in whom.members if not fight.holder(c)] if isinstance(whom, Party) else []
    return OpenedScene(evening, encounter, entrances, [c.owner for c in outside if c.standing])


def _arm(fight: Fight, evening: Evening) -> None:
    """Give the boss its weakness, if the party knows it and the boss is in this fight."""
    if evening.revealed and evening.fighting and evening.boss in fight.combatants:
        fight.update(evening.boss, weakness=evening.invasion.weakness)


async def reveal(visit: Visit, species: str) -> Evening:
    """Tell the party the weakness, when they have found it out some other way."""
    evening = await named_on_button(visit, species)
    if evening.revealed:
        raise Refusal("The party knows the weakness already.")
    return await _learn(visit, evening)


async def learn_from_a_roll(visit: Visit, done: Done) -> None:
    """Tell the party the weakness, if this interaction succeeded at the first scene's check."""
    roll = done.replay.intent if done.replay else None
    if isinstance(roll, RollIntent) and roll.check and any(p.net > 0 for p in visit.dice.log.pools):
        evening = await here(visit)
        if evening and evening.check == roll.check:
            await _learn(visit, evening)


async def _learn(visit: Visit, evening: Evening) -> Evening:
    """Store that the party knows the weakness, and give it to the boss.

    Every success is a write, so that undoing one leaves the weakness known from the others.
    """
    visit.records.put(known := replace(evening, revealed=True))
    if not evening.revealed and (fight := await fights.load(visit)):
        _arm(fight, known)
        await fights.save(visit, fight)
    return known
