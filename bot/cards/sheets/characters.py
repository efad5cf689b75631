"""Cards for /char, other than creation."""

from collections.abc import Sequence

from bot.cards.card import (
    Button,
    Card,
    Controls,
    Field,
    Form,
    Press,
    Submission,
    confirmation,
    paged,
)
from bot.cards.fight.hits import health_text
from bot.cards.text import Line, bold, channel, counted, user
from bot.game.sheets import playing
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.sheets.sheet import Character

_PAGE = 12


class CharacterList(Press, frozen=True, tag="character-list"):
    owner: str | None
    page: int


class DeleteCharacter(Press, frozen=True, tag="delete-character"):
    character: str


class EditCharacter(Submission, frozen=True, tag="edit-character"):
    outlasts_undo = True

    character: str


class UseEverywhere(Press, frozen=True, tag="use-everywhere"):
    character: str
    places: list[str]


def now_playing(character: Character, others: dict[str, Character]) -> Card:
    """Return the card for /char use. `others` maps channels to who the user still plays there."""
    note = "/roll, /sheet, /gear and Join now use this character in this channel."
    lines: list[Line] = [
        ["In ", channel(at), f" you are still {c.name}"] for at, c in others.items()
    ]
    button = Button("Change that too", UseEverywhere(character.id, list(others)))
    rows = [Controls([button])] if others else []
    return Card(f"You are playing {character.name}", lines, [note], tone="good", rows=rows)


async def listing(visit: Visit, owner: str | None, page: int) -> Card:
    everyone = await visit.records.ordered([Character], owner)
    keys, rows = paged(everyone, _PAGE, page, lambda to: CharacterList(owner, to))
    active = await playing.active_key(visit, visit.user)
    lines: list[Line] = [
        [
            bold(each.name),
            " ★" * (each.id == active),
            f" · {health_text(each)} · ",
            user(each.owner),
        ]
        for each in await visit.records.each([Character], keys)
    ]
    lines += damaged_lines(visit, keys)
    note = "★ is the one you are playing." if lines else "Make one with /char create."
    return Card(counted(len(everyone), "character"), lines, [note], rows=rows)


def ask_to_delete(character: Character) -> Card:
    rows = confirmation("Delete", DeleteCharacter(character.id))
    line = "A GM can /undo it. For a copy of your own, use /char export first."
    return Card(f"Delete {character.name}?", [line], tone="bad", rows=rows)


def deleted(name: str, *, undoable: bool = True) -> Card:
    note = "A GM can bring the sheet back with /undo." if undoable else ""
    return Card(f"{name} is deleted", [], [note])


def edit_form(character: Character) -> Form:
    fields = [
        Field("Name", character.name, limits.NAME, required=True),
        Field("Concept", character.concept, limits.CONCEPT),
        Field("Portrait: a link to a picture", character.portrait, limits.URL),
        Field("Notes", character.notes, limits.NOTES, long=True),
    ]
    return Form("Edit your character", EditCharacter(character.id), fields)


def damaged_lines(visit: Visit, keys: Sequence[str]) -> list[Line]:
    """Return a line for each of these records that couldn't be read."""
    rows = [row for row in visit.records.damaged() if row.key in keys]
    return [[bold(row.name), " · damaged · ", user(row.owner)] for row in rows]
