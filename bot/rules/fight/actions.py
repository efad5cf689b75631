"""All that a turn can be spent on, apart from the rules of an attack. Each is one action.

An action is stored data with a `perform` method, which returns an `Acted` for its card to tell.
Only reloading and putting out a fire are the book's. The rest are rulings.
"""

from typing import Literal

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.campaign.experience import note_botch
from bot.rules.campaign.healing import with_hp
from bot.rules.data import Data, Name
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.dice.pool import STANDARD_DIFFICULTY, Pool
from bot.rules.dice.sheet_rolls import SheetRolls, roll_all, shows_a_score
from bot.rules.dice.source import Dice
from bot.rules.fight import afflicting
from bot.rules.fight.attacks import Attack, weapon_of
from bot.rules.fight.conditions import (
    CONDITIONS,
    Condition,
    ConditionRule,
    Conditions,
    Harm,
    Remedy,
    can_take,
)
from bot.rules.fight.damage import Damage, read_sum, roll_damage
from bot.rules.fight.fight import Acted, Fight
from bot.rules.fight.modifiers import Modifier, Plan, modified, of_roller, plan_for
from bot.rules.fight.state import Combatant
from bot.rules.invasion.invasion import Weakness, WeaknessEffect
from bot.rules.names import find, pick
from bot.rules.refusal import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Alien, Sheet, max_load
from bot.rules.sheets.skills import Stat, usual_stat


def attempt(
    dice: Dice, fight: Fight, combatant: Combatant, stat: Stat, difficulty: int, skill: str = ""
) -> tuple[Plan, Pool]:
    """Roll a pool as a combatant's action, with their conditions, and note any botch."""
    sheet = fight.need_sheet(combatant)
    plan = plan_for(sheet, fight.conditions(combatant), stat, difficulty, skill)
    pool = plan.roll(dice)
    fight.put(note_botch(sheet, pool))
    return plan, pool


class Aided(Acted, frozen=True):
    medic: Sheet  # this and the patient are as they are afterwards
    patient: Sheet
    plan: Plan
    pool: Pool
    healed: int
    kit: Item | None = None  # which was used up
    kit_roll: Damage | None = None


def why_no_first_aid(patient: Sheet, *, with_a_kit: bool = False) -> str:
    """Return why the patient can't have first aid, or "" if they can."""
    if patient.dead:
        return f"{patient.name} is past first aid."
    if patient.had_first_aid and not with_a_kit:
        return f"{patient.name} has had first aid already. It is one try between rests."
    return f"{patient.name} isn't hurt." if patient.hp == patient.max_hp else ""


def kits_of(sheet: Sheet) -> list[Item]:
    """Return the sheet's things that heal."""
    return [item for item in sheet.gear if item.heals]


def first_aid(
    dice: Dice, medic: Sheet, conditions: Conditions, patient: Sheet, kit_name: str = ""
) -> Aided:
    """Roll INT + Medical at 6 and heal 1 HP a success, which is enough to get the downed up.

    A kit is used up, and a success heals its dice instead. That isn't the patient's one try.
    """
    kit = pick(f"thing that heals on {medic.name}", kit_name, kits_of(medic)) if kit_name else None
    if cause := why_no_first_aid(patient, with_a_kit=bool(kit)):
        raise Refusal(cause)
    plan = plan_for(medic, conditions, "INT", STANDARD_DIFFICULTY, "Medical")
    pool, kit_roll = plan.roll(dice), None
    if kit and pool.succeeded:
        kit_roll = roll_damage(dice, read_sum(kit.heals), "healing")
    medic = note_botch(inventory.drop(medic, kit, 1) if kit else medic, pool)
    before = medic if medic.id == patient.id else patient
    hp = before.hp + max(0, kit_roll.total if kit_roll else pool.net)
    after = with_hp(before if kit else replace(before, had_first_aid=True), hp)
    return Aided(
        medic=after if before is medic else medic,
        patient=after,
        plan=plan,
        pool=pool,
        healed=after.hp - before.hp,
        kit=kit,
        kit_roll=kit_roll,
    )


class Handed(Acted, frozen=True):
    giver: Sheet  # this and the taker are as they are afterwards
    taker: Sheet
    item: Item  # as it arrived


def hand_over(giver: Sheet, taker: Sheet, name: str, count: int) -> Handed:
    """Move an item between sheets, with its wear and rounds. Armor arrives carried, not worn."""
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} has it already. Pick someone else.")
    if taker.dead:
        raise Refusal(f"{taker.name} is dead, and has no use for it.")
    item = pick(f"item on {giver.name}", name, giver.gear, "/sheet shows what there is.")
    # Of several of one gun, only the one in use has been fired, and that one is handed last.
    given = replace(item, count=count, worn=False, fired=item.fired if count == item.count else 0)
    giver = inventory.drop(giver, item, count)
    after, (arrived, *_) = inventory.stow(taker, [given], new=False)
    if taker.secret and after.load > max_load(after.stats):
        raise Refusal(f"{taker.name} can't carry that much.")
    return Handed(giver, inventory.check_load(after), arrived)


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
        # Ruling: these two are quick, but two quick actions can't come in a row.
        quick = self.effect != "dodging" and not combatant.spent.quick
        return TookStance(combatant.name, rule, quick=quick)


