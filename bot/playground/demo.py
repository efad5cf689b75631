"""A short game, played through the real commands and buttons, and printed."""

import re
from random import Random

from bot.playground.party import muster
from bot.playground.simulator import (
    Member,
    Message,
    Result,
    Simulation,
    buttons_of,
    messages,
    simulate,
    text_of,
)
from bot.rules.dice.source import FairDice

_MOST_TAPS = 200


class _Game:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._members = (simulation.gm, *simulation.players)

    def show(self, what: str, result: Result) -> Message:
        """Print what was done and its replies as plain text, and return the last message."""
        print(f"\n> {what}")
        for message in messages(result):
            text = re.sub(r"(?m)^(###|-#) |```\n?|\*\*|__|`", "", text_of(message))
            text = re.sub(r"<(/[a-z -]+):\d+>", r"\1", text)
            for member in self._members:
                text = text.replace(member.mention, f"@{member.name}")
            print(re.sub(r"\\(.)", r"\1", text.replace("~~", "~")))
        return messages(result)[-1]

    async def slash(self, member: Member, command: str, **options: object) -> Message:
        result = await member.slash(self._simulation.channel, command, **options)
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        return self.show(f"{member.name}: /{command}{typed}", result)

    async def tap(self, member: Member, message: Message, label: str) -> Message:
        result = await member.click(message, custom_id=dict(buttons_of(message)[::-1])[label])
        return self.show(f"{member.name} taps {label}", result)

    async def take_turn(self, tracker: Message) -> Message:
        """Tap through the turn of whoever is up, and return the new tracker."""
        labels = [label for label, _ in buttons_of(tracker)]
        label = next(each for each in labels if each in ("Repeat", "Attack", "Run aliens"))
        # Players come first in the tracker, in the order of their buttons.
        first_up = re.search(r"▸ (Sarge|Prof)", text_of(tracker))
        member = self._members[1 + (first_up[1] == "Prof")] if first_up else self._members[0]
        message = await self.tap(member, tracker, label)
        if label == "Attack":
            target = next(each for each, _ in buttons_of(message) if each.startswith("Grey"))
            message = await self.tap(member, message, target)
        return message


async def play(seed: int | None) -> None:
    async with simulate(FairDice(Random(seed).randbytes)) as simulation:
        await muster(simulation)
        game, gm, (one, two) = _Game(simulation), simulation.gm, simulation.players
        await game.slash(one, "sheet")
        await game.slash(two, "roll", dice="int+physics 8 # is that a weather balloon?")
        await game.slash(one, "hit", weapon="Rifle", successes=3, armor=10)
        await game.slash(gm, "alien table", level=2, strength=22, dexterity=15, intelligence=3)
        tracker = await game.slash(gm, "alien spawn", name="Grey", count=2)
        for member, label in ((one, "Join"), (two, "Join"), (gm, "Begin")):
            tracker = await game.tap(member, tracker, label)
        for _ in range(_MOST_TAPS):
            if "End fight" in dict(buttons_of(tracker)):
                break
            tracker = await game.take_turn(tracker)
        await game.slash(gm, "init end")
        await game.slash(gm, "gm rest", days=3, care="hospital")
        await game.tap(gm, await game.slash(gm, "gm wrap-up", saved=250), "Confirm")
