"""What was asked for, kept in the journal so that it can be played again."""

import msgspec
from msgspec import Struct

from bot.game.journal.recorded_dice import Cast
from bot.rules.data import Data
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.attacks import Attack
from bot.rules.fight.engine import Move, Run
from bot.rules.sheets.gear import Location, Weapon
from bot.store.journal import Logged
from bot.store.rows import Row


class RollIntent(Data, frozen=True, tag="roll"):
    text: str
    difficulty: int | None = None
    sheet: str | None = None
    macros: dict[str, str] = {}  # as they were, so that editing one can't improve a reroll
    secret: bool = False
    check: int | None = None  # the entry that called for it
    untrained: tuple[str, ...] = ()  # invented skills that the sheet may lack


class Opposition(Data, frozen=True):
    name: str
    faces: list[int]
    difficulty: int


class CheckIntent(Data, frozen=True, tag="check"):
    roll: RollIntent  # for each of them
    who: tuple[str, ...]
    against: Opposition | None = None


class TryIntent(Data, frozen=True, tag="try"):
    """Rolls in a challenge, each as a sheet's id and a skill."""

    token: int
    picks: tuple[tuple[str, str], ...]
    stood_in: bool = False


class AidIntent(Data, frozen=True, tag="aid"):
    """First aid outside a fight."""

    medic: str
    patient: str
    kit: str = ""


class HitIntent(Data, frozen=True, tag="hit"):
    weapon: Weapon | None
    successes: int
    location: Location | None
    armor: int | None
    secret: bool
    shots: int = 1
    targets: tuple[str, ...] = ()


class ExpIntent(Data, frozen=True, tag="exp"):
    alien: ExpAlien


Intent = RollIntent | CheckIntent | TryIntent | AidIntent | HitIntent | ExpIntent | Move | Run


class Fixable(Data, frozen=True):
    """The attack that /fix would correct."""

    turn: str
    attack: Attack
    retargeted: bool = False  # by its player, who may do that once


class Replay(Data, frozen=True):
    """What an entry keeps so that it can be played again: who asked, and for what."""

    by: str
    intent: Intent | None = None
    # For each player whose roll this is, the steps whose dice Dumb Luck may reroll.
    offers: dict[str, list[str]] = {}
    # After a redo: the entries that this one replaced, newest first, and who has spent their Luck.
    replaces: list[int] = []
    spent: list[str] = []
    spare: list[Cast] = []  # dice that a redo kept but had no use for, in case the next one has
    fixable: Fixable | None = None
    # When the bot played on after some other change, such as a spawn: the records just before.
    start: list[Row] = []


def replay_of(entry: Logged) -> Replay:
    return msgspec.json.decode(entry.replay or '{"by": ""}', type=Replay)


class Done(Struct, frozen=True):
    """What a handler did besides staging records, which its journal entry needs to know."""

    replay: Replay | None = None
    action: bool = False  # it spent a turn
    tracker: bool = False  # show the tracker, even if it hasn't changed
    arranged: bool = False  # it only rearranged the fight, so the fight's starter may undo it
    undoes: tuple[Logged, ...] = ()  # newest first
    replaces: Logged | None = None
    reveals: int | None = None  # an entry that is no longer secret
    answers: int | None = None  # an entry whose question is now settled


NOTHING_MORE = Done()
ARRANGED = Done(tracker=True, arranged=True)
