"""A battle in which everyone has standing orders, so that each run is as long as it can be."""

from bot.cards.fight.loot import Loot
from bot.cards.journal.log import EntryPage
from bot.game.fight.orders import ABSENT_AFTER
from bot.rules.fight.engine import MOST_IN_ONE_RUN
from tests.bench.campaigns import BATTLE, HERO
from tests.bench.table import fields_in

RUN = f"a run of {MOST_IN_ONE_RUN}"


def in_full(answer):
    assert f"goes on for {MOST_IN_ONE_RUN} actions" in answer.text, answer.text
    return answer


async def runs(table):
    async with table.at(BATTLE).case(RUN).undone() as gm:
        hero = gm.by(HERO)
        in_full(await hero.slash("attack", target="Drone 1"))
        in_full(await gm.slash("fix", target="Drone 2"))
    async with gm.undone():
        attack = in_full(await hero.slash("attack", target="Drone 1"))
        await gm.use(await gm.slash("log"), EntryPage(int(attack.payload["id"]), 0))
        in_full(await hero.use(attack, "Luck"))
    async with gm.undone():
        in_full(await gm.use(await table.at(BATTLE).slash("init show"), "GoOn"))


async def giving(table):
    gm = table.at(BATTLE)
    async with gm.case(RUN).undone() as running:
        await gm.slash("init auto", name="everyone", until="off")
        in_full(await running.slash("init auto", name="everyone", until="the end"))
    async with running.undone():
        tracker = await gm.by(HERO).slash("init auto", until="off")
        panel = await gm.untimed.by(HERO).use(tracker, "Other")
        in_full(await running.by(HERO).use(panel, "KeepGoing"))


async def absence(table):
    gm = table.at(BATTLE)
    async with gm.case(RUN).undone() as running:
        await gm.by(HERO).slash("init auto", until="off")
        age = "UPDATE journal SET at = at - ?3 WHERE game = ?1 AND channel = ?2 AND at > ?4"
        ((now,),) = gm.read("SELECT at FROM journal WHERE game = ?1 ORDER BY seq DESC LIMIT 1")
        gm.write(age, str(BATTLE), ABSENT_AFTER + 60, now - ABSENT_AFTER)
        offer = await gm.follow_up(await gm.use(await gm.slash("init show"), "NudgePress"))
        await gm.by(HERO).use(in_full(await running.use(offer, "PlayFor")), "ImBack")


async def heckling(table):
    async with table.at(BATTLE).undone() as gm:
        tracker = await gm.untimed.slash("gm hp", target="Hero 1", change="-1000000")
        hero = gm.by(HERO + 1)
        foes = await hero.use(await hero.use(tracker, "Heckle"), "AimStunt")
        await hero.use(await hero.use(foes, "AskHow"), "SayHow", "Boo")


async def last_stand(table):
    async with table.at(BATTLE).undone() as gm:
        hero = gm.by(HERO)
        await hero.untimed.slash("init auto", until="off")
        tracker = await gm.untimed.slash("gm hp", target="Hero 0", change="-600000")
        asked = await hero.asking.use(await hero.untimed.use(tracker, "Other"), "KeepGoing")
        in_full(await hero.case(RUN).use(asked, "FightToTheEnd"))


async def spoils(table):
    """Ending the fight also lets the next round nudge again."""
    async with table.at(BATTLE).case("the battle").undone() as gm:
        summary = await gm.slash("init end")
        panel = await gm.use(await gm.use(summary, "Loot"), "Who takes it", last=True)
        _, token, *_ = fields_in(summary.control("Loot")["custom_id"])
        await gm.use(panel, Loot(token, "", 99))
        await gm.use(panel, "TakeLoot", last=True)
        await gm.use(summary, "PayForSpared")
        await gm.use(summary, "PickRest")
