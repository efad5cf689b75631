"""Whose turn it is, and spending it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights, initiative
from bot.game.fight.hits import offer_saves
from bot.game.journal.replay import NOTHING_MORE, Done, Fixable, Replay
from bot.game.sheets import playing
from bot.game.visit import Visit
from bot.rules.dice.pool import Range
from bot.rules.fight import deeds, engine, tactics
from bot.rules.fight.actions import (
    Action,
    FirstAid,
    Hand,
    Improvised,
    Pass,
    Passed,
    Stunt,
    can_heckle,
    stunt_skills,
    stunt_targets,
)
from bot.rules.fight.afflicting import Harmed
from bot.rules.fight.attacks import Attack, Attacked
from bot.rules.fight.conditions import Bonus, Harder
from bot.rules.fight.engine import GO_ON, Event, Move, Run
from bot.rules.fight.fight import Acted, Fight
from bot.rules.fight.state import Aim, Combatant
from bot.rules.reading.held import held_weapon
from bot.rules.reading.name_lists import read_names
from bot.rules.refusal import Refusal, agreed
from bot.rules.sheets.gear import Location
from bot.rules.sheets.sheet import Alien, Character, Sheet


class Turn(Struct, frozen=True, array_like=True):
    """One turn of one combatant. A button holds this, so a second or late press does nothing."""

    number: int
    actions: int


class Played(Struct, frozen=True):
    events: list[Event]
    done: Done = NOTHING_MORE
    passed_by: str = ""  # the name of a user who ended a turn that wasn't theirs

    @property
    def chosen(self) -> bool:
        """Whether a person chose the first action."""
        return not (self.done.replay and isinstance(self.done.replay.intent, Run))


class Up(Struct, frozen=True):
    """Someone who is due or may heckle, and for whom the user may act."""

    fight: Fight
    combatant: Combatant

    @property
    def turn(self) -> Turn:
        return turn_of(self.combatant)


class TypedAim(Struct, frozen=True):
    target: str
    weapon: str | None = None
    range: Range | None = None
    burst: bool | None = None
    harder: Harder = 0
    bonus: Bonus = 0
    location: Location | None = None


def turn_of(combatant: Combatant) -> Turn:
    return Turn(combatant.number, combatant.actions)


def who_is_up(fight: Fight) -> str:
    """Return a sentence that says who is up, or why nobody is."""
    names = [each.name for each in fight.due()]
    if not fight.tick:
        return "The fight has not begun."
    if fight.winner():
        return "One side is down: /init end finishes the fight."
    if not names:
        return "Nobody is up: /init show moves the countdown on."
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
    return f"{listed} {'is' if len(names) == 1 else 'are'} up."


def _may_skip(visit: Visit, fight: Fight, combatant: Combatant) -> bool:
    """Whether the user may end another's turn.

    A GM and the fight's starter may end any. The plain names that the starter typed for the
    players are nobody's in particular, so anyone may end those.
    """
    for_a_player = combatant.side != "aliens" and not fight.full_sheet(combatant)
    return (
        visit.gm
        or visit.user == fight.starter
        or (for_a_player and combatant.owner == fight.starter)
    )


def _check(visit: Visit, fight: Fight, combatant: Combatant, *, skipping: bool) -> Up:
    """Return the combatant as `Up`, refusing unless they are due and the user may act for them."""
    if combatant not in fight.due():
        raise Refusal(f"It isn't {combatant.name}'s turn. {who_is_up(fight)}")
    if not (visit.controls(combatant) or (skipping and _may_skip(visit, fight, combatant))):
        raise Refusal(f"Only {combatant.name}'s player or a GM can take that turn.")
    initiative.need_own_mind(visit, fight, combatant)
    return Up(fight, combatant)


def still_due(fight: Fight, turn: Turn) -> Combatant:
    """Return the combatant whose turn this is, or refuse if the turn is over."""
    combatant = fight.combatants.get(turn.number)
    if combatant is None or combatant.actions != turn.actions or combatant not in fight.due():
        raise Refusal(f"That turn is over, so nothing changed. {who_is_up(fight)}")
    return combatant


async def pressed(visit: Visit, turn: Turn, *, skipping: bool = False) -> Up:
    """Return who is up for a button's turn, if the user may take that turn.

    With `skipping`, it is enough that they may end it.
    """
    fight = await fights.current(visit)
    return _check(visit, fight, still_due(fight, turn), skipping=skipping)


async def typed(visit: Visit, name: str | None, *, skipping: bool = False) -> Up:
    """Return who is up for a command: the one named, or else the user's own who is due.

    Acting for another takes a name, unless the user is `skipping` them, and may.
    """
    fight = await fights.current(visit)
    if name is not None:
        return _check(visit, fight, initiative.combatant_named(fight, name), skipping=skipping)
    due = fight.due()
    own = [each for each in due if each.owner == visit.user]
    if len(own) > 1 and not skipping:
        character = await playing.active(visit)
        own.sort(key=lambda each: not (character and each.sheet == character.id))
    if own:
        return _check(visit, fight, own[0], skipping=skipping)
    if skipping and (others := [each for each in due if _may_skip(visit, fight, each)]):
        return Up(fight, others[0])
    hint = " To act for them, give their name too." if visit.gm and due else ""
    if any(each.orders and each.owner == visit.user for each in fight.standing()):
        hint += " You have standing orders: /init auto until:off cancels them."
    raise Refusal(f"It isn't your turn. {who_is_up(fight)}{hint}")


async def for_action(visit: Visit, turn: Turn, action: Action) -> Up:
    """Return who does a button's action, if the user may have them do it just now."""
    if not (isinstance(action, Stunt) and action.heckle):
        return await pressed(visit, turn, skipping=isinstance(action, Pass))
    up = await heckler(visit, turn.number)
    if up.turn != turn:
        raise Refusal("That heckle is out of date. Tap Heckle again.")
    return up


