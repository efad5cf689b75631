"""A player's characters: from paper, choosing, advancing and deleting."""

from collections.abc import Iterable
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.game.context import Context
from bot.game.fight import fights
from bot.game.sheets import playing, roster
from bot.game.stored import GearRequest, HeldImport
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


async def enrol(ctx: Context, character: Character) -> None:
    ctx.records.put(character)
    await playing.choose(ctx, character)


async def from_paper(
    ctx: Context, name: str, concept: str, stats: str, hp: int | None, skills: str | None
) -> Created:
    typed = read_scores(stats, HUMAN_STATS).hp()
    most = agreed("hp", hp, typed.most if typed else None)
    paper = PastedSheet(name, concept, read_stats(stats, HUMAN_STATS))
    paper.hp = typed or (HitPoints(most, most) if most else None)
    paper.skills = read_skills(skills) if skills else {}
    return await copy(ctx, paper)


async def check_paper(ctx: Context, paper: PastedSheet) -> None:
    await roster.free_name(ctx, paper.name)
    await roster.check_room(ctx, ctx.user)
    for skill, level in paper.skills.items():
        limits.within(skill, level, 0, ctx.rules.top_skill_level)


async def copy(ctx: Context, paper: PastedSheet) -> Created:
    """Written HP and skills are taken on trust. What is left out is rolled."""
    await check_paper(ctx, paper)
    hp_faces = () if paper.hp else ctx.dice.roll(creation.hp_dice(paper.stats, ctx.rules), 10)
    point_faces = () if paper.skills else ctx.dice.roll(creation.skill_dice(paper.stats), 10)
    hp = paper.hp or HitPoints(sum(hp_faces), sum(hp_faces))
    character = Character(
        id=ctx.new_id(),
        name=clean_name(paper.name),
        owner=ctx.user,
        concept=clean_line("a concept", paper.concept, limits.CONCEPT),
        notes=clean_notes(paper.notes),
        stats=paper.stats,
        hp=hp.now,
        max_hp=hp.most,
        skills=with_levels({}, paper.skills),
        skill_points=sum(point_faces),
        origin="from paper",
    )
    await enrol(ctx, character)
    return Created(character, tuple(hp_faces), tuple(point_faces))


async def of_player(ctx: Context, user: str, user_name: str) -> Character:
    found = await playing.active(ctx, user)
    if found is None:
        raise Refusal(f"{user_name} has no active character here. /char create makes one.")
    return found


async def use(
    ctx: Context, character: Character, places: Iterable[str] = ()
) -> dict[str, Character]:
    """Returns the places where its player is still someone else."""
    if character.owner != ctx.user:
        raise Refusal(f"{character.name} is someone else's. You can look with /sheet.")
    await playing.choose(ctx, character, places)
    return await playing.others_elsewhere(ctx, character)


async def delete(ctx: Context, key: str) -> Character:
    character = await roster.by_id(ctx, Character, key, "delete")
    ctx.records.delete(character)
    for place in await fights.places_of(ctx, [character.id]):
        # It leaves a plain name in a fight, unless that would stand the fallen up again.
        if character.standing:
            ctx.records.put(replace(place, name=character.name, owner=character.owner, sheet=None))
        elif fight := await fights.load(ctx, place.channel):
            fight.remove(place)
            await fights.save(ctx, fight)
    for waiting in await ctx.records.each((GearRequest, HeldImport), [key]):
        ctx.records.delete(waiting)
    return character


def progress(character: Character) -> int:
    """Goes up with each purchase."""
    return sum(character.skills.values()) + sum(character.stats.values()) + character.max_hp


async def paid_by(ctx: Context, event: int) -> list[Character]:
    """Those of the user's characters that an award or a wrap-up paid."""
    entry = await ctx.journal.entry(event)
    rows = await ctx.journal.changes(entry) if entry and not entry.fate else []
    paid = await ctx.records.each([Character], [row.key for row in rows])
    if own := [each for each in paid if each.owner == ctx.user]:
        return own
    raise Refusal("None of your characters has that XP. /char advance spends any that they have.")


async def to_advance(ctx: Context, key: str, seen: int) -> Character:
    """A button holds the progress that it was shown with, so a double tap spends once."""
    character = await roster.by_id(ctx, Character, key, "advance")
    if progress(character) != seen:
        raise Refusal(
            "That is spent already, or the sheet has changed. /char advance shows it now."
        )
    return character


def advance(ctx: Context, character: Character, bought: Purchase) -> Advanced:
    after = character
    if bought.skill:
        skill = skill_named(bought.skill, character.skills)
        after = experience.raise_skill(after, skill, bought.levels, ctx.rules)
    if bought.stat:
        after = experience.raise_stat(after, bought.stat, bought.levels)
    faces = ctx.dice.roll(bought.levels, 10) if bought.hp else []
    after = reduce(experience.raise_hp, faces, after)
    ctx.records.put(after)
    return Advanced(character, after, faces)
