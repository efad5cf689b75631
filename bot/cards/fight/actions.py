"""One action in a fight, in full."""

from bot.cards.card import A_PHONEFUL, Card
from bot.cards.dice.faces import pool_faces, tone_of, verdict
from bot.cards.dice.mishaps import with_mishap
from bot.cards.dice.modifiers import modifier_lines
from bot.cards.dice.rolls import roll_card
from bot.cards.fight.conditions import describe
from bot.cards.fight.hits import (
    aftermath,
    injury_lines,
    now_at,
    victims_lines,
)
from bot.cards.sheets.gear import item_name
from bot.cards.text import Line, bold, counted, dotted, numbered, plain
from bot.game.dice.rolls import Rolls
from bot.rules.dice.pool import Pool
from bot.rules.fight.acted import Acted
from bot.rules.fight.actions import Passed, Reloaded, Treated
from bot.rules.fight.attacks import ATTACK_ROLLS, Attacked
from bot.rules.fight.helping import Aided, Handed
from bot.rules.fight.modifiers import Plan
from bot.rules.fight.other_actions import Improvised, Left, TookStance
from bot.rules.fight.state import Aim
from bot.rules.fight.weakness import WEAKNESS_EFFECTS, Exploited
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.sheet import Character, Sheet
from bot.rules.sheets.skills import usual_stat


def manner(weapon: Weapon, aim: Aim) -> str:
    name = f"{weapon.name} burst" if aim.burst else weapon.name
    if not weapon.ranged:
        return name
    return f"{name}, {aim.range}" + ("" if aim.range == "point blank" else " range")


def supply(sheet: Sheet, weapon: Weapon) -> str:
    """What is left to attack with. That is part of the sheet, so it may be secret."""
    item = inventory.carried(sheet, weapon)
    if sheet.secret or not (weapon.ammo or weapon.blast):
        return ""
    if item is None:
        return f"{weapon.name} used up"
    return f"{item.count} left" if weapon.blast else f"{item.loaded}/{weapon.ammo} loaded"


def _next(count: int | None) -> str:
    return f"new count {count}" if count else ""


def _attack(attack: Attacked) -> Card:
    attacker, pool, injuries = attack.attacker, attack.pool, attack.injuries
    whom = numbered(attack.targets)
    if len(injuries) == 1:
        wound = f" for {injuries[0].wound}" if injuries[0].hits else ""
        title = f"{attacker.name} hits {whom}{wound}"
    elif injuries:
        title = f"{attacker.name} catches {whom} in the blast"
    else:
        title = f"{'Botch! ' if pool.botched else ''}{attacker.name} misses {whom}"
    fired = (
        f"{len(injuries[0].hits)} of {attack.shots} land" if attack.aim.burst and injuries else ""
    )
    lines: list[Line] = [
        dotted(manner(attack.weapon, attack.aim), f"difficulty {pool.difficulty}", fired),
        *modifier_lines(attack.plan),
        [bold(verdict(pool)), ": ", *pool_faces(pool)],
    ]
    notes: list[Line] = []
    if len(injuries) == 1:
        lines += injury_lines(injuries[0])
        notes.append(aftermath(injuries[0]))
    else:
        lines += victims_lines(injuries)
    botch = "0.5 XP pending" if pool.botched and isinstance(attacker, Character) else ""
    own = dotted(supply(attacker, attack.weapon), botch, _next(attack.count))
    notes.append(f"{attacker.name}: {own}")
    card = Card(title, lines, notes, tone_of(pool), most_lines=A_PHONEFUL)
    return with_mishap(card, ATTACK_ROLLS[attack.weapon.kind][1], pool)


def _rolled(what: str, plan: Plan, pool: Pool) -> list[Line]:
    line: Line = [f"{what} at {pool.difficulty}: ", *pool_faces(pool), " → ", bold(verdict(pool))]
    return [line, *modifier_lines(plan)]


