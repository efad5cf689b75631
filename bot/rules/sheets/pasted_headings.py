"""The headings of a pasted sheet: those that name its sections, and those that don't."""

import re
from functools import lru_cache

from bot.rules import limits
from bot.rules.sheets.gear_list import ARMS_HEADING
from bot.rules.sheets.pasted_lines import holds_figures, may_label_gear, may_label_skills
from bot.rules.sheets.pasted_parts import WORD, Part, Section
from bot.rules.sheets.stat_figures import HP_WORD

_WHICH_GEAR = "primary|secondary|main|backup|melee|ranged|other|misc|personal|starting"
_NO_LEVEL = r"(?![\s:=-]*\d+\s*(?:$|[,;(]))"  # "Guns: 4" and "People skills: 2" are skills
HEADINGS: dict[Section, str] = {
    "name": "character name|name|character|nombre|nome?",
    "concept": "concept|occupation|profession|class|job|role|archetype",
    "stats": "stats|statistics|attributes|characteristics",
    "skills": f"skills|[a-z-]{{3,12}} skills(?=:){_NO_LEVEL}|languages|abilities|talents"
    "|(?:trained|skilled) in",
    "gear": "gear|equipment|inventory|items|weapons?|armou?r|kit|carrying|possessions|loadout|stuff"
    f"|(?:(?:{_WHICH_GEAR}) (?:gear|equipment|items|weapons?)"
    f"|guns|inv|backpack|handbag|pockets|belongings)(?=:){_NO_LEVEL}",
    "notes": "notes?|background|backstory|story|bio|description|personality|quirks?|player|age"
    "|height|weight|xp|experience|(?:max )?load|throw(?: range)?|(?:unspent )?skill points",
}
_ANY_HEADING = "|".join(f"(?P<{section}>{words})" for section, words in HEADINGS.items())
HEADING = re.compile(
    rf"""(?:^[^\w\n]{{0,9}} | (?<=[.,;|/\d])\ (?!notes$))  # starting a line, or after another part
    (?:{_ANY_HEADING.replace(" ", "[ ]")})
    (?:\ ?\([^()]{{1,20}}\))?                    # as in "Skills (15 pts)"
    (?:\ ?[:=]+ | \ -\  | \W*$)\ ?               # a colon, a dash, or nothing more
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BANNER = re.compile(r"\[[\w ]+\]|={2,} ?[\w ]+={2,}|[\w ]+:")  # a heading, whatever it says
LABEL = re.compile(r"([^\W\d][\w ]{1,30}):")


def under_its_label(text: str, part: Part) -> Part:
    """What stands under a label such as Wishlist, Goals or Pet is not taken for the sheet's own."""
    if part.heading or part.section not in ("gear", "skills", "stats"):
        return part._replace(arms=bool(ARMS_HEADING.search(part.heading)))
    line_start, line_end = text.rfind("\n", 0, part.start) + 1, f"{text}\n".index("\n", part.start)
    if part.section == "stats":
        label = LABEL.match(text, line_start, part.start)
        others = (
            label and not HEADING.search(label[0]) and WORD.search(text, label.end(), part.start)
        )
        only_hp = re.fullmatch(rf"(?i){HP_WORD}[\W\d]+", text[part.start : part.end])
        return part._replace(section="notes") if others and only_hp else part
    for at, line in enumerate(reversed(text[:line_end].rpartition("\n\n")[2].splitlines())):
        if (heading := _last_heading(line)) is not None:
            return part._replace(arms=bool(ARMS_HEADING.search(heading)))
        label = LABEL.match(line)
        if label and (label.end() == len(line) or (at == 0 and part.section == "gear")):
            own = may_label_gear if part.section == "gear" else may_label_skills
            return part if own(label[1]) else part._replace(section="notes")
    return part


@lru_cache(maxsize=limits.SHEET_LINES)  # each line is asked about for every line under it
def _last_heading(line: str) -> str | None:
    """Not one for notes, which an answer may have put in the middle of a list."""
    headings = [found["gear"] or "" for found in HEADING.finditer(line) if not found["notes"]]
    return headings[-1] if headings else None


def is_other_heading(line: str, under: Section) -> bool:
    """One that this game has no use for, such as MERITS, still ends the list before it."""
    heading = _BANNER.fullmatch(line) or (under == "skills" and line.isupper() and line.isalpha())
    return bool(heading) and not (HEADING.search(line) or holds_figures(line))
