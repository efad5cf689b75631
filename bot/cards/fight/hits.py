"""Hits, with every step of the arithmetic."""

from collections.abc import Sequence

from bot.cards.card import A_PHONEFUL, Card
from bot.cards.dice.faces import modifier_lines, pool_faces, working
from bot.cards.text import (
    Line,
    Piece,
    Tone,
    bold,
    capital,
    counted,
    dotted,
    numbered,
    pieces,
    small,
)
from bot.game.fight.hits import Located, Struck
from bot.rules.fight.conditions import rule_of, word_for
from bot.rules.fight.damage import Hit, Injury
from bot.rules.sheets.gear import Weapon
from bot.rules.sheets.sheet import Sheet


def plight(sheet: Sheet) -> str:
    """Return why someone isn't standing, such as "down", or "" if they are."""
    if sheet.status == "awake":
        return "" if sheet.hp else "down"
    return sheet.status


def health_text(sheet: Sheet) -> str:
    """Return a sheet's health as the table may know it: for a secret sheet a word, never HP."""
    if sheet.secret:
        return sheet.health if sheet.status == "awake" else sheet.status
    state = plight(sheet)
    return f"{sheet.hp:,}/{sheet.max_hp:,}{', ' if state else ''}{state}"


def now_at(sheet: Sheet) -> str:
    return f"{sheet.name} is {'' if sheet.secret else 'at '}{health_text(sheet)}"


def hit_line(hit: Hit) -> list[Piece]:
    """Return one hit's location and arithmetic, from its dice to its wound."""
    face = f" ({hit.location_face})" if hit.location_face else ""
    line = working(
        hit.damage.term, iter(hit.damage.throws), [f"{hit.location.capitalize()}{face}: "]
    )
    if hit.extra:
        line.append(f" + {hit.extra} extra")
    if hit.av:
        line.append(f" − {hit.av} armor")
    if not hit.through and hit.damage.total + hit.extra > hit.av:
        return [*line, ", but stun doesn't wound here"]
    if hit.wound != hit.through:
        line.append(f" = {hit.through}, ×2")
    return [*line, " = ", bold(hit.wound)]


def save_line(injury: Injury) -> Line:
    save, effect = injury.save, injury.effect
    needed = rule_of(effect).save if effect else None
    assert save and effect and needed
    result = needed.passed if save.succeeded else rule_of(effect).name
    start = f"{capital(word_for(effect))} save, {needed.stat} at {save.difficulty}: "
    return [start, *pool_faces(save), " → ", bold(result), " (botch)" if save.botched else ""]


def injury_lines(injury: Injury) -> list[Line]:
    lines: list[Line] = [hit_line(hit) for hit in injury.hits]
    if injury.effect is None:
        return lines
    rule = rule_of(injury.effect)
    if save := injury.save:
        lines += save_line(injury), *modifier_lines(injury.save_plan)
    name = f"{rule.icon} {capital(rule.name)}".lstrip()
    if injury.rounds:
        lines.append(f"{name} for {counted(injury.rounds, 'round')}")
    elif injury.condition and not save:
        lines.append(name)
    has_stats = injury.after and not injury.after.only_hp
    return lines or ["It has no effect" if has_stats else f"{name}, unless they save"]


def armor_wear(injuries: Sequence[Injury]) -> list[str]:
    """Return the new AV of each piece of one victim's worn-down armor, unless it is secret."""
    hits = [hit for i in injuries if i.after and not i.after.secret for hit in i.hits]
    worn = {item.name: item.av for hit in hits for item in hit.worn_down}
    return [f"{name} is now AV {av}" for name, av in worn.items()]


def aftermath(injury: Injury) -> str:
    """Return the victim's health and armor wear after an injury, or "" if there is no sheet."""
    return dotted(now_at(injury.after), *armor_wear([injury])) if injury.after else ""


def takes(name: str, wound: int, after: Sheet | None, injuries: Sequence[Injury]) -> list[Piece]:
    """Return a line such as "Sarge takes 12 · now 98/110", with any armor wear."""
    state = dotted(f"now {health_text(after)}", *armor_wear(injuries)) if after else ""
    return [bold(f"{name} takes {wound}"), f" · {state}" if state else ""]


def victims_lines(injuries: Sequence[Injury]) -> list[Line]:
    """Return every victim's outcome and then the dice, so that it is the dice that get cut."""
    lines: list[Line] = [takes(each.name, each.wound, each.after, [each]) for each in injuries]
    return lines + [
        small([f"{each.name}, ", *pieces(line)]) for each in injuries for line in injury_lines(each)
    ]


def _reminders(struck: Struck) -> list[Line]:
    """Return notes on what the table must do by hand, with no sheet or fight to do it on."""
    weapon, injury = struck.weapon, struck.injuries[0]
    notes: list[Line] = []
    pierced = [hit.av for hit in injury.hits if hit.av and hit.through]
    if pierced and injury.after is None:
        notes.append(f"It got through, so that armor is now AV {pierced[-1] - 1}.")
    rule, effect = weapon.gives, capital(word_for(weapon.effect or ""))
    if rule and rule.save and (injury.after is None or injury.after.only_hp):
        save = f"{rule.save.stat} at difficulty {rule.save.difficulty}"
        notes.append(f"{effect}: roll {save} or be {rule.name}.")
    took_hold = any(each.condition for each in struck.injuries)
    if (
        rule
        and rule.harm
        and took_hold
        and not (struck.tracked or (struck.secret and injury.after))
    ):
        dice, every = rule.harm.damage or "its dice", counted(rule.harm.every, "round")
        notes.append(
            f"{effect} ignores armor. Roll {dice} again every {every} while it {rule.harm.verb}."
        )
    return notes


def _weapon_line(weapon: Weapon) -> str:
    return f"{weapon.name} {weapon.damage}"


def hit_card(result: Struck | Located) -> Card:
    if isinstance(result, Located):
        note = "For damage too, give a weapon or its dice."
        title = f"{result.location.capitalize()} · {result.who}"
        return Card(title, [f"Location die: {result.face}"], [note])
    injury, *others = result.injuries
    tone: Tone = "good" if any(each.wound or each.condition for each in result.injuries) else "bad"
    if others:
        title = f"{result.who} hits {numbered([each.name for each in result.injuries])}"
        lines = [_weapon_line(result.weapon), *victims_lines(result.injuries)]
        waits: list[Line] = ["Nothing changes until you tap Reveal."] if result.secret else []
        return Card(title, lines, waits + _reminders(result), tone, most_lines=A_PHONEFUL)
    title = f"{result.who} hits {injury.name}" if injury.name else result.who
    if hits := injury.hits:
        where = counted(len(hits), "hit") if hits[1:] else hits[0].location
        title = f"{where.capitalize()}, {injury.wound} damage · {title}"
    after = aftermath(injury)
    if after and result.secret:
        after = f"Nothing has changed yet. Once you tap Reveal, {after}"
    notes = [note for note in (after, *_reminders(result)) if note]
    return Card(title, [_weapon_line(result.weapon), *injury_lines(injury)], notes, tone)
