"""A summary's buttons for what the aliens left, and the GM's panel behind Loot."""

from bot.cards.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Controls,
    Menu,
    Option,
    Press,
    Submission,
    as_menu,
    paged,
)
from bot.cards.sheets.gear import figures, item_name
from bot.cards.text import Line
from bot.game.fight.spoils import left_in
from bot.game.stored import Spoils
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character


class Loot(Press, frozen=True, tag="loot"):
    token: int
    taker: str = ""  # given once the panel is open
    page: int = 0


class TakeLoot(Submission, frozen=True, tag="take-loot"):
    token: int
    taker: str


class PayForSpared(Press, frozen=True, tag="pay-for-spared"):
    token: int


def spoils_buttons(spoils: Spoils) -> list[Button]:
    buttons = [Button("Loot", Loot(spoils.token))] if spoils.items else []
    if spoils.spared:
        buttons.append(Button(f"XP for {spoils.spared} spared", PayForSpared(spoils.token)))
    return buttons


def loot_panel(spoils: Spoils, party: list[Character], key: str, page: int) -> Card:
    """Return the GM's panel for handing loot to the character with id `key`, or else the first.

    Refuses if nothing is left.
    """
    taker, token = next((each for each in party if each.id == key), party[0]), spoils.token
    items = [Option(item_name(i), str(at), figures(i)) for at, i in left_in(spoils).items()]
    if not items:
        raise Refusal("All of it has been taken.")
    shown, turners = paged(items, MOST_OPTIONS, page, lambda to: Loot(token, taker.id, to))
    people = [Button(c.name, Loot(token, c.id), "main" if c is taker else "plain") for c in party]
    rows = [
        as_menu("Who takes it", people),
        Controls(Menu(f"{taker.name} takes…", TakeLoot(token, taker.id), list(shown))),
    ]
    lines: list[Line] = ["Each pick gives one weapon or piece of armor, or all of anything else."]
    return Card("Loot", lines, tone="alien", rows=rows + turners)
