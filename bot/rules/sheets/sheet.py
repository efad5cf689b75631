"""Sheets: what characters and aliens are, and the figures that follow from their stats."""

from functools import cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from bot.rules import limits
from bot.rules.data import Count, DiscordId, Id, Name, Record
from bot.rules.fight.conditions import Conditions
from bot.rules.sheets.gear import Av, Item, Weapon
from bot.rules.sheets.skills import STATS, Stat

HUMAN_STATS = (2, 10)
ALIEN_STATS = (0, 100)

Side = Literal["party", "aliens", "neutral"]
Health = Literal["unhurt", "hurt", "badly hurt", "down"]
Stats = Annotated[dict[Stat, Annotated[int, Meta(ge=0, le=100)]], Meta(min_length=6)]
Hp = Annotated[int, Meta(ge=0, le=limits.HP)]
FullHp = Annotated[int, Meta(ge=1, le=limits.HP)]
Level = Annotated[int, Meta(ge=1, le=limits.SKILL_LEVEL)]
Skills = Annotated[dict[Name, Level], Meta(max_length=limits.SKILLS)]


class Sheet(Record, frozen=True, kw_only=True):
    id: Id  # outlives a rename, so fights and buttons hold this
    name: Name
    owner: DiscordId
    stats: Stats
    hp: Hp
    max_hp: FullHp
    dead: bool = False
    conditions: Conditions = ()
    had_first_aid: bool = False  # since the last rest
    secret: bool = False  # from all but its owner and GMs
    skills: Skills = {}
    gear: Annotated[tuple[Item, ...], Meta(max_length=limits.ITEMS)] = ()
    concept: Annotated[str, Meta(max_length=limits.CONCEPT)] = ""
    notes: Annotated[str, Meta(max_length=limits.NOTES)] = ""
    portrait: Annotated[str, Meta(max_length=limits.URL)] = ""

    @property
    def only_hp(self) -> bool:
        """Whether this is no real sheet, but only keeps the HP of a plain name in a fight."""
        return False

    @property
    def dies_at_zero(self) -> bool:
        return False

    @property
    def status(self) -> str:
        """A word for the sheet's state: "dead", a condition that makes it helpless, or "awake"."""
        helpless = [each.rule.name for each in self.conditions if each.rule.helpless]
        return "dead" if self.dead else helpless[0] if helpless else "awake"

    @property
    def standing(self) -> bool:
        """Whether the sheet has HP left, and is neither dead nor helpless."""
        helpless = self.conditions and [each for each in self.conditions if each.rule.helpless]
        return self.hp > 0 and not (self.dead or helpless)

    @property
    def health(self) -> Health:
        """The HP as a rough word, which is all that the table learns of a secret sheet's."""
        if self.hp == 0:
            return "down"
        if self.hp == self.max_hp:
            return "unhurt"
        return "hurt" if 2 * self.hp > self.max_hp else "badly hurt"

    @property
    def load(self) -> float:
        return round(sum(item.kg * item.count for item in self.gear), 3)

    @property
    def weapons(self) -> list[Weapon]:
        return [item.weapon for item in self.gear if item.weapon] + [fists(self.stats["STR"])]

    def weapon_called(self, name: str) -> Weapon | None:
        for item in self.gear:
            if item.weapon and item.weapon.name == name:
                return item.weapon
        bare = fists(self.stats["STR"])
        return bare if bare.name == name else None

    def pool(self, stat: Stat, skill: str = "") -> int:
        """Return the number of dice for a roll. Ruling: an untrained skill rolls the stat alone."""
        return self.stats[stat] + self.skills.get(skill, 0)

    def penalty(self, stat: Stat) -> int:
        """Return the difficulty that armor adds to rolls of a stat.

        Ruling: clumsy armor adds 1 to the difficulty once, on every REF pool.
        """
        for item in self.gear:
            if item.worn and item.armor and item.armor.clumsy:
                return int(stat == "REF")
        return 0


class Character(Sheet, frozen=True, kw_only=True):
    kind = "character"

    origin: Literal["rolled", "from paper", "imported"] = "rolled"
    skill_points: Count = 0
    xp_tenths: Annotated[int, Meta(ge=0, le=limits.XP_TENTHS)] = 0
    # These four wait for a GM's wrap-up, so that they can't be farmed.
    botches: Count = 0
    kills: Count = 0
    kill_tenths: Count = 0
    rescue_tenths: Count = 0  # for people saved, whom a wrap-up left unticked
    intensive_care: bool = False


class Alien(Sheet, frozen=True, kw_only=True):
    kind = "alien"

    secret: bool = True
    attacks: Annotated[tuple[Weapon, ...], Meta(max_length=limits.ATTACKS)] = ()
    hide: Av = 0
    immune: Annotated[
        tuple[Name, ...], Meta(max_length=limits.CONDITIONS_AT_ONCE)
    ] = ()  # to effects
    side: Side = "aliens"  # that its copies join
    by_gm: bool = False  # so it may take the place of a ready-made alien for other GMs

    @property
    def dies_at_zero(self) -> bool:
        return not self.only_hp

    @property
    def weapons(self) -> list[Weapon]:
        return [*self.attacks, *super().weapons]

    def weapon_called(self, name: str) -> Weapon | None:
        for attack in self.attacks:
            if attack.name == name:
                return attack
        return super().weapon_called(name)


class Spawn(Alien, frozen=True, kw_only=True):
    """One copy of an alien, which lasts as long as its fight."""

    kind = "spawn"

    plain_name: bool = False

    @property
    def only_hp(self) -> bool:
        return self.plain_name


def hp_for_a_name(key: str, name: str, owner: str, hp: int) -> Spawn:
    """Return a sheet that keeps the HP of a plain name, and has nothing else."""
    stats: Stats = dict.fromkeys(STATS, 0)
    return Spawn(id=key, name=name, owner=owner, stats=stats, hp=hp, max_hp=hp, plain_name=True)


S = TypeVar("S", bound=Sheet)


def max_load(stats: Stats) -> int:
    return stats["STR"] * 10


def throw_range(stats: Stats) -> int:
    return stats["STR"] + stats["REF"]


@cache
def fists(strength: int) -> Weapon:
    return Weapon("Fists", f"{max(1, strength // 4)}d10", "melee")
