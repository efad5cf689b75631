"""The simulated server, with guards for what simcord doesn't check."""

import json
import re
from contextlib import asynccontextmanager
from copy import copy
from functools import partial

import discord
import msgspec

from bot.chat.client import AlienAttackBot
from bot.game.host import Host
from bot.playground.simulator import buttons_of, components, messages, simulate, text_of

PAPER = "STR 6 REF 5 BLD 4 INT 7 WIL 4 APP 3"
# The titles of private cards that ask first, or that say why nothing happened.
_NOT_DONE = re.compile(
    r".*\?|.* is damaged|Something went wrong|Nothing was saved|Cancelled|Nobody here is free"
    r"|Your Dumb Luck is spent|They have been nudged lately"
)


class Seen:
    """What one interaction put on the screen."""

    def __init__(self, result, requests):
        assert result.acknowledged, "the interaction was never answered"
        self.result, self.requests, self.typed = result, requests, False
        self.messages = messages(result)
        if result.deferred and [
            r.json.get("type") for r in requests if r.method != "POST" or "callback" in r.path
        ] == [6]:
            del self.messages[0]  # a deferred update leaves the control's own message as it was
        self.markdown = "\n".join(map(text_of, self.messages))
        self.text = re.sub(r"\\(.)|(?m:^### |^-# )|\*\*|`", lambda m: m[1] or "", self.markdown)
        self.text = re.sub(r"<(/[a-z -]+):\d+>", r"\1", self.text)
        for table in self.markdown.split("```")[1::2]:
            assert max(map(len, table.splitlines())) <= 25, "a table is wider than a phone"
        self.pings = []
        for request in requests:
            body = request.json.get("data", request.json)
            if ("components" in body or body.get("content")) and not result.modal:
                mentions = body["allowed_mentions"]
                assert mentions["parse"] == []
                self.pings += map(int, mentions.get("users", []))
        assert all(f"<@{user}>" in self.markdown for user in self.pings)
        assert all(file.size <= 8 * 2**20 for each in self.messages for file in each.attachments)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text

    @property
    def message(self):
        """The last that has controls, or else cards. A plain ping may follow it."""
        cards = [each for each in self.messages if each.components]
        controls = [each for each in cards if "custom_id" in json.dumps(each.components)]
        return [*self.messages[:1], *cards, *controls][-1]

    @property
    def public(self):
        """The same, without its private messages."""
        seen = copy(self)
        seen.messages = [each for each in self.messages if not each.ephemeral]
        return seen

    @property
    def title(self):
        return self.text.splitlines()[0]

    @property
    def private(self):
        return self.messages[0].ephemeral

    @property
    def refused(self):
        """A refusal is the only private card with no title."""
        return bool(self.messages) and self.private and not self.markdown.startswith("###")

    @property
    def done(self):
        """It wasn't refused, put off with a question or a form, or met with bad news."""
        if self.refused or not self.messages:
            return False
        return not (self.private and _NOT_DONE.fullmatch(self.title))

    @property
    def buttons(self):
        return [label for label, _ in buttons_of(self.message)]

    @property
    def menus(self):
        return [part for part in components(self.message.components) if "options" in part]

    @property
    def everything(self):
        return json.dumps([each.components for each in self.messages], ensure_ascii=False)

    async def file(self, number=0):
        return await self.messages[number].attachments[0].read()


