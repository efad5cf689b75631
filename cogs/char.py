"""/char: making, editing and advancing characters."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from msgspec.structs import asdict

from bot.cards.campaign import transfer
from bot.cards.campaign.party import SpendXp, whose_xp
from bot.cards.card import Form, Press, Reply, in_place, private, public
from bot.cards.sheets import advancing
from bot.cards.sheets import characters as cards
from bot.cards.sheets import drafts as creating
from bot.cards.sheets import pasting as paste_cards
from bot.cards.sheets.advancing import advance_card, advanced
from bot.cards.sheets.drafts import created, draft_card
from bot.cards.sheets.gear import request_reply
from bot.cards.sheets.pasting import paste_form
from bot.cards.sheets.sheet import OpenAdvance, edited
from bot.cards.sheets.skill_menus import asking, other_skill
from bot.chat.client import AlienAttackBot
from bot.chat.files import import_file
from bot.chat.handlers import command, control, suggesting
from bot.chat.outcomes import Later, Outcome
from bot.chat.questions import or_ask, retyped
from bot.game import suggest
from bot.game.campaign.transfer import exporting, importing
from bot.game.sheets import characters, drafts, edits, gear, pasting, roster
from bot.game.sheets.characters import Purchase
from bot.game.sheets.edits import Edits
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.reading.sheet_fields import Fields
from bot.rules.refusal import Question, Reading, Refusal
from bot.rules.sheets.sheet import Character
from bot.rules.sheets.skills import Stat


async def _preview_or_ask(
    visit: Visit, fields: Fields, warnings: list[str], *, edit: bool = False
) -> Outcome:
    """Return the preview of a pasted sheet, or a question about one of its fields."""

    async def preview() -> Reply:
        card = paste_cards.preview_card(await pasting.preview(visit, fields, warnings))
        return Reply([card], private=True, edit=edit)

    def answer(question: Question, reading: Reading) -> Press | None:
        texts = retyped(asdict(fields), question, reading)
        return paste_cards.PreviewPaste(Fields(**texts), warnings) if texts else None

    return await or_ask(visit, preview(), answer)


class CharCog(commands.GroupCog, group_name="char", group_description="Your characters"):
    @command()
    @app_commands.describe(
        name="The character's name",
        concept="A few words, such as: rocket scientist",
        stats="From paper, such as: STR 6 REF 8 BLD 5 INT 7 WIL 4 APP 3",
        hp="From paper; rolled if left out",
        skills="From paper, such as: Shooting 4, Pilot 2",
    )
    async def create(
        self,
        visit: Visit,
        name: str,
        concept: str | None = None,
        stats: str | None = None,
        hp: Range[int, 1, limits.HP] | None = None,
        skills: str | None = None,
    ) -> Reply:
        """Roll up a character step by step, or copy one from paper."""
        if stats:
            made = await characters.from_paper(visit, name, concept or "", stats, hp, skills)
            return public(created(made))
        if hp or skills:
            raise Refusal(
                "A character from paper needs its stats too. To roll one, give just a name."
            )
        draft, resumed = await drafts.start(visit, name, concept)
        return public(draft_card(draft, visit.rules, resumed=resumed))

    @command()
    async def paste(self, visit: Visit) -> Form:
        """Paste a whole character from your notes, and see how it reads before it is made."""
        return paste_form()

    @command()
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=suggesting(suggest.own_characters))
    async def use(self, visit: Visit, name: str) -> Reply:
        """Choose which of your characters you are playing."""
        sheet = await roster.character(visit, name)
        return private(cards.now_playing(sheet, await characters.use(visit, sheet)))

    @command(name="list")
    @app_commands.describe(player="Only theirs")
    async def list_(self, visit: Visit, player: discord.User | None = None) -> Reply:
        """List this server's characters."""
        owner = str(player.id) if player else None
        return private(await cards.listing(visit, owner, 0))

    @command()
    @app_commands.describe(
        character="Normally your active one",
        name="A new name",
        concept="A few words; - clears it",
        portrait="A link to a picture; - clears it",
        notes="Anything; - clears them",
    )
    @app_commands.autocomplete(character=suggesting(suggest.controlled_characters))
    async def edit(
        self,
        visit: Visit,
        character: str | None = None,
        name: str | None = None,
        concept: str | None = None,
        portrait: str | None = None,
        notes: str | None = None,
    ) -> Reply | Form:
        """Change a name, concept, portrait or notes. With none of them, this opens a form."""
        changes = Edits(name=name, concept=concept, portrait=portrait, notes=notes)
        sheet = await roster.own_character(visit, character, "edit")
        if changes == Edits():
            return cards.edit_form(sheet)
        return edited(await edits.save(visit, sheet, changes))

    @command()
    @app_commands.describe(
        skill="A skill to raise, for a point or 2 XP a level",
        levels="How many levels, stat points or HP dice; normally 1",
        stat="A stat to raise, for 5 XP a point",
        hp="Buy more HP, for 3 XP a d10",
        character="Normally your active one",
    )
    @app_commands.autocomplete(
        skill=suggesting(suggest.skills, given="character"),
        character=suggesting(suggest.controlled_characters),
    )
    async def advance(
        self,
        visit: Visit,
        skill: str | None = None,
        levels: Range[int, 1, limits.SKILL_LEVEL] = 1,
        stat: Stat | None = None,
        hp: bool = False,
        character: str | None = None,
    ) -> Reply:
        """Spend skill points and XP. With nothing chosen, this shows menus."""
        bought = characters.Purchase(skill=skill, levels=levels, stat=stat, hp=hp)
        sheet = await roster.own_character(visit, character, "advance")
        if not (bought.skill or bought.stat or bought.hp):
            if bought.levels > 1:
                raise Refusal("Say what the levels are for: a skill, a stat or hp.")
            return public(advance_card(sheet))
        return public(advanced(characters.advance(visit, sheet, bought)))

    @command()
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=suggesting(suggest.controlled_characters))
    async def delete(self, visit: Visit, name: str) -> Reply:
        """Delete a character, after asking."""
        return private(cards.ask_to_delete(await roster.own_character(visit, name, "delete")))

    @command()
    @app_commands.describe(name="Normally your active one")
    @app_commands.autocomplete(name=suggesting(suggest.controlled_characters))
    async def export(self, visit: Visit, name: str | None = None) -> Reply:
        """Get a character as a JSON file."""
        sheet = await roster.own_character(visit, name, "export")
        note = "/char import takes it back, here or on another server."
        return transfer.file_reply(
            sheet.name, sheet.name, exporting.FilePart(exporting.character_file(sheet)), note
        )

    @command(name="import")
    @app_commands.describe(file="One made by /char export", name="A different name for it")
    async def import_(
        self, visit: Visit, file: discord.Attachment, name: str | None = None
    ) -> Later:
        """Bring in a character from a JSON file."""
        return import_file(file, partial(importing.character, name=name))

    @control(cards.UseEverywhere)
    async def use_everywhere(self, visit: Visit, press: cards.UseEverywhere) -> Reply:
        sheet = await roster.by_id(visit, Character, press.character, "play")
        return in_place(cards.now_playing(sheet, await characters.use(visit, sheet, press.places)))

    @control(cards.CharacterList)
    async def turn_page(self, visit: Visit, press: cards.CharacterList) -> Reply:
        return in_place(await cards.listing(visit, press.owner, press.page))

    @control(cards.EditCharacter)
    async def submit_edit(self, visit: Visit, press: cards.EditCharacter) -> Reply:
        sheet = await roster.by_id(visit, Character, press.character, "edit")
        name, concept, portrait, notes = press.values
        changes = Edits(name=name, concept=concept, portrait=portrait, notes=notes)
        return edited(await edits.save(visit, sheet, changes))

    @control(cards.DeleteCharacter)
    async def really_delete(self, visit: Visit, press: cards.DeleteCharacter) -> Reply:
        return public(cards.deleted((await characters.delete(visit, press.character)).name))

    @control(creating.Assign)
    async def assign(self, visit: Visit, press: creating.Assign) -> Reply:
        draft = drafts.assign(
            visit, await drafts.own(visit, press.token), press.stat, int(press.values[0])
        )
        return in_place(creating.draft_card(draft, visit.rules))

    @control(creating.RollRest)
    async def roll_rest(self, visit: Visit, press: creating.RollRest) -> Reply:
        draft = drafts.roll_rest(visit, await drafts.own(visit, press.token))
        return in_place(creating.draft_card(draft, visit.rules))

    @control(creating.Step)
    async def step(self, visit: Visit, press: creating.Step) -> Reply:
        draft = await drafts.own(visit, press.token)
        return in_place(creating.draft_card(draft, visit.rules, press.step))

    @control(creating.Spend)
    async def spend(self, visit: Visit, press: creating.Spend) -> Reply:
        draft = await drafts.own(visit, press.token)
        try:
            draft = drafts.spend(visit, draft, press.values[0], press.step)
        except Question as question:
            card = creating.draft_card(draft, visit.rules, press.step)
            return in_place(asking(card, question, creating.Spend(press.token, press.step)))
        return in_place(creating.draft_card(draft, visit.rules, press.step))

    @control(creating.Invent)
    async def invent(self, visit: Visit, press: creating.Invent) -> Form:
        await drafts.own(visit, press.token)
        return other_skill(creating.Spend(press.token, press.step))

    @control(creating.Surprise)
    async def surprise(self, visit: Visit, press: creating.Surprise) -> Reply:
        return in_place(
            creating.created(await drafts.surprise(visit, await drafts.own(visit, press.token)))
        )

    @control(creating.Finish)
    async def finish(self, visit: Visit, press: creating.Finish) -> Reply:
        return in_place(
            creating.created(await drafts.finish(visit, await drafts.own(visit, press.token)))
        )

    @control(OpenAdvance)
    async def open_advance(self, visit: Visit, press: OpenAdvance) -> Reply:
        sheet = await roster.by_id(visit, Character, press.character, "advance")
        return public(advancing.advance_card(sheet))

    @control(SpendXp)
    async def spend_xp(self, visit: Visit, press: SpendXp) -> Reply:
        paid = await characters.paid_by(visit, press.event)
        return private(whose_xp(paid)) if paid[1:] else public(advancing.advance_card(paid[0]))

    @control(advancing.RaiseSkill)
    async def raise_skill(self, visit: Visit, press: advancing.RaiseSkill) -> Reply:
        sheet = await characters.to_advance(visit, press.character, press.progress)
        try:
            change = characters.advance(visit, sheet, Purchase(press.values[0]))
        except Question as question:
            again = advancing.RaiseSkill(press.character, press.progress)
            return in_place(asking(advancing.advance_card(sheet), question, again))
        return in_place(advancing.advanced(change))

    @control(advancing.InventSkill)
    async def invent_skill(self, visit: Visit, press: advancing.InventSkill) -> Form:
        await characters.to_advance(visit, press.character, press.progress)
        return other_skill(advancing.RaiseSkill(press.character, press.progress))

    @control(advancing.Buy)
    async def buy(self, visit: Visit, press: advancing.Buy) -> Reply:
        sheet = await characters.to_advance(visit, press.character, press.progress)
        bought = Purchase(hp=True) if press.what == "HP" else Purchase(stat=press.what)
        return in_place(advancing.advanced(characters.advance(visit, sheet, bought)))

    @control(paste_cards.Paste)
    async def submit_paste(self, visit: Visit, press: paste_cards.Paste) -> Outcome:
        fields, warnings = await pasting.sort(visit, press.values[0])
        return await _preview_or_ask(visit, fields, warnings)

    @control(paste_cards.PreviewPaste)
    async def preview_paste(self, visit: Visit, press: paste_cards.PreviewPaste) -> Outcome:
        return await _preview_or_ask(visit, press.fields, press.warnings)

    @control(paste_cards.EditPaste)
    async def edit_paste(self, visit: Visit, press: paste_cards.EditPaste) -> Form:
        return paste_cards.fields_form(press.fields)

    @control(paste_cards.PasteFields)
    async def submit_fields(self, visit: Visit, press: paste_cards.PasteFields) -> Outcome:
        return await _preview_or_ask(visit, Fields(*press.values), [], edit=True)

    @control(paste_cards.ConfirmPaste)
    async def confirm_paste(self, visit: Visit, press: paste_cards.ConfirmPaste) -> Reply:
        sheet = await pasting.read(visit, press.fields)
        made = await characters.copy(visit, sheet)
        reply = public(created(made, next_step=not sheet.gear))
        if sheet.gear:
            reply.then = request_reply(await gear.request(visit, made.character, sheet.gear))
        return reply


async def setup(bot: AlienAttackBot) -> None:
    await bot.add_cog(CharCog())
