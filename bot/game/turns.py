"""Whose turn it is, and spending it."""

from collections.abc import Iterable
from zlib import crc32

from msgspec import Struct

from bot.game import fights, initiative, roster
from bot.game.deeds import AttackDeed, DouseDeed, Memo, RunDeed
from bot.game.hits import offer_saves
from bot.game.table import Table
from bot.rules import inventory
from bot.rules.fight import actions, tactics
from bot.rules.fight.actions import Action, Attacked, sheet_of
from bot.rules.fight.battle import Battle
from bot.rules.fight.fire import Burn
from bot.rules.fight.state import Aim, Combatant, Range
from bot.rules.gear import Weapon
from bot.rules.names import find
from bot.rules.refusal import Refusal
from bot.rules.sheet import Character, Sheet

Events = list[Action | Burn]


class Turn(Struct, frozen=True, array_like=True):
    """One turn of one combatant. A button holds this, so a second or late press does nothing."""

    serial: str
    number: int
    actions: int


class Up(Struct, frozen=True):
    """Someone who is due, and for whom the user may act."""

    battle: Battle
    combatant: Combatant

    @property
    def turn(self) -> Turn:
        return turn_of(self.battle, self.combatant)


def turn_of(battle: Battle, combatant: Combatant) -> Turn:
    return Turn(battle.serial, combatant.number, combatant.actions)


def weapon_mark(weapon: Weapon) -> int:
    """A weapon's name may be too long for a button to hold."""
    return crc32(weapon.name.encode())


def marked_weapon(sheet: Sheet, mark: int) -> Weapon:
    for weapon in sheet.weapons:
        if weapon_mark(weapon) == mark:
            return weapon
    raise Refusal(f"{sheet.name} no longer has that weapon. Press Attack to pick another.")


def who_is_up(battle: Battle) -> str:
    names = [each.name for each in battle.due()]
    if not battle.tick:
        return "The fight has not begun."
    if battle.winner():
        return "One side is down: /init end finishes the fight."
    if not names:
        return "Nobody is up: /init show moves the countdown on."
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
    return f"{listed} {'is' if len(names) == 1 else 'are'} up."


def _check(table: Table, battle: Battle, combatant: Combatant, *, skipping: bool) -> Up:
    if combatant not in battle.due():
        raise Refusal(f"It isn't {combatant.name}'s turn. {who_is_up(battle)}")
    if not (table.gm or table.user in (combatant.owner, skipping and battle.starter)):
        raise Refusal(f"Only {combatant.name}'s player or a GM can take that turn.")
    return Up(battle, combatant)


async def pressed(table: Table, turn: Turn, *, skipping: bool = False) -> Up:
    battle = await fights.current(table, turn.serial)
    combatant = battle.combatants.get(turn.number)
    if combatant is None or combatant.actions != turn.actions or combatant not in battle.due():
        raise Refusal(f"That turn is over, so nothing changed. {who_is_up(battle)}")
    return _check(table, battle, combatant, skipping=skipping)


async def typed(table: Table, name: str | None, *, skipping: bool = False) -> Up:
    """The one named, or else the user's own who is due. Acting for another takes a name."""
    battle = await fights.current(table)
    if name is not None:
        return _check(table, battle, initiative.combatant_named(battle, name), skipping=skipping)
    due = battle.due()
    own = [each for each in due if each.owner == table.user]
    if len(own) > 1 and not skipping:
        playing = await roster.active(table)
        own.sort(key=lambda each: not (playing and each.sheet == playing.id))
    if own:
        return Up(battle, own[0])
    if due and skipping and (table.gm or table.user == battle.starter):
        return Up(battle, due[0])
    hint = " To act for them, name them as the attacker." if table.gm and due else ""
    raise Refusal(f"It isn't your turn. {who_is_up(battle)}{hint}")


async def typed_aim(
    table: Table, up: Up, target: str, weapon: str | None, at: Range | None, burst: bool | None
) -> Aim:
    """What is left out is as it was last time."""
    battle, last = up.battle, up.combatant.aim
    sheet = sheet_of(battle, up.combatant)
    if weapon:
        chosen = actions.weapon_of(sheet, weapon)
    else:
        chosen = tactics.last_weapon(sheet, up.combatant) or tactics.best_weapon(sheet)
    if burst is None:
        burst = bool(last and last.weapon == chosen.name and last.burst and chosen.burst > 1)
    whole = find(target, battle.combatants.values())
    names = [target] if whole else await roster.listed(table, target)
    targets = tuple(initiative.combatant_named(battle, name).number for name in names)
    return Aim(
        chosen.name, tuple(dict.fromkeys(targets)), at or (last.range if last else "medium"), burst
    )


