"""/gear, and the buttons for requests and loot."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cards.card import Form, Reply, in_place, public
from bot.cards.fight.actions import played_reply
from bot.cards.fight.loot import Loot, TakeLoot, loot_panel
from bot.cards.sheets import gear as cards
from bot.cards.sheets.sheet import StarterKit, about
from bot.chat.client import AlienAttackBot
from bot.chat.handlers import command, control, suggesting
from bot.game import suggest
from bot.game.fight import spoils
from bot.game.sheets import catalogue, gear, roster
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.sheets.gear import MOST_COINS, WeaponKind
from bot.rules.sheets.sheet import Character


def _treated(result: gear.Asked | gear.CountedAs) -> Reply:
    """Return the reply to Treat as…: the request redrawn, or the gear that changed."""
    if isinstance(result, gear.Asked):
        return in_place(cards.requested(result))
    return about(result.sheet, cards.treated(result))


class GearCog(
    commands.GroupCog, group_name="gear", group_description="Weapons, armor and oddments"
):
    @command()
    @app_commands.describe(
        items="Such as: smg, 2 spare smg ammo, flak jacket, rubber chicken",
        character="Normally your active one",
    )
    @app_commands.autocomplete(
        items=suggesting(suggest.gear, lists=True),
        character=suggesting(suggest.controlled_characters),
    )
    async def request(self, visit: Visit, items: str, character: str | None = None) -> Reply:
        """Ask the GM for gear."""
        sheet = await roster.own_character(visit, character, "ask for gear for")
        return cards.request_reply(await gear.request(visit, sheet, items))

    @command()
    @app_commands.describe(
        item="One thing, or a list with commas; an alien's weapon too",
        character="Who gets it; normally your active character",
    )
    @app_commands.autocomplete(
        item=suggesting(suggest.gear, lists=True), character=suggesting(suggest.controlled_sheets)
    )
    async def give(self, visit: Visit, item: str, character: str | None = None) -> Reply:
        """GM: hand out gear."""
        issued = await gear.give(visit, character, item)
        return about(issued.sheet, cards.issued(issued))

    @command()
    @app_commands.describe(
        item="What", count="How many; normally one", character="Normally your active one"
    )
    @app_commands.autocomplete(
        item=suggesting(suggest.held, given="character"),
        character=suggesting(suggest.controlled_sheets),
    )
    async def drop(
        self,
        visit: Visit,
        item: str,
        count: Range[int, 1, MOST_COINS] | None = None,
        character: str | None = None,
    ) -> Reply:
        """Get rid of something."""
        sheet, held, count = await gear.drop(visit, character, item, count)
        return about(sheet, cards.dropped(sheet, held, count))

    @command()
    @app_commands.describe(
        item="What",
        to="Whom",
        count="How many; normally one",
        character="Who gives it; normally your active one",
    )
    @app_commands.autocomplete(
        item=suggesting(suggest.held, given="character"),
        to=suggesting(suggest.anyone_here),
        character=suggesting(suggest.controlled_sheets),
    )
    async def hand(
        self,
        visit: Visit,
        item: str,
        to: str,
        count: Range[int, 1, MOST_COINS] | None = None,
        character: str | None = None,
    ) -> Reply:
        """Give something that you carry to someone else. In a fight, that is your action."""
        return played_reply(await gear.hand(visit, character, item, to, count))

    @command()
    @app_commands.describe(item="Which piece", character="Normally your active one")
    @app_commands.autocomplete(
        item=suggesting(suggest.held, given="character"),
        character=suggesting(suggest.controlled_sheets),
    )
    async def wear(self, visit: Visit, item: str, character: str | None = None) -> Reply:
        """Put on armor."""
        sheet, held = await gear.wear(visit, character, item, worn=True)
        return about(sheet, cards.dressed(sheet, held, worn=True))

    @command()
    @app_commands.describe(item="Which piece", character="Normally your active one")
    @app_commands.autocomplete(
        item=suggesting(suggest.held, given="character"),
        character=suggesting(suggest.controlled_sheets),
    )
    async def remove(self, visit: Visit, item: str, character: str | None = None) -> Reply:
        """Take off armor, and carry it."""
        sheet, held = await gear.wear(visit, character, item, worn=False)
        return about(sheet, cards.dressed(sheet, held, worn=False))

    @command()
    @app_commands.describe(item="Normally the emptiest gun", character="Normally your active one")
    @app_commands.autocomplete(
        item=suggesting(suggest.held, given="character"),
        character=suggesting(suggest.controlled_sheets),
    )
    async def reload(
        self, visit: Visit, item: str | None = None, character: str | None = None
    ) -> Reply:
        """Put in a spare magazine. In a fight, that is your action."""
        return played_reply(await gear.reload(visit, character, item))

    @command()
    @app_commands.describe(
        name="What players will ask for",
        kg="Its weight",
        damage="Makes it a weapon, such as 3d10+5; 0 if it only gives a condition",
        kind="Normally melee, or ranged if it has ammo; thrown and charge are blasts",
        ammo="Rounds in a magazine",
        spare_kg="A spare magazine's weight; normally 0.5",
        burst="Rounds in a burst",
        effect="A condition that it gives",
        av="Makes it armor",
        covers="Any of head, torso, arms, legs and all; normally torso",
        clumsy="REF rolls at +1 difficulty",
        heals="Makes it something that first aid uses up, such as 3d10",
        delete="Take it out of the catalogue instead",
    )
    @app_commands.autocomplete(
        name=suggesting(suggest.definitions), effect=suggesting(suggest.effects)
    )
    async def define(
        self,
        visit: Visit,
        name: str,
        kg: Range[float, 0, 10_000] = 0,
        damage: str | None = None,
        kind: WeaponKind | None = None,
        ammo: Range[int, 1, 1_000] | None = None,
        spare_kg: Range[float, 0, 10_000] | None = None,
        burst: Range[int, 2, 10] | None = None,
        effect: str | None = None,
        av: Range[int, 1, limits.AV] | None = None,
        covers: str | None = None,
        clumsy: bool | None = None,
        heals: str | None = None,
        delete: bool = False,
    ) -> Reply:
        """GM: add this server's own weapon, armor or item."""
        spec = catalogue.Specification(
            kg=kg,
            damage=damage,
            kind=kind,
            ammo=ammo,
            spare_kg=spare_kg,
            burst=burst,
            effect=effect,
            av=av,
            covers=covers,
            clumsy=clumsy,
            heals=heals,
        )
        if delete:
            return public(cards.undefined(await catalogue.undefine(visit, name)))
        return public(cards.defined(await catalogue.define(visit, name, spec)))

    @control(Loot)
    async def loot(self, visit: Visit, press: Loot) -> Reply:
        card = loot_panel(*await spoils.open_spoils(visit, press.token), press.taker, press.page)
        return Reply([card], private=True, edit=bool(press.taker))

    @control(TakeLoot)
    async def take_loot(self, visit: Visit, press: TakeLoot) -> Reply:
        place = int(press.values[0])
        return public(cards.issued(await gear.loot(visit, press.token, press.taker, place)))

    @control(StarterKit)
    async def starter_kit(self, visit: Visit, press: StarterKit) -> Reply:
        sheet = await roster.by_id(visit, Character, press.character, "ask for gear for")
        return cards.request_reply(await gear.starter_kit(visit, sheet))

    @control(cards.Approve)
    async def approve(self, visit: Visit, press: cards.Approve) -> Reply:
        chosen: list[int] | None = None if press.all else []
        return in_place(
            cards.issued(await gear.decide(visit, press.character, press.token, chosen))
        )

    @control(cards.ApproveSome)
    async def approve_some(self, visit: Visit, press: cards.ApproveSome) -> Reply:
        chosen = list(map(int, press.values))
        return in_place(
            cards.issued(await gear.decide(visit, press.character, press.token, chosen))
        )

    @control(cards.TreatAs)
    async def treat_as(self, visit: Visit, press: cards.TreatAs) -> Reply | Form:
        if press.model:
            return _treated(
                await gear.treat(visit, press.sheet, press.token, press.mark, press.model)
            )
        *_, oddment = await gear.oddment_to_treat(visit, press.sheet, press.token, press.mark)
        return cards.treat_form(oddment, press)

    @control(cards.TreatAsTyped)
    async def treat_as_typed(self, visit: Visit, press: cards.TreatAsTyped) -> Reply:
        return _treated(
            await gear.treat(visit, press.sheet, press.token, press.mark, press.values[0])
        )


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(GearCog())
