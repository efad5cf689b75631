"""The private panels behind a turn's Attack and Other… buttons."""

from msgspec.structs import replace

from bot.cards.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Controls,
    Field,
    Form,
    Menu,
    Option,
    Press,
    Submission,
    as_menu,
    paged,
)
from bot.cards.dice.faces import dice_text, harder_text, modifier_lines
from bot.cards.fight.actions import manner, supply
from bot.cards.fight.hits import health_text
from bot.cards.fight.stunts import skill_buttons
from bot.cards.fight.turn_controls import (
    Act,
    KeepGoing,
    exploits,
    last_resorts,
    reloads,
    treatments,
)
from bot.cards.sheets.gear import item_name
from bot.cards.text import Line, counted, dotted, small
from bot.game.fight.turns import Turn, Up
from bot.rules import limits
from bot.rules.dice.pool import RANGES, Range
from bot.rules.fight import tactics
from bot.rules.fight.actions import (
    Action,
    FirstAid,
    Hand,
    Leave,
    Stance,
    kits_of,
    stunt_targets,
    why_no_first_aid,
)
from bot.rules.fight.attacks import Attack, attack_plan, of_distance, weapon_of
from bot.rules.fight.modifiers import of_target
from bot.rules.fight.state import Aim, Combatant
from bot.rules.refusal import Refusal
from bot.rules.sheets import inventory
from bot.rules.sheets.gear import LOCATIONS, Weapon
from bot.rules.sheets.sheet import Sheet

# The most shown as buttons. More would make the panel taller than a phone, so they go in a menu.
_WEAPONS, _TARGETS = 8, 6


_BOTH_WAYS: dict[Range, str] = {
    "point blank": "Aliens shoot back at difficulty 3, and go for you most",
    "short": "Aliens shoot back at difficulty 4, and go for you more",
    "medium": "Aliens shoot back at difficulty 6. They go for whoever is closest",
    "long": "Aliens attack you at difficulty 8, and go for you least",
}


class Panel(Press, frozen=True, tag="panel"):
    turn: Turn
    aim: Aim
    page: int = 0


class PickTargets(Submission, frozen=True, tag="pick-targets"):
    turn: Turn
    aim: Aim


def opening(up: Up) -> Card:
    """Return the attack panel as it first opens, with the last weapon used or else the best.

    Someone who is bound, or has no sheet, gets only the other things that they can do.
    """
    sheet, last = up.fight.full_sheet(up.combatant), up.combatant.aim
    if sheet is None:
        note = "There is no sheet, so use /roll and /hit, and then pass."
        return Card(f"{up.combatant.name}'s turn", [note], rows=[Controls(_instead(up))])
    if binding := up.fight.binding(up.combatant):
        return Card(f"{sheet.name} is {binding.name}", rows=[Controls(_instead(up))])
    weapon = tactics.last_weapon(sheet, up.combatant)
    burst = bool(last and last.burst)
    if weapon is None or inventory.is_empty(sheet, weapon):
        weapon, burst = tactics.best_weapon(sheet, loaded=True), False
    aim = Aim(weapon.name, (), last.range if last else "medium", burst and weapon.burst > 1)
    return panel(up, aim)


def panel(up: Up, aim: Aim, page: int = 0) -> Card:
    """Return the attack panel, set to this aim. `page` is of the menu of targets."""
    sheet = up.fight.need_sheet(up.combatant)
    weapon = weapon_of(sheet, aim.weapon)
    aim = replace(aim, location=None) if aim.burst or weapon.blast else aim
    plan = attack_plan(up.fight, up.combatant, weapon, aim)
    pool = f"{counted(plan.size, 'die', 'dice')}, difficulty {plan.difficulty}"
    rows = [_weapons(up, sheet, aim)]
    if weapon.ranged:
        ranges = {at.capitalize(): replace(aim, range=at) for at in RANGES}
        both_ways = "" if up.combatant.automatic else ". " + _BOTH_WAYS[aim.range]
        rows.append(Controls(_choices(up, ranges, aim), f"Range{both_ways}"))
    rows.append(as_menu("Called shot, or a modifier…", _choices(up, _modifiers(up, weapon, aim))))
    rows += _targets(up, weapon, aim, page)
    rows.append(Controls(_instead(up), "Or instead"))
    lines = [dotted(pool, weapon.damage, supply(sheet, weapon)), *modifier_lines(plan)]
    if not (weapon.ranged or up.combatant.automatic):
        lines.append(small(f"This puts you at point blank. {_BOTH_WAYS['point blank']}"))
    return Card(f"{sheet.name}: {manner(weapon, aim)}", lines, tone="fight", rows=rows)


