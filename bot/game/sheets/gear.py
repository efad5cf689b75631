"""Asking for gear, handing it out, and what a character does with it."""

from collections.abc import Sequence
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights, spoils, turns
from bot.game.sheets import roster
from bot.game.sheets.catalogue import catalogue, with_alien_gear
from bot.game.stored import GearRequest
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight.actions import Hand, Reload, Reloaded, hand_over
from bot.rules.names import find, fold, unknown
from bot.rules.reading.ammo import treat_as
from bot.rules.reading.gear import MOST_ENTRIES, GearList, read_list
from bot.rules.reading.gear_names import Catalogue
from bot.rules.reading.held import held_item
from bot.rules.refusal import Refusal, agreed
from bot.rules.sheets import callings, inventory
from bot.rules.sheets.gear import Item, is_oddment
from bot.rules.sheets.sheet import Character, Sheet


class Asked(Struct, frozen=True):
    character: Character
    request: GearRequest
    joined: bool  # it was added to a request that was still waiting
    arriving: list[Item]  # the request as it would arrive
    load: float  # the character's, once it has arrived
    catalogue: list[Item]
    typed: GearList | None = None  # if it has just been read


class Issued(Struct, frozen=True):
    sheet: Sheet  # afterwards
    given: Sequence[Item]
    refused: Sequence[Item]
    taken_off: Sequence[Item]  # armor that is now a spare
    catalogue: list[Item]
    treatable: bool  # whether its oddments may still be made weapons or armor
    typed: GearList | None = None  # if it has just been read


class CountedAs(Struct, frozen=True):
    sheet: Sheet  # afterwards
    items: Sequence[Item]  # what was an oddment, and then any ammo for it


async def request(visit: Visit, character: Character, text: str) -> Asked | Issued:
    """Ask for gear. A second request is added to one that is still waiting."""
    earlier = await visit.records.get(GearRequest, character.id)
    waiting = earlier.items if earlier and visit.rules.gear_approval else ()
    typed = read_list(text, await catalogue(visit), [*character.gear, *waiting])
    if not visit.rules.gear_approval:
        return replace(await _issue(visit, character, typed.items, treatable=True), typed=typed)
    asked = await _ask(visit, character, [*waiting, *typed.items], joined=bool(waiting))
    return replace(asked, typed=typed)


async def _ask(visit: Visit, character: Character, items: list[Item], *, joined: bool) -> Asked:
    """Store the character's request for a GM, with items that are alike counted together."""
    added: dict[Item, Item] = {}
    for item in items:
        kind = replace(item, name=fold(item.name), count=1)
        same = added.get(kind)
        added[kind] = same.times(same.count + item.count) if same else item
    limits.at_most(len(added), MOST_ENTRIES, "kinds of gear waiting for a GM")
    asked = GearRequest(
        id=character.id,
        owner=character.owner,
        token=visit.caller.event,
        items=tuple(added.values()),
    )
    visit.records.put(asked)
    after, arriving = inventory.stow(character, asked.items)
    return Asked(character, asked, joined, arriving, after.load, await catalogue(visit))


async def starter_kit(visit: Visit, character: Character) -> Asked | Issued:
    if character.gear:
        raise Refusal(f"{character.name} already has gear. Ask for more with /gear request.")
    if visit.rules.gear_approval and await visit.records.get(GearRequest, character.id):
        raise Refusal(f"{character.name} has asked for gear already. /gear request adds to that.")
    return await request(visit, character, callings.starter_kit(character.concept))


async def decide(visit: Visit, key: str, token: int, chosen: Sequence[int] | None) -> Issued:
    """Settle the request of the character whose id is `key`.

    `chosen` are the indexes of the items to give, and None is all of them.
    """
    visit.need_gm("say what gear a character gets")
    asked = await visit.proposal(GearRequest, key, token)
    character = await roster.by_id(visit, Character, key, "equip")
    visit.records.delete(asked)
    places = range(len(asked.items)) if chosen is None else chosen
    given = [item for at, item in enumerate(asked.items) if at in places]
    refused = [item for at, item in enumerate(asked.items) if at not in places]
    return await _issue(visit, character, given, refused)


async def give(visit: Visit, name: str | None, text: str) -> Issued:
    visit.need_gm("give gear. Ask for it with /gear request")
    sheet = await roster.own_sheet(visit, name, "equip")
    typed = read_list(text, await with_alien_gear(visit, text), sheet.gear)
    return replace(await _issue(visit, sheet, typed.items, treatable=True), typed=typed)


async def loot(visit: Visit, token: int, key: str, place: int) -> Issued:
    """Give the item at index `place` in the spoils to the character whose id is `key`."""
    found, _ = await spoils.open_spoils(visit, token)
    character = await roster.by_id(visit, Character, key, "equip")
    return await _issue(visit, character, [spoils.take(visit, found, place)])


async def _issue(
    visit: Visit,
    sheet: Sheet,
    items: list[Item],
    refused: Sequence[Item] = (),
    *,
    treatable: bool = False,
) -> Issued:
    """Stow the items on the sheet, and stage it."""
    after, given = inventory.stow(sheet, items)
    if given:
        visit.records.put(inventory.check_load(after))
    spares = [item for item in after.gear if not item.worn]
    taken_off = [item for item in sheet.gear if item.worn and find(item.name, spares)]
    return Issued(after, given, refused, taken_off, await catalogue(visit), treatable)


