"""Earning and spending XP. Every figure is in tenths."""

from msgspec.structs import replace

from bot.rules import limits
from bot.rules.campaign.healing import with_hp
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.pool import Pool
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import HUMAN_STATS, Character, S, Sheet
from bot.rules.sheets.skills import Stat, with_levels

SURVIVAL, PER_HUNDRED_SAVED, BOTCH = 10, 10, 5
SKILL_POINT_COST, STAT_COST, HP_DIE_COST = 20, 50, 30


def xp_text(tenths: int) -> str:
    return f"{tenths / 10:.1f}".removesuffix(".0")


def kill_value(alien: Sheet) -> int:
    """Return a kill's XP: a tenth per 10 stat points or part of 10, and per 5 skill points."""
    return -(-sum(alien.stats.values()) // 10) + sum(alien.skills.values()) // 5


def for_saving(people: int) -> int:
    """Return the XP for saving this many people, rounded up to whole hundreds of them."""
    return -(-people // 100) * PER_HUNDRED_SAVED


def pending(character: Character) -> int:
    """Return the XP from botches, kills and rescues that waits for a wrap-up."""
    return character.botches * BOTCH + character.kill_tenths + character.rescue_tenths


def note_botch(sheet: S, pool: Pool) -> S:
    """Return the sheet with one more botch counted, if it is a character's and the pool botched."""
    if pool.botched and isinstance(sheet, Character):
        return replace(sheet, botches=sheet.botches + 1)
    return sheet


def note_kill(character: Character, alien: Sheet) -> Character:
    tenths = character.kill_tenths + kill_value(alien)
    return replace(character, kills=character.kills + 1, kill_tenths=tenths)


def award(character: Character, tenths: int) -> Character:
    """Add XP, or spend it if `tenths` is negative. Refuse to go below 0 or over the limit."""
    total = character.xp_tenths + tenths
    if total < 0:
        raise Refusal(
            f"That takes {xp_text(-tenths)} XP, and {character.name} has "
            f"{xp_text(character.xp_tenths)}."
        )
    limits.at_most(-(-total // 10), limits.XP_TENTHS // 10, "XP on a sheet")
    return replace(character, xp_tenths=total)


def raise_skill(character: Character, skill: str, levels: int, rules: HouseRules) -> Character:
    """Buy levels in a skill. Ruling: one point buys one level. Unspent points go first, then XP."""
    level = character.skills.get(skill, 0) + levels
    if level > rules.top_skill_level:
        raise Refusal(f"{skill} would be {level}, and skills stop at {rules.top_skill_level} here.")
    points = min(levels, character.skill_points)
    return replace(
        award(character, -(levels - points) * SKILL_POINT_COST),
        skills=with_levels(character.skills, {skill: level}),
        skill_points=character.skill_points - points,
    )


def raise_stat(character: Character, stat: Stat, levels: int = 1) -> Character:
    """Buy levels in a stat with XP.

    Ruling: this changes load and throw range, but not HP or skill points.
    """
    score, most = character.stats[stat] + levels, HUMAN_STATS[1]
    if score > most:
        raise Refusal(f"{stat} would be {score}, and {most} is as high as a human's goes.")
    return replace(award(character, -levels * STAT_COST), stats=character.stats | {stat: score})


def raise_hp(character: Character, face: int) -> Character:
    """Buy one HP die with XP, and add the `face` that it rolled."""
    limits.at_most(character.max_hp + face, limits.HP, "HP")
    # Ruling: buying HP is not a way to get up.
    hp = character.hp + face if character.hp else 0
    return with_hp(replace(award(character, -HP_DIE_COST), max_hp=character.max_hp + face), hp)
