"""The part of /alien that builds fights and evenings. `AlienCommands` inherits these."""

from discord.app_commands import Range

from bot.cards.card import Form, Reply, private, public
from bot.cards.fight.entrances import entrances
from bot.cards.invasion import encounters as encounter_cards
from bot.cards.invasion import scenes as cards
from bot.chat.handlers import Group, command
from bot.chat.options import option
from bot.chat.outcomes import Handler, Later
from bot.game import suggest
from bot.game.context import Context
from bot.game.invasion import encounters, evenings, scenes
from bot.game.worker import in_worker
from bot.odds.encounters import build
from bot.rules import limits
from bot.rules.dice.source import die
from bot.rules.invasion.invasion import CHECK, Danger

_MOST_IN_A_GROUP = 50


class InvasionCommands(Group):
    @command(
        danger="The party wins nearly always, 87% of the time, or 57%; normally fair",
        name=option("A species that you know, or a name for a new one", suggest.spawnable),
        count="How many; normally whatever suits",
    )
    async def encounter(
        self,
        ctx: Context,
        danger: Danger = "fair",
        name: str | None = None,
        count: Range[int, 1, _MOST_IN_A_GROUP] | None = None,
    ) -> Later:
        """Privately build a group of aliens that suits this party, and see how it would fight."""
        return await self.another(ctx, encounter_cards.AnotherGroup(danger, name, count))

    async def another(self, ctx: Context, press: encounter_cards.AnotherGroup) -> Later:
        brief = await encounters.brief(ctx, press.danger, press.name, press.count)
        seed = die(ctx.dice.source, limits.NUMBER)

        async def work() -> Reply:
            encounter = await in_worker(build, brief, seed)
            return private(encounter_cards.encounter_card(brief, encounter, press.name))

        return Later(work, "forecast")

    async def spawn_group(self, ctx: Context, press: encounter_cards.SpawnGroup) -> Reply:
        arrived, out_of_date = await encounters.spawn(ctx, press.squad, press.tuning)
        reply = entrances(arrived)
        reply.then = private(encounter_cards.odds_out_of_date()) if out_of_date else None
        return reply

    async def save_group(self, ctx: Context, press: encounter_cards.SaveGroup) -> Reply | Form:
        alien, group = press.group.squad.alien, press.group
        if name := await encounters.free_name(ctx, alien, group.tuning.danger):
            return encounter_cards.saved(await encounters.save(ctx, alien, name), group)
        return encounter_cards.name_form(group)

    async def name_group(self, ctx: Context, press: encounter_cards.NameGroup) -> Reply:
        saved = await encounters.save(ctx, press.group.squad.alien, press.values[0])
        return encounter_cards.saved(saved, press.group)

    @command(danger="Of its last fight; normally fair")
    async def invasion(self, ctx: Context, danger: Danger | None = None) -> Reply:
        """GM: privately roll a whole evening, with three scenes that each start from a button."""
        evening, new = await evenings.roll_or_resume(ctx, danger)
        return private(cards.plan_card(evening, new=new))

    async def another_invasion(self, ctx: Context, press: cards.AnotherInvasion) -> Reply:
        last = await evenings.named_on_button(ctx, press.species)
        if last.scene and not (last.over or press.sure):
            return private(cards.ask_to_replace(last))
        return private(cards.plan_card(await evenings.roll(ctx, last.danger, last), new=True))

    async def start_scene(self, ctx: Context, press: cards.StartScene) -> Reply | Later:
        if press.scene == CHECK:
            return cards.check_scene(*await scenes.start_check(ctx, press.species), ctx.user)
        brief = await scenes.brief(ctx, press.species, press.scene)
        seed = die(ctx.dice.source, limits.NUMBER)

        async def work() -> Handler:
            encounter = await in_worker(build, brief, seed)

            async def start(ctx: Context) -> Reply:
                started = await scenes.start_fight(ctx, press.species, brief, encounter)
                return cards.fight_scene(started, brief)

            return start

        return Later(work, "forecast")

    async def reveal_weakness(self, ctx: Context, press: cards.RevealWeakness) -> Reply:
        return public(cards.weakness_card(await scenes.reveal(ctx, press.species)))
