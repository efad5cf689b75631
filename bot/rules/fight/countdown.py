"""Initiative. Counts are kept as the tick on which each reaches 1, so empty ticks cost nothing."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.source import Dice, die
from bot.rules.fight import afflicting
from bot.rules.fight.conditions import can_take
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant
from bot.rules.names import find
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Alien, Sheet


def count(fight: Fight, combatant: Combatant) -> int:
    """Return the number on the book's die.

    Whoever just acted doesn't count down with the others.
    """
    tick = max(fight.tick, 1)
    return combatant.due_at - tick + (combatant.acted_at != tick)


def roll_count(dice: Dice) -> int:
    return die(dice, 10, "initiative")


def _tick_for(fight: Fight, shown: int) -> int:
    """Return the tick on which someone whose count is now `shown` will be due."""
    return max(fight.tick, 1) + shown - 1


def join(
    fight: Fight, name: str, owner: str, shown: int, sheet: Sheet | None = None, horde: int = 0
) -> Combatant:
    """Add a combatant whose count is `shown`. Refuse a name that is already in the fight."""
    if find(name, fight.combatants.values()):
        raise Refusal(f"{name} is already in this fight.")
    return enlist(fight, name, owner, shown, sheet, horde)


def enlist(
    fight: Fight, name: str, owner: str, shown: int, sheet: Sheet | None, horde: int
) -> Combatant:
    """Add a combatant under a name that is known to be free."""
    limits.at_most(len(fight.combatants) + 1, limits.COMBATANTS, "combatants in a fight")
    fight.joined += 1
    due_at = _tick_for(fight, shown)
    take_place(
        fight, Combatant(fight.channel, fight.joined, name, owner, due_at, horde=horde), sheet
    )
    return fight.combatants[fight.joined]


def take_place(fight: Fight, combatant: Combatant, sheet: Sheet | None) -> None:
    """Place a combatant with the side and orders that suit their sheet.

    The sheet decides only how they start. From then on, only the combatant is asked.
    """
    if isinstance(sheet, Alien):
        given = fight.reinforcements
        orders = given.until if given and (given.anyones or sheet.owner == fight.starter) else None
        combatant = replace(
            combatant,
            sheet=sheet.id,
            side=sheet.side,
            automatic=not sheet.only_hp,
            orders=None if sheet.only_hp else orders,
        )
    elif sheet:
        combatant = replace(combatant, sheet=sheet.id, side="party")
    fight.place(combatant, sheet)


def come_back(fight: Fight, sheet: Sheet) -> Combatant | None:
    """Put a neutral or removed fighter back in, or return None if they were never either.

    Ruling: they have the turn and the conditions that they left with, so leaving gains nothing.
    """
    if (place := fight.holder(sheet)) and place.side == "neutral":
        fight.change_side(place, place.left or "party")
        return fight.combatants[place.number]
    away = next((each for each in fight.departed.characters if each.sheet == sheet.id), None)
    if away is None:
        return None
    others = tuple(each for each in fight.departed.characters if each is not away)
    fight.departed = replace(fight.departed, characters=others)
    number = join(fight, sheet.name, sheet.owner, shown=1, sheet=sheet).number
    fight.update(
        number,
        due_at=away.due_at,
        acted_at=away.acted_at,
        stands_at=away.stands_at,
        deeds=away.deeds,
        spent=away.spent,
    )
    missed = max(fight.tick, 1) - max(away.since, 1)
    for condition in away.conditions if sheet.hp else ():
        if can_take(fight.conditions(fight.combatants[number]), condition.name):
            afflicting.resume(fight, number, condition, missed)
    return fight.combatants[number]


def set_count(fight: Fight, combatant: Combatant, shown: int) -> None:
    """Set a combatant's count to `shown`, which takes them out of any horde."""
    fight.update(combatant.number, due_at=_tick_for(fight, shown), acted_at=0, horde=0)


def begin(fight: Fight) -> None:
    if not fight.combatants:
        raise Refusal("Nobody has joined yet. Press Join, or add a name with /init add.")
    fight.tick, fight.tuning = 1, None


def end_turn(dice: Dice, fight: Fight, combatant: Combatant, *, quick: bool = False) -> int:
    """Reroll, and return the new count. The first of a horde to act rolls for all of it.

    After a `quick` action the count is 1, with no die, and that is out of step with any horde.
    """
    if quick:
        shown = 1
    elif mate := _horde_mate(fight, combatant, fight.tick + 1):
        shown = mate.due_at - fight.tick
    else:
        shown = roll_count(dice)
    spent = fight.combatants[combatant.number].spent
    fight.update(
        combatant.number,
        due_at=fight.tick + shown,
        acted_at=fight.tick,
        actions=combatant.actions + 1,
        horde=0 if quick else combatant.horde,
        delayed=False,
        spent=spent if spent.quick == quick else replace(spent, quick=quick),
    )
    return shown


def _horde_mate(fight: Fight, combatant: Combatant, due_from: int) -> Combatant | None:
    """Return a member of the combatant's horde who is due at tick `due_from` or later."""
    if not combatant.horde:
        return None
    horde = (each for each in fight.combatants.values() if each.horde == combatant.horde)
    return next((each for each in horde if each.due_at >= due_from), None)


def settle(dice: Dice, fight: Fight) -> list[afflicting.Ticked]:
    """Count down until somebody is up or a side has won. Conditions do damage on the way."""
    events: list[afflicting.Ticked] = []
    afflicting.start_clocks(fight)
    while fight.tick and not fight.winner():
        if not ((standing := fight.standing()) or fight.coming_round):
            break
        turns = [each.due_at for each in standing]
        if turns and min(turns) < fight.tick:
            _rejoin(dice, fight, standing)
        elif fight.tick in turns or not fight.afflicted:
            fight.tick = min(turns)
            break
        else:
            fight.tick = min(turns + afflicting.eventful_ticks(fight))
            events += afflicting.start_tick(dice, fight)
            if len(events) > limits.EVENTS:
                raise Refusal(
                    f"The limit is {limits.EVENTS:,} ticks of conditions between two turns. A GM "
                    "can remove some, or make rounds longer with /settings round_ticks."
                )
    return events


def _rejoin(dice: Dice, fight: Fight, standing: list[Combatant]) -> None:
    """Give a new count to whoever missed a turn while down. Ruling: they are like latecomers."""
    for combatant in standing:
        if combatant.due_at < fight.tick:
            mate = _horde_mate(fight, combatant, fight.tick)
            due_at = mate.due_at if mate else _tick_for(fight, roll_count(dice))
            fight.update(combatant.number, due_at=due_at)
