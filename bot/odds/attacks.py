"""The wound that an attack does, bullet by bullet, as the armor wears."""

from collections import Counter

import numpy as np
from msgspec.structs import replace

from bot.odds.distribution import Distribution, Workings, certain, trim
from bot.odds.queries import AttackOdds, AttackQuery
from bot.odds.summary import UNSEEN, summarise
from bot.odds.sums import of_pool, of_term
from bot.rules.dice.notation.terms import Throw
from bot.rules.fight.damage import LOCATION_BY_FACE, can_afflict, protection, read_damage, wounds
from bot.rules.fight.modifiers import plan_for
from bot.rules.sheets.gear import Item

_FACES = Counter(LOCATION_BY_FACE.values())

# The target's gear, and the AV that was given in its place if any. A bullet can wear either.
Defence = tuple[tuple[Item, ...], int | None]
# The chance of each total wound so far, for each state that the defence can be in.
States = dict[Defence, Distribution]


def wound(work: Workings, net: Distribution, attack: AttackQuery) -> Distribution:
    """Return the distribution of an attack's total wound, given that of its net successes."""
    if not wounds(attack.weapon, attack.rules):
        return certain(0)
    damage = of_term(work, read_damage(attack.weapon.damage))
    start: States = {(attack.target.gear if attack.target else (), attack.armor): certain(0)}
    outcomes = [certain(0).scaled(1 - net.at_least(1))]

    # Fewer successes than shots: one bullet lands for each, with nothing added.
    states = start
    for landed in range(1, attack.shots):
        states = _bullet(work, attack, states, damage)
        chance = net.at_least(landed) - net.at_least(landed + 1)
        outcomes += [total.scaled(chance) for total in states.values()]

    # Otherwise all land, and the spare successes add to the first.
    skip = max(0, attack.shots - net.low)
    if skip < len(net.chances):
        spare = Distribution(net.low + skip - attack.shots, net.chances[skip:])
        states = _bullet(work, attack, start, work.add(damage, spare))
        for _ in range(1, attack.shots):
            states = _bullet(work, attack, states, damage)
        outcomes += states.values()
    return trim(work.mix(outcomes))


def _bullet(work: Workings, attack: AttackQuery, states: States, damage: Distribution) -> States:
    """Return the states after one more bullet lands."""
    after: dict[Defence, list[Distribution]] = {}
    for defence, total in states.items():
        work.spend(0, len(defence[0]))
        for (av, worn_down, head), faces in _places(attack, defence).items():
            through = damage.at_least(av + 1)
            stopped = float(damage.chances.sum()) - through
            after.setdefault(defence, []).append(total.scaled(stopped * faces / 10))
            if through > 0:
                hurt = _past_armor(damage, av, head=head).scaled(faces / 10)
                after.setdefault(worn_down, []).append(work.add(total, hurt))
    return {defence: trim(work.mix(parts)) for defence, parts in after.items()}


def _places(attack: AttackQuery, defence: Defence) -> Counter[tuple[int, Defence, bool]]:
    """Count the location die's faces by AV, the defence once pierced, and whether it's the head."""
    gear, given = defence
    target = replace(attack.target, gear=gear) if attack.target else None
    places: Counter[tuple[int, Defence, bool]] = Counter()
    for location, faces in ({attack.location: 10} if attack.location else _FACES).items():
        av, pieces = protection(target, location, attack.rules, attack.weapon, given)
        worn = tuple(replace(i, wear=i.wear + 1) if i in pieces else i for i in gear)
        places[av, (worn, given - 1 if given and av else given), location == "head"] += faces
    return places


def _past_armor(damage: Distribution, av: int, *, head: bool) -> Distribution:
    """Return the part of the damage that exceeds the AV, less the AV, doubled on the head."""
    skip = max(0, av + 1 - damage.low)
    low, chances = damage.low + skip - av, damage.chances[skip:]
    if not head:
        return Distribution(low, chances)
    doubled = np.zeros(2 * len(chances) - 1)
    doubled[::2] = chances
    return Distribution(2 * low, doubled)


def of_attack(work: Workings, net: Distribution, attack: AttackQuery) -> AttackOdds:
    """Return an attack's odds, given the distribution of its net successes."""
    total, hit, target = wound(work, net, attack), net.at_least(1), attack.target
    drop = total.at_least(max(1, target.hp)) if target else None
    afflict = None
    rule = attack.weapon.gives
    if target and rule and rule.save and can_afflict(attack.weapon, target, attack.held):
        plan = plan_for(target, attack.held, rule.save.stat, rule.save.difficulty)
        save = of_pool(work, Throw(plan.size, 10, ""), plan.difficulty) if plan.size else certain(0)
        afflict = (hit - (drop or 0)) * (1 - save.at_least(1))
    through = total.at_least(1)
    mean = float((total.values * total.chances).sum())
    skip = max(0, 1 - total.low)
    hurt = Distribution(total.low + skip, total.chances[skip:])
    given = summarise(hurt.scaled(1 / through)) if through > UNSEEN**2 else None
    return AttackOdds(hit=hit, through=through, drop=drop, afflict=afflict, mean=mean, wound=given)
