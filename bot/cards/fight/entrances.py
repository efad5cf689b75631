"""Cards for those who come into a fight."""

from collections.abc import Sequence

from bot.cards.card import Button, Cancel, Card, Controls, Reply, private, public
from bot.cards.fight.tracker import Join
from bot.cards.sheets.invaders import portrait_of
from bot.cards.text import Line, numbered
from bot.game.fight.initiative import Entrance
from bot.game.journal.replay import ARRANGED
from bot.rules.sheets.sheet import Side

_SIDES: dict[Side | None, str] = {
    "party": "On the party's side",
    "neutral": "Neutral: takes no turns, and the bot never picks them as a target",
}


def entrances(arrived: Sequence[Entrance] = ()) -> Reply:
    """With nobody, the reply is just the tracker."""
    if not arrived:
        return Reply([], done=ARRANGED)
    first, names = arrived[0], numbered([each.name for each in arrived])
    how = "Rolled" if any(each.rolled for each in arrived) else "Set at"
    note = f"{how} {', '.join(str(each.count) for each in arrived)}"
    card = Card(f"{names} {'join' if arrived[1:] else 'joins'} the fight", [], [note])
    card.portrait = portrait_of(first.spawn) if first.spawn else ""
    if all(each.side == first.side for each in arrived) and first.side in _SIDES:
        card.lines.append(_SIDES[first.side])
    return public(card, ARRANGED)


def arranged(names: list[str], at: int | None, side: Side | None) -> Reply:
    where = {"party": "with the party", "aliens": "with the aliens", "neutral": "neutral", None: ""}
    now = " and ".join(filter(None, [f"set at {at}" if at else "", where[side]]))
    return public(Card(f"{numbered(names)} {'are' if names[1:] else 'is'} {now}"), ARRANGED)


def joined(entrance: Entrance | None) -> Reply:
    if entrance:
        return entrances([entrance])
    lines: list[Line] = [
        "You have no character, so you would be only a name in the countdown, with no HP or "
        "attacks. /char create makes one. A GM runs the aliens without joining."
    ]
    rows = [Controls([Button("Join as a name", Join(anyway=True)), Button("Cancel", Cancel())])]
    return private(Card("Join without a sheet?", lines, rows=rows))
