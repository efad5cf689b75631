"""Cards, their controls, and the replies that carry them."""

from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from typing import ClassVar, Literal, TypeVar

from msgspec import Struct

from bot.cards.text import CardText, Line, Piece, user
from bot.game.journal.replay import NOTHING_MORE, Done

T = TypeVar("T")

MOST_OPTIONS = 25  # in a menu
A_PHONEFUL = 18  # lines


class Press(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What a control means. Each kind has a tag of its own, which goes in the control's id."""

    # Normally a control is refused once its own card, or the fight that it saw, has been undone.
    outlasts_undo: ClassVar[bool] = False
    # An answer to a question. The journal keeps it, until one of its card's answers is given.
    once: ClassVar[bool] = False


class Submission(Press, frozen=True, kw_only=True):
    """A press that comes with what was picked from a menu, or typed into a form."""

    values: tuple[str, ...] = ()


class Cancel(Press, frozen=True, tag="cancel"):
    pass


class Button(Struct, frozen=True):
    label: str
    press: Press
    style: Literal["plain", "main", "yes", "danger"] = "plain"


class Option(Struct, frozen=True):
    label: str
    value: str | Press
    detail: str = ""
    chosen: bool = False


class Menu(Struct, frozen=True):
    prompt: str
    press: Press  # a Submission, unless its options are presses themselves
    options: list[Option]
    several: bool = False


class Controls(Struct):
    """Buttons, which wrap at five, or one menu."""

    controls: list[Button] | Menu
    caption: Line = ""


class Picture(Struct, frozen=True):
    png: bytes
    alt: str


class File(Struct, frozen=True):
    name: str
    data: bytes


class Card(CardText):
    rows: list[Controls] = []
    portrait: str | bytes = ""  # a link, or a PNG
    picture: Picture | None = None
    file: File | None = None
    most_lines: int | None = None  # more than a phone should show; the log has them all


class Ping(Struct, frozen=True):
    """Whom a reply notifies. Its cards mention them."""

    users: list[str]
    news: str  # what a phone's notification says, since it can't show a card


class Reply(Struct):
    cards: list[Card]
    private: bool = False
    edit: bool = False  # replaces the message whose control was used
    ping: Ping | None = None
    has_tracker: bool = False  # as its last card
    then: "Reply | None" = None  # a further message
    more: "AsyncGenerator[Reply, None] | None" = None  # and others, too large to hold all at once
    done: Done = NOTHING_MORE
    logged: list[Card] | None = None  # in place of its cards, when those show others' rolls too
    plain: Line = ""  # in place of cards. A phone's notification shows only plain text
    applied: bool = False  # it tells of changes that were saved before it was made

    @property
    def messages(self) -> list["Reply"]:
        """This one, and those that follow it."""
        return [self, *self.then.messages] if self.then else [self]


class Field(Struct, frozen=True):
    label: str
    value: str
    limit: int
    required: bool = False
    long: bool = False


class Form(Struct, frozen=True):
    title: str
    press: Submission
    fields: list[Field]


def public(card: Card, done: Done = NOTHING_MORE) -> Reply:
    return Reply([card], done=done)


def private(card: Card) -> Reply:
    return Reply([card], private=True)


def in_place(card: Card) -> Reply:
    return Reply([card], edit=True)


def mentions(users: Iterable[str]) -> list[Piece]:
    """Return a mention of each user, with a space before it."""
    return [piece for each in dict.fromkeys(users) if each for piece in (" ", user(each))]


def plain_ping(ping: Ping) -> Reply:
    return Reply([], ping=ping, plain=[*mentions(ping.users)[1:], f" {ping.news}"])


def paged(
    items: Sequence[T], size: int, page: int, turn_to: Callable[[int], Press]
) -> tuple[Sequence[T], list[Controls]]:
    """One page of a list, or its last if it has shrunk, with the buttons that turn it."""
    page = max(0, min(page, (len(items) - 1) // size))
    shown = items[page * size : (page + 1) * size]
    return shown, pager(page, len(items) > (page + 1) * size, turn_to)


def pager(page: int, more: bool, turn_to: Callable[[int], Press]) -> list[Controls]:
    buttons = [Button("◀ Back", turn_to(page - 1))] if page else []
    buttons += [Button("More ▶", turn_to(page + 1))] if more else []
    return [Controls(buttons)] if buttons else []


def as_menu(prompt: str, buttons: list[Button]) -> Controls:
    """One or more buttons, in less room. Picking one presses it, and a main one starts chosen."""
    options = [Option(each.label, each.press, chosen=each.style == "main") for each in buttons]
    return Controls(Menu(prompt, buttons[0].press, options))


def confirmation(label: str, press: Press) -> list[Controls]:
    return [Controls([Button(label, press, "danger"), Button("Cancel", Cancel())])]


def add_buttons(card: Card, buttons: list[Button]) -> None:
    if card.rows and isinstance(card.rows[-1].controls, list):
        card.rows[-1].controls += buttons
    elif buttons:
        card.rows.append(Controls(buttons))
