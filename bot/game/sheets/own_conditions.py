"""Conditions that a server has defined, for attacks, gear and /condition add."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.game.stored import ConditionDefinition
from bot.game.visit import Visit
from bot.rules.fight.conditions import (
    CONDITIONS,
    Bonus,
    ConditionRule,
    Effect,
    Harder,
    Harm,
)
from bot.rules.names import clean_name, fold, pick, unknown
from bot.rules.reading.attacks import only_traits
from bot.rules.reading.conditions import can_follow_dice, known_effect, read_change, read_save
from bot.rules.refusal import Refusal


class Figures(Struct, frozen=True):
    """The typed figures for a condition. None leaves that part as the preset has it."""

    dice: Bonus | None = None
    harder: Harder | None = None
    defence: Harder | None = None
    hp: str | None = None
    helpless: bool | None = None

    def onto(self, rule: ConditionRule) -> ConditionRule:
        """Return the rule with these figures in place of its own."""
        given = {part: new for part, new in asdict(self).items() if new is not None}
        if given.pop("hp", None) and self.hp:
            amount, heals = read_change(self.hp, ask=True)
            same_way = rule.harm if rule.harm and rule.harm.heals == heals else None
            harm = same_way or Harm("recovers" if heals else "suffers", heals=heals)
            given["harm"] = replace(harm, damage=amount)
        return replace(rule, **given)


async def every(visit: Visit) -> list[ConditionRule]:
    return [each.rule for each in await visit.records.every(ConditionDefinition)]


async def named(visit: Visit, typed: str) -> Effect:
    """Return the preset or home-made condition of that name, or refuse."""
    own = await every(visit)
    if effect := known_effect(typed, own):
        return effect
    names = [*CONDITIONS, *(rule.name for rule in own)]
    raise unknown(
        "condition", typed, names, "/condition list shows them, and /condition define adds one."
    )


async def define(
    visit: Visit, typed: str, rounds: int | None, effects: Figures, save: str | None
) -> ConditionRule:
    visit.need_gm("define a condition")
    rule = ConditionRule(usable_name(typed), rounds=(rounds, 1) if rounds else None)
    rule = replace(effects.onto(rule), save=read_save(save) if save else None)
    visit.records.put(definition(rule))
    return rule


def usable_name(typed: str) -> str:
    """Return the cleaned name, refusing one that is taken or can't follow an attack's dice."""
    name = clean_name(typed)
    if known_effect(name, ()) or only_traits(name):
        raise Refusal(f"“{name}” has a meaning already. Choose another name.")
    if not can_follow_dice(name):
        raise Refusal("Name it in up to four words, with no numbers or commas, such as: Slimed.")
    return name


def definition(rule: ConditionRule) -> ConditionDefinition:
    return ConditionDefinition(id=fold(rule.name), name=rule.name, rule=rule)


async def undefine(visit: Visit, name: str) -> ConditionRule:
    visit.need_gm("define a condition")
    known = await visit.records.every(ConditionDefinition)
    visit.records.delete(found := pick("condition of this server's own", name, known))
    return found.rule
