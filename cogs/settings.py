"""/settings: a game's GM role and house rules."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.campaign.gm import settings_card
from bot.cards.card import Reply
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command
from bot.game.campaign import gm
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.house_rules import HpRule


class SettingsCog(commands.Cog):
    @command()
    @app_commands.describe(
        gm_role="Its members are GMs; choose @everyone to go back to none",
        luck_minutes="How long Dumb Luck takes to return",
        hit_points="book rolls BLD × WIL dice; sum rolls BLD + WIL, for shorter fights",
        skill_cap="The highest skill level; 0 for none",
        gear_approval="Whether a GM must approve gear",
        stack_armor="Whether pieces on one location add up",
        stun_wounds="Whether stun weapons also do damage",
        round_ticks="Ticks in a round, for fires",
    )
    async def settings(
        self,
        visit: Visit,
        gm_role: discord.Role | None = None,
        luck_minutes: Range[int, 0, 10_080] | None = None,
        hit_points: HpRule | None = None,
        skill_cap: Range[int, 0, limits.SKILL_LEVEL] | None = None,
        gear_approval: bool | None = None,
        stack_armor: bool | None = None,
        stun_wounds: bool | None = None,
        round_ticks: Range[int, 1, 100] | None = None,
    ) -> Reply:
        """See this server's settings, or as a GM change them."""
        role = None if gm_role is None else "" if gm_role.is_default() else str(gm_role.id)
        rules = {
            "luck_minutes": luck_minutes,
            "hit_points": hit_points,
            "skill_cap": skill_cap,
            "gear_approval": gear_approval,
            "stack_armor": stack_armor,
            "stun_wounds": stun_wounds,
            "round_ticks": round_ticks,
        }
        settings = gm.change_settings(visit, role, rules)
        changed = settings is not visit.settings
        card = settings_card(settings, visit.settings, in_game=bool(visit.game))
        return Reply([card], private=not changed)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(SettingsCog())
