"""Random play. For a longer run: STEPS=100000 SEED=1 pytest -s tests/stateful

STEPS is rounded up to whole episodes, whose seeds count up from SEED.
"""

import os
from collections import Counter

import pytest

from tests.stateful.episode import LENGTH, play

USUAL_STEPS = 4_500
STEPS, SEED = int(os.environ.get("STEPS", USUAL_STEPS)), int(os.environ.get("SEED", "1"))


@pytest.mark.usefixtures("quick_workers")
async def test_random_play_keeps_every_invariant():
    worked = Counter()
    for seed in range(SEED, SEED - (-STEPS // LENGTH)):
        player = await play(seed)
        worked += player.worked
        print(f"Seed {seed}: {len(player.table.steps):,} steps")

    # What was reached depends on the seed, so it is reported. The command tests reach everything.
    commands = {f"/{name}" for name in player.commands} | set(player.menus)
    controls = {kind.__name__ for kind in player.table.env.bot.switchboard.handlers}
    for names in (commands, controls):
        idle = sorted(names - worked.keys())
        print(f"{len(names) - len(idle)} of {len(names)} worked. Never: {idle}")
    assert worked["Act"], "no turn was ever taken, so the invariants have checked no fight"
