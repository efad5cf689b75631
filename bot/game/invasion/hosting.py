"""What the bot does in a GM's place: it seats the players, and rests, equips and pays them."""

from collections.abc import Collection, Iterable
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import episodes, wrap_up
from bot.game.fight import fights, orders, spoils
from bot.game.invasion import evenings
from bot.game.sheets import drafts, playing, roster
from bot.game.stored import Draft, Share, Spoils, WrapUp
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight import tactics
from bot.rules.fight.conditions import lasting
from bot.rules.fight.deeds import took_part
from bot.rules.fight.state import Deeds
from bot.rules.invasion.invasion import MOST_MEMBERS, Danger, Evening, Member
from bot.rules.names import clean_name
from bot.rules.reading.gear import read_gear
from bot.rules.refusal import Refusal
from bot.rules.sheets import callings, inventory
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Character, max_load


class Seated(Struct, frozen=True):
    evening: Evening
    character: Character
    is_new: bool = False
    kit: list[Item] = []


async def running(visit: Visit) -> Evening | None:
    """Return the evening that the bot is running here, if any."""
    evening = await evenings.here(visit)
    return evening if evening and evening.bot_is_running else None


async def open_evening(visit: Visit, danger: Danger) -> Evening:
    """Roll an evening for the bot to run. It pays XP and gives gear, so this is for a GM."""
    visit.need_gm("start an evening")
    await fights.need_none(visit)
    if (await episodes.session(visit)).cast:
        await episodes.keep(visit, [])  # or what was played before would be part of this evening
    return await evenings.roll(visit, danger, by_bot=True)


async def stop(visit: Visit, evening: Evening) -> list[wrap_up.Earned]:
    """End an evening before its last scene: pay for what was played, and keep it as an episode."""
    await evenings.drop_its_challenge(visit)
    # Mark it as over. Deleting it would lose the people saved that a wrap-up has yet to pay for.
    visit.records.put(replace(evening, scene=len(evening.invasion.plot), way=0, under_way=False))
    if (noted := await episodes.session(visit)).cast:
        visit.records.put(replace(noted, outcome="The evening was stopped before its ending."))
        await episodes.keep(visit, [])
    return await pay(visit, evening)


async def on_button(visit: Visit, token: int) -> Evening:
    evening = await running(visit)
    if evening is None or evening.token != token:
        raise Refusal("That evening is over. /play starts another.")
    return evening


def _with(evening: Evening, *changed: Member) -> Evening:
    members = {each.owner: each for each in (*evening.members, *changed)}
    return replace(evening, members=tuple(members.values()))


async def seat(visit: Visit, evening: Evening, name: str = "", concept: str = "") -> Seated:
    """Put the user's character in the evening, or back in it. Until it begins, they may swap.

    Once an evening, someone with no living character gets a new one, and one with no gear a kit.
    """
    member = evening.member(visit.user)
    if member is None:
        limits.at_most(len(evening.members) + 1, MOST_MEMBERS, "players in an evening")
    kept = await _living(visit, [member]) if member and evening.scene else []
    if member and kept and not (member.away or evening.fighting):
        raise Refusal(f"{kept[0].name} is in already, and is your character for this evening.")
    character = kept[0] if kept else await playing.active(visit)
    equipped, is_new, kit = bool(member and member.equipped), False, []
    if character is None or character.dead:
        if equipped:
            raise Refusal("It is one new character an evening. /char create makes another.")
        draft, _ = await drafts.start(visit, name or await _own_name(visit), concept)
        character, is_new = (await drafts.surprise(visit, draft)).character, True
    if not (equipped or kept or character.gear):
        kit = list(read_gear(callings.starter_kit(character.concept), BOOK_GEAR))
        visit.records.put(character := inventory.receive(character, kit))
    equipped = equipped or is_new or bool(kit)
    await playing.choose(visit, character)
    if not (member and member.sheet == character.id):
        member = Member(character.id, character.name, visit.user)
    member = replace(member, name=character.name, away=False, equipped=equipped)
    visit.records.put(evening := _with(evening, member))
    return Seated(evening, character, is_new, kit)


async def _own_name(visit: Visit) -> str:
    """Return the name of the user's unfinished character, or else their own, numbered if taken."""
    if draft := await visit.records.get(Draft, visit.user):
        return draft.name
    try:
        own = clean_name(visit.caller.user_name[: limits.NAME - 5])
    except Refusal:
        own = "Earthling"
    for name in (own if number == 1 else f"{own} {number}" for number in count(1)):
        if not await roster.is_taken(visit, name):
            break
    return name


