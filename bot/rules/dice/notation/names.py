"""What a name in a sum stands for: a score on the sheet, or a macro's text."""

import re

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.notation.reading import Written
from bot.rules.dice.notation.sums import ADD, Sums
from bot.rules.dice.notation.terms import Brackets, Score, Term, throws_in
from bot.rules.dice.notation.unknown_words import unknown_name
from bot.rules.dice.notation.vocabulary import NeedsWords, Vocabulary
from bot.rules.dice.pool import EASIEST, HARDEST
from bot.rules.refusal import Reading, Refusal

_SCORE = re.compile(r" +([0-9]{1,7})(?![0-9]|-again| *d *[0-9%])(?=( *[*×/)=\[])?)")
_LAST_BONUS = re.compile(r" *[-+] *[0-9]{1,3}(?: dice| die)?(?= *(?:$|[;#]))")
_NAMED_NUMBER = re.compile(r"(?<=\+) *[^\W\d_][^\d+;#]* (?=[0-9])")


class Names(Sums):
    in_macro = False
    scores_given = False  # this roll spells out its scores, as in "REF 5 + Shooting 3"

    def __init__(self, typed: str, words: Vocabulary | None, *, stored: bool) -> None:
        super().__init__(typed, stored=stored)
        self.words = words
        self.macros: list[list[Written]] = []  # those met in the roll being read
        self.expanded = len(typed)

    def rolls(self) -> list[Written]:
        """All of the text. A macro's is read by the same grammar, which the parser has."""
        raise NotImplementedError

    def vocabulary(self) -> Vocabulary:
        if self.words is None:
            raise NeedsWords(*self.refuse("I expected dice here, such as 3d10+5").args)
        return self.words

    def name_at(self, at: int) -> tuple[str, int] | None:
        return self.vocabulary().longest(self.text, at)

    def is_macro(self, name: str) -> bool:
        return name in self.vocabulary().macros

    def name(self) -> Term:
        words, start = self.vocabulary(), self.at
        found = self.name_at(start)
        if found is None:
            raise unknown_name(self, words.names)
        name, self.at = found
        if name in words.macros:
            return self.macro(name, words)
        score = words.score(name)
        self.skip_value(score, start)
        return score

    def skip_value(self, score: Score, start: int) -> None:
        """The 5 of "REF 5 + Shooting 3" repeats the sheet, but the 8 of "bld 8" is a difficulty."""
        given = self.sees(_SCORE)
        if not given:
            return
        plus = "+" * self._scored_at(given.end() + 1)  # left out of "REF 5 Shooting 3"
        goes_on = plus or given[2] or ADD.match(self.text, given.end())
        if self.scores_given or self.has_dice or goes_on:
            self.scores_given, self.at = True, given.end()
            if int(given[1]) != score.value:
                numbers = given[1] + _NAMED_NUMBER.sub("", plus + self.typed[given.end() :])
                self.doubt(
                    f"The sheet has {score.name} {score.value}, not {given[1]}. Which is it?",
                    self.reading(f"The sheet's {score.value}", *given.span(), f" {score.value}"),
                    self.reading("The numbers as typed", start, len(self.typed), numbers),
                    *self._as_difficulty(given),
                )

    def _as_difficulty(self, given: re.Match[str]) -> list[Reading]:
        """The 8 of "shooting 8 -2"."""
        bonus = _LAST_BONUS.match(self.text, given.end())
        if not bonus or self.has_dice or not EASIEST <= int(given[1]) <= HARDEST:
            return []
        text = f"{bonus[0]} @{given[1]}"
        return [self.reading(f"Difficulty {given[1]}", given.start(), bonus.end(), text)]

    def _scored_at(self, at: int) -> bool:
        name = self.name_at(at) if self.text[at : at + 1].isalpha() else None
        return bool(name and not self.is_macro(name[0]) and _SCORE.match(self.text, name[1]))

    def macro(self, name: str, words: Vocabulary) -> Term:
        if self.in_macro:
            raise Refusal(f"A macro can't use another macro, and {name} is one.")
        text = words.macros_used[name] = words.macros[name]
        self.expanded += len(text) - len(name)
        limits.at_most(self.expanded, limits.ROLL_LENGTH, "characters in a roll with its macros")
        inner = type(self)(text, words, stored=True)
        inner.in_macro = True
        rolls = inner.rolls()
        self.has_dice |= bool(throws_in(rolls[0].term))
        self.macros.append([replace(roll, comment=roll.comment or name) for roll in rolls])
        return Brackets(rolls[0].term)

    def with_macros(self, written: Written) -> list[Written]:
        """A macro brings its difficulty and comment, and when it stands alone, all its rolls."""
        macros, self.macros = self.macros, []
        alone = isinstance(written.term, Brackets) and written.term.inner is macros[0][0].term
        if not alone and any(len(rolls) > 1 or rolls[0].repeats > 1 for rolls in macros):
            raise Refusal("A macro that holds several rolls can't be part of a sum.")
        return [
            replace(
                written,
                term=roll.term if alone else written.term,
                repeats=roll.repeats * written.repeats,
                difficulty=roll.difficulty if written.difficulty is None else written.difficulty,
                shift=roll.shift + written.shift,
                armor_counted=roll.armor_counted or written.armor_counted,
                target=written.target or roll.target,
                comment=written.comment or roll.comment,
            )
            for roll in macros[0]
        ]
