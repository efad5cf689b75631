"""Spending skill points and XP."""

from typing import Literal

from msgspec.structs import replace

from bot.cards.card import Button, Card, Controls, Press, Submission, as_menu
from bot.cards.sheets.skill_menus import marked, new_skill_notes, skill_menus
from bot.cards.text import counted, dotted
from bot.game.sheets.characters import Advanced, progress
from bot.rules.campaign import experience
from bot.rules.campaign.experience import xp_text
from bot.rules.sheets.sheet import HUMAN_STATS, Character
from bot.rules.sheets.skills import STATS, Stat


class RaiseSkill(Submission, frozen=True, tag="raise-skill"):
    character: str
    progress: int


class InventSkill(Press, frozen=True, tag="invent-skill"):
    character: str
    progress: int


class Buy(Press, frozen=True, tag="buy"):
    character: str
    progress: int
    what: Stat | Literal["HP"]


def advanced(change: Advanced) -> Card:
    """Return the card for spending points and XP, titled with what was just bought."""
    before, after = change.before, change.after
    gains = [
        f"{marked(skill)} {before.skills.get(skill, 0)} → {level}"
        for skill, level in after.skills.items()
        if level != before.skills.get(skill)
    ]
    raised = [stat for stat in STATS if after.stats[stat] != before.stats[stat]]
    gains += [f"{stat} {before.stats[stat]} → {after.stats[stat]}" for stat in raised]
    if faces := " + ".join(map(str, change.hp_faces)):
        gains.append(f"HP {before.max_hp} + {faces} rolled = {after.max_hp}")
    return replace(advance_card(after), title=f"{after.name}: {', '.join(gains)}", tone="good")


def advance_card(character: Character) -> Card:
    key, seen, xp = character.id, progress(character), character.xp_tenths
    rows: list[Controls] = []
    buttons = []
    if character.skill_points or xp >= experience.SKILL_POINT_COST:
        rows += skill_menus(character.skills, 1, RaiseSkill(key, seen))
        buttons.append(Button("Another skill", InventSkill(key, seen)))
    stats = [stat for stat in STATS if character.stats[stat] < HUMAN_STATS[1]]
    if stats and xp >= experience.STAT_COST:
        raises = [Button(f"{stat} {character.stats[stat]}", Buy(key, seen, stat)) for stat in stats]
        rows.append(as_menu("+1 to a stat", raises))
    if xp >= experience.HP_DIE_COST:
        buttons.append(Button("+1d10 HP", Buy(key, seen, "HP")))
    rows += [Controls(buttons)] if buttons else []

    left = dotted(counted(character.skill_points, "skill point"), f"{xp_text(xp)} XP")
    prices = (
        f"A skill level is a point or {xp_text(experience.SKILL_POINT_COST)} XP, 1d10 HP is "
        f"{xp_text(experience.HP_DIE_COST)} XP, "
        f"and a stat point is {xp_text(experience.STAT_COST)} XP."
    )
    notes = [prices, *new_skill_notes(character.skills)]
    return Card(f"{character.name} advances", [f"To spend: {left}"], notes, rows=rows)
