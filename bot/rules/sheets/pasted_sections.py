"""Dividing a pasted sheet into parts, by its headings or else by what each line holds."""

import re
from collections.abc import Iterator

from bot.rules.sheets.ammo import AMMO_HEADING
from bot.rules.sheets.book_gear import ALSO_CALLED, BOOK_GEAR
from bot.rules.sheets.pasted_headings import HEADING, HEADINGS, is_other_heading, under_its_label
from bot.rules.sheets.pasted_lines import (
    has_book_skill,
    is_gear,
    is_prose,
    lists_gear,
    names_gear,
)
from bot.rules.sheets.pasted_parts import GRID, WORD, Part, Section, split_at_stats
from bot.rules.sheets.pasted_title import NAME_IS, title_parts
from bot.rules.sheets.skill_words import SKILL_BY_WORD
from bot.rules.sheets.skills import SKILL_WORDS, skill_key

_GEAR_NAMES = [*(item.name.partition(" (")[0] for item in BOOK_GEAR), *ALSO_CALLED]
_GEAR = re.compile(
    rf"(?i)(?:^|, |^(?:s?he )?(?:has|carries) )"
    rf"(?:an? |\d+ ?x? )?(?:{'|'.join(_GEAR_NAMES)})s?(?:$|,| \d+d\d| [x×(]| w(?:ith)?\b| and)"
)
_ENTRY = re.compile(r"(?![ ,;|-])(?:\([^()]{0,99}\)|\d,\d|(?! - \D| ?[,;|]).)+")
_MORE_GEAR = re.compile(
    r"(?i)(?:other|misc|carried|worn|wearing|primary|secondary|sidearm|ranged|melee): "
)
_OPEN_END = re.compile(r"(?:[,&+]| and)\n$")
_TABLE_HEAD = re.compile(r"(?i)(?:stat|attribute|skill|item)s? \| (?:score|value|level|rank|qty)")
_NOTE = re.compile(rf"(?i)(?:{HEADINGS['notes']}) \d")
_ONE_SKILL = re.compile(r'(?:[^\W\d][\w -]{1,25}?|"[^"]+")[ :.=-]+(?P<level>\d{1,2})')
_HIGHEST_LIKELY_LEVEL = 10  # with no heading, "Money - 40" is no skill


def parts_of(text: str) -> list[Part]:
    parts: list[Part] = []
    under: Section | None = None  # the heading whose list goes on
    grids = {grid.start(): grid.end() for grid in GRID.finditer(text)}
    inline = False  # that list began on its heading's line
    done = 0
    for line in re.finditer(r"(?m)^.*$", text):
        if line.start() < done:
            continue
        if line.start() in grids:
            done = grids[line.start()]
            parts.append(Part("stats", line.start(), done))
        elif not WORD.search(line[0]):
            under = None if parts and parts[-1].section == under != "notes" else under
        elif under and is_other_heading(line[0], under):
            under = None
            parts.append(Part("notes", *line.span()))
        else:
            previous, before = parts[-1].section if parts else None, len(parts)
            if inline and not _goes_on(text, line, under):
                under, previous, inline = None, "notes", False
            under = _read_line(text, line, under, previous, parts)
            if HEADING.search(line[0]):
                inline = any(part.heading and part.section == under for part in parts[before:])
    # The first line is only a guess at the name, which gives way to a heading.
    given = {part.section for part in parts if part.heading}
    guessed = given & {"name", "concept"}
    parts = [
        p._replace(section="notes") if p.section in guessed and not p.heading else p for p in parts
    ]
    parts = [each for part in parts for each in _unmixed(text, part)]
    return _first_sheet(text, [under_its_label(text, part) for part in parts])


def _first_sheet(text: str, parts: list[Part]) -> list[Part]:
    """Six stats again, further down, start another character, who is only a note."""
    sixes = [
        at
        for at, part in enumerate(parts)
        if part.section == "stats" and len(re.findall(r"\d+", text[part.start : part.end])) >= 6
    ]
    if not sixes[1:] or all(part.section == "stats" for part in parts[sixes[0] : sixes[1]]):
        return parts
    return parts[: sixes[1]] + [
        Part("notes", p.start, p.end, in_notes=True) for p in parts[sixes[1] :]
    ]


