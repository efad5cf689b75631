"""Typed text into the values that Discord's client would send, and its prompts when it can't."""

from collections.abc import Mapping
from contextlib import suppress

from discord import AppCommandOptionType as Kind

from bot.playground.typed import OptionPayload, Typed

Upload = tuple[str, bytes]
Mentionable = Mapping[Kind, Mapping[str, object]]  # the server's users, roles and channels

_NUMBERS = {Kind.integer: (int, "a whole number"), Kind.number: (float, "a number")}


class Prompt(Exception):
    """The reason why nothing was sent. `line` is what the box should now hold, if that changed."""

    def __init__(self, words: str, line: str | None = None) -> None:
        super().__init__(words)
        self.line = line


def choices(option: OptionPayload, named: Mentionable) -> Mapping[str, object]:
    """Return an option's allowed values by label, or none if it takes any text or number."""
    if Kind(option["type"]) is Kind.boolean:
        return {"True": True, "False": False}
    listed = {each["name"]: each["value"] for each in option.get("choices", [])}
    return listed or named.get(Kind(option["type"]), {})


def _value(option: OptionPayload, text: str, named: Mentionable) -> object:
    name, kind = option["name"], Kind(option["type"])
    if allowed := choices(option, named):
        for label, value in allowed.items():
            if text.lstrip("@#").casefold() == label.lstrip("@#").casefold():
                return value
        raise Prompt(f"“{name}” is one of: {', '.join(allowed)}.")
    if kind in _NUMBERS:
        number, words = _NUMBERS[kind]
        try:
            return number(text)
        except ValueError:
            raise Prompt(f"“{name}” takes {words}, not “{text}”.") from None
    return text


def _is_file(option: OptionPayload) -> bool:
    return Kind(option["type"]) is Kind.attachment


def values_of(typed: Typed, named: Mentionable, files: Mapping[str, Upload]) -> dict[str, object]:
    """Return the value to send for each typed option, or raise a Prompt if one is bad or absent."""
    options = typed.command.options
    if stray := typed.values.get(""):
        raise Prompt(f"/{typed.command.name} has no option for “{stray}”.")
    blank = [name for name, text in typed.values.items() if not text]
    unsent = [name for name in typed.values if _is_file(options[name]) and name not in files]
    if wanted := typed.missing + blank + unsent:
        name = wanted[0]
        verb = "Choose a file for" if _is_file(options[name]) else "Fill in"
        raise Prompt(f"{verb} “{name}”.", typed.line(asking=name))
    return {
        name: files[name] if _is_file(options[name]) else _value(options[name], text, named)
        for name, text in typed.values.items()
    }


def values_so_far(typed: Typed, named: Mentionable) -> dict[str, object]:
    """Return the values of the options that can be read so far, for autocomplete."""
    values = {}
    for name, text in typed.values.items():
        if name and text and not _is_file(typed.command.options[name]):
            with suppress(Prompt):
                values[name] = _value(typed.command.options[name], text, named)
    return values
