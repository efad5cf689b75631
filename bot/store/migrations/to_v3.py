"""Converting a database from the second format. A few records change, and keep their stamps."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from bot.store.migrations import shapes_v2
from bot.store.migrations.shapes_v1 import Json

_SUCCEEDED = """
    SELECT 1 FROM journal WHERE server = ? AND channel = ? AND fate = ''
    AND json_extract(replay, '$.intent.check') = ? AND json_extract(dice, '$.pools[0][0]') > 0"""
_DAMAGED = (LookupError, TypeError, AttributeError)  # such a record stays as it is


def convert(connection: sqlite3.Connection) -> None:
    for server, key, sheet in _records(connection, "character", "instr(body, 'intensive_care')"):
        with suppress(*_DAMAGED):
            _put(connection, server, "character", key, shapes_v2.character(sheet))
    for server, key, held in _records(connection, "heldimport"):
        with suppress(*_DAMAGED):
            campaign = shapes_v2.campaign(held["campaign"])
            _put(connection, server, "heldimport", key, held | {"campaign": campaign})
    for server, channel, evening in _records(connection, "evening"):
        with suppress(*_DAMAGED):
            if boss := _convert_evening(connection, server, evening, []):
                _put(connection, server, "combatant", f"{channel}.{boss['number']}", boss)
            _put(connection, server, "evening", channel, evening)
    _convert_copies(connection)


def _convert_copies(connection: sqlite3.Connection) -> None:
    """Convert the invasions that /undo would put back."""
    sql = """SELECT id, server, changes FROM journal WHERE instr(changes, '"kind":"evening"')"""
    for entry, server, changes in connection.execute(sql).fetchall():
        rows = json.loads(changes)
        bodies = [(row["kind"], row["body"]) for row in rows if "body" in row]
        combatants = [body for kind, body in bodies if kind == "combatant"]
        for evening in (body for kind, body in bodies if kind == "evening"):
            with suppress(*_DAMAGED):
                _convert_evening(connection, server, evening, combatants)
        text = msgspec.json.encode(rows).decode()
        connection.execute("UPDATE journal SET changes = ? WHERE id = ?", (text, entry))


def _convert_evening(
    connection: sqlite3.Connection, server: int, evening: Json, combatants: list[Json]
) -> Json | None:
    """Add the boss's number, and a weakness that only the journal knew to be revealed.

    The boss is among `combatants`, or else in the channel's fight. It is changed too, and returned.
    """
    channel = evening["id"]
    here = _records(connection, "combatant", "server = ? AND key GLOB ?", server, f"{channel}.*")
    boss = shapes_v2.boss_among(evening, combatants or [combatant for _, _, combatant in here])
    succeeded = connection.execute(_SUCCEEDED, (server, channel, evening.get("check"))).fetchone()
    if succeeded and not evening.get("revealed"):
        evening["revealed"] = True
        if boss:
            boss["weakness"] = evening["invasion"]["weakness"]
    if boss:
        evening["boss"] = boss["number"]
    return boss


def _records(
    connection: sqlite3.Connection, kind: str, where: str = "true", *parameters: object
) -> Iterator[tuple[int, str, Json]]:
    sql = f"SELECT server, key, body FROM records WHERE kind = ? AND {where} AND json_valid(body)"
    for server, key, body in connection.execute(sql, (kind, *parameters)).fetchall():
        yield server, key, json.loads(body)


def _put(connection: sqlite3.Connection, server: int, kind: str, key: str, body: Json) -> None:
    at, text = "server = ?1 AND kind = ?2 AND key = ?3", msgspec.json.encode(body)
    old_size = f"(SELECT length(CAST(body AS BLOB)) FROM records WHERE {at})"
    grow = f"UPDATE servers SET bytes = bytes + ?4 - {old_size} WHERE server = ?1"
    connection.execute(grow, (server, kind, key, len(text)))
    connection.execute(
        f"UPDATE records SET body = ?4 WHERE {at}", (server, kind, key, text.decode())
    )
