"""What may come before the dice: another bot's command, repeats, and words."""

import re

from bot.rules.dice.notation.phrases import DIFFICULTY, any_phrase
from bot.rules.dice.notation.sums import Sums
from bot.rules.sheets.skill_words import SKILL_BY_WORD
from bot.rules.sheets.skills import skills_like
from bot.rules.words import ANY_NUMBER_WORD, NUMBER_WORDS, number_in

DICE = r"[0-9]*d(?:[0-9%]|f\b)"
_COMMAND = re.compile(
    r" *(?:[/!.$?]+ ?(?:roll|r|dice|check|save|rr(?= [0-9]+ [0-9]+d))(?![a-z])[ :]*)?(?:dice:)?"
)
_SECRET_COMMAND = re.compile(r" *[/!](?:gm?r(?:oll)?|s(?:elf)?r(?:oll)?|b(?:lind)?r(?:oll)?) ")
_WRAPPED = re.compile(r" *(?:\[\[(.+)\]\]|[`']+([^`']+)[`']+|\"([^\"]+)\") *")
_REPEATS = re.compile(
    rf" *([0-9]+)(?:x| +x(?![a-z-])|× |#(?= *{DICE})| +(?=[0-9]+ *d *[0-9%])"
    rf"| +times:? +(?={DICE}|[a-z]|[0-9]+ dice)"
    r"| +(?:rolls|sets|pools) of:? +)"
)
_NUMBER_BY_NUMBER = re.compile(r" *([0-9]+)( *)x( *)([0-9]+)(?![0-9]| *d(?!if|c))")
_WORDS_FIRST = re.compile(rf" *(?!{DICE}|d +[0-9])(?=[^\W\d_]|[(\[][^\W\d_]{{2}})")
_FILLER = re.compile(
    r"(?:(?:please|ok(?:ay)?,?|just|let'?s(?: do)?"
    r"|(?:can|could|may) (?:you|i|we)(?: get| have| do)?"
    r"|give me|gimme|i(?:'d like| would like| want| need|'ll|'m| am| will)(?: to)?"
    r"|i|roll(?:ing)?|r|for|an?|my|me|pool|of|test|check|make|flip|toss)\b[ :]*)+"
)
# Words before a roll. They never end in a gap, so that a long gap is scanned only once.
LEAD = re.compile(
    rf"([^0-9+*;#]+?)(?<![ :,=])(?:[ :,=]|- )++(?=(?P<dice>{DICE}|[0-9]+ dice)|[0-9])"
)
POOL_AND_LEVEL = re.compile(
    rf"[1-9][0-9]?(?=[ ,]*(?:vs?\.?|versus|against|at|@|{DIFFICULTY})[ :=]*(?:[2-9]|10)\b)"
)
_COUNT_IN_WORDS = re.compile(
    rf"({ANY_NUMBER_WORD})"
    rf"(?= (?:{DICE}|dice|die\b|[0-9]+$|(?:at|vs|{DIFFICULTY}) )| *$)"
)
_GAP = re.compile(rf"[ ,:]++(?:(?:pool|roll)(?: of)?[ :]+)?(?=(?P<roll>[0-9]|{DICE}|\w+ dice)|\w)")
_NUMBER = rf"[0-9]{{1,7}}|{ANY_NUMBER_WORD}"
_SIDED = re.compile(
    rf" *(?:roll )?(?:(?P<count>{_NUMBER}|an?) )?(?P<sides>{_NUMBER}|twenty)[ -]sided(?: dic?e)?\b"
)
_ROLL_END = re.compile(r"[;#]| !|$")


