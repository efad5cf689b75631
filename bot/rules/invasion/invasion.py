"""What an invasion is. It holds its own words, so later edits of the tables don't change it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bot.rules.data import Count, Data, DiscordId, Name, Record

Prose = Annotated[str, Meta(min_length=1, max_length=200)]
Passage = Annotated[str, Meta(min_length=1, max_length=600)]
Headcount = Annotated[int, Meta(ge=1, le=100_000)]

Danger = Literal["easy", "fair", "deadly"]
Affliction = Literal["stun", "flame", "blinded", "shrunk", "poisoned", "held", "mind-controlled"]
Power = Literal["regenerating"]
# The boss's hide stops counting; its rolls are harder; attacks on it are easier; or it takes
# damage each round.
WeaknessEffect = Literal["hide", "dazed", "exposed", "melting"]


class SpeciesAttack(Data, frozen=True):
    """An attack of a species, which has no dice until an encounter is tuned."""

    name: Name
    kind: Literal["melee", "ranged"]
    condition: Affliction | None = None


class Species(Data, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=30)]
    look: Prose
    attacks: Annotated[tuple[SpeciesAttack, ...], Meta(min_length=2, max_length=3)]
    power: Power | None = None


class Weakness(Data, frozen=True):
    what: Name
    clue: Prose
    action: Annotated[str, Meta(min_length=1, max_length=20)]  # a button's label
    skill: Name
    works: Prose
    effect: WeaknessEffect


class CheckScene(Data, frozen=True):
    text: Passage
    skill: Name
    reveal: Passage  # read on a success; it ends with the weakness's clue


class SkirmishScene(Data, frozen=True):
    text: Passage


class BossScene(Data, frozen=True):
    title: Name
    text: Passage


class Invasion(Data, frozen=True):
    species: Species
    motive: Prose
    weakness: Weakness
    place: Name
    people: Name  # reads after their number: 120 "wedding guests"
    at_stake: Headcount
    check: CheckScene
    skirmish: SkirmishScene
    boss: BossScene


class Outline(Data, frozen=True):
    """As much of an invasion as it takes not to repeat it."""

    species: Name
    look: Prose
    motive: Prose
    weakness: Name
    place: Name


def outline(invasion: Invasion) -> Outline:
    species = invasion.species
    return Outline(
        species.name, species.look, invasion.motive, invasion.weakness.what, invasion.place
    )


CHECK, SKIRMISH, BOSS = 1, 2, 3


class Evening(Record, frozen=True):
    """A channel's invasion, and how far it has been played."""

    kind = "evening"

    id: DiscordId  # its channel or thread
    invasion: Invasion
    danger: Danger
    scene: Annotated[int, Meta(ge=0, le=BOSS)] = 0  # the latest to have started
    check: int = 0  # the entry that holds the first scene's check
    revealed: bool = False  # the weakness
    fighting: bool = False  # the channel's fight is that scene's
    boss: Count = 0  # its number in the last scene's fight
    saved: Count = 0
    lost: Count = 0
    owed: Count = 0  # people saved here whom no wrap-up has counted yet

    @property
    def name(self) -> str:
        return ""

    @property
    def owner(self) -> str:
        return ""

    @property
    def over(self) -> bool:
        return self.scene == BOSS and not self.fighting

    def called_off(self) -> "Evening":
        """Return the evening as if its fight never happened, so that the scene can start again."""
        return replace(self, fighting=False, scene=max(0, self.scene - 1), boss=0)

    @property
    def stake(self) -> int:
        """The number of people whom this scene's fight saves or loses.

        Ruling: a third of the people hang on the skirmish, and all the rest on the boss.
        """
        everyone = self.invasion.at_stake
        if self.scene == SKIRMISH:
            return everyone // 3
        return max(0, everyone - self.saved - self.lost)

    def settled(self, *, won: bool) -> "Evening":
        """Return the evening with its fight over, and the people at stake saved or lost."""
        saved, lost = (self.stake, 0) if won else (0, self.stake)
        counts = {"saved": self.saved + saved, "lost": self.lost + lost, "owed": self.owed + saved}
        return replace(self, fighting=False, **counts)
