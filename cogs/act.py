"""/act, and the panel behind Other…"""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Form, Reply, in_place, private
from bot.cards.dice.rolls import roll_reply, suggest_dice
from bot.cards.fight import panels as cards
from bot.cards.fight import stunts
from bot.cards.fight.actions import played_reply
from bot.cards.fight.turn_controls import Other
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.fight import improvising, turns
from bot.game.visit import Visit
from bot.rules.names import matching


async def _stock_actions(visit: Visit, typed: str) -> list[str]:
    names = [each.names[0] for each in await improvising.actions_on_offer(visit)]
    return [typed.strip(), *matching(typed, names)]


async def _act(visit: Visit, given: improvising.TypedAct) -> Reply:
    """Do an improvised action, and return it as a turn in a fight or else as a roll."""
    result = await improvising.act(visit, given)
    if isinstance(result, turns.Played):
        return played_reply(result)
    reply = roll_reply(result, visit.caller.event)
    reply.cards[0].lines.insert(0, improvising.story_of(given))
    return reply


class ActCog(commands.Cog):
    @command()
    @app_commands.describe(
        what="In your own words; or take cover, aim, dodge, first aid, flee or surrender",
        roll="Anything that /roll takes, such as athletics",
        target="Whom it is done to; a foe, with one of your skills as the roll, makes it a stunt",
        actor="Who does it, if not you",
    )
    @app_commands.autocomplete(
        what=suggesting(_stock_actions),
        roll=suggesting(suggest_dice, given="actor"),
        target=suggesting(suggest.anyone_here, lists=True),
        actor=suggesting(suggest.due),
    )
    async def act(
        self,
        visit: Visit,
        what: str,
        roll: str | None = None,
        target: str | None = None,
        actor: str | None = None,
    ) -> Reply:
        """Spend your turn on anything at all."""
        return await _act(visit, improvising.TypedAct(what, roll, target, actor))

    @control(Other)
    async def other(self, visit: Visit, press: Other) -> Reply:
        return private(cards.other_panel(await turns.pressed(visit, press.turn)))

    @control(cards.WhoNeedsAid)
    async def who_needs_aid(self, visit: Visit, press: cards.WhoNeedsAid) -> Reply:
        return private(cards.patients(await turns.pressed(visit, press.turn), press.kit))

    @control(cards.PickGift)
    async def pick_gift(self, visit: Visit, press: cards.PickGift) -> Reply:
        return private(cards.takers(await turns.pressed(visit, press.turn), press.values[0]))

    @control(cards.SomethingElse)
    async def something_else(self, visit: Visit, press: cards.SomethingElse) -> Form:
        await turns.pressed(visit, press.turn)
        return cards.something_else(press.turn)

    @control(cards.DoIt)
    async def do_it(self, visit: Visit, press: cards.DoIt) -> Reply:
        up, (what, roll) = await turns.pressed(visit, press.turn), press.values
        return await _act(visit, improvising.TypedAct(what, roll.strip(), actor=up.combatant.name))

    @control(stunts.Heckle)
    async def heckle(self, visit: Visit, press: stunts.Heckle) -> Reply:
        return private(stunts.which_skill(await turns.heckler(visit)))

    @control(stunts.AimStunt)
    async def aim_stunt(self, visit: Visit, press: stunts.AimStunt) -> Reply:
        up = await turns.for_action(visit, press.turn, press.stunt)
        return in_place(stunts.which_foe(up, press.stunt))

    @control(stunts.AskHow)
    async def ask_how(self, visit: Visit, press: stunts.AskHow) -> Form:
        await turns.for_action(visit, press.turn, press.stunt)
        return stunts.how_form(press)

    @control(stunts.SayHow)
    async def say_how(self, visit: Visit, press: stunts.SayHow) -> Reply:
        stunt = replace(press.stunt, what=improvising.story_of(improvising.TypedAct(*press.values)))
        return await self.aim_stunt(visit, stunts.AimStunt(press.turn, stunt))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(ActCog())
