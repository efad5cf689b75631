"""The tracker: the card of a fight's countdown, which ends the reply to every change to it."""

from bot.cards.card import Button, Card, Controls, Ping, Press, Reply, mentions, paged
from bot.cards.fight.hits import health_text, plight
from bot.cards.fight.orders import turn_ping
from bot.cards.fight.stunts import Heckle
from bot.cards.fight.turn_controls import KeepGoing, turn_rows
from bot.cards.text import Line, Piece, bold, code, dotted, listed, numbered
from bot.game.fight.progress import Progress
from bot.game.fight.turns import hecklers, turn_of
from bot.rules.fight.countdown import count
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant

_SOONEST = 10
_PARTY = 6
_PAGE = 20


class Join(Press, frozen=True, tag="join"):
    anyway: bool = False  # join even with no sheet


class Rejoin(Press, frozen=True, tag="rejoin"):
    character: str


class Begin(Press, frozen=True, tag="begin"):
    pass


class EndFight(Press, frozen=True, tag="end-fight"):
    joined: int


class Everyone(Press, frozen=True, tag="everyone"):
    page: int | None = None  # None opens the list


class NudgePress(Press, frozen=True, tag="nudge"):
    outlasts_undo = True


class ImBack(Press, frozen=True, tag="im-back"):
    outlasts_undo = True


def _line(fight: Fight, alike: list[Combatant]) -> Line:
    """Return the tracker's line for one combatant, or for several that are alike."""
    first, sheet = alike[0], fight.sheet(alike[0])
    standing = fight.is_standing(first.number)
    due = standing and first.due_at == fight.tick and not fight.winner()
    names = numbered([each.name for each in alike])
    line: list[Piece] = [code(f"{count(fight, first):>2}" if standing else " –"), " "]
    line.append(bold(f"▸ {names}") if due else names)
    if sheet and (state := health_text(sheet)) != "unhurt":
        line.append(f" · {state}")
    if standing and first.acted_at == fight.tick > 0 and not fight.winner():
        line.append(" · just acted")  # which is why this count won't fall with the others
    unusual = first.side == ("party" if first.automatic else "aliens")
    if standing and unusual and not (sheet and sheet.only_hp):
        line.append(" · ally" if first.automatic else " · with the aliens")
    if standing and not first.automatic and first.stands_at != "medium":
        line.append(" · far" if first.stands_at == "long" else " · close")
    if standing and first.delayed:
        line.append(" · delayed")
    return [*line, " · auto" if standing and first.orders else "", _marks(fight, first)]


def _marks(fight: Fight, combatant: Combatant) -> str:
    """Return an icon or name for each condition, except one that the health already shows."""
    sheet = fight.sheet(combatant)
    rules = [each.rule for each in fight.conditions(combatant)]
    told = sheet.status if sheet else ""
    return "".join(f" {r.icon}" if r.icon else f" ({r.name})" for r in rules if r.name != told)


def _grouped(fight: Fight, standing: list[Combatant]) -> list[list[Combatant]]:
    """Group the combatants by line. Aliens that would read the same share one, as a horde does."""
    groups: dict[object, list[Combatant]] = {}
    for each in standing:
        sheet, key = (
            fight.sheet(each),
            (each.due_at, each.acted_at == fight.tick, _marks(fight, each), each.side, each.orders),
        )
        alike = (
            (*key, each.delayed, sheet.health)
            if sheet and (each.automatic or sheet.only_hp)
            else each.number
        )
        groups.setdefault(alike, []).append(each)
    return list(groups.values())


def _in_order(fight: Fight) -> tuple[list[Combatant], list[Combatant]]:
    """Return those standing, soonest first and players before aliens, and then the fallen."""
    standing = sorted(fight.standing(), key=lambda each: (each.due_at, each.automatic))
    up = {each.number for each in standing}
    return standing, [each for each in fight.combatants.values() if each.number not in up]


def title_of(fight: Fight) -> str:
    if not fight.tick:
        return "A fight is brewing"
    if winner := fight.winner():
        losers = "aliens" if winner == "party" else "party"
        how = "beaten" if any(each.left == losers for each in fight.combatants.values()) else "down"
        return f"The aliens are {how}!" if winner == "party" else f"The party is {how}!"
    due = sorted(fight.due(), key=lambda each: each.automatic)
    if due and all(map(fight.acts_alone, due)):
        return f"Tick {fight.tick} · paused"
    if not due:
        return f"Tick {fight.tick} · nobody is left standing"
    names = numbered([each.name for each in due])
    return f"Tick {fight.tick} · {names} {'is' if len(due) == 1 else 'are'} up"


def _countdown(fight: Fight, standing: list[Combatant]) -> tuple[list[Line], int]:
    """Return the countdown's lines, and how many combatants they leave out.

    The lines are for the soonest, and for the party, whose HP matters most.
    """
    groups = _grouped(fight, standing)
    later = groups[_SOONEST:]
    party = [group for group in later if group[0].side == "party"][:_PARTY]
    lines = [_line(fight, group) for group in groups[:_SOONEST] + party]
    hidden = [each for group in later if group not in party for each in group]
    if also := [each.name for each in hidden if each.due_at == fight.tick]:
        lines.append([bold(f"▸ Also up: {listed(also, 6)}")])
    return lines, len(hidden) - len(also)


