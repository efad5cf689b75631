"""Stats, skills and XP as people copy them from a paper sheet."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from bot.rules import limits
from bot.rules.guesses import asking_once
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.scores import Scored, read_scores
from bot.rules.sheets.skill_pairs import each_named
from bot.rules.sheets.skill_words import STAT_AFTER, STAT_IN_NAME
from bot.rules.sheets.skills import (
    BOOK_SKILLS,
    STAT_SPELLINGS,
    STATS,
    Stat,
    skill_key,
    skill_named,
    stats_like,
    usual_stat,
)
from bot.rules.sheets.stat_figures import HP_WORD, IS, MORE, MOST, NOW, STAT, WHICH, bare_figures
from bot.rules.words import part_of, plain_text, quoted, unquoted

_STATS_EXAMPLE = "STR 6 REF 8 BLD 5 INT 7 WIL 4 APP 3"
_SIX_NUMBERS = re.compile(
    r"(?i)(?:(?:my )?stats(?: are)?|(?:i )?rolled)?\W*(\d{1,3}(?:[\s,;/|-]+(?:and )?\d{1,3}){5})\W*"
)
_THE_REST = re.compile(
    r"(?i),? (?:and )?(?:everything else|(?:the )?rest|(?:all )?others)"
    r"(?: is| are| at)? (\d{1,3})\W*$"
)
_INITIALS = {stat[0]: stat for stat in STATS}
# One of the two figures: "Max HP: 120", "80 HP left"; and straight after one, "(now 80)".
_ONE_HP = re.compile(
    rf"(?i)\b{HP_WORD}(?: ?\(\d+d\d+\))?{IS}[ :=.-]*"
    rf"(\d{{1,7}})\b(?!,\d| ?/ ?\d+\b(?! {WHICH}))"
    rf"(?: {WHICH}(?![ :=]*[\w]))?|(?<![\w/,])(\d{{1,7}}) ?{HP_WORD}(?![ :=.(\[-]*\w)"
)
_OTHER_HP = re.compile(
    rf"(?i)[ ,;/|(\n]{{1,3}}(?:(?!total){WHICH}[ :=]*(\d{{1,7}})\b(?! ?kg)"
    rf"|(\d{{1,7}}) {WHICH}(?! \w))\)?"
)
_FIGURE = r"\d{1,3}(?:,\d{3})+|\d{1,7}"
_HP_NUMBERS = rf"(?P<hp>{_FIGURE})(?: ?(?:/|(?:out )?of) ?(?P<most>{_FIGURE}))?"
# "HP 110", and failing that "110 HP".
_HP = (
    re.compile(rf"(?i)\b{HP_WORD}(?: ?\(\d+d\d+\))?{IS}[ :=.(\[-]*{_HP_NUMBERS}[)\]]?(?!\d)"),
    re.compile(rf"(?i)(?<![\d/]){_HP_NUMBERS} ?{HP_WORD}\b"),
)
_TWO_FIGURES = rf"(?i)\b{STAT}[ :=]{{0,3}}\d{{1,7}}{MORE}"
# A player's bookkeeping among the skills: "2 points left over", "total 15".
_TALLY = re.compile(
    r"(?i)(?:(?:points?|pts) )?"
    r"(?:left(?: ?over)?|un(?:spent|used)|remaining|spare|total)(?:(?: skill)? points)?"
)


class HitPoints(NamedTuple):
    now: int
    most: int


def with_one_hp(text: str) -> str:
    """Join a current and a maximum HP that are given apart, as "HP 80/120"."""
    first = _ONE_HP.search(text)
    second = first and (_OTHER_HP.match(text, first.end()) or _ONE_HP.search(text, first.end()))
    if not (first and second) or _fullness(first) == _fullness(second):
        return text
    now, most = (said[1] or said[2] for said in sorted((first, second), key=_fullness))
    between = text[first.end() : second.start()]
    return f"{text[: first.start()]}HP {now}/{most}{between}{text[second.end() :]}"


def _fullness(said: re.Match[str]) -> int:
    """1 for a maximum, -1 for a current figure, and 0 if it doesn't say."""
    words = said[0].lower()
    return bool(re.search(MOST, words)) - bool(re.search(NOW, words))


def split_hp(text: str) -> tuple[HitPoints | None, str]:
    """HP given among stats, as "HP 110" or "80/110 HP", and the text without it."""
    text = with_one_hp(bare_figures(plain_text(text)))
    # After a row of names, the numbers are not HP's own: "... APP HP 7 8 5 4 4 3 110".
    if row := re.fullmatch(rf"(?is)(\D+)\b{HP_WORD}(\W+(?:\d+\W+){{6}})(\d+)\W*", text):
        text = f"{row[1]}{row[2]}, HP {row[3]}"
    found = _HP[0].search(text) or _HP[1].search(text)
    if found is None:
        return None, text
    if re.match(r"(?i)d\d", text[found.end() :]):
        raise Refusal("Give the HP that the dice came to, like this: HP 120")
    now, most = (int((found[key] or found["hp"]).replace(",", "")) for key in ("hp", "most"))
    if _fullness(found) < 0 and not found["most"]:
        raise Refusal(f"Give the maximum HP too, like this: HP {now}/{max(now, 120)}")
    limits.within("HP", most, 1, limits.HP)
    hp = HitPoints(limits.within("HP", now, 0, most), most)
    return hp, f"{text[: found.start()]},{text[found.end() :]}"


