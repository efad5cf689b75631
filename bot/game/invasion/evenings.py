"""A channel's invasion: rolling it, and keeping count of who has been saved."""

from msgspec.structs import replace

from bot.game.context import Context
from bot.game.stored import PastInvasions
from bot.rules.invasion.invasion import Danger, Evening, outline
from bot.rules.invasion.rolling import REMEMBERED, roll_invasion
from bot.rules.refusal import Refusal


async def here(ctx: Context) -> Evening | None:
    return await ctx.records.get(Evening, ctx.caller.channel)


async def named_on_button(ctx: Context, species: str) -> Evening:
    ctx.need_gm("run an invasion")
    evening = await here(ctx)
    if evening is None or evening.invasion.species.name != species:
        raise Refusal("That invasion has been replaced. /alien invasion shows this channel's.")
    return evening


async def roll_or_resume(ctx: Context, danger: Danger | None) -> tuple[Evening, bool]:
    """One that isn't over is never lost by asking again. Also returns whether it is new."""
    ctx.need_server()
    ctx.need_gm("run an invasion")
    evening = await here(ctx)
    if evening is None or evening.over:
        return await roll(ctx, danger or "fair", evening), True
    if danger and danger != evening.danger:
        ctx.records.put(evening := replace(evening, danger=danger))
    return evening, False


async def past(ctx: Context) -> PastInvasions:
    return await ctx.records.get(PastInvasions, PastInvasions().id) or PastInvasions()


async def roll(ctx: Context, danger: Danger, last: Evening | None) -> Evening:
    earlier = (await past(ctx)).outlines
    invasion = roll_invasion(ctx.dice.source, earlier)
    outlines = (*earlier, outline(invasion))[-REMEMBERED:]
    ctx.records.put(PastInvasions(outlines=outlines), undoable=False)
    evening = Evening(ctx.caller.channel, invasion, danger, owed=last.owed if last else 0)
    ctx.records.put(evening)
    return evening


async def being_fought(ctx: Context) -> Evening | None:
    """Return the invasion, if this channel's fight is one of its scenes."""
    evening = await here(ctx)
    return evening if evening and evening.fighting else None


async def people_owed_for(ctx: Context) -> int:
    evening = await here(ctx)
    return evening.owed if evening else 0


async def mark_paid(ctx: Context, people: int) -> None:
    if (evening := await here(ctx)) and evening.owed and people:
        ctx.records.put(replace(evening, owed=0))
