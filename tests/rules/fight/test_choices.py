"""Our rulings on range, on whom aliens go for, on stunts and on quick actions."""

from collections import Counter

import pytest

from bot.rules.fight.actions import Pass, Stance, Stunt
from bot.rules.fight.attacks import Attack
from bot.rules.fight.countdown import come_back, join
from bot.rules.fight.engine import Move, Run, play
from bot.rules.fight.state import Aim
from bot.rules.fight.tactics import choose_action
from bot.rules.refusal import Refusal
from bot.rules.sheets import creation
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.skills import STATS
from tests.support import Scripted, alien, character, fight_of

RAY, CLAW = Weapon("Ray", "1d4", "ranged"), Weapon("Claw", "1d4", "melee")
SKILLS = {"Cooking": 2, "Singing": 1}  # with INT 7 and APP 3


def move(fight, number, action, **faces):
    dice = Scripted(seed=1, **faces)
    events = play(dice, fight, Move(number, action))
    assert not dice.left
    return events[0]


@pytest.mark.parametrize(
    ("weapon", "distance", "shot_at", "clawed_at"),
    [
        ("Pistol", "point blank", 3, 6),
        ("Pistol", "short", 4, 6),
        ("Pistol", "medium", 6, 6),
        ("Pistol", "long", 8, 8),
        ("Knife", "long", 3, 6),
    ],
)
def test_aliens_attack_at_the_range_of_the_last_attack(weapon, distance, shot_at, clawed_at):
    aliens = [(alien(each.name, attacks=(each,)), 2) for each in (RAY, CLAW)]
    fight = fight_of((character(gear="pistol, knife"), 1), *aliens)
    move(fight, 1, Attack(Aim(weapon, (2,), distance)), initiative=[9])
    events = play(Scripted(seed=1, initiative=[10, 10]), fight, Run(None))
    assert [each.pool.difficulty for each in events] == [shot_at, clawed_at]


def lots(fight):
    """How many faces of the die for a target fall on each combatant."""
    chosen = (
        choose_action(Scripted(target=[face]), fight, fight.combatants[1])
        for face in range(1, 1_001)
    )
    return Counter(each.aim.targets[0] for each in chosen)


def test_the_chance_of_being_the_target_goes_by_hp_times_nearness_squared():
    fight = fight_of((alien(), 1), (character("A", hp=75), 5), (character("B", hp=100), 5))
    fight.update(2, stands_at="point blank")
    fight.update(3, stands_at="long")
    assert lots(fight) == {2: 900, 3: 100}  # 300² to 100²


@pytest.mark.parametrize("secret_hp", [1, 10_000])
def test_aliens_never_go_by_hp_that_is_secret(secret_hp):
    ally = alien("Soldier", side="party", hp=secret_hp)
    assert lots(fight_of((alien(), 1), (character(), 5), (ally, 5))) == {2: 500, 3: 500}


def test_a_drawn_target_is_not_kept_but_a_picked_one_is():
    fight = fight_of((alien(), 1), (character("A"), 9), (character("B"), 9))
    assert move(fight, 1, None, target=[1], initiative=[1]).targets == ["A"]
    assert move(fight, 1, None, target=[1_000], initiative=[1]).targets == ["B"]
    move(fight, 1, Attack(Aim("Fists", (2,))), initiative=[1])
    assert choose_action(Scripted(), fight, fight.combatants[1]).aim.targets == (2,)


def canteen(hp=100):
    """The dinner lady is up. A horde of two is due at tick 4, and her friend at 50."""
    fight = fight_of((character("Dot", skills=SKILLS, hp=hp), 1), (character("Sarge"), 50))
    for name in ("Grey 1", "Grey 2"):
        join(fight, name, "1", 4, alien(name), horde=3)
    return fight


