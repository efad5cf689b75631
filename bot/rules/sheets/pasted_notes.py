"""What the preview says of a pasted sheet's leftover lines, which may have been meant to count."""

import re

from bot.rules.sheets.pasted_lines import holds_figures
from bot.rules.sheets.pasted_parts import Part

_MOST_SHOWN = 5  # lines named in one problem
# A sheet keeps these, but they come from a GM and not from a paste.
_EARNED = re.compile(
    r"(?i)(?:(?:unspent|current|total) )?(?:(?P<xp>e?xp|experience)(?: points)?|skill points)"
    r"[ :=-]*(?P<amount>\d{1,5}(?:\.\d)?)"
)
_EARNED_HEADINGS = ("xp", "experience", "skill points", "unspent skill points")


def as_note(text: str, part: Part) -> str:
    said = text[part.start : part.end]
    return f"{part.heading}: {said}" if part.heading else said


def problems_with(text: str, leftover: list[Part]) -> list[str]:
    """Only a heading shows that a line was meant as a note, so any other is pointed out."""
    problems: list[str] = []
    unread: list[str] = []
    for part in leftover:
        note = as_note(text, part)
        story = part.section == "notes" and part.heading.lower() not in ("", *_EARNED_HEADINGS)
        if earned := _EARNED.fullmatch(note):
            problems += _from_a_gm(earned)
        elif not story and (not part.in_notes or holds_figures(note)):
            unread.append(note)
    if unread:
        problems.append(
            f"Only a note, with no effect on the sheet: {_shown(unread)}. "
            "To make a line count, put Concept:, Skills: or Gear: before it."
        )
    return problems


def _shown(lines: list[str]) -> str:
    shown = ", ".join(f"“{line[:40]}”" for line in lines[:_MOST_SHOWN])
    return f"{shown} and {len(lines) - _MOST_SHOWN} more" if lines[_MOST_SHOWN:] else shown


def _from_a_gm(earned: re.Match[str]) -> list[str]:
    amount = earned["amount"]
    what, command = (
        ("XP", "xp amount") if earned["xp"] else ("unspent skill points", "set skill_points")
    )
    problem = f"A paste gives no {what}. Once the sheet is made, a GM can: /gm {command}:{amount}"
    return [problem] if float(amount) else []
