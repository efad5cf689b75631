"""Asking for a group of aliens for this party, and then spawning or saving it."""

from msgspec.structs import replace

from bot.game.campaign import party
from bot.game.context import Context
from bot.game.fight import fights, spawning
from bot.game.fight.initiative import Entrance
from bot.game.invasion import evenings, retuning
from bot.game.sheets import aliens, roster
from bot.odds.encounters import Brief
from bot.rules import limits
from bot.rules.fight.state import Tuning
from bot.rules.invasion.groups import Squad, of_species
from bot.rules.invasion.invasion import Danger
from bot.rules.invasion.rolling import roll_species
from bot.rules.names import clean_name, find, quoted, similar, unquoted
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.sheet import Alien, Character, Sheet


async def defenders(ctx: Context) -> list[Sheet]:
    """Return those who have joined the party's side, with the whole party if no character has."""
    ctx.need_server()
    fight = await fights.load(ctx)
    sheets = retuning.line_up(fight) if fight else []
    if not (fight and (fight.tick or any(isinstance(each, Character) for each in sheets))):
        sheets[:0] = [c for c in await party.here(ctx) if not (fight and fight.holder(c))]
    if not all(roster.may_see(ctx, each) for each in sheets):
        raise Refusal("That would give away how strong somebody else's allies are. Ask a GM.")
    limits.at_most(len(sheets), party.PARTY_SIZE, "on the party's side of a tuned encounter")
    if not (standing := await retuning.ready_for_trials(ctx, sheets)):
        raise Refusal(
            "Nobody in the party is standing. /gm rest heals them, and /init join adds one."
        )
    return standing


async def brief(ctx: Context, danger: Danger, name: str | None, count: int | None) -> Brief:
    """A name that isn't an alien's that the user knows is the name for a new species."""
    party_side, dice = await defenders(ctx), ctx.dice.source
    if known := await aliens.to_spawn(ctx, name) if name else None:
        aliens.check_may_read(ctx, known)
        alien = replace(aliens.of_this_game(known), side="aliens", notes="")
    else:
        alien = of_species(dice, roll_species(dice, (await evenings.past(ctx)).outlines))
        alien = replace(alien, name=await _new_name(ctx, name)) if name else alien
    # Save keeps the group under this id, which is how Spawn finds it after an edit.
    alien = replace(alien, id=ctx.new_id(), owner="")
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


async def spawn(ctx: Context, squad: Squad, tuning: Tuning) -> tuple[list[Entrance], bool]:
    """Bring in the group, as it has been edited if it was saved. A second tap brings no more.

    Also returns whether its odds are out of date, with no Begin to come that would mend them.
    """
    fight = await spawning.fight_to_spawn_into(ctx)
    saved = await ctx.records.get(Alien, squad.alien.id)
    alien = saved if saved and ctx.controls(saved) else squad.alien
    others = [each for each in fight.sheets.values() if isinstance(each, Alien) and each.hp]
    if any(_alike(each, alien) for each in others):
        raise Refusal("That group is in the fight already. Tap Another for reinforcements.")
    entrances = spawning.bring_in(ctx, fight, alien, squad.count)
    if not fight.tick:
        fight.tuning = tuning
    await fights.save(ctx, fight)
    standing = {each.id for each in retuning.line_up(fight) if each.standing}
    changed = standing != set(tuning.party) or not _alike(alien, squad.alien)
    return entrances, bool(fight.tick and changed)


async def free_name(ctx: Context, alien: Alien, danger: Danger) -> str | None:
    """Return the species' name or else one like "Grey (fair)", or None if both are taken."""
    await _need_unsaved(ctx, alien)
    for name in (alien.name, f"{alien.name[: limits.NAME - 9]} ({danger})"):
        taken = await ctx.records.named(roster.ROSTER, name) or find(name, READY_MADE)
        if not (taken or find(name, await roster.combatants(ctx))):
            return name
    return None


async def save(ctx: Context, alien: Alien, name: str) -> Alien:
    await _need_unsaved(ctx, alien)
    name = await roster.free_name(ctx, name)
    saved = replace(alien, name=name, owner=ctx.user, by_gm=ctx.gm, secret=True)
    ctx.records.put(saved)
    return saved


async def _need_unsaved(ctx: Context, alien: Alien) -> None:
    if saved := await ctx.records.get(Alien, alien.id):
        raise Refusal(f"That is saved already, as {saved.name}.")
