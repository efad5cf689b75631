"""What is stored about a fight: its countdown, and a record for each combatant."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.rules import limits
from bot.rules.data import Count, Data, DiscordId, Id, Name, Record
from bot.rules.dice.pool import Range
from bot.rules.fight.conditions import Bonus, Conditions, Harder
from bot.rules.invasion.invasion import Danger, Weakness
from bot.rules.sheets.gear import Location
from bot.rules.sheets.sheet import Alien, Side

# When standing orders lapse. The last two are for a player who is absent: one who has gone silent,
# and one who is sitting out of /play.
Until = Literal["badly hurt", "the end", "they return", "they join"]


class Aim(Data, frozen=True, array_like=True):
    """The choices of an attack: its weapon, its targets and how it is made."""

    weapon: Name
    targets: Annotated[tuple[Count, ...], Meta(max_length=limits.COMBATANTS)] = ()
    range: Range = "medium"
    burst: bool = False
    # These three are for one attack only.
    harder: Harder = 0
    bonus: Bonus = 0
    location: Location | None = None

    @property
    def is_eased(self) -> bool:
        return self.harder < 0 or self.bonus > 0

    @property
    def plain(self) -> "Aim":
        """The aim without the parts that are for one attack only."""
        return Aim(self.weapon, self.targets, self.range, self.burst)


class Spent(Data, frozen=True):
    """What a fighter has used up, and can't use again just yet."""

    stunts: Annotated[tuple[Name, ...], Meta(max_length=limits.SKILLS)] = ()  # by skill
    heckle: bool = False
    quick: bool = False  # their last action was quick, so their next can't be


class Feat(Data, frozen=True):
    """A hit or a botch that may be worth remembering."""

    size: Count = 0  # the wound, or by how many the 1s outnumbered the successes
    what: Annotated[str, Meta(max_length=limits.CONCEPT)] = ""


class Deeds(Data, frozen=True):
    """What a character has done in one fight."""

    botches: Count = 0
    kills: Count = 0
    kill_tenths: Count = 0
    best_hit: Feat = Feat()
    worst_botch: Feat = Feat()
    played: bool = False  # they took part themselves. A stand-in's turns don't count


class Combatant(Record, frozen=True):
    kind = "combatant"

    channel: DiscordId
    number: Count
    name: Name
    owner: DiscordId
    due_at: Count  # a tick
    sheet: Id | None = None  # with none, it is a plain name
    side: Side | None = None  # None could be on either
    automatic: bool = False  # Run aliens plays it, and it gets no Dumb Luck
    horde: Count = 0  # those with the same one, other than 0, share a die
    acted_at: Count = 0
    actions: Count = 0  # tells one turn from the next
    aim: Aim | None = None
    conditions: Conditions = ()
    left: Side | None = None  # the side that a neutral was on
    fled: bool = False  # for a neutral who has run away, as against one who has surrendered
    orders: Until | None = None
    weakness: Weakness | None = None  # once the party knows it, and until they have used it
    stands_at: Range = "medium"  # that of their last attack
    delayed: bool = False  # by a stunt, since they last acted
    deeds: Deeds = Deeds()
    spent: Spent = Spent()

    @property
    def id(self) -> str:
        return f"{self.channel}.{self.number}"

    @property
    def stood_in(self) -> bool:
        """Whether the bot is playing the combatant because their player is absent."""
        return self.orders in ("they return", "they join")

    @property
    def turn(self) -> str:
        """An id for the action that the combatant is about to take."""
        return f"{self.number}.{self.actions}"


class Away(Data, frozen=True):
    """A character who was taken out of the fight, and what they would come back to."""

    sheet: Id
    since: Count  # a tick
    due_at: Count
    acted_at: Count = 0
    conditions: Conditions = ()
    stands_at: Range = "medium"
    deeds: Deeds = Deeds()
    spent: Spent = Spent()


class Departed(Data, frozen=True):
    """What the fight remembers of those who have been taken out of it."""

    actions: Count = 0
    aliens: Count = 0
    slain: Count = 0
    characters: Annotated[tuple[Away, ...], Meta(max_length=limits.COMBATANTS)] = ()


class Tuning(Data, frozen=True):
    """How the aliens of a fight that hasn't begun were tuned, so that it can be done again."""

    danger: Danger
    alien: Alien  # the species, before it was tuned
    party: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS)]  # their sheets
    strength: int  # a checksum of the aliens' figures, which tells whether they have been edited
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] | None = None  # if it was asked for
    boss: Alien | None = None


class Reinforcements(Data, frozen=True):
    """The orders that aliens and allies arrive with."""

    until: Until
    anyones: bool  # or only those that the fight's starter brings in


class Countdown(Record, frozen=True):
    kind = "countdown"

    id: DiscordId  # its channel or thread
    owner: DiscordId  # who started it
    started: int = 0  # a stamp, which tells it from the channel's earlier fights
    tick: Count = 0  # 0 until it begins
    joined: Count = 0
    sides: tuple[Side, ...] = ()  # those that have had a sheet in it
    departed: Departed = Departed()
    reinforcements: Reinforcements | None = None
    tuning: Tuning | None = None
    by_bot: bool = False  # it is a scene of /play, so nobody started it and nobody runs its aliens

    @property
    def name(self) -> str:
        return ""
