"""The file format. A character's file is a campaign with just that character in it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.episode import Episode, Part, Session
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.data import Data, DiscordId, Name
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.conditions import ConditionRule
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.invasion.invasion import Evening
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Alien, Character, Spawn

T = TypeVar("T")

FORMAT: Literal["alien-attack"] = "alien-attack"
VERSION = 3
_ENVELOPE = 4096


class SavedSettings(Data, frozen=True):
    gm_role: DiscordId = ""
    rules: HouseRules = HouseRules()


class SavedMacro(Data, frozen=True):
    owner: DiscordId
    name: Name
    text: Annotated[str, Meta(min_length=1, max_length=limits.ROLL_LENGTH)]


class TableMacro(Data, frozen=True):
    name: Name
    text: Annotated[str, Meta(min_length=1, max_length=limits.ROLL_LENGTH)]


class SavedChoice(Data, frozen=True):
    owner: DiscordId
    character: Name
    channel: DiscordId = ""


class SavedFight(Data, frozen=True):
    countdown: Countdown
    combatants: Annotated[tuple[Combatant, ...], Meta(max_length=limits.COMBATANTS)] = ()
    aliens: tuple[Spawn, ...] = ()


class SavedChallenge(Data, frozen=True):
    """An invasion's open challenge, and the names by which an import finds those who are in it."""

    challenge: Challenge
    cast: Annotated[tuple[Part, ...], Meta(max_length=limits.PARTY)] = ()


class Campaign(Data, frozen=True, kw_only=True):
    format: Literal["alien-attack"]
    version: int
    server: Annotated[str, Meta(pattern=r"\A-?[0-9]{0,20}\Z")] = ""  # the key of its game
    part: str = ""
    settings: SavedSettings | None = None
    gear: tuple[Item, ...] = ()
    conditions: tuple[ConditionRule, ...] = ()
    shared_macros: tuple[TableMacro, ...] = ()
    characters: tuple[Character, ...] = ()
    aliens: tuple[Alien, ...] = ()
    exp_aliens: tuple[ExpAlien, ...] = ()
    invasions: tuple[Evening, ...] = ()
    episodes: tuple[Episode, ...] = ()
    macros: tuple[SavedMacro, ...] = ()  # only in older files: they are their owners' alone
    # These and the invasions name characters, so they come last in a campaign that is split.
    active: tuple[SavedChoice, ...] = ()
    fights: tuple[SavedFight, ...] = ()
    challenges: tuple[SavedChallenge, ...] = ()
    sessions: tuple[Session, ...] = ()

    @property
    def roster(self) -> list[Character | Alien | ExpAlien]:
        return [*self.characters, *self.aliens, *self.exp_aliens]

    @property
    def still_playing(self) -> list[str]:
        """The channels whose invasion or session isn't wrapped up, unfinished invasions first."""
        unfinished = [each.id for each in self.invasions if not each.over]
        unpaid = [each.id for each in self.invasions if each.owed]
        return list(dict.fromkeys([*unfinished, *unpaid, *(each.id for each in self.sessions)]))

    @property
    def people(self) -> set[str]:
        """The ids of all the users whom the file mentions."""
        owners = {each.owner for each in self.roster} | {each.owner for each in self.macros}
        owners |= {each.owner for each in self.active}
        owners |= {part.owner for each in self.challenges for part in each.cast}
        played = (*self.invasions, *self.episodes, *self.sessions)
        owners = owners.union(*(each.users for each in played))
        for saved in self.fights:
            owners |= saved.countdown.users.union(
                *(c.users for c in saved.combatants + saved.aliens)
            )
        return owners


SECTIONS = """gear conditions shared_macros characters aliens exp_aliens episodes macros active
fights challenges sessions invasions""".split()


def readable(value: object) -> bytes:
    """Return the value as indented JSON."""
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"


def in_parts(items: Sequence[T], limit: int) -> Iterator[list[T]]:
    """Yield runs of the items, each of which makes a file of at most `limit` bytes."""
    part: list[T] = []
    size = _ENVELOPE
    for item in items:
        text = readable(item)
        # Room for deeper indentation, and for an editor that saves each line with CRLF.
        needed = len(text) + 6 * text.count(b"\n")
        if part and size + needed > limit:
            yield part
            part, size = [], _ENVELOPE
        part.append(item)
        size += needed
    yield part


def divided(whole: Campaign, limit: int) -> list[Campaign]:
    """Split a campaign into parts of at most `limit` bytes. The first has the settings."""
    items = [(section, item) for section in SECTIONS for item in getattr(whole, section)]
    return [
        replace(
            whole,
            settings=None if number else whole.settings,
            **{name: tuple(item for of, item in part if of == name) for name in SECTIONS},
        )
        for number, part in enumerate(in_parts(items, limit))
    ]


def write_campaign(whole: Campaign, limit: int) -> list[bytes]:
    """Return the campaign as one file, or as several that each import by themselves."""
    parts = divided(whole, limit)
    return [
        readable(replace(part, part=f"{number} of {len(parts)}" if parts[1:] else ""))
        for number, part in enumerate(parts, 1)
    ]
