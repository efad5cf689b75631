"""Dividing a gear list into its entries, each with its place in the text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules import limits
from bot.rules.sheets.ammo import AMMO_WORD, EACH_AFTER
from bot.rules.sheets.gear_entry import COUNT_AFTER, SIZE, WEIGHT
from bot.rules.sheets.gear_words import ONE_THING, Catalogue
from bot.rules.sheets.natural_attacks import DAMAGE_DICE, only_traits
from bot.rules.words import TALK, word_set

# Not in quotes or brackets, nor in a number, as in 1,000 dollars or 1,5 kg.
_SHIELDED = r'(?<!\w)"[^"\n]{1,99}"|\([^()\n]{0,99}\)|\d,\d{3}\b|\d,\d+ ?kg'
_FULL_STOP = r"(?:(?<=[a-zA-Z]{3})|(?<=MG|PX))\.+ "  # not that of "Dr. Pepper"
_NEXT_HEADING = (
    r"(?i:(?<!body)(?<!melee)(?<!ranged)(?<!other)(?<!my)(?<=[a-z)])"
    r" (?=(?:armou?r|weapons?|gear|other|misc|items): ))"
)
_COMMA = re.compile(
    rf"{_SHIELDED}|(?P<cut>[,;\n、|•]|{_FULL_STOP}|{_NEXT_HEADING}| / "
    rf"|(?i:(?<=[a-z]{{3}})/(?=[a-z]{{3}})))"
)
_PICTURE = "[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"  # emoji and tick boxes serve as bullets
_JOINT = re.compile(
    rf"""(?P<inside>\ ?\((?:with\ |w/\ ?|\+\ ?)?                   # "rifle (2 mags)"
        (?P<ammo>(?!no\ |[^()\n]{{0,40}}\dd\d)[^()\n]{{0,40}}\b(?-x:{AMMO_WORD}{EACH_AFTER}?))\))
    | (?-x:{_SHIELDED})
    | (?-x:{ONE_THING}) | \ with\ (?=[a-z\ ]{{1,30}}\ [io]n\ it$)  # still one thing
    | \beach\ (?:with\ |w/)
    | (?P<cut>\ (?=each\ (?:with|has|having|w/))
        | (?<=\))\ (?=\d+\ (?:spare\ )?(?-x:{AMMO_WORD}))          # "smg (12/30) 2 mags"
        | \ (?:and|'?n'?|with|w|plus|&|containing:?)\  | \ w/(?!o\b)\ ?
        | (?<!d10)(?<!d10\+\d)\ -\ (?=\d+\ (?-x:{AMMO_WORD})) | \ -\ (?=\d+\ (?:mags?|clips?)\b)
        | (?:(?<=mags)|(?<=ammo))\ -\ (?=[a-z])
        | \ \+\ ?+(?!\d+d\d|\d+(?:\ ?[(,]|$|\ melee|\ ranged))     # but not in 3d10 + 5
        | (?<=[a-z]{{2}})\+(?=[a-z]{{2}})
        | :\ (?=\d+\ (?:spare\ )?(?-x:{AMMO_WORD}))                # "rifle: 2 mags"
        | \ ?{_PICTURE}+\ ?)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Headings and courtesies before an entry.
_LEAD = re.compile(
    r"""(?: \ *(?:
        (?:gear|equipment|inventory|items|weapons?|armou?r|kit|misc|other|primary|secondary
            |worn|wearing|carried|carrying|in\ (?:my\ )?(?:bag|pack|backpack|pockets?))\ ?:
        | (?:grenades|explosives|throwables|sidearm|melee):(?=\ (?:\d+x?\ )?(?!kg|x\d)[a-z][a-z\d])
        | (?: (?:can|could|may)\ i\ (?:have|get) | i(?:'d|\ would)\ like | i'll\ take
            | i\ (?:want|need|have|carry) | (?:s?he\ )?(?:wants|needs|has|carries)
            | give\ me | gimme
            | (?:hey|hi)\ gm | oh | please | and | also | plus | just | maybe )(?![\w-])
    ))*\ *""",
    re.VERBOSE | re.IGNORECASE,
)
ARMS_HEADING = re.compile(r"(?i)\b(?:weapons?|armou?r|guns|sidearm|melee) ?$")
# Remarks on the list, which ask for nothing: "no helmet", "total 5 kg".
_REMARK = re.compile(
    r"(?i)that'?s (?:it|all)|etc|n/a|tbd|(?:nothing|none)(?: else| yet| more)?"
    r"|no (?:spare |extra |other |body )?[a-z]+"
    r"|total(?: weight)?[ :=~]+[\d.,]+ ?[a-z]*"
)
# An entry with no other words than these is a remark too: "whichever you allow".
_ASKING = TALK | word_set(
    "allow allowed allows let fine ok okay possible prefer think best either can may say says "
    "gm dm the up to your call thank thx ty cheers lol hi hey hello much works"
)
_STANDS_FOR_GEAR = word_set("same all each any these those them")
# Courtesies, smileys, and a joint that an answer has left with nothing after it.
_TRAIL = re.compile(
    r"(?i)(?:(?:^| )(?:please|pls|plz|thanks|thx|ty|lol|[:;]-?[)(DP]|with|w/|and|[+&])|[ .?!])*$"
)
_CARD_LINE = re.compile(r" · (?:\d+d\d|AV \d)")
_CARD_SPARES = re.compile(r" \+ (\d+ mags?)$")


