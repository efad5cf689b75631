from discord.app_commands import Range

from bot.cards.card import Reply, in_place, private
from bot.cards.fight.entrances import entrances
from bot.cards.sheets import aliens as cards
from bot.cards.sheets import exp_aliens as exp_cards
from bot.cards.sheets.characters import deleted
from bot.cards.sheets.sheet import sheet_reply
from bot.chat.handlers import anywhere, command
from bot.chat.options import CommandOption, option
from bot.game import suggest
from bot.game.context import Context
from bot.game.fight import fights, spawning
from bot.game.sheets import aliens, exp_aliens
from bot.game.sheets.edits import Edits
from bot.rules import limits
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Side
from cogs.alien_exp import ExpCommands
from cogs.alien_invasion import InvasionCommands

_SHEET_OPTIONS: dict[str, str | CommandOption] = {
    "stats": "Any of them, from 0 to 100, such as: STR 30 BLD 12",
    "skills": "Such as: Melee 5, Mind control 3",
    "max_hp": option("Its full HP", called="hp"),
    "attacks": option(
        "Such as: Claws 3d10, Spit 2d10 ranged flame. To remove one: no Claws", called="attack"
    ),
    "hide": option("Its hide's AV, which covers everything and never wears", called="armor"),
    "gear": option(
        "Human gear, such as: rifle, steel helmet. To remove some: no rifle",
        suggest.gear,
        lists=True,
    ),
    "stun_immune": "Whether stun can't knock it out",
    "concept": option("A line about it", called="description"),
    "notes": "Abilities, tactics, anything",
}
_POWERS = option(
    "Lasting conditions, such as: regenerating. To remove one: no regenerating",
    suggest.effects,
    lists=True,
)


@anywhere
class AlienCommands(
    ExpCommands,
    InvasionCommands,
    group_name="alien",
    group_description="Aliens, and EXP attack tables",
):
    @command(name="What to call it", **_SHEET_OPTIONS, powers=_POWERS)
    async def create(self, ctx: Context, name: str, given: Edits) -> Reply:
        """Make an alien that is ready to fight. What you leave out is rolled."""
        return sheet_reply(await aliens.create(ctx, name, given))

    @command(
        alien=option("Which alien", suggest.readable_aliens, called="name"),
        **_SHEET_OPTIONS,
        name=option("A new name", called="rename"),  # this one is the field of Edits
        powers=_POWERS,
    )
    async def edit(self, ctx: Context, alien: str, changes: Edits) -> Reply:
        """Change a saved alien, which leaves its copies as they are, or one copy in this fight."""
        return sheet_reply(await aliens.edit(ctx, alien, changes))

    @command(name=option("A saved one, or one in this fight", suggest.readable_aliens))
    async def show(self, ctx: Context, name: str) -> Reply:
        """Privately see an alien's sheet."""
        alien = await aliens.look_up(ctx, name)
        if isinstance(alien, ExpAlien):
            return private(
                exp_cards.alien_card(exp_aliens.Tabled(alien, saved=True), ctx.caller.event)
            )
        if aliens.is_ready_made(alien):
            return private(cards.ready_made(alien, ctx.rules))
        return sheet_reply(await fights.to_show(ctx, alien))

    @command()
    async def list_(self, ctx: Context) -> Reply:
        """Privately list your aliens, and the ready-made ones."""
        return private(await cards.listing(ctx, 0))

    @command(name=option("Which one", suggest.saved_aliens))
    async def delete(self, ctx: Context, name: str) -> Reply:
        """Delete a saved alien, after asking."""
        return private(cards.ask_to_delete(await aliens.to_delete(ctx, name)))

    @command(
        name=option("One of yours, or a ready-made one", suggest.spawnable),
        count="How many; normally 1",
        shared_die="They all act on one initiative die",
        side="Whom they fight for; people are normally allies, and a Civilian is neutral",
    )
    async def spawn(
        self,
        ctx: Context,
        name: str,
        count: Range[int, 1, limits.COMBATANTS] = 1,
        shared_die: bool = False,
        side: Side | None = None,
    ) -> Reply:
        """Put numbered copies of an alien into this channel's fight, or open one with them."""
        alien = await aliens.to_spawn(ctx, name)
        return entrances(
            await spawning.spawn(ctx, alien, name, count, shared_die=shared_die, side=side)
        )

    async def turn_page(self, ctx: Context, press: cards.AlienList) -> Reply:
        return in_place(await cards.listing(ctx, press.page))

    async def pick_spawn(self, ctx: Context, press: cards.PickSpawn) -> Reply:
        alien = await aliens.picked(ctx, press.values[0])
        if alien is None:
            raise Refusal("That alien is gone, or isn't yours. /alien list shows what there is.")
        return entrances(await spawning.spawn(ctx, alien, alien.name, 1, shared_die=False))

    async def really_delete(self, ctx: Context, press: cards.DeleteAlien) -> Reply:
        alien = await aliens.delete(ctx, press.alien)
        return in_place(deleted(alien.name, in_server=ctx.in_server))
