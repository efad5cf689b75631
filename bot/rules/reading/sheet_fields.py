"""A sheet as five fields, each read by its own grammar: name, stats, skills, gear and notes.

An entry that can't be read goes to the notes with a warning, and costs nothing else.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.names import quoted
from bot.rules.reading import gear, scores
from bot.rules.reading.scores import Figure, HitPoints, Scores, figures_in
from bot.rules.reading.words import masked, part_of, plain_text
from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import HUMAN_STATS
from bot.rules.sheets.skills import (
    BOOK_SKILLS,
    STAT_SPELLINGS,
    STATS,
    Stat,
    stats_like,
)

EARNED = re.compile(
    r"(?i)(?:unspent |current )?(?:(?P<xp>e?xp|experience)|skill points)"
    r"[ :=-]*(?P<n>\d{1,4}(?:\.\d)?)"
    r"|(?P<first>\d{1,4}(?:\.\d)?) "
    r"(?:(?P<xp_last>xp)|(?:skill |unspent )*points?(?: left(?: over)?)?)"
)


class Fields(Struct, frozen=True, array_like=True):
    """A sheet as the five texts of its Edit form. The concept is a labelled line of the notes."""

    name: str = ""
    stats: str = ""
    skills: str = ""
    gear: str = ""
    notes: str = ""


class PastedSheet(Struct):
    name: str = ""
    concept: str = ""
    stats: dict[Stat, int] = {}  # those that were found
    hp: HitPoints | None = None
    skills: dict[str, int] = {}
    gear: str = ""  # the entries that could be read
    items: list[Item] = []
    renamed: dict[str, str] = {}  # as in a GearList
    notes: str = ""
    problems: list[str] = []  # what is missing, and why an entry went to the notes

    @property
    def complete(self) -> bool:
        return bool(self.name) and len(self.stats) == len(STATS) and len(self.notes) <= limits.NOTES

    def fields(self) -> Fields:
        """Return the texts that read as this sheet."""
        stats = [f"{stat} {value}" for stat, value in self.stats.items()]
        stats += [f"HP {self.hp.now}/{self.hp.most}"] if self.hp else []
        skills = (f"{s if s in BOOK_SKILLS else quoted(s)} {n}" for s, n in self.skills.items())
        concept = f"Concept: {self.concept}\n" if self.concept else ""
        notes = (concept + self.notes).strip()
        return Fields(self.name, ", ".join(stats), ", ".join(skills), self.gear, notes)

    def set_aside(self, entry: str, cause: object) -> None:
        """Move an entry that can't be read to the notes, and record why."""
        self.notes = f"{self.notes}\n{entry}".strip()
        self.problems.append(f"Kept as a note: “{entry[:40]}”. {cause}")


def read_fields(fields: Fields, catalogue: Sequence[Item]) -> PastedSheet:
    """Read a sheet's fields. This may ask about one of them, but never refuses."""
    sheet = PastedSheet(name=" ".join(fields.name.split()), notes=fields.notes.strip())
    if concept := re.match(rf"(?i)concept: *(.{{1,{limits.CONCEPT}}})(?:\n|$)", sheet.notes):
        sheet.concept, sheet.notes = concept[1].strip(), sheet.notes[concept.end() :]
    if len(sheet.name) > limits.NAME:
        sheet.set_aside(sheet.name, f"A name stops at {limits.NAME} characters.")
        sheet.name = ""
    _read_stats(sheet, fields.stats)
    _read_skills(sheet, fields.skills)
    _read_gear(sheet, fields.gear, catalogue)
    sheet.problems += [*_for_a_gm(sheet), *_lacking(sheet)]
    return sheet


def _read_stats(sheet: PastedSheet, typed: str) -> None:
    text, found = plain_text(typed), Scores(HUMAN_STATS)
    figures, left = figures_in(text)
    named = {each.meaning for each in figures}
    hp: list[Figure] = []
    for figure in figures:
        if figure.name and not figure.meaning and not named.issuperset(stats_like(figure.name[0])):
            raise scores.not_a_stat(typed, text, figure.name)
        try:
            if not figure.meaning:
                raise Refusal("That is not a stat.")
            found.add(figure)
            hp += [figure] if figure.meaning == "HP" else []
        except Refusal as refusal:
            said = f"{figure.name[0] if figure.name else figure.meaning} {figure.number[0]}"
            sheet.set_aside(said, refusal)
    if left:
        sheet.set_aside(" ".join(each[0] for each in left), "A stat needs a name and one number.")
    sheet.stats = found.stats()
    try:
        sheet.hp = found.hp()
    except Refusal as refusal:
        sheet.set_aside(", ".join(each.text for each in hp), refusal)


def _read_skills(sheet: PastedSheet, typed: str) -> None:
    entries = scores.skill_entries(typed)
    for at, entry in enumerate(entries[: 2 * limits.SKILLS]):
        try:
            with part_of(typed, *scores.around(entries, at)):
                sheet.skills = scores.add_skills(sheet.skills, entry)
        except Question:
            raise
        except Refusal as refusal:
            sheet.set_aside(entry, refusal)
            continue
        # A sheet has no place but its notes for the sword of "Melee (sword) 2".
        for aside in re.findall(r"\((\D+?)\)", masked(entry)):
            if aside.lower() not in (*STAT_SPELLINGS, "new") and aside not in sheet.skills:
                sheet.notes = f"{sheet.notes}\n{entry}".strip()
                break
    if rest := entries[2 * limits.SKILLS :]:
        sheet.set_aside(", ".join(rest), f"The limit is {limits.SKILLS} skills.")
    sheet.skills = {skill: level for skill, level in sheet.skills.items() if level}


def _read_gear(sheet: PastedSheet, typed: str, catalogue: Sequence[Item]) -> None:
    text, unread = typed, ""
    while text:
        try:
            listed, remarks = gear.apart_from_remarks(text, catalogue)
            if listed:
                sheet.items, _, sheet.renamed = gear.read_list(text, catalogue)
            sheet.gear = listed
            for remark in remarks:
                sheet.set_aside(remark, "It asks for nothing, unless it is in quotes.")
            return
        except gear.BadEntry as bad:
            sheet.set_aside(bad.entry, bad.cause)
            text, unread = bad.rest, f"{unread}, {bad.entry}"
        except Question as asked:
            # An answer must keep the entries that were set aside, or they would be lost.
            readings = [replace(each, text=each.text + unread) for each in asked.readings]
            raise Question(asked.message, typed, readings) from None
        except Refusal as refusal:
            sheet.set_aside(text, refusal)
            return


def _for_a_gm(sheet: PastedSheet) -> Iterator[str]:
    """Yield advice on XP and skill points in the notes, which come from a GM and not a paste."""
    for earned in filter(None, map(EARNED.fullmatch, sheet.notes.splitlines())):
        is_xp, amount = earned["xp"] or earned["xp_last"], earned["n"] or earned["first"]
        what, option = ("XP", "xp") if is_xp else ("unspent skill points", "skill_points")
        if float(amount):
            command = f"/gm set target:{sheet.name or 'Name'} {option}:{amount}"
            yield f"A paste gives no {what}. Once the sheet is made, a GM can: {command}"


def _lacking(sheet: PastedSheet) -> Iterator[str]:
    """Yield each reason why the sheet isn't complete."""
    if not sheet.name:
        yield "There is no name. Tap Edit to give one."
    if missing := [stat for stat in STATS if stat not in sheet.stats]:
        yield f"Missing {', '.join(missing)}."
    if len(sheet.notes) > limits.NOTES:
        yield f"Notes stop at {limits.NOTES:,} characters, and these have {len(sheet.notes):,}."
