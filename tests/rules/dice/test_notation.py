import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.dice.rolls import roll_reply
from bot.chat.markdown import fitted, length
from bot.game.dice.rolls import Rolls
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Roller
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.refusal import Refusal
from tests.support import Scripted, character

SHEET = character(skills={"Shooting": 3, "History": 2, "Fast-talk": 4, "Ancient Greek": 1})
MACROS = {"fireball": "8d6", "snipe": "shooting 8 # from the roof", "rolls": "6x 4d6kh3"}


def read(text, difficulty=None, sheet=SHEET):
    return parse(text, difficulty, Vocabulary(sheet, MACROS))


def roll(text, *faces):
    dice = Scripted(*faces)
    results = [Roller(dice).roll(each) for each in read(text)]
    assert not dice.left
    return results


@pytest.mark.parametrize(
    ("texts", "size", "difficulty"),
    [
        (["8", "5+3", " 5 + 3 ", "(10-2)", "８"], 8, 6),
        (["8 7", "8@7", "8 vs 7", "8wod7", "8d10 t7 f1", "8d10>=7f1"], 8, 7),
        (
            [
                "8D10 F1 T7",
                "8d10 ≥ 7 f1",
                "8 VS. 7",
                "8 diff: 7",
                "8 at 7",
                "8 dice tn 7",
                "8d10@7",
                "8\u00a07",
            ],
            8,
            7,
        ),
        (["ref+shooting", "shooting", "Shooting + REF", "reflexes+shooting"], 8, 6),
        (["int+history+2"], 11, 6),
        (["bld 8"], 4, 8),
        (["fast-talk", "fast talk", "Fast–Talk", "app+fasttalk"], 7, 6),
        (["fast-talk-2"], 5, 6),
        (["ancient greek"], 8, 6),
        (["drive", "ref+driving"], 5, 6),
        (["archaeology"], 7, 6),
        (["wil+shooting"], 7, 6),
        (["snipe"], 8, 8),
        (["snipe+1"], 9, 8),
        (["snipe 5"], 8, 5),
    ],
)
def test_pools(texts, size, difficulty):
    for text in texts:
        (pool,) = read(text)
        assert (pool.kind, pool.dice, pool.difficulty) == ("pool", size, difficulty), text


def test_clumsy_armor_makes_only_ref_pools_harder_and_only_once():
    armored = character(gear="flak jacket, body armor")
    texts = ["shooting", "ref 10", "int+shooting", "8"]
    assert [read(text, sheet=armored)[0].difficulty for text in texts] == [7, 10, 6, 6]


def test_plain_d10s_are_read_both_ways():
    (result,) = roll("3d10", 9, 7, 1)
    assert (result.pool.net, result.total) == (1, 17)


@pytest.mark.parametrize(
    ("texts", "faces", "total"),
    [
        (["3D10+5", "3 d 10 + 5", "5+3d10"], [1, 1, 1], 8),
        (["3D10+5"], [10, 10, 10], 35),
        (["d20", "1D20"], [17], 17),
        (["d%"], [100], 100),
        (["(2d6+3)*2", "(2d6+3)×2", "(2d6 + 3) x 2"], [2, 5], 20),
        (["7d1/2", "7d1÷2"], [1] * 7, 3),
        (["1d6-2*3", "1d6−6", "-6+1d6", "1d6–6"], [1], -5),
        (["(1d6-6)/2"], [1], -3),
        (["3d10!", "3d10e10", "3d10 ie10", "3d10 !"], [10, 4, 2, 10, 3], 29),
        (["3d10!+5", "3d10 ! + 5"], [10, 4, 2, 10, 3], 34),
        (["4d6kh3", "4d6k3", "4d6pl1", "4d6dl1", "4d6 d1"], [3, 1, 6, 4], 13),
        (["2d20kl1", "2d20dh1", "2d20kl"], [15, 4], 4),
        (["2d10rr1", "2d10 ir1"], [1, 5, 1, 7], 12),
        (["2d10ro1", "2d10 r1"], [1, 5, 1], 6),
        (["4d6>=5", "4d6 t5", "4d6>4", "4d6≥5"], [5, 1, 6, 4], 2),
        (["3d10 t7"], [7, 1, 1], 1),
        (["3d6!kh2rr1", "3d6rr1kh2!", "3d6 kh2 ! rr1"], [1, 6, 2, 3, 4], 13),
        (["2d10!t7", "2d10! >= 7", "2d10>=7!"], [10, 2, 8], 2),
        (["fireball+2"], [1] * 8, 10),
        (["1d10+ref"], [4], 9),
    ],
)
def test_sums(texts, faces, total):
    for text in texts:
        assert [result.total for result in roll(text, *faces)] == [total], text


