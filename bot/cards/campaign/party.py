"""Cards for what is done to a whole party: rests and awards, and who was left out."""

from itertools import groupby

from msgspec import Struct

from bot.cards.card import (
    Button,
    Card,
    Controls,
    Field,
    Form,
    Press,
    Submission,
    add_buttons,
    as_menu,
)
from bot.cards.dice.faces import faces_text
from bot.cards.fight.entrances import elsewhere_lines, leave_button
from bot.cards.sheets.sheet import OpenAdvance
from bot.cards.text import Line, bold, counted, dotted, listed, small
from bot.game.campaign.party import AWAY, FIGHTING, Party, Undecided
from bot.rules import limits
from bot.rules.campaign.experience import xp_text
from bot.rules.campaign.healing import Care, Recovery
from bot.rules.sheets.sheet import Character

UNTIL_WELL = 0  # in place of a rest's days


class Rest(Struct, frozen=True, tag="rest"):
    days: int
    care: Care


class Award(Struct, frozen=True, tag="award"):
    tenths: int
    reason: str


class Propose(Struct, frozen=True, tag="propose"):
    saved: int
    line: str = ""


PartyChange = Rest | Award | Propose


class Include(Press, frozen=True, tag="include"):
    """A press that applies a rest, an award or a wrap-up to these characters."""

    once = True

    change: PartyChange
    characters: list[str]
    joins: int = 0  # the wrap-up that they are added to


class SpendXp(Press, frozen=True, tag="spend-xp"):
    event: int


class PickRest(Press, frozen=True, tag="pick-rest"):
    ending: int
    days: int
    care: Care


class AskSaved(Press, frozen=True, tag="ask-saved"):
    ending: int


class ProposeWrapUp(Submission, frozen=True, tag="propose-wrap-up"):
    ending: int


_CARE: dict[Care, str] = {
    "inactive": "with feet up",
    "hospital": "in hospital",
    "active": "on the go",
}


def after_a_fight(ending: int) -> list[Controls]:
    """Return a summary's rest and wrap-up controls. `ending` is the event that ended the fight."""
    rests = [
        Button(f"{counted(days, 'day')} {how}", PickRest(ending, days, care))
        for care, how in _CARE.items()
        for days in (1, 3, 7, 30)
    ]
    rests.insert(0, Button("Until everyone is well", PickRest(ending, UNTIL_WELL, "hospital")))
    return [
        as_menu("GM: rest the party…", rests),
        Controls([Button("Wrap up the session", AskSaved(ending))]),
    ]


def saved_form(ending: int, known: int) -> Form:
    """Return the form that asks how many people were saved, filled in with `known`."""
    field = Field("How many people were saved from doom?", str(known), 9, required=True)
    return Form("Wrap up the session", ProposeWrapUp(ending), [field])


def _recovery(recovery: Recovery) -> list[Line]:
    before, after = recovery.before, recovery.after
    state = (
        "as good as new"
        if after.hp == after.max_hp
        else "in intensive care"
        if after.intensive_care
        else ""
    )
    state = dotted(
        state, *(f"no longer {each.rule.name}" for each in before.conditions if not each.lasting)
    )
    lines: list[Line] = [
        [
            bold(after.name),
            f" {before.hp:,} → {after.hp:,}/{after.max_hp:,}",
            f", {state}" if state else "",
        ]
    ]
    for rate, stretch in groupby(recovery.days, key=lambda day: day[0]):
        days = [faces for _, faces in stretch]
        rolled = (
            "1 a day" if rate == "active" else faces_text([f for day in days for f in day], " ")
        )
        lines.append(small(f"{counted(len(days), 'day')}, {rate}: {rolled}"))
    return lines


def rested(recoveries: list[Recovery], days: int, care: Care) -> Card:
    lines = [line for recovery in recoveries for line in _recovery(recovery)]
    if days == UNTIL_WELL:
        days = max(len(each.days) for each in recoveries)
    return Card(f"{counted(days, 'day')} {_CARE[care]}", lines, tone="good")


def spend_xp(event: int) -> Controls:
    return Controls([Button("Spend my XP", SpendXp(event))])


def awarded(tenths: int, characters: list[Character], reason: str, event: int) -> Card:
    lines: list[Line] = [reason] if reason else []
    lines += [[bold(each.name), f" now has {xp_text(each.xp_tenths)} XP"] for each in characters]
    title = f"{xp_text(tenths)} XP awarded" if tenths > 0 else f"{xp_text(-tenths)} XP taken back"
    return Card(title, lines, [], tone="good", rows=[spend_xp(event)])


def note_left_out(card: Card, party: Party, change: PartyChange, joins: int = 0) -> Card:
    """Add to the card who was left out and why, with buttons to include them, and return it.

    `joins` is the wrap-up that they would be added to, or 0.
    """
    for why, whom in party.left_out.items():
        card.notes.append(f"Left out, as {why}: {listed([each.name for each in whom], 8)}")
    keys = [each.id for why in (FIGHTING, AWAY) for each in party.left_out.get(why, ())]
    if 0 < len(keys) <= limits.PARTY - (len(party.members) if joins else 0):
        add_buttons(card, [Button("Add them", Include(change, keys, joins))])
    elif keys:
        card.notes.append("To include some of them, name them in target.")
    if party.fighting:
        card.notes += elsewhere_lines(party.fighting)
        add_buttons(card, [leave_button(party.fighting)])
    return card


def nobody_free() -> Card:
    return Card("Nobody here is free", ["Nothing was changed."])


def which_party(undecided: Undecided, change: PartyChange) -> Card:
    """Return the card that asks which channel's characters the change is for."""
    everyone = [each for group in undecided.groups for each in group]
    choices = {listed([each.name for each in g], 3): g for g in undecided.groups[:4]}
    buttons = [
        Button(label, Include(change, [each.id for each in group]))
        for label, group in (choices | {"Everyone": everyone}).items()
        if len(group) <= limits.PARTY
    ]
    line = "Nobody plays in this channel, and the characters play in different ones."
    note = "Or name them in target, with commas."
    return Card("Who is that for?", [line], [note], rows=[Controls(buttons)] if buttons else [])


def whose_xp(characters: list[Character]) -> Card:
    buttons = [Button(each.name, OpenAdvance(each.id)) for each in characters]
    return Card("Whose XP?", rows=[Controls(buttons)])
