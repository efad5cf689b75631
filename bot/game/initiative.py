"""Starting a fight, changing who is in it, and ending it."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.game import fights, roster
from bot.game.table import WHO_IS_A_GM, Table
from bot.rules.fight import countdown, fire
from bot.rules.fight.battle import Battle
from bot.rules.fight.state import Combatant, Fight
from bot.rules.names import clean_name, find, pick
from bot.rules.refusal import Refusal
from bot.rules.sheet import Alien, Character, Sheet, Spawn


class Entrance(Struct, frozen=True):
    name: str
    count: int
    rolled: bool


class Ending(Struct, frozen=True):
    battle: Battle
    woken: list[str]
    put_out: list[str]


def new_battle(table: Table) -> Battle:
    table.need_server()
    return Battle(Fight(table.seat.channel, table.user, table.new_id()), [], table.rules)


def need_starter(table: Table, battle: Battle, to: str) -> None:
    if not (table.gm or battle.starter == table.user):
        raise Refusal(f"Only whoever started this fight, or a GM, can {to}. {WHO_IS_A_GM}")


async def save_tracker(table: Table, battle: Battle) -> None:
    table.undo_by = battle.starter
    table.show_tracker = True
    await fights.save(table, battle)


def combatant_named(battle: Battle, name: str) -> Combatant:
    return pick("one in this fight", name, battle.combatants.values(), "/init show lists them.")


async def start(table: Table, names: str | None) -> list[Entrance]:
    if await table.records.get(Fight, table.seat.channel):
        raise Refusal("There is already a fight here. /init show finds it, and /init end ends it.")
    battle = new_battle(table)
    entrances = []
    if names is not None:
        listed = await roster.listed(table, names)
        entrances = [await _enter(table, battle, name, None) for name in listed]
        countdown.begin(battle)
    await save_tracker(table, battle)
    return entrances


async def join(table: Table, character: str | None, serial: str | None = None) -> Entrance:
    """Someone with no character joins under their own name."""
    battle = await fights.current(table, serial)
    if character:
        sheet: Sheet | None = await roster.own_character(table, character, "bring in")
    else:
        sheet = await roster.active(table)
    name = sheet.name if sheet else clean_name(table.seat.user_name)
    entrance = _admit(table, battle, name, sheet, None)
    await save_tracker(table, battle)
    return entrance


async def add(table: Table, name: str, at: int | None) -> Entrance:
    battle = await fights.current(table)
    need_starter(table, battle, "add to it. You can /init join")
    entrance = await _enter(table, battle, name, at)
    await save_tracker(table, battle)
    return entrance


async def _enter(table: Table, battle: Battle, typed: str, at: int | None) -> Entrance:
    """A name on the roster brings its sheet, but only by its owner's or a GM's hand."""
    name = clean_name(typed)
    sheet = await table.records.named((Character, Alien), name)
    if isinstance(sheet, Character) and not table.controls(sheet):
        raise Refusal(f"Only {sheet.name}'s player or a GM can bring them in. They can /init join.")
    if isinstance(sheet, Alien):
        copy = spawn_of(table, battle, sheet, sheet.name) if table.controls(sheet) else None
        return _admit(table, battle, name, copy, at)
    return _admit(table, battle, name, sheet, at)


def spawn_of(table: Table, battle: Battle, alien: Alien, name: str) -> Spawn:
    """A copy, so that editing or deleting the type leaves a running fight alone."""
    key = table.new_id(battle.joined + 1)
    return replace(Spawn(**asdict(alien)), id=key, name=name, owner=table.user, notes="")


def _left_by(battle: Battle, character: Character) -> Combatant | None:
    """The plain name that stays when a sheet is deleted, which its replacement can take up."""
    place = find(character.name, battle.combatants.values())
    return place if place and place.owner == character.owner and not battle.sheet(place) else None


def _admit(
    table: Table, battle: Battle, name: str, sheet: Sheet | None, at: int | None
) -> Entrance:
    if sheet and sheet.status == "dead":
        raise Refusal(f"{sheet.name} is dead. A GM can change that with /gm status.")
    if isinstance(sheet, Character) and (place := _left_by(battle, sheet)):
        battle.put(sheet)
        battle.update(place.number, sheet=sheet.id)
        if at:
            countdown.set_count(battle, place, at)
        return Entrance(sheet.name, at or countdown.count(battle, place), rolled=False)
    count = at or countdown.roll_count(table.dice)
    name, owner = (sheet.name, sheet.owner) if sheet else (name, table.user)
    countdown.join(battle, name, owner, count, sheet)
    return Entrance(name, count, at is None)


async def begin(table: Table, serial: str | None) -> None:
    battle = await fights.current(table, serial)
    if battle.tick:
        raise Refusal("This fight has already begun. /init show says who is up.")
    need_starter(table, battle, "begin it")
    countdown.begin(battle)
    await save_tracker(table, battle)


async def set_count(table: Table, name: str, at: int) -> Combatant:
    battle = await fights.current(table)
    need_starter(table, battle, "set a count")
    combatant = combatant_named(battle, name)
    countdown.set_count(battle, combatant, at)
    await save_tracker(table, battle)
    return combatant


async def remove(table: Table, name: str) -> Combatant:
    battle = await fights.current(table)
    combatant = combatant_named(battle, name)
    need_starter(table, battle, "remove someone")
    if sheet := battle.remove(combatant):
        await _release(table, sheet)
    await save_tracker(table, battle)
    return combatant


async def end(table: Table, serial: str | None) -> Ending:
    battle = await fights.current(table, serial)
    need_starter(table, battle, "end it")
    woken = [sheet.name for sheet in battle.sheets.values() if await _release(table, sheet)]
    table.records.delete(battle.fight)
    table.undo_by = battle.starter
    return Ending(battle, woken, [each.name for each in fire.burning(battle)])


async def _release(table: Table, sheet: Sheet) -> bool:
    """Ruling: a knockout lasts as long as the fight. Returns whether this woke someone."""
    if isinstance(sheet, Spawn):
        table.records.delete(sheet)
    elif sheet.status == "knocked out" and not await fights.elsewhere(table, sheet):
        table.records.put(replace(sheet, status="awake"))
        return True
    return False
