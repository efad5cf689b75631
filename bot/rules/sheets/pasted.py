"""A whole sheet, pasted from a player's notes. What isn't understood is kept as notes."""

import re
from collections.abc import Iterable
from functools import partial

from msgspec import Struct

from bot.rules import limits
from bot.rules.guesses import asking_once
from bot.rules.names import split_list
from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.everyday import is_everyday
from bot.rules.sheets.paper import HitPoints, skills_in, split_hp, stats_in, with_one_hp
from bot.rules.sheets.pasted_columns import without_tables
from bot.rules.sheets.pasted_doubts import check_is_a_note, or_a_note
from bot.rules.sheets.pasted_figures import check_holds_no_stat
from bot.rules.sheets.pasted_lines import looks_like_name
from bot.rules.sheets.pasted_notes import as_note, problems_with
from bot.rules.sheets.pasted_parts import Part, without_columns
from bot.rules.sheets.pasted_sections import parts_of
from bot.rules.sheets.scores import dots_as_numbers
from bot.rules.sheets.sheet import HUMAN_STATS
from bot.rules.sheets.skills import STAT_SPELLINGS, STATS, Stat
from bot.rules.sheets.stat_figures import STAT, bare_figures
from bot.rules.words import part_of, plain_text

# Layout that carries meaning, which plain text would lose.
_NEXT_COLUMN = re.compile(r"(?<=\w)(?: {2,}+|\t++)(?=[A-Z][A-Za-z ]{1,20}:)")
_LAST_BULLET = re.compile(r"(?m)^ *+(?:[-*+•◦]|\d{1,2}[.)]) .*\n(?=[^\W\d])")
_NUMBER_APART = re.compile(r"(?m)^([^\W\d][^\d\n,]{1,30})[,\n](\d{1,3})$(?!\n\d+$)")
_SCORES_BY_NAME = re.compile(rf"(?i)^([^\n:(]{{1,60}}) \(({STAT}[ :]+\d[^()\n]{{0,99}})\)(?=\n)")
# Headings with no colon: "His skills are", "Name,Doc", "stats 7 8 5 4 4 3".
_BARE_HEADING = re.compile(
    r"(?im)(?:^|(?<=\. ))(?:(?:my|his|her|their) )?(skills|stats|gear|equipment|job) "
    r"(?:is|are):? "
    r"|^(name(?![ ,]+(?:is|str)\b)|stats|skills|gear)[, ](?=\w)(?!are |is |and |[a-z]+:)"
)

_CARRIES = re.compile(r"(?i)(?<=\d\. )(?:(?:s?he )?(?:carries|has(?= an? ))|i carry) ")
_SKILL_WITH_ASIDE = re.compile(
    r"\b(?P<skill>[^\W\d][^\d,;|:()\[\]]{1,30}?)[ :=-]*(?:\d+ ?)?"
    r"[(\[](?P<aside>(?!\d+[)\]])[^()\[\]]{1,99})[)\]]"
)
_NO_GEAR = ("none", "nothing", "n/a", "tbd", "none yet", "nothing yet")


class PastedSheet(Struct):
    name: str = ""
    concept: str = ""
    stats: dict[Stat, int] = {}  # those that were found
    hp: HitPoints | None = None
    skills: dict[str, int] = {}
    gear: str = ""  # a list for `read_wishes`
    notes: str = ""
    problems: list[str] = []  # for the preview: what is missing, and why a line went into notes

    @property
    def complete(self) -> bool:
        return bool(self.name) and len(self.stats) == len(STATS)


def read_sheet(text: str, bounds: tuple[int, int] = HUMAN_STATS) -> PastedSheet:
    """Never refuses, so that nothing need be pasted twice, but may ask about a stat or a skill."""
    lines, most = sum(bool(line.strip()) for line in text.splitlines()), limits.SHEET_LINES
    if lines > most:
        return PastedSheet(problems=[f"The limit is {most} lines, and this has {lines:,}."])
    return asking_once(partial(_read, bounds=bounds), text)


