"""Rolls as people type them: each is notation, or has a comment, or stops with a pointer."""

import re
from pathlib import Path

import pytest

from bot.cards.dice.rolls import reading, roll_card
from bot.cards.help import NOTATION
from bot.chat.markdown import card_text
from bot.game.dice.rolls import Rolls
from bot.rules.dice.notation.ambiguities import AMBIGUITIES
from bot.rules.dice.notation.parser import parse
from bot.rules.dice.notation.roller import Roller
from bot.rules.dice.notation.stops import NOTATION_WORDS
from bot.rules.dice.notation.vocabulary import Vocabulary
from bot.rules.dice.pool import RANGES
from bot.rules.refusal import OlderMacros, Question, Refusal, Stop
from tests.support import Scripted, character

SHEET = character(skills={"Shooting": 3, "Stealth": 4, "French": 1})  # REF 5, INT 7
MACROS = {"sword": "1d20+5 vs 15", "old": "5d6!>4", "loot": "5d10x10", "far": "shooting +2 diff"}


def read(text, difficulty=None):
    return parse(text, difficulty, Vocabulary(SHEET, MACROS))


def meaning(text):
    """Pools as size@difficulty, and other rolls as their card reads them."""
    return "; ".join(
        f"{roll.dice}@{roll.difficulty}" if roll.kind == "pool" else reading(roll)
        for roll in read(text)
    )


def question(text):
    with pytest.raises(Question) as asked:
        read(text)
    assert asked.value.typed == text
    return asked.value


def card(text, *faces):
    dice = Scripted(*faces)
    rolled = [Roller(dice).roll(roll) for roll in read(text)]
    assert not dice.left
    return card_text(roll_card(Rolls("Ann", rolled, secret=False))).replace("\\", "")


