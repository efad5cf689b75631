"""A whole sheet, pasted from a player's notes.

    sheet   = [name ["," concept]] {heading {line} | {label ":" text} | line}
    heading = label, alone on its line. It lasts until the next heading, or a blank line
    label   = "Name" | "Concept" | "Stats" | "Skills" | "Gear" | "Notes", or a synonym

With no label or heading, a line is stats if it names stats, skills if it starts with a book skill
and a level, and gear if it starts with something in the catalogue. Everything else is notes.

This sorts a paste into the five fields that the player can edit, and sheet_fields.py reads them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, pairwise

from bot.rules import limits
from bot.rules.numbers import COMMAS, LIST_COMMA
from bot.rules.reading import gear
from bot.rules.reading.gear_names import Catalogue
from bot.rules.reading.gear_tables import RULE, cells_of, columns_of, without_tables
from bot.rules.reading.scores import Figure, figures_in
from bot.rules.reading.sheet_fields import EARNED, Fields
from bot.rules.reading.words import divided, masked, plain_text
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import Item
from bot.rules.sheets.skills import (
    BOOK_SKILLS,
    SKILL_WORDS,
    STAT_SPELLINGS,
    STATS,
    skill_key,
    skill_named,
)

_LABELS = {
    "name": "(?:character )?name|character(?: sheet)?",
    "concept": "concept|occupation|profession|class|job|role",
    "stats": "stats?|statistics|attributes?|characteristics",
    "skills": r"(?:[a-z]+ )?skills|skill|languages|abilities",
    "gear": r"(?:[a-z]+ (?=gear|equipment|items|weapon))?(?:gear|equipment|items|weapons?)"
    "|inventory|armou?r|kit|carrying|loadout|possessions",
    "notes": "notes?|background|backstory|bio|description|conditions",
}
_ANY_LABEL = "|".join(f"(?P<{field}>{words})" for field, words in _LABELS.items())
_HEADING = re.compile(rf"(?i)\W*(?:{_ANY_LABEL})(?: ?\([^()]*\))?\W*")
_LABEL = re.compile(
    rf"(?i)(?:^\W*|(?<=[\s|,;.]))(?:{_ANY_LABEL})(?: ?\([^()]{{1,20}}\))?(?: ?[:=]++| - ) ?+"
    r"(?(gear)(?!\d+ ?(?:$|[,;]))|)"  # "Heavy weapons: 4" is a skill
)
_OTHER_LABEL = re.compile(r"(?<!\w)[^\W\d]\w* ?:")
_OTHER_HEADING = re.compile(
    r"(?i)\[[a-z ]+\]|={2,}[\w ]+={2,}|(?!(?:spare )?(?:ammo|mags|grenades):)[\w ]+:"
)
_NAME_AND_CONCEPT = re.compile(
    rf"(?P<name>.+?)(?:(?:[{COMMAS}]| -|:| \|) (?P<concept>.+)| \((?P<aside>.+)\))?"
)
_LONGEST_NAME = 5  # words, with no label
_ENTRIES = re.compile(rf"(?:{LIST_COMMA}|[;|]) ?")
_AROUND_STATS = " ;|/.·-[](){}" + COMMAS
_MOST_SHOWN = 5  # lines named in one warning

# What only the bot's own /sheet prints.
_EMOJI_NAMES = re.compile(r"(?m)^(?::[a-z_]+:)+")  # Discord copies 🎓 as :mortar_board:
_HP_BAR = re.compile("[🟩🟨🟥⬛]{8}")
_DERIVED = re.compile(
    r"0 XP|Fists · \d+d10, melee|REF rolls at \+1 difficulty"
    r"|Load \S+ of \d+ kg · throws.*|Played by .+ · .+|Attacks use the book's English skills.*"
)
_WORN = re.compile(
    r"(?i)(?:(?:left |right )?(?:head|torso|arms?|legs?|everything)(?:, |(?=:)))+: (.+ \d+)"
)


def sort_paste(text: str, catalogue: Sequence[Item]) -> tuple[Fields, list[str]]:
    """Sort a paste into its fields. Also warns of lines that fell to the notes unlabelled."""
    lines = sum(bool(line.strip()) for line in text.splitlines())
    if lines > limits.SHEET_LINES:
        warning = f"The limit is {limits.SHEET_LINES} lines, and this has {lines:,}."
        return Fields(notes=text), [warning]
    sorter = _Sorter(Catalogue(catalogue))
    for line in _lines(text):
        sorter.take(line)
    return sorter.fields(), sorter.warnings()


def _lines(text: str) -> Iterator[str]:
    """Return the plain lines of a paste, with each table turned into labels and entries."""
    if text.lstrip().startswith("{"):  # JSON reads as a sheet without its punctuation
        text = re.sub(r'["{}]', "", text)
    text = _EMOJI_NAMES.sub(lambda names: "⬛" * (names[0].count(":") // 2), text)
    rows = [row for row in text.splitlines() if not RULE.fullmatch(row)]
    said: list[str] = []
    while rows:
        head, *rows = rows
        names = [cell.lower() for cell in cells_of(head)]
        size = next((at for at, row in enumerate(rows) if not _is_row(row, head)), len(rows))
        if names[0] == "name" and rows and not STAT_SPELLINGS.keys().isdisjoint(names):
            said += map(": ".join, zip(cells_of(head), cells_of(rows.pop(0)), strict=False))
        elif names[1:] and names[0] in ("skill", "skills", "stat", "attribute"):
            said += [names[0], *(_score_row(row, names) for row in rows[:size]), ""]
            del rows[:size]
        elif columns_of(head):
            said += ["Gear", *without_tables([head, *rows[:size]]), ""]
            del rows[:size]
        else:
            said.append(_score_row(head, []))
    # A list of bullets ends with its last one.
    ended = re.sub(r"(?m)^ *+(?:[-*+•◦]|\d{1,2}[.)]) .*\n(?=[^\W\d])", r"\g<0>\n", "\n".join(said))
    return iter(_with_rows_joined(plain_text(ended.replace("\t", " | ")).splitlines()))


def _is_row(line: str, head: str) -> bool:
    """Whether a line goes on with the table under a head, and isn't another head."""
    cells = cells_of(line, under_a_head=not cells_of(head)[1:])
    is_a_skill = bool(columns_of(head)) and skill_key(cells[0]) in SKILL_WORDS
    return bool(cells[1:]) and not (columns_of(line) or _HEADING.fullmatch(cells[0]) or is_a_skill)


