"""The rules in our own words, with the book and our rulings told apart."""

from collections.abc import Callable
from itertools import groupby

from msgspec import Struct

from bot.cards.card import Card
from bot.cards.exp import attack_table
from bot.cards.gear import figures
from bot.cards.text import Line, bold, table
from bot.rules import equipment, experience, healing
from bot.rules.damage import LOCATION_BY_FACE
from bot.rules.exp.attack_table import NATURAL_MAX, VOCATIONS, natural_table
from bot.rules.exp.tables import DAMAGE, HP_DIE
from bot.rules.experience import xp_text
from bot.rules.fight.actions import RANGES
from bot.rules.gear import Item
from bot.rules.house_rules import HouseRules
from bot.rules.injury import STUN_DIFFICULTY
from bot.rules.names import fold, matching, unknown
from bot.rules.pool import EASIEST, HARDEST, STANDARD_DIFFICULTY
from bot.rules.skills import SKILLS_BY_STAT


class Rule(Struct, frozen=True):
    book: list[Line]
    rulings: list[Line]


def _pools(rules: HouseRules) -> Rule:
    return Rule(
        [
            "Roll a d10 for each point of stat and skill. A die that reaches the difficulty, "
            f"normally {STANDARD_DIFFICULTY}, is a success.",
            "Each 1 cancels a success, highest first. More 1s than successes is a botch.",
        ],
        [
            f"Difficulty runs from {EASIEST} to {HARDEST}, and penalties stop there.",
            "Pool dice don't explode. An untrained skill rolls its stat alone.",
        ],
    )


def _luck(rules: HouseRules) -> Rule:
    return Rule(
        ["Once in 30 real minutes a player, never the GM, may reroll a roll. The second stands."],
        [
            f"Here it returns {rules.luck_minutes} minutes after use, for each player.",
            "It covers your own latest roll, damage or failed stun save. In a fight it closes "
            "with the next action.",
            "All that the first roll did is taken back. Ammo is spent once, and your new count "
            "stays. Rerolling damage keeps the pool and locations.",
            "The GM is whoever rolls for an alien or for someone else's character.",
        ],
    )


def _initiative(rules: HouseRules) -> Rule:
    return Rule(
        [
            "Everyone rolls 1d10. Whoever shows 1 acts and rerolls. When they all have, "
            "everyone else counts down by 1."
        ],
        [
            "Empty ticks are skipped. Those due together act in any order, and anyone dropped "
            "first loses the action.",
            "An attack, a reload, fighting a fire or a pass is one action.",
            "A latecomer rolls 1d10, as does someone who missed a turn while down. A horde may "
            "share one die.",
        ],
    )


def _attacks(rules: HouseRules) -> Rule:
    return Rule(
        [
            f"Melee is REF + Melee at difficulty {STANDARD_DIFFICULTY}. Shooting is REF + "
            "Shooting, by range. One success hits.",
            table([("Range", "Difficulty"), *((at.capitalize(), n) for at, n in RANGES.items())]),
        ],
        [
            "A burst rolls one pool. A bullet lands for each success, up to the number fired, "
            "and spare successes add to the first. A short magazine fires what it has.",
            "Grenades are REF + Athletics by range, and PX is INT + Demolitions at 6. Name "
            "everyone in the blast: one pool, then damage for each. They are used up, hit or miss.",
            "Reloading throws out what was left in the old magazine.",
        ],
    )


def _damage(rules: HouseRules) -> Rule:
    rows = []
    for place, group in groupby(LOCATION_BY_FACE, key=LOCATION_BY_FACE.__getitem__):
        first, *rest = group
        rows.append((place.capitalize(), f"{first}–{rest[-1]}" if rest else first))
    return Rule(
        [
            table([("Location", "d10"), *rows]),
            "Roll the weapon's dice, or STR/4 d10 unarmed (rounded down, at least one). Each 10 "
            "is rolled again and added. Each success past the first adds 1.",
            "Take off the armor's AV, and then double it on the head.",
        ],
        ["At 0 HP an alien dies. A character is down until healed, or declared dead by a GM."],
    )


def _catalogue(items: tuple[Item, ...]) -> list[Line]:
    lines: list[Line] = []
    for item in items:
        spare_kg = item.weapon.spare_kg if item.weapon else None
        lines.append(
            [bold(item.name), f" {figures(item)}", f" · spare {spare_kg:g} kg" if spare_kg else ""]
        )
    return lines


def _weapons(rules: HouseRules) -> Rule:
    return Rule(
        _catalogue(equipment.WEAPONS),
        [
            "Mace is a spray, used with Shooting at point blank. An empty Mace or Rocket "
            "Launcher is thrown away. Which weapons are thrown or placed is our reading."
        ],
    )


def _armor(rules: HouseRules) -> Rule:
    layers = (
        "Here the pieces on a location add up, and each of them wears."
        if rules.stack_armor
        else "Here only the best piece on a location counts and wears."
    )
    return Rule(
        [
            *_catalogue(equipment.ARMOR),
            "Armor stops its AV. When more gets past, the AV drops by 1.",
        ],
        [
            layers,
            "The REF penalty applies once. Armor weighs nothing.",
            "An alien's hide covers everything and never wears.",
        ],
    )


def _stun(rules: HouseRules) -> Rule:
    return Rule(
        [f"The victim rolls BLD at difficulty {STUN_DIFFICULTY}, or is knocked out."],
        [
            "Any hit calls for the roll, even one that armor stops. A burst calls for one.",
            "It lasts until the fight ends, or a GM wakes them.",
            f"Here a stun weapon's dice {'also wound' if rules.stun_wounds else 'do no damage'}.",
        ],
    )


