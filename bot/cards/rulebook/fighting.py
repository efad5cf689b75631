"""The rules for dice and fights."""

from itertools import groupby

from bot.cards.rulebook.rule import Rule
from bot.cards.sheets.gear import figures
from bot.cards.text import Line, bold, grid
from bot.rules.campaign.house_rules import HouseRules
from bot.rules.dice.pool import EASIEST, HARDEST, RANGES, STANDARD_DIFFICULTY
from bot.rules.fight.conditions import CONDITIONS
from bot.rules.fight.damage import LOCATION_BY_FACE
from bot.rules.sheets import book_gear
from bot.rules.sheets.gear import Item


def pools(rules: HouseRules) -> Rule:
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


def luck(rules: HouseRules) -> Rule:
    return Rule(
        ["Once in 30 real minutes a player, never the GM, may reroll a roll. The second stands."],
        [
            f"Here it returns {rules.luck_minutes} minutes after use, for each player.",
            "It covers your own latest roll, damage or failed save. In a fight it closes with the "
            "next action that a person takes, a join, or a change to a sheet.",
            "All that the first roll did is taken back. Ammo is spent once, and your new count "
            "stays. Rerolling damage keeps the pool and locations.",
            "The GM is whoever rolls for an alien or for someone else's character, and any GM "
            "with no character.",
        ],
    )


def initiative(rules: HouseRules) -> Rule:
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


def attacks(rules: HouseRules) -> Rule:
    return Rule(
        [
            f"Melee is REF + Melee at difficulty {STANDARD_DIFFICULTY}. Shooting is REF + "
            "Shooting, by range. One success hits.",
            grid([("Range", "Difficulty"), *((at.capitalize(), n) for at, n in RANGES.items())]),
        ],
        [
            "A burst rolls one pool. A bullet lands for each success, up to the number fired, "
            "and spare successes add to the first. A short magazine fires what it has.",
            "Grenades are REF + Athletics by range, and PX is INT + Demolitions at 6. Name "
            "everyone in the blast: one pool, then damage for each. They are used up, hit or miss.",
            "Reloading throws out what was left in the old magazine.",
        ],
    )


def damage(rules: HouseRules) -> Rule:
    rows = []
    for place, group in groupby(LOCATION_BY_FACE, key=LOCATION_BY_FACE.__getitem__):
        first, *rest = group
        rows.append((place.capitalize(), f"{first}–{rest[-1]}" if rest else first))
    return Rule(
        [
            grid([("Location", "d10"), *rows]),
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


def weapons(rules: HouseRules) -> Rule:
    return Rule(
        _catalogue(book_gear.WEAPONS),
        [
            "Mace is a spray, used with Shooting at point blank. An empty Mace or Rocket "
            "Launcher is thrown away. Which weapons are thrown or placed is our reading."
        ],
    )


def armor(rules: HouseRules) -> Rule:
    layers = (
        "Here the pieces on a location add up, and each of them wears."
        if rules.stack_armor
        else "Here only the best piece on a location counts and wears."
    )
    return Rule(
        [
            *_catalogue(book_gear.ARMOR),
            "Armor stops its AV. When more gets past, the AV drops by 1.",
        ],
        [
            layers,
            "The REF penalty applies once. Armor weighs nothing.",
            "An alien's hide covers everything and never wears.",
        ],
    )


def stun(rules: HouseRules) -> Rule:
    save = CONDITIONS["stun"].save
    assert save
    return Rule(
        [f"The victim rolls {save.stat} at difficulty {save.difficulty}, or is knocked out."],
        [
            "Any hit calls for the roll, even one that armor stops. A burst calls for one.",
            "It lasts until the fight ends, the party rests, or a GM wakes them.",
            f"Here a stun weapon's dice {'also wound' if rules.stun_wounds else 'do no damage'}.",
        ],
    )


def fire(rules: HouseRules) -> Rule:
    flame = CONDITIONS["flame"]
    assert flame.harm and flame.rounds and flame.remedy
    lasts, remedy = "{}d{}".format(*flame.rounds), flame.remedy
    return Rule(
        [
            f"Flame ignores armor, and does its damage every {flame.harm.every} rounds for {lasts} "
            "rounds.",
            f"{remedy.stat} at difficulty {remedy.difficulty}, with an extinguisher, puts it out.",
        ],
        [
            f"Here a round is {rules.round_ticks} ticks. Each burn rolls the weapon's dice afresh, "
            "with no location or bonus.",
            "A new hit can lengthen a fire, but doesn't stack or restart its clock.",
            f"An Extinguisher weighs {book_gear.EXTINGUISHER.kg:g} kg, and using it is an action. "
            "Fires go out when the fight ends.",
        ],
    )
