"""Correcting the latest attack: a redo with every die kept, and the aim changed."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights, turns
from bot.game.journal.redo import Changed, casts_of, redo
from bot.game.journal.replay import Done, Fixable, Replay, replay_of
from bot.game.visit import Visit
from bot.rules.dice.pool import Range
from bot.rules.fight.attacks import Attacked
from bot.rules.fight.conditions import Bonus, Harder
from bot.rules.fight.engine import Move, Run
from bot.rules.fight.state import Combatant
from bot.rules.refusal import Refusal
from bot.store.journal import Logged

_INSTEAD = "A GM can /undo it, and attack again."


class Correction(Struct, frozen=True):
    """The changes to an attack's aim. None leaves that part as it was."""

    target: str | None = None
    range: Range | None = None
    harder: Harder | None = None
    bonus: Bonus | None = None


class Fixed(Struct, frozen=True):
    before: Attacked
    after: Attacked
    second: turns.Played
    done: Done


async def fix(visit: Visit, correction: Correction) -> Fixed:
    """Replay the latest attack with the same dice and the corrected aim."""
    fight = await fights.current(visit)
    entry = await _latest_attack(visit)
    replay = replay_of(entry)
    fixable, intent = replay.fixable, replay.intent
    assert fixable and isinstance(intent, Move | Run)
    attacker = fight.combatants.get(int(fixable.turn.partition(".")[0]))
    if not visit.gm:
        _check_player(visit, attacker, fixable, correction)
    targets = turns.targets_named(fight, correction.target) if correction.target else None
    changes = {"targets": targets} | {
        part: getattr(correction, part) for part in ("range", "harder", "bonus")
    }
    before = fixable.attack.aim
    after = replace(before, **{part: new for part, new in changes.items() if new is not None})
    if after == before:
        raise Refusal("That is how it was already. Give a new target, range, harder or bonus.")
    # The log has only words, so the attack as it was is played again too, and then dropped.
    was, _, _ = await _play_again(visit, entry, replay)
    visit.start_over()
    corrected = intent.corrected | {fixable.turn: replace(fixable.attack, aim=after)}
    fixable = replace(fixable, retargeted=fixable.retargeted or not visit.gm)
    replay = replace(replay, intent=replace(intent, corrected=corrected), fixable=fixable)
    now, second, done = await _play_again(visit, entry, replay)
    _need_a_difference(was, now)
    visit.dice.log.pools.clear()  # /stats has counted this pool
    return Fixed(was, now, second, done)


async def _play_again(
    visit: Visit, entry: Logged, replay: Replay
) -> tuple[Attacked, turns.Played, Done]:
    """Redo the entry with all its dice. Returns the fixable attack, and all that was played."""
    with suppress(Changed):
        played, done = await redo(visit, entry, casts_of(entry) + replay.spare, replay)
        assert isinstance(played, turns.Played) and replay.fixable
        for event in played.events:
            if isinstance(event, Attacked) and event.turn == replay.fixable.turn:
                return event, played, done
    raise Refusal(f"Too late: what that attack used has been changed since. {_INSTEAD}")


def _need_a_difference(was: Attacked, now: Attacked) -> None:
    whose = f"{was.attacker.name}'s {was.weapon.name}"
    if was.aim.range != now.aim.range and not was.weapon.ranged:
        raise Refusal(f"The latest attack is {whose}, to which range makes no difference.")
    if (was.targets, was.pool) == (now.targets, now.pool):
        raise Refusal(
            f"That changes nothing: {whose} would roll the same dice at {was.plan.difficulty}."
        )


async def _latest_attack(visit: Visit) -> Logged:
    action = await visit.journal.last_action(visit.caller.channel)
    standing = await visit.journal.standing_since(action, "$.fixable") if action else []
    if not standing:
        raise Refusal(
            "/fix is for an attack, until the next action is taken. It can't correct a /hit. "
            f"{_INSTEAD}"
        )
    return standing[-1]


def _check_player(
    visit: Visit, attacker: Combatant | None, fixable: Fixable, correction: Correction
) -> None:
    """Refuse a player anything but one change of target, for an attack of their own."""
    # A character's attack is an aside only when the bot made it under mind control.
    theirs = attacker and (attacker.automatic or not fixable.attack.aside)
    if not (attacker and theirs and attacker.owner == visit.user):
        raise Refusal(f"Only a GM or the attacker's player can correct it. {visit.who_is_a_gm}")
    if correction != Correction(correction.target):
        raise Refusal("You may change only the target. A GM can change the rest.")
    if fixable.retargeted:
        raise Refusal("You may change the target only once. A GM can change it again.")
