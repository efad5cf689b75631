"""What one sheet can do for another, in a fight or out of one. Both are rulings."""

from msgspec.structs import replace

from bot.rules.campaign.experience import note_botch
from bot.rules.campaign.healing import with_hp
from bot.rules.dice.pool import STANDARD_DIFFICULTY, Pool
from bot.rules.dice.source import Dice
from bot.rules.fight.acted import Acted
from bot.rules.fight.conditions import Conditions
from bot.rules.fight.modifiers import Plan, plan_for
from bot.rules.names import pick
from bot.rules.refusal import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Sheet, max_load


class Aided(Acted, frozen=True):
    medic: Sheet  # this and the patient are as they are afterwards
    patient: Sheet
    plan: Plan
    pool: Pool
    healed: int


def why_no_first_aid(patient: Sheet) -> str:
    if patient.dead:
        return f"{patient.name} is past first aid."
    if patient.had_first_aid:
        return f"{patient.name} has had first aid already. It is one try between rests."
    return f"{patient.name} isn't hurt." if patient.hp == patient.max_hp else ""


def first_aid(dice: Dice, medic: Sheet, conditions: Conditions, patient: Sheet) -> Aided:
    """INT + Medical at 6 heals 1 HP a success, which is enough to get the downed up."""
    if cause := why_no_first_aid(patient):
        raise Refusal(cause)
    plan = plan_for(medic, conditions, "INT", STANDARD_DIFFICULTY, "Medical")
    pool = plan.roll(dice)
    medic = note_botch(medic, pool)
    before = medic if medic.id == patient.id else patient
    after = with_hp(replace(before, had_first_aid=True), before.hp + max(0, pool.net))
    return Aided(after if before is medic else medic, after, plan, pool, after.hp - before.hp)


class Handed(Acted, frozen=True):
    giver: Sheet  # this and the taker are as they are afterwards
    taker: Sheet
    item: Item  # as it arrived


def hand_over(giver: Sheet, taker: Sheet, name: str, count: int) -> Handed:
    """It keeps its wear and its rounds. Armor arrives carried, and not worn."""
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
