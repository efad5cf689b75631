"""The buttons and the card for Dumb Luck."""

from msgspec.structs import replace

from bot.cards.card import Button, Card, Press, Reply, private
from bot.cards.dice.faces import dice_text, harder_text
from bot.cards.dice.rolls import roll_card, secretly
from bot.cards.fight.actions import action_card, events_cards
from bot.cards.fight.hits import hit_card, save_line
from bot.cards.invasion.scenes import tried_cards
from bot.cards.journal.log import texts_of
from bot.cards.text import Line, Span, listed, pieces, plain, small, when
from bot.game.dice.rolls import Rolls
from bot.game.fight.turns import Played
from bot.game.invasion.scenes import Tried
from bot.game.journal.fixing import Fixed
from bot.game.journal.luck import Lucky, RerolledSave, Waiting
from bot.store.journal import Logged


class Luck(Press, frozen=True, tag="luck"):
    outlasts_undo = True

    event: int
    label: str


def luck_buttons(event: int, labels: list[str]) -> list[Button]:
    """Return a Dumb Luck button for each part of the event's roll that can be rerolled."""
    # One button serves every player who failed a save: it finds the presser's own.
    parts = dict(label.partition(" ")[::2] for label in labels)
    buttons: list[Button] = []
    for part, rest in parts.items():
        name = f"Luck: {rest.split()[0]} {part}" if rest else f"Luck: {part}"
        buttons.append(Button(name if buttons or rest else "Dumb Luck", Luck(event, part)))
    return buttons


def _first_roll(entry: Logged) -> list[Line]:
    """Return the words of the roll that Dumb Luck replaces, which is its entry's first card."""
    first = next(text for text in texts_of(entry) if text.title)
    return [["First roll: ", Span("struck", plain(first.title))], *map(small, first.lines)]


def _both_saves(save: RerolledSave) -> list[Line]:
    first = plain(save_line(replace(save.second, save=save.first)))
    return [
        ["First roll: ", Span("struck", first)],
        ["Second roll: ", *pieces(save_line(save.second))],
    ]


def lucky(result: Lucky | Waiting, event: int, who: str) -> Reply:
    """Return the reply to Dumb Luck: the second roll above the first, or when the luck returns."""
    if isinstance(result, Waiting):
        line: Line = ["It returns ", when(result.returns_at), "."]
        return private(Card("Your Dumb Luck is spent", [line], tone="bad"))
    second = result.second
    before = Card(
        f"🍀 Dumb Luck · {who}",
        _both_saves(result.save) if result.save else _first_roll(result.first),
        [["The second roll stands. Dumb Luck returns ", when(result.returns_at), "."]],
        most_lines=7,
    )
    if isinstance(second, Played):
        return Reply([*events_cards(second.events, chosen=second.chosen), before], done=result.done)
    if isinstance(second, Tried):
        rolled, *others = tried_cards(second, event)
        return Reply([rolled, before, *others], done=result.done)
    card = roll_card(second) if isinstance(second, Rolls) else hit_card(second)
    reply = secretly(card, event, result.done, secret=second.secret)
    reply.cards.append(before)
    return reply


def fixed(result: Fixed, who: str) -> Reply:
    """Return the reply to /fix: the corrected attack, and a card of what changed."""
    was, before, after = action_card(result.before), result.before.aim, result.after.aim
    changes = [
        "the target" if before.targets != after.targets else "",
        f"{after.range} range".replace("blank range", "blank")
        if before.range != after.range
        else "",
        (harder_text(after.harder) or "the usual difficulty")
        if before.harder != after.harder
        else "",
        (dice_text(after.bonus) or "no bonus") if before.bonus != after.bonus else "",
    ]
    card = Card(
        f"🔧 Corrected by {who}: {listed(list(filter(None, changes)))}",
        [
            f"Now: {plain(action_card(result.after).title)}",
            ["Before: ", Span("struck", plain(was.title))],
            *map(small, was.lines),
        ],
        ["The dice are kept, and any are added or taken off at the end."],
        most_lines=8,
    )
    cards = events_cards(result.second.events, chosen=result.second.chosen)
    return Reply([*cards, card], done=result.done)
