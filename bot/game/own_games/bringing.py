"""Bringing characters from the server's own game into a new one. Nothing goes the other way."""

from collections.abc import Iterable

from msgspec import Struct

from bot.game.fight import fights
from bot.game.own_games.areas import Area
from bot.game.sheets import playing, roster
from bot.game.stored import Active
from bot.game.visit import Visit
from bot.rules import limits
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.episode import Session
from bot.rules.fight.fight import Fight
from bot.rules.invasion.invasion import Evening
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character
from bot.store.records import Storable


class Brought(Struct, frozen=True):
    characters: list[Character]
    left_out: dict[str, list[Character]]  # by why


async def playing_in(server: Visit, area: Area) -> list[Character]:
    """Return each player's character in each of the area's channels.

    A thread's are those of its channel.
    """
    places = (area.inside | {area.place.parent}) - {""}
    choices = [
        (player.id, place, key)
        for player in await server.records.every(Active)
        for place, key in player.choices
        if place in places
    ]
    listings = await server.directory.listings_of(Character, {key for _, _, key in choices})
    owners = {each.id: each.owner for each in listings}
    # The newest choice comes first, and so is written last.
    chosen = {(user, at): key for user, at, key in reversed(choices) if owners.get(key) == user}
    keys = sorted(set(chosen.values()))[: limits.COMBATANTS]
    return sorted(await server.records.each([Character], keys), key=lambda each: fold(each.name))


async def bring(visit: Visit, keys: Iterable[str], *, move: bool) -> Brought:
    """Copy or move characters into this game from the server's own.

    Only those whom the user controls there come, so that nobody gains a sheet.
    """
    server = await visit.beside(None)
    if visit.game is None or (move and not server.gm):
        raise Refusal("Only one of the server's GMs can move them. Each player can copy their own.")
    theirs = list(filter(server.controls, await server.records.each([Character], keys)))
    if not theirs:
        raise Refusal(
            "None of those is yours to copy. Their players can each copy their own, or one of "
            "the server's GMs can bring them all."
        )
    brought = Brought([], {})
    for each in theirs:
        if why := await _obstacle(visit, server, each, move=move):
            brought.left_out.setdefault(why, []).append(each)
            continue
        # Undoing a move would leave the character nowhere.
        await _put(visit, each, undoable=not move)
        if move:
            server.records.delete(each, undoable=False)
        brought.characters.append(each)
    if not brought.characters:
        why, (first, *_) = next(iter(brought.left_out.items()))
        raise Refusal(f"There is nobody to bring: {first.name} is {why}.")
    return brought


async def _obstacle(visit: Visit, server: Visit, sheet: Character, *, move: bool) -> str:
    """Return why the character can't be brought, or "" if they can."""
    if (await visit.records.rows((sheet.kind, sheet.id)))[0].body:
        return "here already"
    if await visit.records.keys(roster.ROSTER, "folded = ?", fold(sheet.name)):
        return "named like another sheet here"
    return "in a fight" if move and await fights.places_of(server, [sheet.id]) else ""


async def _put(visit: Visit, character: Character, *, undoable: bool) -> None:
    """Store the character in this game, behind any choices that its player has made."""
    visit.records.put(character, undoable=undoable)
    if character.owner:
        choices = [
            *await playing.choices_of(visit, character.owner),
            (visit.caller.place, character.id),
        ]
        visit.records.put(playing.remember(character.owner, choices), undoable=False)


def _move(record: Storable, source: Visit, target: Visit) -> None:
    """Take a record out of one game and put it in another, for good."""
    source.records.delete(record, undoable=False)
    target.records.put(record, undoable=False)


async def carry(visit: Visit, server: Visit, fight: Fight) -> None:
    """Move a fight from the server's own game into this one, with copies of its characters."""
    characters = {k: each for k, each in fight.sheets.items() if isinstance(each, Character)}
    spawns = [each for key, each in fight.sheets.items() if key not in characters]
    records: list[Storable] = [fight.countdown, *fight.combatants.values(), *spawns]
    for record in records:
        _move(record, server, visit)
    for character in characters.values():
        await _put(visit, character, undoable=False)


async def carry_invasions(visit: Visit, server: Visit, area: Area) -> set[str]:
    """Move the area's invasions into this game, each with its session and any scene that is open.

    They are secret, so only a GM of the server takes them along. Returns the ids of the characters
    who are copied in because they are in the middle of a challenge, or of an evening of /play.
    """
    in_play: set[str] = set()
    for evening in await server.records.each([Evening], area.inside if server.gm else []):
        _move(evening, server, visit)
        if evening.bot_is_running:
            in_play.update(each.sheet for each in evening.members)
        if session := await server.records.get(Session, evening.id):
            _move(session, server, visit)
        if (challenge := await server.records.get(Challenge, evening.id)) and challenge.is_scene:
            _move(challenge, server, visit)
            in_play.update(challenge.who)
    for character in await server.records.each([Character], sorted(in_play)):
        await _put(visit, character, undoable=False)
    return in_play
