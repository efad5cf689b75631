"""A list of gear in ordinary words: "smg, 2 spare smg ammo, flak jacket, rubber chicken"."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.guesses import asking_once
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.ammo import (
    AMMO_WORD,
    COUNTED_AMMO,
    just_as_typed,
    read_ammo,
    with_its_unit,
    without_ammo_headings,
)
from bot.rules.sheets.everyday import is_everyday
from bot.rules.sheets.gear import Item, spare_for
from bot.rules.sheets.gear_entry import Wish, read_wish
from bot.rules.sheets.gear_list import ARMS_HEADING, around, entries_of
from bot.rules.sheets.gear_oddments import (
    check_not_like_gear,
    check_weight_is_clear,
    oddment,
    unknown_thing,
)
from bot.rules.sheets.gear_weapons import weapon_with_dice
from bot.rules.sheets.gear_words import Catalogue
from bot.rules.sheets.natural_attacks import DAMAGE_DICE
from bot.rules.sheets.pasted_columns import without_tables
from bot.rules.sheets.used_gear import split_state, used
from bot.rules.words import ANY_NUMBER_WORD, part_of, plain_text

MOST_WISHES = 25
_LONGEST_ENTRY = 5 * limits.NAME  # characters, with a card's figures

_FIGURES = re.compile(r" · (?:\d+d\d|AV \d).*")  # what a card prints after a name
_SAYS_NOTHING = re.compile(r"(?i) \((?:worn|loaded|no [^()]+)\)$")
_COUNT_LAST = re.compile(r"(\D+) ([1-9]\d?)")
_FUEL = re.compile(r"(?i)\b(?:gas(?! mask)|gasoline|petrol|diesel|kerosene)\b")
_VAGUE_COUNT = re.compile(
    r"(?i)(?:(?:a )?few|several|some(?= (?:spare )?ammo$)"
    r"|(?:a (?:bunch|handful|lot)|lots|loads|plenty|tons) of"
    r"|as (?:much|many)|(?P<low>\d\d?) ?(?:-|to|or) ?(?P<high>[1-9]\d?)) (?P<what>.+?)(?: as .*)?"
    r"|(?:some )?(?P<plural>(?:(?:spare|extra) )?"
    rf"(?:(?!dual|twin|akimbo|{ANY_NUMBER_WORD})[a-z]+ )?[a-z]+s)"
)
_BARE_AMMO = re.compile(rf"(?i)(?:\d{{1,3}} {AMMO_WORD}|ammo:? \d{{1,3}})(?=$|,)")
_HOLDS_AMMO = re.compile(
    r"(?i)\b(?:fuel|propane|canisters?|bandolier|quiver|arrows|bolts|tanks?|b(?:uck|ird)shot)\b"
    r"|^box(?:es)? of [\d.]|^[\d.]+ ?(?:mm|acp|nato|cal)$"
    r"|^(?:spare|extra) (?:box|pack|bottle|can|case|tin)e?s?$"
)
_SINGLE_SHOTS = re.compile(r"(?i)(?:arrows|bolts|shot|mm|acp|nato|cal)$")
_MAGAZINES = r"(?i)(?:^|spare |extra )(?:mags|magazines|clips)$| mags$"


def read_wishes(text: str, catalogue: Sequence[Item]) -> list[Item]:
    return asking_once(partial(_read_list, known=Catalogue(catalogue)), text)


def _read_list(text: str, known: Catalogue) -> list[Item]:
    plain = without_ammo_headings(plain_text(without_tables(text)), known)
    entries = []
    for entry in entries_of(plain, known):
        entries.append(entry)
        limits.at_most(len(entries), MOST_WISHES, "kinds of gear in one list")
    if not entries:
        raise Refusal("List the gear, like this: smg, 2 spare smg ammo, flak jacket")
    items: list[Item] = []
    guns: list[Item] = []  # those since the last ammo, which the next may be for
    for at, (start, end, joined) in enumerate(entries):
        with part_of(text, *around(plain, entries, at)):
            said = plain[start:end].strip()
            limits.at_most(len(said), _LONGEST_ENTRY, "characters in one entry")
            after_gun = joined and guns and items[-1] is guns[-1]
            if after_gun or (items and items[-1].name.endswith(" ammo") and " for " in said):
                said = with_its_unit(said, plain[:start])
            _check_needs_ammo(said, items[-1:], guns)
            rest, state = split_state(said)
            # In "shotgun (6/8, 2 mags)" and "vest, AV 8", the state is that of the entry before.
            if state and items and (not rest or (state.start() == 0 and COUNTED_AMMO.match(rest))):
                items[-1] = used(items[-1], state, said)
                if not rest:
                    continue
                with part_of(said, f"{state[0]}, ", ""):
                    item = _read_entry(rest, known, guns, joined=joined)
            else:
                item = _read_used(said, known, guns, joined=joined)
            if does_nothing(item, known.items) and '"' not in said and _under_arms(plain[:start]):
                raise unknown_thing(said, read_wish(said), guns)
        if item.weapon and item.weapon.ammo:
            guns = [*(guns if items and not items[-1].name.endswith(" ammo") else []), item]
        items.append(item)
    return items


def _under_arms(before: str) -> bool:
    """In "Armor: trench coat", even an everyday thing is meant to count."""
    return bool(ARMS_HEADING.search(before.rpartition("\n")[2].rpartition(":")[0][-20:]))


def _check_needs_ammo(entry: str, before: list[Item], guns: list[Item]) -> None:
    """The shots of "laser 3d10, 20 shots" are for no gun of the book's."""
    weapon = before[0].weapon if before and not guns else None
    if weapon and weapon.kind == "ranged" and (ammo := _BARE_AMMO.match(entry)):
        cause = f"The {weapon.name} needs no ammo. A GM can give it some with /gear define."
        without = Reading("Leave it out", entry[ammo.end() :].lstrip(", "))
        raise Question(cause, entry, [without, just_as_typed(read_wish(entry))])


