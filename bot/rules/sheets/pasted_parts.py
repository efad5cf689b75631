"""The parts of a pasted sheet, and cutting a line into them wherever stats stand in it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.rules.sheets.skill_words import STAT_BY_WORD
from bot.rules.sheets.stat_figures import IS, MORE, STAT

Section = Literal["name", "concept", "stats", "skills", "gear", "notes"]

_FIGURE = r"(?:\d{1,3},\d{3}\b(?!,\d)|\d{1,7})"
_NUMBER = rf"{_FIGURE}(?!\d*d\d)(?: ?/ ?{_FIGURE}| (?:out )?of {_FIGURE}$)?"
# The 2 of "STR 6 2 REF 7" stays in the run, which is then refused, or it would be taken for REF.
_STRAY = rf"(?: \d{{1,7}}(?= {STAT}[ :]*\d))?"
_GAP = r"[ ,;|/.·-]{0,5}(?:and )?"
_GLOSS = r"(?: ?\((?:[a-z]{3}|\d+d\d+)\))?"  # as in "Strength (STR)" and "HP (18d10)"
_STATS = re.compile(
    rf"(?i)(?<![\w'])(?:(?:{STAT}{_GLOSS}{IS}[ :=.(\[|-]{{0,30}}+{_NUMBER}[)\]]?"
    rf"{MORE}{{0,5}}+{_STRAY}{_GAP})+"
    rf"|(?:{_NUMBER} ?{STAT}{_GAP})+)"
)
# A row of names over a row of numbers, perhaps ruled as a table; or six bare numbers.
GRID = re.compile(
    rf"(?im)^(?:[| ]*(?:{STAT}[ ,|/]*){{6,7}}[:\n](?:[-|: ]+\n)?)?"
    rf"[| ]*(?:\d{{1,3}}[ ,|/-]+){{5,6}}\d{{1,3}}[| ]*$"
)
_ROW_UNDER_HEAD = re.compile(r"(?im)^([| ]{0,2}name ?[\t|].+)\n(?:[-|: ]+\n)?(.+)$")
WORD = re.compile(r"\w")


class Part(NamedTuple):
    section: Section
    start: int
    end: int
    heading: str = ""  # as typed, for a part that ends up in the notes
    in_notes: bool = False  # under a heading for notes
    arms: bool = False  # under one for weapons or armor


def without_columns(text: str) -> str:
    """A spreadsheet's row under its head, which starts with Name, as a line for each cell."""

    def upright(rows: re.Match[str]) -> str:
        head, cells = (re.split(r"[\t|]", row.strip(" |")) for row in rows.groups())
        if len(head) != len(cells) or not re.search(rf"(?i)\b{STAT}", rows[1]):
            return rows[0]
        pairs = zip(head, cells, strict=True)
        return "\n".join(f"{key.strip()}: {cell.strip()}" for key, cell in pairs if cell.strip())

    return _ROW_UNDER_HEAD.sub(upright, text, 1)


def split_at_stats(
    text: str, start: int, end: int, section: Section, *, guessing: bool = False
) -> Iterator[Part]:
    """Stats are known wherever they stand, unless that is in the middle of a sentence."""
    for run in _STATS.finditer(text, start, end) if guessing or section != "notes" else ():
        alone = not (WORD.search(text, start, run.start()) or WORD.search(text, run.end(), end))
        ends = run[0].rstrip()[-1] in ".,;|" or not text[run.end() : end][:1].islower()
        sure = ends and re.search(r"(?i)\bhp\b", run[0])
        known = alone and (section != "skills" or run[0].split()[0].lower() not in STAT_BY_WORD)
        column = run.start() == start and re.match(r"[A-Z]{3}\W*\d", run[0])  # beside the skills
        if known or sure or column or len(re.findall(r"\d+", run[0])) > 2:
            yield from _trimmed(text, start, run.start(), section)
            yield from _trimmed(text, *run.span(), "stats")
            start = run.end()
    yield from _trimmed(text, start, end, section)


def _trimmed(text: str, start: int, end: int, section: Section) -> Iterator[Part]:
    said = text[start:end]
    edges = " ,;|/=-" if section == "notes" else " ,;|/=-.:"
    if WORD.search(said):
        yield Part(section, end - len(said.lstrip(edges)), start + len(said.rstrip(edges)))
