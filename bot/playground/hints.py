"""The hints that are offered above the message box as a command is typed."""

from discord import AppCommandOptionType as Kind
from msgspec import Struct
from simcord import MemberActor

from bot.playground.options import choices, values_so_far
from bot.playground.room import Room
from bot.playground.typed import Typed, matching, read


class Hint(Struct):
    label: str
    line: str  # what the box holds once this is picked
    detail: str = ""
    file: str = ""  # the option that picking this asks for a file for


class Hints(Struct):
    title: str = ""
    detail: str = ""
    choices: list[Hint] = []
    options: list[Hint] = []  # those not yet given


async def hints_for(room: Room, member: MemberActor, line: str) -> Hints:
    if not line.lstrip().startswith("/"):
        return Hints()
    typed = read(room.commands, line)
    if typed is None:
        found = matching(room.commands, line)
        listed = [Hint(f"/{each.name}", f"/{each.name} ", each.description) for each in found]
        return Hints("Commands" if found else "No command matches", choices=listed)
    command = typed.command
    unused = [name for name in command.options if name not in typed.values]
    hints = Hints(f"/{command.name}", command.description)
    hints.options = [Hint(name, _with_label(line, name)) for name in unused]
    if name := next(reversed(typed.values), next(iter(typed.missing), "")):
        start = line[: typed.last_at] if typed.values else f"{line.rstrip()} {name}:"
        hints.title, hints.detail = name, command.options[name]["description"]
        hints.choices = await _choices(room, member, typed, name, start)
    return hints


def _with_label(line: str, name: str) -> str:
    """Return the line with `name:` added, replacing a last word that was the start of the name."""
    before, _, word = line.rpartition(" ")
    return f"{(before if word[1:] and name.startswith(word) else line).rstrip()} {name}:"


async def _choices(
    room: Room, member: MemberActor, typed: Typed, name: str, start: str
) -> list[Hint]:
    """Return the hints for the option `name`. `start` is the line before its value."""
    option, text = typed.command.options[name], typed.values.get(name, "")
    if Kind(option["type"]) is Kind.attachment:
        return [Hint("Choose a file…", start, file=name)]
    if option.get("autocomplete"):
        others = values_so_far(typed, room.named)
        others.pop(name, None)
        async with room.turn():
            found = await member.autocomplete(
                room.channel, typed.command.name, name, text, **others
            )
        return [Hint(each["name"], f"{start}{each['value']} ") for each in found]
    labels = choices(option, room.named)
    return [Hint(each, f"{start}{each} ") for each in labels if text.lower() in each.lower()]