async def sit_out(visit: Visit, evening: Evening) -> Member:
    """Leave the user's character out until they join again. The bot finishes any fight for them."""
    member = evening.member(visit.user)
    if member is None or member.away:
        raise Refusal("You aren't in this evening just now. Tap Join to be.")
    visit.records.put(_with(evening, replace(member, away=True)))
    if evening.fighting:
        visit.drawn_at = 0  # as with Join, any card's button is for whichever fight there is now
        fight = await fights.current(visit)
        # Someone who is down gets the orders too, because a friend may patch them up.
        for own in [each for each in fight.combatants.values() if each.sheet == member.sheet]:
            # If they fell before their first turn, that must still count once they are absent.
            fight.update(own.number, deeds=replace(own.deeds, played=took_part(fight, own)))
            await orders.order(visit, fight, [own], "they join")
    return member


def bench(evening: Evening, sheets: Collection[str]) -> tuple[Evening, list[str]]:
    """Return the evening with these sheets sitting out until they join again, and their names."""
    silent = [replace(each, away=True) for each in evening.members if each.sheet in sheets]
    return _with(evening, *silent), [each.name for each in silent]


async def _living(visit: Visit, members: Iterable[Member]) -> list[Character]:
    """Return the members' characters, without any who have died or changed hands."""
    owners = {each.sheet: each.owner for each in members}
    sheets = await visit.records.each([Character], owners)
    return [each for each in sheets if each.owner == owners[each.id] and not each.dead]


async def present(visit: Visit, evening: Evening) -> list[Character]:
    """Return the living characters who aren't sitting out."""
    return await _living(visit, (each for each in evening.members if not each.away))


async def _rest(visit: Visit, characters: list[Character]) -> list[Character]:
    """Stage and return those who are in no other channel's fight, as good as new.

    Ruling: between scenes, wounds heal, armor is mended and guns are filled, with no days passing.
    """
    busy = {each.sheet for each in await fights.places_elsewhere(visit, [c.id for c in characters])}
    rested = []
    for each in (each for each in characters if each.id not in busy):
        after = replace(
            each,
            hp=each.max_hp,
            conditions=lasting(each.conditions),
            had_first_aid=False,
            intensive_care=False,
            gear=tuple(replace(item, fired=0, wear=0) for item in each.gear),
        )
        if after != each:
            visit.records.put(after)
        rested.append(after)
    return rested


async def muster(visit: Visit, evening: Evening) -> list[Character]:
    """Return those who play the next scene, rested, or refuse if there is nobody."""
    here = await present(visit, evening)
    if ready := [each for each in await _rest(visit, here) if each.standing]:
        return ready
    if places := await fights.places_elsewhere(visit, [each.id for each in here]):
        raise fights.InAnotherFight("It is one fight at a time.", places)
    raise Refusal("Nobody is here to play it. Tap Join first.")


def credit(evening: Evening, acted: dict[str, Deeds], saved: int) -> Evening:
    """Return the evening with each who `acted` credited with their deeds and the people saved."""

    def credited(member: Member, deeds: Deeds) -> Member:
        return replace(
            member,
            acted=True,
            saved=member.saved + saved,
            botches=member.botches + deeds.botches,
            kills=member.kills + deeds.kills,
            kill_tenths=member.kill_tenths + deeds.kill_tenths,
        )

    there = [each for each in evening.members if each.sheet in acted]
    return _with(evening, *(credited(each, acted[each.sheet]) for each in there))


async def share_out(visit: Visit, left: Spoils) -> dict[str, Item]:
    """Give each of a fight's party the hardest-hitting weapon left, if it beats their own.

    Returns what was given, by the character's name. The rest is left for a GM.
    """
    given = {}
    party = await spoils.heirs(visit, left)
    for each in sorted(party, key=lambda sheet: tactics.punch(tactics.best_weapon(sheet))):
        weapons = {at: item.weapon for at, item in spoils.left_in(left).items() if item.weapon}
        at = max(weapons, key=lambda at: tactics.punch(weapons[at]), default=None)
        if at is None or tactics.punch(weapons[at]) <= tactics.punch(tactics.best_weapon(each)):
            continue
        if each.load + left.items[at].kg <= max_load(each.stats) and len(each.gear) < limits.ITEMS:
            after, (given[each.name],) = inventory.stow(each, [spoils.take(visit, left, at)])
            visit.records.put(after)
            left = await visit.proposal(Spoils, left.id, left.token)
    return given


async def pay(visit: Visit, evening: Evening) -> list[wrap_up.Earned]:
    """Rest everyone, and pay those who acted by the book, but only for this evening's scenes."""
    members = await _living(visit, evening.members)
    await _rest(visit, members)
    living = {each.id for each in members}
    shares = tuple(
        Share(each.sheet, each.botches, each.kills, each.kill_tenths, saved=each.saved)
        for each in evening.members
        if each.acted and each.sheet in living
    )
    owed = WrapUp(id=evening.id, token=0, saved=0, shares=shares, reasons=wrap_up.REASONS)
    return await wrap_up.pay(visit, owed) if shares else []
