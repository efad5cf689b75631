"""The EXP half of /alien. Discord has one command for both games, so `Alien` inherits these."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards import exp as exp_cards
from bot.cards.card import Form, Reply, in_place, private, public
from bot.cards.rolls import secretly
from bot.chat.handlers import completes, played, pressed
from bot.game import exp, roster, suggestions
from bot.game.table import Table
from bot.rules.exp.alien import AttackType, Size, Tools, Vocation
from bot.rules.exp.generation import Given

Attribute = Range[int, 0, 100]


class ExpCommands(commands.GroupCog):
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
    async def save(self, table: Table, press: exp_cards.SaveAlien) -> Reply | Form:
        alien = await exp.unsaved(table, press.event)
        if await table.records.named(roster.ROSTER, alien.name):
            return exp_cards.name_form(press.event)
        return in_place(exp_cards.alien_card(await exp.save(table, alien, alien.name), press.event))

    @pressed
    async def save_as(self, table: Table, press: exp_cards.NameAlien) -> Reply:
        saved = await exp.save(table, await exp.unsaved(table, press.event), press.values[0])
        return in_place(exp_cards.alien_card(saved, press.event))
