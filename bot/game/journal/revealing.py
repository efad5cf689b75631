"""Showing the table a secret roll."""

from msgspec.structs import replace

from bot.game.fight import hits
from bot.game.journal.redo import casts_of
from bot.game.journal.replay import Done, HitIntent, replay_of
from bot.game.sheets import roster
from bot.game.visit import Visit
from bot.rules.refusal import Refusal
from bot.store.journal import Logged


async def reveal(visit: Visit, event: int) -> Logged | hits.Struck | hits.Located:
    """Return the user's secret entry to post, or land a secret hit on a sheet with its dice."""
    entry = await visit.own_entry(event)
    replay = replay_of(entry)
    if entry.fate == "undone":
        raise Refusal("That was undone, so there is nothing to reveal.")
    if not entry.secret:
        raise Refusal("That has been revealed already.")
    if entry.fate:
        raise Refusal("That has been revealed, or rerolled so that the second stands.")
    if not (
        isinstance(replay.intent, HitIntent) and replay.intent.targets and replay.intent.secret
    ):
        return entry
    for target in replay.intent.targets:
        hits.need_right_to_hit(visit, await roster.sheet_by_id(visit, target))
    visit.dice.keep(casts_of(entry))
    landed = await hits.perform(visit, replace(replay.intent, secret=False), visit.user)
    assert landed.done.replay
    # The secret roll changed no sheet, so only Dumb Luck's clock is in the entries before this.
    offers = landed.done.replay.offers | {user: list[str]() for user in replay.spent}
    again = replace(landed.done.replay, offers=offers, replaces=[entry.id], spent=replay.spent)
    return replace(landed, done=Done(again, replaces=entry))
