"""Lists of names: "Ann, Bob and Cy", "Grey 1 and 2", "Greys 1-3", "3x Grey", "everyone"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules import limits
from bot.rules.names import fold, unquoted
from bot.rules.numbers import COMMAS, plain_numbers
from bot.rules.refusal import Refusal

_EVERYONE = frozenset(
    "everyone @everyone everybody all party theparty players theplayers allplayers".split()
)
_JOINT = re.compile(
    rf'(?i)(?<!\w)["“„][^"“”\n]{{1,99}}["”“]|(?P<cut>[{COMMAS};\n](?: ?and )?| (?:and|\+) |&)'
)
_NUMBERED = re.compile(
    r"(?P<stem>.*?) ?#?(?P<first>\d{1,3})"
    r"(?: ?(?:[-–]|to) ?(?P<last>\d{1,3})|(?P<more>(?: \d{1,3})+))?"
)
# An x, Latin or Cyrillic, needs a space to part it from the name. A × doesn't, except in 4×4.
_SEVERAL = re.compile(
    r"(?i)(?P<times>[1-9]\d?) ?(?:[xх×] |×(?!\d))(?P<stem>.+)"
    r"|(?P<named>.+?)(?: [xх×]|(?<!\d)×) ?(?P<many>[1-9]\d?)"
)
_MOST_JOINTS = 5  # in one name, such as "Smith, Jones and Sons"


class Listed(NamedTuple):
    name: str  # as it is known, or else as it was typed
    quoted: bool = False  # so it is meant just as typed
    everyone: bool = False  # not a name, but a word for the whole party
    copy_of: str = ""  # "Grey", for each of "3x Grey"


def read_names(text: str, known: Iterable[str] = ()) -> list[Listed]:
    """Read a list of names. One in `known` or in quotes stays whole, whatever it holds."""
    names = {fold(name): name for name in known}
    if _is_known(text, names):
        return [Listed(names[fold(text)])]
    text = re.sub(r"[^\S\n]+", " ", text)
    cuts = [found.span() for found in _JOINT.finditer(text) if found["cut"]]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    listed: list[Listed] = []
    limits.at_most(len(cuts) // _MOST_JOINTS, limits.COMBATANTS, "names in a list")
    at = 0
    while at < len(starts):
        longest = range(min(at + _MOST_JOINTS, len(ends) - 1), at, -1)
        last = next((to for to in longest if _is_known(text[starts[at] : ends[to]], names)), at)
        if part := text[starts[at] : ends[last]].strip():
            listed += _read_part(part, names, listed[-1] if listed else None)
            limits.at_most(len(listed), limits.COMBATANTS, "names in a list")
        at = last + 1
    if not listed:
        raise Refusal("That list has no names in it.")
    return listed


def _is_known(text: str, names: dict[str, str]) -> bool:
    """Whether the text is a known name. Spacing is ignored, but "Grey 1 2" is not Grey 12."""
    name = names.get(fold(text)) if len(text) <= 2 * limits.NAME else None
    return name is not None and re.findall(r"\d+", name) == re.findall(r"\d+", text)


def _read_part(part: str, names: dict[str, str], previous: Listed | None) -> list[Listed]:
    if inside := unquoted(part):
        return [Listed(names.get(fold(inside), inside), quoted=True)]
    part = part if fold(part) in names else re.sub(r"^[-*•] +", "", part)
    if _is_known(part, names):
        return [Listed(names[fold(part)])]
    if fold(part) in _EVERYONE:
        return [Listed(part, everyone=True)]
    if len(part) <= limits.NAME and (several := _SEVERAL.fullmatch(plain_numbers(part))):
        stem, count = several["stem"] or several["named"], int(several["times"] or several["many"])
        copies = (f"{stem} {number}" for number in range(1, count + 1))
        return [Listed(names.get(fold(copy), copy), copy_of=stem) for copy in copies]
    numbered = _NUMBERED.fullmatch(part) if len(part) <= limits.NAME else None
    return _copies(numbered, names, previous) or [Listed(part)] if numbered else [Listed(part)]


def _copies(found: re.Match[str], names: dict[str, str], previous: Listed | None) -> list[Listed]:
    """Return the copies in "Grey 1-3", or in the "2" of "Grey 1 and 2"."""
    stem, first = found["stem"], int(found["first"])
    if not stem and previous and (earlier := _NUMBERED.fullmatch(previous.name)):
        stem = earlier["stem"]
    if stem and fold(f"{stem.removesuffix('s')} {first}") in names:
        stem = stem.removesuffix("s")
    elif not stem or (found["stem"] and not found["last"] and fold(f"{stem} {first}") not in names):
        return []
    numbers = [first, *map(int, (found["more"] or "").split())]
    if found["last"]:
        numbers = list(range(first, int(found["last"]) + 1))
    copies = (f"{stem} {number}" for number in numbers)
    return [Listed(names.get(fold(copy), copy)) for copy in copies]