def hecklers(fight: Fight) -> list[Combatant]:
    """Return the players' characters who could heckle just now."""
    down = [
        c for c in fight.combatants.values() if not (c.automatic or fight.is_standing(c.number))
    ]
    able = [each for each in down if can_heckle(fight, each)]
    return [each for each in able if stunt_skills(fight, each) and stunt_targets(fight, each)]


async def heckler(visit: Visit, number: int | None = None) -> Up:
    """Return the heckler with this number, or else the user's own. A GM may heckle for anyone."""
    fight = await fights.current(visit)
    able = [
        each for each in hecklers(fight) if visit.controls(each) and number in (None, each.number)
    ]
    if not able:
        raise Refusal("A heckle is for a player whose character is down, once a fight.")
    return Up(fight, min(able, key=lambda each: each.owner != visit.user))


def typed_aim(up: Up, typed: TypedAim) -> Aim:
    """Return the aim for a typed attack.

    A weapon, range or burst that is left out is as it was last time. A called shot is no burst,
    and an alien shoots at the range where its target stands.
    """
    fight, last, burst = up.fight, up.combatant.aim, typed.burst
    sheet = fight.need_sheet(up.combatant)
    if typed.weapon:
        fix = "Ask with /gear request."
        chosen, said = held_weapon(f"weapon on {sheet.name}", typed.weapon, sheet.weapons, fix)
        burst = agreed("burst", burst, said)
    else:
        chosen = tactics.last_weapon(sheet, up.combatant) or tactics.best_weapon(sheet, loaded=True)
    if burst is None and not typed.location:
        burst = bool(last and last.weapon == chosen.name and last.burst and chosen.burst > 1)
    targets = targets_named(fight, typed.target)
    at = typed.range or (last.range if last else "medium")
    if fight.hunts(up.combatant) and not typed.range:
        at = fight.combatants[targets[0]].stands_at
    return Aim(chosen.name, targets, at, bool(burst), typed.harder, typed.bonus, typed.location)


def targets_named(fight: Fight, text: str) -> tuple[int, ...]:
    """Return the numbers of the combatants in a typed list."""
    listed = read_names(text, (each.name for each in fight.combatants.values()))
    return tuple(dict.fromkeys(initiative.combatant_named(fight, e.name).number for e in listed))


def need_leave_to_help(visit: Visit, helper: Sheet | None, helped: Sheet | None) -> None:
    """Refuse all but a GM when an alien would heal or equip a character.

    Anyone can make an alien, with any gear and any skill.
    """
    if isinstance(helper, Alien) and isinstance(helped, Character):
        visit.need_gm("have an alien or an ally heal a character, or give them gear")


