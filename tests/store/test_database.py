import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from msgspec import Raw

from bot.game.host import Host
from bot.game.journal import privacy
from bot.game.journal.entries import Told, to_commit
from bot.game.journal.replay import Done, Replay
from bot.game.stored import Macro
from bot.game.visit import Caller
from bot.rules import limits
from bot.store import files, retention
from bot.store.database import AlreadySaved, NotSaved, open_database
from bot.store.files import Unusable
from bot.store.migrations import Migration
from bot.store.rows import Commit, Row
from bot.store.shards import split
from tests.support import Scripted


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def count_up(host, server, event):
    async def turn(visit):
        counter = await visit.records.get(Macro, "n")
        visit.records.put(Macro(id="n", text=str(int(counter.text) + 1 if counter else 1)))
        return None, await to_commit(visit, Done(), Told(["Counted"]))

    await host.play(Caller(event, server, "1", "1", "", 0), turn)


async def counters(database):
    return dict(await database.read("SELECT game, json_extract(body, '$.text') FROM records"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a folder" / "game #1?.db"


async def test_concurrent_changes_all_count_and_share_commits(path):
    async with open_database(path) as database:
        statements = []
        await database.writer.run(lambda writer: writer.set_trace_callback(statements.append))
        host = Host(database, Scripted())
        await asyncio.gather(*(count_up(host, 1 + n % 20, n) for n in range(200)))
        assert await counters(database) == dict.fromkeys(range(1, 21), "10")
        assert 0 < statements.count("COMMIT") < 100


async def test_one_failure_in_a_batch_spares_the_others(path):
    async with open_database(path) as database:
        await database.write(
            "CREATE TEMP TRIGGER fault AFTER INSERT ON journal WHEN NEW.game = 5"
            " BEGIN SELECT raise(ABORT, 'fault'); END"
        )
        host = Host(database, Scripted())
        results = await asyncio.gather(
            *(count_up(host, n, n) for n in range(1, 10)), return_exceptions=True
        )
        assert [type(result) for result in results if result] == [NotSaved]
        assert await counters(database) == {n: "1" for n in range(1, 10) if n != 5}


async def test_an_interaction_is_applied_only_once(path):
    async with open_database(path) as database:
        host = Host(database, Scripted())
        await count_up(host, 1, 7)
        with pytest.raises(AlreadySaved):
            await count_up(host, 1, 7)
        assert await counters(database) == {1: "1"}
        # What failed to be saved must not be remembered either.
        await count_up(host, 1, 8)
        assert await counters(database) == {1: "2"}


async def test_what_was_just_saved_is_not_read_again(path):
    async with open_database(path) as database:
        host, reads = Host(database, Scripted()), []
        await count_up(host, 1, 1)
        await database._reader.set_trace_callback(reads.append)
        await count_up(host, 1, 2)
        assert reads == []
        assert await counters(database) == {1: "2"}


async def test_the_log_keeps_each_servers_newest_ten_thousand(path):
    async with open_database(path) as database:
        host = Host(database, Scripted())
        for event, server in enumerate((1, 1, 2)):
            await count_up(host, server, event)
        await database.write("UPDATE journal SET seq = 10000 WHERE id = 1")
        await count_up(host, 1, 3)
        assert await database.read("SELECT id FROM journal ORDER BY id") == [(1,), (2,), (3,)]


async def test_only_the_owner_can_read_the_files(path):
    async with open_database(path) as database:
        await count_up(Host(database, Scripted()), 1, 1)
        files.back_up(path, path.with_name("copy.db"))
        modes = [file.stat().st_mode & 0o777 for file in path.parent.iterdir()]
        assert modes == [0o600] * 5
        with pytest.raises(Unusable, match="already exists"):
            files.back_up(path, path)


def damage(path):
    with path.open("r+b") as file:
        file.seek(4096 * 3)
        file.write(b"\xff" * 8192)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: path.write_text("Dear diary, " * 99), "damaged"),
        (damage, "damaged"),
    ],
)
def test_an_unusable_file_is_refused_and_untouched(path, spoil, cause):
    files.claim(path).release()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Unusable, match=cause):
        files.claim(path)
    assert path.read_bytes() == before


