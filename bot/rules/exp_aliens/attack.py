"""The kilo-die attack roll."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.dice.source import Dice, die
from bot.rules.exp_aliens.alien import AttackType, Defence, ExpAlien
from bot.rules.exp_aliens.attack_table import AttackFigures, own_table, weapon_table
from bot.rules.exp_aliens.tables import natural_damage
from bot.rules.fight.damage import Damage, read_sum, roll_damage
from bot.rules.refusal import Refusal

FUMBLE = 42


class Circumstances(Struct, frozen=True):
    kind: AttackType | None = None  # None is its own
    defence: Defence | None = None
    weapon: str | None = None  # its damage dice
    modifier: Annotated[int, Meta(ge=-1_000, le=1_000)] = 0
    unfamiliar: bool = False  # with that weapon


class KiloAttack(Struct, frozen=True):
    name: str
    type: AttackType
    given: Circumstances
    face: int
    bonus: int
    row: AttackFigures
    total: int
    plain_hit: bool | None  # without criticals; None when no DEF was given
    multiplier: int | None  # on a critical
    damage: Damage | None

    @property
    def hit(self) -> bool | None:
        return True if self.multiplier else False if self.face == FUMBLE else self.plain_hit

    def wound(self, multiplier: int) -> int:
        """Return the damage at this multiplier. Ruling: Force is added once, after multiplying."""
        return max(0, self.damage.total) * multiplier + self.row.force if self.damage else 0


def attack_total(face: int, bonus: int, most: int, modifier: int) -> int:
    """Return an attack roll's total, capped at `most`, the table's Max.

    Penalties come off the die, and situational bonuses may pass Max.
    """
    return max(1, min(face + min(modifier, 0) + bonus, most) + max(modifier, 0))


def attack(dice: Dice, alien: ExpAlien, given: Circumstances) -> KiloAttack:
    kind, weapon = given.kind or alien.attack, given.weapon
    table = weapon_table(alien) if weapon else own_table(alien)
    if table is None:
        raise Refusal(f"{alien.name} is flora or fauna, and can't use a weapon. Leave it out.")
    # EXP dice don't explode.
    term = read_sum(weapon or natural_damage(alien.size, alien.strength))
    row = table[kind]
    bonus = row.raw if weapon and given.unfamiliar else row.skilled
    face = die(dice, 1000)
    total = attack_total(face, bonus, row.max, given.modifier)
    # Ruling: a tie hits.
    plain_hit = None if given.defence is None else total >= given.defence
    multiplier = 4 if face == 1000 else die(dice, 4) if face >= 990 else None
    damage = roll_damage(dice, term) if multiplier or plain_hit is not False else None
    return KiloAttack(
        name=alien.name,
        type=kind,
        given=given,
        face=face,
        bonus=bonus,
        row=row,
        total=total,
        plain_hit=plain_hit,
        multiplier=multiplier,
        damage=damage,
    )
