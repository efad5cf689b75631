"""The forms and buttons of /char paste."""

from msgspec.structs import asdict

from bot.cards.card import Form, Press, Reply, public
from bot.cards.sheets import pasting as cards
from bot.cards.sheets.drafts import created
from bot.cards.sheets.gear import request_reply
from bot.chat.handlers import Cog
from bot.chat.outcomes import Outcome
from bot.chat.questions import or_ask, retyped
from bot.game.context import Context
from bot.game.sheets import characters, gear, pasting
from bot.rules.reading.sheet_fields import Fields
from bot.rules.refusal import Question, Reading


async def _show(
    ctx: Context, fields: Fields, warnings: list[str], *, edit: bool = False
) -> Outcome:
    async def preview() -> Reply:
        card = cards.preview_card(await pasting.preview(ctx, fields, warnings))
        return Reply([card], private=True, edit=edit)

    def answer(question: Question, reading: Reading) -> Press | None:
        texts = retyped(asdict(fields), question, reading)
        return cards.PreviewPaste(Fields(**texts), warnings) if texts else None

    return await or_ask(ctx, preview(), answer)


class Pasting(Cog):
    async def paste(self, ctx: Context, press: cards.Paste) -> Outcome:
        fields, warnings = await pasting.sort(ctx, press.values[0])
        return await _show(ctx, fields, warnings)

    async def preview(self, ctx: Context, press: cards.PreviewPaste) -> Outcome:
        return await _show(ctx, press.fields, press.warnings)

    async def edit(self, ctx: Context, press: cards.EditPaste) -> Form:
        return cards.fields_form(press.fields)

    async def submit_fields(self, ctx: Context, press: cards.PasteFields) -> Outcome:
        return await _show(ctx, Fields(*press.values), [], edit=True)

    async def confirm(self, ctx: Context, press: cards.ConfirmPaste) -> Reply:
        sheet = await pasting.read(ctx, press.fields)
        made = await characters.copy(ctx, sheet)
        reply = public(created(made, next_step=not sheet.gear))
        if sheet.gear:
            reply.then = request_reply(await gear.request(ctx, made.character, sheet.gear))
        return reply
