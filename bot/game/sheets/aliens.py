"""A server's aliens. Each is known only to its creator and to GMs."""

from msgspec.structs import asdict, replace

from bot.game.campaign import episodes
from bot.game.sheets import edits, roster
from bot.game.sheets.edits import Edits
from bot.game.visit import Visit
from bot.rules.dice.source import choose
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.conditions import lasting
from bot.rules.invasion.groups import as_boss, of_species, toughened
from bot.rules.invasion.invasion import Evening
from bot.rules.names import find, fold, unknown
from bot.rules.refusal import Refusal
from bot.rules.sheets import aliens, creation
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.sheet import Alien, Spawn
from bot.rules.sheets.skills import STATS

_MINION_DAMAGE, _BOSS_DAMAGE = 12.5, 24.5  # which come to 2d10 and 4d10


def is_ready_made(alien: Alien | ExpAlien) -> bool:
    return any(alien is each for each in READY_MADE)


async def known(visit: Visit, name: str) -> Alien | ExpAlien | None:
    """Return the named alien: one in this channel's fight, a saved one, or a ready-made one.

    Other users' aliens are treated as if they didn't exist.
    """
    combatant = find(name, await roster.combatants(visit))
    spawn = await visit.records.get(Spawn, combatant.sheet or "") if combatant else None
    return spawn if spawn and visit.controls(spawn) else await _type_named(visit, name)


async def _type_named(visit: Visit, name: str) -> Alien | ExpAlien | None:
    """Return the saved alien of that name if the user controls it, or else a ready-made one."""
    saved = await visit.records.named(roster.ALIENS if visit.has_game else [ExpAlien], name)
    return saved if saved and visit.controls(saved) else find(name, READY_MADE)


async def to_spawn(visit: Visit, name: str) -> Alien | ExpAlien | None:
    """Return the alien to spawn for a name: a saved or ready-made one, or an invasion's.

    Only the spawner's own alien, or a GM's, takes the place of a ready-made one.
    """
    saved, ready = await _type_named(visit, name), find(name, READY_MADE)
    replaces = isinstance(saved, Alien) and (saved.owner == visit.user or saved.by_gm)
    return saved if replaces else ready or saved or await _villain_named(visit, name)


async def _villain_named(visit: Visit, name: str) -> Alien | None:
    """Return one of the species or the boss of an episode, or for a GM of the invasion here.

    It has HP by the book, and attacks like a Grey's or, as a boss, like a Brute's.
    """
    villains = await episodes.villains_named(visit, name)
    evening = await visit.records.get(Evening, visit.caller.channel) if visit.gm else None
    if evening and fold(name) in map(fold, episodes.names_of(own := evening.invasion.villains)):
        villains = own
    if villains is None:
        return None
    alien = of_species(visit.dice.source, villains.species)
    is_boss = fold(name) == fold(villains.boss)
    alien = with_rolled_hp(visit, as_boss(alien, villains.boss) if is_boss else alien)
    return toughened(alien, alien.hp, _BOSS_DAMAGE if is_boss else _MINION_DAMAGE, tricks=True)


async def picked(visit: Visit, value: str) -> Alien | ExpAlien | None:
    """Return the alien that was picked from the list.

    `value` is a saved alien's id or a ready-made one's name, which tells two of the same name
    apart.
    """
    saved = await visit.records.get(Alien, value)
    return saved if saved and visit.controls(saved) else find(value, READY_MADE)


async def not_known(visit: Visit, name: str) -> Refusal:
    """Return the refusal for an unknown alien, suggesting names that the user may know."""
    names = await visit.directory.names(roster.ALIENS, visit.own_only)
    names += [each.name for each in READY_MADE]
    return unknown("alien of yours", name, names, "/alien list shows them.")


async def look_up(visit: Visit, name: str) -> Alien | ExpAlien:
    """Return the named alien, refusing if it is unknown or the user may not read it."""
    visit.need_game()
    alien = await known(visit, name)
    if alien is None:
        raise await not_known(visit, name)
    check_may_read(visit, alien)
    return alien


