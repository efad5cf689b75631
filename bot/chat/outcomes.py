"""What a handler may return."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from bot.cards.card import Form, Reply
from bot.chat.slow_work import Lane
from bot.game.visit import Visit


class Later(Struct, frozen=True):
    """Work to do without the server's lock. It gives the reply, or a handler to go on with."""

    work: Callable[[], Awaitable["Reply | Handler"]]
    lane: Lane
    queues: bool = False  # wait behind the server's other heavy work, and don't be refused


Outcome = Reply | Form | Later


Handler = Callable[[Visit], Awaitable[Outcome]]