class User:
    def __init__(self, game, actor, channel):
        self.game, self.actor, self.channel, self.id = game, actor, channel, actor.id

    def at(self, channel):
        return User(self.game, self.actor, channel)

    async def _see(self, doing):
        start = len(self.game.env.http_requests)
        result = await doing
        made = self.game.env.http_requests[start:]
        # The bot needs no permissions as long as it only ever answers interactions.
        assert all(request.path.startswith(("/interactions/", "/webhooks/")) for request in made)
        seen = Seen(result, made)
        self.game.screens.append((self.id, seen))
        return seen

    async def __call__(self, command, /, **options):
        where = [self.channel] if self.channel else []
        seen = await self._see(self.actor.slash(*where, command, **options))
        seen.typed = True
        return seen

    async def must(self, command, /, **options):
        seen = await self(command, **options)
        assert seen.done, seen
        return seen

    async def refusal(self, command, /, **options):
        before = await self.game.dump()
        seen = await self(command, **options)
        assert seen.refused, seen
        assert await self.game.dump() == before
        return seen.text

    async def tap(self, seen, label, nth=0):
        ids = [key for text, key in buttons_of(seen.message) if text == label]
        assert ids, f"no {label} among {seen.buttons}: {seen}"
        return await self._see(self.actor.click(seen.message, custom_id=ids[nth]))

    async def stale(self, seen, label, nth=0):
        """Tap something that must be refused, and change nothing."""
        before = await self.game.dump()
        tapped = await self.tap(seen, label, nth)
        assert tapped.refused, tapped
        assert await self.game.dump() == before
        return tapped.text

    async def pick(self, seen, prompt, *labels):
        menu = next(each for each in seen.menus if prompt in each["placeholder"])
        options = menu["options"]
        values = [next(o["value"] for o in options if o["label"].startswith(x)) for x in labels]
        return await self._see(self.actor.select(seen.message, values, custom_id=menu["custom_id"]))

    async def fill(self, seen, *values):
        typed = {str(number): value for number, value in enumerate(values)}
        return await self._see(self.actor.submit_modal(seen.result, typed))

    async def use_copy(self, custom_id, values=None):
        """Use any control at all, by way of a copy of it in the user's channel."""
        view = discord.ui.View()
        if values is None:
            view.add_item(discord.ui.Button(label="Copy", custom_id=custom_id))
        else:
            options = [discord.SelectOption(label="Copy", value=value) for value in values]
            view.add_item(
                discord.ui.Select(custom_id=custom_id, options=options, max_values=len(values))
            )
        view.stop()
        sent = await self.game.env.bot.get_channel(self.channel.id).send(view=view)
        if values is None:
            return await self._see(self.actor.click(sent, custom_id=custom_id))
        return await self._see(self.actor.select(sent, values, custom_id=custom_id))

    async def right_click(self, other):
        return await self._see(
            self.actor.context_menu(self.channel, "Character sheet", other.actor)
        )

    async def choices(self, command, option, typed="", /, **filled):
        where = [self.channel] if self.channel else []
        found = await self.actor.autocomplete(*where, command, option, typed, **filled)
        assert len(found) <= 25
        assert all(1 <= len(each[part]) <= 100 for each in found for part in ("name", "value"))
        return found

    async def offers(self, command, option, typed="", /, **filled):
        return [each["value"] for each in await self.choices(command, option, typed, **filled)]

    async def make(self, name, gear=None, **options):
        options = {"stats": PAPER, "hp": 100, "skills": "Shooting 1"} | options
        seen = await self.must("char create", name=name, **options)
        if gear:
            await self.game.gm.must("gear give", item=gear, character=name)
        return seen


@asynccontextmanager
async def simulated_game(dice):
    """A simulated server without the waits that only real hosting needs."""
    async with simulate(dice) as simulation:
        await simulation.host.database.write("PRAGMA synchronous = OFF")
        # simcord sleeps 50 ms whenever a callback outlives its task, which is most of a run.
        simulation.env._settle_internal = partial(simulation.env._settle_internal, idle=0.001)
        yield Game(simulation, dice)


