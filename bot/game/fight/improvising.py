"""/act: a turn spent on anything, in the player's own words."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.game.dice import rolls
from bot.game.fight import fights, initiative, turns
from bot.game.journal.replay import AidIntent, Done, Replay
from bot.game.sheets import gear, playing, roster
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.fight.actions import (
    Action,
    Exploit,
    FirstAid,
    Improvise,
    Leave,
    Pass,
    Stance,
    Stunt,
    Treat,
    first_aid,
    kits_of,
)
from bot.rules.fight.conditions import CONDITIONS
from bot.rules.fight.state import Countdown
from bot.rules.names import clean_line, fold, quoted, unquoted
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.sheet import Character

_AS_STORY = "To make it only story, put your words in quotes."


class TypedAct(Struct, frozen=True):
    """What was typed into /act."""

    what: str
    roll: str | None = None
    target: str | None = None
    actor: str | None = None
    thing: str = ""  # the words after an action's name


Perform = Callable[[Visit, TypedAct], Awaitable[turns.Played]]


class Stock(Struct, frozen=True):
    """An action that has rules of its own."""

    names: tuple[str, ...]  # autocomplete offers the first
    perform: Perform
    takes_a_thing: bool = False


def _always(action: Action) -> Perform:
    """Return a `Perform` that spends the turn on this action."""

    async def perform(visit: Visit, given: TypedAct) -> turns.Played:
        return await turns.act(visit, await turns.typed(visit, given.actor), action)

    return perform


def _only_with(command: str) -> Perform:
    """Return a `Perform` that refuses, and points to the command to use."""

    async def refuse(visit: Visit, given: TypedAct) -> turns.Played:
        raise Refusal(f"For that, use {command}, or the button on your turn. {_AS_STORY}")

    return refuse


def _treating(effect: str) -> Perform:
    """Return a `Perform` that treats this condition on the target, or else on the actor."""

    async def perform(visit: Visit, given: TypedAct) -> turns.Played:
        up = await turns.typed(visit, given.actor)
        name = given.target or up.combatant.name
        whom = initiative.combatant_named(up.fight, name)
        return await turns.act(visit, up, Treat(whom.number, CONDITIONS[effect].name))

    return perform


async def _has_begun(visit: Visit) -> bool:
    countdown = await visit.records.get(Countdown, visit.caller.channel)
    return bool(countdown and countdown.tick)


async def _actor(visit: Visit, given: TypedAct) -> str | None:
    """Return the name of who acts: in a fight, whoever of the user's is up.

    Outside one it is the name given, and None stands for the user's character.
    """
    if await _has_begun(visit):
        return (await turns.typed(visit, given.actor)).combatant.name
    return given.actor


async def _reload(visit: Visit, given: TypedAct) -> turns.Played:
    return await gear.reload(visit, await _actor(visit, given), given.thing or None)


async def _hand_over(visit: Visit, given: TypedAct) -> turns.Played:
    if not (given.thing and given.target):
        raise Refusal(
            f"Say what, and name who gets it as the target, as in: hand over knife. {_AS_STORY}"
        )
    return await gear.hand(visit, await _actor(visit, given), given.thing, given.target, None)


async def _first_aid(visit: Visit, given: TypedAct, kit: str = "") -> turns.Played:
    if not await _has_begun(visit):
        return await _aid_at_leisure(visit, given.actor, given.target, kit)
    up = await turns.typed(visit, given.actor)
    patients = turns.targets_named(up.fight, given.target) if given.target else ()
    if len(patients) != 1:
        raise Refusal("Name one patient as the target. That can be you.")
    return await turns.act(visit, up, FirstAid(patients[0], kit))


STOCK = (
    Stock(("Take cover", "cover", "get in cover", "get into cover"), _always(Stance("cover"))),
    Stock(("Aim", "take aim"), _always(Stance("aiming"))),
    Stock(("Dodge",), _always(Stance("dodging"))),
    Stock(("First aid", "give first aid"), _first_aid),
    Stock(("Reload",), _reload, takes_a_thing=True),
    Stock(("Hand over",), _hand_over, takes_a_thing=True),
    Stock(("Put out",), _treating("flame")),
    Stock(("Break free", "free"), _treating("held")),
    Stock(("Leave the fight",), _always(Leave())),
    Stock(("Flee", "run away"), _always(Leave("flees"))),
    Stock(("Surrender", "give up"), _always(Leave("surrenders"))),
    Stock(("Pass",), _always(Pass())),
    Stock(("Attack", "repeat"), _only_with("/attack")),
    Stock(("Keep going",), _only_with("/init auto")),
)


async def act(visit: Visit, given: TypedAct) -> turns.Played | rolls.Rolls:
    """Do the action that the words name, or a stunt. All else is story, with any roll given."""
    words = story_of(given)
    if not unquoted(given.what) and (named := await _stock_named(visit, given.what, given.actor)):
        stock, thing = named
        if given.roll:
            raise Refusal(
                f"“{stock.names[0]}” has rules of its own, so leave out the roll. {_AS_STORY}"
            )
        return await stock.perform(visit, replace(given, thing=thing))
    if given.roll and not await _has_begun(visit):
        return await rolls.roll(visit, given.roll, None, given.actor, secret=False)
    if heckle := await _heckle(visit, given, words):
        return heckle
    up = await turns.typed(visit, given.actor)
    if stunt := _stunt(up, given, words):
        return await turns.act(visit, up, stunt)
    targets = turns.targets_named(up.fight, given.target) if given.target else ()
    return await turns.act(visit, up, await improvise(visit, up, words, given.roll or "", targets))


def _stunt(up: turns.Up, given: TypedAct, words: str) -> Stunt | None:
    """Return a stunt, if the target is one foe and the roll is just a skill that the actor has."""
    sheet = up.fight.full_sheet(up.combatant)
    if not (sheet and given.roll and given.target):
        return None
    roll = rolls.as_typed(given.roll).strip()
    named = Vocabulary(sheet, {}).longest(roll, 0)
    if not (named and named[0] in sheet.skills and named[1] == len(roll)):
        return None
    first, *others = turns.targets_named(up.fight, given.target)
    foe = up.fight.combatants[first]
    if others or not (up.fight.opposes(up.combatant, foe) and up.fight.is_standing(first)):
        return None
    return Stunt(named[0], first, what=words)


async def _heckle(visit: Visit, given: TypedAct, words: str) -> turns.Played | None:
    """Do a typed stunt as a heckle, if the actor is down and the user has nobody else up."""
    fight = await fights.current(visit)
    if given.actor:
        meant = [initiative.combatant_named(fight, given.actor)]
    else:
        own = [each for each in fight.combatants.values() if each.owner == visit.user]
        meant = [] if any(each in fight.due() for each in own) else own
    for each in turns.hecklers(fight):
        up = turns.Up(fight, each)
        if each in meant and visit.controls(each) and (stunt := _stunt(up, given, words)):
            return await turns.act(visit, up, replace(stunt, heckle=True))
    return None


def story_of(given: TypedAct) -> str:
    """Return the user's words, cleaned and without their quotes. Refuse if there are none."""
    words = clean_line("what you do", unquoted(given.what) or given.what, limits.CONCEPT)
    if not fold(words):
        raise Refusal("Say what you do, such as: kick the table over.")
    return words


