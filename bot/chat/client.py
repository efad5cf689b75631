"""The Discord client."""

import logging
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.chat.channels import with_hidden_fields
from bot.chat.command_links import ids_of
from bot.chat.connecting import register
from bot.chat.controls import Switchboard
from bot.chat.outcomes import Outcome
from bot.chat.runner import Runner
from bot.game.host import Host
from bot.game.stored import WORK_ANYWHERE
from bot.game.visit import Visit
from bot.rules.refusal import Refusal
from bot.store import retention

log = logging.getLogger(__name__)

_Parser = Callable[[dict[str, Any]], None]


class _Tree(app_commands.CommandTree["AlienAttackBot"]):
    async def on_error(
        self,
        interaction: discord.Interaction["AlienAttackBot"],
        error: app_commands.AppCommandError,
        /,
    ) -> None:
        """Tell the user that a command couldn't be read. Handlers' errors stop at the runner."""
        log.warning("Interaction %s didn't match a command: %s", interaction.id, error)

        async def explain(visit: Visit) -> Outcome:
            raise Refusal("That command has changed. Restart Discord to get the new one.")

        if interaction.type is discord.InteractionType.application_command:
            await self.client.runner.run(interaction, explain)


class AlienAttackBot(commands.AutoShardedBot):
    """The bot, which loads the cogs, routes controls to the runner and deletes old data."""

    def __init__(
        self, host: Host, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **sharding,
        )
        self.host, self.runner = host, Runner(host)
        self.has_every_shard = shard_ids is None or len(shard_ids) == shard_count
        self.switchboard = Switchboard()
        self.command_ids: dict[str, int] = {}
        self._accept_hidden_channels()

    def _accept_hidden_channels(self) -> None:
        """Make discord.py's parsers fill in the fields that hidden channels lack.

        Without this, a hidden voice channel can stop discord.py's gateway loop.
        """

        def one(parse: _Parser, data: dict[str, Any]) -> None:
            parse(with_hidden_fields(data))

        def several(parse: _Parser, data: dict[str, Any]) -> None:
            parse(data | {"channels": list(map(with_hidden_fields, data.get("channels", ())))})

        parsers = self._connection.parsers
        events = {"CHANNEL_CREATE": one, "CHANNEL_UPDATE": one, "GUILD_CREATE": several}
        parsers.update({event: partial(fill, parsers[event]) for event, fill in events.items()})

    async def setup_hook(self) -> None:
        assert self.application_id
        await retention.check_application(self.host.database, self.application_id)
        for module in iter_modules(import_module("cogs").__path__):
            await self.load_extension(f"cogs.{module.name}")
        for cog in self.cogs.values():
            self.switchboard.add_controls_of(cog)
        self.command_ids = ids_of(await register(self))

    async def on_interaction(self, interaction: discord.Interaction["AlienAttackBot"]) -> None:
        """Run the handler of a button, menu or form. Commands go through the tree."""
        data: Any = interaction.data
        if data and "custom_id" in data:
            typed = [field["component"]["value"] for field in data.get("components", ())]
            key, values = data["custom_id"], data.get("values", typed)
            await self.runner.run(
                interaction, lambda visit: self.switchboard.press(visit, key, values)
            )

    async def on_ready(self) -> None:
        log.info("Ready, in %d server(s)", len(self.guilds))
        if not self._sweep.is_running():
            self._sweep.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.mark_back(self.host.database, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.mark_removed(self.host.database, guild.id, _now())

    @tasks.loop(minutes=1)
    async def _sweep(self) -> None:
        """Delete old data hourly.

        Ended games, and erased data in the write-ahead log, are cleared within the minute.
        """
        database = self.host.database
        # A server in an outage is still among the guilds, marked as unavailable.
        present = {guild.id for guild in self.guilds}
        assert self.application_id
        try:
            if database.holds_ended_games:
                await retention.delete_ended(database)
            if self._sweep.current_loop % 60 == 0:
                if await retention.recognise(database, self.application_id, present):
                    await retention.sweep(database, present, _now(), kept=WORK_ANYWHERE)
            elif database.wal_holds_deletions:
                await database.truncate_wal()
        except Exception:
            log.exception("Old data couldn't be deleted; trying again later")

    async def close(self) -> None:
        await self.runner.stop()
        self._sweep.cancel()
        await super().close()


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())
