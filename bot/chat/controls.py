"""A control's id holds what it means and when it was drawn, so it works after a restart.

An id reads `["again",123] 143503fe00000051 9c`: the press, the stamp of the interaction that
drew it, and a checksum of the press's fields. If a release changes those fields, older controls
are refused, and never misread. In a game that /game started, it ends with that game's number, as
in `9c.3`.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from typing import Any
from zlib import crc32

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from bot.cards import trouble
from bot.cards.card import Button, Field, Form, Press, Reply, Submission, add_buttons
from bot.chat.markdown import length
from bot.chat.outcomes import Handler, Later, Outcome
from bot.chat.questions import Resubmit, or_ask, retyped
from bot.game.stored import Game
from bot.game.visit import Visit
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.refusal import Question, Reading, Refusal

LONGEST = 100  # Discord's limit for an id, or for a value in a menu
_UNKNOWN = (
    "That button no longer applies: it may be from before the bot was upgraded. Run its command "
    "again for a new one. /init show finds a fight, /alien invasion finds its next scene, "
    "/char create carries on with a character, and /gear request shows what is waiting."
)


class Kept(Press, frozen=True, tag="kept"):
    """A pointer to a control in the journal: one too long for an id, or that works only once."""

    event: int
    number: int


class OpenForm(Press, frozen=True, tag="form"):
    """A form with its layout, so that one which is refused can be opened again as it was typed."""

    key: str  # the id of the form's own press
    title: str
    fields: list[Field]


@cache
def _shape(kind: type[Press]) -> str:
    """Return a checksum of the tag and field names of a kind of press."""

    def layout(info: object) -> object:
        if isinstance(info, inspect.StructType):
            return info.tag, [(field.name, layout(field.type)) for field in info.fields]
        return list(map(layout, info.types)) if isinstance(info, inspect.UnionType) else None

    return f"{crc32(repr(layout(inspect.type_info(kind))).encode()) % 4096:x}"


def control_id(press: Press, stamp: int, game: Game | None = None) -> str:
    """Return the custom id that encodes a press, as the module's docstring describes."""
    return (
        f"{msgspec.json.encode(press).decode()} {stamp:x} {_shape(type(press))}{_game_suffix(game)}"
    )


def _game_suffix(game: Game | None) -> str:
    return f".{game.number}" if game else ""


class Ids:
    """The maker of one reply's control ids. `kept` collects those that the journal must keep."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._given: set[str] = set()
        self.kept: list[tuple[str, list[str]]] = []

    def of(self, press: Press, options: Sequence[str | Press] = ()) -> tuple[str, list[str]]:
        """Return the id for a press, and the values to send for a menu's options."""
        stamp, game = self._visit.stamp, self._visit.game
        key = self._unique(control_id(press, stamp, game))
        values = [o if isinstance(o, str) else self._unique(control_id(o, 0)) for o in options]
        if not press.once and max(map(length, (key, *values))) <= LONGEST:
            return key, values
        self.kept.append((key, values))
        stand_in = Kept(self._visit.caller.event, len(self.kept) - 1)
        return control_id(stand_in, stamp, game), list(map(str, range(len(values))))

    def of_form(self, form: Form) -> str:
        """Return a form's id, which holds its layout as well as its press."""
        key = control_id(form.press, self._visit.drawn_at or self._visit.stamp, self._visit.game)
        return self.of(OpenForm(key, form.title, [replace(f, value="") for f in form.fields]))[0]

    def _unique(self, key: str) -> str:
        while key in self._given:  # Discord wants them unique, and JSON doesn't mind a space
            key = f"[ {key[1:]}"
        self._given.add(key)
        return key


def _answering(outcome: Outcome, question: int) -> Outcome:
    """Mark the outcome as answering the journal entry `question`, and return it.

    Slow work settles its question too, when its reply is ready.
    """
    if isinstance(outcome, Reply):
        outcome.done = replace(outcome.done, answers=question)
    if not isinstance(outcome, Later):
        return outcome

    async def work() -> Handler:
        step = await outcome.work()

        async def answer(visit: Visit) -> Outcome:
            return _answering(step if isinstance(step, Reply) else await step(visit), question)

        return answer

    return Later(work, outcome.lane)


