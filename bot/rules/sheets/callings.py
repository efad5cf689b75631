"""What a typed concept says about a character's stats, skills and starter kit."""

import re
import unicodedata

from msgspec.structs import replace

from bot.rules.sheets.creation import CONCEPTS
from bot.rules.sheets.skills import Stat
from bot.rules.tables import TableRow, read_table

USUAL_KIT = "pistol, 2 pistol ammo, knife, kevlar vest"


class Calling(TableRow, frozen=True):
    """A kind of character: its best stats, its skills and kit, and the words that suggest it."""

    stats: tuple[Stat, ...]
    skills: str
    kit: str
    names: str
    hints: str = ""


CALLINGS = read_table("bot.rules.sheets", "callings", dict[str, Calling])
_BY_NAME = {word: each for each in CALLINGS.values() for word in each.names.split()}
_BY_HINT = {word: each for each in CALLINGS.values() for word in each.hints.split()}
# What follows these is an aside, as in "nurse who hates doctors".
_ASIDE = re.compile(r"[,;:(]|\b(?:who|that|with|from|of|for|in|on|at|to|by|but|and)\b")


def calling_for(concept: str) -> Calling | None:
    """Return the calling that best fits a concept, with the main skill of the next best added."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", concept.casefold()))
    clauses = [re.findall(r"[^\W_]+", clause) for clause in _ASIDE.split(plain)]
    found = [
        calling
        for table in (_BY_NAME, _BY_HINT)
        for words in clauses
        for calling in _named(words, table)
    ]
    if not found:
        return None
    best, *others = dict.fromkeys(found)
    skills = best.skills.split() + [other.skills.split()[0] for other in others[:1]]
    return replace(best, skills=" ".join(dict.fromkeys(skills)))


def _named(words: list[str], table: dict[str, Calling]) -> list[Calling]:
    """Return the callings that the words name.

    Last first, since a marine biologist is a biologist. Two words beat one.
    """
    for size in (2, 1):
        phrase = "-".join(words[-size:])
        if calling := table.get(phrase) or table.get(phrase.removesuffix("s")):
            return [calling, *_named(words[:-size], table)]
    return _named(words[:-1], table) if words else []


def starter_kit(concept: str) -> str:
    """Return the gear list that suits a concept.

    A concept that Surprise me made up was never asked for, so it doesn't change the kit.
    """
    made_up = any(concept == each[0] for each in CONCEPTS)
    calling = None if made_up else calling_for(concept)
    return calling.kit if calling else USUAL_KIT
