"""Ammo in a gear list, such as "2 spare mags", "60 rifle rounds" or "3 clips each".

    ammo = [count] ["spare"] [gun] unit ["for" gun] [":" count] ["each"]
    unit = "mags" | "clips" | "rounds" | "shells" | "ammo" | "boxes of" unit

Ammo is for the gun that it names, or else the one that it is joined to, or else the one before it.
Rounds that fit in the gun just before them are in it. Any others come as whole magazines.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.names import find, quoted
from bot.rules.numbers import DIGITS, NUMBER, number_in
from bot.rules.reading.attacks import DICE_IN_TEXT
from bot.rules.reading.gear_names import Catalogue, is_plural, singular
from bot.rules.reading.things import (
    AMMO,
    COUNT_FIRST,
    MAGS,
    MEASURE,
    ROUNDS,
    SPARE,
    STATE,
    UNITS,
    Wish,
    exactly,
    how_many,
    item_in,
    like,
    read_wish,
    several_things,
)
from bot.rules.reading.words import caseless, masked
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.gear import Item, spare_for

Unit = Literal["mags", "rounds"]
Joint = Literal[", ", " and ", " with "]

_MOST_AMMO = 5  # any more "ammo" may be rounds
_MOST_GUNS_OFFERED = 9

# These are magazines only beside the gun that takes them.
_FEEDS = {"belt": "MG", "tank": "Flamer", "fuel": "Flamer", "canister": "Flamer"}
_FEED = rf"(?:{'|'.join(_FEEDS)})s?"
_BOX = r"(?:box|boxes|cases?|packs?|crates?|cans?)"
_EACH = caseless(r"\b(?:each|apiece|per)\b")
_UNIT = caseless(
    rf"[^(\[:]*?\b(?:rounds\b|(?:{AMMO}|{_FEED})(?: {_BOX})?"
    rf"(?= ?(?:$|[(\[:,·=×-]|x? ?\d|(?:of|for|in)\b|{_EACH.pattern})))"
)
COUNTED = caseless(
    rf"(?<![\w./-])(?<!of )(?P<count>{NUMBER})x? (?:{SPARE} )*(?:(?!{UNITS})[a-z]+ )??"
    rf"(?P<unit>{AMMO}|{_FEED})\b"
)
# Without these, what is left of an entry can only describe its gun.
_NOT_THE_GUN = caseless(
    rf"\b(?:{AMMO}|{_FEED}|{_BOX}|{SPARE}|of|for|in|the|my|it|them|both|gun|weapon)\b"
    rf"|{_EACH.pattern}|(?<![\w.-])\d+(?:[ -]round)?(?![\w.-])|[^\w\s.'\"-]|(?<!\w)-"
)


class ListPart(NamedTuple):
    text: str
    joint: Joint = ", "  # to the entry before


def may_be_ammo(entry: str, known: Catalogue) -> bool:
    """Whether an entry's name ends in a unit of ammo, as "paper clips" also does."""
    hidden = masked(entry)
    if not _UNIT.match(hidden) or STATE.search(hidden) or DICE_IN_TEXT.search(hidden):
        return False
    return not find(COUNT_FIRST.sub("", entry, 1), known.items)


def as_gun(name: str, known: Catalogue) -> Item | None:
    """Return the gun that a name is, or is likeliest to be."""
    named = item_in(name, known)
    return next(filter(_is_gun, [named.item] if named else known.likely(name)[:1]), None)


def _is_gun(item: Item) -> bool:
    return bool(item.weapon and item.weapon.ammo)


def _has(words: str, text: str) -> re.Match[str] | None:
    return re.search(rf"(?i)\b(?:{words})\b", text)


def _about_the_gun(entry: str) -> str:
    """Return the words of an ammo entry that can only describe its gun."""
    return " ".join(_NOT_THE_GUN.sub(" ", read_wish(entry).name).split())


def _words_before_the_unit(entry: str, known: Catalogue) -> bool:
    """Whether other words stand between a gun's name and the unit, as in "pistol without ammo"."""
    unit = _UNIT.match(masked(entry))
    words = re.findall(r"[^\s,:()\[\]]+", MEASURE.sub(" ", unit[0] if unit else ""))
    ends = [at for at in range(len(words)) if known.ending(" ".join(words[:at]))]
    between = _NOT_THE_GUN.sub(" ", " ".join(words[ends[-1] :])) if ends else ""
    return any(word.isalpha() for word in between.split())