def _read(text: str, bounds: tuple[int, int]) -> PastedSheet:
    plain, sheet = _tidied(text), PastedSheet()
    notes: list[str] = []
    leftover: list[Part] = []
    parts = parts_of(plain)
    gear = [part for part in parts if part.section == "gear"]
    for part in parts:
        said = plain[part.start : part.end]
        try:
            with part_of(text, plain[: part.start], plain[part.end :]):
                taken = _take(sheet, part, said, bounds)
                if not taken and part.section == "notes":
                    check_is_a_note(plain, part, gear)
        except Question:
            raise
        except Refusal as refusal:
            sheet.problems.append(_kept(said, refusal))
            taken = False
        else:
            leftover += [] if taken else [part]
        if not taken:
            notes.append(as_note(plain, part))
        elif part.section == "skills":
            notes += _asides(said, sheet.skills)
    for part in list(leftover):
        try:
            with part_of(text, plain[: part.start], plain[part.end :]):
                check_holds_no_stat(plain, part, _figures_on(sheet))
        except Question:
            raise
        except Refusal as refusal:
            sheet.problems.append(_kept(plain[part.start : part.end], refusal))
            leftover.remove(part)
    sheet.notes = "\n".join(notes)
    sheet.stats = {stat: sheet.stats[stat] for stat in STATS if stat in sheet.stats}
    sheet.problems += problems_with(plain, leftover)
    if sheet.name and not looks_like_name(sheet.name):
        sheet.problems.append(f"Check that all of “{sheet.name}” is the name.")
    sheet.problems += _lacking(sheet)
    return sheet


def _kept(said: str, refusal: Refusal) -> str:
    return f"Kept as a note: “{said[:40]}”. {refusal}"


def _figures_on(sheet: PastedSheet) -> list[str]:
    return [*sheet.stats, *(["HP"] if sheet.hp else [])]


def _tidied(text: str) -> str:
    """Plain text in one layout: colons after headings, scores beside names, gaps after lists."""
    if text.lstrip().startswith("{"):  # JSON, which reads as a sheet without its punctuation
        text = re.sub('["{}]', "", text)
    text = without_tables(without_columns(text), in_sheet=True)
    text = _LAST_BULLET.sub(r"\g<0>\n", _NEXT_COLUMN.sub("\n", text))
    text = _BARE_HEADING.sub(r"\1\2: ", bare_figures(plain_text(text)))
    text = _SCORES_BY_NAME.sub(r"\1\n\2", _CARRIES.sub("Gear: ", text))
    return with_one_hp(_NUMBER_APART.sub(r"\1 \2", dots_as_numbers(text)))


def _asides(said: str, skills: Iterable[str]) -> list[str]:
    """A sheet has no place but its notes for the sword of "Melee (sword) 2"."""
    names = {skill.lower() for skill in skills}  # "Language (French)" is a name, not an aside
    return [
        f"{found['skill'].removeprefix('and ')}: {found['aside']}"
        for found in _SKILL_WITH_ASIDE.finditer(said)
        if (aside := found["aside"].lower()) not in STAT_SPELLINGS
        and names.isdisjoint((aside, found[0].lower()))
    ]


def _take(sheet: PastedSheet, part: Part, said: str, bounds: tuple[int, int]) -> bool:
    """Put a part in its place on the sheet. False if it has none, or that place is taken."""
    if part.section == "name" and not sheet.name:
        limits.at_most(len(said), limits.NAME, "characters in a name")
        sheet.name = said.strip(" *_~=#+<>") or said  # the rest of a banner or a blank to fill in
    elif part.section == "concept" and not sheet.concept:
        limits.at_most(len(said), limits.CONCEPT, "characters in a concept")
        sheet.concept = said
    elif part.section == "stats":
        hp, stats = split_hp(said)[0], stats_in(said, bounds)
        _check_new([*stats, *(["HP"] if hp else [])], _figures_on(sheet))
        sheet.stats, sheet.hp = sheet.stats | stats, hp or sheet.hp
    elif part.section == "skills":
        with or_a_note(said, part):
            skills = skills_in(said, sheet.skills)
        _check_new(skills, sheet.skills)
        limits.at_most(len(sheet.skills | skills), limits.SKILLS, "skills on a sheet")
        sheet.skills |= {skill: level for skill, level in skills.items() if level}
        return bool(skills)
    elif part.section == "gear":
        said = said[1:-1] if said[0] + said[-1] == "[]" else said
        if said.lower() not in _NO_GEAR:
            label = "Weapon: " if part.arms and any(map(is_everyday, split_list(said))) else ""
            sheet.gear = f"{sheet.gear}\n{label}{said}".strip()
    else:
        return False
    return True


def _check_new(names: Iterable[str], had: Iterable[str]) -> None:
    if twice := set(names) & set(had):
        raise Refusal(f"{min(twice)} is given twice.")


def _lacking(sheet: PastedSheet) -> list[str]:
    problems = [] if sheet.name else ["There is no name. Start with one, as in Name: Sarge"]
    if missing := [stat for stat in STATS if stat not in sheet.stats]:
        problems.append(f"Missing {', '.join(missing)}.")
    if len(sheet.notes) > limits.NOTES:
        problems.append(
            f"Notes stop at {limits.NOTES:,} characters, and these have {len(sheet.notes):,}."
        )
    return problems
