"""How often a tuned encounter is what was asked for."""

import asyncio
from random import Random

from msgspec import convert

from bot.odds.encounters import Brief, build
from bot.rules.invasion.groups import Squad
from bot.rules.sheets.sheet import Character, Spawn
from tests.bench import campaigns
from tests.bench.cores import for_each_seed
from tests.commands.game import simulated_game
from tests.odds.parties import BANDS, brief, holds
from tests.process.loopback import Loopback
from tests.process.running import running
from tests.support import BOOK, Scripted

# The tuner was written against seeds below 100.
SEEDS = range(1_000, 1_100)


def lands_in_its_band(seed, danger):
    wanted = brief(seed, danger)
    return holds(wanted, build(wanted, seed).squads, seed)


async def encounters(folder):
    for danger in BANDS:
        held = sum(await for_each_seed(SEEDS, lands_in_its_band, danger))
        label = f"{danger.capitalize()} encounters in their band and length"
        yield label, f"{held} of {len(SEEDS)}", "", "", "90", held >= 90

    async with Loopback(6) as discord, running(discord, folder):
        quiet, *busy = discord.servers
        for server in busy:
            file = campaigns.four_against_ten(server)
            await discord.slash("campaign import", {"file": file}, server=server)
        building = asyncio.gather(*(discord.slash("alien encounter", server=s) for s in busy))
        waits = []
        while not building.done():
            waits.append((await discord.slash("roll", {"dice": "8"}, server=quiet)).first)
            await asyncio.sleep(0.01)
        assert all("the party wins" in answer.text for answer in building.result())
        wait = f"a roll waits {max(waits) * 1e3:.0f} ms"
        yield "Five encounters at once", wait, "", "", "100 ms", max(waits) < 0.1


async def boss_fight(game, seed):
    """Whether its odds hold at Begin, when a random part of a party of 3 to 6 has joined."""
    random = game.dice.random = Random(seed)
    players = [game.member(f"Player {number}") for number in range(random.randint(3, 6))]
    for user in players:
        sheet = await user.tap(await user("char create", name=user.actor.name), "Surprise me")
        await game.gm.tap(await user.tap(sheet, "Ask for a starter kit"), "Approve all")
    danger = random.choice(list(BANDS))
    lobby = (
        await game.gm.pick(
            await game.gm("alien invasion", danger=danger), "skip to", "Fight the boss"
        )
    ).public
    for user in random.sample(players, random.randint(1, len(players) - 1)):
        await user.tap(lobby, "Join")
    await game.gm.tap(lobby, "Begin")
    stored = (await game.records()).items()
    fighting = {each["sheet"] for each in await game.combatants()}
    party, aliens = (
        [convert(body, cls) for (kind, key), body in stored if kind == cls.kind and key in fighting]
        for cls in (Character, Spawn)
    )
    wanted = Brief(party, BOOK, danger, aliens[0])
    return holds(wanted, [Squad(each, 1) for each in aliens], seed)


async def one_invasion(seed):
    async with simulated_game(Scripted(seed=seed)) as game:
        return await boss_fight(game, seed)


async def invasions(folder):
    seeds = SEEDS[:50]
    held = sum(await for_each_seed(seeds, one_invasion))
    label = "Boss fights in their band and length, for the part of the party that joined"
    yield label, f"{held} of {len(seeds)}", "", "", "45", held >= 45
