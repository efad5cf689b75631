"""Rolls, checks, macros, help and the log."""

from bot.cards.dice.mishaps import Mishap
from bot.cards.journal.log import EntryPage, LogPageTurn
from tests.bench.campaigns import CAMP, SCOUT


async def dice(table):
    slash, use = table.slash, table.use
    rolled = await use(await slash("roll", dice="8 7", secret=True), "Again")
    await use(rolled, "Reveal")
    await use(rolled, "Luck")
    await slash("roll", dice="macro3+ref")
    await slash("luck")
    await use(await table.question("roll", dice="8/7"), "Retype")
    await use(rolled, Mishap("Drive", 1))
    await slash("hit", weapon="rifle", target="Sarge")
    for options in (
        {"dice": "12"},
        {"dice": "4d6kh3"},
        {"dice": "9", "weapon": "smg", "target": "Sarge", "burst": True},
    ):
        await slash("odds", **options)
    await slash("stats")
    await slash("macro save", name="spare", dice="1d6")
    await use(await table.question("macro save", name="spare", dice="2d6"), "ReplaceMacro")
    await use(await slash("macro list"), "MacroPage")
    await use(await slash("macro delete", name="spare"), "Cancel")
    await use(await slash("macro delete", name="spare"), "DeleteMacro")
    await slash("rules", topic="weapons")
    await use(await use(await slash("help"), "Notation"), "PickRule")
    log = await use(await slash("log"), LogPageTurn(0))
    await use(log, "EntryPage")
    await use(log, EntryPage(int(rolled.payload["id"]), 0))
    await slash("settings", luck_minutes=0)
    await slash("privacy show")
    await slash("roll", {"user": 9}, dice="8")
    await use(await slash("privacy forget", {"user": 9}), "Forget", user=9)


async def checks(table):
    """By the whole party, so that the card is drawn from all of their rolls."""
    party = table.at(CAMP)
    await party.slash("check", skill="awareness", against="Grey awareness", secret=True)
    check = await party.slash("check", skill="ref+stealth", against="6")
    for _ in range(table.party - 1):
        check = await party.untimed.use(check, "GM: roll for…", last=True)
    scout = party.by(SCOUT)
    await scout.use(await scout.use(check, "RollCheck"), "CheckLuck")
    await party.use(await party.slash("check", skill="stealth"), "GM: roll for…")
