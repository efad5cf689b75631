"""The rules for characters and aliens between fights."""

from bot.cards.rulebook.rule import Rule
from bot.cards.text import Line, bold, grid
from bot.rules.campaign import experience, healing
from bot.rules.campaign.experience import xp_text
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.sheets.skills import SKILLS_BY_STAT


def characters(rules: HouseRules) -> Rule:
    rulings: list[Line] = [
        "Here a GM approves gear." if rules.gear_approval else "Here gear needs no approval."
    ]
    if rules.hit_points == "sum":
        rulings.append("Here HP is (BLD + WIL) d10, for shorter and more even fights.")
    return Rule(
        [
            "Roll 6d10, rerolling 1s, and assign them to STR, REF, BLD, INT, WIL and APP.",
            "HP is (BLD × WIL) d10. Skill points are INT/2 d10, with the dice rounded up.",
            "Max load is STR × 10 kg. Throw range is STR + REF metres.",
            "List the gear that you want, and the GM says what you get.",
        ],
        rulings,
    )


def skills(rules: HouseRules) -> Rule:
    cap = f"Here skills stop at {rules.skill_cap}." if rules.skill_cap else "Here there is no cap."
    usual: list[Line] = [
        [bold(stat), f" {', '.join(s.split())}"] for stat, s in SKILLS_BY_STAT.items()
    ]
    return Rule(
        ["Shooting and Melee go with REF. Each foreign language is a skill of its own."],
        [
            "The book's skills, by the stat that we roll them with unless you name another:",
            *usual,
            f"A point buys a level, and unspent points keep. {cap} Invented skills go with INT.",
        ],
    )


def recovery(rules: HouseRules) -> Rule:
    rates = [
        (r.capitalize(), f"{n}d{sides}" if sides > 1 else n)
        for r, (n, sides) in healing.RATES.items()
    ]
    return Rule(
        [
            grid([("Care", "HP a day"), *rates]),
            f"Intensive care is for those admitted with {healing.ADMITTED_AT} HP or fewer, until "
            f"they reach {healing.DISCHARGED_AT}.",
        ],
        ["The rates replace each other, and stop at full HP. A stay carries on from rest to rest."],
    )


def xp(rules: HouseRules) -> Rule:
    earned = {
        "Surviving a session": experience.SURVIVAL,
        "Per 100 people saved": experience.PER_HUNDRED_SAVED,
        "A botch": experience.BOTCH,
    }
    spent = {
        "A skill point": experience.SKILL_POINT_COST,
        "1d10 more HP": experience.HP_DIE_COST,
        "A stat point, to 10": experience.STAT_COST,
    }
    return Rule(
        [
            grid([("Earned", "XP"), *((what, xp_text(n)) for what, n in earned.items())]),
            "Part of 100 counts as 100. "
            "Add an alien's kill value, 1 for reducing the GM to laughter, and whatever else the "
            "GM likes.",
            grid([("Spent", "XP"), *((what, xp_text(n)) for what, n in spent.items())]),
        ],
        [
            "Botches on sheet rolls, and kills, wait for a GM's wrap-up.",
            "A raised stat changes load and throw range, but not HP or skill points.",
        ],
    )


def aliens(rules: HouseRules) -> Rule:
    return Rule(
        [
            "Roll an alien like a character, and then change whatever you like.",
            "A kill is worth 0.1 XP for each 10 stat points or part of 10, and 0.1 for each 5 "
            "skill points.",
        ],
        ["Alien stats run from 0 to 100. The table sees only a word for how hurt one is."],
    )
