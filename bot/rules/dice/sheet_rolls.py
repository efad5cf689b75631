"""Typed rolls that use a sheet: its conditions count, and so do its botches."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.campaign.experience import note_botch
from bot.rules.dice.notation.roller import Rolled, Roller
from bot.rules.dice.notation.terms import Roll, Score, Throw, leaves
from bot.rules.dice.source import Dice
from bot.rules.fight.modifiers import ARMOR, Modifier, Plan, modified
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import BOOK_SKILLS, STATS

_SCORE = re.compile(r"([\w-]+) \d")


class SheetRolls(Struct, frozen=True):
    rolled: list[Rolled]
    plans: dict[int, Plan]  # by place, for those that anything modified
    sheet: Sheet | None  # afterwards


def with_modifiers(roll: Roll, modifiers: list[Modifier]) -> tuple[Roll, Plan | None]:
    """Return the modified pool and its plan, or the roll and None if there are no modifiers.

    The roll's reading stays as typed, and already tells of armor.
    """
    if not modifiers:
        return roll, None
    plan = modified(
        roll.dice, roll.before_armor or roll.difficulty, [ARMOR] * roll.penalty + modifiers
    )
    term = roll.term if isinstance(roll.term, Throw) else Throw(0, 10, "")
    term = replace(term, count=plan.size, text=f"{plan.size}d10")
    kind = "pool" if roll.kind == "pool or sum" else roll.kind
    return replace(roll, term=term, kind=kind, dice=plan.size, difficulty=plan.difficulty), plan


def roll_all(
    dice: Dice, rolls: list[Roll], sheet: Sheet | None, modifiers: list[Modifier]
) -> SheetRolls:
    """Roll each roll. Those from the sheet take the modifiers, and add their botches to it."""
    roller, results, plans = Roller(dice), list[Rolled](), dict[int, Plan]()
    for typed in rolls:
        roll, plan = typed, None
        if sheet and typed.from_sheet:
            # The dice are public, but a secret sheet's scores are not.
            roll = replace(typed, reading=f"{typed.dice} dice") if sheet.secret else typed
            roll, plan = with_modifiers(roll, modifiers)
        if plan:
            plans[len(results)] = plan
        results.append(rolled := roller.roll(roll))
        if sheet and typed.from_sheet and rolled.pool:
            sheet = note_botch(sheet, rolled.pool)
    return SheetRolls(results, plans, sheet)


def shows_a_score(roll: Roll) -> bool:
    """Whether a roll reveals a score, as 1d20+str does. A pool shows only its number of dice."""
    return any(isinstance(leaf, Score) for leaf in leaves(roll.term))


def skill_of(roll: Roll) -> str:
    """Return the book's skill in a roll from a sheet, or else its stat, or nothing."""
    names = _SCORE.findall(roll.reading)
    return next((name for known in (BOOK_SKILLS, STATS) for name in names if name in known), "")
