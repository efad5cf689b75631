"""Carrying, wearing, firing and reloading."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.names import find, fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import Item, Weapon, spare_name, unnumbered
from bot.rules.sheets.sheet import S, Sheet, max_load


def swap(sheet: S, old: Item, new: Item | None) -> S:
    """Return the sheet with one item replaced, or removed if `new` is None."""
    gear = [new if item is old else item for item in sheet.gear]
    return replace(sheet, gear=tuple(filter(None, gear)))


def check_load(sheet: S) -> S:
    """Return the sheet, or refuse if it carries more than it can."""
    if sheet.load > max_load(sheet.stats):
        raise Refusal(
            f"That would put {sheet.load:g} kg on {sheet.name}, who can carry "
            f"{max_load(sheet.stats)} kg. Leave something out, or /gear drop first."
        )
    return sheet


def receive(sheet: S, items: Iterable[Item]) -> S:
    """Add items to a sheet, or refuse if they are too heavy."""
    return check_load(stow(sheet, items)[0])


def stow(sheet: S, items: Iterable[Item], *, new: bool = True) -> tuple[S, list[Item]]:
    """Return the sheet with these added, whatever they weigh, and the items as they arrived.

    Ruling: nothing that is held is ever lost, so a namesake with other figures is numbered. New
    armor goes straight on. Of several pieces of one name the best is worn, and the rest are spares.
    """
    arrived: list[Item] = []
    for item in items:
        for piece in [replace(item, count=1)] * item.count if item.armor else [item]:
            sheet, added = _add(sheet, replace(piece, worn=False))
            if piece.armor:
                sheet = _wearing_the_best(sheet, added, put_on=new or piece.worn)
            arrived.append(added)
            limits.at_most(len(sheet.gear), limits.ITEMS, "kinds of item on a sheet")
    worn = {item.name for item in sheet.gear if item.worn}
    return sheet, [replace(item, worn=item.name in worn) for item in arrived]


def _wearing_the_best(sheet: S, added: Item, *, put_on: bool) -> S:
    """Put on the best of a new piece and its namesakes, if any of them is to be worn."""
    name = fold(unnumbered(added.name))
    namesakes = [each for each in sheet.gear if each.armor and fold(unnumbered(each.name)) == name]
    if not (put_on or any(each.worn for each in namesakes)):
        return sheet
    best = max(namesakes, key=lambda each: (each.av, each.worn))
    for each in namesakes:
        if each.worn != (each is best):
            sheet = swap(sheet, each, replace(each, worn=each is best))
    return sheet


def _add(sheet: S, item: Item) -> tuple[S, Item]:
    """Stack an item or add it under a free name. Return the sheet, and the item as it arrived."""
    named, number = item, 1
    while held := find(named.name, sheet.gear):
        if _is_more_of(held, named):
            limits.at_most(held.count + item.count, held.most, "of one item")
            more = replace(held, count=held.count + item.count)
            return swap(sheet, held, more), replace(held, count=item.count, fired=item.fired)
        number += 1
        stem = unnumbered(item.name) if item.armor else item.name
        name = f"{stem[: limits.NAME - 11]} ({number})"
        weapon = replace(item.weapon, name=name) if item.weapon else None
        named = replace(item, name=name, weapon=weapon)
    return replace(sheet, gear=(*sheet.gear, named)), named


def _is_more_of(held: Item, item: Item) -> bool:
    # A stack has one round count, so a gun with another is kept apart.
    if held.armor or item.armor or item.fired not in (0, held.fired):
        return False
    weapon = replace(item.weapon, name=held.name) if item.weapon else None
    # A bare name means more of the same, even if it has since left the catalogue.
    figures = item.kg, weapon, item.heals
    return not any(figures) or figures == (held.kg, held.weapon, held.heals)


def drop(sheet: S, item: Item, count: int) -> S:
    if count > item.count:
        raise Refusal(f"{sheet.name} has only {item.count} of those.")
    left = item.count - count
    return swap(sheet, item, replace(item, count=left) if left else None)


def wear(sheet: S, item: Item, *, worn: bool) -> S:
    if not item.armor:
        raise Refusal(f"{item.name} isn't armor, so there is no wearing it.")
    if item.worn == worn:
        raise Refusal(f"{sheet.name} {'is already' if worn else 'is not'} wearing {item.name}.")
    return swap(sheet, item, replace(item, worn=worn))


def carried(sheet: Sheet, weapon: Weapon) -> Item | None:
    """Return the item that is this weapon, or None for fists and an alien's own attacks.

    Those never run out.
    """
    for item in sheet.gear:
        if item.weapon == weapon:
            return item
    return None


def is_empty(sheet: Sheet, weapon: Weapon) -> bool:
    item = carried(sheet, weapon) if weapon.ammo else None
    return item is not None and item.loaded == 0


def fire(sheet: S, weapon: Weapon, shots: int) -> tuple[S, int]:
    """Spend what an attack uses, and return the sheet and the number of shots fired.

    Ruling: a short magazine fires what it has.
    """
    item = carried(sheet, weapon)
    if item is None or not (weapon.ammo or weapon.blast):
        return sheet, shots
    if weapon.blast:
        return drop(sheet, item, 1), 1
    if item.loaded == 0:
        raise Refusal(f"The {item.name} is empty. Reload, or pick another weapon.")
    shots = min(shots, item.loaded)
    if shots == item.loaded and weapon.spare_kg is None:
        # Ruling: what can't be reloaded is thrown away, and the next one is full.
        fresh = replace(item, fired=0)
        return drop(swap(sheet, item, fresh), fresh, 1), shots
    return swap(sheet, item, replace(item, fired=item.fired + shots)), shots


def spares(sheet: Sheet, weapon: Weapon) -> Item | None:
    return find(spare_name(weapon), sheet.gear) if weapon.spare_kg is not None else None


def reloadable(sheet: Sheet) -> list[Item]:
    """Return the guns that have been fired and have a spare magazine, emptiest first."""
    guns = [i for i in sheet.gear if i.fired and i.weapon and spares(sheet, i.weapon)]
    return sorted(guns, key=lambda gun: gun.loaded)


def reload(sheet: S, gun: Item) -> S:
    """Fill a gun from a spare. Ruling: the old magazine goes, with whatever was left in it."""
    if not gun.weapon or gun.weapon.spare_kg is None:
        raise Refusal(f"The {gun.name} can't be reloaded.")
    if not gun.fired:
        raise Refusal(f"The {gun.name} is already full.")
    spare = spares(sheet, gun.weapon)
    if spare is None:
        raise Refusal(f"There is no spare {gun.name} ammo. Ask for some with /gear request.")
    return drop(swap(sheet, gun, replace(gun, fired=0)), spare, 1)
