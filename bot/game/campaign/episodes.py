"""A game's memory: noting a session as it is played, and keeping it as an episode."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.episode import Episode, Foe, Part, Session
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant, Feat
from bot.rules.invasion.invasion import Ending, Evening, Villains, outline
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character


async def session(visit: Visit, channel: str = "") -> Session:
    """Return what has been noted in a channel, normally this one, since its last episode."""
    channel = channel or visit.caller.channel
    return await visit.records.get(Session, channel) or Session(id=channel)


async def note_fight(visit: Visit, fight: Fight, fighters: Iterable[Combatant]) -> None:
    """Add fighters who are leaving a fight to the session, if any character has been in it."""
    characters = fight.departed.characters or any(
        isinstance(each, Character) for each in fight.sheets.values()
    )
    if not (fight.tick and characters):
        return
    noted = before = await session(visit, fight.channel)
    for each in fighters:
        if isinstance(sheet := fight.sheet(each), Character):
            deeds = each.deeds
            part = Part(sheet.id, sheet.name, sheet.owner, deeds.best_hit, deeds.worst_botch)
            noted = noted.with_part(part)
        elif fight.is_alien(each):
            noted = noted.with_foe(Foe(_kind_of(each, fight), each.owner))
    # An invasion's ending says more than any later fight could.
    if (winner := fight.winner()) and not noted.villains:
        noted = replace(noted, outcome=f"The party {'won' if winner == 'party' else 'lost'}.")
    if noted != before:
        visit.records.put(noted)


def _kind_of(alien: Combatant, fight: Fight) -> str:
    """Return an alien's name without the number of its copy: Grey for Grey 2, but HAL 9000."""
    stem, _, number = alien.name.rpartition(" ")
    return stem if stem and number.isdecimal() and int(number) <= fight.joined else alien.name


async def note_challenge(visit: Visit, challenge: Challenge) -> None:
    """Add a challenge that has been decided to the session."""
    noted = await session(visit)
    for sheet in await visit.records.each([Character], challenge.who):
        botches = [
            Feat(t.botch, t.skill) for t in challenge.tries if t.sheet == sheet.id and t.botch
        ]
        worst = max(botches, key=lambda feat: feat.size, default=Feat())
        noted = noted.with_part(Part(sheet.id, sheet.name, sheet.owner, worst_botch=worst))
    visit.records.put(noted)


async def note_scene(visit: Visit, evening: Evening, ending: Ending | None) -> None:
    """Add how an invasion stands to the session. Its boss and motive wait for its ending."""
    invasion = evening.invasion
    noted = (await session(visit)).with_foe(Foe(invasion.species.name))
    noted = replace(noted, place=invasion.place, outcome="To be continued.")
    if ending:
        score = f"{evening.saved:,} of {invasion.at_stake:,} {invasion.people} were saved."
        noted = replace(
            noted.with_foe(Foe(invasion.boss)),
            outcome=f"{invasion.endings.get(ending, '')} {score}".strip(),
            villains=invasion.villains,
            outline=outline(invasion),
        )
    visit.records.put(noted)


async def keep(visit: Visit, played: Iterable[Character], line: str = "", by: str = "") -> Episode:
    """Close the session as an episode, with these characters in it too, and any GM's line."""
    noted, caller = await session(visit), visit.caller
    if await visit.records.get(Session, noted.id):
        visit.records.delete(noted)
    for each in played:
        noted = noted.with_part(Part(each.id, each.name, each.owner))
    sheets = await visit.records.each([Character], [each.sheet for each in noted.cast])
    dead = {each.id for each in sheets if each.dead}
    episode = replace(
        Episode(**asdict(noted)),
        id=f"{caller.now:011}.{caller.event}",
        at=caller.now,
        channel=caller.channel,
        cast=tuple(replace(each, died=each.sheet in dead) for each in noted.cast),
        line=line,
        line_by=by if line else "",
    )
    visit.records.put(episode)
    await drop_the_oldest(visit)
    return episode


async def keep_if_ended(visit: Visit) -> None:
    """Keep a session whose invasion has reached its ending, before another's scenes are noted."""
    if (await session(visit)).villains:
        await keep(visit, [])


async def drop_the_oldest(visit: Visit) -> None:
    """Delete the episodes that the staged ones would put past the limit."""
    keys = {*await visit.records.ordered([Episode]), *visit.records.staged_keys(Episode)}
    if len(keys) > limits.EPISODES:
        for old in (await visit.records.each([Episode], sorted(keys)))[: -limits.EPISODES]:
            visit.records.delete(old)


async def newest_first(visit: Visit) -> list[Episode]:
    return (await visit.records.every(Episode))[::-1]


async def villains_named(visit: Visit, name: str) -> Villains | None:
    """Return the latest episode's villains whose species or boss has this name."""
    for each in await newest_first(visit):
        if each.villains and fold(name) in map(fold, names_of(each.villains)):
            return each.villains
    return None


def names_of(villains: Villains) -> tuple[str, str]:
    return villains.species.name, villains.boss


async def promise_a_sequel(visit: Visit, key: str) -> Villains:
    """Make the next invasion the sequel to an episode, for a GM or for anyone who was in it."""
    episode = await visit.records.get(Episode, key)
    if not (episode and episode.villains):
        raise Refusal("That episode is gone. /recap shows those that are left.")
    if visit.user not in (each.owner for each in episode.cast):
        visit.need_gm("bring back the villains of an episode that they weren't in")
    if episode.returning:
        raise Refusal("They are on their way already.")
    await take_the_sequel(visit)  # which cancels any earlier promise
    visit.records.put(replace(episode, returning=True))
    return episode.villains


async def take_the_sequel(visit: Visit) -> Villains | None:
    """Return the villains who were promised a sequel, if any, and strike out that promise."""
    promised = [each for each in await newest_first(visit) if each.returning]
    for each in promised:
        visit.records.put(replace(each, returning=False))
    return promised[0].villains if promised else None
