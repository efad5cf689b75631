"""Playing a fight to its end, over and over, on the real rules."""

import time
from collections import Counter
from random import Random
from statistics import quantiles

from msgspec import Struct

from bot.odds.queries import Scenario
from bot.rules.dice.source import Dice, FairDice
from bot.rules.fight.countdown import settle
from bot.rules.fight.engine import take_turn
from bot.rules.fight.fight import Fight
from bot.rules.refusal import Refusal

FIGHTS = 300
# A vast or endless fight gets fewer and shorter tries, and a wider margin to match.
LONGEST = 3_000  # actions
SECONDS = 20


class Forecast(Struct, frozen=True):
    fights: int
    won: int
    unfinished: int
    downed: dict[str, int]  # by character
    actions: tuple[int, int, int]  # the 10th, 50th and 90th percentiles
    left_out: int

    def margin(self, times: int) -> float:
        """Return the margin of error for something that happened in `times` of the fights.

        It reaches the far end of Wilson's 95% interval, which stays honest at 0% and 100%.
        """
        n, share, z2 = self.fights, times / self.fights, 1.96**2
        middle = (times + z2 / 2) / (n + z2)
        reach = (z2 * (n * share * (1 - share) + z2 / 4)) ** 0.5 / (n + z2)
        return float(abs(middle - share) + reach)


def forecast(scenario: Scenario, seed: int) -> Forecast:
    """Play the fight many times and sum up the results. Refuse if it is too slow to play."""
    dice = FairDice(Random(seed).randbytes)
    deadline = time.monotonic() + SECONDS
    party = [each for each in scenario.combatants if each.side == "party"]
    winners: Counter[str | None] = Counter()
    downed = dict.fromkeys((each.name for each in party), 0)
    lengths: list[int] = []
    while len(lengths) < FIGHTS:
        fight = Fight(scenario.countdown, scenario.combatants, scenario.sheets, scenario.rules)
        if (actions := play_out(dice, fight, deadline, LONGEST)) is None:
            break
        lengths.append(actions)
        winners[fight.winner()] += 1
        for each in party:
            downed[each.name] += not fight.is_standing(each.number)
    if len(lengths) < 2:
        raise Refusal(
            f"This fight is too long, or rolls too many dice, to play out in {SECONDS} s."
        )
    deciles = [round(cut) for cut in quantiles(lengths, n=10, method="inclusive")]
    spread = (deciles[0], deciles[4], deciles[8])
    return Forecast(
        fights=len(lengths),
        won=winners["party"],
        unfinished=winners[None],
        downed=downed,
        actions=spread,
        left_out=scenario.left_out,
    )


def play_out(dice: Dice, fight: Fight, deadline: float, longest: int) -> int | None:
    """Play up to `longest` actions and return how many it took, or None if time ran out."""
    for actions in range(longest):
        settle(dice, fight)
        if fight.winner():
            return actions
        if time.monotonic() > deadline:
            return None
        take_turn(dice, fight, fight.due()[0])
    return longest
