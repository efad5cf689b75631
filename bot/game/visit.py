"""One interaction with one game: who is asking, and what they can reach."""

from copy import copy
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.game.journal.recorded_dice import RecordedDice
from bot.game.stored import KINDS, SERVER_WIDE, Game, Games, Gm, Proposal, Settings
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.source import Dice
from bot.rules.refusal import Refusal
from bot.store.database import Database
from bot.store.directory import Directory
from bot.store.journal import Journal, Logged
from bot.store.records import Records, Storable

P = TypeVar("P", bound=Proposal)

WHO_IS_A_GM = "A GM is anyone with Manage Server, or the role chosen in /settings."


class Caller(Struct, frozen=True):
    """Who made an interaction, where and when."""

    event: int
    server: int  # outside any server, minus the user's id
    channel: str
    user: str
    user_name: str
    now: int
    manager: bool = False
    roles: tuple[str, ...] = ()
    file_limit: int = 0
    member: bool = False  # the bot is in the server, and not just its commands
    parent: str = ""  # a thread's channel
    arrived: float = 0  # on the monotonic clock
    category: str | None = ""  # None for a thread whose channel the bot can't see
    runs_channel: bool = False  # has Manage Channels here, or made this thread
    runs_category: bool | None = False  # None if the category is hidden from the bot
    in_dm: bool = False  # with the bot itself, where the user is the GM of a game of their own
    game: int = 0  # a key, which holds them to that game whatever the channel's is

    @property
    def place(self) -> str:
        """The channel, or a thread's parent: a channel and its threads are one place to play."""
        return self.parent or self.channel


class Visit:
    """One interaction's view of one game: its records, journal, settings and dice."""

    def __init__(
        self, caller: Caller, settings: Settings, games: Games, database: Database, dice: Dice
    ) -> None:
        """Start in the server's own game, whose `settings` these are."""
        self.caller = caller
        self.user = caller.user
        self.database = database
        self.games = games  # as they were committed
        self.server_gm = self.in_server and (caller.manager or settings.gm_role in caller.roles)
        self.besides: list[Visit] = []
        self.dice = RecordedDice(dice)
        self.stamp = database.next_stamp(caller.event)
        self.drawn_at = 0  # for a control, the stamp of the interaction that drew it
        self._server_settings = settings
        self._confine(None)

    def _confine(self, game: Game | None) -> None:
        """Make all that a command can reach, from the key of one game."""
        key = game.key if game else self.caller.server
        homes = dict.fromkeys(SERVER_WIDE, self.caller.server) if game else None
        self.game = game  # None is the server's own
        self.caller = replace(self.caller, game=key)
        self.records = Records(self.database, key, KINDS, homes)
        self.directory = Directory(self.database, key, homes)
        self.journal = Journal(self.database, key)
        self.settings, self.gm = self._server_settings, self.server_gm or self.caller.in_dm

    async def enter(self, game: Game | None) -> None:
        """Go on in another game. Anything that has been staged is dropped."""
        self._confine(game)
        if game:
            self.settings = await self.records.get(Settings, self.settings.id) or Settings()
            named = await self.records.get(Gm, self.user)
            self.gm = self.gm or bool(named) or self.settings.gm_role in self.caller.roles
            self.records.read.clear()  # or every control would depend on these

    async def beside(self, game: Game | None) -> "Visit":
        """Return a visit to another game, for /game alone.

        Its writes are saved with this visit's, but not journaled.
        """
        other = copy(self)
        await other.enter(game)
        self.besides.append(other)
        return other

    @property
    def rules(self) -> HouseRules:
        return self.settings.rules

    @property
    def who_is_a_gm(self) -> str:
        return "/game show says who runs this game." if self.game else WHO_IS_A_GM

    @property
    def in_server(self) -> bool:
        return self.caller.server > 0

    @property
    def has_game(self) -> bool:
        """Whether there are sheets and fights here. A user install has only dice and macros."""
        return self.in_server or self.caller.in_dm

    @property
    def own_only(self) -> str | None:
        """The owner to filter by: the user, or None for a GM, who sees everyone's."""
        return None if self.gm else self.user

    def start_over(self) -> None:
        """Drop all that has been staged and rolled."""
        self.records.discard()
        self.besides.clear()
        self.dice = RecordedDice(self.dice.source)

    def new_id(self, number: int = 0) -> str:
        """Return an id made from the interaction's. `number` tells several apart."""
        return f"{self.caller.event:x}.{number}" if number else f"{self.caller.event:x}"

    def controls(self, record: Storable) -> bool:
        return self.gm or record.owner == self.user

    def need_game(self) -> None:
        if not self.has_game:
            raise Refusal(
                "That needs a server that has the bot, or a DM with it. /roll and /hit work "
                "anywhere."
            )

    def need_gm(self, to: str) -> None:
        """Refuse all but a GM. `to` completes "Only a GM can"."""
        if not self.gm:
            raise Refusal(f"Only a GM can {to}. {self.who_is_a_gm}")

    def need_manager(self) -> None:
        if not self.caller.manager:
            raise Refusal("Changing gm_role needs the Manage Server permission.")

    def need_control(self, record: Storable, to: str) -> None:
        """Refuse all but the record's owner and GMs. `to` is the verb before its name."""
        if not self.controls(record):
            raise Refusal(f"Only its owner or a GM can {to} {record.name}.")

    async def proposal(self, cls: type[P], key: str, token: int) -> P:
        """Return a waiting proposal, refusing if it is gone or has another token."""
        found = await self.records.get(cls, key)
        if found is None or found.token != token:
            raise Refusal("That has been settled, or replaced by a newer message further down.")
        return found

    async def own_entry(self, event: int) -> Logged:
        """Return the journal's entry for interaction `event`, if it is the user's own."""
        entry = await self.journal.entry(event)
        if entry and entry.user == self.user:
            return entry
        # Outside a server, someone else's roll is in a log of their own.
        if entry or await self.journal.is_elsewhere(event):
            raise Refusal("That button is for whoever rolled. Use /roll for your own.")
        raise Refusal("That is no longer in the log, so its buttons don't work. Roll again.")
