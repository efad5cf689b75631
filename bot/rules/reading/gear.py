"""A list of gear, such as "smg with 2 mags, flak jacket (AV 8), frying pan as club, 200 dollars".

    list    = entry {divider entry}
    divider = "," | ";" | "/" | "and" | "with" | "+" | a new line | a bullet
    entry   = [label ":"] (thing ["(" ammo ")"] | ammo | remark)
    thing   = [count] name ["x" count] ["as" item] {figure}      in things.py
    ammo    = [count] ["spare"] [gun] unit ["for" gun] ["each"]  in ammo.py
    remark  = ("no" | "without" | "if" | "total") {word}

Nothing inside brackets or quotes divides a list, and a figure after a comma stays with its thing.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from bot.rules import limits
from bot.rules.names import find
from bot.rules.numbers import LIST_COMMA, NUMBER
from bot.rules.reading.ammo import COUNTED, Armory, Joint, ListPart, as_gun, may_be_ammo
from bot.rules.reading.attacks import DICE_IN_TEXT, THROW
from bot.rules.reading.gear_names import Catalogue
from bot.rules.reading.gear_tables import without_tables
from bot.rules.reading.held import words_of
from bot.rules.reading.things import (
    AMMO,
    COUNT_FIRST,
    LONGEST_ENTRY,
    SPARE,
    STATE,
    is_only_figures,
    item_in,
    read_things,
    read_wish,
)
from bot.rules.reading.words import caseless, divided, masked, part_of, plain_text
from bot.rules.refusal import Question, Refusal
from bot.rules.sheets.gear import Item

MOST_ENTRIES = 25
_LONGEST_LIST = 10_000  # characters

# A comma in a number divides nothing, and nor does the slash of 6/8 or the + of 3d10 + 5.
_COMMA = caseless(
    rf"{LIST_COMMA}|[;\n|•]"
    "|[\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]+"  # emoji serve as bullets
    r"|(?:(?<=[a-z]{3})|(?<=[\d\0])|(?<=mg|px))[.!?]+ "  # but not the stop of "Dr. Pepper"
    r"|(?<!\bw)(?<!\bn)(?<!\d)(?<!\d )/|(?<=[\d ])/(?! ?\d)"
)
_JOINT = caseless(
    r"(?<!hundred)(?<!thousand)(?<!illion) and | (?:&|plus) "
    r"|(?:^| )(?:each )?(?:with |w |w/(?!o\b))"
    rf"|(?<!ref )\+(?! ?(?=\d){THROW}| ?\d+(?:$| ?[(·\0]| (?:melee|ranged|thrown|burst)))"
)
_LABEL = re.compile(r"(?P<label>[^\W\d][^:]{0,30}?)(?:: ?| - )(?P<rest>.*)")
_HEADING = caseless(r"gear|equipment|inventory|items|kit|weapons?|armou?r|other|misc")
_AMMO_HEADING = caseless(rf"(?:{SPARE} )?{AMMO}")
_GUN_AND_NUMBER = caseless(rf"(?:(\d+)x? )?(.+?)(?:[ :(x×-]+(\d+)(?: ({AMMO}))?\)?)?")
_REMARK = caseless(r"(?:no|without|w/o|if|total|none|nothing|n/a|etc|tbd)(?![\w-])(.*)|\W*")
# "I Ching coins" is a name, so a bare "I" opens a request only before a word in lower case.
_COURTESY = caseless(
    r"^(?:(?:and|also|plus|(?:can i|could i|i'\w+|i would|i will) [a-z]+"
    rf"|(?-i:I [a-z]+)|i (?:want|need|have|[a-z]+(?= (?:{NUMBER}|an?) ))) )+"
    r"|(?:^| )(?:please|thanks)\b|[ .!?]+$"
)
_ONLY_A_COUNT = caseless(rf"(?P<count>{NUMBER})(?P<spare> {SPARE}s?)?(?P<gun> for .+)?")
_IN_BRACKETS = re.compile(r"(?<=\S) ?[(\[]([^()\[\]]*)[)\]]")
_BETWEEN_ASIDES = caseless(rf"{LIST_COMMA}|; |(?<!d10)\+|\bwith |w/| and ")


class BadEntry(Refusal):
    """A refusal of one entry. A pasted sheet goes on with the `rest` of the list."""

    def __init__(self, cause: str, entry: str, rest: str) -> None:
        super().__init__(f"“{entry[:40]}”: {cause}")
        self.cause, self.entry, self.rest = cause, entry, rest


class GearList(NamedTuple):
    """A list's items, and the words of it that they don't show."""

    items: list[Item]
    remarks: list[str]  # parts that ask for nothing
    renamed: dict[str, str]  # an entry that lost words, such as "combat knife", and its item's name


def read_gear(text: str, catalogue: Sequence[Item], held: Sequence[Item] = ()) -> list[Item]:
    return read_list(text, catalogue, held).items


def read_list(text: str, catalogue: Sequence[Item], held: Sequence[Item] = ()) -> GearList:
    """Read a list of gear. Its ammo may be for a gun that is already `held`."""
    known = Catalogue(catalogue)
    entries, remarks = _entries(text, known)
    if not entries:
        cause = f"“{remarks[0][:40]}” is a remark, unless it is in quotes. " if remarks else ""
        raise Refusal(f"{cause}List the gear, like this: smg, 2 spare smg ammo, flak jacket")
    # The remarks go along, so that they are still there once a question is answered.
    parts = [*entries, *map(ListPart, remarks)]
    items: list[list[Item]] = []
    for at, (entry, _) in enumerate(entries):
        with _reading(text, parts, at):
            items.append([] if may_be_ammo(entry, known) else read_things(entry, known))
    armory = Armory(entries, items, known, held)
    for at in armory.places:
        with _reading(text, parts, at):
            is_ammo = armory.is_ammo(at)
            items[at] = armory.read(at) if is_ammo else read_things(entries[at].text, known)
    names = {item.name for item in catalogue}
    renamed = {
        entry: some[0].name
        for (entry, _), some in zip(entries, items, strict=True)
        if len(some) == 1 and some[0].name in names and _loses_words(entry, some[0])
    }
    return GearList([item for some in items for item in some], remarks, renamed)


def _loses_words(entry: str, item: Item) -> bool:
    """Whether an entry has words besides the item's name, count, weight, rounds and AV."""
    if find(entry, [item]):
        return False
    said = words_of(STATE.sub("", read_wish(entry).name)) - words_of(item.name)
    return any(re.search(r"[^\W\d]", word) for word in said)


