"""Cards for /gm and /settings."""

from msgspec.structs import asdict

from bot.cards.card import A_PHONEFUL, Card, Reply
from bot.cards.dice.faces import working
from bot.cards.fight.hits import now_at, plight
from bot.cards.sheets.sheet import hp_bar
from bot.cards.text import Line, Span, Tone, bold, listed, numbered, small
from bot.game.campaign.gm import HpChange
from bot.game.stored import Settings
from bot.rules.dice.notation.terms import spell
from bot.rules.sheets.sheet import Sheet


def _verdict(change: HpChange) -> str:
    after, gained = change.after, change.after.hp - change.before.hp
    if not gained:
        already = f"is already at {'full' if after.hp else '0'} HP"
        return f"{after.name} {already if after.hp in (0, after.max_hp) else 'is unchanged'}"
    return f"{after.name} {'gains' if gained > 0 else 'loses'} {abs(gained):,} HP"


def _dice(change: HpChange) -> list[Line]:
    """Return a line of the dice behind an HP change, or no lines if none were rolled."""
    rolled = change.rolled
    line = working(rolled.term, iter(rolled.throws), [f"{spell(rolled.term)}: "])
    return [small([*line, f" = {rolled.total}"])] if rolled.throws else []


def hp_changed(changes: list[HpChange]) -> Reply:
    """Return the reply to /gm hp, which is private only if every sheet is secret.

    A public reply gives only a word for a secret sheet's health.
    """
    first, secret = changes[0], all(each.after.secret for each in changes)
    tone: Tone = "good" if any(each.after.hp > each.before.hp for each in changes) else "bad"
    if len(changes) == 1:
        card = Card(_verdict(first), [hp_bar(first.after), *_dice(first)], tone=tone)
        return Reply([card], private=secret)
    lines: list[Line] = []
    for each in changes:
        if each.after.secret and not secret:
            lines.append(now_at(each.after))
        else:
            lines.append(f"{_verdict(each)} · now {each.after.hp:,}/{each.after.max_hp:,}")
        lines += _dice(each)
    title = f"HP changed for {numbered([each.after.name for each in changes])}"
    return Reply([Card(title, lines, tone=tone, most_lines=A_PHONEFUL)], private=secret)


def status_set(sheet: Sheet, status: str) -> Card:
    now = status if status == "not burning" else plight(sheet) or "awake"
    return Card(f"{sheet.name} is {now}", [], [now_at(sheet)])


def settings_card(settings: Settings, before: Settings, *, in_game: bool = False) -> Card:
    """Return the card of all the settings, titled with any that differ from `before`."""
    old, new = (asdict(each.rules) | {"gm_role": each.gm_role} for each in (before, settings))
    changed = [name for name in new if new[name] != old[name]]
    rules = settings.rules
    role = Span("role", settings.gm_role) if settings.gm_role else "none"
    sign = "×" if rules.hit_points == "book" else "+"
    values = {
        "luck_minutes": f"{rules.luck_minutes} between uses of Dumb Luck",
        "hit_points": f"{rules.hit_points}, (BLD {sign} WIL) d10",
        "skill_cap": str(rules.skill_cap or "none"),
        "gear_approval": "on" if rules.gear_approval else "off",
        "stack_armor": "on" if rules.stack_armor else "off",
        "stun_wounds": "on" if rules.stun_wounds else "off",
        "round_ticks": f"{rules.round_ticks} to a round of fire",
    }
    lines: list[Line] = [[bold("gm_role"), " ", role]]
    lines += [[bold(name), f" {value}"] for name, value in values.items()]
    gms = "/game show lists the GMs." if in_game else "Anyone with Manage Server is a GM too."
    title = f"This {'game' if in_game else 'server'}'s settings"
    note = f"{gms} Changing a setting never rerolls a sheet."
    return Card(f"Changed {listed(changed)}" if changed else title, lines, [note])
