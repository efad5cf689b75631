"""Working out what a checked file adds to a game and what it replaces, and staging that."""

from collections.abc import Iterable
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from bot.game.campaign.transfer.format import Campaign, SavedChallenge, SavedFight
from bot.game.dice import macros
from bot.game.dice.macros import macro_id
from bot.game.fight import fights
from bot.game.sheets import own_conditions, playing, roster
from bot.game.sheets.catalogue import definition
from bot.game.sheets.playing import Choice
from bot.game.stored import (
    Active,
    ConditionDefinition,
    Definition,
    HeldImport,
    Macro,
    Settings,
    SharedMacro,
)
from bot.game.visit import Visit
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.episode import Part, Session
from bot.rules.fight.conditions import Conditions
from bot.rules.fight.state import Departed
from bot.rules.invasion.invasion import Evening, Member
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Spawn
from bot.store.records import Storable
from bot.store.rows import Listing

P = TypeVar("P", Member, Part)

_CHARACTER = Character.kind
_NewIds = dict[str | None, str | None]  # of sheets, by their ids in the file


class Merge:
    """The merging of a file into a game.

    `plan` works out what to write and what that replaces, and `write` stages it.
    """

    def __init__(self, visit: Visit, file: Campaign) -> None:
        self.visit, self.file = visit, file
        self.records: list[Storable] = []
        self._superseded: list[Storable] = []
        self.replaces: dict[str, str] = {}  # a name for each key
        self._numbers = count(1)
        self._first_playing = next(iter(file.still_playing), None)
        self._before: list[Listing] = []
        self._roster: dict[str, Listing] = {}
        self._characters: dict[str, Listing] = {}  # the file's, by the ids that they have in it

    @property
    def same_game(self) -> bool:
        """Whether the file is from this very game.

        Its channels and roles mean nothing in any other.
        """
        return self.file.server == str(self.visit.caller.game)

    async def plan(self) -> None:
        await self._plan_roster()
        await self._plan_definitions()
        self._plan_settings()
        await self._plan_choices()
        here = [saved for saved in self.file.fights if self._may_play_in(saved.countdown.id)]
        for saved in here:
            await self._plan_fight(saved)
        await self._plan_invasions({saved.countdown.id for saved in here})
        await self._plan_sessions()
        # An episode has the id of its moment, so one that is here already is the same one.
        for each in self.file.episodes:
            self.records.append(each if self.same_game else replace(each, channel=""))
        # What waits to be added to a sheet would be added to its replacement too.
        self._superseded += await self.visit.records.each([HeldImport], self.replaces)

    def _may_play_in(self, channel: str) -> bool:
        return self.same_game and self.visit.games.at(channel) in (None, self.visit.game)

    def _channel_for(self, channel: str) -> str:
        """Return where the invasion and session of one of the file's channels go, or "" if nowhere.

        From another server or game, those of the first channel that is still playing come here.
        """
        if self._may_play_in(channel):
            return channel
        comes_here = not self.same_game and channel == self._first_playing
        return self.visit.caller.channel if comes_here else ""

    async def _plan_choices(self) -> None:
        """Plan the file's choices of character.

        They go behind each player's own, so an import never changes who anyone is playing.
        """
        added: dict[str, list[Choice]] = {}
        for chosen in self.file.active:
            if key := self._character_id(chosen.character, chosen.owner):
                place = chosen.channel if self.same_game else ""
                added.setdefault(chosen.owner, []).append((place, key))
        for each in self.records:
            if isinstance(each, Character) and each.owner:
                new = added.setdefault(each.owner, [])
                new += [] if each.id in (key for _, key in new) else [("", each.id)]
        old = {each.id: each.choices for each in await self.visit.records.each([Active], added)}
        owners = {each.id: each.owner for each in self._before}
        for user, new in added.items():
            own = old.get(user, ())
            if any(owners.get(key) == user for _, key in own):
                new[:] = [("", key) for _, key in new if key not in (k for _, k in own)]
            if new:
                self.records.append(playing.remember(user, [*own, *new]))

    def write(self) -> None:
        for old in self._superseded:
            self.visit.records.delete(old)
        for record in self.records:
            self.visit.records.put(record)

    def _new_id(self) -> str:
        return self.visit.new_id(next(self._numbers))

    def _character_id(self, name: str, owner: str) -> str | None:
        found = self._roster.get(fold(name))
        return found.id if found and (found.kind, found.owner) == (_CHARACTER, owner) else None

    def _found_here(self, people: Iterable[P]) -> dict[str, P]:
        """Map each person's id in the file to a copy of them that points at their sheet here.

        A sheet is found by name, or by id if it has been renamed in the file. Anyone who has no
        sheet here is left out.
        """
        found = {}
        for each in people:
            if key := self._character_id(each.name, each.owner):
                found[each.sheet] = replace(each, sheet=key)
            elif sheet := self._characters.get(each.sheet):
                found[each.sheet] = replace(each, sheet=sheet.id, name=sheet.name)
        return found

    async def _plan_roster(self) -> None:
        self._before = await self.visit.directory.listings(roster.ROSTER)
        self._roster = {each.folded: each for each in self._before}
        for sheet in self.file.roster:
            kind, folded = sheet.kind, fold(sheet.name)
            old = self._roster.get(folded)
            if old and old.kind != kind:
                raise Refusal(f"{sheet.name} is another kind of sheet here. Rename one of them.")
            if old:
                self.replaces[old.id] = old.name
            # A replaced sheet keeps its id, so any fight that it is in goes on.
            key = old.id if old else self._new_id()
            self.records.append(replace(sheet, id=key))
            self._roster[folded] = Listing(kind, key, folded, sheet.name, sheet.owner)
            if kind == _CHARACTER:
                self._characters[sheet.id] = self._roster[folded]

    async def _plan_definitions(self) -> None:
        """Plan the gear, macros and conditions, each of which is kept under its name."""
        kinds = Definition, Macro, SharedMacro, ConditionDefinition
        old = {(each.kind, each.id) for each in await self.visit.directory.listings(kinds)}
        file = self.file
        own = [
            Macro(id=macro_id(m.owner, m.name), name=m.name, owner=m.owner, text=m.text)
            for m in file.macros
        ]
        shared = [macros.shared(each.name, each.text) for each in file.shared_macros]
        conditions = map(own_conditions.definition, file.conditions)
        for record in (*map(definition, file.gear), *own, *shared, *conditions):
            if (record.kind, record.id) in old:
                bare = isinstance(record, Definition | Macro)  # as waiting imports have stored them
                key = record.id if bare else f"{record.kind} {record.id}"
                self.replaces[key] = "a macro" if isinstance(record, Macro) else record.name
            self.records.append(record)

    async def _plan_invasions(self, fighting: set[str]) -> None:
        """Plan the invasions, given the channels whose fights are imported too.

        A scene whose fight or challenge doesn't come along is called off, so it can start again.
        """
        challenges = {each.challenge.id: each for each in self.file.challenges}
        for each in self.file.invasions:
            if not (channel := self._channel_for(each.id)):
                continue
            if old := await self.visit.records.get(Evening, channel):
                self.replaces[f"invasion {channel}"] = "an invasion"
                if old.fighting and channel not in fighting:
                    await self._supersede_fight(channel)
            saved = challenges.get(each.id) if each.under_way and not each.fighting else None
            await self._plan_challenge(channel, saved)
            goes_on = not each.under_way or saved or (each.fighting and each.id in fighting)
            members = tuple(self._found_here(each.members).values())
            evening = each if goes_on else each.called_off()
            self.records.append(replace(evening, id=channel, members=members))

    async def _plan_challenge(self, channel: str, saved: SavedChallenge | None) -> None:
        """Plan the `saved` challenge, if there is one, and drop the old invasion's in any case."""
        old = await self.visit.records.get(Challenge, channel)
        if old and (saved or old.is_scene):
            self._superseded.append(old)
            if not old.is_scene:
                self.replaces[f"challenge {old.token}"] = "a challenge"
        if saved:
            ids = {key: each.sheet for key, each in self._found_here(saved.cast).items()}
            challenge = replace(
                saved.challenge,
                id=channel,
                token=self.visit.caller.event,  # so that no older card's buttons apply
                who=tuple(dict.fromkeys(ids.get(key, key) for key in saved.challenge.who)),
                tries=tuple(
                    replace(t, sheet=ids.get(t.sheet, t.sheet)) for t in saved.challenge.tries
                ),
                is_scene=True,
            )
            self.records.append(challenge)

    async def _plan_sessions(self) -> None:
        for each in self.file.sessions:
            if channel := self._channel_for(each.id):
                if await self.visit.records.get(Session, channel):
                    self.replaces[f"session {channel}"] = "the notes for the next episode"
                here = self._found_here(each.cast)
                cast = tuple(here.get(part.sheet, part) for part in each.cast)
                self.records.append(replace(each, id=channel, cast=cast))

    def _plan_settings(self) -> None:
        saved, now = self.file.settings, self.visit.settings
        if saved is None:
            return
        role = saved.gm_role if self.same_game and self.visit.caller.manager else now.gm_role
        settings = Settings(gm_role=role, rules=saved.rules)
        if settings != now:
            self.records.append(settings)
            if now != Settings():
                self.replaces[now.id] = "the settings"

    async def _supersede_fight(self, channel: str) -> None:
        if old := await fights.load(self.visit, channel):
            self.replaces[f"fight {old.channel} {old.countdown.started}"] = "a fight in progress"
            self._superseded += [each for each in old.sheets.values() if isinstance(each, Spawn)]
            self._superseded += [old.countdown, *old.combatants.values()]

    async def _plan_fight(self, saved: SavedFight) -> None:
        await self._supersede_fight(saved.countdown.id)
        aliens = {alien.id: alien for alien in saved.aliens}
        ids: _NewIds = {}
        for each in saved.combatants:
            if alien := aliens.get(each.sheet or ""):
                ids[each.sheet] = key = self._new_id()
                self.records.append(replace(alien, id=key))
            elif each.sheet:
                ids[each.sheet] = self._character_id(each.name, each.owner)
        for each in saved.combatants:
            sheet, conditions = ids.get(each.sheet), _relinked(each.conditions, ids)
            self.records.append(replace(each, sheet=sheet, conditions=conditions))
        departed = self._departed(saved.countdown.departed, ids)
        # It is a new fight to any control that was drawn for the one that it replaces.
        self.records.append(replace(saved.countdown, started=self.visit.stamp, departed=departed))

    def _departed(self, gone: Departed, ids: _NewIds) -> Departed:
        """Return those who have left a fight, under the ids that their sheets have here."""
        if not gone.characters:
            return gone
        here = {key: each.id for key, each in self._characters.items()}
        away = (
            replace(a, sheet=here.get(a.sheet) or a.sheet, conditions=_relinked(a.conditions, ids))
            for a in gone.characters
        )
        return replace(gone, characters=tuple(away))


def _relinked(conditions: Conditions, ids: _NewIds) -> Conditions:
    """Return the conditions with the new id of whoever gave each."""
    return tuple(replace(each, by=ids.get(each.by)) for each in conditions)
