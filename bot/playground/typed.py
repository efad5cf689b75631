"""Reading a typed line as a command, from nothing but what the bot registers with Discord."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import AppCommandType
from discord.app_commands import CommandTree

OptionPayload = dict[str, Any]  # as Discord is sent it

_NESTED = (Kind.subcommand.value, Kind.subcommand_group.value)
_LABEL = re.compile(r"(?<!\S)([\w-]+):")


@dataclass(frozen=True)
class KnownCommand:
    name: str
    description: str
    options: dict[str, OptionPayload]


@dataclass(frozen=True)
class Typed:
    """A line read as a command, with the text given for each option."""

    command: KnownCommand
    values: dict[str, str]  # in the order typed
    last_at: int  # where the last of them starts in the line

    @property
    def missing(self) -> list[str]:
        """The required options that have no text yet."""
        options = self.command.options
        return [n for n in options if options[n].get("required") and not self.values.get(n)]

    def line(self, asking: str) -> str:
        """Write the command out as a line that ends ready for the option `asking` to be typed."""
        given = [f"{name}:{text}" for name, text in self.values.items() if text and name != asking]
        return " ".join([f"/{self.command.name}", *given, f"{asking}:"])


def commands_of(tree: CommandTree[Any]) -> list[KnownCommand]:
    roots = tree.get_commands(type=AppCommandType.chat_input)
    return [command for root in roots for command in _leaves(root.to_dict(tree), "")]


def _leaves(node: OptionPayload, parents: str) -> Iterator[KnownCommand]:
    name, options = parents + node["name"], node.get("options", [])
    if options and options[0]["type"] in _NESTED:
        for child in options:
            yield from _leaves(child, f"{name} ")
    else:
        yield KnownCommand(name, node["description"], {each["name"]: each for each in options})


def matching(commands: list[KnownCommand], line: str) -> list[KnownCommand]:
    """Return the commands that start with what is typed, and then those that contain it."""
    typed = " ".join(line.strip().removeprefix("/").lower().split())
    found = [each for each in commands if typed in each.name]
    return sorted(found, key=lambda each: not each.name.startswith(typed))


def read(commands: list[KnownCommand], line: str) -> Typed | None:
    """Read a line as a command and its options, or return None if it names no command yet."""
    for command in commands:
        name = r"\s+".join(map(re.escape, command.name.split()))
        if named := re.match(rf"\s*/{name}(?!\S)", line, re.IGNORECASE):
            return _options(command, line, named.end())
    # As in Discord's list, the start of a name stands for a command: /r 1d20. Text follows, so
    # it is the first that has an option to take it.
    if short := re.match(r"\s*/(\w+)(?=\s+\S)", line):
        for command in commands:
            takes_text = command.options and " " not in command.name
            if takes_text and command.name.startswith(short[1].lower()):
                return _options(command, line, short.end())
    return None


def _options(command: KnownCommand, line: str, start: int) -> Typed:
    """Split the line, from `start` on, into the text for each of the command's options."""
    labels: dict[str, re.Match[str]] = {}
    for label in _LABEL.finditer(line, start):
        if label[1].lower() in command.options:
            labels.setdefault(label[1].lower(), label)  # a second one is part of a value
    edges = [*(label.start() for label in labels.values()), len(line)]
    spans = {
        name: (label.end(), end)
        for (name, label), end in zip(labels.items(), edges[1:], strict=True)
    }
    if bare := line[start : edges[0]].strip():
        free = [name for name in command.options if name not in labels]
        if bare in free:  # an option's name alone asks for that option
            spans = {bare: (edges[0], edges[0])} | spans
        else:
            # Unlabelled text goes to the first option not given, or to "" if there is none.
            spans = {next(iter(free), ""): (line.index(bare, start), edges[0])} | spans
    values = {name: line[begin:end].strip() for name, (begin, end) in spans.items()}
    return Typed(command, values, max((begin for begin, _ in spans.values()), default=len(line)))
