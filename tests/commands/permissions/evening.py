"""Rights that depend on the moment, or on starting a fight as against owning a fighter.

The owner plays Sarge. The other player has Vasquez, and starts the fight. The GM runs the Krell.
"""

import json

from tests.commands.game import PAPER
from tests.commands.permissions.roles import (
    ANYONE,
    BYSTANDER,
    GM,
    MEMBERS,
    OTHER,
    OWNER,
    THEIRS,
    started,
)

STARTERS = {OTHER, GM}
IN_THE_FIGHT = {OWNER, OTHER, GM}
DAY = 24 * 3600

# For each moment: a command with its options, or a control with None; and who may use it.
MOMENTS = {
    "peace": [
        ("act", {"what": "first aid", "actor": "Sarge", "target": "Vasquez"}, THEIRS),
        ("gear hand", {"item": "club", "to": "Vasquez", "character": "Sarge"}, THEIRS),
        ("hit", {"weapon": "club", "target": "Sarge, Vasquez"}, {GM}),
        ("gm hp", {"target": "Sarge, Vasquez", "change": "-1d6"}, {GM}),
    ],
    "check": [("RollCheck", None, {OWNER, OTHER}), ("RollCheck:menu", None, THEIRS)],
    "rolled": [("CheckLuck", None, {OWNER})],
    "secret check": [("Reveal", None, {GM})],
    "a GM's change, then the starter's": [
        ("undo", {}, STARTERS),
        ("undo", {"steps": 2}, {GM}),
        ("UndoToHere", None, {GM}),
    ],
    "two changes by the starter": [
        ("undo", {"steps": 2}, STARTERS),
        ("UndoToHere", None, STARTERS),
    ],
    "Sarge is up": [
        ("act", {"what": "sing", "roll": "app", "actor": "Sarge"}, THEIRS),
        ("act", {"what": "surrender", "actor": "Sarge"}, THEIRS),
        ("attack", {"target": "Krell 1", "attacker": "Sarge", "bonus": 1, "harder": -1}, THEIRS),
        ("gear hand", {"item": "club", "to": "Vasquez", "character": "Sarge"}, THEIRS),
        ("gear give", {"item": "Fangs", "character": "Sarge"}, {GM}),
        ("init set", {"name": "Sarge", "at": 3}, STARTERS),
        ("init set", {"name": "Sarge", "side": "aliens"}, THEIRS),
        ("init set", {"name": "Sarge", "at": 3, "side": "neutral"}, {GM}),
        ("init set", {"name": "Krell 1", "side": "neutral"}, {GM}),
        ("init set", {"name": "Sarge, Vasquez", "side": "neutral"}, {GM}),
        ("init auto", {}, IN_THE_FIGHT),
        ("init auto", {"name": "Sarge"}, THEIRS),
        ("init auto", {"name": "Krell 1"}, {GM}),
        ("init auto", {"name": "everyone"}, {GM}),
        ("init auto", {"name": "aliens"}, STARTERS),  # for the reinforcements that they may bring
        ("init end", {}, STARTERS),
        ("condition add", {"target": "Krell 1", "name": "blinded"}, {GM}),
        ("init auto", {"name": "the party"}, {GM}),
        ("check", {"skill": "stealth", "against": "Krell 1"}, {GM}),
        ("Act:pass", None, IN_THE_FIGHT),  # whoever started a fight may skip a turn
        ("Other", None, THEIRS),
    ],
    "panel": [("Panel:menu", None, THEIRS)],
    "other": [
        (control, None, THEIRS)
        for control in (
            *("Act:stance", "Act:leave", "WhoNeedsAid", "PickGift", "SomethingElse", "KeepGoing"),
        )
    ],
    "patients": [("Act:first-aid", None, THEIRS)],
    "takers": [("Act:hand", None, THEIRS)],
    "something else": [("DoIt", None, THEIRS)],
    "badly hurt": [("FightToTheEnd", None, THEIRS)],
    "wanted elsewhere": [("LeaveFight", None, THEIRS)],
    "imported again": [("Rejoin", None, THEIRS)],
    "Sarge has attacked": [
        ("fix", {"target": "Krell 2"}, THEIRS),
        ("fix", {"range": "long"}, {GM}),
        ("fix", {"harder": 1}, {GM}),
        ("fix", {"target": "Krell 2", "bonus": 1}, {GM}),
    ],
    "retargeted once": [("fix", {"target": "Krell 1"}, {GM})],
    "a Krell has attacked": [("fix", {"target": "Vasquez"}, {GM})],
    "a Krell is up again": [
        ("act", {"what": "flee", "actor": "Krell 1"}, {GM}),
        ("RunAliens", None, {GM}),
        ("KeepGoing", None, {GM}),
    ],
    "the starter's ally is up": [
        ("act", {"what": "sing", "actor": "Pet 1"}, STARTERS),
        ("act", {"what": "first aid", "actor": "Pet 1", "target": "Vasquez"}, {GM}),
        ("gear hand", {"item": "pistol", "to": "Vasquez", "character": "Pet 1"}, {GM}),
    ],
    "all but won": [("KeepGoing:everyone", None, {GM})],
    "the bot has acted": [
        ("undo", {}, {GM}),
        ("init auto", {"name": "Sarge", "until": "off"}, THEIRS),
    ],
    "Sarge is mind-controlled": [
        ("attack", {"target": "Krell 1", "attacker": "Sarge"}, {GM}),
        ("GoOn", None, IN_THE_FIGHT),
    ],
    "a quiet day": [("NudgePress", None, IN_THE_FIGHT - {OWNER})],
    "nudged": [("PlayFor", None, IN_THE_FIGHT - {OWNER})],
    "stood in for": [("ImBack", None, {OWNER})],
    "won": [("init end", {}, IN_THE_FIGHT), ("EndFight", None, IN_THE_FIGHT)],
    "summary": [("Loot", None, {GM}), ("PayForSpared", None, {GM})],
    "loot": [("Loot:menu", None, {GM}), ("TakeLoot", None, {GM})],
    "plan": [
        (control, None, {GM}) for control in ("StartScene", "StartScene:menu", "AnotherInvasion")
    ],
    "replacing it": [("AnotherInvasion", None, {GM})],
    "boss": [("RevealWeakness", None, {GM})],
    "weakness known": [("Act:exploit", None, THEIRS)],
    "undecided": [("init end", {}, {GM}), ("EndScene", None, {GM})],
    "an episode": [("Sequel", None, IN_THE_FIGHT), ("RecapPage", None, ANYONE)],
    "a GM's challenge": [
        ("TakeApproach", None, {OWNER, OTHER}),
        ("OtherSkill", None, {OWNER, OTHER}),
        ("RollTheRest", None, {GM}),
    ],
    "the bot's lobby": [
        ("play", {}, ANYONE),
        ("JoinEvening", None, MEMBERS),
        ("AskName", None, {BYSTANDER, GM}),
        ("BeginEvening", None, THEIRS),
    ],
    "a new character": [("JoinAs", None, MEMBERS)],
    "between the bot's scenes": [
        ("ShowFork", None, IN_THE_FIGHT),
        ("SitOut", None, {OWNER, OTHER}),
        ("StopEvening", None, {GM}),
    ],
}


