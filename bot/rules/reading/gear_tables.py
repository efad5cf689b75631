"""Gear that was copied from a spreadsheet or a ruled table, rewritten as an ordinary list.

table = [head] row {row}          tabs or "|" divide the cells
row   = name count [weight]       or in the order that the head gives
"""

import re
from collections.abc import Iterator

_COLUMNS = {
    "name": r"items?|gear|equipment|weapons?|name|thing",
    "count": r"qty|quantity|count|amount|number|no|#",
    "kg": r"(?:weight|wt|mass|kg)(?: ?\(?(?:kg|each)\)?)*",
    "lb": r"(?:(?:weight|wt) ?\(?)?lbs?\)?",
}
_COUNT = re.compile(r"[x×]?(\d{1,10})[x×]?")
_WEIGHT = re.compile(r"(?i)\d{1,5}(?:[.,]\d{1,3})?(?P<unit> ?(?:kg|g|lb)s?)?")
_SURELY_A_COUNT = 3
RULE = re.compile(r"[-|:+= \t]*-[-|:+= \t]*")  # the line under a head


def cells_of(line: str, *, under_a_head: bool = False) -> list[str]:
    """Split a row into cells. Runs of spaces may be a slip, so they divide only under a head."""
    gap = r"[\t|]" if re.search(r"[\t|]", line) or not under_a_head else " {2,}"
    return [cell.strip(" *") for cell in re.split(gap, line.strip(" |\t"))]


def columns_of(line: str) -> list[str]:
    """Return what each column holds, or [] if the line isn't the head of a gear table."""
    columns = [
        next((key for key, words in _COLUMNS.items() if re.fullmatch(words, name)), "")
        for name in (cell.lower().strip(".:") for cell in cells_of(line, under_a_head=True))
    ]
    return columns if "name" in columns and set(columns) - {"name", ""} else []


def without_tables(lines: list[str]) -> Iterator[str]:
    """Yield the lines, with tables' heads dropped and their rows rewritten as entries."""
    columns: list[str] = []
    for line in lines:
        if head := columns_of(line):
            columns = head
        elif not RULE.fullmatch(line):
            cells = cells_of(line, under_a_head=bool(columns))
            yield (_entry(cells, columns) if cells[1:] else None) or line


def _entry(cells: list[str], columns: list[str]) -> str | None:
    """Return the entry for a row, or None unless every cell has a place in it."""
    headed = bool(columns)
    if not headed:
        cells = list(filter(None, cells))
        first = ["count", "name"] if cells and _COUNT.fullmatch(cells[0]) else ["name", "count"]
        weighed = len(cells) == 2 and (last := _WEIGHT.fullmatch(cells[1])) and last["unit"]
        columns = ["name", "kg"] if weighed else [*first, "kg"]
    row = {key: cell for key, cell in zip(columns, cells, strict=False) if cell.strip("-")}
    unit = "lb" if "lb" in row else "kg"
    count, weight = _COUNT.fullmatch(row.get("count", "1")), _WEIGHT.fullmatch(row.get(unit, "0"))
    if len(cells) > len(columns) or not (count and weight and "name" in row):
        return None
    others = [f"({cell})" for key, cell in zip(columns, cells, strict=False) if cell and not key]
    each = [f"({weight[0]}{'' if weight['unit'] else unit} each)"] if unit in row else []
    if not (headed or each) and columns[0] == "name" and int(count[1]) > _SURELY_A_COUNT:
        return f"{row['name']} ({count[0]})"  # a gun's 15 is its rounds
    return " ".join([f"{count[1]}x", row["name"], *others, *each])
