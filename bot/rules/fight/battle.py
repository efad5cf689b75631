"""A fight in progress, with its sheets at hand: the one mutable thing in the rules."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from bot.rules.experience import note_kill
from bot.rules.fight.state import Combatant, Fight
from bot.rules.house_rules import HouseRules
from bot.rules.sheet import Alien, Character, Sheet


class Battle:
    def __init__(self, fight: Fight, sheets: Iterable[Sheet], rules: HouseRules) -> None:
        self._fight = fight
        self.rules = rules
        self.tick = fight.tick
        self.joined = fight.joined
        self.sheets = {sheet.id: sheet for sheet in sheets}
        self.combatants = {each.number: self._current(each) for each in fight.combatants}

    def _current(self, combatant: Combatant) -> Combatant:
        """A sheet may have been renamed or handed on. If deleted, it leaves a plain name."""
        sheet = self.sheet(combatant)
        return replace(combatant, name=sheet.name, owner=sheet.owner) if sheet else combatant

    @property
    def fight(self) -> Fight:
        combatants = tuple(self.combatants.values())
        return replace(self._fight, tick=self.tick, joined=self.joined, combatants=combatants)

    @property
    def serial(self) -> str:
        return self._fight.serial

    @property
    def starter(self) -> str:
        return self._fight.owner

    def sheet(self, combatant: Combatant) -> Sheet | None:
        return self.sheets.get(combatant.sheet or "")

    def holder(self, sheet: Sheet) -> Combatant | None:
        return next((each for each in self.combatants.values() if each.sheet == sheet.id), None)

    def is_alien(self, combatant: Combatant) -> bool:
        return isinstance(self.sheet(combatant), Alien)

    def standing(self) -> list[Combatant]:
        fallen = {sheet.id for sheet in self.sheets.values() if not sheet.standing}
        return [each for each in self.combatants.values() if each.sheet not in fallen]

    def targets(self) -> list[Combatant]:
        """All who can still be hurt, which includes the knocked out."""
        gone = {s.id for s in self.sheets.values() if s.hp == 0 or s.status == "dead"}
        return [each for each in self.combatants.values() if each.sheet not in gone]

    def due(self) -> list[Combatant]:
        """Ruling: they act in any order, and someone who is dropped first loses the action."""
        return [each for each in self.standing() if each.due_at == self.tick]

    def foes(self, combatant: Combatant) -> list[Combatant]:
        """Those still standing on the other side. A plain name could be on either."""
        alien = self.is_alien(combatant)
        others = [each for each in self.standing() if each.number != combatant.number]
        opposed = [each for each in others if self.sheet(each) and self.is_alien(each) != alien]
        return opposed or [each for each in others if not self.sheet(each)]

    def winner(self) -> Literal["party", "aliens"] | None:
        """Only a fight with sheets on both sides, and no plain name standing, can tell."""
        standing = self.standing()
        sides = {self.is_alien(each) for each in self.combatants.values() if self.sheet(each)}
        left = {self.is_alien(each) for each in standing}
        if len(sides) < 2 or len(left) == 2 or not all(map(self.sheet, standing)):
            return None
        return "party" if left == {False} else "aliens"

    def update(self, number: int, **changes: object) -> None:
        self.combatants[number] = replace(self.combatants[number], **changes)

    def harm(self, after: Sheet, by: str | None) -> None:
        """Put a hurt sheet back, and credit the kill if it was one."""
        before = self.sheets[after.id]
        self.sheets[after.id] = after
        killer = self.sheets.get(by or "")
        if isinstance(after, Alien) and isinstance(killer, Character) and before.hp > 0 == after.hp:
            self.sheets[killer.id] = note_kill(killer, after)