async def _up(game, name, user=None):
    """It takes two changes."""
    here = [each for each in await game.combatants() if each["channel"] == str(game.channel.id)]
    others = [each["name"] for each in here if each["name"] != name]
    await (user or game.gm).must("init set", name=name, at=1)
    return await (user or game.gm).must("init set", name=", ".join(others), at=9)


async def _entry(user, place):
    log = await user("log")
    (menu,) = log.menus
    return await user.use_copy(menu["custom_id"], [menu["options"][place]["value"]])


async def before_the_fight(game):
    owner, gm = game.one, game.gm
    await owner.make("Sarge", "smg, 5 smg ammo, club", hp=900)
    await game.two.make("Vasquez", hp=900)
    await gm.must("gm hp", target="Vasquez", change="-9")
    yield "peace", None
    check = await gm.must("check", skill="awareness", who="Sarge, Vasquez")
    yield "check", check
    yield "rolled", await owner.tap(check, "Roll")
    yield "secret check", await gm.must("check", skill="occult", secret=True)


async def _wanted_elsewhere(game):
    """The owner's other character is in another channel's fight, and tries to join this one."""
    far_gm, far_owner, _ = game.elsewhere()
    if started(game):
        await game.admin.must("game channel", channel=far_gm.channel)
    await far_owner.make("Far")
    await far_owner.must("init start", names="Far")
    return await game.one("init join", character="Far")


