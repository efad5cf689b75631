"""An invasion: the GM's private plan, and each scene as the table sees it."""

from bot.cards.card import (
    Button,
    Cancel,
    Card,
    Controls,
    Ping,
    Press,
    Reply,
    add_buttons,
    confirmation,
    mentions,
    private,
    public,
)
from bot.cards.dice.checks import called
from bot.cards.fight.entrances import entrances
from bot.cards.invasion.encounters import odds_card
from bot.cards.sheets.invaders import invader_png
from bot.cards.text import Line, bold, capital, small
from bot.game.dice.checks import Check
from bot.game.invasion.evenings import OpenedScene
from bot.game.journal.replay import Done
from bot.odds.encounters import Brief
from bot.rules.invasion.invasion import BOSS, CHECK, SKIRMISH, Evening

_SCENES = {CHECK: "a check", SKIRMISH: "a skirmish", BOSS: "the boss"}


class StartScene(Press, frozen=True, tag="start-scene"):
    outlasts_undo = True

    species: str
    scene: int


class AnotherInvasion(Press, frozen=True, tag="another-invasion"):
    outlasts_undo = True

    species: str
    sure: bool = False  # even if it is under way


class RevealWeakness(Press, frozen=True, tag="reveal-weakness"):
    outlasts_undo = True

    species: str


class EndScene(Press, frozen=True, tag="end-scene"):
    saved: bool


def plan_card(evening: Evening, *, new: bool) -> Card:
    invasion, name = evening.invasion, evening.invasion.species.name
    weakness, known = invasion.weakness, " (the party knows)" * evening.revealed
    lines: list[Line] = [
        f"{capital(invasion.species.look)}.",
        [bold("Motive"), f" {invasion.motive}"],
        [
            bold("Place"),
            f" {invasion.place}, with {invasion.at_stake:,} {invasion.people} at stake.",
        ],
        [bold("Weakness"), f" {weakness.what}{known}. {weakness.clue}"],
    ]
    about = {
        CHECK: f"{invasion.check.skill}, to learn the weakness",
        SKIRMISH: f"some of the {name}",
        BOSS: f"the {invasion.boss.title}",
    }
    for scene, what in _SCENES.items():
        lines.append(
            small(f"{'✔' if scene <= evening.scene else scene} {capital(what)}: {about[scene]}")
        )
    notes: list[Line] = [
        f"The boss fight is {evening.danger}, and the skirmish a warm-up. Each is tuned to the "
        "party when you start it, and the table sees nothing until then."
    ]
    notes += (
        [] if new else ["This channel has this one already. Another rolls a new one in its place."]
    )
    left = [scene for scene in _SCENES if scene > evening.scene]
    starts = [
        Button(f"Scene {n}", StartScene(name, n), "main" if n == left[0] else "plain") for n in left
    ]
    others = [Button("Another", AnotherInvasion(name))]
    others += (
        [Button("Reveal the weakness", RevealWeakness(name))]
        if evening.scene and not evening.revealed
        else []
    )
    rows = [Controls(buttons) for buttons in (starts, others) if buttons]
    return Card(
        f"The {name} invasion", lines, notes, tone="alien", rows=rows, portrait=invader_png(name)
    )


def ask_to_replace(evening: Evening) -> Card:
    name = evening.invasion.species.name
    rows = confirmation("Replace it", AnotherInvasion(name, sure=True))
    return Card(f"Replace the {name} invasion?", ["It is under way."], tone="bad", rows=rows)


def _next_scene(evening: Evening) -> list[Button]:
    press = StartScene(evening.invasion.species.name, evening.scene + 1)
    return [Button("GM: next scene", press)] if evening.scene < BOSS else []


def check_scene(evening: Evening, check: Check, by: str) -> Reply:
    """Return the first scene, followed by its check, which the user `by` called.

    The check is a message of its own, because each roll draws that message again.
    """
    invasion = evening.invasion
    card = Card(f"Scene 1 · {invasion.place}", [invasion.check.text], tone="alien")
    add_buttons(card, _next_scene(evening))
    rolling = called(check, by)
    return Reply([card], then=rolling, done=rolling.done)


def fight_scene(started: OpenedScene, brief: Brief) -> Reply:
    """Return the public opening of the skirmish or boss scene, followed by its private odds."""
    evening, invasion = started.evening, started.evening.invasion
    arrival = entrances(started.entrances).cards[0]
    if evening.scene == SKIRMISH:
        title, text = f"Scene 2 · The {invasion.species.name}", invasion.skirmish.text
        lines: list[Line] = [text, small(f"{capital(invasion.species.look)}.")]
    else:
        title, lines = f"Scene 3 · The {invasion.boss.title}", [invasion.boss.text]
    notes = [arrival.title, *arrival.notes]
    reply = public(
        Card(title, lines, notes, "alien", portrait=arrival.portrait), Done(tracker=True)
    )
    if players := mentions(started.to_join):
        lines.append(["Tap Join:", *players])
        reply.ping = Ping(started.to_join, "A fight is brewing. Tap Join.")
    forecast = odds_card(brief, started.encounter)
    if evening.scene == BOSS:
        forecast.notes.append("The weakness isn't counted, so using it is the party's edge.")
        if not evening.revealed:
            add_buttons(
                forecast, [Button("Reveal the weakness", RevealWeakness(invasion.species.name))]
            )
    reply.then = private(forecast)
    return reply


def weakness_card(evening: Evening) -> Card:
    weakness = evening.invasion.weakness
    note = f"Against their leader, “{weakness.action}” will be a button on your turn."
    return Card(f"Their weakness: {weakness.what}", [weakness.clue], [note], "alien")


def ask_whether_saved(evening: Evening) -> Card:
    line = f"No side has won. {evening.stake:,} {evening.invasion.people} hang on this scene."
    buttons = [
        Button("They were saved", EndScene(saved=True), "yes"),
        Button("They were lost", EndScene(saved=False), "danger"),
        Button("Cancel", Cancel()),
    ]
    return Card("Were the people saved?", [line], rows=[Controls(buttons)])


def add_score(summary: Card, evening: Evening) -> None:
    """Add the number of people saved, and any next scene's button, to a fight's summary."""
    invasion = evening.invasion
    if evening.saved or evening.lost:
        so_far = "" if evening.over else " so far"
        score = f"{evening.saved:,} of {invasion.at_stake:,} {invasion.people} saved{so_far}"
        summary.lines.append([bold(score)])
    add_buttons(summary, _next_scene(evening))
