"""The menus of /char create and /char advance."""

from discord.ext import commands

from bot.cards import characters as advancing
from bot.cards import drafts as creating
from bot.cards.card import Form, Reply, in_place, public
from bot.cards.sheet import OpenAdvance
from bot.cards.skill_menus import other_skill
from bot.chat.handlers import pressed
from bot.game import characters, drafts, roster
from bot.game.table import Table
from bot.rules.sheet import Character
from bot.rules.skills import STAT_WORDS


class Creating(commands.Cog):
    @pressed
    async def assign(self, table: Table, press: creating.Assign) -> Reply:
        draft = drafts.assign(
            table, await drafts.own(table, press.token), press.stat, int(press.values[0])
        )
        return in_place(creating.draft_card(draft, table.rules))

    @pressed
    async def roll_rest(self, table: Table, press: creating.RollRest) -> Reply:
        draft = drafts.roll_rest(table, await drafts.own(table, press.token))
        return in_place(creating.draft_card(draft, table.rules))

    @pressed
    async def step(self, table: Table, press: creating.Step) -> Reply:
        draft = await drafts.own(table, press.token)
        return in_place(creating.draft_card(draft, table.rules, press.step))

    @pressed
    async def spend(self, table: Table, press: creating.Spend) -> Reply:
        draft = drafts.spend(
            table, await drafts.own(table, press.token), press.values[0], press.step
        )
        return in_place(creating.draft_card(draft, table.rules, press.step))

    @pressed
    async def invent(self, table: Table, press: creating.Invent) -> Form:
        await drafts.own(table, press.token)
        return other_skill(creating.Spend(press.token, press.step, 0))

    @pressed
    async def surprise(self, table: Table, press: creating.Surprise) -> Reply:
        return in_place(
            creating.created(await drafts.surprise(table, await drafts.own(table, press.token)))
        )

    @pressed
    async def finish(self, table: Table, press: creating.Finish) -> Reply:
        return in_place(
            creating.created(await drafts.finish(table, await drafts.own(table, press.token)))
        )


class Advancing(commands.Cog):
    @pressed
    async def open(self, table: Table, press: OpenAdvance) -> Reply:
        if press.character is None:
            return public(advancing.advance_card(await roster.character(table, None)))
        sheet = await roster.by_id(table, Character, press.character, "advance")
        return public(advancing.advance_card(sheet))

    @pressed
    async def raise_skill(self, table: Table, press: advancing.RaiseSkill) -> Reply:
        sheet = await characters.to_advance(table, press.character, press.purse)
        change = characters.advance(table, sheet, skill=press.values[0])
        return in_place(advancing.advance_card(change.after, change))

    @pressed
    async def invent(self, table: Table, press: advancing.InventSkill) -> Form:
        await characters.to_advance(table, press.character, press.purse)
        return other_skill(advancing.RaiseSkill(press.character, press.purse, 0))

    @pressed
    async def raise_stat(self, table: Table, press: advancing.RaiseStat) -> Reply:
        sheet = await characters.to_advance(table, press.character, press.purse)
        change = characters.advance(table, sheet, stat=STAT_WORDS[press.values[0].lower()])
        return in_place(advancing.advance_card(change.after, change))

    @pressed
    async def raise_hp(self, table: Table, press: advancing.RaiseHp) -> Reply:
        sheet = await characters.to_advance(table, press.character, press.purse)
        change = characters.advance(table, sheet, hp=True)
        return in_place(advancing.advance_card(change.after, change))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Creating())
    await bot.add_cog(Advancing())
