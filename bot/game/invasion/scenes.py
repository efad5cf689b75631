"""Playing an invasion's scenes: starting each, and what follows from how it ends.

A GM's invasion and the bot's both come here. `by_bot` marks where they differ.
"""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import episodes, party, wrap_up
from bot.game.dice import challenges
from bot.game.fight import fights, initiative
from bot.game.fight.initiative import Entrance
from bot.game.invasion import encounters, evenings, hosting
from bot.game.journal.replay import Done, Replay, TryIntent
from bot.game.sheets import aliens
from bot.game.stored import Spoils, WrapUp
from bot.game.visit import Visit
from bot.odds.encounters import Brief, Encounter
from bot.rules import limits
from bot.rules.campaign import experience
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.episode import Episode
from bot.rules.dice.source import choose
from bot.rules.fight import countdown
from bot.rules.fight.deeds import took_part
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Countdown, Deeds
from bot.rules.invasion.groups import as_boss, of_species
from bot.rules.invasion.invasion import Danger, Ending, Evening, Scene
from bot.rules.names import find
from bot.rules.refusal import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.bestiary import PEOPLE
from bot.rules.sheets.gear import Item
from bot.rules.sheets.sheet import Alien, Character, Sheet, Spawn

_WARM_UP: dict[Danger, Danger] = {"easy": "easy", "fair": "easy", "deadly": "fair"}
_CHANCES = {"challenge": 2 / 3, "parley": 1 / 2}
_LAST_COUNT = 10
_ALLIES = [each for each in PEOPLE if each.side == "party"]


class SceneChoice(Struct, frozen=True, array_like=True):
    """One way to play one scene of the invasion that has this token."""

    token: int
    scene: int
    way: int = 0


class OpenedFight(Struct, frozen=True):
    evening: Evening
    encounter: Encounter
    entrances: list[Entrance]
    to_join: list[str]  # the players who are still to join it


class Aftermath(Struct, frozen=True):
    """All that came of a scene."""

    before: Evening
    after: Evening
    won: bool
    given: dict[str, Item] = {}  # by the name of the character who has it now
    ending: Ending | None = None
    paid: list[wrap_up.Earned] = []  # by the bot, which also keeps the episode
    episode: Episode | None = None
    benched: list[str] = []  # the silent, who sit out from here on


class Tried(Struct, frozen=True):
    attempts: list[challenges.Attempt]
    standing: challenges.OpenChallenge
    benched: list[str]  # the silent, who sit out from here on
    aftermath: Aftermath | None  # if that decided a scene
    done: Done


async def ready_for(visit: Visit, token: int, scene: int) -> Evening:
    """Return the invasion if the user may start this scene now.

    A GM may skip scenes. In an evening that the bot runs, its players may start the next one.
    """
    evening = await evenings.on_button(visit, token)
    if not evening.by_bot:
        visit.need_gm("run an invasion")
    if not (visit.gm or evening.member(visit.user)):
        raise Refusal("That is for those who are playing. Tap Join first.")
    if not evening.scene < scene <= len(evening.invasion.plot):
        raise Refusal("That scene has been played or passed, so nothing changed.")
    if scene > evening.scene + 1 or (evening.under_way and not evening.fighting):
        visit.need_gm("skip a scene")
    if evening.fighting or evening.by_bot:
        await fights.need_none(visit)
    return evening


async def _started(visit: Visit, choice: SceneChoice) -> Evening:
    """Return the invasion as it is once the chosen scene has started. It isn't staged."""
    evening = await ready_for(visit, choice.token, choice.scene)
    if choice.way not in evening.ways(choice.scene):
        raise Refusal("The time for talking is over.")
    return replace(evening, scene=choice.scene, way=choice.way, under_way=True)


async def chosen(visit: Visit, choice: SceneChoice) -> Scene:
    return (await _started(visit, choice)).current


async def start_challenge(
    visit: Visit, choice: SceneChoice
) -> tuple[Evening, challenges.OpenChallenge]:
    evening = await _started(visit, choice)
    scene = evening.current
    members = await (hosting.muster(visit, evening) if evening.by_bot else party.here(visit))
    visit.records.put(evening)
    await episodes.keep_if_ended(visit)
    chance = _CHANCES[scene.kind]
    opened = await challenges.open_for(visit, members, scene.title, scene.approaches, chance=chance)
    return evening, opened


async def brief(visit: Visit, choice: SceneChoice) -> Brief:
    """Return what to tune a scene's fight to."""
    evening = await _started(visit, choice)
    if (fight := await fights.load(visit)) and fight.tick:
        raise Refusal(fights.END_IT_FIRST)
    defenders: list[Sheet] = []
    if evening.by_bot:
        defenders += await hosting.muster(visit, evening)
        if evening.sidekick and len(defenders) == 1:
            name = "Sidekick 2" if find("Sidekick", defenders) else "Sidekick"
            # No other combatant has this number, so no other has the id that is made from it.
            ally = aliens.copy_of(visit, _ALLIES[0], name, number=0)
            defenders.append(replace(ally, owner=""))
    else:
        defenders += await encounters.defenders(visit)
    alien = of_species(visit.dice.source, evening.invasion.species)
    minion = replace(alien, conditions=())
    if evening.current.kind == "skirmish":
        return Brief(defenders, visit.rules, _WARM_UP[evening.danger], minion)
    boss = as_boss(alien, evening.invasion.boss)
    return Brief(defenders, visit.rules, evening.danger, minion, boss=boss)


