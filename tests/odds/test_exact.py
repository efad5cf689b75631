"""The oracle is icepool, given the rules afresh."""

from collections import Counter
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.dice.odds import odds_card
from bot.odds.distribution import Workings
from bot.odds.exact import work_out
from bot.odds.fairness import chi_squared_tail, judge
from bot.odds.queries import AttackQuery, OddsQuery
from bot.odds.sums import of_term
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Roller
from bot.rules.dice.pool import roll_pool
from bot.rules.dice.source import FairDice
from bot.rules.fight.damage import injure
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import Weapon
from tests.odds import oracle
from tests.support import BOOK, character, item

CLOSE = {"abs": 1e-9}


def odds(text, attack=None):
    return work_out(OddsQuery(parse(text)[0], attack))


def chances(text):
    spread = of_term(Workings(), parse(text)[0].term)
    return dict(zip(spread.values.tolist(), spread.chances.tolist(), strict=True))


def assert_same(ours, die):
    theirs = dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True))
    assert max(abs(ours.get(n, 0) - theirs.get(n, 0)) for n in ours | theirs) < 1e-9


@pytest.mark.parametrize(
    ("text", "percents"),
    [
        ("2 6", (65, 26, 9)),
        ("6 6", (87.6470, 8.0996, 4.2534)),
        ("10 8", (78.7781, 11.9925, 9.2293)),
        ("20 10", (39.8759, 20.2482, 39.8759)),
    ],
)
def test_the_published_pools(text, percents):
    pool = odds(text).pool
    assert [100 * p for p in (pool.success, pool.failure, pool.botch)] == pytest.approx(
        percents, abs=6e-5
    )


@settings(max_examples=30)
@given(st.integers(1, 100), st.integers(2, 10))
def test_pools(size, difficulty):
    assert_same(odds(f"{size} {difficulty}").pool.net, oracle.net(size, difficulty))


@st.composite
def throws(draw):
    count, sides = draw(st.integers(1, 4)), draw(st.sampled_from([4, 6, 10]))
    text, die = f"{count}d{sides}", icepool.d(sides)
    if reroll := draw(st.sampled_from(["", "rr1", "ro1"])):
        text, die = text + reroll, die.reroll([1], depth="inf" if reroll == "rr1" else 1)
    extra = draw(st.sampled_from(["", "!", "kh", "kl", "!kh", ">=3", "kh>=3f1"]))
    keep = draw(st.integers(1, min(count, 2) if "!" in extra else count))
    text += extra.replace("kh", f"kh{keep}").replace("kl", f"kl{keep}")
    if "!" in extra:
        die = die.explode([sides], depth=24)
    if ">=" in extra:
        die = die.map(lambda face: (face >= 3) - (face == 1 and "f1" in extra))
    if "k" in extra:
        return text, (die.highest if "kh" in extra else die.lowest)(count, keep)
    return text, count @ die


@settings(max_examples=60)
@given(throws(), st.sampled_from("+-*/"), st.integers(1, 5), st.sampled_from("+-"))
def test_sums(throw, sign, number, last):
    text, die = throw
    die = {"+": die + number, "-": die - number, "*": die * number, "/": die // number}[sign]
    die = die + icepool.d6 if last == "+" else die - icepool.d6
    text = f"{text}{sign}{number}{last}1d6"
    assert_same(chances(text), die)
    summary = odds(text).sum
    assert (summary.mean, summary.deviation) == pytest.approx(
        (float(die.mean()), die.sd()), **CLOSE
    )


def test_dice_times_dice_and_exploding_counts():
    assert_same(chances("1d6*(1d4-2)/1d3"), icepool.d6 * (icepool.d4 - 2) // icepool.d(3))
    again = icepool.Die([0] * 6 + [1] * 3 + [1 + icepool.Again], again_depth=20)
    assert_same(chances("5d10>=7!"), 5 @ again)


FATE, D6 = icepool.Die([-1, 0, 1]), icepool.d6


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("4dF+1", 4 @ FATE + 1),
        ("5dFkh3", FATE.highest(5, 3)),
        ("4d6min2", 4 @ D6.clip(2, None)),
        ("4d6ro1min3max5kl2", D6.reroll([1], depth=1).clip(3, 5).lowest(4, 2)),
        ("3d6min4>=4", 3 @ icepool.Die([1])),
        ("2d6!min3", 2 @ icepool.Die([3, 3, 3, 4, 5, 6 + icepool.Again], again_depth=20)),
        ("3d6!!", 3 @ D6.explode(depth=20)),
        ("8d10cs>=7", 8 @ icepool.d10.map(lambda face: int(face >= 7))),
        ("2d6[fire] + 1d4[cold]", 2 @ D6 + icepool.d4),
        ("1d20+5 dis", icepool.d20.lowest(2) + 5),
    ],
)
def test_notation_from_other_tools(text, die):
    assert_same(chances(text), die)