def of_this_game(alien: Alien | ExpAlien) -> Alien:
    """Return the alien, refusing one from EXP."""
    if isinstance(alien, ExpAlien):
        raise Refusal(f"{alien.name} is from EXP, a different game. Make one with /alien create.")
    return alien


def check_may_read(visit: Visit, alien: Alien | ExpAlien) -> None:
    if is_ready_made(alien):
        visit.need_gm("read or change a ready-made alien's sheet")


def with_rolled_hp(visit: Visit, alien: Alien) -> Alien:
    hp = sum(visit.dice.source.roll(creation.hp_dice(alien.stats, visit.rules), 10))
    return replace(alien, hp=hp, max_hp=hp)


async def create(visit: Visit, name: str, given: Edits) -> Alien:
    """Store a new alien. Whatever isn't given is rolled to suit what is."""
    visit.need_game()
    name = await roster.free_name(visit, name)
    dice, given = visit.dice.source, given.with_typed_hp()
    rolled = Alien(
        id=visit.new_id(),
        name=name,
        owner=visit.user,
        stats=dict(zip(STATS, creation.roll_scores(dice), strict=True)),
        hp=1,
        max_hp=1,
        concept=aliens.roll_description(dice),
        attacks=(choose(dice, aliens.NATURAL_ATTACKS),),
        by_gm=visit.gm,
    )
    rolled = rolled if given.attacks is None else replace(rolled, attacks=())
    alien = await edits.apply(visit, rolled, given)
    if given.attacks is None and any(item.weapon for item in alien.gear):
        alien = replace(alien, attacks=())
    elif given.attacks is None and given.powers is None:
        alien = aliens.with_talents(dice, alien)
    if given.skills is None:
        skills = aliens.roll_skills(dice, alien.stats, alien.weapons[:-1], visit.rules)
        alien = replace(alien, skills=skills)
    if given.max_hp is None:
        alien = with_rolled_hp(visit, alien)
    visit.records.put(alien)
    return alien


async def edit(visit: Visit, name: str, changes: Edits) -> Alien:
    """Edit the named alien. Editing a ready-made one saves this server's own version of it."""
    alien = await look_up(visit, name)
    if isinstance(alien, ExpAlien):
        raise Refusal(
            f"{alien.name} is an EXP alien. Delete it, and roll another with /alien table."
        )
    if is_ready_made(alien):
        await roster.free_name(visit, changes.name or alien.name)
        alien = await edits.apply(visit, alien, Edits(stats=changes.stats))
        alien = replace(
            with_rolled_hp(visit, alien), id=visit.new_id(), owner=visit.user, by_gm=True
        )
        visit.records.put(alien)
    return await edits.save(visit, alien, changes)


async def to_delete(visit: Visit, name: str) -> Alien | ExpAlien:
    """Return the named alien, refusing if the user can't delete it."""
    alien = await _type_named(visit, name)
    # Outside a server there may still be an EXP alien that the user saved there.
    if not isinstance(alien, ExpAlien):
        visit.need_game()
    if alien is None:
        raise await not_known(visit, name)
    if is_ready_made(alien):
        raise Refusal(f"{alien.name} is ready-made, and is on every server for good.")
    return alien


async def delete(visit: Visit, key: str) -> Alien | ExpAlien:
    for alien in await visit.records.each(roster.ALIENS, [key]):
        if visit.controls(alien):
            visit.records.delete(alien)
            return alien
    raise Refusal("That alien is already gone, or isn't yours.")


def copy_of(visit: Visit, alien: Alien, name: str, number: int) -> Spawn:
    """Return a fresh spawn, so that editing or deleting the type leaves a running fight alone."""
    alien = with_rolled_hp(visit, alien) if is_ready_made(alien) else alien
    copy = replace(Spawn(**asdict(alien)), id=visit.new_id(number), name=name, owner=visit.user)
    powers = lasting(alien.conditions)
    return replace(copy, hp=alien.max_hp, dead=False, conditions=powers, notes="", by_gm=False)
