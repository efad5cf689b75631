"""What a GM does for a whole party: awards, rests, encounters and invasions."""

from msgspec.structs import replace

from bot.cards.invasion.encounters import SaveGroup, SpawnGroup
from bot.rules.fight.state import Tuning
from bot.rules.invasion.groups import Squad
from tests.bench.campaigns import CAMP, GREY, SCOUT


async def choosing(table):
    slash, use = table.slash, table.use
    await slash("char use", {"channel": 7}, name="Extra 2")
    await use(await slash("char use", name="Sarge"), "UseEverywhere")
    # With players in two other channels, the bot asks whom it is for (Include).
    await slash("char use", {"channel": 8, "user": 2}, name="Extra 0")
    proposal = await use(await table.at(9).question("gm wrap-up"), "Sarge")
    await use(await use(proposal, "WrapUpWhy"), "WrapUpDiscard")


async def awards(table):
    async with table.at(CAMP).case("the party").undone() as party:
        await party.slash("gm hp", target="everyone", change="-2d10")
        await party.slash("gm xp", amount=20)
        await party.slash("gm rest", days=3)
        await party.use(await party.slash("gm wrap-up"), "ConfirmWrapUp")
        await party.slash("init start", names="everyone")


async def challenges(table):
    async with table.at(CAMP).case("a challenge").undone() as gm:
        await gm.use(await gm.slash("check", skill="drive, stealth, law", goal=500), "RollTheRest")


async def invasions(table):
    """Tuning a group is slow work, so here its buttons are made up."""
    async with table.at(CAMP).undone() as gm:
        plan = await gm.use(await gm.slash("alien invasion"), "AnotherInvasion")
        scene = await gm.use(plan, "Scene 1")
        # Before the roll, which may win the scene and so reveal it.
        await gm.use(await gm.slash("alien invasion"), "RevealWeakness")
        scout = gm.by(SCOUT)
        await scout.use(await scout.use(scene, "OtherSkill"), "TakeApproach")
        group = SpawnGroup(Squad(GREY, 2 * table.party), Tuning("fair", GREY, (), 0))
        await gm.use(plan, SaveGroup(group))
        second = replace(group, squad=Squad(replace(GREY, id="second"), 1))
        await gm.use(await gm.use(plan, SaveGroup(second)), "NameGroup", "Greyer")
        await gm.use(plan, group)
