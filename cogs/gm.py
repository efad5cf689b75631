import discord
from msgspec.structs import replace

from bot.cards.campaign import gm as cards
from bot.cards.card import Reply
from bot.cards.sheets.sheet import about, edited
from bot.chat.handlers import command
from bot.chat.options import option
from bot.game import suggest
from bot.game.campaign import gm
from bot.game.context import Context
from bot.game.sheets import edits
from cogs.gm_party import PartyCommands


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
        self, ctx: Context, target: str, changes: edits.Edits, owner: discord.User | None = None
    ) -> Reply:
        """Override anything on a sheet."""
        changes = replace(changes, owner=str(owner.id) if owner else None)
        sheet = await edits.save(ctx, await gm.target(ctx, target), changes)
        return edited(sheet, "as the GM has it")

    @command(target=option("Who", suggest.controlled_sheets), status="What they are now")
    async def status(self, ctx: Context, target: str, status: gm.NewStatus) -> Reply:
        """Wake, knock out, drop or kill someone, or put out their fire."""
        sheet = await gm.set_status(ctx, target, status)
        return about(sheet, cards.status_set(sheet, status))
