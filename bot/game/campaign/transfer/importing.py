"""Writing a checked file into a game: who may, what it replaces, and what waits for a yes."""

from collections.abc import Iterable
from functools import reduce
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from bot.game import room
from bot.game.campaign import episodes
from bot.game.campaign.transfer.format import FORMAT, VERSION, Campaign, SavedFight
from bot.game.dice import macros
from bot.game.dice.macros import macro_id
from bot.game.fight import fights, initiative
from bot.game.sheets import own_conditions, playing, roster
from bot.game.sheets.catalogue import definition
from bot.game.sheets.characters import enrol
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
from bot.rules import limits
from bot.rules.campaign.challenge import Challenge
from bot.rules.campaign.experience import award
from bot.rules.fight.conditions import Conditions
from bot.rules.fight.damage import afflicted
from bot.rules.fight.state import Departed
from bot.rules.invasion.invasion import Evening
from bot.rules.names import clean_name, fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.inventory import check_load, stow
from bot.rules.sheets.sheet import HUMAN_STATS, Character, Spawn
from bot.store.records import Storable
from bot.store.rows import Listing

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
        self._before: list[Listing] = []
        self._roster: dict[str, Listing] = {}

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
        # An episode has the id of its moment, so one that is here already is the same one.
        for each in self.file.episodes:
            self.records.append(each if self.same_game else replace(each, channel=""))
        # What waits to be added to a sheet would be added to its replacement too.
        self._superseded += await self.visit.records.each([HeldImport], self.replaces)

    def _may_play_in(self, channel: str) -> bool:
        return self.same_game and self.visit.games.at(channel) in (None, self.visit.game)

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

        From another server or game, the first that isn't over comes to this channel.
        """
        evenings = [each for each in self.file.invasions if self._may_play_in(each.id)]
        if not self.same_game:
            unfinished = [each for each in self.file.invasions if not each.over]
            evenings = [replace(each, id=self.visit.caller.channel) for each in unfinished[:1]]
        for each in evenings:
            if await self.visit.records.get(Evening, each.id):
                self.replaces[f"invasion {each.id}"] = "an invasion"
            if (
                challenge := await self.visit.records.get(Challenge, each.id)
            ) and challenge.is_scene:
                self._superseded.append(challenge)
            keys = ((m, self._character_id(m.name, m.owner)) for m in each.members)
            members = tuple(replace(member, sheet=key) for member, key in keys if key)
            goes_on = not each.under_way or (each.fighting and each.id in fighting)
            self.records.append(replace(each if goes_on else each.called_off(), members=members))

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

    async def _plan_fight(self, saved: SavedFight) -> None:
        if old := await fights.load(self.visit, saved.countdown.id):
            self.replaces[f"fight {old.channel} {old.countdown.started}"] = "a fight in progress"
            self._superseded += [each for each in old.sheets.values() if isinstance(each, Spawn)]
            self._superseded += old.combatants.values()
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
        here = {c.id: self._character_id(c.name, c.owner) for c in self.file.characters}
        away = (
            replace(a, sheet=here.get(a.sheet) or a.sheet, conditions=_relinked(a.conditions, ids))
            for a in gone.characters
        )
        return replace(gone, characters=tuple(away))


def _relinked(conditions: Conditions, ids: _NewIds) -> Conditions:
    """Return the conditions with the new id of whoever gave each."""
    return tuple(replace(each, by=ids.get(each.by)) for each in conditions)


# Fields that a player's imported character goes without until a GM approves, like its XP and gear.
_HELD_BACK = ("skill_points", "botches", "kills", "kill_tenths", "rescue_tenths")


class Imported(Struct, frozen=True):
    file: Campaign
    replaced: list[str]
    same_game: bool
    held: HeldImport | None = None  # set while it waits for a GM's yes
    bare: Character | None = None  # the part of a player's character that needs no GM's yes


def check_size(size: int) -> None:
    if size > limits.IMPORT_BYTES:
        raise Refusal(f"The limit for an imported file is {limits.IMPORT_BYTES // 2**20} MiB.")


async def campaign(visit: Visit, file: Campaign) -> Imported:
    """Import a whole file for a GM, or hold it for a yes if it would replace anything."""
    visit.need_gm("import a campaign")
    if visit.game:
        # An older file's macros would reach their owners across the whole server.
        file = replace(file, macros=())
    return await _merge(visit, file, None)


async def character(visit: Visit, file: Campaign, name: str | None) -> Imported:
    """Import a file's one character, holding back whatever needs a GM's yes.

    A character that it replaces keeps its owner. A new one goes to the player who imports it, or,
    when a GM does, to the owner in the file.
    """
    if len(file.characters) != 1 or file.settings or file.aliens or file.exp_aliens:
        raise Refusal("That file isn't a single character. A GM can use /campaign import.")
    sheet = replace(file.characters[0], name=clean_name(name or file.characters[0].name))
    old = await visit.records.named(roster.ROSTER, sheet.name)
    if old and not (isinstance(old, Character) and visit.controls(old)):
        where = "in this game" if visit.game else "on this server"
        raise Refusal(f"The name {sheet.name} is taken {where}. Give another as name.")
    owner = old.owner if old else (visit.gm and sheet.owner) or visit.user
    sheet = replace(sheet, owner=owner, origin="imported")
    file = Campaign(format=FORMAT, version=VERSION, characters=(sheet,))
    if old:
        return await _merge(visit, file, None)

    await roster.check_room(visit, owner)
    sheet = replace(sheet, id=visit.new_id())
    bare = sheet if visit.gm else _as_from_paper(visit, sheet)
    if bare and owner == visit.user:
        await enrol(visit, bare)
    elif bare:
        visit.records.put(bare)
        await playing.keep_in_reserve(visit, bare)
    held = None if bare == sheet else _hold(visit, file, tops_up=bare.id if bare else "")
    return Imported(file, [], same_game=True, held=held, bare=bare)


def _as_from_paper(visit: Visit, sheet: Character) -> Character | None:
    """Return the sheet cut down to what /char create allows, or None if its scores don't fit."""
    low, high = HUMAN_STATS
    if not all(low <= score <= high for score in sheet.stats.values()):
        return None
    if max(sheet.skills.values(), default=0) > visit.rules.top_skill_level:
        return None
    return replace(sheet, gear=(), conditions=(), xp_tenths=0, **dict.fromkeys(_HELD_BACK, 0))


