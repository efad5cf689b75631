"""Turns taken by hand, in a fight where Sarge is always the next one up."""

from bot.cards.fight.conditions import ConditionList
from bot.cards.fight.tracker import EndFight, Everyone, Rejoin
from bot.cards.journal.log import EntryPage
from bot.rules import limits


async def attacks(table):
    slash, use = table.slash, table.use
    async with table.undone():
        await slash("attack", target="Grey 2", weapon="smg")
        await slash("fix", target="Grey 1", bonus=2)
        tracker = await use(await slash("init show"), "Repeat")
        panel = await use(await use(tracker, "Choose"), "Panel")
        await use(panel, "Called shot, or a modifier…")
        await use(await use(tracker, "Pass"), "Reload")
        panel = await use(await slash("init next"), "Choose")
        await use(await use(panel, "Grenade (HE)"), "PickTargets")
        await use(await slash("hit", weapon="flamer", target="Sarge"), "Put out Sarge")
        await use(tracker, Everyone())
        await slash("init add", name="Thug", at=50)
        await slash("init remove", name="Thug")
        due = await slash("init set", name="Grey 1", at=1)
        await use(due, "Or direct one…")
        await use(due, "RunAliens")


async def improvising(table):
    slash, use = table.slash, table.use

    async def other():
        return await use(await table.untimed.slash("init show"), "Other")

    async with table.undone():
        await slash("act", what="Kick the door", roll="athletics", target="Grey 1")
        await use(await other(), "Take cover")
        await use(await use(await other(), "SomethingElse"), "DoIt", "Shout", "6")
        form = await use(await other(), "SomethingElse")
        await use(await table.asking.use(form, "DoIt", "Shout", "8/7"), "Resubmit")
        await slash("gm hp", target="Sarge", change="-20")
        await use(await use(await other(), "WhoNeedsAid"), "Sarge")
        await slash("init set", name="Grey 3", side="party")
        await use(await use(await other(), "PickGift"), "Grey 3")
        await table.case("in a fight").slash("gear hand", item="knife", to="Grey 3")
        await slash("init set", name="Grey 1", at=10)  # or a million ticks would go by
        await use(await other(), "Leave the fight")


async def conditions(table):
    async with table.undone():
        await table.slash("condition define", name="Slimed", rounds=3, hp="-1d10", save="BLD 8")
        await table.use(await table.slash("condition list"), ConditionList(99))
        await table.slash("condition add", target="Grey 1", name="Slimed")
        await table.slash("condition remove", target="Grey 1", name="Slimed")


async def crowds(table):
    greys = f"Grey 1-{table.fighters - 1}"
    async with table.case("every alien").undone() as gm:
        await gm.slash("condition add", target=greys, name="blinded")
        await gm.slash("condition remove", target=greys, name="blinded")
        await gm.slash("hit", weapon="rifle", target=greys)
        await gm.slash("gm hp", target=greys, change="-2d10")
        await gm.slash("attack", target=greys, weapon="grenade")
        await gm.slash("init set", name=greys, at=50)


async def long_undo(table):
    async def turns():
        attack = {"target": "Grey 1", "weapon": "knife"}
        return [await table.untimed.slash("attack", **attack) for _ in range(limits.UNDO_STEPS)]

    gm = table.case(f"{limits.UNDO_STEPS} steps")
    await turns()
    await gm.slash("undo", steps=limits.UNDO_STEPS)
    first, *_ = await turns()
    entry = await gm.use(await table.slash("log"), EntryPage(int(first.payload["id"]), 0))
    await gm.use(entry, "UndoToHere")


async def new_fight(table):
    slash, use = table.at(6).slash, table.use
    await table.at(6).untimed.slash("char use", name="Sarge")
    async with table.at(6).undone():
        await slash("init start")
        busy = await table.discord.slash("init join", **table.at(6).where)
        await use(busy, "LeaveFight")
    await table.at(6).untimed.slash("char use", name="Extra 2")
    await use(await use(await slash("init start"), "Join"), "Begin")
    await slash("init join", character="Extra 1")
    ((key,),) = table.read("SELECT key FROM records WHERE game = ?1 AND name = 'Extra 0'")
    await table.at(6).by(2).use(await slash("init show"), Rejoin(key))
    await slash("alien spawn", name="Thing 1", count=3)
    await use(await slash("alien list"), "PickSpawn")
    summary = await slash("init end")
    await use(summary, "PickRest")
    await use(await use(summary, "AskSaved"), "ProposeWrapUp", "250")
    await use(await slash("init start"), EndFight(0))
