import pytest
from msgspec.structs import astuple, replace

from bot.rules.exp_aliens import tables
from bot.rules.exp_aliens.attack import Circumstances, attack, attack_total
from bot.rules.exp_aliens.attack_table import natural_table, vocation_table, weapon_table
from bot.rules.exp_aliens.generation import Given, generate
from bot.rules.refusal import Refusal
from tests.support import Highest, Scripted


def made(dice=None, **given):
    return generate(dice or Scripted(seed=1), Given(**given), key="1", owner="1", name="It")


SPIE = made(level=2, awareness=12, dexterity=10, intelligence=12, strength=16, vocation="Spie")
SPITTER = made(level=2, strength=22, dexterity=15, intelligence=3, size="Gigantic", tools="None")


def figures(table):
    return [astuple(table[kind]) for kind in ("Strike", "Fling", "Shoot")]


def test_the_published_attack_table():
    assert figures(natural_table(2, 22, 15, 3)) == [
        (240, 24, 940, 2),
        (170, 17, 920, 2),
        (50, 5, 850, 2),
    ]


def test_the_published_vocation_table():
    assert figures(weapon_table(SPIE)) == [(196, 49, 821, 8), (156, 39, 806, 4), (190, 48, 865, 0)]


@pytest.mark.parametrize(
    ("vocations", "skilled", "raw"),
    [
        (["Biologist", "Mechanic", "Veterinarian"], [176, 136, 170], [18, 14, 43]),
        (["Knite"], [196, 156, 190], [49, 32, 57]),
        (["Mercenary"], [236, 196, 230], [236, 196, 230]),
        (["Nomad", "Spie"], [196, 156, 190], [49, 39, 48]),
        (["Nothing"], [176, 136, 170], [0, 0, 0]),
    ],
)
def test_each_vocations_rate_and_raw(vocations, skilled, raw):
    for vocation in vocations:
        rows = figures(vocation_table(SPIE, vocation))
        assert ([row[0] for row in rows], [row[1] for row in rows]) == (skilled, raw)


def test_tool_users_have_no_bonus_and_fauna_no_weapons():
    tool_user = replace(SPIE, vocation=None, tools="Simple")
    assert figures(weapon_table(tool_user)) == [(0, 0, 801, 8), (0, 0, 786, 4), (0, 0, 845, 0)]
    with pytest.raises(Refusal, match="flora or fauna"):
        attack(Scripted(), SPITTER, Circumstances(weapon="2d8"))


@pytest.mark.parametrize(
    ("face", "bonus", "most", "modifier", "total"),
    [
        (600, 175, 875, 0, 775),
        (907, 35, 790, 0, 790),
        (907, 35, 790, 50, 840),
        (907, 35, 790, -50, 790),
        (5, 10, 790, -90, 1),
    ],
)
def test_the_attack_roll(face, bonus, most, modifier, total):
    assert attack_total(face, bonus, most, modifier) == total


@pytest.mark.parametrize(
    ("faces", "defence", "hit", "plain", "wound"),
    [
        ([600, 12, 12, 12, 12], 770, True, True, 50),
        ([599], 770, False, False, 0),
        ([989], 921, False, False, 0),
        ([990, 3, 1, 1, 1, 1], 921, True, False, 14),
        ([1000, 1, 1, 1, 1], 921, True, False, 18),
        ([42, 1, 1, 1, 1], 100, False, True, 6),
    ],
)
def test_ties_criticals_and_force(faces, defence, hit, plain, wound):
    dice = Scripted(*faces)
    result = attack(dice, SPITTER, Circumstances("Fling", defence))
    assert (result.hit, result.plain_hit, result.wound(result.multiplier or 1)) == (
        hit,
        plain,
        wound,
    )
    assert not dice.left


def test_exp_dice_do_not_explode():
    result = attack(Scripted(500, 10), SPIE, Circumstances("Shoot", weapon="1d10", unfamiliar=True))
    assert (result.total, result.wound(1)) == (548, 10)


PUBLISHED = [
    (tables.SIZES, "1-5 Tiny; 6-25 Small; 26-75 Medium; 76-96 Large; 97-100 Gigantic"),
    (tables.ATTACK_TYPES, "1-75 Strike; 76-97 Fling; 98-99 Shoot"),
    (tables.ATTACKS_A_TURN, "1-10 0; 11-80 1; 81-90 2; 91-96 3; 97-99 4"),
    (
        tables.LEVELS,
        "1-9 1; 10-29 2; 30-49 3; 50-64 4; 65-74 5; 75-82 6; 83-88 7; 89-92 8; 93-97 9; 98-99 10",
    ),
    (
        tables.VOCATIONS,
        "1-15 Biologist; 16-17 Knite; 18-32 Mechanic; 33-47 Mercenary; 48-62 Nomad; "
        "63-78 Nothing; 79-83 Spie; 84-98 Veterinarian",
    ),
    (
        tables.SOCIETIES,
        "1-30 No language; 31-70 Language; 71-85 Culture; 86-95 Education; 96-100 Vocation",
    ),
    (tables.TOOLS["No language"], "1-80 None; 81-99 Simple; 100-100 Tech"),
    (tables.TOOLS["Language"], "1-30 None; 31-85 Simple; 86-99 Tech; 100-100 Computer"),
    (
        tables.TOOLS["Culture"],
        "1-15 None; 16-60 Simple; 61-85 Tech; 86-95 Computer; 96-100 Creator",
    ),
    (tables.TOOLS["Education"], "1-10 Simple; 11-75 Tech; 76-90 Computer; 91-100 Creator"),
    (tables.TOOLS["Vocation"], "1-10 Tech; 11-50 Computer; 51-100 Creator"),
]


