"""Uses the bot on one server, and times each answer that is the real thing."""

import asyncio
import json
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from importlib import import_module
from pkgutil import iter_modules
from sqlite3 import Connection

import cogs
from bot.cards.card import Press
from bot.chat.controls import control_id
from bot.playground.simulator import components
from tests.bench.titles import is_question, is_refusal
from tests.process.loopback import GM, Loopback, finished, user_payload

# Or press_kinds would miss the controls that nothing here imports.
for module in iter_modules(cogs.__path__):
    import_module(f"cogs.{module.name}")


def press_kinds(base=Press):
    for kind in base.__subclasses__():
        yield from [kind] if kind.__struct_config__.tag else []
        yield from press_kinds(kind)


KINDS = {kind.__struct_config__.tag: kind.__name__ for kind in press_kinds()}


class Refused(AssertionError):
    pass


def fields_in(key):
    return json.loads(key.rsplit(" ", 2)[0])


@dataclass
class Table:
    """`at`, `by`, `case`, `asking` and `untimed` give copies, which share their times."""

    discord: Loopback
    server: int
    database: Connection
    party: int
    fighters: int
    channel: int = 5
    user: int = GM
    label: str = ""
    asks: bool = False
    times: dict = field(default_factory=lambda: defaultdict(list))
    sizes: dict = field(default_factory=lambda: defaultdict(list))
    titles: dict = field(default_factory=lambda: defaultdict(set))

    def at(self, channel):
        return replace(self, channel=channel)

    def by(self, user):
        return replace(self, user=user)

    def case(self, label):
        """Timed by itself, so that easier uses of the same command can't hide it."""
        return replace(self, label=label)

    @property
    def asking(self):
        return replace(self, asks=True, label="a question")

    @property
    def untimed(self):
        return replace(self, times=defaultdict(list), titles=defaultdict(set))

    def note(self, name, answer):
        # Either would be quicker than the real thing.
        if is_refusal(answer):
            raise Refused(name, answer.text)
        assert is_question(name, answer) == self.asks, (name, answer.text)
        name += f" ({self.label})" if self.label else ""
        self.times[name].append(answer.last)
        self.sizes[name].append(len(json.dumps(answer.data)))
        self.titles[name].add(answer.text.partition("\n")[0])
        return answer

    @property
    def where(self):
        return {"server": self.server, "channel": self.channel, "user": self.user}

    def read(self, sql, *parameters):
        """?1 is the server."""
        return self.database.execute(sql, (self.server, *parameters)).fetchall()

    def write(self, sql, *parameters):
        with self.database:
            self.read(sql, *parameters)

    def kind_of(self, key):
        """The name of a control's kind, looking through the stand-ins for long ids and forms."""
        if KINDS[fields_in(key)[0]] == "Kept":
            _, event, number = fields_in(key)
            query = "SELECT controls FROM journal WHERE ?1 AND id = ?2"
            key, _ = json.loads(self.read(query, event)[0][0])[number]
        if KINDS[fields_in(key)[0]] == "OpenForm":
            key = fields_in(key)[1]
        return KINDS[fields_in(key)[0]]

    def _names(self, part):
        return self.kind_of(part["custom_id"]), part.get("label"), part.get("placeholder")

    async def slash(self, command, where=None, /, **options):
        answer = await self.discord.slash(command, options, **self.where | (where or {}))
        return self.note(f"/{command}", answer)

    async def question(self, command, /, **options):
        return await self.asking.slash(command, **options)

    async def pick(self, command, **options):
        """With options that are users or channels, which Discord describes in full."""
        data, resolved = self.discord.command(command, options), {}
        if key := options.get("user"):
            resolved["users"] = {key: user_payload(int(key))}
        if key := options.get("channel"):
            channel = {"id": key, "type": 0, "name": "annex", "permissions": "32"}
            resolved["channels"] = {key: channel}
        answer = await self.discord.interact(2, data | {"resolved": resolved}, **self.where)
        return self.note(f"/{command}", await finished(answer))

    async def use(self, answer, control, *values, game=None, last=False, **where):
        """`control` is a Press, or the kind, label or prompt of the first such in the answer."""
        if isinstance(control, str):
            parts = [answer.data, *components(answer.data["components"])]
            parts = [part for part in parts if "custom_id" in part]
            found = [p for p in parts if control in self._names(p)]
            assert found, (control, answer.shown)
            offered = [option["value"] for option in found[0].get("options", [])]
            values, key = values or (offered[-1:] if last else offered[:1]), found[0]["custom_id"]
        else:
            key = control_id(control, 1 << 62, game)
        kind, where = self.kind_of(key), {"user": self.user} | where
        result = await self.discord.press(answer, {"custom_id": key}, list(values) or None, **where)
        return self.note(kind, result)

    async def follow_up(self, answer):
        async with asyncio.timeout(10):
            while not answer.follow_ups:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
        return replace(answer, data=answer.follow_ups[0])

    @asynccontextmanager
    async def undone(self):
        """Afterwards, takes back all that was changed in this channel meanwhile."""
        ((start,),) = self.read("SELECT max(seq) FROM journal WHERE game = ?1")
        yield self
        standing = """SELECT 1 FROM journal WHERE game = ?1 AND channel = ?2 AND seq > ?3
            AND changes NOT NULL AND fate = '' LIMIT 1"""
        while self.read(standing, str(self.channel), start):
            await self.by(GM).slash("undo")
