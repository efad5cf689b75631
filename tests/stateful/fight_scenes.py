"""Lead-ins to improvising, playing by post, and invasions."""

from tests.commands.game import PAPER
from tests.stateful.stage import Stage

_KIT = "smg, 2 spare smg ammo, extinguisher, rifle, pistol, shotgun, knife, sword, club"
_AFFLICTIONS = ["stun", "flame", "blinded", "shrunk", "poisoned", "held", "mind-controlled"]


class FightScenes(Stage):
    def all(self):
        return [
            *(self._other_actions, self._helping, self._corrections, self._absence, self._orders),
            *(self._afflictions, self._spoils, self._checks, self._encounter, self._invasion),
            self._play,
        ]

    async def _new_fight(self, user, gm, attack="Claws 1d6"):
        """Two characters and two aliens. Returns the user's, the species, and the other player."""
        other, species, hero = self._another(user), self.name(), self.name()
        await self._tap(gm, await self._do(gm, "init end"), "EndScene")
        await self._do(gm, "alien create", name=species, stats=PAPER, hp=90, attack=attack)
        await self._do(gm, "alien spawn", name=species, count=2)
        for player, name in ((user, hero), (other, self.name())):
            await self._do(player, "char create", name=name, stats=PAPER, hp=80)
            await self._do(player, "init join")
        await self._do(gm, "gear give", item=_KIT, character=hero)
        await self._do(gm, "init next")
        return hero, species, other

    async def _other_actions(self, user, gm):
        hero, _, _ = await self._new_fight(user, gm)
        for taps in (["Act:stance"], ["SomethingElse", "DoIt"], ["Act:leave"]):
            await self._taps(user, await self._up(gm, hero), "Other", *taps)
        await self._do(user, "init set", name=hero, side="party")
        await self._up(gm, hero)
        await self._do(user, "act", what="kick the table over", roll="athletics")

    async def _helping(self, user, gm):
        hero, _, _ = await self._new_fight(user, gm)
        await self._do(gm, "gm hp", target=hero, change="-2d6")
        await self._do(gm, "gm set", target=hero, item="smg", loaded=1)
        await self._do(gm, "condition add", target=hero, name="on fire")
        await self._tap(user, await self._up(gm, hero), "Act:treat")
        for taps in (["WhoNeedsAid", "Act:first-aid"], ["Act:reload"], ["PickGift", "Act:hand"]):
            await self._taps(user, await self._up(gm, hero), "Other", *taps)

    async def _corrections(self, user, gm):
        hero, species, _ = await self._new_fight(user, gm)
        await self._taps(
            user,
            await self._up(gm, hero),
            "Choose",
            "Weapon",
            "Called shot, or a modifier…",
            f"{species} 1",
        )
        await self._do(user, "fix", target=f"{species} 2")
        await self._do(gm, "fix", harder=self.random.choice([-2, 2]), bonus=1)
        await self._do(gm, "undo", steps=self.random.randint(1, 4))
        entry = await self._tap(gm, await self._do(gm, "log"), "EntryPage")
        for _ in range(2):
            await self._tap(gm, entry, "UndoToHere")

    async def _absence(self, user, gm):
        hero, _, other = await self._new_fight(user, gm)
        await self._up(gm, hero)
        await self.table.wait(hours=self.random.choice([1, 13]))
        tracker = await self._do(other, "init show")
        await self._tap(other, tracker, "Nudge")
        await self.table.wait(hours=25)
        await self._tap(user, await self._taps(other, tracker, "Nudge", "PlayFor"), "ImBack")

    async def _orders(self, user, gm):
        hero, _, _ = await self._new_fight(user, gm)
        await self._taps(user, await self._up(gm, hero), "Other", "KeepGoing")
        with self._loaded(pool=2):
            played = await self._do(gm, "init auto", name="everyone", until="the end")
        await self._tap(user, played, "GoOn")

    async def _afflictions(self, user, gm):
        hero, species, _ = await self._new_fight(user, gm)
        effect = self.random.choice(_AFFLICTIONS)
        await self._do(gm, "condition add", target=f"{species} 2", name="regenerating")
        await self._do(gm, "alien edit", name=f"{species} 1", attack=f"Ray 1d4 ranged {effect}")
        await self._do(gm, "init auto", name=f"{species} 2")
        await self._up(gm, f"{species} 1")
        with self._loaded(pool=9, save=2):
            shot = await self._do(gm, "attack", target=hero, attacker=f"{species} 1", weapon="Ray")
        await self._tap(user, shot, "GoOn")
        await self._do(gm, "condition remove", target=f"{species} 2", name="regenerating")

    async def _spoils(self, user, gm):
        hero, species, other = await self._new_fight(user, gm)
        await self._do(gm, "gm status", target=f"{species} 1", status="dead")
        await self._up(gm, f"{species} 2")
        won = await self._do(gm, "act", what="surrender", actor=f"{species} 2")
        summary = await self._tap(user, won, "EndFight")
        await self._tap(user, summary, "Loot")
        await self.table.complete(user, "gear request", "items", "zq", {})
        await self._taps(gm, summary, "Loot", "Who takes it", "TakeLoot")
        await self._tap(gm, summary, "PayForSpared")
        await self._do(other, "sheet", name=hero)
        await self._do(user, "gear hand", item="smg", to=await self.recruit(other, gm, "club"))

    async def _checks(self, user, gm):
        other = self._another(user)
        who = f"{await self.recruit(user, gm)}, {await self.recruit(other, gm)}"
        await self._do(gm, "settings", luck_minutes=0)
        called = await self._do(gm, "check", skill="stealth", who=who, against="Grey awareness")
        with self._loaded(pool=1):
            rolled = await self._tap(user, called, "RollCheck")
        await self._tap(user, rolled, "Mishap")
        await self._taps(gm, await self._tap(user, rolled, "CheckLuck"), "GM: roll for…")
        await self._tap(user, called, "RollCheck")
        await self._tap(user, await self._do(user, "sheet"), "RollFromSheet")
        with self._loaded(pool=self.random.choice([1, 9])):
            await self._do(gm, "check", skill="occult", who=who, secret=True)
        await self._pry(gm)

    async def _encounter(self, user, gm):
        await self._tap(gm, await self._do(gm, "init end"), "EndScene")
        await self._do(gm, "init start", names=await self.recruit(user, gm))
        group = await self._tap(gm, await self._do(gm, "alien encounter"), "AnotherGroup")
        for which in ("SaveGroup", "SpawnGroup"):
            await self._tap(gm, group, which)
        await self._pry(gm)

    async def _invasion(self, user, gm):
        await self._tap(gm, await self._do(gm, "init end"), "EndScene")
        hero = await self.recruit(user, gm)
        plan = await self._taps(gm, await self._do(gm, "alien invasion"), "Another", "Replace it")
        await self._pry(gm)
        scene = await self._tap(gm, plan, "Scene 1")
        await self._tap(user, scene, "TakeApproach")
        with self._loaded(pool=self.random.choice([2, 9])):
            scene = await self._tap(gm, scene, "RollTheRest")
        await self._taps(gm, scene, "ShowFork", "StartScene")
        await self._tap(gm, await self._do(gm, "init end"), "EndScene")
        boss = await self._skip_to(gm, plan, "Fight the boss")
        await self._tap(user, boss, "Join")
        await self._do(gm, "init next")
        await self._pry(gm)
        await self._tap(gm, boss, "RevealWeakness")
        await self._tap(user, await self._up(gm, hero), "Act:exploit")

    async def _skip_to(self, gm, plan, title):
        for menu in [each for each in plan.controls if "options" in each.part]:
            wanted = [each for each in menu.part["options"] if each["label"] == title]
            return await self.table.press(gm, menu, wanted) if wanted else plan
        return plan

    async def _play(self, user, gm):
        """The bot's evening, as far as its ending, its episode and a sequel."""
        await self._tap(gm, await self._do(gm, "init end"), "EndScene")
        await self._taps(gm, await self._do(gm, "alien invasion"), "Another", "Replace it")
        lobby, other = await self._do(gm, "play"), self._another(user)
        await self._tap(other, lobby, "JoinEvening")
        scene = await self._taps(user, lobby, "JoinEvening", "BeginEvening", "TakeApproach")
        await self._taps(user, await self._tap(gm, scene, "RollTheRest"), "ShowFork", "StartScene")
        await self._taps(user, await self._do(user, "init next"), "Other", "AimStunt", "Act:stunt")
        await self._tap(gm, await self._do(gm, "init end"), "EndScene")
        await self._tap(user, lobby, "JoinEvening")
        parley = await self._skip_to(
            gm, await self._do(gm, "alien invasion"), "Talk the boss round"
        )
        with self._loaded(pool=9):
            ending = await self._tap(
                gm, await self._tap(user, parley, "TakeApproach"), "RollTheRest"
            )
        await self._tap(user, ending, "Sequel")
        await self._do(other, "recap")
