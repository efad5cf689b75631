"""What a weapon, a piece of armor and a carried item are."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta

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


class Weapon(Data, frozen=True):
    name: Name
    damage: Annotated[str, Meta(max_length=limits.NAME)]
    kind: WeaponKind
    ammo: Ammo = 0  # in a full magazine; 0 needs none
    spare_kg: Kg | None = None  # None can't be reloaded
    burst: Annotated[int, Meta(ge=1, le=10)] = 1
    effect: Effect | None = None

    def __post_init__(self) -> None:
        check_effect(self.effect)

    @property
    def gives(self) -> ConditionRule | None:
        return rule_of(self.effect) if self.effect else None

    @property
    def blast(self) -> bool:
        """Catches everyone the attacker names, and is used up."""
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


class Item(Data, frozen=True):
    """Carries its own definition, so a sheet is whole without the server's catalogue."""

    name: Name
    kg: Kg = 0
    count: Annotated[int, Meta(ge=1, le=limits.ITEM_COUNT)] = 1
    weapon: Weapon | None = None
    fired: Ammo = 0  # from the magazine that is in it
    armor: Armor | None = None
    wear: Av = 0
    worn: bool = False

    @property
    def loaded(self) -> int:
        return self.weapon.ammo - self.fired if self.weapon else 0

    @property
    def av(self) -> int:
        return self.armor.av - self.wear if self.armor else 0


def spare_name(weapon: Weapon) -> str:
    """A gun that is numbered, as Laser (2) is, takes the same ammo as its namesake."""
    return re.sub(r" \(\d+\)$", "", weapon.name) + " ammo"


def spare_for(weapon: Weapon) -> Item | None:
    return None if weapon.spare_kg is None else Item(spare_name(weapon), weapon.spare_kg)
