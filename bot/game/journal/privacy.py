"""What is stored about a user, in every game in this database, and a copy of it."""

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
from bot.game.context import Caller
from bot.game.host import Host
from bot.game.stored import KINDS, HeldImport
from bot.rules.fight.state import Combatant, Countdown
from bot.rules.refusal import Refusal
from bot.store import erasure
from bot.store.database import open_to_read

# A place in a fight goes with its sheet, and a fight outlives its starter.
OWN_KINDS: list[type[Any]] = [cls for cls in KINDS.values() if cls not in (Countdown, Combatant)]


class Holdings(Struct, frozen=True):
    servers: int
    records: Counter[str]  # by kind
    log_entries: int  # by them, naming them or holding their records
    lingers: bool = False  # after erasing: another program's read keeps a copy on the disk


async def holdings(host: Host, caller: Caller) -> Holdings:
    games = await erasure.games_of(host.database, caller.user)
    records: Counter[str] = Counter()
    entries = 0
    # A server at a time, so that others' reads get their turn.
    for _, of_one_server in groupby(games, key=itemgetter(0)):
        keys = [key for _, key in of_one_server]
        kinds, logged = await erasure.held_in(host.database, keys, caller.user, OWN_KINDS)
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
    """One that no file could hold is cut into pieces of its own JSON."""
    text = msgspec.json.encode(item)
    if len(text) <= limit:
        return [text]
    whole, step = text.decode(), limit // 8
    pieces = (whole[start : start + step] for start in range(0, len(whole), step))
    return [msgspec.json.encode({"server": item["server"], "piece": piece}) for piece in pieces]


async def _items(host: Host, caller: Caller) -> AsyncIterator[dict[str, Any]]:
    """Fights and held imports are left out: they are other people's data as much as the user's."""
    for server, game in await erasure.games_of(host.database, caller.user):
        ctx = await host.context(replace(caller, server=server, game=game))
        where = {"server": str(server) if server > 0 else "outside servers"}
        where |= {"game": ctx.game.name} if ctx.game else {}
        for each in await ctx.directory.listings(OWN_KINDS, ctx.user):
            (row,) = await ctx.records.rows((each.kind, each.id))
            ctx.records.read.clear()
            if row.body and row.kind != HeldImport.kind:
                yield where | {row.kind: row.body}
        async for entry in ctx.journal.by(ctx.user):
            said = {"text": Raw(entry.text or "null"), "dice": Raw(entry.dice or "null")}
            yield where | {"log": {"channel": entry.channel, "at": entry.at} | said}
