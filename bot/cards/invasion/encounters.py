"""Cards for a tuned group of aliens and its forecast, which only whoever asked for it sees."""

from bot.cards.card import (
    Button,
    Card,
    Controls,
    Field,
    Form,
    Press,
    Reply,
    Submission,
    add_buttons,
)
from bot.cards.fight.forecast import forecast_card
from bot.cards.sheets.gear import weapon_figures
from bot.cards.sheets.invaders import portrait_of
from bot.cards.sheets.sheet import sheet_reply
from bot.cards.text import Line, bold, counted, dotted, listed, small
from bot.game.invasion.encounters import tuning_of
from bot.odds.encounters import ACTIONS_EACH, BANDS, Brief, Encounter
from bot.odds.forecast import Forecast
from bot.rules import limits
from bot.rules.fight.state import Tuning
from bot.rules.invasion.groups import Squad
from bot.rules.invasion.invasion import Danger
from bot.rules.sheets.sheet import Alien


class SpawnGroup(Press, frozen=True, tag="spawn-group"):
    outlasts_undo = True

    squad: Squad
    tuning: Tuning


class AnotherGroup(Press, frozen=True, tag="another-group"):
    outlasts_undo = True

    danger: Danger
    name: str | None
    count: int | None


class SaveGroup(Press, frozen=True, tag="save-group"):
    outlasts_undo = True

    group: SpawnGroup


class NameGroup(Submission, frozen=True, tag="name-group"):
    outlasts_undo = True

    group: SpawnGroup


def _squad_lines(squad: Squad) -> list[Line]:
    alien = squad.alien
    hide = f"hide {alien.hide}" if alien.hide else ""
    figures = dotted(f"{alien.max_hp:,} HP", hide, *(each.name for each in alien.conditions))
    attacks = [small(f"{each.name}: {weapon_figures(each)}") for each in alien.attacks]
    return [[bold(f"{squad.count} × {alien.name}"), f" · {figures}"], *attacks]


def _asked_for(brief: Brief) -> str:
    """Return the brief's goal in words, as in "the party wins 80% or more and…"."""
    band = BANDS[brief.danger]
    wins = (
        f"{band.wins[0]:.0%} or more"
        if band.wins[1] == 1
        else "{:.0%} to {:.0%}".format(*band.wins)
    )
    loses = ", loses a tenth to a third of its HP," if brief.danger == "easy" else ""
    most = ACTIONS_EACH * len(brief.party)
    return f"the party wins {wins}{loses} and it takes at most {most} actions"


def odds_card(brief: Brief, encounter: Encounter) -> Card:
    trial = encounter.trial
    lines = [line for squad in encounter.squads for line in _squad_lines(squad)]
    actions = counted(round(trial.actions), "action")
    lines.append(f"The party loses {trial.loses:.0%} of its HP, in about {actions}.")
    title = f"{brief.danger.capitalize()}: the party wins {trial.wins:.0%}"
    if not encounter.fits:
        title = f"Not quite {brief.danger}: the party wins {trial.wins:.0%}"
        lines.append(f"This is the nearest that I got to a fight in which {_asked_for(brief)}.")
    against = listed([each.name for each in brief.party], 8)
    note = f"From {trial.fights} fights against {against}, with only attacks and reloads."
    return Card(title, lines, [note], "alien")


def encounter_card(brief: Brief, encounter: Encounter, name: str | None) -> Card:
    card, (squad,) = odds_card(brief, encounter), encounter.squads
    card.portrait = portrait_of(squad.alien)
    card.lines[:0] = [squad.alien.concept] if squad.alien.concept else []
    card.notes.append("Aliens that are in the fight already aren't counted.")
    group = SpawnGroup(squad, tuning_of(brief, encounter.squads))
    buttons = [
        Button("Spawn", group, "danger"),
        Button("Another", AnotherGroup(brief.danger, name, brief.count)),
        Button("Save", SaveGroup(group)),
    ]
    card.rows = [Controls(buttons)]
    return card


def name_form(group: SpawnGroup) -> Form:
    field = Field("That name is taken. Give another", "", limits.NAME, required=True)
    return Form("Save this group", NameGroup(group), [field])


def saved(alien: Alien, group: SpawnGroup) -> Reply:
    reply = sheet_reply(alien)
    add_buttons(reply.cards[0], [Button(f"Spawn {group.squad.count}", group, "danger")])
    return reply


def odds_out_of_date() -> Card:
    line = (
        "The group or the party has changed since it was tuned. /init forecast has the real odds."
    )
    return Card("Those odds no longer hold", [line], tone="bad")


def regrouped(brief: Brief) -> Card:
    return Card(
        "The aliens regroup", [f"They now suit {listed([e.name for e in brief.party], 8)}."]
    )


def real_odds(forecast: Forecast) -> Card:
    """Return the forecast's card for a group that was changed after it was tuned."""
    card = forecast_card(forecast)
    card.lines.insert(0, "The aliens were changed after they were tuned, so they stay as they are.")
    return card


def odds_unknown(why: str) -> Card:
    return Card("The odds are unknown", [why, "The aliens stay as they are."], tone="bad")
