"""The menus of /char create and /char advance."""

from bot.cards.campaign.party import SpendXp, whose_xp
from bot.cards.card import Form, Reply, in_place, private, public
from bot.cards.sheets import advancing
from bot.cards.sheets import drafts as creating
from bot.cards.sheets.sheet import OpenAdvance
from bot.cards.sheets.skill_menus import asking, other_skill
from bot.chat.handlers import Cog
from bot.game.context import Context
from bot.game.sheets import characters, drafts, roster
from bot.game.sheets.characters import Purchase
from bot.rules.refusal import Question
from bot.rules.sheets.sheet import Character


class Creating(Cog):
    async def assign(self, ctx: Context, press: creating.Assign) -> Reply:
        draft = drafts.assign(
            ctx, await drafts.own(ctx, press.token), press.stat, int(press.values[0])
        )
        return in_place(creating.draft_card(draft, ctx.rules))

    async def roll_rest(self, ctx: Context, press: creating.RollRest) -> Reply:
        draft = drafts.roll_rest(ctx, await drafts.own(ctx, press.token))
        return in_place(creating.draft_card(draft, ctx.rules))

    async def step(self, ctx: Context, press: creating.Step) -> Reply:
        draft = await drafts.own(ctx, press.token)
        return in_place(creating.draft_card(draft, ctx.rules, press.step))

    async def spend(self, ctx: Context, press: creating.Spend) -> Reply:
        draft = await drafts.own(ctx, press.token)
        try:
            draft = drafts.spend(ctx, draft, press.values[0], press.step)
        except Question as question:
            card = creating.draft_card(draft, ctx.rules, press.step)
            return in_place(asking(card, question, creating.Spend(press.token, press.step)))
        return in_place(creating.draft_card(draft, ctx.rules, press.step))

    async def invent(self, ctx: Context, press: creating.Invent) -> Form:
        await drafts.own(ctx, press.token)
        return other_skill(creating.Spend(press.token, press.step))

    async def surprise(self, ctx: Context, press: creating.Surprise) -> Reply:
        return in_place(
            creating.created(await drafts.surprise(ctx, await drafts.own(ctx, press.token)))
        )

    async def finish(self, ctx: Context, press: creating.Finish) -> Reply:
        return in_place(
            creating.created(await drafts.finish(ctx, await drafts.own(ctx, press.token)))
        )


class Advancing(Cog):
    async def open(self, ctx: Context, press: OpenAdvance) -> Reply:
        sheet = await roster.by_id(ctx, Character, press.character, "advance")
        return public(advancing.advance_card(sheet))

    async def spend_xp(self, ctx: Context, press: SpendXp) -> Reply:
        paid = await characters.paid_by(ctx, press.event)
        return private(whose_xp(paid)) if paid[1:] else public(advancing.advance_card(paid[0]))

    async def raise_skill(self, ctx: Context, press: advancing.RaiseSkill) -> Reply:
        sheet = await characters.to_advance(ctx, press.character, press.progress)
        try:
            change = characters.advance(ctx, sheet, Purchase(press.values[0]))
        except Question as question:
            again = advancing.RaiseSkill(press.character, press.progress)
            return in_place(asking(advancing.advance_card(sheet), question, again))
        return in_place(advancing.advanced(change))

    async def invent(self, ctx: Context, press: advancing.InventSkill) -> Form:
        await characters.to_advance(ctx, press.character, press.progress)
        return other_skill(advancing.RaiseSkill(press.character, press.progress))

    async def buy(self, ctx: Context, press: advancing.Buy) -> Reply:
        sheet = await characters.to_advance(ctx, press.character, press.progress)
        bought = Purchase(hp=True) if press.what == "HP" else Purchase(stat=press.what)
        return in_place(advancing.advanced(characters.advance(ctx, sheet, bought)))
