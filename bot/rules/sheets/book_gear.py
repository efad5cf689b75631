"""The book's equipment tables. A new weapon or piece of armor is one more row here."""

from bot.rules.sheets.gear import Armor, Item, Location, Weapon

_ARMS: tuple[Location, ...] = ("left arm", "right arm")


def _weighing(kg: float, weapon: Weapon) -> Item:
    return Item(weapon.name, kg, weapon=weapon)


WEAPONS = (
    _weighing(6, Weapon("MG", "4d10", "ranged", ammo=100, spare_kg=2, burst=5)),
    _weighing(3, Weapon("SMG", "3d10", "ranged", ammo=30, spare_kg=0.5, burst=5)),
    _weighing(1.5, Weapon("Pistol", "2d10", "ranged", ammo=15, spare_kg=0.5)),
    _weighing(4, Weapon("Rifle", "3d10+5", "ranged", ammo=30, spare_kg=0.5, burst=3)),
    _weighing(3, Weapon("Shotgun", "3d10", "ranged", ammo=8, spare_kg=0.5)),
    _weighing(4, Weapon("Rocket Launcher", "8d10", "ranged", ammo=1)),
    _weighing(0.5, Weapon("Mace", "1d10", "spray", ammo=10, effect="stun")),
    _weighing(4, Weapon("Flamer", "3d10", "ranged", ammo=10, spare_kg=2, effect="flame")),
    _weighing(0.5, Weapon("Grenade (HE)", "5d10", "thrown")),
    _weighing(0.5, Weapon("Grenade (Stun)", "5d10", "thrown", effect="stun")),
    _weighing(0.5, Weapon("Grenade (Flame)", "3d10", "thrown", effect="flame")),
    _weighing(1, Weapon("PX", "8d10", "charge")),
    _weighing(0.5, Weapon("Knife", "2d10", "melee")),
    _weighing(1.5, Weapon("Sword", "4d10", "melee")),
    _weighing(1, Weapon("Club", "1d10", "melee")),
)

# Ruling: armor weighs nothing.
ARMOR = (
    Item("Kevlar Vest", armor=Armor(10, ("torso",))),
    Item("Flak Jacket", armor=Armor(20, ("torso", *_ARMS), clumsy=True)),
    Item("Steel Helmet", armor=Armor(10, ("head",))),
    Item("Kevlar Helmet", armor=Armor(15, ("head",))),
    Item("Body Armor", armor=Armor(15, ("torso", *_ARMS, "head"), clumsy=True)),
)

# Ruling: the book asks for one but gives no weight.
EXTINGUISHER = Item("Extinguisher", 2)

BOOK_GEAR = (*WEAPONS, *ARMOR, EXTINGUISHER)

# Other ways to say the same thing, as folded names.
ALSO_CALLED = {
    "machinegun": "MG",
    "submachinegun": "SMG",
    "sub-machinegun": "SMG",
    "flamethrower": "Flamer",
    "grenade": "Grenade (HE)",
    "hegrenade": "Grenade (HE)",
    "stungrenade": "Grenade (Stun)",
    "flamegrenade": "Grenade (Flame)",
    "knives": "Knife",
    "bodyarmour": "Body Armor",
    "fireextinguisher": "Extinguisher",
}
