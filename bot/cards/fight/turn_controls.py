"""The buttons for whoever is up."""

from bot.cards.card import Button, Controls, Press, as_menu
from bot.cards.fight.actions import manner, supply
from bot.cards.text import Line, bold, dotted, listed
from bot.game.fight.turns import Turn, turn_of
from bot.rules.fight import tactics
from bot.rules.fight.actions import Action, Exploit, Pass, Reload, Treat, remedies
from bot.rules.fight.attacks import Attack
from bot.rules.fight.fight import Fight
from bot.rules.fight.state import Combatant
from bot.rules.sheets import inventory
from bot.rules.sheets.sheet import Sheet

# A message holds 40 components. Anyone else who is due goes in the menu.
_OWN_ROWS = 3
_IN_A_ROW = 5  # any more wait behind Other…


class Act(Press, frozen=True, tag="act"):
    turn: Turn
    action: Action


class Choose(Press, frozen=True, tag="choose"):
    turn: Turn


class RunAliens(Press, frozen=True, tag="run-aliens"):
    turn: Turn


class Other(Press, frozen=True, tag="other"):
    turn: Turn


class KeepGoing(Press, frozen=True, tag="keep-going"):
    turn: Turn
    everyone: bool = False


class GoOn(Press, frozen=True, tag="go-on"):
    turn: Turn


def _repeat(fight: Fight, combatant: Combatant, sheet: Sheet) -> tuple[list[Button], str]:
    """Return a Repeat button if the last attack can be repeated, and a caption for its row."""
    weapon = tactics.last_weapon(sheet, combatant)
    if weapon is None:
        return [], ""
    if inventory.is_empty(sheet, weapon):
        return [], f"The {weapon.name} is empty"
    aim = tactics.next_aim(fight, combatant, duel=True)
    # A blast is used up, so it is repeated only on the very same crowd.
    if aim is None or (weapon.blast and aim != combatant.aim):
        return [], ""
    whom = listed([fight.combatants[number].name for number in aim.targets], 2)
    caption = dotted(f"Repeat: {manner(weapon, aim)}, at {whom}", supply(sheet, weapon))
    return [Button("Repeat", Act(turn_of(combatant), Attack(aim)), "main")], caption


def reloads(fight: Fight, combatant: Combatant) -> list[Button]:
    """Return a button for each gun that can be reloaded, the last one used first."""
    sheet = fight.full_sheet(combatant)
    if sheet is None or fight.binding(combatant):
        return []
    last = tactics.last_weapon(sheet, combatant)
    guns = sorted(inventory.reloadable(sheet), key=lambda gun: gun.weapon != last)
    labels = {
        g.name: "Reload" if last and g.name == last.name else f"Reload {g.name}" for g in guns
    }
    return [Button(label, Act(turn_of(combatant), Reload(name))) for name, label in labels.items()]


def treatments(fight: Fight, combatant: Combatant) -> list[Button]:
    """Return a button for each condition that the combatant can treat: their own, then friends'."""
    sheet, turn, own = fight.full_sheet(combatant), turn_of(combatant), combatant.number
    if sheet is None:
        return []
    if binding := fight.binding(combatant):
        return [Button("Break free", Act(turn, Treat(own, binding.name)), "main")]
    afflicted = [fight.combatants[n] for n in sorted(fight.afflicted, key=lambda n: (n != own, n))]
    return [
        Button(f"{remedy.verb[0].capitalize()} {each.name}", Act(turn, Treat(each.number, name)))
        for each in afflicted
        if each.side in (combatant.side, None, "neutral")
        for name, remedy in remedies(sheet, fight.conditions(each)).items()
    ]


def exploits(fight: Fight, combatant: Combatant) -> list[Button]:
    """Return a button for each opposing boss whose weakness the combatant can use."""
    able = fight.full_sheet(combatant) and not fight.binding(combatant)
    bosses = [each for each in fight.combatants.values() if each.weakness] if able else []
    return [
        Button(boss.weakness.action, Act(turn_of(combatant), Exploit(boss.number)), "yes")
        for boss in bosses
        if boss.weakness and fight.can_be_hurt(boss) and fight.opposes(combatant, boss)
    ]


def last_resorts(fight: Fight, combatant: Combatant) -> list[Button]:
    """Return the Pass button, after Other… if the combatant has a sheet and isn't bound."""
    turn, free = turn_of(combatant), fight.full_sheet(combatant) and not fight.binding(combatant)
    other = [Button("Other…", Other(turn))] if free else []
    return [*other, Button("Pass", Act(turn, Pass()))]


def _row(fight: Fight, combatant: Combatant, *, named: bool, crowded: bool) -> Controls:
    """Return one player's row of buttons. With `named`, its caption says whose it is."""
    sheet, turn = fight.full_sheet(combatant), turn_of(combatant)
    buttons: list[Button] = []
    hint = ""
    if sheet and not fight.binding(combatant):
        buttons, hint = _repeat(fight, combatant, sheet)
        buttons.append(Button("Attack", Choose(turn), "plain" if buttons else "main"))
    last = last_resorts(fight, combatant)
    likely = exploits(fight, combatant)[:1] + treatments(fight, combatant)[:1]
    if not (crowded and buttons[1:]):
        likely += reloads(fight, combatant)[:1]
        likely += [Button("Keep going", KeepGoing(turn))] if buttons[1:] else []
    caption: Line = [bold(combatant.name), f" · {hint}" if hint else ""] if named else hint
    return Controls(buttons + likely[: _IN_A_ROW - len(buttons + last)] + last, caption)


def turn_rows(fight: Fight, *, crowded: bool) -> list[Controls]:
    """Return the rows of controls for everyone who is up.

    `crowded` is whether the tracker has other buttons too.
    """
    due = fight.due()
    alone = [each for each in due if fight.acts_alone(each)]
    aliens = [each for each in due if each.automatic and each not in alone]
    players = [each for each in due if not (each.automatic or each in alone)]
    rows = [_row(fight, each, named=len(due) > 1, crowded=crowded) for each in players[:_OWN_ROWS]]
    buttons = [Button("Go on", GoOn(turn_of(alone[0])), "main")] if alone else []
    if aliens:
        label = "Run allies" if all(each.side == "party" for each in aliens) else "Run aliens"
        buttons.append(Button(label, RunAliens(turn_of(aliens[0])), "danger"))
        if aliens[0].actions and not players:
            buttons.append(Button("Keep going", KeepGoing(turn_of(aliens[0]))))
    rows += [Controls(buttons)] if buttons else []
    if others := players[_OWN_ROWS:] + aliens:
        prompt = "Take a turn as…" if players[_OWN_ROWS:] else "Or direct one…"
        rows.append(as_menu(prompt, [Button(each.name, Choose(turn_of(each))) for each in others]))
    return rows
