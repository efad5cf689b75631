"""A player's characters: from paper, choosing, advancing and deleting."""

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.game.fight import fights
from bot.game.sheets import playing, roster
from bot.game.stored import GearRequest, HeldImport
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign import experience
from bot.rules.names import clean_line, clean_name, clean_notes
from bot.rules.reading.scores import HitPoints, read_scores, read_skills, read_stats
from bot.rules.reading.sheet_fields import PastedSheet
from bot.rules.refusal import Refusal, agreed
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import HUMAN_STATS, Character, Level
from bot.rules.sheets.skills import Stat, skill_named, with_levels


class Created(Struct, frozen=True):
    character: Character
    hp_faces: tuple[int, ...]
    point_faces: tuple[int, ...]


class Purchase(Struct, frozen=True):
    skill: str | None = None
    levels: Level = 1
    stat: Stat | None = None
    hp: bool = False


class Advanced(Struct, frozen=True):
    before: Character
    after: Character
    hp_faces: list[int]


async def enrol(visit: Visit, character: Character) -> None:
    """Store a new character, and make it the one that its player plays here."""
    visit.records.put(character)
    await playing.choose(visit, character)


async def from_paper(
    visit: Visit, name: str, concept: str, stats: str, hp: int | None, skills: str | None
) -> Created:
    """Create a character from typed stats, HP and skills."""
    typed = read_scores(stats, HUMAN_STATS).hp()
    most = agreed("hp", hp, typed.most if typed else None)
    paper = PastedSheet(name, concept, read_stats(stats, HUMAN_STATS))
    paper.hp = typed or (HitPoints(most, most) if most else None)
    paper.skills = read_skills(skills) if skills else {}
    return await copy(visit, paper)


async def check_paper(visit: Visit, paper: PastedSheet) -> None:
    """Refuse a sheet whose name is taken, that has no room, or whose skills are too high."""
    await roster.free_name(visit, paper.name)
    await roster.check_room(visit, visit.user)
    for skill, level in paper.skills.items():
        limits.within(skill, level, 0, visit.rules.top_skill_level)


async def copy(visit: Visit, paper: PastedSheet) -> Created:
    """Create a character from a paper sheet.

    Written HP and skills are taken on trust. What is left out is rolled.
    """
    await check_paper(visit, paper)
    hp_faces = () if paper.hp else visit.dice.roll(creation.hp_dice(paper.stats, visit.rules), 10)
    point_faces = () if paper.skills else visit.dice.roll(creation.skill_dice(paper.stats), 10)
    hp = paper.hp or HitPoints(sum(hp_faces), sum(hp_faces))
    character = Character(
        id=visit.new_id(),
        name=clean_name(paper.name),
        owner=visit.user,
        concept=clean_line("a concept", paper.concept, limits.CONCEPT),
        notes=clean_notes(paper.notes),
        stats=paper.stats,
        hp=hp.now,
        max_hp=hp.most,
        skills=with_levels({}, paper.skills),
        skill_points=sum(point_faces),
        origin="from paper",
    )
    await enrol(visit, character)
    return Created(character, tuple(hp_faces), tuple(point_faces))


async def of_player(visit: Visit, user: str, user_name: str) -> Character:
    """Return a user's active character here, or refuse."""
    found = await playing.active(visit, user)
    if found is None:
        raise Refusal(f"{user_name} has no active character here. /char create makes one.")
    return found


async def use(
    visit: Visit, character: Character, places: Iterable[str] = ()
) -> dict[str, Character]:
    """Make this the user's character here and in `places`.

    Returns the other characters that the user still plays elsewhere, by channel.
    """
    if character.owner != visit.user:
        raise Refusal(f"{character.name} is someone else's. You can look with /sheet.")
    await playing.choose(visit, character, places)
    return await playing.others_elsewhere(visit, character)


async def delete(visit: Visit, key: str) -> Character:
    character = await roster.by_id(visit, Character, key, "delete")
    visit.records.delete(character)
    for place in await fights.places_of(visit, [character.id]):
        # It leaves a plain name in a fight, unless that would stand the fallen up again.
        if character.standing:
            visit.records.put(
                replace(place, name=character.name, owner=character.owner, sheet=None)
            )
        elif fight := await fights.load(visit, place.channel):
            fight.remove(place)
            await fights.save(visit, fight)
    for waiting in await visit.records.each((GearRequest, HeldImport), [key]):
        visit.records.delete(waiting)
    return character


def progress(character: Character) -> int:
    """Return a number that goes up with each purchase for the character."""
    return sum(character.skills.values()) + sum(character.stats.values()) + character.max_hp


async def paid_by(visit: Visit, event: int) -> list[Character]:
    """Return the user's characters that the award or wrap-up in interaction `event` paid."""
    entry = await visit.journal.entry(event)
    rows = await visit.journal.changes(entry) if entry and not entry.fate else []
    paid = await visit.records.each([Character], [row.key for row in rows])
    if own := [each for each in paid if each.owner == visit.user]:
        return own
    raise Refusal("None of your characters has that XP. /char advance spends any that they have.")


async def to_advance(visit: Visit, key: str, seen: int) -> Character:
    """Return the character to advance, refusing if its `progress` is no longer `seen`.

    A button holds the progress that it was shown with, so a double tap spends once.
    """
    character = await roster.by_id(visit, Character, key, "advance")
    if progress(character) != seen:
        raise Refusal(
            "That is spent already, or the sheet has changed. /char advance shows it now."
        )
    return character


def advance(visit: Visit, character: Character, bought: Purchase) -> Advanced:
    after = character
    if bought.skill:
        skill = skill_named(bought.skill, character.skills)
        after = experience.raise_skill(after, skill, bought.levels, visit.rules)
    if bought.stat:
        after = experience.raise_stat(after, bought.stat, bought.levels)
    faces = visit.dice.roll(bought.levels, 10) if bought.hp else []
    after = reduce(experience.raise_hp, faces, after)
    visit.records.put(after)
    return Advanced(character, after, faces)
