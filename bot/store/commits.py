"""The statements that write a batch of commits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple

from bot.rules import limits
from bot.store.rows import Commit, Entry

Statement = tuple[str, Sequence[Sequence[object]]]  # SQL, and the values for each run of it

# A server that is being played in has not been removed.
_SERVER = """
    INSERT INTO games (game, member, bytes) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE
    SET member = ?2, bytes = bytes + ?3, removed_at = NULL, absent_for = 0
    WHERE member <> ?2 OR ?3 <> 0 OR removed_at NOT NULL OR absent_for"""
_GAME = """
    INSERT INTO games (game, home, bytes) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE
    SET bytes = bytes + ?3 WHERE ?3 <> 0"""
_END = "UPDATE games SET ended = 1 WHERE game = ?"
_PUT = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT))"
_DELETE = "DELETE FROM {} WHERE game = ? AND kind = ? AND key = ?"
_NOTE_DELETION = "INSERT OR REPLACE INTO deletions VALUES (?, ?, ?, ?)"
_NEWEST = "coalesce((SELECT {} FROM journal WHERE game = ?1 ORDER BY seq DESC LIMIT 1), 0)"
_APPEND = f"""
    INSERT INTO journal (game, seq, bytes_so_far, {", ".join(Entry.__struct_fields__)})
    VALUES (?1, {_NEWEST.format("seq")} + 1, {_NEWEST.format("bytes_so_far")} + ?2
        {", ?" * 8}{", CAST(? AS TEXT)" * 6})"""
# A log that is far over ?3 bytes sheds only ?2 bytes at a time, so that no commit takes long.
_TRIM = f"""
    DELETE FROM journal WHERE game = ?1 AND seq < (
        SELECT seq FROM journal WHERE game = ?1
        AND seq > {_NEWEST.format("seq")} - {limits.LOG_ENTRIES}
        AND bytes_so_far > min(
            {_NEWEST.format("bytes_so_far")} - ?3,
            ?2 + (SELECT bytes_so_far FROM journal WHERE game = ?1 ORDER BY seq LIMIT 1))
        ORDER BY seq LIMIT 1)"""
_FATE = "UPDATE journal SET fate = ?2, voided_at = iif(?2 = '', NULL, ?3) WHERE id = ?1"
_REVEAL = "UPDATE journal SET secret = 0 WHERE id = ?"
_ANSWER = "UPDATE journal SET controls = NULL WHERE id = ?"
_PLAYER = """
    INSERT INTO players VALUES (?1, ?2, ?3)
    ON CONFLICT DO UPDATE SET last_roll = ?3 WHERE ?3 NOT NULL"""


def statements(batch: Sequence[Commit]) -> Iterator[Statement]:
    """Yield the statements that write the batch.

    sqlite3 retakes the GIL for each row, so totals are summed here and written once for each game.
    """
    batch = [each for commit in batch for each in (commit, *commit.also)]
    rows = [(commit.game, row) for commit in batch for row in commit.rows]
    put = [(game, row) for game, row in rows if row.body]
    gone = [(game, row) for game, row in rows if not row.body]
    entries = [(c.game, _size(c.entry), c.entry) for c in batch if c.entry]
    members = {c.server: c.member for c in batch}
    log_bytes = {c.game: c.log_bytes for c in batch}
    growth = _totals((c.game, c.growth) for c in batch)
    logged = _totals((game, size) for game, size, _ in entries)
    yield _SERVER, [(server, member, growth[server]) for server, member in members.items()]
    yield _GAME, [(c.game, c.server, c.growth) for c in batch if c.game != c.server]
    yield _END, [(game,) for commit in batch for game in commit.ends]
    yield _PUT, [(s, *r.address, r.folded, r.name, r.owner, r.stamp, bytes(r.body)) for s, r in put]
    yield _DELETE.format("records"), [(game, *row.address) for game, row in gone]
    yield _DELETE.format("deletions"), [(s, *row.address) for s, row in gone if not row.stamp]
    yield _NOTE_DELETION, [(game, *row.address, row.stamp) for game, row in gone if row.stamp]
    yield _APPEND, [(game, size, *astuple(entry)) for game, size, entry in entries]
    yield _TRIM, [(game, 2 * size, log_bytes[game]) for game, size in logged.items()]
    yield _REVEAL, [(commit.reveals,) for commit in batch if commit.reveals]
    yield _ANSWER, [(commit.answers,) for commit in batch if commit.answers]
    yield _FATE, [(*fate, commit.stamp) for commit in batch for fate in commit.fates]
    yield (
        _PLAYER,
        [
            (user, c.game, c.entry.id if c.entry and user in c.rollers else None)
            for c in batch
            for user in c.users
        ],
    )


def _totals(amounts: Iterable[tuple[int, int]]) -> Counter[int]:
    totals = Counter[int]()
    for game, amount in amounts:
        totals[game] += amount
    return totals


def _size(entry: Entry) -> int:
    parts = entry.involved, entry.text, entry.dice, entry.replay, entry.controls, entry.changes
    return sum([len(part) for part in parts if part])
