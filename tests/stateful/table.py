"""The people and channels, and the one way to make an interaction, so that each is checked."""

import json

import discord

from bot.chat.controls import Kept, OpenForm
from bot.playground.simulator import components
from tests.commands.game import User
from tests.stateful.steps import Control, Step


class Table:
    def __init__(self, game, disk):
        self.game, self.env, self.disk = game, game.env, disk
        self.steps, self.checks = [], []
        self.plant = None  # adds secrets to a command's options
        self.deleted = set()  # channels
        self.files = []  # with who was sent each

    async def seat(self):
        game = self.game
        self.role = game.guild.create_role("Deputy")  # a GM only while /settings says so
        self.gm, self.deputy = game.gm, game.member("Deputy", roles=[self.role])
        self.players = [game.one, game.two, self.deputy]
        self.members = [self.gm, *self.players]
        # Each of the two players can start a game somewhere.
        rights = {game.two.actor: discord.PermissionOverwrite(manage_channels=True)}
        other = game.guild.create_text_channel("other", overwrites=rights)
        self.spare = game.guild.create_text_channel("spare")
        self.stranger = await game.stranger()
        game.thread(game.one)
        await self.env.settle()
        self.channels = [game.channel, other, game.channel.threads[0]]

    def server_of(self, user):
        """Or the key of the game that they are in."""
        if not user.channel:
            return -user.id
        listed = self.disk.state().get(user.actor.guild.id, "games", "server") or {}
        keys = {
            int(p["id"]): game["key"] for game in listed.get("games", []) for p in game["places"]
        }
        parent = self.channels[0].id if user.channel.id == self.channels[2].id else None
        return keys.get(user.channel.id) or keys.get(parent) or user.actor.guild.id

    def home_of(self, user):
        return user.actor.guild.id if user.channel else self.game.guild.id

    def is_gm(self, user, state, game):
        if user.id not in [each.id for each in self.players] or state.get(game, "gm", user.id):
            return True
        if game == -user.id:
            return True
        settings = [
            state.get(key, "settings", "server") or {} for key in (self.game.guild.id, game)
        ]
        return user.id == self.deputy.id and str(self.role.id) in [
            s.get("gm_role") for s in settings
        ]

    async def wait(self, hours):
        """By the hour, since simcord limits how long one call may take."""
        for _ in range(hours):
            await self.env.advance_time(3_600)

    async def command(self, user, name, /, **options):
        self.plant(user, name, options)
        step = self._begin(user, f"/{name}", options)
        return await self._end(step, await user(name, **options))

    async def right_click(self, user, name, other):
        step = self._begin(user, name, {"on": other.actor.name})
        doing = user.actor.context_menu(user.channel, name, other.actor)
        return await self._end(step, await user._see(doing))

    async def complete(self, user, name, option, typed, filled):
        step = self._begin(user, f"/{name} {option}?", filled | {option: typed})
        start = len(self.env.http_requests)
        choices = await user.choices(name, option, typed, **filled)
        assert len(self.env.http_requests) > start, "the autocomplete was never answered"
        step.private = json.dumps(choices, ensure_ascii=False)
        await self._end(step, None)
        return [each["value"] for each in choices]

    async def press(self, user, control, options=()):
        """If its message has been edited since, this is a tap that crossed with the edit."""
        labels = [each["label"] for each in options or [control.part] if "label" in each]
        step = self._begin(user, control.kind, {"labels": labels}, control)
        message, key = control.message, control.part["custom_id"]
        stored = self.env.backend.get_message(message.channel_id, message.id)
        latest, stored.components = stored.components, control.layout
        if "options" in control.part:
            doing = user.actor.select(message, [each["value"] for each in options], custom_id=key)
        else:
            doing = user.actor.click(message, custom_id=key)
        seen = await user._see(doing)
        if stored.components is control.layout:
            stored.components = latest
        return await self._end(step, seen)

    async def submit(self, user, form, typed):
        """A form can stay open for long, but is sent only once."""
        for step in self.steps[form.drawn.number :]:
            if step.control is form:
                return step
        step = self._begin(user, form.kind, typed, form)
        return await self._end(step, await user.fill(form.drawn.seen, *typed.values()))

    def _begin(self, user: User, what, given, control=None):
        channel = (user.channel or self.env.backend.get_dm_channel(user.id)).id
        place = self.server_of(user), channel
        self.steps.append(
            Step(len(self.steps), user, *place, what, given, self.disk.state(), control)
        )
        return self.steps[-1]

    async def _end(self, step, seen):
        step.seen, step.after = seen, self.disk.state()
        if step.starts_a_game:
            step.server = self.server_of(step.user)
        for message in seen.messages if seen else ():
            await self._look_at(step, message)
        if form := seen and seen.result.modal:
            step.private += json.dumps(form, ensure_ascii=False)
            step.controls.append(Control(step, form, self._meaning(form)))
        for check in self.checks:
            check(step)
        return step

    async def _look_at(self, step, message):
        layout = message.components
        sent = message.content + json.dumps(layout, ensure_ascii=False)
        for file in message.attachments if '"file":' in sent else ():
            if file.filename.endswith(".json"):
                data = await file.read()
                self.files.append((step, (file.filename, data)))
                sent += data.decode()
        if message.ephemeral:
            step.private += sent
        else:
            step.public += sent
        parts = [part for part in components(layout) if "custom_id" in part]
        step.controls += [Control(step, p, self._meaning(p), message, layout) for p in parts]

    def _meaning(self, part):
        read = self.env.bot.switchboard.read
        press, _ = read(part["custom_id"])
        if isinstance(press, Kept):
            press, _ = read(self.disk.kept_control(press.event, press.number))
        if isinstance(press, OpenForm) and "title" in part:
            press, _ = read(press.key)
        return press
