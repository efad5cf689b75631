"""The line of a pasted sheet that introduces the character."""

import re

from bot.rules.sheets.pasted_lines import (
    looks_like_name,
)
from bot.rules.sheets.pasted_parts import Part
from bot.rules.sheets.stat_figures import STAT

_NO_CONCEPT = re.compile(rf"(?i)\b(?:{STAT}|xp)\W{{0,3}}\d|\d ?[hx]p\b|^(?:s?he|they)/")
_NAME = re.compile(r"(?P<name>[^,(]+?)(?:(?:,| -|:| \|) (?P<concept>.+)| \((?P<aside>.+)\))?")
_FULL_STOP = re.compile(r"(?<=[a-z]{3})\.$")  # not that of "Jr." or "B.A."
NAME_IS = re.compile(r"(?i)(?:(?:my|his|her|their) )?name is ")
_INTRODUCTION = re.compile(
    r"(?i)(?:.{0,30}\b(?:is called|is named|name is|character is)|this is|meet|i'm|i am) "
    r"(?P<name>[^,(]+?)(?:(?:,| -|(?<=\w{5})\.| and(?= s?he| i\b)) (?P<concept>.+)"
    r"| \((?P<aside>.+)\))?\.?"
)


def title_parts(text: str, part: Part) -> list[Part]:
    """The first line: a name, and perhaps a concept after it."""
    span = part.start, part.end - bool(_FULL_STOP.search(text, part.start, part.end))
    found = _INTRODUCTION.fullmatch(text, *span) or _NAME.fullmatch(text, *span)
    if found is None or not looks_like_name(found["name"]):
        return [part]
    concepts = [
        Part("notes" if _NO_CONCEPT.search(found[key]) else "concept", *found.span(key))
        for key in ("concept", "aside")
        if found[key]
    ]
    return [Part("name", *found.span("name")), *concepts]
