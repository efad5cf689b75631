"""Settings, from the environment and then from .env in the working folder."""

import logging
import os
import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values, set_key
from platformdirs import user_data_path

PORTAL = "https://discord.com/developers/applications"
PROGRAM = f"{sys.executable} -m bot"  # alien-attack itself is seldom on the PATH

TOKEN_STEPS = f"""\
  1. Open {PORTAL} and choose your application, or New Application.
  2. On its Bot page, choose Reset Token and copy the token."""
NO_TOKEN = f"""\
To get one:
{TOKEN_STEPS}
  3. Paste it into: {PROGRAM} setup
To try the bot without a token, run: {PROGRAM} playground"""


class BadConfig(Exception):
    """A fault in the host's setup. Its message says what is wrong, and how to put it right."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: int


def read_settings() -> dict[str, str]:
    """Return the settings in .env, overridden by the environment, without quotes or empty ones."""
    try:
        saved = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise BadConfig(".env isn't UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise BadConfig(f"Can't read .env: {error.strerror}.") from None
    # Windows ignores the case of such names, so people come to expect it. Capitals win.
    found = [(name.upper(), value) for name, value in sorted(saved.items(), reverse=True)]
    return {name: stripped(value) for name, value in (*found, *os.environ.items()) if value}


def stripped(value: str) -> str:
    return value.strip().strip("\"'“”‘’").strip()


def checked_token(token: str) -> str:
    """Return the token, which may be empty, or raise BadConfig if it has a stray character."""
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise BadConfig(f"DISCORD_TOKEN has a space or a stray character in it.\n{NO_TOKEN}")
    return token


def save_token(token: str) -> Path:
    """Save the token in .env, and return that file's path.

    The file keeps its other lines, and becomes readable by its owner alone.
    """
    path = Path(".env").resolve()
    try:
        path.touch(0o600)
        path.chmod(0o600)
        set_key(path, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise BadConfig(
            f"Can't write {path}: {error.strerror}. Run setup in a folder that you can write to."
        ) from None
    return path


def load() -> Config:
    settings = defaultdict(str, read_settings())
    token = checked_token(settings["DISCORD_TOKEN"])
    level = logging.getLevelNamesMapping().get(settings["LOG_LEVEL"].upper() or "INFO")
    if level is None:
        raise BadConfig("LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    path = settings["DATABASE_PATH"]
    if not path.isprintable():
        raise BadConfig("In double quotes, a \\ in DATABASE_PATH is an escape. Leave them off.")
    count, ids = read_shards(settings["SHARD_COUNT"], settings["SHARD_IDS"])
    return Config(token, _database(path), shard_count=count, shard_ids=ids, log_level=level)


def _database(path: str) -> Path:
    try:
        if path:
            return Path(path).expanduser()
        return user_data_path("alien-attack-bot", appauthor=False) / "alien-attack.db"
    except RuntimeError:
        raise BadConfig("This user has no home folder. Give DATABASE_PATH in full.") from None


def read_shards(count: str, ids: str) -> tuple[int | None, list[int] | None]:
    """Parse SHARD_COUNT and SHARD_IDS into a count and sorted ids, each None if it isn't given."""
    if not count:
        if ids:
            raise BadConfig("SHARD_IDS needs SHARD_COUNT too.")
        return None, None
    if not re.fullmatch("[1-9][0-9]{0,4}", count):
        raise BadConfig("SHARD_COUNT must be a whole number, from 1.")
    listed = re.findall(r"[^,;\s]+", ids)
    if not all(re.fullmatch("[0-9]{1,5}", each) and int(each) < int(count) for each in listed):
        raise BadConfig(f"SHARD_IDS must be numbers from 0 to {int(count) - 1}, as in 0,1.")
    return int(count), sorted(set(map(int, listed))) or None
