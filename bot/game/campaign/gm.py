"""What a GM does to sheets and to the server's settings."""

from collections.abc import Mapping
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign.party import Party
from bot.game.fight import conditions, fights
from bot.game.sheets import roster
from bot.game.sheets.targets import sheets_named
from bot.game.stored import Settings
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign import experience, healing
from bot.rules.fight.conditions import CONDITIONS, Condition, without
from bot.rules.fight.damage import Damage, afflicted, read_amount, roll_damage
from bot.rules.names import find
from bot.rules.reading.conditions import read_change
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Sheet

NewStatus = Literal["awake", "knocked out", "down", "dead", "not burning"]


async def target(visit: Visit, name: str) -> Sheet:
    """Return the named sheet for a GM to change, and refuse anyone else."""
    visit.need_gm("change a sheet like that")
    return await roster.any_sheet(visit, name)


class HpChange(Struct, frozen=True):
    before: Sheet
    after: Sheet
    rolled: Damage


async def change_hp(visit: Visit, names: str, change: str) -> list[HpChange]:
    """Hurt or heal the named sheets. Any dice in `change` are rolled afresh for each.

    This is for a GM, or for whoever gave a plain name its HP.
    """
    fight = await fights.load(visit)
    own = [s for s in fight.sheets.values() if s.only_hp and visit.controls(s)] if fight else []
    if not own:
        visit.need_gm("change a sheet like that")
    sheets = list(map(roster.in_play, await sheets_named(visit, names)))
    if any(sheet not in own for sheet in sheets):
        visit.need_gm("change a sheet like that")
    amount, heals = read_change(change)
    changes = []
    for sheet in sheets:
        rolled = roll_damage(visit.dice, read_amount(amount, healing=heals))
        after = healing.with_hp(sheet, sheet.hp + max(0, rolled.total) * (1 if heals else -1))
        if after != sheet:
            visit.records.put(after)
        changes.append(HpChange(sheet, after, rolled))
    return changes


async def set_status(visit: Visit, name: str, status: NewStatus) -> Sheet:
    sheet = roster.in_play(await target(visit, name))
    held = await fights.conditions_on(visit, sheet)
    if status == "not burning":
        if not find(fire := CONDITIONS["flame"].name, held):
            raise Refusal(f"{sheet.name} isn't on fire.")
        await conditions.cure(visit, sheet, fire)
        return sheet
    helpless = [each.name for each in held if each.rule.helpless]
    await conditions.cure(visit, sheet, *helpless)
    # An alien can't be at 0 HP and alive.
    hp = max(sheet.hp, int(sheet.dies_at_zero))
    after = replace(
        sheet, hp=hp, dead=False, conditions=reduce(without, helpless, sheet.conditions)
    )
    if status == "knocked out":
        limits.at_most(
            len(after.conditions) + 1, limits.CONDITIONS_AT_ONCE, "conditions on one fighter"
        )
        after = afflicted(after, Condition("stun"))
    elif status != "awake":
        after = healing.killed(after) if status == "dead" else healing.with_hp(after, 0)
    visit.records.put(after)
    return after


async def rest(visit: Visit, party: Party, days: int, care: healing.Care) -> list[healing.Recovery]:
    """Rest the party, and return each member's recovery.

    Only a lasting condition outlasts a rest, whether a sheet holds it or a place in a fight.
    """
    places = await fights.places_of(visit, [each.id for each in party.members])
    timed = {each.sheet: each for each in places if each.conditions}
    recoveries = []
    for character in party.members:
        before = character
        if place := timed.get(character.id):
            before = replace(character, conditions=character.conditions + place.conditions)
            visit.records.put(replace(place, conditions=()))
        recoveries.append(healing.rest(visit.dice, before, days, care))
        if recoveries[-1].after != character:
            visit.records.put(recoveries[-1].after)
    return recoveries


def award(visit: Visit, party: Party, tenths: int) -> list[Character]:
    """Give each member of the party XP, in tenths, and return them as they then are."""
    awarded = [experience.award(each, tenths) for each in party.members]
    for character in awarded:
        visit.records.put(character)
    return awarded


def change_settings(visit: Visit, gm_role: str | None, rules: Mapping[str, object]) -> Settings:
    """Change the settings that are given, and return all. With none given, anyone may look."""
    changed = {name: value for name, value in rules.items() if value is not None}
    if gm_role is None and not changed:
        return visit.settings
    visit.need_gm("change the settings")
    settings = replace(visit.settings, rules=replace(visit.rules, **changed))
    if gm_role is not None:
        visit.need_manager()
        settings = replace(settings, gm_role=gm_role)
    visit.records.put(settings)
    return settings
