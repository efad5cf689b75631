"""Finding the catalogue's gear by what people call it."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from bot.rules.names import fold, typo
from bot.rules.sheets.book_gear import ALSO_CALLED, WEAPONS
from bot.rules.sheets.gear import EFFECTS, Item, WeaponKind

# Plain English for an item itself, which is taken for it.
_SAME = {
    "Pistol": "handgun",
    "Rocket Launcher": "bazooka",
    "Mace": "pepperspray macespray",
    "Grenade (HE)": "frag nade handgrenade fraggrenade fragmentationgrenade highexplosivegrenade",
    "Grenade (Stun)": "flashbang flashbanggrenade",
    "PX": "plasticexplosive",
    "Knife": "dagger",
    "Flak Jacket": "flakvest",
}
# Real things, by the row of the book that they would use. These are only ever offered.
_LIKE = {
    "Pistol": "revolver handgun sidearm glock beretta colt magnum luger walther sig deagle 9mm "
    "fiveseven usp makarov ruger raygun phaser disintegrator slingshot "
    "deserteagle 1911 m1911 m9 45 38 357 44 derringer sixshooter blaster gun",
    "Rifle": "ak ak47 ak74 akm kalashnikov m16 m4 m4a1 m14 m1 ar ar15 carbine garand fal g36 scar "
    "barrett dragunov enfield mosin mauser sks railgun speargun longbow blowgun "
    "famas aug sa80 sniper winchester musket crossbow bow 556 762 gun",
    "SMG": "uzi mp5 mp7 mp40 p90 mac10 tommygun thompson sten machinepistol submachine gun",
    "MG": "lmg hmg gpmg m60 m240 m249 pkm rpk mg42 minigun gatling chaingun",
    "Shotgun": "sawnoff sawedoff boomstick pumpaction doublebarrel remington mossberg spas gauge "
    "buckshot shottie shotty gun",
    "Rocket Launcher": "rpg rpg7 bazooka launcher rocket missile panzerfaust stinger at4 law m72",
    "Mace": "pepperspray bearspray taser tazer stungun teargas",
    "Flamer": "flamethrower napalm",
    "Grenade (HE)": "frag fragmentation nade m67",
    "Grenade (Stun)": "flashbang concussion m84",
    "Grenade (Flame)": "incendiary molotov firebomb petrolbomb firegrenade thermite phosphorus",
    "PX": "c4 semtex plastique explosive dynamite tnt bomb claymore landmine "
    "democharge satchelcharge",
    "Knife": "dagger bayonet switchblade stiletto kabar bowie shiv cleaver kukri blade penknife "
    "pocketknife hatchet scalpel boxcutter icepick straightrazor shank dirk tomahawk",
    "Sword": "katana machete sabre saber rapier cutlass longsword broadsword axe ax "
    "chainsaw spear blade claymore lightsaber pitchfork scythe",
    "Club": "bat baton truncheon nightstick cudgel crowbar hammer sledgehammer leadpipe tireiron "
    "knuckles nunchucks staff 9iron 2x4 prod whip bullwhip "
    "wrench mallet shovel pickaxe prybar bikechain bicyclechain poolcue hockeystick fryingpan "
    "rollingpin blackjack cosh tonfa flail maul",
    "Kevlar Vest": "vest kevlar bulletproof ballistic stabvest platecarrier armor armour",
    "Flak Jacket": "flak flack flakvest armor armour",
    "Steel Helmet": "helmet hardhat tinhat steelpot",
    "Kevlar Helmet": "helmet",
    "Body Armor": "riotgear riotshield armour",
}
# Weapons with no row in the book, by how they are used.
_USED: dict[WeaponKind, str] = {
    "melee": "claw talon bite jaw fang teeth tusk horn tail tentacle pincer sting stinger fist "
    "punch kick slam touch whip butt prod probe mace scalpel cutter drill saw lightsaber",
    "ranged": "laser lazer ray raygun beam phaser disintegrator cannon railgun nailgun speargun "
    "blowgun longbow slingshot thrower shooter shot spit spray breath",
}
# Each typo that is forgiven, and the shortest name that may have it. A piston is not a pistol.
_FORGIVEN = {"slip": 5, "wrong letter": 7}
_MOST_WORDS = 6  # in a name that is looked for among other words


def gear_key(name: str) -> str:
    """Return the form in which two names of gear are compared."""
    return re.sub(r"[()\-.,]", "", fold(name))


def singular(key: str) -> str:
    return re.sub(r"(?<=[^su'])s$", "", re.sub("knives$", "knife", key))


def is_plural(word: str) -> bool:
    return singular(word.lower()) != word.lower()


class Found(NamedTuple):
    """An item of the catalogue, at the end of a name."""

    item: Item
    before: str = ""  # the words that describe it
    plural: bool = False


class Catalogue:
    """A game's gear, indexed by the names that people call it."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.items = list(items)
        own = {gear_key(item.name): item for item in self.items}
        others = ALSO_CALLED | {w: name for name, words in _SAME.items() for w in words.split()}
        self._by_key = {
            gear_key(word): own[gear_key(name)]
            for word, name in others.items()
            if gear_key(name) in own and word == singular(word)
        } | own
        self._like: dict[str, list[Item]] = {}
        for item in self.items:
            for word in _LIKE.get(item.name, "").split():
                self._like.setdefault(singular(word), []).append(item)
        self._spelt = [key for key, item in self._by_key.items() if item.name in _LIKE]

    def called(self, name: str) -> Item | None:
        """Return the item with just this name, or its plural, or a synonym."""
        key = gear_key(name)
        return self._by_key.get(key) or self._by_key.get(singular(key))

    def is_real_thing(self, name: str) -> bool:
        """Whether a name is one of the real things that are offered as an item, as "9 iron" is."""
        return gear_key(name) in self._like

    def ending(self, name: str) -> Found | None:
        """Return the item that a name ends in, as "combat knife" and "dad's old shotgn" do."""
        words = name.split()
        if len(words) == 1 and (grenade := self._by_key.get(f"grenade{gear_key(name)}")):
            return Found(grenade)  # the "stun" of "2 HE, 1 stun"
        for find in (self.called, self._misspelt):
            for at in range(max(0, len(words) - _MOST_WORDS), len(words)):
                end, before = " ".join(words[at:]), " ".join(words[:at])
                if item := find(end):
                    kind = re.sub(r"(?i).*\bof\b[ \d]*", "", before)
                    if kind and singular(gear_key(end)) == "grenade":
                        return None  # a kind that the book lacks, such as smoke
                    plural = is_plural(end) and gear_key(end) != gear_key(item.name)
                    return Found(item, before, plural)
        return None

    def _misspelt(self, name: str) -> Item | None:
        key = singular(gear_key(name))
        if key in self._like or not key.isalpha():
            return None
        for known in self._spelt:
            fault = typo(key, known) if key[0] == known[0] and not known.startswith(key) else None
            if fault in _FORGIVEN and len(known) >= _FORGIVEN[fault]:
                return self._by_key[known]
        return None

    def within(self, text: str) -> Iterator[Item]:
        """Yield each item that is named anywhere in the text."""
        words = list(re.finditer(r"[^\s,:()\[\]\"]+", text))
        while words:
            for size in range(min(_MOST_WORDS, len(words)), 0, -1):
                if item := self.called(text[words[0].start() : words[size - 1].end()]):
                    yield item
                    break
            del words[:size]

    def likely(self, name: str) -> list[Item]:
        """Return the weapons and armor that an oddment may be, by a synonym or a near spelling."""
        words = [singular(gear_key(word)) for word in re.findall(r"[^\s/():]+", name)]
        makes = [singular(re.sub(r"(?<=[a-z]{2})\d+$", "", word)) for word in words]  # SPAS-12
        # The last word says most: an "M1 helmet" is a helmet.
        keys = [*map("".join, pairwise(words)), *reversed(words), *makes]
        found = [item for key in keys for item in self._like.get(key, [])]
        found.sort(key=lambda item: -sum(item in self._like.get(key, []) for key in set(keys)))
        last = self._like.get("".join(words[-2:])) or self._like.get("".join(words[-1:]), [])
        found.sort(key=lambda item: item not in last)
        if words and not found and words[-1] != "grenade":
            from rapidfuzz import fuzz, process  # not before it is needed: it takes 3 MiB

            names = {key: [item] for key, item in self._by_key.items()} | self._like
            near = process.extract(words[-1], list(names), scorer=fuzz.ratio, score_cutoff=82)
            found = [item for key, _, _ in near if len(key) > 4 for item in names[key]]
        return [item for item in dict.fromkeys(found) if item.weapon or item.armor]

    def offers(self, name: str) -> list[Item]:
        """Return what to offer for an oddment: what it is likely to be, or any gear in its name."""
        named = (item for item in self.within(name) if item.weapon or item.armor)
        return list(dict.fromkeys([*self.likely(name), *named]))