def pressed_aim(up: Up, mark: int, burst: bool, at: Range, targets: Iterable[int]) -> Aim:
    """With no targets, those of the last attack who are still standing."""
    weapon = marked_weapon(sheet_of(up.battle, up.combatant), mark)
    chosen = tuple(targets) or tactics.last_targets(up.battle, up.combatant)
    if not chosen:
        raise Refusal("Those targets are down. Press Attack to pick others.")
    return Aim(weapon.name, chosen, at, burst)


async def attack(table: Table, up: Up, aim: Aim) -> Events:
    return await perform(table, up.battle, AttackDeed(up.combatant.number, aim), table.user)


async def douse(table: Table, up: Up, target: int) -> Events:
    return await perform(table, up.battle, DouseDeed(up.combatant.number, target), table.user)


async def run_aliens(table: Table, turn: Turn) -> Events:
    battle = await fights.current(table, turn.serial)
    first = battle.combatants.get(turn.number)
    due = battle.due()
    # The button outlives its first alien, if a player drops that one on the same tick.
    if first is None or first.actions != turn.actions or first.due_at != battle.tick:
        raise Refusal(f"That turn is over, so nothing changed. {who_is_up(battle)}")
    aliens = [each for each in due if battle.is_alien(each)]
    if not aliens:
        raise Refusal(f"No alien is due. {who_is_up(battle)}")
    if not any(table.gm or each.owner == table.user for each in aliens):
        raise Refusal("Only the aliens' creator or a GM can run them.")
    deed = RunDeed(table.own_only, tactics.MOST_IN_ONE_RUN)
    return await perform(table, battle, deed, table.user)


async def perform(
    table: Table, battle: Battle, deed: AttackDeed | DouseDeed | RunDeed, by: str
) -> Events:
    """The actions that roll dice, which Dumb Luck can therefore do again."""
    events: Events
    if isinstance(deed, RunDeed):
        events = tactics.run_aliens(table.dice, battle, deed.owner, deed.most)
        acted = sum(not isinstance(event, Burn) for event in events)
        table.memo = Memo(RunDeed(deed.owner, acted), by)
    else:
        combatant = battle.combatants[deed.number]
        action: Attacked | actions.Doused
        if isinstance(deed, AttackDeed):
            action = actions.attack(table.dice, battle, combatant, deed.aim)
        else:
            action = actions.douse(table.dice, battle, combatant, deed.target)
        events = [action]
        table.memo = Memo(deed, by)
        if isinstance(battle.sheet(combatant), Character) and combatant.owner == by:
            landed = isinstance(action, Attacked) and action.injuries
            table.memo.offers[by] = ["pool", "damage"] if landed else ["pool"]
            if by == table.user:
                table.dice.note(action.pool)
    for event in events:
        if isinstance(event, Attacked):
            offer_saves(table.memo, event.injuries)
    table.memo.came_to([_figures(e) for e in events if isinstance(e, Attacked | actions.Doused)])
    return await _spent(table, battle, events)


def _figures(action: Attacked | actions.Doused) -> object:
    if isinstance(action, actions.Doused):
        return action.pool
    return action.aim, action.shots, action.pool, [each.figures for each in action.injuries]


async def reload(table: Table, up: Up, weapon: Weapon) -> Events:
    gun = inventory.carried(sheet_of(up.battle, up.combatant), weapon)
    if gun is None:
        raise Refusal(f"{weapon.name} can't be reloaded.")
    return await _spent(
        table, up.battle, [actions.reload(table.dice, up.battle, up.combatant, gun)]
    )


async def pass_turn(table: Table, up: Up) -> Events:
    table.undo_by = up.battle.starter
    return await _spent(table, up.battle, [actions.pass_turn(table.dice, up.battle, up.combatant)])


async def _spent(table: Table, battle: Battle, events: Events) -> Events:
    table.ended_turn = table.show_tracker = True
    await fights.save(table, battle)
    return events
