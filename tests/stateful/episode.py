"""One game from an empty database. Its seed decides all but the seconds that slow work takes."""

import logging
from contextlib import closing
from random import Random

from tests.commands.game import simulated_game
from tests.stateful.invariants.answers import Answers
from tests.stateful.invariants.plots import Plots
from tests.stateful.invariants.round_trip import check_round_trip
from tests.stateful.invariants.secrecy import Secrecy
from tests.stateful.invariants.soundness import Soundness
from tests.stateful.invariants.staleness import Staleness
from tests.stateful.invariants.undoing import History
from tests.stateful.invariants.way_on import WayOn
from tests.stateful.player import Player
from tests.stateful.stored import Disk
from tests.stateful.table import Table
from tests.stateful.values import Values
from tests.support import Scripted

LENGTH = 1_500  # steps, which bounds the cost of snapshots and simcord's memory
_SHOWN = 25


async def play(seed):
    """Returns its player, who has counted what worked."""
    dice, random = Scripted(seed=seed), Random(seed)
    async with simulated_game(dice) as game:
        with closing(Disk(game.database.path)) as disk:
            table = Table(game, disk)
            await table.seat()
            answers, secrecy, way_on = Answers(table), Secrecy(random, table), WayOn(table)
            invariants = answers, History(table), Staleness(table), secrecy, Plots(table), way_on
            table.checks += [each.check for each in (*invariants, Soundness(table))]
            table.plant = secrecy.plant
            player = Player(random, table, Values(random, table), way_on)
            logging.getLogger().addHandler(answers)
            try:
                while len(table.steps) < LENGTH:
                    await player.move()
                await check_round_trip(table)
            except Exception as error:
                error.add_note("\n".join(["The last steps:", *map(str, table.steps[-_SHOWN:])]))
                error.add_note(f"To play it again: SEED={seed} STEPS=1 pytest tests/stateful")
                raise
            finally:
                logging.getLogger().removeHandler(answers)
    return player