class FirstAid(Data, frozen=True, array_like=True, tag="first-aid"):
    to: int
    kit: str = ""

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Aided:
        medic, patient = fight.need_sheet(combatant), fight.need_sheet(fight.present(self.to))
        aided = first_aid(dice, medic, fight.conditions(combatant), patient, self.kit)
        fight.put(aided.medic)
        fight.put(aided.patient)
        return aided


class Hand(Data, frozen=True, array_like=True, tag="hand"):
    to: int
    item: Name
    count: int = 1

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Handed:
        giver, taker = fight.need_sheet(combatant), fight.need_sheet(fight.present(self.to))
        handed = hand_over(giver, taker, self.item, self.count)
        fight.put(handed.giver)
        fight.put(handed.taker)
        return handed


class Left(Acted, frozen=True):
    name: str
    how: str


class Leave(Data, frozen=True, array_like=True, tag="leave"):
    """Leaving the fight.

    The leaver stays as a neutral, to keep their sheet and be able to return.
    """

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
    """Any other action. The bot spends the turn and rolls, and the GM says what comes of it."""

    what: str
    roll: str = ""
    targets: tuple[int, ...] = ()
    macros: dict[str, str] = {}  # as they were, so that editing one can't improve a reroll

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Improvised:
        sheet = fight.full_sheet(combatant)
        names = [fight.present(number).name for number in self.targets]
        rolls = parse(self.roll, None, Vocabulary(sheet, self.macros)) if self.roll else []
        if sheet and sheet.secret and any(map(shows_a_score, rolls)):
            raise Refusal("That would show the table a secret score. Roll it with /roll.")
        result = roll_all(dice, rolls, sheet, of_roller(fight.conditions(combatant)))
        if result.sheet:
            fight.put(result.sheet)
        return Improvised(combatant.name, self.what, names, result, result.sheet != sheet)


TICKS_A_SUCCESS, LONGEST_DELAY = 3, 10
_AS_STORY = "With no target, it is only story."


class Stunted(Acted, frozen=True):
    name: str
    stunt: "Stunt"
    foe: str
    plan: Plan
    pool: Pool
    ticks: int  # by which the foe is delayed


class Stunt(Data, frozen=True, array_like=True, tag="stunt"):
    """Delaying a foe with a skill. Someone who is down may do it once, out of turn, as a heckle."""

    skill: Name
    target: int = 0
    heckle: bool = False
    what: str = ""  # in the player's own words

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Stunted:
        sheet, foe, spent = fight.need_sheet(combatant), fight.present(self.target), combatant.spent
        self._check(fight, combatant, foe)
        plan = stunt_plan(fight, combatant, self)
        pool = plan.roll(dice)
        fight.put(note_botch(sheet, pool))
        ticks = min(TICKS_A_SUCCESS * max(0, pool.net), LONGEST_DELAY)
        if ticks:
            fight.update(foe.number, due_at=foe.due_at + ticks, horde=0, delayed=True)
            spent = replace(spent, stunts=(*spent.stunts, self.skill)[-limits.SKILLS :])
        fight.update(combatant.number, spent=replace(spent, heckle=spent.heckle or self.heckle))
        return Stunted(combatant.name, self, foe.name, plan, pool, ticks)

    def _check(self, fight: Fight, combatant: Combatant, foe: Combatant) -> None:
        if self.heckle and not can_heckle(fight, combatant):
            raise Refusal(
                "A heckle is for someone who is down, once a fight, while a friend stands."
            )
        if self.skill in combatant.spent.stunts:
            raise Refusal(
                f"{self.skill} has worked once in this fight, and they are wise to it. {_AS_STORY}"
            )
        if self.skill not in stunt_skills(fight, combatant):
            raise Refusal(f"{combatant.name} has no level in {self.skill}.")
        if foe.delayed:
            raise Refusal(f"{foe.name} can't be delayed again until it has acted. {_AS_STORY}")
        if foe not in stunt_targets(fight, combatant):
            raise Refusal(f"{foe.name} is no foe who is still standing. Pick another.")