def _reloaded(action: Reloaded) -> Card:
    sheet, gun = action.sheet, action.gun
    spares = inventory.spares(sheet, gun.weapon) if gun.weapon else None
    left = counted(spares.count if spares else 0, "spare")
    lost = f"{counted(gun.loaded, 'round')} thrown out" if gun.loaded else ""
    own = () if sheet.secret else (left, lost)
    return Card(f"{sheet.name} reloads the {gun.name}", [], [dotted(*own, _next(action.count))])


def _treated(action: Treated) -> Card:
    pool, remedy = action.pool, action.remedy
    did = remedy.verb[1] if pool.succeeded else f"fails to {remedy.verb[0]}"
    whom = remedy.noun if action.target == action.name else action.target
    lines = _rolled(remedy.stat, action.plan, pool)
    card = Card(f"{action.name} {did} {whom}", lines, [_next(action.count)], tone_of(pool))
    return with_mishap(card, remedy.stat, pool)


def _aided(action: Aided) -> Card:
    medic, patient, pool = action.medic, action.patient, action.pool
    whom = "themselves" if medic.id == patient.id else patient.name
    healed = "" if patient.secret else f" for {action.healed} HP"
    did = f"patches up {whom}{healed}" if action.healed else f"fails to patch up {whom}"
    notes: list[Line] = [dotted(now_at(patient), "no more first aid until a rest")]
    notes += [f"{medic.name}: {_next(action.count)}"] if action.count else []
    lines = _rolled("INT + Medical", action.plan, pool)
    return with_mishap(Card(f"{medic.name} {did}", lines, notes, tone_of(pool)), "Medical", pool)


def _improvised(action: Improvised) -> Card:
    rolls, at = action.rolls, f"Target: {numbered(action.targets)}" if action.targets else ""
    card = Card("")
    if rolls.rolled:
        card = roll_card(Rolls(action.name, rolls.rolled, False, action.earns_xp, rolls.plans))
        card.lines.append([bold(plain(card.title).removesuffix(f" · {action.name}"))])
    lines = [at, *card.lines] if at else card.lines
    notes = [*card.notes, _next(action.count)]
    return Card(
        f"{action.name}: {action.what}", lines, notes, card.tone, card.rows, most_lines=A_PHONEFUL
    )


def _exploited(action: Exploited) -> Card:
    weakness, pool = action.weakness, action.pool
    lines = _rolled(f"{usual_stat(weakness.skill)} + {weakness.skill}", action.plan, pool)
    title, notes = f"{action.name}: {weakness.action}", list[Line]()
    if pool.succeeded:
        rule = WEAKNESS_EFFECTS[weakness.effect]
        effect = f"is {rule.name}" + (
            "" if weakness.effect == "hide" else f" ({describe(rule).lower()})"
        )
        lines += weakness.works, [bold(f"{action.boss.name} loses half of its full HP")]
        notes = [f"It {effect}", now_at(action.boss)] if action.boss.hp else [now_at(action.boss)]
    else:
        lines.append("Not quite. Anyone can try again.")
    card = Card(title, lines, [*notes, f"{action.name}: {_next(action.count)}"], tone_of(pool))
    return with_mishap(card, weakness.skill, pool)


def action_card(action: Acted) -> Card:
    match action:
        case Attacked():
            return _attack(action)
        case Reloaded():
            return _reloaded(action)
        case Treated():
            return _treated(action)
        case Passed():
            return Card(f"{action.name} passes", [], [_next(action.count)])
        case TookStance(name=name, rule=rule):
            return Card(f"{name} is {rule.name}", [describe(rule)], [_next(action.count)])
        case Aided():
            return _aided(action)
        case Handed(giver=giver, taker=taker):
            title = f"{giver.name} hands {taker.name} {item_name(action.item)}"
            return Card(title, [], [_next(action.count)])
        case Left():
            note = "Now a neutral, who takes no turns. /init join or /init set brings them back."
            return Card(f"{action.name} {action.how}", [], [note])
        case Improvised():
            return _improvised(action)
        case Exploited():
            return _exploited(action)
    raise NotImplementedError(f"{type(action).__name__} has no card")
