"""A word where dice, a number or a name should be, and what it may have been meant for."""

import re

from bot.rules import limits
from bot.rules.dice.notation.openings import LEAD, POOL_AND_LEVEL, moved_last
from bot.rules.dice.notation.phrases import DIFFICULTY
from bot.rules.dice.notation.signs import as_one_die
from bot.rules.dice.notation.sums import Sums
from bot.rules.names import similar
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.skills import STATS, skills_like, stats_like
from bot.rules.words import NUMBER_WORDS

_WORDS = re.compile(r"[^\W\d_]+")
_DICE_OR_POOL = re.compile(r"(?<![-+0-9])[0-9]|%")  # any number but a bonus
_BEFORE_LEVEL = re.compile(rf"\b(?:{DIFFICULTY}|at|vs\.?|against)[ :=]*$")
_ONE_TO = re.compile(r"[a-z ]*(?:number|random|between)[a-z ]* 1 ?(?:-|to|and) ?([0-9]{1,6})")
_IN_NOTATION = {word: str(number) for word, number in NUMBER_WORDS.items()} | {
    "percentile": "d100",
    "coin": "d2",
}
# Things that people try to roll, which another command does.
_ELSEWHERE = {
    **dict.fromkeys(("initiative", "init"), "Initiative is rolled by /init start and /init join"),
    **dict.fromkeys(("damage", "dmg", "hit", "location"), "/hit rolls location and damage"),
    "attack": "In a fight, /attack rolls it all. Otherwise roll shooting or melee",
    "stun": "A stun save is BLD at difficulty 8, so roll bld 8",
    **dict.fromkeys(("luck", "reroll"), "Dumb Luck is /luck"),
    "stats": "/char create rolls stats",
    "help": "/help shows how to write a roll",
}


def unknown_name(sums: Sums, names: list[str]) -> Refusal:
    words = list(_WORDS.finditer(sums.text, sums.at))[:2]
    start, end = words[0].span()
    word = words[0][0]
    if sums.text[end : end + 1] == "(":
        return sums.refuse(f"Functions such as {word[:20]}() aren't supported")
    if span := _ONE_TO.fullmatch(sums.text, start):
        return as_one_die(sums, span)
    elsewhere = [_ELSEWHERE[each[0]] for each in words if each[0] in _ELSEWHERE]
    if elsewhere and start == sums.start and not _DICE_OR_POOL.search(sums.text):
        return Refusal(f"{elsewhere[0]}.")
    offers = [_IN_NOTATION[word]] if word in _IN_NOTATION else stats_like(word)
    if both := skills_like(sums.text[start : words[-1].end()], loosely=False):
        offers, end = both, words[-1].end()
    unlike_stats = [name for name in names if name not in STATS]  # STR is in too many words
    offers = (
        offers or skills_like(word) or similar(word, unlike_stats if word[2:] else [], cutoff=80)
    )
    readings = [sums.reading(offer, start, end, offer) for offer in offers[:4]]
    if start == sums.start and (lead := sums.sees(LEAD)) and not lead["dice"]:
        moved = moved_last(sums, lead.end(1), lead.end())
        if (pool := POOL_AND_LEVEL.match(sums.text, lead.end())) and not sums.stored:
            return _pool_or_skill(sums, pool, offers, moved)
        if not _BEFORE_LEVEL.search(lead[0]):  # or the difficulty would become the pool
            readings.append(Reading("The words are a comment", moved.strip(" ,")))
    if start == sums.start:
        readings = [*_named_later(sums, end), *readings][:5]
    if sign := re.search(r"(?<=\S) *[-+] *$", sums.text[sums.start : start]):
        # A # would also swallow a difficulty after the word.
        word_only = re.search("[0-9]", sums.text[end:])
        stop, mark = (end, f' "{sums.typed[start:end]}" ') if word_only else (start, " # ")
        readings.append(sums.reading("It's a comment", sums.start + sign.start(), stop, mark))
    said = sums.typed[start:end][: limits.NAME]
    cause = f"“{said}” is not dice, a stat, a skill or one of your macros"
    if not readings or sums.stored:
        return sums.refuse(cause)
    nearest = f" The nearest: {' or '.join(offers[:4])}." if offers else ""
    return Question(f"{cause}.{nearest}", sums.given, readings)


def _named_later(sums: Sums, at: int) -> list[Reading]:
    """The Athletics of "time for an athletics check at 7", with the words before it moved back."""
    for word in _WORDS.finditer(sums.text, at):
        if re.search("[0-9;#+]", sums.text[at : word.start()]):
            break
        if word[0] not in ("will", "build") and (name := sums.name_at(word.start())):
            moved = moved_last(sums, len(sums.text[: word.start()].rstrip(" ,:")), word.start())
            return [Reading(f"Roll {name[0]}", moved.strip(" ,"))]
    return []


def _pool_or_skill(sums: Sums, pool: re.Match[str], skills: list[str], moved: str) -> Question:
    """In "spot the saucer 6 vs 8" the difficulty is given, so the 6 can't be another."""
    words = sums.typed[sums.at : pool.end()].replace('"', "")
    readings = [
        Reading(f"Roll {pool[0]} dice", moved.strip(" ,")),
        *(sums.reading(f"Roll {s}", sums.at, pool.end(), f'{s} "{words}"') for s in skills[:3]),
    ]
    return Question(f"Is {pool[0]} the number of dice?", sums.given, readings)
