"""Who tries each thing, and what the second game's people may do as a result."""

OWNER, OTHER, GM, OUTSIDER = "owner", "other", "gm", "outsider"
BYSTANDER = "bystander"  # a member who has no sheet, and is in no fight
RIVAL, VISITOR = "rival", "visitor"
NAMED_GM = "the GM, if /game named them"
THEIRS = {OWNER, GM}
MEMBERS = {OWNER, OTHER, BYSTANDER, GM}
ANYONE = MEMBERS | {OUTSIDER}
GMS = {GM, OUTSIDER}  # the outsider is a GM of their own server

# The outsider may do these as any player might, in a game that has no such sheet or fight.
OPEN_TO_PLAYERS = {"char import", "init start", "alien spawn"}
# Macros follow their owner into the second game, who may also copy in a sheet from the server's.
FOLLOWING = {"macro delete", "ReplaceMacro", "DeleteMacro", "BringSheets"}


def expected(game, what, who):
    """The second game is to the first as another server is."""
    who = {GM if role == NAMED_GM else role for role in who if role != NAMED_GM or started(game)}
    if what == "play":  # which shows an evening to anyone, but starts one only for a GM
        return who | {RIVAL}
    if OUTSIDER in who and what != "game start":
        who |= {RIVAL, VISITOR} if OTHER in who or what in OPEN_TO_PLAYERS else {RIVAL}
    return who | ({VISITOR} if what in FOLLOWING else set())


def started(game):
    return game.key != game.guild.id


async def cast(game):
    rival = await game.guest_game()
    users = {OWNER: game.one, OTHER: game.two, BYSTANDER: game.member("Bystander"), GM: game.gm}
    return users | {
        OUTSIDER: await game.stranger(),
        RIVAL: rival,
        VISITOR: game.one.at(rival.channel),
    }
