"""The engine skips empty ticks. This reading of the rules visits every one, and must agree."""

from random import Random

import pytest

from bot.rules.campaign.house_rules import HouseRules
from bot.rules.fight import afflicting
from bot.rules.fight.actions import Pass, Stance
from bot.rules.fight.attacks import Attack
from bot.rules.fight.conditions import CONDITIONS, Condition, ConditionRule, Harm
from bot.rules.fight.engine import act
from bot.rules.fight.state import Aim
from tests.support import character, fight_of

BLEEDING = ConditionRule("bleeding", harm=Harm("bleeds", damage="2"))
# From the table in the rules: the change in HP, with every d10 a 4, and the rounds between.
HP = {"flame": (-4, 3), "poisoned": (-4, 1), "regenerating": (4, 1), BLEEDING: (-2, 1)}
ENDED_BY = {"dodging": {"pass", "shoot", "stab", "stance"}, "aiming": {"shoot", "stab"}}
ENDED_BY["cover"] = {"stab"}
EFFECTS = [*CONDITIONS, BLEEDING]
NAMES = "ABC"


class Steady:
    """Every pool misses, every d10 of harm is a 4, and only the counts vary."""

    def __init__(self, random):
        self.random, self.counts = random, []

    def roll(self, count, sides, why=""):
        if why.startswith("initiative"):
            self.counts.append(self.random.randint(1, 10))
            return self.counts[-1:]
        return [4 if why.startswith("harm") else 2] * count


class Literal:
    def __init__(self, round_ticks):
        self.tick, self.round_ticks = 1, round_ticks
        self.hp = dict.fromkeys(NAMES, 30)
        self.held = {name: {} for name in NAMES}

    def give(self, name, effect, rounds, lasting):
        old, left = self.held[name].pop(effect, None), rounds * self.round_ticks
        if old and old["left"] and left:
            self.held[name][effect] = old | {"left": max(old["left"], left)}
        else:
            # One with no end goes by the fight's own rounds.
            age = 0 if left else self.tick - 1
            self.held[name][effect] = {"left": left, "age": age, "lasting": lasting}

    def did(self, name, deed):
        for effect, state in list(self.held[name].items()):
            if deed in ENDED_BY.get(effect, ()) and not state["lasting"]:
                del self.held[name][effect]

    def next_tick(self):
        self.tick += 1
        for name, held in self.held.items():
            # Those that a sheet holds come first.
            for effect, state in sorted(held.items(), key=lambda each: bool(each[1]["left"])):
                state["age"] += 1
                change, every = HP.get(effect, (0, 1))
                if self.hp[name] and state["age"] % (every * self.round_ticks) == 0:
                    self.hp[name] = max(0, min(40, self.hp[name] + change))
            for effect, state in list(held.items()):
                if state["left"] == 1 or (state["left"] and not self.hp[name]):
                    del held[effect]
                state["left"] = max(0, state["left"] - 1)


@pytest.mark.parametrize("seed", range(60))
def test_every_condition_starts_ticks_and_ends_on_time(seed):
    random = Random(seed)
    rules = HouseRules(round_ticks=random.choice([1, 2, 5, 7]))
    sheets = [character(name, "mg, knife", hp=30, max_hp=40) for name in NAMES]
    # The referee is a plain name, so that somebody is always standing.
    fight = fight_of(*((each, 1) for each in sheets), ("Referee", 1), rules=rules)
    dice, model, seen = Steady(random), Literal(rules.round_ticks), set()
    for _ in range(60):
        number = random.randint(1, 3)
        if model.hp[NAMES[number - 1]] and random.random() < 0.5:
            effect, rounds = random.choice(EFFECTS), random.choice([0, 1, 2, 3, 7])
            lasting = not rounds and random.random() < 0.5
            afflicting.give(fight, number, Condition(effect, lasting, rounds))
            model.give(NAMES[number - 1], effect, rounds, lasting)
            seen.add(effect)
        if not fight.due():
            fight.update(4, due_at=fight.tick)
        actor = fight.due()[0]
        free = actor.sheet and not fight.binding(actor) and "dodging" not in model.held[actor.name]
        deed = random.choice(["pass", "shoot", "stab", "stance"]) if free else "pass"
        aim = Aim("MG" if deed == "shoot" else "Knife", (4,), harder=8)
        act(
            dice, fight, actor, {"pass": Pass(), "stance": Stance("dodging")}.get(deed, Attack(aim))
        )
        if actor.sheet:
            model.did(actor.name, deed)
        if deed == "stance":
            model.give(actor.name, "dodging", 0, False)
        while model.tick < fight.tick:
            model.next_tick()
        for each in list(fight.combatants.values())[:3]:
            held = model.held[each.name]
            assert fight.sheet(each).hp == model.hp[each.name]
            assert {condition.effect for condition in fight.conditions(each)} == held.keys()
            assert fight.is_standing(each.number) == (
                model.hp[each.name] > 0 and "stun" not in held
            )
            assert fight.is_turned(each) == ("mind-controlled" in held)
    assert len(seen) > 3