# On that sheet, Shooting is 8 dice, Stealth 9, and Athletics and REF 5.
UNDERSTOOD = {
    "8@8": [
        *("shooting at long range", "shooting (long range)", "shooting the grey at long range"),
        *("far", "ref+ shooting diff. 8", "shooting 8 long range at the saucer", "8 [long range]"),
    ],
    "8@3": ["shooting point blank", "shooting at point-blank range", "8 3", "8 3, climbing"],
    "8@7": [
        *("5+3,7", "8 @7 hundred meter dash"),
        *("8 dif 7", "8 target 7", "8 on 7s", "8, 7", "8 dice at difficulty 7", "8 7+", "8 >= 7"),
        *("shooting +1 diff", "8 difficulty +1", "8 climb (diff seven)", "8 6 +1 difficulty"),
        *("/roll dice:8 difficulty:7", "8 dice 7+", "8d10s @7", "8 dice… the difficulty is 7"),
        *("Shooting: 7", "8 - diff 7", "8 7 climbing", "8 vs 7 climbing", "８　７"),
        *("8 harder by 1", "8 climb, harder by 1", "٨ ٧", "8 ۷", "shooting ٧", "8,7", "8، 7"),
    ],
    "8@5": ["8 -1 difficulty", "8 easier by one"],
    "8@4": ["shooting 4 close range"],
    "9@7": [
        *("8 +1 diff 7", "8 against a 7 with a bonus die", "ref + stealth difficulty of 7"),
        *("8 +1 diff. 7", "ref stealth 7", "ref 5 stealth 4 diff 7"),
    ],
    "7@8": ["shooting at long range, minus one die"],
    "7@6": ["8 one less die", "shooting -b -1", "eight dice, minus one die"],
    "10@6": ["int ➕ shooting", "shooting with int", "shooting -b 2", "shooting with 2 extra dice"],
    "5@7": ["ref 7 gauge the jump"],
    "5@8": ["athletics -dc 8"],
    "5@9": ["ref to kick the door in, hard one so diff 9"],
    "8@10": ["8 9 +3 diff"],
    "8@6": [
        *("ref and shooting", "ref/shooting", "ref shooting", "shooting with ref", "8d"),
        *("ref 5 + shooting 3", "roll for shooting", "french", "6 dice +2 dice", "Ref&Shooting"),
        *("!check shooting", "8 // climb", "Dale's big moment: 8"),
    ],
    "8@6; 8@6": [
        *("8 twice", "8 # climb; 8 # jump", "shooting # left; shooting # right", "8 two times"),
        *("shooting -rr 2", "8 climb; 8 jump"),
    ],
    "8@7; 8@7": ["shooting 7 x2"],
    "8@6; 8@6; 8@6": ["8 x3", "8 ×3", "shooting x3", "3x 8", "8 3 times", "3 times 8 dice"],
    "5@8; 5@8": ["5 x2 diff 8", "5 x2 dc 8"],
    "2d6; 2d6; 2d6": ["3#2d6"],
    "2d20kh1 + 5": ["1d20+5 with advantage", "1d20 adv +5", "1d20+5 [adv]"],
    "2d20kh1": ["1d20 adv", "2d20 take highest", "2d20kh1 advantage"],
    "2d20kl1 + 1d4": ["1d20+1d4 dis"],
    "4d6kh3": ["4d6 best 3", "4d6 drop the lowest", "4d6 keep 3 highest", "4d6 d1"],
    "4d6kh3 + 2": ["4d6kh3+2 drop lowest"],
    "4d6kh3 + 1": ["4d6+1 kh3"],
    "3d10!": ["3d10 exploding"],
    "6d10ro1": ["6d10 reroll 1s once"],
    "6d10rr1": ["6d10 reroll ones until gone"],
    "1d20 + 5, total ≥ 15": [
        *("1d20+5>=15", "1d20+5 vs 15", "1d20+5 to hit, AC 15", "1d20+5 attack vs 15", "sword"),
    ],
    "1d20, total ≥ 15": ["1d20 DC fifteen"],
    "1d100, total < 65": ["1d100 under sixty-five", "1d100 under sixty five"],
    "1d10000, total ≥ 5000": ["1d10000 vs 5,000"],
    'pick: "1,000 gold", nothing': ["pick: 1,000 gold, nothing"],
    "pick: 100, 200, 300": ["pick: 100,200,300"],
    "2d6, total ≥ 8": ["2d6>=8", "2d6 vs 8"],
    "3d6, total ≤ 11": ["3d6<=11"],
    "1d100, total < 45": ["1d100 under 45"],
    "2d6≥5, counting successes": ["2d6>=5"],
    "6d6≥5, counting successes": ["6d6 count 5s and 6s"],
    "1d20; 2d6": ["1d20 # attack; 2d6 # damage", "I hit [[1d20]] for [[2d6]]"],
    "2d6[fire] + 1d4[cold]": ["2d6[fire] + 1d4[cold]", "2d6 fire + 1d4 cold"],
    "(3d6 + 1) ÷ 2": ["3d6 divided by 2 round up"],
    "(3d6 + 2) ÷ 3": ["3d6/3, rounded up"],
    "4dF + 1": ["4dF+1"],
    "4d6min2": ["4d6min2", "4d6mi2"],
    "3d6!": ["3d6!!"],
    "3d6": ["3 d6", "three d6"],
    "8d10≥7, counting successes": ["8d10cs>=7"],
    "8d10, as a pool at difficulty 6 and as a sum": ["8d10s"],
    "1d20 + 5": ["/r 1d20+5", "[[1d20+5]]", "`1d20+5`", "roll a d20 plus 5", "W20+5", "д20+5"],
    "2d6": ["!roll 2d6", "2к6", "2д6"],
    "3d10 + 5": ["3W10+5"],
    "3d6 − 2": ["3d6ー2", "３ｄ６ー２", "٣d٦-٢"],
    "3d10 × 2": ["3d10x2"],
    "4d6s": ["4d6s", "4d6 sorted"],
    "4d6kh3s": ["4d6skh3", "4d6kh3 sorted"],
    "pick: left, right, straight on": [
        "pick: left, right, straight on",
        "Pick:left,right、straight on",
        "pick: left، right، straight on",
    ],
}


@pytest.mark.parametrize(
    ("text", "means"), [(text, means) for means, texts in UNDERSTOOD.items() for text in texts]
)
def test_understood(text, means):
    assert meaning(text) == means


