"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal

import aiohttp
import discord

from bot.chat.client import AlienAttackBot
from bot.game.host import Host
from bot.rules.dice import FairDice
from bot.settings import NO_TOKEN, BadSettings, Settings
from bot.store.database import open_database
from bot.store.shards import check_shards

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004


class _WithoutToken(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(settings.token))
    # At DEBUG the libraries log every payload, with players' secrets and interaction tokens.
    logging.basicConfig(level=max(settings.log_level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def serve(settings: Settings) -> None:
    if not settings.token:
        raise BadSettings(f"There is no DISCORD_TOKEN.\n{NO_TOKEN}")
    _start_logging(settings)
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    # Not loop.add_signal_handler, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    async with open_database(settings.database) as database:
        if settings.shard_count and settings.shard_ids:
            await check_shards(database, settings.shard_count, settings.shard_ids)
        log.info("Keeping games in %s", settings.database)
        host = Host(database, FairDice(os.urandom))
        async with AlienAttackBot(host, settings.shard_count, settings.shard_ids) as bot:
            running = asyncio.create_task(_connect(bot, settings.token))
            running.add_done_callback(lambda _: stop.set())
            await stop.wait()
            if running.done():
                _explain(running)
            log.info("Finishing what is under way")
            await bot.close()
            running.cancel()


async def _connect(bot: AlienAttackBot, token: str) -> None:
    await bot.login(token)
    # All that is loaded by now stays for good. Skipping it keeps each collection's pause short.
    gc.freeze()
    await bot.connect()


def _explain(stopped: asyncio.Task[None]) -> None:
    try:
        stopped.result()
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        code = error.code if isinstance(error, discord.ConnectionClosed) else None
        if isinstance(error, discord.LoginFailure) or code == _AUTHENTICATION_FAILED:
            raise BadSettings(f"Discord rejected the DISCORD_TOKEN.\n{NO_TOKEN}") from None
        # Starting again may cure the rest, as when the bot has grown and needs more shards.
        raise ConnectionError(f"Can't stay connected to Discord: {error}") from None