class Game:
    def __init__(self, simulation, dice):
        self.simulation, self.env, self.dice = simulation, simulation.env, dice
        self.guild, self.channel = simulation.guild, simulation.channel
        self.database = simulation.host.database
        self.gm, self.one, self.two = (
            User(self, actor, self.channel) for actor in (simulation.gm, *simulation.players)
        )
        self.key = self.guild.id  # of the game whose records are looked at
        self.screens = []
        self.errors_expected = 0

    def member(self, name, **options):
        return User(
            self, self.guild.add_member(self.env.create_user(name), **options), self.channel
        )

    def elsewhere(self, name="other"):
        """The GM and the two players, in a new channel."""
        channel = self.guild.create_text_channel(name)
        return [user.at(channel) for user in (self.gm, self.one, self.two)]

    def thread(self, creator, name="thread"):
        """Its creator, in a new thread of the channel that they are in."""
        made = self.env.backend.create_thread(creator.channel.id, name, creator.id)
        return creator.at(next(each for each in creator.channel.threads if each.id == made.id))

    async def games(self):
        """Each one as it is stored, by name."""
        listed = (await self.records(self.guild.id)).get(("games", "server"), {})
        return {each["name"]: each for each in listed.get("games", [])}

    async def guest_game(self, name="Rivals"):
        """A plain member, as the GM of a game in a thread of theirs."""
        gm = self.member(f"GM of {name}").at(self.guild.create_text_channel("lounge"))
        gm = self.thread(gm)
        await self.env.settle()
        await gm.must("game start", name=name)
        return gm

    async def friends_in_a_thread(self, count):
        """Plain members, of whom the first has made the thread."""
        lounge = self.guild.create_text_channel("lounge")
        names = "Ann Bob Cy Dot Ed Flo Gus Hal Ivy".split()[:count]
        first, *others = (self.member(name).at(lounge) for name in names)
        first = self.thread(first)
        await self.env.settle()
        return [first, *(each.at(first.channel) for each in others)]

    async def spoil(self, name, body):
        await self.database.write(
            "UPDATE records SET body = ? WHERE name = ? AND kind <> 'combatant'", body, name
        )

    async def give_attack(self, name, weapon):
        sheet = await self.sheet(name) | {"attacks": [weapon]}
        await self.spoil(name, msgspec.json.encode(sheet).decode())

    def in_dm(self, user):
        return User(self, user.actor.user, None)

    async def stranger(self):
        """The manager of another server."""
        guild = self.env.create_guild("Mars")
        role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
        actor = guild.add_member(self.env.create_user("Stranger"), roles=[role])
        channel = guild.create_text_channel("crater")
        await self.env.settle()
        return User(self, actor, channel)

    async def restart(self):
        await self.env.restart_bot(AlienAttackBot(Host(self.database, self.dice), shard_count=1))

    async def records(self, server=None):
        sql = "SELECT kind, key, iif(json_valid(body), body, '{}') FROM records WHERE game = ?"
        rows = await self.database.read(sql, server or self.key)
        return {(kind, key): json.loads(body) for kind, key, body in rows}

    async def dump(self):
        others = "SELECT game, kind, key, CAST(body AS BLOB) FROM records WHERE game <> ?"
        rest = await self.database.read("SELECT id, fate FROM journal")
        return await self.records(), rest + sorted(await self.database.read(others, self.key))

    async def sheet(self, name):
        """As it is stored, with its status if that is anything but awake."""
        bodies = (await self.records()).values()
        sheet = next(each for each in bodies if each.get("name") == name and "number" not in each)
        out = {"status": "knocked out"} if {"effect": "stun"} in sheet.get("conditions", []) else {}
        return sheet | ({"status": "dead"} if sheet.get("dead") else out)

    async def combatants(self):
        found = [body for (kind, _), body in (await self.records()).items() if kind == "combatant"]
        return sorted(found, key=lambda each: each["number"])

    async def duel(self, gear="smg, smg ammo", **alien):
        """Sarge is up at tick 1. Prof is due at 5, and Grey 1 at 9."""
        await self.one.make("Sarge", gear)
        await self.two.make("Prof")
        alien = {"stats": PAPER, "hp": 100, "skills": "Melee 1", "attack": "Claws 2d10"} | alien
        await self.gm.must("alien create", name="Grey", **alien)
        self.dice.script(initiative=[9, 1, 5])
        lobby = await self.gm("alien spawn", name="Grey", count=1)
        await self.one.tap(lobby, "Join")
        await self.two.tap(lobby, "Join")
        return await self.gm.tap(lobby, "Begin")