# These divide only beside certain words, so they might not beside an answer to a question.
_LOOSE_GAP = re.compile(r" ?[/+.:-]* ?")


class ListEntry(NamedTuple):
    start: int
    end: int
    joined: bool = False  # to the entry before, as in "smg with 2 mags"


def entries_of(text: str, catalogue: Catalogue) -> Iterator[ListEntry]:
    for start, end in _between_commas(text):
        if catalogue.get(text[start:end]) or _CARD_LINE.search(text, start, end):
            spares = _CARD_SPARES.search(text, start, end)
            yield ListEntry(start, spares.start() if spares else end)
            if spares:
                yield ListEntry(*spares.span(1), joined=True)
            continue
        if _REMARK.fullmatch(text, start, end) or _only_asks(text[start:end]):
            continue
        at, joined = start, False
        for joint in _JOINT.finditer(text, start, end):
            if (joint["cut"] or joint["inside"]) and not _belongs(text[joint.end() : end], joint):
                if joint.start() > at:
                    yield ListEntry(at, joint.start(), joined)
                if joint["inside"]:
                    yield ListEntry(*joint.span("ammo"), joined=True)
                at, joined = joint.end(), True
        if text[at:end].strip():
            yield ListEntry(at, end, joined)


def around(text: str, entries: list[ListEntry], at: int) -> tuple[str, str]:
    """The text on each side of an entry, which stays divided whatever is put between."""
    entry = entries[at]
    before, after = text[: entry.start], text[entry.end :]
    if at and _LOOSE_GAP.fullmatch(text, entries[at - 1].end, entry.start):
        before = text[: entries[at - 1].end] + (" with " if entry.joined else ", ")
    if entries[at + 1 :] and _LOOSE_GAP.fullmatch(text, entry.end, entries[at + 1].start):
        after = (" with " if entries[at + 1].joined else ", ") + text[entries[at + 1].start :]
    return before, re.sub(r"^\.+ ", ", ", after)


def _only_asks(entry: str) -> bool:
    words = entry.lower().split()
    return len(words) > 1 and _ASKING.issuperset(words) and _STANDS_FOR_GEAR.isdisjoint(words)


def _belongs(rest: str, joint: re.Match[str]) -> bool:
    """The "with" of "whip 1d10 with stun" joins nothing new."""
    return bool(joint["cut"]) and len(rest) < 40 and only_traits(rest)


def _between_commas(text: str) -> Iterator[tuple[int, int]]:
    """After a comma, a weight, size, count or weapon's trait belongs to the entry before."""
    cuts = [found for found in _COMMA.finditer(text) if found["cut"]]
    limits.at_most(len(cuts), limits.LIST_CUTS, "commas and lines in one list")
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    held: tuple[int, int] | None = None
    for raw_start, raw_end in zip(starts, ends, strict=True):
        lead = _LEAD.match(text, raw_start, raw_end)
        start = lead.end() if lead else raw_start
        trail = _TRAIL.search(text[start:raw_end][-20:])
        end = raw_end - len(trail[0]) if trail else raw_end
        if start >= end:
            continue
        if held and _goes_on(text[held[0] : start], text[start:end]):
            held = held[0], end
            continue
        if held:
            yield held
        held = start, end
    if held:
        yield held


def _goes_on(before: str, part: str) -> bool:
    if len(before) > 200 or "\n" in before:
        return False
    figure = WEIGHT.fullmatch(part) or COUNT_AFTER.fullmatch(part) or DAMAGE_DICE.match(part)
    figure = figure or re.fullmatch(SIZE, part, re.IGNORECASE)
    count = re.fullmatch("[1-9]", part) and not DAMAGE_DICE.search(before)
    trait = DAMAGE_DICE.search(before) and only_traits(WEIGHT.sub("", part))
    return bool(figure or count or trait or _CARD_LINE.search(before))