def _all_but_won(fight: Fight) -> bool:
    """Whether the table can see that the remaining aliens are outnumbered and badly hurt."""
    standing = [(each.side, fight.sheet(each)) for each in fight.standing()]
    aliens = [sheet for side, sheet in standing if side == "aliens" and sheet]
    losing = all(sheet.health == "badly hurt" for sheet in aliens)
    return losing and all(sheet for _, sheet in standing) and 0 < 2 * len(aliens) < len(standing)


def _for_a_slow_fight(fight: Fight, *, by_post: bool) -> list[Button]:
    """Return whichever of the buttons I'm back, Nudge and GM: play it out apply.

    A table that is playing live sees none of them until the fight is all but won.
    """
    orders = {each.orders for each in fight.combatants.values()}
    waiting = [each for each in fight.due() if not fight.acts_alone(each)]
    buttons = [Button("I'm back", ImBack())] if "they return" in orders else []
    if waiting and by_post:
        buttons.append(Button("Nudge", NudgePress()))
    elif waiting and not fight.by_bot and _all_but_won(fight):
        buttons.append(Button("GM: play it out", KeepGoing(turn_of(waiting[0]), everyone=True)))
    return buttons


def tracker(fight: Fight, newly_up: list[str], *, by_post: bool) -> Card:
    """Return the tracker's card, whose title mentions the users in `newly_up`."""
    standing, fallen = _in_order(fight)
    lines, later = _countdown(fight, standing)
    title: list[Piece] = [title_of(fight), *mentions(newly_up)]
    card = Card(title, lines, [f"{later} more to come"] if later else [], "fight")
    if fallen:
        card.notes.append(f"Out of it: {_fallen(fight, fallen)}")
    buttons = []
    if not fight.tick:
        how = "Join to roll your count. Whoever started the fight presses Begin."
        card.notes.append("Anyone who is listed can tap Begin." if fight.by_bot else how)
        join = Button("Join", Join(), "plain" if fight.by_bot else "main")
        buttons = [join, Button("Begin", Begin(), "yes")]
    elif fight.decided():
        if not fight.by_bot:
            card.notes.append("End the fight for its summary, or bring in reinforcements.")
        buttons = [Button("End fight", EndFight(fight.joined), "yes")]
    if fight.tick and standing and all(each.automatic for each in fight.combatants.values()):
        if len(fight.countdown.sides) < 2:
            card.notes.append("No player has joined, so there is nobody to fight.")
        buttons.append(Button("Join", Join(), "main"))
    playing = bool(fight.tick and not fight.winner())
    extras = _for_a_slow_fight(fight, by_post=by_post) if playing else []
    buttons += extras
    if playing and (down := hecklers(fight)):
        buttons.append(Button(f"{listed([each.name for each in down], 2)}: heckle", Heckle()))
    if playing and any(map(fight.acts_alone, fight.due())):
        card.notes.append("The bot stops after a failed save, for Dumb Luck, and after a long run.")
    if len(fight.combatants) > _SOONEST:
        buttons.append(Button("Full order", Everyone()))
    card.rows = turn_rows(fight, crowded=bool(extras)) if playing else []
    card.rows += [Controls(buttons)] if buttons else []
    return card


def _fallen(fight: Fight, fallen: list[Combatant]) -> str:
    groups: dict[str, list[str]] = {}
    for each in fallen:
        sheet = fight.sheet(each)
        why = plight(sheet) if sheet else ""
        if each.side == "neutral" and not why:
            why = "neutral" + (
                f", {health_text(sheet)}" if sheet and sheet.hp < sheet.max_hp else ""
            )
        groups.setdefault((f" ({why})" if why else "") + _marks(fight, each), []).append(each.name)
    return dotted(*(numbered(names) + why for why, names in groups.items()))


def add_tracker(reply: Reply, cards: list[Card], progress: Progress) -> None:
    """Add the cards, the tracker and any ping to the reply's last public message.

    The tracker must be the newest public card, so a private or edited reply gets a further message.
    """
    fight, pings = progress.fight, progress.newly_up
    cards = [*cards, tracker(fight, pings, by_post=progress.by_post)]
    replies = reply.messages
    shown = [each for each in replies if not (each.private or each.edit or each.plain)]
    reply = shown[-1] if shown else Reply([])
    if not shown:
        replies[-1].then = reply
    reply.cards, reply.has_tracker = reply.cards + cards, True
    if pings:
        waiting = [each for each in fight.due() if not fight.acts_alone(each)]
        ping = Ping(pings, title_of(fight)) if fight.winner() else turn_ping(waiting, pings)
        earlier = reply.ping or Ping([], "")
        reply.ping = Ping(earlier.users + pings, f"{earlier.news} {ping.news}".strip())


def everyone(fight: Fight, page: int) -> Card:
    """Return a page of the full order, with a line for each combatant."""
    standing, fallen = _in_order(fight)
    shown, rows = paged(standing + fallen, _PAGE, page, Everyone)
    lines = [_line(fight, [each]) for each in shown]
    return Card(f"{len(fight.combatants)} in this fight", lines, tone="fight", rows=rows)