def _instead(up: Up) -> list[Button]:
    """Return buttons for the likeliest treatment and reload, and for Other… and Pass."""
    chores = treatments(up.fight, up.combatant)[:1] + reloads(up.fight, up.combatant)[:1]
    return chores + last_resorts(up.fight, up.combatant)


def _modifiers(up: Up, weapon: Weapon, aim: Aim) -> dict[str, Aim]:
    """Return the aim as each called shot or modifier would change it, by its label."""
    aims = {"None of these": aim.plain} if aim != aim.plain else {}
    if not weapon.blast:
        aims |= {f"Aim for the {at}": replace(aim, location=at, burst=False) for at in LOCATIONS}
    aims |= {harder_text(n): replace(aim, harder=n) for n in (1, 2, 3, -1, -2, -3)}
    aims |= {dice_text(n): replace(aim, bonus=n) for n in (1, 2, 3, -1, -2, -3)}
    # With no GM watching, there is nobody to say that an attack has earned it.
    return {label: each for label, each in aims.items() if not (up.fight.by_bot and each.is_eased)}


def _choices(up: Up, aims: dict[str, Aim], chosen: Aim | None = None) -> list[Button]:
    """Return a button for each aim, which redraws the panel with that aim."""
    return [
        Button(label, Panel(up.turn, aim), "main" if aim == chosen else "plain")
        for label, aim in aims.items()
    ]


def _weapons(up: Up, sheet: Sheet, aim: Aim) -> Controls:
    aims = {
        weapon.name + " burst" * burst: replace(aim, weapon=weapon.name, burst=burst)
        for weapon in sheet.weapons
        if not inventory.is_empty(sheet, weapon)
        for burst in ((False, True) if weapon.burst > 1 else (False,))
    }
    buttons = _choices(up, aims, aim)
    return Controls(buttons) if len(buttons) <= _WEAPONS else as_menu("Weapon", buttons)


def _targets(up: Up, weapon: Weapon, aim: Aim, page: int) -> list[Controls]:
    """Return buttons that attack the first foes, and a menu of everyone else who can be hit."""
    fight, attacker = up.fight, up.combatant

    def option(each: Combatant) -> Option:
        sheet = fight.sheet(each)
        return Option(each.name, str(each.number), health_text(sheet) if sheet else "")

    def strike(each: Combatant) -> Button:
        modifiers = of_target(fight.conditions(each), weapon)
        defence = sum(m.harder for m in modifiers + of_distance(fight, attacker, weapon, each))
        return Button(
            dotted(each.name, harder_text(defence)),
            Act(up.turn, Attack(replace(aim, targets=(each.number,)))),
            "danger",
        )

    foes = fight.foes(attacker)
    first = [] if weapon.blast else foes[:_TARGETS]
    rest = [
        each
        for each in dict.fromkeys([*foes, *filter(fight.can_be_hurt, fight.combatants.values())])
        if each not in first and (weapon.blast or each.number != attacker.number)
    ]
    rows = [Controls(list(map(strike, first)), "Tap a target to attack")] if first else []
    shown, turners = paged(rest, MOST_OPTIONS, page, lambda to: Panel(up.turn, aim, to))
    if shown:
        prompt = "Everyone in the blast…" if weapon.blast else "Someone else…"
        options = list(map(option, shown))
        rows.append(Controls(Menu(prompt, PickTargets(up.turn, aim), options, weapon.blast)))
    return rows + turners


_STANCES = {"Take cover": Stance("cover"), "Aim": Stance("aiming"), "Dodge": Stance("dodging")}
_STANCES_DO = "Cover and Dodge make you 2 harder to hit. Aim makes your attack 2 easier"
_QUICK = ". Cover and Aim are quick: you act again next tick"
_FRIENDS = 15  # the most shown as buttons. /act and /gear hand reach anyone


