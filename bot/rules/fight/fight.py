"""A fight in progress, with its sheets at hand: the one mutable thing in the rules."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.campaign.experience import note_kill
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.fight.conditions import Condition, Conditions, lasting
from bot.rules.fight.state import Away, Combatant, Countdown, Departed
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Alien, Character, Sheet, Side


class Acted(Struct, frozen=True, kw_only=True):
    """What came of an action, for its card to tell."""

    count: int | None = None  # the actor's new count, from the engine. None outside a fight
    quick: bool = False  # they act again on the next tick


class Fight:
    def __init__(
        self,
        countdown: Countdown,
        combatants: Iterable[Combatant],
        sheets: Iterable[Sheet],
        rules: HouseRules,
    ) -> None:
        self._countdown, self.rules = countdown, rules
        self.channel, self.starter = countdown.id, countdown.owner
        self.tick, self.joined = countdown.tick, countdown.joined
        self.reinforcements, self.tuning = countdown.reinforcements, countdown.tuning
        self.departed, self.by_bot = countdown.departed, countdown.by_bot
        self.combatants: dict[int, Combatant] = {}
        self._sheets = {sheet.id: sheet for sheet in sheets}
        # These are asked about many times an action, which adds up in a forecast.
        self._holders: dict[str, int] = {}
        self._fallen: set[int] = set()
        self.afflicted: set[int] = set()
        self.coming_round: set[int] = set()  # helpless, but only for some rounds
        self.unstarted: set[int] = set()  # with a timed condition from outside the fight
        self._turned: set[int] = set()
        self._sides: dict[Side, set[int]] = {side: set() for side in countdown.sides}
        for combatant in combatants:
            self.place(combatant, self.sheet(combatant))

    @property
    def countdown(self) -> Countdown:
        return replace(
            self._countdown,
            tick=self.tick,
            joined=self.joined,
            sides=tuple(self._sides),
            departed=self.departed,
            reinforcements=self.reinforcements,
            tuning=self.tuning,
        )

    @property
    def sheets(self) -> Mapping[str, Sheet]:
        return self._sheets

    def sheet(self, combatant: Combatant) -> Sheet | None:
        return self._sheets.get(combatant.sheet or "")

    def full_sheet(self, combatant: Combatant) -> Sheet | None:
        """Return the sheet that the combatant acts with. A plain name has none, even with HP."""
        sheet = self._sheets.get(combatant.sheet or "")
        return None if sheet is None or sheet.only_hp else sheet

    def need_sheet(self, combatant: Combatant) -> Sheet:
        """Return the combatant's full sheet, or refuse a plain name."""
        if sheet := self.full_sheet(combatant):
            return sheet
        raise Refusal(f"{combatant.name} has no sheet. Use /roll and /hit, then Pass.")

    def holder(self, sheet: Sheet) -> Combatant | None:
        """Return the combatant whose sheet this is, if it is in the fight."""
        return self.combatants.get(self._holders.get(sheet.id, 0))

    def present(self, number: int) -> Combatant:
        """Return the combatant with this number, or refuse if they have been removed or fled."""
        combatant = self.combatants.get(number)
        if combatant is None or combatant.fled:
            raise Refusal("They have left the fight. Pick someone else.")
        return combatant

    def is_alien(self, combatant: Combatant) -> bool:
        """Whether the combatant is an alien that fights, or fought, for the aliens' side."""
        alien = isinstance(self.sheet(combatant), Alien)
        return alien and "aliens" in (combatant.side, combatant.left)

    def hunts(self, combatant: Combatant) -> bool:
        """Whether the combatant is an alien against the party, who minds where its prey stands."""
        return combatant.automatic and combatant.side == "aliens" and not self.is_turned(combatant)

    def conditions(self, combatant: Combatant) -> Conditions:
        sheet = self.sheet(combatant)
        return (*sheet.conditions, *combatant.conditions) if sheet else combatant.conditions

    def is_turned(self, combatant: Combatant) -> bool:
        """Whether the combatant is fighting for the other side, as under mind control."""
        return combatant.number in self._turned

    def binding(self, combatant: Combatant) -> Condition | None:
        """Return a condition that lets the combatant do nothing but struggle, if they have one."""
        for each in self.conditions(combatant) if combatant.number in self.afflicted else ():
            if each.rule.binds and each.rule.remedy and not each.rule.remedy.item:
                return each
        return None

    def acts_alone(self, combatant: Combatant) -> bool:
        """Whether the bot plays the combatant as soon as they are due, with nobody's tap."""
        if self.by_bot and combatant.automatic:
            return self.has_foes(combatant)
        return bool(combatant.orders or (self.is_turned(combatant) and self.full_sheet(combatant)))

    def is_standing(self, number: int) -> bool:
        """Whether a combatant is in the fight and neither down, helpless nor neutral."""
        return number in self.combatants and number not in self._fallen

    def standing(self) -> list[Combatant]:
        fallen = self._fallen
        return [each for number, each in self.combatants.items() if number not in fallen]

    def can_be_hurt(self, combatant: Combatant) -> bool:
        """Whether the combatant has HP left or is a plain name. The helpless can be hurt."""
        sheet = self.sheet(combatant)
        return sheet is None or (sheet.hp > 0 and not sheet.dead)

    def still_in(self) -> list[Combatant]:
        """Return the combatants who may yet take a turn."""
        everyone = self.combatants.values()
        return [each for each in everyone if each.side != "neutral" and self.can_be_hurt(each)]

    def due(self) -> list[Combatant]:
        """Return the standing combatants whose turn is on this tick.

        Ruling: they act in any order, and someone who is dropped first loses the action.
        """
        tick, everyone = self.tick, self.combatants.values()
        return [c for c in everyone if c.due_at == tick and c.number not in self._fallen]

    def opposes(self, attacker: Combatant, target: Combatant) -> bool:
        """Whether the target is the attacker's enemy. A name with no side might be anyone's."""
        same_side = target.side == (attacker.side or "party")
        return target.number != attacker.number and same_side == self.is_turned(attacker)

    def foes(self, combatant: Combatant) -> list[Combatant]:
        """Return the standing enemies: those with sheets, or else plain names.

        With none of either, return the enemies who are helpless for only some rounds.
        """
        side, turned, standing = combatant.side or "party", self._turned, self.standing()
        if combatant.number in turned:
            return [c for c in standing if c.side == side and c.number not in turned]
        others = [c for c in standing if c.side != side and c.number != combatant.number]
        if self.coming_round and not others:
            others = [self.combatants[number] for number in sorted(self.coming_round)]
            others = [each for each in others if each.side != side]
        foes = [each for each in others if each.sheet in self._sheets] or others
        return (turned and [each for each in foes if each.number not in turned]) or foes

    def has_foes(self, combatant: Combatant) -> bool:
        """Whether the combatant has any foe. Far quicker than `foes`, for use at every action."""
        opposed = self._sides.get("party" if combatant.side == "aliens" else "aliens", self._fallen)
        plainly = combatant.number not in self._turned and not opposed <= self._fallen
        return plainly or bool(self.foes(combatant))

    def beaten(self) -> list[Side]:
        """Return the sides whose sheets are all down, have given up, or have left."""
        out = self._fallen - self.coming_round if self.coming_round else self._fallen
        return [side for side, numbers in self._sides.items() if numbers <= out]

    def decided(self) -> bool:
        """Whether a side is beaten, or nobody is standing."""
        return bool(self.beaten()) or not self.standing()

    def winner(self) -> Side | None:
        """Return the side that has won, or None.

        Only a fight with sheets on both sides, and no plain name standing, can tell.
        """
        beaten = self.beaten()
        if not (beaten and len(self._sides) > 1 and all(self._sides.values())):
            return None
        if not all(map(self.sheet, self.standing())):
            return None
        return "aliens" if "party" in beaten else "party"

    def place(self, combatant: Combatant, sheet: Sheet | None) -> None:
        """Add or replace a combatant, with the name and owner of their sheet.

        A sheet may have been renamed or handed on. If deleted, it leaves a plain name.
        """
        number = combatant.number
        for numbers in self._sides.values():
            numbers.discard(number)
        if sheet:
            if (sheet.name, sheet.owner) != (combatant.name, combatant.owner):
                combatant = replace(combatant, name=sheet.name, owner=sheet.owner)
            self._sheets[sheet.id], self._holders[sheet.id] = sheet, number
            # Someone who gives up counts as one of their side's fallen.
            if side := combatant.left if combatant.side == "neutral" else combatant.side:
                self._sides.setdefault(side, set()).add(number)
        self.combatants[number] = combatant
        self._check_standing(combatant, sheet)

    def update(self, number: int, **changes: object) -> None:
        combatant = self.combatants[number] = replace(self.combatants[number], **changes)
        if "conditions" in changes or "side" in changes:
            self.place(combatant, self.sheet(combatant))

    def put(self, sheet: Sheet) -> None:
        """Replace the sheet of a combatant who is already in the fight."""
        old, self._sheets[sheet.id] = self._sheets[sheet.id], sheet
        # Most changes are to HP or ammo, and leave somebody standing as they were.
        up_throughout = old.hp and sheet.hp and not (old.dead or sheet.dead)
        if not up_throughout or sheet.conditions != old.conditions:
            self._check_standing(self.combatants[self._holders[sheet.id]], sheet)

    def _check_standing(self, combatant: Combatant, sheet: Sheet | None) -> None:
        """Update whether a combatant has fallen, and end their passing conditions at 0 HP."""
        number = combatant.number
        if combatant.conditions and sheet and not sheet.hp:
            combatant = replace(combatant, conditions=lasting(combatant.conditions))
            self.combatants[number] = combatant
        out = combatant.side == "neutral" or bool(sheet and not sheet.standing)
        (self._fallen.add if out else self._fallen.discard)(number)
        if combatant.conditions or (sheet and sheet.conditions) or number in self.afflicted:
            self._check_conditions(combatant)

    def _check_conditions(self, combatant: Combatant) -> None:
        """Update the sets that index combatants by their conditions."""
        number, held = combatant.number, self.conditions(combatant)
        for numbers in (self.afflicted, self._turned, self.unstarted, self.coming_round):
            numbers.discard(number)
        for each in held:
            self.afflicted.add(number)
            if each.rule.turns:
                self._turned.add(number)
            if each.rounds:
                self.unstarted.add(number)
        if helpless := [each.ends_at for each in combatant.conditions if each.rule.helpless]:
            if number not in self._fallen and min(helpless) > self.tick:
                self.coming_round.add(number)
            self._fallen.add(number)

    def change_side(self, combatant: Combatant, side: Side, *, fled: bool = False) -> None:
        left = combatant.left if combatant.side == "neutral" else combatant.side
        self.update(
            combatant.number, side=side, left=left if side == "neutral" else None, fled=fled
        )
        if (sheet := self.sheet(combatant)) and sheet.only_hp and side != "neutral":
            self.put(replace(sheet, secret=side == "aliens"))

    def remove(self, combatant: Combatant) -> Sheet | None:
        """Take the combatant out, remember it among the departed, and return its sheet."""
        gone, alien = self.departed, self.is_alien(combatant)
        characters = gone.characters
        if isinstance(sheet := self.sheet(combatant), Character):
            held = tuple(each for each in self.conditions(combatant) if not each.lasting)
            away = Away(
                sheet=sheet.id,
                since=self.tick,
                due_at=combatant.due_at,
                acted_at=combatant.acted_at,
                conditions=held,
                stands_at=combatant.stands_at,
                deeds=combatant.deeds,
                spent=combatant.spent,
            )
            characters = (*characters, away)[-limits.COMBATANTS :]
        self.departed = Departed(
            actions=gone.actions + combatant.actions,
            aliens=gone.aliens + alien,
            slain=gone.slain + (alien and not self.can_be_hurt(combatant)),
            characters=characters,
        )
        return self.withdraw(combatant)

    def withdraw(self, combatant: Combatant) -> Sheet | None:
        """Take the combatant out as if it had never joined, and return its sheet."""
        self.place(combatant, None)
        del self.combatants[combatant.number]
        for numbers in (self.afflicted, self.coming_round, self.unstarted, self._turned):
            numbers.discard(combatant.number)
        return self._sheets.pop(combatant.sheet or "", None)

    def harm(self, after: Sheet, by: str | None) -> None:
        """Put a hurt sheet back, and credit any kill to the sheet whose id is `by`."""
        slain = self._sheets[after.id].hp and not after.hp
        self.put(after)
        if slain and isinstance(killer := self._sheets.get(by or ""), Character):
            victim = self.combatants[self._holders[after.id]]
            if self.is_alien(victim) and not (victim.left or after.only_hp):
                self.put(note_kill(killer, after))
