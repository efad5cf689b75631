"""Simulations and files, and what confirms them. These don't tidy up after themselves."""

from tests.bench.campaigns import SCOUT


async def files(table):
    slash, use = table.slash, table.use
    await slash("privacy export")
    (sheet,) = (await table.untimed.slash("char export")).files
    await use(await table.question("char import", file=sheet), "SettleImport")
    await table.untimed.slash("gm set", target="Sarge", name="Old Sarge")
    await slash("char import", file=sheet)
    (file,) = (await slash("campaign export")).files
    await table.question("campaign import", file=file)
    await table.untimed.at(7).slash("game start", name="Side game")
    await table.at(7).case("one sheet").slash("campaign import", file=sheet)
    await use(await table.at(7).slash("game end"), "EndGame")


async def simulations(table):
    gm = table.at(13)
    for number in range(table.party):
        await gm.untimed.by(SCOUT + number).slash("char use", name=f"Scout {number}")
    group = await gm.use(await gm.slash("alien encounter"), "AnotherGroup")
    await gm.untimed.use(group, "SpawnGroup")
    await gm.untimed.slash("init add", name=f"Scout 0-{table.party - 1}")
    await gm.slash("init forecast")
    plan = await gm.untimed.slash("alien invasion")
    fights = [o for o in plan.control("Or skip to…")["options"] if o["label"].startswith("Fight")]
    for scene, label in zip(fights, ("a skirmish", "the boss"), strict=True):
        await gm.untimed.slash("init end")
        await gm.case(label).use(plan, "Or skip to…", scene["value"])
    await gm.untimed.slash("init add", name="Scout 0", at=1)
    await gm.case("tuning again").slash("init next")
    await gm.untimed.slash("init next", name="Scout 0")
    await gm.use(await gm.question("init end"), "EndScene")
    await gm.untimed.use(await gm.untimed.slash("gm wrap-up"), "ConfirmWrapUp")
    await gm.use(await gm.untimed.slash("recap"), "Sequel")
