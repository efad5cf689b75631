"""Takes the screenshots in the docs: python -m tests.browser.screenshots [FOLDER]"""

import asyncio
import sys
from pathlib import Path

from bot.playground.party import muster
from bot.playground.simulator import simulate
from tests.browser.phone import phone
from tests.commands.game import Game
from tests.support import Scripted

FOLDER = Path(__file__).parents[2] / "docs" / "images"


async def scenes(game):
    """Each picture's name, and who sees it, once its message is the newest."""
    gm, one, two = game.gm, game.one, game.two
    await muster(game.simulation)
    game.dice.script(initiative=[5, 6, 9, 2, 1, 3, 7])
    lobby = await gm("alien spawn", name="Grey", count=3)
    await one.tap(lobby, "Join")
    await two.tap(lobby, "Join")
    game.dice.script(pool=[9, 7, 5, 4, 3, 2, 2, 2], location=[8], damage=[6, 5, 2])
    begun = await gm.tap(lobby, "Begin")
    tracker = await two.tap(await two.tap(begun, "Attack"), "Grey 1")
    panel = await one.tap(await one.tap(tracker, "Attack"), "SMG burst")
    yield "aiming", "Player 1"
    game.dice.script(pool=[10, 9, 8, 6, 5, 5, 4, 3, 3, 2, 1], location=[9, 1])
    game.dice.script(damage=[10, 3, 2, 4, 1, 4, 2])
    await one.tap(panel, "Grey 2")
    yield "turn", "Player 1"
    await one("sheet")
    yield "sheet", "Player 1"
    await one("odds", dice="shooting")
    yield "odds", "Player 1"
    await gm("init end")
    await two.tap(await one.tap(await gm("check", skill="awareness"), "Roll"), "Roll")
    yield "check", "Player 1"
    await gm("alien invasion")
    yield "invasion", "GM"
    await gm("alien encounter")
    yield "encounter", "GM"
    lobby = await one.tap(await gm.tap(await gm("play"), "Replace it"), "Join")
    await one.tap(await two.tap(lobby, "Join"), "Begin")
    yield "play", "Player 1"


async def shoot(scenes, folder):
    dice = Scripted(seed=4)
    async with simulate(dice) as simulation, simulation.page() as address:
        game = Game(simulation, dice)
        async with phone(address, height=2400, scale=2) as screen:
            async for name, viewer in scenes(game):
                await screen.view_as(viewer)
                await screen.reload()
                await screen.photograph(folder / f"{name}.png", game.screens[-1][1].message)


if __name__ == "__main__":
    asyncio.run(shoot(scenes, Path(sys.argv[1]) if sys.argv[1:] else FOLDER))