@pytest.mark.parametrize(("successes", "ticks"), [(0, 0), (1, 3), (3, 9), (4, 10), (9, 10)])
def test_a_stunt_delays_by_three_ticks_a_success_up_to_ten(successes, ticks):
    fight = canteen()
    move(fight, 1, Stunt("Cooking", 3), pool=[6] * successes + [5] * (9 - successes))
    foe = fight.combatants[3]
    assert (foe.due_at, foe.horde, fight.combatants[4].due_at) == (4 + ticks, 0 if ticks else 3, 4)


def test_a_skill_works_once_and_a_foe_is_delayed_once_until_it_acts():
    fight = canteen()
    move(fight, 1, Stunt("Cooking", 3), pool=[2] * 9, initiative=[1])
    move(fight, 1, Stunt("Cooking", 3), pool=[6] + [2] * 8, initiative=[1])
    for stunt, cause in (
        (Stunt("Cooking", 4), "worked once"),
        (Stunt("Singing", 3), "until it has acted"),
        (Stunt("Law", 4), "no level"),
        (Stunt("Singing", 2), "no foe"),
    ):
        with pytest.raises(Refusal, match=cause):
            move(fight, 1, stunt)
    move(fight, 1, Pass(), initiative=[5])
    move(fight, 4, Pass(), initiative=[10])
    move(fight, 3, Pass(), initiative=[10])
    assert move(fight, 1, Stunt("Singing", 3), pool=[9, 2, 2, 2]).ticks == 3


def test_leaving_and_coming_back_gives_no_skill_back():
    fight = canteen()
    move(fight, 1, Stunt("Cooking", 3), pool=[6] * 9)
    assert come_back(fight, fight.remove(fight.combatants[1])).spent.stunts == ("Cooking",)


def test_someone_who_is_down_heckles_once_out_of_turn_with_half_the_dice():
    fight = canteen(hp=0)
    heckled = move(fight, 1, Stunt("Cooking", 3, heckle=True), pool=[2] * 5)
    assert (len(heckled.pool.faces), heckled.count) == (5, None)
    with pytest.raises(Refusal, match="once a fight"):
        move(fight, 1, Stunt("Singing", 3, heckle=True))


def test_a_heckle_needs_a_friend_standing_and_a_heckler_who_is_not():
    alone = canteen(hp=0)
    alone.change_side(alone.combatants[2], "neutral")
    for fight in (alone, canteen()):
        with pytest.raises(Refusal, match="who is down"):
            move(fight, 1, Stunt("Cooking", 3, heckle=True))


@pytest.mark.parametrize(("first", "count"), [("cover", 1), ("aiming", 1), ("dodging", 2)])
def test_aim_and_cover_are_quick_but_never_two_in_a_row(first, count):
    fight = fight_of((character(), 1), (alien(), 99))
    assert move(fight, 1, Stance(first), initiative=[2] * (count - 1)).count == count
    if count == 1:
        assert move(fight, 1, Stance("aiming"), initiative=[7]).count == 7
    assert move(fight, 1, Stance("aiming")).count == 1


def test_a_quick_action_does_not_hurry_the_rest_of_a_horde():
    fight = canteen()
    move(fight, 1, Pass(), initiative=[10])
    move(fight, 3, Stance("cover"))
    assert move(fight, 4, Pass(), initiative=[6]).count == 6


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ((9, 8, 7, 6, 5, 2), {"INT": 9, "APP": 8, "REF": 7, "BLD": 6, "WIL": 5}),
        ((9, 8, 7, 4, 2, 2), {"INT": 9, "APP": 8, "BLD": 7, "WIL": 4, "REF": 2}),
        ((9, 4, 3, 2, 2, 2), {"INT": 9, "BLD": 4, "WIL": 3}),
    ],
)
def test_surprise_me_keeps_hp_up_where_the_scores_allow(scores, expected):
    assigned = creation.assign(dict(zip(STATS, scores, strict=True)), ("INT", "APP"))
    assert expected.items() <= assigned.items()
