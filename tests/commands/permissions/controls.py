"""Who may use each control, and the way to its screen from the scene in commands.py."""

from string import ascii_lowercase

from tests.commands.game import PAPER
from tests.commands.permissions.roles import ANYONE, GM, MEMBERS, OWNER, THEIRS, started

# A control, the screen that it is on, and who may use it.
CONTROLS = [
    ("Again", "roll", {OWNER}),
    ("Reveal", "roll", {OWNER}),
    ("Luck", "roll", {OWNER}),
    ("MacroPage", "macros", ANYONE),
    ("ReplaceMacro", "replace macro", {OWNER}),
    ("DeleteMacro", "delete macro", {OWNER}),
    ("Join", "lobby", MEMBERS - {OWNER}),
    ("Begin", "lobby", THEIRS),
    ("EndFight", "won", THEIRS),
    ("Everyone", "crowd", MEMBERS),
    ("Choose", "tracker", THEIRS),
    ("Act:pass", "tracker", THEIRS),
    ("Act:reload", "tracker", THEIRS),
    ("Act:treat", "tracker", THEIRS),
    ("RunAliens", "tracker", THEIRS),
    ("Choose:menu", "tracker", THEIRS),
    ("Act:attack", "panel", THEIRS),
    ("Panel", "panel", THEIRS),
    ("Panel:menu", "panel", THEIRS),
    ("PickTargets", "panel", THEIRS),
    ("AimStunt:menu", "other", THEIRS),
    ("Act:stunt", "stunt", THEIRS),
    ("AskHow", "stunt", THEIRS),
    ("SayHow", "say how", THEIRS),
    ("Heckle", "down", THEIRS),
    ("LogPageTurn", "log", ANYONE),
    ("EntryPage:menu", "log", THEIRS),
    ("EntryPage", "entry", THEIRS),
    ("SheetPage", "long alien", THEIRS),
    ("OpenAdvance", "sheet", THEIRS),
    ("RollFromSheet", "sheet", THEIRS),
    ("StarterKit", "sheet", THEIRS),
    ("CharacterList", "characters", ANYONE),
    ("EditCharacter", "edit", THEIRS),
    ("DeleteCharacter", "delete", THEIRS),
    ("Assign", "draft", {OWNER}),
    ("RollRest", "draft", {OWNER}),
    ("Surprise", "draft", {OWNER}),
    ("Step", "spending", {OWNER}),
    ("Spend", "spending", {OWNER}),
    ("Invent", "spending", {OWNER}),
    ("Finish", "spending", {OWNER}),
    ("RaiseSkill", "advance", THEIRS),
    ("InventSkill", "advance", THEIRS),
    ("Buy:menu", "advance", THEIRS),
    ("Buy", "advance", THEIRS),
    ("Approve", "request", {GM}),
    ("ApproveSome", "request", {GM}),
    ("TreatAs:menu", "request", THEIRS),
    ("TreatAsTyped", "treat", THEIRS),
    ("WrapUpWho", "wrap-up", {GM}),
    ("WrapUpWhy", "wrap-up", {GM}),
    ("ConfirmWrapUp", "wrap-up", {GM}),
    ("PickRest", "summary", {GM}),
    ("AskSaved", "summary", {GM}),
    ("ProposeWrapUp", "saved", {GM}),
    ("PickSpawn", "aliens", THEIRS),
    ("AlienList", "aliens", ANYONE),
    ("DeleteAlien", "delete alien", THEIRS),
    ("SaveAlien", "table", {OWNER}),
    ("NameAlien", "name alien", {OWNER}),
    ("SettleImport", "import", {GM}),
    ("ConditionList", "conditions", ANYONE),
    ("SpawnGroup", "encounter", {OWNER}),
    ("SaveGroup", "encounter", {OWNER}),
    ("NameGroup", "name group", {OWNER}),
    ("AnotherGroup", "encounter", MEMBERS),
    ("Mishap", "botch", ANYONE),
    ("Cancel", "delete", ANYONE),
    ("DeleteDamaged", "damaged", THEIRS),
    ("Retype", "question", {OWNER}),
    ("Include", "left out", {GM}),
    ("SpendXp", "award", {OWNER}),
    ("UseEverywhere", "use", {OWNER}),
    ("WrapUpDiscard", "trimmed", {GM}),
    ("Paste", "paste", ANYONE),
    ("PreviewPaste", "pasted gear", {OWNER}),
    ("ConfirmPaste", "pasted", {OWNER}),
    ("EditPaste", "pasted", {OWNER}),
    ("PasteFields", "paste fields", ANYONE),
    ("Notation", "help", ANYONE),
    ("PickRule", "help", ANYONE),
    ("Forget", "forget", ANYONE),
    ("BringSheets", "started", {OWNER}),
    ("GamePage", "games", ANYONE),
    ("EndGame", "end game", {GM}),
]


