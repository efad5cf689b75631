"""The steps from each format to the next. Only this folder knows the older shapes."""

import sqlite3
from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

from bot.store.migrations import to_v2, to_v3


class Migration(NamedTuple):
    script: str
    convert: Callable[[sqlite3.Connection], None] | None = None


def _script(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


MIGRATIONS = [
    Migration(_script("001_first.sql")),
    Migration(_script("002_combatants.sql"), to_v2.convert),
    Migration(_script("003_games.sql"), to_v3.convert),
]
