"""People who play /play to its ending, with nothing but taps."""

import re
from random import Random

from bot.playground.simulator import components

DAY = 86_400
ENDINGS = {"The Earth is saved!": "won", "Peace in our time!": "talked"}
ENDINGS["The Earth is not saved"] = "lost"
_GOING_ON = "Begin with a sidekick", "Begin", "End fight", "Go on", "Next scene", "Fight the boss"

_GIVING_UP = "Play again", "Cancel", "GM: stop the evening"  # which random players never tap


class Table:
    """It keeps what the channel has shown, and taps on the newest public card that has buttons."""

    def __init__(self, game, players, seed):
        self.game, self.players, self.random = game, players, Random(seed)
        self.shown, self.taps, self.lobby, self.card = [], 0, None, None

    async def see(self, doing):
        seen = await doing
        self.shown.append(seen)
        if seen.public.messages and seen.public.buttons and not seen.title.startswith("💥"):
            self.card = seen.public
        return seen

    async def tap(self, user, label, on=None, nth=0):
        self.taps += 1
        return await self.see(user.tap(on or self.card, label, nth))

    async def open(self, danger="fair"):
        seen = await self.see(self.players[0]("play", danger=danger))
        if "Start a game and play" in seen.buttons:
            await self.tap(self.players[0], "Start a game and play", seen)
        self.lobby = self.card

    async def join(self, *users):
        for user in users:
            await self.tap(user, "Join", self.lobby)

    @property
    def text(self):
        return "\n\n".join(
            f"{seen.text}\n{seen.buttons}" for seen in self.shown if seen.public.messages
        )

    @property
    def ending(self):
        return next((kind for title, kind in ENDINGS.items() if title in self.card), None)

    def _pinged(self, users):
        """Those of these users whom the newest card is waiting for, by their characters' names."""
        waiting = re.findall(r"(?m)^(?:To roll: (.*)| ?\d+ ▸ (.*?) ·.*)$", self.card.text)
        names = " | ".join(map("".join, waiting))
        return [user for user in users if re.search(rf"{user.actor.name}\b", names)]

    async def sensibly(self):
        """Make one choice: the likeliest approach, Repeat, or either way at a fork."""
        buttons, first = self.card.buttons, self.players[0]
        if "Another skill…" in buttons:
            user = self._pinged(self.players)[0]
            panel = await self.tap(user, "Another skill…")
            ranked = panel.buttons + [o["label"] for menu in panel.menus for o in menu["options"]]
            offered = {label.rpartition(" · ")[2]: label for label in buttons}
            skills = (label.partition(" · ")[0] for label in ranked)
            await self.tap(user, next(offered[skill] for skill in skills if skill in offered))
        elif label := next((each for each in _GOING_ON if each in buttons), None):
            fork = "Talk the boss round" in buttons
            await self.tap(first, self.random.choice(buttons[:2]) if fork else label)
        elif "Which way?" in self.card:
            await self.tap(first, self.random.choice(buttons[:2]))
        else:
            await self._take_a_turn()

    async def _take_a_turn(self):
        """The first row of turn buttons is for the first who is up."""
        buttons = self.card.buttons
        up = re.search(r"(?m)^ ?\d+ ▸ (.*?) ·", self.card.text)[1]
        user = next(each for each in self.players if each.actor.name == up)
        own = buttons[: buttons.index("Pass")]
        if "Reload" in own and "Repeat" not in own and "is empty" in self.card:
            await self.tap(user, "Reload")
        elif label := next((each for each in ("Break free", "Repeat") if each in own), None):
            await self.tap(user, label)
        else:
            panel = await self.tap(user, "Attack")
            await self.tap(user, _targets(panel)[0], panel)

    async def at_random(self, present):
        """Have someone who is present tap anything, and go on through any private cards."""
        user = self.random.choice(self._pinged(present) * 4 + present)
        seen = self.card
        for _ in range(4):
            labels = [each for each in seen.buttons if each not in _GIVING_UP]
            if not labels:
                break
            at = self.random.randrange(len(labels))
            seen = await self.tap(user, labels[at], seen, labels[:at].count(labels[at]))
            if not (seen.messages and seen.private) or seen.result.modal:
                break


def _targets(panel):
    red = [each for each in components(panel.message.components) if each.get("style") == 4]
    return [each["label"] for each in red]


async def leaks(table):
    """Return each secret of the evening that a card gave away before its time."""
    evening = next(
        body for (kind, _), body in (await table.game.records()).items() if kind == "evening"
    )
    invasion, told = evening["invasion"], "\n".join(seen.everything for seen in table.shown)
    secrets = [invasion["motive"], "the party wins"]
    if not evening.get("revealed"):
        secrets += invasion["weakness"]["clue"], invasion["weakness"]["works"]
    aliens = rf"{invasion['species']['name']} \d+|{invasion['boss']}"
    hp = re.findall(rf"(?:{aliens})(?: ·| is at| · now) \d+/\d+\b(?! loaded)", told)
    return [each for each in secrets if each in told] + hp


async def play_sensibly(game, players, seed):
    table = Table(game, players, seed)
    await table.open()
    await table.join(*players)
    while not table.ending:
        assert table.taps < 600, table.card
        await table.sensibly()
    return table


async def play_at_random(game, players, seed):
    """Some join late, and some go silent for good. When nothing moves, a day goes by."""
    table = Table(game, players, seed)
    random = table.random
    await table.open()
    game.env.bot._sweep.cancel()  # or each day would be stepped through minute by minute
    late = {random.randrange(5, 60): user for user in players[1:] if random.random() < 0.3}
    present = [user for user in players if user not in late.values()]
    await table.join(*present)
    stuck = 0
    for step in range(3_000):
        if table.ending:
            return table
        if step in late:
            present.append(late[step])
            await table.join(late[step])
        if present[1:] and random.random() < 0.01:
            present.remove(random.choice(present))
        before = table.card
        await table.at_random(present)
        stuck = stuck + 1 if table.card is before else 0
        if stuck > 8:
            await game.env.advance_time(DAY)
            await table.see(random.choice(present)("play"))
            await table.join(random.choice(present))
            stuck = 0
    raise AssertionError(f"Seed {seed} never ended:\n{table.text[-3_000:]}")
