"""Which servers belong in which file, when several processes share the bot."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from bot.store.database import Database
from bot.store.files import Unusable, claim, read_only, uri
from bot.store.rows import RECOUNT_BYTES, Entry

# Discord's own formula. Personal spaces are valid anywhere, and go with DMs to shard 0.
# A game goes with its server.
_SHARD = "iif(game < 0, 0, (coalesce(home, game) >> 22) % {count})"
_COUNT = "SELECT count(*) FROM games WHERE game > 0 AND home IS NULL"


def _belongs(count: int, ids: Sequence[int]) -> str:
    """Return SQL that tests whether a game is in one of these shards."""
    return f"{_SHARD.format(count=count)} IN ({', '.join(map(str, ids))})"


async def check_shards(database: Database, count: int, ids: Sequence[int]) -> None:
    """Refuse a database that holds servers of other shards."""
    ((strays,),) = await database.read(f"{_COUNT} AND NOT {_belongs(count, ids)}")
    if strays:
        raise Unusable(
            f"This database holds {strays} server(s) of other shards. Check SHARD_COUNT and "
            "SHARD_IDS, or make a file for these shards with: alien-attack split --help"
        )


def split(sources: Sequence[Path], target: Path, count: int, ids: Sequence[int]) -> int:
    """Copy the servers of these shards into a new file. Returns how many there were."""
    if target.exists():
        raise Unusable(f"{target} already exists. Choose another name.")
    if missing := [source for source in sources if not source.is_file()]:
        raise Unusable(f"There is no database at {missing[0]}.")
    with ExitStack() as stack:
        for path in (*sources, target):
            stack.callback(claim(path).release)
        try:
            with closing(sqlite3.connect(uri(target.resolve()), uri=True)) as connection:
                for source in sources:
                    _copy_servers(connection, source, _belongs(count, ids))
                return int(connection.execute(_COUNT).fetchone()[0])
        except BaseException:
            target.unlink()
            raise


def _copy_servers(connection: sqlite3.Connection, source: Path, in_shards: str) -> None:
    belongs = f"game IN (SELECT game FROM old.games WHERE {in_shards})"
    connection.execute("ATTACH ? AS old", (read_only(source),))
    if twice := connection.execute(
        f"SELECT game FROM old.games JOIN main.games USING (game)"
        f" WHERE game > 0 AND main.games.home IS NULL AND {belongs}"
    ).fetchone():
        raise Unusable(f"Server {twice[0]} is in {source} and in another of those files.")
    if connection.execute(
        "SELECT 1 FROM old.file, main.file WHERE old.file.application <> main.file.application"
    ).fetchone():
        raise Unusable(f"{source} belongs to another Discord application than the other files.")
    columns = ", ".join(("fate", "voided_at", *Entry.__struct_fields__))
    # A personal space can be in several files. Its logs are joined, and its newer records win.
    connection.executescript(f"""
        BEGIN;
        UPDATE main.file SET application = (SELECT application FROM old.file)
            WHERE application IS NULL;
        INSERT OR IGNORE INTO main.games SELECT * FROM old.games WHERE {belongs};
        INSERT OR IGNORE INTO main.players SELECT * FROM old.players WHERE {belongs};
        INSERT INTO main.records SELECT * FROM old.records WHERE {belongs}
            ON CONFLICT DO UPDATE SET (name, stamp, body) =
                (excluded.name, excluded.stamp, excluded.body) WHERE excluded.stamp > stamp;
        INSERT OR IGNORE INTO main.deletions SELECT * FROM old.deletions WHERE {belongs};
        INSERT OR IGNORE INTO main.journal (game, seq, bytes_so_far, {columns})
            SELECT game, {_after("seq")}, {_after("bytes_so_far")}, {columns}
            FROM old.journal AS entry WHERE {belongs};
        {RECOUNT_BYTES} WHERE game < 0;
        COMMIT;
        DETACH old;
    """)


def _after(column: str) -> str:
    """Return SQL that continues a journal column from the game's highest value in the new file."""
    so_far = f"SELECT max({column}) FROM main.journal WHERE game = entry.game"
    return f"{column} + coalesce(({so_far}), 0)"
