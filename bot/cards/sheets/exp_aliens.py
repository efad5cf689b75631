"""Cards for EXP aliens."""

from bot.cards.card import Button, Card, Controls, Field, Form, Press, Submission
from bot.cards.dice.faces import working
from bot.cards.text import Line, Piece, bold, dotted, listed, small
from bot.game.sheets.exp_aliens import Borrowed, Tabled
from bot.rules import limits
from bot.rules.exp_aliens.alien import AttackType, ExpAlien
from bot.rules.exp_aliens.attack import FUMBLE, KiloAttack
from bot.rules.exp_aliens.attack_table import AttackTable, own_table, weapon_table
from bot.rules.exp_aliens.tables import natural_damage

_GAME = "An EXP alien: a different game from Alien Attack!!!"


class SaveAlien(Press, frozen=True, tag="save-alien"):
    outlasts_undo = True

    event: int


class NameAlien(Submission, frozen=True, tag="name-alien"):
    outlasts_undo = True

    event: int


def attack_table(rows: AttackTable, own: AttackType | None = None) -> list[Line]:
    """Return an EXP attack table, with a star on the alien's `own` kind of attack.

    It is lines and not a grid, because five columns with their headings are wider than a phone.
    """
    lines = [small("Skilled / Raw / Max / Force")]
    for kind, row in rows.items():
        figures = f" {row.skilled} / {row.raw} / {row.max} / {row.force}"
        lines.append([bold(kind), figures, " ★" if kind == own else ""])
    return lines


def _kind(alien: ExpAlien) -> str:
    if alien.vocation:
        return f"Educated: {alien.vocation}"
    return "Flora or fauna: uses no weapons" if alien.tools == "None" else "Tool using"


def alien_card(result: Tabled, event: int) -> Card:
    alien = result.alien
    rate = f"{alien.attacks} a turn" if alien.attacks else "1 every other turn"
    reach = f"range {alien.strength} hexes of 2 m" if alien.attack == "Fling" else ""
    scores = {
        "AWE": alien.awareness,
        "CHA": alien.charisma,
        "CON": alien.constitution,
        "DEX": alien.dexterity,
        "INT": alien.intelligence,
        "MND": alien.mind,
        "STR": alien.strength,
    }
    lines: list[Line] = [
        [bold(f"{alien.hp} HP · DEF {alien.defence}"), f" · SOC {alien.social}"],
        dotted(*(f"{name} {score}" for name, score in scores.items())),
        "",
        [
            bold(f"★ {alien.attack}"),
            f" {dotted(natural_damage(alien.size, alien.strength), rate, reach)}",
        ],
        *attack_table(own_table(alien), alien.attack),
        "",
        f"Society: {alien.society.lower()} · tools: {alien.tools.lower()}",
        [bold(_kind(alien))],
    ]
    if weapons := weapon_table(alien):
        lines += "With artifact weapons:", *attack_table(weapons)
    notes: list[Line] = ["Skilled is 10 × (attribute + level).", _GAME]
    if result.similar:
        notes.insert(0, f"This one is new. Did you mean {listed(result.similar)}?")
    if result.saved:
        notes.insert(0, "Saved. Roll for it with /alien attack.")
    rows = [] if result.saved else [Controls([Button("Save", SaveAlien(event), "main")])]
    title = f"{alien.name}: level {alien.level}, {alien.size.lower()}"
    return Card(title, lines, notes, tone="alien", rows=rows)


def borrowed_card(result: Borrowed) -> Card:
    """Return the card of an Alien Attack!!! alien's figures on EXP's attack table."""
    stats = result.alien.stats
    scores = f"STR {stats['STR']} · DEX {stats['REF']} · INT {stats['INT']}"
    note = "An Alien Attack!!! alien on EXP's table. Ruling: its REF is read as DEX."
    title = f"{result.alien.name}: level {result.level}"
    return Card(title, [scores, *attack_table(result.figures)], [note], "alien")


def name_form(event: int) -> Form:
    field = Field("That name is taken. Give it another", "", limits.NAME, required=True)
    return Form("Save this alien", NameAlien(event), [field])


def _arithmetic(attack: KiloAttack) -> Line:
    modifier, defence = attack.given.modifier, attack.given.defence
    penalty = f" − {-modifier}" if modifier < 0 else ""
    text = f"d1000: {attack.face}{penalty} + {attack.bonus}"
    if attack.face + min(modifier, 0) + attack.bonus > attack.row.max:
        text += f", held to Max {attack.row.max}"
    text += f" + {modifier}" if modifier > 0 else ""
    against = "" if defence is None else f" against DEF {defence}"
    return [f"{text} = ", bold(attack.total), against]


def attack_card(attack: KiloAttack) -> Card:
    lines = [_arithmetic(attack)]
    multiplier = attack.multiplier or 1
    if attack.damage and attack.hit is not False:
        line: list[Piece] = working(attack.damage.term, iter(attack.damage.throws), ["Damage: "])
        times = f" × {multiplier}" if attack.multiplier else ""
        lines.append(
            [*line, f"{times} + {attack.row.force} Force = ", bold(attack.wound(multiplier))]
        )
    if attack.multiplier or attack.face == FUMBLE:
        hits = f"hits for {attack.wound(1)}"
        plain = {True: hits, False: "misses", None: f"{hits} at DEF {attack.total} or less"}
        lines.append(f"Without criticals, as against a player, it {plain[attack.plain_hit]}.")

    if attack.hit is None:
        title = f"{attack.total} to hit, for {attack.wound(1)}"
    elif attack.hit:
        title = f"{'Critical hit' if attack.multiplier else 'Hit'} for {attack.wound(multiplier)}"
    else:
        title = f"Miss, on a natural {FUMBLE}" if attack.face == FUMBLE else "Miss"
    how = f"{attack.type}, {'with a weapon' if attack.given.weapon else 'natural attack'}"
    return Card(f"{title} · {attack.name}", [how, *lines], [_GAME], "alien")
