"""A sheet's card, with its menus for rolling."""

from bot.cards.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Controls,
    Menu,
    Option,
    Press,
    Reply,
    Submission,
    paged,
)
from bot.cards.fight.conditions import as_held
from bot.cards.fight.hits import plight
from bot.cards.sheets.gear import counts_as, covering, item_name, load, weapon_figures
from bot.cards.sheets.invaders import portrait_of
from bot.cards.sheets.skill_menus import marked, new_skill_notes
from bot.cards.text import (
    Line,
    Piece,
    Tone,
    bold,
    capital,
    counted,
    dotted,
    grid,
    listed,
    pieces,
    user,
)
from bot.rules.campaign.experience import SKILL_POINT_COST, kill_value, pending, xp_text
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import LOCATIONS, Weapon, spare_name
from bot.rules.sheets.sheet import Alien, Character, Sheet, Stats, throw_range
from bot.rules.sheets.skills import BOOK_SKILLS, STATS, usual_stat

ANOTHER = "…"


class RollFromSheet(Submission, frozen=True, tag="roll-from-sheet"):
    outlasts_undo = True

    sheet: str


def _options(sheet: Sheet) -> tuple[list[Option], list[Option]]:
    """Return the Roll menu's options (best skills and stats), and options for all other skills."""

    def option(name: str, dice: int) -> Option:
        return Option(name, name, counted(dice, "die", "dice"))

    trained = sorted(sheet.skills, key=lambda skill: (-sheet.skills[skill], skill))
    best = trained[: MOST_OPTIONS - len(STATS) - 1]
    rest = sorted({*trained, *BOOK_SKILLS}.difference(best))
    first, others = (
        [option(s, sheet.pool(usual_stat(s), s)) for s in each] for each in (best, rest)
    )
    return first + [option(stat, sheet.stats[stat]) for stat in STATS], others


def roll_menu(sheet: Sheet) -> Controls:
    options = [*_options(sheet)[0], Option("Another skill…", ANOTHER)]
    return Controls(Menu("Roll…", RollFromSheet(sheet.id), options))


def other_skills(sheet: Sheet) -> Card:
    options = _options(sheet)[1]
    runs = [options[at : at + MOST_OPTIONS] for at in range(0, len(options), MOST_OPTIONS)]
    menus = [
        Menu(f"{run[0].label} to {run[-1].label}", RollFromSheet(sheet.id), run) for run in runs
    ]
    note = "An untrained skill rolls its stat alone."
    return Card(f"Roll for {sheet.name}", [], [note], rows=list(map(Controls, menus)))


_BAR = 8
_KINDS = {"aliens": "An Alien Attack!!! alien", "party": "An ally", "neutral": "A neutral"}
_PAGE_CHARACTERS = 1_600  # half of what fits, in case every one of them needs escaping


class SheetPage(Press, frozen=True, tag="sheet-page"):
    sheet: str
    page: int


class OpenAdvance(Press, frozen=True, tag="open-advance"):
    character: str


class StarterKit(Press, frozen=True, tag="starter-kit"):
    character: str


