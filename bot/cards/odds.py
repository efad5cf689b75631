"""Cards for /odds, /init forecast and /stats."""

from bot.cards import charts
from bot.cards.card import Card, Picture
from bot.cards.charts import Bar, bar_chart
from bot.cards.rolls import reading
from bot.cards.text import Line, bold, counted, dotted, table
from bot.game.history import TrackRecord
from bot.odds.fairness import ENOUGH_PER_FACE
from bot.odds.forecast import LONGEST, Forecast
from bot.odds.questions import Answer, Attack, AttackOdds, PoolOdds, Question, SumOdds

_WORTH_SHOWING = 0.0005


def percent(chance: float) -> str:
    """To two decimals, but never so that the merely unlikely looks impossible."""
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
        lines.append(table([("Successes", "Exactly", "Or more"), *rows[::step]]))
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
    bars = [Bar(str(total), 100 * chance) for total, chance in odds.bars.items()]
    title = what if odds.step == 1 else f"{what}, in steps of {odds.step:,}"
    alt = f"Bar chart: {title.lower()}. The mean is {odds.mean:,.2f}. {_spread(odds)}."
    return Picture(bar_chart(title, bars), alt)


def _attack(odds: AttackOdds, attack: Attack, how: str) -> Card:
    weapon, target = attack.weapon, attack.target
    against = target.name if target else f"AV {attack.armor}" if attack.armor else "no armor"
    burst = f", burst of {attack.shots}" if attack.shots > 1 else ""
    chances = {
        "to get through": odds.through,
        f"to drop {against}": odds.drop,
        "to knock out instead": odds.knock_out,
    }
    lines: list[Line] = [how, f"{weapon.name} {weapon.damage}{burst}, against {against}"]
    lines += [[bold(percent(c)), f" {what}"] for what, c in chances.items() if c is not None]
    lines.append(f"Mean damage {odds.mean:,.2f}, counting misses")
    notes: list[Line] = []
    if attack.hidden_target:
        notes.append(f"{attack.hidden_target}'s armor and HP are secret, so they aren't counted.")
    if weapon.effect == "flame":
        notes.append("Later burning isn't counted.")
    picture = _totals(odds.wound, "Damage on getting through") if odds.wound else None
    return Card(f"{percent(odds.hit)} to hit", lines, notes, picture=picture)


def odds_card(question: Question, answer: Answer) -> Card:
    how = reading(question.roll)
    if answer.attack and question.attack:
        return _attack(answer.attack, question.attack, how.removesuffix(" and as a sum"))
    if answer.pool:
        card = _pool(answer.pool, how)
        card.lines += (
            [f"As a sum: mean {answer.sum.mean:,.2f}", _spread(answer.sum)] if answer.sum else []
        )
        return card
    assert answer.sum
    what = "Successes" if question.roll.kind == "count" else "Total"
    picture = _totals(answer.sum, what)
    return Card(f"{answer.sum.mean:,.2f} on average", [how, _spread(answer.sum)], picture=picture)


def forecast_card(forecast: Forecast) -> Card:
    def share(times: int) -> str:
        return f"{times / forecast.fights:.0%} ± {100 * forecast.margin(times):.0f}"

    low, middle, high = forecast.actions
    lines: list[Line] = [
        f"About {counted(middle, 'more action')}; 8 times in 10, {low} to {high}",
        [bold("Chance of going down")],
    ]
    lines += [f"{name} {share(times)}" for name, times in forecast.downed.items()]
    notes: list[Line] = [
        f"From {forecast.fights} fights played out from here. The margins are 95% ones.",
        "Everyone repeats their last attack, or else uses their best weapon at medium range, in "
        "bursts if it can. They spread over the enemy, and reload when empty.",
        "Nobody switches to grenades, uses Dumb Luck, puts out fires or runs away.",
    ]
    if forecast.unfinished:
        notes.append(f"{forecast.unfinished} were still going after {LONGEST:,} actions.")
    if forecast.left_out:
        notes.append(f"{counted(forecast.left_out, 'name')} with no sheet left out.")
    return Card(f"The party wins {share(forecast.won)}", lines, notes, "fight")


def _fair_or_not(record: TrackRecord) -> tuple[str, str]:
    chance, sides = record.fairness.as_uneven, len(record.fairness.counts)
    if chance is None:
        return "Too early to tell", f"It takes {ENOUGH_PER_FACE * sides} dice to judge."
    if chance >= 0.05:
        return "Nothing unusual", f"A fair die is at least this uneven {chance:.0%} of the time."
    one_in = f"{round(1 / chance):,}" if chance > 1e-6 else "over a million"
    verdict = "A little unusual" if chance >= 0.001 else "Very unusual"
    return verdict, f"A fair die is this uneven for about 1 player in {one_in}."


def stats_card(record: TrackRecord, who: str) -> Card:
    counts = record.fairness.counts
    sides, rolled = len(counts), sum(counts)
    verdict, why = _fair_or_not(record)
    lines: list[Line] = [
        f"{counted(rolled, f'd{sides}')} averaging {record.fairness.mean:.2f}; "
        f"fair is {(sides + 1) / 2:g}",
        why,
    ]
    if record.pools:
        lines.append(
            dotted(counted(record.pools, "pool"), counted(record.botches, "botch", "botches"))
        )
    if record.best:
        best = (f"{pool.net} from {pool.size} dice at {pool.difficulty}" for pool in record.best)
        lines.append(f"Most successes: {'; '.join(best)}")
    bars = [Bar(str(face), count) for face, count in enumerate(counts, 1)]
    alt = (
        f"Bar chart of how often each face fell, from 1: {', '.join(map(str, counts))}. "
        f"A fair die averages {rolled / sides:.1f} of each."
    )
    picture = Picture(bar_chart("Faces rolled (the line is a fair die)", bars, rolled / sides), alt)
    note = f"From the latest {counted(record.rolls, 'public roll')} in this server's log."
    return Card(f"{verdict} · {who}", lines, [note], picture=picture)
