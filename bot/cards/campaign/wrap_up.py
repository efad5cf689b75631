"""Cards for a wrap-up."""

from bot.cards.campaign.party import spend_xp
from bot.cards.card import Button, Card, Controls, Menu, Option, Press, Submission
from bot.cards.text import Line, Span, bold
from bot.game.campaign.wrap_up import REASONS, Earned, Proposed
from bot.rules.campaign.experience import xp_text


class WrapUpWho(Submission, frozen=True, tag="wrap-up-who"):
    token: int


class WrapUpWhy(Submission, frozen=True, tag="wrap-up-why"):
    token: int


class WrapUpDiscard(Press, frozen=True, tag="wrap-up-discard"):
    token: int
    reason: str


class ConfirmWrapUp(Press, frozen=True, tag="confirm-wrap-up"):
    token: int


def earned_line(earned: Earned) -> Line:
    name = earned.character.name
    if not earned.share.included:
        return [Span("struck", name)]
    parts = " + ".join(f"{xp_text(tenths)} for {why}" for why, tenths in earned.tenths.items())
    total = xp_text(sum(earned.tenths.values()))
    return [bold(f"{name}: {total} XP"), f" = {parts}" if parts else ""]


def _unpaid(proposed: Proposed) -> list[str]:
    """Return the unticked reasons for which somebody has XP pending."""
    shares = [earned.share for earned in proposed.earned if earned.share.included]
    pending = {
        "botches": any(each.botches for each in shares),
        "kills": any(each.kills for each in shares),
        "people saved": bool(proposed.wrap_up.saved) or any(each.rescue_tenths for each in shares),
    }
    return [why for why, held in pending.items() if held and why not in proposed.wrap_up.reasons]


def _unpaid_notes(proposed: Proposed) -> list[Line]:
    fates = {True: "are discarded", False: "stay pending"}
    return [f"The {why} {fates[why in proposed.wrap_up.discards]}." for why in _unpaid(proposed)]


def proposal(proposed: Proposed) -> Card:
    """Return the card on which a GM adjusts and confirms a session's XP."""
    wrap_up = proposed.wrap_up
    who = [
        Option(e.character.name, e.character.id, chosen=e.share.included) for e in proposed.earned
    ]
    why = [
        Option(reason.capitalize(), reason, chosen=reason in wrap_up.reasons) for reason in REASONS
    ]
    discards = [
        Button(
            f"{'Keep' if reason in wrap_up.discards else 'Discard'} the {reason}",
            WrapUpDiscard(wrap_up.token, reason),
        )
        for reason in _unpaid(proposed)
    ]
    rows = [
        Controls(Menu("Who played", WrapUpWho(wrap_up.token), who, several=True), "Who played"),
        Controls(Menu("What counts", WrapUpWhy(wrap_up.token), why, several=True), "What counts"),
        Controls([Button("Confirm", ConfirmWrapUp(wrap_up.token), "yes"), *discards]),
    ]
    lines = [earned_line(earned) for earned in proposed.earned]
    note = "Nothing is paid until a GM confirms. For laughs and the like, use /gm xp."
    return Card("XP for this session", lines, [*_unpaid_notes(proposed), note], rows=rows)


def wrapped_up(paid: Proposed, event: int) -> Card:
    lines = [earned_line(earned) for earned in paid.earned]
    return Card("That's a wrap", lines, _unpaid_notes(paid), tone="good", rows=[spend_xp(event)])
