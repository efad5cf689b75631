"""An entry that the catalogue lacks: what it may be, and the oddment that it otherwise is."""

import re
from itertools import pairwise

from msgspec.structs import replace

from bot.rules.names import clean_name
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.ammo import (
    COUNTED_AMMO,
    just_as_typed,
)
from bot.rules.sheets.everyday import is_everyday
from bot.rules.sheets.gear import Item
from bot.rules.sheets.gear_entry import WEIGHT, Wish
from bot.rules.sheets.gear_words import SORTS, Catalogue
from bot.rules.words import TALK

_FEW = 4  # a number up to this is a count
_MOST_OF_A_SORT = 14  # with one more, three rows of buttons

_CONTENTS = re.compile(r"([^()]+) \(([^()]+,[^()]+)\)")
_INNER_COUNT = re.compile(
    r"(?i) (?:[x×] ?([1-9]\d?)|([1-9]\d?) ?[x×]|\(([1-9]\d?)\)) "
    r"|(?:(?<=[a-z]{3})|(?<=[\d)])) ([2-9])(?: [\d.]+)*$"
    rf"| \((?:(?:{'|'.join(TALK)}|about|say) )*([1-9]\d?) (?:{'|'.join(TALK)}|will|max)\b[a-z ]*\)$"
)


def unknown_thing(entry: str, wish: Wish, guns: list[Item]) -> Question:
    """Any word may name a weapon, so what isn't known to be harmless is asked about."""
    readings = [just_as_typed(wish)]
    readings += [Reading(sort.capitalize(), f"{wish.count}x {sort}") for sort in SORTS]
    readings += [Reading("Ammo", f"{wish.count}x ammo")] if guns else []
    without = Reading("Leave it out", "")
    if not TALK.isdisjoint(wish.name.lower().split()[:2]):  # a sentence, and no thing's name
        cause = f"Is “{wish.name}” a remark, or something to carry?"
        return Question(cause, entry, [without, *readings], guess="a remark, left out")
    readings.append(without)
    many = ""
    if counted := re.fullmatch(r"(\D+) ([1-9]\d?)", wish.name):
        several = replace(wish, name=counted[1], count=int(counted[2]))
        # The 4 of "leather jacket 4" is more likely its AV, and "iphone 15" is one phone.
        is_count = counted[1].endswith("s") or (several.count <= _FEW and is_everyday(counted[1]))
        readings.insert(0 if is_count else 1, Reading(f"{several.count} of them", several.text()))
        many = f"{several.count} of them, with " if is_count else ""
    cause = f"What is “{wish.name}”? Just as typed, it would do nothing in a fight."
    return Question(cause, entry, readings, guess=f"{many}no use in a fight")


def check_weight_is_clear(entry: str, wish: Wish) -> None:
    weight = WEIGHT.search(entry)
    last = weight and weight.end() == len(entry) and not re.search("[@·]", entry)
    if weight and last and wish.kg and wish.count > 1 and not weight["per"]:
        shared = replace(wish, kg=round(wish.kg / wish.count, 3))
        readings = [Reading("Each", wish.text()), Reading("All together", shared.text())]
        raise Question(f"Is {wish.kg:g} kg for each, or for all {wish.count}?", entry, readings)


def oddment(wish: Wish) -> Item:
    return Item(clean_name(wish.name), wish.kg or 0, wish.count)


