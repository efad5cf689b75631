"""The half of /gm that is for the whole party. `GmCommands` inherits these."""

from discord.app_commands import Range

from bot.cards.campaign import party as cards
from bot.cards.campaign import wrap_up as wrap_up_cards
from bot.cards.card import Card, Form, Reply, in_place, private, public
from bot.chat.handlers import Group, command
from bot.chat.options import option
from bot.game import suggest
from bot.game.campaign import gm, party, wrap_up
from bot.game.context import Context
from bot.game.invasion import evenings
from bot.rules import limits
from bot.rules.campaign.healing import Care
from bot.rules.names import clean_line
from bot.rules.reading.scores import read_number, read_tenths
from bot.rules.refusal import Refusal

_PARTY = option(
    "Names with commas; normally everyone who plays in this channel",
    suggest.party,
    lists=True,
)
_MOST_SAVED = 10**7
_MOST_XP = limits.XP_TENTHS // 10
_WHAT = {cards.Rest: "call a rest", cards.Award: "award XP", cards.Propose: "wrap up a session"}


async def _for_the_party(
    ctx: Context, change: cards.PartyChange, names: str | None = None, ending: int | None = None
) -> Reply:
    ctx.need_gm(_WHAT[type(change)])
    whom = await (party.usual(ctx, ending) if ending else party.named(ctx, names))
    if isinstance(whom, party.Undecided):
        return private(cards.which_party(whom, change))
    if not whom.members:
        return private(cards.note_left_out(cards.nobody_free(), whom, change))
    return public(await _carry_out(ctx, change, whom))


async def _carry_out(ctx: Context, change: cards.PartyChange, whom: party.Party) -> Card:
    event = ctx.caller.event
    match change:
        case cards.Rest(days, care):
            card = cards.rested(await gm.rest(ctx, whom, days, care), days, care)
        case cards.Award(tenths, reason):
            card = cards.awarded(tenths, gm.award(ctx, whom, tenths), reason, event)
        case cards.Propose(saved):
            card = wrap_up_cards.proposal(await wrap_up.propose(ctx, whom, saved))
    return cards.note_left_out(
        card, whom, change, event if isinstance(change, cards.Propose) else 0
    )


class PartyCommands(Group):
    @command(
        days="How many",
        care="Normally inactive; hospital includes intensive care for those who need it",
        target=_PARTY,
    )
    async def rest(
        self,
        ctx: Context,
        days: Range[int, 1, limits.REST_DAYS],
        care: Care = "inactive",
        target: str | None = None,
    ) -> Reply:
        """Let days pass, and heal the party."""
        return await _for_the_party(ctx, cards.Rest(days, care), target)

    @command(
        amount="In tenths, such as 0.5 or 2",
        target=_PARTY,
        reason="What for",
    )
    async def xp(
        self,
        ctx: Context,
        amount: Range[float, -_MOST_XP, _MOST_XP],
        target: str | None = None,
        reason: str = "",
    ) -> Reply:
        """Award XP."""
        reason = clean_line("a reason", reason, limits.CONCEPT)
        if not (tenths := read_tenths(amount)):
            raise Refusal("Give an amount such as 1 or 0.5. A negative one takes XP away.")
        return await _for_the_party(ctx, cards.Award(tenths, reason), target)

    @command(
        saved="How many people were saved from certain doom; after an invasion, it knows",
        target=_PARTY,
    )
    async def wrap_up(
        self,
        ctx: Context,
        saved: Range[int, 0, _MOST_SAVED] | None = None,
        target: str | None = None,
    ) -> Reply:
        """Close a game session, with its XP for you to confirm."""
        saved = await evenings.people_owed_for(ctx) if saved is None else saved
        return await _for_the_party(ctx, cards.Propose(saved), target)

    async def include(self, ctx: Context, press: cards.Include) -> Reply:
        ctx.need_gm(_WHAT[type(press.change)])
        shares = (await wrap_up.still_open(ctx, press.joins)).shares if press.joins else ()
        whom = await party.of(ctx, [*(s.character for s in shares), *press.characters])
        await party.welcome(ctx, whom)
        return Reply([await _carry_out(ctx, press.change, whom)], edit=bool(press.joins))

    async def pick_rest(self, ctx: Context, press: cards.PickRest) -> Reply:
        return await _for_the_party(ctx, cards.Rest(press.days, press.care), ending=press.ending)

    async def ask_saved(self, ctx: Context, press: cards.AskSaved) -> Form:
        ctx.need_gm("wrap up a session")
        await party.check_summary(ctx, press.ending)
        await wrap_up.check_unpaid(ctx)
        return cards.saved_form(press.ending, await evenings.people_owed_for(ctx))

    async def propose(self, ctx: Context, press: cards.ProposeWrapUp) -> Reply:
        ctx.need_gm("wrap up a session")
        await wrap_up.check_unpaid(ctx)
        saved = read_number("People saved", press.values[0], _MOST_SAVED)
        return await _for_the_party(ctx, cards.Propose(saved), ending=press.ending)

    async def who(self, ctx: Context, press: wrap_up_cards.WrapUpWho) -> Reply:
        trimmed = await wrap_up.trim(ctx, press.token, who=press.values, why=None)
        return in_place(wrap_up_cards.proposal(trimmed))

    async def why(self, ctx: Context, press: wrap_up_cards.WrapUpWhy) -> Reply:
        trimmed = await wrap_up.trim(ctx, press.token, who=None, why=press.values)
        return in_place(wrap_up_cards.proposal(trimmed))

    async def discard(self, ctx: Context, press: wrap_up_cards.WrapUpDiscard) -> Reply:
        return in_place(
            wrap_up_cards.proposal(await wrap_up.discard(ctx, press.token, press.reason))
        )

    async def confirm(self, ctx: Context, press: wrap_up_cards.ConfirmWrapUp) -> Reply:
        paid = await wrap_up.confirm(ctx, press.token)
        return in_place(wrap_up_cards.wrapped_up(paid, ctx.caller.event))
