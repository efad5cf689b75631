"""Cards for /odds, /init forecast and /stats."""

from bot.cards.card import Card, Picture
from bot.cards.dice import charts
from bot.cards.dice.charts import Bar, bar_chart
from bot.cards.dice.faces import modifier_lines
from bot.cards.dice.rolls import reading
from bot.cards.text import Line, bold, grid
from bot.odds.queries import AttackOdds, AttackQuery, Odds, OddsQuery, PoolOdds, SumOdds
from bot.rules.sheets.gear import Weapon

_WORTH_SHOWING = 0.0005


def percent(chance: float) -> str:
    """Format a chance to two decimals, never rounding it to impossible or certain."""
    if 1e-12 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-12 else f"{abs(chance):.2%}"


def _pool(odds: PoolOdds, how: str) -> Card:
    likely = {net: chance for net, chance in odds.net.items() if chance >= _WORTH_SHOWING}
    bars = [
        Bar(
            str(net),
            100 * odds.net[net],
            charts.GOOD if net > 0 else charts.BAD if net else charts.MIDDLING,
        )
        for net in range(min(likely), max(likely) + 1)
    ]
    rows = [
        (net, percent(chance), percent(sum(c for n, c in odds.net.items() if n >= net)))
        for net, chance in likely.items()
        if net > 0
    ]
    lines: list[Line] = [how, f"Failure {percent(odds.failure)} · botch {percent(odds.botch)}"]
    notes: list[Line] = []
    if rows:
        step = len(rows) // 13 + 1
        lines.append(grid([("Net", "Exactly", "Or more"), *rows[::step]]))
        notes += [f"The table goes in steps of {step}."] if step > 1 else []
    likeliest = max(likely, key=likely.__getitem__)
    alt = (
        f"Bar chart of net successes from {min(likely)} to {max(likely)}. "
        f"The likeliest is {likeliest}, at {percent(likely[likeliest])}."
    )
    picture = Picture(bar_chart("Net successes (below 0 is a botch)", bars), alt)
    return Card(f"{percent(odds.success)} to succeed", lines, notes, picture=picture)


def _spread(odds: SumOdds) -> str:
    low, high = odds.usual
    return f"Standard deviation {odds.deviation:,.2f} · 9 times in 10 from {low:,} to {high:,}"


def _totals(odds: SumOdds, what: str) -> Picture:
    """Return a bar chart of the chance of each total, titled `what`."""
    bars = [Bar(str(total), 100 * chance) for total, chance in odds.bars.items()]
    title = what if odds.step == 1 else f"{what}, in steps of {odds.step:,}"
    alt = f"Bar chart: {title.lower()}. The mean is {odds.mean:,.2f}. {_spread(odds)}."
    return Picture(bar_chart(title, bars), alt)


def _afflicting(weapon: Weapon) -> str:
    """Return the words that follow the chance of a weapon's condition taking hold."""
    if weapon.effect == "stun" or not weapon.gives:
        return "to knock out instead"
    return f"to leave them {weapon.gives.name}"


def _attack(odds: AttackOdds, attack: AttackQuery, how: str) -> Card:
    weapon, target = attack.weapon, attack.target
    against = target.name if target else f"AV {attack.armor}" if attack.armor else "no armor"
    burst = f", burst of {attack.shots}" if attack.shots > 1 else ""
    chances = {
        "to get through": odds.through,
        f"to drop {against}": odds.drop,
        _afflicting(weapon): odds.afflict,
    }
    lines: list[Line] = [how, f"{weapon.name} {weapon.damage}{burst}, against {against}"]
    lines += [[bold(percent(c)), f" {what}"] for what, c in chances.items() if c is not None]
    lines.append(f"Mean damage {odds.mean:,.2f}, counting misses")
    notes: list[Line] = []
    if attack.hidden_target:
        notes.append(f"{attack.hidden_target}'s armor and HP are secret, so they aren't counted.")
    if attack.typical and target:
        notes.append(f"Each copy rolls its own HP. This one has the average, {target.hp}.")
    if weapon.gives and weapon.gives.harm:
        notes.append(f"Later {'burning' if weapon.effect == 'flame' else 'damage'} isn't counted.")
    picture = _totals(odds.wound, "Damage on getting through") if odds.wound else None
    return Card(f"{percent(odds.hit)} to hit", lines, notes, picture=picture)


def odds_card(query: OddsQuery, odds: Odds) -> Card:
    card = _odds(query, odds, reading(query.roll, query.plan))
    card.lines[1:1] = modifier_lines(query.plan)
    return card


def _odds(query: OddsQuery, odds: Odds, how: str) -> Card:
    """Return the card for an attack, a pool or a sum. `how` is the roll as it was read."""
    if odds.attack and query.attack:
        return _attack(odds.attack, query.attack, how.removesuffix(" and as a sum"))
    if odds.pool:
        card = _pool(odds.pool, how)
        card.lines += (
            [f"As a sum: mean {odds.sum.mean:,.2f}", _spread(odds.sum)] if odds.sum else []
        )
        return card
    assert odds.sum
    what = "Successes" if query.roll.kind == "count" else "Total"
    picture = _totals(odds.sum, what)
    mean = f"{round(odds.sum.mean, 2) + 0.0:,.2f} on average"  # adding 0 turns -0.00 into 0.00
    if odds.target is None:
        return Card(mean, [how, _spread(odds.sum)], picture=picture)
    lines: list[Line] = [how, mean, _spread(odds.sum)]
    return Card(f"{percent(odds.target)} to succeed", lines, picture=picture)
