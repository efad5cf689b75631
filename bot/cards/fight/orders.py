"""Cards for standing orders, and for nudging someone who is up."""

from bot.cards.card import (
    Button,
    Card,
    Controls,
    Ping,
    Press,
    Reply,
    confirmation,
    plain_ping,
    private,
)
from bot.cards.text import Line, dotted, numbered, when
from bot.game.fight.orders import BadlyHurt, Nudge, Ordered
from bot.game.fight.turns import Turn, turn_of
from bot.game.journal.replay import Done
from bot.rules.fight.state import Combatant, Until

_UNTIL: dict[Until, str] = {
    "badly hurt": "until badly hurt",
    "the end": "to the end",
    "they return": "until their player is back",
    "they join": "until their player joins again",
}


class PlayFor(Press, frozen=True, tag="play-for"):
    turn: Turn


class FightToTheEnd(Press, frozen=True, tag="fight-to-the-end"):
    turn: Turn


def ordered(result: Ordered) -> Reply:
    """Return the reply that confirms or cancels standing orders."""
    whom = numbered(result.names) if result.names else "the aliens"
    if result.until is None:
        return Reply([Card(f"No more orders for {whom}")], done=Done(tracker=True))
    how = dotted(
        result.weapon and f"Using: {result.weapon}",
        f"{result.target} first" if result.target else "",
    )
    notes: list[Line] = ["Reinforcements get the same orders."] if result.reinforcements else []
    if result.to_the_end:
        notes.append(f"To the end: {numbered(result.to_the_end)}")
    if result.too_hurt:
        notes.append(f"Left out, as badly hurt already: {numbered(result.too_hurt)}")
    if result.until != "they return":
        notes.append("/init auto until:off cancels that.")
    card = Card(
        f"The bot fights on for {whom}, {_UNTIL[result.until]}", [how] if how else [], notes
    )
    return Reply([card], done=Done(tracker=True))


def ask_to_fight_on(hurt: BadlyHurt, turn: Turn) -> Reply:
    line = f"{hurt.name} is badly hurt. The bot would fight on until they win or go down."
    rows = confirmation("Fight to the end", FightToTheEnd(turn))
    return private(Card("Fight to the end?", [line], tone="bad", rows=rows))


def turn_ping(waiting: list[Combatant], users: list[str]) -> Ping:
    """Return a ping that tells the users who is up, or else that the bot has paused."""
    if names := [each.name for each in waiting if each.owner in users]:
        return Ping(users, f"{numbered(names)} {'are' if names[1:] else 'is'} up.")
    return Ping(users, "The fight is paused. Tap Go on, or use Dumb Luck if you failed a save.")


def nudged(nudge: Nudge) -> Reply:
    """Return the reply to Nudge: a ping unless it is too soon, and an offer to play the absent."""
    theirs = {each.owner: each for each in reversed(nudge.waiting)}
    card = Card(
        "They have been nudged lately", [["You can nudge again ", when(nudge.next_at), "."]]
    )
    if nudge.absent:
        buttons = [Button(f"Play {c.name}", PlayFor(turn_of(c))) for c in theirs.values()][:5]
        line = "The bot can play for them until they are back."
        card = Card("Nothing has happened for a day", [line], rows=[Controls(buttons)])
    users = list(filter(None, theirs))
    if not (nudge.pinged and users):
        return private(card)
    reply = plain_ping(turn_ping(nudge.waiting, users))
    reply.then = private(card) if nudge.absent else None
    return reply
