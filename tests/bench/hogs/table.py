"""Overloads from conditions, standing orders, long undos, checks, games and pastes."""

import asyncio
from itertools import product
from string import ascii_lowercase

from bot.rules import limits
from tests.bench.hogs.hog import Hog
from tests.bench.hogs.storage import FILES, compact, largest
from tests.commands.game import PAPER

ZOGS = "Zog 1-99"
NAMES = [f"{word} {kind}" for word in ("Red", "Blue", "Grim", "Odd", "Wet") for kind in "ABCD"]
EACH = limits.CONDITIONS_IN_A_FIGHT // limits.COMBATANTS


class TableHog(Hog):
    async def afflict(self, hp, target, round_ticks=1):
        await self.expect("###", "settings", round_ticks=round_ticks)
        for name in NAMES[:EACH]:
            await self.expect("###", "condition add", target=target, name=f'"{name}"', hp=hp)

    async def countdown(self, hp):
        await self.fight("Claws 1d10", 99)
        await self.afflict(hp, f"Sarge, {ZOGS}")
        await self.slash("init set", name=f"Sarge, {ZOGS}", at=limits.COUNT)
        for _ in range(3):
            await self.slash("init next")

    async def conditions_of_the_largest_dice(self):
        """100 fighters with 3 conditions of `-100d10` each tick, and a count of 100"""
        await self.countdown("-100d10")

    async def conditions_with_no_dice(self):
        """The same with `-1`, which no limit on dice stops"""
        await self.countdown("-1")

    async def conditions_that_do_nothing(self):
        """The same with `+1` on the unhurt, which only has to be looked at"""
        await self.countdown("+1")

    async def go_on(self, times=10):
        await self.slash("init auto", name="everyone", until="the end")
        for _ in range(times):
            await self.discord.press(await self.expect("paused", "init show"), "Go on")

    async def runs(self):
        """Ten runs of standing orders, by 100 fighters with 3 conditions each"""
        await self.fight("Hose 3d10 ranged burst 10", 99)
        for name in NAMES[:EACH]:
            options = {"target": f"Sarge, {ZOGS}", "name": f'"{name}"', "dice": 1}
            await self.expect("###", "condition add", **options)
        await self.go_on()

    async def runs_with_ticking_conditions(self):
        """Runs by two fighters, beside 98 neutrals with 3 conditions of `-1` every 4 ticks"""
        await self.fight("Claws 1d10", 99)
        await self.slash("init set", name="Zog 2-99", side="neutral")
        await self.afflict("-1", "Zog 2-99", round_ticks=4)  # any faster would pass the limit
        await self.go_on()

    async def corrections(self):
        """`/fix` 25 times on a run by 100 fighters, and `/undo` of all of that"""
        await self.fight("Claws 3d10", 99)
        await self.go_on(1)
        for bonus in range(1, limits.UNDO_STEPS + 1):
            await self.expect("###", "fix", bonus=bonus)
        await self.undo_most()

    async def undo_most(self):
        for steps in range(limits.UNDO_STEPS, 0, -1):
            if not (await self.slash("undo", steps=steps)).private:
                return
        raise AssertionError("nothing could be undone")

    async def large_undos(self):
        """25 awards to 25 of the largest sheets, and `/undo` of as many as is allowed"""
        await self.expect("Imported", "campaign import", file=FILES["party"])
        for _ in range(limits.UNDO_STEPS):
            await self.expect("XP awarded", "gm xp", amount=0.1, target="Hero 0-24")
        await self.undo_most()

    async def many_targets(self):
        """`/hit` and `/gm hp` with `100d10` on 100 fighters, ten times, and `/undo` of those"""
        await self.fight("Claws 1d10", 99)
        for _ in range(10):
            await self.expect("###", "hit", damage="100d10", target=f"Sarge, {ZOGS}")
            await self.expect("###", "gm hp", change="-100d10", target=f"Sarge, {ZOGS}")
        await self.undo_most()

    async def large_targets(self):
        """`/hit`, `/gm hp` and `/condition add` on 44 of the largest sheets, and on too many"""
        sheets = [largest(f"Hero {n}", owner=str(n // 50 + 1)) for n in range(1, 101)]
        await self.expect("Imported", "campaign import", file=compact({"characters": sheets}))
        for name in NAMES[:5]:
            await self.expect("###", "hit", damage="1d4", target="Hero 1-44")
            await self.expect("###", "gm hp", change="+100d10", target="Hero 1-44")
            await self.expect("###", "condition add", name=f'"{name}"', target="Hero 1-44")
            await self.expect("Name fewer", "hit", damage="1d4", target="Hero 1-100")

    async def checks(self):
        """Five checks of 500 dice by 25 of the largest sheets, in the open and in secret"""
        await self.expect("Imported", "campaign import", file=FILES["party"])
        options = {"skill": "500", "who": "Hero 0-24", "against": "500"}
        for _ in range(5):
            await self.expect("Check", "check", **options, secret=True)
            check = await self.expect("Check", "check", **options)
            for _ in range(25):
                check = await self.discord.press(check, "Roll")

    async def games(self):
        """100 games that each start a fight of 100 at once, then play a run, and forgetting them"""

        async def play(channel):
            where = {"channel": channel}
            await self.expect("###", "game start", where, name=f"Game {channel}")
            await self.slash("char create", where, name="Sarge", stats=PAPER, hp=1_000_000)
            await self.expect("join", "alien spawn", where, name="Grey", count=99)
            await self.slash("init join", where)
            await self.slash("init auto", where, name="everyone", until="the end")
            await self.expect("###", "init next", where)

        await asyncio.gather(*map(play, range(100, 100 + limits.GAMES_PER_SERVER)))
        await self.discord.press(await self.slash("privacy forget"), "Erase it all")

    async def pastes(self):
        """Five times, ten pasted sheets at once, each with 140 lines of unknown words"""
        words = ["".join(each) + "qzx" for each in product(ascii_lowercase, repeat=2)][:140]
        text = f"Doc\n{PAPER}\nGear:\n" + "\n".join(f"pistol {word}" for word in words)
        for _ in range(5):
            forms = [await self.slash("char paste") for _ in range(10)]
            await asyncio.gather(*(self.discord.press(form, form.data, [text]) for form in forms))
