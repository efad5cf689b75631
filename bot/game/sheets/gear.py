"""Asking for gear, handing it out, and what a character does with it."""

from collections.abc import Sequence

from msgspec import Struct

from bot.game.context import Context
from bot.game.fight import fights, spoils, turns
from bot.game.sheets import roster
from bot.game.sheets.catalogue import catalogue, with_alien_gear
from bot.game.stored import GearRequest
from bot.rules import limits
from bot.rules.fight.actions import Reload, Reloaded
from bot.rules.fight.helping import hand_over
from bot.rules.fight.other_actions import Hand
from bot.rules.names import find, fold
from bot.rules.refusal import Refusal, agreed
from bot.rules.sheets import callings, inventory
from bot.rules.sheets.gear import Item
from bot.rules.sheets.held import held_item
from bot.rules.sheets.sheet import Character, Sheet
from bot.rules.sheets.shopping import MOST_WISHES, read_wishes


class Asked(Struct, frozen=True):
    character: Character
    request: GearRequest
    joined: bool  # with one that was still waiting
    arriving: list[Item]  # the request as it would arrive
    load: float  # with it
    catalogue: list[Item]


class Issued(Struct, frozen=True):
    sheet: Sheet  # afterwards
    given: Sequence[Item]
    refused: Sequence[Item]
    replaced: Sequence[Item]
    catalogue: list[Item]


async def request(ctx: Context, character: Character, text: str) -> Asked | Issued:
    """A second request joins the first. Asking again for the same thing changes the number."""
    known = await catalogue(ctx)
    items = read_wishes(text, known)
    if not ctx.rules.gear_approval:
        return await _issue(ctx, character, items)
    if earlier := await ctx.records.get(GearRequest, character.id):
        again = {fold(item.name) for item in items}
        items = [item for item in earlier.items if fold(item.name) not in again] + items
    limits.at_most(len(items), MOST_WISHES, "kinds of gear waiting for a GM")
    asked = GearRequest(
        id=character.id, owner=character.owner, token=ctx.caller.event, items=tuple(items)
    )
    ctx.records.put(asked)
    after, arriving = inventory.stow(character, items)
    return Asked(character, asked, earlier is not None, arriving, after.load, known)


async def starter_kit(ctx: Context, character: Character) -> Asked | Issued:
    if character.gear:
        raise Refusal(f"{character.name} already has gear. Ask for more with /gear request.")
    return await request(ctx, character, callings.starter_kit(character.concept))


async def decide(ctx: Context, key: str, token: int, chosen: Sequence[int] | None) -> Issued:
    """`chosen` are places in the request, and None is all of it."""
    ctx.need_gm("say what gear a character gets")
    asked = await ctx.proposal(GearRequest, key, token)
    character = await roster.by_id(ctx, Character, key, "equip")
    ctx.records.delete(asked)
    places = range(len(asked.items)) if chosen is None else chosen
    given = [item for at, item in enumerate(asked.items) if at in places]
    refused = [item for at, item in enumerate(asked.items) if at not in places]
    return await _issue(ctx, character, given, refused)


async def give(ctx: Context, name: str | None, text: str) -> Issued:
    ctx.need_gm("give gear. Ask for it with /gear request")
    sheet = await roster.own_sheet(ctx, name, "equip")
    return await _issue(ctx, sheet, read_wishes(text, await with_alien_gear(ctx, text)))


async def loot(ctx: Context, token: int, key: str, place: int) -> Issued:
    found, _ = await spoils.open_spoils(ctx, token)
    character = await roster.by_id(ctx, Character, key, "equip")
    return await _issue(ctx, character, [spoils.take(ctx, found, place)])


async def _issue(
    ctx: Context, sheet: Sheet, items: list[Item], refused: Sequence[Item] = ()
) -> Issued:
    after, given = inventory.stow(sheet, items)
    if given:
        ctx.records.put(inventory.check_load(after))
    worn = [item for item in given if item.worn]
    replaced = [old for old in sheet.gear if find(old.name, worn)]
    return Issued(after, given, refused, replaced, await catalogue(ctx))


def _held(sheet: Sheet, name: str) -> tuple[Item, int | None]:
    return held_item(f"item on {sheet.name}", name, sheet.gear, "/sheet shows what there is.")


async def drop(
    ctx: Context, who: str | None, name: str, count: int | None
) -> tuple[Sheet, Item, int]:
    sheet = await roster.own_sheet(ctx, who, "drop gear for")
    item, said = _held(sheet, name)
    count = agreed("count", count, said) or 1
    after = inventory.drop(sheet, item, count)
    ctx.records.put(after)
    return after, item, count


async def wear(ctx: Context, who: str | None, name: str, *, worn: bool) -> tuple[Sheet, Item]:
    sheet = await roster.own_sheet(ctx, who, "dress")
    item, _ = _held(sheet, name)
    after = inventory.wear(sheet, item, worn=worn)
    ctx.records.put(after)
    return after, item


async def reload(ctx: Context, who: str | None, name: str | None) -> turns.Played:
    """In a fight that has begun here, this takes the character's turn."""
    sheet = await roster.own_sheet(ctx, who, "reload for")
    guns = [_held(sheet, name)[0]] if name else inventory.reloadable(sheet)
    if not guns:
        raise Refusal(f"{sheet.name} has no gun that has been fired and has spare ammo.")
    fight = await fights.load(ctx)
    if fight and fight.tick and fight.holder(sheet) and guns[0].weapon:
        return await turns.act(ctx, await turns.typed(ctx, sheet.name), Reload(guns[0].weapon.name))
    await fights.need_no_fight_elsewhere(ctx, sheet)
    after = inventory.reload(sheet, guns[0])
    ctx.records.put(after)
    return turns.Played([Reloaded(after, guns[0])])


async def hand(
    ctx: Context, who: str | None, name: str, to: str, count: int | None
) -> turns.Played:
    """In a fight that has begun here, this takes the giver's turn."""
    giver = roster.in_play(await roster.own_sheet(ctx, who, "hand over gear for"))
    taker = roster.in_play(await roster.any_sheet(ctx, to))
    turns.need_leave_to_help(ctx, giver, taker)
    item, said = _held(giver, name)
    count = agreed("count", count, said) or 1
    fight = await fights.load(ctx)
    places = [fight.holder(each) for each in (giver, taker)] if fight and fight.tick else []
    if any(places):
        if not (places[0] and places[1]):
            raise Refusal("One of you is in this fight and the other isn't. Wait until it is over.")
        up = await turns.typed(ctx, giver.name)
        return await turns.act(ctx, up, Hand(places[1].number, item.name, count))
    await fights.need_no_fight_elsewhere(ctx, giver, taker)
    handed = hand_over(giver, taker, item.name, count)
    ctx.records.put(handed.giver)
    ctx.records.put(handed.taker)
    return turns.Played([handed])
