"""Cards for those who come into a fight, or have to leave another first."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.card import Button, Cancel, Card, Controls, Press, Reply, private, public
from bot.cards.fight.tracker import Join
from bot.cards.sheets.invaders import portrait_of
from bot.cards.text import Line, channel, dotted, listed, numbered
from bot.game.fight.fights import InAnotherFight
from bot.game.fight.initiative import Entrance
from bot.game.journal.replay import ARRANGED
from bot.rules.fight.state import Combatant
from bot.rules.sheets.sheet import Side

_SIDES: dict[Side | None, str] = {
    "party": "On the party's side",
    "neutral": "Neutral: takes no turns, and the bot never picks them as a target",
}


class LeaveFight(Press, frozen=True, tag="leave-fight"):
    outlasts_undo = True

    characters: list[str]
    joining: bool = False  # whether to join this channel's fight afterwards


def entrances(arrived: Sequence[Entrance] = ()) -> Reply:
    """Return the reply that announces who joined the fight. With nobody, it is just the tracker."""
    if not arrived:
        return Reply([], done=ARRANGED)
    first, names = arrived[0], numbered([each.name for each in arrived])
    by_how = groupby(arrived, key=lambda each: each.how)
    note = dotted(*(f"{how} {', '.join(str(e.count) for e in some)}" for how, some in by_how))
    card = Card(f"{names} {'join' if arrived[1:] else 'joins'} the fight", [], [note])
    card.portrait = portrait_of(first.spawn) if first.spawn else ""
    if first.spawn and first.spawn.only_hp:
        card.notes.append("Anyone can hurt it with /hit, and its name as the target.")
        if first.side == "aliens":
            card.notes.append("On the aliens' side. To change that, use /init set.")
    if all(each.side == first.side for each in arrived) and first.side in _SIDES:
        card.lines.append(_SIDES[first.side])
    return public(card, ARRANGED)


def arranged(names: list[str], at: int | None, side: Side | None) -> Reply:
    """Return the reply to /init set. `at` is the new count."""
    where = {"party": "with the party", "aliens": "with the aliens", "neutral": "neutral", None: ""}
    now = " and ".join(filter(None, [f"set at {at}" if at else "", where[side]]))
    return public(Card(f"{numbered(names)} {'are' if names[1:] else 'is'} {now}"), ARRANGED)


def joined(entrance: Entrance | None) -> Reply:
    """Announce a player's entrance or, given None, ask whether to join without a sheet."""
    if entrance:
        return entrances([entrance])
    lines: list[Line] = [
        "You have no character, so you would be only a name in the countdown, with no HP or "
        "attacks. /char create makes one. A GM runs the aliens without joining."
    ]
    rows = [Controls([Button("Join as a name", Join(anyway=True)), Button("Cancel", Cancel())])]
    return private(Card("Join without a sheet?", lines, rows=rows))


def elsewhere_lines(places: Sequence[Combatant]) -> list[Line]:
    """Return a line for each channel, saying who is in its fight."""
    names: dict[str, list[str]] = {}
    for each in places:
        names.setdefault(each.channel, []).append(each.name)
    return [
        [f"{listed(who)} {'are' if who[1:] else 'is'} in a fight in ", channel(where)]
        for where, who in names.items()
    ]


def leave_button(places: Sequence[Combatant], *, joining: bool = False) -> Button:
    characters = list(dict.fromkeys(each.sheet for each in places if each.sheet))
    return Button("Leave that fight", LeaveFight(characters, joining), "danger")


def in_another_fight(refusal: InAnotherFight) -> Reply:
    lines = [*elsewhere_lines(refusal.places), str(refusal)]
    rows = [Controls([leave_button(refusal.places, joining=refusal.joining)])]
    return private(Card("", lines, tone="bad", rows=rows))


def left_other_fights(places: Sequence[Combatant]) -> Card:
    names = list(dict.fromkeys(each.name for each in places))
    channels = dict.fromkeys(each.channel for each in places)
    lines: list[Line] = [["If that one goes on, use /init show in ", channel(c)] for c in channels]
    return Card(f"{listed(names)} {'leave' if names[1:] else 'leaves'} the other fight", [], lines)