COMMENTS = {
    "8": """kick the door|search the long corridor|long jump|*gulp*|with the M16|with the AK-47
    defuse it before it explodes|rig the car to explode|ram the gate at 60 mph|find the secret door
    dodge the exploding barrel|jump 3 metres!|round up the cows|push harder|round 2|one more try
    go without sleep for 3 days|knock twice|phone E.T.|fixing it w/ tape|easy peasy :P|20 feet down
    past the two guards ;)|run; don't look back|meet at 7:30|50/50 chance|quiche|Grey 4 again
    прыжок|跳ぶ|跳过围栏|¿qué pasa?|je saute ! vite|über die 2 Meter Mauer|plus vite|к двери""",
    "9": "die Tür eintreten|サーバー2|غرفة ١٢|部屋17",
    "8 6": "round 7|should be easy",
    "shooting": """at Grey 2|Grey 5|the pilot|Will's attacker|at the 3 eyed thing|will do it
    there's 3 of them|the two on the left|aiming for the tank""",
    "melee": "hit it with a 2x4|cut it in half|the one that bit me",
    "athletics": "swim across",
    "ref": "get out of melee",
    "int": "plus I have the manual",
    "wil 7": "against the hypnosis",
    "1d20": "climbng|plan B|save for half|grin >:)|e poi corro|2nd attack|to the left 7",
    "1d20+5": "take advantage of him|Con Save|Stealth",
    "1d6": "how many show up|what happened 3 days ago",
    "2d6": "fire damage|at long range|over 3 rounds",
    "2d10": "de daño",
    "3d10": "exploding barrel",
    "4d10": "on greys 1 and 2",
    "d100": "% chance of rain",
}


@pytest.mark.parametrize(
    ("dice", "comment"),
    [(dice, each) for dice, all_ in COMMENTS.items() for each in re.split(r"\||\n +", all_)],
)
def test_any_other_words_are_a_comment(dice, comment):
    (roll,) = read(f"{dice} {comment}")
    assert (reading(roll), roll.comment) == (reading(read(dice)[0]), comment)


@pytest.mark.parametrize(
    ("text", "means", "comment"),
    [
        ("Attack: 1d20+5", "1d20 + 5", "Attack"),
        ("Attack 1d20+5", "1d20 + 5", "Attack"),
        ("Shot 2: 1d20+4", "1d20 + 4", "Shot 2"),
        ("Stealth: 1d20+4", "1d20 + 4", "Stealth"),
        ("pick: 1d6", "1d6", "pick"),
        ("Round 2: Ann: 8 climbing", "8@6", "Round 2: Ann: climbing"),
        ("攻撃：１ｄ２０", "1d20", "攻撃"),
        ("8跳ぶ", "8@6", "跳ぶ"),
        ("I duck behind the car [[1d20+2]]", "1d20 + 2", "I duck behind the car"),
        ("Will dives [[8 7]] and prays # twice", "8@7", "Will dives and prays twice"),
        ("[2d6] falling", "2d6", "falling"),
        ("8 - climbing", "8@6", "climbing"),
        ("1d20+4 - Stealth check", "1d20 + 4", "Stealth check"),
        ("8 climb, diff 7, slowly", "8@7", "climb slowly"),
        ("8 “secret” door", "8@6", "secret door"),
        ("8 in <#123456789012345678> @7", "8@7", "in <#123456789012345678>"),
    ],
)
def test_a_comment_may_stand_around_the_roll(text, means, comment):
    assert (meaning(text), read(text)[0].comment) == (means, comment)