@pytest.mark.parametrize("text", ["6x 4d6kh3", "6 4d6kh3", "6X4d6kh3", "6× 4d6kh3", "rolls"])
def test_repeats(text):
    assert [result.total for result in roll(text, *[1, 2, 3, 4] * 6)] == [9] * 6


def test_several_rolls():
    results = roll("1d20 to hit; 2d6 fire", 11, 2, 3)
    assert [(r.total, r.roll.comment) for r in results] == [(11, "to hit"), (5, "fire")]


@pytest.mark.parametrize(
    ("text", "reading", "comment"),
    [
        ("8 # climb the fence", "8 dice", "climb the fence"),
        ("2d6 fire damage", "2d6", "fire damage"),
        ("2d6 ! fire", "2d6", "fire"),
        ("2d6! fire", "2d6!", "fire"),
        ("2d6 Kill it", "2d6", "Kill it"),
        ("2d6 electric", "2d6", "electric"),
        ("8 7 Grey 2’s door # 1d6; really", "8 dice", "Grey 2’s door 1d6; really"),
        ("fireball", "8d6", "fireball"),
    ],
)
def test_comments(text, reading, comment):
    (parsed,) = read(text)
    assert (parsed.reading, parsed.comment) == (reading, comment)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999999d10", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("2x 600d6", "1,000 dice"),
        ("1001", "1,000 dice"),
        ("0", "from 1 to"),
        ("1d1!", "never end"),
        ("1d6rr<7", "never end"),
        ("1d6rr<6!", "never end"),
        ("d0", "sides"),
        ("d1000001", "sides"),
        ("1d6/0", "divides by zero"),
        ("(" * 400, "20 nested"),
        ("-" * 400 + "1", "20 nested"),
        ("9" * 400, "Numbers stop"),
        ("1+" * 300, "500 characters"),
        ("21x 1d6", "20 rolls"),
        ("999d6" + "kh900" * 30, "already have one keep"),
        ("1000d1000e>1", "10,000 dice"),
        ("1d6" + "*999999" * 4, "Totals stop"),
        ("4d6kh5", "from 1 to 4"),
        ("8 11", "from 2 to 10"),
        ("2d6 fire 1d4", "Put \\+ before"),
        ("2d6 fire +3", "Put arithmetic straight after"),
        ("4d6kj3", "can't read"),
        ("2d6²", "can't read"),
        ("1.5d6", "can't read"),
        ("2d6@7", "difficulty is for pools"),
        ("shoting", "nearest: Shooting"),
        ("rolls+1", "several rolls"),
        ("(2d6", "closing bracket"),
        ("", "expected dice"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        [Roller(Scripted(seed=1)).roll(each) for each in read(text)]


def test_an_error_points_at_the_place():
    with pytest.raises(Refusal, match=r"2d6 \+ 👉\* 3"):
        read("2d6 + * 3")


@pytest.mark.parametrize("text", ["8 7", "8d10t7f1", "8d10t7"])
def test_a_typed_difficulty_must_agree_with_the_option(text):
    assert read(text, 7)[0].dice == 8
    with pytest.raises(Refusal, match="two difficulties"):
        read(text, 8)


PARTS = (
    "0 1 2 6 10 20 999 1000 d D % ! e ie rr ro r k kh kl dl pl t f >= < = + - * / ( ) ; # @ x vs "
    "ref shooting snipe rolls ` * _ <@1> 🎲 ² ß İ 3d10 4d6 500d1000"
)
NOTATION_LIKE = st.lists(st.sampled_from([*PARTS.split(), " "]), max_size=12).map("".join)


@settings(max_examples=1500)
@given(NOTATION_LIKE | st.text(max_size=40) | st.builds("20x 50d10!{}".format, NOTATION_LIKE))
def test_any_text_gives_a_reply_that_fits_or_a_refusal(text):
    try:
        roller = Roller(Scripted(seed=1))
        results = [roller.roll(each) for each in read(text)]
    except Refusal as refusal:
        shown = str(refusal)
    else:
        (shown,) = fitted(roll_reply(Rolls("`" * 60, results, secret=False), 1).cards, 4000)
    assert 0 < length(shown) <= 4000
