"""Finding something on a sheet, as people type it or as a card prints it."""

import re
from collections.abc import Sequence

from bot.rules import limits
from bot.rules.names import N, find, unknown, unquoted
from bot.rules.reading.gear_names import gear_key, singular
from bot.rules.reading.things import exactly, read_wish
from bot.rules.reading.words import part_of, plain_text
from bot.rules.refusal import Question, Reading
from bot.rules.sheets.book_gear import ALSO_CALLED
from bot.rules.sheets.gear import MOST_COINS, Item, Weapon

_MODE = re.compile(
    r"(?i)[ ,(]*\b(?:(?P<burst>burst(?: fire)?|full auto|auto)|single(?: shot)?)\b(?: \d+)?\)?"
)
_COUNT_AFTER = re.compile(r"(?: ?\(|: ?| - )(\d{1,9})\)?$")
_SAME = {
    **dict.fromkeys(("mag", "magazine", "clip", "ammunition"), "ammo"),
    **dict.fromkeys(("punch", "unarmed"), "fist"),
    "armour": "armor",
}


def held_item(
    what: str, typed: str, gear: Sequence[Item], fix: str = ""
) -> tuple[Item, int | None]:
    """Return the item, and how many if the text says, as "Pistol ×2" and "2 grenades" do."""
    if exact := find(unquoted(typed) or typed, gear):
        return exact, None
    wish = read_wish(plain_text(typed).partition(" · ")[0])
    name, count = wish.name, wish.count
    if count is None and not find(name, gear) and (last := _COUNT_AFTER.search(name)):
        name, count = name[: last.start()], int(last[1])
    if count is not None:
        limits.within("The number of an item", count, 1, MOST_COINS)
    with part_of(typed, f"{count}x " if count else "", ""):
        return _fit(what, name, gear, fix), count


def held_weapon(
    what: str, typed: str, weapons: Sequence[Weapon], fix: str = ""
) -> tuple[Weapon, bool | None]:
    """Return the weapon, and whether to fire a burst if the text says, as "SMG burst" does."""
    # An alien's own attack may differ from an item only in its case, so the very name comes first.
    exact = next((weapon for weapon in weapons if weapon.name == typed), None)
    if exact := exact or find(unquoted(typed) or typed, weapons):
        return exact, None
    text = plain_text(typed).partition(" · ")[0][:200]
    mode = _MODE.search(text)
    name = read_wish(_MODE.sub("", text).strip() or text).name
    with part_of(typed, "", f" {mode[0].strip(' ,()')}" if mode else ""):
        return _fit(what, name, weapons, fix), bool(mode["burst"]) if mode else None


def _fit(what: str, name: str, things: Sequence[N], fix: str) -> N:
    """Return the thing that a name means, or ask which, or refuse.

    Some of a name's words will do, if they fit one thing and say what it is.
    """
    name = unquoted(name) or name
    # A card prints "frying pan as Club".
    if exact := find(name, things) or find(name.rpartition(" as ")[0], things):
        return exact
    words = words_of(name)
    fits = [thing for thing in things if words and words <= words_of(thing.name)]
    fits = fits or list(filter(None, [find(ALSO_CALLED.get(singular(gear_key(name)), ""), things)]))
    # "pistol" says what a Laser Pistol is, but not what Pistol ammo is.
    sure = [
        thing for thing in fits if _noun(thing.name) in words or not words & words_of(thing.name)
    ]
    if len(sure) == 1:
        return sure[0]
    if not fits:
        raise unknown(what, name, (thing.name for thing in things), fix)
    names = list(dict.fromkeys(thing.name for thing in sure or fits))[:5]
    readings = [Reading(each, exactly(each)) for each in names]
    raise Question(f"By “{name}”, do you mean {' or '.join(names)}?", name, readings)


def words_of(name: str) -> set[str]:
    """Return the words of a name, in the form in which they are compared."""
    keys = (singular(gear_key(word)) for word in re.findall(r"[\w'-]+", name))
    return {_SAME.get(key, key) for key in keys}


def _noun(name: str) -> str:
    """Return the last word of a name before any bracket, which says what the thing is."""
    last = re.findall(r"[\w'-]+", name.partition("(")[0])[-1:]
    return "".join(words_of("".join(last)))
