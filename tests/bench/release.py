"""Tuning and forecasts beside the last release, whose code comes from git's history."""

import json
import os
import shutil
import subprocess
from itertools import cycle
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from bot.game.campaign.transfer.format import SavedChoice
from tests.bench import campaigns
from tests.bench.encounters import SEEDS
from tests.odds.parties import BANDS, brief
from tests.process.loopback import Loopback
from tests.process.running import running

RELEASE, ITS_FORMAT = os.environ.get("RELEASE", "34d6efe"), 2
PARTIES = SEEDS[:48]  # each size of party at each danger, twice


def check_out(folder):
    archive = folder / "release.tar"
    subprocess.run(
        ["git", "archive", "-o", archive, RELEASE], cwd=Path(__file__).parents[2], check=True
    )
    shutil.unpack_archive(archive, folder / "release")
    return folder / "release"


def party_file(server, seed):
    party = [replace(c, owner=str(100 + n)) for n, c in enumerate(brief(seed, "fair").party)]
    active = tuple(SavedChoice(each.owner, each.name, "5") for each in party)
    return campaigns.file_of(server, characters=tuple(party), active=active)


async def timed(discords, server, file, command, **options):
    """Seconds until each bot's card, after importing a file that both can read."""
    seconds = []
    file = json.dumps(json.loads(file) | {"version": ITS_FORMAT}).encode()
    for discord in discords:
        await discord.slash("campaign import", {"file": file}, server=server)
        answer = await discord.slash(command, options, server=server)
        assert "party wins" in answer.text, answer.text
        seconds.append(answer.last)
    return seconds


def row(measure, pairs, target):
    ours, theirs = (median(each) for each in zip(*pairs, strict=True))
    cells = f"{ours:.2f} s", f"{RELEASE}, {theirs:.2f} s", f"{theirs / ours:.2f}×"
    return measure, *cells, f"{target}×", theirs / ours >= target


async def release(folder):
    old = check_out(folder)
    async with (
        Loopback(len(PARTIES) + 9) as ours,
        Loopback(len(PARTIES) + 9) as theirs,
        running(ours, folder),
        running(theirs, old, PYTHONPATH=str(old)),
    ):
        both, servers = (ours, theirs), iter(ours.servers)
        tunings = [
            await timed(both, server, party_file(server, seed), "alien encounter", danger=danger)
            for seed, danger, server in zip(PARTIES, cycle(BANDS), servers, strict=False)
        ]
        yield row(f"`/alien encounter`, median of {len(tunings)} parties", tunings, 2)
        forecasts = [
            await timed(both, server, campaigns.four_against_ten(server), "init forecast")
            for server in servers
        ]
        yield row(f"`/init forecast`, 4 against 10, median of {len(forecasts)}", forecasts, 1.5)
