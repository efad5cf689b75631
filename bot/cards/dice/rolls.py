"""The card for /roll, with its buttons and its autocomplete."""

import re

from bot.cards.card import Button, Card, Press, Reply, add_buttons
from bot.cards.dice.faces import modifier_lines, pool_faces, pool_sum, tone_of, verdict, working
from bot.cards.dice.mishaps import with_mishap
from bot.cards.text import Line, as_in_chat, bold, counted, dotted, pieces
from bot.game import suggest
from bot.game.dice.rolls import READS_AS, Rolls
from bot.game.journal.replay import Done
from bot.game.suggest import Suggestions
from bot.game.visit import Visit
from bot.rules.dice.notation.roller import Rolled
from bot.rules.dice.notation.terms import Roll, throws_in
from bot.rules.dice.sheet_rolls import skill_of
from bot.rules.fight.modifiers import Plan
from bot.rules.refusal import Refusal

_DAMAGE = re.compile(r"(?i)\b(?:damage|dmg)\b")


def reading(roll: Roll, plan: Plan | None = None) -> str:
    """Return how the text was understood. Typed back in, it is the same roll.

    With modifiers, it gives the difficulty before and after them.
    """
    if plan and plan.difficulty != plan.usual[1]:
        return f"{roll.reading}, difficulty {plan.usual[1]} → {plan.difficulty}"
    if plan:
        return f"{roll.reading}, difficulty {plan.difficulty}"
    if roll.kind in ("sum", "pick"):
        return roll.reading
    if roll.target:
        return f"{roll.reading}, total {roll.target.compare} {roll.target.number}"
    if roll.kind == "pool":
        armor = " with armor" if roll.penalty else ""
        return f"{roll.reading}, difficulty {roll.difficulty}{armor}"
    if roll.kind == "pool or sum":
        return f"{roll.reading}, as a pool at difficulty {roll.difficulty} and as a sum"
    return f"{roll.reading}, counting successes"


def _is_unasked_botch(rolled: Rolled) -> bool:
    """Whether d10s that may have been meant as a sum would be a botch as a pool."""
    return rolled.roll.kind == "pool or sum" and rolled.pool is not None and rolled.pool.botched


def _heading(results: list[Rolled], who: str) -> Line:
    """Return a title of the verdicts and the roller's name. A picked choice may hold a mention."""
    verdicts = as_in_chat("; ".join(map(_verdict, results)))
    return f"{verdicts} · {who}" if isinstance(verdicts, str) else [*verdicts, f" · {who}"]


def _verdict(rolled: Rolled) -> str:
    roll, total = rolled.roll, rolled.total
    if roll.choices:
        return roll.choices[total - 1]
    if rolled.pool:
        if _is_unasked_botch(rolled):
            return f"Total {total}"
        return verdict(rolled.pool) + ("" if roll.kind == "pool" else f", total {total}")
    if roll.target:
        margin = abs(total - roll.target.number)
        outcome = "Success" if roll.target.met_by(total) else "Failure"
        return f"{outcome}{f' by {margin}' if margin else ''}, total {total}"
    return counted(total, "success", "successes") if roll.kind == "count" else str(total)


def _dice(rolled: Rolled) -> list[Line]:
    pool = rolled.pool
    if pool is None:
        return [working(rolled.roll.term, iter(rolled.throws), [])]
    thrown = rolled.throws[0]
    if thrown.exploded or thrown.rerolled or thrown.dropped:
        return [working(rolled.roll.term, iter(rolled.throws), []), pool_faces(pool)]
    return [pool_faces(pool)]


def _no_cancelling(roll: Roll) -> bool:
    """Whether the roll counts successes with no failures to cancel them."""
    return any(throw.success and not throw.failure for throw in throws_in(roll.term))


def _is_unexploded_damage(rolled: Rolled) -> bool:
    """Whether a roll is called damage, but has a 10 that this game's damage would roll again."""
    tens = (10 in t.values and t.throw.sides == 10 and not t.throw.explode for t in rolled.throws)
    return bool(_DAMAGE.search(rolled.roll.comment)) and rolled.roll.kind != "pool" and any(tens)


