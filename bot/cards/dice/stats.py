"""The card for /stats."""

from bot.cards.card import Card, Picture
from bot.cards.dice.charts import Bar, bar_chart
from bot.cards.text import Line, counted, dotted
from bot.game.journal.history import TrackRecord
from bot.odds.fairness import ENOUGH_PER_FACE


def _fair_or_not(record: TrackRecord) -> tuple[str, str]:
    """Return a verdict on how even the dice have been, and a sentence that explains it."""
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
