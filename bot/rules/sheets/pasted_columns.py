"""Gear copied from a spreadsheet or a ruled table, rewritten as an ordinary list."""

import re

from bot.rules.sheets.gear_entry import WEIGHT
from bot.rules.sheets.skills import SKILL_WORDS, STAT_SPELLINGS, skill_key

_CELL_GAP = re.compile(r"[\t|]| {2,}")
_COLUMNS = {
    "name": r"items?|gear|equipment|weapons?|name|thing",
    "count": r"qty|quantity|count|amount|number|no|#",
    "kg": r"(?:weight|wt|mass|kg)(?: ?\(?(?:kg|each)\)?)*",
    "lb": r"(?:(?:weight|wt) ?\(?)?lbs?\)?",
}
_GEAR_HEADING = re.compile(r"(?i)\W*(?:gear|equipment|inventory|items|weapons?|kit)\W*")
_ENDS_TABLE = re.compile(r"(?i)\W*(?:skill|stat|attribute|note|language)s?\b.*|.*:\W*")
_SCORES = {*SKILL_WORDS, *STAT_SPELLINGS, "hp", "xp", "total"}
_RULE = re.compile(r"[-|:+= ]+")
_COUNT = re.compile(r"[x×]?([0-9]{1,9})[x×]?")
_FIGURE = re.compile(r"[0-9]{1,5}(?:[.,][0-9]{1,3})?")


def without_tables(text: str, *, in_sheet: bool = False) -> str:
    """`in_sheet`, a row may be a skill's, so it is gear only under a heading that says so."""
    lines: list[str] = []
    columns: list[str] = []
    is_gear = not in_sheet
    for line in text.splitlines():
        cells = [cell.strip() for cell in _CELL_GAP.split(line.strip(" |\t"))]
        ruled = "\t" in line or "|" in line
        cells = cells if columns and ruled else list(filter(None, cells))
        # Spaces alone may be a slip, so they make columns only under a head.
        is_row = len(cells) > 1 and (ruled or columns) and skill_key(cells[0]) not in _SCORES
        if (named := _columns(cells)) and (is_gear or cells[0].lower() != "name"):
            columns, is_gear = named, True
            lines += ["Gear:"] * in_sheet
        elif is_gear and is_row and (entry := _entry(cells, columns)):
            lines.append(entry)
        elif not (columns and _RULE.fullmatch(line)):
            if not line.strip() or _ENDS_TABLE.fullmatch(line):
                columns, is_gear = [], not in_sheet
            is_gear |= bool(_GEAR_HEADING.fullmatch(line))
            lines.append(line)
    return "\n".join(lines)


def _columns(cells: list[str]) -> list[str]:
    """What each column holds, if this is the head of a gear table."""
    columns = [
        next((key for key, words in _COLUMNS.items() if re.fullmatch(words, name)), "")
        for name in (cell.lower().strip("*.: ") for cell in cells)
    ]
    return columns if "name" in columns and set(columns) - {"name", ""} else []


def _entry(cells: list[str], columns: list[str]) -> str | None:
    """None unless every cell has a place in it. With no head, a count comes before a weight."""
    if not columns:
        first = ["count", "name"] if _COUNT.fullmatch(cells[0]) else ["name", "count"]
        columns = ["name", "kg"] if WEIGHT.fullmatch(cells[1]) else [*first, "kg"]
    if len(cells) > len(columns):
        return None
    row = {key: cell for key, cell in zip(columns, cells, strict=False) if cell.strip("-")}
    count = _COUNT.fullmatch(row.get("count", "1"))
    unit = "lb" if "lb" in row else "kg"
    weight = row.get(unit, "")
    weight += f" {unit}" if _FIGURE.fullmatch(weight) else ""
    if not (count and "name" in row) or (weight and not WEIGHT.fullmatch(weight)):
        return None
    others = [cell for key, cell in zip(columns, cells, strict=False) if cell and not key]
    return " ".join(filter(None, [f"{count[1]}x", row["name"], *others, weight]))
