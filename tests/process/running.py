"""The bot as a real process."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.process.loopback import TOKEN

LAUNCHER = Path(__file__).with_name("launcher.py")
# Set this to test an installed copy in place of the checkout.
PYTHON = os.environ.get("BOT_PYTHON", sys.executable)


class Process:
    def __init__(self, process):
        self.process, self.pid, self.output = process, process.pid, ""
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        while data := await self.process.stdout.read(65536):
            self.output += data.decode(errors="replace")

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                assert not self._reading.done(), self.output
                await asyncio.sleep(0.01)

    async def exit_code(self):
        async with asyncio.timeout(60):
            await self._reading
            return await self.process.wait()


async def launch(discord, folder, *arguments, module="bot", stdin=None, **settings):
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "LANG")}
    ours = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": str(folder / "game.db"), "HOME": str(folder)}
    process = await asyncio.create_subprocess_exec(
        *(PYTHON, LAUNCHER, str(discord.port if discord else 0), module, *map(str, arguments)),
        cwd=folder,
        env=kept | ours | settings,
        stdin=stdin,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    return Process(process)


async def run(discord, folder, *arguments, **settings):
    process = await launch(discord, folder, *arguments, **settings)
    return await process.exit_code(), process.output


@asynccontextmanager
async def running(discord, folder, **settings):
    """Ends in SIGKILL, unless the process has already gone."""
    connected = len(discord.identified)
    bot = await launch(discord, folder, **settings)
    try:
        await bot.until(lambda: len(discord.identified) > connected)
        yield bot
    finally:
        if bot.process.returncode is None:
            bot.process.kill()
        await bot.exit_code()
    assert TOKEN not in bot.output
    assert "Traceback" not in bot.output, bot.output


def query(path, sql):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return connection.execute(sql).fetchall()


def bodies(path, kind):
    rows = query(path, f"SELECT game, body FROM records WHERE kind = '{kind}'")
    return [(server, json.loads(body)) for server, body in rows]
