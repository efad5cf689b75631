"""Random play. For a longer run: STEPS=100000 SEED=1 pytest -n auto -rP tests/stateful

STEPS is rounded up to whole episodes, whose seeds count up from SEED.
"""

import os
from math import ceil

import pytest

from tests.stateful.episode import LENGTH, play

STEPS, SEED = int(os.environ.get("STEPS", "4500")), int(os.environ.get("SEED", "1"))


@pytest.mark.usefixtures("quick_workers")
@pytest.mark.parametrize("seed", range(SEED, SEED + ceil(STEPS / LENGTH)))
async def test_random_play_keeps_every_invariant(seed):
    player = await play(seed)
    # What was reached depends on the seed, so it is reported. The command tests reach everything.
    commands = {f"/{name}" for name in player.commands} | set(player.menus)
    controls = {kind.__name__ for kind in player.table.env.bot.switchboard.handlers}
    for names in (commands, controls):
        idle = sorted(names - player.worked.keys())
        print(f"{len(names) - len(idle)} of {len(names)} worked. Never: {idle}")
    assert player.worked["Act"], "no turn was ever taken, so the invariants have checked no fight"
