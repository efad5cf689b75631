"""Tuning a group of aliens to a party, by fighting it over and over.

The aliens' HP decides how long a fight is, and their damage decides who wins. So a few small
batches of fights settle the HP. Further batches add up for as long as the group looks right, and
the damage is corrected as soon as it doesn't.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from math import exp, log, sqrt
from random import Random
from statistics import fmean, median
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.odds.forecast import play_out
from bot.rules import limits
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.source import Dice, FairDice
from bot.rules.fight import countdown
from bot.rules.fight.attacks import Attacked
from bot.rules.fight.engine import act
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Countdown
from bot.rules.invasion.groups import Role, Squad, toughened
from bot.rules.invasion.invasion import Danger
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Alien, Sheet, Spawn

ACTIONS_EACH = 8  # the most that the median fight takes, both sides', for each of the party
SECONDS = 10
_ROUGH = (8, 12, 16)  # fights in each of the first batches
_BATCH, _BATCHES = 20, 50  # the fights in each later batch, and the most batches
_ENOUGH = 120  # fights of the one group, before its odds are given out
_SURE = 1.5  # standard errors by which its results must then be inside the band


class Band(Struct, frozen=True):
    """The results that a fight of one level of danger should have."""

    wins: tuple[float, float]
    loses: tuple[float, float]  # of the party's HP
    aim: float  # the wins to tune to
    usual_loss: float  # in fights that are won about that often


BANDS: dict[Danger, Band] = {
    "easy": Band(wins=(0.97, 1), loses=(1 / 10, 1 / 3), aim=1, usual_loss=0.17),
    "fair": Band(wins=(0.78, 0.96), loses=(0, 1), aim=0.885, usual_loss=0.55),
    "deadly": Band(wins=(0.42, 0.72), loses=(0, 1), aim=0.57, usual_loss=0.78),
}


class FightResult(NamedTuple):
    """How one simulated fight ended."""

    won: bool
    loss: float  # the share of its HP that the party lost
    actions: int


class Trial(Struct, frozen=True):
    """The results of all the simulated fights against one group."""

    fights: int
    wins: float
    loses: float
    actions: float  # the median

    @classmethod
    def of(cls, results: list[FightResult]) -> "Trial":
        wins, losses, lengths = zip(*results, strict=True)
        return cls(len(results), fmean(wins), fmean(losses), median(lengths))

    def fits(self, band: Band, party: int, margin: float = 0) -> bool:
        """Whether the wins and HP lost are in the band, and the fights short enough for the party.

        Each must be inside its limits by `margin` standard errors, or may be outside by as many
        if that is negative.
        """
        error = margin / sqrt(self.fights)  # for each unit of spread from fight to fight
        (fewest, most), (least, worst) = band.wins, band.loses
        return (
            fewest + error * _spread(fewest) <= self.wins <= most - error * _spread(most)
            and least * (1 + error) <= self.loses
            and (worst == 1 or self.loses <= worst * (1 - error))
            and self.actions <= ACTIONS_EACH * party * (1 - error / 3)
        )


def _spread(chance: float) -> float:
    """Return the standard deviation of one fight that is won with this chance."""
    return sqrt(chance * (1 - chance))


class Brief(Struct, frozen=True):
    """The encounter that is wanted, and the party that it is for."""

    party: list[Sheet]  # with its allies
    rules: HouseRules
    danger: Danger
    alien: Alien
    count: int | None = None
    boss: Alien | None = None


class Encounter(Struct, frozen=True):
    squads: list[Squad]
    trial: Trial
    fits: bool


def line_up(dice: Dice, party: list[Sheet], squads: list[Squad], rules: HouseRules) -> Fight:
    """Return a new fight between the party and copies of the squads' aliens."""
    fight = Fight(Countdown("0", "", tick=1), [], [], rules)
    spawns = [Spawn(**asdict(each.alien)) for each in squads for _ in range(each.count)]
    copies = [replace(each, id=f"x.{number}") for number, each in enumerate(spawns)]
    for sheet in (*copies, *party):
        countdown.enlist(
            fight, sheet.name, owner="", shown=countdown.roll_count(dice), sheet=sheet, horde=0
        )
    return fight


class _OutOfTime(Exception):
    pass


def try_out(
    dice: Dice, brief: Brief, squads: list[Squad], fights: int, deadline: float
) -> Iterator[FightResult]:
    """Play a batch of fights and yield how each ended. Raise _OutOfTime at the deadline."""
    start = line_up(dice, brief.party, squads, brief.rules)
    everyone, sheets = list(start.combatants.values()), list(start.sheets.values())
    hp = sum(each.hp for each in brief.party)
    for _ in range(fights):
        counts = dice.roll(len(everyone), 10)
        fresh = [replace(each, due_at=at) for each, at in zip(everyone, counts, strict=True)]
        fight = Fight(start.countdown, fresh, sheets, brief.rules)
        actions = play_out(dice, fight, deadline, 4 * ACTIONS_EACH * len(everyone))
        if actions is None:
            raise _OutOfTime
        left = sum(fight.sheets[each.id].hp for each in brief.party)
        yield FightResult(fight.winner() == "party", 1 - left / hp, actions)


