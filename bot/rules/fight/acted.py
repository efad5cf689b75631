"""What all actions have in common."""

from msgspec import Struct

from bot.rules.campaign.experience import note_botch
from bot.rules.dice.pool import Pool
from bot.rules.dice.source import Dice
from bot.rules.fight.fight import Fight
from bot.rules.fight.modifiers import Plan, plan_for
from bot.rules.fight.state import Combatant
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import Stat


class Acted(Struct, frozen=True, kw_only=True):
    """What came of an action, for its card to tell."""

    count: int | None = None  # their new one, which the engine rolls. None outside a fight


def sheet_of(fight: Fight, combatant: Combatant) -> Sheet:
    sheet = fight.sheet(combatant)
    if sheet is None:
        raise Refusal(f"{combatant.name} has no sheet. Use /roll and /hit, then Pass.")
    return sheet


def attempt(
    dice: Dice, fight: Fight, combatant: Combatant, stat: Stat, difficulty: int, skill: str = ""
) -> tuple[Plan, Pool]:
    """A pool that a combatant rolls as their action. Their conditions count, as does a botch."""
    sheet = sheet_of(fight, combatant)
    plan = plan_for(sheet, fight.conditions(combatant), stat, difficulty, skill)
    pool = plan.roll(dice)
    fight.put(note_botch(sheet, pool))
    return plan, pool
