from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards import aliens as cards
from bot.cards import exp as exp_cards
from bot.cards.card import Form, Reply, in_place, private, public
from bot.cards.characters import deleted
from bot.cards.rolls import secretly
from bot.cards.sheet import sheet_reply
from bot.cards.tracker import entrances
from bot.chat.handlers import anywhere, completes, played, pressed
from bot.game import aliens, exp, roster, suggestions
from bot.game.edits import Edits
from bot.game.table import Table
from bot.rules import limits
from bot.rules.exp.alien import AttackType, ExpAlien, Size, Tools, Vocation
from bot.rules.exp.generation import Given

Attribute = Range[int, 0, 100]
Hp = Range[int, 1, limits.HP]
Hide = Range[int, 0, limits.AV]

_READABLE = completes(suggestions.readable_aliens)
_GEAR = completes(suggestions.gear, lists=True)
_SHEET_OPTIONS = {
    "stats": "Any of them, from 0 to 100, such as: STR 30 BLD 12",
    "skills": "Such as: Melee 5, Mind control 3",
    "hp": "Its full HP",
    "attack": "Such as: Claws 3d10, Spit 2d10 ranged flame",
    "armor": "Its hide's AV, which covers everything and never wears",
    "gear": "Human gear, such as: rifle, steel helmet",
    "stun_immune": "Whether stun can't knock it out",
    "description": "A line about it",
    "notes": "Abilities, tactics, anything",
}


@anywhere
class Alien(
    commands.GroupCog, group_name="alien", group_description="Aliens, and EXP attack tables"
):
    @app_commands.command()
    @app_commands.describe(name="What to call it", **_SHEET_OPTIONS)
    @app_commands.autocomplete(gear=_GEAR)
    @played
    async def create(
        self,
        table: Table,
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
        )
        return sheet_reply(await aliens.create(table, name, given))

    @app_commands.command()
    @app_commands.describe(name="Which alien", rename="A new name", **_SHEET_OPTIONS)
    @app_commands.autocomplete(name=_READABLE, gear=_GEAR)
    @played
    async def edit(
        self,
        table: Table,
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
    ) -> Reply:
        """Change an alien. Copies that are already in a fight stay as they are."""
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
        )
        return sheet_reply(await aliens.edit(table, name, changes))

    @app_commands.command()
    @app_commands.autocomplete(name=_READABLE)
    @played
    async def show(self, table: Table, name: str) -> Reply:
        """Privately see an alien's sheet.

        Args:
            name: A saved one, or one in this fight
        """
        alien = await aliens.look_up(table, name)
        if isinstance(alien, ExpAlien):
            return private(exp_cards.alien_card(exp.Tabled(alien, saved=True), table.seat.event))
        if aliens.is_ready_made(alien):
            return private(cards.ready_made(alien, table.rules))
        return sheet_reply(alien)

    @app_commands.command(name="list")
    @played
    async def list_(self, table: Table) -> Reply:
        """Privately list your aliens, and the ready-made ones."""
        return private(cards.listing(await aliens.page(table, 0)))

    @app_commands.command()
    @app_commands.autocomplete(name=completes(suggestions.saved_aliens))
    @played
    async def delete(self, table: Table, name: str) -> Reply:
        """Delete a saved alien, after asking.

        Args:
            name: Which one
        """
        return private(cards.ask_to_delete(await aliens.to_delete(table, name)))

    @app_commands.command()
    @app_commands.autocomplete(name=completes(suggestions.spawnable))
    @played
    async def spawn(
        self,
        table: Table,
        name: str,
        count: Range[int, 1, limits.COMBATANTS] = 1,
        shared_die: bool = False,
    ) -> Reply:
        """Put numbered copies of an alien into this channel's fight, or open one with them.

        Args:
            name: One of yours, or a ready-made one
            count: How many; normally 1
            shared_die: They all act on one initiative die
        """
        return Reply(entrances(await aliens.spawn(table, name, count, shared_die=shared_die)))

    @app_commands.command(name="table")
    @app_commands.autocomplete(name=completes(suggestions.saved_aliens))
    @played
    async def table_(
        self,
        table: Table,
        name: str | None = None,
        level: Range[int, 1, 100] | None = None,
        strength: Attribute | None = None,
        dexterity: Attribute | None = None,
        intelligence: Attribute | None = None,
        awareness: Attribute | None = None,
        size: Size | None = None,
        vocation: Vocation | None = None,
        tools: Tools | None = None,
        secret: bool = True,
    ) -> Reply:
        """Roll an EXP alien and its attack table, or look up a saved one.

        Args:
            name: A saved alien to look up, or a name for a new one
            level: Its EXP level
            strength: For Strike attacks
            dexterity: For Fling attacks
            intelligence: For Shoot attacks
            awareness: For weapon tables
            size: For HP and damage
            vocation: Makes it educated
            tools: None makes it flora or fauna
            secret: Normally only you see it; a saved alien is always private
        """
        given = Given(level, strength, dexterity, intelligence, awareness, size, vocation, tools)
        result = await exp.attack_table(table, name, given)
        if isinstance(result, exp.Borrowed):
            return private(exp_cards.borrowed_card(result))
        card = exp_cards.alien_card(result, table.seat.event)
        return private(card) if result.saved else secretly(card, table.seat.event, secret=secret)

    @app_commands.command()
    @app_commands.rename(kind="type")
    @app_commands.autocomplete(name=completes(suggestions.exp_aliens))
    @played
    async def attack(
        self,
        table: Table,
        name: str,
        kind: AttackType | None = None,
        defence: Range[int, 0, 10_000] | None = None,
        weapon: str | None = None,
        modifier: Range[int, -1_000, 1_000] = 0,
        unfamiliar: bool = False,
    ) -> Reply:
        """Roll a kilo-die attack for a saved EXP alien.

        Args:
            name: Which alien
            kind: Normally its own kind of attack
            defence: The target's DEF
            weapon: An artifact weapon's damage dice, such as 2d8
            modifier: A situational bonus, or a negative penalty
            unfamiliar: Use Raw, for a weapon that it isn't skilled with
        """
        rolled = await exp.attack(
            table, name, kind, defence, weapon, modifier, unfamiliar=unfamiliar
        )
        return public(exp_cards.attack_card(rolled))

    @pressed
    async def turn_page(self, table: Table, press: cards.AlienList) -> Reply:
        return in_place(cards.listing(await aliens.page(table, press.page)))

    @pressed
    async def pick_spawn(self, table: Table, press: cards.PickSpawn) -> Reply:
        return Reply(entrances(await aliens.spawn(table, press.values[0], 1, shared_die=False)))

    @pressed
    async def really_delete(self, table: Table, press: cards.DeleteAlien) -> Reply:
        return in_place(deleted((await aliens.delete(table, press.alien)).name))

    @pressed
    async def save(self, table: Table, press: exp_cards.SaveAlien) -> Reply | Form:
        alien = await exp.unsaved(table, press.event)
        if await table.records.named(roster.ROSTER, alien.name):
            return exp_cards.name_form(press.event)
        return in_place(exp_cards.alien_card(await exp.save(table, alien, alien.name), press.event))

    @pressed
    async def save_as(self, table: Table, press: exp_cards.NameAlien) -> Reply:
        saved = await exp.save(table, await exp.unsaved(table, press.event), press.values[0])
        return in_place(exp_cards.alien_card(saved, press.event))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Alien())
