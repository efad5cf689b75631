"""/play: an evening that the bot runs."""

from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Card, Form, Reply, private, public
from bot.cards.games import offer_to_bring
from bot.cards.invasion import play as cards
from bot.cards.invasion.scenes import (
    JoinEvening,
    PlayAgain,
    SitOut,
    ask_to_replace,
    challenge_scene,
)
from bot.chat import channels
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, control
from bot.game.fight import ending
from bot.game.invasion import evenings, hosting, scenes
from bot.game.own_games import managing
from bot.game.own_games.areas import Area
from bot.game.sheets import playing
from bot.game.visit import Visit
from bot.rules.invasion.invasion import Danger
from bot.rules.refusal import Refusal

_NOT_THE_GM = (
    "Only this game's GM can start an evening in it. "
    "/game show says who that is. "
    "Or make a thread of your own and use /play there, or use it in a DM with the bot."
)


async def _open(visit: Visit, press: PlayAgain) -> Reply:
    """Open an evening, but ask first if it would take the place of a GM's invasion."""
    old = await evenings.here(visit)
    if old and not old.over and old.token != press.replaces:
        return private(ask_to_replace(old, PlayAgain(press.danger, replaces=old.token)))
    return public(cards.lobby(await hosting.open_evening(visit, press.danger)))


class PlayCog(commands.Cog):
    def __init__(self, bot: AlienAttackBot) -> None:
        self.bot = bot

    def _area(self, visit: Visit) -> Area:
        guild = self.bot.get_guild(visit.caller.server)
        return channels.here(guild, visit.caller, whole_category=False, gm=visit.server_gm)

    @anywhere
    @command()
    @app_commands.describe(danger="Of its last fight; normally fair")
    async def play(self, visit: Visit, danger: Danger | None = None) -> Reply:
        """Play a whole evening with no GM, alone or with friends. It takes only taps."""
        if not visit.has_game:
            raise Refusal("That needs a server that has the bot, or a DM with the bot itself.")
        if evening := await hosting.running(visit):
            return await cards.shown_again(visit, evenings.with_danger(visit, evening, danger))
        danger = danger or "fair"
        if visit.gm:
            return await _open(visit, PlayAgain(danger))
        area = self._area(visit)
        if visit.game or not area.runs:
            raise Refusal(_NOT_THE_GM)
        if own := await managing.own_games_if_no_room(visit):
            return private(cards.offer_to_move(own, danger))
        return private(cards.offer_a_game(area.place.kind, danger))

    @control(PlayAgain)
    async def play_again(self, visit: Visit, press: PlayAgain) -> Reply:
        if await hosting.running(visit):
            raise Refusal("Another evening has started already. /play shows it.")
        if not visit.gm:
            raise Refusal(_NOT_THE_GM)
        return await _open(visit, press)

    @control(cards.StopEvening)
    async def stop(self, visit: Visit, press: cards.StopEvening) -> Reply:
        evening = await hosting.on_button(visit, press.token)
        visit.need_gm("stop the evening")
        if not press.sure:
            return private(cards.ask_to_stop(evening))
        if evening.fighting:
            await ending.break_off(visit)
        return public(cards.stopped(await hosting.stop(visit, evening)))

    @control(cards.PlayHere)
    async def play_here(self, visit: Visit, press: cards.PlayHere) -> Reply:
        area, offers = self._area(visit), []
        if press.game:
            await managing.move_here(visit, press.game, area)
        else:
            offers = offer_to_bring(await managing.start(visit, "Alien Attack!!!", None, area))
        reply = await _open(visit, PlayAgain(press.danger))
        reply.cards[:0] = offers
        return reply

    @control(JoinEvening)
    async def join(self, visit: Visit, press: JoinEvening) -> Reply:
        evening = await hosting.on_button(visit, press.token)
        return await cards.joined(visit, *await scenes.join(visit, evening))

    @control(cards.AskName)
    async def ask_name(self, visit: Visit, press: cards.AskName) -> Form:
        evening = await hosting.on_button(visit, press.token)
        if evening.scene and evening.member(visit.user):
            raise Refusal("The evening has begun, so your character for it is settled.")
        if (own := await playing.active(visit)) and not own.dead:
            raise Refusal(f"You have {own.name} already. Tap Join, or /char create another first.")
        return cards.name_form(press.token)

    @control(cards.JoinAs)
    async def join_as(self, visit: Visit, press: cards.JoinAs) -> Reply:
        evening, (name, concept) = await hosting.on_button(visit, press.token), press.values
        return await cards.joined(visit, *await scenes.join(visit, evening, name.strip(), concept))

    @control(SitOut)
    async def sit_out(self, visit: Visit, press: SitOut) -> Reply:
        evening = await hosting.on_button(visit, press.token)
        member = await hosting.sit_out(visit, evening)
        note = "Tap Join to come back."
        if evening.fighting:
            note = f"The bot finishes this fight for them. {note}"
        elif evening.under_way:
            note = f"Once the others have rolled, anyone can tap Roll for everyone left. {note}"
        return public(Card(f"{member.name} sits out", [], [note]))

    @control(cards.BeginEvening)
    async def begin(self, visit: Visit, press: cards.BeginEvening) -> Reply:
        evening = await hosting.on_button(visit, press.token)
        visit.records.put(replace(evening, sidekick=press.sidekick))
        evening, opened = await scenes.start_challenge(visit, scenes.SceneChoice(press.token, 1))
        return challenge_scene(evening, opened, at_a_fork=False)


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(PlayCog(bot))
