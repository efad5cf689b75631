"""Overloads from many or costly dice."""

import asyncio

from tests.bench.hogs.hog import Hog


class DiceHog(Hog):
    async def run_aliens(self, attack):
        tracker = await self.fight(attack, 99)
        for _ in range(10):
            answer = await self.discord.press(tracker, "Run aliens")
            tracker = tracker if answer.private else answer

    async def aliens_that_reroll(self):
        """99 aliens with `5d500rr<500/999 ranged burst 10`, run ten times"""
        await self.run_aliens("Hose 5d500rr<500/999 ranged burst 10")

    async def aliens_just_within_the_dice_limit(self):
        """The same with `100d12rr<12/999`, just within the dice limit"""
        await self.run_aliens("Hose 100d12rr<12/999 ranged burst 7")

    async def blasts(self):
        """Ten 100d10 blasts on 99 targets"""
        await self.fight("Claws 1d10", 99)
        await self.slash("gear define", name="Nuke", damage="100d10", kind="charge")
        await self.slash("gm set", target="Sarge", skills="Demolitions 50")
        await self.slash("gear give", item="10 nukes", character="Sarge")
        for _ in range(10):
            await self.slash("init set", name="Sarge", at=1)
            await self.expect("blast", "attack", attacker="Sarge", weapon="Nuke", target="Zog 1-99")

    async def forecasts(self):
        """Forecasts of six fighters with `100d60rr<60/5999`, on two servers"""
        places = [{"server": server} for server in self.discord.servers[:2]]
        for where in places:
            await self.fight("A 100d60rr<60/5999", 5, where)
        both = asyncio.gather(*(self.slash("init forecast", where) for where in places))
        assert (await self.slash("campaign export", {"server": self.discord.servers[2]})).files
        assert not both.done()
        assert min(answer.last for answer in await both) < 22

    async def rolls_and_charts(self):
        """100 of the largest rolls, then 20 `/stats` and 20 costly `/odds` at once"""
        for _ in range(100):
            await self.expect("###", "roll", dice="20x 48d9rr<9")
        asked = [self.slash("stats") for _ in range(20)]
        await asyncio.gather(*asked, *(self.slash("odds", dice="1000d150") for _ in range(20)))
