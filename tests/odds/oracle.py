"""The rules of an attack, written for icepool. The benchmark uses these too."""

import icepool
from icepool import d10


def net(size, difficulty):
    return size @ d10.map(lambda face: (face >= difficulty) - (face == 1))


def single_shot(size, difficulty, dice, bonus, av):
    damage = dice @ d10.explode(depth=12) + bonus
    doubling = icepool.Die({1: 9, 2: 1})

    def wound(successes):
        return (damage + (successes - 1 - av)).clip(0) * doubling if successes > 0 else 0

    return net(size, difficulty).map(wound)


def burst_on_a_vest(size, shots, damage):
    def bullet(state, location, rolled):
        total, av = state
        if location >= 8:
            return (total + rolled - av, av - 1) if rolled > av else state
        return total + rolled * (2 if location == 1 else 1), av

    def wound(successes):
        state, landed = icepool.Die([(0, 10)]), min(successes, shots)
        for shot in range(landed):
            extra = successes - landed if shot == 0 else 0
            state = icepool.map(bullet, state, d10, damage + extra, star=False)
        return state.marginals[0]

    return net(size, 6).map(wound)
