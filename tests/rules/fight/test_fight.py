import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.campaign.house_rules import HouseRules
from bot.rules.fight.afflicting import Harmed
from bot.rules.fight.attacks import Attack, attack_plan, called_shot
from bot.rules.fight.countdown import settle
from bot.rules.fight.engine import Move, Run, play
from bot.rules.fight.state import Aim
from bot.rules.fight.tactics import best_weapon
from bot.rules.refusal import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.book_gear import WEAPONS
from bot.rules.sheets.gear import Weapon
from tests.support import Scripted, alien, character, fight_of, item

SKILLS = {"Shooting": 1, "Melee": 2, "Athletics": 3, "Demolitions": 4}


@pytest.mark.parametrize(
    ("weapon", "distance", "pool"),
    [
        ("Pistol", "point blank", (6, 3)),
        ("Pistol", "short", (6, 4)),
        ("Pistol", "medium", (6, 6)),
        ("Pistol", "long", (6, 8)),
        ("Sword", "long", (7, 6)),
        ("Mace", "long", (6, 3)),
        ("Grenade (HE)", "short", (8, 4)),
        ("PX", "long", (11, 6)),
    ],
)
def test_each_kind_of_weapon_has_its_pool(weapon, distance, pool):
    fight = fight_of((character(skills=SKILLS), 1))
    plan = attack_plan(fight, fight.combatants[1], item(weapon).weapon, Aim(weapon, (), distance))
    assert (plan.size, plan.difficulty) == pool


def attack(fight, aim, **faces):
    return Attack(aim).perform(Scripted(seed=1, **faces), fight, fight.combatants[1])


def test_a_blast_is_one_pool_with_a_hit_for_each():
    fight = fight_of((character(gear="2 grenades"), 1), (alien("A"), 5), (alien("B"), 5))
    result = attack(
        fight, Aim("Grenade (HE)", (2, 3)), pool=[7, 7, 2, 2, 2], location=[8, 1], damage=[2] * 10
    )
    assert [injury.wound for injury in result.injuries] == [11, 22]
    assert result.attacker.gear[0].count == 1


@pytest.mark.parametrize("weapon", ["Grenade (HE)", "PX", "Rocket Launcher"])
def test_some_weapons_are_used_up_even_by_a_miss(weapon):
    fight = fight_of((character(gear=weapon), 1), (alien(), 5))
    assert attack(fight, Aim(weapon, (2,)), pool=[2] * 7).attacker.gear == ()


def test_a_short_magazine_fires_what_it_has_and_then_is_empty():
    sheet = character(gear="smg")
    sheet, _ = inventory.fire(sheet, item("SMG").weapon, 28)
    fight = fight_of((sheet, 1), (alien(hp=900), 5))
    result = attack(fight, Aim("SMG", (2,), burst=True), pool=[9] * 5)
    assert (result.shots, len(result.injuries[0].hits), result.attacker.gear[0].loaded) == (2, 2, 0)
    with pytest.raises(Refusal, match="empty"):
        attack(fight, Aim("SMG", (2,)))


def test_a_kill_is_credited_at_the_aliens_value():
    stats = {"STR": 10, "REF": 10, "BLD": 10, "INT": 5, "WIL": 5, "APP": 5}
    fight = fight_of((character(), 1), (alien(hp=1, stats=stats, skills={"Melee": 12}), 5))
    killer = attack(fight, Aim("Fists", (2,)), pool=[9] * 5).attacker
    assert (killer.kills, killer.kill_tenths, killer.xp_tenths) == (1, 7, 0)


def burning(rounds, weapon=None):
    """A fight in which Grey catches fire at tick 1."""
    torch = alien("Torch", attacks=(weapon or item("Flamer").weapon,))
    fight = fight_of((torch, 1), (alien(hp=900), 100))
    attack(fight, Aim(torch.attacks[0].name, (2,)), pool=[9] * 5, rounds=[rounds], initiative=[1])
    return fight


def burn_out(fight):
    fight.update(1, due_at=200)
    return [each for each in settle(Scripted(*[2] * 99), fight) if isinstance(each, Harmed)]


