"""One interaction, as the invariants get to see it."""

from dataclasses import dataclass, field
from functools import cached_property

from tests.commands.game import Seen, User
from tests.stateful.stored import State, shared


@dataclass(eq=False)
class Control:
    """A button, menu or form, as it was when it was drawn."""

    drawn: "Step"
    part: dict
    press: object
    message: object = None  # a form has none
    layout: list | None = None  # all that its message showed

    @property
    def kind(self):
        return type(self.press).__name__

    @property
    def name(self):
        """With the kind of action, if it has one."""
        action = getattr(self.press, "action", None)
        return self.kind + (f":{action.__struct_config__.tag}" if action else "")

    @property
    def private(self):
        return self.message is None or self.message.ephemeral


@dataclass(eq=False)
class Step:
    number: int
    user: User
    server: int  # or the key of the channel's game
    channel: int
    what: str  # "/roll", "Reveal", or "/roll dice?" for an autocomplete
    given: dict  # options, a form's fields, or the labels that were chosen
    before: State
    control: Control | None = None
    after: State | None = None
    seen: Seen | None = None  # an autocomplete has none
    public: str = ""  # all that was sent, with ids and files
    private: str = ""
    controls: list = field(default_factory=list)
    undone: list = field(default_factory=list)  # by it, oldest first
    replaced: "Step | None" = None
    voided_at: int | None = None  # the number of the step that undid or rerolled it

    @property
    def undid(self):
        return self.undone[0] if self.undone else None

    @property
    def text(self):
        return self.seen.text if self.seen else self.private

    @property
    def refused(self):
        return bool(self.seen and self.seen.refused)

    @property
    def asked(self):
        return self.text.startswith("Which did you mean?")

    @property
    def command(self):
        """An answer to a question runs the command that asked it."""
        return f"/{self.control.press.command}" if self.what == "Retype" else self.what

    @property
    def options(self):
        return self.control.press.options if self.what == "Retype" else self.given

    @property
    def forgot(self):
        return self.what == "Forget" and self.text.startswith("Erased")

    @property
    def starts_a_game(self):
        return self.what in ("/game start", "PlayHere")

    @property
    def redrew_games(self):
        """It changed where a game is or what it holds, in a way that can't be undone."""
        moved = self.what == "BringSheets" and self.control.press.move
        return not self.refused and (
            moved or self.starts_a_game or self.what in ("/game channel", "EndGame")
        )

    @cached_property
    def changed(self):
        return set() if self.after is self.before else self.before.differences(self.after)

    @cached_property
    def shared(self):
        return shared(self.changed)

    def __str__(self):
        where = self.user.channel.name if self.user.channel else "a DM"
        drawn = f" from step {self.control.drawn.number}" if self.control else ""
        given = {name: repr(value)[:90] for name, value in self.given.items()}
        options = " ".join(f"{name}:{value}" for name, value in given.items())
        outcome = "refused" if self.refused else "public" if self.public else "private"
        said = " | ".join(self.text.splitlines())[:160]
        head = f"{self.number}. {self.user.actor.name} in {where}: {self.what}{drawn} {options}"
        return f"{head}\n      {outcome}: {said}"