class Switchboard:
    """The router from a control's id to its handler. It refuses controls that are out of date."""

    def __init__(self) -> None:
        self.kinds: dict[object, type[Press]] = {
            "kept": Kept,
            "form": OpenForm,
            "resubmit": Resubmit,
        }
        self.handlers: dict[type[Press], Callable[..., Awaitable[Outcome]]] = {}

    def add_controls_of(self, cog: object) -> None:
        """Route presses to each of the cog's methods that is marked `@control`."""
        for name, method in vars(type(cog)).items():
            if kind := getattr(method, "press_kind", None):
                tag = kind.__struct_config__.tag
                assert tag is not None and tag not in self.kinds, f"{kind} needs a tag of its own"
                self.kinds[tag], self.handlers[kind] = kind, getattr(cog, name)

    def read(self, key: str) -> tuple[Press, int]:
        """Return the press and the stamp in a control's id, or refuse an id that isn't known."""
        try:
            text, stamp, shape = key.rsplit(" ", 2)
            fields = msgspec.json.decode(text, type=list[Any])
            kind = self.kinds[str(fields[0])]
            if shape.partition(".")[0] == _shape(kind):
                return msgspec.convert(fields, kind), int(stamp, 16)
        except (msgspec.DecodeError, LookupError, ValueError):
            pass
        raise Refusal(_UNKNOWN)

    async def press(self, visit: Visit, key: str, values: Sequence[str]) -> Outcome:
        """Run the control with the id `key`, given the values that were picked or typed.

        Refuses a control from another game, and a kept one that is answered or is someone else's.
        """
        press, visit.drawn_at = self.read(key)
        if not key.endswith(f" {_shape(type(press))}{_game_suffix(visit.game)}"):
            raise Refusal(
                "That card is from another game than this channel is in now, so nothing changed. "
                "Run its command again."
            )
        if not isinstance(press, Kept):
            return await self._handle(visit, press, values)
        entry = await visit.journal.entry(press.event)
        if not (entry and entry.controls) or entry.fate:
            raise Refusal("That has been answered, or is out of date. Nothing changed.")
        if entry.secret and entry.user != visit.user:
            raise Refusal("That button is for whoever was asked.")
        key, real = msgspec.json.decode(entry.controls)[press.number]
        press = self.read(key)[0]
        outcome = await self._handle(
            visit, press, [real[int(v)] for v in values] if real else values
        )
        return _answering(outcome, entry.id) if press.once else outcome

    async def _handle_form(self, visit: Visit, form: OpenForm, typed: Sequence[str]) -> Outcome:
        """Submit a form or, with nothing typed, open it again.

        If the form is refused or questioned, the reply has a button to edit what was typed.
        """
        press, visit.drawn_at = self.read(form.key)
        assert isinstance(press, Submission)
        if not typed:
            return Form(form.title, press, form.fields)
        try:
            outcome = await self._handle(visit, press, typed)
            if not (isinstance(outcome, Reply) and _asks_again(outcome)):
                return outcome
        except Refusal as refusal:
            visit.start_over()
            outcome = trouble.refusal(refusal)
        filled = [replace(f, value=value) for f, value in zip(form.fields, typed, strict=True)]
        add_buttons(outcome.cards[0], [Button("Edit what I typed", replace(form, fields=filled))])
        return outcome

    async def _handle(self, visit: Visit, press: Press, values: Sequence[str]) -> Outcome:
        """Call the press's handler, and refuse its outcome if the card has since been undone."""
        if isinstance(press, OpenForm):
            return await self._handle_form(visit, press, values)
        if isinstance(press, Resubmit):
            values, press = press.typed, self.read(press.form)[0]
        elif values and not isinstance(press, Submission):
            press = self.read(values[0])[0]  # it was picked from a menu of buttons

        def resubmit(question: Question, reading: Reading) -> Press | None:
            typed = retyped(dict(enumerate(values)), question, reading)
            return (
                Resubmit(control_id(press, visit.drawn_at), list(typed.values())) if typed else None
            )

        filled = replace(press, values=tuple(values)) if isinstance(press, Submission) else press
        outcome = await or_ask(visit, self.handlers[type(press)](visit, filled), resubmit)
        if not press.outlasts_undo and await _is_stale(visit):
            raise Refusal(
                "That card shows something that has since been undone or rerolled, so nothing "
                "changed. Use a newer one, or run its command again."
            )
        return outcome


def _asks_again(reply: Reply) -> bool:
    """Whether the reply is a question whose buttons submit a form again."""
    rows = [row.controls for card in reply.cards for row in card.rows]
    return any(isinstance(b.press, Resubmit) for row in rows if isinstance(row, list) for b in row)


async def _is_stale(visit: Visit) -> bool:
    """Whether the fight records that the visit used were wound back since its control was drawn.

    Undo winds back a fight's numbers, so they could since have come to mean someone else. Sheets
    keep their ids for good, so a change to one leaves a control's meaning as it was.
    """
    used = [at for at in await visit.records.used() if at[0] in (Countdown.kind, Combatant.kind)]
    return await visit.journal.rewound(set(used), visit.drawn_at)
