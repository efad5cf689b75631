"""A player's characters: from paper, choosing, advancing and deleting."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game import fights, roster
from bot.game.stored import GearRequest, HeldImport
from bot.game.table import Table
from bot.rules import creation, experience, limits
from bot.rules.dice import die
from bot.rules.names import clean_line
from bot.rules.paper import read_skills, read_stats, with_levels
from bot.rules.refusal import Refusal
from bot.rules.sheet import HUMAN_STATS, Character
from bot.rules.skills import Stat, skill_named

PAGE = 12


class Created(Struct, frozen=True):
    character: Character
    hp_faces: tuple[int, ...]
    point_faces: tuple[int, ...]


class Advanced(Struct, frozen=True):
    before: Character
    after: Character


class CharacterPage(Struct, frozen=True):
    characters: list[Character]
    active: str
    page: int
    total: int


def enrol(table: Table, character: Character) -> None:
    table.records.put(character)
    roster.make_active(table, character)


async def from_paper(
    table: Table, name: str, concept: str, stats: str, hp: int | None, skills: str | None
) -> Created:
    """Typed HP and skills are taken on trust. What is left out is rolled."""
    name = await roster.free_name(table, name)
    await roster.check_room(table, Character, table.user)
    scores = read_stats(stats, HUMAN_STATS)
    levels = with_levels({}, read_skills(skills)) if skills else {}
    for skill, level in levels.items():
        limits.within(skill, level, 1, table.rules.top_skill_level)
    hp_faces = () if hp else table.dice.roll(creation.hp_dice(scores, table.rules), 10)
    point_faces = () if skills else table.dice.roll(creation.skill_dice(scores), 10)
    character = Character(
        id=table.new_id(),
        name=name,
        owner=table.user,
        concept=clean_line("a concept", concept, limits.CONCEPT),
        stats=scores,
        hp=hp or sum(hp_faces),
        max_hp=hp or sum(hp_faces),
        skills=levels,
        skill_points=sum(point_faces),
        origin="from paper",
    )
    enrol(table, character)
    return Created(character, tuple(hp_faces), tuple(point_faces))


async def of_player(table: Table, user: str, user_name: str) -> Character:
    found = await roster.active(table, user)
    if found is None:
        raise Refusal(f"{user_name} has no active character here. /char create makes one.")
    return found


async def use(table: Table, name: str) -> Character:
    character = await roster.character(table, name)
    if character.owner != table.user:
        raise Refusal(f"{character.name} is someone else's. You can look with /sheet.")
    roster.make_active(table, character)
    return character


async def page(table: Table, owner: str | None, number: int) -> CharacterPage:
    total = await table.directory.count([Character], owner)
    number = max(0, min(number, (total - 1) // PAGE))
    shown = await table.records.every(Character, PAGE, number * PAGE, owner)
    active = await roster.active(table)
    return CharacterPage(shown, active.id if active else "", number, total)


async def delete(table: Table, key: str) -> Character:
    character = await roster.by_id(table, Character, key, "delete")
    table.records.delete(character)
    # In a fight it leaves a plain name, and that would stand up again.
    for fight in [] if character.standing else await fights.with_sheet(table, character):
        others = tuple(each for each in fight.combatants if each.sheet != key)
        table.records.put(replace(fight, combatants=others))
    for waiting in await table.records.each((GearRequest, HeldImport), [key]):
        table.records.delete(waiting)
    return character


def purse(character: Character) -> tuple[int, int]:
    return character.skill_points, character.xp_tenths


async def to_advance(table: Table, key: str, seen: tuple[int, int]) -> Character:
    """A button holds the purse that it was shown with, so a double tap spends once."""
    character = await roster.by_id(table, Character, key, "advance")
    if purse(character) != seen:
        raise Refusal("That has been spent already. /char advance shows what is left.")
    return character


def advance(
    table: Table,
    character: Character,
    *,
    skill: str | None = None,
    levels: int = 1,
    stat: Stat | None = None,
    hp: bool = False,
) -> Advanced:
    after = character
    if skill:
        skill = skill_named(skill, character.skills)
        after = experience.raise_skill(after, skill, levels, table.rules)
    if stat:
        after = experience.raise_stat(after, stat)
    if hp:
        after = experience.raise_hp(after, die(table.dice, 10))
    table.records.put(after)
    return Advanced(character, after)
