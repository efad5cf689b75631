"""Erasing a user from every game in this database, in steps too small to hold anyone up."""

import logging
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from bot.game.context import Caller, Context
from bot.game.fight import fights
from bot.game.host import Host
from bot.game.journal.entries import Told, to_commit
from bot.game.journal.privacy import OWN_KINDS, Holdings, holdings
from bot.game.journal.replay import Done
from bot.game.stored import HeldImport
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Spawn
from bot.store import erasure, retention
from bot.store.database import open_database
from bot.store.files import checked_version, upgrade_backup
from bot.store.rows import Commit

log = logging.getLogger(__name__)

_BYTES_AT_A_TIME = 2**19


async def forget(host: Host, caller: Caller) -> Holdings:
    try:
        held = await holdings(host, caller)
        for server, game in await erasure.games_of(host.database, caller.user):
            await _forget_on(host, replace(caller, server=server, game=game))
        await retention.delete_ended(host.database)
        return replace(held, lingers=not await retention.scrub(host.database))
    except Exception:
        # Each step is a commit of its own, so "nothing was changed" might not be true.
        log.exception("An erasure stopped part way")
        raise Refusal(
            "Erasing stopped part way, so some of your data may be left. Try again."
        ) from None


async def forget_in_file(path: Path, user: str) -> Holdings:
    """For an operator with several files, or with backups."""
    version = checked_version(path)
    async with open_database(path) as database:
        # Opening an older format saved a copy, which would still hold the user.
        upgrade_backup(path, version).unlink(missing_ok=True)
        return await forget(Host(database), Caller(0, 0, "", user, "", 0))


async def _forget_on(host: Host, caller: Caller) -> None:
    async def step(ctx: Context) -> tuple[bool, Commit | None]:
        """The user is struck off the game only by a step that finds nothing left."""
        entries = await ctx.journal.involving(ctx.user)
        for _, batch in groupby(entries, key=lambda entry: entry[1] // _BYTES_AT_A_TIME):
            await erasure.erase_entries(host.database, caller.game, [each[0] for each in batch])
        await _leave_fights(ctx)
        theirs = await ctx.directory.listings(OWN_KINDS, ctx.user)
        for listing in await ctx.directory.listings([HeldImport]):
            waiting = await ctx.records.get(HeldImport, listing.id)
            theirs += [listing] if waiting is None or ctx.user in waiting.users else []
        for listing in theirs:
            ctx.records.delete(listing, undoable=False)
        commit = await to_commit(ctx, Done(), Told())
        if commit is None:
            await erasure.erase_player(host.database, caller.game, ctx.user)
        return commit is not None, commit

    while await host.play(caller, step):
        pass


async def _leave_fights(ctx: Context) -> None:
    """Only what holds the user is written, so that the others' changes can still be undone."""
    records, user = ctx.records, ctx.user
    listed = await ctx.directory.listings([Combatant, Countdown], user)
    characters = [each.id for each in await ctx.directory.listings([Character, Spawn], user)]
    places = await records.each([Combatant], [each.id for each in listed])
    places += await fights.places_of(ctx, characters) if characters else []
    for place in places:
        # A sheet may have been handed on since its combatant was last written.
        (sheet,) = await records.rows((Character.kind, place.sheet or ""))
        if place.sheet and not sheet.body and place.sheet not in characters:
            (sheet,) = await records.rows((Spawn.kind, place.sheet))
        if sheet.owner in ("", user):
            records.delete(place, undoable=False)
        else:
            records.put(replace(place, owner=sheet.owner, name=sheet.name), undoable=False)
    channels = {*(place.channel for place in places), *(each.id for each in listed)}
    for countdown in await records.each([Countdown], channels):
        if countdown.owner not in (user, ""):
            continue
        if not await fights.stored_combatants(records, countdown.id):
            records.delete(countdown, undoable=False)
        elif countdown.owner:
            # Everyone else's fight goes on, and GMs run it.
            records.put(replace(countdown, owner=""), undoable=False)
