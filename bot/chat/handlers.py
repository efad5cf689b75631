"""How a cog declares its commands and controls. Each handler is given a Context.

A method that is marked `@command` is a slash command. A method with a `press` parameter handles
the controls that hold that kind of Press.
"""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.cards.card import Press
from bot.chat.client import AlienAttackBot
from bot.chat.options import CommandOption, Interaction, Parameters, option
from bot.chat.outcomes import Outcome
from bot.chat.questions import Retype, or_ask, retyped
from bot.game.context import Context
from bot.rules.refusal import Question, Reading, Refusal

T = TypeVar("T")

Method = Callable[..., Awaitable[Outcome]]
Command = app_commands.Command[Any, ..., None]


class Cog(commands.Cog):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot


class Group(Cog, commands.GroupCog):
    """A cog whose commands share their first word."""


def anywhere(target: T) -> T:
    """In DMs and as a user-installed app, as well as in servers."""
    app_commands.allowed_installs(guilds=True, users=True)(target)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(target)


def command(**described: str | CommandOption) -> Callable[[Method], Command]:
    """List its options in order. Its own description is the handler's docstring.

    Its name is the handler's, so `wrap_up` is /gm wrap-up. `list_` loses its underscore.
    """
    names, options = {}, {}
    for name, said in described.items():
        each = option(said) if isinstance(said, str) else said
        names[each.called or name], options[each.called or name] = name, each
    completions = {name: each.complete for name, each in options.items() if each.source}

    def declare(handler: Method) -> Command:
        @app_commands.describe(**{name: each.description for name, each in options.items()})
        @app_commands.autocomplete(**completions)
        @wraps(handler)
        async def callback(cog: Cog, interaction: Interaction, **given: object) -> None:
            used = interaction.command
            assert isinstance(used, app_commands.Command)
            await interaction.client.runner.run(interaction, lambda c: run_command(c, used, given))

        parameters, name = Parameters(handler, names), handler.__name__.rstrip("_")
        callback.__signature__ = parameters.for_discord  # type: ignore[attr-defined]
        extras = {"handler": handler, "parameters": parameters}
        return app_commands.command(name=name.replace("_", "-"), extras=extras)(callback)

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
    handler, arguments = used.extras["handler"], used.extras["parameters"].arguments(options)
    return await or_ask(ctx, handler(used.binding, ctx, **arguments), again)


def _check_ranges(used: Command, options: dict[str, Any]) -> None:
    """discord.py tells Discord an option's range, but doesn't check what arrives."""
    for name, value in options.items():
        if isinstance(value, int | float) and (declared := used.get_parameter(name)):
            low, high = declared.min_value, declared.max_value
            if low is not None and high is not None and not low <= value <= high:
                raise Refusal(f"{name} must be from {low:,} to {high:,}, not {value:,}.")
