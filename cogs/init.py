"""/init, and the tracker's buttons.

The runner adds the tracker, so a reply with no cards is just the tracker.
"""

from functools import partial

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.campaign.party import awarded
from bot.cards.card import Card, Reply, private, public
from bot.cards.dice.challenges import standing_card
from bot.cards.fight import orders as order_cards
from bot.cards.fight import tracker
from bot.cards.fight.actions import played_reply
from bot.cards.fight.entrances import LeaveFight, arranged, entrances, joined, left_other_fights
from bot.cards.fight.forecast import forecast_card
from bot.cards.fight.loot import PayForSpared
from bot.cards.fight.summary import ended
from bot.cards.fight.tracker import ImBack, NudgePress
from bot.cards.fight.turn_controls import GoOn, KeepGoing
from bot.cards.invasion import encounters as encounter_cards
from bot.cards.invasion import play as play_cards
from bot.cards.invasion.scenes import EndScene, arrivals_cards
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.chat.outcomes import Handler, Later
from bot.game import suggest
from bot.game.dice import challenges, odds
from bot.game.fight import ending, fights, initiative, orders, spoils, turns
from bot.game.invasion import encounters, hosting, scenes
from bot.game.journal.replay import ARRANGED, Done
from bot.game.sheets import playing, roster
from bot.game.visit import Visit
from bot.game.worker import in_worker
from bot.odds.encounters import Brief, Encounter, build
from bot.odds.forecast import Forecast, forecast
from bot.odds.queries import Scenario
from bot.rules import limits
from bot.rules.dice.source import die
from bot.rules.fight.actions import Pass
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Side

Shown = Range[int, 1, limits.COUNT]  # on an initiative die


async def _begin(visit: Visit) -> Reply | Later:
    """Begin the fight. A tuned group is first tuned again, or forecast, if its odds have moved."""
    job = await encounters.work_before_beginning(visit)
    if job is None:
        return Reply(arrivals_cards(await scenes.begin(visit)), done=ARRANGED)
    seed = die(visit.dice.source, limits.NUMBER)

    async def work() -> Handler:
        result: Encounter | Forecast | Refusal
        try:
            if isinstance(job, Brief):
                result = await in_worker(build, job, seed)
            else:
                result = await in_worker(forecast, job, seed)
        except Refusal as too_large:
            result = too_large
        return partial(_begin_with, job, result)

    return Later(work, "forecast", queues=True)


async def _begin_with(
    job: Brief | Scenario, result: Encounter | Forecast | Refusal, visit: Visit
) -> Reply | Later:
    """Begin the fight with the result of its tuning or forecast, or start over if that is stale."""
    if await encounters.work_before_beginning(visit) != job:
        return await _begin(visit)  # somebody joined or left in the meantime
    reply = Reply([], done=ARRANGED)
    if isinstance(job, Brief) and isinstance(result, Encounter):
        await encounters.regroup(visit, result.squads)
        reply.cards, odds = [encounter_cards.regrouped(job)], encounter_cards.odds_card(job, result)
    elif isinstance(result, Forecast):
        odds = encounter_cards.real_odds(result)
    else:
        odds = encounter_cards.odds_unknown(str(result))
    if encounters.may_see_odds(visit, await fights.current(visit)):
        reply.then = private(odds)
    reply.cards += arrivals_cards(await scenes.begin(visit))
    return reply


async def _join(visit: Visit, sheet: Character | None, *, anyway: bool = False) -> Reply:
    """Join the fight. In a scene of /play, that is joining the evening, with its character."""
    evening = await hosting.running(visit)
    own = sheet is None or sheet.owner == visit.user
    if evening and own and (await fights.current(visit)).by_bot:
        if sheet:
            await playing.choose(visit, sheet)
        seated, entered = await scenes.join(visit, evening)
        if sheet and sheet.id != seated.character.id:
            raise Refusal(f"You are playing {seated.character.name} this evening.")
        return await play_cards.joined(visit, seated, entered)
    return joined(await initiative.join(visit, sheet, anyway=anyway))