async def left_in_the_fight(visit: Visit) -> list[Character]:
    """Return the characters just imported whose places here were left as plain names."""
    fight = await fights.load(visit)
    new = await visit.records.each([Character], visit.records.staged_keys(Character))
    return [each for each in new if fight and initiative.place_left_by(fight, each)]


def _hold(
    visit: Visit, file: Campaign, replaces: Iterable[str] = (), tops_up: str = ""
) -> HeldImport:
    """Store the file to wait for a GM's yes.

    Each sender may have one file waiting, and so may each character, so they can't pile up.
    """
    held = HeldImport(
        id=tops_up or visit.user,
        owner=visit.user,
        token=visit.caller.event,
        campaign=file,
        replaces=tuple(replaces),
        tops_up=tops_up,
    )
    visit.records.put(held, undoable=False)
    return held


async def _merge(visit: Visit, file: Campaign, agreed: HeldImport | None) -> Imported:
    """Stage the file's records, or hold the file if it replaces any and nobody has `agreed`."""
    merge = Merge(visit, file)
    await merge.plan()
    if agreed and (new := merge.replaces.keys() - set(agreed.replaces)):
        raise Refusal(
            f"That would now replace {merge.replaces[min(new)]} too, "
            "which you weren't asked about. "
            "The file must be imported again."
        )
    names = list(merge.replaces.values())
    merge.write()
    await episodes.drop_the_oldest(visit)
    if agreed is None and names:
        # Nobody is asked about a file that won't fit.
        await room.check(visit, await room.writes_by_game(visit, visit.stamp))
        visit.start_over()
        return Imported(file, names, merge.same_game, _hold(visit, file, merge.replaces))
    return Imported(file, names, merge.same_game)


async def approve(visit: Visit, key: str, token: int) -> Imported:
    """Carry out the held import that is stored under `key`, for a GM."""
    visit.need_gm("approve an import")
    held = await visit.proposal(HeldImport, key, token)
    if held.tops_up:
        now = await roster.by_id(visit, Character, held.tops_up, "change")
        visit.records.put(_topped_up(now, held.campaign.characters[0]))
        imported = Imported(replace(held.campaign, characters=(now,)), [], same_game=True)
    else:
        imported = await _merge(visit, held.campaign, held)
    visit.records.delete(held, undoable=False)
    return imported


def _topped_up(now: Character, claimed: Character) -> Character:
    """Return the character with what was held back from `claimed` added.

    It is added rather than set, because the character may have been played since.
    """
    now, _ = stow(now, claimed.gear, new=False)
    free = limits.CONDITIONS_AT_ONCE - len(now.conditions)
    now = reduce(afflicted, claimed.conditions[:free], now)
    counts = {field: getattr(now, field) + getattr(claimed, field) for field in _HELD_BACK}
    return check_load(award(replace(now, **counts), claimed.xp_tenths))


async def cancel(visit: Visit, key: str, token: int) -> None:
    """Drop the held import that is stored under `key`, for its sender or a GM."""
    held = await visit.proposal(HeldImport, key, token)
    if not visit.controls(held):
        raise Refusal("Only whoever sent that file, or a GM, can turn it down.")
    visit.records.delete(held, undoable=False)
