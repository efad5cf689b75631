"""Buttons for words that can't be acted on: the changes to a roll that such words are about."""

import re
from typing import TYPE_CHECKING

from bot.rules.dice.notation.lexicon import JOINING
from bot.rules.dice.notation.terms import throws_in
from bot.rules.dice.pool import STANDARD_DIFFICULTY
from bot.rules.fight.conditions import CONDITIONS
from bot.rules.refusal import Reading
from bot.rules.sheets.skill_words import STAT_BY_WORD
from bot.rules.sheets.skills import STAT_SPELLINGS, STATS, usual_stat
from bot.rules.words import ANY_NUMBER_WORD, number_in

if TYPE_CHECKING:
    from bot.rules.dice.notation.remarks import Remarks

Offers = dict[str, str]  # a button's label, and the phrase that it puts in place of the words

_NUMBER = re.compile(rf"\b(?:[1-9][0-9]?|{ANY_NUMBER_WORD})(?=(?:e?s)?\b)")
_MOST = 4  # a row has five buttons, and one is for the comment


def _levels(*levels: int) -> Offers:
    return {f"Difficulty {level}": f"@{level}" for level in levels}


def _shift_of(condition: str) -> Offers:
    rule = CONDITIONS[condition]
    shift = f"{rule.harder + rule.defence:+}"
    return {f"Difficulty {shift.replace('-', '−')}": f"difficulty {shift}"}


# By the words that suggest them. N is the number among those words, or else 1.
_ANY_ROLL: dict[str, Offers] = {
    "twice|(?<![0-9s][ -])again(?! on)|repeat|separately": {"Roll twice": "2 times"},
    "thrice": {"Roll 3 times": "3 times"},
}
_OPEN_POOL: dict[str, Offers] = {
    "easy|simple|(?:low(?:est)?|min(?:imum)?) dif\\w*": _levels(2, 3, 4, 5),
    "hard|tough|tricky|difficult|challenging|impossible|extreme|(?:high(?:est)?|max(?:imum)?) dif"
    "\\w*|dif\\w* high": _levels(7, 8, 9, 10),
}
_POOL: dict[str, Offers] = {
    "harder|higher|raised?|increased?|penalty|penalties|disadv\\w*|dis|bane|worse": {
        "Difficulty +N": "difficulty +N",
        "Dice −N": "minus N dice",
    },
    "easier|lower|low|reduced?|bonus|adv|advantage|edge|boon|better": {
        "Difficulty −N": "difficulty -N",
        "Dice +N": "plus N dice",
    },
    "cover": _shift_of("cover"),
    "dodging": _shift_of("dodging"),
    "blinded": _shift_of("blinded"),
    "aimed|aiming": _shift_of("aiming"),
    "extra|more|add|adding|plus|another|gain|gaining": {"Dice +N": "plus N dice"},
    "less|fewer|lose|losing|lost|minus|subtract|remove|deduct": {"Dice −N": "minus N dice"},
}
_ONE_DIE: dict[str, Offers] = {
    "highest|higher|best|better|edge|boon": {"Advantage": "adv"},
    "lowest|lower|worst|worse|bane": {"Disadvantage": "disadv"},
}
_SEVERAL_DICE: dict[str, Offers] = {
    "highest|higher|high|largest|biggest|best|top|adv|advantage": {
        "Keep the highest N": "keep highest N",
        "Drop the highest N": "drop highest N",
    },
    "lowest|lower|low|smallest|worst|bottom|disadv\\w*": {
        "Keep the lowest N": "keep lowest N",
        "Drop the lowest N": "drop lowest N",
    },
}
_DICE: dict[str, Offers] = {
    "aces|acing|explo\\w+": {"Explode": "exploding"},
    "reroll\\w*": {"Reroll Ns once": "reroll Ns once", "Until gone": "reroll Ns until gone"},
}
# These change the whole sum, so they go around it.
_SCALES = {
    "doubled?|twice|crit|critical": ("Multiply by 2", "({})*2"),
    "tripled?": ("Multiply by 3", "({})*3"),
    "(?:times|multiplied by) \\w+": ("Multiply by N", "({})*N"),
    "(?:half|halved?)(?!.* up)": ("Divide by 2", "({})/2"),
    "(?:half|halved?).* up": ("Halve, rounding up", "({}+1)/2"),
}
# These need a pool to be written as dice.
_POOL_AS_DICE = {
    "aces|acing|explo\\w+|again": ("Ns explode", "eN @"),
    "botch\\w*|cancel|ones|1s": ("1s don't cancel", " t"),
}


