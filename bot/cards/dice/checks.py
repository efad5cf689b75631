"""The one card of a check, with everyone's roll on it, best first."""

from msgspec import Struct

from bot.cards.card import (
    Button,
    Card,
    Ping,
    Press,
    Reply,
    add_buttons,
    as_menu,
    mentions,
)
from bot.cards.dice.faces import pool_faces, pool_text, verdict
from bot.cards.dice.mishaps import with_mishap
from bot.cards.dice.rolls import roll_card, secretly
from bot.cards.journal.log import texts_of
from bot.cards.text import Line, Piece, bold, dotted, listed, small
from bot.game.dice.checks import Check
from bot.game.journal.redo import pool_of
from bot.game.journal.replay import Done, Replay, replay_of
from bot.rules.dice.pool import Pool, read_pool
from bot.store.journal import Logged

_EXPLAINED = 8  # with more rollers than this, only the log has how each pool was made up


class RollCheck(Press, frozen=True, tag="roll-check"):
    outlasts_undo = True

    event: int
    sheet: str | None = None  # None is the user's own


class CheckLuck(Press, frozen=True, tag="check-luck"):
    outlasts_undo = True

    event: int


class _Try(Struct, frozen=True):
    """One roller's result in a check."""

    name: str
    pool: Pool
    how: list[Line]
    lucky: bool


def _logged(name: str, entry: Logged) -> _Try:
    """Rebuild a roller's result from its log entry."""
    return _Try(
        name, pool_of(entry), texts_of(entry)[0].lines[:-1], bool(replay_of(entry).replaces)
    )


def _tries(check: Check) -> list[_Try]:
    """Return the result of everyone who has rolled, best first."""
    tries = []
    for row in check.who:
        if (rolls := check.fresh.get(row.key)) and (pool := rolls.rolled[0].pool):
            tries.append(
                _Try(row.name, pool, roll_card(rolls).lines[:-1], row.key in check.earlier)
            )
        elif entry := check.earlier.get(row.key):
            tries.append(_logged(row.name, entry))
    return sorted(tries, key=lambda each: -each.pool.net)


def check_card(check: Check) -> Card:
    """Return a check's card, without controls."""
    intent, tries, waiting = check.intent, _tries(check), check.waiting
    lines: list[Line] = []
    needed = 1

    def said(pool: Pool) -> str:
        """Return the pool's verdict, or "No successes" in an opposed check, where 0 can win."""
        return "No successes" if intent.against and not pool.net else verdict(pool)

    if against := intent.against:
        theirs = read_pool(against.faces, against.difficulty)
        needed, whom = theirs.net, against.name or pool_text(len(theirs.faces), theirs.difficulty)
        lines.append([f"Against {whom}: ", bold(said(theirs)), ": ", *pool_faces(theirs)])
    for each in tries:
        mark, luck = "✅" if each.pool.net >= needed else "❌", " 🍀" * each.lucky
        result: list[Piece] = [f"{mark} ", bold(each.name), f"{luck} · {said(each.pool)}: "]
        lines.append([*result, *pool_faces(each.pool)])
        lines += map(small, each.how) if len(check.who) <= _EXPLAINED else ()
    if waiting:
        players = mentions(row.owner for row in waiting)
        lines.append([f"To roll: {listed([row.name for row in waiting], 8)}", *players])
    rolled = {*check.earlier, *check.fresh}
    if fallen := [row.name for row in check.who if row.key in check.fallen - rolled]:
        lines.append(f"In no state to roll: {listed(fallen, 8)}")
    passed = sum(each.pool.net >= needed for each in tries)
    score = f"{passed} of {len(tries)} {'win' if against else 'succeed'}" if tries else ""
    at = f" at {intent.roll.difficulty}" if intent.roll.difficulty else ""
    title = dotted(f"Check: {intent.roll.text}{at}", "" if waiting else score)
    return Card(title, lines, ["A tie goes to the party."] if against else [], "fight")


def open_check(check: Check) -> Card:
    """Return a check's card with its controls for rolling and Dumb Luck."""
    card, event = check_card(check), check.event
    buttons = [Button("Roll", RollCheck(event), "main")] if check.waiting else []
    buttons += [Button("Dumb Luck", CheckLuck(event))] if check.earlier or check.fresh else []
    add_buttons(card, buttons)
    for worst in _tries(check)[-1:]:
        with_mishap(card, check.intent.roll.text[:30], worst.pool)
    if others := [Button(row.name, RollCheck(event, row.key)) for row in check.waiting]:
        card.rows.append(as_menu("GM: roll for…", others))
    return card


def called(check: Check, by: str) -> Reply:
    """Return the reply to a new check that the user `by` called, pinging those who must roll."""
    done = Done(Replay(by, check.intent))
    if check.intent.roll.secret:
        return secretly(check_card(check), check.event, done, secret=True)
    ping = Ping([row.owner for row in check.waiting], f"Roll {check.intent.roll.text}.")
    return Reply([open_check(check)], ping=ping, done=done)


def rolled(check: Check) -> Reply:
    """Return a reply that redraws the check's card, and logs only the new roll."""
    (rolls,) = check.fresh.values()
    return Reply([open_check(check)], edit=True, done=rolls.done, logged=[roll_card(rolls)])