@pytest.mark.parametrize("compare", [">=", ">", "<=", "<", "=="])
@pytest.mark.parametrize("number", [-5, 5, 12, 20, 99])
def test_a_total_against_a_target(compare, number):
    expected = float((3 @ D6 + 2).probability(compare, number))
    assert odds(f"3d6+2 {compare} {number}").target == pytest.approx(expected, **CLOSE)


@pytest.mark.parametrize("text", ["1", "8", "1000 2", "30 10"])
def test_the_table_of_a_pool_fits_a_small_phone(text):
    query = OddsQuery(parse(text)[0], None)
    pieces = [piece for line in odds_card(query, work_out(query)).lines for piece in line]
    (table,) = (piece.text for piece in pieces if getattr(piece, "style", "") == "grid")
    assert max(map(len, table.splitlines())) <= 21


def test_a_large_sum_by_its_known_moments():
    summary = odds("1000d100").sum
    assert (summary.mean, summary.deviation**2) == pytest.approx((50_500, 1000 * 9999 / 12))


@settings(max_examples=12)
@given(
    st.integers(1, 12), st.integers(3, 9), st.integers(1, 3), st.integers(0, 20), st.integers(1, 60)
)
def test_attacks(size, difficulty, dice, av, hp):
    attack = AttackQuery(Weapon("W", f"{dice}d10+2", "melee"), 1, av, character(hp=hp), "", BOOK)
    ours = odds(f"{size} {difficulty}", attack).attack
    wound = oracle.single_shot(size, difficulty, dice, 2, av)
    expected = (
        oracle.net(size, difficulty).probability(">=", 1),
        wound.probability(">=", 1),
        wound.probability(">=", hp),
        wound.mean(),
    )
    assert (ours.hit, ours.through, ours.drop, ours.mean) == pytest.approx(
        list(map(float, expected)), **CLOSE
    )


def test_a_burst_that_wears_the_armor_as_it_goes():
    target = character(gear="kevlar vest", hp=20)
    attack = AttackQuery(Weapon("W", "2d8", "ranged", burst=3), 3, None, target, "", BOOK)
    ours, wound = odds("5", attack).attack, oracle.burst_on_a_vest(5, 3, 2 @ icepool.d8)
    expected = (wound.probability(">=", 1), wound.probability(">=", 20), wound.mean())
    assert (ours.through, ours.drop, ours.mean) == pytest.approx(
        list(map(float, expected)), **CLOSE
    )


@pytest.mark.parametrize(
    "text",
    ["4d6kh3", "3d10!+5", "6d10ro<3kl2", "8d6>=5!f1", "3d6!rr1kh2", "4dFkh3", "3d6!min2max5"],
)
def test_sampled_rolls_agree_with_the_odds(text):
    dice, (roll,), n = FairDice(Random(1).randbytes), parse(text), 10_000
    seen = Counter(Roller(dice).roll(roll).total for _ in range(n))
    for total, chance in chances(text).items():
        assert abs(seen[total] - n * chance) <= 4.5 * (n * chance) ** 0.5 + 2, total


def test_sampled_attacks_agree_with_the_odds():
    dice, n = FairDice(Random(2).randbytes), 6_000
    target, weapon = (
        character(gear="flak jacket, steel helmet", hp=30),
        item("Grenade (Stun)").weapon,
    )
    pools = [roll_pool(dice, 5, 7) for _ in range(n)]
    hits = [injure(dice, weapon, pool.net, "", target, BOOK) for pool in pools if pool.succeeded]
    exact = odds("5 7", AttackQuery(weapon, 1, None, target, "", BOOK)).attack
    seen = (len(hits), sum(h.dropped for h in hits), sum(h.failed_save for h in hits))
    assert [count / n for count in seen] == pytest.approx(
        [exact.hit, exact.drop, exact.afflict], abs=0.025
    )


@pytest.mark.parametrize("text", ["1000d1000000", "999d100kh500", "100d100*100d100", "9d6!kh3>=5"])
def test_costly_questions_are_refused(text):
    with pytest.raises(Refusal, match="too costly"):
        odds(text)


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [
        (7.815, 3, 0.05),
        (11.070, 5, 0.05),
        (16.919, 9, 0.05),
        (21.666, 9, 0.01),
        (9.488, 4, 0.05),
        (43.820, 19, 0.001),
    ],
)
def test_chi_squared_against_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_too_few_dice_are_not_judged():
    assert (judge([4] * 10).as_uneven, judge([5] * 10).as_uneven) == (None, 1)
