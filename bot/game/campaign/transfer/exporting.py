"""Gathering a character or a whole game for a file."""

from collections.abc import AsyncIterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bot.game.campaign.transfer.format import (
    FORMAT,
    VERSION,
    Campaign,
    SavedChallenge,
    SavedChoice,
    SavedFight,
    SavedSettings,
    TableMacro,
    readable,
    write_campaign,
)
from bot.game.fight import fights
from bot.game.host import Host
from bot.game.stored import Active, ConditionDefinition, Definition, SharedMacro
from bot.game.visit import Caller, Visit
from bot.rules import limits
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.episode import Episode, Part, Session
from bot.rules.exp_aliens.alien import ExpAlien
from bot.rules.fight.state import Countdown
from bot.rules.invasion.invasion import Evening
from bot.rules.sheets.sheet import Alien, Character, Spawn
from bot.store.database import open_to_read


class FilePart(Struct, frozen=True):
    data: bytes
    number: int = 1
    of: int | None = 1  # None while it isn't known
    damaged: list[str] = []  # the names of records that were left out as unreadable


def file_limit(visit: Visit) -> int:
    """Return the most bytes in an exported file: what can be both uploaded and imported again."""
    return min(visit.caller.file_limit, limits.IMPORT_BYTES)


def character_file(character: Character) -> bytes:
    return readable(Campaign(format=FORMAT, version=VERSION, characters=(character,)))


async def campaign_files(path: Path, caller: Caller, limit: int) -> AsyncIterator[FilePart]:
    """Yield the game as files of at most `limit` bytes.

    This runs in a worker, which reads the database by itself.
    """
    async with open_to_read(path) as database:
        await database.read("BEGIN")  # so that all of it is from one moment
        visit = await Host(database).visit(caller)
        files = write_campaign(await _campaign(visit), limit)
        damaged = [row.name or f"a {row.kind}" for row in visit.records.damaged()]
    for number, data in enumerate(files, 1):
        yield FilePart(data, number, len(files), damaged)


async def _campaign(visit: Visit) -> Campaign:
    """Gather the game, except own macros, the log, Dumb Luck clocks and what waits for a button."""
    records = visit.records
    characters = {each.id: each for each in await records.every(Character)}
    evenings = sorted(await records.every(Evening), key=lambda each: each.id)
    invasions = [_saved_evening(each, characters) for each in evenings]
    scenes = [each for each in await records.every(Challenge) if each.is_scene]
    saved = []
    for countdown in sorted(await records.every(Countdown), key=lambda each: each.id):
        fight = await fights.load(visit, countdown.id)
        assert fight
        combatants = (
            c if fight.sheet(c) else replace(c, sheet=None) for c in fight.combatants.values()
        )
        aliens = tuple(each for each in fight.sheets.values() if isinstance(each, Spawn))
        saved.append(SavedFight(replace(countdown, started=0), tuple(combatants), aliens))
    return Campaign(
        format=FORMAT,
        version=VERSION,
        server=str(visit.caller.game),
        settings=SavedSettings(visit.settings.gm_role, visit.rules),
        gear=tuple(each.item for each in await records.every(Definition)),
        conditions=tuple(each.rule for each in await records.every(ConditionDefinition)),
        shared_macros=tuple(TableMacro(m.name, m.text) for m in await records.every(SharedMacro)),
        characters=tuple(characters.values()),
        aliens=tuple(await records.every(Alien)),
        exp_aliens=tuple(await records.every(ExpAlien)),
        invasions=tuple(invasions),
        episodes=tuple(await records.every(Episode)),
        active=tuple(
            SavedChoice(player.id, characters[key].name, place)
            for player in sorted(await records.every(Active), key=lambda each: each.id)
            for place, key in player.choices
            if key in characters and characters[key].owner == player.id
        ),
        fights=tuple(saved),
        challenges=tuple(_saved_challenge(each, characters) for each in scenes),
        sessions=tuple(_saved_session(each, characters) for each in await records.every(Session)),
    )


def _saved_evening(evening: Evening, characters: dict[str, Character]) -> Evening:
    """Return the evening with its members under their present names, which an import goes by."""
    present = ((each, characters.get(each.sheet)) for each in evening.members)
    members = tuple(replace(m, name=c.name) for m, c in present if c and c.owner == m.owner)
    return replace(evening, members=members)


def _saved_session(session: Session, characters: dict[str, Character]) -> Session:
    """Return the session with its cast under their present names. The deleted stay in it."""
    cast = (replace(each, name=characters.get(each.sheet, each).name) for each in session.cast)
    return replace(session, cast=tuple(cast))


def _saved_challenge(challenge: Challenge, characters: dict[str, Character]) -> SavedChallenge:
    sheets = [characters[key] for key in challenge.who if key in characters]
    cast = tuple(Part(each.id, each.name, each.owner) for each in sheets)
    return SavedChallenge(replace(challenge, token=0), cast)
