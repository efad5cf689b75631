"""A simulated server with a GM and two players."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.chat.client import AlienAttackBot
from bot.game.host import Host
from bot.playground.room import Room
from bot.playground.server import serving
from bot.rules.dice.source import Dice
from bot.store.database import open_database

Member = simcord.MemberActor
Result = simcord.InteractionResult
Message = simcord.ResponseMessage


@dataclass
class Simulation:
    env: simcord.Env
    host: Host
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    gm: Member
    players: tuple[Member, Member]

    def page(self, port: int = 0) -> AbstractAsyncContextManager[str]:
        """Serve the playground and yield its address. It shows the newest message onwards."""
        return serving(Room(self.env, self.guild, self.channel, [*self.players, self.gm]), port)


@asynccontextmanager
async def simulate(dice: Dice) -> AsyncIterator[Simulation]:
    """Run the bot in a simulated server, with a scratch database."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "scratch.db") as database:
            host = Host(database, dice)
            async with simcord.run(AlienAttackBot(host, shard_count=1), settle_timeout=60) as env:
                guild = env.create_guild("Earth")
                managers = guild.create_role(
                    "GM", permissions=discord.Permissions(manage_guild=True)
                )
                gm = guild.add_member(env.create_user("GM"), roles=[managers])
                one, two = (guild.add_member(env.create_user(f"Player {n}")) for n in (1, 2))
                channel = guild.create_text_channel("table")
                await env.settle()
                yield Simulation(env, host, guild, channel, gm, (one, two))


def components(parts: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Yield each component, and all those nested in it."""
    for part in parts:
        yield part
        yield from components(part.get("components", []))


def messages(result: Result) -> list[Message]:
    return [*([result.response] if result.response else []), *result.followups]


def text_of(message: Message) -> str:
    return message.content or "\n".join(
        part["content"] for part in components(message.components) if "content" in part
    )


def buttons_of(message: Message) -> list[tuple[str, str]]:
    """Return the label and id of each button in the message."""
    parts = components(message.components)
    return [(part["label"], part["custom_id"]) for part in parts if "label" in part]
