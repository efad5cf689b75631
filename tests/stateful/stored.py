"""What is on disk, read by a connection of the test's own, so the bot's cache can't hide it."""

import json
import sqlite3
from dataclasses import dataclass

from bot.game.stored import KINDS

# An ended game is deleted in the background, between any two steps.
_NOT_ENDED = "JOIN games USING (game) WHERE NOT ended"


@dataclass(frozen=True)
class State:
    records: dict  # (server or game, kind, key) → JSON
    journal: dict  # interaction → (fate, whether it is secret, whether a question is open)

    def get(self, server, kind, key):
        return json.loads(self.records.get((server, kind, str(key)), "null"))

    def every(self, server, *kinds):
        found = self.records.items()
        return [json.loads(body) for (s, kind, _), body in found if s == server and kind in kinds]

    def fighters(self, server, channel):
        found = self.every(server, "combatant")
        return {each["number"]: each for each in found if each["channel"] == str(channel)}

    def differences(self, other):
        return {address for address, _ in self.records.items() ^ other.records.items()}


def shared(addresses):
    """Without what is one user's own business, such as macros and drafts."""
    return {address for address in addresses if not KINDS[address[1]].personal}


class Disk:
    def __init__(self, path):
        self._sql = sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
        self._version = self._state = None

    def close(self):
        self._sql.close()

    def _read(self, sql, *parameters):
        return self._sql.execute(sql, parameters).fetchall()

    def state(self):
        if (version := self._read("PRAGMA data_version")) != self._version:
            records = self._read(f"SELECT game, kind, key, body FROM records {_NOT_ENDED}")
            journal = self._read(
                f"SELECT id, fate, secret, controls NOT NULL FROM journal {_NOT_ENDED}"
            )
            self._version = version
            self._state = State({r[:3]: r[3] for r in records}, {r[0]: r[1:] for r in journal})
        return self._state

    def kept_control(self, event, number):
        ((controls,),) = self._read("SELECT controls FROM journal WHERE id = ?", event)
        return json.loads(controls)[number][0]

    def logged_openly(self, entries):
        sql = "SELECT ifnull(text, '') FROM journal WHERE id = ? AND NOT secret"
        return " ".join(text for entry in entries for (text,) in self._read(sql, entry))

    def rows_holding(self, text):
        tables = self._read("SELECT name FROM sqlite_schema WHERE type = 'table'")
        rows = [(name, row) for (name,) in tables for row in self._read(f"SELECT * FROM {name}")]
        return [row for row in rows if text in repr(row)]
