"""What every scene is made of. Any step may be refused, since the game is in no known state."""

from contextlib import contextmanager

from tests.commands.game import PAPER


class Stage:
    def __init__(self, random, table, values, meddle):
        self.random, self.table, self.name = random, table, values.fresh_name
        self._do, self._values, self._meddle = table.command, values, meddle

    async def recruit(self, user, gm, gear="smg, 2 spare smg ammo"):
        name, sheet = self.name(), {"stats": PAPER, "hp": 60, "skills": "Shooting 4, Melee 3"}
        await self._do(user, "char create", name=name, **sheet)
        await self._do(gm, "gear give", item=gear, character=name)
        await self._do(gm, "gm xp", amount=12.0, target=name)
        return name

    async def _tap(self, user, step, which):
        """By its label, its prompt or its kind. Now and then, something else happens first."""
        if self.random.random() < 0.05:
            await self._meddle()
        found = [
            c
            for c in step.controls
            if which in (c.name, *map(c.part.get, ("label", "placeholder")))
        ]
        for control in found[:1]:
            if control.message is None:
                return await self.table.submit(user, control, self._values.form(control))
            options = control.part.get("options", [])
            return await self.table.press(user, control, options and [self.random.choice(options)])
        return step

    async def _taps(self, user, step, *several):
        for which in several:
            step = await self._tap(user, step, which)
        return step

    @contextmanager
    def _loaded(self, **faces):
        dice = self.table.game.dice
        dice.script(**{label: [face] * 2_000 for label, face in faces.items()})
        yield
        dice.queues.clear()

    def _another(self, user):
        others = [each for each in self.table.players if each.id != user.id]
        return self.random.choice(others).at(user.channel)

    async def _pry(self, user):
        other = self._another(user)
        for menu in (await self._do(other, "log")).controls[:1]:
            await self.table.press(other, menu, menu.part.get("options", [])[:1])

    async def _up(self, gm, name):
        """Everyone else waits."""
        table = self.table
        fighters = table.disk.state().fighters(table.server_of(gm), gm.channel.id).values()
        step = await self._do(gm, "init set", name=name, at=1)
        if others := ", ".join(each["name"] for each in fighters if each["name"] != name):
            step = await self._do(gm, "init set", name=others, at=self.random.randint(2, 9))
        return step
