"""How much a game and its players may keep. Each commit is checked, so no command has to know."""

from collections import Counter

from bot.game.stored import SERVER_WIDE, ConditionDefinition, Definition, Macro, SharedMacro
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.sheets.sheet import Alien, Character, Spawn
from bot.store.directory import Directory
from bot.store.records import Kinds, Storable, Write, growth

_ALWAYS_ROOM_FOR = 1_024  # bytes, so that play goes on in a game that is full
_PART_OF_A_FIGHT = (Countdown.kind, Combatant.kind, Spawn.kind)
_PER_GAME: list[tuple[Kinds[Storable], int, str]] = [
    ((Character, Alien, ExpAlien), limits.SHEETS_PER_GAME, "characters and aliens in a game"),
    ((Definition,), limits.GEAR_PER_GAME, "kinds of home-made gear"),
    ((ConditionDefinition,), limits.CONDITIONS_PER_GAME, "home-made conditions"),
    ((SharedMacro,), limits.SHARED_MACROS, "shared macros"),
    ((Countdown,), limits.FIGHTS_PER_GAME, "fights at once"),
    ((Macro,), limits.MACROS_PER_SERVER, "macros on a server"),
]
_PER_PLAYER: list[tuple[Kinds[Storable], int, str]] = [
    ((Character,), limits.CHARACTERS_PER_PLAYER, "characters for one player"),
    ((Alien, ExpAlien), limits.ALIENS_PER_PLAYER, "aliens for one player"),
    ((Macro,), limits.MACROS_PER_PLAYER, "macros for one player"),
]


async def writes_by_game(visit: Visit, stamp: int | None) -> dict[int, list[Write]]:
    """Return the staged writes under the key of the game that keeps each, the caller's first.

    With no stamp they are an undo's, and keep their own.
    """
    found: dict[int, list[Write]] = {visit.caller.game: []}
    for each in (visit, *visit.besides):
        for write in await each.records.writes(stamp):
            game = visit.caller.server if write.after.kind in SERVER_WIDE else each.caller.game
            found.setdefault(game, []).append(write)
    return found


def log_bytes(visit: Visit, game: int) -> int:
    """Return the size at which a game's log loses its oldest entries."""
    return limits.SERVER_LOG_BYTES if _is_a_servers_own(visit, game) else limits.GAME_LOG_BYTES


def _is_a_servers_own(visit: Visit, game: int) -> bool:
    return visit.in_server and game == visit.caller.server


async def check(visit: Visit, writes: dict[int, list[Write]]) -> None:
    """Refuse writes that would take a game or a player past a limit, or further past it."""
    for game, its_writes in writes.items():
        directory = Directory(visit.database, game)
        most = limits.SERVER_BYTES if _is_a_servers_own(visit, game) else limits.GAME_BYTES
        await _check_size(directory, its_writes, most)
        if moved := list(filter(_changes_a_count, its_writes)):
            await _check_counts(directory, moved)


async def _check_size(directory: Directory, writes: list[Write], most: int) -> None:
    if growth(writes) <= _ALWAYS_ROOM_FOR:
        return
    # Even a game that is full has room for a fight.
    besides_fights = growth(each for each in writes if each.after.kind not in _PART_OF_A_FIGHT)
    if besides_fights > _ALWAYS_ROOM_FOR or await directory.count([Countdown]) > 1:
        limits.within_size(await directory.size() + growth(writes), most, "this game")


def _changes_a_count(write: Write) -> bool:
    before, after = write.before, write.after
    return (bool(before.body), before.owner) != (bool(after.body), after.owner)


async def _check_counts(directory: Directory, writes: list[Write]) -> None:
    for kinds, limit, what in _PER_GAME:
        if (added := _added_by_owner(writes, kinds).total()) > 0:
            limits.at_most(await directory.count(kinds) + added, limit, what)
    for kinds, limit, what in _PER_PLAYER:
        for owner, added in _added_by_owner(writes, kinds).items():
            if owner and added > 0:
                limits.at_most(await directory.count(kinds, owner) + added, limit, what)


def _added_by_owner(writes: list[Write], classes: Kinds[Storable]) -> Counter[str]:
    kinds, added = {cls.kind for cls in classes}, Counter[str]()
    for write in (each for each in writes if each.after.kind in kinds):
        added[write.before.owner] -= bool(write.before.body)
        added[write.after.owner] += bool(write.after.body)
    return added
