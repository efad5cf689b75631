"""Cards for /gm and /settings."""

from itertools import groupby

from bot.cards.card import Answer, Button, Card, Menu, Option, Press, Row
from bot.cards.dice import faces_text
from bot.cards.hits import now_at
from bot.cards.sheet import hp_bar
from bot.cards.text import Line, Span, bold, counted, small
from bot.game.stored import Settings
from bot.game.wrap_up import REASONS, Earned, Proposed
from bot.rules.experience import xp_text
from bot.rules.healing import Care, Recovery
from bot.rules.sheet import Character, Sheet


class WrapUpWho(Answer, frozen=True):
    token: int


class WrapUpWhy(Answer, frozen=True):
    token: int


class ConfirmWrapUp(Press, frozen=True):
    token: int


def hp_changed(sheet: Sheet, change: int) -> Card:
    title = f"{sheet.name} {'gains' if change > 0 else 'loses'} {abs(change):,} HP"
    return Card(title, [hp_bar(sheet)], tone="good" if change > 0 else "bad")


def status_set(sheet: Sheet, status: str) -> Card:
    return Card(f"{sheet.name} is {status}", [], [now_at(sheet)])


def _recovery(recovery: Recovery) -> list[Line]:
    before, after = recovery.before, recovery.after
    state = (
        "as good as new"
        if after.hp == after.max_hp
        else "in intensive care"
        if after.intensive_care
        else ""
    )
    lines: list[Line] = [
        [
            bold(after.name),
            f" {before.hp:,} → {after.hp:,}/{after.max_hp:,}",
            f", {state}" if state else "",
        ]
    ]
    for rate, stretch in groupby(recovery.days, key=lambda day: day[0]):
        days = [faces for _, faces in stretch]
        rolled = (
            "1 a day" if rate == "active" else faces_text([f for day in days for f in day], " ")
        )
        lines.append(small(f"{counted(len(days), 'day')}, {rate}: {rolled}"))
    return lines


def rested(recoveries: list[Recovery], days: int, care: Care) -> Card:
    how = {"active": "on the go", "inactive": "with feet up", "hospital": "in hospital"}[care]
    lines = [line for recovery in recoveries for line in _recovery(recovery)]
    return Card(f"{counted(days, 'day')} {how}", lines, tone="good")


def awarded(tenths: int, characters: list[Character], reason: str) -> Card:
    lines: list[Line] = [reason] if reason else []
    lines += [[bold(each.name), f" now has {xp_text(each.xp_tenths)} XP"] for each in characters]
    title = f"{xp_text(tenths)} XP awarded" if tenths > 0 else f"{xp_text(-tenths)} XP taken back"
    return Card(title, lines, ["Spend it with /char advance."], "good")


def _earned(earned: Earned) -> Line:
    name = earned.character.name
    if not earned.share.included:
        return [Span("struck", name)]
    parts = " + ".join(f"{xp_text(tenths)} {why}" for why, tenths in earned.tenths.items())
    total = xp_text(sum(earned.tenths.values()))
    return [bold(f"{name}: {total} XP"), f" = {parts}" if parts else ""]


def proposal(proposed: Proposed) -> Card:
    wrap_up = proposed.wrap_up
    who = [
        Option(e.character.name, e.character.id, chosen=e.share.included) for e in proposed.earned
    ]
    why = [
        Option(reason.capitalize(), reason, chosen=reason in wrap_up.reasons) for reason in REASONS
    ]
    rows = [
        Row(Menu("Who played", WrapUpWho(wrap_up.token), who, several=True), "Who played"),
        Row(Menu("What counts", WrapUpWhy(wrap_up.token), why, several=True), "What counts"),
        Row([Button("Confirm", ConfirmWrapUp(wrap_up.token), "yes")]),
    ]
    lines = [_earned(earned) for earned in proposed.earned]
    note = "Nothing is paid until a GM confirms. For laughs and the like, use /gm xp."
    return Card("XP for this session", lines, [note], rows=rows)


def wrapped_up(paid: Proposed) -> Card:
    lines = [_earned(earned) for earned in paid.earned]
    return Card("That's a wrap", lines, ["Spend XP with /char advance."], "good")


def settings_card(settings: Settings, *, changed: bool) -> Card:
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
    note = "Anyone with Manage Server is a GM too. Changing a setting never rerolls a sheet."
    return Card("Settings changed" if changed else "This server's settings", lines, [note])
