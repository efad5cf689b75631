"""What a GM does to sheets and to the server's settings."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from bot.game import fights, roster
from bot.game.stored import Settings
from bot.game.table import Table
from bot.rules import experience, healing
from bot.rules.paper import read_tenths
from bot.rules.refusal import Refusal
from bot.rules.sheet import Alien, Character, Sheet

NewStatus = Literal["awake", "knocked out", "down", "dead", "not burning"]


async def target(table: Table, name: str) -> Sheet:
    table.need_gm("change a sheet like that")
    return await roster.any_sheet(table, name)


async def change_hp(table: Table, name: str, change: int) -> Sheet:
    sheet = await target(table, name)
    if change == 0:
        raise Refusal("Give a change such as -5 to hurt, or 5 to heal.")
    after = healing.with_hp(sheet, sheet.hp + change)
    table.records.put(after)
    return after


async def set_status(table: Table, name: str, status: NewStatus) -> Sheet:
    sheet = await target(table, name)
    if status == "not burning":
        battle = await fights.current(table)
        combatant = battle.holder(sheet)
        if not (combatant and combatant.fire):
            raise Refusal(f"{sheet.name} isn't on fire in this channel's fight.")
        battle.update(combatant.number, fire=None)
        await fights.save(table, battle)
        return sheet
    if status == "down":
        after = healing.with_hp(replace(sheet, status="awake"), 0)
    elif status == "dead":
        after = replace(sheet, hp=0, status=status)
    else:
        # An alien can't be at 0 HP and alive.
        least = 1 if isinstance(sheet, Alien) else 0
        after = replace(sheet, hp=max(sheet.hp, least), status=status)
    table.records.put(after)
    return after


async def _living(table: Table, names: str | None, ending: int | None = None) -> list[Character]:
    living = [each for each in await roster.party(table, names, ending) if each.status != "dead"]
    if not living:
        raise Refusal("The dead neither heal nor learn. /gm status can bring them back.")
    return living


async def rest(
    table: Table, days: int, care: healing.Care, names: str | None, ending: int | None = None
) -> list[healing.Recovery]:
    table.need_gm("call a rest")
    party = await _living(table, names, ending)
    recoveries = [healing.rest(table.dice, each, days, care) for each in party]
    for recovery in recoveries:
        if recovery.after != recovery.before:
            table.records.put(recovery.after)
    return recoveries


async def award(table: Table, amount: float, names: str | None) -> tuple[int, list[Character]]:
    table.need_gm("award XP")
    tenths = read_tenths(amount)
    if tenths == 0:
        raise Refusal("Give an amount such as 1 or 0.5. A negative one takes XP away.")
    awarded = [experience.award(each, tenths) for each in await _living(table, names)]
    for character in awarded:
        table.records.put(character)
    return tenths, awarded


def change_settings(table: Table, gm_role: str | None, rules: Mapping[str, object]) -> Settings:
    """With nothing given, anyone may look."""
    changed = {name: value for name, value in rules.items() if value is not None}
    if gm_role is None and not changed:
        return table.settings
    table.need_gm("change the settings")
    settings = replace(table.settings, rules=replace(table.rules, **changed))
    if gm_role is not None:
        table.need_manager()
        settings = replace(settings, gm_role=gm_role)
    table.records.put(settings)
    return settings
