"""What aliens leave behind: their weapons and gear, and the XP for those who were spared."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.game.fight import fights
from bot.game.stored import Spoils
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign import experience
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Countdown
from bot.rules.refusal import Refusal
from bot.rules.sheets.bestiary import ALIENS
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Alien, Character, Sheet

_KG = 1  # Ruling: an alien's own attack, once somebody has pulled it off


def loot_of(sheets: Iterable[Sheet]) -> list[Item]:
    """Return the aliens' gear and attacks as items, with those that are alike counted together."""
    counts: dict[Item, int] = {}
    for alien in (each for each in sheets if isinstance(each, Alien)):
        attacks = (Item(attack.name, _KG, weapon=attack) for attack in alien.attacks)
        for item in (*alien.gear, *attacks):
            one = replace(item, count=1, worn=False)
            counts[one] = min(counts.get(one, 0) + item.count, item.most)
    return [replace(item, count=count) for item, count in counts.items()][: limits.ITEMS]


async def alien_gear(visit: Visit) -> list[Item]:
    """Return the aliens' gear that the user may know of.

    That is in this channel's fight, and for a GM also in its last fight and on ready-made aliens.
    """
    fight = await fights.load(visit)
    items = loot_of(filter(visit.controls, fight.sheets.values())) if fight else []
    if visit.gm:
        spoils = await visit.records.get(Spoils, visit.caller.channel)
        items += *(spoils.items if spoils else ()), *loot_of(ALIENS)
    return [replace(item, count=1) for item in items]


async def gather(visit: Visit, fight: Fight) -> Spoils | None:
    """Store what the aliens of an ending fight leave, in place of the last fight's spoils."""
    party = tuple(key for key, sheet in fight.sheets.items() if isinstance(sheet, Character))
    aliens = [
        (c, s) for c in fight.combatants.values() if isinstance(s := fight.full_sheet(c), Alien)
    ]
    living = [(each, sheet) for each, sheet in aliens if each.left == "aliens" and not sheet.dead]
    # Ruling: the dead give anything, those who surrendered their gear, and the rest nothing.
    dead = [sheet for _, sheet in aliens if sheet.dead]
    surrendered = [replace(sheet, attacks=()) for each, sheet in living if not each.fled]
    items, spared = loot_of(dead + surrendered), [sheet for _, sheet in living]
    if not (party and (items or spared)):
        if old := await visit.records.get(Spoils, fight.channel):
            visit.records.delete(old)
        return None
    spoils = Spoils(
        id=fight.channel,
        token=visit.caller.event,
        party=party,
        items=tuple(items),
        spared=len(spared),
        spared_tenths=sum(map(experience.kill_value, spared)),
    )
    visit.records.put(spoils)
    return spoils


async def heirs(visit: Visit, spoils: Spoils) -> list[Character]:
    """Return those of the fight's party who are alive to take its spoils."""
    return [each for each in await visit.records.each([Character], spoils.party) if not each.dead]


async def open_spoils(visit: Visit, token: int) -> tuple[Spoils, list[Character]]:
    """Return this channel's spoils and the living party, if a GM may still hand them out."""
    visit.need_gm("hand out what the aliens left")
    spoils = await visit.proposal(Spoils, visit.caller.channel, token)
    if await visit.records.get(Countdown, visit.caller.channel):
        raise Refusal("Another fight has started since. /gear give and /gm xp work at any time.")
    if not (party := await heirs(visit, spoils)):
        raise Refusal("Nobody from that fight is left to take it. /gear give works for anyone.")
    return spoils, party


def left_in(spoils: Spoils) -> dict[int, Item]:
    """Return the items that nobody has taken, by their index in the spoils."""
    counts = {at: item.count - spoils.taken.get(at, 0) for at, item in enumerate(spoils.items)}
    return {at: replace(spoils.items[at], count=count) for at, count in counts.items() if count}


def take(visit: Visit, spoils: Spoils, at: int) -> Item:
    """Take the item at an index: one of a weapon or armor, and all there is of anything else."""
    item = left_in(spoils).get(at)
    if item is None:
        raise Refusal("Somebody has taken that. Tap Loot to see what is left.")
    item = replace(item, count=1) if item.weapon or item.armor else item
    taken = spoils.taken | {at: spoils.taken.get(at, 0) + item.count}
    visit.records.put(replace(spoils, taken=taken))
    return item


async def pay_for_spared(visit: Visit, token: int) -> tuple[int, list[Character]]:
    """Pay the XP for spared aliens, and return one share in tenths and who got it.

    Ruling: their kill value is shared evenly, rounded up.
    """
    spoils, party = await open_spoils(visit, token)
    if not spoils.spared:
        raise Refusal("That XP has been paid already.")
    share = -(-spoils.spared_tenths // len(party))
    paid = [experience.award(each, share) for each in party]
    for character in paid:
        visit.records.put(character)
    visit.records.put(replace(spoils, spared=0, spared_tenths=0))
    return share, paid
