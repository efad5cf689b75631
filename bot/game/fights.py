"""Loading and saving a channel's fight, and moving it on after any change."""

from msgspec import Struct

from bot.game.table import Table
from bot.rules.fight.battle import Battle
from bot.rules.fight.countdown import settle
from bot.rules.fight.fire import Burn
from bot.rules.fight.state import Fight
from bot.rules.refusal import Refusal
from bot.rules.sheet import Character, Sheet, Spawn
from bot.store.records import Records, among

_FIGHTERS: tuple[type[Sheet], ...] = (Character, Spawn)


class Standing(Struct, frozen=True):
    """How things stand when an interaction is over."""

    battle: Battle
    burns: list[Burn]
    newly_up: list[str]  # users


async def load(table: Table, records: Records | None = None) -> Battle | None:
    records = records or table.records
    fight = await records.get(Fight, table.seat.channel)
    if fight is None:
        return None
    records.involved.update(each.owner for each in fight.combatants)
    keys = [each.sheet for each in fight.combatants if each.sheet]
    return Battle(fight, await records.each(_FIGHTERS, keys), table.rules)


async def current(table: Table, serial: str | None = None) -> Battle:
    """`serial` is the fight that a button was made for."""
    table.need_server()
    battle = await load(table)
    if serial and (battle is None or battle.serial != serial):
        raise Refusal("That fight is over. Nothing changed.")
    if battle is None:
        raise Refusal("There is no fight in this channel. Start one with /init start.")
    return battle


async def with_sheet(table: Table, sheet: Sheet) -> list[Fight]:
    """The fights that a sheet is in, in any channel."""
    rows = await table.records.select(
        f"{among([Fight])} AND instr(body, ?)", f'"sheet":"{sheet.id}"'
    )
    found = await table.records.each([Fight], [row.key for row in rows])
    table.records.involved.update(each.owner for fight in found for each in fight.combatants)
    return found


async def elsewhere(table: Table, sheet: Sheet) -> bool:
    """Whether it is in a fight that has begun in another channel."""
    return any(f.tick and f.id != table.seat.channel for f in await with_sheet(table, sheet))


async def save(table: Table, battle: Battle) -> None:
    """Only what changed is written, which keeps the journal small and undo precise."""
    fight = battle.fight
    if fight != await table.records.get(Fight, fight.id):
        table.records.put(fight)
    changed = battle.changed()
    stored = await table.records.each(_FIGHTERS, [sheet.id for sheet in changed])
    for sheet in changed:
        if sheet not in stored:
            table.records.put(sheet)


async def conclude(table: Table) -> Standing | None:
    """If the fight here has changed, count down to whoever is up next.

    The runner calls this after every handler, so no command has to remember the tracker.
    """
    battle = await load(table) if table.show_tracker or await _touched(table) else None
    if battle is None:
        return None
    before = await load(table, table.records.earlier())
    if not table.show_tracker and before and _on_show(before) == _on_show(battle):
        return None
    burns = []
    if not table.undoing:
        burns = settle(table.dice, battle)
        await save(table, battle)
    if burns:
        table.undo_by = ""  # HP has been lost, so this is no longer just a change to the tracker
    already = _turns(before) if before else {}
    owners = [owner for turn, owner in _turns(battle).items() if owner and turn not in already]
    return Standing(battle, burns, list(dict.fromkeys(owners)))


async def _touched(table: Table) -> bool:
    keys = table.records.staged_keys(Fight, *_FIGHTERS)
    fight = await table.records.get(Fight, table.seat.channel) if keys else None
    return bool(fight and (fight.id in keys or any(c.sheet in keys for c in fight.combatants)))


def _turns(battle: Battle) -> dict[tuple[int, int], str]:
    """Whose each waiting turn is. Once a side has won, nobody is kept waiting."""
    due = [] if battle.winner() else battle.due()
    return {(each.number, each.actions): each.owner for each in due}


def _on_show(battle: Battle) -> object:
    sheets = battle.sheets.values()
    return battle.fight, [(s.id, s.hp, s.max_hp, s.status, s.gear) for s in sheets]
