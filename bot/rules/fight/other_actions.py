"""The rarer things that a turn can be spent on. All of them are rulings."""

from typing import Literal

from bot.rules.data import Data, Name
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.dice.sheet_rolls import SheetRolls, roll_all, shows_a_score
from bot.rules.dice.source import Dice
from bot.rules.fight import afflicting
from bot.rules.fight.acted import Acted, sheet_of
from bot.rules.fight.conditions import CONDITIONS, Condition, ConditionRule, can_take
from bot.rules.fight.fight import Fight
from bot.rules.fight.helping import Aided, Handed, first_aid, hand_over
from bot.rules.fight.modifiers import of_roller
from bot.rules.fight.state import Combatant
from bot.rules.refusal import Refusal


class TookStance(Acted, frozen=True):
    name: str
    rule: ConditionRule


class Stance(Data, frozen=True, array_like=True, tag="stance"):
    effect: Literal["cover", "aiming", "dodging"]

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> TookStance:
        rule = CONDITIONS[self.effect]
        if not can_take(fight.conditions(combatant), rule.name):
            raise Refusal(f"{combatant.name} is {rule.name} for good, or has too many conditions.")
        afflicting.give(fight, combatant.number, Condition(self.effect))
        return TookStance(combatant.name, rule)


def _other(fight: Fight, number: int) -> Combatant:
    if number not in fight.combatants:
        raise Refusal("They have left the fight. Pick someone else.")
    return fight.combatants[number]


class FirstAid(Data, frozen=True, array_like=True, tag="first-aid"):
    to: int

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Aided:
        medic, patient = sheet_of(fight, combatant), sheet_of(fight, _other(fight, self.to))
        aided = first_aid(dice, medic, fight.conditions(combatant), patient)
        fight.put(aided.medic)
        fight.put(aided.patient)
        return aided


class Hand(Data, frozen=True, array_like=True, tag="hand"):
    to: int
    item: Name
    count: int = 1

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Handed:
        giver, taker = sheet_of(fight, combatant), sheet_of(fight, _other(fight, self.to))
        handed = hand_over(giver, taker, self.item, self.count)
        fight.put(handed.giver)
        fight.put(handed.taker)
        return handed


class Left(Acted, frozen=True):
    name: str
    how: str


class Leave(Data, frozen=True, array_like=True, tag="leave"):
    """They stay on as a neutral, so that their sheet is kept and they can come back."""

    how: Literal["leaves the fight", "flees", "surrenders"] = "leaves the fight"

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Left:
        fight.change_side(combatant, "neutral", fled=self.how == "flees")
        return Left(combatant.name, self.how)


class Improvised(Acted, frozen=True):
    name: str
    what: str
    targets: list[str]
    rolls: SheetRolls
    earns_xp: bool


class Improvise(Data, frozen=True, array_like=True, tag="improvise"):
    """Anything at all. The bot spends the turn and rolls, and the GM says what comes of it."""

    what: str
    roll: str = ""
    targets: tuple[int, ...] = ()
    macros: dict[str, str] = {}  # as they were, so that editing one can't improve a reroll

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Improvised:
        sheet, names = fight.sheet(combatant), [_other(fight, n).name for n in self.targets]
        rolls = parse(self.roll, None, Vocabulary(sheet, self.macros)) if self.roll else []
        if sheet and sheet.secret and any(map(shows_a_score, rolls)):
            raise Refusal("That would show the table a secret score. Roll it with /roll.")
        result = roll_all(dice, rolls, sheet, of_roller(fight.conditions(combatant)))
        if result.sheet:
            fight.put(result.sheet)
        return Improvised(combatant.name, self.what, names, result, result.sheet != sheet)
