"""Conditions in words, and the cards for /condition."""

from bot.cards.card import Card, Press, Reply, paged
from bot.cards.dice.faces import effect_text, harder_text
from bot.cards.text import Line, bold, capital, counted, dotted, numbered
from bot.game.fight.conditions import Affected
from bot.rules.dice.notation.terms import spell
from bot.rules.fight.afflicting import condition_dice
from bot.rules.fight.conditions import CONDITIONS, Condition, ConditionRule, EndsWith

_PAGE = 12
_UNTIL: dict[EndsWith | None, str] = {
    "action": "until their next action",
    "attack": "until they have attacked",
    "melee attack": "until they attack in melee",
}


class ConditionList(Press, frozen=True, tag="condition-list"):
    page: int


def _effects(rule: ConditionRule, weapon_dice: str = "the weapon's") -> list[str]:
    parts = []
    if rolls := effect_text(rule.dice, rule.harder):
        parts.append(f"their {'attacks' if rule.attacks_only else 'rolls'}: {rolls}")
    if rule.defence:
        parts.append(f"{'ranged ' * rule.ranged_only}attacks on them: {harder_text(rule.defence)}")
    if harm := rule.harm:
        often = "a round" if harm.every == 1 else f"every {harm.every} rounds"
        what = f"heals {harm.damage}" if harm.heals else f"{harm.damage or weapon_dice} damage"
        parts.append(f"{what} {often}")
    parts += ["can't act"] * rule.helpless
    parts += ["fights for the other side, by itself"] * rule.turns
    if remedy := rule.remedy:
        roll = f"{remedy.stat} at {remedy.difficulty}"
        if rule.binds:
            parts.append(f"can only try to break free, with {roll}")
        else:
            parts.append(f"{roll} with an {remedy.item} ends it")
    return parts or ["only a label"]


def _usual_time(rule: ConditionRule) -> str:
    if not rule.rounds:
        return _UNTIL.get(rule.ends, "")
    count, sides = rule.rounds
    return counted(count, "round") if sides == 1 else f"{count}d{sides} rounds"


def describe(rule: ConditionRule) -> str:
    """Return a condition's effects, usual duration and save, as one line."""
    save = f"save: {rule.save.stat} at {rule.save.difficulty}" if rule.save else ""
    return capital(dotted(*_effects(rule), _usual_time(rule), save))


def as_held(condition: Condition) -> str:
    """Return what a condition that someone has does, and for how much longer."""
    rounds = counted(condition.rounds, "round") if condition.rounds else ""
    time = dotted(rounds, _UNTIL.get(condition.rule.ends, "")) or "until the fight ends, or a rest"
    effects = _effects(
        condition.rule, spell(condition_dice(condition)) if condition.rule.harm else ""
    )
    return dotted(*effects, "until removed" if condition.lasting else time)


def _about(affected: Affected, title: str, lines: list[Line], notes: list[Line]) -> Reply:
    card = Card(f"{numbered(affected.names)}: {title}", lines, notes)
    return Reply([card], private=affected.secret)


def added(affected: Affected) -> Reply:
    condition = affected.condition
    waits = not affected.ticking and (condition.rounds or condition.rule.harm)
    notes: list[Line] = ["Rounds pass only in a fight."] if waits else []
    return _about(affected, condition.name, [capital(as_held(condition))], notes)


def removed(affected: Affected) -> Reply:
    return _about(affected, f"no longer {affected.condition.name}", [], [])


def defined(rule: ConditionRule) -> Card:
    note = f"Give it with /condition add, or in an attack: Zap 1d10 ranged {rule.name.lower()}"
    return Card(f"Defined: {rule.name}", [describe(rule)], [note])


def undefined(rule: ConditionRule) -> Card:
    return Card(f"No longer defined: {rule.name}", ["Attacks and fighters that have it keep it."])


def listing(own: list[ConditionRule], page: int) -> Card:
    """Return a page of the conditions: the game's own, and then the presets."""
    rules = [*((rule.name, rule) for rule in own), *CONDITIONS.items()]
    shown, rows = paged(rules, _PAGE, page, ConditionList)
    lines: list[Line] = [[bold(capital(word)), f" · {describe(rule)}"] for word, rule in shown]
    note = "Any of these can follow an attack's dice. The save is only for when an attack gives it."
    return Card(
        f"Conditions: {len(CONDITIONS)} presets, {len(own)} of your own", lines, [note], rows=rows
    )
