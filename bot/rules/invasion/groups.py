"""The sheets of a group of aliens, at any toughness. `odds/encounters.py` finds the right one."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.dice.source import Dice
from bot.rules.fight.conditions import CONDITIONS, Condition
from bot.rules.fight.damage import DAMAGE_DICE
from bot.rules.invasion.invasion import Species
from bot.rules.sheets.creation import roll_scores
from bot.rules.sheets.gear import NO_DAMAGE, Weapon
from bot.rules.sheets.sheet import Alien
from bot.rules.sheets.skills import STATS

_D10 = 55 / 9  # on average, with tens rolled again
_FIGHTING = ("Melee", "Shooting")
_POOL = 4  # dice: few enough that range and cover matter to them


class Squad(Struct, frozen=True):
    alien: Alien
    count: int


class Role(Struct, frozen=True):
    """One kind of alien in a group, with its HP and damage as multiples of the others'."""

    alien: Alien
    count: int
    hp: float = 1
    damage: float = 1


def of_species(dice: Dice, species: Species) -> Alien:
    """Roll an alien of a species, with its HP and damage still to be set."""
    # The first is its usual attack. One that shoots makes it a risk to come close.
    attacks = sorted(species.attacks, key=lambda each: (bool(each.condition), each.kind == "melee"))
    return Alien(
        id="new",
        name=species.name,
        owner="",
        concept=species.look[: limits.CONCEPT],
        stats=dict(zip(STATS, roll_scores(dice), strict=True)),
        hp=1,
        max_hp=1,
        attacks=tuple(
            Weapon(each.name, "1d10", each.kind, effect=each.condition) for each in attacks
        ),
        conditions=(Condition(species.power, lasting=True),) if species.power else (),
    )


def as_boss(alien: Alien, title: str) -> Alien:
    """Return the leader of an alien's kind, whose stats but REF are doubled."""
    grand = {stat: score if stat == "REF" else 2 * score for stat, score in alien.stats.items()}
    return replace(alien, name=title, stats=grand)


def damage_dice(mean: float) -> str:
    """Return the plainest dice whose average is about `mean`."""
    if mean < _D10 - 0.5:
        return f"1d{max(2, min(8, round(2 * mean - 1)))}"
    count = min(max(1, int(mean / _D10)), DAMAGE_DICE)
    # Among many dice, a point more or less makes no difference.
    bonus = round(mean - count * _D10) if count < 12 or count == DAMAGE_DICE else 0
    return f"{count}d10" + (f"+{min(bonus, limits.NUMBER)}" if bonus > 0 else "")


def toughened(alien: Alien, hp: float, damage: float, *, tricks: bool) -> Alien:
    """Return the alien with this HP, and a main attack that does about `damage`.

    Any other attack that gives a condition does half of that. The very weakest also miss more.
    Without `tricks`, it gives no conditions and has no powers.
    """
    weapons = [each for each in alien.weapons[:-1] if not each.one_use] or alien.weapons[-1:]
    weapons = weapons[: limits.ATTACKS]
    main = next((each for each in weapons if not each.effect), weapons[0])
    attacks = []
    for each in weapons if tricks else [replace(main, effect=None)]:
        half = each.effect and each is not main
        dice = damage_dice(damage / (2 if half else 1) / each.burst**0.75)
        dice = NO_DAMAGE if half and each.damage == NO_DAMAGE else dice
        kind = each.kind if each.kind == "melee" else "ranged"
        attacks.append(Weapon(each.name, dice, kind, burst=each.burst, effect=each.effect))
    pool = max(1, min(_POOL, round(_POOL * damage / 2.5)))
    ref = min(alien.stats["REF"], pool)
    skills = {name: level for name, level in alien.skills.items() if name not in _FIGHTING}
    if pool > ref:
        skills |= {_FIGHTING[each.kind != "melee"]: pool - ref for each in attacks}
    whole = max(1, min(round(hp), limits.HP))
    return replace(
        alien,
        stats=alien.stats | {"REF": ref},
        skills=dict(list(skills.items())[-limits.SKILLS :]),
        hp=whole,
        max_hp=whole,
        attacks=tuple(attacks),
        gear=tuple(item for item in alien.gear if item.armor),
        conditions=tuple(_to_scale(each, whole) for each in alien.conditions) if tricks else (),
    )


def _to_scale(power: Condition, hp: int) -> Condition:
    """Scale regeneration down for a frail alien, which 1d10 a round would make all but immortal."""
    rule = CONDITIONS["regenerating"]
    if power.effect != "regenerating" or hp >= 8 * _D10 or not rule.harm:
        return power
    return replace(power, effect=replace(rule, harm=replace(rule.harm, damage=str(-(-hp // 8)))))
