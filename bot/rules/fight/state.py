"""What is stored about a fight."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.rules import limits
from bot.rules.data import Count, Data, DiscordId, Id, Name

Range = Literal["point blank", "short", "medium", "long"]


class Aim(Data, frozen=True):
    weapon: Name
    targets: Annotated[tuple[Count, ...], Meta(max_length=limits.COMBATANTS)]
    range: Range = "medium"
    burst: bool = False


class Fire(Data, frozen=True):
    damage: Annotated[str, Meta(max_length=limits.NAME)]
    burns_at: Count  # the next tick on which it does damage, if it lasts
    ends_at: Count
    lit_by: Id | None = None  # a sheet, for the kill


class Combatant(Data, frozen=True):
    number: Count  # never reused within a fight
    name: Name
    owner: DiscordId
    due_at: Count  # a tick
    sheet: Id | None = None
    horde: Count = 0  # those with the same one, other than 0, share a die
    acted_at: Count = 0
    actions: Count = 0  # tells one turn from the next, for buttons
    aim: Aim | None = None
    fire: Fire | None = None


class Fight(Data, frozen=True):
    id: DiscordId  # its channel or thread
    owner: DiscordId  # who started it
    serial: Id  # tells it from the channel's earlier fights
    tick: Count = 0  # 0 until it begins
    joined: Count = 0
    combatants: Annotated[tuple[Combatant, ...], Meta(max_length=limits.COMBATANTS)] = ()

    @property
    def name(self) -> str:
        return ""
