"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys

import discord

from bot.chat.client import AlienAttackBot
from bot.chat.connecting import WRONG_SHARDS, explained, obstacles
from bot.config import NO_TOKEN, BadConfig, Config
from bot.game.host import Host
from bot.store.database import open_database
from bot.store.shards import check_shards

# uvloop saves about a tenth of the CPU, but has no Windows build.
if sys.platform == "win32":
    from asyncio import run as run
else:
    from uvloop import run as run

log = logging.getLogger(__name__)


class _WithoutToken(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(config.token))
    # At DEBUG the libraries log every payload, with players' secrets and interaction tokens.
    logging.basicConfig(level=max(config.log_level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(config.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def serve(config: Config) -> None:
    if not config.token:
        raise BadConfig(f"There is no DISCORD_TOKEN.\n{NO_TOKEN}")
    _start_logging(config)
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    # Not loop.add_signal_handler, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    async with open_database(config.database) as database:
        if config.shard_count and config.shard_ids:
            await check_shards(database, config.shard_count, config.shard_ids)
        log.info("Keeping games in %s", config.database)
        host = Host(database)
        async with AlienAttackBot(host, config.shard_count, config.shard_ids) as bot:
            running = asyncio.create_task(_connect(bot, config))
            running.add_done_callback(lambda _: stop.set())
            await stop.wait()
            if running.done():
                with explained():
                    running.result()
            log.info("Finishing what is under way")
            await bot.close()
            running.cancel()


async def _connect(bot: AlienAttackBot, config: Config) -> None:
    await bot.login(config.token)
    assert bot.application
    for obstacle in obstacles(bot.application):
        log.warning("%s", obstacle)
    # Each of these serves about 5% more rolls a second. Collections then skip all that is loaded
    # by now, and come less often, so they seldom visit the replies that are still under way.
    gc.freeze()
    gc.set_threshold(20_000, 2)
    if config.shard_count:
        await _connect_shards(bot, config.shard_count)
    else:
        await bot.connect()


async def _connect_shards(bot: AlienAttackBot, count: int) -> None:
    """Connect with the host's own count of shards, and explain one that Discord won't take."""
    recommended, _, limit = await bot.http.get_bot_gateway()
    cure = (
        f"At the start, Discord recommended {recommended}. Remove SHARD_COUNT and SHARD_IDS to "
        "follow its advice, or change them in every process. For the databases, see: "
        "alien-attack split --help"
    )
    if count > limit["total"]:
        raise BadConfig(
            f"SHARD_COUNT={count} is more than the {limit['total']} connections that Discord "
            f"allows in a day. {cure}"
        )
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        if error.code in WRONG_SHARDS:
            raise BadConfig(f"Discord refused SHARD_COUNT={count}. {cure}") from None
        raise
