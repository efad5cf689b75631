"""Whatever a release stored opens in this one. The fixtures were made by that release."""

import json
import sqlite3
from contextlib import closing

import msgspec
from msgspec import NODEFAULT
from msgspec.structs import fields

from bot.cards.card import Card
from bot.cards.text import CardText, Span
from bot.game.campaign.transfer.format import Campaign
from bot.game.host import Host
from bot.game.journal import undo
from bot.game.journal.entries import Told, to_commit
from bot.game.journal.recorded_dice import Cast, DiceLog, PoolNote
from bot.game.journal.replay import replay_of
from bot.game.stored import KINDS
from bot.game.visit import Caller
from bot.rules.data import Data, Record
from bot.store import files
from bot.store.database import open_database
from bot.store.rows import Row
from tests.support import FIXTURES, Scripted, load

FIRST_KINDS = (
    "character alien spawn expalien countdown combatant settings active luckclock macro definition "
    "draft gearrequest wrapup heldimport"
).split()


async def read_all(visit):
    return {kind: await visit.records.every(cls) for kind, cls in KINDS.items()}, None


async def take_back(visit):
    return None, await to_commit(visit, (await undo.undo(visit)).done, Told())


async def test_the_first_database_format_opens_whole(tmp_path):
    """Every kind of record reads, and the whole journal undoes."""
    path = tmp_path / "old.db"
    load(path, "database-v1.sql")

    async def read(visit):
        found = {kind: await visit.records.every(cls) for kind, cls in KINDS.items()}
        entries = await visit.journal.page(visit.caller.channel, None, 100, 0)
        assert all(found[kind] for kind in FIRST_KINDS)
        assert len([entry for entry in entries if entry.replay and replay_of(entry).by]) >= 4
        assert {each.hp for each in found["character"]} >= {100}
        return sum(map(len, found.values())), None

    async with open_database(path) as database:
        ((server, channel, changes),) = await database.read(
            "SELECT game, channel, count(changes) FROM journal"
        )
        host = Host(database, Scripted())
        callers = (Caller(n, server, channel, "1", "", 0, manager=True) for n in range(1, 99))
        assert [(await host.play(next(callers), read),)] == await database.read(
            "SELECT count(*) FROM records"
        )
        assert changes > 15
        for _ in range(changes):
            await host.play(next(callers), take_back)
        left = "SELECT 1 FROM records WHERE kind IN ('character', 'countdown', 'combatant')"
        assert not await database.read(left)


async def test_the_second_database_format_opens_whole(tmp_path):
    """It was stopped in a boss fight, after a late success at the first scene's check."""
    load(path := tmp_path / "old.db", "database-v2.sql")
    server, channel, forgotten = 1456074443980800028, "1456074443980800035", "1456074443980800075"

    async with open_database(path) as database:
        host = Host(database, Scripted())
        callers = (Caller(n, server, channel, "1", "", 0, manager=True) for n in range(1, 99))
        found = await host.play(next(callers), read_all)
        ((stored, size),) = await database.read(
            "SELECT count(*), sum(length(CAST(body AS BLOB))) FROM records WHERE game = ?", server
        )
        assert sum(map(len, found.values())) == stored
        assert [(size,)] == await database.read("SELECT bytes FROM games WHERE game = ?", server)
        (evening,) = found["evening"]
        (boss,) = [each for each in found["combatant"] if each.weakness]
        assert (evening.revealed, evening.boss) == (True, boss.number)
        assert boss.name == evening.invasion.boss
        assert not any(each.dead and each.intensive_care for each in found["character"])
        assert found["heldimport"][0].campaign.version == 3
        assert forgotten not in repr(await database.read("SELECT * FROM deletions"))
        sql = "SELECT count(changes) FROM journal WHERE game = ? AND channel = ?"
        for _ in range((await database.read(sql, server, channel))[0][0]):
            await host.play(next(callers), take_back)
        found = await host.play(next(callers), read_all)
        assert not found["character"] + found["combatant"] + found["evening"]


