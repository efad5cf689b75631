"""Finding gear by what people call it. A likeness is offered, and never assumed."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise, takewhile

from rapidfuzz import fuzz, process
from rapidfuzz.distance import DamerauLevenshtein

from bot.rules.known_words import THINGS
from bot.rules.names import fold
from bot.rules.sheets.book_gear import ALSO_CALLED, WEAPONS
from bot.rules.sheets.gear import EFFECTS, Item, WeaponKind
from bot.rules.sheets.gear_entry import SIZE

# Real things, by the row of the book's tables that they would use.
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
    "Kevlar Vest": "kevlar bulletproof ballistic stabvest platecarrier armor armour",
    "Flak Jacket": "flak flack flakvest armor armour",
    "Steel Helmet": "hardhat tinhat steelpot",
    "Body Armor": "riotgear riotshield armour",
}
# Before an item's own name, these leave it the same item, and so are not asked about.
_KIND_OF = {
    "Pistol": "service semiauto semiautomatic automatic backup silenced light heavy",
    "Rifle": "assault hunting battle boltaction leveraction semiauto automatic sniper scoped deer",
    "Shotgun": "pump pumpaction combat hunting doublebarrel doublebarreled doublebarrelled sawnoff "
    "sawedoff riot tactical 12gauge 20gauge 12ga",
    "SMG": "silenced compact",
    "MG": "light heavy",
    "Knife": "combat hunting kitchen survival boot butcher bowie big tactical",
    "Sword": "long short broad samurai",
    "Grenade (HE)": "hand frag fragmentation",
    "Club": "wooden",
}
# And these leave any item the same, as does an owner: "grandpa's old rifle".
_OF_ANY_KIND = re.compile(
    r"(?i)^(?:(?:\w+'s|my|his|her|more|spare|extra|loaded|trusty|standard|regular|normal|basic|new|old"
    r"|good|rusty|lucky|favou?rite|army|military|police)(?:[ -]issue)? )+"
)
# Plain English for an item itself, where `_LIKE` has particular things that would use its row.
_SAME = {
    "Pistol": "handgun",
    "Rocket Launcher": "bazooka",
    "Mace": "pepperspray macespray canofmace",
    "Grenade (HE)": "frag nade",
    "Grenade (Stun)": "flashbang flashbanggrenade",
    "PX": "plasticexplosive",
    "Knife": "dagger",
    "Flak Jacket": "flakvest",
}
_SHORTEST_MISSPELT = 5  # letters in a name; and from 7, one of them may be a wrong one
# Weapons with no row in the book, by how they are used.
_USED: dict[WeaponKind, str] = {
    "melee": "claw talon bite jaw fang teeth tusk horn tail tentacle pincer sting stinger fist "
    "punch kick slam touch whip butt prod probe mace scalpel cutter drill saw lightsaber",
    "ranged": "laser lazer ray raygun beam phaser disintegrator cannon railgun nailgun speargun "
    "blowgun longbow slingshot thrower shooter shot spit spray breath",
}
# A "rifle scope" or "gun oil" is not a misspelt weapon.
_ACCESSORIES = frozenset(
    "oil scope sight holster sling strap sheath scabbard case bag kit sharpener silencer "
    "suppressor license licence permit manual magazine card sandwich soda shirt book degree".split()
)
_HARMLESS = frozenset("toy rubber water glue fake life".split())
# These are in the names of gear, but a "steel chair" or a "leather jacket" is no armor.
_EVERYDAY = frozenset("steel body jacket flame he".split())
# Names that hold an "and".
ONE_THING = r"\b(?:{})\b".format(
    "|".join(
        pair.replace("+", " (?:and|&|'?n'?) ")
        for pair in "smith+wesson heckler+koch rock+roll mac+cheese fish+chips salt+pepper "
        "salt+vinegar butter+jelly "
        "black+white black+decker ball+chain mortar+pestle flint+steel".split()
    )
)
# What a thing that has no likeness may still be. Each of these names asks which one.
SORTS: dict[str, Callable[[Item], bool]] = {
    "firearm": lambda item: bool(item.weapon and item.weapon.kind in ("ranged", "spray")),
    "hand weapon": lambda item: bool(item.weapon and item.weapon.kind == "melee"),
    "explosive": lambda item: bool(item.weapon and item.weapon.blast),
    "armor": lambda item: bool(item.armor),
}


def gear_key(name: str) -> str:
    return re.sub(r"[()\-.,]", "", fold(name))


def singular(key: str) -> str:
    return re.sub(r"(?<=[^s])s$", "", "knife" if key == "knives" else key)


def _slip(typed: str, known: str) -> bool:
    """A letter lost, doubled or out of place. A wrong one makes a piston of a pistol."""
    if len(known) < _SHORTEST_MISSPELT or typed[:1] != known[0] or not typed.isalpha():
        return False
    changed = len(typed) == len(known) and sorted(typed) != sorted(known)
    near = DamerauLevenshtein.distance(typed, known, score_cutoff=1) == 1
    return near and (not changed or len(known) >= _SHORTEST_MISSPELT + 2)


def usual_kind(name: str, *, ammo: int = 0, burst: int = 1) -> WeaponKind | None:
    """How a weapon is used when that isn't said, or None if there is no telling.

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
        for word in {singular(gear_key(word)) for word in words.split()} - _EVERYDAY - set(EFFECTS):
            kinds.setdefault(word, set()).add(kind)
    return kinds


