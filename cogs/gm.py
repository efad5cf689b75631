import discord
from discord.app_commands import Range

from bot.cards.campaign import gm as cards
from bot.cards.card import Reply
from bot.cards.sheets.sheet import about, edited
from bot.chat.handlers import command, option
from bot.game import suggest
from bot.game.campaign import gm
from bot.game.context import Context
from bot.game.sheets import edits
from bot.rules import limits
from cogs.gm_party import PartyCommands

_MOST_XP = limits.XP_TENTHS // 10


class GmCommands(PartyCommands, group_name="gm", group_description="The GM's tools"):
    @command(
        target=option("Who, with commas; or everyone", suggest.controlled_sheets, lists=True),
        change="Such as -5 or -2d10 to hurt, or 5 or +1d10 to heal; dice are rolled for each",
    )
    async def hp(self, ctx: Context, target: str, change: str) -> Reply:
        """Hurt or heal characters or aliens."""
        return cards.hp_changed(await gm.change_hp(ctx, target, change))

    @command(
        target=option("Whose sheet", suggest.controlled_sheets),
        stats="Any of them, such as: STR 9 REF 4",
        skills="Any of them, such as: Shooting 4, Pilot 0; 0 removes one",
        hp="Current HP",
        max_hp="Full HP",
        xp="XP to spend",
        skill_points="Skill points to spend",
        name="A new name",
        owner="Hand it to another player",
        item=option("The armor or gun that av or loaded is for", suggest.held, given="target"),
        av="That armor's current AV",
        loaded="The rounds in that gun",
    )
    async def set_(
        self,
        ctx: Context,
        target: str,
        stats: str | None = None,
        skills: str | None = None,
        hp: Range[int, 0, limits.HP] | None = None,
        max_hp: Range[int, 1, limits.HP] | None = None,
        xp: Range[float, 0, _MOST_XP] | None = None,
        skill_points: Range[int, 0, 10_000] | None = None,
        name: str | None = None,
        owner: discord.User | None = None,
        item: str | None = None,
        av: Range[int, 0, limits.AV] | None = None,
        loaded: Range[int, 0, 1_000] | None = None,
    ) -> Reply:
        """Override anything on a sheet."""
        changes = edits.Edits(
            stats=stats,
            skills=skills,
            hp=hp,
            max_hp=max_hp,
            xp=xp,
            skill_points=skill_points,
            name=name,
            owner=str(owner.id) if owner else None,
            item=item,
            av=av,
            loaded=loaded,
        )
        sheet = await edits.save(ctx, await gm.target(ctx, target), changes)
        return edited(sheet, "as the GM has it")

    @command(target=option("Who", suggest.controlled_sheets), status="What they are now")
    async def status(self, ctx: Context, target: str, status: gm.NewStatus) -> Reply:
        """Wake, knock out, drop or kill someone, or put out their fire."""
        sheet = await gm.set_status(ctx, target, status)
        return about(sheet, cards.status_set(sheet, status))
