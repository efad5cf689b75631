"""The words that change a roll, in one table. `meanings` has what each of them does.

A phrase may stand anywhere after the dice. Many are also ordinary English, so each has a
`Strength`, which says what becomes of it among the words of a comment.
"""

import re
from enum import Enum, auto
from functools import cache
from typing import Literal, NamedTuple

from bot.rules.words import ANY_NUMBER_WORD


class Strength(Enum):
    """On its own, or set off by commas, a phrase always counts. Among other words:"""

    SURE = auto()  # it still counts: "8 climb difficulty 7"
    OPENING = auto()  # it counts before them, and is asked about after: "8 meet at 7"
    WEAK = auto()  # it is asked about: "8 knock twice"
    EDGE = auto()  # it is asked about if first or last: "8 secret door"
    FAINT = auto()  # it is part of the comment: "8 long jump"


SURE, OPENING, WEAK, EDGE, FAINT = Strength
Only = Literal["pools", "sums"] | None


class Phrase(NamedTuple):
    meaning: str
    strength: Strength
    source: str
    only: Only  # on the other kind of roll, it could change nothing

    @property
    def pattern(self) -> re.Pattern[str]:
        return _compiled(self.source)


# Not before they are needed: a worker reads only damage dice, and would spend longer on these.
_compiled = cache(re.compile)


DIFFICULTY = r"(?:diff?(?:icult[yi]y?|\.)?|dificulty|dc|tn|target number)"
# "+1 diff" shifts the difficulty, but "+1 diff 7" adds a die and then gives it.
NO_LEVEL = r"(?!(?: of| is)?[ :=.]*\d)"
# After a number, these show that it counts or measures something: "3 guards", "10 ft".
THINGS = (
    r"(?!(?:this|his|its|was|has|does|lets|yes|pls|thanks|firearms|second|point[ -]blank)\b"
    r"|round [0-9])"
    r"(?:[a-z]+[^\Wsu\d]s|m|ft|km|kg|hp|xp|feet|foot|men|people|metre|meter|damage|dmg"
    r"|round|story|storey|man|second|minute|hour|day|mile|inch|yard|pound|ton|point)\b"
)

_ANY = rf"(?:[0-9]{{1,7}}|{ANY_NUMBER_WORD})"
SHIFT = rf"{_ANY} *(?:to (?:the )?)?{DIFFICULTY}\b{NO_LEVEL}"
_N = rf"(?P<n>{_ANY})"
_SPELT = rf"(?P<n>{ANY_NUMBER_WORD})"
_FACE = rf"{_N}(?:'?s|es)?"
_FACES = rf"{_N}(?:'?s|es)(?:(?:,| and| &| or) (?P<m>{_ANY})(?:'?s|es))?"
_OR_MORE = r"(?:\+(?! *[0-9])| (?:or|and) (?:more|higher|better|over|above|up))"
_LEVEL = rf"[ :=]*{_FACE}{_OR_MORE}?"
_WITH = r"(?:(?:at|with|w/|on|vs\.?|against|@) *(?:an? )?)"
_VERSUS = r"(?:vs?\.?|versus|against|target|need(?:s|ing)?)(?: an?(?= ))?"
_AT = r"(?:(?:hit(?:s|ting)? |succe\w+ )?(?:at|on)(?: an?)?|(?:to )?beat(?: an?)?)"
_BEYOND = r"(?P<compare>over|above|under|below|at least|at most|(?:more|less) than)"
_SOME = rf"(?P<n>{_ANY}|an?)"
_MORE = "bonus|extra|more|additional|fewer|less|penalty"
_COUNTED = rf"(?:(?:{_MORE}) di|times|sided)"
_SIGN = r"(?P<sign>[-+]|plus|minus|up|down)"
_CHANGE = r"(?P<sign>raise|increase|lower|reduce|decrease)"
_RANGE = r"(?P<range>point[ -]?blank|pb|short|medium|long|med|mid|close|extreme|far)"
_DISTANCE = r"[0-9]{1,4} ?(?:m|met(?:er|re)s|ft|feet|yards)"
_END = (
    r"(?P<end>high(?:est|er)?|best|better|top|(?:larg|bigg|small)e(?:st|r)"
    r"|low(?:est|er)?|worst|worse|bottom)"
)
_TAKE = (
    r"(?P<verb>(?:tak|us|remov|ignor)(?:e|ing)|(?:keep|pick|discard)(?:ing)?|drop(?:ping)?|minus)"
)
_WHICH = rf"(?:the )?(?:(?P<m>{_ANY}) )?{_END}(?: {_N})?(?: (?:die|dice|rolls?|results?))?"
_ADVANTAGE = r"(?P<dis>dis)?(?:adv(?:antage)?)"
_RATE = r"(?:(?:per|each|every|an?) (?:day|night|hour|minute|week|round|turn)|daily|hourly)"
_SECRET = r"(?:secret|hidden|private|whisper|blind|gm)"

