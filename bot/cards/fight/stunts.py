"""Choosing a stunt or a heckle: a skill, and then a foe."""

from msgspec.structs import replace

from bot.cards.card import Button, Card, Controls, Field, Form, Press, Submission, as_menu
from bot.cards.fight.turn_controls import Act
from bot.cards.text import Line, counted, dotted
from bot.game.fight.turns import Turn, Up
from bot.rules import limits
from bot.rules.fight.actions import (
    LONGEST_DELAY,
    TICKS_A_SUCCESS,
    Stunt,
    stunt_plan,
    stunt_skills,
    stunt_targets,
)
from bot.rules.fight.countdown import count
from bot.rules.refusal import Refusal

_AS_BUTTONS = 6  # more would make the panel taller than a phone
_EFFECT = f"Each success delays them {TICKS_A_SUCCESS} ticks, up to {LONGEST_DELAY}."


class Heckle(Press, frozen=True, tag="heckle"):
    pass


class AimStunt(Press, frozen=True, tag="aim-stunt"):
    turn: Turn
    stunt: Stunt


class AskHow(Press, frozen=True, tag="ask-how"):
    turn: Turn
    stunt: Stunt


class SayHow(Submission, frozen=True, tag="say-how"):
    turn: Turn
    stunt: Stunt


def _row(prompt: str, buttons: list[Button]) -> Controls:
    return Controls(buttons) if len(buttons) <= _AS_BUTTONS else as_menu(prompt, buttons)


def _dice(up: Up, stunt: Stunt) -> str:
    return counted(stunt_plan(up.fight, up.combatant, stunt).size, "die", "dice")


def skill_buttons(up: Up, *, heckle: bool) -> list[Button]:
    """Return a button for each skill that the combatant can still do a stunt with."""
    stunts = [Stunt(skill, heckle=heckle) for skill in stunt_skills(up.fight, up.combatant)]
    return [Button(dotted(each.skill, _dice(up, each)), AimStunt(up.turn, each)) for each in stunts]


def which_skill(up: Up) -> Card:
    """Return the card that asks what a heckle is done with."""
    lines: list[Line] = [f"Pick a skill, and then a foe. {_EFFECT}"]
    rows = [_row("With which skill?", skill_buttons(up, heckle=True))]
    note = "You are down, so it has half the dice. You get one heckle a fight."
    return Card(f"{up.combatant.name} heckles", lines, [note], "fight", rows=rows)


def which_foe(up: Up, stunt: Stunt) -> Card:
    """Return the card whose buttons do the stunt, or refuse if no foe can be delayed."""
    buttons = [
        Button(
            f"{foe.name} · count {count(up.fight, foe)}",
            Act(up.turn, replace(stunt, target=foe.number)),
            "danger",
        )
        for foe in stunt_targets(up.fight, up.combatant)
    ]
    if not buttons:
        raise Refusal("No foe can be delayed again until it has acted.")
    lines: list[Line] = [stunt.what] if stunt.what else []
    lines.append(f"{_dice(up, stunt)}. {_EFFECT}")
    rows = [_row("Whom?", buttons), Controls([Button("Say how…", AskHow(up.turn, stunt))])]
    title = f"{up.combatant.name}: {'heckle' if stunt.heckle else 'stunt'} with {stunt.skill}"
    return Card(title, lines, ["A skill works once a fight."], "fight", rows=rows)


def how_form(press: AskHow) -> Form:
    field = Field("What do you do?", press.stunt.what, limits.CONCEPT, required=True)
    return Form("Say how", SayHow(press.turn, press.stunt), [field])
