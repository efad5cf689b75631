"""What any reply may end with, so that no command has to remember it."""

from msgspec.structs import replace

from bot.cards.card import Card, Reply, add_buttons, plain_ping
from bot.cards.fight.runs import events_cards
from bot.cards.fight.tracker import add_tracker, title_of
from bot.cards.journal.log import words_of
from bot.cards.journal.luck import luck_buttons
from bot.cards.text import CardText, plain
from bot.game.context import Context
from bot.game.fight import absence, progress
from bot.game.invasion import scenes
from bot.game.journal import luck
from bot.game.journal.replay import Done


async def finish(ctx: Context, reply: Reply) -> tuple[list[CardText], bool]:
    """Add what the bot then played, Dumb Luck, the tracker and any ping.

    Returns the words for the log, and whether they are secret.
    """
    texts, secret = words_of(reply.logged or reply.cards), reply.private
    if not reply.logged:
        await _offer_luck(ctx, reply.cards, reply.done)
    await scenes.learn_from_a_roll(ctx, reply.done)
    if moved := await progress.move_on(ctx, reply.done):
        cards = events_cards(moved.events, chosen=False, under_a_card=bool(reply.cards))
        if moved.done.replay is not reply.done.replay:
            await _offer_luck(ctx, cards, moved.done)
            if secret:  # everyone saw what the bot played, so everyone can find it in the log
                texts, secret = [CardText("After a private change")], False
        reply.done = moved.done
        texts = texts + words_of(cards) or [CardText(title_of(moved.fight))]
        add_tracker(reply, cards, moved)
    for message in reply.messages:
        await _make_ping_readable(ctx, message)
    return texts, secret


async def _make_ping_readable(ctx: Context, reply: Reply) -> None:
    """Move the ping to a plain message, unless all whom it is for are watching the channel.

    A phone shows a blank notification for a mention inside a card.
    """
    ping = reply.ping
    if ping and not reply.plain and not await absence.all_watching(ctx, ping.users):
        reply.ping, reply.then = None, replace(plain_ping(ping), then=reply.then)


async def _offer_luck(ctx: Context, cards: list[Card], done: Done) -> None:
    if labels := await luck.on_offer(ctx, done.replay):
        add_buttons(cards[0], luck_buttons(ctx.caller.event, labels))


def all_words(texts: list[CardText]) -> str:
    return "\n".join([plain(line) for t in texts for line in (t.title, *t.lines, *t.notes)])
