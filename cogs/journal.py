from discord import app_commands

from bot.cards.card import Reply, in_place, private, public
from bot.cards.dice.checks import open_check
from bot.cards.journal import log as cards
from bot.cards.journal.luck import Luck, lucky
from bot.chat.handlers import Cog, command
from bot.game.context import Context
from bot.game.dice import checks
from bot.game.journal import history, luck, undo
from bot.rules import limits


class JournalCommands(Cog):
    @command(reroll="Which part of an attack; normally its pool")
    async def luck(self, ctx: Context, reroll: luck.Reroll | None = None) -> Reply:
        """Use Dumb Luck on your latest roll, or see when it returns."""
        result = await luck.use(ctx, None, reroll)
        reply = lucky(result, ctx.caller.event, ctx.caller.user_name)
        if check := await checks.with_reroll(ctx, result):
            reply.then = public(open_check(check))
        return reply

    async def press_luck(self, ctx: Context, press: Luck) -> Reply:
        result = await luck.use(ctx, press.event, press.label)
        return lucky(result, ctx.caller.event, ctx.caller.user_name)

    @command(steps="How many changes; normally 1")
    async def undo(
        self, ctx: Context, steps: app_commands.Range[int, 1, limits.UNDO_STEPS] = 1
    ) -> Reply:
        """Take back this channel's last change. Use it again to go further back."""
        return cards.undone(await undo.undo(ctx, steps))

    async def undo_to_here(self, ctx: Context, press: cards.UndoToHere) -> Reply:
        return cards.undone(await undo.undo(ctx, press.steps, press.newest))

    @command()
    async def log(self, ctx: Context) -> Reply:
        """Privately see this channel's recent rolls and changes."""
        return private(cards.log_card(await history.log_page(ctx, 0)))

    async def turn_page(self, ctx: Context, press: cards.LogPageTurn) -> Reply:
        return in_place(cards.log_card(await history.log_page(ctx, press.page)))

    async def turn_entry(self, ctx: Context, press: cards.EntryPage) -> Reply:
        entry = await history.entry(ctx, press.event)
        return in_place(cards.entry_card(entry, press.page, await undo.steps_back_to(ctx, entry)))
