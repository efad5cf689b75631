"""Finding characters and aliens by name, without giving away an alien to the wrong person."""

from collections.abc import Sequence
from typing import TypeVar

from bot.game.fight import fights
from bot.game.sheets import playing
from bot.game.stored import KINDS
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.state import Combatant
from bot.rules.names import clean_name, find, fold, unknown
from bot.rules.reading.name_lists import Listed, read_names
from bot.rules.refusal import Refusal
from bot.rules.sheets.bestiary import READY_MADE
from bot.rules.sheets.sheet import Alien, Character, S, Sheet, Spawn
from bot.store.records import Storable
from bot.store.rows import Listing

R = TypeVar("R", bound=Storable)

ALIENS: tuple[type[Alien | ExpAlien], ...] = (Alien, ExpAlien)
ROSTER: tuple[type[Character | Alien | ExpAlien], ...] = (Character, *ALIENS)
SHEETS: tuple[type[Sheet], ...] = (Character, Alien, Spawn)
EVERYONE = "everyone"
_READY: dict[str, Sheet] = {each.id: each for each in READY_MADE}


async def character(visit: Visit, name: str | None) -> Character:
    """Return anyone's character by name, or else the user's active one."""
    if name is not None:
        found = await visit.records.named([Character], name)
        if found is None:
            names = await visit.directory.names([Character])
            raise unknown("character", name, names, "/char list shows who there is.")
        return found
    if found := await playing.active(visit):
        return found
    if await visit.directory.count([Character], visit.user):
        raise Refusal("You have no active character. Choose one with /char use.")
    if visit.game:
        raise Refusal(
            "You have no character in this game yet. Make one with /char create. To bring one that "
            "you played here before, tap Copy in on the card that started the game. Any other "
            "comes with /char export and /char import."
        )
    raise Refusal("You have no character here yet. Make one with /char create.")


async def own_character(visit: Visit, name: str | None, to: str) -> Character:
    """Return a character that the user controls. `to` is the refusal's verb, as in "equip"."""
    found = await character(visit, name)
    visit.need_control(found, to)
    return found


async def by_id(visit: Visit, cls: type[R], key: str, to: str) -> R:
    """Return a record that the user controls. `to` is the refusal's verb, as in "equip"."""
    found = await visit.records.get(cls, key)
    if found is None:
        raise Refusal("That sheet has been deleted.")
    if not visit.controls(found):
        raise Refusal(f"Only its owner or a GM can {to} that sheet.")
    return found


async def sheet_by_id(visit: Visit, key: str) -> Sheet:
    for sheet in [_READY[key]] if key in _READY else await visit.records.each(SHEETS, [key]):
        return sheet
    raise Refusal("That sheet has been deleted.")


async def combatants(visit: Visit) -> list[Combatant]:
    fight = await fights.load(visit)
    return list(fight.combatants.values()) if fight else []


async def delete_damaged(visit: Visit, kind: str, key: str) -> str:
    """Delete a sheet that can't be read, for its owner or a GM, and return its name."""
    await visit.records.get(KINDS[kind], key)
    (row,) = await visit.records.rows((kind, key))
    if row not in visit.records.damaged():
        raise Refusal("That sheet has been deleted or mended since. Nothing changed.")
    if not (visit.gm or row.owner == visit.user):
        raise Refusal("Only its owner or a GM can delete that sheet.")
    visit.records.delete(Listing(kind, key, row.folded, row.name, row.owner))
    return row.name


def in_play(sheet: S) -> S:
    """Return the sheet, refusing a saved alien: that is a type, and only its copies are hurt."""
    if type(sheet) is Alien:
        raise Refusal(
            f"{sheet.name} is a kind of alien, and takes no hits. Name one in the fight, as in "
            f"{sheet.name} 1. /alien edit changes the HP that copies start with."
        )
    return sheet


async def any_sheet(visit: Visit, name: str) -> Sheet:
    """Return the named sheet: one in the fight here, a character, or an alien the user may see."""
    visit.need_game()
    fighting = await combatants(visit)
    if combatant := find(name, fighting):
        if sheet := await visit.records.one(SHEETS, [combatant.sheet or ""]):
            return sheet
        if character := await yet_to_rejoin(visit, combatant):
            return character
        raise Refusal(f"{combatant.name} is just a name in the countdown, and has no sheet.")
    found = await visit.records.named((Character, Alien), name)
    if found and may_see(visit, found):
        return found
    names = [each.name for each in fighting]
    names += await visit.directory.names([Character])
    names += await visit.directory.names([Alien], visit.own_only)
    raise unknown("character or alien", name, names)


async def yet_to_rejoin(visit: Visit, plain_name: Combatant) -> Character | None:
    """Return the character who left this name in a fight by being deleted, and is back since."""
    character = await visit.records.named([Character], plain_name.name)
    return character if character and character.owner == plain_name.owner else None


async def or_ready_made(visit: Visit, name: str) -> Sheet:
    """Return the named sheet, only to be read. A GM may name a ready-made one too."""
    try:
        return await any_sheet(visit, name)
    except Refusal:
        if ready := find(name, READY_MADE) if visit.gm else None:
            return ready
        raise


async def own_sheet(visit: Visit, name: str | None, to: str) -> Sheet:
    """Return the named sheet or the active one, if the user controls it.

    `to` is the refusal's verb.
    """
    found = await character(visit, None) if name is None else await any_sheet(visit, name)
    visit.need_control(found, to)
    return found


def may_see(visit: Visit, sheet: Sheet) -> bool:
    return not sheet.secret or visit.controls(sheet)


def need_sight(visit: Visit, sheet: Sheet) -> None:
    if not may_see(visit, sheet):
        raise Refusal("An alien's sheet is secret from all but its creator and GMs.")


async def readable_sheet(visit: Visit, name: str | None) -> Sheet:
    sheet = await (any_sheet(visit, name) if name else character(visit, None))
    need_sight(visit, sheet)
    return sheet


async def is_taken(visit: Visit, name: str) -> bool:
    """Whether a sheet in this game has the name, or anyone in this channel's fight."""
    return bool(await visit.records.named(ROSTER, name) or find(name, await combatants(visit)))


async def free_name(visit: Visit, typed: str, keeping: Storable | None = None) -> str:
    """Return the cleaned name, refusing one that is taken by any record but `keeping`."""
    name = clean_name(typed)
    if keeping and fold(keeping.name) == fold(name):
        return name
    if await visit.records.named(ROSTER, name):
        raise Refusal(f"The name {name} is taken here. Choose another.")
    if find(name, await combatants(visit)):
        raise Refusal(f"The name {name} is taken in this channel's fight. Choose another.")
    return name


async def check_room(visit: Visit, owner: str) -> None:
    """Refuse if the owner or the game has no room for another character.

    Each commit is checked too, but nobody should work on a character who then won't fit.
    """
    own = await visit.directory.count([Character], owner)
    everyone = await visit.directory.count(ROSTER)
    limits.at_most(own + 1, limits.CHARACTERS_PER_PLAYER, "characters for one player")
    limits.at_most(everyone + 1, limits.SHEETS_PER_GAME, "characters and aliens in a game")


async def names_in(visit: Visit, text: str, also: Sequence[str] = ()) -> list[Listed]:
    """Return the names in a typed list.

    A sheet's name, or one in `also`, stays whole, whatever it holds.
    """
    # Only those that could be meant, since a server may have thousands.
    known = await visit.directory.names_within([Character], None, text)
    known += await visit.directory.names_within([Alien], visit.own_only, text)
    return read_names(text, [*also, *known])