def apart_from_remarks(text: str, catalogue: Sequence[Item]) -> tuple[str, list[str]]:
    """Return a list without its remarks, and the remarks, for showing: one may really be a name."""
    entries, remarks = _entries(text, Catalogue(catalogue))
    if remarks or not entries:
        text = "".join(entry.joint + entry.text for entry in entries)
    return text.strip(" ,"), remarks


@contextmanager
def _reading(typed: str, entries: list[ListPart], at: int) -> Iterator[None]:
    """Make a question or a refusal about one entry into one about the whole list."""
    parts = [entry.joint + entry.text for entry in entries]
    before, after = "".join(parts[:at]), "".join(parts[at + 1 :])
    try:
        with part_of(typed, (before + entries[at].joint).removeprefix(", "), after):
            yield
    except Question:
        raise
    except Refusal as refusal:
        raise BadEntry(str(refusal), entries[at].text, before + after) from None


def starts_with_gear(text: str, known: Catalogue) -> bool:
    """Whether a text opens with counted ammo or an item of the catalogue, and so is no prose."""
    try:
        first = _entries(text, known)[0][0].text
        name = read_wish(first).name
    except (Refusal, IndexError):
        return False
    if may_be_ammo(first, known):
        return bool(re.search(r"\d", first))
    named = item_in(name.rpartition(" as ")[2], known)
    # One word may come first, as in "combat knife", but not in "Hates knives".
    opens = named and len(named.before.split()) <= (0 if named.plural else 1)
    return bool(opens) and text.startswith(first[:3])


def _entries(text: str, known: Catalogue) -> tuple[list[ListPart], list[str]]:
    """Divide a list into its entries and its remarks. Labels and a bare "none" are neither."""
    entries: list[ListPart] = []
    remarks: list[str] = []
    ammo_heading = ""
    for part, joint in _parts(text, known):
        said, ammo_heading = _unlabelled(_COURTESY.sub("", part).strip(), ammo_heading, known)
        if (remark := _REMARK.fullmatch(said)) and not known.called(said):
            remarks += [said] if remark[1] else []
            continue
        said = _with_its_unit(said, joint, entries)
        if entries and _goes_on(entries[-1].text, said):
            entries[-1] = entries[-1]._replace(text=f"{entries[-1].text}, {said}")
        else:
            thing, *ammo = _apart_from_its_ammo(said, known)
            entries += (
                ListPart(thing, joint if entries else ", "),
                *(ListPart(a, " with ") for a in ammo),
            )
        limits.at_most(len(entries[-1].text), LONGEST_ENTRY, "characters in one entry")
        limits.at_most(len(entries), MOST_ENTRIES, "kinds of gear in one list")
    return entries, remarks


