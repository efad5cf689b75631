"""The countdown, as every change to a fight ends with it."""

from bot.cards.actions import burns_cards
from bot.cards.card import Button, Card, Press, Reply, Row, pager
from bot.cards.hits import condition
from bot.cards.rolls import add_buttons
from bot.cards.text import Line, Piece, bold, code, counted, dotted, listed, user
from bot.cards.turn_controls import turn_rows
from bot.game.fights import Standing
from bot.game.initiative import Ending, Entrance
from bot.rules.experience import pending, xp_text
from bot.rules.fight.battle import Battle
from bot.rules.fight.countdown import count
from bot.rules.fight.state import Combatant
from bot.rules.sheet import Character

_LINES = 12
_PAGE = 20


class Join(Press, frozen=True):
    serial: str


class Begin(Press, frozen=True):
    serial: str


class EndFight(Press, frozen=True):
    serial: str


class Everyone(Press, frozen=True):
    serial: str
    page: int | None = None  # None opens the list


def _line(battle: Battle, combatant: Combatant) -> Line:
    sheet = battle.sheet(combatant)
    standing = sheet is None or sheet.standing
    due = standing and combatant.due_at == battle.tick
    line: list[Piece] = [code(f"{count(battle, combatant):>2}" if standing else " –"), " "]
    line.append(bold(f"▸ {combatant.name}") if due else combatant.name)
    if sheet and (state := condition(sheet)) != "unhurt":
        line.append(f" · {state}")
    return [*line, " 🔥"] if combatant.fire else line


def _in_order(battle: Battle) -> tuple[list[Combatant], list[Combatant]]:
    """Those standing, soonest first and players before aliens; and the fallen."""
    standing = sorted(battle.standing(), key=lambda each: (each.due_at, battle.is_alien(each)))
    up = {each.number for each in standing}
    return standing, [each for each in battle.combatants.values() if each.number not in up]


def _title(battle: Battle) -> str:
    if not battle.tick:
        return "A fight is brewing"
    due = sorted(battle.due(), key=battle.is_alien)
    if not due:
        return f"Tick {battle.tick} · nobody is left standing"
    names = listed([each.name for each in due], 3)
    return f"Tick {battle.tick} · {names} {'is' if len(due) == 1 else 'are'} up"


def tracker(battle: Battle, newly_up: list[str]) -> Card:
    standing, fallen = _in_order(battle)
    shown, hidden = standing[:_LINES], standing[_LINES:]
    title: list[Piece] = [_title(battle)]
    for owner in newly_up:
        title += " ", user(owner)
    card = Card(title, [_line(battle, each) for each in shown], tone="fight")
    if also := [each.name for each in hidden if each.due_at == battle.tick]:
        card.lines.append([bold(f"▸ Also up: {listed(also, 6)}")])
    if later := len(hidden) - len(also):
        card.notes.append(f"{later} more to come")
    if fallen:
        names = [f"{each.name}{' 🔥' if each.fire else ''}" for each in fallen]
        card.notes.append(f"Out of it: {listed(names)}")

    serial, winner = battle.serial, battle.winner()
    if not battle.tick:
        card.notes.append("Join to roll your count. Whoever started the fight presses Begin.")
        card.rows = [
            Row([Button("Join", Join(serial), "main"), Button("Begin", Begin(serial), "yes")])
        ]
    elif winner or not standing:
        card.title = (
            "The aliens are down!"
            if winner == "party"
            else "The party is down!"
            if winner
            else title
        )
        card.notes.append("End the fight for its summary, or bring in reinforcements.")
        card.rows = [Row([Button("End fight", EndFight(serial), "yes")])]
    else:
        card.rows = turn_rows(battle)
    if hidden or len(fallen) > 4:
        add_buttons(card, [Button("Everyone", Everyone(serial))])
    return card


def with_tracker(reply: Reply, standing: Standing) -> Reply:
    """The tracker is the newest public message, so a private or edited reply is followed by it."""
    pings = standing.newly_up
    cards = [*burns_cards(standing.burns), tracker(standing.battle, pings)]
    if reply.private or reply.edit:
        reply.then = Reply(cards, pings=pings)
    else:
        reply.cards += cards
        reply.pings = pings
    return reply


def everyone(battle: Battle, page: int) -> Card:
    standing, fallen = _in_order(battle)
    order = standing + fallen
    lines = [_line(battle, each) for each in order[page * _PAGE : (page + 1) * _PAGE]]
    rows = pager(page, len(order) > (page + 1) * _PAGE, lambda to: Everyone(battle.serial, to))
    return Card(f"{len(order)} in this fight", lines, tone="fight", rows=rows)


def entrances(arrived: list[Entrance]) -> list[Card]:
    if len(arrived) != 1:
        title = f"{listed([each.name for each in arrived], 3)} join the fight"
        rolled = ", ".join(str(each.count) for each in arrived)
        return [Card(title, [], [f"Rolled {rolled}"])] if arrived else []
    (one,) = arrived
    how = "Rolled" if one.rolled else "Set at"
    return [Card(f"{one.name} joins the fight", [], [f"{how} {one.count}"])]


def summary(ending: Ending) -> Card:
    battle = ending.battle
    party = [sheet for sheet in battle.sheets.values() if isinstance(sheet, Character)]
    aliens = [sheet for sheet in battle.sheets.values() if not isinstance(sheet, Character)]
    actions = sum(each.actions for each in battle.combatants.values())
    slain = f"{sum(not sheet.hp for sheet in aliens)} of {counted(len(aliens), 'alien')} slain"
    lines: list[Line] = [
        dotted(counted(battle.tick, "tick"), counted(actions, "action"), slain if aliens else "")
    ]
    for sheet in party:
        deeds = (
            counted(sheet.kills, "kill") if sheet.kills else "",
            counted(sheet.botches, "botch", "botches") if sheet.botches else "",
            f"{xp_text(pending(sheet))} XP pending" if pending(sheet) else "",
        )
        hp = f"{sheet.hp:,}/{sheet.max_hp:,}" if sheet.hp else condition(sheet)
        lines.append([bold(sheet.name), f" · {dotted(hp, *deeds)}"])
    notes: list[Line] = []
    if ending.woken:
        notes.append(f"Coming round: {listed(ending.woken)}")
    if ending.put_out:
        notes.append(f"Fires put out: {listed(ending.put_out)}")
    if party:
        notes.append("/gm rest heals, and /gm wrap-up pays the XP. Please clear up the mess.")
    return Card("The fight is over", lines, notes, "good")
