"""Attacking: the pool, who can be aimed at, and what a hit does to each of them."""

from msgspec.structs import replace

from bot.rules.campaign.experience import note_botch
from bot.rules.data import Data
from bot.rules.dice.pool import (
    CALLED_SHOT,
    EASIEST_HEAD_SHOT,
    HARDEST,
    RANGES,
    STANDARD_DIFFICULTY,
    Pool,
)
from bot.rules.dice.source import Dice
from bot.rules.fight import afflicting
from bot.rules.fight.damage import Injury, injure
from bot.rules.fight.fight import Acted, Fight
from bot.rules.fight.modifiers import Modifier, Plan, modified, of_armor, of_roller, of_target
from bot.rules.fight.state import Aim, Combatant
from bot.rules.names import pick
from bot.rules.refusal import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Location, Weapon, WeaponKind
from bot.rules.sheets.sheet import Sheet, Side
from bot.rules.sheets.skills import Stat

# Stat, skill and difficulty; None goes by range. The last three are rulings.
ATTACK_ROLLS: dict[WeaponKind, tuple[Stat, str, int | None]] = {
    "melee": ("REF", "Melee", STANDARD_DIFFICULTY),
    "ranged": ("REF", "Shooting", None),
    "spray": ("REF", "Shooting", RANGES["point blank"]),
    "thrown": ("REF", "Athletics", None),
    "charge": ("INT", "Demolitions", STANDARD_DIFFICULTY),
}


FAR_OFF = Modifier("target far off", harder=2)


class Attacked(Acted, frozen=True):
    attacker: Sheet  # afterwards
    side: Side | None  # the attacker's
    weapon: Weapon
    turn: str
    action: "Attack"
    targets: list[str]
    shots: int
    plan: Plan
    pool: Pool
    injuries: list[Injury]

    @property
    def aim(self) -> Aim:
        return self.action.aim


class Attack(Data, frozen=True, array_like=True, tag="attack"):
    aim: Aim
    aside: bool = False  # it doesn't become the attack to repeat
    drawn: bool = False  # the bot drew its target by lot, and will draw the next one too

    def perform(self, dice: Dice, fight: Fight, combatant: Combatant) -> Attacked:
        sheet, aim, number = fight.need_sheet(combatant), self.aim, combatant.number
        weapon = weapon_of(sheet, aim.weapon)
        targets = _targets(fight, combatant, weapon, aim)
        plan = attack_plan(fight, combatant, weapon, aim)
        sheet, shots = inventory.fire(sheet, weapon, weapon.burst if aim.burst else 1)
        pool = plan.roll(dice)
        fight.put(note_botch(sheet, pool))
        afflicting.spend(
            fight, number, "attack", "melee attack" if weapon.kind == "melee" else "attack"
        )

        injuries = []
        for target in targets if pool.succeeded else ():
            injury = injure(
                dice,
                weapon,
                net=pool.net,
                name=target.name,
                target=fight.sheet(target),
                rules=fight.rules,
                shots=shots,
                location=aim.location,
                held=fight.conditions(fight.combatants[target.number]),
            )
            afflicting.suffer(fight, target.number, injury, sheet.id)
            injuries.append(injury)

        kept = replace(aim.plain, targets=()) if self.drawn else aim.plain
        fight.update(
            number,
            aim=combatant.aim if self.aside else kept,
            stands_at=aim.range if weapon.ranged else "point blank",
        )
        return Attacked(
            attacker=fight.sheets[sheet.id],
            side=combatant.side,
            weapon=weapon,
            turn=combatant.turn,
            action=self,
            targets=[target.name for target in targets],
            shots=shots,
            plan=plan,
            pool=pool,
            injuries=injuries,
        )


def weapon_of(sheet: Sheet, name: str) -> Weapon:
    fix = "Ask with /gear request."
    return sheet.weapon_called(name) or pick(f"weapon on {sheet.name}", name, sheet.weapons, fix)


def attack_plan(fight: Fight, attacker: Combatant, weapon: Weapon, aim: Aim) -> Plan:
    """Return an attack's pool and difficulty, with all its modifiers."""
    sheet, (stat, skill, difficulty) = fight.need_sheet(attacker), ATTACK_ROLLS[weapon.kind]
    modifiers = of_armor(sheet, stat)
    if fight.afflicted:
        modifiers += of_roller(fight.conditions(attacker), attacking=True)
        # Ruling: a blast has one pool, which is as hard as for its easiest target.
        defences = [of_target(fight.conditions(fight.combatants[n]), weapon) for n in aim.targets]
        modifiers += min(defences, key=lambda each: sum(m.harder for m in each), default=[])
    if len(aim.targets) == 1:
        modifiers += of_distance(fight, attacker, weapon, fight.combatants[aim.targets[0]])
    if aim.harder or aim.bonus:
        modifiers.append(Modifier("this attack", aim.bonus, aim.harder))
    difficulty = difficulty or RANGES[aim.range]
    if aim.location:
        so_far = difficulty + sum(each.harder for each in modifiers)
        modifiers.append(called_shot(weapon, aim.location, so_far, burst=aim.burst))
    return modified(sheet.pool(stat, skill), difficulty, modifiers)


def of_distance(
    fight: Fight, attacker: Combatant, weapon: Weapon, target: Combatant
) -> list[Modifier]:
    """Return the modifier for an alien's blow at someone who stands at long range, if it is one."""
    far = target.stands_at == "long" and weapon.kind == "melee" and fight.hunts(attacker)
    return [FAR_OFF] if far else []


def called_shot(weapon: Weapon, location: Location, difficulty: int, *, burst: bool) -> Modifier:
    """Return the modifier for aiming at a location. Refuse a burst, a blast or too hard a shot."""
    if burst or weapon.blast:
        raise Refusal("A called shot is a single shot or blow, not a burst or a blast.")
    harder = max(CALLED_SHOT, EASIEST_HEAD_SHOT - difficulty if location == "head" else 0)
    if difficulty + harder > HARDEST:
        raise Refusal(
            f"A called shot would make the difficulty {difficulty + harder}, and {HARDEST} is the "
            "most. Get closer, or Aim first."
        )
    floor = f", at least {EASIEST_HEAD_SHOT}" if harder > CALLED_SHOT else ""
    return Modifier(f"called shot to the {location}{floor}", harder=harder)


def _targets(fight: Fight, attacker: Combatant, weapon: Weapon, aim: Aim) -> list[Combatant]:
    """Return the combatants who are aimed at, or refuse an aim that the rules don't allow."""
    if aim.burst and weapon.burst == 1:
        raise Refusal(f"The {weapon.name} can't fire a burst.")
    if not weapon.blast and len(aim.targets) > 1:
        raise Refusal(f"The {weapon.name} takes one target. Only grenades and PX catch several.")
    if not weapon.blast and attacker.number in aim.targets:
        raise Refusal(f"{attacker.name} is the attacker. Pick someone else.")
    targets = []
    for number in dict.fromkeys(aim.targets):
        target = fight.present(number)
        if not fight.can_be_hurt(target):
            raise Refusal(f"{target.name} is already down. Pick another target.")
        targets.append(target)
    return targets
