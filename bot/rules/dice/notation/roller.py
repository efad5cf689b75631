"""Rolling what was read. Results keep every face."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules import limits
from bot.rules.dice.notation.terms import Roll, Term, Throw, evaluate
from bot.rules.dice.pool import Pool, read_pool
from bot.rules.dice.source import Dice
from bot.rules.refusal import Refusal


class Thrown(Struct, gc=False):
    """The dice of one throw. The mappings are by position, and hold only the unusual dice."""

    throw: Throw
    values: list[int]
    rerolled: dict[int, list[int]]  # faces that were thrown away, or replaced by a min or max
    exploded: dict[int, list[int]]  # faces that make up the value
    dropped: list[int]

    def kept_faces(self) -> list[int]:
        if not (self.exploded or self.dropped):
            return self.values
        dropped = set(self.dropped)
        return [
            face
            for at, value in enumerate(self.values)
            if at not in dropped
            for face in self.exploded.get(at, (value,))
        ]


class Rolled(Struct, frozen=True, gc=False):
    roll: Roll
    total: int
    throws: list[Thrown]  # from left to right
    pool: Pool | None


class Roller:
    """A roller of terms, which keeps to one budget of dice."""

    __slots__ = ("_dice", "_left", "_why", "throws")

    def __init__(self, dice: Dice, why: str = "pool") -> None:
        self._dice = dice
        self._why = why
        self._left = limits.DICE_WITH_EXTRAS
        self.throws: list[Thrown] = []

    def roll(self, roll: Roll) -> Rolled:
        throws = self.throws = []
        total = self.total(roll.term)
        if abs(total) > limits.TOTAL:
            raise Refusal(f"Totals stop at {limits.TOTAL:,}.")
        pool = read_pool(throws[0].kept_faces(), roll.difficulty) if roll.difficulty else None
        return Rolled(roll, total, throws, pool)

    def total(self, term: Term) -> int:
        return evaluate(term, self._throw)

    def _throw(self, throw: Throw) -> int:
        values = self._draw(throw.count, throw.sides)
        thrown = Thrown(throw, values, rerolled={}, exploded={}, dropped=[])
        self.throws.append(thrown)
        if throw.reroll:
            self._reroll(thrown, throw.reroll, range(throw.count), values)
        if throw.explode:
            self._explode(thrown, throw.explode)
        if throw.fate or throw.least or throw.most:
            _revalue(thrown)
        if throw.keep:
            order = sorted(range(throw.count), key=values.__getitem__)
            spare = throw.count - throw.keep
            thrown.dropped = order[throw.keep :] if throw.keep_lowest else order[:spare]
        if throw.success:
            success, failure = throw.success, throw.failure or ()
            return sum([(face in success) - (face in failure) for face in thrown.kept_faces()])
        if thrown.dropped:
            return sum(values) - sum([values[at] for at in thrown.dropped])
        return sum(values)

    def _explode(self, thrown: Thrown, explode: range) -> None:
        values = thrown.values
        live = [at for at, face in enumerate(values) if face in explode]
        while live:
            faces = self._draw(len(live), thrown.throw.sides)
            if thrown.throw.reroll:
                self._reroll(thrown, thrown.throw.reroll, live, faces)
            for at, face in zip(live, faces, strict=True):
                thrown.exploded.setdefault(at, [values[at]]).append(face)
                values[at] += face
            live = [at for at, face in zip(live, faces, strict=True) if face in explode]

    def _reroll(
        self, thrown: Thrown, reroll: range, places: Sequence[int], faces: list[int]
    ) -> None:
        """Replace those of `faces` that must be rerolled. `places` has each one's die's index."""
        sides, once = thrown.throw.sides, thrown.throw.reroll_once
        low, high = reroll[0], reroll[-1]
        again = [n for n, face in enumerate(faces) if face in reroll]
        while again:
            # A chain can run to thousands of rounds, so the books are kept only when a die stands.
            latest = self._draw(len(again), sides)
            spent = [faces[n] for n in again]
            while not once and max(latest) <= high and (low == 1 or min(latest) >= low):
                spent += latest
                latest = self._draw(len(again), sides)
            for column, n in enumerate(again):
                thrown.rerolled.setdefault(places[n], []).extend(spent[column :: len(again)])
                faces[n] = latest[column]
            again = [] if once else [n for n in again if faces[n] in reroll]

    def _draw(self, count: int, sides: int) -> list[int]:
        self._left -= count
        if self._left < 0:
            raise Refusal(
                f"The limit is {limits.DICE_WITH_EXTRAS:,} dice with explosions and rerolls."
            )
        return self._dice.roll(count, sides, self._why)


def _revalue(thrown: Thrown) -> None:
    """Give each face the worth that a min, a max or a Fate die sets."""
    throw = thrown.throw
    for at, value in enumerate(thrown.values):
        faces = thrown.exploded.get(at, [value])
        if not throw.fate and (changed := [face for face in faces if throw.worth(face) != face]):
            thrown.rerolled.setdefault(at, []).extend(changed)
        faces[:] = map(throw.worth, faces)
        thrown.values[at] = sum(faces)
