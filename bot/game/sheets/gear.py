"""Asking for gear, handing it out, and what a character does with it."""

from collections.abc import Sequence
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.game.context import Context
from bot.game.fight import fights, spoils, turns
from bot.game.sheets import roster
from bot.game.sheets.catalogue import catalogue, with_alien_gear
from bot.game.stored import GearRequest
from bot.rules import limits
from bot.rules.fight.actions import Reload, Reloaded
from bot.rules.fight.helping import hand_over
from bot.rules.fight.other_actions import Hand
from bot.rules.names import find, fold, unknown
from bot.rules.reading.ammo import treat_as
from bot.rules.reading.gear import MOST_ENTRIES, read_gear
from bot.rules.reading.gear_names import Catalogue
from bot.rules.reading.held import held_item
from bot.rules.refusal import Refusal, agreed
from bot.rules.sheets import callings, inventory
from bot.rules.sheets.gear import Item, is_oddment
from bot.rules.sheets.sheet import Character, Sheet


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
    taken_off: Sequence[Item]  # armor that is now a spare
    catalogue: list[Item]
    treatable: bool  # whether its oddments may still be made weapons or armor


class Treated(Struct, frozen=True):
    sheet: Sheet  # afterwards
    items: Sequence[Item]  # what was an oddment, and then any ammo for it


async def request(ctx: Context, character: Character, text: str) -> Asked | Issued:
    """Ask for gear. A second request is added to one that is still waiting."""
    earlier = await ctx.records.get(GearRequest, character.id)
    waiting = earlier.items if earlier and ctx.rules.gear_approval else ()
    items = read_gear(text, await catalogue(ctx), [*character.gear, *waiting])
    if not ctx.rules.gear_approval:
        return await _issue(ctx, character, items, treatable=True)
    return await _ask(ctx, character, [*waiting, *items], joined=bool(waiting))


async def _ask(ctx: Context, character: Character, items: list[Item], *, joined: bool) -> Asked:
    added: dict[Item, Item] = {}
    for item in items:
        kind = replace(item, name=fold(item.name), count=1)
        same = added.get(kind)
        added[kind] = same.times(same.count + item.count) if same else item
    limits.at_most(len(added), MOST_ENTRIES, "kinds of gear waiting for a GM")
    asked = GearRequest(
        id=character.id, owner=character.owner, token=ctx.caller.event, items=tuple(added.values())
    )
    ctx.records.put(asked)
    after, arriving = inventory.stow(character, asked.items)
    return Asked(character, asked, joined, arriving, after.load, await catalogue(ctx))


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
    items = read_gear(text, await with_alien_gear(ctx, text), sheet.gear)
    return await _issue(ctx, sheet, items, treatable=True)


async def loot(ctx: Context, token: int, key: str, place: int) -> Issued:
    found, _ = await spoils.open_spoils(ctx, token)
    character = await roster.by_id(ctx, Character, key, "equip")
    return await _issue(ctx, character, [spoils.take(ctx, found, place)])


async def _issue(
    ctx: Context,
    sheet: Sheet,
    items: list[Item],
    refused: Sequence[Item] = (),
    *,
    treatable: bool = False,
) -> Issued:
    after, given = inventory.stow(sheet, items)
    if given:
        ctx.records.put(inventory.check_load(after))
    spares = [item for item in after.gear if not item.worn]
    taken_off = [item for item in sheet.gear if item.worn and find(item.name, spares)]
    return Issued(after, given, refused, taken_off, await catalogue(ctx), treatable)


def mark_of(item: Item) -> int:
    """A number that tells an item from the others in a list, and fits in a control's id."""
    return crc32(fold(item.name).encode())


async def oddment_to_treat(
    ctx: Context, key: str, token: int, mark: int
) -> tuple[Sheet, Sequence[Item], Item]:
    """The sheet, a list of gear, and the marked oddment in it, if the user may change that.

    The list is the request that has the `token`, or with 0, the sheet's own gear.
    """
    sheet = await roster.sheet_by_id(ctx, key)
    if not ctx.controls(sheet):
        raise Refusal("Only its owner or a GM can equip that sheet.")
    if not token and ctx.rules.gear_approval:
        ctx.need_gm("change gear that has been given. Ask with /gear request")
    items = (await ctx.proposal(GearRequest, key, token)).items if token else sheet.gear
    known = await catalogue(ctx)
    for item in items:
        if mark_of(item) == mark and is_oddment(item, known):
            return sheet, items, item
    raise Refusal("That is no longer an oddment on that list. /sheet shows what there is.")


async def treat(ctx: Context, key: str, token: int, mark: int, typed: str) -> Asked | Treated:
    """Give an oddment the figures of a weapon or armor, in a request or on a sheet."""
    sheet, items, oddment = await oddment_to_treat(ctx, key, token, mark)
    known = Catalogue(item for item in await catalogue(ctx) if item.weapon or item.armor)
    model = known.called(typed[: 2 * limits.NAME])
    if model is None:
        names = [item.name for item in known.items]
        raise unknown("weapon or armor", typed, names, "/rules weapons lists the book's.")
    changes = treat_as(oddment, model, items)
    if token and isinstance(sheet, Character):
        return await _ask(ctx, sheet, [changes.get(item, item) for item in items], joined=False)
    kept = tuple(item for item in sheet.gear if item not in changes)
    after, arrived = inventory.stow(replace(sheet, gear=kept), changes.values())
    ctx.records.put(inventory.check_load(after))
    return Treated(after, arrived)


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
