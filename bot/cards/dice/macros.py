"""Cards for /macro."""

from bot.cards.card import Card, Press, confirmation, paged
from bot.cards.text import Line, as_in_chat, bold, pieces
from bot.game.dice.macros import fingerprint
from bot.game.stored import Macro, SharedMacro

_PAGE = 6


class MacroPage(Press, frozen=True, tag="macro-page"):
    page: int


class ReplaceMacro(Press, frozen=True, tag="replace-macro"):
    mark: int


class DeleteMacro(Press, frozen=True, tag="delete-macro"):
    mark: int


def saved(macro: Macro) -> Card:
    """Return the card for a saved macro, or ask first if it would replace one."""
    if not macro.proposed:
        note = f"Use it with /roll {macro.name}"
        return Card(f"Saved {macro.name}", [as_in_chat(macro.text)], [note], "good")
    rows = confirmation("Replace", ReplaceMacro(fingerprint(macro)))
    lines = [as_in_chat(f"Now: {macro.text}"), as_in_chat(f"New: {macro.proposed}")]
    return Card(f"Replace {macro.name}?", lines, rows=rows)


def shared(macro: SharedMacro, old: SharedMacro | None) -> Card:
    lines = [as_in_chat(macro.text), *([as_in_chat(f"It was: {old.text}")] if old else [])]
    note = f"Anyone with no macro of their own by that name can use it with /roll {macro.name}"
    return Card(f"Shared {macro.name}", lines, [note], "good")


def ask_to_delete(macro: Macro) -> Card:
    rows = confirmation("Delete", DeleteMacro(fingerprint(macro)))
    return Card(f"Delete {macro.name}?", [as_in_chat(macro.text)], rows=rows)


def deleted(macro: Macro | SharedMacro) -> Card:
    return Card(f"Deleted {macro.name}", [as_in_chat(f"It was: {macro.text}")])


def listing(macros: list[Macro | SharedMacro], page: int) -> Card:
    shown, rows = paged(macros, _PAGE, page, MacroPage)
    lines: list[Line] = [
        [bold(macro.name), ": " if macro.owner else " (shared): ", *pieces(as_in_chat(macro.text))]
        for macro in shown
    ]
    return Card("Your macros", lines or ["None yet. Save one with /macro save."], rows=rows)