def _one(who: str, rolled: Rolled, plan: Plan | None) -> Card:
    roll, pool = rolled.roll, rolled.pool
    lines: list[Line] = [as_in_chat(roll.comment)] if roll.comment else []
    if roll.choices:
        return Card(_heading([rolled], who), [*lines, as_in_chat(roll.reading)])
    title = f"{_verdict(rolled)} · {who}"
    if pool:
        lines += reading(roll, plan), *modifier_lines(plan), *_dice(rolled)
        if _is_unasked_botch(rolled):
            return Card(title, lines, [f"As a pool, a botch: {pool_sum(pool)}"])
        return Card(title, lines, [pool_sum(pool)], tone_of(pool))
    line = working(roll.term, iter(rolled.throws), [f"{reading(roll)}: "])
    line.append(f" = {rolled.total}")
    lines.append(line)
    if roll.target:
        return Card(title, lines, tone="good" if roll.target.met_by(rolled.total) else "bad")
    return Card(title, lines)


def _several(who: str, results: list[Rolled], plans: dict[int, Plan]) -> Card:
    lines: list[Line] = []
    previous = None
    for place, rolled in enumerate(results):
        plan = plans.get(place)
        if rolled.roll != previous:
            what = dotted(rolled.roll.comment, reading(rolled.roll, plan))
            lines += as_in_chat(what), *modifier_lines(plan)
        previous = rolled.roll
        if rolled.roll.choices:
            lines.append(["→ ", *pieces(as_in_chat(_verdict(rolled)))])
            continue
        *earlier, last = _dice(rolled)
        aside = ["  (as a pool, a botch)"] if _is_unasked_botch(rolled) else []
        lines += *earlier, [bold(_verdict(rolled)), "  ", *last, *aside]
    return Card(_heading(results, who), lines)


def roll_card(rolls: Rolls) -> Card:
    who, results, plans = rolls.who, rolls.rolled, rolls.plans
    card = (
        _one(who, results[0], plans.get(0)) if len(results) == 1 else _several(who, results, plans)
    )
    for rolled in results:
        if rolled.roll.kind == "count" and _no_cancelling(rolled.roll):
            card.notes.append("1s don't cancel here. For this game's pools, roll 8 or 8 7.")
            break
    if any(map(_is_unexploded_damage, results)):
        card.notes.append(
            "10s weren't rolled again. For this game's damage, use /hit, or add ! to the dice."
        )
    if rolls.earns_xp:
        paid = "by /gm xp: secrets stay off the sheet" if rolls.secret else "at wrap-up"
        card.notes.append(f"Something very bad has happened. It's worth 0.5 XP {paid}.")
    if len(results) == 1 and (pool := results[0].pool) and results[0].roll.kind == "pool":
        with_mishap(card, skill_of(results[0].roll), pool, secret=rolls.secret)
    return card


def _dice_suggestions(
    typed: str, read: list[Roll] | Refusal, endings: list[str]
) -> list[str | tuple[str, str]]:
    """Return the completions, and the typed text labelled with how it reads so far.

    The typed text comes first, unless it can't be read.
    """
    if isinstance(read, Refusal):
        cause = f"{typed}{READS_AS}{str(read).splitlines()[0]}"
        return [*endings, (cause, typed)]
    how = "; ".join(dict.fromkeys(map(reading, read)))
    times = f"{len(read)} rolls: " if len(read) > 1 else ""
    return [(f"{typed}{READS_AS}{times}{how}", typed), *endings]


async def suggest_dice(visit: Visit, typed: str, character: str | None = None) -> Suggestions:
    """Return the autocomplete choices for a roll, read against the named character's sheet."""
    sheet = await suggest.sheet_for(visit, character) if character else None
    return _dice_suggestions(typed, *await suggest.dice(visit, typed, sheet))


class Again(Press, frozen=True, tag="again"):
    outlasts_undo = True

    event: int


class Reveal(Press, frozen=True, tag="reveal"):
    outlasts_undo = True

    event: int


def roll_reply(rolls: Rolls, event: int) -> Reply:
    card = roll_card(rolls)
    add_buttons(card, [Button("Again", Again(event))])
    return secretly(card, event, rolls.done, secret=rolls.secret)


def secretly(card: Card, event: int, done: Done, *, secret: bool) -> Reply:
    """Return the card as a reply: if `secret`, a private one with a Reveal button."""
    if secret:
        add_buttons(card, [Button("Reveal", Reveal(event))])
    return Reply([card], private=secret, done=done)