@pytest.mark.parametrize(
    ("text", "points_at", "means"),
    [
        # Dice, a signed number or a comparison.
        ("2d6 1d8", "1d8", "2d6"),
        ("d20 d4", "d4", "1d20"),
        ("8 с 2к6", "2к6", "8@6"),
        ("1d20+7 with my +1 sword", "+1", "1d20 + 7"),
        ("2d6 fire damage + 1d4", "+ 1d4", "2d6"),
        ("shooting in the dark -2", "-2", "8@6"),
        ("8 7 +1", "+1", "8@7"),
        ("8 diff 7-1", "-1", "8@7"),
        ("1d20+5 vs 15-2", "-2", "1d20 + 5, total ≥ 15"),
        ("[[1d20]] + 5", "+ 5", "1d20"),
        ("1d20 attack >= 15", ">= 15", "1d20"),
        # A last number.
        ("8 climbing 7", "7", "8@6"),
        ("8 [7]", "7", "8@6"),
        ("shooting her at 10!", "10", "8@6"),
        # The notation's own words.
        ("8 two harder", "harder", "8@6"),
        ("8 diff 7.5", "diff", "8@6"),
        ("1d100 vs one hundred", "vs", "1d100"),
        ("1d20 crit", "crit", "1d20"),
        ("4d6 reroll ones", "reroll", "4d6"),
        ("4d6 stats kh3", "kh3", "4d6"),
        ("8 knock 3 times, diff 7", "times", "8@7"),
        ("Advantage: 1d20", "Advantage", "1d20"),
        # Secrecy.
        ("8 secret", "secret", "8@6"),
        ("8 secret:true", "secret", "8@6"),
        ("8 --secret", "secret", "8@6"),
        ("secret 1d20", "secret", "1d20"),
        ("1d20 hidden", "hidden", "1d20"),
        ("stealth, whisper to GM", "GM", "9@6"),
        ("2d6 fire + 1d4 privately", "privately", "2d6[fire] + 1d4"),
        ("1d6; 8 secret door diff 7", "secret", "1d6; 8@7"),
        # A phrase that this roll can't take.
        ("8 with advantage", "with", "8@6"),
        ("12d6kh10 keep highest 1", "keep", "12d6kh10"),
        ("4d6kl3 keep highest 3", "keep", "4d6kl3"),
        ("10d10rr10 reroll 1s until gone", "reroll", "10d10rr10"),
        ("2d6+1d8 exploding", "exploding", "2d6 + 1d8"),
        ("shooting long range diff 7", "diff", "8@8"),
    ],
)
def test_a_stop_points_at_the_place_and_one_tap_makes_it_a_comment(text, points_at, means):
    stop = question(text)
    comment = stop.readings[-1]
    assert isinstance(stop, Stop) and f"👉{points_at}" in str(stop)
    assert (comment.label, comment.options, meaning(comment.text)) == ("It's a comment", {}, means)
    assert points_at in read(comment.text)[-1].comment


def test_a_last_number_is_no_difficulty_if_the_option_or_a_macro_gave_one():
    assert read("8 climbing 7", 5)[0].difficulty == 5
    assert parse("snipe room 7", None, Vocabulary(SHEET, {"snipe": "8 @9"}))[0].difficulty == 9


def test_a_sum_takes_the_difficulty_or_target_of_any_of_its_macros():
    macros = {"bless": "1d4", "hit": "1d20 vs 15", "aid": "2", "climb": "8 @7", "leap": "3 @9"}
    macros |= {"dark": "1, difficulty +1"}

    def roll(text):
        return parse(text, None, Vocabulary(SHEET, macros))[0]

    assert [roll(text).target.number for text in ("hit+bless", "bless+hit")] == [15, 15]
    pools = map(roll, ["aid+climb", "climb+climb", "dark+climb+dark"])
    assert [(each.dice, each.difficulty) for each in pools] == [(10, 7), (16, 7), (10, 9)]
    with pytest.raises(Refusal, match="different difficulties"):
        roll("climb+leap")


def test_a_macros_name_may_hold_the_digits_of_any_script():
    assert parse("هجوم٢", None, Vocabulary(SHEET, {"هجوم٢": "9"}))[0].dice == 9


def test_an_older_macro_with_other_digits_is_confirmed_once():
    with pytest.raises(Stop, match="now reads as: 8 @7"):
        parse("hit", None, Vocabulary(SHEET, {"hit": "8 ٧"}))
    assert parse("hit", None, Vocabulary(SHEET, {"hit": "8 # ٧"}))[0].difficulty == 6


def test_the_option_overrides_a_macros_difficulty():
    assert parse("shoot", 5, Vocabulary(SHEET, {"shoot": "9 @7"}))[0].difficulty == 5


