"""What is stored about a user in every game of this database: counting, copying and erasing it."""

import logging
from collections import Counter
from collections.abc import AsyncIterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.game.campaign.transfer.exporting import FilePart
from bot.game.fight import fights
from bot.game.host import Host
from bot.game.journal.entries import Told, to_commit
from bot.game.journal.replay import Done
from bot.game.stored import KINDS, HeldImport
from bot.game.visit import Caller, Visit
from bot.rules.campaign.episode import Episode, Session
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.invasion.invasion import Evening
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Spawn
from bot.store import erasure, retention
from bot.store.database import open_database, open_to_read
from bot.store.files import checked_version, upgrade_backup
from bot.store.rows import Commit, Listing

# A place in a fight goes with its sheet, and a fight outlives its starter.
OWN_KINDS: list[type[Any]] = [cls for cls in KINDS.values() if cls not in (Countdown, Combatant)]


class Holdings(Struct, frozen=True):
    servers: int
    records: Counter[str]  # by kind
    log_entries: int  # by them, naming them or holding their records
    lingers: bool = False  # after erasing: another program's read keeps a copy on the disk


async def holdings(host: Host, user: str) -> Holdings:
    """Count what is stored about a user, in every game."""
    games = await erasure.games_of(host.database, user)
    records: Counter[str] = Counter()
    entries = 0
    # A server at a time, so that others' reads get their turn.
    for _, of_one_server in groupby(games, key=itemgetter(0)):
        keys = [key for _, key in of_one_server]
        kinds, logged = await erasure.held_in(host.database, keys, user, OWN_KINDS)
        records.update(kinds)
        entries += logged
    return Holdings(len({server for server, _ in games if server > 0}), records, entries)


async def export_files(
    path: Path, caller: Caller, limit: int, first: int = 1
) -> AsyncIterator[FilePart]:
    """Yield the user's data as JSON lists, from part `first` on. This runs in a worker."""
    number, size, items = 1, 0, list[bytes]()
    async with open_to_read(path) as database:
        async for item in _items(Host(database), caller):
            for text in _within(item, limit - 8):
                if size + len(text) + 8 > limit:
                    if number >= first:
                        yield FilePart(_file(items), number, None)
                    number, size, items = number + 1, 0, []
                items.append(text)
                size += len(text) + 2
    if number < first:
        raise Refusal(f"There is no part {first}. The last is part {number}.")
    yield FilePart(_file(items), number, number)


def _file(items: list[bytes]) -> bytes:
    return b"[\n" + b",\n".join(items) + b"\n]\n"


def _within(item: dict[str, Any], limit: int) -> list[bytes]:
    """Return the item as JSON, cut into pieces if no file of `limit` bytes could hold it."""
    text = msgspec.json.encode(item)
    if len(text) <= limit:
        return [text]
    whole, step = text.decode(), limit // 8
    pieces = (whole[start : start + step] for start in range(0, len(whole), step))
    return [msgspec.json.encode({"server": item["server"], "piece": piece}) for piece in pieces]


async def _items(host: Host, caller: Caller) -> AsyncIterator[dict[str, Any]]:
    """Yield each of the user's records and log entries, in every game.

    Fights and held imports are left out: they are other people's data as much as the user's.
    """
    for server, game in await erasure.games_of(host.database, caller.user):
        visit = await host.visit(replace(caller, server=server, game=game))
        where = {"server": str(server) if server > 0 else "outside servers"}
        where |= {"game": visit.game.name} if visit.game else {}
        for each in await _own(visit):
            (row,) = await visit.records.rows((each.kind, each.id))
            visit.records.read.clear()
            if row.body and row.kind != HeldImport.kind:
                yield where | {row.kind: row.body}
        for shared in [] if _is_their_dm(visit) else await _shared_with(visit):
            yield where | {shared.kind: shared.part_of(visit.user)}
        async for entry in visit.journal.by(visit.user):
            said = {"text": Raw(entry.text or "null"), "dice": Raw(entry.dice or "null")}
            yield where | {"log": {"channel": entry.channel, "at": entry.at} | said}


