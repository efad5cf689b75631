"""What every reader of typed text needs: numbers as words, plain text, and questions on a part."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bot.rules.names import PLAIN_PUNCTUATION, printable
from bot.rules.refusal import Question


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        "one two three four five six seven eight nine ten eleven twelve".split(), 1
    )
}
ANY_NUMBER_WORD = "|".join(NUMBER_WORDS)  # for patterns
# Words that hold a sentence together. They show that text is talk, and not the name of a thing.
TALK = word_set(
    "i i'm i'll i've i'd me we us you he she he's she's it it's they them him this that that's "
    "these those here here's there is are was were be been am has have had does did can't could "
    "would should don't won't not no if or but so because then than as what which whichever "
    "whatever who when how also too just maybe probably instead actually please pls thanks ok okay "
    "yes sorry etc same any all each else"
)
SMALL_WORDS = TALK | word_set("the a an my his her its our their your of to in on at for with and")
_PLAIN_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])+(?:['.&*-]++[^\W\d_]*+)*")
_BLANK_LINES = re.compile(r"\n\s*\n")
_BULLET = re.compile(r"(?m)^[ \t]*(?:(?:[-+*>#]+[ \t]|[-*](?=[^\W\d])|[•◦▪▸►‣·]|\[[ x]?\])[ \t]*)+")
_BULLETS_IN_A_ROW = re.compile(r"([-*]) (?=.* \1 [^\W\d])(?!.* \1 \d+(?:$| \1 )).*")
# One mark, or one inside another, as in __**Name**__.
_EMPHASIS = re.compile(
    r"(?<![\w*~)])(\*{1,3}|_{1,2})(\*{1,3}|_{1,2}|)([^\s*_~][^*_~\n]{0,200})\2\1"
)
_STRUCK_OUT = re.compile(r"~~[^~\n]{1,200}~~ ?")
_FIRST_NUMBERED = re.compile(r"(?m)(?:^|: ?)1[.)] ?[^\W\d]|^1[.)] ")
_NUMBERED = re.compile(
    r"(?:^|(?<=[\n,;:])|(?<=[\n,;:\d] )|(?P<mid_line> )(?<=[^\W\d] )(?=\d+(?:\)|\. \w)))"
    r"(?P<number>\d{1,2})[.)](?: +|(?=[^\W\d]))"
)


def number_in(text: str) -> int:
    """From digits, or from one of NUMBER_WORDS."""
    return NUMBER_WORDS.get(text.lower()) or int(text)


def is_plain(words: list[str], most: int, barred: frozenset[str] = TALK) -> bool:
    """Whether these can be taken for a name unasked: a few words, all of letters, none barred."""
    return 1 <= len(words) <= most and all(
        _PLAIN_WORD.fullmatch(word) and word.lower() not in barred for word in words
    )


def plain_text(text: str) -> str:
    """Without the bullets, numbering, bold, crossings-out and typographic forms of notes."""
    text = _BLANK_LINES.sub("\n\n", printable(text)).replace("`", "").translate(PLAIN_PUNCTUATION)
    lines = unicodedata.normalize("NFKC", text).splitlines()
    text = _EMPHASIS.sub(r"\3", "\n".join(" ".join(line.split()) for line in lines))
    if _BULLETS_IN_A_ROW.fullmatch(text):  # a list that was pasted into an option
        text = text.replace(f" {text[0]} ", ", ")
    return _without_numbering(_BULLET.sub("", _STRUCK_OUT.sub("", text))).strip()


def _without_numbering(text: str) -> str:
    """Only a run that counts up from 1, since "STR 6. REF 5." looks much the same."""
    if not _FIRST_NUMBERED.search(text):
        return text
    seen = 0

    def unnumbered(found: re.Match[str]) -> str:
        nonlocal seen
        if int(found["number"]) not in (1, seen + 1):
            return found[0]
        seen = int(found["number"])
        return ", " if found["mid_line"] else ""

    return _NUMBERED.sub(unnumbered, text)


def unquoted(text: str) -> str | None:
    """What is inside, if the text is in quotes: those say that it is meant just as typed."""
    text = text.strip()
    ends = (text[:1] + text[-1:]).translate(PLAIN_PUNCTUATION)
    return text[1:-1] if len(text) > 2 and ends == '""' else None


def quoted(name: str) -> str:
    inside = re.sub('["“”„]', "'", name)
    return f'"{inside}"'


@contextmanager
def part_of(typed: str, before: str, after: str) -> Iterator[None]:
    """Turn a question about a part of `typed` into one about all of it, so that the rest stands."""
    try:
        yield
    except Question as asked:
        readings = [replace(each, text=f"{before}{each.text}{after}") for each in asked.readings]
        raise Question(asked.message, typed, readings, asked.about, asked.guess) from None