def test_a_backup_comes_before_a_migration_and_a_failed_one_changes_nothing(path, monkeypatch):
    files.claim(path).release()
    first, version = files.MIGRATIONS, len(files.MIGRATIONS)
    step = "CREATE TABLE later (x); {}"
    monkeypatch.setattr(files, "MIGRATIONS", [*first, Migration(step.format("SELECT nonsense;"))])
    with pytest.raises(Unusable, match="nonsense"):
        files.claim(path)
    assert files.checked_version(path) == version
    monkeypatch.setattr(files, "MIGRATIONS", [*first, Migration(step.format(""))])
    files.claim(path).release()
    backup = Path(f"{path}.v{version}.backup")
    assert [files.checked_version(each) for each in (path, backup)] == [version + 1, version]


async def test_erasing_from_an_older_format_leaves_no_copy_behind(path, monkeypatch):
    async with open_database(path) as database:
        await count_up(Host(database, Scripted()), 1, 1)
    step = Migration("SELECT 1")
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, step])
    assert (await privacy.forget_in_file(path, "1")).log_entries == 1
    assert not list(path.parent.glob("*.backup"))


async def test_the_log_is_limited_in_bytes_and_sheds_them_gradually(path):
    async def add(event, size):
        async def turn(visit):
            return None, await to_commit(visit, Done(Replay("1")), Told(["x" * size]))

        await host.play(Caller(event, 1, "1", "1", "", 0), turn)
        return (await database.read("SELECT min(id), sum(length(text)) FROM journal"))[0]

    async with open_database(path) as database:
        host = Host(database, Scripted())
        for event in range(1, 71):
            oldest, size = await add(event, limits.MIB)
        assert (oldest, size // limits.MIB) == (7, 64)
        # As a log from before the limit would be.
        await database.write("UPDATE journal SET bytes_so_far = bytes_so_far * 9")
        assert (await add(71, 10))[0] == 8


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (PureWindowsPath(r"\\nas\games\a b.db"), "file:////nas/games/a%20b.db"),
        (PureWindowsPath(r"C:\games\#1.db"), "file:///C:/games/%231.db"),
        (PurePosixPath("/games/a?.db"), "file:///games/a%3F.db"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(given, expected):
    assert files.uri(given) == expected


async def test_the_writer_syncs_fully_and_takes_the_checkpoints_itself(path):
    async with open_database(path) as database:
        statements = []
        await database.writer.run(lambda writer: writer.set_trace_callback(statements.append))
        assert await database.truncate_wal()
        assert statements == ["PRAGMA wal_checkpoint(TRUNCATE)"]
        assert await database.write("PRAGMA fullfsync") == [(1,)]


async def test_splitting_adds_up_a_personal_space_that_was_in_two_files(tmp_path):
    old = [tmp_path / "a.db", tmp_path / "b.db"]
    for path in old:
        macro = Row("macro", path.stem, 1, path.stem, path.stem, "5", Raw(b'{"x":1}'))
        async with open_database(path) as database:
            await database.commit(Commit(-5, -5, False, 1, 999, rows=[macro], growth=7))
    split(old, tmp_path / "new.db", 1, [0])
    async with open_database(tmp_path / "new.db") as database:
        assert await database.read("SELECT bytes FROM games") == [(14,)]


async def test_servers_get_their_full_30_days_after_a_hand_over(tmp_path):
    async with open_database(tmp_path / "game.db") as database:
        await database.commit(Commit(7, 7, True, 1, 999))
        for day in range(56):
            if day == 28:
                await retention.change_application(database, 2)
            await retention.sweep(database, [], 10**9 + day * retention.DAY, [Macro])
        assert await database.read("SELECT game FROM games") == [(7,)]
