"""The private panel behind Other…, for the rarer things that a turn can be spent on."""

from bot.cards.card import (
    Button,
    Card,
    Controls,
    Field,
    Form,
    Menu,
    Option,
    Press,
    Submission,
)
from bot.cards.fight.hits import health_text
from bot.cards.fight.turn_controls import Act, KeepGoing, exploits, reloads, treatments
from bot.cards.sheets.gear import item_name
from bot.cards.text import Line
from bot.game.fight.turns import Turn, Up
from bot.rules import limits
from bot.rules.fight.acted import sheet_of
from bot.rules.fight.actions import Action
from bot.rules.fight.helping import why_no_first_aid
from bot.rules.fight.other_actions import FirstAid, Hand, Leave, Stance
from bot.rules.fight.state import Combatant
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sheet

_STANCES = {"Take cover": Stance("cover"), "Aim": Stance("aiming"), "Dodge": Stance("dodging")}
_FRIENDS = 15  # as buttons. /act and /gear hand reach anyone


class WhoNeedsAid(Press, frozen=True, tag="who-needs-aid"):
    turn: Turn


class PickGift(Submission, frozen=True, tag="pick-gift"):
    turn: Turn


class SomethingElse(Press, frozen=True, tag="something-else"):
    turn: Turn


class DoIt(Submission, frozen=True, tag="do-it"):
    turn: Turn


def other_panel(up: Up) -> Card:
    fight, combatant, turn = up.fight, up.combatant, up.turn
    sheet = sheet_of(fight, combatant)
    stances = [Button(label, Act(turn, action)) for label, action in _STANCES.items()]
    chores = (
        exploits(fight, combatant)[:1]
        + treatments(fight, combatant)[:3]
        + reloads(fight, combatant)[:3]
    )
    rows = [
        Controls(
            stances, "Cover and Dodge make you 2 harder to hit. Aim makes your attack 2 easier"
        ),
        Controls([Button("First aid", WhoNeedsAid(turn)), *chores]),
    ]
    # Whatever isn't in use is the likeliest to be given away.
    gear = sorted(sheet.gear, key=lambda item: bool(item.worn or item.weapon))
    if options := [Option(item_name(item), item.name) for item in gear]:
        rows.append(Controls(Menu("Hand over…", PickGift(turn), options)))
    last = [
        Button("Something else", SomethingElse(turn)),
        Button("Leave the fight", Act(turn, Leave())),
    ]
    rows.append(Controls(last))
    rows.append(
        Controls([Button("Keep going", KeepGoing(turn))], "Or let the bot fight on for you")
    )
    return Card(f"{combatant.name}'s turn", tone="fight", rows=rows)


def _whom(up: Up, title: str, actions: dict[Combatant, Action], lines: list[Line]) -> Card:
    nearest = sorted(actions, key=lambda each: each.automatic)[:_FRIENDS]
    buttons = [Button(each.name, Act(up.turn, actions[each]), "main") for each in nearest]
    return Card(title, lines[:_FRIENDS], tone="fight", rows=[Controls(buttons)])


def _friends(up: Up) -> dict[Combatant, Sheet]:
    everyone = up.fight.combatants.values()
    friends = [each for each in everyone if each.side in (up.combatant.side, "neutral")]
    return {each: s for each in friends if (s := up.fight.sheet(each)) and not s.dead}


def patients(up: Up) -> Card:
    hurt = {each: sheet for each, sheet in _friends(up).items() if not why_no_first_aid(sheet)}
    if not hurt:
        raise Refusal(
            "Everyone on your side is unhurt, or has had first aid since their last rest."
        )
    lines: list[Line] = [f"{s.name} · {health_text(s)}" for s in hurt.values()]
    return _whom(up, "First aid for whom?", {c: FirstAid(c.number) for c in hurt}, lines)


def takers(up: Up, item: str) -> Card:
    others = [each for each in _friends(up) if each.number != up.combatant.number]
    if not others:
        raise Refusal("There is nobody on your side to hand it to.")
    return _whom(up, f"Hand {item} to whom?", {c: Hand(c.number, item) for c in others}, [])


def something_else(turn: Turn) -> Form:
    fields = [
        Field("What do you do?", "", limits.CONCEPT, required=True),
        Field("A roll, if any, such as athletics or 6", "", limits.ROLL_LENGTH),
    ]
    return Form("Something else", DoIt(turn), fields)
