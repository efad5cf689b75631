"""Importing a checked file: who may, and what waits for a GM's yes."""

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.game import room
from bot.game.campaign import episodes
from bot.game.campaign.transfer.format import FORMAT, VERSION, Campaign
from bot.game.campaign.transfer.merging import Merge
from bot.game.fight import fights, initiative
from bot.game.sheets import playing, roster
from bot.game.sheets.characters import enrol
from bot.game.stored import HeldImport
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.experience import award
from bot.rules.fight.damage import afflicted
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal
from bot.rules.sheets.inventory import check_load, stow
from bot.rules.sheets.sheet import HUMAN_STATS, Character

# Fields that a player's imported character goes without until a GM approves, like its XP and gear.
_HELD_BACK = ("skill_points", "botches", "kills", "kill_tenths", "rescue_tenths")


class Imported(Struct, frozen=True):
    file: Campaign
    replaced: list[str]
    same_game: bool
    held: HeldImport | None = None  # set while it waits for a GM's yes
    bare: Character | None = None  # the part of a player's character that needs no GM's yes


def check_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refusal(f"The limit for an imported file is {limits.IMPORT_BYTES // 2**20} MiB.")


async def campaign(visit: Visit, file: Campaign) -> Imported:
    """Import a whole file for a GM, or hold it for a yes if it would replace anything."""
    visit.need_gm("import a campaign")
    if visit.game:
        # An older file's macros would reach their owners across the whole server.
        file = replace(file, macros=())
    return await _merge(visit, file, None)


async def character(visit: Visit, file: Campaign, name: str | None) -> Imported:
    """Import a file's one character, holding back whatever needs a GM's yes.

    A character that it replaces keeps its owner. A new one goes to the player who imports it, or,
    when a GM does, to the owner in the file.
    """
    if len(file.characters) != 1 or file.settings or file.aliens or file.exp_aliens:
        raise Refusal("That file isn't a single character. A GM can use /campaign import.")
    sheet = replace(file.characters[0], name=clean_name(name or file.characters[0].name))
    old = await visit.records.named(roster.ROSTER, sheet.name)
    if old and not (isinstance(old, Character) and visit.controls(old)):
        where = "in this game" if visit.game else "on this server"
        raise Refusal(f"The name {sheet.name} is taken {where}. Give another as name.")
    owner = old.owner if old else (visit.gm and sheet.owner) or visit.user
    sheet = replace(sheet, owner=owner, origin="imported")
    file = Campaign(format=FORMAT, version=VERSION, characters=(sheet,))
    if old:
        return await _merge(visit, file, None)

    await roster.check_room(visit, owner)
    sheet = replace(sheet, id=visit.new_id())
    bare = sheet if visit.gm else _as_from_paper(visit, sheet)
    if bare and owner == visit.user:
        await enrol(visit, bare)
    elif bare:
        visit.records.put(bare)
        await playing.keep_in_reserve(visit, bare)
    held = None if bare == sheet else _hold(visit, file, tops_up=bare.id if bare else "")
    return Imported(file, [], same_game=True, held=held, bare=bare)


def _as_from_paper(visit: Visit, sheet: Character) -> Character | None:
    """Return the sheet cut down to what /char create allows, or None if its scores don't fit."""
    low, high = HUMAN_STATS
    if not all(low <= score <= high for score in sheet.stats.values()):
        return None
    if max(sheet.skills.values(), default=0) > visit.rules.top_skill_level:
        return None
    return replace(sheet, gear=(), conditions=(), xp_tenths=0, **dict.fromkeys(_HELD_BACK, 0))


async def left_in_the_fight(visit: Visit) -> list[Character]:
    """Return the characters just imported whose places here were left as plain names."""
    fight = await fights.load(visit)
    new = await visit.records.each([Character], visit.records.staged_keys(Character))
    return [each for each in new if fight and initiative.place_left_by(fight, each)]


def _hold(
    visit: Visit, file: Campaign, replaces: Iterable[str] = (), tops_up: str = ""
) -> HeldImport:
    """Store the file to wait for a GM's yes.

    Each sender may have one file waiting, and so may each character, so they can't pile up.
    """
    held = HeldImport(
        id=tops_up or visit.user,
        owner=visit.user,
        token=visit.caller.event,
        campaign=file,
        replaces=tuple(replaces),
        tops_up=tops_up,
    )
    visit.records.put(held, undoable=False)
    return held


async def _merge(visit: Visit, file: Campaign, agreed: HeldImport | None) -> Imported:
    """Stage the file's records, or hold the file if it replaces any and nobody has `agreed`."""
    merge = Merge(visit, file)
    await merge.plan()
    if agreed and (new := merge.replaces.keys() - set(agreed.replaces)):
        raise Refusal(
            f"That would now replace {merge.replaces[min(new)]} too, "
            "which you weren't asked about. "
            "The file must be imported again."
        )
    names = list(merge.replaces.values())
    merge.write()
    await episodes.drop_the_oldest(visit)
    if agreed is None and names:
        # Nobody is asked about a file that won't fit.
        await room.check(visit, await room.writes_by_game(visit, visit.stamp))
        visit.start_over()
        return Imported(file, names, merge.same_game, _hold(visit, file, merge.replaces))
    return Imported(file, names, merge.same_game)


async def approve(visit: Visit, key: str, token: int) -> Imported:
    """Carry out the held import that is stored under `key`, for a GM."""
    visit.need_gm("approve an import")
    held = await visit.proposal(HeldImport, key, token)
    if held.tops_up:
        now = await roster.by_id(visit, Character, held.tops_up, "change")
        visit.records.put(_topped_up(now, held.campaign.characters[0]))
        imported = Imported(replace(held.campaign, characters=(now,)), [], same_game=True)
    else:
        imported = await _merge(visit, held.campaign, held)
    visit.records.delete(held, undoable=False)
    return imported


def _topped_up(now: Character, claimed: Character) -> Character:
    """Return the character with what was held back from `claimed` added.

    It is added rather than set, because the character may have been played since.
    """
    now, _ = stow(now, claimed.gear, new=False)
    free = limits.CONDITIONS_AT_ONCE - len(now.conditions)
    now = reduce(afflicted, claimed.conditions[:free], now)
    counts = {field: getattr(now, field) + getattr(claimed, field) for field in _HELD_BACK}
    return check_load(award(replace(now, **counts), claimed.xp_tenths))


async def cancel(visit: Visit, key: str, token: int) -> None:
    """Drop the held import that is stored under `key`, for its sender or a GM."""
    held = await visit.proposal(HeldImport, key, token)
    if not visit.controls(held):
        raise Refusal("Only whoever sent that file, or a GM, can turn it down.")
    visit.records.delete(held, undoable=False)
