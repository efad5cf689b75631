"""The one way that a fight moves on. Taps, commands, orders, redos and forecasts all come here."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.data import Data
from bot.rules.dice.source import Dice
from bot.rules.fight import afflicting, tactics
from bot.rules.fight.actions import Action, Pass, Stunt, Treat
from bot.rules.fight.afflicting import Ticked
from bot.rules.fight.attacks import Attack, Attacked
from bot.rules.fight.countdown import end_turn, settle
from bot.rules.fight.damage import Injury
from bot.rules.fight.fight import Acted, Fight
from bot.rules.fight.state import Combatant
from bot.rules.refusal import Refusal

MOST_IN_ONE_RUN = 100
_EVENTS = 3 * MOST_IN_ONE_RUN  # in a run, when conditions are ticking too

Event = Acted | Ticked | tactics.Lapsed


class Move(Data, frozen=True, tag="move"):
    """One combatant's action. With none given, the bot chooses it."""

    number: int
    action: Action | None = None
    corrected: dict[str, Attack] = {}  # by turn: what /fix has put in place of an attack


class Run(Data, frozen=True, tag="run"):
    """A request to play automatic combatants as they come due, until a person is up."""

    owner: str | None  # None runs anyone's
    most: int = MOST_IN_ONE_RUN
    corrected: dict[str, Attack] = {}


GO_ON = Run(None, most=0)  # plays only those who need no tap, such as anyone with standing orders


def play(dice: Dice, fight: Fight, intent: Move | Run) -> list[Event]:
    """Play a move or a run, and go on until somebody has to decide."""
    dice, first_tick = _CountedDice(dice), fight.tick
    run = intent if isinstance(intent, Run) else GO_ON
    played = _move(dice, fight, intent) if isinstance(intent, Move) else []
    events, actions = list(played), 0
    # After a player's failed save, the next action would close their Dumb Luck.
    while actions < MOST_IN_ONE_RUN and not (failed_saves(fight, played) or fight.winner()):
        actor = _next_actor(fight, run if actions < run.most else None, first_tick)
        if actor is None or dice.running_low or len(events) > _EVENTS:
            break
        if lapsed := tactics.lapse(fight, actor):
            events.append(lapsed)
            continue
        played = act(dice, fight, actor, None, intent.corrected.get(actor.turn))
        events, actions = events + played, actions + 1
        if not (fight.acts_alone(actor) or fight.has_foes(actor)):
            break
    return events


def _next_actor(fight: Fight, run: Run | None, first_tick: int) -> Combatant | None:
    """Return the combatant whom the bot plays next, if any.

    On a later tick, aliens that are only being run let the players go first.
    """
    due = fight.due()
    if alone := next(filter(fight.acts_alone, due), None):
        return alone
    ours = [each for each in due if run and each.automatic and run.owner in (None, each.owner)]
    return ours[0] if ours and (fight.tick == first_tick or len(ours) == len(due)) else None


def act(
    dice: Dice,
    fight: Fight,
    combatant: Combatant,
    action: Action | None = None,
    correction: Attack | None = None,
) -> list[Event]:
    """Take a combatant's turn, count down to whoever is up next, and return all that happened."""
    acted, count = take_turn(_TurnDice(dice, combatant), fight, combatant, action, correction)
    return [replace(acted, count=count), *settle(dice, fight)]


def take_turn(
    dice: Dice,
    fight: Fight,
    combatant: Combatant,
    action: Action | None = None,
    correction: Attack | None = None,
) -> tuple[Acted, int]:
    """Play one action by someone who is due, and return its result and their new count.

    With no `action`, the bot chooses one. A `correction` from /fix is played in its place.
    """
    if action is None:
        action = tactics.choose_action(dice, fight, combatant)
    elif (binding := fight.binding(combatant)) and fight.full_sheet(combatant):
        _check_struggle(combatant, binding.name, action)
    afflicting.spend(fight, combatant.number, "action")
    acted = (correction or action).perform(dice, fight, fight.combatants[combatant.number])
    if correction and isinstance(action, Attack) and not correction.aside:
        # The corrected range was for that one attack, and not for those that repeat it.
        aim = fight.combatants[combatant.number].aim
        fight.update(combatant.number, aim=aim and replace(aim, range=action.aim.range))
    return acted, end_turn(dice, fight, combatant, quick=acted.quick)


def _move(dice: Dice, fight: Fight, move: Move) -> list[Event]:
    """Play a move, or refuse it if the turn is over. A heckle alone needs no turn."""
    combatant, action = fight.combatants.get(move.number), move.action
    if combatant and isinstance(action, Stunt) and action.heckle:
        return [action.perform(_TurnDice(dice, combatant), fight, combatant), *settle(dice, fight)]
    if not (combatant and combatant.due_at == fight.tick and fight.is_standing(move.number)):
        raise Refusal("That turn is over, so nothing changed.")
    return act(dice, fight, combatant, action, move.corrected.get(combatant.turn))


def _check_struggle(combatant: Combatant, condition: str, action: Action) -> None:
    if action not in (Pass(), Treat(combatant.number, condition)):
        raise Refusal(f"{combatant.name} is {condition}, and can only try to break free.")


class _TurnDice:
    """Dice that add the turn to each label, so that a redo gives each die back to its owner."""

    def __init__(self, dice: Dice, combatant: Combatant) -> None:
        self._roll, self._turn = dice.roll, f" @{combatant.turn}"

    def roll(self, count: int, sides: int, why: str = "") -> list[int]:
        return self._roll(count, sides, why + self._turn)


class _CountedDice:
    def __init__(self, dice: Dice) -> None:
        self._roll, self._faces, self._throws = dice.roll, 0, 0

    def roll(self, count: int, sides: int, why: str = "") -> list[int]:
        self._faces, self._throws = self._faces + count, self._throws + 1
        return self._roll(count, sides, why)

    @property
    def running_low(self) -> bool:
        """Whether to end a run: well short of the limits, so that its last action isn't refused."""
        return 3 * self._faces > limits.FACES or 2 * self._throws > limits.THROWS


def failed_saves(fight: Fight, events: list[Event]) -> list[Injury]:
    """Return the injuries in which a combatant whose player is there failed a save."""
    injuries = (i for event in events if isinstance(event, Attacked) for i in event.injuries)
    holders = ((i, fight.holder(i.after)) for i in injuries if i.failed_save and i.after)
    return [
        injury for injury, holder in holders if holder and not (holder.automatic or holder.stood_in)
    ]