class Armory:
    """The guns of a gear list, to which its ammo is matched."""

    def __init__(
        self,
        entries: list[ListPart],
        items: list[list[Item]],
        known: Catalogue,
        held: Sequence[Item],
    ) -> None:
        """Find the guns. `items` has what each entry was read as, and nothing for likely ammo."""
        self._entries, self._items, self._known = entries, items, known
        self.places = [at for at, some in enumerate(items) if not some]
        # An oddment such as an AK-47 counts, so that its ammo doesn't go to another gun.
        self._guns = {
            at: some[0]
            for at, some in enumerate(items)
            if some and (_is_gun(some[0]) or as_gun(some[0].name, known))
        }
        self._at_hand = [*self._guns.values(), *filter(_is_gun, held)]

    def is_ammo(self, at: int) -> bool:
        """Whether an entry is really ammo, which "paper clips" and a lone "belt" are not."""
        text, joint = self._entries[at]
        about, named = _about_the_gun(text), self._named(text)
        if not _has(AMMO, text):
            return bool(self._fed(text)) and (not about or named == self._fed(text))
        if named or not about or any(self._known.within(text)):
            return True
        if as_gun(about, self._known) and not self._host(at):
            return False  # for a gun that isn't here
        return joint == " with " or bool(_has(r"ammo|ammunition|mags|rounds|\w*\d\w*", text))

    def read(self, at: int) -> list[Item]:
        """Return an entry's spare ammo. Rounds that go in a gun change that gun's item instead."""
        text = self._entries[at].text
        if len(named := set(self._known.within(text))) > 1 or not all(map(_is_gun, named)):
            raise several_things()
        if named and _words_before_the_unit(text, self._known):
            gun = named.pop().name
            raise Refusal(
                f"That may be the {gun} or its ammo. Write {gun} (empty), or 2 {gun} mags."
            )
        each = bool(_EACH.search(re.sub(r"\(.*\)", "", masked(text))))
        guns, (count, unit) = self._guns_for(at, each=each), _amount(text)
        if not guns or (guns[1:] and not each):
            raise self._which_gun(text, f"{count}x {unit}", guns)
        if unit == "rounds" and self._fits_in(at, guns, count):
            self._items[at - 1] = [guns[0].with_left(count)]
            return []
        listed = {gun.name: gun.count for gun in self._guns.values()} if each else {}
        return [_spares(gun, count, unit, times=listed.get(gun.name, 1)) for gun in guns]

    def _guns_for(self, at: int, *, each: bool) -> list[Item]:
        """Return the guns that an entry's ammo may be for."""
        text, host = self._entries[at].text, self._host(at)
        # "2 mags each" is for every one of a gun, or else for every gun.
        host = [gun for gun in host if gun.count > 1 or not each]
        before = [place for place in self._guns if place < at]
        # Any guns before the last ammo have had theirs.
        since = max((place for place in self.places if before and place < before[-1]), default=-1)
        recent = [self._guns[place] for place in before if place > since]
        guns = self._named(text) or host or self._fed(text) or recent
        return list(
            {gun.name: gun for gun in guns or self._guns.values() or self._at_hand}.values()
        )

    def _named(self, text: str) -> list[Item]:
        """Return the gun that an entry names: the catalogue's, or one at hand by a word of it."""
        if literal := re.search(r'"(.+)"', text):
            return list(filter(None, [find(literal[1], [*self._at_hand, *self._known.items])]))
        about = _about_the_gun(text)
        words, gun = set(re.findall(r"\w\w+", about.lower())), as_gun(about, self._known)
        guns = [item for item in self._known.within(text) if item.weapon]
        guns += [each for each in self._at_hand if words & set(re.split(r"\W", each.name.lower()))]
        guns += [each for each in self._at_hand if gun and gun.name in (each.name, each.counts_as)]
        return (guns or ([gun] if gun and item_in(about, self._known) else []))[:1]

    def _host(self, at: int) -> list[Item]:
        """Return the gun or oddment that an entry is joined to, as in "rifle with 3 mags"."""
        while (joint := self._entries[at].joint) != ", ":
            at -= 1
            if at in self._guns:
                return [self._guns[at]]
            is_the_first = joint == " with " and self._entries[at].joint != " with "
            if is_the_first and at not in self.places:
                return [item for item in self._items[at] if not find(item.name, self._known.items)]
        return []

    def _fed(self, text: str) -> list[Item]:
        """Return the gun at hand that takes this unit, as a Shotgun takes shells."""
        words = set(map(singular, re.findall("[a-z]+", text.lower())))
        names = {name for word, name in (_FEEDS | {"shell": "Shotgun"}).items() if word in words}
        return [gun for gun in self._at_hand if (gun.counts_as or gun.name) in names][:1]

    def _fits_in(self, at: int, guns: list[Item], rounds: int) -> bool:
        """Whether plain rounds fit in the gun just before them, whose own weren't given."""
        gun, text = self._guns.get(at - 1), self._entries[at].text
        if gun is None or guns != [gun] or rounds > gun.loaded or not _is_gun(gun):
            return False
        given = gun.fired or re.search(rf"(?i){STATE.pattern}|\(\d+\)", self._entries[at - 1].text)
        return not (given or _has(f"{SPARE}|{_BOX}|for", text) or _about_the_gun(text))

    def _which_gun(self, text: str, amount: str, guns: list[Item]) -> Question:
        guns = guns or [
            item for item in self._known.items if item.weapon and spare_for(item.weapon)
        ]
        readings = [Reading(gun.name, f"{amount} for {exactly(gun.name)}") for gun in guns]
        oddment = Reading("Just as typed", quoted(text[: limits.NAME]))
        return Question(f"“{text}” for which gun?", text, [*readings[:_MOST_GUNS_OFFERED], oddment])


