"""Gear: how an item reads, and the cards for /gear."""

from collections.abc import Sequence

from bot.cards.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Controls,
    Field,
    Form,
    Menu,
    Option,
    Press,
    Reply,
    Submission,
    as_menu,
    public,
)
from bot.cards.text import Line, bold, dotted, listed, pieces
from bot.game.sheets.gear import Asked, CountedAs, Issued, mark_of
from bot.rules import limits
from bot.rules.fight.conditions import word_for
from bot.rules.reading.ammo import ammo_of
from bot.rules.reading.gear import GearList
from bot.rules.reading.gear_names import Catalogue
from bot.rules.sheets.gear import LOCATIONS, Item, Weapon, is_oddment
from bot.rules.sheets.sheet import Sheet, max_load


class Approve(Press, frozen=True, tag="approve"):
    character: str
    token: int
    all: bool


class ApproveSome(Submission, frozen=True, tag="approve-some"):
    character: str
    token: int


class TreatAs(Press, frozen=True, tag="treat-as"):
    sheet: str
    token: int  # of the request, or 0 for gear that has been given
    mark: int
    model: str = ""  # with none, a form asks for it


class TreatAsTyped(Submission, frozen=True, tag="treat-as-typed"):
    sheet: str
    token: int
    mark: int


def item_name(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.name} ×{item.count:,}"


def counts_as(item: Item | None) -> str:
    return f" as {item.counts_as}" if item and item.counts_as else ""


def weapon_figures(weapon: Weapon) -> str:
    burst = f"burst {weapon.burst}" if weapon.burst > 1 else ""
    kind = "" if weapon.ammo else weapon.kind
    return ", ".join(filter(None, [weapon.damage, kind, burst, word_for(weapon.effect or "")]))


def covering(places: Sequence[str]) -> str:
    """Return hit locations in short, as in "torso, arms" or "everything"."""
    if len(set(places)) == len(LOCATIONS):
        return "everything"
    text = ", ".join(places)
    return text.replace("left arm, right arm", "arms").replace("left leg, right leg", "legs")


def figures(item: Item) -> str:
    """Return an item's damage and ammo, its armor or what it heals, and its weight."""
    weight = f"{item.kg * item.count:g} kg" if item.kg else ""
    if item.weapon:
        left = f"{item.loaded}/" if item.fired else ""
        ammo = f"{left}{item.weapon.ammo} ammo" if item.weapon.ammo else ""
        return dotted(weapon_figures(item.weapon), ammo, weight)
    if item.armor:
        clumsy = "REF +1 difficulty" if item.armor.clumsy else ""
        return dotted(f"AV {item.av} on {covering(item.armor.covers)}", clumsy, weight)
    return dotted(f"heals {item.heals}" if item.heals else "", weight)


def item_line(item: Item) -> Line:
    return [
        bold(item_name(item)),
        counts_as(item) + (f" · {figures(item)}" if figures(item) else ""),
    ]


def wish_lines(items: Sequence[Item], catalogue: Sequence[Item]) -> list[Line]:
    """Return a line for each item, marking any oddment as doing nothing."""
    return [
        [*pieces(item_line(item)), " · does nothing" if is_oddment(item, catalogue) else ""]
        for item in items
    ]


def _treat_menu(
    sheet: Sheet, token: int, items: Sequence[Item], catalogue: Sequence[Item]
) -> list[Controls]:
    """Return the Treat as… menu: what each oddment is likeliest to be, then a form for each."""
    known, oddments = Catalogue(catalogue), [item for item in items if is_oddment(item, catalogue)]
    # Ammo such as "AK-47 ammo" follows its gun.
    followers = {ammo.name for item in oddments for ammo in ammo_of(item, oddments)}
    oddments = list({i.name: i for i in oddments if i.name not in followers}.values())
    likely = [
        Button(
            f"{item.name[:35]} as {model.name}", TreatAs(sheet.id, token, mark_of(item), model.name)
        )
        for item in oddments
        for model in known.offers(item.name)[:2]
    ]
    typed = [Button(f"{i.name} as…", TreatAs(sheet.id, token, mark_of(i))) for i in oddments]
    buttons = likely[: MOST_OPTIONS - len(typed)] + typed
    return [as_menu("Treat as…", buttons)] if buttons else []