def offers(remarks: "Remarks", start: int, end: int) -> list[Reading]:
    """What the words from `start` to `end` may have been meant to do."""
    sums, said = remarks.sums, remarks.sums.text[start:end]
    number = _NUMBER.search(said)
    n = str(number_in(number[0])) if number else "1"
    readings = [
        sums.reading(label.replace("N", n), start, end, f", {phrase.replace('N', n)},")
        for table in _tables(remarks, int(n))
        for words, offered in table.items()
        if _holds(said, words)
        for label, phrase in offered.items()
    ]
    whole, between = sums.typed[sums.start : remarks.sum_end], sums.typed[remarks.sum_end : start]
    if remarks.scores and not sums.has_dice and set(STATS).isdisjoint(remarks.scores):
        whole = f"{usual_stat(remarks.scores[0])}+{whole.strip()}"  # or only the skill is scaled
    for words, (label, scale) in _SCALES.items():
        if _holds(said, words) and (number or "N" not in scale):
            scaled = f"{scale.replace('N', n).format(whole.strip())} {between}"
            readings.append(sums.reading(label.replace("N", n), sums.start, end, scaled))
    if remarks.scores and not sums.has_dice and _holds(said, "untrained|unskilled"):
        stat = next((s for s in remarks.scores if s in STATS), usual_stat(remarks.scores[0]))
        if not re.search(r"\d", whole):  # a bonus would be lost
            readings.append(sums.reading(f"{stat} alone", sums.start, end, f"{stat} {between}"))
    if named := other_stat(remarks, said.split()):
        swapped = f"{named}+{sums.typed[sums.start : remarks.sum_end].strip()} {between}"
        readings.append(sums.reading(f"Roll it with {named}", sums.start, end, swapped))
    size = remarks.written.term
    if remarks.level_at:
        between = between.replace(sums.typed[slice(*remarks.level_at)], "", 1)
    if isinstance(size, int) and not (between.strip(" ,") or sums.text[end:].strip(" ,.!")):
        face = n if 1 < int(n) < 10 else "10"
        faces = face if face == "10" else f"{face}s to 10"
        level = remarks.written.difficulty or STANDARD_DIFFICULTY
        readings += [
            sums.reading(
                label.replace("N", faces),
                sums.start,
                end,
                f"{size}d10{how.replace('N', face)}{level}",
            )
            for words, (label, how) in _POOL_AS_DICE.items()
            if _holds(said, words)
        ]
    return list({each.label: each for each in readings}.values())[:_MOST]


def other_stat(remarks: "Remarks", words: list[str]) -> str | None:
    """The STR of "melee with my strength", if the roll names a skill and no stat."""
    scores = remarks.scores
    if not scores or not set(STATS).isdisjoint(scores):
        return None
    # Words such as "will" and "speed" name a stat only in "with", "using" and the like.
    joined = not JOINING.isdisjoint(words)
    names = (
        word
        for word in words
        if joined or (word in STAT_SPELLINGS and word not in ("will", "build"))
    )
    stats = (STAT_SPELLINGS.get(word) or STAT_BY_WORD.get(word) for word in names)
    return next((stat for stat in stats if stat and stat != usual_stat(scores[0])), None)


def _holds(text: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text))


def _tables(remarks: "Remarks", number: int) -> list[dict[str, Offers]]:
    """Only those whose phrases this roll can take."""
    throws = throws_in(remarks.written.term)
    if not throws:
        return [_POOL, _ANY_ROLL] if remarks.level_at else [_OPEN_POOL, _POOL, _ANY_ROLL]
    if len(throws) > 1 or not throws[0].text.replace("d", "").isdigit():  # already modified
        return [_ANY_ROLL]
    count, sides = throws[0].count, throws[0].sides
    keeping = [_ONE_DIE] if count == 1 else [_SEVERAL_DICE] if number < count else []
    open_pool = [_OPEN_POOL] if remarks.d10s and not remarks.level_at else []
    return [*open_pool, *keeping, *([_DICE] if number < sides else []), _ANY_ROLL]
