from discord.app_commands import Range

from bot.cards.card import Reply, in_place, private
from bot.cards.fight.entrances import entrances
from bot.cards.sheets import aliens as cards
from bot.cards.sheets import exp_aliens as exp_cards
from bot.cards.sheets.characters import deleted
from bot.cards.sheets.sheet import sheet_reply
from bot.chat.handlers import Completed, anywhere, command, option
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

Hp = Range[int, 1, limits.HP]
Hide = Range[int, 0, limits.AV]

_SHEET_OPTIONS: dict[str, str | Completed] = {
    "stats": "Any of them, from 0 to 100, such as: STR 30 BLD 12",
    "skills": "Such as: Melee 5, Mind control 3",
    "hp": "Its full HP",
    "attack": "Such as: Claws 3d10, Spit 2d10 ranged flame. To remove one: no Claws",
    "armor": "Its hide's AV, which covers everything and never wears",
    "gear": option(
        "Human gear, such as: rifle, steel helmet. To remove some: no rifle",
        suggest.gear,
        lists=True,
    ),
    "stun_immune": "Whether stun can't knock it out",
    "powers": option(
        "Lasting conditions, such as: regenerating. To remove one: no regenerating",
        suggest.effects,
        lists=True,
    ),
    "description": "A line about it",
    "notes": "Abilities, tactics, anything",
}


@anywhere
class AlienCommands(
    ExpCommands,
    InvasionCommands,
    group_name="alien",
    group_description="Aliens, and EXP attack tables",
):
    @command(name="What to call it", **_SHEET_OPTIONS)
    async def create(
        self,
        ctx: Context,
        name: str,
        stats: str | None = None,
        skills: str | None = None,
        hp: Hp | None = None,
        attack: str | None = None,
        armor: Hide | None = None,
        gear: str | None = None,
        stun_immune: bool | None = None,
        description: str | None = None,
        notes: str | None = None,
        powers: str | None = None,
    ) -> Reply:
        """Make an alien that is ready to fight. What you leave out is rolled."""
        given = Edits(
            stats=stats,
            skills=skills,
            max_hp=hp,
            attacks=attack,
            hide=armor,
            gear=gear,
            stun_immune=stun_immune,
            concept=description,
            notes=notes,
            powers=powers,
        )
        return sheet_reply(await aliens.create(ctx, name, given))

    @command(
        name=option("Which alien", suggest.readable_aliens), rename="A new name", **_SHEET_OPTIONS
    )
    async def edit(
        self,
        ctx: Context,
        name: str,
        stats: str | None = None,
        skills: str | None = None,
        hp: Hp | None = None,
        attack: str | None = None,
        armor: Hide | None = None,
        gear: str | None = None,
        stun_immune: bool | None = None,
        description: str | None = None,
        notes: str | None = None,
        rename: str | None = None,
        powers: str | None = None,
    ) -> Reply:
        """Change a saved alien, which leaves its copies as they are, or one copy in this fight."""
        changes = Edits(
            name=rename,
            stats=stats,
            skills=skills,
            max_hp=hp,
            attacks=attack,
            hide=armor,
            gear=gear,
            stun_immune=stun_immune,
            concept=description,
            notes=notes,
            powers=powers,
        )
        return sheet_reply(await aliens.edit(ctx, name, changes))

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
