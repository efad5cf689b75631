"""Cards for /play: finding a place to play, and who has joined."""

from collections.abc import Sequence

from bot.cards.campaign.wrap_up import earned_line
from bot.cards.card import (
    Button,
    Card,
    Controls,
    Field,
    Form,
    Press,
    Reply,
    Submission,
    as_menu,
    confirmation,
)
from bot.cards.dice.challenges import standing_card
from bot.cards.invasion.scenes import JoinEvening, comings_and_goings, way_on
from bot.cards.sheets.gear import item_name
from bot.cards.sheets.sheet import hp_bar
from bot.cards.text import Line, counted, listed, small
from bot.game.campaign.wrap_up import Earned
from bot.game.dice import challenges
from bot.game.fight.initiative import Entrance
from bot.game.invasion import hosting
from bot.game.invasion.hosting import Seated
from bot.game.journal.replay import Done
from bot.game.stored import Game
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.invasion.invasion import Danger, Evening
from bot.rules.sheets.skills import usual_stat


class PlayHere(Press, frozen=True, tag="play-here"):
    danger: Danger
    game: int = 0  # the key of the user's game that is to take this place in; 0 starts a new one


class AskName(Press, frozen=True, tag="ask-name"):
    outlasts_undo = True

    token: int


class JoinAs(Submission, frozen=True, tag="join-as"):
    outlasts_undo = True

    token: int


class BeginEvening(Press, frozen=True, tag="begin-evening"):
    outlasts_undo = True

    token: int
    sidekick: bool = False


class StopEvening(Press, frozen=True, tag="stop-evening"):
    outlasts_undo = True

    token: int
    sure: bool = False


def offer_a_game(kind: str, danger: Danger) -> Card:
    lines: list[Line] = [
        f"This {kind} becomes a game of its own, with its own characters and XP, and you as its GM."
    ]
    rows = [Controls([Button("Start a game and play", PlayHere(danger), "main")])]
    return Card(
        "Play here?", lines, ["The bot runs the evening. /game end ends the game."], rows=rows
    )


def offer_to_move(games: list[Game], danger: Danger) -> Card:
    lines: list[Line] = [
        "No more games can be started. One of yours can be played here too, characters and all."
    ]
    buttons = [Button(each.name, PlayHere(danger, each.key)) for each in games]
    return Card("Move a game here?", lines, rows=[as_menu("Which game?", buttons)])


def lobby(evening: Evening, here: Sequence[str] = ()) -> Card:
    """Return the card on which players join an evening, and begin it. `here` have joined."""
    token = evening.token
    lines: list[Line] = ["There are lights in the sky, and they are coming down. Who is with us?"]
    if here:
        lines = [f"So far, the Earth has {listed(here, 8)}."]
    joining = [
        Button("Join", JoinEvening(token), "plain" if here else "main"),
        Button("Join with a name…", AskName(token)),
    ]
    beginning = [Button("Begin", BeginEvening(token), "yes")] if here else []
    if len(here) == 1:
        beginning = [
            Button("Begin with a sidekick", BeginEvening(token, sidekick=True), "yes"),
            Button("Begin alone", BeginEvening(token)),
        ]
    note = "No character? Join makes you one. The bot is the GM, and latecomers are welcome."
    rows = [Controls(buttons) for buttons in (joining, beginning) if buttons]
    return Card("Aliens are landing!", lines, [] if here else [note], "alien", rows=rows)


def between_scenes(evening: Evening, here: list[str]) -> Card:
    """Return the card from which an evening goes on, when no scene is under way."""
    if not evening.scene:
        return lobby(evening, here)
    card = Card(
        f"After scene {evening.scene}", [f"Playing: {listed(here, 8) or 'nobody'}"], tone="alien"
    )
    way_on(evening, card)
    return card


def name_form(token: int) -> Form:
    fields = [
        Field("Name", "", limits.NAME),
        Field("Who are they? Such as: dinner lady", "", limits.CONCEPT),
    ]
    return Form("A new character", JoinAs(token), fields)


def seated_card(seated: Seated) -> Card:
    character = seated.character
    lines: list[Line] = [character.concept] if character.concept and seated.is_new else []
    if seated.is_new:
        pools = {skill: character.pool(usual_stat(skill), skill) for skill in character.skills}
        best = sorted(pools, key=lambda skill: -pools[skill])[:4]
        lines.append(hp_bar(character))
        lines.append(", ".join(f"{each} {counted(pools[each], 'die', 'dice')}" for each in best))
    if seated.kit:
        lines.append(small(", ".join(map(item_name, seated.kit))))
    notes: list[Line] = ["/sheet shows all of it."] if seated.is_new else []
    return Card(f"{character.name} joins", lines, notes, "good")


async def as_it_stands(visit: Visit, evening: Evening) -> Reply:
    """Return the cards from which the evening goes on: a fight, a challenge, or what is next."""
    challenge = await challenges.here(visit)
    if evening.fighting:
        return Reply([], done=Done(tracker=True))
    if evening.under_way and challenge:
        return Reply([standing_card(await challenges.standing(visit, challenge))])
    here = [each.name for each in await hosting.present(visit, evening)]
    return Reply([between_scenes(evening, here)])


async def shown_again(visit: Visit, evening: Evening) -> Reply:
    """Return what /play shows of an evening that has been opened already."""
    reply = await as_it_stands(visit, evening)
    rows = comings_and_goings(evening) if evening.under_way else []
    rows.append(Controls([Button("GM: stop the evening", StopEvening(evening.token))]))
    note = f"The boss fight is {evening.danger}."
    reply.cards.insert(0, Card("An evening is under way", [], [note], "alien", rows=rows))
    return reply


def ask_to_stop(evening: Evening) -> Card:
    line = "The bot pays XP for the scenes that are over, and the rest is never played."
    rows = confirmation("Stop it", StopEvening(evening.token, sure=True))
    return Card("Stop the evening?", [line], tone="bad", rows=rows)


def stopped(paid: list[Earned]) -> Card:
    lines = ["The lights in the sky go out, for now.", *map(earned_line, paid)]
    return Card("The evening is over", lines, ["/play starts another."], "alien")


async def joined(visit: Visit, seated: Seated, entrances: list[Entrance]) -> Reply:
    """Return the reply for someone who has joined the evening, and perhaps its fight."""
    card, reply = seated_card(seated), await as_it_stands(visit, seated.evening)
    if entrances:
        own, *minions = entrances
        card.notes.append(f"Count {own.count}")
        card.lines += [f"{each.name} follows them in." for each in minions]
    elif seated.evening.under_way:
        card.notes.append("They play from the next scene.")
    reply.cards.insert(0, card)
    return reply
