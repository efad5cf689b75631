"""Games that earlier releases played, and stopped in mid-fight, on today's process."""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing

from tests.process.loopback import Loopback, user_payload
from tests.process.running import launch, query, running
from tests.support import FIXTURES, load

GAME = "database-v1-mid-fight.sql"
SERVER, CHANNEL = 1456074443980800023, 1456074443980800030
GM, ONE, TWO = range(1456074443980800027, 1456074443980800030)
# What that release's own /undo took back, newest first, and the HP that each step left.
UNDONE = [
    ("Botch · Sarge", {"Prof": 94, "Zog 2": 68}),
    ("Prof would like", {}),
    ("Zog 1 hits Prof for 6", {"Prof": 100, "Zog 2": 68}),
    ("Sarge hits Zog 2 for 12", {"Zog 2": 80}),
    ("Sarge misses Zog 2", {}),
    ("The countdown moves", {}),
    ("Zog 3 leaves the fight", {"Zog 3": 80}),
    *((f"{name} joins the fight", {}) for name in ("Bystander", "Prof", "Sarge")),
    ("Zog 1, 2 and 3 join the fight", {}),
    ("The fight is over", {}),
    ("Ann and Bob join the fight", {}),
    ("Prof gets nothing", {}),
    ("Prof would like", {}),
    ("a private change", {}),
    *((text, {}) for text in ("Prof gets", "Prof reports", "Sarge gets", "Sarge reports")),
    ("Spare reports", {}),
    ("Settings changed", {}),
]
INVASION = "database-v2-mid-invasion.sql"
SEEDED = "import random; os.urandom = random.Random(1).randbytes"


@asynccontextmanager
async def upgraded(folder):
    load(folder / "game.db", GAME)
    async with Loopback() as discord:
        discord.servers = [SERVER]
        async with running(discord, folder, PRETEND=SEEDED):

            async def slash(user, command, **options):
                member = {"user": user_payload(user), "roles": [], "joined_at": None, "flags": 0}
                extra = {"member": member | {"permissions": "32" if user == GM else "0"}}
                return await discord.slash(command, options, channel=CHANNEL, extra=extra)

            yield discord, slash


async def fight_to_the_end(discord, **where):
    """Have a GM take every turn until a side has won, and return the fight's summary."""
    for _ in range(200):
        card = await discord.slash("init show", **where)
        wanted = ("End fight", "Go on", "Run aliens", "Break free", "Repeat", "Attack", "Pass")
        label = next(each for each in wanted if each in card.shown)
        card = await discord.press(card, label)
        if label == "End fight":
            return card
        if label == "Attack":
            await discord.press(card, next(each for each in card.parts if each.get("style") == 4))
    raise AssertionError(card.text)


async def test_it_opens_whole_and_plays_on(tmp_path):
    async with upgraded(tmp_path) as (discord, slash):
        tracker = await slash(GM, "init show")
        for text in ("Tick 3 · Sarge is up", "Zog 2 · hurt 🔥", "Prof (knocked out)", "Bystander"):
            assert text in tracker.text
        assert "Repeat: Flamer, medium range, at Zog 2 · 9/10 loaded" in tracker.text
        assert "immune to stun" in (await slash(GM, "alien show", name="Zog 1")).text
        assert "Next rolls 10 8 7 7 5 4" in (await slash(TWO, "char create", name="Next")).text
        assert "Kevlar Vest" in (await slash(TWO, "gear request", items="sword")).text
        log = await slash(TWO, "log")
        assert "Zog 1 hits Prof for 6" in log.text
        assert "Sarge loses 9 HP~~ (undone)" in log.text
        assert "First roll" in (await slash(ONE, "luck")).text
        assert "fire" in (await slash(ONE, "roll", dice="boom")).text
        assert "Spare" not in (await slash(GM, "gm xp", amount=1)).text

        assert "passes" in (await discord.press(tracker, "Pass", user=ONE)).text
        later = [
            await slash(GM, "init set", name=n, at=40)
            for n in ("Sarge", "Bystander", "Zog 1", "Zog 2")
        ]
        assert "".join(each.text for each in later).count("Zog 2 burns") == 2  # at 16 and 31


async def test_it_plays_to_the_end_of_its_fight_and_is_wrapped_up(tmp_path):
    async with upgraded(tmp_path) as (discord, slash):
        await slash(GM, "init remove", name="Bystander")
        assert "The fight is over" in (await fight_to_the_end(discord, channel=CHANNEL)).text
        assert "a wrap" in (await discord.press(await slash(GM, "gm wrap-up"), "Confirm")).text
        assert "Sarge" in (await slash(ONE, "recap")).text


