"""Several targets at once, for /hit, /gm hp and /condition."""

from bot.game.campaign import party
from bot.game.fight import fights
from bot.game.sheets import roster
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight.state import Combatant
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sheet


async def all_named(visit: Visit, text: str) -> list[Sheet | Combatant]:
    """Return the sheets that a list names, and for a plain name in the fight, its combatant."""
    fight = await fights.load(visit)
    fighting = list(fight.combatants.values()) if fight else []
    by_name = {fold(each.name): each for each in reversed(fighting)}
    found: dict[str, Sheet | Combatant] = {}
    for listed in await roster.names_in(visit, text, [each.name for each in fighting]):
        combatant = by_name.get(fold(listed.name))
        if listed.everyone:
            found |= {each.id: each for each in await party.here(visit)}
        elif fight and combatant and not fight.sheet(combatant):
            character = await roster.yet_to_rejoin(visit, combatant)
            found[(character or combatant).id] = character or combatant
        else:
            sheet = (
                fight.sheet(combatant) if fight and combatant else None
            ) or await roster.any_sheet(visit, listed.name)
            found[sheet.id] = sheet
    sheets = [(each.kind, each.id) for each in found.values() if isinstance(each, Sheet)]
    if sum(len(row.body) for row in await visit.records.rows(*sheets)) > limits.TARGETS_BYTES:
        raise Refusal(
            f"The limit is {limits.TARGETS_BYTES // limits.MIB} MiB of sheets for one command's "
            "targets. Name fewer at a time."
        )
    return list(found.values())


async def sheets_named(visit: Visit, text: str) -> list[Sheet]:
    """Return the sheets that a list names, refusing a name that has none."""
    found = await all_named(visit, text)
    return [s if isinstance(s, Sheet) else await roster.any_sheet(visit, s.name) for s in found]
