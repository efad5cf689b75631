"""The form for a pasted sheet, and its preview."""

from bot.cards.card import Button, Cancel, Card, Controls, Field, Form, Press, Submission
from bot.cards.sheets.gear import read_as_lines, wish_lines
from bot.cards.sheets.sheet import stats_grid
from bot.cards.sheets.skill_menus import new_skill_notes, skills_line
from bot.cards.text import Line, bold, dotted
from bot.game.sheets.pasting import Preview
from bot.rules import limits
from bot.rules.reading.sheet_fields import Fields
from bot.rules.sheets.skills import STATS

_LONGEST = 4_000  # the most that a form's field holds
_MOST_WARNINGS = 8  # the last ones are shown, since those stand in the way of Create


class Paste(Submission, frozen=True, tag="paste"):
    outlasts_undo = True


class PasteFields(Submission, frozen=True, tag="paste-fields"):
    outlasts_undo = True


class PreviewPaste(Press, frozen=True, tag="preview-paste"):
    """An answer to a question about one of the fields."""

    once = outlasts_undo = True

    fields: Fields
    warnings: list[str]


class ConfirmPaste(Press, frozen=True, tag="confirm-paste"):
    once = outlasts_undo = True

    fields: Fields


class EditPaste(Press, frozen=True, tag="edit-paste"):
    fields: Fields


def paste_form() -> Form:
    field = Field("Name, stats, HP, skills, gear and notes", "", _LONGEST, required=True, long=True)
    return Form("Paste your character", Paste(), [field])


def fields_form(fields: Fields) -> Form:
    texts = {
        "Stats": fields.stats,
        "Skills": fields.skills,
        "Gear": fields.gear,
        "Notes": fields.notes,
    }
    boxes = [Field(label, text[:_LONGEST], _LONGEST, long=True) for label, text in texts.items()]
    name = Field("Name", fields.name, limits.NAME, required=True)
    return Form("Your character, as I read it", PasteFields(), [name, *boxes])


def preview_card(preview: Preview) -> Card:
    sheet, fields = preview.sheet, preview.sheet.fields()
    whole = len(sheet.stats) == len(STATS)
    lines: list[Line] = [f"⚠️ {problem}" for problem in sheet.problems[-_MOST_WARNINGS:]]
    if unshown := len(sheet.problems[:-_MOST_WARNINGS]):
        lines.append(f"⚠️ {unshown} more went to the notes.")
    lines += [sheet.concept] if sheet.concept else []
    lines.append(
        stats_grid(sheet.stats) if whole else dotted(*(f"{s} {n}" for s, n in sheet.stats.items()))
    )
    lines.append(
        [bold(f"{sheet.hp.now:,}/{sheet.hp.most:,} HP" if sheet.hp else "HP will be rolled")]
    )
    gear = wish_lines(sheet.items, preview.catalogue) + read_as_lines(sheet.renamed)
    sections: dict[str, list[Line]] = {
        "🎓 Skills": [skills_line(sheet.skills) or "None, so skill points will be rolled"],
        "🎒 Gear to ask for": gear,
        "📝 Notes": list(sheet.notes.splitlines()),
    }
    for heading, said in sections.items():
        lines += [[bold(heading)], *said] if said else []
    buttons = [Button("Create", ConfirmPaste(fields), "yes")] if preview.ready else []
    buttons += Button("Edit", EditPaste(fields)), Button("Cancel", Cancel())
    title = f"{sheet.name or 'Your character'}, as I read it"
    notes = [*new_skill_notes(sheet.skills), "Nothing is saved yet."]
    return Card(title, lines, notes, tone="fight", rows=[Controls(buttons)])
