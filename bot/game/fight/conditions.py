"""Conditions by hand: adding and removing them."""

from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights
from bot.game.sheets import own_conditions
from bot.game.sheets.own_conditions import Figures
from bot.game.sheets.targets import all_named
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight import afflicting
from bot.rules.fight.conditions import (
    Condition,
    Conditions,
    rule_of,
    without,
)
from bot.rules.fight.damage import afflicted, roll_rounds
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant
from bot.rules.names import find, unknown, unquoted
from bot.rules.reading.conditions import known_effect, read_effect
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Alien, Sheet


class Affected(Struct, frozen=True):
    names: list[str]
    condition: Condition
    secret: bool  # it is about a saved alien
    ticking: bool = True  # they are all in the fight here


async def _targets(visit: Visit, text: str, to: str) -> list[Sheet | Combatant]:
    """Return the named sheets, and the combatants of names that have none.

    Only a GM may name what isn't an alien or plain name of their own. `to` is the refusal's verb.
    """
    targets = await all_named(visit, text)
    for each in targets:
        if not (isinstance(each, Alien | Combatant) and visit.controls(each)):
            visit.need_gm(f"{to} a condition, unless it is on an alien of your own")
    return targets


def _place(fight: Fight | None, target: Sheet | Combatant) -> Combatant | None:
    return target if isinstance(target, Combatant) else fight.holder(target) if fight else None


async def add(visit: Visit, text: str, name: str, rounds: int | None, figures: Figures) -> Affected:
    """Give the named targets a condition.

    With no time of its own, or with 0 rounds, it lasts until it is removed.
    """
    targets, fight = await _targets(visit, text, "add"), await fights.load(visit)
    effect = read_effect(name, await own_conditions.every(visit))
    rule = figures.onto(rule_of(effect))
    for_good = rounds == 0 or (rounds is None and not (rule.rounds or rule.ends))
    rounds = roll_rounds(visit.dice, rule) if rounds is None else rounds
    condition = Condition(effect if rule == rule_of(effect) else rule, for_good, rounds)
    for target in targets:
        if type(target) is Alien and not for_good:
            raise Refusal(
                f"{target.name} is a kind of alien. Give it a power with rounds:0, or name one in "
                f"the fight, as in {target.name} 1."
            )
        if isinstance(target, Sheet):
            _need_able_to_take(target, condition)
        place = _place(fight, target)
        held = fight.conditions(place) if fight and place else target.conditions
        others = len(without(held, rule.name))
        limits.at_most(others + 1, limits.CONDITIONS_AT_ONCE, "conditions on one fighter")
        if fight and place:
            afflicting.give(fight, place.number, condition)
        elif isinstance(target, Sheet):
            visit.records.put(afflicted(target, condition))
    ticking = [bool(_place(fight, each)) for each in targets]
    if fight and any(ticking):
        fights.check_conditions(fight)
        await fights.save(visit, fight)
    return Affected(
        [each.name for each in targets], condition, _any_saved_alien(targets), all(ticking)
    )


def _need_able_to_take(sheet: Sheet, condition: Condition) -> None:
    if sheet.dead:
        raise Refusal(f"{sheet.name} is dead, and takes no conditions.")
    if condition.timed and not sheet.hp:
        raise Refusal(f"{sheet.name} is at 0 HP, where a condition that counts rounds ends.")


def _any_saved_alien(targets: list[Sheet | Combatant]) -> bool:
    return any(type(each) is Alien for each in targets)


async def remove(visit: Visit, text: str, name: str) -> Affected:
    """Take a condition off those of the named targets who have it."""
    targets, typed = await _targets(visit, text, "remove"), unquoted(name) or name
    preset = known_effect(typed, ())
    fight = await fights.load(visit)
    held = [await held_by(visit, fight, target) for target in targets]
    everything = [condition for each in held for condition in each]
    condition = find(typed, everything) or (preset and find(rule_of(preset).name, everything))
    if not condition:
        whose = targets[0].name if len(targets) == 1 else "them"
        names = list(dict.fromkeys(each.name for each in everything))
        fix = f"Now: {', '.join(names[:10]) or 'none'}."
        raise unknown(f"condition on {whose}", typed, names, fix)
    rid = [t for t, each in zip(targets, held, strict=True) if find(condition.name, each)]
    for target in rid:
        if fight and (place := _place(fight, target)):
            afflicting.cure(fight, place.number, condition.name)
        elif isinstance(target, Sheet):
            await cure(visit, target, condition.name)
    if fight and any(_place(fight, each) for each in rid):
        await fights.save(visit, fight)
    return Affected([each.name for each in rid], condition, _any_saved_alien(targets))


async def held_by(visit: Visit, fight: Fight | None, target: Sheet | Combatant) -> Conditions:
    """Return the target's conditions, including the timed ones that it has in a fight."""
    if fight and (place := _place(fight, target)):
        return fight.conditions(place)
    return await fights.conditions_on(visit, target) if isinstance(target, Sheet) else ()


async def cure(visit: Visit, sheet: Sheet, *names: str) -> None:
    """Remove the named conditions from the sheet, and from its place in any fight."""
    holders: list[Sheet | Combatant] = [sheet, *await fights.places_of(visit, [sheet.id])]
    for holder in holders:
        left = reduce(without, names, holder.conditions)
        if left != holder.conditions:
            visit.records.put(replace(holder, conditions=left))
