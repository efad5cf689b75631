"""The distribution of any term of the notation."""

from math import comb

import numpy as np
from msgspec.structs import replace

from bot.odds.distribution import (
    NEGLIGIBLE,
    Distribution,
    Vector,
    Workings,
    certain,
    too_costly,
    trim,
)
from bot.rules import limits
from bot.rules.dice.notation.terms import Arithmetic, Brackets, Negative, Score, Term, Throw
from bot.rules.refusal import Refusal


def of_term(work: Workings, term: Term) -> Distribution:
    match term:
        case Throw():
            return _of_throw(work, term)
        case Arithmetic():
            return _combine(work, of_term(work, term.left), term.sign, of_term(work, term.right))
        case Brackets():
            return of_term(work, term.inner)
        case Negative():
            return _negated(of_term(work, term.inner))
        case Score():
            return certain(term.value)
        case _:
            return certain(term)


def _negated(spread: Distribution) -> Distribution:
    return Distribution(1 - spread.low - len(spread.chances), spread.chances[::-1])


def _combine(work: Workings, left: Distribution, sign: str, right: Distribution) -> Distribution:
    if sign in "+−":
        return work.add(left, right if sign == "+" else _negated(right))
    work.spend(4 * len(left.chances) * len(right.chances))
    possible = right.chances > 0
    a, b = left.values, right.values[possible]
    if sign == "÷" and 0 in b:
        raise Refusal("That can divide by zero, so it has no odds.")
    if sign == "×" and int(abs(a).max()) * int(abs(b).max()) > limits.TOTAL:
        raise Refusal(f"Totals stop at {limits.TOTAL:,}.")
    values = np.multiply.outer(a, b) if sign == "×" else np.floor_divide.outer(a, b)
    return work.gather(values.ravel(), np.outer(left.chances, right.chances[possible]).ravel())


def _of_throw(work: Workings, throw: Throw) -> Distribution:
    work.allow(throw.sides)
    faces = np.arange(1, throw.sides + 1)
    chances = _face_chances(throw)
    scores = np.clip(faces - 2 * throw.fate, throw.worth(1), throw.worth(throw.sides))
    if throw.success:
        counts = _among(throw, throw.success).astype(np.int64) - _among(throw, throw.failure)
        scores = counts[scores - 1]
    if throw.keep is None or throw.keep == throw.count:
        return work.repeat(_one_die(work, throw, scores, chances), throw.count)
    if not throw.explode:
        return _kept(work, throw, scores.tolist(), chances.tolist())
    if throw.success:
        raise too_costly("it keeps, explodes and counts all at once")
    one = _one_die(work, throw, scores, chances)
    return _kept(work, throw, one.values.tolist(), one.chances.tolist())


def _among(throw: Throw, faces: range | None) -> np.ndarray:
    """Return a mask of the die's sides that is true for these faces."""
    among = np.zeros(throw.sides, dtype=bool)
    if faces:
        among[faces.start - 1 : faces.stop - 1] = True
    return among


def _face_chances(throw: Throw) -> Vector:
    """Return the chance of each face after rerolls."""
    stands = ~_among(throw, throw.reroll)
    if throw.reroll and throw.reroll_once:
        return np.asarray((stands + len(throw.reroll) / throw.sides) / throw.sides)
    return np.asarray(stands / stands.sum())


def _one_die(work: Workings, throw: Throw, scores: np.ndarray, chances: Vector) -> Distribution:
    """Return the distribution of one die's score, with its explosions."""
    if not throw.explode:
        return work.gather(scores, chances)
    explodes = _among(throw, throw.explode)
    again = work.gather(scores[explodes], chances[explodes])
    # A die is some number of exploding faces and then one that isn't. Each pass doubles the
    # longest run that is covered.
    die = work.gather(scores[~explodes], chances[~explodes])
    while again.chances.sum() > NEGLIGIBLE:
        die = trim(work.mix([die, work.add(die, again)]))
        again = trim(work.add(again, again))
    return die


def _kept(work: Workings, throw: Throw, scores: list[int], chances: list[float]) -> Distribution:
    """Return the distribution of the kept dice, dealing them out face by face, best first."""
    keep = throw.keep or throw.count
    ranked = [pair for pair in zip(scores, chances, strict=True) if pair[1] > 0]
    ranked = ranked if throw.keep_lowest else ranked[::-1]
    work.spend(0, len(ranked) * keep * keep)
    remaining = np.cumsum([chance for _, chance in ranked][::-1])[::-1].tolist()
    open_hands, full = {0: certain(0)}, []
    for (score, chance), left in zip(ranked, remaining, strict=True):
        share = min(1.0, chance / left)
        dealt: dict[int, list[Distribution]] = {}
        for held, hand in open_hands.items():
            unseen, enough = throw.count - held, 1.0
            for shown in range(keep - held):
                odds = comb(unseen, shown) * share**shown * (1 - share) ** (unseen - shown)
                enough -= odds
                part = Distribution(hand.low + shown * score, hand.chances * odds)
                dealt.setdefault(held + shown, []).append(part)
            full.append(
                Distribution(hand.low + (keep - held) * score, hand.chances * max(0, enough))
            )
        open_hands = {held: work.mix(parts) for held, parts in dealt.items()}
    return trim(work.mix(full))


def of_pool(work: Workings, throw: Throw, difficulty: int) -> Distribution:
    """Return the distribution of a pool's net successes."""
    return of_term(work, replace(throw, success=range(difficulty, 11), failure=range(1, 2)))
