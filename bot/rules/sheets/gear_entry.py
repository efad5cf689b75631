"""One entry of a gear list, taken apart: how many, of what, and how heavy."""

import re

from msgspec import Struct

from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.words import ANY_NUMBER_WORD, NUMBER_WORDS, quoted, unquoted

_COUNT_WORDS = (
    NUMBER_WORDS
    | dict.fromkeys(("a", "an", "the", "my", "some", "another"), 1)
    | dict.fromkeys(
        ("a pair of", "pair of", "a couple of", "a couple", "couple of", "dual", "akimbo"), 2
    )
    | {"a brace of": 2, "twin": 2, "couple": 2}
    | {
        "half a dozen": 6,
        "a dozen": 12,
        "dozen": 12,
        "fifteen": 15,
        "twenty": 20,
        "thirty": 30,
        "fifty": 50,
    }
)
_KG_IN = {
    "kg": 1,
    "kilo": 1,
    "kilogram": 1,
    "g": 0.001,
    "gram": 0.001,
    "lb": 0.454,
    "pound": 0.454,
    "ton": 1000,
    "tonne": 1000,
}
# A number before one of these measures one thing, and doesn't count several.
_UNITS = (
    r"ft|foot|feet|m|met(?:er|re)s?|yards?|yds?|inch(?:es)?|in|cm|km"
    r"|l|lit(?:er|re)s?|ml|gal(?:lons?)?|volts?|days?|weeks?|person|man"
)
_KIND = r"pack|piece|speed|way|dollars?|bucks|credits?|euros?|quid|gold|gp|cash|in cash"
_MEASURE = rf"(?:{_UNITS}|{_KIND}|mm|gauge|ga|cal(?:ib\w+)?|oz|iron)\b"
SIZE = rf"\d[\d,.]{{0,9}}(?:[ -]?(?:{_UNITS})\b\.?|')(?: long| worth)?"
# The numbers that an oddment's name may hold, since they are no count, weight or calibre.
MEASURED = re.compile(
    rf"(?i){SIZE}|[$£€]\d[\d,.]*k?"
    rf"|\b(?:\d[\d,.]{{0,9}}|{ANY_NUMBER_WORD})[ -]?(?=(?:{_KIND}|{_UNITS})\b)"
)
_CALIBRE = r"(?:22|38|44|45|50|357|1911) (?:magnum|special|revolver|pistol|acp|auto|rifle)\b(?!s)"
_YEAR = r"(?:19|20)\d\d (?-i:[A-Z])"  # "1967 Chevy"
_NUMBER = r"\d{1,3}(?:,\d{3})+|\d{1,9}"
_AMOUNT = r"(?P<amount>\d{1,3}(?:,\d{3})+|\d{1,5}(?:[.,]\d{1,3})?|\.\d{1,3}|half a|1/2)"
WEIGHT = re.compile(
    rf"(?i)[(\[]?(?:weighs |weighing |weight:? |@ ?)?(?:about |approx\.? |~)?"
    rf"(?<![\w.,/]){_AMOUNT}[ -]?"
    rf"(?P<unit>{'|'.join(_KG_IN)})s?\b\.?"
    r"(?: (?P<per>each|ea|apiece|per \w+|total|in all))?[)\]]?(?: of\b)?"
)
_BEFORE = re.compile(
    rf"(?i)(?!{_CALIBRE}|{_YEAR}|(?:{ANY_NUMBER_WORD}) {_MEASURE})"
    rf"(?:[x×] ?(?P<led>\d{{1,9}}) |\(?(?P<number>{_NUMBER})"
    rf"(?:\) | ?[x×] |×|x(?!-|\d+\b)| (?!{_MEASURE}))"
    rf"|(?P<word>{'|'.join(sorted(_COUNT_WORDS, reverse=True))}) )"
)
COUNT_AFTER = re.compile(
    r"(?i)(?:^| |(?=[(×*]))(?:[(\[]?(?:[x×*]|qty:?) ?(\d{1,9})[)\]]?|[(\[]?(\d{1,9}) ?[x×][)\]]?"
    r"|[(\[](\d{1,9})[)\]]|[-:=] (\d{1,9}))$|: ?(\d{1,9})$|, ?(\d)$"
    r"| \(?(\d{1,3}) (?:blocks|sticks|charges|units|pcs)\)?$"
)
_EDGES = " ,:·-."


class Wish(Struct, frozen=True):
    name: str
    count: int = 1
    kg: float | None = None  # of one
    literal: bool = False  # it was in quotes

    def text(self, name: str | None = None) -> str:
        """An entry that reads as this wish and nothing else, or as so many of `name`."""
        weight = f" ({self.kg:g} kg each)" if self.kg else ""
        return f"{self.count}x {name or quoted(self.name)}{weight}"


def read_wish(entry: str) -> Wish:
    limits.at_most(len(entry), 3 * limits.NAME, "characters in one entry")
    # Nothing inside quotes is a weight or a count.
    hidden = re.sub(r'"[^"]+"', lambda found: "_" * len(found[0]), entry)
    weight = WEIGHT.search(hidden)
    name = f"{entry[: weight.start()]} {entry[weight.end() :]}" if weight else entry
    name, count = " ".join(name.split()).rstrip(_EDGES).lstrip(" ,:-"), 1
    if (after := COUNT_AFTER.search(name)) and after.start():
        name, count = name[: after.start()].rstrip(_EDGES), int(after[after.lastindex or 0])
    if before := _BEFORE.match(name):
        digits = (before["led"] or before["number"] or "").replace(",", "")
        count *= int(digits) if digits else _COUNT_WORDS[before["word"].lower()]
        name = name[before.end() :].strip()
    if weight and name.count("(") > name.count(")"):
        name += ")"  # it went with the weight, as in "can (20 l, 17 kg)"
    if not name:
        raise Refusal(f"“{entry}” doesn't say what is wanted.")
    limits.within("The number of an item", count, 1, limits.ITEM_COUNT)
    # A card gives the weight of them all, after a dot.
    kg = _kg(weight, count if " · " in entry else 1, count) if weight else None
    return Wish(unquoted(name) or name, count, kg, literal=unquoted(name) is not None)


def _kg(weight: re.Match[str], shared_by: int, count: int) -> float:
    amount = re.sub(r",(?=\d{3})", "", weight["amount"]).replace(",", ".")
    amount = "0.5" if amount.lower() in ("half a", "1/2") else amount
    shared_by = count if (weight["per"] or "").lower() in ("total", "in all") else shared_by
    kg = round(float(amount) * _KG_IN[weight["unit"].lower()] / shared_by, 3)
    if kg > 10_000:
        raise Refusal("The limit is 10,000 kg for one item.")
    return kg
