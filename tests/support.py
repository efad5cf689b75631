"""Dice that fall as they are told, and sheets to roll them for."""

import sqlite3
from collections import defaultdict, deque
from contextlib import closing
from pathlib import Path
from random import Random

from bot.rules.campaign.house_rules import HouseRules
from bot.rules.fight.countdown import join
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Countdown
from bot.rules.reading.gear import read_gear
from bot.rules.sheets.book_gear import BOOK_GEAR
from bot.rules.sheets.inventory import receive
from bot.rules.sheets.sheet import Character, Spawn

FIXTURES = Path(__file__).with_name("fixtures")
BOOK = HouseRules()
STATS = {"STR": 6, "REF": 5, "BLD": 4, "INT": 7, "WIL": 4, "APP": 3}


class Scripted:
    """Faces in order, or by label. With no seed, asking for an unscripted die is an error."""

    def __init__(self, *faces, seed=None, **labelled):
        self.queues = defaultdict(deque)
        self.random = None if seed is None else Random(seed)
        self.script(*faces, **labelled)

    def script(self, *faces, **labelled):
        self.queues[None].extend(faces)
        for label, queue in labelled.items():
            self.queues[label].extend(queue)

    def roll(self, count, sides, why=""):
        return [self._face(sides, why) for _ in range(count)]

    def _face(self, sides, label):
        queue = self.queues[label] or self.queues[label.partition(" ")[0]] or self.queues[None]
        assert queue or self.random, f"no face is scripted for a d{sides} ({label})"
        face = queue.popleft() if queue else self.random.randint(1, sides)
        assert 1 <= face <= sides
        return face

    @property
    def left(self):
        return [face for queue in self.queues.values() for face in queue]


def item(name):
    return next(each for each in BOOK_GEAR if each.name == name)


def _sheet(cls, name, gear, stats, fields):
    fields = {"owner": "1", "hp": 100, "max_hp": max(100, fields.get("hp", 0))} | fields
    key = name.lower().replace(" ", "")
    sheet = cls(id=key, name=name, stats=STATS | (stats or {}), **fields)
    return receive(sheet, read_gear(gear, BOOK_GEAR)) if gear else sheet


def character(name="Sarge", gear="", stats=None, **fields):
    return _sheet(Character, name, gear, stats, fields)


def alien(name="Grey", gear="", stats=None, **fields):
    return _sheet(Spawn, name, gear, stats, fields)


def fight_of(*entrants, rules=BOOK):
    """A fight at tick 1, of (sheet or name, count) pairs numbered from 1."""
    fight = Fight(Countdown("1", "1", tick=1), [], [], rules)
    for who, count in entrants:
        sheet = None if isinstance(who, str) else who
        join(fight, sheet.name if sheet else who, "1", count, sheet)
    return fight


def load(path, fixture):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FIXTURES / fixture).read_text(encoding="utf-8"))


class Highest:
    """Dice that always show their top face, which tells what size of die was asked for."""

    def roll(self, count, sides, why=""):
        return [sides] * count
