"""Servers to measure on, as files for /campaign import."""

from itertools import product
from typing import NamedTuple

from msgspec.structs import asdict, replace

from bot.game.campaign.transfer.format import (
    VERSION,
    Campaign,
    SavedChoice,
    SavedFight,
    SavedMacro,
    SavedSettings,
    readable,
)
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.fight.conditions import Condition, ConditionRule
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.gear import Item, Weapon
from bot.rules.sheets.sheet import Spawn
from tests.support import character

KIT = "smg, 9 smg mags, knife, grenade, flak jacket, steel helmet, extinguisher"
SKILLS = {"Shooting": 4, "Melee": 2, "Drive": 3, "Stealth": 1, "Medical": 2}
GREY = READY_MADE[1]
BATTLE, CAMP = 11, 12  # channels
HERO, SCOUT = 200, 300  # the first player in each


class Size(NamedTuple):
    party: int
    fighters: int


SMALL, LARGE = Size(2, 4), Size(25, 99)
RULES = [
    ConditionRule(f"{how} {what}", dice=1)
    for how, what in product(
        "Very Oddly Badly Mildly Half Newly Twice Barely Madly".split(),
        "Slimed Dazed Frozen Soaked Glowing Itchy Tangled Rattled Inspired Dizzy Sticky".split(),
    )
]


def file_of(server, **sections):
    settings = SavedSettings(rules=HouseRules(luck_minutes=0))
    return readable(
        Campaign(
            format="alien-attack",
            version=VERSION,
            server=str(server),
            settings=settings,
            **sections,
        )
    )


def _side(sheet):
    return "aliens" if sheet.secret else "party"


def _fight(sheets, due_at, channel=5, **fields):
    combatants = tuple(
        Combatant(str(channel), n, s.name, s.owner, due_at(n), s.id, _side(s), s.secret, **fields)
        for n, s in enumerate(sheets, 1)
    )
    spawns = tuple(sheet for sheet in sheets if isinstance(sheet, Spawn))
    return SavedFight(
        Countdown(str(channel), "1", 0, 1, len(sheets), ("party", "aliens")), combatants, spawns
    )


def _spawns(alien, count, hp):
    return [
        replace(
            Spawn(**asdict(alien)),
            id=f"{alien.name.lower()}{n}",
            name=f"{alien.name} {n}",
            owner="1",
            hp=hp,
            max_hp=hp,
        )
        for n in range(1, count + 1)
    ]


def _afflicted(sheets):
    """One or two conditions each, and poison for every tenth. There is room for one more each."""

    def conditions(n):
        effects = RULES[n % 90 :][: 1 + bool(n % 4)] + ["poisoned"] * (n % 10 == 9)
        return tuple(Condition(effect, lasting=True) for effect in effects)

    return [replace(sheet, conditions=conditions(n)) for n, sheet in enumerate(sheets)]


def _party(name, first_player, count, hp):
    sheet = character(name, "pistol, 9 pistol mags, knife, flak jacket", hp=hp, skills=SKILLS)
    return [
        replace(sheet, id=f"{name.lower()}{n}", name=f"{name} {n}", owner=str(first_player + n))
        for n in range(count)
    ]


def _battle(fighters):
    """All have orders, and the first is due. The last has surrendered."""
    fight = _fight(fighters, lambda n: 1 if n == 1 else 2 + n % 10, BATTLE, orders="the end")
    *others, last = fight.combatants
    spared = replace(last, side="neutral", left="aliens", orders=None)
    return replace(fight, combatants=(*others, spared))


def _drones(count):
    """Their attack calls for no save, which would cut a run short. Each has its own loot."""
    drone = replace(GREY, name="Drone", attacks=(Weapon("Claws", "2d10", "melee"),))
    return [
        replace(each, gear=(Item(f"Relic {n}"), Item(f"Shard {n}")))
        for n, each in enumerate(_spawns(drone, count, 1_000_000))
    ]


def server(number, size):
    """User 1 has Sarge, in a fight in channel 5 with a botch pending. User 2 has Extra 0.

    Heroes fight in BATTLE, and Scouts wait in CAMP. Large is at every limit on how many there
    are of something, less room to add one.
    """
    large = size == LARGE
    sarge = character("Sarge", KIT, hp=1_000_000, skills=SKILLS)
    others = [
        replace(sarge, name=f"Extra {n}", owner="1" if n < 47 else str(100 + n // 40))
        for n in range(1_740 if large else 3)
    ]
    others[0] = replace(others[0], owner="2")
    aliens = [
        replace(GREY, name=f"Thing {n}", owner="1", hp=50, max_hp=50)
        for n in range(198 if large else 2)
    ]
    duel = [replace(sarge, botches=1), *_spawns(GREY, size.fighters - 1, 1_000_000)]
    heroes = _party("Hero", HERO, size.party, 1_000_000)
    battle = heroes + _drones(max(3, size.fighters - size.party))
    scouts = _party("Scout", SCOUT, size.party, 150)
    if large:
        duel, battle, scouts = map(_afflicted, (duel, battle, scouts))
    places = [(each, BATTLE) for each in heroes] + [(each, CAMP) for each in scouts]
    choices = (SavedChoice(each.owner, each.name, str(place)) for each, place in places)
    return file_of(
        number,
        characters=(duel[0], *others, *battle[: size.party], *scouts),
        aliens=tuple(aliens),
        gear=tuple(Item(f"Gadget {n}", 1) for n in range(199 if large else 1)),
        conditions=tuple(RULES if large else RULES[:1]),
        macros=tuple(SavedMacro("1", f"macro{n}", "2d6") for n in range(99 if large else 7)),
        active=(SavedChoice("1", "Sarge"), *choices),
        fights=(_fight(duel, lambda n: 1 if n == 1 else 10**6 + n), _battle(battle)),
    )


def four_against_ten(number):
    party = [character(f"Hero {n}", KIT, hp=150, skills=SKILLS) for n in range(4)]
    enemy = _spawns(READY_MADE[4], 2, 176) + _spawns(GREY, 8, 50)
    return file_of(
        number, characters=tuple(party), fights=(_fight(party + enemy, lambda n: n % 10 + 1),)
    )


def eight_mebibytes(number):
    hero = character("Hero", KIT, skills=SKILLS, notes="Lorem ipsum. " * 76)
    hero = replace(hero, gear=(*hero.gear, *(Item(f"Trinket {n}", 0.1) for n in range(21))))
    sheets = [replace(hero, name=f"Hero {n}", owner=str(100 + n // 50)) for n in range(2_000)]
    fit = 2_000 * 2**23 // len(file_of(number, characters=tuple(sheets)))
    assert fit <= 2_000
    return file_of(number, characters=tuple(sheets[: fit - 1]))
