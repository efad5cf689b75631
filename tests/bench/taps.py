"""Four characters against two Brutes and a horde of eight Greys, by buttons alone."""

import os
import re
from random import Random
from statistics import median

from tests.bench.cores import for_each_seed
from tests.commands.fight.test_whole_fights import PARTY, first_up, muster
from tests.commands.game import simulated_game
from tests.support import Scripted

SEEDS = int(os.environ.get("SEEDS", "50"))
SPAWNS = {"name": "Brute", "count": 2}, {"name": "Grey", "count": 8, "shared_die": True}
BY_HAND = "Go on", "Break free", "Repeat", "Reload", "Attack", "Run aliens"


async def turn(user, tracker, keep_going):
    """For the first who is up, who keeps their weapon and takes the first target offered."""
    buttons = tracker.buttons
    own = buttons[: buttons.index("Pass")] if "Pass" in buttons else buttons
    label = next(each for each in own if each in BY_HAND)
    if keep_going and "Keep going" in own and label in ("Repeat", "Run aliens"):
        label = "Keep going"
    elif keep_going and label == "Repeat":  # once one player has orders, it is behind Other…
        tracker, label = await user.tap(tracker, "Other…"), "Keep going"
    elif label == "Attack" and "Reload" in own and "is empty" in tracker:
        label = "Reload"
    seen = await user.tap(tracker, label)
    if label == "Attack":
        seen = await user.tap(seen, next(each for each in seen.buttons if each[-1].isdigit()))
    elif seen.private and "Fight to the end" in seen.buttons:
        seen = await user.tap(seen, "Fight to the end")
    assert not seen.private, seen
    return seen


async def one_fight(seed, keep_going):
    """The taps from Begin until one side is down, and the actions."""
    dice = Scripted(seed=seed)
    async with simulated_game(dice) as game:
        dice.random = Random(seed)
        players, tracker = await muster(game, PARTY, *SPAWNS)
        start = len(game.screens)
        while "End fight" not in tracker.buttons:
            # With orders, the first who is up may be one that the bot is about to play.
            user = game.gm if "Go on" in tracker.buttons else first_up(players, tracker) or game.gm
            tracker = await turn(user, tracker, keep_going)
            assert len(game.screens) < start + 1_000, tracker
        count = len(game.screens) - start
        summary = await game.gm.tap(tracker, "End fight")
        return count, int(re.search(r"(\d+) actions", summary.text)[1])


def spread(values, form="g"):
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


async def taps(folder):
    for label, keep_going in (("by hand", False), ("with Keep going", True)):
        fights = await for_each_seed(range(SEEDS), one_fight, keep_going)
        counts, actions = zip(*fights, strict=True)
        each = [count / acted for count, acted in fights]
        yield (
            f"Four against ten {label}, median and range of {SEEDS} fights",
            f"{spread(counts)} taps",
            f"{spread(actions)} actions",
            f"{spread(each, '.2f')} taps an action",
            "1.5 at most",
            max(each) <= 1.5,
        )
