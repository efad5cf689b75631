"""The endings that any reply may need, added here so that no command has to remember them."""

from msgspec.structs import replace

from bot.cards.card import Card, Reply, add_buttons, plain_ping
from bot.cards.fight.actions import events_cards
from bot.cards.fight.tracker import add_tracker, title_of
from bot.cards.journal.log import words_of
from bot.cards.journal.luck import luck_buttons
from bot.cards.text import CardText, plain
from bot.game.fight import orders, progress
from bot.game.journal import luck
from bot.game.journal.replay import Done
from bot.game.visit import Visit


async def finish(visit: Visit, reply: Reply) -> tuple[list[CardText], bool]:
    """Add to the reply what the bot then played, Dumb Luck, the tracker and any ping.

    Returns the words for the log, and whether they are secret.
    """
    texts, secret = words_of(reply.logged or reply.cards), reply.private
    if not reply.logged:
        await _offer_luck(visit, reply.cards, reply.done)
    if moved := await progress.move_on(visit, reply.done):
        cards = events_cards(moved.events, chosen=False, under_a_card=bool(reply.cards))
        if moved.done.replay is not reply.done.replay:
            await _offer_luck(visit, cards, moved.done)
            if secret:  # everyone saw what the bot played, so everyone can find it in the log
                texts, secret = [CardText("After a private change")], False
        reply.done = moved.done
        texts = texts + words_of(cards) or [CardText(title_of(moved.fight))]
        add_tracker(reply, cards, moved)
    for message in reply.messages:
        await _make_ping_readable(visit, message)
    return texts, secret


async def _make_ping_readable(visit: Visit, reply: Reply) -> None:
    """Move the ping to a plain message, unless all whom it is for are watching the channel.

    A phone shows a blank notification for a mention inside a card.
    """
    ping = reply.ping
    if ping and not reply.plain and not await orders.all_watching(visit, ping.users):
        reply.ping, reply.then = None, replace(plain_ping(ping), then=reply.then)


async def _offer_luck(visit: Visit, cards: list[Card], done: Done) -> None:
    if labels := await luck.on_offer(visit, done.replay):
        add_buttons(cards[0], luck_buttons(visit.caller.event, labels))


def all_words(texts: list[CardText]) -> str:
    return "\n".join([plain(line) for t in texts for line in (t.title, *t.lines, *t.notes)])
