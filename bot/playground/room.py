"""The simulated channel, and what somebody at the page can do in it."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import cast

import discord
from discord import AppCommandOptionType as Kind
from discord.ext.commands import Bot
from simcord import ChannelHandle, Env, GuildHandle, InteractionResult, MemberActor

from bot.playground.clock import Clock
from bot.playground.options import Mentionable, Prompt, Upload, values_of
from bot.playground.typed import commands_of, matching, read


class Room:
    def __init__(
        self, env: Env, guild: GuildHandle, channel: ChannelHandle, people: Sequence[MemberActor]
    ) -> None:
        self.env, self.channel, self.clock = env, channel, Clock(env)
        self._table = channel
        self.people = {each.name: each for each in people}
        tree = cast(Bot, env.bot).tree
        self.commands = commands_of(tree)
        self.apps = [each.name for each in tree.get_commands(type=discord.AppCommandType.user)]
        roles = [r for r in guild.roles.values() if not (guild.me and r.name == guild.me.name)]
        self.named: Mentionable = {
            Kind.user: {f"@{each.name}": each for each in people},
            Kind.role: {f"@{each.name.lstrip('@')}": each for each in roles},
            Kind.channel: {f"#{channel.name}": channel},
        }
        self.mentions = {each.mention: f"@{each.name}" for each in people}
        self.mentions |= {each.mention: f"@{each.name.lstrip('@')}" for each in roles}
        self.mentions[channel.mention] = f"#{channel.name}"
        # The page starts at the newest message. What came before only set the scene.
        self._first = channel.last_message.id if channel.last_message else 0
        self.used: dict[int, str] = {}  # the command that each message answers
        self.forms: dict[str, InteractionResult] = {}  # by custom id
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Hold the simulation, which does one thing at a time, and bring its clock up to date."""
        async with self._lock:
            await self.clock.catch_up()
            yield

    async def move_to_a_thread(self, member: MemberActor) -> None:
        """Have the member make a thread, and show that in place of the channel from now on."""
        made = self.env.backend.create_thread(self._table.id, "tonight", member.id)
        self.channel = next(each for each in self._table.threads if each.id == made.id)
        self.mentions[self.channel.mention] = f"#{self.channel.name}"
        await self.env.settle()

    def history(self, member: MemberActor) -> list[discord.Message]:
        return [each for each in self.channel.history(viewer=member) if each.id >= self._first]

    def message(self, member: MemberActor, number: str) -> discord.Message:
        for each in self.history(member):
            if str(each.id) == number:
                return each
        raise Prompt("That message is gone.")

    async def send(
        self, member: MemberActor, line: str, files: Mapping[str, Upload]
    ) -> InteractionResult | None:
        """Send a typed line, and return the command's result, or None if the line was chat."""
        if not line.lstrip().startswith("/"):
            await member.send(self.channel, line)
            return None
        typed = read(self.commands, line)
        if typed is None:
            match matching(self.commands, line):
                case []:
                    raise Prompt("There is no such command. Type / to see them all.")
                case [only]:
                    raise Prompt(f"Send again for /{only.name}.", f"/{only.name} ")
            raise Prompt("Choose a command from the list.")
        values = values_of(typed, self.named, files)
        result = await member.slash(self.channel, typed.command.name, **values)
        if result.response:
            self.used[result.response.id] = f"/{typed.command.name}"
        return result
