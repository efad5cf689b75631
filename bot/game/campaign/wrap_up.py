"""Closing a game session: one proposal of XP, which a GM trims and confirms."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign import episodes
from bot.game.campaign.party import Party
from bot.game.invasion import evenings
from bot.game.stored import LastWrapUp, Share, WrapUp
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign import experience
from bot.rules.fight.state import Countdown
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character

REASONS = ("survival", "botches", "kills", "people saved")


class Earned(Struct, frozen=True):
    character: Character
    share: Share
    tenths: dict[str, int]  # by reason


class Proposed(Struct, frozen=True):
    wrap_up: WrapUp
    earned: list[Earned]


async def check_unpaid(visit: Visit) -> None:
    """Refuse a summary's button if a wrap-up has been paid here since its fight ended."""
    channel = visit.caller.channel
    paid, ended = await visit.records.rows((LastWrapUp.kind, channel), (Countdown.kind, channel))
    if paid.stamp > ended.stamp:
        raise Refusal("That session's XP has been paid. /gm wrap-up closes another.")


async def propose(visit: Visit, party: Party, saved: int, line: str) -> Proposed:
    """Store a proposal of XP for the party, who have `saved` this many people.

    `line` is the GM's, for the episode.
    """
    shares = tuple(
        Share(c.id, c.botches, c.kills, c.kill_tenths, rescue_tenths=c.rescue_tenths)
        for c in party.members
    )
    wrap_up = WrapUp(
        id=visit.caller.channel,
        token=visit.caller.event,
        saved=saved,
        shares=shares,
        reasons=REASONS,
        line=line,
        owner=visit.user if line else "",
    )
    visit.records.put(wrap_up, undoable=False)
    return await _work_out(visit, wrap_up)


async def still_open(visit: Visit, token: int) -> WrapUp:
    """Return this channel's wrap-up for a GM, refusing if it was settled or replaced."""
    visit.need_gm("settle the session's XP")
    return await visit.proposal(WrapUp, visit.caller.channel, token)


async def trim(
    visit: Visit, token: int, *, who: Collection[str] | None, why: Collection[str] | None
) -> Proposed:
    """Set which characters the wrap-up pays, and for which reasons. None leaves that as it is."""
    wrap_up = await still_open(visit, token)
    if who is not None:
        shares = (replace(share, included=share.character in who) for share in wrap_up.shares)
        wrap_up = replace(wrap_up, shares=tuple(shares))
    if why is not None:
        wrap_up = replace(wrap_up, reasons=tuple(reason for reason in REASONS if reason in why))
    visit.records.put(wrap_up, undoable=False)
    return await _work_out(visit, wrap_up)


async def discard(visit: Visit, token: int, reason: str) -> Proposed:
    """Toggle whether the pending XP for an unticked reason is discarded or kept."""
    wrap_up = await still_open(visit, token)
    wrap_up = replace(wrap_up, discards=tuple(sorted({reason} ^ {*wrap_up.discards})))
    visit.records.put(wrap_up, undoable=False)
    return await _work_out(visit, wrap_up)


async def confirm(visit: Visit, token: int) -> Proposed:
    """Pay this channel's wrap-up, and keep the session as an episode."""
    wrap_up = await still_open(visit, token)
    paid = await pay(visit, wrap_up)
    visit.records.delete(wrap_up, undoable=False)
    await evenings.mark_paid(visit, wrap_up.saved)
    visit.records.put(LastWrapUp(id=visit.caller.channel))
    await episodes.keep(visit, [each.character for each in paid], wrap_up.line, wrap_up.owner)
    return Proposed(wrap_up, paid)


async def pay(visit: Visit, wrap_up: WrapUp) -> list[Earned]:
    """Pay the XP. Botches, kills and people saved stay pending unless paid for or discarded."""
    proposed = await _work_out(visit, wrap_up)
    paid, cleared = [], {*proposed.wrap_up.reasons, *proposed.wrap_up.discards}
    botches, kills = "botches" in cleared, "kills" in cleared
    just_saved = experience.for_saving(proposed.wrap_up.saved)
    for earned in proposed.earned:
        character, share = earned.character, earned.share
        if share.included:
            rescues = -share.rescue_tenths if "people saved" in cleared else just_saved
            character = replace(
                experience.award(character, sum(earned.tenths.values())),
                botches=character.botches - botches * share.botches,
                kills=character.kills - kills * share.kills,
                kill_tenths=character.kill_tenths - kills * share.kill_tenths,
                rescue_tenths=min(character.rescue_tenths + rescues, limits.XP_TENTHS),
            )
            visit.records.put(character)
            paid.append(replace(earned, character=character))
    return paid


async def _work_out(visit: Visit, wrap_up: WrapUp) -> Proposed:
    """Return what each character would earn from the wrap-up now."""
    shares = {share.character: share for share in wrap_up.shares}
    earned = []
    for character in await visit.records.each([Character], shares):
        # Never more than is still pending: another channel's wrap-up may have paid for it.
        share = replace(
            shares[character.id],
            botches=min(shares[character.id].botches, character.botches),
            kills=min(shares[character.id].kills, character.kills),
            kill_tenths=min(shares[character.id].kill_tenths, character.kill_tenths),
            rescue_tenths=min(shares[character.id].rescue_tenths, character.rescue_tenths),
            included=shares[character.id].included and not character.dead,
        )
        amounts = (
            experience.SURVIVAL,
            experience.BOTCH * share.botches,
            share.kill_tenths,
            experience.for_saving(wrap_up.saved + share.saved) + share.rescue_tenths,
        )
        by_reason = zip(REASONS, amounts, strict=True)
        tenths = {why: amount for why, amount in by_reason if amount and why in wrap_up.reasons}
        earned.append(Earned(character, share, tenths))
    if not earned:
        raise Refusal(
            "Everyone in that wrap-up has since been deleted. /gm wrap-up starts another."
        )
    return Proposed(wrap_up, earned)
