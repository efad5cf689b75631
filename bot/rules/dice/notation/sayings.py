"""Runs of words that are story, though they hold a number or a word of the rules."""

import re
from functools import cache

from bot.rules.dice.notation.lexicon import CUES, FILLERS, NUMBERED, REASONS
from bot.rules.words import ANY_NUMBER_WORD

_N = f"[0-9]{{1,3}}|{ANY_NUMBER_WORD}"
_FACE = f"(?:{_N})(?:'?s)?"
# "For Greys 1 and 2" may ask for a roll each.
_NUMBERED = rf"(?<!for\s)(?:{'|'.join(sorted(NUMBERED))})s?"
_NO_THING = "|".join(sorted(CUES | FILLERS | REASONS))

# A bar parts the words that may stand in one place. Start none with a number that could be the
# difficulty, as in "wil 8 iron will", nor with another tool's switch.
_SAYINGS = (
    # Which enemy, and which shot.
    f"{_NUMBERED} {_N} and|or|&|of {_N}",
    f"{_NUMBERED} [0-9]{{1,2}}-[0-9]{{1,2}}|no[.]\\s[0-9]{{1,2}}|two|three|four|five|six",
    f"{_NUMBERED} {_N} again",
    "(?:gr[ea]y|alien|drone)[0-9]{1,2}",
    rf"(?<!for\s)(?:the|those|these|other|front|last) {_N} on|by|in|out|behind|near|up|from|go",
    "the ones on|by|in|behind|near",
    "the|that short|long|middle|other one",
    "3|three round|shot burst",
    f"(?:{_N})-(?:round|shot) burst",
    f"burst of {_N}",
    "one|two|three in a row|million",
    "12|20 gauge",
    "six shooter",
    "full|semi auto",
    "ak-?47|ar-15|m-16",
    "ranged attack|weapon",
    "into|of melee|arm's|hearing range",
    "to cover",
    "car|grenade|tank|barrel|truck|ship|saucer explodes",
    "hits back|me|him|her|us|it|something",
    # Hopes and fears.
    f"hoping|praying for a|an {_N}",
    f"come on {_FACE}",
    f"anything but a|an {_N}",
    f"not another {_N}",
    "(?:so\\smany|all) 1s|10s",
    "gimme successes|tens",
    "just|need|needs one|1 success",
    "no ones|1s|botch please|pls|plz",
    "no modifier|modifiers|bonus|penalty",
    "100% gonna|going|sure|will",
    "thanks|sorry|thx gm|dm",
    "max|min damage please|pls|plz",
    "dump stat",
    "top of the round",
    "keep it simple",
    "all my strength",
    # Table talk.
    "xd",
    "b4 i|it|he|she|we|they|the",
    "[0-9]{1,2}[ap]m",
    "hidden compartment|door|passage|room|panel|trap|traps",
    "come on dice",
    "these|my|stupid|at|cmon|c'mon|please|damn|dear|ok|okay|you|lucky dice",
    "lot of dice",
    "the dice owe|hate|love|are|have",
    "dice gods|god|don't|dont|please|be|hate|love",
    rf"(?<!and\s)one more time|try|go|(?!(?:{_NO_THING})\b)[a-z]{{3,}}",
    "aiming|aim|aimed at|for",
    "plus i|i'?m|it'?s?|s?he'?s?|we|they|side",
    "there's|are two|three|four|five|six of them|us",
    "two|three|four of us",
    "i know|meant",
    "long way down|up|home|round|around",
    "one by one",
    "easy|quietly|gently|slowly does it",
    "get|getting|got|back|stay away|closer|close",
    "we go again",
    "not again",
    "high five",
    "tough it out",
    "push|pull|hit|try|kick|swing|think|look|run harder",
    "same|new|next|other|moving target",
    "both hands|arms|feet|legs|barrels|fists|eyes",
    "easy peasy",
    "how long",
    "half asleep|dead|blind|drunk",
    "do|doing|try|trying your|my|his|her best|worst",
    "better late|run|hurry|work|hope",
    "this|for once",
    "should|will|must be easy|simple",
    "show|shows up",
    "skill points",
    "my best|worst skill|stat",
    "little|big|small|other|green|loved ones",
    "pool cue|table|hall|party",
    "swimming pool",
    "into|across the pool",
    "pls|please|plz high|low",
    "one sec|second|moment",
    "a scratch",
    "say|says no",
    "percent of",
    "anyone else",
    "from behind cover",
    "from behind|cover",
    "cover me|us|him|her|fire",
)


@cache
def sayings() -> re.Pattern[str]:
    spelt_out = (" ".join(f"(?:{place})" for place in each.split()) for each in _SAYINGS)
    return re.compile(rf"\b(?:{'|'.join(spelt_out)})(?![\w'])")
