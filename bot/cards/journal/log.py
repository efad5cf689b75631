"""Cards made from the journal: the log, undo and revealed secrets."""

import msgspec

from bot.cards.card import (
    Button,
    Card,
    Controls,
    Press,
    Reply,
    as_menu,
    paged,
    pager,
    private,
    public,
)
from bot.cards.text import CardText, Line, Piece, Span, counted, pieces, plain, small, user, when
from bot.game.journal.history import LogPage
from bot.game.journal.redo import casts_of
from bot.game.journal.replay import Done, replay_of
from bot.game.journal.undo import Undone
from bot.store.journal import Logged

_LINES_A_PAGE = 15


class LogPageTurn(Press, frozen=True, tag="log-page-turn"):
    page: int


class EntryPage(Press, frozen=True, tag="entry-page"):
    event: int
    page: int


class UndoToHere(Press, frozen=True, tag="undo-to-here"):
    outlasts_undo = True

    steps: int
    newest: int


def words_of(cards: list[Card]) -> list[CardText]:
    return [CardText(card.title, card.lines, card.notes, card.tone) for card in cards]


def texts_of(entry: Logged) -> list[CardText]:
    return msgspec.json.decode(entry.text or '[{"title": ""}]', type=list[CardText])


def _headline(entry: Logged) -> list[Piece]:
    first = texts_of(entry)[0]
    return pieces(first.title or first.lines[0])


def revealed(entry: Logged) -> Reply:
    """Return a secret entry's cards as a public reply."""
    cards = [Card(said.title, said.lines, said.notes, said.tone) for said in texts_of(entry)]
    cards[0].notes.append(["Rolled in secret ", when(entry.at)])
    return Reply(cards, done=Done(reveals=entry.id))


def _struck(entry: Logged) -> Span:
    return Span("struck", plain(_headline(entry))[:150])


def undone(result: Undone) -> Reply:
    """Return the reply to /undo. Secret changes that the user may read follow in private."""
    entries = result.entries
    whats = ["a private change" if each.secret else _struck(each) for each in entries]
    bys: list[list[Piece]] = [[user(each.user), ", ", when(each.at)] for each in entries]
    card = Card(["Undone: ", whats[0]], [], [["By ", *bys[0]]])
    if entries[1:]:
        lines: list[Line] = [[what, " · ", *by] for what, by in zip(whats, bys, strict=True)]
        card = Card(f"Undone: {len(entries)} changes", lines, most_lines=_LINES_A_PAGE)
    for lucky in dict.fromkeys(result.luck_returned):
        start = "" if entries[1:] else "The first roll stands again, and "
        card.lines.insert(0, [start, user(lucky), " has their Dumb Luck back."])
    if result.luck_returned and not entries[1:]:
        card.notes.append("/luck uses it again.")
    elif replay_of(entries[-1]).replaces:
        card.notes.append("The result before that stands again.")
    elif any(cast.fresh for each in entries for cast in casts_of(each)):
        whose = "Their" if entries[1:] else "Its"
        card.notes.append(f"{whose} dice are gone too, so doing it again is a fresh roll.")
    if result.reopens_play:
        card.lines.append("The evening is open again, and any XP for its ending is taken back.")
    if result.rewinds_play:
        card.notes.append("/play shows where the evening stands now.")
    reply = public(card, result.done)
    if result.readable:
        first, *others = map(_struck, result.readable)
        reply.then = private(Card(["That was: ", first], [[each] for each in others]))
    return reply


def _fits(line: Line) -> bool:
    """Whether a line is short enough to show under an entry in the log."""
    return 0 < len(plain(line)) <= 90 and "\n" not in plain(line)


def log_card(page: LogPage) -> Card:
    lines: list[Line] = []
    buttons = []
    for entry in page.entries:
        headline = plain(_headline(entry))[:150]
        marks = (" 🔒" if entry.secret else "") + (f" ({entry.fate})" if entry.fate else "")
        shown = Span("struck" if entry.fate else "bold", headline)
        lines.append([shown, marks, " · ", user(entry.user), " ", when(entry.at)])
        first = texts_of(entry)[0]
        # An ordinary roll, attack or award fits here. Longer entries open from the menu.
        detail = first.lines[:3] if first.title else []
        lines += [small(line) for line in detail if _fits(line)]
        buttons.append(Button(headline, EntryPage(entry.id, 0)))
    rows = [as_menu("See one in full…", buttons)] if buttons else []
    rows += pager(page.number, page.more, LogPageTurn)
    return Card("This channel's log, newest first", lines or ["Nothing yet."], rows=rows)


def entry_card(entry: Logged, page: int, undo: tuple[int, int] | None) -> Card:
    """Return a page of one log entry in full.

    `undo` is the number of steps that would take the entry back, and the newest of those steps.
    """
    first, *others = texts_of(entry)
    lines = [*first.lines, *first.notes]
    for said in others:
        lines += filter(None, [said.title, *said.lines, *said.notes])
    shown, rows = paged(lines, _LINES_A_PAGE, page, lambda to: EntryPage(entry.id, to))
    buttons = [Button("Back to the log", LogPageTurn(0))]
    caption = (
        f"Undo takes back this and the {counted(undo[0] - 1, 'change')} after it"
        if undo and undo[0] > 1
        else ""
    )
    buttons += [Button("Undo to here", UndoToHere(*undo), "danger")] if undo else []
    rows.append(Controls(buttons, caption))
    note: Line = [user(entry.user), " ", when(entry.at), f" ({entry.fate})" if entry.fate else ""]
    return Card(first.title, list(shown), [note], tone=first.tone, rows=rows)