log = logging.getLogger(__name__)

_BYTES_AT_A_TIME = 2**19


async def forget(host: Host, caller: Caller) -> Holdings:
    """Erase the user from every game, and return what was held."""
    try:
        held = await holdings(host, caller.user)
        for server, game in await erasure.games_of(host.database, caller.user):
            await _forget_in_game(host, replace(caller, server=server, game=game))
        await retention.delete_ended(host.database)
        return replace(held, lingers=not await retention.scrub(host.database))
    except Exception:
        # Each step is a commit of its own, so "nothing was changed" might not be true.
        log.exception("An erasure stopped part way")
        raise Refusal(
            "Erasing stopped part way, so some of your data may be left. Try again."
        ) from None


async def forget_in_file(path: Path, user: str) -> Holdings:
    """Erase a user from a database file, for an operator with several files or with backups."""
    version = checked_version(path)
    async with open_database(path) as database:
        # Opening an older format saved a copy, which would still hold the user.
        upgrade_backup(path, version).unlink(missing_ok=True)
        caller = Caller(event=0, server=0, channel="", user=user, user_name="", now=0)
        return await forget(Host(database), caller)


async def _forget_in_game(host: Host, caller: Caller) -> None:
    """Erase the user from one game."""

    async def step(visit: Visit) -> tuple[bool, Commit | None]:
        """Erase what is found, and return whether to look again, with the commit.

        The user is struck off the game only by a step that finds nothing left.
        """
        entries = await visit.journal.involving(visit.user)
        for _, batch in groupby(entries, key=lambda entry: entry[1] // _BYTES_AT_A_TIME):
            await erasure.erase_entries(host.database, caller.game, [each[0] for each in batch])
        await _leave_fights(visit)
        for shared in await _shared_with(visit):
            visit.records.put(shared.without(visit.user), undoable=False)
        for listing in await _to_delete(visit):
            visit.records.delete(listing, undoable=False)
        commit = await to_commit(visit, Done(), Told())
        if commit is None:
            await erasure.erase_player(host.database, caller.game, visit.user)
        return commit is not None, commit

    while await host.play(caller, step):
        pass


def _is_their_dm(visit: Visit) -> bool:
    return visit.caller.game == -int(visit.user)


async def _own(visit: Visit) -> list[Listing]:
    """Return the user's records. In their DMs that is all of them, whoever owns them."""
    if _is_their_dm(visit):
        return await visit.directory.listings(list(KINDS.values()))
    return await visit.directory.listings(OWN_KINDS, visit.user)


async def _to_delete(visit: Visit) -> list[Listing]:
    """Return the user's records, and any waiting import that names them."""
    theirs = await _own(visit)
    for listing in await visit.directory.listings([HeldImport]):
        waiting = await visit.records.get(HeldImport, listing.id)
        if waiting is None or visit.user in waiting.users:
            theirs.append(listing)
    return theirs


async def _shared_with(visit: Visit) -> list[Evening | Episode]:
    """Return the evenings, episodes and sessions that the user is in, along with others."""
    kinds: tuple[type[Evening | Episode], ...] = (Evening, Episode, Session)
    keys = await visit.records.keys(kinds, "instr(body, ?)", f'"{visit.user}"')
    found = await visit.records.each(kinds, dict.fromkeys(keys))
    return [each for each in found if visit.user in each.users]


async def _leave_fights(visit: Visit) -> None:
    """Take the user out of the game's fights.

    Only what holds the user is written, so that the others' changes can still be undone.
    """
    records, user = visit.records, visit.user
    listed = await visit.directory.listings([Combatant, Countdown], user)
    characters = [each.id for each in await visit.directory.listings([Character, Spawn], user)]
    places = await records.each([Combatant], [each.id for each in listed])
    places += await fights.places_of(visit, characters) if characters else []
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
