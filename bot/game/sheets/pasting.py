"""A whole sheet pasted into a form: how it reads, before anything is made."""

import asyncio

from msgspec import Struct

from bot.game.sheets import characters
from bot.game.sheets.catalogue import catalogue
from bot.game.visit import Visit
from bot.rules.reading.sheet_fields import Fields, PastedSheet, read_fields
from bot.rules.reading.sheets import sort_paste
from bot.rules.refusal import Refusal
from bot.rules.sheets.gear import Item


class Preview(Struct, frozen=True):
    sheet: PastedSheet
    catalogue: list[Item]
    ready: bool


# A long sheet takes tens of milliseconds, so it is sorted and read off the event loop.


async def sort(visit: Visit, text: str) -> tuple[Fields, list[str]]:
    """Sort pasted text into a sheet's fields, and return them with any warnings."""
    return await asyncio.to_thread(sort_paste, text, await catalogue(visit))


async def read(visit: Visit, fields: Fields) -> PastedSheet:
    return await asyncio.to_thread(read_fields, fields, await catalogue(visit))


async def preview(visit: Visit, fields: Fields, warnings: list[str]) -> Preview:
    """Read the fields. A fault becomes one of the sheet's problems, so nothing is pasted twice."""
    sheet = await read(visit, fields)
    sheet.problems[:0] = warnings
    ready = sheet.complete
    try:
        if ready:
            await characters.check_paper(visit, sheet)
    except Refusal as refusal:
        sheet.problems.append(str(refusal))
        ready = False
    return Preview(sheet, await catalogue(visit), ready)