# A phrase ends where a word or number does: "at 7" is not in "at 7:30", nor "vs 1" in "vs 1d6".
_WHOLE = r"(?![\w%']|[.,:/][0-9]|-[a-z]|(?<=[0-9]) +d[0-9])"


def _row(meaning: str, strength: Strength, pattern: str, only: Only = None) -> Phrase:
    return Phrase(meaning, strength, f"(?:{pattern}){_WHOLE}", only)


# The first row that fits is taken.
PHRASES = [
    # What a card prints, so that a reading can be typed back in.
    _row("size", SURE, rf"= *{_N}(?: *(?:dice|die))?", "pools"),
    _row("with_armor", SURE, rf"(?<=, )difficulty {_N} with armor", "pools"),
    _row("nothing", SURE, r"as a pool at difficulty 6 and as a sum|secret: *false"),
    _row("nothing", SURE, rf"{_WITH}?(?:standard|normal) {DIFFICULTY}{NO_LEVEL}", "pools"),
    _row("nothing", OPENING, r"(?:no|not|don't|without) explo(?:de|ding|sions?)", "sums"),
    _row("round_up", SURE, r"round(?:ed|ing)? up"),
    _row("counting", WEAK, r"count(?:ing)? (?:successes|hits)", "sums"),
    _row("counting", FAINT, r"successes", "sums"),
    _row("faces", WEAK, rf"(?:count(?:ing)?|how many) (?:the )?{_FACES}", "sums"),
    # Difficulties and targets.
    _row("shift", SURE, rf"{_WITH}?{_SIGN} *{_N} *(?:to (?:the )?)?{DIFFICULTY}{NO_LEVEL}"),
    _row("shift", SURE, rf"{_WITH}?{DIFFICULTY}[ :]*{_SIGN} *(?:by )?{_N}"),
    _row("shift", SURE, rf"{_WITH}?{_N} (?P<sign>higher|lower|more|less) {DIFFICULTY}"),
    _row("shift", SURE, rf"{_WITH}?{DIFFICULTY} {_N} (?P<sign>higher|lower)"),
    _row("shift", WEAK, rf"{_N} (?:steps? )?(?P<sign>harder|easier)", "pools"),
    _row("shift", SURE, rf"{_CHANGE} (?:the )?{DIFFICULTY} by {_N}"),
    _row("shift", WEAK, rf"(?P<sign>harder|easier) by {_N}", "pools"),
    _row("penalty", SURE, rf"{_WITH}?[-+]? *{_N} *penalty", "pools"),
    _row("against", SURE, rf"(?:--?|{_WITH})?(?:the )?(?:{DIFFICULTY}|ac)(?: of| is)?{_LEVEL}"),
    _row("against", OPENING, rf"{_WITH}?{_N} *(?:{DIFFICULTY}|ac)(?![ :=]*[-+]?\d)"),
    _row("difficulty", SURE, rf"(?:@|wod){_LEVEL}"),
    _row("compare", SURE, rf"(?:total *)?(?P<compare>[<>=] *=|[<>=≥≤]) *(?P<sign>-)?{_N}"),
    _row("compare", SURE, rf"(?:(?:{_VERSUS}|{_AT}) )?{_N} or (?P<compare>less|lower|under|below)"),
    _row("compare", WEAK, rf"{_BEYOND} {_N}(?= (?:and|it|means|then|is)\b)"),  # "and it rains"
    _row("compare", OPENING, rf"(?:roll )?{_BEYOND} {_N}(?! +{THINGS})"),
    _row("against", WEAK, rf"(?:{_VERSUS}|{_AT}) {_N}(?= +(?!successes){THINGS})"),
    _row("against", SURE, rf"(?:{_VERSUS}|t){_LEVEL}(?! +success)"),
    _row("against", WEAK, rf"on an? {_N}(?= [a-z])", "sums"),  # "on a 1 the engine dies"
    _row("against", OPENING, rf"{_AT}{_LEVEL}"),
    _row("against", OPENING, rf"{_FACE}{_OR_MORE}"),
    _row("against", OPENING, rf"{_FACE} to (?:hit|succeed|pass)(?! *\w)", "pools"),
    _row("against", WEAK, r"(?P<n>[2-9])s", "pools"),
    _row("against", FAINT, rf"(?!ones|tens){_SPELT}(?:e?s)?(?! {_COUNTED})", "pools"),
    _row("at_range", SURE, rf"(?:at|@|from) *{_RANGE}[ -](?:range|distance)", "pools"),
    _row("at_range", SURE, rf"range[ :=]+{_RANGE}", "pools"),
    _row("at_range", WEAK, rf"{_RANGE}[ -](?:range|distance)", "pools"),
    _row("at_range", WEAK, r"(?:(?:at|@) *)?(?P<range>point[ -]?blank)(?: range)?", "pools"),
    _row("at_range", FAINT, rf"(?:(?:at|@) *)?{_RANGE}", "pools"),
    _row("at_range", FAINT, r"(?:from|up) (?P<range>a?far|close)(?: away)?", "pools"),
    _row("at_range", FAINT, rf"(?:at |from )?(?P<range>{_DISTANCE})(?: away)?", "pools"),
    _row("unnamed", SURE, rf"{DIFFICULTY}[ :]+(?:very )?(?:easy|hard|high|low)", "pools"),
    _row("unnamed", SURE, rf"{_WITH}?(?:max|min)(?:imum)? {DIFFICULTY}", "pools"),
    _row("unnamed", SURE, rf"{_WITH}?(?:high|low)(?:e?r|est)? {DIFFICULTY}(?![ :=]*\w)", "pools"),
    _row(
        "unnamed",
        FAINT,
        r"(?:very )?(?:easy|hard|difficult)(?: difficulty)?|harder|easier",
        "pools",
    ),
    # How many dice, and how they fall.
    _row(
        "more_dice", SURE, rf"{_WITH}?(?:{_SIGN} *)?{_SOME} (?P<how>{_MORE}) (?:die|dice)", "pools"
    ),
    _row(
        "more_dice",
        SURE,
        rf"(?P<sign>[-+]|plus|minus|add|lose|up|down) *{_SOME} (?:die|dice)",
        "pools",
    ),
    _row("more_dice", SURE, rf"{_WITH}?{_N}[ -](?:die|dice) (?:bonus|penalty)", "pools"),
    _row("more", OPENING, rf"(?P<sign>plus|minus) {_SPELT}"),
    _row("more", SURE, rf"-b ?(?P<sign>[-+]?){_N}"),  # Avrae's bonus
    _row("advantage", SURE, rf"(?:roll )?twice,? (?:and )?(?:take|keep|use) (?:the )?{_END}"),
    _row("advantage", SURE, rf"{_WITH}{_ADVANTAGE}|(?P<short>dis)?adv"),
    _row("advantage", WEAK, rf"{_ADVANTAGE}(?! of\b)"),
    _row("advantage", EDGE, rf"{_WITH}?(?P<dis>dis|disad)"),
    _row("keep", OPENING, rf"(?:and )?{_TAKE} {_WHICH}(?! ground)", "sums"),
    _row("keep", OPENING, rf"(?P<verb>keep|drop) {_N}(?! +{THINGS})", "sums"),
    _row("keep", OPENING, rf"{_WHICH} (?P<verb>kept|dropped|removed)", "sums"),
    _row("keep", WEAK, rf"{_END} {_N}", "sums"),
    _row("keep", FAINT, _WHICH, "sums"),
    _row("explode", SURE, rf"re-?roll(?:ing)? (?:and|&) add(?:ing)? (?:all |any |the )?{_FACE}"),
    _row("explode", SURE, rf"re-?roll(?:ing)? {_FACE},? (?:and|&) add(?:ing)?(?: them)?(?! *\w)"),
    _row(
        "reroll",
        SURE,
        rf"re-?roll(?:ing|s)? (?:all |any |the |on )?{_FACE}"
        rf"(?:(?:,| and| &| or) (?P<m>{_ANY})'?s?)?(?P<how> once| until gone)?",
    ),
    _row("explode", SURE, rf"explod(?:e|es|ing) (?:on )?{_FACE}{_OR_MORE}?"),
    _row("explode", SURE, rf"(?:roll )?again on {_FACE}"),
    _row("explode", SURE, rf"{_FACE}[ -](?:explod(?:e|ing)|again)"),
    _row("explode", EDGE, rf"{_WITH}?(?:(?<!to |it )explod(?:e|es|ing)(?: dice)?|open[ -]ended)"),
    _row(
        "other_rule",
        OPENING,
        r"(?<!pls )(?<!please )(?:no|ignore) (?:ones|botch(?:es)?)"
        r"|(?:ones|tens) (?:don't|count) \w+",
    ),
    _row("modifier", OPENING, r"(?:[kdp][hl]|k|rr|ro|i?[re])[<>=]*[0-9]+", "sums"),
    _row(
        "scale",
        EDGE,
        r"(?<!for )(?P<how>hal(?:f|ved?)|doubled?)(?: damage| dmg| it)?(?! *\w)",
        "sums",
    ),
    # How often, and for whose eyes.
    _row("repeat", SURE, rf"-rr {_N}"),
    _row("repeat", OPENING, rf"[x×] *{_N}"),
    _row("repeat", OPENING, rf"(?:repeat(?:ed)? |roll )?{_N} *(?:x|times|rolls)"),
    _row("repeat", WEAK, rf"for (?:each|all) (?:of )?(?:the )?{_N}"),
    _row("repeat", WEAK, rf"repeat {_N}|(?:roll )?(?P<often>twice|thrice)"),
    _row("period", SURE, rf"{_RATE}(?:,? [a-z]+){{0,3}}?,? (?:for|over) {_N} [a-z]+s"),
    # Healing goes by the day.
    _row("period", SURE, rf"(?:for |over )?{_N} (?:days|nights)(?! ago| later| old)", "sums"),
    _row("secret", SURE, rf"secret: *true|in (?:secret|private)|{_SECRET} roll"),
    _row("secret", SURE, rf"[gd]m only|(?:{_SECRET} )?(?:for|to) (?:the )?[gd]m(?: only)?(?! *\w)"),
    _row("secret", SURE, rf"--?(?:h|{_SECRET})"),
    _row(
        "secret", EDGE, r"don'?t show(?: (?:the )?\w+)?|only (?:i|me|(?:the )?[gd]m) (?:can )?sees?"
    ),
    _row("secret", SURE, r"behind the screen|off the record|under the table|[🤫🔒🙈]"),
    _row("secret", EDGE, r"secret(?:ly)?|(?<!spot )hidden|private(?:ly)?|p"),
    _row("secret", FAINT, rf"{_SECRET}|hide"),
    _row("character", SURE, r"character: *(?P<name>[^:;#,]+?)(?= +\w+:| *[;#,]| *$)"),
    _row("whose", FAINT, r"(?:for|as) (?P<name>[^\W\d_]+)(?! *\w|!)", "pools"),
]


@cache
def any_phrase() -> re.Pattern[str]:
    """One search that most words fail, to spare them the table, which it also compiles."""
    patterns = (phrase.pattern.pattern for phrase in PHRASES)
    return re.compile("|".join(re.sub(r"\(\?P<\w+>", "(?:", each) for each in patterns))


_SURE = [phrase for phrase in PHRASES if phrase.strength is SURE]


def changes_a_roll(label: str) -> bool:
    """Whether this text in square brackets is a phrase, or holds a sure one."""
    starts = [word.start() for word in re.finditer(r"\S+", label)]
    return bool(any_phrase().fullmatch(label)) or any(
        sure.pattern.match(label, at)
        for at in starts
        if any_phrase().match(label, at)
        for sure in _SURE
    )