def _punch(dice: Dice, brief: Brief) -> float:
    """Return the damage of one of the party's actions, on average."""
    dummy = replace(brief.alien, hp=limits.HP, max_hp=limits.HP, hide=0, gear=(), conditions=())
    wounds = []
    for sheet in brief.party * -(-24 // len(brief.party)):
        fight = line_up(dice, [sheet], [Squad(dummy, 1)], brief.rules)
        done = act(dice, fight, fight.combatants[2])[0]
        wounds.append(
            sum(each.wound for each in done.injuries) if isinstance(done, Attacked) else 0
        )
    return max(1, fmean(wounds))


def _roles(brief: Brief, punch: float) -> list[Role]:
    """Choose the kinds and numbers of aliens.

    Ruling: a sturdier party meets more aliens, and not just bigger dice.
    """
    size, alien = len(brief.party), replace(brief.alien, hide=min(brief.alien.hide, int(punch / 4)))
    if brief.boss:
        boss = Role(replace(brief.boss, hide=max(1, round(punch / 6))), 1, 1.5 * size + 1, 1.6)
        return [boss, Role(alien, size - 1)] if size > 1 else [boss]
    sturdy = fmean(each.hp for each in brief.party) / 100
    each = min(2, (0.75 if brief.danger == "easy" else 1) + sturdy / 3)
    return [Role(alien, brief.count or max(1, round(size * each)))]


class _Tuner:
    """The aliens' HP and damage so far, which each batch of fights corrects."""

    def __init__(self, brief: Brief, seed: int) -> None:
        self.brief, self.band, self.size = brief, BANDS[brief.danger], len(brief.party)
        self.dice, self.deadline = FairDice(Random(seed).randbytes), time.monotonic() + SECONDS
        punch = _punch(self.dice, brief)
        self.roles, self.tricks = _roles(brief, punch), True
        self.hp = 2.4 * self.size * punch / sum(role.count * role.hp for role in self.roles)
        self.damage = self.band.usual_loss * fmean(each.hp for each in brief.party) / 3 + 2
        self.results: defaultdict[bytes, list[FightResult]] = defaultdict(list)  # by group
        self.evidence = 10.0  # how many fights the figures so far are worth

    def batch(self, fights: int) -> Encounter:
        """Play more fights against the group as it now is, and return it with all its results."""
        squads = [
            Squad(
                toughened(r.alien, self.hp * r.hp, self.damage * r.damage, tricks=self.tricks),
                r.count,
            )
            for r in self.roles
        ]
        results = self.results[msgspec.json.encode(squads)]
        results += try_out(self.dice, self.brief, squads, fights, self.deadline)
        trial = Trial.of(results)
        return Encounter(squads, trial, trial.fits(self.band, self.size))

    def roughly(self, trial: Trial) -> None:
        """Correct the HP by the fights' length, and the damage by the party's losses."""
        longer = _within(0.85 * ACTIONS_EACH * self.size / trial.actions, 1.5)
        self.hp *= longer
        self.damage *= _within(self.band.usual_loss / max(trial.loses, 0.01), 2.5) ** 0.8 / longer

    def finely(self, trial: Trial) -> None:
        """Correct the damage towards the band, and cut the HP if need be.

        The more fights have led to these figures, the less one trial moves them.
        """
        trust = trial.fights / (trial.fights + self.evidence)
        self.evidence = (self.evidence + trial.fights) / 2
        if self.brief.danger == "easy":
            too_risky = trial.wins < 0.985
            step = log((0.125 if too_risky else 0.16) / max(trial.loses, 0.01)) * 0.8
            if too_risky and self.tricks:
                self.tricks, step = False, 0  # one failed save can lose a small party the fight
            elif too_risky:
                self.hp *= 0.85
        else:
            wins = (trial.wins * trial.fights + 0.5) / (trial.fights + 1)
            # The larger the party, the less its luck varies, so the more a change of damage tells.
            step = (_logit(wins) - _logit(self.band.aim)) / (2.2 * self.size**0.55)
        self.damage *= _within(exp(step * trust), 2)
        if trial.actions > 0.93 * ACTIONS_EACH * self.size:
            self.hp, self.damage = self.hp * 0.87, self.damage * 1.1
        if self.damage < 1:
            self.hp, self.tricks = self.hp * 0.7, False


def _logit(share: float) -> float:
    return log(share / (1 - share))


def _within(factor: float, most: float) -> float:
    """Clamp a factor between 1/most and most."""
    return min(max(factor, 1 / most), most)


def build(brief: Brief, seed: int) -> Encounter:
    """Tune an encounter to the brief.

    If no group is sure to fit, return the most tried one that seems to, or else the last tried.
    """
    tuner = _Tuner(brief, seed)
    tried: list[Encounter] = []
    with suppress(_OutOfTime):
        for fights in _ROUGH:
            tuner.roughly(tuner.batch(fights).trial)
        for _ in range(_BATCHES):
            tried.append(tuner.batch(_BATCH))
            trial = tried[-1].trial
            if trial.fights >= _ENOUGH and trial.fits(tuner.band, tuner.size, margin=_SURE):
                return tried[-1]
            # The more fights there have been, the better the group must look to go on with it.
            margin = min(_SURE, trial.fights / 60 - 0.5)
            if not trial.fits(tuner.band, tuner.size, margin):
                tuner.finely(trial)
    if not tried:
        raise Refusal(f"That is too large a fight to tune in {SECONDS} s. Try fewer aliens.")
    fitting = [each for each in reversed(tried) if each.fits]
    return max(fitting, key=lambda each: each.trial.fights, default=tried[-1])
