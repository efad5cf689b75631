"""Overloads from large sheets, files and logs."""

import json
import sqlite3
from contextlib import closing
from itertools import product
from string import ascii_lowercase

from tests.bench import campaigns
from tests.bench.hogs.hog import Hog

MIB = 2**20
FILES = {}  # made beforehand, or the time that takes would be counted against the bot


class StorageHog(Hog):
    async def macros(self):
        """Imports of 7.6 MiB of macros under invented owners"""
        file = FILES["macros"]
        for _ in range(2):
            await self.expect("macros on a server", "campaign import", file=file)

    async def large_aliens(self):
        """The largest aliens spawned in 30 channels, up to the caps, and ended"""
        await self.expect("Imported", "campaign import", file=compact({"aliens": [largest("Zog")]}))
        for channel in range(10, 40):
            await self.slash("alien spawn", {"channel": channel}, name="Zog", count=99)
            await self.expect("join", "alien spawn", {"channel": channel}, name="Zog", count=20)
        await self.discord.press(await self.slash("privacy forget"), "Erase it all")

    async def awards(self, times=100):
        """100 awards to 25 of the largest sheets, which fills the log"""
        await self.expect("Imported", "campaign import", file=FILES["party"])
        for _ in range(times):
            await self.expect("XP awarded", "gm xp", amount=0.1, target="Hero 0-24")
        assert (self.folder / "game.db").stat().st_size < 80 * MIB

    async def forgetting(self):
        """Forgetting a full log of those"""
        await self.awards(70)
        erased = await self.discord.press(await self.slash("privacy forget"), "Erase it all")
        assert "Erased" in erased.text or erased.follow_ups

    async def privacy_export(self):
        """`/privacy export` with 168 MiB of log, as the first release could store"""
        answer = await self.expect("Your data", "privacy export")
        await self.bot.until(lambda: sum(map(len, answer.files)) > 168 * MIB)
        assert max(map(len, answer.files)) <= 10 * MIB

    async def imports(self):
        """An 8 MiB import of 2,000 sheets, then replacing it, undoing that and exporting"""
        await self.import_twice(FILES["sheets"])

    async def dense_imports(self):
        """The same with 8 MiB of the largest sheets, written with no spaces"""
        await self.import_twice(FILES["dense"])

    async def import_twice(self, file):
        await self.expect("Imported", "campaign import", file=file)
        await self.discord.press(await self.expect("?", "campaign import", file=file), "Replace")
        await self.expect("Undone", "undo")
        await self.expect("campaign", "campaign export")


def compact(sections):
    file = {"format": "alien-attack", "version": 2} | sections
    return json.dumps(file, separators=(",", ":"), ensure_ascii=False).encode()


def largest(name, owner="1"):
    words = ["".join(letters).ljust(55, "ж") for letters in product(ascii_lowercase, repeat=2)][
        :100
    ]
    gun = {"damage": "1d10", "kind": "ranged", "ammo": 1_000, "burst": 10}
    return {
        "id": "1",
        "name": name,
        "owner": owner,
        "stats": dict.fromkeys(("STR", "REF", "BLD", "INT", "WIL", "APP"), 5),
        "hp": 100,
        "max_hp": 100,
        "notes": "ж" * 1_000,
        "skills": dict.fromkeys(words, 1),
        "gear": [{"name": word, "weapon": gun | {"name": word}} for word in words],
    }


def make_files():
    macros = [{"owner": str(n // 100), "name": f"m{n}", "text": "8"} for n in range(100, 190_000)]
    sheets = [largest(f"Hero {n}", owner=str(n // 50 + 1)) for n in range(200)]
    FILES.update(macros=compact({"macros": macros}), party=compact({"characters": sheets[:25]}))
    while len(dense := compact({"characters": sheets})) > 8 * MIB:
        del sheets[-2:]
    FILES.update(dense=dense, sheets=campaigns.eight_mebibytes(1))


def fill_the_log(path, server):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"""
            WITH RECURSIVE n(n) AS (SELECT 2 UNION SELECT n + 1 FROM n LIMIT 169)
            INSERT INTO journal (game, seq, bytes_so_far, id, stamp, channel, user, at, secret,
                action, undo_by, involved, text)
            SELECT {server}, n, n << 20, n, n, '5', '1', 0, 0, 0, '', '["1"]',
                json_array(json_object('title', hex(zeroblob(1 << 19)))) FROM n;
        """)
