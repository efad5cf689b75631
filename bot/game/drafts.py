"""Guided creation. The draft is stored at each step, so it resumes without new dice."""

from msgspec.structs import replace

from bot.game import roster
from bot.game.characters import Created, enrol
from bot.game.stored import Draft
from bot.game.table import Table
from bot.rules import creation, limits
from bot.rules.aliens import choose
from bot.rules.names import clean_line
from bot.rules.paper import with_levels
from bot.rules.refusal import Refusal
from bot.rules.sheet import Character
from bot.rules.skills import STATS, Stat, skill_named


def _keep(table: Table, draft: Draft) -> Draft:
    table.records.put(draft, undoable=False)
    return draft


async def start(table: Table, name: str, concept: str | None) -> tuple[Draft, bool]:
    """The draft, and whether it was already under way."""
    name = await roster.free_name(table, name)
    await roster.check_room(table, Character, table.user)
    concept = clean_line("a concept", concept or "", limits.CONCEPT)
    if old := await table.records.get(Draft, table.user):
        return _keep(table, replace(old, name=name, concept=concept or old.concept)), True
    draft = Draft(
        id=table.user,
        owner=table.user,
        token=table.seat.event,
        name=name,
        concept=concept,
        stats=dict(zip(STATS, creation.roll_scores(table.dice), strict=True)),
    )
    return _keep(table, draft), False


async def own(table: Table, token: int) -> Draft:
    draft = await table.records.get(Draft, table.user)
    if draft is None or draft.token != token:
        raise Refusal("That character is finished, or isn't yours. /char create starts your own.")
    return draft


def _still_assigning(draft: Draft) -> None:
    if draft.hp_faces:
        raise Refusal("HP is rolled, so the stats are fixed. /char create shows where you were.")


def assign(table: Table, draft: Draft, stat: Stat, score: int) -> Draft:
    """Taking a score swaps it with the stat that has it: the last one, which is least settled."""
    _still_assigning(draft)
    holders = [other for other in STATS if draft.stats[other] == score]
    if not holders:
        raise Refusal(f"You didn't roll a {score}.")
    other = stat if stat in holders else holders[-1]
    return _keep(table, replace(draft, stats=draft.stats | {other: draft.stats[stat], stat: score}))


def roll_rest(table: Table, draft: Draft) -> Draft:
    _still_assigning(draft)
    hp = table.dice.roll(creation.hp_dice(draft.stats, table.rules), 10)
    points = table.dice.roll(creation.skill_dice(draft.stats), 10)
    return _keep(table, replace(draft, hp_faces=tuple(hp), point_faces=tuple(points)))


def spend(table: Table, draft: Draft, typed: str, levels: int) -> Draft:
    """As many of the levels as there is room for. Negative levels give points back."""
    skill = skill_named(typed, draft.skills)
    level = draft.skills.get(skill, 0)
    room = max(0, min(draft.points_left, table.rules.top_skill_level - level))
    if levels > 0 and not room:
        raise Refusal(
            f"{skill} is as high as skills go here."
            if draft.points_left
            else "There are no points left. Take some back with −1, or press Done."
        )
    raised = max(0, level + min(levels, room))
    return _keep(table, replace(draft, skills=with_levels(draft.skills, {skill: raised})))


async def surprise(table: Table, draft: Draft) -> Created:
    """Make every choice that is still open. The dice already rolled stand."""
    concept, favoured, skills = choose(table.dice.source, creation.CONCEPTS)
    if not draft.hp_faces:
        stats = creation.assign(list(draft.stats.values()), favoured)
        draft = roll_rest(table, replace(draft, stats=stats))
    levels = creation.spread(
        table.dice.source, draft.points_left, skills.split(), table.rules, draft.skills
    )
    return await finish(table, replace(draft, concept=draft.concept or concept, skills=levels))


async def finish(table: Table, draft: Draft) -> Created:
    if await table.records.named(roster.ROSTER, draft.name):
        raise Refusal(
            f"The name {draft.name} has just been taken. Run /char create with another: "
            "your dice are kept."
        )
    await roster.check_room(table, Character, table.user)
    character = Character(
        id=table.new_id(),
        name=draft.name,
        owner=table.user,
        concept=draft.concept,
        stats=draft.stats,
        hp=sum(draft.hp_faces),
        max_hp=sum(draft.hp_faces),
        skills=draft.skills,
        skill_points=draft.points_left,
    )
    table.records.delete(draft, undoable=False)
    enrol(table, character)
    return Created(character, draft.hp_faces, draft.point_faces)
