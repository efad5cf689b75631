"""Bringing copies of an alien into a fight."""

from itertools import chain, count, islice

from msgspec.structs import replace

from bot.game.context import Context
from bot.game.fight import fights, initiative
from bot.game.fight.initiative import Entrance
from bot.game.sheets import aliens
from bot.rules import limits
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight import countdown
from bot.rules.fight.fight import Fight
from bot.rules.names import fold
from bot.rules.sheets.sheet import Alien, Side


async def fight_to_spawn_into(ctx: Context) -> Fight:
    """With no fight here, this starts one that waits for the players to join."""
    fight = await fights.load(ctx) or initiative.new_fight(ctx)
    initiative.need_starter(ctx, fight, "spawn aliens into it")
    return fight


async def spawn(
    ctx: Context,
    alien: Alien | ExpAlien | None,
    name: str,
    number: int,
    *,
    shared_die: bool,
    side: Side | None = None,
) -> list[Entrance]:
    fight = await fight_to_spawn_into(ctx)
    if alien is None:
        raise await aliens.not_known(ctx, name)
    entrances = bring_in(
        ctx, fight, aliens.of_this_game(alien), number, shared_die=shared_die, side=side
    )
    await fights.save(ctx, fight)
    return entrances


def bring_in(
    ctx: Context,
    fight: Fight,
    alien: Alien,
    number: int,
    *,
    shared_die: bool = False,
    side: Side | None = None,
    unique: bool = False,
    owner: str = "",
) -> list[Entrance]:
    """Put copies of an alien into the fight, numbered unless it is `unique`.

    They belong to `owner`, or else to the user.
    """
    limits.at_most(len(fight.combatants) + number, limits.COMBATANTS, "combatants in a fight")
    taken = {fold(each.name) for each in fight.combatants.values()}
    stem = alien.name[: limits.NAME - 4].rstrip()
    names = chain([alien.name] * unique, (f"{stem} {n}" for n in count(1)))
    horde = fight.joined + 1 if shared_die else 0
    entrances: list[Entrance] = []
    for name in islice((each for each in names if fold(each) not in taken), number):
        copy = aliens.copy_of(ctx, alien, name, fight.joined + 1)
        shown = entrances[0].count if shared_die and entrances else countdown.roll_count(ctx.dice)
        copy = replace(copy, side=side or copy.side, owner=owner or ctx.user)
        countdown.enlist(fight, name, copy.owner, shown, copy, horde)
        entrances.append(Entrance(name, shown, "Rolled", copy, copy.side))
    return entrances