def _amount(entry: str) -> tuple[int, Unit]:
    """Return how much ammo an entry asks for, or ask if that is unclear."""
    wish = read_wish(entry)
    text = MEASURE.sub("", masked(wish.name))
    mags, rounds, box = _has(f"{MAGS}|{_FEED}", text), _has(ROUNDS, text), _has(_BOX, text)
    # A count may come later: "Ammo: 3 mags", "2 boxes of 20 shells", "rifle mags (2)".
    counted = COUNTED.search(re.sub("(?i)of ", "", text))
    last = re.search(rf"(?<![\w.-]){DIGITS}(?=[)\]]?$)", text)
    later = number_in(counted["count"]) if counted else number_in(last[0]) if last else None
    if later is not None and rounds and not mags:
        return wish.number * later, "rounds"
    count = later if wish.count is None else wish.count
    gun = _about_the_gun(entry)
    rest = (f" for {gun}" if gun else "") + (" each" if _EACH.search(text) else "")
    unit = box or mags or rounds
    if count is None and (wish.opening or (is_plural(unit[0]) if unit else _has("of", text))):
        raise how_many(entry, f"mags{rest}", "magazines")
    if not unit and (count or 0) > _MOST_AMMO and " · " not in entry:  # a card counts magazines
        readings = [Reading(f"{count} {u}", f"{count}x {u}{rest}") for u in ("rounds", "mags")]
        raise Question(f"Is “{entry}” rounds, or magazines?", entry, readings)
    return 1 if count is None else count, "rounds" if unit and unit is rounds else "mags"


def _spares(gun: Item, count: int, unit: Unit, *, times: int = 1) -> Item:
    """Return a gun's spare magazines, or an oddment named after a thing that takes none."""
    spare = gun.weapon and spare_for(gun.weapon)
    if not spare:
        return Item(_oddment_name(gun, unit)).times(count * times)
    return spare.times(times * (-(-count // gun.when_new) if unit == "rounds" else count))


def _oddment_name(thing: Item, unit: Unit) -> str:
    return f"{thing.name[: limits.NAME - 7]} {'rounds' if unit == 'rounds' else 'ammo'}"


def ammo_of(oddment: Item, beside: Sequence[Item]) -> dict[Item, Unit]:
    """Return the oddments such as "AK-47 ammo" that were asked for as another oddment's ammo."""
    units: tuple[Unit, ...] = ("mags", "rounds")
    return {ammo: unit for unit in units if (ammo := find(_oddment_name(oddment, unit), beside))}


def treat_as(oddment: Item, model: Item, beside: Sequence[Item]) -> dict[Item, Item]:
    """Map an oddment to its form with `model`'s figures, and its ammo `beside` it to spares."""
    wish = Wish(oddment.name, oddment.count, kg=oddment.kg)
    try:
        thing = like(oddment.name, wish, model)
    except Refusal:  # the figures in its name don't fit, so they stay there
        thing = like(oddment.name, replace(wish, name=quoted(oddment.name)), model)
    ammo = ammo_of(oddment, beside) if model.weapon and spare_for(model.weapon) else {}
    return {oddment: thing} | {old: _spares(thing, old.count, unit) for old, unit in ammo.items()}
