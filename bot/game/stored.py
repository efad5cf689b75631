"""Stored records, besides the sheets and fights that the rules define."""

from functools import cached_property
from typing import Any, Literal

from bot.game.campaign.transfer.format import Campaign
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.episode import Episode, Session
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.data import Data, DiscordId, Name, Record
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.conditions import ConditionRule
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.invasion.invasion import Evening, Outline
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Alien, Character, Spawn, Stats
from bot.rules.sheets.skills import Stat


class Place(Data, frozen=True):
    """A thread, or a channel or a category with all that is in it."""

    id: DiscordId
    kind: Literal["thread", "channel", "category"]
    parent: DiscordId = ""  # a thread's channel


class Game(Data, frozen=True):
    key: int  # the interaction that started it, under which all of its records are stored
    number: int  # short enough for a control's id, and never used twice on a server
    name: Name
    places: tuple[Place, ...]
    guest: bool = False  # none of the server's GMs started it


class Games(Record, frozen=True, dict=True):
    """A server's list of games. It names nobody, so forgetting can leave it alone."""

    kind = "games"

    id: str = "server"
    name: str = ""
    owner: str = ""
    games: tuple[Game, ...] = ()
    started: int = 0

    def at(self, *places: str | None) -> Game | None:
        """Return the game of the first of these places that has one."""
        return next(filter(None, map(self._by_place.get, filter(None, places))), None)

    @cached_property
    def _by_place(self) -> dict[str, Game]:
        return {place.id: game for game in self.games for place in game.places}

    def under(self, key: int) -> Game | None:
        """Return the game that has this key, if any."""
        return next((game for game in self.games if game.key == key), None)

    @property
    def has_categories(self) -> bool:
        return any(place.kind == "category" for game in self.games for place in game.places)


class Gm(Record, frozen=True):
    """One of a game's own GMs, under the user's id."""

    kind = "gm"

    id: str
    owner: DiscordId
    name: str = ""


class Founder(Record, frozen=True):
    """Who started the game, under their id."""

    kind = "founder"

    id: str
    owner: DiscordId
    name: str = ""


class Stored(Record, frozen=True, kw_only=True):
    id: str
    name: str = ""
    owner: str = ""


class Settings(Stored, frozen=True, kw_only=True):
    kind = "settings"

    id: str = "server"
    gm_role: str = ""
    rules: HouseRules = HouseRules()


class Active(Stored, frozen=True, kw_only=True):
    """Which characters a player has been, and where, under the player's id."""

    kind = "active"
    personal = True

    # A channel, or nothing, and a character. Newest first, so if one goes, the one before is back.
    choices: tuple[tuple[str, str], ...]


class LuckClock(Stored, frozen=True, kw_only=True):
    kind = "luckclock"

    used_at: int


class Macro(Stored, frozen=True, kw_only=True):
    kind = "macro"
    personal = True

    text: str
    proposed: str = ""  # a replacement that waits for its owner's yes


class SharedMacro(Stored, frozen=True, kw_only=True):
    """A macro that everyone in the game can roll."""

    kind = "sharedmacro"

    text: str


class Definition(Stored, frozen=True, kw_only=True):
    """A server's own weapon, armor or item."""

    kind = "definition"

    item: Item


class ConditionDefinition(Stored, frozen=True, kw_only=True):
    """A server's own condition."""

    kind = "condition"

    rule: ConditionRule


class Nudged(Stored, frozen=True, kw_only=True):
    """When a fight's players were last pinged by a nudge, under the channel's id."""

    kind = "nudged"
    personal = True

    at: int


class PastInvasions(Stored, frozen=True, kw_only=True):
    kind = "pastinvasions"
    personal = True

    id: str = "game"
    outlines: tuple[Outline, ...] = ()  # oldest first


class Proposal(Stored, frozen=True, kw_only=True):
    """Something that waits for a button."""

    token: int  # the interaction that made it, so that an older one's buttons don't apply


class Draft(Proposal, frozen=True, kw_only=True):
    """A character in the making, under the player's id."""

    kind = "draft"
    personal = True

    concept: str
    stats: Stats
    hp_faces: tuple[int, ...] = ()
    point_faces: tuple[int, ...] = ()
    skills: dict[str, int] = {}
    picked: tuple[Stat, ...] = ()  # the stats that the player has assigned, oldest first

    @property
    def points_left(self) -> int:
        return sum(self.point_faces) - sum(self.skills.values())


class GearRequest(Proposal, frozen=True, kw_only=True):
    """Gear that waits for a GM's yes, under the character's id."""

    kind = "gearrequest"

    items: tuple[Item, ...]


class Share(Data, frozen=True):
    character: str
    botches: int
    kills: int
    kill_tenths: int
    included: bool = True
    rescue_tenths: int = 0  # pending from earlier wrap-ups
    saved: int = 0  # people whom they saved, besides those that the whole party did


class WrapUp(Proposal, frozen=True, kw_only=True):
    """A session's XP that waits for a GM to confirm it, under the channel's id."""

    kind = "wrapup"
    personal = True

    saved: int
    shares: tuple[Share, ...]
    reasons: tuple[str, ...]
    discards: tuple[str, ...] = ()  # unticked reasons whose pending XP goes too
    line: str = ""  # for the episode, from the GM who is its owner


class Spoils(Proposal, frozen=True, kw_only=True):
    """What the last fight in a channel left for its party, under the channel's id."""

    kind = "spoils"

    party: tuple[str, ...]
    items: tuple[Item, ...] = ()
    taken: dict[int, int] = {}  # how many, by the item's place
    spared: int = 0  # aliens that gave up or got away, and have not been paid for
    spared_tenths: int = 0


class LastWrapUp(Stored, frozen=True, kw_only=True):
    """A marker, under the channel's id, whose stamp says when a wrap-up was last paid there."""

    kind = "lastwrapup"


class LastCheck(Stored, frozen=True, kw_only=True):
    """A marker, under the channel's id, that makes calling a check a change for /undo."""

    kind = "lastcheck"


class HeldImport(Proposal, frozen=True, kw_only=True):
    """A checked file, under the id of the character that it tops up, or else of its sender."""

    kind = "heldimport"
    personal = True

    campaign: Campaign
    replaces: tuple[str, ...] = ()  # the keys of what the question said it would replace
    tops_up: str = ""  # a character who is already in, without XP or gear

    @property
    def users(self) -> set[str]:
        return {self.owner, *self.campaign.people}


_RECORDS: tuple[type[Record], ...] = (
    Character,
    Alien,
    Spawn,
    ExpAlien,
    Countdown,
    Combatant,
    Settings,
    Active,
    LuckClock,
    Macro,
    SharedMacro,
    Definition,
    LastWrapUp,
    Draft,
    GearRequest,
    WrapUp,
    HeldImport,
    ConditionDefinition,
    Nudged,
    Spoils,
    Evening,
    Challenge,
    Episode,
    Session,
    PastInvasions,
    LastCheck,
    Games,
    Gm,
    Founder,
)
KINDS: dict[str, type[Any]] = {cls.kind: cls for cls in _RECORDS}
assert len(KINDS) == len(_RECORDS), "two records have the same kind"
# Every other kind is kept apart for each game. These are never journaled from within one.
SERVER_WIDE = (Macro.kind, Games.kind)
# These work outside any game, so they are kept when the unused game in a user's DMs is deleted.
WORK_ANYWHERE = (Macro, ExpAlien)
