"""What a condition can do, and the presets. A new preset is one more row."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from bot.rules import limits
from bot.rules.data import Count, Data, Id, Name
from bot.rules.dice.pool import Difficulty
from bot.rules.names import fold
from bot.rules.sheets.skills import Stat

Words = Annotated[str, Meta(max_length=limits.NAME)]
Harder = Annotated[int, Meta(ge=-limits.HARDER, le=limits.HARDER)]
Bonus = Annotated[int, Meta(ge=-limits.BONUS, le=limits.BONUS)]
Rounds = Annotated[int, Meta(ge=0, le=limits.ROUNDS)]
# Each of the last three is the next one that its holder makes.
EndsWith = Literal["fight", "action", "attack", "melee attack"]


class Save(Data, frozen=True):
    stat: Stat
    difficulty: Difficulty
    passed: Words = "shrugs it off"


class Harm(Data, frozen=True):
    """Damage that comes again and again, past armor and with no location. Or healing."""

    verb: Words
    every: Annotated[int, Meta(ge=1, le=10)] = 1  # rounds
    damage: Words = ""  # normally the weapon's dice, without its bonus
    heals: bool = False


class Remedy(Data, frozen=True):
    """Anyone, or anyone who carries the item, may spend an action on this roll to end it."""

    item: Words
    stat: Stat
    difficulty: Difficulty
    verb: tuple[Name, Name]  # as in "to put out" and "puts out"
    noun: Name  # when it is their own


class ConditionRule(Data, frozen=True):
    name: Name
    icon: Words = ""
    over: Words = ""  # how a summary says that it ended with the fight
    save: Save | None = None
    rounds: tuple[Rounds, Annotated[int, Meta(ge=1, le=10)]] | None = None  # dice and sides
    ends: EndsWith | None = None
    dice: Bonus = 0  # on their rolls
    harder: Harder = 0
    attacks_only: bool = False  # `dice` and `harder` apply only to attacks
    defence: Harder = 0  # attacks on them are this much harder
    ranged_only: bool = False  # `defence` doesn't apply to melee or charges
    helpless: bool = False
    binds: bool = False  # they can only try its remedy
    turns: bool = False  # they fight for the other side, by themselves
    ignores_armor: bool = False  # the hit that gives the condition does
    harm: Harm | None = None
    remedy: Remedy | None = None


# Each is under the word that gives an attack that effect, as in "Spit 2d10 ranged flame".
# The first two are the book's, and the rest are rulings.
CONDITIONS = {
    "stun": ConditionRule(
        "knocked out",
        over="Coming round",
        save=Save("BLD", 8, "stays up"),
        ends="fight",
        helpless=True,
    ),
    "flame": ConditionRule(
        "on fire",
        "🔥",
        over="Fires put out",
        rounds=(1, 10),
        ignores_armor=True,
        harm=Harm("burns", every=3),
        remedy=Remedy("Extinguisher", "REF", 6, ("put out", "puts out"), "the fire"),
    ),
    "cover": ConditionRule("in cover", ends="melee attack", defence=2, ranged_only=True),
    "aiming": ConditionRule("aiming", ends="attack", harder=-2, attacks_only=True),
    "dodging": ConditionRule("dodging", ends="action", defence=2),
    "blinded": ConditionRule("blinded", save=Save("REF", 8), rounds=(2, 1), harder=2),
    "shrunk": ConditionRule("shrunk", save=Save("BLD", 8), rounds=(1, 10), dice=-3, defence=1),
    "poisoned": ConditionRule(
        "poisoned", save=Save("BLD", 6), rounds=(3, 1), harm=Harm("takes poison", damage="1d10")
    ),
    "held": ConditionRule(
        "held",
        save=Save("REF", 6, "slips away"),
        ends="fight",
        binds=True,
        remedy=Remedy("", "STR", 8, ("free", "frees"), "themselves"),
    ),
    "mind-controlled": ConditionRule(
        "mind-controlled", save=Save("WIL", 8), rounds=(2, 1), turns=True
    ),
    "regenerating": ConditionRule(
        "regenerating", harm=Harm("regenerates", damage="1d10", heals=True)
    ),
}

# A preset's word, or a table's own condition. That one is carried whole, as an item is.
Effect = Name | ConditionRule


def check_effect(effect: Effect | None) -> None:
    if isinstance(effect, str) and effect not in CONDITIONS:
        raise ValueError(f"An effect is one of {', '.join(CONDITIONS)}")


def rule_of(effect: Effect) -> ConditionRule:
    return CONDITIONS[effect] if isinstance(effect, str) else effect


def word_for(effect: Effect) -> str:
    """Return the word for an effect, as it is typed after an attack's dice."""
    return effect if isinstance(effect, str) else effect.name


def save_label(effect: Effect, victim: str) -> str:
    """Return the label for the dice of a victim's save against an effect."""
    word = re.sub(r"[^\w-]", "", fold(word_for(effect))) or "effect"
    return f"save {word} {victim}"


class Condition(Data, frozen=True):
    """A condition that someone has.

    One that counts ticks belongs to a fight, so its combatant holds it. A sheet holds the others.
    """

    effect: Effect
    lasting: bool = False  # nothing but being removed ends it
    rounds: Rounds = 0  # that it will last, once it is in a fight
    ends_at: Count = 0  # a tick
    harms_at: Count = 0  # a tick on which it does damage, from which the others are counted
    damage: Words = ""  # the weapon's
    by: Id | None = None  # a sheet, for the kill

    def __post_init__(self) -> None:
        check_effect(self.effect)

    @property
    def rule(self) -> ConditionRule:
        return rule_of(self.effect)

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def timed(self) -> bool:
        return bool(self.rounds or self.ends_at)


Conditions = Annotated[tuple[Condition, ...], Meta(max_length=limits.CONDITIONS_AT_ONCE)]


def without(conditions: Conditions, name: str) -> Conditions:
    return tuple(each for each in conditions if fold(each.name) != fold(name))


def lasting(conditions: Conditions) -> Conditions:
    return tuple(each for each in conditions if each.lasting)


def untimed(conditions: Conditions) -> Conditions:
    return tuple(each for each in conditions if not each.timed)


def can_take(conditions: Conditions, name: str) -> bool:
    """Whether there is room for the named condition, and it isn't already held for good."""
    others = without(conditions, name)
    return len(others) < limits.CONDITIONS_AT_ONCE and lasting(others) == lasting(conditions)
