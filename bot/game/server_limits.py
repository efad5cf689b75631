"""How much a server and its players may keep. Each commit is checked, so no command has to know.

A server's games share its limits. Guest games, which none of the server's GMs started, have half
of each limit between them.
"""

from collections import Counter

from bot.game.context import Context
from bot.game.games.stored import MadeAlien, MadeCharacter
from bot.game.games.writing import Batch, growth
from bot.game.stored import ConditionDefinition, Definition, Macro
from bot.rules import limits
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.state import Countdown
from bot.rules.sheets.sheet import Alien, Character
from bot.store.games import AcrossGames, Tally
from bot.store.records import Kinds, Storable, Write

_ALWAYS_ROOM_FOR = 1_024  # bytes, so that play goes on in a server that is full
_GUESTS = "the games that none of this server's GMs started"
_PER_SERVER: list[tuple[Kinds[Storable], int, str]] = [
    ((Character, Alien, ExpAlien), limits.SHEETS_PER_SERVER, "characters and aliens"),
    ((Definition,), limits.GEAR_PER_SERVER, "kinds of home-made gear"),
    ((ConditionDefinition,), limits.CONDITIONS_PER_SERVER, "home-made conditions"),
    ((Macro,), limits.MACROS_PER_SERVER, "macros"),
    ((Countdown,), limits.FIGHTS_PER_SERVER, "fights at once"),
]
# The records, and what stands for them in a guest game.
_PER_PLAYER: list[tuple[Kinds[Storable], Kinds[Storable], int, str]] = [
    ((Character,), (MadeCharacter,), limits.CHARACTERS_PER_PLAYER, "characters"),
    ((Alien, ExpAlien), (MadeAlien,), limits.ALIENS_PER_PLAYER, "aliens"),
    ((Macro,), (), limits.MACROS_PER_PLAYER, "macros"),
]


async def check(ctx: Context, batches: list[Batch], *, undoing: bool) -> None:
    """An undo may pass a limit, except in a guest game, where it could be done to take more."""
    if undoing and not batches[0].guest:
        return
    across = AcrossGames(ctx.database, ctx.caller.server)
    grown = Tally(*(sum(growth(b.writes) for b in batches if b.guest == g) for g in (False, True)))
    if max(grown) > _ALWAYS_ROOM_FOR:
        held, limit = await across.bytes(), limits.SERVER_BYTES
        if grown.guests > 0:
            limits.within_size(held.guests + grown.guests, limit // 2, _GUESTS)
        limits.within_size(_total(held, grown, limit), limit, "a server")
    moved = [Batch(b.game, list(filter(_changes_a_count, b.writes))) for b in batches]
    if any(batch.writes for batch in moved):
        await _check_counts(ctx, across, moved)
        if moved[0].guest and not undoing:
            await _check_owners(ctx, moved[0])


def _changes_a_count(write: Write) -> bool:
    before, after = write.before, write.after
    return (bool(before.body), before.owner) != (bool(after.body), after.owner)


async def _check_counts(ctx: Context, across: AcrossGames, batches: list[Batch]) -> None:
    for kinds, limit, what in _PER_SERVER:
        added = Tally(*(_added(batches, kinds, guest=g).total() for g in (False, True)))
        if max(added) > 0:
            check_room(await across.count(kinds), added, limit, what)
    everywhere = ", in all of a server's games" if ctx.games.games else ""
    for kinds, marks, limit, what in _PER_PLAYER:
        gains = _added(batches, kinds, guest=False)
        gains.update(_added(batches, marks, guest=True))
        for owner, gain in gains.items():
            if owner and gain > 0:
                held = (await across.count(kinds, owner)).hosts
                held += (await across.count(marks, owner)).guests
                limits.at_most(held + gain, limit, f"{what} for one player{everywhere}")


async def _check_owners(ctx: Context, batch: Batch) -> None:
    """In a guest game, several makers could all hand their sheets to the same player."""
    for kinds, _, limit, what in _PER_PLAYER:
        for owner, gain in _added([batch], kinds, guest=True).items():
            if owner and gain > 0:
                held = await ctx.directory.count(kinds, owner)
                limits.at_most(held + gain, limit, f"{what} for one player")


def check_room(held: Tally, added: Tally, limit: int, what: str) -> None:
    if added.guests > 0:
        limits.at_most(held.guests + added.guests, limit // 2, f"{what} for {_GUESTS}")
    if sum(added) > 0:
        limits.at_most(_total(held, added, limit), limit, f"{what} on a server")


def _total(held: Tally, added: Tally, limit: int) -> int:
    """However guests came to pass their half, the other half is not theirs to take."""
    return held.hosts + added.hosts + min(held.guests + added.guests, limit // 2)


def _added(batches: list[Batch], classes: Kinds[Storable], *, guest: bool) -> Counter[str]:
    """By owner."""
    kinds, added = {cls.kind for cls in classes}, Counter[str]()
    for write in (w for batch in batches if batch.guest == guest for w in batch.writes):
        if write.after.kind in kinds:
            added[write.before.owner] -= bool(write.before.body)
            added[write.after.owner] += bool(write.after.body)
    return added
