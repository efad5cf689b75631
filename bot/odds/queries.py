"""What may be asked of the odds, and what comes back."""

from msgspec import Struct

from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.notation.terms import Roll
from bot.rules.fight.conditions import Conditions
from bot.rules.fight.modifiers import Plan
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.sheets.gear import Location, Weapon
from bot.rules.sheets.sheet import Sheet

Chances = dict[int, float]


class AttackQuery(Struct, frozen=True):
    weapon: Weapon
    shots: int
    armor: int | None
    target: Sheet | None
    hidden_target: str  # one whose sheet the asker may not see
    rules: HouseRules
    held: Conditions = ()  # by the target
    location: Location | None = None
    typical: bool = False  # the target is ready-made, and has its average HP


class OddsQuery(Struct, frozen=True):
    roll: Roll
    attack: AttackQuery | None
    plan: Plan | None = None  # if anything modified the roll
    secret: bool = False


class PoolOdds(Struct, frozen=True):
    success: float
    failure: float
    botch: float
    net: Chances


class SumOdds(Struct, frozen=True):
    mean: float
    deviation: float
    usual: tuple[int, int]  # holds at least the middle 90%
    bars: Chances  # by the lowest total in each
    step: int


class AttackOdds(Struct, frozen=True):
    hit: float
    through: float
    drop: float | None
    afflict: float | None  # to fail the save against its condition, without being dropped
    mean: float  # a miss counts as 0
    wound: SumOdds | None  # given that it gets through


class Odds(Struct, frozen=True):
    pool: PoolOdds | None = None
    sum: SumOdds | None = None
    attack: AttackOdds | None = None
    target: float | None = None  # the chance that the total meets the roll's target


class Scenario(Struct, frozen=True):
    """A copy of a fight, for a forecast to start from."""

    countdown: Countdown
    combatants: list[Combatant]
    sheets: list[Sheet]
    rules: HouseRules
    left_out: int  # plain names
