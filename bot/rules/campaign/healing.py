"""Losing HP, and getting it back."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice.source import Dice
from bot.rules.fight.conditions import lasting, untimed
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, S

Care = Literal["active", "inactive", "hospital"]
Rate = Literal["active", "inactive", "hospital", "intensive care"]

# Dice and sides per day. Ruling: the rates replace each other.
RATES: dict[Rate, tuple[int, int]] = {
    "active": (1, 1),
    "inactive": (1, 5),
    "hospital": (1, 10),
    "intensive care": (2, 10),
}
ADMITTED_AT, DISCHARGED_AT = 10, 15


class Recovery(Struct, frozen=True):
    before: Character
    after: Character
    days: list[tuple[Rate, list[int]]]


def with_hp(sheet: S, hp: int) -> S:
    """Return the sheet at this HP, with all that follows from it.

    Ruling: HP stops at 0, where an alien dies and a character is only down. Timed conditions end.
    """
    hp = max(0, min(hp, sheet.max_hp))
    if not hp and (sheet.dies_at_zero or sheet.dead):
        return killed(sheet)
    if not hp:
        return replace(sheet, hp=0, conditions=untimed(sheet.conditions))
    if sheet.dies_at_zero and sheet.hp == 0:
        return replace(sheet, hp=hp, dead=False)
    if sheet.dead:
        raise Refusal(f"{sheet.name} is dead. /gm status can bring them back first.")
    if isinstance(sheet, Character) and hp >= min(DISCHARGED_AT, sheet.max_hp):
        return replace(sheet, hp=hp, intensive_care=False)
    return replace(sheet, hp=hp)


def killed(sheet: S) -> S:
    sheet = replace(sheet, hp=0, dead=True, conditions=lasting(sheet.conditions))
    return replace(sheet, intensive_care=False) if isinstance(sheet, Character) else sheet


def rest(dice: Dice, character: Character, days: int, care: Care) -> Recovery:
    """Roll a character's healing for some days of rest.

    Ruling: a stay in intensive care carries on from one rest to the next.
    """
    hp = character.hp
    intensive = care == "hospital" and (
        hp <= ADMITTED_AT or (character.intensive_care and hp < DISCHARGED_AT)
    )
    rolled: list[tuple[Rate, list[int]]] = []
    while len(rolled) < days and hp < character.max_hp:
        rate: Rate = "intensive care" if intensive else care
        count, sides = RATES[rate]
        # One throw covers all the days that are sure to be spent at this rate.
        goal = min(DISCHARGED_AT, character.max_hp) if intensive else character.max_hp
        spell = min(days - len(rolled), -((hp - goal) // (count * sides)))
        faces = dice.roll(spell * count, sides) if sides > 1 else [1] * spell
        rolled += [(rate, faces[day * count : (day + 1) * count]) for day in range(spell)]
        hp = min(hp + sum(faces), character.max_hp)
        intensive = intensive and hp < DISCHARGED_AT
    intensive = intensive and hp < character.max_hp
    kept = lasting(character.conditions)
    after = replace(
        character, hp=hp, intensive_care=intensive, conditions=kept, had_first_aid=False
    )
    return Recovery(character, after, rolled)
