"""Challenges: the party needs so many successes in all, within so many rolls. All our ruling."""

from collections import defaultdict
from functools import lru_cache, reduce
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
    title: Name
    approaches: Approaches
    who: Annotated[tuple[Id, ...], Meta(max_length=limits.PARTY)]
    goal: Annotated[int, Meta(ge=1, le=10**9)] = 1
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

    @property
    def rolled_themselves(self) -> set[str]:
        """The sheets whose own players have made a roll."""
        return {each.sheet for each in self.tries if not each.stood_in}

    def used_by(self, sheet: str) -> list[str]:
        return [each.skill for each in self.tries if each.sheet == sheet]

    def rolls_left(self, sheet: str) -> int:
        return max(0, self.rolls_each - len(self.used_by(sheet))) if sheet in self.who else 0


def plan(challenge: Challenge, sheet: Sheet, held: Conditions, skill: str) -> Plan:
    """Return the pool for a try, which is 2 harder unless the skill is one of the approaches."""
    usual = plan_for(sheet, held, usual_stat(skill), challenge.difficulty, skill)
    if any(each.skill == skill for each in challenge.approaches):
        return usual
    return modified(*usual.usual, [*usual.modifiers, OTHER_SKILL])


Chances = dict[int, float]  # of each number of successes


def _added(one: Chances, other: Chances) -> Chances:
    """Return the chances of each sum of two independent results, less any that are negligible."""
    sums: Chances = defaultdict(float)
    for first, its_chance in one.items():
        for second, chance in other.items():
            sums[first + second] += its_chance * chance
    return {total: chance for total, chance in sums.items() if chance > 1e-7}


@lru_cache(maxsize=256)
def _chances_of_a_try(size: int, difficulty: int) -> Chances:
    """Return the chances of each score for one pool, in which a botch counts as none."""
    die = {1: (11 - difficulty) / 10, 0: (difficulty - 2) / 10, -1: 1 / 10}
    scores: Chances = defaultdict(float)
    for net, chance in reduce(_added, [die] * size, {0: 1.0}).items():
        scores[max(0, net)] += chance
    return scores


def _promise(pool: Plan) -> tuple[int, int]:
    """Return a pool's average net successes, in tenths, and then its size, to break a tie."""
    return pool.size * (10 - pool.difficulty), pool.size


def best_skills(challenge: Challenge, sheet: Sheet, held: Conditions) -> list[str]:
    """Return the approaches and the sheet's skills that it has yet to use, likeliest first."""
    known = dict.fromkeys([*(each.skill for each in challenge.approaches), *sheet.skills])
    known |= dict.fromkeys(["Awareness", "Athletics", "Fast-talk"])  # so that there are enough
    fresh = [skill for skill in known if skill not in challenge.used_by(sheet.id)]
    return sorted(fresh, key=lambda s: _promise(plan(challenge, sheet, held, s)), reverse=True)


def outlook(challenge: Challenge, party: list[tuple[Sheet, Conditions]]) -> Chances:
    """Return the chances of each total of successes, if each takes their best approaches.

    Other skills count only when the approaches run out, so thinking of one is the party's edge.
    """
    total: Chances = {0: 1}
    offered = {each.skill for each in challenge.approaches}
    for sheet, held in party:
        skills = sorted(best_skills(challenge, sheet, held), key=lambda s: s not in offered)
        for skill in skills[: challenge.rolls_each]:
            pool = plan(challenge, sheet, held, skill)
            total = _added(total, _chances_of_a_try(pool.size, pool.difficulty))
    return total


def chance_of(total: Chances, goal: int) -> float:
    return sum(chance for successes, chance in total.items() if successes >= goal)


def goal_for(total: Chances, chance: float) -> int:
    """Return the number of successes whose chance of being reached is nearest to this one."""
    goals = [each for each in total if each] or [1]
    return min(goals, key=lambda goal: abs(chance_of(total, goal) - chance))
