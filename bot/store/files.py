"""Opening a database file safely: one owner, a known format, and a backup before any migration."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout

from bot.store.migrations import MIGRATIONS

log = logging.getLogger(__name__)

_OLDEST = (3, 37)  # the first with STRICT tables


def check_sqlite() -> None:
    """Refuse a SQLite so old that it would call a sound database damaged."""
    if sqlite3.sqlite_version_info < _OLDEST:
        raise Unusable(
            f"The bot needs SQLite {_OLDEST[0]}.{_OLDEST[1]} or later, and this Python uses "
            f"{sqlite3.sqlite_version}.\n"
            "Upgrade the system's SQLite, or install a Python that brings its own, such as "
            "conda-forge's. With a new Python, delete .venv and install the bot again."
        )


APPLICATION_ID = 0x414C4E21
PRIVATE = 0o600


class Unusable(Exception):
    """Why a file can't be used, and what to do about it. The file has not been changed."""


def claim(path: Path) -> BaseFileLock:
    """Become the file's only owner, and bring it up to date. Release the lock when done."""
    lock = _lock(path := path.resolve())
    try:
        _migrate(path)
    except (OSError, sqlite3.Error) as error:
        lock.release()
        raise Unusable(f"Can't use {path}: {error}") from None
    except Unusable:
        lock.release()
        raise
    return lock


def _lock(path: Path) -> BaseFileLock:
    lock = FileLock(f"{path}.lock", mode=PRIVATE, blocking=False, thread_local=False)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Unusable(f"Another process is using {path}. Stop it first.") from None
    except OSError as error:
        raise Unusable(f"Can't use {path}: {error}") from None
    return lock


def uri(path: PurePath) -> str:
    """Return the path as a URI for SQLite.

    `as_uri` would make a Windows network path into one that SQLite refuses.
    """
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(text, safe='/:')}"


def read_only(path: Path) -> str:
    """Return a URI that opens the file read-only."""
    return f"{uri(path.resolve())}?mode=ro"


def checked_version(path: Path) -> int:
    """Return the file's format, refusing one that is missing, damaged, foreign or too new."""
    if not path.is_file():
        raise Unusable(f"There is no database at {path}.")
    try:
        with closing(sqlite3.connect(read_only(path), uri=True)) as connection:
            version, application, tables = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_schema)"
                " FROM pragma_user_version, pragma_application_id"
            ).fetchone()
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise Unusable(f"Can't read {path}: {error}") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(
            f"{path} is damaged ({verdict}). To use a backup, run: alien-attack restore FILE"
        )
    if tables and application != APPLICATION_ID:
        raise Unusable(f"{path} is another program's database. Set DATABASE_PATH to a new file.")
    if version > len(MIGRATIONS):
        raise Unusable(f"{path} was written by a newer version of the bot. Upgrade to open it.")
    return int(version)


def upgrade_backup(path: Path, version: int) -> Path:
    """Return the path of the backup that is made before upgrading from this format."""
    return Path(f"{path.resolve()}.v{version}.backup")


def _migrate(path: Path) -> None:
    if not path.exists():
        path.touch(PRIVATE)
    version = checked_version(path)
    # SQLite gives the -wal and -shm files the same mode when it makes them.
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if file.exists():
            file.chmod(PRIVATE)
    if 0 < version < len(MIGRATIONS):
        log.info("Saving a copy of the database, and upgrading it from format %d", version)
        _copy(path, upgrade_backup(path, version))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript("PRAGMA secure_delete = ON; PRAGMA fullfsync = ON;")
        # Each is one transaction, so a kill part way through leaves the older format whole.
        for number, (script, convert) in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number};")
            if convert:
                convert(connection)
            connection.execute("COMMIT")


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy of the database. This is safe while the bot runs."""
    if copy.exists():
        raise Unusable(f"{copy} already exists. Choose another name, or delete it first.")
    checked_version(path)
    try:
        _copy(path, copy)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Can't write {copy}: {error}") from None


def restore(path: Path, backup: Path) -> Path | None:
    """Put a copy of the backup in the database's place. Returns where the old one is kept."""
    path = path.resolve()
    if backup.resolve() == path:
        raise Unusable(f"{backup} is the database itself. Name a backup.")
    checked_version(backup)
    names = (Path(f"{path}.replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists()) if path.exists() else None
    new, lock = Path(f"{path}.restored"), _lock(path)
    try:
        _copy(backup, new)
        # Its newest changes are in the -wal file, which must never be read with the backup.
        for ending in ("", "-wal"):
            if kept and Path(f"{path}{ending}").exists():
                shutil.copy2(f"{path}{ending}", f"{kept}{ending}")
        for ending in ("-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
        if hasattr(os, "chown"):
            # Under sudo, the files would otherwise be root's, and closed to the service.
            owner = (path if kept else path.parent).stat()
            with suppress(PermissionError):
                os.chown(new, owner.st_uid, owner.st_gid)
        new.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Can't restore {path}: {error}") from None
    finally:
        lock.release()
    return kept


def _copy(path: Path, copy: Path) -> None:
    # Renamed only when whole, so that an interrupted copy never passes for a backup.
    partial = Path(f"{copy}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(PRIVATE)
    try:
        with (
            closing(sqlite3.connect(read_only(path), uri=True)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