@pytest.mark.parametrize(
    ("rounds", "ticks"), [(2, []), (3, [16]), (8, [16, 31]), (10, [16, 31, 46])]
)
def test_fire_burns_every_third_round_even_on_skipped_ticks(rounds, ticks):
    fight = burning(rounds)
    assert [(burn.tick, burn.damage.total) for burn in burn_out(fight)] == [(t, 6) for t in ticks]
    assert fight.combatants[2].conditions == ()


def test_a_burn_leaves_out_the_weapons_bonus():
    fight = burning(3, Weapon("Torch", "2d10+5", "ranged", effect="flame"))
    assert [burn.damage.total for burn in burn_out(fight)] == [4]


@pytest.mark.parametrize(("again", "ticks"), [(1, [16]), (6, [16, 31])])
def test_a_new_hit_lengthens_a_fire_but_keeps_its_clock(again, ticks):
    fight = burning(4)
    settle(Scripted(), fight)
    attack(fight, Aim("Flamer", (2,)), pool=[9] * 5, rounds=[again])
    assert [burn.tick for burn in burn_out(fight)] == ticks


GEAR = [*(each.name for each in WEAPONS), "smg ammo", "flak jacket", "steel helmet", "body armor"]
KITS = st.lists(st.sampled_from(GEAR), min_size=1, max_size=6, unique=True).map(", ".join)


@settings(max_examples=60)
@given(st.lists(KITS, min_size=2, max_size=6), st.booleans(), st.randoms(use_true_random=True))
def test_hp_av_and_ammo_stay_in_range(kits, stack, random):
    sheets = [(alien if n % 2 else character)(f"N{n}", kit, hp=300) for n, kit in enumerate(kits)]
    fight = fight_of(*((sheet, 1) for sheet in sheets), rules=HouseRules(stack_armor=stack))
    dice = Scripted(seed=random.random())
    for _ in range(80):
        if fight.winner():
            break
        combatant = random.choice(fight.due())
        sheet = fight.sheet(combatant)
        weapon = random.choice(sheet.weapons)
        if inventory.is_empty(sheet, weapon):
            play(dice, fight, Move(combatant.number))
        else:
            aim = Aim(
                weapon.name,
                (random.choice(fight.foes(combatant)).number,),
                "short",
                weapon.burst > 1,
            )
            play(dice, fight, Move(combatant.number, Attack(aim)))
        for each in fight.sheets.values():
            assert 0 <= each.hp <= 300
            for held in each.gear:
                assert held.count >= 1
                assert 0 <= held.av <= (held.armor.av if held.armor else 0)
                assert 0 <= held.loaded <= (held.weapon.ammo if held.weapon else 0)


def test_a_run_of_aliens_stops_when_a_player_is_up():
    fight = fight_of((alien("A"), 1), (alien("B"), 3), (alien("C"), 4), (character(hp=900), 4))
    events = play(Scripted(seed=1, initiative=[9, 9]), fight, Run(None))
    assert [event.attacker.name for event in events] == ["A", "B"]
    assert [each.name for each in fight.due()] == ["C", "Sarge"]


def test_a_run_stops_at_its_budget_of_dice():
    cannon = Weapon("Cannon", "100d6", "ranged", burst=5)
    horde = [(alien(f"N{n}", attacks=(cannon,)), 1) for n in range(20)]
    fight = fight_of(*horde, (character(hp=1_000_000), 9))
    assert len(play(Scripted(seed=1, pool=[9] * 100), fight, Run(None))) == 10  # 511 faces each


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [("2d10-5", "1d10+3"), ("3d10", "1d10*4"), ("5d10kh1", "2d10"), ("4d10/2", "3d10")],
)
def test_the_best_weapon_is_the_one_with_the_highest_average(weaker, stronger):
    attacks = Weapon("Weaker", weaker, "melee"), Weapon("Stronger", stronger, "melee")
    assert best_weapon(alien("Zog", attacks=attacks)).name == "Stronger"


@pytest.mark.parametrize(
    ("location", "usual", "difficulty"), [("torso", 4, 6), ("head", 4, 9), ("head", 8, 10)]
)
def test_a_called_shot_is_two_harder_and_a_head_never_easier_than_nine(location, usual, difficulty):
    modifier = called_shot(item("Pistol").weapon, location, usual, burst=False)
    assert usual + modifier.harder == difficulty
