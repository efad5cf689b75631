"""What an invasion is. It holds its own words, so later edits of the tables don't change it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from bot.rules.campaign.challenge import Approaches
from bot.rules.data import Count, Data, DiscordId, Id, Name, Record
from bot.rules.sheets.gear import Item, Weapon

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


Ending = Literal["won", "talked", "lost"]
Prize = Literal["weakness", "ally", "gadget", "people"]
Cost = Literal["people", "aliens"]


class Gadget(Data, frozen=True):
    name: Name
    use: Literal["blast", "cure"]

    @property
    def item(self) -> Item:
        """The gadget as a thing to carry. It weighs nothing, and works once."""
        if self.use == "cure":
            return Item(self.name, heals="6d10")
        return Item(self.name, weapon=Weapon(self.name, "6d10", "thrown"))


class Scene(Data, frozen=True, kw_only=True):
    """A fight, or a challenge with what winning and losing it lead to. A parley is a challenge."""

    kind: Literal["challenge", "parley", "skirmish", "boss"]
    title: Name
    text: Passage
    approaches: Approaches = ()
    won: Annotated[str, Meta(max_length=600)] = ""
    lost: Annotated[str, Meta(max_length=600)] = ""
    prize: Prize | None = None
    cost: Cost | None = None
    gadget: Gadget | None = None

    @property
    def is_fight(self) -> bool:
        return self.kind in ("skirmish", "boss")


# One step of a plot: a scene, or at a fork, two for the party to choose between.
Ways = Annotated[tuple[Scene, ...], Meta(min_length=1, max_length=2)]


class Villains(Data, frozen=True):
    """Who an invasion was by, which is all that its sequel needs."""

    species: Species
    boss: Name
    motive: Prose


class Invasion(Data, frozen=True):
    species: Species
    motive: Prose
    weakness: Weakness
    place: Name
    people: Name  # reads after their number: 120 "wedding guests"
    at_stake: Headcount
    boss: Name  # its title
    plot: Annotated[tuple[Ways, ...], Meta(min_length=1, max_length=5)]
    endings: dict[Ending, Passage] = {}

    @property
    def villains(self) -> Villains:
        return Villains(self.species, self.boss, self.motive)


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


class Member(Data, frozen=True):
    """A character in an evening that the bot runs, and what they have earned in its scenes."""

    sheet: Id
    name: Name
    owner: DiscordId
    away: bool = False  # they sit out the scenes, until they join again
    acted: bool = False
    equipped: bool = False  # the bot has given their player a character or a kit this evening
    saved: Count = 0  # people
    botches: Count = 0
    kills: Count = 0
    kill_tenths: Count = 0


MOST_MEMBERS = 8


class Evening(Record, frozen=True):
    """A channel's invasion, and how far it has been played."""

    kind = "evening"

    id: DiscordId  # its channel or thread
    invasion: Invasion
    danger: Danger
    token: Count = 0  # so that the buttons of the channel's earlier invasions don't apply
    scene: Annotated[int, Meta(ge=0, le=5)] = 0  # the latest to have started, counted from 1
    way: Annotated[int, Meta(ge=0, le=1)] = 0  # which, if that scene was at a fork
    under_way: bool = False  # the channel's fight or challenge is that scene's
    revealed: bool = False  # the weakness
    parleyed: bool = False  # in vain, so that only the fight is left
    boss: Count = 0  # its number in the last scene's fight
    allies: Annotated[int, Meta(ge=0, le=5)] = 0  # who turn up when the last fight begins
    extra_aliens: Annotated[int, Meta(ge=0, le=5)] = 0  # who also turn up then
    saved: Count = 0
    lost: Count = 0
    owed: Count = 0  # people saved here whom no wrap-up has counted yet
    by_bot: bool = False  # it was started by /play, and needs no GM
    members: Annotated[tuple[Member, ...], Meta(max_length=MOST_MEMBERS)] = ()
    sidekick: bool = False

    @property
    def name(self) -> str:
        return ""

    @property
    def owner(self) -> str:
        return ""

    @property
    def users(self) -> set[str]:
        return {each.owner for each in self.members}

    @property
    def sitting_out(self) -> set[str]:
        return {each.owner for each in self.members if each.away}

    def without(self, user: str) -> "Evening":
        return replace(self, members=tuple(each for each in self.members if each.owner != user))

    def part_of(self, user: str) -> dict[str, object]:
        """Return what the evening holds about a user, for their own export."""
        return {"member": self.member(user)}

    def member(self, user: str) -> Member | None:
        return next((each for each in self.members if each.owner == user), None)

    @property
    def current(self) -> Scene:
        """The latest scene to have started."""
        return self.invasion.plot[self.scene - 1][self.way]

    def ways(self, scene: int) -> dict[int, Scene]:
        """Return the ways in which a scene can still be played, by their numbers."""
        ways = enumerate(self.invasion.plot[scene - 1])
        return {way: each for way, each in ways if not (self.parleyed and each.kind == "parley")}

    @property
    def fighting(self) -> bool:
        return self.under_way and self.current.is_fight

    @property
    def over(self) -> bool:
        return self.scene == len(self.invasion.plot) and not self.under_way

    @property
    def bot_is_running(self) -> bool:
        return self.by_bot and not self.over

    def called_off(self) -> "Evening":
        """Return the evening as if its scene had never started, so that it can start again."""
        return replace(self, under_way=False, scene=max(0, self.scene - 1), way=0, boss=0)

    def prize_of(self, scene: Scene) -> Prize | None:
        """Return what a challenge wins. In place of a weakness that is known, people get away."""
        return "people" if scene.prize == "weakness" and self.revealed else scene.prize

    def stake_of(self, scene: Scene) -> int:
        """Return the number of people whom a scene can save or lose.

        Ruling: a tenth hang on a challenge, a third on the skirmish, and all the rest on the boss.
        """
        everyone = self.invasion.at_stake
        left = max(0, everyone - self.saved - self.lost)
        return min(
            left, {"challenge": everyone // 10, "skirmish": everyone // 3}.get(scene.kind, left)
        )

    def settled(self, *, won: bool) -> "Evening":
        """Return the evening with its scene over, and all that follows from winning or losing."""
        scene, after = self.current, replace(self, under_way=False)
        prize, cost = self.prize_of(scene), scene.cost
        if scene.kind == "parley" and not won:
            return replace(
                self.called_off(), parleyed=True, extra_aliens=min(5, self.extra_aliens + 1)
            )
        if scene.kind != "challenge":
            prize, cost = "people", "people"
        stake = self.stake_of(scene)
        match prize if won else cost:
            case "weakness":
                return replace(after, revealed=True)
            case "ally":
                return replace(after, allies=min(5, self.allies + 1))
            case "people" if won:
                owed = self.owed + (0 if self.by_bot else stake)
                return replace(after, saved=self.saved + stake, owed=owed)
            case "people":
                return replace(after, lost=self.lost + stake)
            case "aliens":
                return replace(after, extra_aliens=min(5, self.extra_aliens + 1))
        return after