def skip_command(sums: Sums) -> None:
    """A roll copied from elsewhere may bring its /r, its backticks or its [[brackets]]."""
    if found := sums.take(_SECRET_COMMAND):
        sums.load(f"secret:true {sums.typed[found.end() :]}")
        sums.at = 0
    sums.take(_COMMAND)
    if (wrapped := _WRAPPED.fullmatch(sums.text, sums.at)) and wrapped.lastindex:
        sums.load(sums.typed[wrapped.start(wrapped.lastindex) : wrapped.end(wrapped.lastindex)])
        sums.at = 0
        sums.take(_COMMAND)


def read_repeats(sums: Sums) -> int:
    if (pair := sums.sees(_NUMBER_BY_NUMBER)) and not sums.stored:
        # The x leans towards the number of rolls: 3x 8 and 8 x3 are both three pools of 8.
        first, gap_before, gap_after, second = pair.groups()
        if gap_before and not gap_after:
            return 1
        if bool(gap_before) == bool(gap_after):
            sums.doubt(
                "Which is the number of rolls, and which the pool?",
                *(
                    sums.reading(f"{a[:7]} rolls of {b[:7]} dice", *pair.span(), f"{a}x {b}")
                    for a, b in dict.fromkeys([(second, first), (first, second)])
                ),
            )
    repeats = sums.take(_REPEATS)
    return sums.number(repeats[1]) if repeats else 1


def move_words_back(sums: Sums) -> None:
    """Read "Attack: 1d20+5" as "1d20+5, Attack", and "roll a d20" as "d20"."""
    if sided := sums.sees(_SIDED):
        count = 1 if sided["count"] in (None, "a", "an") else number_in(sided["count"])
        sides = 20 if sided["sides"] == "twenty" else number_in(sided["sides"])
        sums.load(f"{sums.typed[: sums.at]}{count}d{sides}{sums.typed[sided.end() :]}")
    if not sums.take(_WORDS_FIRST):
        return
    if not sums.name_at(sums.at) and (filler := sums.sees(_FILLER)):
        sums.at = filler.end() if filler.end() < len(sums.text) else sums.at
    if not sums.name_at(sums.at):
        _plain_opening(sums)
    lead = sums.sees(LEAD)
    label = lead and ":" in lead[0] and _is_label(lead[1])  # "Dale's attack: 8"
    if lead and (lead["dice"] or (label and not sums.name_at(sums.at))) and sums.sees(_WORDS_FIRST):
        # "ref 1d10" may be a sum that lacks its +, but a d20 has no part in this game's rolls.
        named = sums.name_at(sums.at + (sums.text[sums.at] in "(["))
        comment = ":" in lead[0] or re.match("[12]?d20", sums.text[lead.end() :])
        if not named or (comment and "-" not in lead[0]):
            sums.load(moved_last(sums, lead.end(1), lead.end()))


def _is_label(words: str) -> bool:
    """With no skill in it, whose difficulty the number after it might be."""
    return " " in words and not any(map(skills_like, words.split()))


def _plain_opening(sums: Sums) -> None:
    """Make "two d6" start with its number, and "secretly 8" with its pool."""
    phrase = None if sums.sees(_COUNT_IN_WORDS) else sums.sees(any_phrase())
    gap = _GAP.match(sums.text, phrase.end()) if phrase else None
    if phrase and phrase[0] in SKILL_BY_WORD:  # "med 7" is more likely Medical than a range
        return
    if phrase and gap and (gap["roll"] or sums.name_at(gap.end())):
        sums.load(moved_last(sums, phrase.end(), gap.end()))
    if count := sums.sees(_COUNT_IN_WORDS):
        sums.load(f"{sums.typed[: sums.at]}{NUMBER_WORDS[count[1]]}{sums.typed[count.end() :]}")


def moved_last(sums: Sums, end: int, resume: int) -> str:
    """The text with the words from here to `end` moved behind the roll that starts at `resume`."""
    roll_end = _ROLL_END.search(sums.text, resume)
    assert roll_end
    typed, last = sums.typed, roll_end.start()
    return f"{typed[: sums.at]}{typed[resume:last]}, {typed[sums.at : end]}, {typed[last:]}"