def _score_row(row: str, head: list[str]) -> str:
    """Write "| Shooting | REF | 3 |" as "Shooting 3", and "| Name | Ann |" as "Name: Ann"."""
    cells = cells_of(row)
    level = next((at for at, name in enumerate(head) if name in ("level", "lvl", "rank")), 0)
    if 0 < level < len(cells):
        return f"{cells[0]} {cells[level]}"
    if len(cells) == 2 and _HEADING.fullmatch(cells[0]) and not _HEADING.fullmatch(cells[1]):
        return f"{cells[0].rstrip(':')}: {cells[1]}"
    rest = [cell for cell in cells[1:] if cell and cell.lower() not in STAT_SPELLINGS]
    scored = len(rest) < len(cells) - 1 or head or skill_key(cells[0]) in SKILL_WORDS
    return " ".join([cells[0], *rest]) if scored and rest and all(map(str.isdigit, rest)) else row


def _with_rows_joined(lines: list[str]) -> list[str]:
    """Join a line of stats' names to the line of numbers under it."""
    joined: list[str] = []
    for above, line in pairwise(["", *lines]):
        figures, left = figures_in(above.rpartition(": ")[2])
        names = left and not figures and all(each["stat"] or each["hp"] for each in left)
        if names and re.fullmatch(r"[\d\W]*\d[\d\W]*", line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


class _Sorter:
    """A sorter that takes a paste's lines in turn, and puts each part in its field."""

    def __init__(self, known: Catalogue) -> None:
        self._known = known
        self._found: dict[str, list[str]] = {field: [] for field in _LABELS}
        self._unlabelled: list[str] = []  # of the notes
        self._under = ""  # the field whose heading is in force
        self._is_empty = False  # that heading has nothing under it yet
        self._goes_on = ""  # the field whose list ended in a comma
        self._name_is_a_guess = self._name_has_a_colon = self._is_another = False
        self._last_line = ""

    def take(self, line: str) -> None:
        goes_on, self._goes_on = self._goes_on, ""
        if not re.search(r"\w", line):
            self._under = self._under if self._is_empty else ""
        elif self._is_another:
            self._note(line)
        elif heading := _HEADING.fullmatch(line) or _OTHER_HEADING.fullmatch(line):
            self._under, self._is_empty = _field_of(heading), True
            if self._under == "notes" and "note" not in line.lower():
                self._found["notes"].append(line)
        elif EARNED.fullmatch(line.partition(" · ")[0]):
            self._found["notes"] += filterfalse(_DERIVED.fullmatch, line.split(" · "))
        elif not _DERIVED.fullmatch(line):
            self._is_empty = False
            self._labelled(line, goes_on or self._under)
        self._last_line = line

    def _labelled(self, line: str, under: str) -> None:
        """Divide a line at its labels. A note runs to the end of its line."""
        labels = list(_LABEL.finditer(masked(line, brackets=True)))
        if under == "notes" and labels and labels[0].start():
            labels = []
        ends = [*(label.start() for label in labels), len(line)]
        self._put(under, line[: ends[0]])
        for label, end in zip(labels, ends[1:], strict=True):
            field, said = _field_of(label), line[label.end() : end]
            self._under = "" if said else field
            if field == "notes":
                self._put(
                    field, line[label.end() if "note" in label[0].lower() else label.start() :]
                )
                break
            self._put(field, said, label=label[0])

    def _put(self, field: str, said: str, label: str = "") -> None:
        """Put a text in a field, or with none, in the one that it belongs to."""
        text = said.strip(" ;|/" + COMMAS).removesuffix(".")
        if not re.search(r"\w", text):
            return
        if field == "notes":
            self._found["notes"].append(said.strip())
        elif field in ("name", "concept"):
            self._title(field, text, label)
        elif figures := _stats_in(text, field):
            self._stats(text, figures, field)
        elif field == "gear" and (worn := _WORN.fullmatch(text)):
            self._armor(worn[1])
        elif self._may_be_the_name(text, field) or not self._list(text, field):
            self._unsorted(text, said.strip(" ,;|"))
        elif said.rstrip().endswith(tuple(COMMAS)):
            self._goes_on = field or self._kind_of(text, after="")

    def _title(self, field: str, text: str, label: str) -> None:
        """Take a name or a concept, which ends at the next label or stat."""
        ends = [each.span[0] for each in _stats_in(text, "stats") if _is_named(each)]
        ends += [other.start() for other in _OTHER_LABEL.finditer(text, 1)]
        title = text[: min(ends, default=len(text))]
        self._under = ""
        if title and field == "name" and self._name_is_a_guess:
            self._name_is_a_guess = False
            self._note(self._found["name"].pop())
        if title and self._found[field]:
            self._is_another |= field == "name" and bool(self._found["stats"])
            self._note(label + text)
            return
        self._found[field] += filter(None, [title.strip(" ,;|(*_~=#<>")])
        self._put("", text[len(title) :])

    def _stats(self, text: str, figures: list[Figure], field: str) -> None:
        """Keep a line's stats, and file the rest of it under its fields.

        A second full set of stats starts another character, which goes to the notes.
        """
        if len(figures) >= len(STATS) and self._has_all_stats():
            self._is_another = True
            self._note(text)
            return
        if _HP_BAR.match(text) and self._unlabelled[-1:] == [self._last_line]:
            self._found["concept"].append(self._found["notes"].pop())
            self._unlabelled.pop()
        spans = _merged([each.span for each in figures])
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        before, *after = (text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        field = "" if field == "stats" else field
        self._put(field, before.strip(_AROUND_STATS))  # first, since it may be the name
        self._found["stats"] += [text[start:end] for start, end in spans]
        for rest in after:
            self._put(field, rest.strip(_AROUND_STATS).removeprefix("and"))

    def _has_all_stats(self) -> bool:
        return {*STATS} <= {each.meaning for each in figures_in(", ".join(self._found["stats"]))[0]}

    def _armor(self, worn: str) -> None:
        """Take what /sheet shows on a location, where a piece that covers several is repeated."""
        pieces = (re.sub(r" (\d+)$", r" · AV \1", each) for each in re.split(", | and ", worn))
        self._found["gear"] += [each for each in pieces if each not in self._found["gear"]]

    def _list(self, text: str, field: str) -> bool:
        """Take a line of skills, gear or both. Return False, taking nothing, if it is neither."""
        kind = field if field in ("skills", "gear") else ""
        parts: list[tuple[str, str]] = []
        for cut, entry in divided(re.sub(r"^\[([^\[\]]*)\]$", r"\1", text), _ENTRIES):
            last, kind = kind, self._kind_of(entry, after=kind)
            if not kind:
                return False
            if parts and kind == last:
                parts[-1] = kind, parts[-1][1] + cut + entry
            else:
                parts.append((kind, entry))
        for kind, said in parts:
            self._found[kind].append(said)
        return True

    def _kind_of(self, entry: str, after: str) -> str:
        """Return an entry's field: that of the one before, unless it is plainly of the other."""
        if _starts_with_a_skill(entry):
            return "skills"
        if after == "gear" or (after == "skills" and _has_a_level(entry)):
            return after  # so "Rifle 3" among skills is asked about as a skill
        return "gear" if gear.starts_with_gear(entry, self._known) else after

    def _may_be_the_name(self, text: str, field: str) -> bool:
        """Whether this is a first line with no list in it. A character may be called Mace."""
        return not (field or any(self._found.values()) or re.search(rf"[\d{COMMAS}]", text))

    def _unsorted(self, text: str, as_typed: str) -> None:
        """Take a first line as the name, and perhaps a concept. Any other line is a note."""
        title = _NAME_AND_CONCEPT.fullmatch(text)
        name = title["name"].strip(" *_~=#<>") if title else ""
        if not title or any(self._found.values()) or not 0 < len(name.split()) <= _LONGEST_NAME:
            self._note(as_typed)
            return
        self._found["name"].append(name)
        self._name_is_a_guess, self._name_has_a_colon = True, ":" in text
        self._title("concept", title["concept"] or title["aside"] or "", "")

    def _note(self, text: str) -> None:
        self._found["notes"].append(text)
        self._unlabelled.append(text)

    def fields(self) -> Fields:
        found = self._found
        notes = [*(f"Concept: {each}" for each in found["concept"]), *found["notes"]]
        return Fields(
            name="".join(found["name"]),
            stats=", ".join(found["stats"]),
            skills="\n".join(found["skills"]),
            gear="\n".join(found["gear"]),
            notes="\n".join(notes),
        )

    def warnings(self) -> list[str]:
        shown = ", ".join(f"“{line[:40]}”" for line in self._unlabelled[:_MOST_SHOWN])
        more = len(self._unlabelled) - _MOST_SHOWN
        shown += f" and {more} more" if more > 0 else ""
        notes = (
            [f"Only a note: {shown}. If it should count, tap Edit and move it."] if shown else []
        )
        name = "".join(self._found["name"])
        if self._name_is_a_guess and self._name_has_a_colon:  # as in "Имя: Маша"
            notes.append(f"Took “{name[:40]}” as the name. If that is wrong, tap Edit.")
        return notes


def _field_of(label: re.Match[str]) -> str:
    return next((field for field, said in label.groupdict().items() if said), "notes")


def _is_named(figure: Figure) -> bool:
    """Whether a figure has one of the book's stats or HP by name, and not by an initial."""
    return figure.meaning in (*STATS, "HP") and bool(figure.name and figure.name[0][1:])


def _stats_in(text: str, field: str) -> list[Figure]:
    """Return a line's stats, if it is under that label, or opens with one, or has several.

    "I will 5 times" and "Pet: Rex, HP 9" have none.
    """
    figures = figures_in(text)[0]
    own = [each for each in figures if each.meaning in (*STATS, "HP")]
    if field == "stats" or sum(map(_is_named, own)) > 1 or len(own) >= len(STATS):
        return figures
    before = text[: own[0].span[0]] if own else ""
    before = before.rpartition(",")[2] if field else before  # in a list, it opens its entry
    # A line of one stat may be another game's, as "DEX 8" is.
    alone = figures and not re.search(r"\w", text.replace(figures[0].text, "", 1)) and not field
    opens = own and _is_named(own[0]) and not re.search(r"\w", before)
    return figures if opens or (alone and not figures[0].meaning) else []


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the spans, with those that overlap made one, as a row's names and numbers are."""
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _has_a_level(entry: str) -> bool:
    return bool(re.fullmatch(r"\D+\d{1,2}\W*", entry))


def _starts_with_a_skill(entry: str) -> bool:
    """Whether an entry opens with a book skill, or a slip for one, and its level."""
    found = re.match(r"([^\d(\[:=.●•]+)(?:\([^()]*\))?[\W]*[\d●•]|\d{1,2} (?:in )?([^\d(]+)", entry)
    name = (
        re.split(r"(?i) (?:and|&|at|lvl|level)\b", (found[1] or found[2]).strip(" -+"))[0]
        if found
        else ""
    )
    try:
        return bool(name) and skill_named(name) in BOOK_SKILLS
    except Refusal:
        return False
