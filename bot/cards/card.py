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
    """The meaning of a control. Each kind has a tag of its own, which goes in the control's id."""

    # Normally a control is refused once its own card, or the fight that it saw, has been undone.
    outlasts_undo: ClassVar[bool] = False
    # Whether it works only once, as an answer does. Using it spends all such on the same card.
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
    """A card's words, with its controls, pictures and file."""

    rows: list[Controls] = []
    portrait: str | bytes = ""  # a link, or a PNG
    picture: Picture | None = None
    file: File | None = None
    most_lines: int | None = None  # lines past this are left to the log, to fit a phone
    own_words: bool = False  # its lines are the bot's, apart from names and quotations


class Ping(Struct, frozen=True):
    """The users whom a reply notifies. The reply's cards mention them."""

    users: list[str]
    news: str  # what a phone's notification says, since it can't show a card


class Reply(Struct):
    """A message of cards that a handler returns, with how to send it and what follows it."""

    cards: list[Card]
    private: bool = False
    edit: bool = False  # replaces the message whose control was used
    ping: Ping | None = None
    has_tracker: bool = False  # whether its last card is the tracker
    then: "Reply | None" = None  # a further message
    more: "AsyncGenerator[Reply, None] | None" = None  # and others, too large to hold all at once
    done: Done = NOTHING_MORE
    logged: list[Card] | None = None  # in place of its cards, when those show others' rolls too
    plain: Line = ""  # in place of cards. A phone's notification shows only plain text
    applied: bool = False  # it tells of changes that were saved before it was made

    @property
    def messages(self) -> list["Reply"]:
        """This reply, and the replies that follow it by `then`."""
        return [self, *self.then.messages] if self.then else [self]


class Field(Struct, frozen=True):
    label: str
    value: str
    limit: int
    required: bool = False
    long: bool = False


class Form(Struct, frozen=True):
    """A modal: its text fields, and the press that submits them."""

    title: str
    press: Submission
    fields: list[Field]


def public(card: Card, done: Done = NOTHING_MORE) -> Reply:
    return Reply([card], done=done)


def private(card: Card) -> Reply:
    return Reply([card], private=True)


def in_place(card: Card) -> Reply:
    """Return a reply that replaces the message whose control was used."""
    return Reply([card], edit=True)


def mentions(users: Iterable[str]) -> list[Piece]:
    """Return a mention of each user, with a space before it."""
    return [piece for each in dict.fromkeys(users) if each for piece in (" ", user(each))]


def plain_ping(ping: Ping) -> Reply:
    """Return the ping as a message of plain text, which a phone's notification can show."""
    return Reply([], ping=ping, plain=[*mentions(ping.users)[1:], f" {ping.news}"])


def paged(
    items: Sequence[T], size: int, page: int, turn_to: Callable[[int], Press]
) -> tuple[Sequence[T], list[Controls]]:
    """Return one page of the items (the last, if the list has shrunk), and its page buttons."""
    page = max(0, min(page, (len(items) - 1) // size))
    shown = items[page * size : (page + 1) * size]
    return shown, pager(page, len(items) > (page + 1) * size, turn_to)


def pager(page: int, more: bool, turn_to: Callable[[int], Press]) -> list[Controls]:
    """Return a row with whichever of Back and More apply, or no rows."""
    buttons = [Button("◀ Back", turn_to(page - 1))] if page else []
    buttons += [Button("More ▶", turn_to(page + 1))] if more else []
    return [Controls(buttons)] if buttons else []


def as_menu(prompt: str, buttons: list[Button]) -> Controls:
    """Turn one or more buttons into a menu, which takes less room.

    Picking an option presses its button, and a main button starts chosen.
    """
    options = [Option(each.label, each.press, chosen=each.style == "main") for each in buttons]
    return Controls(Menu(prompt, buttons[0].press, options))


def confirmation(label: str, press: Press) -> list[Controls]:
    """Return a row with a red button for the press, and Cancel."""
    return [Controls([Button(label, press, "danger"), Button("Cancel", Cancel())])]


def add_buttons(card: Card, buttons: list[Button]) -> None:
    """Add buttons to the card's last row if it holds buttons, or else as a new row."""
    if card.rows and isinstance(card.rows[-1].controls, list):
        card.rows[-1].controls += buttons
    elif buttons:
        card.rows.append(Controls(buttons))