_KINDS = _kinds_by_word()


def names_a_weapon(word: str) -> bool:
    return singular(word) in _KINDS


class Catalogue:
    def __init__(self, items: Iterable[Item]) -> None:
        self.items = list(items)
        named = {gear_key(item.name): item for item in self.items}
        also = {gear_key(word): gear_key(name) for word, name in ALSO_CALLED.items()}
        self._known = {word: named[key] for word, key in also.items() if key in named} | named
        self._like: dict[str, list[Item]] = {}
        for item in self.items:
            words = [*_LIKE.get(item.name, "").split(), *item.name.split()]
            for word in words:
                self._like.setdefault(singular(gear_key(word)), []).append(item)

    def get(self, name: str) -> Item | None:
        key = gear_key(name)
        plain = gear_key(re.sub(r"(?i)s(?= ?\()", "", name))  # as in "grenades (stun)"
        return (
            self._known.get(key) or self._known.get(key.removesuffix("s")) or self._known.get(plain)
        )

    def of_a_kind(self, name: str) -> Item | None:
        """The item that this can only be: "combat knife", "dad's old handgun", "shotgn"."""
        words = _OF_ANY_KIND.sub("", name).split()
        for at in range(len(words)):
            kind, item = gear_key("".join(words[:at])), self._called(" ".join(words[at:]))
            if item and (not kind or kind in _KIND_OF.get(item.name, "").split()):
                return item
        return None

    def _called(self, name: str) -> Item | None:
        key = singular(gear_key(name))
        same = next((item for item, words in _SAME.items() if key in words.split()), name)
        if (item := self.get(same)) or key in self._like or key in THINGS:
            return item
        slips = (
            known for known, item in self._known.items() if item.name in _LIKE and _slip(key, known)
        )
        return self._known.get(next(slips, ""))

    def knows(self, word: str) -> bool:
        """Whether this one word names gear, or something like it."""
        key = singular(gear_key(word))
        return key in self._known or (key in self._like and key not in _EVERYDAY)

    def run_together(self, text: str) -> list[str]:
        """The names in "rifle knife kevlar vest", if it holds nothing else."""
        words, names = text.split(), []
        while words:
            size = next((n for n in (3, 2, 1) if self.get(" ".join(words[:n]))), 0)
            if not size:
                return []
            names.append(" ".join(words[:size]))
            del words[:size]
        return names

    def several(self, text: str) -> list[str]:
        """The text cut wherever it turns to another thing, as in "uzi katana" or "1 mg 2 mags"."""
        counted = re.split(rf"(?i) (?=\d+x? [a-z]{{2}})(?!{SIZE}$)", text)
        if len(counted) > 1 and (text[0].isdigit() or self.get(counted[0])):
            return counted
        parts: list[str] = []
        meant: set[Item] = set()
        for word in text.split():
            fits = set(self._like.get(singular(gear_key(word)), ()))
            another = fits and meant and (fits.isdisjoint(meant) or word == parts[-1])
            if not parts or another or (len(parts) > 1 and self.get(parts[-1])):
                parts.append(word)
                meant = fits
            else:
                parts[-1] += f" {word}"
                meant = meant & fits or meant | fits
        return parts if len(parts) > 1 else []

    def like(self, name: str) -> list[Item]:
        """What this may be, likeliest first. A misspelt pistol must not become a paperweight."""
        words = [singular(gear_key(word)) for word in re.findall(r"[^\s/()]+", name)]
        if not words or (words[1:] and (words[-1] in _ACCESSORIES or words[0] in _HARMLESS)):
            return []
        makes = re.findall(r"\b[a-z]{3,}(?=\d)", " ".join(words))  # the spas of SPAS-12
        votes: dict[Item, float] = {}
        for word in dict.fromkeys([*map("".join, pairwise(words)), *words, *map(singular, makes)]):
            if word in self._known:
                votes[self._known[word]] = votes.get(self._known[word], 0) + 1
            elif len(words) == 1 or word not in _EVERYDAY:
                # The last word says most, as in "M1 helmet". Of the others, one that fits one
                # thing says more than one that fits several.
                for item in (fits := self._like.get(word, [])):
                    weight = 1.6 if word == words[-1] else 1.5 / len(fits)
                    weight = 2 if word == "".join(words[-2:]) else weight  # "stun gun"
                    votes[item] = votes.get(item, 0) + weight
        votes = votes or self._spelt_like(["".join(words), *words])
        return sorted(votes, key=lambda item: (-votes[item], item.name))

    def _spelt_like(self, words: list[str]) -> dict[Item, float]:
        names = {key: [item] for key, item in self._known.items()}
        names.setdefault("helmet", self._like.get("helmet", []))  # two items, so no item's name
        return {
            item: score
            for word in dict.fromkeys(words)
            if len(word) > 3
            for key, score, _ in process.extract(
                word, list(names), scorer=fuzz.ratio, score_cutoff=82
            )
            for item in names[key]
        }