async def test_the_third_database_format_opens_whole(tmp_path):
    """It was stopped in the boss fight of /play, which Prof has left, with a challenge open."""
    load(path := tmp_path / "old.db", "database-v3.sql")
    async with open_database(path) as database:
        rows = await database.read("SELECT kind, body FROM records")
    found = {kind: msgspec.json.decode(body, type=KINDS[kind]) for kind, body in rows}
    assert [each.name for each in found["evening"].members] == ["Sarge", "Prof"]
    assert [each.name for each in found["episode"].foes] == ["Grey"]
    assert found["countdown"].by_bot and len(found["countdown"].departed.characters) == 1
    assert (found["challenge"].goal, found["sharedmacro"].text) == (3, "2d6")


async def test_a_guest_games_marks_go_and_a_paged_import_becomes_one_record(tmp_path):
    load(path := tmp_path / "old.db", "database-v2.sql")
    with closing(sqlite3.connect(path)) as old, old:
        assert old.execute("SELECT 1 FROM journal WHERE changes LIKE '%madecharacter%'").fetchall()
        (row,) = old.execute("SELECT * FROM records WHERE kind = 'heldimport'").fetchall()
        held = json.loads(row[-1]) | {"pages": 2}
        for key in (row[2], f"{row[2]}+2"):
            paged = (*row[:2], key, *row[3:-1], json.dumps(held))
            old.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", paged)
    async with open_database(path) as database:
        ((body,),) = await database.read("SELECT body FROM records WHERE kind = 'heldimport'")
        assert len(msgspec.json.decode(body, type=KINDS["heldimport"]).campaign.characters) == 2
        for table in ("records", "journal", "deletions"):
            assert "madecharacter" not in repr(await database.read(f"SELECT * FROM {table}"))


async def undone_step_by_step(path):
    """Return the second format's invasion as each /undo leaves it: its records, by their kind."""
    load(path, "database-v2-mid-invasion.sql")
    server, channel, states = 1 << 22, "5", []

    async with open_database(path) as database:
        host = Host(database, Scripted())
        callers = (Caller(n, server, channel, "1", "", 0, manager=True) for n in range(1, 99))
        sql = "SELECT count(changes) FROM journal WHERE game = ? AND channel = ?"
        for _ in range((await database.read(sql, server, channel))[0][0]):
            await host.play(next(callers), take_back)
            states.append(await host.play(next(callers), read_all))
    return states


async def test_undo_leaves_the_boss_a_weakness_that_only_the_journal_knew(tmp_path):
    """The party knows it, so the GM couldn't reveal it again."""
    fighters = [
        each for found in await undone_step_by_step(tmp_path / "db") for each in found["combatant"]
    ]
    assert {(each.name, bool(each.weakness)) for each in fighters} == {
        ("Jilted Suitor", True),
        *((name, False) for name in ("Hrunkesh 1", "Sarge", "Prof")),
    }


async def test_undo_puts_none_of_the_dead_back_in_intensive_care(tmp_path):
    sheets = [
        each for found in await undone_step_by_step(tmp_path / "db") for each in found["character"]
    ]
    states = {(each.dead, each.intensive_care) for each in sheets}
    assert states == {(False, False), (False, True), (True, False)}


def stored_fields():
    """Each stored struct's kind or tag, fields and defaults, which are all part of the format."""
    waiting, found = [Campaign, Data, CardText, Span, DiceLog, Cast, PoolNote, Row], {}
    while waiting:
        cls = waiting.pop()
        waiting += [each for each in cls.__subclasses__() if each is not Card]
        tag = getattr(cls, "kind", "") if issubclass(cls, Record) else cls.__struct_config__.tag
        found[cls.__name__] = (f"<{tag}> " if tag else "") + " ".join(
            each.name
            if each.required or each.default is NODEFAULT
            else f"{each.name}={msgspec.json.encode(each.default).decode()}"
            for each in fields(cls)
        )
    return found


def test_stored_fields_change_only_with_a_new_format():
    listing = FIXTURES / f"fields-v{len(files.MIGRATIONS)}.json"
    assert stored_fields() == json.loads(listing.read_bytes())