async def start_fight(
    visit: Visit, choice: SceneChoice, brief: Brief, tuned: Encounter
) -> OpenedFight:
    """Open a scene's fight, if the game hasn't moved on during the tuning."""
    evening = await _started(visit, choice)
    await evenings.drop_its_challenge(visit)
    await episodes.keep_if_ended(visit)
    if evening.by_bot:
        fight = Fight(Countdown(evening.id, "", visit.stamp, by_bot=True), [], [], visit.rules)
    else:
        fight = await initiative.fight_to_spawn_into(visit)
    if brief.boss:
        evening = replace(evening, boss=fight.joined + 1)
    entrances, owner = [], "" if evening.by_bot else None
    for place, squad in enumerate(tuned.squads):
        unique = bool(brief.boss) and place == 0
        entrances += initiative.bring_in(
            visit, fight, squad.alien, squad.count, unique=unique, owner=owner
        )
    if evening.by_bot:
        sidekicks = [each for each in brief.party if isinstance(each, Spawn)]
        for each in (*await hosting.muster(visit, evening), *sidekicks):
            shown = countdown.roll_count(visit.dice)
            countdown.enlist(fight, each.name, each.owner, shown, each, horde=0)
    fight.tuning = encounters.tuning_of(brief, tuned.squads)
    evenings.arm(fight, evening)
    await fights.save(visit, fight)
    visit.records.put(evening)
    whom = None if evening.by_bot else await party.usual(visit)
    outside = (
        [c for c in whom.members if not fight.holder(c)] if isinstance(whom, party.Party) else []
    )
    return OpenedFight(evening, tuned, entrances, [c.owner for c in outside if c.standing])


async def begin(visit: Visit) -> list[Entrance]:
    """Begin this channel's fight. Returns those whom earlier scenes bring to the boss's fight.

    They join after the fight is tuned. Otherwise the tuning would make up for them.
    """
    fight, evening = await initiative.fight_to_begin(visit), await evenings.being_fought(visit)
    arrivals: list[Entrance] = []
    if evening and evening.current.kind == "boss":
        for _ in range(evening.allies):
            ally = choose(visit.dice.source, _ALLIES)
            arrivals += initiative.bring_in(visit, fight, ally, 1, owner=fight.starter)
        before = fight.joined
        # Ruling: these are stragglers, or two blunders would make a fair fight hopeless.
        arrivals += _more_minions(visit, fight, evening, evening.extra_aliens, fraction=1 / 3)
        for each in (c for c in list(fight.combatants.values()) if c.number > before):
            countdown.set_count(fight, each, _LAST_COUNT)
    countdown.begin(fight)
    await fights.save(visit, fight)
    return arrivals


def _more_minions(
    visit: Visit, fight: Fight, evening: Evening, number: int, fraction: float = 1
) -> list[Entrance]:
    """Bring in copies of the alien with the least full HP, each with this `fraction` of it.

    If that alien is the boss, its copies get only a third of that HP, and no hide or powers.
    """
    ours = [fight.sheet(each) for each in fight.combatants.values() if fight.is_alien(each)]
    least = min(filter(None, ours), key=lambda each: each.max_hp, default=None)
    number = min(number, limits.COMBATANTS - len(fight.combatants))
    if not (number and isinstance(least, Alien)):
        return []
    if least.name == evening.invasion.boss:
        least, fraction = replace(least, hide=0, conditions=()), fraction / 3
    minion = replace(
        least, name=evening.invasion.species.name, max_hp=ceil(least.max_hp * fraction)
    )
    return initiative.bring_in(visit, fight, minion, number, owner=least.owner)


async def join(
    visit: Visit, evening: Evening, name: str = "", concept: str = ""
) -> tuple[hosting.Seated, list[Entrance]]:
    """Seat the user in the bot's evening, and bring them into any fight that is still undecided."""
    visit.drawn_at = 0  # any card's Join is for the evening, whichever fight it has come to
    seated = await hosting.seat(visit, evening, name, concept)
    if not evening.fighting or (fight := await fights.current(visit)).winner():
        return seated, []
    place = fight.holder(seated.character)
    if place and visit.user in evening.sitting_out:
        fight.update(place.number, orders=None)  # the bot has been playing them
        await fights.save(visit, fight)
        if place.side == "party":
            return seated, [Entrance(place.name, countdown.count(fight, place), "Still at")]
    return seated, await _join_the_fight(visit, seated.character)