def test_a_stop_for_secrecy_offers_a_secret_roll():
    assert [each.options for each in question("8 secret").readings] == [{"secret": True}, {}]


ASKED = {
    "8/7": ["8@7", "1@6"],
    "2x3": ["2@6; 2@6; 2@6", "3@6; 3@6"],
    "ref-shooting": ["8@6", "2@6"],
    "1d20+4 - Stealth": ["1d20 + 4", "1d20 + 4 − Stealth 4"],
    "shooting > 6": ["8@6", "8@7"],
    "8d10>6": ["8d10≥6, counting successes", "8d10≥7, counting successes"],
    "8d10>7f1": ["8@7", "8@8"],
    "8d10<3": ["8d10≤3, counting successes", "8d10≤2, counting successes"],
    "5d6!>4": ["5d6e≥5", "5d6!≥5, counting successes"],
    "5d10x10": ["5d10 × 10", "5d10!"],
    "1d20+5 x2": ["(1d20 + 5) × 2", "1d20 + 5; 1d20 + 5"],
    "8d6 vs 5": ["8d6≥5, counting successes", "8d6, total ≥ 5"],
    "5+1d20>=15": ["5 + 1d20, total ≥ 15", "5 + 1d20≥15, counting successes"],
    "9 d8": ["9@8", "9d8"],
    "8 -d 7": ["8@7", "8d7"],
    "d20+5 d6": ["1d20 + 5; 1d6", "1d20 + 5d6"],
    "1d20+5 / 1d8+3": ["1d20 + 5; 1d8 + 3", "1d20 + 5 ÷ 1d8 + 3"],
    "+d20+2": ["2d20kh1 + 2", "1d20 + 2"],
    "-d20+2": ["2d20kl1 + 2", "−1d20 + 2"],
    "d66": ["(1d6 × 10 + 1d6)", "1d66"],
    "8 climbing 7": ["8@7", "8@6"],
    "8 صعوبة ٧": ["8@7", "8@6"],
    "８　難易度７": ["8@7", "8@6"],
    "shooting 3 greys": ["8@3", "8@6"],
    "8 2. Versuch": ["8@2", "8@6"],
    "shooting at 5 metres": ["8@5", "8@6"],
    "3k6": ["3d6"],
    "1d6+k4": ["1d6 + 1d4"],
}


@pytest.mark.parametrize("text", ASKED)
def test_notation_with_two_meanings_gets_a_button_for_each(text):
    assert [meaning(each.text) for each in question(text).readings] == ASKED[text]


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("perception", ["Awareness"]),
        ("sneak", ["Stealth"]),
        ("first aid", ["Medical"]),
        ("shoting 7", ["Shooting 7"]),
        ("dex+brawl", ["REF+brawl"]),
        ("ref+brawl diff 7", ["ref+Melee diff 7", 'ref "brawl" diff 7']),
    ],
)
def test_an_unknown_skill_gets_the_nearest_as_buttons(text, offers):
    assert [each.text for each in question(text).readings] == offers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6 1d8", r"\+ before.*; to roll"),
        ("(1d6, 1d8)kh1", "Sets .* aren't supported"),
        ("initiative", "/init"),
        ("2W6*0,5", "only whole numbers"),
        ("1d6*1,5", "only whole numbers"),
        ("8*1,5", "only whole numbers"),
        ("1d6*١٫٥", "only whole numbers"),
        ("floor(1d6/2)", "Functions"),
        ("8 with advantage", "single die"),
        ("1d20 take highest", "keeps all"),
        ("8 exploding", "8d10! @6"),
        ("4d6min7", "faces of the d6"),
        ("4dF!", "Fate dice"),
        ("8d10!8", "8d10e8 to explode"),
        ("3d6!5", "8d10e8 to explode"),
        ("(2d6)5", "can't read this part"),
        ("8d10 t7 +1 diff", "own success number"),
        ("8d10>=6f1 -1 diff", "own success number"),
        ("5+3 = 9 dice", "comes to 8"),
        ("ref 7 + shooting 3", "The sheet has REF 5, not 7"),
        ("1d20 != 3", "comparison"),
        ("8 x0", "no times"),
        ("2d6-", "expected dice"),
        ("str/4 d10", "number of dice can't be worked out"),
        ("(1d4)d6", "number of dice can't be worked out"),
        ("1d20 -h", "“h” is not dice"),
        ("/gmroll 2d6", "expected dice"),
        ("pick: left or right", "commas"),
    ],
)
def test_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("rest", ["", " diff 7", " vs 8"])
def test_a_label_on_d10s_alone_is_a_comment(rest):
    assert read(f"11d10 [ref+drive]{rest}") == read(f"11d10{rest} # ref+drive")


