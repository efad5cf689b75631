"""The playground: a Discord-like page on loopback."""

import asyncio
import os
import webbrowser

from bot.playground.party import muster, open_fight
from bot.playground.simulator import simulate
from bot.rules.dice.source import FairDice


async def serve(port: int, *, browser: bool) -> None:
    async with simulate(FairDice(os.urandom)) as game:
        await muster(game)
        await open_fight(game)
        async with game.page(port) as address:
            print(f"The playground is at {address}")
            print("Ctrl+C stops it, and nothing is kept.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, address)
            await asyncio.Event().wait()