def stunt_plan(fight: Fight, combatant: Combatant, stunt: Stunt) -> Plan:
    """Return the pool for a stunt. A heckle has half the dice, rounded up."""
    sheet, held, skill = fight.need_sheet(combatant), fight.conditions(combatant), stunt.skill
    plan = plan_for(sheet, held, usual_stat(skill), STANDARD_DIFFICULTY, skill)
    if not stunt.heckle:
        return plan
    return modified(*plan.usual, [*plan.modifiers, Modifier("heckling", dice=-(plan.size // 2))])


def stunt_skills(fight: Fight, combatant: Combatant) -> list[str]:
    """Return the skills that the combatant can still do a stunt with, largest pool first."""
    sheet = fight.full_sheet(combatant)
    if sheet is None:
        return []
    fresh = [skill for skill in sheet.skills if skill not in combatant.spent.stunts]
    return sorted(fresh, key=lambda skill: -sheet.pool(usual_stat(skill), skill))


def stunt_targets(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """Return the foes whom a stunt could delay, soonest to act first."""
    foes = [each for each in fight.standing() if fight.opposes(combatant, each)]
    return sorted((each for each in foes if not each.delayed), key=lambda each: each.due_at)


def can_heckle(fight: Fight, combatant: Combatant) -> bool:
    """Whether the combatant is down but awake, has a friend standing, and has yet to heckle."""
    sheet = fight.full_sheet(combatant)
    if not (sheet and not sheet.hp and sheet.status == "awake") or combatant.spent.heckle:
        return False
    friend = any(each.side == combatant.side for each in fight.standing())
    return bool(friend and fight.tick and not fight.winner())


WEAKNESS_EFFECTS: dict[WeaknessEffect, ConditionRule] = {
    "hide": ConditionRule("without its hide"),
    "dazed": ConditionRule("dazed", dice=-2, harder=2),
    "exposed": ConditionRule("exposed", defence=-3),
    "melting": ConditionRule("melting", harm=Harm("melts", damage="2d10")),
}


class Exploited(Acted, frozen=True):
    name: str
    boss: Sheet  # afterwards
    weakness: Weakness
    plan: Plan
    pool: Pool


class Exploit(Data, frozen=True, array_like=True, tag="exploit"):
    """Using the boss's weakness.

    It works once. The shock takes half of the boss's full HP, so it is worth an action.
    """

    boss: int

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Exploited:
        sheet, target = fight.need_sheet(combatant), fight.combatants.get(self.boss)
        weakness = target.weakness if target and fight.can_be_hurt(target) else None
        if not (target and weakness):
            raise Refusal("That has been done already, or the boss is past caring.")
        skill, stat = weakness.skill, usual_stat(weakness.skill)
        plan, pool = attempt(dice, fight, combatant, stat, STANDARD_DIFFICULTY, skill)
        if pool.succeeded:
            _weaken(fight, target, weakness, sheet.id)
        return Exploited(sheet.name, fight.need_sheet(target), weakness, plan, pool)


def _weaken(fight: Fight, target: Combatant, weakness: Weakness, by: str) -> None:
    boss, rule = fight.need_sheet(target), WEAKNESS_EFFECTS[weakness.effect]
    if weakness.effect == "hide" and isinstance(boss, Alien):
        boss = replace(boss, hide=0)
    fight.harm(with_hp(boss, boss.hp + boss.max_hp // -2), by)
    fight.update(target.number, weakness=None)
    if fight.can_be_hurt(target) and can_take(fight.conditions(target), rule.name):
        afflicting.give(fight, target.number, Condition(rule, by=by))


class Reloaded(Acted, frozen=True):
    sheet: Sheet
    gun: Item  # as it was


class Reload(Data, frozen=True, array_like=True, tag="reload"):
    weapon: Name

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Reloaded:
        sheet = fight.need_sheet(combatant)
        gun = inventory.carried(sheet, weapon_of(sheet, self.weapon))
        if gun is None:
            raise Refusal(f"{self.weapon} can't be reloaded.")
        sheet = inventory.reload(sheet, gun)
        fight.put(sheet)
        return Reloaded(sheet, gun)


class Treated(Acted, frozen=True):
    name: str
    target: str
    remedy: Remedy
    plan: Plan
    pool: Pool


class Treat(Data, frozen=True, array_like=True, tag="treat"):
    """Trying a condition's remedy, as with an extinguisher on a fire."""

    target: int
    condition: str

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Treated:
        sheet, target = fight.need_sheet(combatant), fight.combatants.get(self.target)
        remedy = remedies(sheet, fight.conditions(target)).get(self.condition) if target else None
        if target is None or remedy is None:
            raise Refusal(f"That is already over, or {sheet.name} has nothing to end it with.")
        plan, pool = attempt(dice, fight, combatant, remedy.stat, remedy.difficulty)
        if pool.succeeded:
            afflicting.cure(fight, self.target, self.condition)
        return Treated(sheet.name, target.name, remedy, plan, pool)


def remedies(helper: Sheet, conditions: Conditions) -> dict[str, Remedy]:
    """Return the remedies that the helper is equipped for, by the name of the condition."""
    known = {each.name: each.rule.remedy for each in conditions}
    return {n: r for n, r in known.items() if r and (not r.item or find(r.item, helper.gear))}


class Passed(Acted, frozen=True):
    name: str


class Pass(Data, frozen=True, array_like=True, tag="pass"):
    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Passed:
        return Passed(combatant.name)


Action = (
    Attack | Reload | Treat | Pass | Stance | FirstAid | Hand | Leave | Improvise | Stunt | Exploit
)