async def _join_the_fight(visit: Visit, character: Character) -> list[Entrance]:
    """Bring a character into the scene's fight. Once it has begun, a newcomer brings a minion."""
    before = await fights.current(visit)
    been_here = before.holder(character) or character.id in (
        each.sheet for each in before.departed.characters
    )
    entrance = await initiative.join(visit, character)
    assert entrance
    fight, evening = await fights.current(visit), await evenings.being_fought(visit)
    if been_here or not (fight.tick and evening):
        return [entrance]
    minions = _more_minions(visit, fight, evening, 1)
    await fights.save(visit, fight)
    return [entrance, *minions]


async def attempt(visit: Visit, intent: TryIntent, by: str) -> Tried:
    """Roll in this channel's challenge for user `by`, and settle its scene if that decides it."""
    attempts, now = await challenges.roll(visit, intent)
    own = attempts and not intent.stood_in
    if own and by == visit.user:
        visit.dice.note(attempts[0].pool)
    # No Dumb Luck after a win: its prize, such as the weakness, has been shown.
    offers = {by: [] if now.challenge.won else ["pool"]} if own else {}
    aftermath, benched = None, list[str]()
    if intent.stood_in and now.challenge.is_scene and (running := await hosting.running(visit)):
        silent = {key for key, _ in intent.picks} - now.challenge.rolled_themselves
        running, benched = hosting.bench(running, silent)
        visit.records.put(running)
    if now.decided:
        await episodes.note_challenge(visit, now.challenge)
        evening = await evenings.here(visit)
        if now.challenge.is_scene and evening and evening.under_way and not evening.fighting:
            aftermath = await _after_challenge(visit, evening, now.challenge)
    return Tried(attempts, now, benched, aftermath, Done(Replay(by, intent, offers)))


async def _after_challenge(visit: Visit, evening: Evening, challenge: Challenge) -> Aftermath:
    scene, given = evening.current, {}
    party_side = await visit.records.each([Character], challenge.who)
    spared = _worth_of_the_boss(visit, evening, len(party_side)) if challenge.won else 0
    acted, away = {}, {each.sheet for each in evening.members if each.away}
    for sheet in party_side:
        own = [each for each in challenge.tries if each.sheet == sheet.id]
        deeds = Deeds(botches=sum(bool(each.botch) for each in own), kill_tenths=spared)
        not_needed = not own and sheet.id not in away  # they were there all the same
        if not_needed or sheet.id in challenge.rolled_themselves:
            acted[sheet.id] = deeds
        if spared:
            visit.records.put(replace(sheet, kill_tenths=sheet.kill_tenths + spared))
    if challenge.won and scene.gadget and party_side:
        scores = {
            c.id: sum(t.successes for t in challenge.tries if t.sheet == c.id) for c in party_side
        }
        finder = await visit.records.get(Character, max(scores, key=scores.__getitem__))
        if finder and len(finder.gear) < limits.ITEMS:
            after, (given[finder.name],) = inventory.stow(finder, [scene.gadget.item])
            visit.records.put(after)
    return await _settle(visit, evening, acted, given, won=challenge.won)


def _worth_of_the_boss(visit: Visit, evening: Evening, party_size: int) -> int:
    """Return each one's share of the XP for a boss and its minions, if this is the parley.

    Ruling: talking them round earns what killing them would have.
    """
    if evening.current.kind != "parley" or not party_size:
        return 0
    minion = of_species(visit.dice.source, evening.invasion.species)
    worth = experience.kill_value(as_boss(minion, evening.invasion.boss))
    return -(-(worth + (party_size - 1) * experience.kill_value(minion)) // party_size)


async def after_fight(
    visit: Visit, evening: Evening, fight: Fight, left: Spoils | None, *, won: bool
) -> Aftermath:
    """Settle the scene of a fight that has been ended. `left` is what its aliens left."""
    silent = {c.sheet for c in fight.combatants.values() if c.sheet and c.orders == "they return"}
    acted = {c.sheet: c.deeds for c in fight.combatants.values() if c.sheet and took_part(fight, c)}
    given = await hosting.share_out(visit, left) if left and won and evening.by_bot else {}
    evening, benched = hosting.bench(evening, silent)
    return replace(await _settle(visit, evening, acted, given, won=won), benched=benched)


async def _settle(
    visit: Visit,
    evening: Evening,
    acted: dict[str, Deeds],
    given: dict[str, Item],
    *,
    won: bool,
) -> Aftermath:
    """Store how a scene ended. After the last one, the bot pays for an evening that it has run."""
    after = evening.settled(won=won)
    after = hosting.credit(after, acted, after.saved - evening.saved)
    visit.records.put(after)
    if after.owed != evening.owed and (stale := await visit.records.get(WrapUp, evening.id)):
        visit.records.delete(stale, undoable=False)  # it would leave these people out
    ending: Ending | None = None
    if after.over:
        ending = "lost" if not won else "talked" if evening.current.kind == "parley" else "won"
    await episodes.note_scene(visit, after, ending)
    if not (ending and after.by_bot):
        return Aftermath(evening, after, won, given, ending)
    paid = await hosting.pay(visit, after)
    return Aftermath(evening, after, won, given, ending, paid, await episodes.keep(visit, []))
