from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards import tracker
from bot.cards.actions import events_cards
from bot.cards.card import Card, Reply, private, public
from bot.cards.odds import forecast_card
from bot.chat.handlers import completes, played, pressed
from bot.chat.runner import Later
from bot.game import chances, fights, initiative, suggestions, turns
from bot.game.table import Table
from bot.game.worker import in_worker
from bot.odds.forecast import forecast
from bot.rules import limits
from bot.rules.dice import die

Count = Range[int, 1, limits.COUNT]


class Init(commands.GroupCog, group_name="init", group_description="This channel's fight"):
    """The runner adds the tracker, so a reply with no cards is just the tracker."""

    @app_commands.command()
    @app_commands.autocomplete(names=completes(suggestions.entrants, lists=True))
    @played
    async def start(self, table: Table, names: str | None = None) -> Reply:
        """Start a fight in this channel or thread.

        Args:
            names: Begin at once with these, separated by commas; they need no sheets
        """
        return Reply(tracker.entrances(await initiative.start(table, names)))

    @app_commands.command()
    @app_commands.autocomplete(character=completes(suggestions.controlled_characters))
    @played
    async def join(self, table: Table, character: str | None = None) -> Reply:
        """Join the fight.

        Args:
            character: Normally your active one
        """
        return Reply(tracker.entrances([await initiative.join(table, character)]))

    @app_commands.command()
    @app_commands.autocomplete(name=completes(suggestions.entrants))
    @played
    async def add(self, table: Table, name: str, at: Count | None = None) -> Reply:
        """Add someone to the fight.

        Args:
            name: A character, an alien of yours, or any name
            at: Set the count instead of rolling it; 1 is due now
        """
        return Reply(tracker.entrances([await initiative.add(table, name, at)]))

    @app_commands.command(name="next")
    @app_commands.autocomplete(name=completes(suggestions.due))
    @played
    async def next_(self, table: Table, name: str | None = None) -> Reply:
        """Begin the fight, or end the current action.

        Args:
            name: Whose action, when several are up
        """
        battle = await fights.current(table)
        if not battle.tick:
            await initiative.begin(table, None)
        if not battle.due():
            # That is before it begins, or when whoever was up was dropped from another channel.
            table.show_tracker = True
            return Reply([])
        up = await turns.typed(table, name, skipping=True)
        return Reply(events_cards(await turns.pass_turn(table, up)))

    @app_commands.command()
    @played
    async def show(self, table: Table) -> Reply:
        """Post the tracker again, with its buttons."""
        await fights.current(table)
        table.show_tracker = True
        return Reply([])

    @app_commands.command(name="set")
    @app_commands.autocomplete(name=completes(suggestions.combatants))
    @played
    async def set_(self, table: Table, name: str, at: Count) -> Reply:
        """Set someone's count.

        Args:
            name: Whose
            at: The new count; 1 is due now
        """
        return public(Card(f"{(await initiative.set_count(table, name, at)).name} is set at {at}"))

    @app_commands.command()
    @app_commands.autocomplete(name=completes(suggestions.combatants))
    @played
    async def remove(self, table: Table, name: str) -> Reply:
        """Take someone out of the fight.

        Args:
            name: Who
        """
        return public(Card(f"{(await initiative.remove(table, name)).name} leaves the fight"))

    @app_commands.command()
    @played
    async def end(self, table: Table) -> Reply:
        """End the fight, with a summary."""
        return public(tracker.summary(await initiative.end(table, None), table.seat.event))

    @app_commands.command()
    @played
    async def forecast(self, table: Table) -> Later:
        """Privately play this fight out hundreds of times, to see how it is likely to go."""
        scenario, seed = await chances.scenario(table), die(table.dice.source, limits.NUMBER)

        async def work() -> Reply:
            return private(forecast_card(await in_worker(forecast, scenario, seed)))

        return Later(work, heavy=True)

    @pressed
    async def press_join(self, table: Table, press: tracker.Join) -> Reply:
        return Reply(tracker.entrances([await initiative.join(table, None, press.serial)]))

    @pressed
    async def press_begin(self, table: Table, press: tracker.Begin) -> Reply:
        await initiative.begin(table, press.serial)
        return Reply([])

    @pressed
    async def press_end(self, table: Table, press: tracker.EndFight) -> Reply:
        return public(tracker.summary(await initiative.end(table, press.serial), table.seat.event))

    @pressed
    async def everyone(self, table: Table, press: tracker.Everyone) -> Reply:
        card = tracker.everyone(await fights.current(table, press.serial), press.page or 0)
        return Reply([card], private=True, edit=press.page is not None)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Init())
