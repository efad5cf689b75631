"""Where a channel is in its server, as far as the interaction and the cache of guilds say."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.game.context import Caller
from bot.game.games.areas import Area
from bot.game.games.stored import Place
from bot.rules.refusal import Refusal

Picked = AppCommandChannel | AppCommandThread


class AnyChannel(app_commands.Transformer):
    """An option that lists no kinds. discord.py's list has one that Discord's schema lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    async def transform(self, interaction: discord.Interaction, value: Picked, /) -> Picked:
        return value


def parent_of(channel: object) -> str:
    """A thread's channel."""
    return str(getattr(channel, "parent_id", None) or "")


def category_of(guild: discord.Guild | None, channel: object) -> str | None:
    """None if it can't be told."""
    if parent := parent_of(channel):
        channel = guild.get_channel(int(parent)) if guild else None
        if channel is None:
            return None
    return str(getattr(channel, "category_id", None) or "")


def runs(channel: object, permissions: discord.Permissions, user: int) -> bool:
    made_it = parent_of(channel) and getattr(channel, "owner_id", None) == user
    return bool(permissions.manage_channels or permissions.administrator or made_it)


def runs_category(user: discord.User | discord.Member, category: str | None) -> bool:
    if not (category and isinstance(user, discord.Member)):
        return False
    found = user.guild.get_channel(int(category))
    return bool(found and found.permissions_for(user).manage_channels)


def here(guild: discord.Guild | None, caller: Caller, *, whole_category: bool) -> Area:
    if not whole_category:
        place = Place(caller.channel, "thread" if caller.parent else "channel", caller.parent)
        return _area(guild, place, caller.category, runs=caller.runs_channel)
    if not caller.category:
        raise Refusal("This channel isn't in a category that the bot can see.")
    return _area(guild, Place(caller.category, "category"), "", runs=caller.runs_category)


def chosen(guild: discord.Guild | None, caller: Caller, channel: Picked) -> Area:
    """Discord sends the user's permissions in a channel that they pick."""
    key, parent = str(channel.id), parent_of(channel)
    if channel.type is discord.ChannelType.category:
        place = Place(key, "category")
    else:
        place = Place(key, "thread" if parent else "channel", parent)
    theirs = runs(channel, channel.permissions, int(caller.user))
    return _area(guild, place, category_of(guild, channel), runs=theirs)


def _area(guild: discord.Guild | None, place: Place, category: str | None, *, runs: bool) -> Area:
    inside = {int(place.id)}
    if guild:
        inside |= {each.id for each in guild.channels if each.category_id in inside}
        inside |= {each.id for each in guild.threads if each.parent_id in inside}
    return Area(place, category, frozenset(map(str, inside)), runs)
