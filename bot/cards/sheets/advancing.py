"""Spending skill points and XP."""

from bot.cards.card import Button, Card, Controls, Menu, Option, Press, Submission
from bot.cards.sheets.skill_menus import skill_menus
from bot.cards.text import counted, dotted
from bot.game.sheets.characters import Advanced, progress
from bot.rules.campaign import experience
from bot.rules.campaign.experience import xp_text
from bot.rules.sheets.sheet import HUMAN_STATS, Character
from bot.rules.sheets.skills import STATS


class RaiseSkill(Submission, frozen=True, tag="raise-skill"):
    character: str
    progress: int


class InventSkill(Press, frozen=True, tag="invent-skill"):
    character: str
    progress: int


class RaiseStat(Submission, frozen=True, tag="raise-stat"):
    character: str
    progress: int


class RaiseHp(Press, frozen=True, tag="raise-hp"):
    character: str
    progress: int


def _gains(change: Advanced) -> str:
    before, after = change.before, change.after
    gains = [
        f"{skill} {before.skills.get(skill, 0)} → {level}"
        for skill, level in after.skills.items()
        if level != before.skills.get(skill)
    ]
    raised = [stat for stat in STATS if after.stats[stat] != before.stats[stat]]
    gains += [f"{stat} {before.stats[stat]} → {after.stats[stat]}" for stat in raised]
    if face := after.max_hp - before.max_hp:
        gains.append(f"HP {before.max_hp} + {face} rolled = {after.max_hp}")
    return ", ".join(gains)


def advance_card(character: Character, change: Advanced | None = None) -> Card:
    key, seen, xp = character.id, progress(character), character.xp_tenths
    rows: list[Controls] = []
    buttons = []
    if character.skill_points or xp >= experience.SKILL_POINT_COST:
        rows += skill_menus(character.skills, 1, RaiseSkill(key, seen))
        buttons.append(Button("Another skill", InventSkill(key, seen)))
    stats = [stat for stat in STATS if character.stats[stat] < HUMAN_STATS[1]]
    if stats and xp >= experience.STAT_COST:
        options = [Option(f"{stat} {character.stats[stat]}", stat) for stat in stats]
        rows.append(Controls(Menu("+1 to a stat", RaiseStat(key, seen), options)))
    if xp >= experience.HP_DIE_COST:
        buttons.append(Button("+1d10 HP", RaiseHp(key, seen)))
    rows += [Controls(buttons)] if buttons else []

    left = dotted(counted(character.skill_points, "skill point"), f"{xp_text(xp)} XP")
    prices = (
        f"A skill level is a point or {xp_text(experience.SKILL_POINT_COST)} XP, 1d10 HP is "
        f"{xp_text(experience.HP_DIE_COST)} XP, "
        f"and a stat point is {xp_text(experience.STAT_COST)} XP."
    )
    title = f"{character.name}: {_gains(change)}" if change else f"{character.name} advances"
    return Card(title, [f"To spend: {left}"], [prices], "good" if change else "plain", rows)
