"""What went wrong on a botch."""

from typing import Annotated

from msgspec import Meta

from bot.rules.sheets.skills import SKILL_WORDS, STAT_SPELLINGS, skill_key
from bot.rules.tables import read_table

Lines = Annotated[tuple[str, ...], Meta(min_length=4)]
MISHAPS = read_table("bot.rules.dice", "mishaps", dict[str, Lines])


def mishap(skill: str, number: int) -> str:
    """Return the line that `number` picks for a botch of a skill or a stat.

    Any other name, such as "" for a plain pool, gets a general line.
    """
    key = skill_key(skill)
    lines = MISHAPS[SKILL_WORDS.get(key) or STAT_SPELLINGS.get(key) or "general"]
    return lines[number % len(lines)]
