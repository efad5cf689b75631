"""The words that a roll may use: stats, skills and the player's macros."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping

from bot.rules import limits
from bot.rules.dice.notation.terms import Score
from bot.rules.numbers import plain_numbers
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import (
    BOOK_SKILLS,
    SKILL_WORDS,
    STAT_SPELLINGS,
    STAT_WORDS,
    STATS,
    skill_key,
)


class NeedsWords(Refusal):
    """A signal that a roll needs a Vocabulary. Most have no word, and need no look-up."""


class Vocabulary:
    """The stats, skills and macros that one player's roll may name."""

    def __init__(
        self, sheet: Sheet | None, macros: Mapping[str, str], untrained: Iterable[str] = ()
    ) -> None:
        """Index the names. `untrained` are invented skills that the sheet may lack."""
        self.sheet = sheet
        self.macros = macros
        self.macros_used: dict[str, str] = {}
        own = [*untrained, *macros, *(sheet.skills if sheet else ())]
        self._names = {**STAT_SPELLINGS, **{skill_key(plain_numbers(name)): name for name in own}}
        self._names |= SKILL_WORDS | STAT_WORDS
        self._keys = sorted(self._names)

    @property
    def names(self) -> list[str]:
        own = [*self.macros, *(self.sheet.skills if self.sheet else ())]
        return list(dict.fromkeys([*own, *STATS, *BOOK_SKILLS]))

    def longest(self, text: str, start: int) -> tuple[str, int] | None:
        """Return the longest name at `start`, and its end, so that fast-talk is no subtraction."""
        best = None
        for end in range(start + 1, min(len(text), start + 2 * limits.NAME) + 1):
            if text[end - 1] in " -−" or (
                text[end - 1].isalpha() and text[end : end + 1].isalpha()
            ):
                continue
            key = skill_key(text[start:end])
            place = bisect_left(self._keys, key)
            if place == len(self._keys) or not self._keys[place].startswith(key):
                break
            if key in self._names and not text.startswith("'s", end):  # Will's is somebody's
                best = self._names[key], end
        return best

    def can_roll(self, name: str) -> bool:
        return self.sheet is not None or name in self.macros

    def score(self, name: str) -> Score:
        if self.sheet is None:
            raise Refusal(
                f"{name} comes from a character sheet, and you have no active character here. "
                "Make one with /char create, or roll a number of dice, as in /roll 8."
            )
        stat = STAT_WORDS.get(name.lower())
        return Score(name, self.sheet.stats[stat] if stat else self.sheet.skills.get(name, 0))
