"""A server's aliens. Each is known only to its creator and to GMs."""

from itertools import count, islice

from msgspec import Struct
from msgspec.structs import replace

from bot.game import edits, fights, initiative, roster
from bot.game.edits import Edits
from bot.game.table import Table
from bot.rules import aliens, creation, limits
from bot.rules.bestiary import READY_MADE
from bot.rules.exp.alien import ExpAlien
from bot.rules.fight import countdown
from bot.rules.names import find, fold, unknown
from bot.rules.refusal import Refusal
from bot.rules.sheet import Alien, Spawn
from bot.rules.skills import STATS

PAGE = 12


class Bestiary(Struct, frozen=True):
    aliens: list[Alien | ExpAlien]
    page: int
    total: int


def is_ready_made(alien: Alien | ExpAlien) -> bool:
    return any(alien is each for each in READY_MADE)


async def known(table: Table, name: str) -> Alien | ExpAlien | None:
    """A saved one, a ready-made one, or one in this channel's fight. Others' don't exist."""
    saved = await _type_named(table, name)
    if saved and not is_ready_made(saved):
        return saved
    combatant = find(name, await roster.combatants(table))
    spawn = await table.records.get(Spawn, combatant.sheet or "") if combatant else None
    return spawn if spawn and table.controls(spawn) else saved


async def _type_named(table: Table, name: str) -> Alien | ExpAlien | None:
    saved = await table.records.named(roster.ALIENS, name)
    return saved if saved and table.controls(saved) else find(name, READY_MADE)


async def not_known(table: Table, name: str) -> Refusal:
    names = await table.directory.names(roster.ALIENS, table.own_only)
    names += [each.name for each in READY_MADE]
    return unknown("alien of yours", name, names, "/alien list shows them.")


async def look_up(table: Table, name: str) -> Alien | ExpAlien:
    table.need_server()
    alien = await known(table, name)
    if alien is None:
        raise await not_known(table, name)
    check_may_read(table, alien)
    return alien


def check_may_read(table: Table, alien: Alien | ExpAlien) -> None:
    if is_ready_made(alien):
        table.need_gm("read or change a ready-made alien's sheet")


def _with_rolled_hp(table: Table, alien: Alien) -> Alien:
    hp = sum(table.dice.source.roll(creation.hp_dice(alien.stats, table.rules), 10))
    return replace(alien, hp=hp, max_hp=hp)


async def create(table: Table, name: str, given: Edits) -> Alien:
    """Whatever isn't given is rolled to suit what is."""
    table.need_server()
    name = await roster.free_name(table, name)
    await roster.check_room(table, Alien, table.user)
    dice = table.dice.source
    rolled = Alien(
        id=table.new_id(),
        name=name,
        owner=table.user,
        stats=dict(zip(STATS, creation.roll_scores(dice), strict=True)),
        hp=1,
        max_hp=1,
        concept=aliens.roll_description(dice),
        attacks=(aliens.choose(dice, aliens.NATURAL_ATTACKS),),
    )
    alien = await edits.apply(table, rolled, given)
    if given.skills is None:
        skills = aliens.roll_skills(dice, alien.stats, alien.weapons[:-1], table.rules)
        alien = replace(alien, skills=skills)
    if given.max_hp is None:
        alien = _with_rolled_hp(table, alien)
    table.records.put(alien)
    return alien


async def edit(table: Table, name: str, changes: Edits) -> Alien:
    """Editing a ready-made alien saves this server's own version of it."""
    alien = await look_up(table, name)
    if isinstance(alien, ExpAlien):
        raise Refusal(
            f"{alien.name} is an EXP alien. Delete it, and roll another with /alien table."
        )
    if is_ready_made(alien):
        await roster.free_name(table, changes.name or alien.name)
        await roster.check_room(table, Alien, table.user)
        alien = replace(_with_rolled_hp(table, alien), id=table.new_id(), owner=table.user)
        table.records.put(alien)
    return await edits.save(table, alien, changes)


async def page(table: Table, number: int) -> Bestiary:
    table.need_server()
    owner = table.own_only
    own, exp = [await table.directory.count([cls], owner) for cls in roster.ALIENS]
    number = max(0, min(number, (own + exp - 1) // PAGE))
    skip = number * PAGE
    shown: list[Alien | ExpAlien] = [*await table.records.every(Alien, PAGE, skip, owner)]
    shown += await table.records.every(ExpAlien, PAGE - len(shown), max(0, skip - own), owner)
    return Bestiary(shown, number, own + exp)


async def to_delete(table: Table, name: str) -> Alien | ExpAlien:
    alien = await _type_named(table, name)
    # Outside a server there may still be an EXP alien that the user saved there.
    if not isinstance(alien, ExpAlien):
        table.need_server()
    if alien is None:
        raise await not_known(table, name)
    if is_ready_made(alien):
        raise Refusal(f"{alien.name} is ready-made, and is on every server for good.")
    return alien


async def delete(table: Table, key: str) -> Alien | ExpAlien:
    for alien in await table.records.each(roster.ALIENS, [key]):
        if table.controls(alien):
            table.records.delete(alien)
            return alien
    raise Refusal("That alien is already gone, or isn't yours.")


async def spawn(
    table: Table, name: str, number: int, *, shared_die: bool
) -> list[initiative.Entrance]:
    """With no fight here, this starts one that waits for the players to join."""
    battle = await fights.load(table) or initiative.new_battle(table)
    initiative.need_starter(table, battle, "spawn aliens into it")
    alien = await _type_named(table, name)
    if alien is None:
        raise await not_known(table, name)
    if isinstance(alien, ExpAlien):
        raise Refusal(f"{alien.name} is from EXP, a different game. Make one with /alien create.")
    limits.at_most(len(battle.combatants) + number, limits.COMBATANTS, "combatants in a fight")

    taken = {fold(each.name) for each in battle.combatants.values()}
    stem = alien.name[: limits.NAME - 4].rstrip()
    free = (f"{stem} {n}" for n in count(1) if fold(f"{stem} {n}") not in taken)
    horde = battle.joined + 1 if shared_die else 0
    entrances: list[initiative.Entrance] = []
    for copy_name in islice(free, number):
        fresh = replace(alien, hp=alien.max_hp, status="awake")
        if is_ready_made(alien):
            fresh = _with_rolled_hp(table, fresh)
        copy = initiative.spawn_of(table, battle, fresh, copy_name)
        shown = entrances[0].count if shared_die and entrances else countdown.roll_count(table.dice)
        countdown.enlist(battle, copy_name, table.user, shown, copy, horde)
        entrances.append(initiative.Entrance(copy_name, shown, rolled=True))
    await initiative.save_tracker(table, battle)
    return entrances