def _parts(text: str, known: Catalogue) -> Iterator[ListPart]:
    """Yield the texts between a list's dividers. An item's own name may hold an "and"."""
    limits.at_most(len(text), _LONGEST_LIST, "characters in one list")
    plain = plain_text("\n".join(without_tables(text.splitlines())))
    pieces = [piece for _, piece in divided(plain, _COMMA)]
    limits.at_most(len(pieces) - 1, limits.LIST_CUTS, "commas and lines in one list")
    for piece in pieces:
        limits.at_most(len(piece), 3 * LONGEST_ENTRY, "characters between commas")
        whole = known.called(COUNT_FIRST.sub("", piece, 1))
        for cut, part in [("", piece)] if whole else divided(piece, _JOINT):
            limits.at_most(len(part), LONGEST_ENTRY, "characters in one entry")
            word = cut.strip().lower()
            joint: Joint = " and " if word in ("and", "&", "plus") else " with " if word else ", "
            yield ListPart(f"{part} each" if word.startswith("each") else part, joint)


def _unlabelled(said: str, ammo_heading: str, known: Catalogue) -> tuple[str, str]:
    """Return an entry without its label, and any heading such as "Spare mags" still in force."""
    while found := _LABEL.fullmatch(masked(said, brackets=True)):
        label, rest = said[: found.end("label")], said[found.start("rest") :]
        is_ammo = _AMMO_HEADING.fullmatch(label)
        if (
            known.called(said)
            or is_only_figures(rest)
            or not (is_ammo or _is_label(label, rest, known))
        ):
            break
        said, ammo_heading = rest, label if is_ammo else ""
    if not (ammo_heading and said) or COUNTED.match(said):
        return said, ammo_heading
    # Under that heading, a gun with a number stands for its ammo.
    found = _GUN_AND_NUMBER.fullmatch(said)
    if found and (count := found[1] or found[3]) and as_gun(found[2], known):
        return f"{count} {found[2]} {found[4] or ammo_heading}", ammo_heading
    return said, ""


def _is_label(label: str, rest: str, known: Catalogue) -> bool:
    """Whether the words before a colon or a dash only say what follows, as "Sidearm:" does."""
    if any(known.within(label)):
        # "Grenades: 2 HE" is a label, and "Pistol: Glock 17" isn't.
        named = item_in(label, known)
        return bool(
            named
            and named.plural
            and re.match(r"$|\d+x? [^\W\d]", rest)
            and not COUNTED.match(rest)
        )
    if not rest or _HEADING.fullmatch(label):
        return True
    if may_be_ammo(label, known):
        return False
    name = read_wish(rest).name
    is_arms = may_be_ammo(rest, known) or as_gun(name, known)
    return bool(item_in(name, known) or (is_arms and not as_gun(label, known)))


def _with_its_unit(said: str, joint: Joint, entries: list[ListPart]) -> str:
    """Give the 2 of "rifle with 3 mags, pistol with 2" the last unit that was named."""
    found = _ONLY_A_COUNT.fullmatch(said)
    if not (found and entries and (joint == " with " or found["gun"] or found["spare"])):
        return said
    units = re.findall(rf"(?i)\b{AMMO}\b", " ".join(entry.text for entry in entries))
    unit = "spare ammo" if found["spare"] else units[-1] if units else "ammo"
    return f"{found['count']} {unit}{found['gun'] or ''}"


def _goes_on(before: str, said: str) -> bool:
    """Whether a text only goes on with the entry before, as in "anvil, 20 kg"."""
    has_dice = bool(DICE_IN_TEXT.search(before))
    return said.lower().startswith("as ") or is_only_figures(said, after_dice=has_dice)


def _apart_from_its_ammo(said: str, known: Catalogue) -> list[str]:
    """Divide "rifle (scoped, 2 mags)" or "rifle - 2 mags" into the thing, and then its ammo."""
    opening = re.split(r"[(\[:]| - |(?<=[^\dx×]) \d", masked(said))[0].strip()
    if known.called(said) or may_be_ammo(opening, known):
        return [said]
    ammo: list[str] = []
    for aside in reversed(list(_IN_BRACKETS.finditer(masked(said)))):
        parts = [part.strip() for part in _BETWEEN_ASIDES.split(said[slice(*aside.span(1))])]
        parts = [re.sub(rf"(?i)^({NUMBER} {SPARE})s?$", r"\1 ammo", part) for part in parts]
        counted = [
            part
            for part in parts
            if re.search(rf"(?i)\d|\b{NUMBER}|^(?:an? )?(?:spare|extra)", part)
        ]
        if found := [part for part in counted if may_be_ammo(part, known)]:
            kept = ", ".join(part for part in parts if part and part not in found)
            said = said[: aside.start()] + (f" ({kept})" if kept else "") + said[aside.end() :]
            ammo[:0] = found
    last = COUNTED.search(masked(said, brackets=True), 1)
    thing = said[: last.start()].rstrip(" :,-") if last else ""
    if last and re.search(r"[^\W\d]\w", thing) and may_be_ammo(said[last.start() :], known):
        wish = read_wish(thing)
        # The 17 of "2 Glock 17 mags" is no count, and a card's "· 15 ammo" is no spare.
        if not thing.endswith("·") and (not wish.opening or item_in(wish.name, known)):
            return [thing, said[last.start() :], *ammo]
    return [said, *ammo]
