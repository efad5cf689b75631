"""EXP aliens: generating, saving and attacking with them."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.game.journal.replay import NOTHING_MORE, Done, ExpIntent, Replay, replay_of
from bot.game.sheets import aliens, roster
from bot.game.visit import Visit
from bot.rules.exp_aliens import attack as kilo
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.exp_aliens.attack_table import AttackTable, natural_table
from bot.rules.exp_aliens.generation import Given, generate
from bot.rules.names import clean_name, find, similar
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Alien


class Tabled(Struct, frozen=True):
    alien: ExpAlien
    saved: bool
    similar: list[str] = []  # saved aliens that a new name may have been meant for
    done: Done = NOTHING_MORE


class Borrowed(Struct, frozen=True):
    """An Alien Attack!!! alien's table, with its REF read as DEX."""

    alien: Alien
    level: int
    figures: AttackTable


async def attack_table(visit: Visit, name: str | None, given: Given) -> Tabled | Borrowed:
    """Return the attack table of a known alien, or else generate an unsaved EXP alien."""
    found = await aliens.known(visit, name) if name else None
    if found and aliens.is_ready_made(found) and not visit.gm:
        found = None
    if found is None:
        name = clean_name(name) if name else None
        alien = generate(visit.dice.source, given, key=visit.new_id(), owner=visit.user, name=name)
        done = Done(Replay(visit.user, ExpIntent(alien)))
        known = await visit.directory.names(roster.ALIENS, visit.own_only) if name else []
        return Tabled(alien, saved=False, similar=similar(name or "", known), done=done)

    extra = [option for option, value in asdict(given).items() if value is not None]
    if isinstance(found, Alien) and extra in ([], ["level"]):
        level, stats = given.level or 1, found.stats
        return Borrowed(
            found, level, natural_table(level, stats["STR"], stats["REF"], stats["INT"])
        )
    if extra or isinstance(found, Alien):
        raise Refusal(
            f"{found.name} is saved, so {extra[-1]} can't be given. Leave it out to look it up, "
            "or use a new name."
        )
    return Tabled(found, saved=True)


async def unsaved(visit: Visit, event: int) -> ExpAlien:
    """Return the alien that the user generated in interaction `event`, unless it is saved."""
    intent = replay_of(await visit.own_entry(event)).intent
    assert isinstance(intent, ExpIntent)
    if await visit.records.get(ExpAlien, intent.alien.id):
        raise Refusal("That alien is already saved.")
    return intent.alien


async def save(visit: Visit, alien: ExpAlien, name: str) -> Tabled:
    alien = replace(alien, name=await roster.free_name(visit, name))
    visit.records.put(alien)
    return Tabled(alien, saved=True)


async def attack(visit: Visit, name: str, given: kilo.Circumstances) -> kilo.KiloAttack:
    alien, fighter = await aliens.known(visit, name), find(name, await roster.combatants(visit))
    if not isinstance(alien, ExpAlien):
        if not (alien or fighter):
            raise await aliens.not_known(visit, name)
        first = "" if fighter else "bring it into a fight with /alien spawn, and then "
        raise Refusal(
            f"This command is for aliens from EXP, a different game. For {clean_name(name)}, "
            f"{first}use /attack with it as the attacker."
        )
    return kilo.attack(visit.dice, alien, given)
