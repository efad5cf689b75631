"""Answering a question about a pool, a sum or an attack."""

from bot.odds.attacks import of_attack
from bot.odds.distribution import Distribution, Workings
from bot.odds.queries import Odds, OddsQuery, PoolOdds
from bot.odds.summary import summarise
from bot.odds.sums import of_pool, of_term
from bot.rules.dice.notation.terms import Roll, Target, Throw
from bot.rules.refusal import Refusal


def work_out(query: OddsQuery) -> Odds:
    work, roll = Workings(), query.roll
    if roll.choices:
        raise Refusal(f"Each entry in that list has the same chance: 1 in {len(roll.choices)}.")
    if query.attack:
        return Odds(attack=of_attack(work, net_successes(work, roll), query.attack))
    if roll.target:
        total = of_term(work, roll.term)
        return Odds(sum=summarise(total), target=_chance_of(roll.target, total))
    return Odds(
        pool=_pool(net_successes(work, roll)) if roll.difficulty else None,
        sum=None if roll.kind == "pool" else summarise(of_term(work, roll.term)),
    )


def net_successes(work: Workings, roll: Roll) -> Distribution:
    assert isinstance(roll.term, Throw)
    return of_pool(work, roll.term, roll.difficulty)


def _chance_of(target: Target, total: Distribution) -> float:
    """Return the chance of meeting a target, from the totals below, at and above its number."""
    number = target.number
    reached, passed = total.at_least(number), total.at_least(number + 1)
    shares = {number - 1: 1 - reached, number: reached - passed, number + 1: passed}
    return sum(share for value, share in shares.items() if target.met_by(value))


def _pool(net: Distribution) -> PoolOdds:
    success, not_botched = net.at_least(1), net.at_least(0)
    chances = dict(zip(net.values.tolist(), net.chances.tolist(), strict=True))
    return PoolOdds(success, not_botched - success, max(0, 1 - not_botched), chances)