def read_some_stats(text: str, bounds: tuple[int, int]) -> dict[Stat, int]:
    return asking_once(partial(stats_in, bounds=bounds), text)


def stats_in(text: str, bounds: tuple[int, int]) -> dict[Stat, int]:
    """Any HP among them is passed over: `split_hp` reads that."""
    hp, rest = split_hp(text)
    in_a_row = re.search(r"(?:\d+\W+){5}\d", text)  # the names, and then 7-8-5-4-4-3
    if not in_a_row and (two := re.search(_TWO_FIGURES, bare_figures(text))):
        raise Refusal(f"“{two[0]}” gives a second number. Give just the one that counts.")
    if bare := _SIX_NUMBERS.fullmatch(rest):  # in the book's order
        numbers = re.findall(r"\d+", bare[1])
        rest = " ".join(f"{stat} {number}" for stat, number in zip(STATS, numbers, strict=True))
    if others := _THE_REST.search(rest):
        rest = rest[: others.start()]
    stats: dict[Stat, int] = {}
    for score in read_scores(rest, _STATS_EXAMPLE, one_word_names=True):
        stat = STAT_SPELLINGS.get(score.name.casefold()) or _INITIALS.get(score.name)
        if stat is None:
            kept = (others[0] if others else "") + (f", HP {hp.now}/{hp.most}" if hp else "")
            raise _not_a_stat(text, score, kept)
        if stat in stats:
            raise Refusal(f"{stat} is given twice.")
        stats[stat] = limits.within(stat, score.number, *bounds)
    if others:
        return dict.fromkeys(STATS, limits.within("A stat", int(others[1]), *bounds)) | stats
    return stats


def _not_a_stat(typed: str, score: Scored, kept: str) -> Refusal:
    cause = f"“{score.name[:30]}” is not a stat. They are {', '.join(STATS)}."
    readings = [
        Reading(f"It's {stat}", f"{score.before}{stat}{score.after}{kept}")
        for stat in stats_like(score.name)
    ]
    return Question(cause, typed, readings, score.name) if readings else Refusal(cause)


def read_stats(text: str, bounds: tuple[int, int]) -> dict[Stat, int]:
    stats = read_some_stats(text, bounds)
    if missing := [stat for stat in STATS if stat not in stats]:
        raise Refusal(f"Missing {', '.join(missing)}. Give all six, like this: {_STATS_EXAMPLE}")
    return {stat: stats[stat] for stat in STATS}


def read_skills(text: str, known: Iterable[str] = ()) -> dict[str, int]:
    return asking_once(partial(skills_in, known=list(known)), text)


def skills_in(text: str, known: Collection[str]) -> dict[str, int]:
    listed = read_scores(text, "Shooting 4, Pilot 2")
    scores = [each for score in listed for each in each_named(text, score, known)]
    limits.at_most(len(scores), limits.SKILLS, "skills on a sheet")
    skills: dict[str, int] = {}
    for score in scores:
        if _TALLY.fullmatch(score.name):
            _check_none_unspent(text, score)
            continue
        with part_of(text, score.before, score.after):
            skill = skill_named(score.name, known)
            if skill not in BOOK_SKILLS and skill not in known:
                _check_stat_beside(score, skill)
        if skill_key(skill) in map(skill_key, skills):
            raise Refusal(f"{skill} is given twice.")
        skills[skill] = limits.within(skill, score.number, 0, limits.SKILL_LEVEL)
    return skills


def _check_none_unspent(typed: str, tally: Scored) -> None:
    if tally.number and "total" not in tally.name.lower():
        cause = (
            "A list of skills gives no unspent points. Afterwards, a GM can: "
            f"/gm set skill_points:{tally.number}"
        )
        without = Reading("Go on without them", f"{tally.before}total{tally.after}")
        raise Question(cause, typed, [without], tally.name, "left for a GM to give")


def _check_stat_beside(score: Scored, skill: str) -> None:
    """A player who invents a skill may think that they also choose its stat."""
    found = STAT_IN_NAME.search(score.name) or STAT_AFTER.match(score.after)
    said = found and STAT_IN_NAME.search(found[0])
    if not said or unquoted(score.name) or said[0].lower() in skill.lower().split():
        return
    stat, usual = STAT_SPELLINGS[said[0].lower()], usual_stat(skill)
    if stat != usual:
        cause = (
            f"A new skill is rolled with {usual}, unless the roll names another stat, "
            f"as in /roll {stat}+{skill}."
        )
        raise Question(cause, score.name, [Reading(f"New skill: {skill[:30]}", quoted(skill))])


def with_levels(skills: dict[str, int], levels: dict[str, int]) -> dict[str, int]:
    """Level 0 takes a skill off the sheet."""
    merged = {skill: level for skill, level in (skills | levels).items() if level}
    limits.at_most(len(merged), limits.SKILLS, "skills on a sheet")
    return merged


def read_number(what: str, text: str, most: int) -> int:
    if not re.fullmatch(r"\d+|\d{1,3}([,. ]\d{3})+", text.strip()):
        raise Refusal(f"{what} must be a whole number, such as 250.")
    return limits.within(what, int(re.sub(r"\D", "", text)), 0, most)


def read_tenths(amount: float) -> int:
    """Ruling: XP is held in whole tenths, so that small awards add up exactly."""
    tenths = Decimal(str(amount)) * 10
    if tenths != tenths.to_integral_value():
        raise Refusal(f"XP comes in tenths, such as 0.5 or 2, and {amount} isn't.")
    return int(tenths)
