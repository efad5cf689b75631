"""Rolling up a character."""

from collections import Counter

from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.source import Dice, die
from bot.rules.sheets.sheet import Stats
from bot.rules.sheets.skills import BOOK_SKILLS, STATS, Stat

_STURDY = 25  # BLD × WIL, which is about 140 HP

# For Surprise me, when no calling fits: a concept, its best stats, and its skills, main one first.
CONCEPTS: tuple[tuple[str, tuple[Stat, ...], str], ...] = (
    ("Marine on weekend leave", ("REF", "BLD"), "Shooting Melee Athletics Demolitions"),
    ("Scientist nobody listened to", ("INT", "REF"), "Physics Shooting Biology Computers"),
    ("Daytime television star", ("APP", "REF"), "Posing Shooting Fast-talk Singing"),
    ("Gardener with a grudge", ("STR", "REF"), "Melee Gardening Shooting Chemistry"),
    ("Taxi driver who has seen it all", ("REF", "WIL"), "Drive Shooting Streetwise Mechanic"),
    ("Night-shift nurse", ("WIL", "INT"), "Medical Shooting Awareness Diplomacy"),
    ("Ski instructor, out of season", ("REF", "APP"), "Athletics Ski-ing Shooting Melee"),
    ("Librarian of forbidden books", ("INT", "WIL"), "Occult Shooting History Stealth"),
)


def roll_scores(dice: Dice) -> list[int]:
    """Roll 6d10, rerolling 1s until none is left."""
    scores: list[int] = []
    while len(scores) < len(STATS):
        scores += [face for face in dice.roll(len(STATS) - len(scores), 10) if face > 1]
    return scores


def hp_dice(stats: Stats, rules: HouseRules) -> int:
    build, will = stats["BLD"], stats["WIL"]
    # Ruling: an alien with a stat of 0 still rolls one die.
    return max(1, build * will if rules.hit_points == "book" else build + will)


def skill_dice(stats: Stats) -> int:
    """Return the number of dice to roll for skill points: INT/2, rounded up."""
    return (stats["INT"] + 1) // 2


def assign(stats: Stats, favoured: tuple[Stat, ...], fixed: tuple[Stat, ...] = ()) -> Stats:
    """Rearrange all scores but the `fixed`: the best to the favoured stats and REF.

    BLD and WIL come next, and move up the queue until they give enough HP, or are second in it.
    """
    leading: tuple[Stat, ...] = (*favoured, "REF")
    for ahead in range(len(leading), 0, -1):
        wanted: tuple[Stat, ...] = (*leading[:ahead], "BLD", "WIL", *leading, *STATS)
        free = [stat for stat in dict.fromkeys(wanted) if stat not in fixed]
        scores = sorted((stats[stat] for stat in free), reverse=True)
        assigned = stats | dict(zip(free, scores, strict=True))
        if assigned["BLD"] * assigned["WIL"] >= _STURDY:
            break
    return assigned


def spread(
    dice: Dice, points: int, favoured: list[str], rules: HouseRules, known: dict[str, int]
) -> dict[str, int]:
    """Spend points round the favoured skills, then on hobbies, as far as the cap allows."""
    levels = Counter(known)
    skills = list(favoured)
    top = min(rules.top_skill_level, max(5, points // len(favoured)))
    for _ in range(points):
        if all(levels[skill] >= top for skill in skills):
            hobbies = [skill for skill in BOOK_SKILLS if skill not in skills]
            if not hobbies:
                break
            skills.append(hobbies[die(dice, len(hobbies)) - 1])
        levels[min(skills, key=levels.__getitem__)] += 1
    return dict(levels)
