"""The gear that exists on a server: the book's, and its own."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from bot.game.fight import spoils
from bot.game.sheets import own_conditions, playing
from bot.game.stored import Definition
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight.conditions import Effect
from bot.rules.names import clean_name, find, fold, pick
from bot.rules.reading.attacks import useful, usual_damage, usual_healing
from bot.rules.reading.gear_names import usual_kind
from bot.rules.reading.held import held_weapon
from bot.rules.refusal import Refusal
from bot.rules.sheets.book_gear import ALSO_CALLED, BOOK_GEAR
from bot.rules.sheets.gear import LOCATIONS, Armor, Item, Kg, Location, Weapon, WeaponKind
from bot.rules.sheets.sheet import Sheet

_BOOK = {fold(item.name): item for item in BOOK_GEAR}
_PLACES: dict[str, tuple[Location, ...]] = {fold(place): (place,) for place in LOCATIONS} | {
    "arms": ("left arm", "right arm"),
    "legs": ("left leg", "right leg"),
    "all": LOCATIONS,
}


class Specification(Struct, frozen=True):
    """The figures for home-made gear. Damage makes it a weapon, and an AV makes it armor."""

    kg: Kg = 0
    damage: str | None = None
    kind: WeaponKind | None = None
    ammo: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    spare_kg: Kg | None = None
    burst: Annotated[int, Meta(ge=2, le=10)] | None = None
    effect: str | None = None
    av: Annotated[int, Meta(ge=1, le=limits.AV)] | None = None
    covers: str | None = None
    clumsy: bool | None = None
    heals: str | None = None


async def catalogue(visit: Visit) -> list[Item]:
    """Return all gear. A server's own definition replaces the book's of the same name."""
    defined = await visit.records.every(Definition) if visit.has_game else []
    own = {each.id: each.item for each in defined}
    return list((_BOOK | own).values())


async def weapon_names(visit: Visit) -> list[str]:
    """Return the names of the user's own weapons, the catalogue's, and known aliens'."""
    character = await playing.active(visit)
    items = await catalogue(visit)
    carried = [weapon.name for weapon in character.weapons] if character else []
    items += await spoils.alien_gear(visit)
    return [*carried, *(item.name for item in items if item.weapon)]


async def with_alien_gear(visit: Visit, text: str) -> list[Item]:
    """Return the catalogue, and any alien's weapon or gear that the text names."""
    known = {fold(item.name): item for item in await catalogue(visit)}
    for item in await spoils.alien_gear(visit):
        if fold(item.name) in fold(text):
            known.setdefault(fold(item.name), item)
    return list(known.values())


async def weapon(visit: Visit, name: str, sheet: Sheet | None = None) -> tuple[Weapon, bool | None]:
    """Return the named weapon, and whether the text asks for a burst (None if it doesn't say).

    The sheet's own weapons come first, and then the catalogue's or an alien's.
    """
    character = sheet or await playing.active(visit)
    carried = character.weapons if character else []
    if exact := find(name, carried):
        return exact, None
    items = await catalogue(visit)
    items = items if find(name, items) else await with_alien_gear(visit, name)
    stock = [item.weapon for item in items if item.weapon]
    name = ALSO_CALLED.get(fold(name), name) if not find(name, stock) else name
    weapons = carried + [each for each in stock if not find(each.name, carried)]
    chosen, burst = held_weapon("weapon", name, weapons, "Pick one, or give dice such as 2d10.")
    if burst and chosen.burst == 1:
        raise Refusal(f"The {chosen.name} can't fire a burst.")
    return chosen, burst


async def define(visit: Visit, typed: str, spec: Specification) -> Item:
    visit.need_gm("define gear")
    name = clean_name(typed)
    if re.search("[,;]", name):
        raise Refusal("Gear is asked for in lists, so its name can't have a comma or semicolon.")
    if [spec.damage, spec.av, spec.heals].count(None) < 2:
        raise Refusal("Give damage for a weapon, an av for armor or what it heals: only one.")
    effect = await own_conditions.named(visit, spec.effect) if spec.effect else None
    item = Item(
        name,
        round(spec.kg, 3),
        weapon=_weapon(name, spec, effect),
        armor=_armor(spec),
        heals="" if spec.heals is None else usual_healing(spec.heals),
    )
    visit.records.put(definition(item))
    return item


def definition(item: Item) -> Definition:
    return Definition(id=fold(item.name), name=item.name, item=item)


async def undefine(visit: Visit, name: str) -> Item:
    visit.need_gm("define gear")
    found = pick("gear of this server's own", name, await visit.records.every(Definition))
    visit.records.delete(found)
    return found.item


def _weapon(name: str, spec: Specification, effect: Effect | None = None) -> Weapon | None:
    if spec.damage is None:
        if any(part is not None for part in (spec.kind, spec.ammo, spec.spare_kg, spec.burst)):
            raise Refusal("A weapon needs damage, such as 3d10+5.")
        if spec.effect:
            raise Refusal("A weapon with an effect needs damage, such as 2d10, or 0 for none.")
        return None
    ammo, burst = spec.ammo or 0, spec.burst or 1
    kind = spec.kind or usual_kind(name, ammo=ammo, burst=burst) or "melee"
    spare_kg = round(0.5 if spec.spare_kg is None else spec.spare_kg, 3) if ammo else None
    damage = usual_damage(spec.damage)
    made = useful(Weapon(name, damage, kind, ammo, spare_kg, burst, effect))
    if made.blast and (ammo or made.burst > 1):
        raise Refusal("Grenades and charges are used up, so they have no ammo or burst.")
    if ammo:
        limits.at_most(len(name), limits.NAME - len(" ammo"), "characters in a gun's name")
    return made


def _armor(spec: Specification) -> Armor | None:
    if spec.av is None:
        if spec.covers or spec.clumsy:
            raise Refusal("Armor needs an av, such as 10.")
        return None
    covers: set[Location] = set()
    for place in re.findall(r"(?:(?:left|right)\s*)?\w+", (spec.covers or "torso").lower()):
        if place != "and" and fold(place) not in _PLACES:
            raise Refusal(f"“{place[:30]}” is not a location. Use head, torso, arms, legs or all.")
        covers.update(_PLACES.get(fold(place), ()))
    if not covers:
        raise Refusal("Say what it covers: head, torso, arms, legs or all.")
    return Armor(spec.av, tuple(at for at in LOCATIONS if at in covers), bool(spec.clumsy))
