"""Choosing the next move. Any command and control can come up, but fights come up most."""

from collections import Counter, defaultdict

from discord import AppCommandType, app_commands

from tests.stateful.fight_scenes import FightScenes
from tests.stateful.invariants.soundness import delete_a_channel, leave_any_fight
from tests.stateful.invariants.undoing import undo_as_directed
from tests.stateful.scenes import Scenes
from tests.stateful.values import GEAR

# Any other command has a weight of 1. The lightest start a process, or erase a player.
WEIGHTS = {
    **dict.fromkeys(["roll", "hit", "undo"], 4),
    **dict.fromkeys(["attack", "alien spawn", "char create", "char advance", "log"], 2),
    **dict.fromkeys(["gear request", "gm wrap-up", "alien create", "luck"], 2),
    **dict.fromkeys(["campaign export", "campaign import", "char import", "privacy export"], 0.3),
    **dict.fromkeys(["init forecast", "privacy forget", "alien encounter"], 0.15),
    **dict.fromkeys(["condition add", "init auto", "init set", "act", "fix"], 2),
    **dict.fromkeys(["game start", "game channel", "game end", "play"], 0.4),
}
OFTEN_GIVEN = {"secret": 0.5, "target": 0.5, "weapon": 0.5, "character": 0.3, "gm_role": 0.3}
OFTEN_GIVEN |= {"attacker": 0.1, "burst": 0.1, "reroll": 0.2, "category": 0.05}
OFTEN_GIVEN |= {"actor": 0.1, "side": 0.4, "powers": 0.3, "delete": 0.1}


