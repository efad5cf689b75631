"""Stats, HP and skills, as people copy them from paper.

stats  = {stat number [modifier] | number stat | stat {stat} number {number} | hp}
       | six numbers, in the book's order
hp     = ["max" | "current"] "HP" [working "="] number ["/" number]

skills = entry {"," entry}
entry  = {names level} | {level names}
names  = skill {"and" skill} ["(" stat ")"]
"""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import NamedTuple

from bot.rules import limits
from bot.rules.names import unquoted
from bot.rules.numbers import DIGITS, LIST_COMMA, NUMBER_WORD, number_in
from bot.rules.reading.words import divided, masked, part_of, plain_text
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.skills import (
    STAT_BY_WORD,
    STAT_SPELLINGS,
    STATS,
    Stat,
    skill_key,
    skill_named,
    stats_like,
)

_STATS_EXAMPLE = "Write it like this: STR 6 REF 8 BLD 5 INT 7 WIL 4 APP 3"
_SKILLS_EXAMPLE = "Write it like this: Shooting 4, Pilot 2"
_LONGEST = 10_000  # characters

_STAT = "|".join(STAT_SPELLINGS)
_NOW = r"(?:current(?:ly)?|now|left|remaining)\b"
_MOST = r"(?:max(?:imum)?|total|full)\b"
_WHICH = rf"(?:{_NOW}|{_MOST})"
_TOKEN = re.compile(
    rf"""(?P<hp>(?:{_WHICH}\ )?(?:hp|hit\ ?points|health)(?![^\W\d])
            (?:\ \(?{_WHICH}\)?(?!\ hp))?
            (?:[ :=]*(?:\(\d+d\d+\)|[^\n,]{{0,20}}?d10(?:\ ?(?:=|->)|(?=\ \())))?)
    | (?P<stat>(?:{_STAT}|{"|".join(STAT_BY_WORD)})(?![^\W\d]|')(?:\ \((?:{_STAT})\))?
            | (?-i:[SRBIWA])(?=\d))
    | (?P<rest>(?:everything\ else|(?:the\ )?rest|(?:all\ )?others)\b)
    | (?P<which>{_WHICH})
    | (?P<number>{DIGITS})
        (?:\ ?(?:/|(?:out\ )?of)\ ?(?P<out_of>{DIGITS})(?!\ ?/\ ?\d))?
        (?P<second>(?:[.d]\d+|%
            |(?:[+*x×]|\ [+*×]\ |\ ?(?:->|→|=)\ ?)\d+(?!\ ?hp)|\ ?\([1-9]\d*\))+)?
        (?:\ ?[(\[](?:[-+]\d|0)[)\]]|\ [-+]\d(?!\d))?  # a modifier
    | (?:is|of|at|and|stats|statistics|attributes|characteristics)\b
    | (?P<word>\w[\w']*)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# In a text's tokens, S is a name and n a number. A run is some names and then as many numbers,
# or numbers each before its name, or six bare numbers.
_ROWS = "|".join(f"S{{{size}}}n{{{size}}}" for size in range(7, 0, -1))
_SIX = "n{6}(?!n(?!S))"
_RUN = re.compile(f"{_ROWS}|(?:nS)+(?!n)|nS(?={_SIX})|(?:(?<!n)|(?<=Sn)){_SIX}")
_INITIALS = {stat[0]: stat for stat in STATS}


class HitPoints(NamedTuple):
    now: int
    most: int


class Figure(NamedTuple):
    """A stat or HP, and the number that is beside it."""

    name: re.Match[str] | None  # none among six bare numbers
    number: re.Match[str]
    meaning: str  # a stat, "HP" or "rest"; or nothing, for another game's stat

    @property
    def span(self) -> tuple[int, int]:
        parts = [part.span() for part in (self.name, self.number) if part]
        return min(parts)[0], max(parts)[1]

    @property
    def text(self) -> str:
        return self.number.string[slice(*self.span)]


def figures_in(text: str) -> tuple[list[Figure], list[re.Match[str]]]:
    """Pair each stat in plain text with its number, and list the words and numbers left over."""
    text = re.sub(r"(?<=\d)/(?=\d+(?:/\d+){4})|(?<=/\d)/|(?<=/10)/", " ", text)  # 7/8/5/4/4/3
    tokens = [token for token in _TOKEN.finditer(text) if token.lastgroup]
    kinds = "".join("n" if each["number"] else "w" if each["word"] else "S" for each in tokens)
    figures: list[Figure] = []
    for run in _RUN.finditer(kinds):
        some = tokens[run.start() : run.end()]
        names, numbers = [t for t in some if not t["number"]], [t for t in some if t["number"]]
        if not names:
            figures += map(Figure, [None] * len(STATS), numbers, STATS)
        for name, number in zip(names, numbers, strict=False):
            after_hp = bool(figures) and figures[-1].meaning == "HP"
            if after_hp or not name["which"]:
                figures.append(Figure(name, number, _meaning(name)))
    used = {part.start() for each in figures for part in (each.name, each.number) if part}
    return figures, [token for token in tokens if token.start() not in used]


def _meaning(name: re.Match[str]) -> str:
    if not name["stat"]:
        return "rest" if name["rest"] else "HP"
    word = name["stat"].partition(" ")[0]
    return STAT_SPELLINGS.get(word.lower()) or _INITIALS.get(word, "")


class Scores:
    """The stats and HP that have been read so far."""

    def __init__(self, bounds: tuple[int, int]) -> None:
        self._bounds = bounds
        self._stats: dict[str, int] = {}
        self._hp: dict[str, int] = {}  # under "now", "most", or "" if that wasn't said

    def add(self, figure: Figure) -> None:
        """Record a figure. Refuse one that is malformed, repeated or out of bounds."""
        number, value = figure.number, number_in(figure.number["number"])
        if number["second"] and number["second"][0] in ".d%":
            raise Refusal(f"I can't read “{figure.text[:40]}”. Give just a whole number.")
        if number["second"] or (figure.meaning != "HP" and number["out_of"] not in (None, "10")):
            raise Refusal(
                f"“{figure.text[:40]}” gives a second number. Give just the one that counts."
            )
        if figure.name and re.fullmatch(r":? -", number.string[figure.name.end() : number.start()]):
            raise Refusal(f"“{figure.text[:40]}”: a score can't be negative.")
        if figure.meaning == "HP":
            self._add_hp(figure.name[0] if figure.name else "", value, number["out_of"])
        elif figure.meaning in self._stats:
            raise Refusal(f"{figure.meaning} is given twice.")
        else:
            what = "A stat" if figure.meaning == "rest" else figure.meaning
            self._stats[figure.meaning] = limits.within(what, value, *self._bounds)

    def _add_hp(self, name: str, value: int, out_of: str | None) -> None:
        which = "now" if re.search(f"(?i){_NOW}", name) else ""
        which = "most" if re.search(f"(?i){_MOST}", name) else which
        new = {"now": value, "most": number_in(out_of)} if out_of else {which: value}
        if new.keys() & self._hp.keys() or len(self._hp) + len(new) > 2:
            raise Refusal("HP is given twice.")
        self._hp |= new

    def hp(self) -> HitPoints | None:
        if not self._hp:
            return None
        most = self._hp.get("most", self._hp.get(""))
        now = self._hp.get("now", self._hp.get("", most or 0))
        if most is None:
            raise Refusal(f"Give the maximum HP too, like this: HP {now}/{max(now, 120)}")
        limits.within("HP", most, 1, limits.HP)
        return HitPoints(limits.within("HP", now, 0, most), most)

    def stats(self) -> dict[Stat, int]:
        values = {stat: self._stats.get(stat, self._stats.get("rest")) for stat in STATS}
        return {stat: value for stat, value in values.items() if value is not None}


def read_scores(typed: str, bounds: tuple[int, int]) -> Scores:
    """Read a text that holds nothing but stats and HP."""
    limits.at_most(len(typed), _LONGEST, "characters in a list of stats")
    text, scores = plain_text(typed), Scores(bounds)
    figures, left = figures_in(text)
    others = [each.name for each in figures if each.name and not each.meaning]
    if words := [*others, *(each for each in left if each["word"])]:
        raise not_a_stat(typed, text, min(words, key=lambda word: word.start()))
    if left:
        raise Refusal(f"“{left[0][0][:30]}” needs a name and one number. {_STATS_EXAMPLE}")
    for figure in figures:
        scores.add(figure)
    return scores


def not_a_stat(typed: str, text: str, word: re.Match[str]) -> Refusal:
    """Return a refusal of a word in plain `text`: a question if it is like a stat, as DEX is."""
    name = word[0].partition(" ")[0]
    cause = f"“{name[:30]}” is not a stat. They are {', '.join(STATS)}."
    before, after = text[: word.start()], text[word.end() :]
    readings = [Reading(f"It's {stat}", f"{before} {stat} {after}") for stat in stats_like(name)]
    return Question(cause, typed, readings) if readings else Refusal(cause)


def read_stats(text: str, bounds: tuple[int, int]) -> dict[Stat, int]:
    """Read all six stats."""
    stats = read_scores(text, bounds).stats()
    if missing := [stat for stat in STATS if stat not in stats]:
        raise Refusal(f"Missing {', '.join(missing)}. {_STATS_EXAMPLE}")
    return stats


# skills = entry {"," entry}

_BETWEEN_SKILLS = re.compile(rf"{LIST_COMMA}|[;|\n]|(?<!•) ?[•·] (?=[^\W\d])| / |(?<=\d)\. ")
_BETWEEN_NAMES = re.compile(r"(?i) and | & |[/+]")
_HEADING = re.compile(r"(?im)^skills\b[ :=-]*")
_DOTS = re.compile(r"(?P<filled>[●★]+|•{2,}|•(?! ?\w))[○◦☆]*(?: (?P<number>\d+)$)?")
_LEVEL = re.compile(
    rf"""(?P<odd>\d+(?:[.,d]\d+|\ ?%)|\bd\d+|(?<![^\s:])-\d+|\d{{10,}})
    | [(\[]?(?P<level>\d+|\b{NUMBER_WORD}(?=$|\ and\ ))(?:/10\b)?[)\]]?
      (?:\ ?\+\ ?[a-z]{{3}}\ =\ \d+\ (?:dice|die)  # as /sheet prints it
        | \ ?(?:pts?|points?|ranks?|levels?|dots?|each)\b)?
      (?:\ ?\((?P<aside>[^()]*)\))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# What a paper sheet puts around a skill's name: "Shooting (REF)", "REF + Shooting", "Shooting lvl".
_SHORT_STAT = "|".join(STATS)
_LINK = r"(?:levels?|lvl?|ranks?|at|in|into|on|and|both|[x×&])"
_DECORATION = re.compile(
    rf"(?i) ?[(\[](?:{_STAT}|new)[)\]]|^(?:{_STAT}) ?[-+/:] ?|^(?:{_SHORT_STAT}) "
    rf"|(?: ?[-+/] ?| )(?:{_SHORT_STAT})$|^(?:{_LINK} )+|(?:[ :(-]+{_LINK}\.?)+$"
)
_EDGES = " :=+/.>-"
_BOOKKEEPING = re.compile(r"(?i)\b(?:xp|hp|points?|pts|unspent|left over)\b|^(?:left|spare)$")


class Level(NamedTuple):
    """A name in a list of skills, with its level."""

    name: str
    level: int
    aside: str


def skill_entries(text: str) -> list[str]:
    limits.at_most(len(text), _LONGEST, "characters in a list of skills")
    lines = _HEADING.sub("", plain_text(text)).splitlines()
    lines = [_DOTS.sub(lambda dots: f" {dots['number'] or len(dots['filled'])}", s) for s in lines]
    return [
        " ".join(entry.split()) for _, entry in divided("\n".join(lines), _BETWEEN_SKILLS) if entry
    ]


def levels_in(entry: str) -> list[Level]:
    """Read the names and levels of one entry, which take turns, either way round."""
    limits.at_most(len(entry), 20 * limits.NAME, "characters between commas")
    # A number among words in brackets is no level, and nor is one in quotes.
    hidden = re.sub(
        r"\((?![-+]?\d+\))[^()]*\)", lambda m: f"({'_' * (len(m[0]) - 2)})", masked(entry)
    )
    numbers = list(_LEVEL.finditer(hidden))
    if odd := next((each for each in numbers if each["odd"]), None):
        raise Refusal(f"I can't read “{odd[0][:30]}”. {_SKILLS_EXAMPLE}")
    edges = [0, *(edge for each in numbers for edge in each.span()), len(entry)]
    names = [entry[a:b].strip(_EDGES) for a, b in zip(edges[::2], edges[1::2], strict=True)]
    *names, spare = names if names[0] else [*names[1:], ""]
    if spare or not numbers or not all(names):
        raise Refusal(f"“{entry[:40]}” needs one number for each name. {_SKILLS_EXAMPLE}")
    levels = []
    for name, number in zip(names, numbers, strict=True):
        aside = entry[slice(*number.span("aside"))] if number["aside"] else ""
        if re.search(r"(?i)\d(?!\d* dice)", aside):
            raise Refusal(f"“({aside[:40]})” gives a second number. Give just the one that counts.")
        if re.search(rf"(?i)^\D*\b(?:pool|dice|total|with (?:{_STAT}))\b", aside):
            raise Refusal(f"“({aside[:40]})” makes that more than a level. Give the level alone.")
        bare = name if unquoted(name) else _DECORATION.sub("", name).strip(_EDGES) or name
        levels.append(Level(bare, number_in(number["level"]), aside))
    return levels


def add_skills(skills: dict[str, int], entry: str, known: Collection[str] = ()) -> dict[str, int]:
    """Return the skills with those of one more entry."""
    skills, levels = dict(skills), levels_in(entry)
    levels = [each._replace(name=name) for each in levels for name in _each_named(each.name, known)]
    spelt = [
        f"{each.name} {each.level}" + (f" ({each.aside})" if each.aside else "") for each in levels
    ]
    for at, (name, level, _) in enumerate(levels):
        if name.lower() == "total":
            continue
        if not unquoted(name) and _BOOKKEEPING.search(name):
            raise Refusal(f"“{entry[:40]}” is not a skill. Only a GM can give XP or spare points.")
        before = "".join(f"{each}, " for each in spelt[:at])
        with part_of(entry, before, ", ".join(spelt[at:]).removeprefix(name)):
            skill = skill_named(name, known)
        if skill_key(skill) in map(skill_key, skills):
            raise Refusal(f"{skill} is given twice.")
        skills[skill] = limits.within(skill, level, 0, limits.SKILL_LEVEL)
        limits.at_most(len(skills), limits.SKILLS, "skills on a sheet")
    return skills


def _each_named(name: str, known: Collection[str]) -> list[str]:
    """Divide "Shooting and Melee", unless the whole is the name of a skill that is `known`."""
    if skill_key(name) in map(skill_key, known):
        return [name]
    return [part for _, part in divided(name, _BETWEEN_NAMES) if part] or [name]


def around(entries: list[str], at: int) -> tuple[str, str]:
    """Return the text of a list of skills before the entry at `at`, and the text after it."""
    return "".join(f"{each}, " for each in entries[:at]), "".join(
        f", {each}" for each in entries[at + 1 :]
    )


def read_skills(text: str, known: Iterable[str] = ()) -> dict[str, int]:
    entries, known = skill_entries(text), list(known)
    limits.at_most(len(entries), limits.SKILLS, "skills on a sheet")
    skills: dict[str, int] = {}
    for at, entry in enumerate(entries):
        with part_of(text, *around(entries, at)):
            skills = add_skills(skills, entry, known)
    return skills


def read_number(what: str, text: str, most: int) -> int:
    if not re.fullmatch(r"\d+|\d{1,3}([,. ]\d{3})+", text.strip()):
        raise Refusal(f"{what} must be a whole number, such as 250.")
    return limits.within(what, int(re.sub(r"\D", "", text)), 0, most)


def read_tenths(amount: float) -> int:
    """Convert XP to tenths. Ruling: it is held in whole tenths, so small awards add up exactly."""
    tenths = Decimal(str(amount)) * 10
    if tenths != tenths.to_integral_value():
        raise Refusal(f"XP comes in tenths, such as 0.5 or 2, and {amount} isn't.")
    return int(tenths)
