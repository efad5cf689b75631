"""Cards for the bestiary. They are all private."""

from bot.cards.card import Card, Controls, Menu, Option, Press, Submission, confirmation, paged
from bot.cards.sheets.characters import damaged_lines
from bot.cards.sheets.sheet import sheet_card
from bot.cards.text import Line, bold, user
from bot.game.sheets import roster
from bot.game.visit import Visit
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.creation import hp_dice
from bot.rules.sheets.sheet import Alien

_PAGE = 12


class AlienList(Press, frozen=True, tag="alien-list"):
    page: int


class DeleteAlien(Press, frozen=True, tag="delete-alien"):
    alien: str


class PickSpawn(Submission, frozen=True, tag="pick-spawn"):
    outlasts_undo = True


def ready_made(alien: Alien, rules: HouseRules) -> Card:
    """Return a ready-made alien's sheet, with its HP dice in place of an HP bar."""
    card = sheet_card(alien)
    card.lines[1] = [bold(f"HP {hp_dice(alien.stats, rules)}d10"), ", rolled for each copy"]
    return card


async def listing(visit: Visit, page: int) -> Card:
    visit.need_game()
    everyone = await visit.records.ordered(roster.ALIENS, visit.own_only)
    keys, rows = paged(everyone, _PAGE, page, AlienList)
    saved = await visit.records.each(roster.ALIENS, keys)
    ready = READY_MADE if keys[-1:] == everyone[-1:] else ()
    lines: list[Line] = [
        [
            bold(each.name),
            f" · {each.hp:,} HP · {'EXP' if isinstance(each, ExpAlien) else 'Alien Attack!!!'} · ",
            user(each.owner),
        ]
        for each in saved
    ]
    lines += damaged_lines(visit, keys)
    lines += [[bold("👽 Ready-made")]] if ready else []
    lines += [[bold(each.name), f" · {each.concept}"] for each in ready]
    options = [
        Option(each.name, each.id, "" if each.owner == visit.user else "Someone else's")
        for each in saved
        if isinstance(each, Alien)
    ]
    options += [Option(each.name, each.name, "Ready-made") for each in ready]
    menus = [Controls(Menu("Spawn one…", PickSpawn(), options))] if options else []
    note = "/alien spawn brings in several at once, and /alien create makes your own."
    title = f"Aliens: {len(everyone)} saved, {len(READY_MADE)} ready-made"
    return Card(title, lines, [note], tone="alien", rows=menus + rows)


def ask_to_delete(alien: Alien | ExpAlien) -> Card:
    line = "Copies that are already in a fight stay there."
    return Card(
        f"Delete {alien.name}?",
        [line],
        tone="bad",
        rows=confirmation("Delete", DeleteAlien(alien.id)),
    )
