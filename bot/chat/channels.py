"""Where a channel is in its server, as far as the interaction and the cache of guilds say."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.game.own_games.areas import Area
from bot.game.stored import Place
from bot.game.visit import Caller
from bot.rules.refusal import Refusal

Picked = AppCommandChannel | AppCommandThread


class AnyChannel(app_commands.Transformer):
    """A channel option that lists no kinds, as discord.py's list has one that Discord lacks."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    async def transform(self, interaction: discord.Interaction, value: Picked, /) -> Picked:
        return value


def parent_of(channel: object) -> str:
    """Return the id of a thread's channel, or "" for anything but a thread."""
    return str(getattr(channel, "parent_id", None) or "")


def category_of(guild: discord.Guild | None, channel: object) -> str | None:
    """Return the id of a channel's category: "" if it has none, or None if that can't be told."""
    if parent := parent_of(channel):
        channel = guild.get_channel(int(parent)) if guild else None
        if channel is None:
            return None
    return str(getattr(channel, "category_id", None) or "")


def runs(channel: object, permissions: discord.Permissions, user: int) -> bool:
    """Whether the user may manage the channel, or made it if it is a thread."""
    made_it = parent_of(channel) and getattr(channel, "owner_id", None) == user
    return bool(permissions.manage_channels or permissions.administrator or made_it)


def runs_category(user: discord.User | discord.Member, category: str | None) -> bool | None:
    """Whether the user may manage the category, or None if Discord hides it from the bot."""
    if not (category and isinstance(user, discord.Member)):
        return False
    found = user.guild.get_channel(int(category))
    permissions = found.permissions_for(user) if found else discord.Permissions.none()
    # A hidden channel's overwrites are one false entry, which hides it from everyone.
    return permissions.manage_channels if permissions.view_channel else None


def with_hidden_fields(channel: dict[str, Any]) -> dict[str, Any]:
    """Fill in what Discord may leave out of a hidden channel, and discord.py insists on."""
    return {"name": "", "bitrate": 0, "user_limit": 0} | channel


def here(guild: discord.Guild | None, caller: Caller, *, whole_category: bool, gm: bool) -> Area:
    """Return the area of the caller's channel or whole category, refusing a category unseen."""
    if not whole_category:
        place = Place(caller.channel, "thread" if caller.parent else "channel", caller.parent)
        return _area(guild, place, caller.category, runs=caller.runs_channel)
    if not caller.category:
        raise Refusal("This channel isn't in a category that the bot can see.")
    if caller.runs_category is None and not gm:
        raise Refusal(
            "This category is hidden from the bot, so it can't tell whether you manage it. Start "
            "the game in this channel, and then pick the category in /game channel."
        )
    return _area(guild, Place(caller.category, "category"), "", runs=bool(caller.runs_category))


def chosen(guild: discord.Guild | None, caller: Caller, channel: Picked) -> Area:
    """Return the area of a channel picked in an option.

    Discord sends the user's permissions in a channel that they pick.
    """
    key, parent = str(channel.id), parent_of(channel)
    if channel.type is discord.ChannelType.category:
        place = Place(key, "category")
    else:
        place = Place(key, "thread" if parent else "channel", parent)
    theirs = runs(channel, channel.permissions, int(caller.user))
    return _area(guild, place, category_of(guild, channel), runs=theirs)


def _area(guild: discord.Guild | None, place: Place, category: str | None, *, runs: bool) -> Area:
    """Return a place as an area, with the ids of all the channels and threads inside it."""
    inside = {int(place.id)}
    if guild:
        inside |= {each.id for each in guild.channels if each.category_id in inside}
        inside |= {each.id for each in guild.threads if each.parent_id in inside}
    return Area(place, category, frozenset(map(str, inside)), runs)
