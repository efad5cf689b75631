"""In one process: notation against d20, and odds against icepool."""

import os
import time
from itertools import count

import d20

from bot.cards.dice.rolls import roll_card
from bot.chat.markdown import card_text
from bot.game.dice.rolls import Rolls
from bot.odds.exact import work_out
from bot.odds.queries import AttackQuery, OddsQuery
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Roller
from bot.rules.dice.source import FairDice
from bot.rules.refusal import Refusal
from tests.odds import oracle
from tests.support import BOOK, character, item

DICE = FairDice(os.urandom)
ROLLS = {
    "1d20+5": "1d20+5",
    "4d6kh3": "4d6kh3",
    "10d10": "10d10",
    "8d10!": "8d10e10",
    "100d10": "100d10",
}
HOSTILE = [
    "9999999d10",
    "1d1!",
    "1d6rr<7",
    "d0",
    "1d6/0",
    "(" * 400,
    "9" * 400,
    "999d6" + "kh900" * 30,
    "1000d1000e>1",
]


def ours(text):
    roller = Roller(DICE)
    return card_text(
        roll_card(Rolls("Sarge", [roller.roll(each) for each in parse(text)], secret=False))
    )


def theirs(text):
    return str(d20.roll(text))


def race(runners, inputs, rounds=7):
    """Each one's best mean CPU time in seconds, taking turns so that both meet the same noise."""
    best = [float("inf")] * len(runners)
    for _ in range(rounds):
        for at, (run, make) in enumerate(zip(runners, inputs, strict=True)):
            given = make()
            start = time.process_time()
            for each in given:
                run(each)
            best[at] = min(best[at], (time.process_time() - start) / len(given))
    return best


def refused(text):
    try:
        ours(text)
    except Refusal:
        return
    raise AssertionError(text)


async def notation(folder):
    numbers = count(1)
    for spellings in ROLLS.items():
        for label, target, make in [
            ("repeated", 2, lambda text: [text] * 1000),
            (
                "never seen, as +N",
                2.5,
                lambda text: [f"{text}+{next(numbers)}" for _ in range(1000)],
            ),
        ]:
            mine, peer = race((ours, theirs), [lambda t=t, make=make: make(t) for t in spellings])
            cells = f"{mine * 1e6:.1f} µs", f"d20 {peer * 1e6:.1f} µs", f"{peer / mine:.1f}×"
            yield f"Roll `{spellings[0]}`, {label}", *cells, f"{target}×", peer / mine >= target
    slowest = max(race([refused], [lambda text=text: [text]])[0] for text in HOSTILE)
    yield (
        "Slowest refusal of a hostile roll",
        f"{slowest * 1e3:.1f} ms",
        "",
        "",
        "10 ms",
        slowest < 0.01,
    )


async def odds(folder):
    rifle = AttackQuery(item("Rifle").weapon, 1, 10, character(hp=30), "", BOOK)
    cases = {
        "a pool of 100": (
            OddsQuery(parse("100")[0], None),
            lambda _: oracle.net(100, 6).probability(">=", 1),
        ),
        "a rifle attack": (
            OddsQuery(parse("12")[0], rifle),
            lambda _: oracle.single_shot(12, 6, 3, 5, 10).probability(">=", 30),
        ),
    }
    for name, (query, peer_job) in cases.items():
        mine, peer = race((work_out, peer_job), [lambda query=query: [query] * 5] * 2)
        cells = f"{mine * 1e3:.2f} ms", f"icepool {peer * 1e3:.1f} ms", f"{peer / mine:.0f}×"
        yield f"Odds for {name}", *cells, "10×", peer / mine >= 10
