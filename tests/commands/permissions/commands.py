"""Who may use each command, in one scene in which the owner has something of every kind."""

from tests.commands.game import PAPER
from tests.commands.permissions.roles import (
    ANYONE,
    GM,
    GMS,
    MEMBERS,
    NAMED_GM,
    OUTSIDER,
    OWNER,
    RIVAL,
    THEIRS,
    cast,
)

SARGE = {"character": "Sarge"}

# The owner has Sarge, Spare, the aliens Zog and Exp, a macro, and a fight in which Sarge is up.
COMMANDS = [
    ("roll", {"dice": "8"}, ANYONE),
    ("roll", {"dice": "ref"} | SARGE, THEIRS),
    ("hit", {"weapon": "club"}, ANYONE),
    ("hit", {"weapon": "club", "target": "Sarge"}, THEIRS),
    ("odds", {"dice": "8", "weapon": "club", "target": "Sarge"}, MEMBERS),
    ("odds", {"dice": "8", "weapon": "club", "target": "Zog"}, THEIRS),
    ("stats", {}, {OWNER}),
    ("macro save", {"name": "new", "dice": "1d6"}, ANYONE),
    ("macro list", {}, ANYONE),
    ("macro delete", {"name": "boom"}, {OWNER}),
    ("rules", {"topic": "Stun"}, ANYONE),
    ("help", {}, ANYONE),
    ("privacy show", {}, ANYONE),
    ("privacy export", {}, ANYONE),
    ("privacy forget", {}, ANYONE),
    ("sheet", {"name": "Sarge"}, MEMBERS),
    ("sheet", {"name": "Zog"}, THEIRS),
    ("char create", {"name": "New", "stats": PAPER}, ANYONE),
    ("char paste", {}, ANYONE),
    ("char use", {"name": "Spare"}, {OWNER}),
    ("char list", {}, ANYONE),
    ("char edit", {"notes": "x"} | SARGE, THEIRS),
    ("char advance", {"skill": "Law"} | SARGE, THEIRS),
    ("char delete", {"name": "Sarge"}, THEIRS),
    ("char export", {"name": "Sarge"}, THEIRS),
    ("char import", {"file": "Sarge"}, THEIRS | {OUTSIDER}),
    ("gear request", {"items": "club"} | SARGE, THEIRS),
    ("gear give", {"item": "club"} | SARGE, {GM}),
    ("gear drop", {"item": "smg"} | SARGE, THEIRS),
    ("gear wear", {"item": "steel helmet"} | SARGE, THEIRS),
    ("gear remove", {"item": "kevlar vest"} | SARGE, THEIRS),
    ("gear reload", SARGE, THEIRS),
    ("gear define", {"name": "Anvil"}, GMS),
    ("init start", {}, {OUTSIDER}),
    ("init join", {}, MEMBERS - {OWNER}),
    ("init join", {"character": "Spare"}, THEIRS),
    ("init add", {"name": "Thug"}, THEIRS),
    ("init next", {}, THEIRS),
    ("init show", {}, MEMBERS),
    ("init set", {"name": "Sarge", "at": 4}, THEIRS),
    ("init remove", {"name": "Sarge"}, THEIRS),
    ("init end", {}, THEIRS),
    ("init forecast", {}, THEIRS),
    ("attack", {"target": "Zog 1", "attacker": "Sarge"}, THEIRS),
    ("luck", {}, {OWNER}),
    ("undo", {}, THEIRS),
    ("log", {}, ANYONE),
    ("alien create", {"name": "New"}, ANYONE),
    ("alien edit", {"name": "Zog", "armor": 1}, THEIRS),
    ("alien show", {"name": "Zog"}, THEIRS),
    ("alien show", {"name": "Grey"}, GMS),
    ("alien list", {}, ANYONE),
    ("alien delete", {"name": "Zog"}, THEIRS),
    ("alien spawn", {"name": "Zog", "count": 1}, THEIRS),
    ("alien table", {}, ANYONE),
    ("alien attack", {"name": "Exp"}, THEIRS),
    ("gm hp", {"target": "Sarge", "change": "1"}, {GM}),
    ("gm set", {"target": "Sarge", "xp": 9}, {GM}),
    ("gm status", {"target": "Sarge", "status": "dead"}, {GM}),
    ("gm rest", {"days": 1}, {GM}),
    ("gm xp", {"amount": 1}, {GM}),
    ("gm wrap-up", {}, {GM}),
    ("settings", {}, ANYONE),
    ("settings", {"skill_cap": 5}, GMS),
    ("campaign export", {}, GMS),
    ("campaign import", {"file": "Sarge"}, GMS),
    ("roll", {"dice": "ref", "character": "Grey"}, GMS),
    ("odds", {"dice": "ref"} | SARGE, MEMBERS),
    ("odds", {"dice": "ref", "character": "Zog 1"}, THEIRS),
    ("odds", {"dice": "8", "weapon": "club", "target": "Grey"}, GMS),
    ("act", {"what": "sing"}, {OWNER}),
    ("check", {"skill": "awareness"}, MEMBERS),
    ("check", {"skill": "awareness", "who": "Sarge", "against": "5"}, MEMBERS),
    ("check", {"skill": "awareness", "against": "Zog 1 stealth"}, THEIRS),
    ("check", {"skill": "awareness", "against": "Grey stealth"}, {GM}),
    ("check", {"skill": "awareness", "secret": True}, {GM}),
    ("condition add", {"target": "Sarge", "name": "cover"}, {GM}),
    ("condition add", {"target": "Zog 1", "name": "cover"}, THEIRS),
    ("condition add", {"target": "Zog", "name": "regenerating"}, THEIRS),
    ("condition add", {"target": "Zog 1, Sarge", "name": "cover"}, {GM}),
    ("condition remove", {"target": "Sarge", "name": "Slimed"}, {GM}),
    ("condition remove", {"target": "Zog 1", "name": "Slimed"}, THEIRS),
    ("condition define", {"name": "Dizzy", "harder": 1}, GMS),
    ("condition define", {"name": "Slimed", "delete": True}, {GM}),
    ("condition list", {}, ANYONE),
    ("init auto", {"name": "aliens"}, THEIRS),
    ("init set", {"name": "Zog 1", "side": "party"}, THEIRS),
    ("alien spawn", {"name": "Zog", "side": "party"}, THEIRS),
    ("alien spawn", {"name": "Police officer", "count": 1}, THEIRS | {OUTSIDER}),
    ("alien edit", {"name": "Zog", "powers": "regenerating"}, THEIRS),
    ("alien encounter", {"count": 1}, MEMBERS),
    ("alien encounter", {"name": "Grey", "count": 1}, {GM}),
    ("alien invasion", {}, GMS),
    ("recap", {}, ANYONE),
    ("game start", {"name": "New"}, {OUTSIDER}),
    ("game show", {}, ANYONE),
    ("game gm", {"user": "a newcomer"}, {NAMED_GM, RIVAL}),
    ("game channel", {"channel": "anyone's"}, {NAMED_GM, RIVAL}),
    ("game channel", {"channel": "anyone's", "game": "Nostromo"}, {NAMED_GM}),
    ("game end", {}, {NAMED_GM, RIVAL}),
    ("game end", {"game": "Nostromo"}, {NAMED_GM}),
]


async def set_the_scene(game):
    owner, gm = game.one, game.gm
    await owner.make("Spare")
    await owner.make("Sarge", "smg, smg ammo, kevlar vest, steel helmet, extinguisher")
    await gm.must("gm set", target="Sarge", item="smg", loaded=5, xp=9)
    await gm.must("gm set", target="Spare", xp=9)
    await owner.must("gear remove", item="steel helmet")
    await owner.must("macro save", name="boom", dice="1d6")
    await owner.must("alien create", name="Zog", hp=20)
    await owner.tap(await owner("alien table", name="Exp"), "Save")
    await gm.must("condition define", name="Slimed", harder=1)
    await gm.must("condition add", target="Sarge, Zog", name="Slimed")
    game.dice.script(initiative=[1, 9])
    await owner.must("init start", names="Sarge")
    await owner.must("alien spawn", name="Zog", count=1)
    await owner.must("roll", dice="8")
    return await cast(game)
