"""What a weapon, a piece of armor and a carried item are."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.data import Data, Name
from bot.rules.fight.conditions import CONDITIONS, ConditionRule, Effect, check_effect, rule_of

Location = Literal["head", "left arm", "right arm", "left leg", "right leg", "torso"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
WeaponKind = Literal["melee", "ranged", "spray", "thrown", "charge"]
EFFECTS = CONDITIONS.keys()
NO_DAMAGE = "0"

Kg = Annotated[float, Meta(ge=0, le=10_000)]
Av = Annotated[int, Meta(ge=0, le=limits.AV)]
Ammo = Annotated[int, Meta(ge=0, le=1_000)]
# The name of the catalogue's item whose figures something has taken, as a frying pan may a Club's.
CountsAs = Annotated[str, Meta(max_length=limits.NAME)]
MOST_COINS = 10**9  # of an oddment that weighs nothing


class Weapon(Data, frozen=True):
    name: Name
    damage: Annotated[str, Meta(max_length=limits.NAME)]
    kind: WeaponKind
    ammo: Ammo = 0  # in a full magazine; 0 needs none
    spare_kg: Kg | None = None  # None can't be reloaded
    burst: Annotated[int, Meta(ge=1, le=10)] = 1
    effect: Effect | None = None
    counts_as: CountsAs = ""

    def __post_init__(self) -> None:
        check_effect(self.effect)

    @property
    def gives(self) -> ConditionRule | None:
        """The condition that a hit gives, if any."""
        return rule_of(self.effect) if self.effect else None

    @property
    def blast(self) -> bool:
        """Whether the weapon catches everyone the attacker names, and is used up."""
        return self.kind in ("thrown", "charge")

    @property
    def one_use(self) -> bool:
        return self.blast or self.ammo == 1

    @property
    def ranged(self) -> bool:
        return self.kind in ("ranged", "thrown")


class Armor(Data, frozen=True):
    av: Av
    covers: Annotated[tuple[Location, ...], Meta(min_length=1, max_length=6)]
    clumsy: bool = False  # REF rolls at +1 difficulty
    counts_as: CountsAs = ""


class Item(Data, frozen=True):
    """A thing on a sheet, or a stack of them.

    It carries its own definition, so a sheet is whole without the server's catalogue.
    """

    name: Name
    kg: Kg = 0
    count: Annotated[int, Meta(ge=1, le=MOST_COINS)] = 1
    weapon: Weapon | None = None
    fired: Ammo = 0  # from the magazine that is in it
    armor: Armor | None = None
    wear: Av = 0
    worn: bool = False
    heals: Annotated[str, Meta(max_length=limits.NAME)] = ""  # dice, when first aid uses it up

    @property
    def loaded(self) -> int:
        return self.weapon.ammo - self.fired if self.weapon else 0

    @property
    def av(self) -> int:
        return self.armor.av - self.wear if self.armor else 0

    @property
    def most(self) -> int:
        """The limit on its count, which is far higher for such things as money."""
        return limits.ITEM_COUNT if self.kg or self.weapon or self.armor else MOST_COINS

    @property
    def counts_as(self) -> str:
        figures = self.weapon or self.armor
        return figures.counts_as if figures else ""

    @property
    def when_new(self) -> int:
        """A full gun's rounds, or new armor's AV. For anything else, 0."""
        return self.armor.av if self.armor else self.weapon.ammo if self.weapon else 0

    def with_left(self, left: int) -> "Item":
        """Return the gun with so many rounds in it, or the armor with so much AV."""
        lost = self.when_new - left
        return replace(self, wear=lost) if self.armor else replace(self, fired=lost)

    def times(self, count: int) -> "Item":
        """Return the item with its count set to `count`, or refuse one out of range."""
        return replace(self, count=limits.within("The number of an item", count, 1, self.most))


def unnumbered(name: str) -> str:
    """Return the name without the number that tells namesakes apart, as in Laser (2)."""
    return re.sub(r" \(\d+\)$", "", name)


def spare_name(weapon: Weapon) -> str:
    """Return the name of a gun's ammo, shared with its namesakes and with what it counts as."""
    return f"{unnumbered(weapon.counts_as or weapon.name)} ammo"[: limits.NAME]


def spare_for(weapon: Weapon) -> Item | None:
    """Return one spare magazine for a weapon, or None if it can't be reloaded."""
    return None if weapon.spare_kg is None else Item(spare_name(weapon), weapon.spare_kg)


def counting_as(model: Item, name: str) -> Item:
    """Return a weapon or piece of armor with the figures of `model`, under another name."""
    weapon = model.weapon and replace(model.weapon, name=name, counts_as=model.name)
    armor = model.armor and replace(model.armor, counts_as=model.name)
    return replace(model, name=name, weapon=weapon, armor=armor)


def is_oddment(item: Item, catalogue: Iterable[Item]) -> bool:
    """Whether no rule uses the item: it has no figures, is no ammo, and isn't in the catalogue."""
    if item.weapon or item.armor or item.heals:
        return False
    return not any(
        item.name == each.name
        or (each.weapon and spare_for(each.weapon) and item.name == spare_name(each.weapon))
        for each in catalogue
    )