def _unmixed(text: str, part: Part) -> list[Part]:
    """Skills and gear that share a line, as in "Shooting 4, pistol, rope", each in its own part."""
    if part.section not in ("skills", "gear") or (part.section == "gear" and part.heading):
        return [part]
    entries = list(_ENTRY.finditer(text, part.start, part.end))
    scored = [bool(_ONE_SKILL.fullmatch(e[0])) or has_book_skill(e[0]) for e in entries]
    skills = any(has_book_skill(entry[0]) for entry in entries)
    unscored = (entry[0] for entry, has_level in zip(entries, scored, strict=True) if not has_level)
    if not (skills and any(map(names_gear, unscored))):
        return [part]
    parts: list[Part] = []
    for entry, has_level in zip(entries, scored, strict=True):
        section: Section = "skills" if has_level or skill_key(entry[0]) in SKILL_WORDS else "gear"
        start = parts.pop().start if parts and parts[-1].section == section else entry.start()
        parts.append(Part(section, start, entry.end()))
    return parts


def _goes_on(text: str, line: re.Match[str], under: Section | None) -> bool:
    """Whether a line belongs to a list that began on its heading's line."""
    if _OPEN_END.search(text[: line.start()][-9:]):
        return True
    if under == "skills":
        names = (skill_key(entry) for entry in re.findall(r"([^\d,;:(]+?)[ :(=-]*\d", line[0]))
        return has_book_skill(line[0]) or any(name in SKILL_BY_WORD for name in names)
    return under == "gear" and lists_gear(re.split(r"[,;]| with | w/", line[0]))


def _read_line(
    text: str,
    line: re.Match[str],
    under: Section | None,
    previous: Section | None,
    parts: list[Part],
) -> Section | None:
    """Add the line's parts, and give the heading that the next line is under."""
    headings = list(HEADING.finditer(line[0]))
    ends = [*(line.start() + heading.start() for heading in headings), line.end()]
    after_gear = bool(parts) and parts[-1].section == "gear"
    parts += _unheaded(text, line.start(), ends[0], under, previous, after_gear=after_gear)
    for heading, end in zip(headings, ends[1:], strict=True):
        under = next(section for section in HEADINGS if heading[section])
        start = line.start() + heading.end()
        if found := list(split_at_stats(text, start, end, under)):
            label = "" if heading[under].lower() in ("note", "notes") else heading[under]
            parts += [found[0]._replace(heading=label, in_notes=under == "notes"), *found[1:]]
            under = under if under in ("skills", "gear") else None
    return None if under in ("name", "concept") and not headings else under


def _unheaded(
    text: str,
    start: int,
    end: int,
    under: Section | None,
    previous: Section | None,
    *,
    after_gear: bool,
) -> Iterator[Part]:
    for part in split_at_stats(text, start, end, under or "notes", guessing=under is None):
        said = text[part.start : part.end]
        one = _ONE_SKILL.fullmatch(said) if under is None and previous == "skills" else None
        goes_on = one and int(one["level"]) <= _HIGHEST_LIKELY_LEVEL
        if _TABLE_HEAD.fullmatch(said):
            continue
        if part.section == "stats" or under in ("name", "concept", "notes"):
            yield part._replace(in_notes=under == "notes")
        elif _NOTE.match(said):
            yield part._replace(section="notes")
        elif AMMO_HEADING.match(said) and is_gear(said.partition(":")[2].partition(",")[0]):
            yield part._replace(section="gear")
        elif (
            under != "skills"
            and (goes_on or any(map(has_book_skill, [said, *_ENTRY.findall(said)])))
        ) or (under is None and _ONE_SKILL.fullmatch(said) and _is_other_name(said)):
            yield part._replace(section="skills")
        elif under != "gear" and _GEAR.search(said):
            yield part._replace(section="gear")
        elif under is None and NAME_IS.match(said):
            yield from (each._replace(heading=each.section) for each in title_parts(text, part))
        elif under is None and previous is None and part.start - start < 9:
            yield from title_parts(text, part)
        elif _is_more_gear(said, under, after_gear=after_gear):
            yield part._replace(section="gear")
        elif under == "gear" and is_prose(text[part.start : end]):
            yield Part("notes", part.start, part.end + text.startswith(".", part.end))
        else:
            yield part


def _is_other_name(scored: str) -> bool:
    """As in "Guns 4", though "Grenades 4" is more likely gear."""
    name = scored.rstrip("0123456789 :.")
    return skill_key(name) in SKILL_BY_WORD and not _GEAR.search(name)


def _is_more_gear(line: str, under: Section | None, *, after_gear: bool) -> bool:
    if label := _MORE_GEAR.match(line):
        return after_gear or names_gear(line[label.end() :])
    return under is None and lists_gear(_ENTRY.findall(line))