def usual_kind(name: str, *, ammo: int = 0, burst: int = 1) -> WeaponKind | None:
    """Return how a weapon is used when that isn't said, or None if there is no telling.

    The last word that is known decides: a laser sword is a sword, and a sword of rays is too.
    """
    words = [singular(gear_key(word)) for word in re.findall(r"[^\W_]+", name)]
    if ammo or "ranged" in words:
        return "ranged"
    words = list(takewhile(lambda word: word not in ("of", "with"), words))
    for before, word in reversed(list(pairwise(["", *words]))):
        if kinds := _KINDS.get(before + word) or _KINDS.get(word):
            return min(kinds) if len(kinds) == 1 else None
    return "ranged" if burst > 1 else None


def _kinds_by_word() -> dict[str, set[WeaponKind]]:
    rows = list(_USED.items())
    for item in WEAPONS:
        also = [word for word, name in ALSO_CALLED.items() if name == item.name]
        if item.weapon:
            rows.append((item.weapon.kind, " ".join([item.name, _LIKE[item.name], *also])))
    kinds: dict[str, set[WeaponKind]] = {}
    for kind, words in rows:
        for word in {singular(gear_key(word)) for word in words.split()} - set(EFFECTS):
            kinds.setdefault(word, set()).add(kind)
    return kinds


_KINDS = _kinds_by_word()