async def turns(game):
    owner, other, gm = game.one, game.two, game.gm
    await gm.must("alien create", name="Krell", stats=PAPER, hp=900, attack="Fangs 1d4")
    await other.must("init start", names="Vasquez")
    await owner.must("init join")
    await gm.must("alien spawn", name="Krell", count=2)
    await gm.must("gm hp", target="Krell 2", change="-1")
    await other.must("init set", name="Krell 2", at=20)
    yield "a GM's change, then the starter's", await _entry(gm, 1)
    tracker = await _up(game, "Sarge", other)
    yield "two changes by the starter", await _entry(other, 1)
    yield "Sarge is up", tracker
    yield "panel", await owner.tap(tracker, "Attack")
    panel = await owner.tap(tracker, "Other…")
    yield "other", panel
    yield "patients", await owner.tap(panel, "First aid")
    yield "takers", await owner.pick(panel, "Hand over", "Club")
    yield "something else", await owner.tap(panel, "Something else")
    await gm.must("gm set", target="Sarge", hp=1)
    yield "badly hurt", await owner.tap(panel, "Keep going")
    await gm.must("gm set", target="Sarge", hp=900)
    yield "wanted elsewhere", await _wanted_elsewhere(game)
    file = await (await owner("char export")).file()
    await owner.tap(await owner("char delete", name="Sarge"), "Delete")
    yield "imported again", await gm.must("char import", file=("s.json", file))
    await owner.must("init join", character="Sarge")
    yield "Sarge has attacked", await owner.must("attack", target="Krell 1")
    yield "retargeted once", await owner.must("fix", target="Krell 2")
    await _up(game, "Krell 1")
    yield "a Krell has attacked", await gm.must("attack", attacker="Krell 1", target="Sarge")
    yield "a Krell is up again", await _up(game, "Krell 1")


async def sides(game):
    other, gm = game.two, game.gm
    await other.must("alien create", name="Pet", gear="pistol")
    await other.must("alien spawn", name="Pet", count=1, side="party")
    yield "the starter's ally is up", await _up(game, "Pet 1")
    await other.must("init remove", name="Pet 1")
    await gm.must("init set", name="Krell 2", side="neutral")
    await gm.must("gm set", target="Krell 1", hp=1)
    yield "all but won", await _up(game, "Sarge")
    await gm.must("gm set", target="Krell 1", hp=900)


async def by_post(game):
    owner, other, gm = game.one, game.two, game.gm
    await _up(game, "Sarge")
    yield "the bot has acted", await owner.must("init auto")
    await owner.must("init auto", until="off")
    yield "Sarge is mind-controlled", await _stopped_for_a_save(game)
    await gm.must("condition remove", target="Sarge", name="mind-controlled")
    await _up(game, "Sarge")
    for _ in range(25):
        await game.env.advance_time(3600)
    tracker = await other.must("init show")
    yield "a quiet day", tracker
    nudged = await other.tap(tracker, "Nudge")
    yield "nudged", nudged
    yield "stood in for", await other.tap(nudged, "Play Sarge")
    await owner.must("init auto", until="off")


async def _stopped_for_a_save(game):
    await game.gm.must("alien edit", name="Krell 1", attack="Stare 0 ranged mind-controlled")
    await _up(game, "Krell 1")
    await game.gm.must("init set", name="Sarge", at=2)
    game.dice.script(pool=[9] * 30, save=[2] * 4, initiative=[9])
    seen = await game.gm.must("attack", attacker="Krell 1", target="Sarge", weapon="Stare")
    game.dice.queues.clear()
    return seen


async def after_the_fight(game):
    gm = game.gm
    yield "won", await gm.must("gm status", target="Krell 1", status="dead")
    summary = await gm.must("init end")
    yield "summary", summary
    yield "loot", await gm.tap(summary, "Loot")


async def invasion(game):
    gm = game.gm
    await gm.must("gm set", target="Sarge", max_hp=60, hp=60)
    await gm.must("gm set", target="Vasquez", max_hp=60, hp=60)
    plan = await gm.must("alien invasion")
    yield "plan", plan
    boss = await gm.pick(plan, "skip to", "Fight the boss")
    yield "replacing it", await gm.tap(plan, "Another")
    yield "boss", boss
    await gm.tap(await gm.must("alien invasion"), "Reveal the weakness")
    await gm.must("init add", name="everyone", at=1)
    yield "weakness known", await gm.must("init next")
    await gm.must("init next")
    undecided = await gm("init end")
    yield "undecided", undecided
    await gm.tap(undecided, "They were saved")


async def afterwards(game):
    owner, gm = game.one, game.gm
    await gm.tap(await gm("gm wrap-up"), "Confirm")
    await gm.tap(await gm("gm wrap-up"), "Confirm")
    yield "an episode", await owner.tap(await owner("recap"), "More ▶")
    await gm.must("gm hp", target="everyone", change="99")
    yield "a GM's challenge", await gm.must("check", skill="law", goal=99)
    lobby = await owner.tap(await gm.must("play"), "Join")
    yield "the bot's lobby", lobby
    yield "a new character", await gm.tap(lobby, "Join with a name…")
    await game.two.tap(lobby, "Join")
    evening = (await game.records())["evening", str(game.channel.id)]
    evening["scene"] = len(evening["invasion"]["plot"]) - 1
    body = json.dumps(evening)
    await game.database.write("UPDATE records SET body = ? WHERE kind = 'evening'", body)
    yield "between the bot's scenes", await owner("play")


async def moments(game):
    for part in (before_the_fight, turns, sides, by_post, after_the_fight, invasion, afterwards):
        async for moment in part(game):
            yield moment
