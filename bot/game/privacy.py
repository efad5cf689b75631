"""What is stored about a user, on every server in this database, and erasing it."""

import logging
import os
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.game.host import Host
from bot.game.stored import HeldImport
from bot.game.table import Seat, Table
from bot.rules.dice import FairDice
from bot.rules.fight.state import Fight
from bot.rules.refusal import Refusal
from bot.store import retention
from bot.store.database import open_database
from bot.store.files import checked_version, upgrade_backup
from bot.store.records import among, decode
from bot.store.rows import NULL, Commit

log = logging.getLogger(__name__)

T = TypeVar("T")


class Holdings(Struct, frozen=True):
    servers: int
    records: Counter[str]  # by kind
    log_entries: int


async def _everywhere(
    host: Host, seat: Seat, visit: Callable[[Table], Awaitable[T]]
) -> list[tuple[int, T]]:
    async def turn(table: Table) -> tuple[T, Commit | None]:
        return await visit(table), await table.to_commit(None, secret=True)

    servers = await retention.servers_of(host.database, seat.user)
    return [(server, await host.play(replace(seat, server=server), turn)) for server in servers]


async def _count(table: Table) -> Holdings:
    kinds = Counter(await table.directory.kinds_owned(table.user))
    return Holdings(int(table.in_server), kinds, await table.journal.count_by(table.user))


def _total(found: list[tuple[int, Holdings]]) -> Holdings:
    return Holdings(
        sum(each.servers for _, each in found),
        sum((each.records for _, each in found), Counter()),
        sum(each.log_entries for _, each in found),
    )


async def holdings(host: Host, seat: Seat) -> Holdings:
    return _total(await _everywhere(host, seat, _count))


async def export(host: Host, seat: Seat) -> bytes:
    """Fights and held imports are left out: they are other people's data as much as the user's."""

    async def read(table: Table) -> list[dict[str, Any]]:
        rows = await table.records.select(
            f"owner = ? AND NOT {among([Fight, HeldImport])}", seat.user
        )
        entries = [
            {"channel": channel, "at": at, "text": Raw(text), "dice": Raw(dice) if dice else NULL}
            for channel, at, text, dice in await table.journal.by(seat.user)
        ]
        return [{row.kind: row.body} for row in rows] + [{"log": entry} for entry in entries]

    found = await _everywhere(host, seat, read)
    return msgspec.json.encode(
        [
            {"server": str(server) if server > 0 else "outside servers"} | item
            for server, items in found
            for item in items
        ]
    )


async def forget(host: Host, seat: Seat) -> Holdings:
    try:
        erased = await _everywhere(host, seat, _forget_here)
        await retention.scrub(host.database)
    except Exception:
        # Each server is a commit of its own, so "nothing was changed" might not be true.
        log.exception("An erasure stopped part way")
        raise Refusal(
            "Erasing stopped part way, so some of your data may be left. Try again."
        ) from None
    return _total(erased)


async def forget_in_file(path: Path, user: str) -> Holdings:
    """For an operator with several files, or with backups."""
    version = checked_version(path)
    async with open_database(path) as database:
        # Opening an older format saved a copy, which would still hold the user.
        upgrade_backup(path, version).unlink(missing_ok=True)
        return await forget(Host(database, FairDice(os.urandom)), Seat(0, 0, "", user, "", 0))


async def _forget_here(table: Table) -> Holdings:
    """Their records, their places in fights, and every journal entry that involved them."""
    user, records = table.user, table.records
    held = await _count(table)
    mentioned = f"{among([Fight, HeldImport])} AND instr(body, ?)"
    rows = await records.select("owner = ?", user) + await records.select(mentioned, f'"{user}"')
    for row in rows:
        records.delete(row, undoable=False)
    for fight in {row.key: decode(row, [Fight]) for row in rows if row.kind == "fight"}.values():
        # Everyone else's fight goes on. If its starter is the one leaving, GMs run it.
        others = tuple(each for each in fight.combatants if each.owner != user)
        owner = "" if fight.owner == user else fight.owner
        if others or owner:
            records.put(replace(fight, combatants=others, owner=owner), undoable=False)
    table.forgetting = True
    return held