class InitCog(commands.GroupCog, group_name="init", group_description="This channel's fight"):
    @command()
    @app_commands.describe(
        names="Begin at once with these, separated by commas; they need no sheets"
    )
    @app_commands.autocomplete(names=suggesting(suggest.entrants, lists=True))
    async def start(self, visit: Visit, names: str | None = None) -> Reply:
        """Start a fight in this channel or thread."""
        return entrances(await initiative.start(visit, names))

    @command()
    @app_commands.describe(character="Normally your active one")
    @app_commands.autocomplete(character=suggesting(suggest.controlled_characters))
    async def join(self, visit: Visit, character: str | None = None) -> Reply:
        """Join the fight."""
        sheet = await roster.own_character(visit, character, "bring in") if character else None
        return await _join(visit, sheet)

    @command()
    @app_commands.describe(
        name="Characters, aliens or any names, with commas; or everyone",
        at="Set the count instead of rolling it; 1 is due now",
        hp="Gives a plain name HP, and puts it on the aliens' side",
    )
    @app_commands.autocomplete(name=suggesting(suggest.entrants))
    async def add(
        self,
        visit: Visit,
        name: str,
        at: Shown | None = None,
        hp: Range[int, 1, limits.HP] | None = None,
    ) -> Reply:
        """Add someone to the fight."""
        return entrances(await initiative.add(visit, name, at, hp))

    @command(name="next")
    @app_commands.describe(name="Whose action, when several are up")
    @app_commands.autocomplete(name=suggesting(suggest.due))
    async def next_(self, visit: Visit, name: str | None = None) -> Reply | Later:
        """Begin the fight, or end the current action."""
        fight = await fights.current(visit)
        if not fight.tick:
            return await _begin(visit)
        if not fight.due():
            # A side has won, or whoever was up was dropped from another channel.
            return Reply([], done=ARRANGED)
        up = await turns.typed(visit, name, skipping=True)
        return played_reply(await turns.act(visit, up, Pass()))

    @command()
    async def show(self, visit: Visit) -> Reply:
        """Post the tracker again, with its buttons, or else an open challenge."""
        if (challenge := await challenges.here(visit)) and not await fights.load(visit):
            return public(standing_card(await challenges.standing(visit, challenge)))
        await fights.current(visit)
        return Reply([], done=ARRANGED)

    @command(name="set")
    @app_commands.describe(
        name="Whose, with commas",
        at="The new count; 1 is due now",
        side="Whom they fight for; a neutral has surrendered, fled or is a bystander",
    )
    @app_commands.autocomplete(name=suggesting(suggest.combatants, lists=True))
    async def set_(
        self, visit: Visit, name: str, at: Shown | None = None, side: Side | None = None
    ) -> Reply:
        """Set someone's count, or their side."""
        return arranged(await initiative.arrange(visit, name, at, side), at, side)

    @command()
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=suggesting(suggest.combatants))
    async def remove(self, visit: Visit, name: str) -> Reply:
        """Take someone out of the fight."""
        return public(Card(f"{(await ending.remove(visit, name)).name} leaves the fight"), ARRANGED)

    @command()
    async def end(self, visit: Visit) -> Reply:
        """End the fight, with a summary."""
        return ended(await ending.end(visit), visit.caller.event)

    @command()
    async def forecast(self, visit: Visit) -> Later:
        """Privately play this fight out hundreds of times, to see how it is likely to go."""
        scenario, seed = await odds.scenario(visit), die(visit.dice.source, limits.NUMBER)

        async def work() -> Reply:
            return private(forecast_card(await in_worker(forecast, scenario, seed)))

        return Later(work, "forecast")

    @command()
    @app_commands.describe(
        name="Normally your character; aliens means all that you run, and their reinforcements",
        until="When the orders lapse; normally when badly hurt, but aliens fight to the end",
        target="Whom to attack first",
        weapon="Normally the one you used last, or your best",
    )
    @app_commands.autocomplete(
        name=suggesting(suggest.commanded, lists=True),
        target=suggesting(suggest.foes),
        weapon=suggesting(suggest.weapons_of, given="name"),
    )
    async def auto(
        self,
        visit: Visit,
        name: str | None = None,
        until: orders.UntilOrOff | None = None,
        target: str | None = None,
        weapon: str | None = None,
    ) -> Reply:
        """Give standing orders: the bot attacks, retargets and reloads for you when you are up."""
        return order_cards.ordered(await orders.give(visit, name, until, target, weapon))

    @control(tracker.Join)
    async def press_join(self, visit: Visit, press: tracker.Join) -> Reply:
        return await _join(visit, None, anyway=press.anyway)

    @control(tracker.Rejoin)
    async def rejoin(self, visit: Visit, press: tracker.Rejoin) -> Reply:
        sheet = await roster.by_id(visit, Character, press.character, "bring in")
        return await _join(visit, sheet)

    @control(LeaveFight)
    async def leave_fight(self, visit: Visit, press: LeaveFight) -> Reply:
        places = await ending.leave_other_fights(visit, press.characters)
        reply = Reply([])
        if press.joining:
            reply = await self.rejoin(visit, tracker.Rejoin(press.characters[0]))
        reply.cards.append(left_other_fights(places))
        return reply

    @control(tracker.Begin)
    async def press_begin(self, visit: Visit, press: tracker.Begin) -> Reply | Later:
        return await _begin(visit)

    @control(tracker.EndFight)
    async def press_end(self, visit: Visit, press: tracker.EndFight) -> Reply:
        return ended(await ending.end(visit, press.joined), visit.caller.event)

    @control(EndScene)
    async def end_scene(self, visit: Visit, press: EndScene) -> Reply:
        return ended(await ending.end(visit, saved=press.saved), visit.caller.event)

    @control(PayForSpared)
    async def pay_for_spared(self, visit: Visit, press: PayForSpared) -> Reply:
        share, paid = await spoils.pay_for_spared(visit, press.token)
        return public(awarded(share, paid, "For the aliens that were spared", visit.caller.event))

    @control(tracker.Everyone)
    async def everyone(self, visit: Visit, press: tracker.Everyone) -> Reply:
        card = tracker.everyone(await fights.current(visit), press.page or 0)
        return Reply([card], private=True, edit=press.page is not None)

    @control(KeepGoing)
    async def keep_going(self, visit: Visit, press: KeepGoing) -> Reply:
        result = await orders.keep_going(visit, press.turn, everyone=press.everyone)
        if isinstance(result, orders.BadlyHurt):
            return order_cards.ask_to_fight_on(result, press.turn)
        return order_cards.ordered(result)

    @control(order_cards.FightToTheEnd)
    async def fight_to_the_end(self, visit: Visit, press: order_cards.FightToTheEnd) -> Reply:
        return order_cards.ordered(await orders.fight_to_the_end(visit, press.turn))

    @control(GoOn)
    async def go_on(self, visit: Visit, press: GoOn) -> Reply:
        return played_reply(await turns.go_on(visit, press.turn))

    @control(NudgePress)
    async def nudge(self, visit: Visit, press: NudgePress) -> Reply:
        return order_cards.nudged(await orders.nudge(visit))

    @control(order_cards.PlayFor)
    async def play_for(self, visit: Visit, press: order_cards.PlayFor) -> Reply:
        return order_cards.ordered(await orders.play_for(visit, press.turn))

    @control(ImBack)
    async def im_back(self, visit: Visit, press: ImBack) -> Reply:
        await orders.need_absent(visit)
        return Reply([], done=Done(tracker=True))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(InitCog())
