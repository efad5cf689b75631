"""Menus for spending skill points, in creation and afterwards."""

from collections.abc import Iterable

from bot.cards.card import Card, Controls, Field, Form, Menu, Option, Submission
from bot.cards.text import Line
from bot.rules import limits
from bot.rules.refusal import Question
from bot.rules.sheets.skills import BOOK_SKILLS, usual_stat


def skill_menus(levels: dict[str, int], step: int, press: Submission) -> list[Controls]:
    """Return the menus that change a skill by `step` levels.

    The book has more skills than one menu holds, so they are split by their usual stat.
    """
    skills = list(dict.fromkeys([*BOOK_SKILLS, *levels]))
    brainy = sorted(skill for skill in skills if usual_stat(skill) == "INT")
    groups = {"action or people": [s for s in skills if s not in brainy], "brains": brainy}
    change = f"+{step}" if step > 0 else f"−{-step}"
    rows = []
    for kind, names in groups.items():
        names.sort(key=lambda skill: skill not in levels)
        options = [
            Option(f"{skill} {levels.get(skill, 0)}", skill, f"with {usual_stat(skill)}")
            for skill in names
            if step > 0 or skill in levels
        ]
        if options:
            rows.append(Controls(Menu(f"{change} to a skill: {kind}", press, options)))
    return rows


def marked(skill: str) -> str:
    """Return a skill's name, marked as new if the book lacks it."""
    return skill if skill in BOOK_SKILLS else f"{skill} (new)"


def new_skill_notes(skills: Iterable[str]) -> list[Line]:
    """Return a warning if any skill is new, since it may be Shooting in another language."""
    note = "Attacks use the book's English skills, such as Shooting and Melee, and never a new one."
    return [] if all(skill in BOOK_SKILLS for skill in skills) else [note]


def skills_line(levels: dict[str, int]) -> str:
    return ", ".join(f"{marked(skill)} {level}" for skill, level in levels.items())


def asking(card: Card, question: Question, press: Submission) -> Card:
    """Add a question about a skill to the card, as a menu, and return the card.

    A private question would move the rest of the spending there, and leave this card stale.
    """
    options = [Option(reading.label, reading.text) for reading in question.readings]
    card.rows.insert(0, Controls(Menu("Which did you mean?", press, options), str(question)))
    return card


def other_skill(press: Submission) -> Form:
    field = Field("A language, or a skill of your own", "", limits.NAME, required=True)
    return Form("Another skill", press, [field])
