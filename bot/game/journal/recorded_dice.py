"""The dice of one interaction, recorded for the log and replayable for Dumb Luck."""

from collections.abc import Iterable

from msgspec import Struct

from bot.rules import limits
from bot.rules.dice.pool import Pool
from bot.rules.dice.source import Dice
from bot.rules.refusal import Refusal


class Cast(Struct, frozen=True, array_like=True):
    """One throw of dice, with a label that says what it was for."""

    why: str
    sides: int
    faces: tuple[int, ...]
    fresh: bool  # False when it was kept from an earlier roll

    @property
    def step(self) -> str:
        """The label without whose turn it was, such as "pool"."""
        return self.why.partition(" @")[0]

    @property
    def turn(self) -> str:
        return self.why.partition(" @")[2]


class PoolNote(Struct, frozen=True, array_like=True):
    net: int
    size: int
    difficulty: int


class DiceLog(Struct, frozen=True):
    casts: list[Cast]
    pools: list[PoolNote]  # the user's own, for /stats


class RecordedDice:
    def __init__(self, source: Dice) -> None:
        # Dice rolled straight from the source leave no record, which keeps an alien's HP secret.
        self.source = source
        self.log = DiceLog([], [])
        self._faces = 0
        self._kept: dict[tuple[str, int], list[int]] = {}

    def roll(self, count: int, sides: int, why: str = "") -> list[int]:
        self._faces += count
        if self._faces > limits.FACES or len(self.log.casts) >= limits.THROWS:
            raise Refusal(
                f"The limit is {limits.FACES:,} dice in {limits.THROWS:,} throws for one command "
                "or tap, counting rerolls and explosions. Use fewer dice, or fewer rerolls."
            )
        old = self._take_kept(count, sides, why) if self._kept else []
        new = self.source.roll(count - len(old), sides, why) if len(old) < count else []
        if new:
            self.log.casts.append(Cast(why, sides, tuple(new), fresh=True))
        return old + new if old else new

    def _take_kept(self, count: int, sides: int, why: str) -> list[int]:
        kept = self._kept.get((why, sides), [])
        faces, kept[:count] = kept[:count], []
        if faces:
            self.log.casts.append(Cast(why, sides, tuple(faces), fresh=False))
        return faces

    def keep(self, casts: Iterable[Cast]) -> None:
        """Make these dice fall again just as they did, when their label is next asked for."""
        for cast in casts:
            self._kept.setdefault((cast.why, cast.sides), []).extend(cast.faces)

    def unused(self) -> list[Cast]:
        """Return the kept dice that nothing has asked for."""
        kept = self._kept.items()
        return [Cast(why, sides, tuple(faces), False) for (why, sides), faces in kept if faces]

    def note(self, pool: Pool) -> None:
        """Record a pool of the user's own, for /stats."""
        self.log.pools.append(PoolNote(pool.net, len(pool.faces), pool.difficulty))
