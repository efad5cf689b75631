"""Writing a checked campaign into a game. Names say what is the same as what."""

from itertools import count

from msgspec.structs import replace

from bot.game.campaign.transfer.format import Campaign, SavedFight
from bot.game.context import Context
from bot.game.dice.macros import macro_id
from bot.game.fight import fights
from bot.game.sheets import own_conditions, playing, roster
from bot.game.sheets.catalogue import definition
from bot.game.sheets.playing import Choice
from bot.game.stored import Active, ConditionDefinition, Definition, HeldImport, Macro, Settings
from bot.rules.invasion.invasion import Evening
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Character, Spawn
from bot.store.records import Storable
from bot.store.rows import Listing

_CHARACTER = Character.kind


class Merge:
    """`plan` works out what to write and what that replaces, and `write` stages it."""

    def __init__(self, ctx: Context, file: Campaign) -> None:
        self.ctx, self.file = ctx, file
        self.records: list[Storable] = []
        self._superseded: list[Storable] = []
        self.replaces: dict[str, str] = {}  # a name for each key
        self._numbers = count(1)
        self._before: list[Listing] = []
        self._roster: dict[str, Listing] = {}

    @property
    def same_server(self) -> bool:
        """Channels and roles mean nothing on another server, or in another game."""
        return self.file.server == str(self.ctx.caller.game)

    async def plan(self) -> None:
        await self._plan_roster()
        await self._plan_definitions()
        self._plan_settings()
        await self._plan_choices()
        here = [saved for saved in self.file.fights if self._may_play_in(saved.countdown.id)]
        for saved in here:
            await self._plan_fight(saved)
        await self._plan_invasions({saved.countdown.id for saved in here})
        # What waits to be added to a sheet would be added to its replacement too.
        self._superseded += await self.ctx.records.each([HeldImport], self.replaces)

    def _may_play_in(self, channel: str) -> bool:
        return self.same_server and self.ctx.games.at(channel) in (None, self.ctx.game)

    async def _plan_choices(self) -> None:
        """They go behind each player's own, so an import never changes who anyone is playing."""
        added: dict[str, list[Choice]] = {}
        for chosen in self.file.active:
            if key := self._character_id(chosen.character, chosen.owner):
                place = chosen.channel if self.same_server else ""
                added.setdefault(chosen.owner, []).append((place, key))
        for each in self.records:
            if isinstance(each, Character) and each.owner:
                new = added.setdefault(each.owner, [])
                new += [] if each.id in (key for _, key in new) else [("", each.id)]
        old = {each.id: each.choices for each in await self.ctx.records.each([Active], added)}
        owners = {each.id: each.owner for each in self._before}
        for user, new in added.items():
            own = old.get(user, ())
            if any(owners.get(key) == user for _, key in own):
                new[:] = [("", key) for _, key in new if key not in (k for _, k in own)]
            if new:
                self.records.append(playing.remember(user, [*own, *new]))

    def write(self) -> None:
        for old in self._superseded:
            self.ctx.records.delete(old)
        for record in self.records:
            self.ctx.records.put(record)

    def _new_id(self) -> str:
        return self.ctx.new_id(next(self._numbers))

    def _character_id(self, name: str, owner: str) -> str | None:
        found = self._roster.get(fold(name))
        return found.id if found and (found.kind, found.owner) == (_CHARACTER, owner) else None

    async def _plan_roster(self) -> None:
        self._before = await self.ctx.directory.listings(roster.ROSTER)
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
        """Gear, macros and conditions, each of which is kept under its name."""
        listings = await self.ctx.directory.listings([Definition, Macro, ConditionDefinition])
        old, file = {(each.kind, each.id) for each in listings}, self.file
        macros = [
            Macro(id=macro_id(m.owner, m.name), name=m.name, owner=m.owner, text=m.text)
            for m in file.macros
        ]
        conditions = map(own_conditions.definition, file.conditions)
        for record in (*map(definition, file.gear), *macros, *conditions):
            if (record.kind, record.id) in old:
                key = (
                    f"condition {record.id}"
                    if isinstance(record, ConditionDefinition)
                    else record.id
                )
                self.replaces[key] = "a macro" if isinstance(record, Macro) else record.name
            self.records.append(record)

    async def _plan_invasions(self, fighting: set[str]) -> None:
        """From another server or game, the first that isn't over comes to this channel."""
        evenings = [each for each in self.file.invasions if self._may_play_in(each.id)]
        if not self.same_server:
            unfinished = [each for each in self.file.invasions if not each.over]
            evenings = [replace(each, id=self.ctx.caller.channel) for each in unfinished[:1]]
        for each in evenings:
            if await self.ctx.records.get(Evening, each.id):
                self.replaces[f"invasion {each.id}"] = "an invasion"
            if each.fighting and each.id not in fighting:
                self.records.append(replace(each.called_off(), check=0))
            else:
                self.records.append(replace(each, check=0))

    def _plan_settings(self) -> None:
        saved, now = self.file.settings, self.ctx.settings
        if saved is None:
            return
        role = saved.gm_role if self.same_server and self.ctx.caller.manager else now.gm_role
        settings = Settings(gm_role=role, rules=saved.rules)
        if settings != now:
            self.records.append(settings)
            if now != Settings():
                self.replaces[now.id] = "the settings"

    async def _plan_fight(self, saved: SavedFight) -> None:
        if old := await fights.load(self.ctx, saved.countdown.id):
            self.replaces[f"fight {old.channel} {old.countdown.started}"] = "a fight in progress"
            self._superseded += [each for each in old.sheets.values() if isinstance(each, Spawn)]
            self._superseded += old.combatants.values()
        aliens = {alien.id: alien for alien in saved.aliens}
        ids: dict[str | None, str | None] = {}
        for each in saved.combatants:
            if alien := aliens.get(each.sheet or ""):
                ids[each.sheet] = key = self._new_id()
                self.records.append(replace(alien, id=key))
            elif each.sheet:
                ids[each.sheet] = self._character_id(each.name, each.owner)
        for each in saved.combatants:
            conditions = tuple(replace(c, by=ids.get(c.by)) for c in each.conditions)
            self.records.append(replace(each, sheet=ids.get(each.sheet), conditions=conditions))
        # It is a new fight to any control that was drawn for the one that it replaces.
        self.records.append(replace(saved.countdown, started=self.ctx.stamp))
