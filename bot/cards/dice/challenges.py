"""Cards for a challenge: how it stands, and each roll in it."""

from bot.cards.card import Button, Card, Controls, Ping, Press, Reply, as_menu, mentions
from bot.cards.dice.faces import modifier_lines, pool_faces, pool_text, tone_of, verdict
from bot.cards.dice.mishaps import with_mishap
from bot.cards.text import Line, bold, counted, dotted, listed
from bot.game.dice.challenges import Attempt, OpenChallenge
from bot.rules.campaign.challenge import OTHER_SKILL, Challenge
from bot.rules.fight.modifiers import Plan
from bot.rules.sheets.sheet import Character
from bot.rules.sheets.skills import usual_stat

_BAR = 8


class TakeApproach(Press, frozen=True, tag="approach"):
    outlasts_undo = True

    token: int
    skill: str


class OtherSkill(Press, frozen=True, tag="other-skill"):
    outlasts_undo = True

    token: int


class RollTheRest(Press, frozen=True, tag="roll-the-rest"):
    outlasts_undo = True

    token: int


def progress(challenge: Challenge) -> Line:
    full = min(_BAR, challenge.successes * _BAR // challenge.goal)
    score = f"{challenge.successes} of {counted(challenge.goal, 'success', 'successes')}"
    return [f"{'🟩' * full}{'⬛' * (_BAR - full)} ", bold(score)]


def standing_card(now: OpenChallenge) -> Card:
    """Return the card of an open challenge, with a button for each approach."""
    challenge, token = now.challenge, now.challenge.token
    left = [(each.name, challenge.rolls_left(each.id)) for each in now.waiting]
    names = listed([name if rolls == 1 else f"{name} ×{rolls}" for name, rolls in left], 8)
    lines: list[Line] = [progress(challenge), f"To roll: {names}"]
    notes: list[Line] = []
    if now.chance is not None:
        lines[-1] = [f"To roll: {names}", *mentions(each.owner for each in now.waiting)]
        chance = "under 1%" if now.chance < 0.01 else f"{now.chance:.0%}"
        chance = "over 99%" if now.chance > 0.99 else chance
        notes.append(
            f"Tap a way to roll it, at difficulty {challenge.difficulty}. You can't use the same "
            f"skill twice. If each takes their best way, the chance is {chance}."
        )
    if now.replaces:
        notes.append("It takes the place of the challenge that was open here.")
    approaches = [
        Button(dotted(each.how, each.skill), TakeApproach(token, each.skill), "main")
        for each in challenge.approaches
    ]
    others = [Button("Another skill…", OtherSkill(token))]
    if not (now.alone and now.waiting):
        others.append(Button("Roll for everyone left", RollTheRest(token)))
    return Card(
        challenge.title, lines, notes, "fight", rows=[Controls(approaches), Controls(others)]
    )


def opened(now: OpenChallenge) -> Reply:
    """Return the reply that opens a challenge, and pings those who are to roll."""
    ping = Ping([each.owner for each in now.waiting], f"{now.challenge.title}: pick a way.")
    return Reply([standing_card(now)], ping=ping)


def skills_panel(now: OpenChallenge, character: Character, choices: dict[str, Plan]) -> Card:
    """Return the private card with every skill that a character could roll, likeliest first."""
    token = now.challenge.token
    buttons = [
        Button(dotted(skill, pool_text(plan.size, plan.difficulty)), TakeApproach(token, skill))
        for skill, plan in choices.items()
    ]
    note = f"Likeliest first. A skill that isn't one of the ways is {OTHER_SKILL.harder} harder."
    rows = [
        Controls(buttons[:3]),
        *([as_menu("More…", buttons[3:])] if buttons[3:] else []),
    ]
    return Card(f"{character.name}'s skills", [], [note], "fight", rows=rows)


def attempts_card(challenge: Challenge, attempts: list[Attempt]) -> Card:
    """Return the card of one player's roll, or of all that the bot made for the silent."""
    lines: list[Line] = []
    for each in attempts:
        who = f"{each.character.name}, " if challenge.tries[-1].stood_in else ""
        what = f"{who}{usual_stat(each.skill)} + {each.skill} at {each.pool.difficulty}: "
        lines += (
            [what, *pool_faces(each.pool), " → ", bold(verdict(each.pool))],
            *modifier_lines(each.plan),
        )
    if not attempts or challenge.tries[-1].stood_in:
        return Card("The bot rolls for the rest", lines, most_lines=16)
    (own,) = attempts
    how = next((each.how for each in challenge.approaches if each.skill == own.skill), "")
    card = Card(f"{own.character.name}: {how or own.skill}", lines, tone=tone_of(own.pool))
    return with_mishap(card, own.skill, own.pool)


def result_card(challenge: Challenge) -> Card:
    title = f"{challenge.title}: {'success!' if challenge.won else 'not enough'}"
    return Card(title, [progress(challenge)], tone="good" if challenge.won else "bad")
