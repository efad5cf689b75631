"""/play: an evening that the bot runs."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Card, Form, Reply, private, public
from bot.cards.invasion import play as cards
from bot.cards.invasion.scenes import (
    JoinEvening,
    PlayAgain,
    SitOut,
    challenge_scene,
    comings_and_goings,
)
from bot.chat import channels
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, control
from bot.game.invasion import hosting, scenes
from bot.game.own_games import managing
from bot.game.own_games.areas import Area
from bot.game.sheets import playing
from bot.game.visit import Visit
from bot.rules.invasion.invasion import Danger
from bot.rules.refusal import Refusal

_NOT_THE_GM = (
    "Only this game's GM can start an evening in it. "
    "To play with no GM, make a thread and use /play there, or use it in a DM with the bot."
)


class PlayCog(commands.Cog):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot

    def _area(self, visit: Visit) -> Area:
        guild = self.bot.get_guild(visit.caller.server)
        return channels.here(guild, visit.caller, whole_category=False, gm=visit.server_gm)

    @anywhere
    @command()
    @app_commands.describe(danger="Of its last fight; normally fair")
    async def play(self, visit: Visit, danger: Danger = "fair") -> Reply:
        """Play a whole evening with no GM, alone or with friends. It takes only taps."""
        if not visit.has_game:
            raise Refusal("That needs a server that has the bot, or a DM with the bot itself.")
        if evening := await hosting.under_way(visit):
            reply = await cards.as_it_stands(visit, evening)
            if evening.under_way:
                rows = comings_and_goings(evening)
                reply.cards.insert(0, Card("An evening is under way", tone="alien", rows=rows))
            return reply
        if visit.gm:
            return public(cards.lobby(await hosting.open_evening(visit, danger)))
        area = self._area(visit)
        if visit.game or not area.runs:
            raise Refusal(_NOT_THE_GM)
        if own := await managing.own_games_if_no_room(visit):
            return private(cards.offer_to_move(own, danger))
        return private(cards.offer_a_game(area.place.kind, danger))

    @control(PlayAgain)
    async def play_again(self, visit: Visit, press: PlayAgain) -> Reply:
        if await hosting.under_way(visit):
            raise Refusal("Another evening has started already. /play shows it.")
        if not visit.gm:
            raise Refusal(_NOT_THE_GM)
        return public(cards.lobby(await hosting.open_evening(visit, press.danger)))

    @control(cards.PlayHere)
    async def play_here(self, visit: Visit, press: cards.PlayHere) -> Reply:
        area = self._area(visit)
        if press.game:
            await managing.move_here(visit, press.game, area)
        else:
            await managing.start(visit, "Alien Attack!!!", None, area)
        return public(cards.lobby(await hosting.open_evening(visit, press.danger)))

    @control(JoinEvening)
    async def join(self, visit: Visit, press: JoinEvening) -> Reply:
        return await cards.join_evening(visit, await hosting.on_button(visit, press.species))

    @control(cards.AskName)
    async def ask_name(self, visit: Visit, press: cards.AskName) -> Form:
        await hosting.on_button(visit, press.species)
        if (own := await playing.active(visit)) and not own.dead:
            raise Refusal(f"You have {own.name} already. Tap Join, or /char create another first.")
        return cards.name_form(press.species)

    @control(cards.JoinAs)
    async def join_as(self, visit: Visit, press: cards.JoinAs) -> Reply:
        evening, (name, concept) = await hosting.on_button(visit, press.species), press.values
        return await cards.join_evening(visit, evening, name.strip(), concept)

    @control(SitOut)
    async def sit_out(self, visit: Visit, press: SitOut) -> Reply:
        member = hosting.sit_out(visit, await hosting.on_button(visit, press.species))
        note = "From the next scene on. Tap Join to come back."
        return public(Card(f"{member.name} sits out", [], [note]))

    @control(cards.BeginEvening)
    async def begin(self, visit: Visit, press: cards.BeginEvening) -> Reply:
        evening = await hosting.on_button(visit, press.species)
        visit.records.put(replace(evening, sidekick=press.sidekick))
        evening, opened = await scenes.start_challenge(visit, scenes.Choice(press.species, 1))
        return challenge_scene(evening, opened, at_a_fork=False)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(PlayCog(bot))
