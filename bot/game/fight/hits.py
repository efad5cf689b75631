"""A hit on its own, without the attack roll or the turn."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights
from bot.game.journal.replay import Done, HitIntent, Replay
from bot.game.sheets import catalogue, playing, roster
from bot.game.sheets.targets import sheets_named
from bot.game.visit import Visit
from bot.rules.fight import afflicting
from bot.rules.fight.damage import Injury, afflicted, injure, is_dice, roll_location
from bot.rules.fight.fight import Fight
from bot.rules.names import find
from bot.rules.reading.attacks import useful, usual_damage
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import Location, Weapon
from bot.rules.sheets.sheet import Character, Sheet, fists


class Struck(Struct, frozen=True):
    who: str
    weapon: Weapon
    injuries: list[Injury]  # one for each target, or just one if there is no target
    secret: bool
    tracked: bool  # the fight here is keeping track of any damage to come
    done: Done


class Located(Struct, frozen=True):
    who: str
    location: Location
    face: int
    secret: bool
    done: Done


async def choose_weapon(
    visit: Visit, name: str | None, damage: str | None
) -> tuple[Weapon | None, int]:
    """Return the weapon that a name or dice stand for, and how many shots it fires."""
    if name and not damage and is_dice(name) and not find(name, await catalogue.catalogue(visit)):
        name, damage = None, name
    weapon, burst = await catalogue.weapon(visit, name) if name else (None, None)
    if damage:
        dice = usual_damage(damage, rolled=True)
        weapon = useful(replace(weapon, damage=dice) if weapon else Weapon("Damage", dice, "melee"))
    elif weapon is None and (character := await playing.active(visit)):
        weapon = fists(character.stats["STR"])
    return weapon, weapon.burst if weapon and burst else 1


def need_right_to_hit(visit: Visit, sheet: Sheet) -> None:
    """Refuse all but a sheet's owner and GMs. Anyone may hit a plain name that has HP."""
    if not sheet.only_hp:
        visit.need_control(roster.in_play(sheet), "roll a hit on")


async def hit(visit: Visit, intent: HitIntent, target: str | None) -> Struck | Located:
    """Roll a hit on any named targets, refusing one that the user may not hit.

    With no weapon and no other option, only a location is rolled.
    """
    if intent.weapon is None and (
        target or intent.location or intent.armor or intent.successes > 1
    ):
        raise Refusal("Give a weapon, or damage dice such as 3d10+5.")
    if target:
        visit.need_game()
        sheets = await sheets_named(visit, target)
        for sheet in sheets:
            need_right_to_hit(visit, sheet)
        intent = replace(intent, targets=tuple(sheet.id for sheet in sheets))
    return await perform(visit, intent, visit.user)


async def perform(visit: Visit, intent: HitIntent, by: str) -> Struck | Located:
    """Roll the hit for user `by`, and land it on its targets unless it is secret."""
    who = visit.caller.user_name if by == visit.user else "The GM"
    if intent.weapon is None:
        return Located(who, *roll_location(visit.dice), intent.secret, Done(Replay(by, intent)))

    targets = [await roster.sheet_by_id(visit, key) for key in intent.targets]
    victims: list[Sheet | None] = [*targets] or [None]
    injuries = [await _injure(visit, intent, intent.weapon, each) for each in victims]
    # Anyone can see a sheet's HP, so a secret hit lands only when it is revealed.
    fight = await fights.load(visit) if targets and not intent.secret else None
    for injury in [] if intent.secret else injuries:
        _land(visit, fight, injury)
    if fight and any(map(fight.holder, targets)):
        await fights.save(visit, fight)

    offers: dict[str, list[str]] = {}
    # A hit on someone else's character is a GM's, rolled for an alien.
    theirs = any(isinstance(each, Character) and each.owner != by for each in targets)
    rolled = any(hit.damage.throws for hit in injuries[0].hits)
    if by == visit.user and rolled and not (theirs or await playing.is_the_gm(visit)):
        offers[by] = ["damage"]
    if not intent.secret or by in offers:
        offer_saves(
            offers, [i for i in injuries if i.failed_save and isinstance(i.after, Character)]
        )
    tracked = bool(fight and all(map(fight.holder, targets)))
    # A table with no sheets may have no GM either, so the fight's starter can undo this.
    plain_names = bool(fight) and all(each.only_hp for each in targets)
    done = Done(Replay(by, intent, offers), arranged=plain_names)
    return Struck(who, intent.weapon, injuries, intent.secret, tracked, done)


async def _injure(visit: Visit, intent: HitIntent, weapon: Weapon, target: Sheet | None) -> Injury:
    return injure(
        visit.dice,
        weapon,
        net=intent.successes,
        name=target.name if target else "",
        target=target,
        rules=visit.rules,
        shots=intent.shots,
        location=intent.location,
        armor=intent.armor,
        held=await fights.conditions_on(visit, target) if target and weapon.effect else (),
    )


def _land(visit: Visit, fight: Fight | None, injury: Injury) -> None:
    """Stage an injury's damage and condition on its target."""
    after, condition = injury.after, injury.condition
    if after is None:
        return
    if fight and (combatant := fight.holder(after)):
        afflicting.suffer(fight, combatant.number, injury, None)
        after = fight.sheets[after.id]
    elif condition and not condition.rule.harm:
        # Damage that comes again needs a fight's ticks, so outside one the table rolls it.
        after = afflicted(after, condition)
    # Even when armor stopped it, or /undo would pass over this hit to the change before.
    visit.records.put(after)


def offer_saves(offers: dict[str, list[str]], failed: list[Injury]) -> None:
    """Add each failed save to `offers`, for its target's owner to reroll with Dumb Luck."""
    for injury in failed:
        assert injury.after
        offers.setdefault(injury.after.owner, []).append(injury.save_label)
