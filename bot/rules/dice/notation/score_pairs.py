"""A stat or a skill among the words after a sheet's pool: "ref and shooting"."""

import re

from bot.rules.dice.notation.lexicon import DETERMINERS, JOINING, OPPOSING
from bot.rules.dice.notation.phrases import any_phrase
from bot.rules.dice.notation.remarks import Remarks
from bot.rules.dice.notation.terms import Arithmetic
from bot.rules.sheets.skills import STATS, skills_like

_ALSO_VERBS = ("will", "build")
_BEFORE_STORY = DETERMINERS | {"into", "start", "stop", "keep", "they're", "he's", "it's"}
_DEEDS = ("Swim", "Drive", "Pilot", "Singing")  # after another skill: "athletics swim across"
_LAST_WORDS = re.compile(r"([a-z][a-z -]{2,30}?) *(?:[0-9,;#@]|$)")


def read_name(remarks: Remarks) -> bool:
    """Take a skill that completes a stat, or a stat that completes a skill. Ask about others."""
    sums, start = remarks.sums, remarks.sums.at
    in_story = remarks.previous in _BEFORE_STORY or remarks.words[-2:] == ["out", "of"]
    if sums.has_dice or not remarks.scores or in_story:
        return False
    has = {score in STATS for score in remarks.scores}
    joined = _is_joined(remarks)
    found = sums.name_at(start) if sums.text[start].isalpha() else None
    if found is None:
        check_not_a_skill(remarks)
        return False
    said, end = found
    if sums.text[start:end] in _ALSO_VERBS and remarks.next_word(end):
        return False
    completes = (said in STATS) not in has and not sums.is_macro(said)
    if said in _DEEDS and not (completes or remarks.words) and _words_follow(remarks, end):
        return False
    if completes and joined and sums.typed[start:end] != "Will":  # who may be somebody
        remarks.take_stretch()
        remarks.written.term = Arithmetic(remarks.written.term, "+", sums.name())
        remarks.scores.append(said)
        remarks.sum_end = remarks.sum_end if remarks.level_at else sums.at  # "ref stealth 7"
        return True
    opposed = remarks.previous in OPPOSING
    if opposed or (said not in remarks.scores and (completes or joined)):
        lead = sums.text.rfind(remarks.previous, 0, start) if joined or opposed else start
        sums.doubt(
            f"Is {said} a roll of its own, or part of this one?",
            sums.reading("Roll both", lead, start, "; "),
            remarks.in_the_sum(f"Add {said[:30]}", lead, end, f"+{sums.typed[start:end]},"),
            remarks.as_comment(lead, end),
        )
    return False


def _is_joined(remarks: Remarks) -> bool:
    return JOINING.issuperset(remarks.words) and not remarks.kept


def _words_follow(remarks: Remarks, at: int) -> bool:
    return bool(remarks.next_word(at)) and not any_phrase().match(remarks.sums.text, at + 1)


def check_not_a_skill(remarks: Remarks) -> None:
    """In "int perception", the one word after the stat may be a skill by another name."""
    sums = remarks.sums
    only_stats = {score in STATS for score in remarks.scores} == {True} and not sums.has_dice
    last = sums.sees(_LAST_WORDS) if only_stats and _is_joined(remarks) else None
    if last and (skills := skills_like(last[1], loosely=False)):
        sums.doubt(
            f"Is {remarks.quote(*last.span(1))} a skill to add?",
            *(sums.reading(f"Add {skill}", *last.span(1), skill) for skill in skills[:3]),
            remarks.as_comment(*last.span(1)),
        )
