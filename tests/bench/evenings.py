"""Whole evenings of /play, by people who tap at random and by people who tap sensibly."""

import os
import re
from collections import Counter
from pathlib import Path

from bot.game import worker
from tests.bench.cores import for_each_seed
from tests.commands.game import simulated_game
from tests.commands.invasion.evening import leaks, play_at_random, play_sensibly
from tests.support import Scripted

SEEDS = range(int(os.environ.get("EVENINGS", "200")))


async def _here(job, *arguments):
    return job(*arguments)


async def one_evening(seed, play, size=None):
    """The first player is a plain member, in a thread of their own."""
    worker.in_worker = _here  # since each core has an evening to itself already
    async with simulated_game(Scripted(seed=seed)) as game:
        players = await game.friends_in_a_thread(size or 1 + seed % 6)
        table = await play(game, players, seed)
        game.key = (await game.games())["Alien Attack!!!"]["key"]
        text, found = table.text, await leaks(table)
    if folder := os.environ.get("TRANSCRIPTS"):
        Path(folder, f"{play.__name__}-{seed}.txt").write_text(text)  # noqa: ASYNC240
    scenes = re.findall(r"(?m)^(?:.*: (success!|not enough)|The fight is over)$", text)
    last = max(map(int, re.findall(r"(?m)^Scene (\d) · ", text)))
    order = "".join("C" if each else "F" for each in scenes[:last])
    return len(players), table.ending, order, Counter(filter(None, scenes)), found


async def evenings(folder):
    played = await for_each_seed(SEEDS, one_evening, play_at_random)
    ended, clean = sum(bool(each[1]) for each in played), sum(not each[4] for each in played)
    label = "Evenings of random taps, with latecomers and drop-outs, that reach an ending"
    cells = f"{ended} of {len(played)}", f"{clean} show no secret", ""
    yield label, *cells, "all", ended == clean == len(played)

    more = range(len(SEEDS), 2 * len(SEEDS))
    played = await for_each_seed(more, one_evening, play_sensibly)
    sizes, endings, orders, results, _ = zip(*played, strict=True)
    share = Counter(orders).most_common(1)[0][1] / len(played)
    yield (
        "Commonest order of challenges and fights, to the boss or the parley",
        f"{share:.0%}",
        "",
        "",
        "20%",
        share <= 0.2,
    )
    counts = Counter(endings)
    listed = ", ".join(f"{count} {ending}" for ending, count in counts.most_common())
    yield "Endings", listed, "", "", "all three", len(counts) == 3
    total = sum(results, Counter())
    rate = total["success!"] / total.total()
    yield "Challenges that succeed", f"{rate:.0%}", "", "", "55 to 80%", 0.55 <= rate <= 0.8
    alone = [ending != "lost" for size, ending in zip(sizes, endings, strict=True) if size == 1]
    rate = sum(alone) / len(alone)
    label = "Fair evenings that a lone player with a sidekick wins"
    yield label, f"{sum(alone)} of {len(alone)}", "", "", "70%", rate >= 0.7
