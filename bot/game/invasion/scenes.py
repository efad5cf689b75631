"""Starting an invasion's scenes, and revealing its weakness."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.context import Context
from bot.game.dice import checks
from bot.game.fight import fights, spawning
from bot.game.fight.initiative import Entrance
from bot.game.invasion import encounters, evenings
from bot.odds.encounters import Brief, Encounter
from bot.rules.fight.fight import Fight
from bot.rules.invasion.groups import of_species
from bot.rules.invasion.invasion import BOSS, CHECK, SKIRMISH, Danger, Evening
from bot.rules.names import find
from bot.rules.refusal import Refusal

# Rulings. One of several players will nearly always make a check at 6.
_CHECK_DIFFICULTY = 8
_WARM_UP: dict[Danger, Danger] = {"easy": "easy", "fair": "easy", "deadly": "fair"}


class OpenedScene(Struct, frozen=True):
    evening: Evening
    encounter: Encounter
    entrances: list[Entrance]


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
    party, invasion = await encounters.defenders(ctx), evening.invasion
    alien = of_species(ctx.dice.source, invasion.species)
    if scene != BOSS:
        return Brief(party, ctx.rules, _WARM_UP[evening.danger], replace(alien, conditions=()))
    grand = {stat: 2 * score if stat != "REF" else score for stat, score in alien.stats.items()}
    boss = replace(alien, name=invasion.boss.title, stats=grand)
    return Brief(party, ctx.rules, evening.danger, replace(alien, conditions=()), boss=boss)


async def start_fight(
    ctx: Context, species: str, brief: Brief, encounter: Encounter
) -> OpenedScene:
    """The game may have moved on while the encounter was tuned, so it is checked again."""
    scene = BOSS if brief.boss else SKIRMISH
    evening = replace(await _ready_for(ctx, species, scene), scene=scene, fighting=True)
    fight, entrances = await spawning.fight_to_spawn_into(ctx), []
    for place, squad in enumerate(encounter.squads):
        is_boss = scene == BOSS and place == 0
        entrances += spawning.bring_in(ctx, fight, squad.alien, squad.count, unique=is_boss)
    _arm(fight, evening)
    await fights.save(ctx, fight)
    ctx.records.put(evening)
    return OpenedScene(evening, encounter, entrances)


def _arm(fight: Fight, evening: Evening) -> None:
    boss = find(evening.invasion.boss.title, fight.combatants.values())
    if boss and evening.revealed and evening.scene == BOSS and evening.fighting:
        fight.update(boss.number, weakness=evening.invasion.weakness)


async def reveal(ctx: Context, species: str) -> Evening:
    """For when the party finds it out some other way."""
    evening = await evenings.named_on_button(ctx, species)
    stored = await evenings.here(ctx)
    if stored and stored.revealed:
        raise Refusal("The party knows the weakness already.")
    ctx.records.put(evening := replace(evening, revealed=True))
    if fight := await fights.load(ctx):
        _arm(fight, evening)
        await fights.save(ctx, fight)
    return evening
