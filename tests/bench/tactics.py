"""Whether choices matter: simple tactics, each played by parties that Surprise me rolls."""

import os
from random import Random
from statistics import mean

from msgspec.structs import replace

from bot.odds.encounters import Brief, build, line_up
from bot.rules.dice.pool import RANGES
from bot.rules.dice.source import FairDice, choose
from bot.rules.fight.actions import Stance, Stunt, stunt_skills, stunt_targets
from bot.rules.fight.attacks import Attack
from bot.rules.fight.countdown import settle
from bot.rules.fight.engine import act
from bot.rules.fight.tactics import choose_action
from bot.rules.invasion.groups import of_species
from bot.rules.invasion.rolling import roll_species
from bot.rules.sheets import creation
from bot.rules.sheets.callings import USUAL_KIT
from bot.rules.sheets.skills import STATS
from tests.bench.cores import for_each_seed
from tests.support import BOOK, character

# The rulings were tuned on seeds below 100.
FIRST = int(os.environ.get("FIRST", "2000"))
SEEDS, FIGHTS = range(FIRST, FIRST + int(os.environ.get("PARTIES", "20"))), 200


def surprise(dice, name):
    _, favoured, skills = choose(dice, creation.CONCEPTS)
    stats = creation.assign(dict(zip(STATS, creation.roll_scores(dice), strict=True)), favoured)
    hp = sum(dice.roll(creation.hp_dice(stats, BOOK), 10))
    points = sum(dice.roll(creation.skill_dice(stats), 10))
    levels = creation.spread(dice, points, skills.split(), BOOK, {})
    return character(name, USUAL_KIT, stats, hp=hp, max_hp=hp, skills=levels)


# A tactic takes the fight, a player who is up, and what Repeat would do. It returns their action.


def repeat(fight, player, usual):
    return usual


def always_at(distance):
    return lambda fight, player, usual: Attack(replace(usual.aim, range=distance))


def cover_first(fight, player, usual):
    return usual if player.actions else Stance("cover")


def aim_every_shot(fight, player, usual):
    return usual if player.spent.quick else Stance("aiming")


def weakest_stunts(fight, player, usual):
    """Whoever has the smallest pool with a gun delays the boss whenever they can."""
    party = [sheet for sheet in fight.sheets.values() if not sheet.secret]
    weakest = min(party, key=lambda sheet: sheet.pool("REF", "Shooting"))
    skills, boss = stunt_skills(fight, player), fight.combatants[1]
    if player.sheet == weakest.id and skills and boss in stunt_targets(fight, player):
        return Stunt(skills[0], boss.number)
    return usual


def thinking(fight, player, usual):
    """All shoot one alien, and leave the boss till last. Those with at least mean HP close in."""
    party = [fight.sheet(each).hp for each in fight.standing() if each.side == "party"]
    distance = "point blank" if fight.sheet(player).hp >= mean(party) else "medium"
    return Attack(replace(usual.aim, targets=(fight.foes(player)[-1].number,), range=distance))


TACTICS = {
    "Repeat": repeat,
    "thinking": thinking,
    "stunts by the weakest": weakest_stunts,
    "cover first": cover_first,
    "aiming every shot": aim_every_shot,
} | {f"always {distance}": always_at(distance) for distance in RANGES if distance != "medium"}


def one_fight(dice, party, squads, tactic):
    """Whether the party won, and whether anyone was ever down after one action or none."""
    fight, early = line_up(dice, party, squads, BOOK), False
    players = [fight.holder(sheet).number for sheet in party]
    settle(dice, fight)
    while not fight.winner():
        up = fight.due()[0]
        action = choose_action(dice, fight, up)
        if up.number in players and isinstance(action, Attack) and not fight.is_turned(up):
            action = tactic(fight, up, action)
        act(dice, fight, up, action)
        now = (fight.combatants[number] for number in players)
        early = early or any(each.actions < 2 and not fight.sheet(each).hp for each in now)
    return fight.winner() == "party", early


def one_party(seed):
    dice = FairDice(Random(seed).randbytes)
    party = [surprise(dice, f"P{number}") for number in range(4)]
    minion = of_species(dice, roll_species(dice))

    def played(squads, tactic):
        results = [one_fight(dice, party, squads, tactic) for _ in range(FIGHTS)]
        return [100 * mean(column) for column in zip(*results, strict=True)]

    fair = build(Brief(party, BOOK, "fair", minion), seed).squads
    figures = {"early": played(fair, repeat)[1]}
    for foe, boss in (("group", None), ("boss", replace(minion, name="Boss"))):
        squads = build(Brief(party, BOOK, "deadly", minion, boss=boss), seed).squads
        figures |= {(foe, name): played(squads, each)[0] for name, each in TACTICS.items()}
    return figures


async def tactics(folder):
    parties = await for_each_seed(SEEDS, one_party)
    figures = {key: mean(each[key] for each in parties) for key in parties[0]}
    label = "Fair fights in which somebody is down after one action or none"
    yield label, f"{figures['early']:.0f}%", "", "", "15%", figures["early"] <= 15
    for name in TACTICS:
        group, boss = (figures[foe, name] - figures[foe, "Repeat"] for foe in ("group", "boss"))
        target, met = "", None
        if name.startswith("always"):
            target, met = "+15 at most", max(group, boss) <= 15
        elif least := {"thinking": 20, "stunts by the weakest": 10}.get(name):
            target, met = f"+{least} against a boss", boss >= least
        elif name != "Repeat":
            target, met = "−15 at worst", min(group, boss) >= -15
        wins = f"{figures['group', name]:.0f}% / {figures['boss', name]:.0f}%"
        label = f"Wins against a deadly group / boss, {name}"
        yield label, wins, "", f"{group:+.0f} / {boss:+.0f}", target, met
