"""Converting a database from the first format, a server at a time."""

import json
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from bot.rules.names import fold
from bot.store.migrations import shapes_v1
from bot.store.migrations.shapes_v1 import Json
from bot.store.rows import Address

_COLUMNS = ("kind", "key", "folded", "name", "owner", "stamp", "body")
_INTENTS = {"RollDeed": "roll", "HitDeed": "hit", "ExpDeed": "exp"}


def convert(connection: sqlite3.Connection) -> None:
    servers = [server for (server,) in connection.execute("SELECT server FROM servers")]
    shown = 0.0
    for done, server in enumerate(servers, 1):
        _Server(connection, server).convert()
        if time.monotonic() > shown + 1 or done == len(servers):
            shown = time.monotonic()
            progress = f"Upgrading the database: {done:,} of {len(servers):,} servers"
            print(progress, file=sys.stderr, flush=True)
    connection.execute("DROP TABLE old_journal")


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class _Server:
    """The conversion of one server's records and journal.

    Undo needs each record to bear the stamp of the last entry that wrote it. A fight was one record
    and is now many, and deletions had no stamps. So the journal is read from its start, and each
    new record is stamped with the last entry that wrote its old one.
    """

    def __init__(self, connection: sqlite3.Connection, server: int) -> None:
        self.run, self.server = connection.execute, server
        rows = self.run(f"SELECT {', '.join(_COLUMNS)} FROM records WHERE server = ?", (server,))
        self.records = [dict(zip(_COLUMNS, row, strict=True)) for row in rows]
        self.spawns = {row["key"] for row in self.records if row["kind"] == "spawn"}
        self.left: dict[Address, int | None] = {}  # the old stamp that the last entry left
        self.stamps: dict[Address, int] = {}  # and the new one
        self.numbers: dict[str, set[int]] = defaultdict(set)  # of the combatants in each channel
        self.places: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)  # by user and sheet
        self.numbers_after: dict[tuple[int, str], set[int]] = {}

    def convert(self) -> None:
        for row in self.records:
            with suppress(ValueError):  # a damaged record stays as it is
                row["body"] = json.loads(row["body"])
        self._look_back()
        self._convert_journal()
        self._convert_records()

    def _entries(self, columns: str, order: str) -> Iterator[Any]:
        sql = f"SELECT {columns} FROM old_journal WHERE server = ? ORDER BY seq {order}"
        return self.run(sql, (self.server,))

    def _look_back(self) -> None:
        """Read the journal backwards, noting who was in each fight and where sheets were used.

        An entry holds a fight as it found it. Only the next says who was in it afterwards.
        """
        for row in self.records:
            self._note_fight(row["kind"], row["key"], row)
        columns = (
            "seq, user, channel, json_extract(memo, '$.deed.sheet'), iif(undone, NULL, changes)"
        )
        for seq, user, channel, rolled_for, changes in self._entries(columns, "DESC"):
            self.places[user, rolled_for][channel] = None
            for change in json.loads(changes or "[]"):
                self.places[user, change["key"]][channel] = None
                self.numbers_after[seq, change["key"]] = self.numbers.get(change["key"], set())
                self._note_fight(change["kind"], change["key"], change["before"])
                self.spawns |= {change["key"]} if change["kind"] == "spawn" else set()

    def _note_fight(self, kind: str, key: str, row: Json | None) -> None:
        if kind == "fight":
            parts = self._converted(row) if row else []
            combatants = [part["body"] for part in parts if part["kind"] == "combatant"]
            self.numbers[key] = {each["number"] for each in combatants}
            for each in combatants:
                self.places[each["owner"], each.get("sheet")][key] = None

    def _converted(self, row: Json) -> list[Json]:
        """Return the new rows for an old one. A fight becomes a countdown and combatants."""
        kind, body = row["kind"], row["body"]
        with suppress(LookupError, TypeError, ValueError, AttributeError):  # damaged again
            if kind in ("character", "alien", "spawn"):
                return [row | {"body": shapes_v1.sheet(body)}]
            if kind == "active":
                return [row | {"body": self._choices(row["key"], body["character"])}]
            if kind == "heldimport":
                return [row | {"body": body | {"campaign": shapes_v1.campaign(body["campaign"])}}]
            if kind == "fight":
                countdown, combatants = shapes_v1.fight(body, self.spawns)
                return [row | {"kind": "countdown", "body": countdown}] + [
                    row
                    | {"kind": "combatant", "key": f"{row['key']}.{each['number']}", "body": each}
                    | {"folded": fold(each["name"]), "name": each["name"], "owner": each["owner"]}
                    for each in combatants
                ]
        return [row | {"kind": "countdown"} if kind == "fight" else row]

    def _choices(self, user: str, active: str) -> Json:
        """Return a user's record of choices.

        They play their active character wherever they have used it. The rest are spare.
        """
        own = [r["key"] for r in self.records if (r["kind"], r["owner"]) == ("character", user)]
        places = [*self.places.get((user, active), {}), ""][:50]
        choices = [(place, active) for place in places] + [
            ("", key) for key in own if key != active
        ]
        return {"id": user, "owner": user, "choices": choices}

    def _rows(self, kind: str, key: str, row: Json | None, numbers: set[int]) -> list[Json]:
        """Return the new rows for an old record, or for its absence, with their stamps."""
        absent = [("countdown", key), *(("combatant", f"{key}.{number}") for number in numbers)]
        absent = absent if kind == "fight" else [(kind, key)]
        rows: dict[Address, Json] = {a: {"kind": a[0], "key": a[1], "stamp": 0} for a in absent}
        rows |= {(new["kind"], new["key"]): new for new in (self._converted(row) if row else ())}
        # If they differ, an erased entry came between, and undo must still stop there.
        if self.left.get((kind, key), 0) == (row["stamp"] if row else None):
            return [new | {"stamp": self.stamps.get(a, new["stamp"])} for a, new in rows.items()]
        return list(rows.values())

    def _convert_journal(self) -> None:
        kept = "seq, id, channel, user, at, secret, action, undo_by, involved, dice"
        size = 0
        for *same, undone, text, memo, old in self._entries(
            f"{kept}, undone, text, memo, changes", ""
        ):
            seq, event, rows = same[0], same[1], []
            for change in json.loads("[]" if undone else old or "[]"):
                kind, key = change["kind"], change["key"]
                before = self._rows(kind, key, change["before"], self.numbers_after[seq, key])
                self.left[kind, key] = change["after"]
                self.stamps |= {(row["kind"], row["key"]): event for row in before}
                rows += before
            replay = json.loads(memo) if memo else {}
            changes = _json(rows) if old and not undone else None
            new = text.replace('[["table",', '[["grid",'), _replay(replay), changes
            size += sum(len(part.encode()) for part in (*new, same[-1]) if part)
            self.run(
                f"INSERT INTO journal (server, stamp, bytes_so_far, fate, {kept}, text, replay,"
                f" changes) VALUES (?{', ?' * 16})",
                (self.server, event, size, "undone" if undone else "", *same, *new),
            )
            for first in [] if undone else replay.get("replaces", [])[:1]:
                self.run("UPDATE journal SET fate = 'replaced' WHERE id = ?", (first,))

    def _convert_records(self) -> None:
        self.run("DELETE FROM records WHERE server = ?", (self.server,))
        now = {(row["kind"], row["key"]): row for row in self.records}
        ever: dict[str, set[int]] = defaultdict(set)
        for channel, _, number in (k.partition(".") for c, k in self.stamps if c == "combatant"):
            ever[channel].add(int(number))
        size = 0
        for kind, key in now.keys() | self.left.keys():
            for row in self._rows(kind, key, now.get((kind, key)), ever[key]):
                if "body" in row:
                    body = row["body"] if isinstance(row["body"], str) else _json(row["body"])
                    size += len(body.encode())
                    values = (self.server, *(row[column] for column in _COLUMNS[:-1]), body)
                    self.run("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
                elif row["stamp"]:
                    self.run(
                        "INSERT INTO deletions VALUES (?, ?, ?, ?)", (self.server, *row.values())
                    )
        self.run("UPDATE servers SET bytes = ? WHERE server = ?", (size, self.server))


def _replay(memo: Json) -> str | None:
    """Return an old entry's memo as a replay, in JSON.

    The dice of attacks on sheets were labelled another way, so Dumb Luck on those closes.
    """
    if not memo:
        return None
    tag = _INTENTS.get(memo["deed"]["type"])
    replay: Json = {name: memo[name] for name in ("by", "replaces", "spent") if name in memo}
    if tag:
        replay["intent"] = memo["deed"] | {"type": tag}
    if tag and (target := replay["intent"].pop("target", None)):
        # It has landed already, so Reveal only posts it.
        replay["intent"] |= {"targets": [target], "secret": False}
    elif tag:
        replay["offers"] = memo.get("offers", {})
    return _json(replay)