def treat_form(oddment: Item, press: TreatAs) -> Form:
    field = Field("Which weapon or armor? Such as: club", "", limits.NAME, required=True)
    submit = TreatAsTyped(press.sheet, press.token, press.mark)
    return Form(f"Treat {oddment.name[:17]} as…", submit, [field])


def treated(result: CountedAs) -> Card:
    thing = result.items[0]
    title = f"{result.sheet.name}'s {thing.name} counts as {thing.counts_as}"
    return Card(title, list(map(item_line, result.items)), [load(result.sheet)], "good")


def load(sheet: Sheet) -> str:
    return f"Load {sheet.load:g} of {max_load(sheet.stats)} kg"


def _names(items: Sequence[Item]) -> str:
    return listed([item_name(item) for item in items], 3)


def read_as_lines(renamed: dict[str, str]) -> list[Line]:
    """Return a line for each entry that lost words on its way to being an item."""
    return [f"Read “{entry}” as {name}" for entry, name in renamed.items()]


def _reading_lines(typed: GearList | None) -> list[Line]:
    """Return the lines that account for whatever was typed and is in no item's name."""
    lines = read_as_lines(typed.renamed) if typed else []
    if typed and typed.remarks:
        said = listed([f"“{remark[:40]}”" for remark in typed.remarks], 5)
        lines.append(f"Taken as a remark: {said}. If that is gear, put it in quotes.")
    return lines


def requested(asked: Asked) -> Card:
    character, request = asked.character, asked.request
    total = asked.load
    most = max_load(character.stats)
    weight = f"Load would be {total:g} of {most} kg" + (
        ", which is too much" if total > most else ""
    )
    buttons = [
        Button("Approve all", Approve(character.id, request.token, all=True), "yes"),
        Button("Refuse", Approve(character.id, request.token, all=False), "danger"),
    ]
    rows = [Controls(buttons)]
    if len(request.items) > 1:
        options = [Option(item_name(item), str(at)) for at, item in enumerate(request.items)]
        press = ApproveSome(character.id, request.token)
        rows.append(Controls(Menu("Approve only…", press, options, several=True)))
    rows += _treat_menu(character, request.token, request.items, asked.catalogue)
    lines = wish_lines(asked.arriving, asked.catalogue) + _reading_lines(asked.typed)
    joined = " This includes the earlier request." if asked.joined else ""
    note = f"{weight}. A GM decides.{joined}"
    return Card(f"{character.name} would like {_names(request.items)}", lines, [note], rows=rows)


def issued(result: Issued) -> Card:
    name = result.sheet.name
    lines = wish_lines(result.given, result.catalogue) + _reading_lines(result.typed)
    if result.refused:
        lines.append(f"Refused: {listed([item_name(item) for item in result.refused], 10)}")
    on = [item for item in result.given if item.worn]
    worn = f"now wearing {_names(on)}" if on else ""
    spares = [*result.taken_off, *(i for i in result.given if i.armor and not i.worn)]
    spare = f"carrying {_names(spares)} as a spare" if spares else ""
    if not result.given:
        return Card(f"{name} gets nothing", lines, tone="bad")
    rows = _treat_menu(result.sheet, 0, result.given, result.catalogue) if result.treatable else []
    note = dotted(load(result.sheet), worn, spare)
    return Card(f"{name} gets {_names(result.given)}", lines, [note], tone="good", rows=rows)


def dropped(sheet: Sheet, item: Item, count: int) -> Card:
    return Card(f"{sheet.name} drops {item_name(item.times(count))}", [], [load(sheet)])


def dressed(sheet: Sheet, item: Item, *, worn: bool) -> Card:
    penalty = "REF rolls are at +1 difficulty" if sheet.penalty("REF") else "No REF penalty"
    title = f"{sheet.name} {'puts on' if worn else 'takes off'} {item.name}"
    return Card(title, [figures(item)], [penalty])


def defined(item: Item) -> Card:
    note = "Ask for it by name with /gear request. Those already handed out stay as they were."
    return Card(
        f"{item.name} is in the catalogue", [figures(item) or "Weighs nothing"], [note], "good"
    )


def undefined(item: Item) -> Card:
    return Card(f"{item.name} is out of the catalogue", [], ["Those already handed out stay."])


def request_reply(result: Asked | Issued) -> Reply:
    """Return the reply to a gear request, whether it waits for a GM or was granted at once."""
    return public(requested(result) if isinstance(result, Asked) else issued(result))