async def _kits(visit: Visit, actor: str | None) -> list[Stock]:
    """Return an action for each thing that heals on a sheet that the user may be acting for."""
    fight = await fights.load(visit)
    sheets = list(filter(visit.controls, fight.sheets.values())) if fight else []
    named = await visit.records.named([Character], actor) if actor else await playing.active(visit)
    names = {kit.name for sheet in (*sheets, named) if sheet for kit in kits_of(sheet)}
    return [
        Stock((f"First aid with {name}", f"use {name}", name), partial(_first_aid, kit=name))
        for name in sorted(names, key=len, reverse=True)
    ]


async def actions_on_offer(visit: Visit, actor: str | None = None) -> list[Stock]:
    """Return the actions that have rules: any boss's weakness, first aid kits, and the stock."""
    fight = await fights.load(visit)
    bosses = fight.combatants.values() if fight else ()
    exploits = [
        Stock((c.weakness.action,), _always(Exploit(c.number))) for c in bosses if c.weakness
    ]
    return [*exploits, *await _kits(visit, actor), *STOCK]


async def _stock_named(visit: Visit, what: str, actor: str | None) -> tuple[Stock, str] | None:
    """Return the action whose name the text starts with, and the words after that name.

    If the action takes no more words, they may be story, so the user is asked.
    """
    typed = what.split()
    typed = typed[1:] if fold(typed[0]) == "i" else typed
    for stock in await actions_on_offer(visit, actor):
        for name in map(str.split, stock.names):
            start, rest = typed[: len(name)], typed[len(name) :]
            if list(map(_bare, start)) != list(map(_bare, name)):
                continue
            if rest and not stock.takes_a_thing:
                usual = stock.names[0]
                readings = [Reading(usual, usual), Reading("Just my words", quoted(what))]
                raise Question(f"“{usual}” has rules of its own. Use them?", what, readings)
            return stock, " ".join(rest)
    return None


def _bare(word: str) -> str:
    return fold(word).strip(".,!")


async def improvise(
    visit: Visit, up: turns.Up, what: str, roll: str, targets: tuple[int, ...]
) -> Improvise:
    """Return the action for the player's own words, refusing a roll that can't be read."""
    roll = rolls.as_typed(roll)
    words = await rolls.words_for(visit, up.fight.full_sheet(up.combatant))
    if roll:
        parse(roll, None, words)
    return Improvise(what, roll, targets, words.macros_used)


async def _aid_at_leisure(
    visit: Visit, actor: str | None, target: str | None, kit: str
) -> turns.Played:
    """Give first aid outside a fight, between the named characters."""
    medic = await roster.own_character(visit, actor, "give first aid for")
    if target is None:
        raise Refusal("Name one patient as the target. That can be you.")
    if not medic.standing:
        raise Refusal(f"{medic.name} is in no state to, and can't give first aid.")
    patient = await roster.character(visit, target)
    await fights.need_no_fight_elsewhere(visit, medic, patient)
    return await aid(visit, AidIntent(medic.id, patient.id, kit), visit.user)


async def aid(visit: Visit, intent: AidIntent, by: str) -> turns.Played:
    """Roll first aid outside a fight for user `by`, and stage its result."""
    medic, patient = [
        await roster.sheet_by_id(visit, key) for key in (intent.medic, intent.patient)
    ]
    aided = first_aid(
        visit.dice, medic, await fights.conditions_on(visit, medic), patient, intent.kit
    )
    if aided.medic != medic:
        visit.records.put(aided.medic)
    visit.records.put(aided.patient)
    offers = turns.luck_on(visit, aided, by) if medic.owner == by else {}
    return turns.Played([aided], Done(Replay(by, intent, offers)))
