"""Answering a question about a pool, a sum or an attack."""

import numpy as np
from msgspec.structs import replace

from bot.odds.attacks import wound
from bot.odds.distribution import Distribution, Workings
from bot.odds.questions import Answer, Attack, AttackOdds, PoolOdds, Question, SumOdds
from bot.odds.sums import of_term
from bot.rules.injury import STUN_DIFFICULTY, is_immune
from bot.rules.notation.terms import Roll, Throw

_BARS = 40
_UNSEEN = 0.0005  # the share of each tail that a chart leaves out


def answer(question: Question) -> Answer:
    work, roll = Workings(), question.roll
    if question.attack:
        return Answer(attack=_attack(work, net_successes(work, roll), question.attack))
    return Answer(
        pool=_pool(net_successes(work, roll)) if roll.difficulty else None,
        sum=None if roll.kind == "pool" else _summary(of_term(work, roll.term)),
    )


def net_successes(work: Workings, roll: Roll) -> Distribution:
    assert isinstance(roll.term, Throw)
    return _net(work, roll.term, roll.difficulty)


def _net(work: Workings, throw: Throw, difficulty: int) -> Distribution:
    return of_term(work, replace(throw, success=range(difficulty, 11), failure=range(1, 2)))


def _pool(net: Distribution) -> PoolOdds:
    success, not_botched = net.at_least(1), net.at_least(0)
    chances = dict(zip(net.values.tolist(), net.chances.tolist(), strict=True))
    return PoolOdds(success, not_botched - success, max(0, 1 - not_botched), chances)


def _summary(total: Distribution) -> SumOdds:
    # Measured from the lowest total, so that a huge constant costs no precision.
    places, chances = np.arange(len(total.chances)), total.chances
    mean = float((places * chances).sum())
    variance = float(((places - mean) ** 2 * chances).sum())
    shares = (_UNSEEN, 0.05 + 1e-12, 0.95 - 1e-12, 1 - _UNSEEN)
    first, low, high, last = np.searchsorted(np.cumsum(chances), shares).tolist()
    step = (last - first) // _BARS + 1
    bars = {
        total.low + at: float(chances[at : at + step].sum()) for at in range(first, last + 1, step)
    }
    return SumOdds(total.low + mean, variance**0.5, (total.low + low, total.low + high), bars, step)


def _attack(work: Workings, net: Distribution, attack: Attack) -> AttackOdds:
    total, hit, target = wound(work, net, attack), net.at_least(1), attack.target
    drop = total.at_least(max(1, target.hp)) if target else None
    knock_out = None
    if target and attack.weapon.effect == "stun" and not is_immune(target):
        build = target.stats["BLD"]
        saves = _net(work, Throw(build, 10, ""), STUN_DIFFICULTY).at_least(1) if build else 0
        knock_out = (hit - (drop or 0)) * (1 - saves)
    through = total.at_least(1)
    mean = float((total.values * total.chances).sum())
    skip = max(0, 1 - total.low)
    hurt = Distribution(total.low + skip, total.chances[skip:])
    given = _summary(hurt.scaled(1 / through)) if through > _UNSEEN**2 else None
    return AttackOdds(hit, through, drop, knock_out, mean, given)
