"""Habits from other tools and from table talk, and what each button then rolls."""

import pytest

from bot.rules.dice.notation.parser import parse
from bot.rules.refusal import Refusal
from tests.rules.dice.test_typed_rolls import meaning, question, read

# On that sheet, Shooting is 8 dice, Stealth 9, and Athletics and REF 5.


def buttons(typed):
    return {each.label: each.text for each in question(typed).readings}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ref+ shooting diff. 8", "8@8"),
        ("ref + stealth difficulty of 7", "9@7"),
        ("8 +1 diff. 7", "9@7"),
        ("ref stealth 7", "9@7"),
        ("ref 5 stealth 4 diff 7", "9@7"),
        ("ref save 8", "5@8"),
        ("shooting 8 long range at the saucer", "8@8"),
        ("shooting 4 close range", "8@4"),
        ("Dale's big moment: 8", "8@6"),
        ("ok rolling 7 for the stairs", "7@6"),
        ("ref 7 gauge the jump", "5@7"),
        ("eight 7", "8@7"),
        ("nine at 7", "9@7"),
        ("athletics -dc 8", "5@8"),
        ("shooting -b 2", "10@6"),
        ("shooting -b -1", "7@6"),
        ("shooting -rr 2", "8@6; 8@6"),
        ("shooting 7 x2", "8@7; 8@7"),
        ("can I get an athletics check at 7", "5@7"),
        ("I want to roll stealth", "9@6"),
        ("ref save vs stun at 8", "5@8"),
        ("ref to kick the door in, hard one so diff 9", "5@9"),
        ("shooting, long range so 8", "8@8"),
    ],
)
def test_understood(typed, meant):
    assert meaning(typed) == meant


@pytest.mark.parametrize(
    ("roll", "comment"),
    [
        *(("9", "come on dice"), ("8", "one more try"), ("5 4", "should be easy")),
        *(("melee", "hit it with a 2x4"), ("shooting", "Will's attacker"), ("6", "pleeease")),
        *(("stealth", "quietly does it"), ("athletics", "swim across"), ("str", "push harder")),
        *(("6 8", "this is a bad idea"), ("wil 7", "against the hypnosis")),
        *(("melee", "for Earl!"), ("5", "pls no botch"), ("shooting", "at the 3 eyed thing")),
        *(("melee", "punch him in the face"), ("shooting 9", "head shot")),
        *(("stealth", "again"), ("1d6", "how many show up"), ("3d10", "exploding barrel")),
        *(("wil", "not to start shooting"), ("melee", "cut it in half"), ("4d10", "skill points")),
        *(("stealth", "one more time"), ("ref", "get out of melee"), ("d100", "% chance of rain")),
        *(
            ("shooting", "there's 3 of them"),
            ("int", "plus I have the manual"),
            ("7", "easy peasy :P"),
        ),
        *(("shooting", "aiming for the tank"), ("stealth", "past the two guards ;)")),
        *(("stealth", "hidden under the laundry"), ("6", "fixing it w/ tape"), ("8", "phone E.T.")),
        *(
            ("shooting", "3 round burst"),
            ("8 6", "round 2"),
            ("10 4", "full auto"),
            ("8", "come on tens"),
        ),
        *(("shooting", "the two on the left"), ("4d10", "on greys 1 and 2"), ("9", "Grey 4 again")),
        *(("melee", "the one that bit me"), ("shooting", "light em up"), ("9", "do your worst")),
    ],
)
def test_story_changes_nothing(roll, comment):
    assert meaning(f"{roll} {comment}") == meaning(roll)
    assert read(f"{roll} {comment}")[0].comment == comment


@pytest.mark.parametrize(
    ("typed", "label", "same_as"),
    [
        ("8d10>6", "6 or more", "8d10 t6"),
        ("8d10>6", "7 or more", "8d10 t7"),
        ("8d10>7f1", "7 or more", "8 7"),
        ("8d10>10", "10 or more", "8d10 t10"),
        ("8d10<3", "3 or less", "8d10<=3"),
        ("8d10>=7f<2", "1 or less", "8 7"),
        ("shooting > 6", "6 or more", "8 6"),
        ("(6+3)d10>=6", "9d10", "9d10 t6"),
        ("8 7 9-again", "9s to 10s explode", "8d10e9 @7"),
        ("1d20+2 -b 1d4", "Add it", "1d20+2+1d4"),
        ("shooting -t 2", "Leave it out", "8 6"),
        ("time for an athletics check at 7", "Roll Athletics", "5 7"),
        ("ref 7 stealth 3 diff 4", "The numbers as typed", "10 4"),
        ("shooting head shot", "A called shot: difficulty 9", "8 9"),
        ("shooting at long range, headshot", "A called shot: difficulty +2", "8 10"),
        ("7 aiming for the leg", "A called shot: difficulty +2", "7 8"),
        ("shooting, he's in cover", "Difficulty +2", "8 8"),
        ("shooting aimed", "Difficulty −2", "8 4"),
        ("8 for Ann, Bob and Cy", "Roll 3 times", "3x 8"),
        ("1-100", "1d100", "1d100"),
        ("shooting 7 -2", "Difficulty 7", "6 7"),
        ("med 7", "Medical", "medical 7"),
        ("int med", "Add Medical", "int+medical"),
        ("ref hide 7", "Add Stealth", "9 7"),
        ("shooting Will", "It's a comment", "8 6"),
        ("ref+brawl diff 7", "It's a comment", "5 7"),
    ],
)
def test_a_button_rolls_what_it_says(typed, label, same_as):
    assert meaning(buttons(typed)[label]) == meaning(same_as)


def test_a_saved_strict_comparison_is_not_asked_about_and_its_reading_types_back_in():
    [roll] = parse("8d10>6", stored=True)
    assert roll.term.success == range(7, 11)
    assert parse(roll.reading) == [roll]


def test_again_after_a_face_is_no_repeat():
    assert list(buttons("8 10-again")) == ["10s explode", "It's a comment"]


def test_no_button_makes_a_pool_of_the_difficulty():
    assert list(buttons("con save dc 8")) == ["BLD"]


@pytest.mark.parametrize("typed", ["/gmroll 1d10", "1d10 -h", "p 1d10", "1d10 secret:true"])
def test_a_switch_for_secrecy_is_no_comment(typed):
    assert read(buttons(typed)["Roll in public"])[0].comment == ""


@pytest.mark.parametrize(
    "typed",
    [
        "8 just me",
        "8 very hard",
        "2d8 maxed",
        "8 quietly",
        "8 check the clock at 7",
        "8 w/ bonus die",
        "5 i mean six",
        "8 again",
        "8 one more because of the scope",
        "4d10 b4",
        "3d10 make it explode",
        "shooting long way off",
        "wil 8 iron will",
        "d100 under 30 and it rains",
    ],
)
def test_the_same_words_are_asked_about_where_nothing_explains_them(typed):
    assert "It's a comment" in buttons(typed)


def test_a_rolled_number_of_dice_is_refused_with_a_fix():
    with pytest.raises(Refusal, match="Give the number"):
        read("(1d4)d6")
