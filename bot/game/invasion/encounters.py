"""Asking for a group of aliens for this party, and then spawning or saving it."""

from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.context import Context
from bot.game.fight import fights, spawning
from bot.game.fight.initiative import Entrance
from bot.game.invasion import evenings
from bot.game.sheets import aliens, roster
from bot.odds.encounters import Brief
from bot.rules import limits
from bot.rules.invasion.groups import Squad, of_species
from bot.rules.invasion.invasion import Danger
from bot.rules.invasion.rolling import roll_species
from bot.rules.names import clean_name, find, similar
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.sheet import Alien, Sheet
from bot.rules.words import quoted, unquoted


async def defenders(ctx: Context) -> list[Sheet]:
    """The party and its allies as they stand. Once a fight has begun, only those who are in it."""
    ctx.need_server()
    fight = await fights.load(ctx)
    sheets: dict[str, Sheet] = {}
    if not (fight and fight.tick):
        sheets = {each.id: each for each in await party.here(ctx)}
    for each in fight.combatants.values() if fight else ():
        sheets.pop(each.sheet or "", None)
        if fight and each.side == "party" and (sheet := fight.sheet(each)):
            sheets[sheet.id] = sheet
    if not all(roster.may_see(ctx, each) for each in sheets.values()):
        raise Refusal("That would give away how strong somebody else's allies are. Ask a GM.")
    limits.at_most(len(sheets), party.PARTY_SIZE, "on the party's side of a tuned encounter")
    standing = [
        each for each in [await _unclocked(ctx, s) for s in sheets.values()] if each.standing
    ]
    if not standing:
        raise Refusal(
            "Nobody in the party is standing. /gm rest heals them, and /init join adds one."
        )
    return standing


async def _unclocked(ctx: Context, sheet: Sheet) -> Sheet:
    """Its timed conditions start again, with the rounds that they have left."""
    held = await fights.conditions_on(ctx, sheet)
    return replace(sheet, conditions=tuple(replace(c, ends_at=0, harms_at=0) for c in held))


async def brief(ctx: Context, danger: Danger, name: str | None, count: int | None) -> Brief:
    """A name that isn't an alien's that the user knows is the name for a new species."""
    party_side, dice = await defenders(ctx), ctx.dice.source
    if known := await aliens.to_spawn(ctx, name) if name else None:
        aliens.check_may_read(ctx, known)
        alien = replace(aliens.of_this_game(known), side="aliens", notes="")
    else:
        alien = of_species(dice, roll_species(dice, (await evenings.past(ctx)).outlines))
        alien = replace(alien, name=await _new_name(ctx, name)) if name else alien
    return Brief(party_side, ctx.rules, danger, alien, count)


async def _new_name(ctx: Context, typed: str) -> str:
    name = clean_name(unquoted(typed) or typed)
    known = await ctx.directory.names([Alien], ctx.own_only) + [each.name for each in READY_MADE]
    if not unquoted(typed) and (like := similar(name, known, cutoff=85)):
        readings = [*(Reading(each, each) for each in like), Reading("A new species", quoted(name))]
        raise Question(f"Is “{name}” {' or '.join(like)}, or a new species?", typed, readings)
    return name


def _alike(one: Alien, other: Alien) -> bool:
    return (one.attacks, one.stats, one.max_hp) == (other.attacks, other.stats, other.max_hp)


async def spawn(ctx: Context, squad: Squad) -> list[Entrance]:
    """A second tap brings no more."""
    fight, alien = await spawning.fight_to_spawn_into(ctx), squad.alien
    others = [each for each in fight.sheets.values() if isinstance(each, Alien) and each.hp]
    if any(_alike(each, alien) for each in others):
        raise Refusal("That group is in the fight already. Tap Another for reinforcements.")
    entrances = spawning.bring_in(ctx, fight, alien, squad.count)
    await fights.save(ctx, fight)
    return entrances


async def save(ctx: Context, alien: Alien, danger: Danger) -> Alien:
    """A tuned version of a known species is saved beside it, and never in its place."""
    names = [alien.name, f"{alien.name[: limits.NAME - 9]} ({danger})"]
    for name in names:
        held = await ctx.records.named(roster.ROSTER, name)
        if isinstance(held, Alien) and _alike(held, alien):
            raise Refusal(f"That is saved already, as {held.name}.")
        if not (held or find(name, READY_MADE)):
            break
    name = await roster.free_name(ctx, name)
    saved = replace(alien, id=ctx.new_id(), name=name, owner=ctx.user, by_gm=ctx.gm, secret=True)
    ctx.records.put(saved)
    return saved