def does_nothing(item: Item, catalogue: Sequence[Item]) -> bool:
    """Whether this is an oddment, which no rule uses."""
    name = item.name.removesuffix(" ammo")
    return not (item.weapon or item.armor or any(each.name == name for each in catalogue))


def _read_used(entry: str, known: Catalogue, guns: list[Item], *, joined: bool) -> Item:
    """An entry with any AV or rounds left, which every answer to a question keeps."""
    rest, state = split_state(entry)
    if state is None or not rest or known.get(entry):
        return _read_entry(entry, known, guns, joined=joined)
    rest = _FIGURES.sub("", entry) if _FIGURES.search(entry) else rest
    wish = read_wish(rest)
    if not (wish.literal or known.get(wish.name) or known.like(wish.name)):
        if state["armor"]:
            cause = f"“{wish.name}” would stop nothing. A GM adds armor with /gear define."
            raise Question(cause, entry, [just_as_typed(read_wish(entry))])
        return _read_entry(entry, known, guns, joined=joined)  # an empty bottle
    with part_of(entry, "", f" ({state[0]})"):
        item = _read_entry(rest, known, guns, joined=joined)
    return used(item, state, entry)


def _read_entry(entry: str, known: Catalogue, guns: list[Item], *, joined: bool) -> Item:
    _check_count_is_clear(entry, known)
    if item := known.get(entry):
        return item
    figures = _FIGURES.search(entry)
    wish = read_wish(entry[: figures.start()] if figures else entry)
    item = known.get(wish.name)
    if not (item or wish.literal):
        name = _SAYS_NOTHING.sub("", wish.name)
        item = known.get(name) or known.of_a_kind(name)
    if item:
        _check_weight(entry, wish, item)
        return replace(item, count=wish.count)
    if not (wish.literal or figures) and (counted := _counted_last(wish, known)):
        return counted
    if figures:
        wish = read_wish(entry)
    if wish.literal:
        return oddment(wish)
    if DAMAGE_DICE.search(wish.name, max(1, wish.name.rfind('"'))):
        return weapon_with_dice(entry, wish, known)
    if ammo := read_ammo(entry, known, guns, joined=joined):
        return ammo
    _check_not_ammo(entry, wish, guns)
    check_not_like_gear(entry, wish, known)
    if wish.name.lower().startswith("same as "):
        raise Refusal("I can't copy another list. Name each thing that you want.")
    if not is_everyday(wish.name, known.knows):
        raise unknown_thing(entry, wish, guns)
    check_weight_is_clear(entry, wish)
    # A pair of pistols is two, but a pair of boots is one thing.
    pair = re.match(r"(?i)(?:a )?(pair of |dual )", entry)
    return oddment(replace(wish, name=pair[1] + wish.name, count=1) if pair else wish)


