from functools import partial

import discord

from bot.cards.campaign import transfer
from bot.cards.card import Form, Reply, in_place, private, public
from bot.cards.sheets import characters as cards
from bot.cards.sheets.advancing import advance_card, advanced
from bot.cards.sheets.drafts import created, draft_card
from bot.cards.sheets.pasting import paste_form
from bot.cards.sheets.sheet import edited
from bot.chat.handlers import Group, command
from bot.chat.options import option
from bot.chat.outcomes import Later
from bot.game import suggest
from bot.game.campaign.transfer import exporting, importing
from bot.game.context import Context
from bot.game.sheets import characters, drafts, edits, roster
from bot.game.sheets.edits import Edits
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, FullHp
from cogs.campaign import import_file

_OWN = option("Normally your active one", suggest.controlled_characters)


class Char(Group, group_name="char", group_description="Your characters"):
    @command(
        name="The character's name",
        concept="A few words, such as: rocket scientist",
        stats="From paper, such as: STR 6 REF 8 BLD 5 INT 7 WIL 4 APP 3",
        hp="From paper; rolled if left out",
        skills="From paper, such as: Shooting 4, Pilot 2",
    )
    async def create(
        self,
        ctx: Context,
        name: str,
        concept: str | None = None,
        stats: str | None = None,
        hp: FullHp | None = None,
        skills: str | None = None,
    ) -> Reply:
        """Roll up a character step by step, or copy one from paper."""
        if stats:
            made = await characters.from_paper(ctx, name, concept or "", stats, hp, skills)
            return public(created(made))
        if hp or skills:
            raise Refusal(
                "A character from paper needs its stats too. To roll one, give just a name."
            )
        draft, resumed = await drafts.start(ctx, name, concept)
        return public(draft_card(draft, ctx.rules, resumed=resumed))

    @command()
    async def paste(self, ctx: Context) -> Form:
        """Paste a whole character from your notes, and see how it reads before it is made."""
        return paste_form()

    @command(name=option("Which one", suggest.own_characters))
    async def use(self, ctx: Context, name: str) -> Reply:
        """Choose which of your characters you are playing."""
        sheet = await roster.character(ctx, name)
        return private(cards.now_playing(sheet, await characters.use(ctx, sheet)))

    @command(player="Only theirs")
    async def list_(self, ctx: Context, player: discord.User | None = None) -> Reply:
        """List this server's characters."""
        owner = str(player.id) if player else None
        return private(await cards.listing(ctx, owner, 0))

    @command(
        character=_OWN,
        name="A new name",
        concept="A few words; - clears it",
        portrait="A link to a picture; - clears it",
        notes="Anything; - clears them",
    )
    async def edit(
        self, ctx: Context, changes: Edits, character: str | None = None
    ) -> Reply | Form:
        """Change a name, concept, portrait or notes. With none of them, this opens a form."""
        sheet = await roster.own_character(ctx, character, "edit")
        if changes == Edits():
            return cards.edit_form(sheet)
        return edited(await edits.save(ctx, sheet, changes))

    @command(
        skill=option(
            "A skill to raise, for a point or 2 XP a level", suggest.skills, given="character"
        ),
        levels="How many levels, stat points or HP dice; normally 1",
        stat="A stat to raise, for 5 XP a point",
        hp="Buy more HP, for 3 XP a d10",
        character=_OWN,
    )
    async def advance(
        self, ctx: Context, bought: characters.Purchase, character: str | None = None
    ) -> Reply:
        """Spend skill points and XP. With nothing chosen, this shows menus."""
        sheet = await roster.own_character(ctx, character, "advance")
        if not (bought.skill or bought.stat or bought.hp):
            if bought.levels > 1:
                raise Refusal("Say what the levels are for: a skill, a stat or hp.")
            return public(advance_card(sheet))
        return public(advanced(characters.advance(ctx, sheet, bought)))

    @command(name=option("Which one", suggest.controlled_characters))
    async def delete(self, ctx: Context, name: str) -> Reply:
        """Delete a character, after asking."""
        return private(cards.ask_to_delete(await roster.own_character(ctx, name, "delete")))

    @command(name=_OWN)
    async def export(self, ctx: Context, name: str | None = None) -> Reply:
        """Get a character as a JSON file."""
        sheet = await roster.own_character(ctx, name, "export")
        note = "/char import takes it back, here or on another server."
        return transfer.file_reply(
            sheet.name, sheet.name, exporting.FilePart(exporting.character_file(sheet)), note
        )

    @command(file="One made by /char export", name="A different name for it")
    async def import_(
        self, ctx: Context, file: discord.Attachment, name: str | None = None
    ) -> Later:
        """Bring in a character from a JSON file."""
        return import_file(file, partial(importing.character, name=name))

    async def use_everywhere(self, ctx: Context, press: cards.UseEverywhere) -> Reply:
        sheet = await roster.by_id(ctx, Character, press.character, "play")
        return in_place(cards.now_playing(sheet, await characters.use(ctx, sheet, press.places)))

    async def turn_page(self, ctx: Context, press: cards.CharacterList) -> Reply:
        return in_place(await cards.listing(ctx, press.owner, press.page))

    async def submit_edit(self, ctx: Context, press: cards.EditCharacter) -> Reply:
        sheet = await roster.by_id(ctx, Character, press.character, "edit")
        name, concept, portrait, notes = press.values
        changes = Edits(name=name, concept=concept, portrait=portrait, notes=notes)
        return edited(await edits.save(ctx, sheet, changes))

    async def really_delete(self, ctx: Context, press: cards.DeleteCharacter) -> Reply:
        return public(cards.deleted((await characters.delete(ctx, press.character)).name))
