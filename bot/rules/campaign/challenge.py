"""Challenges: the party needs so many successes in all, within so many rolls. All our ruling."""

from statistics import NormalDist
from typing import Annotated

from msgspec import Meta

from bot.rules import limits
from bot.rules.data import Count, Data, DiscordId, Id, Name, Record
from bot.rules.dice.pool import STANDARD_DIFFICULTY, Difficulty
from bot.rules.fight.conditions import Conditions
from bot.rules.fight.modifiers import Modifier, Plan, modified, plan_for
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import usual_stat

OTHER_SKILL = Modifier("another skill", harder=2)
MOST_APPROACHES = 3


class Approach(Data, frozen=True):
    skill: Name
    how: Annotated[str, Meta(max_length=limits.NAME)] = ""


Approaches = Annotated[tuple[Approach, ...], Meta(max_length=MOST_APPROACHES)]


class Try(Data, frozen=True):
    sheet: Id
    skill: Name
    successes: Count  # net, and never less than none
    botch: Count = 0  # by how many the 1s outnumbered the successes
    stood_in: bool = False  # the bot rolled it, for a player who was silent


class Challenge(Record, frozen=True, kw_only=True):
    """A channel's challenge, with the rolls that have been made so far."""

    kind = "challenge"

    id: DiscordId  # its channel or thread
    token: int  # the interaction that opened it
    title: str
    approaches: Approaches
    who: tuple[Id, ...]
    goal: int = 1
    difficulty: Difficulty = STANDARD_DIFFICULTY
    tries: tuple[Try, ...] = ()
    is_scene: bool = False  # of the channel's invasion

    @property
    def name(self) -> str:
        return ""

    @property
    def owner(self) -> str:
        return ""

    @property
    def rolls_each(self) -> int:
        """How many rolls each has: more in a small party, so one bad roll doesn't settle it."""
        return {1: 3, 2: 2, 3: 2}.get(len(self.who), 1)

    @property
    def successes(self) -> int:
        return sum(each.successes for each in self.tries)

    @property
    def won(self) -> bool:
        return self.successes >= self.goal

    def used_by(self, sheet: str) -> list[str]:
        return [each.skill for each in self.tries if each.sheet == sheet]

    def rolls_left(self, sheet: str) -> int:
        return self.rolls_each - len(self.used_by(sheet)) if sheet in self.who else 0


def plan(challenge: Challenge, sheet: Sheet, held: Conditions, skill: str) -> Plan:
    """Return the pool for a try, which is 2 harder unless the skill is one of the approaches."""
    usual = plan_for(sheet, held, usual_stat(skill), challenge.difficulty, skill)
    if any(each.skill == skill for each in challenge.approaches):
        return usual
    return modified(*usual.usual, [*usual.modifiers, OTHER_SKILL])


def _net_successes(pool: Plan) -> NormalDist:
    """Return roughly how a pool falls: each die adds a success, nothing, or on a 1 takes one."""
    adds, takes = (11 - pool.difficulty) / 10, 1 / 10
    mean = adds - takes
    return NormalDist(pool.size * mean, (pool.size * (adds + takes - mean**2)) ** 0.5)


def best_skills(challenge: Challenge, sheet: Sheet, held: Conditions) -> list[str]:
    """Return the approaches and the sheet's skills that it has yet to use, likeliest first."""
    known = dict.fromkeys([*(each.skill for each in challenge.approaches), *sheet.skills])
    known |= dict.fromkeys(["Awareness", "Athletics", "Fast-talk"])  # so that there are enough
    fresh = [skill for skill in known if skill not in challenge.used_by(sheet.id)]
    return sorted(fresh, key=lambda s: -_net_successes(plan(challenge, sheet, held, s)).mean)


def outlook(challenge: Challenge, party: list[tuple[Sheet, Conditions]]) -> NormalDist:
    """Return roughly how the party's successes will add up, if each takes their best approaches.

    Other skills count only when the approaches run out, so thinking of one is the party's edge.
    """
    total = NormalDist(0, 0.01)  # not quite certain, even with no dice
    offered = {each.skill for each in challenge.approaches}
    for sheet, held in party:
        skills = sorted(best_skills(challenge, sheet, held), key=lambda s: s not in offered)
        for skill in skills[: challenge.rolls_each]:
            total += _net_successes(plan(challenge, sheet, held, skill))
    return total


def goal_for(total: NormalDist, chance: float) -> int:
    """Return the number of successes that is reached with about this chance."""
    return max(1, round(total.inv_cdf(1 - chance) + 0.5))


def chance_of(total: NormalDist, goal: int) -> float:
    return 1 - total.cdf(goal - 0.5)
