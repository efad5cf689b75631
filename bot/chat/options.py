"""A command's options: their words, their autocomplete, and their types and bounds."""

from collections.abc import Callable
from contextlib import suppress
from inspect import Parameter, Signature, isclass, signature
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import discord
from discord import app_commands
from msgspec import Struct

from bot.chat.client import AlienAttackBot
from bot.chat.markdown import clip, length
from bot.game.suggest import MOST, Source, Suggestions
from bot.rules.refusal import Refusal

Interaction = discord.Interaction[AlienAttackBot]

CHOICE_LENGTH = 100


class CommandOption(NamedTuple):
    description: str
    source: Source | None = None  # of autocomplete
    given: str = ""  # another option, whose value is passed to the source too
    lists: bool = False  # the text is a list, whose last entry is completed
    called: str = ""  # in Discord, if that isn't the parameter's name

    async def complete(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        head, comma, last = typed.rpartition(",") if self.lists else ("", "", typed)
        start, source = f"{head}, " if comma else "", self.source
        extra = [getattr(interaction.namespace, self.given)] if self.given else []
        assert source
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


option = CommandOption


class Parameters:
    """A handler has a parameter for each option, or else one struct that has a field for it.

    So `/gm set` takes `changes: Edits`, and needn't restate the types and bounds of its fields.
    """

    def __init__(self, handler: Callable[..., object], names: dict[str, str]) -> None:
        """`names` has each option's name in Discord, and that of its parameter or field."""
        cog, ctx, *rest = signature(handler).parameters.values()
        self._struct = next((each for each in rest if _is_struct(each.annotation)), None)
        self._own, self._names = {p.name: p for p in rest if p is not self._struct}, names
        fields = dict(signature(self._struct.annotation).parameters) if self._struct else {}
        known, listed = fields | self._own, set(names.values())
        assert self._own.keys() <= listed <= known.keys(), f"{handler} doesn't match its options"
        options = [_as_option(known[name], called) for called, name in names.items()]
        self.for_discord = Signature([cog, ctx, *options])

    def arguments(self, given: dict[str, Any]) -> dict[str, Any]:
        fields = {self._names[called]: value for called, value in given.items()}
        own = {name: fields.pop(name) for name in self._own if name in fields}
        if self._struct:
            own[self._struct.name] = self._struct.annotation(**fields)
        return own


def _is_struct(annotation: object) -> bool:
    return isclass(annotation) and issubclass(annotation, Struct)


def _as_option(parameter: Parameter, called: str) -> Parameter:
    """A number that msgspec bounds, as a stored one is, gets the same bounds in Discord."""
    for each in (parameter.annotation, *get_args(parameter.annotation)):
        if get_origin(each) is Annotated and get_args(each)[0] in (int, float):
            number, bounds = get_args(each)
            parameter = parameter.replace(
                annotation=app_commands.Range[number, bounds.ge, bounds.le]
            )
    return parameter.replace(name=called, kind=Parameter.KEYWORD_ONLY)