@pytest.mark.parametrize(("table", "published"), PUBLISHED)
def test_every_face_lands_on_its_row_or_is_rolled_again(table, published):
    expected = {}
    for row in published.split("; "):
        faces, result = row.split(" ", 1)
        low, high = map(int, faces.split("-"))
        expected |= dict.fromkeys(range(low, high + 1), result)
    for face in range(1, 101):
        dice = Scripted(face, 1)
        assert str(tables.roll_on(dice, table)) == expected.get(face, expected[1])
        assert dice.left == ([1] if face in expected else [])


@pytest.mark.parametrize(
    ("strengths", "row"),
    [
        (range(6), "1d4 1d6 1d10 1d12 1d20"),
        (range(6, 11), "1d6 1d8 1d12 1d20 3d10"),
        (range(11, 16), "1d8 1d10 1d20 3d10 3d12"),
        (range(16, 21), "1d10 1d12 3d10 3d12 4d10"),
        (range(21, 26), "1d12 1d20 3d12 4d10 4d12"),
        (range(26, 101), "1d20 3d10 4d10 4d12 5d10"),
    ],
)
def test_natural_damage(strengths, row):
    sizes = ("Tiny", "Small", "Medium", "Large", "Gigantic")
    for strength in strengths:
        assert " ".join(tables.natural_damage(size, strength) for size in sizes) == row


class Extreme:
    """The highest face of every die but a d100, which shows `percent`."""

    def __init__(self, percent):
        self.percent = percent

    def roll(self, count, sides, why=""):
        return [self.percent if sides == 100 else sides] * count


def test_the_attribute_dice():
    it = made(Extreme(73))
    assert (it.awareness, it.charisma, it.strength, it.social) == (18, 18, 31, 1000)
    assert (it.constitution, it.dexterity, it.intelligence, it.mind) == (26, 26, 26, 26)
    assert (it.defence, it.attacks) == (719, 2)  # 73 + 26 // 3 reaches the row for two


@pytest.mark.parametrize(
    ("size", "sides"), [("Tiny", 4), ("Small", 6), ("Medium", 8), ("Large", 12), ("Gigantic", 20)]
)
def test_hp_is_con_dice_of_the_sizes_die(size, sides):
    assert made(Extreme(50), size=size).hp == 26 * sides


def test_what_is_given_is_kept():
    it = made(strength=0, vocation="Knite")
    assert (it.strength, it.society, it.mind) == (0, "Vocation", 18)
    for seed in range(50):
        assert made(Scripted(seed=seed), tools="None").vocation is None


def test_tools_that_are_given_with_a_vocation_are_kept():
    assert made(Extreme(1), vocation="Spie", tools="Creator").tools == "Creator"
    assert made(Extreme(1), vocation="Spie").tools == "Tech"


def test_a_third_of_dex_is_added_to_the_roll_for_attacks():
    assert [made(Extreme(72), dexterity=dex).attacks for dex in (26, 27)] == [1, 2]


def test_force_with_weapons_is_rounded_up():
    table = vocation_table(replace(SPIE, strength=17), "Spie")
    assert (table["Strike"].force, table["Fling"].force) == (9, 5)


def test_a_critical_short_of_a_thousand_multiplies_by_a_d4():
    class Critical(Highest):
        def roll(self, count, sides, why=""):
            return [999] if sides == 1000 else super().roll(count, sides)

    assert attack(Critical(), SPITTER, Circumstances()).multiplier == 4


def test_only_a_natural_42_misses_regardless():
    assert attack(Scripted(41, seed=1), SPITTER, Circumstances("Fling", 100)).hit


def test_damage_below_nothing_leaves_only_force():
    result = attack(Scripted(500, 1), SPIE, Circumstances("Strike", weapon="1d6-3"))
    assert result.wound(1) == 8


def test_a_nameless_alien_gets_a_name_from_any_faces():
    def named(dice, name=None):
        return generate(dice, Given(), key="1", owner="1", name=name).name

    assert (named(Extreme(50)), named(Extreme(50), "It")) == ("Thravirt", "It")


def test_the_attack_die_is_a_d1000_and_a_bonus_is_counted_once():
    assert attack(Highest(), SPITTER, Circumstances()).face == 1000
    assert attack_total(500, 100, 900, 50) == 650


@pytest.mark.parametrize(
    ("given", "figure"),
    [
        ({"weapon": "1d6"}, "skilled"),
        ({"weapon": "1d6", "unfamiliar": True}, "raw"),
        ({"unfamiliar": True}, "skilled"),
    ],
)
def test_raw_is_for_an_unfamiliar_weapon(given, figure):
    result = attack(Scripted(seed=1), SPIE, Circumstances("Strike", **given))
    assert result.bonus == getattr(result.row, figure)
