"""/gm: changing sheets, and resting and paying the party."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.campaign import gm as cards
from bot.cards.campaign import party as party_cards
from bot.cards.campaign import wrap_up as wrap_up_cards
from bot.cards.card import Card, Form, Reply, in_place, private, public
from bot.cards.sheets.sheet import about, edited
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.campaign import gm, party, wrap_up
from bot.game.invasion import evenings
from bot.game.sheets import edits
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.healing import Care
from bot.rules.names import clean_line
from bot.rules.reading.scores import read_number, read_tenths
from bot.rules.refusal import Refusal

_MOST_SAVED = 10**7

_MOST_XP = limits.XP_TENTHS // 10

_WHAT = {
    party_cards.Rest: "call a rest",
    party_cards.Award: "award XP",
    party_cards.Propose: "wrap up a session",
}


async def _for_the_party(
    visit: Visit,
    change: party_cards.PartyChange,
    names: str | None = None,
    ending: int | None = None,
) -> Reply:
    """Apply a GM's change to the named characters or the usual party, or ask which party.

    `ending` is the event that ended a fight, if the change comes from its summary.
    """
    visit.need_gm(_WHAT[type(change)])
    whom = await (party.usual(visit, ending) if ending else party.named(visit, names))
    if isinstance(whom, party.Undecided):
        return private(party_cards.which_party(whom, change))
    if not whom.members:
        return private(party_cards.note_left_out(party_cards.nobody_free(), whom, change))
    return public(await _carry_out(visit, change, whom))


async def _carry_out(visit: Visit, change: party_cards.PartyChange, whom: party.Party) -> Card:
    """Rest, pay or propose a wrap-up for the party, and return the card."""
    event = visit.caller.event
    match change:
        case party_cards.Rest(days, care):
            most = limits.REST_DAYS if days == party_cards.UNTIL_WELL else days
            card = party_cards.rested(await gm.rest(visit, whom, most, care), days, care)
        case party_cards.Award(tenths, reason):
            card = party_cards.awarded(tenths, gm.award(visit, whom, tenths), reason, event)
        case party_cards.Propose(saved, line):
            card = wrap_up_cards.proposal(await wrap_up.propose(visit, whom, saved, line))
    return party_cards.note_left_out(
        card, whom, change, event if isinstance(change, party_cards.Propose) else 0
    )


class GmCog(commands.GroupCog, group_name="gm", group_description="The GM's tools"):
    @command()
    @app_commands.describe(
        target="Who, with commas; or everyone",
        change="Such as -5 or -2d10 to hurt, or 5 or +1d10 to heal; dice are rolled for each",
    )
    @app_commands.autocomplete(target=suggesting(suggest.controlled_sheets, lists=True))
    async def hp(self, visit: Visit, target: str, change: str) -> Reply:
        """Hurt or heal characters or aliens."""
        return cards.hp_changed(await gm.change_hp(visit, target, change))

    @command(name="set")
    @app_commands.describe(
        target="Whose sheet",
        stats="Any of them, such as: STR 9 REF 4",
        skills="Any of them, such as: Shooting 4, Pilot 0; 0 removes one",
        hp="Current HP",
        max_hp="Full HP",
        xp="XP to spend",
        skill_points="Skill points to spend",
        name="A new name",
        owner="Hand it to another player",
        item="The armor or gun that av or loaded is for",
        av="That armor's current AV",
        loaded="The rounds in that gun",
    )
    @app_commands.autocomplete(
        target=suggesting(suggest.controlled_sheets), item=suggesting(suggest.held, given="target")
    )
    async def set_(
        self,
        visit: Visit,
        target: str,
        stats: str | None = None,
        skills: str | None = None,
        hp: Range[int, 0, limits.HP] | None = None,
        max_hp: Range[int, 1, limits.HP] | None = None,
        xp: Range[float, 0, limits.XP_TENTHS // 10] | None = None,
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
        sheet = await edits.save(visit, await gm.target(visit, target), changes)
        return edited(sheet, "as the GM has it")

    @command()
    @app_commands.describe(target="Who", status="What they are now")
    @app_commands.autocomplete(target=suggesting(suggest.controlled_sheets))
    async def status(self, visit: Visit, target: str, status: gm.NewStatus) -> Reply:
        """Wake, knock out, drop or kill someone, or put out their fire."""
        sheet = await gm.set_status(visit, target, status)
        return about(sheet, cards.status_set(sheet, status))

    @command()
    @app_commands.describe(
        days="How many",
        care="Normally inactive; hospital includes intensive care for those who need it",
        target="Names with commas; normally everyone who plays in this channel",
    )
    @app_commands.autocomplete(target=suggesting(suggest.party, lists=True))
    async def rest(
        self,
        visit: Visit,
        days: Range[int, 1, limits.REST_DAYS],
        care: Care = "inactive",
        target: str | None = None,
    ) -> Reply:
        """Let days pass, and heal the party."""
        return await _for_the_party(visit, party_cards.Rest(days, care), target)

    @command()
    @app_commands.describe(
        amount="In tenths, such as 0.5 or 2",
        target="Names with commas; normally everyone who plays in this channel",
        reason="What for",
    )
    @app_commands.autocomplete(target=suggesting(suggest.party, lists=True))
    async def xp(
        self,
        visit: Visit,
        amount: Range[float, -_MOST_XP, _MOST_XP],
        target: str | None = None,
        reason: str = "",
    ) -> Reply:
        """Award XP."""
        reason = clean_line("a reason", reason, limits.CONCEPT)
        if not (tenths := read_tenths(amount)):
            raise Refusal("Give an amount such as 1 or 0.5. A negative one takes XP away.")
        return await _for_the_party(visit, party_cards.Award(tenths, reason), target)

    @command(name="wrap-up")
    @app_commands.describe(
        saved="How many people were saved from certain doom; after an invasion, it knows",
        target="Names with commas; normally everyone who plays in this channel",
        line="A line to remember the session by, for /recap",
    )
    @app_commands.autocomplete(target=suggesting(suggest.party, lists=True))
    async def wrap_up(
        self,
        visit: Visit,
        saved: Range[int, 0, _MOST_SAVED] | None = None,
        target: str | None = None,
        line: str = "",
    ) -> Reply:
        """Close a game session, with its XP for you to confirm."""
        saved = await evenings.people_owed_for(visit) if saved is None else saved
        return await _for_the_party(
            visit, party_cards.Propose(saved, clean_line("a line", line, limits.CONCEPT)), target
        )

    @control(party_cards.Include)
    async def include(self, visit: Visit, press: party_cards.Include) -> Reply:
        visit.need_gm(_WHAT[type(press.change)])
        shares = (await wrap_up.still_open(visit, press.joins)).shares if press.joins else ()
        whom = await party.of(visit, [*(s.character for s in shares), *press.characters])
        await party.welcome(visit, whom)
        return Reply([await _carry_out(visit, press.change, whom)], edit=bool(press.joins))

    @control(party_cards.PickRest)
    async def pick_rest(self, visit: Visit, press: party_cards.PickRest) -> Reply:
        return await _for_the_party(
            visit, party_cards.Rest(press.days, press.care), ending=press.ending
        )

    @control(party_cards.AskSaved)
    async def ask_saved(self, visit: Visit, press: party_cards.AskSaved) -> Form:
        visit.need_gm("wrap up a session")
        await party.check_summary(visit, press.ending)
        await wrap_up.check_unpaid(visit)
        return party_cards.saved_form(press.ending, await evenings.people_owed_for(visit))

    @control(party_cards.ProposeWrapUp)
    async def propose(self, visit: Visit, press: party_cards.ProposeWrapUp) -> Reply:
        visit.need_gm("wrap up a session")
        await wrap_up.check_unpaid(visit)
        saved = read_number("People saved", press.values[0], _MOST_SAVED)
        return await _for_the_party(visit, party_cards.Propose(saved), ending=press.ending)

    @control(wrap_up_cards.WrapUpWho)
    async def who(self, visit: Visit, press: wrap_up_cards.WrapUpWho) -> Reply:
        trimmed = await wrap_up.trim(visit, press.token, who=press.values, why=None)
        return in_place(wrap_up_cards.proposal(trimmed))

    @control(wrap_up_cards.WrapUpWhy)
    async def why(self, visit: Visit, press: wrap_up_cards.WrapUpWhy) -> Reply:
        trimmed = await wrap_up.trim(visit, press.token, who=None, why=press.values)
        return in_place(wrap_up_cards.proposal(trimmed))

    @control(wrap_up_cards.WrapUpDiscard)
    async def discard(self, visit: Visit, press: wrap_up_cards.WrapUpDiscard) -> Reply:
        return in_place(
            wrap_up_cards.proposal(await wrap_up.discard(visit, press.token, press.reason))
        )

    @control(wrap_up_cards.ConfirmWrapUp)
    async def confirm(self, visit: Visit, press: wrap_up_cards.ConfirmWrapUp) -> Reply:
        paid = await wrap_up.confirm(visit, press.token)
        return in_place(wrap_up_cards.wrapped_up(paid, visit.caller.event))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(GmCog())
