"""Guided creation. The draft is stored at each step, so it resumes without new dice."""

from msgspec.structs import replace

from bot.game.sheets import roster
from bot.game.sheets.characters import Created, enrol
from bot.game.stored import Draft
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.dice.source import choose
from bot.rules.names import clean_line
from bot.rules.refusal import Refusal
from bot.rules.sheets import creation
from bot.rules.sheets.callings import calling_for
from bot.rules.sheets.sheet import Character
from bot.rules.sheets.skills import STATS, Stat, skill_named, with_levels


def _keep(visit: Visit, draft: Draft) -> Draft:
    visit.records.put(draft, undoable=False)
    return draft


async def start(visit: Visit, name: str, concept: str | None) -> tuple[Draft, bool]:
    """Start the user's draft or resume it, and return it with whether it was under way."""
    name = await roster.free_name(visit, name)
    await roster.check_room(visit, visit.user)
    concept = clean_line("a concept", concept or "", limits.CONCEPT)
    if old := await visit.records.get(Draft, visit.user):
        return _keep(visit, replace(old, name=name, concept=concept or old.concept)), True
    draft = Draft(
        id=visit.user,
        owner=visit.user,
        token=visit.caller.event,
        name=name,
        concept=concept,
        stats=dict(zip(STATS, creation.roll_scores(visit.dice), strict=True)),
    )
    return _keep(visit, draft), False


async def own(visit: Visit, token: int) -> Draft:
    """Return the user's draft, refusing if it isn't the one that has this token."""
    draft = await visit.records.get(Draft, visit.user)
    if draft is None or draft.token != token:
        raise Refusal("That character is finished, or isn't yours. /char create starts your own.")
    return draft


def _need_still_assigning(draft: Draft) -> None:
    if draft.hp_faces:
        raise Refusal("HP is rolled, so the stats are fixed. /char create shows where you were.")


def assign(visit: Visit, draft: Draft, stat: Stat, score: int) -> Draft:
    """Give a stat a score, swapping with the stat that has it: of several, the least settled."""
    _need_still_assigning(draft)
    holders = [other for other in STATS if draft.stats[other] == score]
    if not holders:
        raise Refusal(f"You didn't roll a {score}.")
    free = [other for other in reversed(holders) if other not in draft.picked]
    other = stat if stat in holders else (free or sorted(holders, key=draft.picked.index))[0]
    picked = (*(each for each in draft.picked if each not in (stat, other)), stat)
    stats = draft.stats | {other: draft.stats[stat], stat: score}
    return _keep(visit, replace(draft, stats=stats, picked=picked))


def roll_rest(visit: Visit, draft: Draft) -> Draft:
    """Roll the draft's HP and skill points, which fixes its stats."""
    _need_still_assigning(draft)
    hp = visit.dice.roll(creation.hp_dice(draft.stats, visit.rules), 10)
    points = visit.dice.roll(creation.skill_dice(draft.stats), 10)
    return _keep(visit, replace(draft, hp_faces=tuple(hp), point_faces=tuple(points)))


def spend(visit: Visit, draft: Draft, typed: str, levels: int) -> Draft:
    """Raise a skill by as many of the levels as there is room for.

    Negative levels give points back.
    """
    skill = skill_named(typed, draft.skills)
    level = draft.skills.get(skill, 0)
    room = max(0, min(draft.points_left, visit.rules.top_skill_level - level))
    if levels > 0 and not room:
        raise Refusal(
            f"{skill} is as high as skills go here."
            if draft.points_left
            else "There are no points left. Take some back with −1, or press Done."
        )
    raised = max(0, level + min(levels, room))
    return _keep(visit, replace(draft, skills=with_levels(draft.skills, {skill: raised})))


async def surprise(visit: Visit, draft: Draft) -> Created:
    """Make every choice that is still open, to fit the concept. The dice already rolled stand."""
    if calling := calling_for(draft.concept):
        concept, favoured, skills = draft.concept, calling.stats, calling.skills
    else:
        concept, favoured, skills = choose(visit.dice.source, creation.CONCEPTS)
    if not draft.hp_faces:
        stats = creation.assign(draft.stats, favoured, draft.picked)
        draft = roll_rest(visit, replace(draft, stats=stats))
    levels = creation.spread(
        visit.dice.source, draft.points_left, skills.split(), visit.rules, draft.skills
    )
    return await finish(visit, replace(draft, concept=draft.concept or concept, skills=levels))


async def finish(visit: Visit, draft: Draft) -> Created:
    if await visit.records.named(roster.ROSTER, draft.name):
        raise Refusal(
            f"The name {draft.name} has just been taken. Run /char create with another: "
            "your dice are kept."
        )
    character = Character(
        id=visit.new_id(),
        name=draft.name,
        owner=visit.user,
        concept=draft.concept,
        stats=draft.stats,
        hp=sum(draft.hp_faces),
        max_hp=sum(draft.hp_faces),
        skills=draft.skills,
        skill_points=draft.points_left,
    )
    visit.records.delete(draft, undoable=False)
    await enrol(visit, character)
    return Created(character, draft.hp_faces, draft.point_faces)
