"""The decorators with which a cog declares its commands, controls and autocomplete.

A handler is given a Visit in place of the interaction, and returns its reply in place of sending
it. The runner does the rest: the server's lock, saving, the log, errors and sending.
"""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import MOST_OPTIONS, Press
from bot.chat.client import AlienAttackBot
from bot.chat.markdown import clip, length
from bot.chat.outcomes import Outcome
from bot.chat.questions import Retype, or_ask, retyped
from bot.game.suggest import Source, Suggestions
from bot.game.visit import Visit
from bot.rules.numbers import COMMAS
from bot.rules.refusal import Question, Reading, Refusal

T = TypeVar("T")
C = TypeVar("C")
P = TypeVar("P", bound=Press)
R = TypeVar("R", bound=Awaitable[Outcome])

Interaction = discord.Interaction[AlienAttackBot]
Command = app_commands.Command[Any, ..., None]
Choices = list[app_commands.Choice[str]]

_CHOICE_LENGTH = 100


def command(*, name: str = "") -> Callable[[Callable[..., Awaitable[Outcome]]], Command]:
    """Make a method a slash command, as `app_commands.command` does, and run it in the runner."""

    def declare(handler: Callable[..., Awaitable[Outcome]]) -> Command:
        @wraps(handler)  # so discord.py reads the handler's own options and description
        async def callback(cog: commands.Cog, interaction: Interaction, **options: object) -> None:
            used = interaction.command
            assert isinstance(used, app_commands.Command)
            await interaction.client.runner.run(
                interaction, lambda visit: run_command(visit, used, options)
            )

        extras = {"handler": handler}
        return app_commands.command(name=name or handler.__name__, extras=extras)(callback)

    return declare


def control(
    kind: type[P],
) -> Callable[[Callable[[C, Visit, P], R]], Callable[[C, Visit, P], R]]:
    """Make a method the handler of every button, menu and form that holds this kind of Press."""

    def declare(handler: Callable[[C, Visit, P], R]) -> Callable[[C, Visit, P], R]:
        vars(handler)["press_kind"] = kind
        return handler

    return declare


def anywhere(target: T) -> T:
    """Allow a command or a group in DMs and as a user-installed app, as well as in servers."""
    app_commands.allowed_installs(guilds=True, users=True)(target)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(target)


def suggesting(
    source: Source, *, given: str = "", lists: bool = False
) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    """Return a callback for `app_commands.autocomplete` that offers what `source` finds.

    `given` names another option, whose value the source gets too. With `lists`, the text is a list
    with commas, and its last entry is completed.
    """

    async def complete(interaction: Interaction, typed: str) -> Choices:
        comma = max(map(typed.rfind, COMMAS)) if lists else -1
        start, last = f"{typed[:comma]}, " if comma >= 0 else "", typed[comma + 1 :]
        extra = [getattr(interaction.namespace, given)] if given else []
        found: Suggestions = []
        with suppress(Refusal):  # the command itself will say what is wrong
            found = await interaction.client.runner.suggest(
                interaction, lambda visit: source(visit, last.lstrip(), *extra)
            )
        labels: dict[str, str] = {}
        for each in found:
            label, value = (start + each, start + each) if isinstance(each, str) else each
            # A value that doesn't fit is left out: shortened, it would mean something else.
            if 0 < length(value) <= _CHOICE_LENGTH:
                labels.setdefault(value, clip(label, _CHOICE_LENGTH))
        choices = [app_commands.Choice(name=label, value=value) for value, label in labels.items()]
        return choices[:MOST_OPTIONS]

    return complete


async def run_command(visit: Visit, used: Command, options: dict[str, Any]) -> Outcome:
    """Call a command's handler. If it asks a question, each answer's button calls it again."""

    def again(question: Question, reading: Reading) -> Press | None:
        typed = retyped(options, question, reading)
        if typed is None or not reading.options.keys() <= options.keys():
            return None
        # A user is kept as their id.
        plain = {name: {"id": v.id} if hasattr(v, "id") else v for name, v in typed.items()}
        return Retype(used.qualified_name, plain | reading.options)

    _check_ranges(used, options)
    return await or_ask(visit, used.extras["handler"](used.binding, visit, **options), again)


def _check_ranges(used: Command, options: dict[str, Any]) -> None:
    """Refuse a number that is out of its option's range, which discord.py doesn't check."""
    for name, value in options.items():
        if isinstance(value, int | float) and (declared := used.get_parameter(name)):
            low, high = declared.min_value, declared.max_value
            if low is not None and high is not None and not low <= value <= high:
                raise Refusal(
                    f"{declared.display_name} must be from {low:,} to {high:,}, not {value:,}."
                )