async def test_an_invasion_from_the_second_format_opens_whole_and_plays_to_its_ending(
    discord, tmp_path
):
    """The trackers, the plan and the buttons' ids are as that release showed them."""
    load(tmp_path / "game.db", INVASION)
    async with running(discord, tmp_path, PRETEND=SEEDED):
        tracker = await discord.slash("init show")
        assert tracker.text.splitlines() == [
            "### Tick 1 · Sarge is up",
            "` 1` **▸ Sarge** · 100/100",
            "` 2` Hrunkesh 1",
            "` 9` Prof · 100/100 · auto (Slimed)",
            "`12` Jilted Suitor",
        ]
        assert "Bark an order" in tracker.shown
        plan = await discord.slash("alien invasion")
        assert "A television studio, with 140 members of the audience at stake" in plan.text
        assert "Being shouted at (the party knows)" in plan.text
        assert "1 die fewer · 9 rounds" in (await discord.slash("condition list")).text
        assert "fire in the hole" in (await discord.slash("roll", {"dice": "boom"}, user=2)).text
        asked = await discord.slash("roll", {"dice": "axe"}, user=2)
        assert "### 2 " in (await discord.press(asked, "It's a comment", user=2)).text

        guests = await discord.slash("init show", user=6, channel=7)
        assert "Tick 6 · Guest is up\n` 1` **▸ Guest** · 80/80\n` 5` Thing" in guests.text
        assert "Guest passes" in (await discord.press(guests, "Pass", user=4)).text

        next_scene = {"custom_id": '["start-scene","Hrunkesh",2] 143503fe05000000 de3'}
        assert "/alien invasion" in (await discord.press(plan, next_scene)).text
        replace = '["settle-import","1",1456074444056297472,true] 143503fe04800001 d96'
        assert "It replaced Doc" in (await discord.press(plan, {"custom_id": replace})).text
        assert "From the file" in (await discord.slash("sheet", {"name": "Doc"})).text

        ending = await fight_to_the_end(discord)
        assert "140 of 140 members of the audience saved" in ending.text
        assert "The Earth is saved!" in ending.text
        paid = await discord.press(await discord.slash("gm wrap-up"), "Confirm")
        assert "for people saved" in paid.text
        assert "Episode 1: A television studio" in (await discord.slash("recap")).text


async def test_undo_reaches_back_past_the_upgrade(tmp_path):
    async with upgraded(tmp_path) as (_, slash):
        await slash(ONE, "init next")
        assert "Sarge passes" in (await slash(GM, "undo")).text
        for what, hp in UNDONE:
            assert what in (await slash(GM, "undo")).text.splitlines()[0]
            now = dict(
                query(
                    tmp_path / "game.db",
                    "SELECT name, json_extract(body, '$.hp') FROM records"
                    " WHERE kind <> 'combatant'",
                )
            )
            assert hp.items() <= now.items()
        assert "nothing to undo" in (await slash(GM, "undo")).text
    kinds = {kind for (kind,) in query(tmp_path / "game.db", "SELECT kind FROM records")}
    assert kinds == {"active", "macro", "draft"}


async def test_its_old_export_imports_as_the_same_campaign(tmp_path):
    def without_ids(file):
        return re.sub(
            r'"[0-9a-f]{16}(\.\d+)?"', "id", json.dumps(json.loads(file) | {"active": []})
        )

    async with upgraded(tmp_path) as (discord, slash):
        (migrated,) = (await slash(GM, "campaign export")).files
        await slash(GM, "init end")
        (ended,) = (await slash(GM, "campaign export")).files
        old = (FIXTURES / "export-v1-mid-fight.json").read_bytes()
        asked = await slash(GM, "campaign import", file=old)
        assert "Imported" in (await discord.press(asked, "Replace")).text
        (imported,) = (await slash(GM, "campaign export")).files
    # Ending the fight noted it in the session, which the import leaves as it is.
    expected = json.loads(migrated) | {"sessions": json.loads(ended)["sessions"]}
    assert without_ids(imported) == without_ids(json.dumps(expected))


def multiply(path, servers):
    """Copies of the game's server, each with its log."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"""
            WITH RECURSIVE n(n) AS (SELECT 1 UNION SELECT n + 1 FROM n LIMIT {servers - 1})
                INSERT INTO servers (server) SELECT n FROM n;
            INSERT INTO records SELECT servers.server, kind, key, folded, name, owner, stamp, body
                FROM servers, records
                WHERE records.server = {SERVER} AND servers.server <> {SERVER};
            INSERT INTO journal SELECT servers.server, seq, id + 1000 * servers.server, channel,
                user, at, secret, action, undo_by, undone, involved, text, dice, memo, changes
                FROM servers, journal
                WHERE journal.server = {SERVER} AND servers.server <> {SERVER};
        """)


async def test_a_kill_during_the_migration_loses_nothing(discord, tmp_path):
    path, servers = tmp_path / "game.db", 400
    load(path, GAME)
    multiply(path, servers)
    everything = "SELECT * FROM journal ORDER BY id", "SELECT * FROM records ORDER BY 1, 2, 3"
    before = [query(path, sql) for sql in everything]
    bot = await launch(discord, tmp_path)
    await bot.until(lambda: f"Upgrading the database: 1 of {servers}" in bot.output)
    bot.process.kill()
    await bot.exit_code()
    assert [query(path, sql) for sql in everything] == before

    async with running(discord, tmp_path) as bot:
        assert f"{servers} of {servers} servers" in bot.output
    assert len(query(path, everything[0])) == len(before[0])
    assert query(path, "SELECT count(*) FROM records WHERE kind = 'combatant'") == [(5 * servers,)]