def check_not_like_gear(entry: str, wish: Wish, known: Catalogue) -> None:
    if fits := SORTS.get(wish.name.lower()):
        sort = [Reading(item.name, wish.text(item.name)) for item in known.items if fits(item)]
        raise Question(f"Which {wish.name}?", entry, [*sort[:_MOST_OF_A_SORT], just_as_typed(wish)])
    counted = re.fullmatch(r"(.+) (\d{1,2})", wish.name)  # "grenades 3", "stun 2"
    if counted and (item := known.get(counted[1]) or known.get(f"{counted[1]} grenade")):
        readings = [Reading(f"{item.name} ×{counted[2]}", f"{counted[2]}x {item.name}")]
        readings = [*_worn_to(item, int(counted[2]), wish), *readings]
    elif wish.name.lower().startswith("of each grenade"):
        kinds = [f"{wish.count}x {item.name}" for item in known.items if "Grenade (" in item.name]
        readings = [Reading("Each kind of grenade", ", ".join(kinds))]
    elif apart := known.run_together(wish.name):
        readings = [Reading(f"{len(apart)} items", f"{wish.count}x {', '.join(apart)}")]
    elif known.like(wish.name) and (COUNTED_AMMO.search(wish.name) or _two_counts(entry, known)):
        apart = _apart_by_counts(entry, known)
        readings = [Reading(f"{len(apart)} items", ", ".join(apart))]
    else:
        # A likeness stands for the whole entry, and must not swallow a count in the middle of it.
        inner = _INNER_COUNT.search(wish.name)
        meant = replace(wish, count=int(inner[inner.lastindex or 0])) if inner else wish
        times = f" ×{meant.count}" if meant.count > 1 else ""
        choices = map(known.get, re.split(" or | instead of ", wish.name))  # in the order typed
        likes = list(dict.fromkeys([*filter(None, choices), *known.like(wish.name)]))[:4]
        readings = [Reading(item.name + times, meant.text(item.name)) for item in likes]
        if readings and (bag := _CONTENTS.fullmatch(entry)):
            readings = [*readings[:3], Reading("Separate items", f"{bag[1]}, {bag[2]}")]
        elif (
            readings and " or " not in entry and (apart := known.several(entry) or _each_word(wish))
        ):
            # Two words are more often one thing, such as an M1 helmet.
            each = Reading(f"{len(apart)} items", ", ".join(apart))
            both = len(apart) > 2 or (known.get(apart[0]) and " " not in apart[1])
            readings = [each, *readings[:3]] if both else [*readings[:3], each]
    if readings:
        offers = " or ".join(reading.label for reading in readings)
        cause = f"By “{wish.name}”, did you mean {offers}? Just as typed, it would do nothing."
        raise Question(cause, entry, [*readings, just_as_typed(wish)])


def _each_word(wish: Wish) -> list[str]:
    """As in "knife rope flashlight"."""
    first, *rest = wish.name.split()
    return [first, *rest] if wish.count == 1 and rest and all(map(is_everyday, rest)) else []


def _worn_to(item: Item, number: int, wish: Wish) -> list[Reading]:
    """The 8 of "Flak Jacket 8" is more likely its AV, and that of "Shotgun 8" its rounds."""
    most = item.armor.av if item.armor else item.weapon.ammo if item.weapon else 0
    name = f"{item.name} ({f'AV {number}' if item.armor else f'{number} rounds left'})"
    return [Reading(name, f"{wish.count}x {name}")] if _FEW < number <= most else []


def _two_counts(entry: str, known: Catalogue) -> bool:
    """As in "3 frags 2 flashbangs", but not "2 glock 17 pistols"."""
    parts = known.several(entry) if entry[0].isdigit() else []
    counted = any(re.match(r"(?:\d|\d+x) ", part) for part in parts[1:])
    return counted and bool(known.like(parts[0]))


def _apart_by_counts(entry: str, known: Catalogue) -> list[str]:
    """Cut before each count, since a likeness for the whole entry would drop them."""
    cuts = [0, *(ammo.start() for ammo in COUNTED_AMMO.finditer(entry, 1)), len(entry)]
    apart = [entry[start:end].strip(" ,:-()[]") for start, end in pairwise(cuts)]
    apart = max(apart, known.several(entry) if entry[0].isdigit() else [], key=len)
    if len(apart) < 2:
        raise Refusal(
            f"I can't tell what is counted in “{entry}”. Write it like this: "
            "2 pistols, 6 pistol mags"
        )
    return apart