async def _many(user, command, times, **options):
    for number in range(times):
        await user.must(command, name=f"m{ascii_lowercase[number]}", **options)


async def screens(game):
    """Each screen in turn, as the owner gets to it."""
    owner, gm = game.one, game.gm
    if started(game):
        yield "started", game.offer
    yield "roll", await owner("roll", dice="8", secret=True)
    yield "encounter", await owner.must("alien encounter", count=1)
    await owner.must("alien create", name="Zog (fair)")
    yield "name group", await owner.tap(await owner("alien encounter", name="Zog"), "Save")
    await _many(gm, "condition define", 4, harder=1)
    yield "conditions", await owner("condition list")
    yield "help", await owner("help")
    yield "forget", await owner("privacy forget")
    await _many(owner, "macro save", 7, dice="1d6")
    yield "macros", await owner("macro list")
    yield "replace macro", await owner("macro save", name="boom", dice="2d6")
    yield "delete macro", await owner("macro delete", name="boom")
    yield "sheet", await owner("sheet", name="Spare")
    yield "edit", await owner("char edit")
    yield "delete", await owner("char delete", name="Sarge")
    yield "advance", await owner("char advance")
    request = await owner("gear request", items="club, knife, mop")
    yield "request", request
    yield "treat", await owner.pick(request, "Treat as", "mop")
    game.dice.script(pool=[1, 2, 2])
    yield "botch", await owner.must("roll", dice="app")
    yield "wrap-up", await gm("gm wrap-up")
    yield "trimmed", await gm.pick(await gm("gm wrap-up"), "What", "Survival")
    yield "award", await gm("gm xp", amount=1)
    yield "question", await owner("init add", name="Brute")
    far_gm, far_owner, _ = game.elsewhere()
    if started(game):
        await game.admin.must("game channel", channel=far_gm.channel)
    await far_owner.make("Broken")
    yield "use", await owner("char use", name="Sarge")
    await game.spoil("Broken", "[]")
    yield "damaged", await owner("sheet", name="Broken")
    await far_gm.make("Far")
    yield "left out", await gm("gm xp", amount=1)
    yield (
        "import",
        await owner("char import", file=("s.json", await (await owner("char export")).file())),
    )
    yield "paste", await owner("char paste")
    text = f"Name: Pasted\n{PAPER}\nNotes: {'Too long for an id. ' * 5}\nGear: Pistol (2)"
    asked = await owner.fill(await owner("char paste"), text)
    yield "pasted gear", asked
    pasted = await owner.tap(asked, "2 loaded")
    yield "pasted", pasted
    yield "paste fields", await owner.tap(pasted, "Edit")
    draft = await owner("char create", name="Draft")
    yield "draft", draft
    yield "spending", await owner.tap(draft, "Keep these, roll HP")
    yield "table", await owner("alien table")
    yield "name alien", await owner.tap(await owner("alien table", name="Sarge"), "Save")
    yield "delete alien", await owner("alien delete", name="Zog")
    skills = ", ".join(f'"Skill {a}{b}" 1' for a in "abcdefghij" for b in "abcdefghij")
    yield (
        "long alien",
        await owner("alien edit", name="Zog", skills=skills[: skills.rindex(', "Skill ja')]),
    )
    log = await owner("log")
    yield "log", log
    yield "entry", await owner.pick(log, "in full", "Zog")
    await _many(owner, "alien create", 13)
    yield "aliens", await owner("alien list")
    for number in range(12):
        await gm.make(f"Extra {number}")
    yield "characters", await owner("char list")

    await gm.must(
        "gear give", item="mg, rifle, pistol, shotgun, knife, sword, club", character="Sarge"
    )
    await gm.must("hit", weapon="flamer", damage="1d1", target="Sarge")
    await owner.must("init add", name="Spare", at=5)
    tracker = await owner("init set", name="Zog 1", at=1)
    yield "tracker", tracker
    yield "panel", await owner.tap(tracker, "Attack")
    other = await owner.tap(tracker, "Other…")
    yield "other", other
    stunt = await owner.pick(other, "Stunt", "Shooting")
    yield "stunt", stunt
    yield "say how", await owner.tap(stunt, "Say how…")
    yield "down", await gm("gm status", target="Spare", status="down")
    await gm.must("undo")
    yield "won", await gm("gm status", target="Zog 1", status="dead")
    yield "crowd", await owner("alien spawn", name="Zog", count=20)
    summary = await owner.must("init end")
    yield "summary", summary
    yield "saved", await gm.tap(summary, "Wrap up the session")
    await owner.must("init start")
    yield "lobby", await owner("init join")
    for number in range(9):
        there = game.thread(gm.at(game.guild.create_text_channel("more")))
        await game.env.settle()
        await there.must("game start", name=f"Game {number}")
    yield "games", await gm("game show")
    yield "end game", await gm("game end", game="Game 1")
