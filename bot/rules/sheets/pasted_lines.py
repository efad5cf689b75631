"""What one line of a pasted sheet looks like: gear, a skill, a name or prose."""

import re

from bot.rules.sheets.ammo import AMMO_HEADING, COUNTED_AMMO
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.everyday import is_everyday
from bot.rules.sheets.gear_words import Catalogue
from bot.rules.sheets.skill_words import BOOKKEEPING
from bot.rules.sheets.skills import SKILL_WORDS, STAT_SPELLINGS, skill_key
from bot.rules.sheets.used_gear import split_state
from bot.rules.words import ANY_NUMBER_WORD, SMALL_WORDS, TALK, is_plain, word_set

_WITH_LEVEL = re.compile(
    r"([^\W\d][\w-]{2,20})(?: ?\([^()]{1,20}\))?[ :=(\[+.|-]{0,30}\d|\d ([^\W\d][\w-]{2,20})"
)
_ALSO_PEOPLE = word_set("sniper staff")
_GEAR_LABELS = word_set(
    "other misc carried carries has worn wearing primary secondary melee ranged ammo ammunition "
    "mags magazines clips rounds spare spares extras belt pocket pockets head torso body protection"
)
_SKILL_LABELS = word_set("combat physical mental social knowledge knowledges technical other misc")
_COUNT = re.compile(
    rf"(?i)[x×]?\d+[x×]?|an?|and|also|plus|has|carries|spare|ammo|{ANY_NUMBER_WORD}"
)
# Under a gear heading: a labelled line, or a long one.
_PROSE = re.compile(r"^[\w ]+: \D|\b(?:\w++ ){9}")
_SENTENCE = re.compile(r"(?!An? )[A-Z][a-z']*(?: [\w']+){2,}[.!?]")
_LONGEST_NAME = 5  # words
_NOT_IN_NAMES = TALK | BOOKKEEPING | word_set("my new hi hey hello game attack str ref bld int app")
_BOOK = Catalogue(BOOK_GEAR)


def is_gear(entry: str) -> bool:
    """Ammo, or nothing but gear's own words and a count: "2 revolvers", but not "Hates guns"."""
    name = split_state(entry[:200])[0].partition("(")[0].strip(" .")
    words = [word for word in name.split() if not _COUNT.fullmatch(word)]
    known = _BOOK.knows("".join(words)) or (words and all(map(_BOOK.knows, words)))
    return bool(known or COUNTED_AMMO.match(name) or AMMO_HEADING.match(name))


def names_gear(entry: str) -> bool:
    """Gear, or a kind of it: "baseball bat", but not "Hates guns" or "Good with a knife"."""
    words = [word for word in entry[:200].lower().split() if not _COUNT.fullmatch(word)]
    kind = is_plain(words, 3, SMALL_WORDS) and not re.search(r"[^s']s$", words[0])
    return is_gear(entry) or (kind and _BOOK.knows(words[-1]) and words[-1] not in _ALSO_PEOPLE)


def lists_gear(entries: list[str]) -> bool:
    """Some gear that the rules use, or nothing but everyday things."""
    things = (entry.strip()[:200] for entry in entries if entry.strip())
    return any(map(names_gear, entries)) or {*map(is_everyday, things)} == {True}


def may_label_gear(label: str) -> bool:
    """Gear's own name, a kind of gear, or somewhere to keep it."""
    last = label.lower().split()[-1]
    return last in _GEAR_LABELS or bool(_BOOK.like(label)) or is_everyday(label)


def may_label_skills(label: str) -> bool:
    first = label.lower().split()[0]
    return first in _SKILL_LABELS or first in STAT_SPELLINGS


def looks_like_name(text: str) -> bool:
    """A few plain words, with perhaps a nickname or a picture."""
    words = re.findall(r"[^\W_][^\s\"*_]*|[:=]", text)
    uncapitalised = sum(word.islower() for word in words)
    return is_plain(words, _LONGEST_NAME, _NOT_IN_NAMES) and uncapitalised <= 2


def holds_figures(line: str) -> bool:
    """Whether a line has a number, or a stat, skill or item that the book knows."""
    return bool(re.search(r"(?i)\d|\bhp\b", line)) or any(
        skill_key(word) in SKILL_WORDS
        or (word.lower() in STAT_SPELLINGS and word != "will")
        or _BOOK.knows(word)
        for word in re.findall(r"[\w-]+", line)
    )


def is_prose(line: str) -> bool:
    """A line that names anything like gear stays in the list, where it is asked about."""
    prose = _PROSE.search(line) or _SENTENCE.fullmatch(line)
    return bool(prose) and (len(line) > 40 or not _BOOK.like(line))


def has_book_skill(text: str) -> bool:
    if skill_key(text.strip("0123456789 :")) in SKILL_WORDS:
        return text[0].isdigit() or text[-1].isdigit()
    found = _WITH_LEVEL.search(text[:40])
    near_start = found is not None and found.start() < 12
    return near_start and any(
        skill_key(a or b) in SKILL_WORDS for a, b in _WITH_LEVEL.findall(text)
    )