def _check_not_ammo(entry: str, wish: Wish, guns: list[Item]) -> None:
    """After a gun, a quiver may be its ammo, and so may a can of gas after a flamer."""
    flamers = [gun for gun in guns if gun.weapon and gun.weapon.effect == "flame"]
    fits = guns if _HOLDS_AMMO.search(wish.name) else flamers if _FUEL.search(wish.name) else []
    if fits and fits[-1].weapon and spare_for(fits[-1].weapon):
        unit = "rounds" if _SINGLE_SHOTS.search(wish.name) and wish.count > 1 else "ammo"
        spare = Reading(f"{fits[-1].name} ammo", f"{wish.count}x {fits[-1].name} {unit}")
        raise Question(f"Is “{wish.name}” spare ammo?", entry, [spare, just_as_typed(wish)])


def _counted_last(wish: Wish, known: Catalogue) -> Item | None:
    """As in "Grenade 2" and "flares 4". The 8 of "Shotgun 8" may be its rounds, or an AV."""
    found = _COUNT_LAST.fullmatch(wish.name) if wish.count == 1 and not wish.kg else None
    if found is None:
        return None
    name, count = found[1], int(found[2])
    if item := known.of_a_kind(name):
        sure = not item.armor and (count <= 2 or not item.weapon or item.weapon.blast)
        return replace(item, count=count) if sure else None
    things = (name.endswith("s") or count == 1) and not known.like(name) and is_everyday(name)
    return oddment(Wish(name, count)) if things and not _HOLDS_AMMO.search(name) else None


def _check_count_is_clear(entry: str, known: Catalogue) -> None:
    """A few coins can stay vague, but the rules count grenades and ammo."""
    vague = _VAGUE_COUNT.fullmatch(entry[: limits.NAME])
    if not vague or any(entry.lower() == item.name.lower() for item in known.items):
        return
    what = vague["what"] or vague["plural"]
    counted = known.like(what) if vague["what"] else known.get(what) or known.of_a_kind(what)
    if counted or re.search(rf"(?i)\b{AMMO_WORD}$" if vague["what"] else _MAGAZINES, what):
        counts = vague.group("low", "high") if vague["low"] else ("2", "3", "5", "10")
        readings = [Reading(count, f"{count}x {what}") for count in dict.fromkeys(counts)]
        raise Question(f"How many is “{vague[0]}”?", entry, readings)


def _check_weight(entry: str, wish: Wish, item: Item) -> None:
    """The catalogue's weight stands, but "2 kg of PX" may be a way to count."""
    many = wish.kg / item.kg if wish.kg and item.kg and wish.count == 1 else 1.0
    if item.weapon and item.weapon.blast and many > 1 and many.is_integer():
        readings = [Reading(f"{item.name} ×{n}", f"{n}x {item.name}") for n in (int(many), 1)]
        raise Question(f"One {item.name} weighs {item.kg:g} kg. How many?", entry, readings)
