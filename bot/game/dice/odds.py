"""Turning a question about odds, or a fight to forecast, into plain data for `bot.odds`."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.dice import rolls
from bot.game.fight import fights
from bot.game.sheets import catalogue, roster
from bot.game.visit import Visit
from bot.odds.queries import AttackQuery, OddsQuery, Scenario
from bot.rules.dice.sheet_rolls import skill_of, with_modifiers
from bot.rules.fight.attacks import ATTACK_ROLLS, called_shot, of_distance
from bot.rules.fight.damage import is_dice
from bot.rules.fight.fight import Fight
from bot.rules.fight.modifiers import Modifier, of_roller, of_target
from bot.rules.reading.attacks import usual_damage
from bot.rules.refusal import Refusal
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.creation import hp_dice
from bot.rules.sheets.gear import Av, Location, Weapon
from bot.rules.sheets.sheet import Sheet


class Shot(Struct, frozen=True):
    """The options that turn a question about a roll into one about an attack."""

    weapon: str | None = None
    armor: Av | None = None
    target: str | None = None
    burst: bool = False
    location: Location | None = None


async def query(
    visit: Visit, dice: str, difficulty: int | None, character: str | None, shot: Shot
) -> OddsQuery:
    """Read a question about a roll or an attack, with any conditions applied."""
    if sheet := await roster.or_ready_made(visit, character) if character else None:
        roster.need_sight(visit, sheet)
    (roll, *others), words = await rolls.read(visit, dice, difficulty, sheet)
    if any(other != roll for other in others):
        raise Refusal("Odds are for one roll at a time.")
    sheet = words.sheet if words else sheet
    held = await fights.conditions_on(visit, sheet) if sheet and roll.from_sheet else ()
    modifiers, attack = of_roller(held, attacking=bool(shot.weapon)), None
    if shot.weapon:
        if not roll.difficulty:
            raise Refusal("An attack is rolled with a pool, such as 8 or shooting.")
        attack = await _attack(
            visit, shot, shot.weapon, sheet if character else None, skill_of(roll)
        )
        modifiers += of_target(attack.held, attack.weapon)
        modifiers += await _of_distance(visit, sheet, attack)
    elif shot != Shot():
        raise Refusal("Give a weapon too, by name or as damage dice.")
    if attack and shot.location:
        so_far = (roll.before_armor or roll.difficulty) + roll.penalty
        so_far += sum(each.harder for each in modifiers)
        modifiers.append(called_shot(attack.weapon, shot.location, so_far, burst=attack.shots > 1))
    secret = any(each and each.secret for each in (sheet, attack and attack.target))
    final, plan = with_modifiers(roll, modifiers)
    return OddsQuery(final, attack, plan, secret)


async def _of_distance(visit: Visit, attacker: Sheet | None, attack: AttackQuery) -> list[Modifier]:
    """Return any modifier for where the target stands, if both are in this channel's fight."""
    fight = await fights.load(visit) if attacker and attack.target else None
    if not (fight and attacker and attack.target):
        return []
    one, other = fight.holder(attacker), fight.holder(attack.target)
    return of_distance(fight, one, attack.weapon, other) if one and other else []


async def _attack(
    visit: Visit, shot: Shot, weapon: str, attacker: Sheet | None, skill: str
) -> AttackQuery:
    burst = shot.burst
    if is_dice(weapon):
        # Dice don't say what kind of attack it is, so the skill does.
        kinds = (kind for kind, (_, used, _) in ATTACK_ROLLS.items() if used == skill)
        chosen = Weapon("Damage", usual_damage(weapon), next(kinds, "melee"))
    else:
        chosen, said = await catalogue.weapon(visit, weapon, attacker)
        burst = burst or bool(said)
    if burst and chosen.burst == 1:
        raise Refusal(f"The {chosen.name} can't fire a burst.")
    sheet = await roster.or_ready_made(visit, shot.target) if shot.target else None
    if typical := bool(sheet and sheet in READY_MADE):
        assert sheet
        hp = round(5.5 * hp_dice(sheet.stats, visit.rules))
        sheet = replace(sheet, hp=hp, max_hp=hp)
    hidden = sheet.name if sheet and not roster.may_see(visit, sheet) else ""
    # The tracker shows everyone's conditions, so they count even when the sheet is secret.
    held = await fights.conditions_on(visit, sheet) if sheet else ()
    shots, target = chosen.burst if burst else 1, None if hidden else sheet
    return AttackQuery(
        weapon=chosen,
        shots=shots,
        armor=shot.armor,
        target=target,
        hidden_target=hidden,
        rules=visit.rules,
        held=held,
        location=shot.location,
        typical=typical,
    )


async def scenario(visit: Visit) -> Scenario:
    """Return this channel's fight to forecast, for a user who may see every sheet in it."""
    fight = await fights.current(visit)
    if not all(roster.may_see(visit, sheet) for sheet in fight.sheets.values()):
        raise Refusal(
            "A forecast gives away how strong the aliens are, so it is for GMs and for whoever "
            "spawned them."
        )
    if found := scenario_of(fight):
        return found
    raise Refusal(
        "A forecast needs a character and an alien, both standing and with sheets. "
        "Use /init join and /alien spawn."
    )


def scenario_of(fight: Fight) -> Scenario | None:
    """Return the fight as a forecast plays it, or None unless both sides have a sheet standing."""
    with_sheets = [each for each in fight.combatants.values() if fight.full_sheet(each)]
    if len({each.side for each in with_sheets if fight.is_standing(each.number)}) < 2:
        return None
    countdown = replace(fight.countdown, tick=max(fight.tick, 1), tuning=None)
    left_out = len(fight.combatants) - len(with_sheets)
    return Scenario(countdown, with_sheets, list(fight.sheets.values()), fight.rules, left_out)