async def act(visit: Visit, up: Up, action: Action) -> Played:
    if isinstance(action, Hand | FirstAid) and (whom := up.fight.combatants.get(action.to)):
        need_leave_to_help(visit, up.fight.sheet(up.combatant), up.fight.sheet(whom))
    if isinstance(action, Attack) and up.fight.by_bot and action.aim.is_eased:
        visit.need_gm("make an attack easier in an evening that the bot runs")
    played = await perform(visit, up.fight, Move(up.combatant.number, action), visit.user)
    if isinstance(action, Pass) and up.combatant.owner != visit.user:
        return replace(played, passed_by=visit.caller.user_name)
    return played


async def run_aliens(visit: Visit, turn: Turn) -> Played:
    """Have the bot play the aliens that are due and that the user controls."""
    fight = await fights.current(visit)
    first = fight.combatants.get(turn.number)
    # The button outlives its first alien, if a player drops that one on the same tick.
    if first is None or first.actions != turn.actions or first.due_at != fight.tick:
        raise Refusal(f"That turn is over, so nothing changed. {who_is_up(fight)}")
    aliens = [each for each in fight.due() if each.automatic]
    if not aliens:
        raise Refusal(f"No alien is due. {who_is_up(fight)}")
    if not any(map(visit.controls, aliens)):
        raise Refusal("Only the aliens' creator or a GM can run them.")
    return await perform(visit, fight, Run(visit.own_only), visit.user)


async def go_on(visit: Visit, turn: Turn) -> Played:
    """Have the bot play on, after it stopped for a failed save or for the length of its run."""
    fight = await fights.current(visit)
    initiative.need_part(visit, fight, "let it go on")
    if not fight.acts_alone(still_due(fight, turn)) or fight.winner():
        raise Refusal(f"There is nothing for the bot to play. {who_is_up(fight)}")
    return await perform(visit, fight, GO_ON, visit.user)


async def perform(visit: Visit, fight: Fight, intent: Move | Run, by: str) -> Played:
    """Play a move or a run for user `by`, save the fight, and note what can be redone."""
    before, mover = dict(fight.sheets), intent.number if isinstance(intent, Move) else None
    present = [c for c in fight.combatants.values() if c.number == mover or not c.stood_in]
    events = engine.play(visit.dice, fight, intent)
    played = {c.number for c in present if fight.combatants[c.number].actions > c.actions}
    deeds.note(fight, before, events, played)
    await fights.save(visit, fight)
    actions = [event for event in events if isinstance(event, Acted)]
    offers: dict[str, list[str]] = {}
    if isinstance(intent, Run):
        # A redo runs aliens for as many actions, even if the save that stopped them is then made.
        intent = replace(intent, most=min(intent.most, len(actions)))
    elif (actor := fight.combatants[intent.number]).owner == by and not actor.automatic:
        offers = luck_on(visit, actions[0], by)
    offer_saves(offers, engine.failed_saves(fight, events))
    passed = isinstance(intent, Move) and len(actions) == 1 and isinstance(actions[0], Passed)
    passed = passed and not any(isinstance(event, Harmed) for event in events)
    replay = Replay(by, intent, offers, fixable=_fixable(intent, actions))
    return Played(events, Done(replay, action=bool(actions), tracker=True, arranged=passed))


def luck_on(visit: Visit, action: Acted, player: str) -> dict[str, list[str]]:
    """Return the steps of a player's own action that Dumb Luck could reroll, under their id.

    The user's own pool is also noted for /stats.
    """
    pool, steps = getattr(action, "pool", None), ["pool"]
    if isinstance(action, Improvised) and len(action.rolls.rolled) == 1:
        pool = action.rolls.rolled[0].pool
    elif pool is None:
        return {}
    if pool and player == visit.user:
        visit.dice.note(pool)
    if isinstance(action, Attacked) and any(injury.hits for injury in action.injuries):
        steps.append("damage")
    return {player: steps}


def _fixable(intent: Move | Run, actions: list[Acted]) -> Fixable | None:
    """Return the attack that a person chose, or else the last that the bot made."""
    attacks = [each for each in actions if isinstance(each, Attacked)]
    if not attacks:
        return None
    latest = attacks[0] if isinstance(intent, Move) and attacks[0] is actions[0] else attacks[-1]
    return Fixable(latest.turn, latest.action)
