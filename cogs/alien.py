"""/alien: the bestiary, tuned encounters, invasions and EXP's aliens."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import replace

from bot.cards.card import Form, Reply, in_place, private, public
from bot.cards.dice.rolls import secretly
from bot.cards.fight.entrances import entrances
from bot.cards.invasion import encounters as encounter_cards
from bot.cards.invasion import scenes as scene_cards
from bot.cards.sheets import aliens as cards
from bot.cards.sheets import exp_aliens as exp_cards
from bot.cards.sheets.characters import deleted
from bot.cards.sheets.sheet import sheet_reply
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import anywhere, command, control, suggesting
from bot.chat.outcomes import Handler, Later
from bot.game import suggest
from bot.game.fight import fights, initiative
from bot.game.invasion import encounters, evenings, scenes
from bot.game.sheets import aliens, exp_aliens, roster
from bot.game.sheets.edits import Edits
from bot.game.visit import Visit
from bot.game.worker import in_worker
from bot.odds.encounters import build
from bot.rules import limits
from bot.rules.dice.source import die
from bot.rules.exp_aliens.alien import AttackType, ExpAlien, Size, Tools, Vocation
from bot.rules.exp_aliens.attack import Circumstances
from bot.rules.exp_aliens.generation import Given
from bot.rules.invasion.invasion import Danger
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Side

_MOST_IN_A_GROUP = 50


_SHEET_OPTIONS = {
    "stats": "Any of them, from 0 to 100, such as: STR 30 BLD 12",
    "skills": "Such as: Melee 5, Mind control 3",
    "hp": "Its full HP",
    "attack": "Such as: Claws 3d10, Spit 2d10 ranged flame. To remove one: no Claws",
    "armor": "Its hide's AV, which covers everything and never wears",
    "gear": "Human gear, such as: rifle, steel helmet. To remove some: no rifle",
    "stun_immune": "Whether stun can't knock it out",
    "description": "A line about it",
    "notes": "Abilities, tactics, anything",
    "powers": "Lasting conditions, such as: regenerating. To remove one: no regenerating",
}


@anywhere
class AlienCog(
    commands.GroupCog, group_name="alien", group_description="Aliens, and EXP attack tables"
):
    @command()
    @app_commands.describe(
        name="What to call it",
        **_SHEET_OPTIONS,
    )
    @app_commands.autocomplete(
        gear=suggesting(suggest.gear, lists=True), powers=suggesting(suggest.effects, lists=True)
    )
    async def create(
        self,
        visit: Visit,
        name: str,
        stats: str | None = None,
        skills: str | None = None,
        hp: Range[int, 1, limits.HP] | None = None,
        attack: str | None = None,
        armor: Range[int, 0, limits.AV] | None = None,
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
        return sheet_reply(await aliens.create(visit, name, given))

    @command()
    @app_commands.rename(alien="name")
    @app_commands.describe(
        alien="Which alien",
        rename="A new name",
        **_SHEET_OPTIONS,
    )
    @app_commands.autocomplete(
        alien=suggesting(suggest.readable_aliens),
        gear=suggesting(suggest.gear, lists=True),
        powers=suggesting(suggest.effects, lists=True),
    )
    async def edit(
        self,
        visit: Visit,
        alien: str,
        stats: str | None = None,
        skills: str | None = None,
        hp: Range[int, 1, limits.HP] | None = None,
        attack: str | None = None,
        armor: Range[int, 0, limits.AV] | None = None,
        gear: str | None = None,
        stun_immune: bool | None = None,
        description: str | None = None,
        notes: str | None = None,
        rename: str | None = None,
        powers: str | None = None,
    ) -> Reply:
        """Change a saved alien, which leaves its copies as they are, or one copy in this fight."""
        changes = Edits(
            stats=stats,
            skills=skills,
            max_hp=hp,
            attacks=attack,
            hide=armor,
            gear=gear,
            stun_immune=stun_immune,
            concept=description,
            notes=notes,
            name=rename,
            powers=powers,
        )
        return sheet_reply(await aliens.edit(visit, alien, changes))

    @command()
    @app_commands.describe(name="A saved one, or one in this fight")
    @app_commands.autocomplete(name=suggesting(suggest.readable_aliens))
    async def show(self, visit: Visit, name: str) -> Reply:
        """Privately see an alien's sheet."""
        alien = await aliens.look_up(visit, name)
        if isinstance(alien, ExpAlien):
            return private(
                exp_cards.alien_card(exp_aliens.Tabled(alien, saved=True), visit.caller.event)
            )
        if aliens.is_ready_made(alien):
            return private(cards.ready_made(alien, visit.rules))
        return sheet_reply(await fights.to_show(visit, alien))

    @command(name="list")
    async def list_(self, visit: Visit) -> Reply:
        """Privately list your aliens, and the ready-made ones."""
        return private(await cards.listing(visit, 0))

    @command()
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=suggesting(suggest.saved_aliens))
    async def delete(self, visit: Visit, name: str) -> Reply:
        """Delete a saved alien, after asking."""
        return private(cards.ask_to_delete(await aliens.to_delete(visit, name)))

    @command()
    @app_commands.describe(
        name="One of yours, or a ready-made one",
        count="How many numbered copies; normally there is just the one",
        shared_die="They all act on one initiative die",
        side="Whom they fight for; people are normally allies, and a Civilian is neutral",
    )
    @app_commands.autocomplete(name=suggesting(suggest.spawnable))
    async def spawn(
        self,
        visit: Visit,
        name: str,
        count: Range[int, 1, limits.COMBATANTS] | None = None,
        shared_die: bool = False,
        side: Side | None = None,
    ) -> Reply:
        """Put an alien, or several, into this channel's fight, or open one with them."""
        alien = await aliens.to_spawn(visit, name)
        return entrances(
            await initiative.spawn(visit, alien, name, count, shared_die=shared_die, side=side)
        )

    @command()
    @app_commands.describe(
        danger="The party wins nearly always, 87% of the time, or 57%; normally fair",
        name="A species that you know, or a name for a new one",
        count="How many; normally whatever suits",
    )
    @app_commands.autocomplete(name=suggesting(suggest.spawnable))
    async def encounter(
        self,
        visit: Visit,
        danger: Danger = "fair",
        name: str | None = None,
        count: Range[int, 1, _MOST_IN_A_GROUP] | None = None,
    ) -> Later:
        """Privately build a group of aliens that suits this party, and see how it would fight."""
        return await self.another(visit, encounter_cards.AnotherGroup(danger, name, count))

    @command()
    @app_commands.describe(danger="Of its last fight; normally fair")
    async def invasion(self, visit: Visit, danger: Danger | None = None) -> Reply:
        """GM: privately roll a whole evening, with scenes that each start from a button."""
        evening, new = await evenings.roll_or_resume(visit, danger)
        return private(scene_cards.plan_card(evening, new=new))

    @command()
    @app_commands.describe(
        name="A saved alien to look up, or a name for a new one",
        level="Its EXP level",
        strength="For Strike attacks",
        dexterity="For Fling attacks",
        intelligence="For Shoot attacks",
        awareness="For weapon tables",
        size="For HP and damage",
        vocation="Makes it educated",
        tools="None makes it flora or fauna",
        secret="Normally only you see it; a saved alien is always private",
    )
    @app_commands.autocomplete(name=suggesting(suggest.saved_aliens))
    async def table(
        self,
        visit: Visit,
        name: str | None = None,
        level: Range[int, 1, 100] | None = None,
        strength: Range[int, 0, 100] | None = None,
        dexterity: Range[int, 0, 100] | None = None,
        intelligence: Range[int, 0, 100] | None = None,
        awareness: Range[int, 0, 100] | None = None,
        size: Size | None = None,
        vocation: Vocation | None = None,
        tools: Tools | None = None,
        secret: bool = True,
    ) -> Reply:
        """Roll an EXP alien and its attack table, or look up a saved one."""
        given = Given(
            level=level,
            strength=strength,
            dexterity=dexterity,
            intelligence=intelligence,
            awareness=awareness,
            size=size,
            vocation=vocation,
            tools=tools,
        )
        result = await exp_aliens.attack_table(visit, name, given)
        if isinstance(result, exp_aliens.Borrowed):
            return private(exp_cards.borrowed_card(result))
        card = exp_cards.alien_card(result, visit.caller.event)
        if result.saved:
            return private(card)
        return secretly(card, visit.caller.event, result.done, secret=secret)

    @command()
    @app_commands.rename(kind="type")
    @app_commands.describe(
        name="Which alien",
        kind="Normally its own kind of attack",
        defence="The target's DEF",
        weapon="An artifact weapon's damage dice, such as 2d8",
        modifier="A situational bonus, or a negative penalty",
        unfamiliar="Use Raw, for a weapon that it isn't skilled with",
    )
    @app_commands.autocomplete(name=suggesting(suggest.exp_aliens))
    async def attack(
        self,
        visit: Visit,
        name: str,
        kind: AttackType | None = None,
        defence: Range[int, 0, 10_000] | None = None,
        weapon: str | None = None,
        modifier: Range[int, -1_000, 1_000] = 0,
        unfamiliar: bool = False,
    ) -> Reply:
        """Roll a d1000 attack for a saved EXP alien."""
        given = Circumstances(
            kind=kind, defence=defence, weapon=weapon, modifier=modifier, unfamiliar=unfamiliar
        )
        return public(exp_cards.attack_card(await exp_aliens.attack(visit, name, given)))

    @control(cards.AlienList)
    async def turn_page(self, visit: Visit, press: cards.AlienList) -> Reply:
        return in_place(await cards.listing(visit, press.page))

    @control(cards.PickSpawn)
    async def pick_spawn(self, visit: Visit, press: cards.PickSpawn) -> Reply:
        alien = await aliens.picked(visit, press.values[0])
        if alien is None:
            raise Refusal("That alien is gone, or isn't yours. /alien list shows what there is.")
        return entrances(await initiative.spawn(visit, alien, alien.name, None, shared_die=False))

    @control(cards.DeleteAlien)
    async def really_delete(self, visit: Visit, press: cards.DeleteAlien) -> Reply:
        alien = await aliens.delete(visit, press.alien)
        return in_place(deleted(alien.name, undoable=visit.has_game))

    @control(encounter_cards.AnotherGroup)
    async def another(self, visit: Visit, press: encounter_cards.AnotherGroup) -> Later:
        brief = await encounters.brief(visit, press.danger, press.name, press.count)
        seed = die(visit.dice.source, limits.NUMBER)

        async def work() -> Reply:
            encounter = await in_worker(build, brief, seed)
            return private(encounter_cards.encounter_card(brief, encounter, press.name))

        return Later(work, "forecast")

    @control(encounter_cards.SpawnGroup)
    async def spawn_group(self, visit: Visit, press: encounter_cards.SpawnGroup) -> Reply:
        arrived, out_of_date = await encounters.spawn(visit, press.squad, press.tuning)
        reply = entrances(arrived)
        reply.then = private(encounter_cards.odds_out_of_date()) if out_of_date else None
        return reply

    @control(encounter_cards.SaveGroup)
    async def save_group(self, visit: Visit, press: encounter_cards.SaveGroup) -> Reply | Form:
        alien, group = press.group.squad.alien, press.group
        if name := await encounters.free_name(visit, alien, group.tuning.danger):
            return encounter_cards.saved(await encounters.save(visit, alien, name), group)
        return encounter_cards.name_form(group)

    @control(encounter_cards.NameGroup)
    async def name_group(self, visit: Visit, press: encounter_cards.NameGroup) -> Reply:
        saved = await encounters.save(visit, press.group.squad.alien, press.values[0])
        return encounter_cards.saved(saved, press.group)

    @control(scene_cards.AnotherInvasion)
    async def another_invasion(self, visit: Visit, press: scene_cards.AnotherInvasion) -> Reply:
        last = await evenings.for_a_gm(visit, press.token)
        if last.scene and not (last.over or press.sure):
            return private(scene_cards.ask_to_replace(last, replace(press, sure=True)))
        return private(scene_cards.plan_card(await evenings.roll(visit, last.danger), new=True))

    @control(scene_cards.ShowFork)
    async def show_fork(self, visit: Visit, press: scene_cards.ShowFork) -> Reply:
        evening = await scenes.ready_for(visit, press.token, press.scene)
        return public(scene_cards.fork_card(evening, press.scene))

    @control(scene_cards.StartScene)
    async def start_scene(self, visit: Visit, press: scene_cards.StartScene) -> Reply | Later:
        choice, at_a_fork = press.choice, press.at_a_fork
        if not (await scenes.chosen(visit, choice)).is_fight:
            evening, opened = await scenes.start_challenge(visit, choice)
            return scene_cards.challenge_scene(evening, opened, at_a_fork=at_a_fork)
        brief = await scenes.brief(visit, choice)
        seed = die(visit.dice.source, limits.NUMBER)

        async def work() -> Handler:
            encounter = await in_worker(build, brief, seed)

            async def start(visit: Visit) -> Reply:
                opened = await scenes.start_fight(visit, choice, brief, encounter)
                return scene_cards.fight_scene(opened, brief, at_a_fork=at_a_fork)

            return start

        return Later(work, "forecast", queues=True)

    @control(scene_cards.RevealWeakness)
    async def reveal_weakness(self, visit: Visit, press: scene_cards.RevealWeakness) -> Reply:
        return public(scene_cards.weakness_card(await evenings.reveal(visit, press.token)))

    @control(exp_cards.SaveAlien)
    async def save_exp(self, visit: Visit, press: exp_cards.SaveAlien) -> Reply | Form:
        alien = await exp_aliens.unsaved(visit, press.event)
        if await visit.records.named(roster.ROSTER, alien.name):
            return exp_cards.name_form(press.event)
        return in_place(
            exp_cards.alien_card(await exp_aliens.save(visit, alien, alien.name), press.event)
        )

    @control(exp_cards.NameAlien)
    async def save_exp_as(self, visit: Visit, press: exp_cards.NameAlien) -> Reply:
        saved = await exp_aliens.save(
            visit, await exp_aliens.unsaved(visit, press.event), press.values[0]
        )
        return in_place(exp_cards.alien_card(saved, press.event))


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(AlienCog())