def hp_bar(sheet: Sheet) -> Line:
    full = -(-sheet.hp * _BAR // sheet.max_hp)
    colour = {"unhurt": "🟩", "hurt": "🟨"}.get(sheet.health, "🟥")
    state = plight(sheet)
    if isinstance(sheet, Character) and sheet.intensive_care:
        state = dotted(state, "in intensive care")
    bar = colour * full + "⬛" * (_BAR - full)
    return [f"{bar} ", bold(f"{sheet.hp:,}/{sheet.max_hp:,} HP"), f" · {state}" if state else ""]


def stats_grid(stats: Stats) -> Line:
    return grid([STATS, [f"{stats[stat]:^3}" for stat in STATS]])


def _skills(sheet: Sheet) -> list[Line]:
    lines: list[Line] = []
    for skill, level in sorted(sheet.skills.items(), key=lambda pair: (-pair[1], pair[0])):
        stat = usual_stat(skill)
        pool = counted(sheet.pool(stat, skill), "die", "dice")
        lines.append(f"{marked(skill)} {level} + {stat} = {pool}")
    return lines


def _weapon(sheet: Sheet, weapon: Weapon) -> Line:
    item, spares = inventory.carried(sheet, weapon), inventory.spares(sheet, weapon)
    ammo = f"{item.loaded}/{weapon.ammo}" if item and weapon.ammo else ""
    ammo += f" + {counted(spares.count, 'mag')}" if spares else ""
    name = item_name(item) if item else weapon.name
    return [bold(name), f"{counts_as(item)} · {dotted(weapon_figures(weapon), ammo)}"]


def _armor(sheet: Sheet) -> list[Line]:
    worn = [item for item in sheet.gear if item.worn and item.armor]
    by_place: dict[str, list[str]] = {}
    for place in LOCATIONS:
        layers = [
            f"{i.name}{counts_as(i)} {i.av}" for i in worn if i.armor and place in i.armor.covers
        ]
        if layers:
            by_place.setdefault(listed(layers, 3), []).append(place)
    lines: list[Line] = [f"{covering(at).capitalize()}: {what}" for what, at in by_place.items()]
    if isinstance(sheet, Alien) and sheet.hide:
        lines.append(f"Everywhere: hide {sheet.hide}")
    if sheet.penalty("REF"):
        lines.append("REF rolls at +1 difficulty")
    return lines


def _oddments(sheet: Sheet) -> list[Line]:
    shown = {spare_name(weapon) for weapon in sheet.weapons}
    names = [
        dotted(item_name(item) + counts_as(item), f"AV {item.av}" if item.armor else "")
        for item in sheet.gear
        if not (item.weapon or item.worn or item.name in shown)
    ]
    return [", ".join(names[at : at + 10]) for at in range(0, len(names), 10)]


def _pages(sheet: Sheet) -> list[list[Line]]:
    """Split a sheet's sections into pages, repeating the heading of a section that is split."""
    weapons = sheet.weapons
    armed_alien = isinstance(sheet, Alien) and len(weapons) > 1
    sections: dict[str, list[Line]] = {
        "✨ Conditions": [[bold(capital(c.name)), f" · {as_held(c)}"] for c in sheet.conditions],
        "🎓 Skills": _skills(sheet),
        "⚔️ Weapons": [_weapon(sheet, w) for w in (weapons[:-1] if armed_alien else weapons)],
        "🛡️ Armor": _armor(sheet),
        "🎒 Carrying": _oddments(sheet),
        "📝 Notes": [line for line in sheet.notes.splitlines() if line.strip()],
    }
    pages: list[list[Line]] = [[]]
    size = 0
    for heading, lines in sections.items():
        for at, line in enumerate(lines):
            needs = sum(len(p if isinstance(p, str) else p.text) for p in pieces(line))
            if size + needs > _PAGE_CHARACTERS and pages[-1]:
                pages.append([])
                size = 0
            if at == 0 or not pages[-1]:
                pages[-1] += ["", [bold(heading)]] if pages[-1] else [[bold(heading)]]
            pages[-1].append(line)
            size += needs
    return pages


def sheet_card(sheet: Sheet, page: int = 0) -> Card:
    if sheet.only_hp:
        return Card(sheet.name, [hp_bar(sheet)], ["A name in the fight, with only HP."], "alien")
    (lines,), rows = paged(_pages(sheet), 1, page, lambda to: SheetPage(sheet.id, to))
    head: list[Line] = [sheet.concept] if sheet.concept else []
    head += hp_bar(sheet), stats_grid(sheet.stats)
    notes: list[Line] = [dotted(load(sheet), f"throws {throw_range(sheet.stats)} m")]
    if isinstance(sheet, Character):
        waiting = f"{xp_text(pending(sheet))} pending" if pending(sheet) else ""
        points = counted(sheet.skill_points, "skill point") if sheet.skill_points else ""
        notes.append(dotted(f"{xp_text(sheet.xp_tenths)} XP", waiting, points))
        notes += new_skill_notes(sheet.skills)
        notes.append(["Played by ", user(sheet.owner), f" · {sheet.origin}"])
        rows += _next_steps(sheet)
        rows.append(roll_menu(sheet))
    else:
        immune = [f"immune to {each}" for each in sheet.immune] if isinstance(sheet, Alien) else []
        notes.append(dotted(f"Worth {xp_text(kill_value(sheet))} XP", *immune))
        whose: list[Piece] = ["Made by ", user(sheet.owner), ". "] if sheet.owner else []
        what = (
            "Bring it in with /alien spawn." if type(sheet) is Alien else "This copy is in a fight."
        )
        notes.append(
            [*whose, f"{_KINDS[sheet.side if isinstance(sheet, Alien) else 'aliens']}. {what}"]
        )
    tone: Tone = "alien" if isinstance(sheet, Alien) else "fight"
    return Card(
        sheet.name,
        head + lines,
        notes,
        tone=tone,
        rows=rows,
        portrait=portrait_of(sheet),
    )


def _next_steps(character: Character) -> list[Controls]:
    """Return a row with whichever of Advance and the starter kit apply, or no rows."""
    buttons = []
    if character.skill_points or character.xp_tenths >= SKILL_POINT_COST:
        buttons.append(Button("Advance", OpenAdvance(character.id)))
    if not character.gear:
        buttons.append(Button("Ask for a starter kit", StarterKit(character.id)))
    return [Controls(buttons)] if buttons else []


def sheet_reply(sheet: Sheet, *, secret: bool = False) -> Reply:
    return about(sheet, sheet_card(sheet), secret=secret)


def edited(sheet: Sheet, how: str = "edited") -> Reply:
    """Return an edited sheet with `how` in its title, which is all that the log and /undo show."""
    card = sheet_card(sheet)
    card.title = f"{sheet.name}, {how}"
    return about(sheet, card)


def about(sheet: Sheet, card: Card, *, secret: bool = False) -> Reply:
    """Return a card about a sheet as a reply, always private if the sheet is secret."""
    return Reply([card], private=secret or sheet.secret)
