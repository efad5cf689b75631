import pytest

from bot.cards.dice.faces import pool_faces, verdict
from bot.chat.markdown import line_text
from bot.rules.dice.pool import harder, read_pool, roll_pool
from bot.rules.fight.modifiers import Modifier, modified
from tests.support import Highest


@pytest.mark.parametrize(
    ("faces", "result", "shown"),
    [
        ([9, 7, 1], "1 success", "~~9~~ **7** __1__"),
        ([7, 1], "Failure", "~~7~~ __1__"),
        ([7, 1, 1], "Botch", "~~7~~ __1 1__"),
        ([1, 6, 10, 1, 8], "1 success", "~~10 8~~ **6** __1 1__"),
        ([5, 4, 2], "Failure", "5 4 2"),
        ([6, 6, 5], "2 successes", "**6 6** 5"),
    ],
)
def test_the_examples(faces, result, shown):
    pool = read_pool(faces, 6)
    assert verdict(pool) == result
    assert line_text(pool_faces(pool)) == shown


def test_penalties_stop_at_ten():
    assert [harder(difficulty, 1) for difficulty in (8, 9, 10)] == [9, 10, 10]


@pytest.mark.parametrize(
    ("faces", "succeeded", "botched"),
    [([8, 8, 1], True, False), ([8, 1], False, False), ([8, 1, 1], False, True)],
)
def test_successes_and_ones_decide_by_which_are_more(faces, succeeded, botched):
    pool = read_pool(faces, 6)
    assert (pool.succeeded, pool.botched) == (succeeded, botched)


def test_a_pool_is_of_d10s():
    assert roll_pool(Highest(), 2, 6).faces == [10, 10]


def test_no_difficulty_is_below_two():
    assert modified(5, 3, [Modifier("aiming", harder=-2)]).difficulty == 2
