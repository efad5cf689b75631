import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.campaign.healing import with_hp
from bot.rules.fight.conditions import Condition
from bot.rules.fight.countdown import (
    begin,
    come_back,
    count,
    end_turn,
    join,
    roll_count,
    set_count,
    settle,
)
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Countdown, Reinforcements
from bot.rules.refusal import Refusal
from tests.support import BOOK, Highest, Scripted, alien, character, fight_of


def act(fight, number, face):
    end_turn(Scripted(face), fight, fight.combatants[number])
    settle(Scripted(), fight)


def up(fight):
    return fight.tick, "".join(each.name for each in fight.due())


def test_the_worked_example():
    fight = fight_of(("A", 1), ("B", 3), ("C", 3))
    seen = [up(fight)]
    for turns in ([(1, 2)], [(1, 1), (2, 4), (3, 10)], [(1, 5)], [(2, 10)], [(1, 10)]):
        for number, face in turns:
            act(fight, number, face)
        seen.append(up(fight))
    assert seen == [(1, "A"), (3, "ABC"), (4, "A"), (7, "B"), (9, "A"), (13, "C")]


def by_the_book(first, rerolls):
    """Each action with its tick and the dice on the table, counting down one tick at a time."""
    showing, rerolls, tick = list(first), list(rerolls), 1
    while True:
        acting = [who for who, number in enumerate(showing) if number == 1]
        for who in acting:
            if not rerolls:
                return
            yield tick, who, list(showing)
            showing[who] = rerolls.pop(0)
        showing = [n if who in acting else n - 1 for who, n in enumerate(showing)]
        tick += 1


D10 = st.integers(1, 10)


@given(st.lists(D10, min_size=1, max_size=12), st.lists(D10, min_size=20, max_size=80))
def test_the_order_and_counts_equal_a_literal_reading_of_the_book(first, rerolls):
    fight = fight_of(*((f"N{who}", shown) for who, shown in enumerate(first)))
    settle(Scripted(), fight)
    played = []
    for face in rerolls:
        number = fight.due()[0].number
        played.append(
            (fight.tick, number - 1, [count(fight, c) for c in fight.combatants.values()])
        )
        act(fight, number, face)
    assert played == list(by_the_book(first, rerolls))


def test_a_horde_rolls_one_die_for_all():
    fight = fight_of(("A", 9))
    for name in "XYZ":
        join(fight, name, "1", 1, horde=2)
    dice = Scripted(4)
    for each in fight.due():
        end_turn(dice, fight, each)
    settle(dice, fight)
    assert up(fight) == (5, "XYZ")


def test_the_downed_lose_their_turns_and_come_back_as_latecomers():
    fight = fight_of(("A", 1), (character("B", hp=0), 2))
    act(fight, 1, 5)
    assert up(fight) == (6, "A")
    fight.put(with_hp(fight.sheets["b"], 10))
    settle(Scripted(3), fight)
    act(fight, 1, 9)
    assert up(fight) == (8, "B")


def lobby():
    return Fight(Countdown("1", "1"), [], [], BOOK)


def test_the_count_is_a_d10():
    assert roll_count(Highest()) == 10


def test_a_count_is_the_same_before_and_after_the_fight_begins():
    fight = lobby()
    with pytest.raises(Refusal, match="Nobody has joined"):
        begin(fight)
    early = join(fight, "A", "1", 4)
    assert (settle(Scripted(), fight), fight.tick, count(fight, early)) == ([], 0, 4)
    begin(fight)
    assert (fight.tick, count(fight, early), early.due_at) == (1, 4, 4)


def test_a_fight_holds_a_hundred():
    fight = fight_of(*((f"N{number}", 1) for number in range(100)))
    with pytest.raises(Refusal, match="would make 101"):
        join(fight, "One more", "1", 1)


def test_each_action_is_a_turn_of_its_own():
    fight = fight_of(("A", 1))
    act(fight, 1, 3)
    act(fight, 1, 3)
    assert fight.combatants[1].turn == "1.2"


def test_a_count_that_is_set_is_shown_as_set_and_leaves_the_horde():
    fight = fight_of(("A", 1))
    join(fight, "B", "1", 1, horde=7)
    end_turn(Scripted(5), fight, fight.combatants[2])
    set_count(fight, fight.combatants[2], 3)
    assert (count(fight, fight.combatants[2]), fight.combatants[2].horde) == (3, 0)


def test_each_horde_has_its_own_die_even_if_it_shows_one():
    fight = fight_of()
    for name, horde in (("A", 2), ("B", 1), ("C", 1)):
        join(fight, name, "1", 1, horde=horde)
    dice = Scripted(9, 1)
    assert [end_turn(dice, fight, fight.combatants[number]) for number in (1, 2, 3)] == [9, 1, 1]


@pytest.mark.parametrize(("owner", "orders"), [("1", "the end"), ("0", None), ("2", None)])
def test_reinforcements_have_orders_only_if_the_starter_brings_them(owner, orders):
    fight = fight_of()
    fight.reinforcements = Reinforcements("the end", anyones=False)
    assert join(fight, "Grey", owner, 1, alien(owner=owner)).orders == orders


def test_someone_who_comes_back_has_their_own_turn_and_what_was_left_of_their_conditions():
    sheets = [character(name) for name in "ABC"]
    fight = fight_of(*zip(sheets, (5, 6, 7), strict=True))
    fight.tick = 3
    fight.update(2, conditions=(Condition("blinded", ends_at=10),))
    for number in (1, 2, 3):
        fight.remove(fight.combatants[number])
    fight.tick = 5
    back = come_back(fight, sheets[1])
    assert (back.due_at, [each.ends_at for each in back.conditions]) == (6, [12])
    assert come_back(fight, character("Bb")) is None


def test_only_a_neutral_comes_back_to_their_side():
    fight = fight_of((sarge := character(), 1), (grey := alien(), 1))
    assert (come_back(fight, sarge), come_back(fight, grey)) == (None, None)
    fight.change_side(fight.combatants[2], "neutral")
    assert come_back(fight, grey).side == "aliens"


def test_a_latecomer_changes_nobody_elses_count():
    fight = fight_of((character("A"), 1), (character("B"), 9))
    fight.tick = 3
    settle(Scripted(2), fight)
    assert [each.due_at for each in fight.combatants.values()] == [4, 9]


def test_before_the_fight_begins_a_count_is_as_rolled():
    fight = lobby()
    assert [count(fight, join(fight, name, "1", 1)) for name in "AB"] == [1, 1]
