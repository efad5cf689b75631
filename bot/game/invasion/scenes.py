"""Starting an invasion's scenes, and revealing its weakness."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.campaign.party import Party
from bot.game.context import Context
from bot.game.dice import checks
from bot.game.fight import fights, spawning
from bot.game.fight.initiative import Entrance
from bot.game.invasion import encounters, evenings, retuning
from bot.game.journal.replay import Done, RollIntent
from bot.odds.encounters import Brief, Encounter
from bot.rules.fight.fight import Fight
from bot.rules.invasion.groups import of_species
from bot.rules.invasion.invasion import BOSS, CHECK, SKIRMISH, Danger, Evening
from bot.rules.refusal import Refusal

# Rulings. One of several players will nearly always make a check at 6.
_CHECK_DIFFICULTY = 8
_WARM_UP: dict[Danger, Danger] = {"easy": "easy", "fair": "easy", "deadly": "fair"}


class OpenedScene(Struct, frozen=True):
    evening: Evening
    encounter: Encounter
    entrances: list[Entrance]
    to_join: list[str]  # the players who are still to join it


async def _ready_for(ctx: Context, species: str, scene: int) -> Evening:
    """Scenes may be skipped, but each is played once."""
    evening = await evenings.named_on_button(ctx, species)
    if scene <= evening.scene:
        raise Refusal("That scene has been played or passed. /alien invasion shows what is left.")
    fight = await fights.load(ctx)
    if fight and (evening.fighting or (fight.tick and scene != CHECK)):
        raise Refusal("End the fight here first, with its button or /init end.")
    return evening


async def start_check(ctx: Context, species: str) -> tuple[Evening, checks.Check]:
    evening = await _ready_for(ctx, species, CHECK)
    scene = evening.invasion.check
    check = await checks.call(ctx, checks.Called(scene.skill, _CHECK_DIFFICULTY))
    ctx.records.put(evening := replace(evening, scene=CHECK, check=check.event))
    return evening, replace(check, intent=replace(check.intent, prize=scene.reveal))


async def brief(ctx: Context, species: str, scene: int) -> Brief:
    evening = await _ready_for(ctx, species, scene)
    defenders, invasion = await encounters.defenders(ctx), evening.invasion
    alien = of_species(ctx.dice.source, invasion.species)
    if scene != BOSS:
        return Brief(defenders, ctx.rules, _WARM_UP[evening.danger], replace(alien, conditions=()))
    grand = {stat: 2 * score if stat != "REF" else score for stat, score in alien.stats.items()}
    boss = replace(alien, name=invasion.boss.title, stats=grand)
    return Brief(defenders, ctx.rules, evening.danger, replace(alien, conditions=()), boss=boss)


async def start_fight(
    ctx: Context, species: str, brief: Brief, encounter: Encounter
) -> OpenedScene:
    """Open a scene's fight, if the game hasn't moved on during the tuning."""
    scene = BOSS if brief.boss else SKIRMISH
    evening = replace(await _ready_for(ctx, species, scene), scene=scene, fighting=True)
    fight, entrances = await spawning.fight_to_spawn_into(ctx), []
    if scene == BOSS:
        evening = replace(evening, boss=fight.joined + 1)
    for place, squad in enumerate(encounter.squads):
        is_boss = scene == BOSS and place == 0
        entrances += spawning.bring_in(ctx, fight, squad.alien, squad.count, unique=is_boss)
    fight.tuning = retuning.tuning_of(brief, encounter.squads)
    _arm(fight, evening)
    await fights.save(ctx, fight)
    ctx.records.put(evening)
    whom = await party.usual(ctx)
    outside = [c for c in whom.members if not fight.holder(c)] if isinstance(whom, Party) else []
    return OpenedScene(evening, encounter, entrances, [c.owner for c in outside if c.standing])


def _arm(fight: Fight, evening: Evening) -> None:
    """Give the boss its weakness, if the party knows it and the boss is in this fight."""
    if evening.revealed and evening.fighting and evening.boss in fight.combatants:
        fight.update(evening.boss, weakness=evening.invasion.weakness)


async def reveal(ctx: Context, species: str) -> Evening:
    """Tell the party the weakness, when they have found it out some other way."""
    evening = await evenings.named_on_button(ctx, species)
    if evening.revealed:
        raise Refusal("The party knows the weakness already.")
    return await _learn(ctx, evening)


async def learn_from_a_roll(ctx: Context, done: Done) -> None:
    """Tell the party the weakness, if this interaction succeeded at the first scene's check."""
    roll = done.replay.intent if done.replay else None
    if isinstance(roll, RollIntent) and roll.check and any(p.net > 0 for p in ctx.dice.log.pools):
        evening = await evenings.here(ctx)
        if evening and evening.check == roll.check:
            await _learn(ctx, evening)


async def _learn(ctx: Context, evening: Evening) -> Evening:
    """Every success is a write, so that undoing one leaves the weakness known from the others."""
    ctx.records.put(known := replace(evening, revealed=True))
    if not evening.revealed and (fight := await fights.load(ctx)):
        _arm(fight, known)
        await fights.save(ctx, fight)
    return known