def mark_of(item: Item) -> int:
    """Return a number that tells an item from the others in a list, and fits in a control's id."""
    return crc32(fold(item.name).encode())


async def oddment_to_treat(
    visit: Visit, key: str, token: int, mark: int
) -> tuple[Sheet, Sequence[Item], Item]:
    """Return the sheet, a list of gear, and the marked oddment in it, if the user may change it.

    The list is the request that has the `token`, or with 0, the sheet's own gear.
    """
    sheet = await roster.sheet_by_id(visit, key)
    if not visit.controls(sheet):
        raise Refusal("Only its owner or a GM can equip that sheet.")
    if not token and visit.rules.gear_approval:
        visit.need_gm("change gear that has been given. Ask with /gear request")
    items = (await visit.proposal(GearRequest, key, token)).items if token else sheet.gear
    known = await catalogue(visit)
    for item in items:
        if mark_of(item) == mark and is_oddment(item, known):
            return sheet, items, item
    raise Refusal("That is no longer an oddment on that list. /sheet shows what there is.")


async def treat(visit: Visit, key: str, token: int, mark: int, typed: str) -> Asked | CountedAs:
    """Give an oddment the figures of a weapon or armor, in a request or on a sheet."""
    sheet, items, oddment = await oddment_to_treat(visit, key, token, mark)
    known = Catalogue(item for item in await catalogue(visit) if item.weapon or item.armor)
    model = known.called(typed[: 2 * limits.NAME])
    if model is None:
        names = [item.name for item in known.items]
        raise unknown("weapon or armor", typed, names, "/rules weapons lists the book's.")
    changes = treat_as(oddment, model, items)
    if token and isinstance(sheet, Character):
        return await _ask(visit, sheet, [changes.get(item, item) for item in items], joined=False)
    kept = tuple(item for item in sheet.gear if item not in changes)
    after, arrived = inventory.stow(replace(sheet, gear=kept), changes.values())
    visit.records.put(inventory.check_load(after))
    return CountedAs(after, arrived)


def _held(sheet: Sheet, name: str) -> tuple[Item, int | None]:
    """Return the sheet's named item, and any count that was typed with the name."""
    return held_item(f"item on {sheet.name}", name, sheet.gear, "/sheet shows what there is.")


async def drop(
    visit: Visit, who: str | None, name: str, count: int | None
) -> tuple[Sheet, Item, int]:
    """Drop gear, and return the sheet afterwards, the item, and how many were dropped."""
    sheet = await roster.own_sheet(visit, who, "drop gear for")
    item, said = _held(sheet, name)
    count = agreed("count", count, said) or 1
    after = inventory.drop(sheet, item, count)
    visit.records.put(after)
    return after, item, count


async def wear(visit: Visit, who: str | None, name: str, *, worn: bool) -> tuple[Sheet, Item]:
    """Put armor on or take it off, and return the sheet afterwards and the item."""
    sheet = await roster.own_sheet(visit, who, "dress")
    item, _ = _held(sheet, name)
    after = inventory.wear(sheet, item, worn=worn)
    visit.records.put(after)
    return after, item


async def reload(visit: Visit, who: str | None, name: str | None) -> turns.Played:
    """Reload a gun. In a fight that has begun here, this takes the character's turn."""
    sheet = await roster.own_sheet(visit, who, "reload for")
    guns = [_held(sheet, name)[0]] if name else inventory.reloadable(sheet)
    if not guns:
        raise Refusal(f"{sheet.name} has no gun that has been fired and has spare ammo.")
    fight = await fights.load(visit)
    if fight and fight.tick and fight.holder(sheet) and guns[0].weapon:
        return await turns.act(
            visit, await turns.typed(visit, sheet.name), Reload(guns[0].weapon.name)
        )
    await fights.need_no_fight_elsewhere(visit, sheet)
    after = inventory.reload(sheet, guns[0])
    visit.records.put(after)
    return turns.Played([Reloaded(after, guns[0])])


async def hand(
    visit: Visit, who: str | None, name: str, to: str, count: int | None
) -> turns.Played:
    """Hand gear to the sheet named `to`. In a fight that has begun here, this takes a turn."""
    giver = roster.in_play(await roster.own_sheet(visit, who, "hand over gear for"))
    taker = roster.in_play(await roster.any_sheet(visit, to))
    turns.need_leave_to_help(visit, giver, taker)
    item, said = _held(giver, name)
    count = agreed("count", count, said) or 1
    fight = await fights.load(visit)
    places = [fight.holder(each) for each in (giver, taker)] if fight and fight.tick else []
    if any(places):
        if not (places[0] and places[1]):
            raise Refusal("One of you is in this fight and the other isn't. Wait until it is over.")
        up = await turns.typed(visit, giver.name)
        return await turns.act(visit, up, Hand(places[1].number, item.name, count))
    await fights.need_no_fight_elsewhere(visit, giver, taker)
    handed = hand_over(giver, taker, item.name, count)
    visit.records.put(handed.giver)
    visit.records.put(handed.taker)
    return turns.Played([handed])
