"""A random EXP alien. Whatever is given is kept, and the rest is rolled to suit it."""

from msgspec import Struct

from bot.rules.dice.source import Dice, die
from bot.rules.exp_aliens import tables
from bot.rules.exp_aliens.alien import Attribute, ExpAlien, ExpLevel, Size, Society, Tools, Vocation
from bot.rules.exp_aliens.tables import roll_on
from bot.rules.refusal import Refusal

KNITE_MIND = 18
# Our own, so that a nameless alien can be saved with one tap.
_SYLLABLES = (
    ("Zor", "Gli", "Xa", "Vro", "Quee", "Blu", "Kra", "Oo", "Snee", "Thra"),
    ("ba", "go", "li", "mu", "nar", "ple", "ri", "sko", "ta", "vi"),
    ("x", "th", "p", "gg", "nk", "sh", "z", "b", "m", "rt"),
)


class Given(Struct, frozen=True):
    level: ExpLevel | None = None
    strength: Attribute | None = None
    dexterity: Attribute | None = None
    intelligence: Attribute | None = None
    awareness: Attribute | None = None
    size: Size | None = None
    vocation: Vocation | None = None
    tools: Tools | None = None


def generate(dice: Dice, given: Given, *, key: str, owner: str, name: str | None) -> ExpAlien:
    """Roll an alien with the id `key`, keeping whatever is given."""

    def attribute(kept: int | None, count: int, less: int) -> int:
        return sum(dice.roll(count, 6)) - less if kept is None else kept

    awareness, charisma = attribute(given.awareness, 3, 0), attribute(None, 3, 0)
    constitution, dexterity = attribute(None, 5, 4), attribute(given.dexterity, 5, 4)
    intelligence, mind = attribute(given.intelligence, 5, 4), attribute(None, 5, 4)
    strength = attribute(given.strength, 6, 5)
    size = given.size or roll_on(dice, tables.SIZES)
    society, tools = _society(dice, given)
    vocation = given.vocation
    if society == "Vocation" and vocation is None:
        vocation = roll_on(dice, tables.VOCATIONS)
    return ExpAlien(
        id=key,
        owner=owner,
        level=given.level or roll_on(dice, tables.LEVELS),
        awareness=awareness,
        charisma=charisma,
        constitution=constitution,
        dexterity=dexterity,
        intelligence=intelligence,
        mind=KNITE_MIND if vocation == "Knite" else mind,
        strength=strength,
        social=die(dice, 1000),
        size=size,
        hp=sum(dice.roll(constitution, tables.HP_DIE[size])),
        defence=500 + sum(dice.roll(3, 100)),
        attack=roll_on(dice, tables.ATTACK_TYPES),
        attacks=roll_on(dice, tables.ATTACKS_A_TURN, dexterity // 3),
        society=society,
        tools=tools,
        vocation=vocation,
        name=name or "".join(part[die(dice, 10) - 1] for part in _SYLLABLES),
    )


def _society(dice: Dice, given: Given) -> tuple[Society, Tools]:
    if given.vocation:
        if given.tools == "None":
            raise Refusal("An alien with a vocation uses tools. Leave out one of the two.")
        return "Vocation", given.tools or roll_on(dice, tables.TOOLS["Vocation"])
    while True:
        society = roll_on(dice, tables.SOCIETIES)
        if given.tools is None:
            return society, roll_on(dice, tables.TOOLS[society])
        if given.tools in tables.TOOLS[society].values():
            return society, given.tools
