"""Every stated limit. Past one, the refusal is immediate and names it."""

from bot.rules.refusal import Refusal

ROLL_LENGTH = 500
DICE = 1_000
DICE_WITH_EXTRAS = 10_000
# All that one command or tap rolls. Each round of rerolls or explosions is another throw.
FACES = 15_000
THROWS = 2_000
NUMBER = 1_000_000
TOTAL = 10**15
REPEATS = 20
BRACKETS = 20

NAME = 60
CONCEPT = 200
NOTES = 1_000
URL = 500

SKILLS = 100
SKILL_LEVEL = 100
ITEMS = 100
ITEM_COUNT = 1_000
LIST_CUTS = 200  # commas and lines in a gear list
SHEET_LINES = 150
ATTACKS = 10
CONDITIONS_AT_ONCE = 20
HARDER = 8
BONUS = 100
ROUNDS = 100
AV = 1_000
HP = 1_000_000
XP_TENTHS = 10_000_000
REST_DAYS = 365

PARTY = 25
COMBATANTS = 100
CONDITIONS_IN_A_FIGHT = 300
EVENTS = 1_000  # conditions that tick or end before the next turn
COUNT = 100
UNDO_STEPS = 25

# Each game has these to itself.
CHARACTERS_PER_PLAYER = 50
ALIENS_PER_PLAYER = 200
SHEETS_PER_GAME = 2_000
GEAR_PER_GAME = 200
CONDITIONS_PER_GAME = 100
SHARED_MACROS = 100
EPISODES = 50
FIGHTS_PER_GAME = 100
PLACES_PER_GAME = 20
GMS_PER_GAME = 20

MACROS_PER_PLAYER = 100
MACROS_PER_SERVER = 5_000
GAMES_PER_SERVER = 100
GUEST_GAMES_PER_SERVER = 50  # those that none of its GMs started
GUEST_GAMES_PER_PLAYER = 10

MIB = 2**20
IMPORT_BYTES = 8 * MIB
FIGHT_BYTES = 1 * MIB
TARGETS_BYTES = 2 * MIB  # every server's writes wait behind one command's
SERVER_BYTES, SERVER_LOG_BYTES = 32 * MIB, 64 * MIB  # for a server's own game
GAME_BYTES, GAME_LOG_BYTES = 4 * MIB, 4 * MIB  # for any other game, or a user's DMs
LOG_ENTRIES = 10_000


def within(what: str, value: int, low: int, high: int) -> int:
    """Return the value, or refuse if it is outside `low` to `high`."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def at_most(count: int, limit: int, what: str) -> None:
    """Refuse a count that is over the limit."""
    if count > limit:
        raise Refusal(f"The limit is {limit:,} {what}, and that would make {count:,}.")


def within_size(size: int, limit: int, what: str) -> None:
    """Refuse a size in bytes that is over the limit."""
    if size > limit:
        raise Refusal(
            f"The limit is {limit // MIB} MiB of sheets and other records for {what}, and that "
            "would pass it. Delete or remove some first."
        )
