"""What a GM does to sheets and to the server's settings."""

from collections.abc import Mapping
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign.party import Party
from bot.game.context import Context
from bot.game.fight import conditions, fights
from bot.game.sheets import roster
from bot.game.sheets.targets import sheets_named
from bot.game.stored import Settings
from bot.rules import limits
from bot.rules.campaign import experience, healing
from bot.rules.fight.conditions import CONDITIONS, Condition, without
from bot.rules.fight.damage import Damage, read_amount, roll_damage
from bot.rules.fight.injury import afflicted
from bot.rules.names import find
from bot.rules.reading.conditions import read_change
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Sheet

NewStatus = Literal["awake", "knocked out", "down", "dead", "not burning"]


async def target(ctx: Context, name: str) -> Sheet:
    ctx.need_gm("change a sheet like that")
    return await roster.any_sheet(ctx, name)


class HpChange(Struct, frozen=True):
    before: Sheet
    after: Sheet
    rolled: Damage


async def change_hp(ctx: Context, names: str, change: str) -> list[HpChange]:
    """Dice are rolled for each of them."""
    ctx.need_gm("change a sheet like that")
    sheets = list(map(roster.in_play, await sheets_named(ctx, names)))
    amount, heals = read_change(change)
    changes = []
    for sheet in sheets:
        rolled = roll_damage(ctx.dice, read_amount(amount, healing=heals))
        after = healing.with_hp(sheet, sheet.hp + max(0, rolled.total) * (1 if heals else -1))
        if after != sheet:
            ctx.records.put(after)
        changes.append(HpChange(sheet, after, rolled))
    return changes


async def set_status(ctx: Context, name: str, status: NewStatus) -> Sheet:
    sheet = roster.in_play(await target(ctx, name))
    held = await fights.conditions_on(ctx, sheet)
    if status == "not burning":
        if not find(fire := CONDITIONS["flame"].name, held):
            raise Refusal(f"{sheet.name} isn't on fire.")
        await conditions.cure(ctx, sheet, fire)
        return sheet
    helpless = [each.name for each in held if each.rule.helpless]
    await conditions.cure(ctx, sheet, *helpless)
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
    ctx.records.put(after)
    return after


async def rest(ctx: Context, party: Party, days: int, care: healing.Care) -> list[healing.Recovery]:
    """Only a lasting condition outlasts a rest, whether a sheet holds it or a place in a fight."""
    places = await fights.places_of(ctx, [each.id for each in party.members])
    timed = {each.sheet: each for each in places if each.conditions}
    recoveries = []
    for character in party.members:
        before = character
        if place := timed.get(character.id):
            before = replace(character, conditions=character.conditions + place.conditions)
            ctx.records.put(replace(place, conditions=()))
        recoveries.append(healing.rest(ctx.dice, before, days, care))
        if recoveries[-1].after != character:
            ctx.records.put(recoveries[-1].after)
    return recoveries


def award(ctx: Context, party: Party, tenths: int) -> list[Character]:
    awarded = [experience.award(each, tenths) for each in party.members]
    for character in awarded:
        ctx.records.put(character)
    return awarded


def change_settings(ctx: Context, gm_role: str | None, rules: Mapping[str, object]) -> Settings:
    """With nothing given, anyone may look."""
    changed = {name: value for name, value in rules.items() if value is not None}
    if gm_role is None and not changed:
        return ctx.settings
    ctx.need_gm("change the settings")
    settings = replace(ctx.settings, rules=replace(ctx.rules, **changed))
    if gm_role is not None:
        ctx.need_manager()
        settings = replace(settings, gm_role=gm_role)
    ctx.records.put(settings)
    return settings