def test_a_shift_applies_to_the_difficulty_option():
    assert read("8 +1 diff", 8)[0].difficulty == 9


def test_the_ranges_are_the_books():
    assert RANGES == {"point blank": 3, "short": 4, "medium": 6, "long": 8}


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("1d20+5 vs 15", [13], "Success by 3, total 18"),
        ("1d20+5 vs 15", [10], "Success, total 15"),
        ("1d20+5 > 15", [10], "Failure, total 15"),
        ("3d6<=11", [6, 6, 1], "Failure by 2, total 13"),
        ("4dF+1", [1, 2, 3, 3], "(−, 0, +, +) + 1 = 2"),
        ("3d6min2max5", [1, 3, 6], "(~~1~~ 2, 3, ~~6~~ 5) = 10"),
        ("1d6!min3", [6, 1], "(~~1~~ 6→3) = 9"),
        ("2d6 fire + 1d4 cold", [2, 3, 4], "(2, 3) fire + (4) cold = 9"),
        ("4d6 sorted", [5, 1, 6, 2], "(1, 2, 5, 6) = 14"),
        ("4d6kh3s", [5, 1, 6, 2], "(~~1~~, 2, 5, 6) = 13"),
        ("2x pick: a, b", [2, 1], "b; a · Ann\npick: a, b\n→ b\n→ a"),
        ("3d10 damage", [1, 4, 5], "### Total 10 · Ann"),
        ("3d10 damage", [1, 4, 5], "As a pool, a botch"),
        ("3d10 @6", [1, 4, 5], "### Botch · Ann"),
        ("2x 1d10", [1, 7], "### Total 1; 1 success, total 7 · Ann"),
        ("2d9rr<9", [1, 2, 3, 4, 9, 5, 6, 9], "(~~1 3~~ 9, ~~2 4 5 6~~ 9) = 18"),
    ],
)
def test_cards(text, faces, shown):
    assert shown in card(text, *faces)


@pytest.mark.parametrize(("face", "choice"), [(1, "left"), (2, "up, over"), (3, "straight on")])
def test_each_choice_is_one_side_of_a_die(face, choice):
    text = 'pick: left, "up, over", straight on'
    assert (read(text)[0].term.count, read(text)[0].term.sides) == (1, 3)
    assert card(text, face) == f"### {choice} · Ann\n{text}"


def manual(heading):
    page = (Path(__file__).parents[3] / "docs" / "typing.md").read_text(encoding="utf-8")
    return page.split(f"## {heading}\n")[1].split("\n## ")[0]


def first_column(table):
    return re.findall("`(.+?)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", table)))


def test_every_example_in_the_manual_and_in_help_rolls():
    examples = first_column(manual("Notation"))
    assert len(examples) > 60
    for example in [*examples, *NOTATION]:
        assert read(example), example


def test_the_manual_prints_the_notations_own_words():
    listed = manual("Comments and stops").split("own words are:")[1].split(".")[0]
    assert re.findall(r"\w+", listed) == sorted(NOTATION_WORDS)


def test_the_manual_has_all_the_notation_with_two_meanings():
    examples = first_column(manual("Two meanings"))
    assert set(AMBIGUITIES) <= set(examples)
    for example in examples:
        assert question(example).readings


@pytest.mark.parametrize("saved", ["8 twenty times", "1d20 against twenty", "1d20 vs 1,000"])
def test_an_older_macro_whose_number_was_a_comment_is_shown_first(saved):
    with pytest.raises(OlderMacros):
        parse("it", None, Vocabulary(SHEET, {"it": saved}))
