"""Making, changing and deleting sheets."""

from bot.cards.sheets.aliens import AlienList
from bot.cards.sheets.characters import CharacterList
from bot.cards.sheets.sheet import SheetPage
from bot.cards.trouble import DeleteDamaged
from tests.bench.table import fields_in
from tests.commands.game import PAPER


async def characters(table):
    slash, use = table.slash, table.use
    await use(await slash("char create", name="New"), "Surprise")
    await use(await slash("char delete", name="New"), "DeleteCharacter")
    draft = await use(await use(await slash("char create", name="New"), "Assign"), "RollRest")
    await use(draft, "Invent")
    made = await use(await use(await use(draft, "Step"), "Spend"), "Finish")
    await use(await use(made, "StarterKit"), "Approve")
    await use(await slash("gear request", items="club, rope"), "ApproveSome")
    await slash("gear give", item="sword")
    await slash("gear drop", item="sword")
    async with table.undone():
        await slash("gear hand", item="kevlar vest", to="Extra 1")
    await slash("gear remove", item="kevlar vest")
    await slash("gear wear", item="kevlar vest")
    await slash("gear define", name="Anvil", kg=9)
    await slash("gm set", target="New", stats="STR 5", item="pistol", loaded=1)
    await slash("gear reload")
    await use(await slash("gm xp", amount=20, target="New"), "SpendXp")
    await slash("gm hp", target="New", change="-3")
    await slash("gm status", target="New", status="awake")
    await slash("gm rest", days=3, target="New")
    proposal = await use(await slash("gm wrap-up", target="New"), "WrapUpWho")
    await use(await use(proposal, "WrapUpWhy"), "ConfirmWrapUp")
    sheet = await slash("sheet", name="New")
    await use(sheet, SheetPage(fields_in(sheet.control("Advance")["custom_id"])[1], 0))
    await use(sheet, "RollFromSheet")
    panel = await use(await use(await use(sheet, "OpenAdvance"), "RaiseSkill"), "+1 to a stat")
    form = await use(panel, "InventSkill")
    panel = await use(await use(form, "RaiseSkill", "Guns"), "RaiseSkill")
    await use(panel, "+1d10 HP")
    await slash("char advance", skill="Law")
    await use(await slash("char edit"), "EditCharacter", "New", "A concept", "", "Notes")
    await slash("char export")
    await use(await slash("char list"), CharacterList(None, 99))
    await use(await slash("char delete", name="New"), "DeleteCharacter")
    await slash("char use", name="Sarge")


async def pasting(table):
    slash, use = table.slash, table.use
    await use(await slash("char paste"), "Paste", f"Name: New\n{PAPER}\nGear: pistol")
    asked = await table.asking.use(
        await slash("char paste"), "Paste", f"Name: New\n{PAPER}\nGear: Pistol (2)"
    )
    preview = await use(asked, "PreviewPaste")
    await use(await use(preview, "EditPaste"), "PasteFields", "New", PAPER, "", "pistol", "")
    await use(preview, "ConfirmPaste")
    asked = await use(await slash("gear request", items="AK-47, yo-yo"), "TreatAs")
    await use(await use(asked, "TreatAs"), "TreatAsTyped", "club")
    await use(await slash("char delete", name="New"), "DeleteCharacter")


async def aliens(table):
    slash, use = table.slash, table.use
    await slash("alien create", name="Zog")
    await slash("alien edit", name="Zog", armor=3)
    await slash("alien show", name="Zog")
    await use(await slash("alien list"), AlienList(9))
    await use(await use(await slash("alien table", name="Sarge"), "SaveAlien"), "NameAlien", "Exp")
    await slash("alien attack", name="Exp")
    for name in ("Zog", "Exp"):
        await use(await slash("alien delete", name=name), "DeleteAlien")


async def damaged(table):
    key = f"damaged{len(table.times['DeleteDamaged'])}"  # new, so that the bot hasn't cached it
    table.write("INSERT INTO records VALUES (?1, 'character', ?2, ?2, ?2, '1', 1, '{}')", key)
    await table.use(await table.untimed.slash("help"), DeleteDamaged("character", key))
