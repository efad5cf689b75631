"""Guided creation: one public message that changes as the player taps."""

from bot.cards.card import Button, Card, Controls, Menu, Option, Press, Submission
from bot.cards.dice.faces import faces_text
from bot.cards.sheets.sheet import sheet_card, stats_grid
from bot.cards.sheets.skill_menus import new_skill_notes, skill_menus, skills_line
from bot.cards.text import Line, bold, counted, dotted
from bot.game.sheets.characters import Created
from bot.game.stored import Draft
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.sheets.creation import hp_dice, skill_dice
from bot.rules.sheets.sheet import max_load, throw_range
from bot.rules.sheets.skills import STATS, Stat

_GOOD_FOR: dict[Stat, str] = {
    "STR": "load and fists",
    "REF": "shooting and melee",
    "BLD": "HP and stun saves",
    "INT": "skill points",
    "WIL": "HP",
    "APP": "charm",
}


class Assign(Submission, frozen=True, tag="assign"):
    token: int
    stat: Stat


class RollRest(Press, frozen=True, tag="roll-rest"):
    token: int


class Surprise(Press, frozen=True, tag="surprise"):
    token: int


class Step(Press, frozen=True, tag="step"):
    token: int
    step: int


class Spend(Submission, frozen=True, tag="spend"):
    token: int
    step: int


class Invent(Press, frozen=True, tag="invent"):
    token: int
    step: int


class Finish(Press, frozen=True, tag="finish"):
    token: int


def draft_card(draft: Draft, rules: HouseRules, step: int = 3, *, resumed: bool = False) -> Card:
    """Return the card for a draft's stage: assigning stats, or spending `step` levels a pick."""
    card = _spending(draft, step) if draft.hp_faces else _assigning(draft, rules)
    if resumed:
        card.notes.append("Carrying on where you left off, with the same dice.")
    return card


def _assigning(draft: Draft, rules: HouseRules) -> Card:
    stats, scores = draft.stats, sorted(draft.stats.values(), reverse=True)
    lines: list[Line] = [
        dotted(f"HP {hp_dice(stats, rules)}d10", f"skill points {skill_dice(stats)}d10"),
        dotted(f"Max load {max_load(stats)} kg", f"throws {throw_range(stats)} m"),
    ]
    rows = []
    for stat in STATS:
        options = [
            Option(f"{stat} {score} · {_GOOD_FOR[stat]}", str(score), chosen=score == stats[stat])
            for score in dict.fromkeys(scores)
        ]
        rows.append(Controls(Menu(stat, Assign(draft.token, stat), options)))
    keep = Button("Keep these, roll HP", RollRest(draft.token), "main")
    rows.append(Controls([keep, Button("Surprise me", Surprise(draft.token))]))
    note = "Pick a score for a stat, and it swaps with the stat that had it."
    return Card(
        f"{draft.name} rolls {faces_text(scores, ' ')}", lines, [note], tone="fight", rows=rows
    )


def _dice_lines(hp: tuple[int, ...], points: tuple[int, ...]) -> list[Line]:
    rolled = {"HP": hp, "Skill points": points}
    return [f"{what}: {faces_text(f, ' ')} = {sum(f)}" for what, f in rolled.items() if f]


def _spending(draft: Draft, step: int) -> Card:
    token, left = draft.token, draft.points_left
    lines: list[Line] = [
        stats_grid(draft.stats),
        [bold(f"{sum(draft.hp_faces)} HP")],
        skills_line(draft.skills) or "No skills yet. In a fight you will want Shooting or Melee.",
    ]
    steps = [
        Button(f"+{n}" if n > 0 else "−1", Step(token, n), "main" if n == step else "plain")
        for n in (1, 3, 5, -1)
    ]
    last = [Button("Done", Finish(token), "plain" if left else "yes")]
    if left:
        last += (
            Button("Another skill", Invent(token, abs(step))),
            Button("Surprise me", Surprise(token)),
        )
    rows = [
        Controls(steps, "Levels for each pick"),
        *skill_menus(draft.skills, step, Spend(token, step)),
        Controls(last),
    ]
    notes = _dice_lines(draft.hp_faces, draft.point_faces) + new_skill_notes(draft.skills)
    return Card(
        f"{draft.name} has {counted(left, 'skill point')} to spend",
        lines,
        notes,
        tone="fight",
        rows=rows,
    )


def created(result: Created, *, next_step: bool = True) -> Card:
    """Return a new character's sheet. Without `next_step`, it has no controls or advice on gear."""
    card = sheet_card(result.character)
    card.title = f"{result.character.name} reports for duty"
    card.notes += _dice_lines(result.hp_faces, result.point_faces)
    if next_step:
        card.notes.append("Next, list what you want to carry with /gear request.")
    else:
        card.rows = []
    return card
