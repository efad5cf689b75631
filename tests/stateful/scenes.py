"""Lead-ins to states that chance alone seldom reaches. Random play carries on from each."""

from tests.commands.game import PAPER
from tests.stateful.invariants.undoing import undo_as_directed
from tests.stateful.stage import Stage
from tests.stateful.values import MANY_SKILLS


class Scenes(Stage):
    def all(self):
        return [
            *(self._macros, self._characters, self._aliens, self._draft, self._armor),
            *(self._two_places, self._botch, self._name_clash, self._secret_hit, self._luck),
            *(self._crossed_requests, self._same_macro, self._long_entry, self._reload),
            *(self._secret_roll, self._secret_alien, self._gap, self._own_game),
            *(self._games, self._conditions, self._forms),
        ]

    async def _page(self, user, group, make, times, **options):
        for _ in range(times):
            await self._do(user, f"{group} {make}", name=self.name(), **options)
        await self._do(user, f"{group} list")

    async def _macros(self, user, gm):
        await self._page(user, "macro", "save", 8, dice="1d6")

    async def _characters(self, user, gm):
        await self._page(gm, "char", "create", 8, stats=PAPER)

    async def _aliens(self, user, gm):
        await self._page(gm, "alien", "create", 10, hp=9)

    async def _conditions(self, user, gm):
        await self._page(gm, "condition", "define", 4, harder=1)

    async def _games(self, user, gm):
        lounge = gm.at(self.table.game.guild.create_text_channel("lounge"))
        for there in [self.table.game.thread(lounge) for _ in range(9)]:
            await self.table.env.settle()
            await self._do(there, "game start", name=self.name())
        await self._tap(gm, await self._do(gm, "game show"), "More ▶")

    async def _same_macro(self, user, gm):
        for dice in ("1d4", "2d4"):
            await self._do(user, "macro save", name="boom", dice=dice)

    async def _draft(self, user, gm):
        step = await self._do(user, "char create", name=self.name())
        for control in [each for each in step.controls if "options" in each.part][:1]:
            await self.table.press(user, control, control.part["options"][:1])
        step = await self._taps(user, step, "Keep these, roll HP", "Spend")
        await self._tap(user, step, self.random.choice(["Finish", "Step"]))

    async def _forms(self, user, gm):
        await self.recruit(user, gm)
        await self._tap(user, await self._do(user, "char edit"), "EditCharacter")
        await self._taps(user, await self._do(user, "char paste"), "Paste", "ConfirmPaste")

    async def _armor(self, user, gm):
        await self.recruit(user, gm, "kevlar vest, 3 grenades")
        await self._do(user, "gear remove", item="kevlar vest")
        await self._do(user, "gear wear", item="kevlar vest")

    async def _reload(self, user, gm):
        await self._do(gm, "gm set", target=await self.recruit(user, gm), item="smg", loaded=1)
        await self._do(user, "gear reload")

    async def _two_places(self, user, gm):
        name = await self.recruit(user.at(self.table.channels[1]), gm)
        await self._do(
            user.at(self.table.channels[0]), "char create", name=self.name(), stats=PAPER
        )
        await self._do(user.at(self.table.spare), "char use", name=name)

    async def _botch(self, user, gm):
        self.table.game.dice.script(pool=[1, 2, 2])
        await self._do(user, "roll", dice="app")
        step = await self._do(gm, "gm wrap-up", target="everyone")
        for menu in [each for each in step.controls if each.kind == "WrapUpWhy"]:
            await self.table.press(gm, menu, menu.part["options"][:1])

    async def _name_clash(self, user, gm):
        await self._tap(user, await self._do(user, "alien table", name="Exp"), "Save")
        await self._do(user, "alien attack", name="Exp")
        name = self.name()
        step = await self._do(user, "alien table", name=name)
        await self._do(user, "char create", name=name, stats=PAPER)
        await self._tap(user, step, "Save")

    async def _secret_hit(self, user, gm):
        name = await self.recruit(user, gm)
        await self._do(user, "init join")
        roller = self.random.choice([user, gm])
        await self._do(roller, "hit", weapon="flamer", target=name, secret=True)

    async def _secret_roll(self, user, gm):
        step = await self._do(user, "roll", dice="8", secret=True)
        await self._pry(user)
        for _ in range(2):
            await self._tap(user, step, "Reveal")

    async def _secret_alien(self, user, gm):
        owner, name = self.random.choice([user, gm]), self.name()
        await self._do(owner, "alien create", name=name, hp=30)
        await self._pry(owner)
        await self._do(owner, "alien spawn", name=name, count=1)

    async def _gap(self, user, gm):
        await self._do(gm, "gear define", name=self.name())
        await self.recruit(user, gm)
        await self._do(user, "init join")
        await self._tap(user, await self._do(user, "privacy forget"), "Erase it all")
        await undo_as_directed(self.table, gm, self.name)

    async def _own_game(self, user, gm):
        """A player starts one, and tries the old controls and secrets from inside it."""
        table = self.table
        starter = self.random.choice(
            [table.game.one.at(table.channels[2]), table.game.two.at(table.channels[1])]
        )
        user, gm = user.at(starter.channel), gm.at(starter.channel)
        await self._do(gm, "init end")
        await self._do(gm, "alien create", name=self.name())
        old = await self._do(user, "char delete", name=await self.recruit(user, gm))
        offer = await self._do(starter, "game start", name=self.name())
        await self._tap(*self.random.choice([(user, offer, "Copy in"), (gm, offer, "Move in")]))
        await self._tap(user, old, "Delete")
        for command in ("log", "alien list", "campaign export"):
            await self._do(starter, command)
        await self._do(starter, "game gm", user=table.deputy.actor)
        await self._do(gm.at(table.channels[0]), "init end")
        for remove in (False, True):
            await self._do(gm, "game channel", channel=table.channels[0], remove=remove)
        if self.random.random() < 0.5:
            await self._tap(starter, await self._do(starter, "game end"), "End the game")

    async def _luck(self, user, gm):
        await self._do(gm, "settings", luck_minutes=0)
        await self._do(user, "roll", dice="8", secret=self.random.random() < 0.5)
        await self._do(user, "luck")

    async def _long_entry(self, user, gm):
        await self._do(user, "alien create", name=self.name(), skills=MANY_SKILLS)
        await self._do(user, "roll", dice="20x 8")
        for menu in (await self._do(user, "log")).controls[:1]:
            await self.table.press(user, menu, menu.part["options"][:1])

    async def _crossed_requests(self, user, gm):
        """Two channels make and delete the same record, with a change to its sheet between."""
        name = await self.recruit(user, gm)
        for at, channel in enumerate(self.table.channels[:2]):
            if at:
                await self._do(gm.at(channel), "gm hp", target=name, change="-1")
            step = await self._do(user.at(channel), "gear request", items="club", character=name)
            if not at:
                await self._do(gm.at(channel), "gm hp", target=name, change="-1")
            await self._tap(gm.at(channel), step, "Refuse")
        await undo_as_directed(self.table, gm.at(self.table.channels[0]), self.name)
        await undo_as_directed(self.table, gm.at(self.table.channels[0]), self.name)
