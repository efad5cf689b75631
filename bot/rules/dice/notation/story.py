"""Which words of a comment are known to be about the story. An unknown word proves nothing."""

import re
from functools import lru_cache

from bot.rules.dice.notation import lexicon
from bot.rules.dice.notation.sayings import sayings
from bot.rules.known_words import OTHER_SKILLS, STORY, THINGS
from bot.rules.sheets.gear_words import names_a_weapon
from bot.rules.sheets.skill_words import SKILL_BY_WORD, STAT_BY_WORD
from bot.rules.sheets.skills import SKILL_WORDS, STAT_SPELLINGS

_TABLES = (SKILL_WORDS, SKILL_BY_WORD, STAT_SPELLINGS, STAT_BY_WORD, STORY, THINGS, OTHER_SKILLS)
_WORD = re.compile(r"[^\W\d_]\w*(?:'[a-z]+)?")
_NUMBERED = re.compile(r"\b[0-9]+(?:(?P<ordinal>st|nd|rd|th)\b|[a-z]\w*)")
_DRAWN_OUT = re.compile(r"([aeiouyh])\1{2,}")  # "pleeease"
_INITIALS = re.compile(r"\b(?!g\.m|d\.[cm])[a-z](?:\.[a-z]\b)+")  # "E.T."
_ANY_STORY = "adventure"
_NAME = re.compile(r"\b[A-Z](?:[a-z]+|[A-Z]\b)|[A-Z][A-Za-z]*(?=-?[0-9])\w*")  # "on Bob", "M16"
_ENDING = re.compile(r"(?<=..)(?:ed|in[g']?|ly)$")
_THING = re.compile(r".{3,}(?:[st]ion|ist|ology|ment|ness|ator|ure|ery|ize|ify)|.{4,}[^su]s")
_SHORTEST_PART = 4  # letters, in a compound such as "greatsword"


def words_of(clause: str, harmless: frozenset[str]) -> list[str]:
    """With one plain word of story in place of each saying, and of each `harmless` word."""
    clause = _DRAWN_OUT.sub(r"\1", clause)
    clause = _INITIALS.sub(_ANY_STORY, clause)
    words = _WORD.findall(_NUMBERED.sub(_if_a_thing, sayings().sub(_ANY_STORY, clause)))
    return [_ANY_STORY if word in harmless else word for word in words]


def _if_a_thing(word: re.Match[str]) -> str:
    """A 2x4 is a thing, and so is the 2nd of something, but 50m is a distance."""
    return _ANY_STORY if word["ordinal"] or names_a_weapon(word[0]) else word[0]


def story_and_unknown(words: list[str], typed: str) -> tuple[list[str], list[str]]:
    """Of the words that are neither cues nor fillers, those that are story, and the others."""
    names = [name.lower() for name in _NAME.findall(typed)]
    story: list[str] = []
    unknown: list[str] = []
    for before, word in zip(["", *words], words, strict=False):
        if word not in lexicon.CUES and (word not in lexicon.FILLERS or word in STORY):
            named = before in lexicon.ARTICLES or word in names or word in lexicon.SHORTHAND
            (story if named or is_story(word) else unknown).append(word)
    return story, unknown


@lru_cache(maxsize=512)
def is_story(word: str) -> bool:
    """A listed word, a form of one or two of them joined; or any thing or deed, by its ending."""
    word = word.removesuffix("'s")
    stem = _ENDING.sub("", word)
    stems = [word] if stem == word else [word, stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y"]
    cuts = range(_SHORTEST_PART, min(len(word), 20) - _SHORTEST_PART + 1)
    return (
        bool(_THING.fullmatch(word))
        or any(map(_is_listed, stems))
        or any(_is_listed(word[:cut]) and _is_listed(word[cut:]) for cut in cuts)
    )


def _is_listed(word: str) -> bool:
    return names_a_weapon(word) or any(word in table for table in _TABLES)