def _fire(rules: HouseRules) -> Rule:
    return Rule(
        [
            "Flame ignores armor, and does its damage every 3 rounds for 1d10 rounds.",
            f"REF at difficulty {STANDARD_DIFFICULTY}, with an extinguisher, puts it out.",
        ],
        [
            f"Here a round is {rules.round_ticks} ticks. Each burn rolls the weapon's dice afresh, "
            "with no location or bonus.",
            "A new hit can lengthen a fire, but doesn't stack or restart its clock.",
            f"An Extinguisher weighs {equipment.EXTINGUISHER.kg:g} kg, and using it is an action. "
            "Fires go out when the fight ends.",
        ],
    )


def _characters(rules: HouseRules) -> Rule:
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


def _skills(rules: HouseRules) -> Rule:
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


def _healing(rules: HouseRules) -> Rule:
    rates = [
        (r.capitalize(), f"{n}d{sides}" if sides > 1 else n)
        for r, (n, sides) in healing.RATES.items()
    ]
    return Rule(
        [
            table([("Care", "HP a day"), *rates]),
            f"Intensive care is for those admitted with {healing.ADMITTED_AT} HP or fewer, until "
            f"they reach {healing.DISCHARGED_AT}.",
        ],
        ["The rates replace each other, and stop at full HP. A stay carries on from rest to rest."],
    )


def _experience(rules: HouseRules) -> Rule:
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
            table([("Earned", "XP"), *((what, xp_text(n)) for what, n in earned.items())]),
            "Add an alien's kill value, 1 for reducing the GM to laughter, and whatever else the "
            "GM likes.",
            table([("Spent", "XP"), *((what, xp_text(n)) for what, n in spent.items())]),
        ],
        [
            "Botches on sheet rolls, and kills, wait for a GM's wrap-up.",
            "A raised stat changes load and throw range, but not HP or skill points.",
        ],
    )


def _aliens(rules: HouseRules) -> Rule:
    return Rule(
        [
            "Roll an alien like a character, and then change whatever you like.",
            "A kill is worth 0.1 XP for each 10 stat points or part of 10, and 0.1 for each 5 "
            "skill points.",
        ],
        ["Alien stats run from 0 to 100. The table sees only a word for how hurt one is."],
    )


def _exp_attacks(rules: HouseRules) -> Rule:
    maxes = ", ".join(f"{base} for {kind}" for kind, base in NATURAL_MAX.items())
    return Rule(
        [
            "EXP is a different game. Strike goes by STR, Fling by DEX and Shoot by INT.",
            f"Raw is the attribute + level, and Skilled is ten times that. Max is Skilled "
            f"+ {maxes}. Force is the level. At level 2 with STR 22, DEX 15 and INT 3:",
            attack_table(natural_table(2, 22, 15, 3)),
            "Roll d1000 + Skilled, held to Max, against DEF. A natural 1000 hits for ×4, and "
            "990–999 for ×1d4, though not against players.",
        ],
        [
            "Where EXP's prose and tables disagree, the tables win.",
            "A tie hits, and a natural 42 misses. Force is added once, after multiplying.",
        ],
    )


def _exp_aliens(rules: HouseRules) -> Rule:
    sizes = [(size, f"d{HP_DIE[size]}", dice[0], dice[-1]) for size, dice in DAMAGE.items()]
    vocations = [(name, rate, "/".join(map(str, raw))) for name, (rate, raw) in VOCATIONS.items()]
    return Rule(
        [
            "AWE and CHA are 3d6; CON, DEX, INT and MND 5d6−4; STR 6d6−5; DEF 500 + 3d100. HP "
            "is CON dice, and damage rises with STR:",
            table([("Size", "HP", "Least", "Most"), *sizes]),
            "Flora and fauna use no weapons. An educated alien uses its vocation's table:",
            table([("Vocation", "/lvl", "Raw %"), *vocations]),
        ],
        [
            "Other tool users have no bonus, and the Max and Force of the Nothing vocation.",
            "Figures are rounded up. A result that is left to the referee is rolled again.",
        ],
    )


TOPICS: dict[str, Callable[[HouseRules], Rule]] = {
    "Pools and botches": _pools,
    "Dumb Luck": _luck,
    "Initiative": _initiative,
    "Attacks, range and bursts": _attacks,
    "Damage and hit location": _damage,
    "Weapons": _weapons,
    "Armor": _armor,
    "Stun": _stun,
    "Flame and fire": _fire,
    "Characters": _characters,
    "Skills": _skills,
    "Healing": _healing,
    "Experience (XP)": _experience,
    "Aliens": _aliens,
    "EXP attack tables": _exp_attacks,
    "EXP aliens": _exp_aliens,
}


def rule_card(topic: str, rules: HouseRules) -> Card:
    rule = TOPICS[topic](rules)
    lines: list[Line] = [[bold("📖 The book")], *rule.book, [bold("⚖️ Our rulings")], *rule.rulings]
    return Card(topic, lines)


def topic_named(typed: str) -> str:
    """Any word of a topic's name finds it, if it is in no other."""
    found = [topic for topic in TOPICS if fold(topic) == fold(typed)] or matching(typed, TOPICS)
    starting = [topic for topic in found if fold(topic).startswith(fold(typed))]
    if len(found) == 1 or len(starting) == 1:
        return found[0]
    raise unknown("single rule", typed, found or TOPICS, "Pick one from the list.")
