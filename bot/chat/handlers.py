"""How a cog declares its commands and controls. Each handler is given a Context.

A method that is marked `@command` is a slash command. A method with a `press` parameter handles
the controls that hold that kind of Press.
"""

import inspect
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Press
from bot.chat.client import AlienAttackBot
from bot.chat.markdown import clip, length
from bot.chat.outcomes import Outcome
from bot.chat.questions import Retype, or_ask, retyped
from bot.game.context import Context
from bot.game.suggest import MOST, Source, Suggestions
from bot.rules.refusal import Question, Reading, Refusal

T = TypeVar("T")

Interaction = discord.Interaction[AlienAttackBot]
Command = app_commands.Command[Any, ..., None]
Choices = list[app_commands.Choice[str]]

CHOICE_LENGTH = 100


class Cog(commands.Cog):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot


class Group(Cog, commands.GroupCog):
    """A cog whose commands share their first word."""


class Completed(NamedTuple):
    """An option that has autocomplete."""

    description: str
    complete: Callable[[Interaction, str], Coroutine[Any, Any, Choices]]


def anywhere(target: T) -> T:
    """In DMs and as a user-installed app, as well as in servers."""
    app_commands.allowed_installs(guilds=True, users=True)(target)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(target)


def command(**options: str | Completed) -> Callable[[Callable[..., Awaitable[Outcome]]], Command]:
    """Describe each option. discord.py reads their types, and the docstring, off the handler.

    A name that Python has taken ends with an underscore, as `list_` does, which Discord won't see.
    """

    def declare(handler: Callable[..., Awaitable[Outcome]]) -> Command:
        @wraps(handler)
        async def callback(cog: Cog, interaction: Interaction, **given: object) -> None:
            used = interaction.command
            assert isinstance(used, app_commands.Command)
            await interaction.client.runner.run(interaction, lambda c: run_command(c, used, given))

        name = handler.__name__.rstrip("_").replace("_", "-")
        declared: Command = app_commands.command(name=name)(callback)
        completed = {key: each for key, each in options.items() if isinstance(each, Completed)}
        words = {
            k: each if isinstance(each, str) else each.description for k, each in options.items()
        }
        app_commands.describe(**words)(declared)
        app_commands.rename(**{key: key.rstrip("_") for key in options})(declared)
        app_commands.autocomplete(**{k: each.complete for k, each in completed.items()})(declared)
        return declared

    return declare


async def run_command(ctx: Context, used: Command, options: dict[str, Any]) -> Outcome:
    def again(question: Question, reading: Reading) -> Press | None:
        typed = retyped(options, question, reading)
        if typed is None or not reading.options.keys() <= options.keys():
            return None
        # A user is kept as their id.
        plain = {name: {"id": v.id} if hasattr(v, "id") else v for name, v in typed.items()}
        return Retype(used.qualified_name, plain | reading.options)

    _check_ranges(used, options)
    handler = inspect.unwrap(used.callback)
    return await or_ask(ctx, handler(used.binding, ctx, **options), again)


def _check_ranges(used: Command, options: dict[str, Any]) -> None:
    """discord.py tells Discord an option's range, but doesn't check what arrives."""
    for name, value in options.items():
        if isinstance(value, int | float) and (declared := used.get_parameter(name)):
            low, high = declared.min_value, declared.max_value
            if low is not None and high is not None and not low <= value <= high:
                raise Refusal(f"{name} must be from {low:,} to {high:,}, not {value:,}.")


def option(description: str, source: Source, *, given: str = "", lists: bool = False) -> Completed:
    """`given` is another option, whose value is passed too. `lists` completes the last entry."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        head, comma, last = typed.rpartition(",") if lists else ("", "", typed)
        start = f"{head}, " if comma else ""
        extra = [getattr(interaction.namespace, given)] if given else []
        found: Suggestions = []
        with suppress(Refusal):  # the command itself will say what is wrong
            found = await interaction.client.runner.suggest(
                interaction, lambda ctx: source(ctx, last.lstrip(), *extra)
            )
        labels: dict[str, str] = {}
        for each in found:
            label, value = (start + each, start + each) if isinstance(each, str) else each
            # A value that doesn't fit is left out: shortened, it would mean something else.
            if 0 < length(value) <= CHOICE_LENGTH:
                labels.setdefault(value, clip(label, CHOICE_LENGTH))
        choices = [app_commands.Choice(name=label, value=value) for value, label in labels.items()]
        return choices[:MOST]

    return Completed(description, complete)
