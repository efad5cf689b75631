"""Who may import what, and what has to be agreed to first."""

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.game import room
from bot.game.campaign.transfer.format import FORMAT, VERSION, Campaign
from bot.game.campaign.transfer.merging import Merge
from bot.game.context import Context
from bot.game.fight import fights, initiative
from bot.game.sheets import playing, roster
from bot.game.sheets.characters import enrol
from bot.game.stored import HeldImport
from bot.rules import limits
from bot.rules.campaign.experience import award
from bot.rules.fight.injury import afflicted
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal
from bot.rules.sheets.inventory import check_load, stow
from bot.rules.sheets.sheet import HUMAN_STATS, Character

# From a player's character until a GM approves, as are its XP and gear.
_HELD_BACK = ("skill_points", "botches", "kills", "kill_tenths", "rescue_tenths")


class Imported(Struct, frozen=True):
    file: Campaign
    replaced: list[str]
    same_server: bool
    held: HeldImport | None = None  # set while it waits for a GM's yes
    bare: Character | None = None  # a player's character, in as far as needs no GM


def check_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refusal(f"The limit for an imported file is {limits.IMPORT_BYTES // 2**20} MiB.")


async def campaign(ctx: Context, file: Campaign) -> Imported:
    ctx.need_gm("import a campaign")
    if ctx.game:
        # An older file's macros would reach their owners across the whole server.
        file = replace(file, macros=())
    return await _merge(ctx, file, None)


async def character(ctx: Context, file: Campaign, name: str | None) -> Imported:
    """One that it replaces keeps its owner. Otherwise a player gets it, and a GM hands it back."""
    if len(file.characters) != 1 or file.settings or file.aliens or file.exp_aliens:
        raise Refusal("That file isn't a single character. A GM can use /campaign import.")
    sheet = replace(file.characters[0], name=clean_name(name or file.characters[0].name))
    old = await ctx.records.named(roster.ROSTER, sheet.name)
    if old and not (isinstance(old, Character) and ctx.controls(old)):
        where = "in this game" if ctx.game else "on this server"
        raise Refusal(f"The name {sheet.name} is taken {where}. Give another as name.")
    owner = old.owner if old else (ctx.gm and sheet.owner) or ctx.user
    sheet = replace(sheet, owner=owner, origin="imported")
    file = Campaign(format=FORMAT, version=VERSION, characters=(sheet,))
    if old:
        return await _merge(ctx, file, None)

    await roster.check_room(ctx, owner)
    sheet = replace(sheet, id=ctx.new_id())
    bare = sheet if ctx.gm else _as_from_paper(ctx, sheet)
    if bare and owner == ctx.user:
        await enrol(ctx, bare)
    elif bare:
        ctx.records.put(bare)
        await playing.keep_in_reserve(ctx, bare)
    held = None if bare == sheet else _hold(ctx, file, tops_up=bare.id if bare else "")
    return Imported(file, [], same_server=True, held=held, bare=bare)


def _as_from_paper(ctx: Context, sheet: Character) -> Character | None:
    """What the player could have typed into /char create, if the scores allow even that."""
    low, high = HUMAN_STATS
    if not all(low <= score <= high for score in sheet.stats.values()):
        return None
    if max(sheet.skills.values(), default=0) > ctx.rules.top_skill_level:
        return None
    return replace(sheet, gear=(), conditions=(), xp_tenths=0, **dict.fromkeys(_HELD_BACK, 0))


async def left_in_the_fight(ctx: Context) -> list[Character]:
    """Return the characters just imported whose places here were left as plain names."""
    fight = await fights.load(ctx)
    new = await ctx.records.each([Character], ctx.records.staged_keys(Character))
    return [each for each in new if fight and initiative.place_left_by(fight, each)]


def _hold(
    ctx: Context, file: Campaign, replaces: Iterable[str] = (), tops_up: str = ""
) -> HeldImport:
    """Each sender may have one file waiting, and so may each character, so they can't pile up."""
    held = HeldImport(
        id=tops_up or ctx.user,
        owner=ctx.user,
        token=ctx.caller.event,
        campaign=file,
        replaces=tuple(replaces),
        tops_up=tops_up,
    )
    ctx.records.put(held, undoable=False)
    return held


async def _merge(ctx: Context, file: Campaign, agreed: HeldImport | None) -> Imported:
    merge = Merge(ctx, file)
    await merge.plan()
    if agreed and (new := merge.replaces.keys() - set(agreed.replaces)):
        raise Refusal(
            f"That would now replace {merge.replaces[min(new)]} too, "
            "which you weren't asked about. "
            "The file must be imported again."
        )
    names = list(merge.replaces.values())
    merge.write()
    if agreed is None and names:
        # Nobody is asked about a file that won't fit.
        await room.check(ctx, await room.writes_by_game(ctx, ctx.stamp))
        ctx.start_over()
        return Imported(file, names, merge.same_server, _hold(ctx, file, merge.replaces))
    return Imported(file, names, merge.same_server)


async def approve(ctx: Context, key: str, token: int) -> Imported:
    ctx.need_gm("approve an import")
    held = await ctx.proposal(HeldImport, key, token)
    if held.tops_up:
        now = await roster.by_id(ctx, Character, held.tops_up, "change")
        ctx.records.put(_topped_up(now, held.campaign.characters[0]))
        imported = Imported(replace(held.campaign, characters=(now,)), [], same_server=True)
    else:
        imported = await _merge(ctx, held.campaign, held)
    ctx.records.delete(held, undoable=False)
    return imported


def _topped_up(now: Character, claimed: Character) -> Character:
    """What was held back is added, because the character may have been played since."""
    now, _ = stow(now, claimed.gear, new=False)
    free = limits.CONDITIONS_AT_ONCE - len(now.conditions)
    now = reduce(afflicted, claimed.conditions[:free], now)
    counts = {field: getattr(now, field) + getattr(claimed, field) for field in _HELD_BACK}
    return check_load(award(replace(now, **counts), claimed.xp_tenths))


async def cancel(ctx: Context, key: str, token: int) -> None:
    held = await ctx.proposal(HeldImport, key, token)
    if not ctx.controls(held):
        raise Refusal("Only whoever sent that file, or a GM, can turn it down.")
    ctx.records.delete(held, undoable=False)