class Player:
    def __init__(self, random, table, values, way_on):
        self.random, self.table, self.values = random, table, values
        self.scenes, self.fights = (
            kind(random, table, values, self._meddle) for kind in (Scenes, FightScenes)
        )
        self.way_on, self.unplayed = way_on, []
        tree = table.env.bot.tree
        self.commands = {
            each.qualified_name: each
            for each in tree.walk_commands()
            if isinstance(each, app_commands.Command)
        }
        self.menus = [each.name for each in tree.get_commands(type=AppCommandType.user)]
        self.tried, self.worked = Counter(), Counter()
        self.drawn = defaultdict(list)  # every control so far, by kind
        self.trackers = {}  # the latest controls of each channel's fight
        self.fresh = []
        table.checks.append(self._watch)

    def _watch(self, step):
        for what in {step.what, step.control.name if step.control else step.what}:
            self.tried[what] += 1
            self.worked[what] += not (step.refused or step.asked)
        for control in step.controls:
            self.drawn[control.kind].append(control)
        if turn := [
            c for c in step.controls if c.message and ".fight." in type(c.press).__module__
        ]:
            self.trackers[step.channel] = turn
        if step.seen:
            self.fresh = step.controls

    async def move(self):
        """Controls that are new to this game are nearly always followed up."""
        new = [each for each in self.fresh if self._is_new(each.kind)]
        if self.fresh and self.random.random() < (0.9 if new else 0.25):
            controls, self.fresh = new or self.fresh, []
            return await self._use(self._rare(controls))
        self.fresh = []
        moves = {
            self._command: 50,
            self._fight: 17,
            self._old_control: 12,
            self._recent_control: 10,
            self._undo: 3,
            self._wait: 1,
            self._right_click: 0.7,
            self._way_on: 5,
            self._leave: 1,
            self._delete_a_channel: 0.5,
            self._scene: 16,
        }
        return await self.random.choices(list(moves), list(moves.values()))[0]()

    async def _meddle(self):
        await self.random.choice([self._command, self._recent_control, self._way_on, self._undo])()

    def _is_new(self, what):
        """It hasn't worked yet, but still might."""
        return not self.worked[what] and self.tried[what] < 6

    def _rare(self, controls):
        kinds = Counter(each.kind for each in controls)
        weights = [1 / kinds[each.kind] / (0.2 + self.worked[each.kind]) for each in controls]
        return self.random.choices(controls, weights)[0]

    def _channel(self):
        return self.random.choices(self.table.channels, [5, 2, 2])[0]

    def _anyone(self, name):
        table, luck = self.table, self.random.random()
        if luck < 0.07:
            return table.stranger
        user = self.random.choice(table.players)
        if luck < 0.12 and name in user.actor.user.available_commands():
            return table.game.in_dm(user)
        # Whatever keeps being refused is probably for a GM.
        gm = 0.8 if self.tried[f"/{name}"] > 2 * self.worked[f"/{name}"] else 0.35
        return (table.gm if self.random.random() < gm else user).at(self._channel())

    async def _command(self):
        names = list(self.commands)
        weights = [WEIGHTS.get(name, 1) * (4 if self._is_new(f"/{name}") else 1) for name in names]
        (name,) = self.random.choices(names, weights)
        await self._run(self._anyone(name), name)
        for _ in range(2):
            if self._is_new(f"/{name}"):
                await self._run(self._anyone(name), name)

    async def _run(self, user, name):
        command = self.commands[name]
        usual = min(0.35, 2 / (1 + len(command.parameters)))
        usual *= self.random.choice([0, 1, 1, 2])
        options = await self.values.options(user, command, lambda o: OFTEN_GIVEN.get(o, usual))
        return await self.table.command(user, name, **options)

    async def _use(self, control):
        random, table, user = self.random, self.table, control.drawn.user
        if control.message is None:
            return await table.submit(user, control, self.values.form(control))
        if user.channel and user.channel in table.channels and not control.private:
            user = random.choice([user, user, table.gm, table.gm, random.choice(table.players)])
            user = (self._whose_turn(control) or user).at(control.drawn.user.channel)
        options = control.part.get("options", [])
        most = min(len(options), control.part.get("max_values", 1))
        chosen = random.sample(options, random.randint(1, most)) if options else []
        step = await table.press(user, control, chosen)
        if step.after != step.before and random.random() < 0.15:
            await table.press(user, control, chosen)
        return step

    def _whose_turn(self, control):
        drawn, turn = control.drawn, getattr(control.press, "turn", None)
        if turn is None or self.random.random() < 0.15:
            return self.random.choice(self.table.players) if control.kind == "Join" else None
        owner = drawn.after.fighters(drawn.server, drawn.channel)[turn.number]["owner"]
        return next((each for each in self.table.members if str(each.id) == owner), None)

    async def _old_control(self):
        if self.drawn:
            await self._use(self.random.choice(self.drawn[self.random.choice(list(self.drawn))]))

    async def _recent_control(self):
        if controls := [each for step in self.table.steps[-40:] for each in step.controls]:
            await self._use(self._rare(controls))

    async def _fight(self):
        table, channel = self.table, self._channel()
        gm, state = table.gm.at(channel), table.disk.state()
        server = table.server_of(gm)
        owners = {each["owner"] for each in state.every(server, "character")}
        if idle := [each for each in table.players if str(each.id) not in owners]:
            return await self.scenes.recruit(idle[0].at(channel), gm, self.random.choice(GEAR))
        fighters = state.fighters(server, channel.id).values()
        if not any(each.get("side") == "aliens" for each in fighters):
            return await self._run(gm, "alien spawn")
        if not any(each.get("side") == "party" for each in fighters):
            return await table.command(self.random.choice(table.players).at(channel), "init join")
        for _ in range(5):
            if table.disk.state().get(server, "countdown", channel.id):
                await self._turn(gm)
        return None

    async def _turn(self, gm):
        controls = self.trackers.get(gm.channel.id, [])
        control = self.random.choice(controls) if controls else None
        if control and (user := self._whose_turn(control)) and self.random.random() < 0.25:
            typed = self.random.choice(["attack", "attack", "act", "fix", "gear hand", "init auto"])
            await self._run(user.at(gm.channel), typed)
        elif control and control.kind == "EndFight" and self.random.random() < 0.5:
            await self._run(gm, "alien spawn")
        elif not control or (await self._use(control)).refused:
            self.trackers.pop(gm.channel.id, None)
            await self.table.command(gm, "init show")

    async def _undo(self):
        """Then the controls that it has made stale are tried, while they still nearly fit."""
        gm = self.table.gm.at(self._channel())
        for _ in range(self.random.choice([1, 1, 2, 5])):
            undone = await undo_as_directed(self.table, gm, self.values.fresh_name)
            if undone and undone.controls and self.random.random() < 0.6:
                await self._use(self.random.choice(undone.controls))

    async def _wait(self):
        await self.table.env.advance_time(60)
        await self.table.wait(hours=self.random.choice([0, 0, 1, 13, 25]))

    async def _way_on(self):
        await self.way_on.take(self.table.gm.at(self._channel()))

    async def _leave(self):
        await leave_any_fight(self.table, self.random)

    async def _delete_a_channel(self):
        await delete_a_channel(self.table, self.scenes)
        self.fresh = []
        for kind, controls in list(self.drawn.items()):
            controls[:] = [c for c in controls if c.drawn.channel not in self.table.deleted]
            if not controls:
                del self.drawn[kind]

    async def _right_click(self):
        user, other = self.random.choices(self.table.members, k=2)
        await self.table.right_click(
            user.at(self._channel()), self.random.choice(self.menus), other
        )

    async def _scene(self):
        if not self.unplayed:
            self.unplayed = self.scenes.all() + self.fights.all()
            self.random.shuffle(self.unplayed)
        user, channel = self.random.choice(self.table.players), self._channel()
        await self.unplayed.pop()(user.at(channel), self.table.gm.at(channel))
        await self.way_on.take(self.table.gm.at(channel))
