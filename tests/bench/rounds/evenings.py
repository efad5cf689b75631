"""An evening that the bot runs, as far as its first fight, whose tuning is slow work."""

from bot.cards.campaign.episodes import RecapPage
from bot.cards.invasion.play import PlayHere
from bot.cards.invasion.scenes import PlayAgain, ShowFork, SitOut
from bot.rules.invasion.invasion import MOST_MEMBERS
from tests.bench.campaigns import CAMP, SCOUT
from tests.bench.rounds.games import end_the_newest

_NEWCOMER = 999  # who has no character


async def evening(table):
    async with table.at(CAMP).undone() as gm:
        lobby = await gm.slash("play")
        newcomer = gm.by(_NEWCOMER)
        await newcomer.use(await newcomer.use(lobby, "AskName"), "JoinAs", "Mrs B", "dinner lady")
        for number in range(min(table.party, MOST_MEMBERS - 1)):
            joined = await gm.by(SCOUT + number).use(lobby, "JoinEvening")
        await gm.use(await gm.use(joined, "BeginEvening"), "RollTheRest")
        where = "FROM records WHERE game = ?1 AND kind = 'evening' AND key = ?2"
        parts = "body ->> 'token', json_array_length(body, '$.invasion.plot')"
        ((token, scenes),) = gm.read(f"SELECT {parts} {where}", str(CAMP))
        await newcomer.use(lobby, "JoinEvening")
        await newcomer.use(lobby, SitOut(token))
        await gm.use(lobby, ShowFork(token, scenes))
        shown = await gm.case("under way").slash("play")
        await gm.use(await gm.asking.use(shown, "StopEvening"), "StopEvening")
        await gm.use(await gm.slash("recap"), RecapPage(1))
        await gm.use(lobby, PlayAgain("fair"))


async def in_a_new_game(table):
    gm = table.at(7)
    await end_the_newest(gm, await gm.use(await gm.untimed.slash("game show"), PlayHere("fair")))
