"""/help: how to start, and the ways to write a roll."""

from bot.cards.card import Button, Card, Controls, Menu, Option, Press, Submission
from bot.cards.rulebook.topics import TOPICS
from bot.cards.text import Line, bold, code

_STEPS = (
    ("/char create", "Each player gives a name, and taps Surprise me or picks their own stats."),
    ("Ask for a starter kit", "That is a button on your new sheet. A GM taps Approve all."),
    ("/alien invasion", "The GM rolls an evening, and starts each scene with a button."),
    ("Join, then Begin", "When a fight opens, players tap Join, and the GM taps Begin."),
    ("Attack", "When you are pinged, tap Attack and a target. The GM taps Run aliens."),
)
NOTATION = {
    "8": "a pool of 8 at difficulty 6",
    "8 7": "at difficulty 7",
    "ref+shooting": "a pool from your sheet",
    "shooting at long range": "or +1 difficulty",
    "3d10+5": "a sum",
    "1d20+5 vs 15": "a total against a target",
    "1d20 adv": "the better of two; also dis",
    "3d10!": "exploding dice",
    "4d6kh3": "keep the highest 3; also kl, dl, dh",
    "6d10rr1": "reroll 1s until gone; ro1 for once",
    "4d6min2": "no die under 2; also max",
    "8d6>=5": "count successes",
    "4dF+1": "Fate dice",
    "2d6[fire] + 1d4[cold]": "labels",
    "6x 4d6kh3": "repeat",
    "1d20; 2d6": "several rolls",
    "4d6 sorted": "dice in order",
    "pick: left, right": "one at random",
    "8 # climbing": "a comment",
}


class Notation(Press, frozen=True, tag="notation"):
    pass


class PickRule(Submission, frozen=True, tag="pick-rule"):
    pass


def rules_menu() -> Controls:
    return Controls(Menu("Look up a rule…", PickRule(), [Option(topic, topic) for topic in TOPICS]))


def help_card() -> Card:
    lines: list[Line] = [
        "/play runs a whole evening with no GM, in a thread of yours or in a DM. Then just tap.",
        [bold("Or with a GM")],
    ]
    lines += [
        [code(number), " ", step if step.startswith("/") else bold(step), f" {how}"]
        for number, (step, how) in enumerate(_STEPS, 1)
    ]
    notes: list[Line] = [
        "Just one fight? /alien encounter fits one to the party. /alien spawn brings in any.",
        "Just dice? /roll 8, /hit and /init start need no sheets.",
        "A GM is anyone with Manage Server. A GM can /undo any mistake.",
    ]
    rows = [Controls([Button("How to write a roll", Notation())]), rules_menu()]
    return Card("Save the Earth tonight", lines, notes, tone="alien", rows=rows, own_words=True)


def notation_card() -> Card:
    lines: list[Line] = [[code(typed), f" {means}"] for typed, means in NOTATION.items()]
    note = "Any other words are a comment. /odds and /macro save read the same."
    return Card("How to write a roll", lines, [note], rows=[rules_menu()])
