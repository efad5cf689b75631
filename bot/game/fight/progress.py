"""Moving a fight on after any change: the countdown, standing orders, and whom to ping."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights, orders, turns
from bot.game.journal.replay import Done
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.fight.afflicting import Harmed
from bot.rules.fight.countdown import settle
from bot.rules.fight.engine import GO_ON, Event
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant, Countdown

_AN_EVENING = 6 * 3_600
_STAMPS_A_SECOND = 1_000 << 22  # as with Discord's ids


class Progress(Struct, frozen=True):
    """How a fight has moved on when an interaction is over."""

    fight: Fight
    events: list[Event]
    newly_up: list[str]  # users
    by_post: bool
    done: Done


async def move_on(visit: Visit, done: Done) -> Progress | None:
    """If the fight here has changed, count down and play on until somebody has to decide."""
    if not done.undoes:
        await fights.end_conditions_of_the_fallen(visit)
    fight = await fights.load(visit) if done.tracker or await _is_touched(visit) else None
    if fight is None:
        return None
    before = await fights.load(visit, records=visit.records.as_committed())
    if before and before.countdown.started != fight.countdown.started:
        before = None  # an import has replaced it
    # Undo makes the old tracker's buttons stale, even if a new one looks the same.
    wound_back = done.undoes and visit.records.staged_keys(Countdown, Combatant)
    if not (done.tracker or wound_back) and before and _on_show(before) == _on_show(fight):
        return None
    events: list[Event] = []
    if not done.undoes:
        events += *orders.welcome_back(visit, fight), *settle(visit.dice, fight)
    if events or not (done.undoes or done.action):
        await fights.save(visit, fight)
    if any(isinstance(event, Harmed) for event in events):
        done = replace(done, arranged=False)  # HP has changed too
    if _sets_the_bot_off(visit, before, fight, done):
        played = await _play_on(visit, fight, done)
        events, done = events + played.events, played.done
    quiet = bool(before and before.tick) and await orders.silence(visit) >= orders.QUIET
    age = (visit.stamp - fight.countdown.started) // _STAMPS_A_SECOND
    players = {each.owner for each in fight.combatants.values() if not each.automatic}
    # With no GM to step in, Nudge is the way past a silent player, so it is always at hand.
    by_post = quiet or age > _AN_EVENING or (fight.by_bot and len(players) > 1)
    to_ping = _to_ping(visit, before, fight, done)
    if quiet and fight.winner() and not (before and before.winner()):
        # By post, the others wouldn't otherwise know that it is over.
        to_ping = sorted({fight.starter, *players} - {visit.user, ""})
    return Progress(fight, events, to_ping, by_post, done)


async def _is_touched(visit: Visit) -> bool:
    """Whether any staged change may concern this channel's fight.

    This is far quicker than loading the fight, which a change to an onlooker's sheet needn't do.
    """
    if visit.records.staged_keys(Countdown, Combatant):
        return True
    sheets = visit.records.staged_keys(*fights.FIGHTERS)
    if not (sheets and await visit.records.get(Countdown, visit.caller.channel)):
        return False
    combatants = await fights.stored_combatants(visit.records, visit.caller.channel)
    return any(each.sheet in sheets for each in combatants)


def _newly_due(before: Fight | None, fight: Fight, *, alone: bool) -> list[str]:
    """Return the owners of turns that have just come due, of those who act `alone` or don't."""
    already = _turns(before, alone=alone)
    return [owner for turn, owner in _turns(fight, alone=alone).items() if turn not in already]


def _sets_the_bot_off(visit: Visit, before: Fight | None, fight: Fight, done: Done) -> bool:
    """Whether the bot should now play those who act alone. Otherwise they wait for Go on."""
    if done.undoes or before is None:
        return False  # a fight that is put back, imported or moved stays just as it was
    if done.replay:
        return False  # an entry has one intent. If that was an action, the engine has played on
    if not _newly_due(before, fight, alone=True):
        return False  # they may be waiting for a player's Dumb Luck
    return sum(len(row.body) for row in visit.records.staged_rows()) <= limits.FIGHT_BYTES


def _to_ping(visit: Visit, before: Fight | None, fight: Fight, done: Done) -> list[str]:
    users = _newly_due(before, fight, alone=False)
    if _turns(fight, alone=True):
        stalled = _newly_due(before, fight, alone=True)
        # Whoever has failed a save is the one to decide. Failing that, anyone may tap Go on.
        waiting = [user for user in done.replay.offers if user != visit.user] if done.replay else []
        users += waiting or (
            [] if done.action else [user for user in stalled if user != visit.user]
        )
    return list(filter(None, dict.fromkeys(users)))


async def _play_on(visit: Visit, fight: Fight, done: Done) -> turns.Played:
    """Play those who act alone, keeping the records as they were beforehand for a redo."""
    start = visit.records.staged_rows()
    played = await turns.perform(visit, fight, GO_ON, visit.user)
    if played.done.action and played.done.replay:
        replay = replace(played.done.replay, start=start)
        done = replace(done, replay=replay, action=True, arranged=False)
    return turns.Played(played.events, done)


def _turns(fight: Fight | None, *, alone: bool) -> dict[str, str]:
    """Return the owner of each waiting turn. Once a side has won, nobody is kept waiting."""
    if fight is None or fight.winner():
        return {}
    return {each.turn: each.owner for each in fight.due() if fight.acts_alone(each) == alone}


def _on_show(fight: Fight) -> object:
    """Return all of a fight that its tracker depends on, to compare."""
    sheets = [(s.id, s.hp, s.max_hp, s.dead, s.conditions, s.gear) for s in fight.sheets.values()]
    return fight.countdown, fight.combatants, sheets
