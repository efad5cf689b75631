"""Converting a database from the second format. A few records change, and keep their stamps."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from math import inf

import msgspec

from bot.store.migrations import shapes_v2
from bot.store.migrations.shapes_v1 import Json

_SUCCEEDED = """
    SELECT 1 FROM journal WHERE game = ? AND channel = ? AND fate = ''
    AND json_extract(replay, '$.intent.check') = ? AND json_extract(dice, '$.pools[0][0]') > 0"""
_DAMAGED = (LookupError, TypeError, AttributeError)  # such a record stays as it is


def convert(connection: sqlite3.Connection) -> None:
    for game, key, sheet in _records(connection, "character", "instr(body, 'intensive_care')"):
        with suppress(*_DAMAGED):
            _put(connection, game, "character", key, shapes_v2.character(sheet))
    _join_pages(connection)
    for game, channel, evening in _records(connection, "evening"):
        with suppress(*_DAMAGED):
            if boss := _convert_evening(connection, game, evening, []):
                _put(connection, game, "combatant", f"{channel}.{boss['number']}", boss)
            _put(connection, game, "evening", channel, evening)
    _convert_copies(connection)
    connection.execute(
        "UPDATE journal SET replay = json_remove(replay, '$.intent.prize')"
        " WHERE instr(replay, 'prize') AND json_valid(replay)"
    )
    sizes = "SELECT total(length(CAST(body AS BLOB))) FROM records WHERE game = games.game"
    connection.execute(f"UPDATE games SET bytes = CAST(({sizes}) AS INTEGER)")


def _join_pages(connection: sqlite3.Connection) -> None:
    """Make each waiting import one record. A large one was several, under keys such as 123+2."""
    waiting = {(game, key): held for game, key, held in _records(connection, "heldimport")}
    for (game, key), held in waiting.items():
        with suppress(*_DAMAGED):
            file = held["campaign"]
            for page in range(2, 1 if "+" in key else held.pop("pages", 1) + 1):
                for section, more in waiting[game, f"{key}+{page}"]["campaign"].items():
                    if isinstance(more, list):
                        file[section] = file.get(section, []) + more
            _put(connection, game, "heldimport", key, held | {"campaign": shapes_v2.campaign(file)})
    connection.execute("DELETE FROM records WHERE kind = 'heldimport' AND instr(key, '+')")


def _convert_copies(connection: sqlite3.Connection) -> None:
    """Convert the records that /undo would put back."""
    holds = """instr(changes, '"kind":"evening"') OR instr(changes, '"kind":"made')
        OR instr(changes, '"intensive_care"')"""
    for game, seq, rows in _copies(connection, holds):
        rows[:] = [row for row in rows if not row["kind"].startswith("made")]
        kept = [row for row in rows if "body" in row]
        combatants = [row["body"] for row in kept if row["kind"] == "combatant"]
        for row in kept:
            with suppress(*_DAMAGED):
                if row["kind"] == "character":
                    row["body"] = shapes_v2.character(row["body"])
                elif row["kind"] == "evening":
                    _convert_evening(connection, game, row["body"], combatants, seq)


def _copies(
    connection: sqlite3.Connection, where: str, *parameters: object
) -> Iterator[tuple[int, int, list[Json]]]:
    """Yield each matching entry's game, place and copies, and then store the copies as edited."""
    matching = connection.execute(f"SELECT game, seq FROM journal WHERE {where}", parameters)
    for game, seq in matching.fetchall():
        sql = "SELECT changes FROM journal WHERE game = ? AND seq = ?"
        rows = json.loads(connection.execute(sql, (game, seq)).fetchone()[0])
        yield game, seq, rows
        sql = "UPDATE journal SET changes = ? WHERE game = ? AND seq = ?"
        connection.execute(sql, (msgspec.json.encode(rows).decode(), game, seq))


def _convert_evening(
    connection: sqlite3.Connection,
    game: int,
    evening: Json,
    combatants: list[Json],
    seq: float = inf,
) -> Json | None:
    """Convert an evening in place, with any weakness that only the journal knew to be revealed.

    The boss is among `combatants`, or else in the channel's fight. It is changed too, and returned.
    If the evening is a copy, `seq` is its entry's place in the journal.
    """
    channel = evening["id"]
    here = _records(connection, "combatant", "game = ? AND key GLOB ?", game, f"{channel}.*")
    boss = shapes_v2.boss_among(evening, combatants or [combatant for _, _, combatant in here])
    succeeded = connection.execute(_SUCCEEDED, (game, channel, evening.get("check"))).fetchone()
    if succeeded and not evening.get("revealed"):
        evening["revealed"] = True
        if boss:
            boss["weakness"] = evening["invasion"]["weakness"]
            _arm_earlier_copies(connection, game, boss, seq)
    if boss:
        evening["boss"] = boss["number"]
    new = shapes_v2.evening(evening)
    evening.clear()
    evening |= new
    return boss


def _arm_earlier_copies(connection: sqlite3.Connection, game: int, boss: Json, seq: float) -> None:
    """Give the boss's copies its weakness, which /undo would otherwise take away for good."""
    where = "game = ? AND seq < ? AND instr(changes, ?)"
    for _, _, rows in _copies(connection, where, game, seq, boss["sheet"]):
        for row in rows:
            if row["kind"] == "combatant" and row.get("body", {}).get("sheet") == boss["sheet"]:
                row["body"]["weakness"] = boss["weakness"]


def _records(
    connection: sqlite3.Connection, kind: str, where: str = "true", *parameters: object
) -> Iterator[tuple[int, str, Json]]:
    sql = f"SELECT game, key, body FROM records WHERE kind = ? AND {where} AND json_valid(body)"
    for game, key, body in connection.execute(sql, (kind, *parameters)).fetchall():
        yield game, key, json.loads(body)


def _put(connection: sqlite3.Connection, game: int, kind: str, key: str, body: Json) -> None:
    sql = "UPDATE records SET body = ? WHERE game = ? AND kind = ? AND key = ?"
    connection.execute(sql, (msgspec.json.encode(body).decode(), game, kind, key))
