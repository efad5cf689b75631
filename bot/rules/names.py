"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, Protocol, TypeVar

from bot.rules import limits
from bot.rules.numbers import LIST_COMMA, plain_numbers
from bot.rules.refusal import Refusal

PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‛ʼ′´`", "'") | dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("“”„", '"')
)
# Controls and direction overrides, which would disturb the text around them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff]"
)
_UNSEEN = re.compile("[\\s\u200c\u200d\ufe0e\ufe0f\u2800\u3164\u1160]")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Return the form in which two names are compared."""
    plain = unicodedata.normalize("NFKC", printable(name).translate(PLAIN_PUNCTUATION))
    return _UNSEEN.sub("", plain.casefold())


@lru_cache(maxsize=4096)
def unaccented(name: str) -> str:
    """Return a name as it is typed in a hurry: lower case, with no accents or vowel marks.

    This is only for suggesting names. Two that differ by an accent are still two names.
    """
    letters = unicodedata.normalize("NFKD", plain_numbers(name).casefold())
    bare = "".join(each for each in letters if unicodedata.category(each) != "Mn")
    return bare.replace("׳", "'").replace("״", '"')  # Hebrew's own, which keyboards lack


def holds_name(text: str, name: str) -> bool:
    """Whether the text holds the name as whole words."""
    return bool(name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def clean_line(what: str, text: str, limit: int) -> str:
    """Return the text as one tidy line, or refuse if it is longer than `limit`."""
    line = " ".join(unicodedata.normalize("NFC", printable(text)).split())
    limits.at_most(len(line), limit, f"characters in {what}")
    return line


def clean_name(text: str) -> str:
    name = clean_line("a name", text, limits.NAME)
    if not fold(name):
        raise Refusal("A name needs at least one visible character.")
    return name


def clean_notes(text: str) -> str:
    lines = unicodedata.normalize("NFC", printable(text)).strip().splitlines()
    notes = "\n".join(" ".join(line.split()) for line in lines)
    limits.at_most(len(notes), limits.NOTES, "characters in notes")
    return notes


def unquoted(text: str) -> str | None:
    """Return the text inside quotes, or None if it has none. Quotes mean "just as typed"."""
    text = text.strip()
    ends = (text[:1] + text[-1:]).translate(PLAIN_PUNCTUATION)
    return text[1:-1] if len(text) > 2 and ends == '""' else None


def quoted(name: str) -> str:
    inside = re.sub('["“”„]', "'", name)
    return f'"{inside}"'


def split_list(text: str) -> list[str]:
    """Split a typed list into entries, at commas, semicolons and new lines."""
    parts = re.split(rf"[;\n]|{LIST_COMMA}", text)
    return [part.strip() for part in parts if part.strip()]


def typo(typed: str, known: str) -> Literal["slip", "wrong letter", "two faults"] | None:
    """Return how `typed` misspells `known`, or None if it is another word.

    A slip is one letter lost, added or out of place. A wrong letter more often makes a real word,
    as in Shouting. Two faults count only in a long word that starts right: Geology is not Biology.
    """
    from rapidfuzz.distance import DamerauLevenshtein  # not before it is needed: it takes 3 MiB

    faults = DamerauLevenshtein.distance(typed, known, score_cutoff=2)
    if faults <= 1:
        is_wrong = len(typed) == len(known) and sorted(typed) != sorted(known)
        return "wrong letter" if is_wrong else "slip"
    return "two faults" if faults == 2 and len(known) > 7 and typed[:3] == known[:3] else None


def similar(typed: str, names: Iterable[str], cutoff: int = 65) -> list[str]:
    """Return up to three names that are like the typed one, best first."""
    from rapidfuzz import fuzz, process

    found = process.extract(
        typed,
        list(dict.fromkeys(names)),
        scorer=fuzz.WRatio,
        processor=unaccented,
        limit=3,
        score_cutoff=cutoff,
    )
    return [name for name, _score, _index in found]


def unknown(what: str, typed: str, names: Iterable[str], fix: str = "") -> Refusal:
    """Return a refusal that offers similar names, or else the `fix`. A name is never guessed."""
    typed = typed[: limits.NAME]
    offers = similar(typed, names)
    hint = f"Did you mean {' or '.join(offers)}?" if offers else fix
    return Refusal(f"There is no {what} called “{typed}”. {hint}".strip())


def find(typed: str, things: Iterable[N]) -> N | None:
    """Return the thing with this name, ignoring case and spacing, or None."""
    key = fold(typed)
    return next((thing for thing in things if fold(thing.name) == key), None)


def pick(what: str, typed: str, things: Iterable[N], fix: str = "") -> N:
    """Return the thing with this name, or refuse and offer similar names."""
    things = list(things)
    found = find(typed, things)
    if found is None:
        raise unknown(what, typed, (thing.name for thing in things), fix)
    return found


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that hold the text, accents aside, those that start with it first."""
    key = unaccented(fold(typed))
    places = {name: unaccented(fold(name)).find(key) for name in names}
    return sorted((name for name in places if places[name] >= 0), key=lambda n: places[n] > 0)