class WhoNeedsAid(Press, frozen=True, tag="who-needs-aid"):
    turn: Turn
    kit: str = ""


class PickGift(Submission, frozen=True, tag="pick-gift"):
    turn: Turn


class SomethingElse(Press, frozen=True, tag="something-else"):
    turn: Turn


class DoIt(Submission, frozen=True, tag="do-it"):
    turn: Turn


def other_panel(up: Up) -> Card:
    fight, combatant, turn = up.fight, up.combatant, up.turn
    sheet = fight.need_sheet(combatant)
    stances = [Button(label, Act(turn, action)) for label, action in _STANCES.items()]
    kits = [Button(f"Use {kit.name}", WhoNeedsAid(turn, kit.name)) for kit in kits_of(sheet)]
    chores = (
        exploits(fight, combatant)[:1]
        + treatments(fight, combatant)[:3]
        + reloads(fight, combatant)[:3]
    )
    rows = [
        Controls(stances, _STANCES_DO + ("" if combatant.spent.quick else _QUICK)),
        Controls([Button("First aid", WhoNeedsAid(turn)), *kits[:3], *chores]),
    ]
    if stunt_targets(fight, combatant) and (stunts := skill_buttons(up, heckle=False)):
        rows.insert(0, as_menu("Stunt: delay a foe with a skill…", stunts))
    # Whatever isn't in use is the likeliest to be given away.
    gear = sorted(sheet.gear, key=lambda item: bool(item.worn or item.weapon))
    if options := [Option(item_name(item), item.name) for item in gear]:
        rows.append(Controls(Menu("Hand over…", PickGift(turn), options)))
    last = [
        Button("Something else", SomethingElse(turn)),
        Button("Leave the fight", Act(turn, Leave())),
    ]
    rows.append(Controls(last))
    rows.append(
        Controls([Button("Keep going", KeepGoing(turn))], "Or let the bot fight on for you")
    )
    return Card(f"{combatant.name}'s turn", tone="fight", rows=rows)


def _whom(up: Up, title: str, actions: dict[Combatant, Action], lines: list[Line]) -> Card:
    """Return a card with a button for each combatant, players first, that does their action."""
    nearest = sorted(actions, key=lambda each: each.automatic)[:_FRIENDS]
    buttons = [Button(each.name, Act(up.turn, actions[each]), "main") for each in nearest]
    return Card(title, lines[:_FRIENDS], tone="fight", rows=[Controls(buttons)])


def _friends(up: Up) -> dict[Combatant, Sheet]:
    """Return the living allies and neutrals with their sheets, including whoever is up."""
    everyone = up.fight.combatants.values()
    friends = [each for each in everyone if each.side in (up.combatant.side, "neutral")]
    return {each: s for each in friends if (s := up.fight.full_sheet(each)) and not s.dead}


def patients(up: Up, kit: str) -> Card:
    """Return the card that asks who gets first aid, with any kit, or refuse if nobody can."""
    friends = _friends(up).items()
    hurt = {each: s for each, s in friends if not why_no_first_aid(s, with_a_kit=bool(kit))}
    if not hurt:
        raise Refusal(
            "Everyone on your side is unhurt, or has had first aid since their last rest."
        )
    lines: list[Line] = [f"{s.name} · {health_text(s)}" for s in hurt.values()]
    return _whom(
        up, f"{kit or 'First aid'} for whom?", {c: FirstAid(c.number, kit) for c in hurt}, lines
    )


def takers(up: Up, item: str) -> Card:
    """Return the card that asks who is handed the item, or refuse if there is nobody."""
    others = [each for each in _friends(up) if each.number != up.combatant.number]
    if not others:
        raise Refusal("There is nobody on your side to hand it to.")
    return _whom(up, f"Hand {item} to whom?", {c: Hand(c.number, item) for c in others}, [])


def something_else(turn: Turn) -> Form:
    fields = [
        Field("What do you do?", "", limits.CONCEPT, required=True),
        Field("A roll, if any, such as athletics or 6", "", limits.ROLL_LENGTH),
    ]
    return Form("Something else", DoIt(turn), fields)
